// Where a structure would stand, and whether the ground there suits it.
#include "layers/structures/site.h"

#include "layers/structures/open_ground.h"
#include "layers/structures/waterside.h"
#include "pipeline/region_bounds.h"

/// Leaves the site's anchor at 0, 0.
static fwl_site draw_size(const fwl_structure *structure, uint32_t index, fwl_rng *rng) {
    const int64_t columns = fwl_random_count(rng, structure->size);
    const int64_t rows = fwl_random_count(rng, fwl_rows_of(structure));
    const fwl_region footprint = {-(columns / 2), -(rows / 2), columns - columns / 2,
                                  rows - rows / 2};
    return (fwl_site){.type = structure,
                      .structure = index,
                      .stream = rng->stream,
                      .footprint = footprint,
                      .claim = fwl_grow_region(footprint, structure->margin)};
}

static void move_site(fwl_site *site, int64_t x, int64_t y) {
    site->x = x;
    site->y = y;
    site->footprint = fwl_move_region(site->footprint, x, y);
    site->claim = fwl_move_region(site->claim, x, y);
}

static int64_t draw_place(fwl_rng *rng, int64_t spacing, int64_t low, int64_t high,
                          int64_t mine_radius) {
    return fwl_random_int(rng, (int32_t)fwl_max_i64(-low, mine_radius),
                          (int32_t)(spacing - fwl_max_i64(high, mine_radius + 1)));
}

bool fwl_propose_site(const fwl_world *world, uint32_t structure, int64_t column, int64_t row,
                      fwl_site *site) {
    const fwl_structure *own = fwl_structure_type(world->recipe, structure);
    FWL_ASSERT(own->spacing > fwl_claim_side(own));
    fwl_rng rng = {.stream = fwl_hash_place(fwl_hash(world->stream, own->stream), column, row)};
    if (!fwl_random_chance(&rng, own->chance)) {
        return false;
    }
    const int64_t spacing = own->spacing;
    const int64_t mine = own->mine_radius;
    *site = draw_size(own, structure, &rng);
    const int64_t x = draw_place(&rng, spacing, site->claim.west, site->claim.east, mine);
    const int64_t y = draw_place(&rng, spacing, site->claim.south, site->claim.north, mine);
    move_site(site, column * spacing + x, row * spacing + y);
    const int64_t edge = (int64_t)FWL_MAX_COORDINATE -
                         (own->is_settlement ? FWL_MAX_SETTLEMENT_SIDE : FWL_MAX_STRUCTURE_SIDE);
    return fwl_region_holds((fwl_region){-edge, -edge, edge, edge}, site->x, site->y);
}

fwl_site fwl_draw_site(const fwl_world *world, uint32_t structure, uint64_t stream, int64_t x,
                       int64_t y) {
    fwl_rng rng = {.stream = stream};
    fwl_site site = draw_size(fwl_structure_type(world->recipe, structure), structure, &rng);
    move_site(&site, x, y);
    return site;
}

fwl_site fwl_pin_site(const fwl_world *world, uint32_t structure, int64_t x, int64_t y) {
    const fwl_structure *own = fwl_structure_type(world->recipe, structure);
    return fwl_draw_site(world, structure, fwl_hash(world->stream, own->stream), x, y);
}

/// Whether every tile is wholly clear of the water of any river or lake.
static bool is_clear_of_rivers(fwl_sampler *sampler, fwl_region region) {
    for (fwl_sweep sweep = fwl_sweep_tiles(sampler, region, false); fwl_next_block(&sweep);) {
        const float *shores = fwl_block_waters(sampler).shores;
        if (sampler->world->kernels->extent(shores, sampler->frame.count).low < 1.5) {
            return false;
        }
    }
    return true;
}

typedef struct met_waters {
    double surface; ///< The highest, and at least the sea's.
    bool has_flow, has_lake, has_land;
} met_waters;

