// Laying a structure out, part by part, and keeping the latest layouts.
#include "layers/structures/layout.h"

#include "layers/structures/landmarks.h"

#include <string.h>

enum { FEWEST_SITES = 1024 };

void *fwl_structure_state_create(fwl_context *context, const void *plan) {
    fwl_structure_state *state = fwl_arena_take(&context->arena, 1, sizeof *state);
    if (state) {
        state->sites.context = context;
        state->sites.plan = *(const fwl_structures *)plan;
        state->sites.sampler = fwl_stage_sampler(context, &fwl_structures_layer);
        state->sites.landmarks = fwl_landmarks_create(context, state->sites.plan);
        fwl_patch_cache_create(&state->sites.statuses, &context->cache, "sites",
                               sizeof(fwl_site_status), FEWEST_SITES);
        state->sites.statuses.chances = FWL_COSTLY_PATCH;
        state->layouts =
            fwl_arena_take_buffer(&context->arena, FWL_KNOWN_LAYOUTS, sizeof(fwl_layout));
        state->scratch = fwl_arena_take_buffer(&context->arena, 1, sizeof *state->scratch);
    }
    return state;
}

static void draw_extent(fwl_drawing *drawing, int32_t side, int32_t *first, int32_t *count) {
    const fwl_part *part = drawing->part;
    const double share = fwl_random(&drawing->rng, part->size.low, part->size.high);
    *count = (int32_t)fwl_clamp(share * (side - 2) + 0.5, 1, side - 2);
    *first = part->anywhere ? fwl_random_int(&drawing->rng, 1, side - 1 - *count)
                            : side / 2 - *count / 2;
}

/// @return Whether the site has the part.
static bool start_part(fwl_drawing *drawing, const fwl_structure *structure, const fwl_site *site,
                       uint32_t part) {
    const fwl_region footprint = site->footprint;
    fwl_box *area = &drawing->area;
    drawing->site = site;
    drawing->part = &structure->parts[part];
    drawing->rng = fwl_site_rng(site, FWL_SITE_PARTS, part);
    draw_extent(drawing, (int32_t)(footprint.east - footprint.west), &area->x, &area->columns);
    draw_extent(drawing, (int32_t)(footprint.north - footprint.south), &area->y, &area->rows);
    area->y = structure->is_seen_from_side ? 1 : area->y;
    return fwl_random_chance(&drawing->rng, drawing->part->chance);
}

bool fwl_find_crater(const fwl_structure *structure, const fwl_site *site, uint32_t part,
                     fwl_crater *crater) {
    fwl_drawing drawing = {0};
    const bool has_part = start_part(&drawing, structure, site, part);
    *crater = fwl_roll_crater(&drawing);
    return has_part;
}

uint32_t fwl_main_orientation(const fwl_site *site) {
    fwl_drawing drawing = {0};
    uint32_t orientation = 0;
    for (uint32_t n = 0; n < site->type->part_count; n++) {
        if (site->type->parts[n].kind == FWL_PART_TEMPLATE &&
            start_part(&drawing, site->type, site, n) &&
            fwl_roll_middle_template(&drawing, &orientation)) {
            break;
        }
    }
    return orientation;
}

static void find_river(const fwl_structure_state *state, const fwl_site *site, size_t columns) {
    fwl_sampler *sampler = state->sites.sampler;
    for (fwl_sweep sweep = fwl_sweep_tiles(sampler, site->footprint, false);
         fwl_next_block(&sweep);) {
        const float *shores = fwl_block_waters(sampler).shores;
        for (uint32_t j = 0; j < sweep.block.rows; j++) {
            bool *is_wet =
                state->scratch->is_wet + (sweep.block.row + j) * columns + sweep.block.column;
            for (uint32_t i = 0; i < sweep.block.columns; i++) {
                is_wet[i] = shores[fwl_value_index(sampler, i, j)] <= 0;
            }
        }
    }
}

static void lay_out(const fwl_structure_state *state, const fwl_site *site, fwl_layout *layout) {
    // In the order of fwl_part_kind.
    static void (*const generators[])(fwl_drawing *) = {
        fwl_draw_rooms,   fwl_draw_huts,    fwl_draw_shell, fwl_draw_template,
        fwl_draw_changes, fwl_draw_changes, fwl_draw_crater};
    const fwl_structure *structure = site->type;
    layout->columns = (int32_t)(site->footprint.east - site->footprint.west);
    layout->rows = (int32_t)(site->footprint.north - site->footprint.south);
    FWL_ASSERT(layout->columns <= FWL_MAX_STRUCTURE_SIDE && layout->rows <= FWL_MAX_STRUCTURE_SIDE);
    const size_t bytes = (size_t)layout->columns * (size_t)layout->rows * sizeof *layout->tiles;
    memset(layout->tiles, 0xFF, bytes);
    memset(layout->floors, 0xFF, bytes);
    fwl_drawing drawing = {.recipe = state->sites.context->world->recipe,
                           .site = site,
                           .layout = layout,
                           .scratch = state->scratch};
    for (uint32_t n = 0; n < structure->part_count; n++) {
        if (start_part(&drawing, structure, site, n)) {
            const uint32_t kind = drawing.part->kind;
            (structure->is_seen_from_side && kind == FWL_PART_ROOMS ? fwl_draw_storeys
                                                                    : generators[kind])(&drawing);
        }
    }
    if (structure->is_seen_from_side) {
        fwl_drop_loose_tiles(&drawing);
        return;
    }
    int32_t shaft = 0;
    if (structure->shaft != FWL_NO_TILE) {
        shaft = fwl_cell_at(&drawing, layout->columns / 2, layout->rows / 2);
        layout->tiles[shaft] = structure->shaft;
    }
    memset(state->scratch->is_wet, false, (size_t)layout->columns * (size_t)layout->rows);
    if (site->pad.has_river) {
        find_river(state, site, (size_t)layout->columns);
    }
    fwl_open_access(&drawing, structure, shaft);
}

const fwl_layout *fwl_layout_of(const fwl_context *context, const fwl_site *site) {
    fwl_structure_state *state = fwl_context_state(context, &fwl_structures_layer);
    for (uint32_t n = 0; n < fwl_min_u32(state->made, FWL_KNOWN_LAYOUTS); n++) {
        const fwl_site *known = &state->laid_out[n];
        if (known->x == site->x && known->y == site->y && known->structure == site->structure) {
            return &state->layouts[n];
        }
    }
    const uint32_t slot = state->made++ % FWL_KNOWN_LAYOUTS;
    state->laid_out[slot] = *site;
    lay_out(state, site, &state->layouts[slot]);
    return &state->layouts[slot];
}
