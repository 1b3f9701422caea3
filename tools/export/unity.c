// Unity Terrain: RAW heights of side 2^n + 1 that share their edges, and splat maps.
#include "export/target.h"

enum {
    LEAST_QUADS = 32,
    MOST_QUADS = 4096,
    LEAST_CHOSEN_QUADS = 256, ///< An area is cut finer than this only on request.
    MOST_WIDTH = 100000,      ///< Of a terrain, as its inspector clamps it,
    MOST_HEIGHT = 10000,      ///< and the same for its height.
    MOST_HDRP_LAYERS = 8,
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
    while (!plan->tile_side && quads > LEAST_QUADS && quads * plan->grid.step > MOST_WIDTH) {
        quads /= 2;
        plan->is_cut_to_fit = true;
    }
    if (quads * plan->grid.step > MOST_WIDTH) {
        plan->misfit = quads > LEAST_QUADS
                           ? "a Unity terrain is at most 100,000 wide; give a smaller --tile"
                           : "a Unity terrain is at most 100,000 wide; give a smaller --step";
    }
    plan->tile_columns = plan->tile_rows = quads + 1;
    plan->overlap = 1;
    add_part(plan)->runs_north = true;
    add_file(plan, "height", "raw", CONTENT_RAW_HEIGHTS);
    add_file(plan, "water", "raw", CONTENT_RAW_SURFACE);
    // Unity's shaders put the centres of a control texture's outer texels on the terrain's edges.
    add_part(plan)->is_texture = true;
    add_file(plan, "water", "png", CONTENT_WATER);
    add_splat_files(plan);
    return FWL_OK;
}

/// What Unity would cut off with no word.
static json_t *limits(const export_plan *plan) {
    json_t *notes = json_object();
    if (plan->misfit) {
        notes = json_with_members(notes, json_pack("{ss}", "Too wide", plan->misfit));
    }
    if (height_span(plan) > MOST_HEIGHT) {
        json_t *advice =
            json_sprintf("Unity's limit is %d; export less of the world's relief", MOST_HEIGHT);
        notes = json_with_members(notes, json_pack("{so}", "Too tall", advice));
    }
    if (plan->layer_count > MOST_HDRP_LAYERS) {
        json_t *advice = json_sprintf("draws only %d of the %u layers; the import script merges "
                                      "the rest",
                                      MOST_HDRP_LAYERS, plan->layer_count);
        notes = json_with_members(notes, json_pack("{so}", "HDRP", advice));
    }
    return notes;
}

static json_t *settings(const export_plan *plan) {
    int quads = (int)plan->tile_columns - 1;
    double side = quads * plan->grid.step;
    json_t *dialog = json_pack("{ss si ss sb so si}", "Depth", "Bit 16", "Resolution", quads + 1,
                               "Byte Order", "Windows", "Flip Vertically", false, "Terrain Size",
                               json_of_triple(side, height_span(plan), side),
                               "Control Texture Resolution", quads);
    return json_with_members(dialog, limits(plan));
}

static json_t *tile_settings(const export_plan *plan, const export_tile *tile) {
    return json_pack("{so}", "Position",
                     json_of_triple(grid_x(&tile->grid, 0) - plan->origin[0], plan->heights[0],
                                    grid_y(&tile->grid, 0) - plan->origin[1]));
}

static export_pose pose_of(const double place[3], double rotation) {
    return (export_pose){{place[0], place[2], place[1]}, fmod(360 - rotation, 360)};
}

const export_target UNITY_TARGET = {
    .name = "unity",
    .axes = "X = x, Y = height, Z = y",
    .default_side = 1025,
    .height_steps = 65536,
    .counts_from_south = true,
    .suffix = {"_", "_"},
    .lists_lines = true,
    .lay_out = lay_out,
    .settings = settings,
    .tile_settings = tile_settings,
    .place = pose_of,
};
