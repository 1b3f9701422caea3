// Cuts an area into squares fixed to the world, and gives each feature to just one of them. On a
// ring, a square is as high as the area.
#include "cli/feature_stream.h"

#include "cli/batches.h"
#include "cli/ring.h"
#include "common/message.h"
#include "render/render.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { RESOURCE_SQUARE = 64, STRUCTURE_SQUARE = 1024, RIVER_SQUARE = 4096, FIRST_CAPACITY = 4096 };

/// How much of a ring is listed at once.
enum { RING_COLUMNS = 4096, RING_SEGMENTS = 1024, MOST_MEASURED_SEGMENTS = 1 << 21 };

static const double MAX_SQUARES = 9e15;

/// One axis of the area, in whole tiles.
typedef struct extent {
    double low;
    double high;
    double first_square;
    double square_count;
} extent;

typedef struct cut_area {
    const feature_stream *stream;
    bool is_on_ring;
    double side;
    extent x;
    extent y;
} cut_area;

static double as_position(double coordinate) {
    return nearbyint(coordinate / FWL_MIN_STEP) * FWL_MIN_STEP;
}

// On a plane, anchors and bounds are whole, so rounding the area this way changes no answer.
static extent extent_of(const cut_area *cut, double start, double length) {
    bool is_anchored = cut->stream->area.flags & FWL_AREA_ANCHORED;
    extent along = {.low = is_anchored ? ceil(as_position(start)) : floor(as_position(start)),
                    .high = ceil(as_position(start + length))};
    if (cut->is_on_ring) {
        along = (extent){.low = as_position(start), .high = as_position(start + length)};
    }
    along.first_square = floor(along.low / cut->side);
    along.square_count =
        along.high > along.low ? ceil(along.high / cut->side) - along.first_square : 0;
    return along;
}

static fwl_area square_at(const cut_area *cut, uint64_t index) {
    uint64_t across = (uint64_t)cut->x.square_count;
    uint64_t row = index / across;
    double west = (cut->x.first_square + (double)(index % across)) * cut->side;
    double south = (cut->y.first_square + (double)row) * cut->side;
    fwl_area square = cut->stream->area;
    square.x = fmax(west, cut->x.low);
    square.width = fmin(west + cut->side, cut->x.high) - square.x;
    if (!cut->is_on_ring) {
        square.y = fmax(south, cut->y.low);
        square.height = fmin(south + cut->side, cut->y.high) - square.y;
    }
    return square;
}

/// A feature belongs to the square that has the south-west corner of its part of the area.
static bool owns(const cut_area *cut, const fwl_area *square, const fwl_feature *feature) {
    return square->flags & FWL_AREA_ANCHORED ||
           (fmax(feature->bounds[0], cut->x.low) >= square->x &&
            (cut->is_on_ring || fmax(feature->bounds[1], cut->y.low) >= square->y));
}

static fwl_status list_square(const void *user, fwl_context *context, uint64_t index, FILE *output,
                              fwl_error *error) {
    const cut_area *cut = user;
    fwl_area square = square_at(cut, index);
    fwl_list list = {
        .size = sizeof list, .element_size = sizeof(fwl_feature), .count = FIRST_CAPACITY};
    fwl_status status = FWL_OK;
    do {
        free(list.elements);
        list.capacity = list.count;
        list.elements = malloc(list.capacity * sizeof(fwl_feature));
        if (!list.elements) {
            return render_out_of_memory(error);
        }
        status = fwl_list_features(context, &square, &list, error);
    } while (status == FWL_OK && list.count > list.capacity);
    const fwl_feature *features = list.elements;
    for (uint64_t i = 0; status == FWL_OK && i < list.count; i++) {
        if (owns(cut, &square, &features[i])) {
            status = cut->stream->encode(cut->stream->user, context, &features[i], output, error);
        }
    }
    free(list.elements);
    return status;
}

static bool take_square(void *user, const char *bytes, size_t length) {
    const cut_area *cut = user;
    return cut->stream->take(cut->stream->user, bytes, length);
}

static bool choose_side(cut_area *cut) {
    fwl_kind kind = cut->stream->area.kind;
    if (kind == FWL_KIND_SEGMENT) {
        double length = 0;
        bool ok = typical_segment_length(cut->stream->world, &length);
        cut->side = ceil(length * RING_SEGMENTS);
        return ok;
    }
    double resource_side = cut->is_on_ring ? RING_COLUMNS : RESOURCE_SQUARE;
    cut->side = kind == FWL_KIND_STRUCTURE ? STRUCTURE_SQUARE : resource_side;
    cut->side = kind == FWL_KIND_RIVER ? RIVER_SQUARE : cut->side;
    return true;
}

bool feature_stream_run(const feature_stream *stream) {
    const fwl_area *area = &stream->area;
    if (fwl_world_count(stream->world, area->kind) == 0 ||
        ((area->kind == FWL_KIND_STRUCTURE || area->kind == FWL_KIND_RIVER) && area->level > 0)) {
        return true;
    }
    cut_area cut = {.stream = stream, .is_on_ring = circumference_of(stream->world) > 0};
    if (!choose_side(&cut)) {
        return false;
    }
    cut.x = extent_of(&cut, area->x, area->width);
    cut.y = cut.is_on_ring ? (extent){.square_count = 1} : extent_of(&cut, area->y, area->height);
    double squares = cut.x.square_count * cut.y.square_count;
    if (squares > MAX_SQUARES) {
        return fail("the area has too many tiles to list; use a smaller --area");
    }
    return batches_run(&(batch_job){.world = stream->world,
                                    .label = stream->label,
                                    .threads = stream->threads,
                                    .count = (uint64_t)squares,
                                    .user = &cut,
                                    .fill = list_square,
                                    .take = take_square});
}

typedef struct typed_length {
    uint64_t type;
    uint64_t length;
} typed_length;

static fwl_status encode(const void *user, fwl_context *context, const fwl_feature *segment,
                         FILE *output, fwl_error *error) {
    (void)context;
    (void)error;
    (void)user;
    typed_length record = {segment->index, (uint64_t)(segment->bounds[2] / FWL_MIN_STEP)};
    fwrite(&record, sizeof record, 1, output);
    return FWL_OK;
}

static bool take(void *user, const char *bytes, size_t length) {
    uint64_t *lengths = user;
    for (size_t at = 0; at < length; at += sizeof(typed_length)) {
        typed_length record;
        memcpy(&record, bytes + at, sizeof record);
        lengths[record.type] += record.length;
    }
    return true;
}

bool measure_segments(const fwl_world *world, uint32_t threads, uint64_t *lengths, bool *is_exact) {
    double typical = 0;
    if (!typical_segment_length(world, &typical)) {
        return false;
    }
    *is_exact = circumference_of(world) <= typical * MOST_MEASURED_SEGMENTS;
    return !*is_exact ||
           feature_stream_run(&(feature_stream){.world = world,
                                                .label = "measuring",
                                                .threads = threads,
                                                .area = whole_ring(world, FWL_KIND_SEGMENT),
                                                .user = lengths,
                                                .encode = encode,
                                                .take = take});
}
