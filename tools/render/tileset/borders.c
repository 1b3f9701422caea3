// Gives a terrain to each edge and corner between cells, so that neighbours' tiles match.
//
// A corner of a corner set takes the highest terrain that touches it, so that terrain fills its own
// cells and its border lies in the cells around. In an edge or a mixed set it takes the lowest, so
// the border lies within, as a blob's does. Where no tile has what a cell asks for, slots move
// towards the terrain that borders most. Each pass of that reads only the one before, and there is
// a fixed number, so the result does not depend on the area.
#include "render/tileset/model.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/// Where each slot lies from its cell's middle, in half cells east and north.
static const int SLOT_PLACES[WANG_SLOTS][2] = {{0, 1},  {1, 1},   {1, 0},  {1, -1},
                                               {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}};

/// The cells that share a slot, and which slot it is of each.
typedef struct sharers {
    int count;
    int cells[4];
    int slots[4];
} sharers;

static sharers sharers_of(const tile_plane *plane, int cell, int slot) {
    const int east = SLOT_PLACES[slot][0];
    const int north = SLOT_PLACES[slot][1] * plane->columns;
    if (slot % 2 == 0) {
        return (sharers){2, {cell, cell + east + north}, {slot, (slot + 4) % WANG_SLOTS}};
    }
    return (sharers){4,
                     {cell, cell + east, cell + north, cell + east + north},
                     {slot, WANG_SLOTS - slot, (12 - slot) % WANG_SLOTS, (slot + 4) % WANG_SLOTS}};
}

// ---- Stacks -------------------------------------------------------------------------------------

/// @return The highest terrain in an id, other than `but`.
static unsigned highest_in(const tileset *set, wang_id id, unsigned but) {
    unsigned best = 0;
    for (int slot = 0; slot < WANG_SLOTS; slot++) {
        const unsigned own = wang_slot(id, slot);
        best = own != but && set->terrains[own].rank > set->terrains[best].rank ? own : best;
    }
    return best;
}

static bool push(const tileset *set, wang_type type, wang_id id, wang_stack *stack) {
    const variant_list tiles = wang_find(set, type, id);
    if (tiles.count == 0 || stack->count == PLANE_LAYERS - 1) {
        return false;
    }
    stack->tiles[stack->count++] = tiles;
    return true;
}

/// Many corner sets lack the two diagonals, which two open corners make up.
static bool push_open(const tileset *set, wang_type type, wang_id id, wang_stack *stack) {
    const int first = wang_slot(id, 1) ? 1 : 3;
    const wang_id rest = wang_with(id, first, 0);
    return push(set, type, id, stack) ||
           (type == WANG_CORNER && !wang_with(rest, first + 4, 0) && push(set, type, rest, stack) &&
            push(set, type, id ^ rest, stack));
}

static bool has_blank(wang_type type, wang_id id) {
    bool found = false;
    for (int slot = 0; slot < WANG_SLOTS; slot++) {
        found |= wang_uses(type, slot) && !wang_slot(id, slot);
    }
    return found;
}

bool wang_stack_of(const tileset *set, wang_type type, wang_id id, wang_stack *stack) {
    *stack = (wang_stack){.is_open = has_blank(type, id)};
    while (id && !push(set, type, id, stack)) {
        const unsigned top = highest_in(set, id, 0);
        const unsigned under = stack->is_open ? 0 : highest_in(set, id, top);
        wang_id own = 0;
        for (int slot = 0; slot < WANG_SLOTS; slot++) {
            if (wang_slot(id, slot) == top) {
                own = wang_with(own, slot, top);
                id = wang_with(id, slot, under);
            }
        }
        if (!push_open(set, type, own, stack)) {
            return false;
        }
    }
    return true;
}

// ---- What the tiles ask for ---------------------------------------------------------------------

static bool is_drawn_by(const tileset *set, const tile_art *art, wang_type type) {
    return art->terrain && set->terrains[art->terrain].type == type;
}

