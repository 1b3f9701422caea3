// Finding structures, roads, rivers, resources and caves, as a game would.
#include "prompt/claims.h"

#include "prompt/content.h"
#include "prompt/layout.h"
#include "render/world.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// Resources and caves are sought in this many squares of dry land.
enum { PROBES = 8, PROBE_SIDE = 128, MOST_SITES = 256 };

static void mark(claim *each, const fwl_feature *found) {
    const int sample = sample_at(each->taken, found->x, found->y);
    if (sample >= 0) {
        each->mask[sample] = true;
    }
}

/// The middle of the area, where a wide one would take too long.
static void middle_area(const claim *each, double side, double area[4]) {
    side = fmin(side, each->taken->area[2]);
    memcpy(area, (double[]){-side / 2, -side / 2, side, side}, 4 * sizeof *area);
}

static void measure_riverbed(claim *each, const formation *bed) {
    float *distances = check_alloc(calloc(CENSUS_SAMPLES, sizeof *distances));
    const bool has_field = sample_channel(each->taken, bed->name, distances);
    EACH_SAMPLE(i) {
        each->mask[i] = has_field && distances[i] < 0.04 * bed->radius;
    }
    const double share = share_of(each->taken->water, each->mask);
    add_finding(each, share >= 90, "water along %.0f%% of its bed", share);
    free(distances);
}

void measure_rivers(claim *each) {
    if (find_riverbed(each->plan)) {
        measure_riverbed(each, find_riverbed(each->plan));
        return;
    }
    size_t count = 0;
    if (has_rivers(each->taken->world)) {
        double area[4];
        middle_area(each, 64 * each->taken->info.river_spacing, area);
        fwl_feature *reaches = list_in_area(each->taken, FWL_KIND_RIVER, area, &count);
        for (size_t n = 0; n < count; n++) {
            mark(each, &reaches[n]);
        }
        free(reaches);
    }
    if (each->plan->kind == WORLD_RING && is_wanted(each->asked)) {
        add_finding(each, false, "a ring planet cannot have rivers");
    } else {
        add_finding(each, is_wanted(each->asked) ? count >= 16 : count == 0, "%zu reaches", count);
    }
}

static bool has_name(const claim *each, const char *name) {
    const piece *like = each->asked->like;
    if (!like) {
        return is_one_of(name, each->names);
    }
    char own[NAME_BYTES];
    name_structure(each->plan, each->asked, own);
    // "No buildings" is about all of them.
    return strcmp(name, like->kind == PIECE_STRUCTURE ? own : like->name) == 0 ||
           (!is_wanted(each->asked) && is_one_of("structure", like->words));
}

static bool is_named(const claim *each, const fwl_feature *found) {
    return has_name(each, entry_name(each->taken->world, found->kind, found->index));
}

static void measure_structures(claim *each) {
    size_t listed = 0;
    fwl_feature *sites = list_in_area(each->taken, FWL_KIND_STRUCTURE, each->taken->area, &listed);
    int count = 0;
    for (size_t n = 0; n < listed; n++) {
        if (is_named(each, &sites[n])) {
            mark(each, &sites[n]);
            count++;
        }
    }
    free(sites);
    each->found = (size_t)count;
    const mention *asked = each->asked;
    add_finding(each,
                !is_wanted(asked)  ? count == 0
                : asked->count > 0 ? count == asked->count
                                   : count >= 2,
                "%d in the area", count);
}

static void measure_roads(claim *each) {
    size_t count = 0;
    double area[4];
    middle_area(each, 2 * FRAME_REACH, area);
    if (fwl_world_count(each->taken->world, FWL_KIND_ROAD) > 0) {
        free(list_in_area(each->taken, FWL_KIND_ROAD, area, &count));
    }
    size_t sites = 0;
    EACH_MENTION(other, each->plan->asked) {
        sites +=
            other->about == TOPIC_STRUCTURE && is_wanted(other) ? (size_t)count_asked(other) : 0;
    }
    add_finding(each, is_wanted(each->asked) ? count > 0 && 2 * count >= sites : count == 0,
                "%zu in the area", count);
}

