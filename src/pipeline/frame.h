// A frame is a batch of samples, and the fields computed for it so far.
#ifndef FWL_PIPELINE_FRAME_H
#define FWL_PIPELINE_FRAME_H

#include "noise/noise_bounds.h"
#include "pipeline/world.h"
#include "recipe/bounds.h"

/// Room for one value per sample of a block.
typedef struct fwl_plane {
    float values[FWL_BLOCK_CAPACITY];
} fwl_plane;

/// For assertions: no value in a plane is ever NaN or infinite.
static inline bool fwl_are_finite(const float *values, uint32_t count) {
    uint32_t finite = 0;
    for (uint32_t i = 0; i < count; i++) {
        finite += values[i] >= -FLT_MAX && values[i] <= FLT_MAX;
    }
    return finite == count;
}

/// A strip of samples for each value on a tape's stack, and for three converted operands. The
/// shallower the stack, the longer the strips.
typedef union fwl_strips {
    float narrow[(FWL_MAX_STACK + 3) * FWL_STRIP * 2];
    double wide[(FWL_MAX_STACK + 3) * FWL_STRIP];
} fwl_strips;

enum { FWL_KNOWN_SHAPES = 64 };

typedef struct fwl_known_shape {
    const fwl_source *source;
    int64_t x, y;
    bool stands;
    fwl_shape shape;
} fwl_known_shape;

/// The scratch that a sampler's frames share. No use of it spans the computing of another field.
typedef struct fwl_frame_scratch {
    // These come first, so that their vectors do not straddle cache lines.
    fwl_noise_scratch noise;
    fwl_strips strips;
    fwl_profile_scratch profile;
    struct fwl_sampler *sampler; ///< Whose they are.
    /// For the `where` of a shape, which uses no other shape. NULL if the recipe has none.
    struct fwl_frame *middle;
    fwl_grid_store middle_store;
    fwl_known_shape shapes[FWL_KNOWN_SHAPES];
} fwl_frame_scratch;

_Static_assert(offsetof(fwl_frame_scratch, strips) % FWL_ALIGNMENT == 0, "Vectors stay aligned.");

typedef struct fwl_frame {
    const fwl_world *world;
    fwl_frame_scratch *scratch;
    fwl_samples samples;
    uint32_t count; ///< Of values, padding included.

    /// NULL, or the frame whose samples these are some of: those of `picks`, or else of `part`.
    struct fwl_frame *whole;
    const uint32_t *picks;
    fwl_rectangle part;

    fwl_plane *fields;
    fwl_interval *extents; ///< Set by fwl_measure_field.
    uint8_t *states;
    const float **channels; ///< Set by whoever runs a rule, for those that it uses.
    uint32_t level;
    /// On a ring, the samples' places along it. `samples` are then those places on its circle.
    const fwl_segment_run *run;
} fwl_frame;

/// @return NULL if memory ran out.
fwl_frame_scratch *fwl_frame_scratch_create(fwl_arena *arena, const fwl_world *world);

void fwl_frame_create(fwl_frame *frame, fwl_arena *arena, const fwl_world *world,
                      fwl_frame_scratch *scratch);

/// Forgets the frame's fields, and gives it new samples.
void fwl_open_frame(fwl_frame *frame, const fwl_samples *samples);

/// Moves the samples to that z, and forgets the fields that vary with it.
void fwl_move_frame(fwl_frame *frame, int64_t z);

/// Opens `frame` on a rectangle of a grid.
void fwl_open_part(fwl_frame *frame, fwl_frame *whole, fwl_rectangle part);

/// Opens `frame` on `count` samples of `whole`. `picks` has room for padding, and outlives the use.
void fwl_open_picks(fwl_frame *frame, fwl_frame *whole, uint32_t *picks, uint32_t count,
                    fwl_points_store *store);

const float *fwl_field_values(fwl_frame *frame, uint32_t field);

/// Whether the field has been computed.
bool fwl_has_field(const fwl_frame *frame, uint32_t field);

/// Puts the field's lowest and highest value in `frame->extents`.
void fwl_measure_field(fwl_frame *frame, uint32_t field);

/// Puts bounds on the field in `frame->extents`: measured if it is of shapes, else the recipe's.
void fwl_bound_field_cheaply(fwl_frame *frame, uint32_t field);

/// For bounds on a tape over the frame, once its fields are in `frame->extents`.
fwl_known fwl_known_of(const fwl_frame *frame);

void fwl_sample_source(fwl_frame *frame, const fwl_source *source, float *values);

void fwl_run_tape(fwl_frame *frame, const fwl_tape *tape, float *values);

void fwl_sample_input(const fwl_frame *frame, uint32_t input, float *values);

void fwl_sample_shapes(const fwl_frame *frame, const fwl_source *source, float *values);

void fwl_sample_primitive(const fwl_frame *frame, const fwl_source *source, float *values);

/// These three are for region_bounds.h.
fwl_interval fwl_bound_primitive(const fwl_primitive *primitive, fwl_region region);
fwl_interval fwl_bound_input(const fwl_world *world, uint32_t input, fwl_region region);
fwl_interval fwl_bound_shapes(const fwl_frame *frame, const fwl_source *source, fwl_region region);

static inline fwl_noise_tools fwl_tools_of(const fwl_frame *frame) {
    return (fwl_noise_tools){frame->world->kernels, &frame->world->tables, &frame->scratch->noise};
}

#endif