/// Open terrains spread onto the cells of others, but not onto floors, and air cuts into them.
static unsigned corner_terrain(const tile_plane *plane, const sharers *around, bool is_member) {
    const terrain *terrains = plane->set->terrains;
    unsigned best = 0;
    bool has_air = false;
    for (int i = 0; i < around->count; i++) {
        const tile_art *art = plane->arts[around->cells[i]];
        const terrain *own = &terrains[art->terrain];
        has_air |= art->is_air;
        if (own->is_in[WANG_CORNER] && (is_member || own->is_open[WANG_CORNER]) &&
            own->rank > terrains[best].rank) {
            best = art->terrain;
        }
    }
    return has_air && terrains[best].is_open[WANG_CORNER] ? 0 : best;
}

/// What a terrain of an edge or a mixed set shows towards a tile that is not in such a set.
static unsigned background_of(const tileset *set, wang_type type, unsigned index) {
    unsigned lowest = index;
    for (unsigned at = index; at; at = set->terrains[at].parent[type]) {
        lowest = set->terrains[at].rank < set->terrains[lowest].rank ? at : lowest;
    }
    return set->terrains[index].is_open[type] ? 0 : lowest;
}

/// An open terrain ends at a lower one with which it has no tiles.
static unsigned inner_terrain(const tile_plane *plane, wang_type type, const sharers *around) {
    const terrain *terrains = plane->set->terrains;
    const unsigned own = plane->arts[around->cells[0]]->terrain;
    unsigned lowest = own;
    bool has_stranger = false;
    for (int i = 1; i < around->count; i++) {
        const unsigned other = plane->arts[around->cells[i]]->terrain;
        has_stranger |= !terrains[other].is_in[type];
        if (terrains[other].is_in[type] && terrains[other].rank < terrains[lowest].rank) {
            lowest = other;
        }
    }
    if (lowest != own && terrains[own].is_open[type] && terrains[own].parent[type] != lowest &&
        terrains[lowest].parent[type] != own) {
        return 0;
    }
    return has_stranger ? background_of(plane->set, type, lowest) : lowest;
}

static bool touches_air(const tile_plane *plane, int cell) {
    bool found = false;
    for (int slot = 0; slot < WANG_SLOTS; slot++) {
        const int other = cell + SLOT_PLACES[slot][0] + SLOT_PLACES[slot][1] * plane->columns;
        found |= plane->arts[other]->is_air;
    }
    return found;
}

/// The ground goes on under an open path or blob, also at corners that no cell of it touches.
static wang_id with_hidden_corners(const tileset *set, wang_id id) {
    const unsigned highest = highest_in(set, id, 0);
    for (int slot = 1; !set->terrains[highest].is_open[WANG_CORNER] && slot < WANG_SLOTS;
         slot += 2) {
        id = wang_slot(id, slot) ? id : wang_with(id, slot, highest);
    }
    return id;
}

static wang_id wanted_at(const tile_plane *plane, wang_type type, int cell) {
    const tile_art *art = plane->arts[cell];
    const bool is_beneath = type == WANG_CORNER && shows_ground(plane->set, art);
    const bool is_member = is_beneath || is_drawn_by(plane->set, art, type);
    if ((!is_member && (type != WANG_CORNER || art->form == SPRITE_PAVING)) ||
        (is_beneath && touches_air(plane, cell))) {
        return 0;
    }
    wang_id id = 0;
    for (int slot = 0; slot < WANG_SLOTS; slot++) {
        if (wang_uses(type, slot)) {
            const sharers around = sharers_of(plane, cell, slot);
            id = wang_with(id, slot,
                           type == WANG_CORNER ? corner_terrain(plane, &around, is_member)
                                               : inner_terrain(plane, type, &around));
        }
    }
    return is_beneath ? with_hidden_corners(plane->set, id) : id;
}

// ---- Repairs ------------------------------------------------------------------------------------