/// @return How many samples of the rock under a square are the thing's tile.
static size_t count_ore(const claim *each, const double at[2], double ground) {
    enum { SIDE = 64, DEEPEST = 256, COUNT = SIDE * DEEPEST };
    const census *taken = each->taken;
    const bool is_side_view = taken->info.circumference > 0;
    if (!is_side_view && !has_blocks(taken->world)) {
        return 0;
    }
    uint16_t tiles[COUNT] = {0};
    const fwl_output output =
        index_output(channel_index(taken->world, is_side_view ? "tile" : "block"), tiles, COUNT);
    const fwl_grid grid = {.size = sizeof grid,
                           .x = floor(at[0]),
                           .y = floor(is_side_view ? ground - DEEPEST : at[1]),
                           .step = 1,
                           .columns = SIDE,
                           .rows = DEEPEST};
    const double z = ground - 55;
    size_t count = 0;
    if (fill_plane(taken->context, &grid, is_side_view ? NULL : &z, &output, 1, NULL) == FWL_OK) {
        for (uint32_t tile = 0; tile < fwl_world_count(taken->world, FWL_KIND_TILE); tile++) {
            const bool is_ore = has_name(each, entry_name(taken->world, FWL_KIND_TILE, tile));
            for (size_t n = 0; is_ore && n < COUNT; n++) {
                count += tiles[n] == tile;
            }
        }
    }
    return count;
}

static bool counts(const claim *each, const fwl_feature *found) {
    const fwl_world *world = each->taken->world;
    uint32_t tile = 0;
    if (each->asked->about != TOPIC_PLANTS) {
        return each->asked->about == TOPIC_CAVES
                   ? strcmp(entry_name(world, found->kind, found->index), "cave") == 0
                   : is_named(each, found);
    }
    return fwl_world_find(world, FWL_KIND_TILE, entry_name(world, found->kind, found->index), &tile,
                          NULL) == FWL_OK &&
           !is_one_of(world_entry(world, FWL_KIND_TILE, tile).text, "boulder|vent|crystal|ore");
}

/// Probes dry land until it has found enough. What has a location is sought in more places.
static void measure_scattered(claim *each) {
    census *taken = each->taken;
    const mention *asked = each->asked;
    const fwl_kind kind = asked->about == TOPIC_CAVES ? FWL_KIND_CAVE : FWL_KIND_RESOURCE;
    const double side =
        kind == FWL_KIND_CAVE || each->plan->kind == WORLD_RING ? 3 * PROBE_SIDE : PROBE_SIDE;
    size_t count = 0;
    size_t buried = 0;
    int probes = 0;
    int hits = 0;
    // Every other square is in the thing that it is to lie in, which may be small.
    bool anchor[CENSUS_SAMPLES] = {false};
    if (asked->where.is == AT_IN) {
        mask_thing(each, asked->where.anchors[0], anchor);
    }
    const bool has_anchor = share_of(anchor, taken->land) > 0.5;
    for (int n = 0; n < 2000 && probes < (asked->where.is || each->names ? 6 : 2) * PROBES &&
                    (hits < 3 || each->names);
         n++) {
        const int sample = (int)(fmod(0.5 + n * 0.618034, 1) * CENSUS_SAMPLES);
        if (!taken->land[sample] || (has_anchor && probes % 2 && !anchor[sample])) {
            continue;
        }
        double at[2];
        position_of(taken, sample, at);
        size_t listed = 0;
        const size_t before = count + buried;
        fwl_feature *found =
            list_in_area(taken, kind, (double[]){at[0], at[1], side, side}, &listed);
        for (size_t k = 0; k < listed; k++) {
            if (counts(each, &found[k])) {
                mark(each, &found[k]);
                count++;
            }
        }
        free(found);
        buried += asked->about == TOPIC_RESOURCE
                      ? count_ore(each, at, taken->heights[sample] + taken->info.sea_level)
                      : 0;
        hits += count + buried > before;
        probes++;
    }
    each->found = count + buried;
    add_finding(each, (count + buried > 0) == is_wanted(asked), "%zu in %d squares of %.0f", count,
                probes, side);
    if (asked->count > 1 && is_wanted(asked)) {
        add_finding(each, false, "it has a density, and no exact number");
    }
    if (buried > 0) {
        add_finding(each, true, "%zu blocks in the rock under them", buried);
    }
}

void measure_content(claim *each) {
    (each->asked->about == TOPIC_STRUCTURE ? measure_structures
     : each->asked->about == TOPIC_ROADS   ? measure_roads
                                           : measure_scattered)(each);
}

size_t count_named(const brief *plan, census *taken, topic about, const char *names) {
    const mention asked = {.about = about};
    claim *each = check_alloc(malloc(sizeof *each));
    *each = (claim){.plan = plan, .taken = taken, .asked = &asked, .names = names};
    measure_content(each);
    const size_t count = each->found;
    free(each->measured.bytes);
    free(each);
    return count;
}
