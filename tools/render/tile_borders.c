// Colours the ground between tiles' centres, so that shores and borders curve instead of stepping.
//
// The four nearest tiles give their soils bilinear weights, and the heaviest soil shows.
#include "render/sprites/value_noise.h"
#include "render/tiles.h"

enum { CORNERS = 4, EAST_SALT = 11, NORTH_SALT = 12 };

/// How far borders wander, in tiles.
static const float WANDER = 0.17F;
/// The lead in weight over which a shore's foam and wet sand fade.
static const float SHORE_WIDTH = 0.42F;
static const color FOAM = {0.78F, 0.9F, 0.92F};

typedef struct soil_share {
    const cell_style *style;
    float weight;
    color sum; ///< Of its tiles' tints, each by its weight.
} soil_share;

/// Paving keeps its square border, and what lies under a block is hidden.
static bool is_blended(const cell_style *neighbour, const cell_style *own) {
    if (neighbour == own) {
        return true;
    }
    return neighbour->top->shape->form != SPRITE_BLOCK &&
           (neighbour->ground->form != SPRITE_PAVING || sprite_spreads(own->ground));
}

/// @return How many soils there are. `u` and `v` run from the centre of cell (column, row).
static int weigh_soils(const tile_window *window, const cell_style *own, int column, int row,
                       float u, float v, soil_share *shares) {
    int count = 0;
    for (int corner = 0; corner < CORNERS; corner++) {
        const cell_style *neighbour = style_at(window, column + corner % 2, row + corner / 2);
        neighbour = is_blended(neighbour, own) ? neighbour : own;
        int index = 0;
        while (index < count && shares[index].style->soil != neighbour->soil) {
            index++;
        }
        if (index == count) {
            shares[count++] = (soil_share){.style = neighbour};
        }
        float weight = (corner % 2 ? u : 1 - u) * (corner / 2 ? v : 1 - v) + 1e-6F;
        shares[index].weight += weight;
        shares[index].sum = color_add(shares[index].sum, neighbour->tint, weight);
    }
    return count;
}

static void move_heaviest_first(soil_share *shares, int count) {
    for (int i = 1; i < count; i++) {
        if (shares[i].weight > shares[0].weight) {
            soil_share heaviest = shares[i];
            shares[i] = shares[0];
            shares[0] = heaviest;
        }
    }
}

/// The colour of `side`, `lead` in weight from its border with `other`.
static color border_color(const soil_share *side, const soil_share *other, float lead) {
    color own = color_scale(side->sum, 1 / side->weight);
    float nearness = clamp_unit(1 - lead / SHORE_WIDTH);
    if (side->style->ground->form == SPRITE_WATER) {
        return color_mix(own, FOAM, 0.5F * nearness * nearness);
    }
    if (side->style->ground->form == SPRITE_POOL) {
        return color_scale(own, 1 - 0.55F * nearness);
    }
    if (other->style->ground->form == SPRITE_WATER || other->style->ground->form == SPRITE_POOL) {
        return color_scale(own, 1 - 0.3F * nearness);
    }
    bool is_darker = color_luminance(own) < color_luminance(other->sum) / other->weight;
    return color_scale(own, is_darker ? 1 - 0.16F * nearness : 1);
}

color soil_color(const tile_window *window, cell_offset east, cell_offset north) {
    const cell_style *own = style_at(window, east.cell, north.cell);
    int64_t x = window->x + east.cell;
    int64_t y = window->y + north.cell;
    if (own->ground->form == SPRITE_PAVING) {
        return color_scale(own->tint, sprite_mottle(own->ground, x, y, east.within, north.within));
    }
    float u =
        east.within - 0.5F + WANDER * value_noise(x, y, east.within, north.within, 3, EAST_SALT);
    float v =
        north.within - 0.5F + WANDER * value_noise(x, y, east.within, north.within, 3, NORTH_SALT);
    soil_share shares[CORNERS];
    int count = weigh_soils(window, own, east.cell - (u < 0), north.cell - (v < 0), u - floorf(u),
                            v - floorf(v), shares);
    move_heaviest_first(shares, count);
    color shown = color_scale(shares[0].sum, 1 / shares[0].weight);
    if (count > 1) {
        move_heaviest_first(shares + 1, count - 1);
        float lead = shares[0].weight - shares[1].weight;
        float cover = clamp_unit(0.5F + lead / (2.5F * (float)window->map->view.step));
        shown = color_mix(border_color(&shares[1], &shares[0], 0),
                          border_color(&shares[0], &shares[1], lead), cover);
    }
    return color_scale(shown,
                       sprite_mottle(shares[0].style->ground, x, y, east.within, north.within));
}