/// @return How many steps towards the hub lead from one terrain to another, or -1.
static int steps_between(const tileset *set, wang_type type, unsigned from, unsigned to) {
    int steps = 0;
    for (; from && from != to; steps++) {
        from = set->terrains[from].parent[type];
    }
    return from == to && (to || steps == 0) ? steps : -1;
}

/// The tile that takes the least change, sparing the highest terrain; or `id` if there is none.
static wang_id nearest_id(const tileset *set, wang_type type, wang_id id) {
    enum { HIGHEST_COST = 4 };
    const unsigned highest = highest_in(set, id, 0);
    wang_id best = id;
    int least = INT_MAX;
    for (const variant *tile = set->wang_tiles; tile < set->wang_tiles + set->wang_count; tile++) {
        int cost = tile->type == type ? 0 : INT_MAX;
        for (int slot = 0; cost < least && slot < WANG_SLOTS; slot++) {
            const unsigned from = wang_slot(id, slot);
            const int steps = steps_between(set, type, from, wang_slot(tile->id, slot));
            cost = steps < 0 ? INT_MAX : cost + steps * (from == highest ? HIGHEST_COST : 1);
        }
        best = cost < least ? tile->id : best;
        least = cost < least ? cost : least;
    }
    return best;
}

/// Moves a slot to `value` in each cell that shares it and has what `before` has there.
static void move_slot(const tile_plane *plane, wang_type type, const wang_id *before, int cell,
                      int slot, unsigned value) {
    const terrain *terrains = plane->set->terrains;
    const sharers around = sharers_of(plane, cell, slot);
    for (int i = 0; i < around.count; i++) {
        wang_id *id = &plane->ids[type][around.cells[i]];
        if (wang_slot(before[around.cells[i]], around.slots[i]) == wang_slot(before[cell], slot) &&
            terrains[value].depth[type] < terrains[wang_slot(*id, around.slots[i])].depth[type]) {
            *id = wang_with(*id, around.slots[i], value);
        }
    }
}

/// @return Whether anything moved.
static bool repair(const tile_plane *plane, wang_type type, const wang_id *before) {
    bool has_moved = false;
    wang_id last = 0;
    wang_id nearest = 0;
    for (int row = 1; row < plane->rows - 1; row++) {
        for (int cell = row * plane->columns + 1; cell < (row + 1) * plane->columns - 1; cell++) {
            if (before[cell] != last) {
                wang_stack stack;
                last = before[cell];
                nearest = wang_stack_of(plane->set, type, last, &stack)
                              ? last
                              : nearest_id(plane->set, type, last);
            }
            for (int slot = 0; nearest != last && slot < WANG_SLOTS; slot++) {
                move_slot(plane, type, before, cell, slot, wang_slot(nearest, slot));
                has_moved = true;
            }
        }
    }
    return has_moved;
}

bool borders_find(tile_plane *plane, wang_type type) {
    const size_t count = (size_t)plane->columns * (size_t)plane->rows;
    bool is_used = false;
    for (size_t cell = 0; !is_used && cell < count; cell++) {
        is_used = is_drawn_by(plane->set, plane->arts[cell], type);
    }
    if (!is_used) {
        return true;
    }
    wang_id *wanted = plane->wanted[type] = calloc(3 * count, sizeof(wang_id));
    if (!wanted) {
        return false;
    }
    for (int row = 1; row < plane->rows - 1; row++) {
        for (int cell = row * plane->columns + 1; cell < (row + 1) * plane->columns - 1; cell++) {
            wanted[cell] = wanted_at(plane, type, cell);
        }
    }
    plane->ids[type] = memcpy(wanted + count, wanted, count * sizeof *wanted);
    bool has_moved = true;
    for (int pass = 0; has_moved && pass < REPAIR_PASSES; pass++) {
        has_moved = repair(plane, type,
                           memcpy(wanted + 2 * count, plane->ids[type], count * sizeof *wanted));
    }
    return true;
}
