// Cuts an area into squares fixed to the world, and gives each feature to just one of them. On a
// ring, a square is as high as the area.
#include "cli/feature_stream.h"

#include "cli/batches.h"
#include "common/message.h"
#include "export/features.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { RESOURCE_SQUARE = 64, STRUCTURE_SQUARE = 1024, RIVER_SQUARE = 4096 };

/// How much of a ring is listed at once.
enum { RING_COLUMNS = 4096, RING_SEGMENTS = 1024, MOST_MEASURED_SEGMENTS = 1 << 21 };

enum { TYPICAL_PROBES = 16 };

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
    fwl_list list = {.elements = NULL};
    fwl_status status = list_features(context, &square, &list, error);
    const fwl_feature *features = list.elements;
    for (uint64_t i = 0; status == FWL_OK && i < list.count; i++) {
        if (!owns(cut, &square, &features[i])) {
            continue;
        }
        if (cut->stream->encode) {
            status = cut->stream->encode(cut->stream->user, context, &features[i], output, error);
        } else {
            fwrite(&features[i], sizeof *features, 1, output);
        }
    }
    free(list.elements);
    return status;
}

static bool take_square(void *user, const char *bytes, size_t length) {
    const cut_area *cut = user;
    return cut->stream->take(cut->stream->user, bytes, length);
}

bool segment_at(fwl_context *context, double x, fwl_feature *segment) {
    fwl_area area = {
        .size = sizeof area, .kind = FWL_KIND_SEGMENT, .x = x, .width = FWL_MIN_STEP, .height = 1};
    fwl_list list = {
        .size = sizeof list, .element_size = sizeof *segment, .elements = segment, .capacity = 1};
    fwl_error error;
    return fwl_list_features(context, &area, &list, &error) == FWL_OK || fail("%s", error.message);
}

/// Sets `length` to the mean of a few segments', or says why not.
static bool typical_segment_length(const loaded_world *loaded, double *length) {
    bool ok = true;
    *length = 0;
    for (int i = 0; ok && i < TYPICAL_PROBES; i++) {
        fwl_feature segment = {.size = sizeof segment};
        ok = segment_at(loaded->context, floor(loaded->info.circumference * i / TYPICAL_PROBES),
                        &segment);
        *length += segment.bounds[2] / TYPICAL_PROBES;
    }
    return ok;
}

static bool choose_side(cut_area *cut) {
    fwl_kind kind = cut->stream->area.kind;
    if (kind == FWL_KIND_SEGMENT) {
        double length = 0;
        bool ok = typical_segment_length(cut->stream->loaded, &length);
        cut->side = ceil(length * RING_SEGMENTS);
        return ok;
    }
    double resource_side = cut->is_on_ring ? RING_COLUMNS : RESOURCE_SQUARE;
    cut->side =
        kind == FWL_KIND_STRUCTURE || kind == FWL_KIND_CAVE ? STRUCTURE_SQUARE : resource_side;
    cut->side = kind == FWL_KIND_RIVER ? RIVER_SQUARE : cut->side;
    cut->side = kind == FWL_KIND_ROAD ? 4 * RIVER_SQUARE : cut->side;
    return true;
}

bool feature_stream_run(const feature_stream *stream) {
    const fwl_area *area = &stream->area;
    if (fwl_world_count(stream->loaded->world, area->kind) == 0 ||
        (area->kind != FWL_KIND_RESOURCE && area->kind != FWL_KIND_SEGMENT && area->level > 0)) {
        return true;
    }
    cut_area cut = {.stream = stream, .is_on_ring = is_ring(stream->loaded->world)};
    if (!choose_side(&cut)) {
        return false;
    }
    cut.x = extent_of(&cut, area->x, area->width);
    cut.y = cut.is_on_ring ? (extent){.square_count = 1} : extent_of(&cut, area->y, area->height);
    double squares = cut.x.square_count * cut.y.square_count;
    if (squares > MAX_SQUARES) {
        return fail("the area has too many tiles to list; use a smaller --area");
    }
    return batches_run(&(batch_job){.world = stream->loaded->world,
                                    .label = stream->label,
                                    .threads = stream->threads,
                                    .count = (uint64_t)squares,
                                    .user = &cut,
                                    .fill = list_square,
                                    .take = take_square});
}

static bool add_lengths(void *user, const char *bytes, size_t length) {
    uint64_t *lengths = user;
    for (size_t at = 0; at < length; at += sizeof(fwl_feature)) {
        fwl_feature segment;
        memcpy(&segment, bytes + at, sizeof segment);
        lengths[segment.index] += (uint64_t)(segment.bounds[2] / FWL_MIN_STEP);
    }
    return true;
}

bool measure_segments(const loaded_world *loaded, uint32_t threads, uint64_t *lengths,
                      bool *is_exact) {
    double typical = 0;
    if (!typical_segment_length(loaded, &typical)) {
        return false;
    }
    *is_exact = loaded->info.circumference <= typical * MOST_MEASURED_SEGMENTS;
    if (!*is_exact) {
        return true;
    }
    memset(lengths, 0, fwl_world_count(loaded->world, FWL_KIND_BIOME) * sizeof *lengths);
    return feature_stream_run(&(feature_stream){.loaded = loaded,
                                                .label = "measuring",
                                                .threads = threads,
                                                .area = whole_ring(loaded->world, FWL_KIND_SEGMENT),
                                                .user = lengths,
                                                .take = add_lengths});
}
