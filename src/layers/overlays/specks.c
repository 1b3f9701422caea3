// Removing the specks that overlays make, in two steps that leave the base biomes as they are.
//
// 1. A speck of an overlay is taken off, and the base biomes show.
// 2. A speck of a base biome is covered by the overlay that has most of its outline. It is a part
//    of a large patch, so an overlay that is left has cut it off.
#include "layers/overlays/specks.h"

#include "layers/biomes/specks.h"
#include "pipeline/region_bounds.h"

enum { SQUARE_SIDE = 128 };

typedef struct overlay_finder {
    fwl_speck_finder finder; ///< First, so that it leads to the rest.
    fwl_patch_cache squares; ///< Whether each overlay may lie in a square.
} overlay_finder;

static bool is_overlay(const fwl_speck_finder *finder, uint32_t biome) {
    return biome >= finder->stage->world->recipe->biome_count;
}

static uint32_t large_overlay(fwl_speck_finder *finder, int64_t x, int64_t y) {
    const uint32_t biome = fwl_drawn_biome(finder, x, y);
    return is_overlay(finder, biome) && fwl_is_in_large_patch(finder, x, y) ? biome : FWL_NO_BIOME;
}

/// @return The tile's biome after step 1.
static uint32_t uncovered_biome(fwl_speck_finder *finder, int64_t x, int64_t y) {
    const uint32_t biome = fwl_drawn_biome(finder, x, y);
    return !is_overlay(finder, biome) || fwl_is_in_large_patch(finder, x, y)
               ? biome
               : fwl_base_biome_at(finder->stage->context, x, y);
}

static uint32_t settle_overlaid_tile(fwl_speck_finder *finder, int64_t x, int64_t y) {
    const fwl_biome_tile known = *fwl_biome_tile_at(finder, x, y);
    if (known.state == FWL_JOINED) {
        return known.given;
    }
    if (fwl_is_in_large_patch(finder, x, y)) {
        return known.drawn;
    }
    if (!fwl_flood_speck(finder, x, y, uncovered_biome)) {
        return uncovered_biome(finder, x, y);
    }
    const uint32_t biome =
        fwl_longest_border(finder->borders, fwl_list_borders(finder, large_overlay));
    FWL_ASSERT(biome != FWL_NO_BIOME);
    fwl_mark_speck(finder, FWL_JOINED, biome);
    return biome;
}

fwl_speck_finder *fwl_create_overlay_finder(fwl_context *context, const fwl_layer *overlays,
                                            const float *(*draw)(fwl_speck_finder *finder)) {
    overlay_finder *own = context->world->recipe->smallest_patch > 1
                              ? fwl_arena_take(&context->arena, 1, sizeof *own)
                              : NULL;
    if (!own) {
        return NULL;
    }
    own->finder = (fwl_speck_finder){.stage = fwl_stage_sampler(context, overlays),
                                     .draw = draw,
                                     .settle = settle_overlaid_tile};
    fwl_speck_finder_create(&own->finder, context, "specks of overlays");
    fwl_patch_cache_create(&own->squares, &context->cache, "overlays near", sizeof(bool), 0);
    return &own->finder;
}

typedef struct cover_test {
    overlay_finder *own;
    uint32_t overlay;
    bool may_cover;
} cover_test;

static void test_square(void *user, int64_t column, int64_t row, fwl_rectangle near) {
    (void)near;
    cover_test *test = user;
    if (test->may_cover) {
        return;
    }
    bool is_new = false;
    bool *may_cover = fwl_fetch_patch(&test->own->squares, test->overlay, column, row, &is_new);
    if (is_new) {
        fwl_sampler *stage = test->own->finder.stage;
        const fwl_recipe *recipe = stage->world->recipe;
        const fwl_region square = {column * SQUARE_SIDE, row * SQUARE_SIDE,
                                   (column + 1) * SQUARE_SIDE, (row + 1) * SQUARE_SIDE};
        fwl_bounds bounds;
        fwl_open_bounds(&bounds, stage->context,
                        fwl_grow_region(square, fwl_overlay_reach(recipe)));
        // The context's own sampler is at work.
        bounds.sampler = stage;
        const fwl_tape *rule = fwl_entry_of(recipe, FWL_KIND_BIOME, test->overlay)->data;
        *may_cover = !fwl_is_never(fwl_bound_rule(&bounds, rule, FWL_LIMIT));
    }
    test->may_cover = *may_cover;
}

bool fwl_overlay_may_cover(fwl_speck_finder *finder, uint32_t overlay, const fwl_samples *samples) {
    cover_test test = {(overlay_finder *)finder, overlay, false};
    fwl_visit_cells(samples, (int64_t)SQUARE_SIDE * FWL_UNIT, 0, test_square, &test);
    return test.may_cover;
}
