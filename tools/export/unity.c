// Unity Terrain: RAW heights of side 2^n + 1 that share their edges, and splat maps.
#include "export/target.h"

enum {
    LEAST_QUADS = 32,
    MOST_QUADS = 4096,
    LEAST_CHOSEN_QUADS = 256, ///< An area is cut finer than this only on request.
    SPLAT_CHANNELS = 4,
};

/// @return The largest side that Unity takes, in quads, up to `quads`; or its least.
static uint32_t quads_up_to(uint32_t quads) {
    uint32_t side = LEAST_QUADS;
    while (side < MOST_QUADS && side * 2 <= quads) {
        side *= 2;
    }
    return side;
}

static fwl_status refuse_tile(uint32_t side, fwl_error *error) {
    uint32_t under = quads_up_to(side);
    if (side < LEAST_QUADS || under == MOST_QUADS) {
        return refuse(error,
                      "Unity takes tiles of side 2^n + 1 from 33 to 4097; the nearest to %u is %u",
                      side, under + 1);
    }
    return refuse(error, "Unity takes tiles of side 2^n + 1; the nearest to %u are %u and %u", side,
                  under + 1, 2 * under + 1);
}

// 1024 samples mean the same as 1025: a terrain 1024 steps wide.
static fwl_status choose_quads(const export_plan *plan, uint32_t *quads, fwl_error *error) {
    const uint32_t size[2] = {plan->grid.columns, plan->grid.rows};
    uint32_t side = quads_up_to(plan->tile_side ? plan->tile_side : smaller_of(size[0], size[1]));
    if (plan->tile_side && plan->tile_side != side && plan->tile_side != side + 1) {
        return refuse_tile(plan->tile_side, error);
    }
    while (size[0] % side > 1 || size[1] % side > 1 || smaller_of(size[0], size[1]) < side) {
        if (plan->tile_side || side <= LEAST_CHOSEN_QUADS) {
            uint32_t under[2];
            uint32_t over[2];
            for (int axis = 0; axis < 2; axis++) {
                under[axis] = size[axis] / side * side + 1;
                over[axis] = under[axis] + (size[axis] % side > 1 || size[axis] < side ? side : 0);
            }
            return refuse_size(plan, "Unity takes whole tiles of side 2^n + 1", under, over, error);
        }
        side /= 2;
    }
    *quads = side;
    return FWL_OK;
}

static fwl_status lay_out(export_plan *plan, fwl_error *error) {
    uint32_t quads = LEAST_QUADS;
    fwl_status status = choose_quads(plan, &quads, error);
    if (status != FWL_OK) {
        return status;
    }
    plan->grid.columns = plan->grid.columns / quads * quads + 1;
    plan->grid.rows = plan->grid.rows / quads * quads + 1;
    plan->tile_columns = plan->tile_rows = quads + 1;
    plan->overlap = 1;
    add_part(plan)->runs_north = true;
    add_file(plan, "height", "raw", CONTENT_RAW_HEIGHTS);
    // Unity's shaders put the centres of a control texture's outer texels on the terrain's edges.
    add_part(plan)->is_texture = true;
    add_file(plan, "water", "png", CONTENT_WATER);
    for (uint32_t i = 0; i < fwl_world_count(plan->world, FWL_KIND_BIOME); i += SPLAT_CHANNELS) {
        export_name stem;
        snprintf(stem.text, sizeof stem.text, "splat%u", i / SPLAT_CHANNELS);
        add_file(plan, stem.text, "png", CONTENT_SPLAT)->biome = i;
    }
    return FWL_OK;
}

static json_t *settings(const export_plan *plan) {
    int quads = (int)plan->tile_columns - 1;
    double side = quads * plan->grid.step;
    return json_pack("{ss si ss sb so si}", "Depth", "Bit 16", "Resolution", quads + 1,
                     "Byte Order", "Windows", "Flip Vertically", false, "Terrain Size",
                     json_of_triple(side, height_span(plan), side), "Control Texture Resolution",
                     quads);
}

static json_t *tile_settings(const export_plan *plan, const export_tile *tile) {
    return json_pack("{so}", "Position",
                     json_of_triple(grid_x(&tile->grid, 0) - plan->origin[0], plan->heights[0],
                                    grid_y(&tile->grid, 0) - plan->origin[1]));
}

const export_target UNITY_TARGET = {
    .name = "unity",
    .axes = "X = x, Y = height, Z = y",
    .default_side = 1025,
    .height_steps = 65536,
    .counts_from_south = true,
    .suffix = {"_", "_"},
    .lists_rivers = true,
    .lay_out = lay_out,
    .settings = settings,
    .tile_settings = tile_settings,
};
