// Choosing a structure's fragments and bearings.
#include "layers/history/notes.h"

#include "layers/history/timeline.h"
#include "layers/structures/cost.h"
#include "layers/structures/layout.h"
#include "pipeline/nearest.h"

/// A bearing points no further than this many of its target's spacings.
#define BEARING_REACH 4.0
/// About how many tries lie within that.
#define TRIES_PER_BEARING 50.0

/// Bounds the work when most bearings have no target in reach.
enum { MOST_DRAWS = 4 * FWL_MAX_FRAGMENTS };

typedef struct note_draw {
    fwl_context *context;
    const fwl_timeline *timeline;
    const fwl_site *site;
    fwl_rng rng;
    uint32_t drawn_count;
    const fwl_note *drawn[MOST_DRAWS];
    // The draw in hand.
    double total;
    const fwl_note *note;
    uint32_t event; ///< FWL_NOT_FOUND for a bearing.
} note_draw;

static bool fits(const fwl_note *note, uint32_t structure) {
    bool is_host = note->host_count == 0;
    for (uint32_t n = 0; n < note->host_count; n++) {
        is_host |= note->hosts[n] == structure;
    }
    return is_host;
}

static bool may_draw(const note_draw *draw, const fwl_note *note) {
    bool is_fresh = fits(note, draw->site->structure);
    for (uint32_t n = 0; n < draw->drawn_count; n++) {
        is_fresh &= draw->drawn[n] != note;
    }
    return is_fresh;
}

/// Each takes over with its share of the weight so far, which leaves each its share of the whole.
static void offer(note_draw *draw, const fwl_note *notes, uint32_t count, uint32_t event) {
    for (const fwl_note *note = notes; note < notes + count; note++) {
        if (may_draw(draw, note)) {
            draw->total += note->weight;
            if (fwl_random(&draw->rng, 0, draw->total) <= note->weight) {
                draw->note = note;
                draw->event = event;
            }
        }
    }
}

static bool draw_note(note_draw *draw) {
    const fwl_timeline *timeline = draw->timeline;
    draw->total = 0;
    draw->note = NULL;
    for (uint32_t n = 0; n < draw->context->world->catalogs[FWL_KIND_EVENT].names.count; n++) {
        const fwl_event *event = &timeline->history->events[timeline->events[n]];
        offer(draw, event->fragments, event->fragment_count, n);
    }
    offer(draw, timeline->history->bearings, timeline->history->bearing_count, FWL_NOT_FOUND);
    draw->drawn[draw->drawn_count++] = draw->note;
    return draw->note != NULL;
}

static uint32_t bearing_of(double east, double north) {
    uint32_t best = 0;
    double best_reach = north;
    for (uint32_t degrees = 1; degrees < 360; degrees++) {
        const double angle = degrees * (FWL_PI / 180);
        const double reach = east * fwl_sin(angle) + north * fwl_cos(angle);
        best = reach > best_reach ? degrees : best;
        best_reach = fwl_max(reach, best_reach);
    }
    return best;
}

static bool take_bearing(const note_draw *draw, fwl_detail *detail, fwl_slot_values *values) {
    const fwl_site *site = draw->site;
    const uint32_t target = draw->note->target;
    const double spacing = fwl_sites_of(draw->context)->plan.types[target].spacing;
    fwl_nearest search = {.context = draw->context,
                          .monitor = &(fwl_monitor){0},
                          .target = {FWL_KIND_STRUCTURE, target},
                          .x = (double)site->x,
                          .y = (double)site->y,
                          .reach = spacing > 0 ? BEARING_REACH * spacing : 3 * FWL_MAX_COORDINATE,
                          .skips_start = true};
    if (!fwl_find_nearest(&search)) {
        return false;
    }
    values->distance = (int64_t)(sqrt(search.square) + 0.5);
    const fwl_topology *topology = &draw->context->world->recipe->topology;
    values->bearing = bearing_of(fwl_offset_x(topology, search.x, search.found.x),
                                 topology->y_is_altitude ? 0 : search.found.y - search.y);
    detail->type = FWL_DETAIL_BEARING;
    detail->index = target;
    detail->degrees = values->bearing;
    detail->target = search.found.id;
    return true;
}

