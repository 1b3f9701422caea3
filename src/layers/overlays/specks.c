// Removing the specks that overlays make, in two steps that leave the base biomes as they are.
//
// 1. A speck of an overlay is taken off, and the base biomes show.
// 2. A speck of a base biome is covered by the overlay that has most of its outline. It is a part
//    of a large patch, so an overlay that is left has cut it off.
#include "layers/overlays/specks.h"

#include "layers/biomes/specks.h"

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
    fwl_speck_finder *finder = context->world->recipe->smallest_patch > 1
                                   ? fwl_arena_take(&context->arena, 1, sizeof *finder)
                                   : NULL;
    if (finder) {
        *finder = (fwl_speck_finder){.stage = fwl_stage_sampler(context, overlays),
                                     .draw = draw,
                                     .settle = settle_overlaid_tile};
        fwl_speck_finder_create(finder, context, "specks of overlays");
    }
    return finder;
}
