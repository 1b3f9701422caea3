// Colours the ground between tiles' centres, so that shores and borders curve instead of stepping.
//
// The four nearest tiles vote for their soil, by nearness, and the soil with most votes shows.
#include "render/sprites/grain.h"
#include "render/tiles.h"

enum { CORNERS = 4, EAST_SALT = 11, NORTH_SALT = 12 };

/// How far borders wander, in tiles.
static const float WANDER = 0.17F;
/// The lead in votes over which a shore's foam and wet sand fade.
static const float SHORE_WIDTH = 0.42F;
static const color FOAM = {0.78F, 0.9F, 0.92F};

typedef struct party {
    const cell_look *look;
    float votes;
    color sum; ///< Of its tiles' tints, each by its votes.
} party;

/// Paving keeps its square border, and what lies under a block is hidden.
static bool has_vote(const cell_look *voter, const cell_look *own) {
    if (voter == own) {
        return true;
    }
    return voter->top->shape->form != SPRITE_BLOCK &&
           (voter->ground->form != SPRITE_PAVING || sprite_spreads(own->ground));
}

/// @return How many parties there are. `u` and `v` run from the centre of cell (column, row).
static int hold_vote(const tile_window *window, const cell_look *own, int column, int row, float u,
                     float v, party *parties) {
    int count = 0;
    for (int corner = 0; corner < CORNERS; corner++) {
        const cell_look *voter = look_at(window, column + corner % 2, row + corner / 2);
        voter = has_vote(voter, own) ? voter : own;
        int index = 0;
        while (index < count && parties[index].look->soil != voter->soil) {
            index++;
        }
        if (index == count) {
            parties[count++] = (party){.look = voter};
        }
        float votes = (corner % 2 ? u : 1 - u) * (corner / 2 ? v : 1 - v) + 1e-6F;
        parties[index].votes += votes;
        parties[index].sum = color_add(parties[index].sum, voter->tint, votes);
    }
    return count;
}

/// Moves the party with most votes to the front.
static void rank(party *parties, int count) {
    for (int i = 1; i < count; i++) {
        if (parties[i].votes > parties[0].votes) {
            party leader = parties[i];
            parties[i] = parties[0];
            parties[0] = leader;
        }
    }
}

/// The colour of `side`, `lead` votes from its border with `other`.
static color border_color(const party *side, const party *other, float lead) {
    color own = color_scale(side->sum, 1 / side->votes);
    float nearness = clamp_unit(1 - lead / SHORE_WIDTH);
    if (side->look->ground->form == SPRITE_WATER) {
        return color_mix(own, FOAM, 0.5F * nearness * nearness);
    }
    if (side->look->ground->form == SPRITE_POOL) {
        return color_scale(own, 1 - 0.55F * nearness);
    }
    if (other->look->ground->form == SPRITE_WATER || other->look->ground->form == SPRITE_POOL) {
        return color_scale(own, 1 - 0.3F * nearness);
    }
    bool is_darker = color_luminance(own) < color_luminance(other->sum) / other->votes;
    return color_scale(own, is_darker ? 1 - 0.16F * nearness : 1);
}

color soil_color(const tile_window *window, cell_offset east, cell_offset north) {
    const cell_look *own = look_at(window, east.cell, north.cell);
    int64_t x = window->x + east.cell;
    int64_t y = window->y + north.cell;
    if (own->ground->form == SPRITE_PAVING) {
        return color_scale(own->tint, sprite_mottle(own->ground, x, y, east.within, north.within));
    }
    float u =
        east.within - 0.5F + WANDER * grain_noise(x, y, east.within, north.within, 3, EAST_SALT);
    float v =
        north.within - 0.5F + WANDER * grain_noise(x, y, east.within, north.within, 3, NORTH_SALT);
    party parties[CORNERS];
    int count = hold_vote(window, own, east.cell - (u < 0), north.cell - (v < 0), u - floorf(u),
                          v - floorf(v), parties);
    rank(parties, count);
    color shown = color_scale(parties[0].sum, 1 / parties[0].votes);
    if (count > 1) {
        rank(parties + 1, count - 1);
        float lead = parties[0].votes - parties[1].votes;
        float cover = clamp_unit(0.5F + lead / (2.5F * (float)window->map->view.step));
        shown = color_mix(border_color(&parties[1], &parties[0], 0),
                          border_color(&parties[0], &parties[1], lead), cover);
    }
    return color_scale(shown,
                       sprite_mottle(parties[0].look->ground, x, y, east.within, north.within));
}
