// Giving specks to their surroundings, in three steps that each reach a bounded way.
//
// 1. A large patch keeps all its tiles, and each speck that touches one joins one, whole.
// 2. Each cell of a lattice has a square, as large as the smallest patch. If step 1 settled none of
//    its tiles, they become one patch. So every cell has a settled tile.
// 3. Any other tile takes the earliest biome among the nearest settled tiles, by steps along the
//    axes. The next tile on the way to that one makes the same choice, so it joins that patch.
#include "layers/biomes/specks.h"

#include "base/hash.h"

enum { FEWEST_SQUARES = 64 };

typedef struct speck_remover {
    fwl_speck_finder finder; ///< First, so that its functions can find the rest.
    fwl_patch_cache squares;
    int64_t side; ///< Of a square, which is half that of its cell.
    uint64_t stream;
} speck_remover;

typedef struct patch_square {
    fwl_region tiles;
    uint32_t biome; ///< FWL_NO_BIOME if it is not needed.
} patch_square;

static int64_t square_side(const fwl_recipe *recipe) {
    return (int64_t)sqrt(recipe->smallest_patch - 1.0) + 1;
}

int64_t fwl_speck_reach(const fwl_recipe *recipe) {
    return recipe->smallest_patch > 1 ? recipe->smallest_patch + 4 * square_side(recipe) : 0;
}

double fwl_tiles_round_specks(const fwl_recipe *recipe, double side) {
    // A speck can be one tile wide, but those that reach far then leave most tiles unread.
    const double margin = FWL_SPECK_CELL_SIDE + 6 * sqrt(recipe->smallest_patch);
    return recipe->smallest_patch > 1 ? fwl_squared(side + 2 * margin) : 0;
}

static fwl_classifier *classifier_of(const fwl_speck_finder *finder) {
    return fwl_sampler_state(finder->stage, &fwl_biomes_layer);
}

static const float *draw_biomes(fwl_speck_finder *finder) {
    fwl_classifier *classifier = classifier_of(finder);
    fwl_classify(classifier, &finder->stage->frame, classifier->block->values);
    return classifier->block->values;
}

/// By the own height of the biome that was drawn there.
static bool is_under_sea(fwl_speck_finder *finder, int64_t x, int64_t y) {
    const fwl_world *world = finder->stage->world;
    const fwl_classifier *classifier = classifier_of(finder);
    const fwl_source *source = &classifier->plan->biomes[fwl_drawn_biome(finder, x, y)].height;
    fwl_sweep sweep = fwl_sweep_tiles(finder->stage, fwl_tile_region(x, y), false);
    fwl_next_block(&sweep);
    float *heights = classifier->block->values;
    fwl_sample_source(&finder->stage->frame, source, heights);
    world->kernels->amplify((float)world->recipe->info.amplitude, finder->stage->frame.count,
                            heights);
    return heights[0] < (float)world->recipe->info.sea_level;
}

/// Drops the borders on the other side of the sea's edge from the speck, unless that is all.
/// @return How many are left.
static uint32_t keep_to_own_side(fwl_speck_finder *finder, uint32_t count) {
    const fwl_flood_fill *speck = &finder->speck;
    struct fwl_flood_offset first = {0, 0};
    for (uint32_t n = 1; n < speck->count; n++) {
        const struct fwl_flood_offset own = speck->tiles[n];
        first = own.y < first.y || (own.y == first.y && own.x < first.x) ? own : first;
    }
    const bool is_wet = is_under_sea(finder, speck->x + first.x, speck->y + first.y);
    uint32_t kept = 0;
    for (const fwl_border *border = finder->borders; border < finder->borders + count; border++) {
        if (is_under_sea(finder, border->x, border->y) == is_wet) {
            finder->borders[kept++] = *border;
        }
    }
    return kept > 0 ? kept : count;
}

static uint32_t large_biome(fwl_speck_finder *finder, int64_t x, int64_t y) {
    return fwl_is_in_large_patch(finder, x, y) ? fwl_drawn_biome(finder, x, y) : FWL_NO_BIOME;
}

/// @return The tile's biome after step 1, or FWL_NO_BIOME.
static uint32_t joined_biome(fwl_speck_finder *finder, int64_t x, int64_t y) {
    const fwl_biome_tile tile = *fwl_biome_tile_at(finder, x, y);
    if (tile.state >= FWL_JOINED) {
        return tile.state == FWL_JOINED ? tile.given : FWL_NO_BIOME;
    }
    if (fwl_is_in_large_patch(finder, x, y)) {
        return tile.drawn;
    }
    fwl_flood_speck(finder, x, y, fwl_drawn_biome);
    const uint32_t count = fwl_list_borders(finder, large_biome);
    const uint32_t biome =
        fwl_longest_border(finder->borders, count > 1 ? keep_to_own_side(finder, count) : count);
    fwl_mark_speck(finder, count > 0 ? FWL_JOINED : FWL_ENCLOSED, biome);
    return biome;
}