/// A note lies in a container, or at the anchor if there is none.
static fwl_detail find_place(note_draw *draw) {
    const fwl_site *site = draw->site;
    const fwl_structure *structure = site->type;
    const fwl_layout *layout = fwl_layout_of(draw->context, site);
    fwl_detail detail = fwl_detail_at(FWL_DETAIL_FRAGMENT, draw->event, site->x, site->y);
    for (int32_t cell = 0, seen = 0; cell < layout->columns * layout->rows; cell++) {
        if (fwl_loot_table_of(structure, layout->tiles[cell]) != FWL_NOT_FOUND &&
            fwl_random_int(&draw->rng, 0, seen++) == 0) {
            detail = fwl_detail_at(FWL_DETAIL_FRAGMENT, draw->event,
                                   site->footprint.west + cell % layout->columns,
                                   site->footprint.south + cell / layout->columns);
        }
    }
    return detail;
}

void fwl_list_notes(fwl_context *context, const fwl_feature *feature, fwl_list *details) {
    const fwl_timeline *timeline = fwl_world_state(context->world, &fwl_history_layer);
    const fwl_definition *events = context->world->catalogs[FWL_KIND_EVENT].entries;
    fwl_note_texts *texts = fwl_context_state(context, &fwl_history_layer);
    fwl_site site;
    if (feature->kind != FWL_KIND_STRUCTURE ||
        feature->index >= fwl_structures_of(context->world->recipe).count ||
        !fwl_site_at(fwl_sites_of(context), feature->index, (int64_t)feature->x,
                     (int64_t)feature->y, &site)) {
        return;
    }
    note_draw draw = {.context = context,
                      .timeline = timeline,
                      .site = &site,
                      .rng = fwl_site_rng(&site, FWL_SITE_NOTES, 0)};
    const int32_t wanted = fwl_random_count(&draw.rng, site.type->fragments);
    for (int32_t count = 0; count < wanted && draw.drawn_count < MOST_DRAWS && draw_note(&draw);) {
        const bool is_bearing = draw.event == FWL_NOT_FOUND;
        fwl_slot_values values = {.year = is_bearing ? 0 : (int64_t)events[draw.event].value};
        fwl_detail detail = find_place(&draw);
        if (!is_bearing || take_bearing(&draw, &detail, &values)) {
            FWL_ASSERT((size_t)count < FWL_COUNT(*texts));
            fwl_fill_slots(timeline, draw.note->text, &values, (*texts)[count]);
            detail.text = (*texts)[count++];
            fwl_append(details, &detail, sizeof detail);
        }
    }
}

static double price_waters(const fwl_recipe *recipe, double side) {
    fwl_cost cost = {0};
    if (recipe->water_layer) {
        recipe->water_layer->price_area(recipe, side, 0, &cost);
    }
    return cost.total;
}

/// Looking for the nearest of a type, as a bearing does.
static double price_search(const fwl_recipe *recipe, const fwl_structure *target) {
    const double tries = target->spacing > 0 ? 1 + TRIES_PER_BEARING * target->chance : 1;
    return tries * (fwl_price_site(recipe, target) + fwl_price_rivals(recipe, target)) +
           fwl_min(price_waters(recipe, 8.0 * target->spacing), tries * price_waters(recipe, 0));
}

void fwl_check_notes_work(fwl_builder *builder, const void *plan, fwl_cost chunk) {
    (void)chunk;
    const fwl_history *history = plan;
    const fwl_structures structures = fwl_structures_of(builder->recipe);
    double searches[FWL_MAX_ITEMS];
    for (uint32_t n = 0; n < structures.count; n++) {
        searches[n] = price_search(builder->recipe, &structures.types[n]);
    }
    for (uint32_t n = 0; n < structures.count; n++) {
        double count = 0;
        double dearest = 0;
        for (uint32_t at = 0; at < history->bearing_count && structures.types[n].fragments.high > 0;
             at++) {
            if (fits(&history->bearings[at], n)) {
                count++;
                dearest = fwl_max(dearest, searches[history->bearings[at].target]);
            }
        }
        fwl_cost cost = fwl_price_loot(builder->recipe, &structures.types[n]);
        fwl_charge(&cost, fwl_min(count, MOST_DRAWS) * dearest, "history",
                   "let fewer bearings fit each structure, or make their targets smaller");
        fwl_limit_work(builder, "describing one structure", cost, FWL_MOST_CHUNK_WORK);
    }
}