static met_waters find_waters(fwl_sampler *sampler, fwl_region region) {
    met_waters found = {.surface = sampler->world->recipe->info.sea_level};
    for (fwl_sweep sweep = fwl_sweep_tiles(sampler, region, false); fwl_next_block(&sweep);) {
        const fwl_waters block = fwl_block_waters(sampler);
        for (uint32_t i = 0; i < sampler->frame.count; i++) {
            found.has_land |= block.shores[i] > 0;
            if (block.shores[i] <= 0) {
                *(block.flows[i] > 0 ? &found.has_flow : &found.has_lake) = true;
                found.surface = fwl_max(found.surface, block.surfaces[i]);
            }
        }
    }
    return found;
}

/// For a structure that stands whatever lies there. It rises out of a lake, but a river keeps its
/// bed. One that is wholly in a lake is an island, and dams nothing.
static void meet_water(fwl_sampler *sampler, fwl_site *site) {
    fwl_pad *pad = &site->pad;
    met_waters met = find_waters(sampler, fwl_grow_region(site->claim, 1));
    pad->has_river = met.has_flow && (met.has_land || !met.has_lake);
    if (pad->has_river) {
        met = find_waters(sampler, site->footprint);
    } else {
        pad->water_height = met.surface;
    }
    pad->height = (float)fwl_max(pad->height, met.surface);
}

/// Widens `heights` to hold the region's.
static bool region_suits(fwl_sampler *sampler, const fwl_structure *structure, fwl_region region,
                         fwl_interval *heights) {
    const fwl_tape *where = &structure->where;
    fwl_sweep sweep =
        fwl_sweep_tiles(sampler, region, fwl_fitness_needs_slope(sampler->world->recipe, where));
    while (fwl_next_block(&sweep)) {
        const fwl_fitness fitness = fwl_block_fitness(sampler, where);
        const float *ground = fwl_block_height(sampler);
        for (uint32_t row = 0; row < sweep.block.rows; row++) {
            const uint32_t first = fwl_value_index(sampler, 0, row);
            for (uint32_t i = first; i < first + sweep.block.columns; i++) {
                if (!fwl_always_stands(structure) && !fwl_is_fit(&fitness, i)) {
                    return false;
                }
                heights->low = fwl_min(heights->low, ground[i]);
                heights->high = fwl_max(heights->high, ground[i]);
            }
        }
    }
    return true;
}

bool fwl_ground_suits(fwl_sampler *sampler, fwl_site *site) {
    const fwl_structure *structure = site->type;
    if (structure->habitat.kind != FWL_ON_LAND) {
        return fwl_waterside_suits(sampler, structure, site->footprint, &site->pad.height,
                                   &site->pad.facing);
    }
    const bool has_waters = sampler->world->recipe->water_layer;
    const fwl_region anchor = fwl_tile_region(site->x, site->y);
    fwl_interval heights = {FWL_LIMIT, -FWL_LIMIT};
    // The ground may have to be drained first, which costs far more than any field.
    fwl_sweep sweep = fwl_sweep_tiles(sampler, anchor, false);
    fwl_next_block(&sweep);
    if (!fwl_always_stands(structure) &&
        !fwl_fields_allow(sampler, &structure->where, 0, site->x, site->y)) {
        return false;
    }
    if (structure->is_settlement) {
        const bool suits = region_suits(sampler, structure, anchor, &heights);
        site->pad = (fwl_pad){.height = (float)heights.low};
        return suits && (fwl_always_stands(structure) ||
                         fwl_has_open_ground(sampler, site->x, site->y, site->footprint));
    }
    // Most tries fail at any tile, so one comes first.
    if (!region_suits(sampler, structure, anchor, &heights) ||
        (has_waters && !fwl_always_stands(structure) &&
         !is_clear_of_rivers(sampler, site->claim)) ||
        !region_suits(sampler, structure, site->footprint, &heights)) {
        return false;
    }
    const double sea_level = sampler->world->recipe->info.sea_level;
    site->pad = (fwl_pad){.water_height = sea_level,
                          .height = (float)fwl_max((heights.low + heights.high) / 2, sea_level)};
    if (has_waters && fwl_always_stands(structure)) {
        meet_water(sampler, site);
    }
    return true;
}