static patch_square place_square(speck_remover *remover, int64_t column, int64_t row) {
    const int64_t side = remover->side;
    const uint64_t hash = fwl_hash_place(remover->stream, column, row);
    const int64_t west = 2 * side * column + (int64_t)(hash & UINT32_MAX) % (side + 1);
    const int64_t south = 2 * side * row + (int64_t)(hash >> 32) % (side + 1);
    patch_square square = {{west, south, west + side, south + side}, FWL_NO_BIOME};
    for (int64_t n = 0; n < side * side; n++) {
        if (joined_biome(&remover->finder, west + n % side, south + n / side) != FWL_NO_BIOME) {
            return square;
        }
    }
    // One tile's, and not the commonest, so that each biome keeps its share.
    square.biome = fwl_drawn_biome(&remover->finder, west + side / 2, south + side / 2);
    return square;
}

/// @return The tile's biome after step 2, or FWL_NO_BIOME.
static uint32_t settled_biome(speck_remover *remover, int64_t x, int64_t y) {
    const uint32_t biome = joined_biome(&remover->finder, x, y);
    if (biome != FWL_NO_BIOME) {
        return biome;
    }
    const int64_t column = fwl_floor_divide(x, 2 * remover->side);
    const int64_t row = fwl_floor_divide(y, 2 * remover->side);
    bool is_new = false;
    patch_square *square = fwl_fetch_patch(&remover->squares, 0, column, row, &is_new);
    if (is_new) {
        *square = place_square(remover, column, row);
    }
    return fwl_region_holds(square->tiles, x, y) ? square->biome : FWL_NO_BIOME;
}

static uint32_t nearest_biome(speck_remover *remover, int64_t x, int64_t y) {
    uint32_t biome = FWL_NO_BIOME;
    for (int64_t distance = 1; biome == FWL_NO_BIOME; distance++) {
        FWL_ASSERT(distance < 4 * remover->side);
        for (int64_t along = 0, rest = distance; rest > 0; along++, rest--) {
            biome = fwl_min_u32(biome, settled_biome(remover, x + rest, y + along));
            biome = fwl_min_u32(biome, settled_biome(remover, x - along, y + rest));
            biome = fwl_min_u32(biome, settled_biome(remover, x - rest, y - along));
            biome = fwl_min_u32(biome, settled_biome(remover, x + along, y - rest));
        }
    }
    return biome;
}

static uint32_t settle_tile(fwl_speck_finder *finder, int64_t x, int64_t y) {
    speck_remover *remover = (speck_remover *)finder;
    const fwl_biome_tile known = *fwl_biome_tile_at(finder, x, y);
    uint32_t biome = known.state == FWL_FILLED ? known.given : settled_biome(remover, x, y);
    if (biome == FWL_NO_BIOME) {
        biome = nearest_biome(remover, x, y);
        *fwl_biome_tile_at(finder, x, y) =
            (fwl_biome_tile){known.drawn, (uint16_t)biome, FWL_FILLED};
    }
    return biome;
}

void *fwl_create_speck_remover(fwl_context *context, const void *plan) {
    (void)plan;
    const fwl_world *world = context->world;
    speck_remover *remover = world->recipe->smallest_patch > 1
                                 ? fwl_arena_take(&context->arena, 1, sizeof *remover)
                                 : NULL;
    if (remover) {
        remover->finder = (fwl_speck_finder){.stage = fwl_stage_sampler(context, &fwl_biomes_layer),
                                             .draw = draw_biomes,
                                             .settle = settle_tile};
        fwl_speck_finder_create(&remover->finder, context, "specks");
        fwl_patch_cache_create(&remover->squares, &context->cache, "squares of specks",
                               sizeof(patch_square), FEWEST_SQUARES);
        remover->side = square_side(world->recipe);
        remover->stream = fwl_hash(world->stream, FWL_STREAM_SPECKS);
    }
    return remover;
}

uint32_t fwl_base_biome_at(const fwl_context *context, int64_t x, int64_t y) {
    return settle_tile(fwl_context_state(context, &fwl_biomes_layer), x, y);
}

void fwl_choose_biomes(fwl_classifier *classifier, fwl_frame *frame, float *biomes) {
    const fwl_sampler *sampler = frame->scratch->sampler;
    if (!fwl_removes_specks(sampler)) {
        fwl_classify(classifier, frame, biomes);
        return;
    }
    fwl_speck_finder *finder = fwl_context_state(sampler->context, &fwl_biomes_layer);
    // At coarser steps, a field may be approximate.
    if (sampler->finest_detail <= 1 && fwl_are_tiles(&frame->samples)) {
        fwl_classify(classifier, frame, biomes);
        fwl_settle_tiles(finder, &frame->samples, biomes);
    } else {
        fwl_settle_samples(finder, &frame->samples, biomes);
    }
}
