// Draws an inspection: a close map of its layout, with its loot and texts under the key.
#include "cli/inspect/inspection.h"

#include "cli/cuts.h"
#include "cli/ring_framing.h"
#include "common/message.h"
#include "platform/files.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    MARGIN_TILES = 3,
    LEAST_SIDE_TILES = 15,
    WANTED_PIXELS = 1000,
    LEAST_ZOOM = 4,
    MOST_ZOOM = 40,
};

static bool frame(const inspection *info, const options *given, region *area) {
    const layout *plan = &info->plan;
    bool is_reach = info->feature.kind == FWL_KIND_RIVER || info->feature.kind == FWL_KIND_ROAD;
    double least_side = is_reach ? 1.5 * fmax(plan->bounds[2], plan->bounds[3]) : LEAST_SIDE_TILES;
    double bounds[4];
    for (int axis = 0; axis < 2; axis++) {
        double side = plan->bounds[axis + 2];
        double margin = fmax(MARGIN_TILES, ceil((least_side - side) / 2));
        bounds[axis] = fmax(plan->bounds[axis] - margin, -FWL_MAX_COORDINATE);
        bounds[axis + 2] =
            fmin(plan->bounds[axis] + side + margin, FWL_MAX_COORDINATE) - bounds[axis];
    }
    // A reach can be thousands of units long, and has no sprites to show.
    double fitting = WANTED_PIXELS / fmax(bounds[2], bounds[3]);
    fitting = is_reach ? fitting : fmax(floor(fitting), LEAST_ZOOM);
    bool ok = region_of(given, bounds, region_step(given, 1 / fmin(fitting, MOST_ZOOM)), area);
    area->level = plan->level;
    return ok;
}

/// Along the way in, from a little outside.
static bool frame_cave(const fwl_feature *cave, const options *given, const loaded_world *loaded,
                       picture *wanted) {
    const double outside = 40;
    const double inside = 120;
    const double angle = cave->rotation * 0.017453292519943295;
    const double way[4] = {cave->x - outside * cos(angle), cave->y - outside * sin(angle),
                           cave->x + inside * cos(angle), cave->y + inside * sin(angle)};
    double line[4];
    for (int i = 0; i < 4; i++) {
        line[i] = fmin(fmax(round(way[i] * 4) / 4, -FWL_MAX_COORDINATE), FWL_MAX_COORDINATE);
    }
    return frame_section(given, loaded, line, wanted);
}

static bool frame_feature(const inspection *info, const options *given, const loaded_world *loaded,
                          picture *wanted) {
    if (info->feature.kind == FWL_KIND_CAVE) {
        return frame_cave(&info->feature, given, loaded, wanted);
    }
    return is_ring(info->world) ? frame_ring_feature(given, loaded, &info->feature, &wanted->area)
                                : frame(info, given, &wanted->area);
}

static void note_loot(FILE *notes, const inspection *info) {
    const char *lead = info->feature.kind == FWL_KIND_RESOURCE ? "Yields " : "Loot: ";
    bool has_any = false;
    for (uint32_t item = 0; item < fwl_world_count(info->world, FWL_KIND_ITEM); item++) {
        uint64_t total = 0;
        for (uint64_t i = 0; i < info->detail_count; i++) {
            const fwl_detail *detail = &info->details[i];
            total += detail->type == FWL_DETAIL_LOOT && detail->index == item ? detail->count : 0;
        }
        if (total > 0) {
            fprintf(notes, "%s%" PRIu64 " ", has_any ? ", " : lead, total);
            print_text(notes, entry_name(info->world, FWL_KIND_ITEM, item));
            has_any = true;
        }
    }
    fputs(has_any ? "\n" : "", notes);
}

static void note_needs(FILE *notes, const inspection *info) {
    const fwl_feature *feature = &info->feature;
    for (uint32_t i = 0; i < world_entry(info->world, feature->kind, feature->index).link_count;
         i++) {
        fwl_link link = world_link(info->world, feature->kind, feature->index, i);
        if (link.role == FWL_ROLE_TOOL) {
            print_line(notes, "Needs %s", entry_name(info->world, FWL_KIND_ITEM, link.index));
        }
    }
    if (feature->depth > 0) {
        fprintf(notes, "Buried %.3g deep\n", feature->depth);
    }
}

/// @return Lines to be freed, or NULL if memory ran out. A mine has none: they tell of its
/// entrance.
static char *write_notes(const inspection *info) {
    memory_stream text;
    if (!memory_open(&text)) {
        return NULL;
    }
    FILE *notes = text.file;
    if (info->feature.kind == FWL_KIND_SEGMENT) {
        fprintf(notes, "Starts at x = %.15g, and is %.15g long\n", info->feature.x,
                info->feature.bounds[2]);
    } else if (info->feature.kind == FWL_KIND_RIVER) {
        fprintf(notes, "Falls from %.4g to %.4g, with a flow of %.4g\nRuns into: %s\n",
                info->course.points->height, info->course.outlet->height, info->course.outlet->flow,
                reach_into(info->course).digits);
    } else if (info->plan.level == info->feature.level && info->feature.kind != FWL_KIND_ROAD) {
        note_loot(notes, info);
        note_needs(notes, info);
        for (uint64_t i = 0; i < info->detail_count; i++) {
            if (info->details[i].text[0]) {
                print_line(notes, "\"%s\"", info->details[i].text);
            }
        }
    }
    if (!memory_close(&text)) {
        free(text.bytes);
        return NULL;
    }
    return text.bytes;
}

bool inspection_draw(const inspection *info, const options *given, const loaded_world *loaded) {
    char *notes = write_notes(info);
    picture wanted = {.title = entry_name(info->world, info->feature.kind, info->feature.index),
                      .notes = notes,
                      .biome_counts =
                          calloc(fwl_world_count(info->world, FWL_KIND_BIOME), sizeof(uint64_t))};
    bool ok = ((notes && wanted.biome_counts) || fail_out_of_memory()) &&
              frame_feature(info, given, loaded, &wanted) && picture_write(&wanted, given, loaded);
    free(wanted.biome_counts);
    free(notes);
    return ok;
}
