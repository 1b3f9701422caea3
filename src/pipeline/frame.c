// Computing each field of a frame when it is first wanted.
#include "pipeline/frame.h"

#include "base/hash.h"
#include "base/maths.h"

enum { UNKNOWN, COMPUTED, MEASURED };

void fwl_frame_create(fwl_frame *frame, fwl_arena *arena, const fwl_world *world,
                      fwl_frame_scratch *scratch) {
    const uint32_t count = world->recipe->scope.fields.count;
    frame->world = world;
    frame->scratch = scratch;
    frame->fields = fwl_arena_take_buffer(arena, count, sizeof *frame->fields);
    frame->extents = fwl_arena_take(arena, count, sizeof *frame->extents);
    frame->states = fwl_arena_take(arena, count, sizeof *frame->states);
}

fwl_frame_scratch *fwl_frame_scratch_create(fwl_arena *arena, const fwl_world *world) {
    fwl_frame_scratch *scratch = fwl_arena_take_buffer(arena, 1, sizeof *scratch);
    if (!scratch) {
        return NULL;
    }
    scratch->middle = NULL;
    memset(scratch->shapes, 0, sizeof scratch->shapes);
    for (uint32_t n = 0; n < world->recipe->scope.fields.count && !scratch->middle; n++) {
        const fwl_source *source = &world->recipe->fields[n].source;
        if (source->kind == FWL_FROM_SHAPES && source->tape.count > 0) {
            scratch->middle = fwl_arena_take(arena, 1, sizeof *scratch->middle);
        }
    }
    if (scratch->middle) {
        fwl_frame_create(scratch->middle, arena, world, scratch);
    }
    return scratch;
}

void fwl_open_frame(fwl_frame *frame, const fwl_samples *samples) {
    FWL_ASSERT(fwl_value_count(samples) <= FWL_BLOCK_CAPACITY);
    FWL_ASSERT(samples->stride % frame->world->kernels->lanes == 0);
    frame->samples = *samples;
    frame->count = fwl_value_count(samples);
    frame->whole = NULL;
    frame->picks = NULL;
    memset(frame->states, UNKNOWN, frame->world->recipe->scope.fields.count);
}

void fwl_move_frame(fwl_frame *frame, int64_t z) {
    const fwl_recipe *recipe = frame->world->recipe;
    frame->samples.z = z;
    for (uint32_t n = 0; n < recipe->scope.fields.count; n++) {
        frame->states[n] = recipe->fields[n].varies_with_z ? UNKNOWN : frame->states[n];
    }
}

void fwl_open_part(fwl_frame *frame, fwl_frame *whole, fwl_rectangle part) {
    const fwl_samples samples = fwl_crop_samples(&whole->samples, part);
    fwl_open_frame(frame, &samples);
    frame->whole = whole;
    frame->part = part;
}

void fwl_open_picks(fwl_frame *frame, fwl_frame *whole, uint32_t *picks, uint32_t count,
                    fwl_points_store *store) {
    for (uint32_t i = 0; i < count; i++) {
        store->x[i] = fwl_sample_x(&whole->samples, picks[i]);
        store->y[i] = fwl_sample_y(&whole->samples, picks[i]);
    }
    fwl_samples samples = fwl_point_samples(whole->world->kernels, store, count);
    samples.z = whole->samples.z;
    for (uint32_t i = count; i < samples.stride; i++) {
        picks[i] = picks[count - 1];
    }
    fwl_open_frame(frame, &samples);
    frame->whole = whole;
    frame->picks = picks;
}

static void copy_from_whole(const fwl_frame *frame, const float *source, float *values) {
    if (frame->picks) {
        for (uint32_t i = 0; i < frame->count; i++) {
            values[i] = source[frame->picks[i]];
        }
        return;
    }
    const fwl_rectangle part = frame->part;
    const size_t stride = frame->whole->samples.stride;
    for (size_t row = 0; row < part.rows; row++) {
        memcpy(values + row * part.columns, source + (part.row + row) * stride + part.column,
               part.columns * sizeof *values);
    }
}

const float *fwl_field_values(fwl_frame *frame, uint32_t field) {
    FWL_ASSERT(field < frame->world->recipe->scope.fields.count);
    float *values = frame->fields[field].values;
    if (frame->states[field] != UNKNOWN) {
        return values;
    }
    // A field with other users is computed once, for the whole, rather than for each part.
    const fwl_field *definition = &frame->world->recipe->fields[field];
    if (frame->whole && (frame->whole->states[field] != UNKNOWN || definition->users > 1)) {
        copy_from_whole(frame, fwl_field_values(frame->whole, field), values);
    } else {
        fwl_sample_source(frame, &definition->source, values);
    }
    FWL_ASSERT(fwl_are_finite(values, frame->count));
    frame->states[field] = COMPUTED;
    return values;
}

bool fwl_has_field(const fwl_frame *frame, uint32_t field) {
    return frame->states[field] != UNKNOWN;
}

void fwl_measure_field(fwl_frame *frame, uint32_t field) {
    if (frame->states[field] != MEASURED) {
        const float *values = fwl_field_values(frame, field);
        frame->extents[field] = frame->world->kernels->extent(values, frame->count);
        frame->states[field] = MEASURED;
    }
}

void fwl_bound_field_cheaply(fwl_frame *frame, uint32_t field) {
    const fwl_recipe *recipe = frame->world->recipe;
    if (recipe->fields[field].source.kind == FWL_FROM_SHAPES) {
        fwl_measure_field(frame, field);
    } else if (frame->states[field] != MEASURED) {
        frame->extents[field] = recipe->field_ranges[field];
    }
}

static fwl_interval bound_coordinates(const fwl_coordinates *coordinates) {
    if (coordinates->bases) {
        return FWL_EVERYWHERE;
    }
    return (fwl_interval){(double)(coordinates->base - coordinates->reach) / FWL_UNIT,
                          (double)(coordinates->base + coordinates->reach) / FWL_UNIT};
}

fwl_known fwl_known_of(const fwl_frame *frame) {
    return (fwl_known){frame->world->traits, frame->extents, bound_coordinates(&frame->samples.x),
                       bound_coordinates(&frame->samples.y)};
}

void fwl_sample_source(fwl_frame *frame, const fwl_source *source, float *values) {
    if (source->kind == FWL_FROM_TAPE) {
        fwl_run_tape(frame, &source->tape, values);
    } else if (source->kind == FWL_FROM_INPUT) {
        fwl_sample_input(frame, source->input, values);
    } else if (source->kind == FWL_FROM_SHAPES) {
        fwl_sample_shapes(frame, source, values);
    } else if (source->primitive) {
        fwl_sample_primitive(frame, source, values);
    } else if (source->kind == FWL_FROM_LAYER) {
        source->layer->sample(frame, values);
    } else if (source->kind == FWL_FROM_MIDPOINT) {
        FWL_ASSERT(frame->run);
        const uint64_t stream = fwl_hash(frame->world->stream, source->stream);
        const fwl_profile profile =
            fwl_free_profile(source->midpoint, stream, &frame->run->segment);
        frame->world->kernels->sample_profile(&profile, &frame->run->run, &frame->scratch->profile,
                                              values);
    } else {
        const fwl_noise_tools tools = fwl_tools_of(frame);
        fwl_sample_noise(&tools, source->noise, fwl_hash(frame->world->stream, source->stream),
                         &frame->samples, values);
    }
}
