// Where a structure would stand, and whether the ground there suits it.
#include "layers/structures/site.h"

/// Leaves the site's anchor at 0, 0.
static fwl_site draw_size(const fwl_structure *structure, uint32_t index, fwl_dice *dice) {
    const int64_t columns = fwl_roll_count(dice, structure->size);
    const int64_t rows = fwl_roll_count(dice, structure->size);
    const fwl_region footprint = {-(columns / 2), -(rows / 2), columns - columns / 2,
                                  rows - rows / 2};
    return (fwl_site){.structure = index,
                      .stream = dice->stream,
                      .footprint = footprint,
                      .claim = fwl_grow_region(footprint, structure->margin)};
}

static fwl_region moved(fwl_region region, int64_t x, int64_t y) {
    return (fwl_region){region.west + x, region.south + y, region.east + x, region.north + y};
}

static void move_site(fwl_site *site, int64_t x, int64_t y) {
    site->x = x;
    site->y = y;
    site->footprint = moved(site->footprint, x, y);
    site->claim = moved(site->claim, x, y);
}

static int64_t draw_place(fwl_dice *dice, int64_t spacing, int64_t low, int64_t high,
                          int64_t mine_radius) {
    return fwl_roll_whole(dice, (int32_t)fwl_max_i64(-low, mine_radius),
                          (int32_t)(spacing - fwl_max_i64(high, mine_radius + 1)));
}

bool fwl_propose_site(const fwl_world *world, uint32_t structure, int64_t column, int64_t row,
                      fwl_site *site) {
    const fwl_content *content = &world->recipe->content;
    const fwl_structure *own = &content->structures[structure];
    fwl_dice dice = {.stream = fwl_hash_place(fwl_hash(world->stream, own->stream), column, row)};
    if (!fwl_roll_chance(&dice, own->chance)) {
        return false;
    }
    const int64_t spacing = own->spacing;
    const int64_t mine =
        structure == content->underground.entrance ? content->underground.radius : 0;
    *site = draw_size(own, structure, &dice);
    const int64_t x = draw_place(&dice, spacing, site->claim.west, site->claim.east, mine);
    const int64_t y = draw_place(&dice, spacing, site->claim.south, site->claim.north, mine);
    move_site(site, column * spacing + x, row * spacing + y);
    const int64_t edge = (int64_t)FWL_MAX_COORDINATE - FWL_MAX_STRUCTURE_SIDE;
    return fwl_region_holds((fwl_region){-edge, -edge, edge, edge}, site->x, site->y);
}

fwl_site fwl_pin_site(const fwl_world *world, uint32_t structure, int64_t x, int64_t y) {
    const fwl_structure *own = &world->recipe->content.structures[structure];
    fwl_dice dice = {.stream = fwl_hash(world->stream, own->stream)};
    fwl_site site = draw_size(own, structure, &dice);
    move_site(&site, x + own->pin.x, y + own->pin.y);
    return site;
}

const float *fwl_prepare_fitness(fwl_terrain *terrain, const fwl_tape *where) {
    fwl_block_water(terrain);
    fwl_block_ground(terrain);
    return where && where->count > 0 ? fwl_block_rule(terrain, where) : NULL;
}

bool fwl_fitness_needs_slope(const fwl_world *world, const fwl_tape *where) {
    return world->recipe->content.tiles_need_slope || fwl_tape_uses(where, FWL_LAYER_SLOPE);
}

static bool always_stands(const fwl_structure *structure) {
    return structure->spacing == 0 && !structure->pin.from_spawn;
}

/// Whether every tile is wholly clear of the water of any river or lake.
static bool is_clear_of_rivers(fwl_terrain *probe, fwl_region region) {
    for (fwl_sweep sweep = fwl_sweep_tiles(probe, region, false); fwl_next_block(&sweep);) {
        const float *distances = fwl_block_carved(probe, FWL_CARVED_DISTANCE);
        if (probe->world->kernels->extent(distances, probe->frame.count).low < 1.5) {
            return false;
        }
    }
    return true;
}

typedef struct waters {
    double level; ///< The highest surface, and at least the sea's.
    bool has_flow, has_lake, has_land;
} waters;

static waters find_waters(fwl_terrain *probe, fwl_region region) {
    waters found = {.level = probe->world->recipe->sea_level};
    for (fwl_sweep sweep = fwl_sweep_tiles(probe, region, false); fwl_next_block(&sweep);) {
        const float *distances = fwl_block_carved(probe, FWL_CARVED_DISTANCE);
        const float *surfaces = fwl_block_carved(probe, FWL_CARVED_WATER_LEVEL);
        const float *flows = fwl_block_carved(probe, FWL_CARVED_FLOW);
        for (uint32_t i = 0; i < probe->frame.count; i++) {
            found.has_land |= distances[i] > 0;
            if (distances[i] == 0) {
                *(flows[i] > 0 ? &found.has_flow : &found.has_lake) = true;
                found.level = fwl_max(found.level, surfaces[i]);
            }
        }
    }
    return found;
}

/// For a structure that stands whatever lies there. It rises out of a lake, but a river keeps its
/// bed. One that is wholly in a lake is an island, and dams nothing.
static void meet_water(fwl_terrain *probe, fwl_site *site) {
    fwl_pad *pad = &site->pad;
    waters met = find_waters(probe, fwl_grow_region(site->claim, 1));
    pad->has_river = met.has_flow && (met.has_land || !met.has_lake);
    if (pad->has_river) {
        met = find_waters(probe, site->footprint);
    } else {
        pad->water_level = met.level;
    }
    pad->height = (float)fwl_max(pad->height, met.level);
}

/// Widens `heights` to hold the region's.
static bool region_suits(fwl_terrain *probe, const fwl_structure *structure, fwl_region region,
                         fwl_interval *heights) {
    const fwl_tape *where = &structure->where;
    fwl_sweep sweep = fwl_sweep_tiles(probe, region, fwl_fitness_needs_slope(probe->world, where));
    while (fwl_next_block(&sweep)) {
        const float *holds = fwl_prepare_fitness(probe, where);
        for (uint32_t row = 0; row < sweep.block.rows; row++) {
            const uint32_t first = fwl_value_index(probe, 0, row);
            for (uint32_t i = first; i < first + sweep.block.columns; i++) {
                if (!always_stands(structure) && !fwl_is_fit_ground(probe, holds, i)) {
                    return false;
                }
                heights->low = fwl_min(heights->low, probe->heights[i]);
                heights->high = fwl_max(heights->high, probe->heights[i]);
            }
        }
    }
    return true;
}

bool fwl_ground_suits(fwl_terrain *probe, fwl_site *site) {
    const fwl_structure *structure = fwl_structure_of(probe->world, site);
    const fwl_region anchor = {site->x, site->y, site->x + 1, site->y + 1};
    fwl_interval heights = {FWL_LIMIT, -FWL_LIMIT};
    // Most tries fail at any tile, so one comes first.
    if (!region_suits(probe, structure, anchor, &heights) ||
        (probe->rivers && !always_stands(structure) && !is_clear_of_rivers(probe, site->claim)) ||
        !region_suits(probe, structure, site->footprint, &heights)) {
        return false;
    }
    const double sea_level = probe->world->recipe->sea_level;
    site->pad = (fwl_pad){.water_level = sea_level,
                          .height = (float)fwl_max((heights.low + heights.high) / 2, sea_level)};
    if (probe->rivers && always_stands(structure)) {
        meet_water(probe, site);
    }
    return true;
}
