// Digging a level. The digger only ever steps to a cell beside it, and starts each tunnel from a
// cave that is dug already, so the whole level is joined to its ladder.
#include "layers/mines/digging.h"

#include <string.h>

enum { MOST_CAVES = 62, WIDEST_BRUSH = 4, SHORTEST_GALLERY = 6, LONGEST_GALLERY = 20 };

/// The chance that a tunnel was cut straight, and does not wind.
#define CUT_TUNNELS 0.5

typedef struct digger {
    uint8_t *cells;
    int32_t radius;
    fwl_rng rng;
    fwl_mine_place at;
} digger;

/// How far from the entrance the digger may go, so that rock is left all round.
static int32_t limit_of(int32_t radius) {
    return radius - WIDEST_BRUSH - 1;
}

fwl_mine_place fwl_shaft_of(const fwl_underground *underground, const fwl_site *site,
                            uint32_t level) {
    if (level == 0) {
        return (fwl_mine_place){0, 0};
    }
    // Shafts take turns at opposite sides, so that each level must be crossed.
    const uint64_t sides = fwl_site_rng(site, FWL_SITE_MINE, 0).stream;
    fwl_rng rng = fwl_site_rng(site, FWL_SITE_MINE, 2 * (uint64_t)level);
    const int32_t limit = limit_of((int32_t)underground->radius);
    const int32_t along = fwl_random_int(&rng, limit / 3, limit) * ((sides ^ level) & 1 ? 1 : -1);
    const int32_t across = fwl_random_int(&rng, -limit, limit);
    return sides & 2 ? (fwl_mine_place){along, across} : (fwl_mine_place){across, along};
}

static uint8_t *cell_at(const digger *mine, int32_t x, int32_t y) {
    return &mine->cells[(y + mine->radius) * (2 * mine->radius + 1) + x + mine->radius];
}

static void dig_disc(digger *mine, int32_t brush) {
    for (int32_t y = -brush; y <= brush; y++) {
        for (int32_t x = -brush; x <= brush; x++) {
            if (x * x + y * y <= brush * brush + brush / 2) {
                *cell_at(mine, mine->at.x + x, mine->at.y + y) = FWL_MINE_FLOOR;
            }
        }
    }
}

static void step(digger *mine, int32_t side) {
    const int32_t limit = limit_of(mine->radius);
    int32_t *coordinate = side & 1 ? &mine->at.y : &mine->at.x;
    *coordinate = (int32_t)fwl_clamp(*coordinate + (side & 2 ? -1 : 1), -limit, limit);
}

/// A step of a cut tunnel, which is two cells wide.
static void cut(digger *mine, int32_t side) {
    step(mine, side);
    for (int32_t corner = 0; corner < 4; corner++) {
        *cell_at(mine, mine->at.x + corner % 2, mine->at.y + corner / 2) = FWL_MINE_FLOOR;
    }
}

static void dig_cave(digger *mine, fwl_mine_place middle) {
    const int32_t size = fwl_random_int(&mine->rng, 2, WIDEST_BRUSH);
    for (int32_t lobes = size + 1; lobes > 0; lobes--) {
        const int32_t first = fwl_random_int(&mine->rng, 0, 3);
        mine->at = middle;
        for (int32_t left = fwl_random_int(&mine->rng, size, 3 * size); left > 0; left--) {
            dig_disc(mine, fwl_random_int(&mine->rng, size - 1, size));
            step(mine, first + fwl_random_int(&mine->rng, 0, 1));
        }
    }
}

static void cut_tunnel(digger *mine, fwl_mine_place to) {
    const bool across_first = fwl_random_chance(&mine->rng, 0.5);
    while (mine->at.x != to.x || mine->at.y != to.y) {
        const bool across = mine->at.y == to.y || (across_first && mine->at.x != to.x);
        const int32_t side = across ? (mine->at.x < to.x ? 0 : 2) : (mine->at.y < to.y ? 1 : 3);
        cut(mine, side);
        if (fwl_random_chance(&mine->rng, 0.04)) {
            const fwl_mine_place junction = mine->at;
            const int32_t turn = side + 1 + 2 * fwl_random_int(&mine->rng, 0, 1);
            for (int32_t left = fwl_random_int(&mine->rng, SHORTEST_GALLERY, LONGEST_GALLERY);
                 left > 0; left--) {
                cut(mine, turn);
            }
            mine->at = junction;
        }
    }
}

static void wind_tunnel(digger *mine, fwl_mine_place to) {
    int32_t drift = 0;
    for (int32_t n = 0; mine->at.x != to.x || mine->at.y != to.y; n++) {
        const int32_t east = to.x - mine->at.x;
        const int32_t north = to.y - mine->at.y;
        const int32_t wide = east < 0 ? -east : east;
        const int32_t tall = north < 0 ? -north : north;
        drift = n % 10 == 0 ? fwl_random_int(&mine->rng, 0, 3) : drift;
        const bool across = fwl_random_int(&mine->rng, 1, wide + tall) <= wide;
        // Every third step drifts, so the other two always gain on the goal.
        step(mine, n % 3 == 0 ? drift : across ? (east > 0 ? 0 : 2) : (north > 0 ? 1 : 3));
        dig_disc(mine, n / 7 % 3 == 1 ? 2 : 1);
    }
}

static int32_t square_between(fwl_mine_place a, fwl_mine_place b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

/// Joins the caves by the shortest tunnels that reach them all. It reorders them.
static void join_caves(digger *mine, fwl_mine_place *caves, int32_t count) {
    for (int32_t joined = 1; joined < count; joined++) {
        int32_t from = 0;
        int32_t to = joined;
        for (int32_t n = 0; n < joined * (count - joined); n++) {
            if (square_between(caves[n % joined], caves[joined + n / joined]) <
                square_between(caves[from], caves[to])) {
                from = n % joined;
                to = joined + n / joined;
            }
        }
        const fwl_mine_place goal = caves[to];
        caves[to] = caves[joined];
        caves[joined] = goal;
        mine->at = caves[from];
        (fwl_random_chance(&mine->rng, CUT_TUNNELS) ? cut_tunnel : wind_tunnel)(mine, goal);
    }
}

static void light_around(digger *mine, fwl_mine_place middle, double light_radius) {
    const int32_t reach = (int32_t)light_radius;
    for (int32_t y = middle.y - reach; y <= middle.y + reach; y++) {
        for (int32_t x = middle.x - reach; x <= middle.x + reach; x++) {
            const bool inside =
                x > -mine->radius && x < mine->radius && y > -mine->radius && y < mine->radius;
            if (inside && *cell_at(mine, x, y) == FWL_MINE_FLOOR &&
                square_between((fwl_mine_place){x, y}, middle) <= light_radius * light_radius) {
                *cell_at(mine, x, y) = FWL_MINE_LIT;
            }
        }
    }
}

static void dig_level(const fwl_underground *underground, const fwl_site *site, uint32_t level,
                      uint8_t *cells) {
    digger mine = {cells,
                   (int32_t)underground->radius,
                   fwl_site_rng(site, FWL_SITE_MINE, 2 * (uint64_t)level + 1),
                   {0, 0}};
    const size_t side = 2 * (size_t)underground->radius + 1;
    const int32_t limit = limit_of(mine.radius);
    const fwl_mine_place ladder = fwl_shaft_of(underground, site, level - 1);
    const fwl_mine_place shaft = fwl_shaft_of(underground, site, level);
    fwl_mine_place caves[MOST_CAVES] = {ladder, shaft};
    const int32_t count = 2 + fwl_random_count(&mine.rng, underground->caves);
    memset(cells, FWL_MINE_ROCK, side * side);
    for (int32_t n = 0; n < count; n++) {
        if (n >= 2) {
            caves[n].x = fwl_random_int(&mine.rng, -limit, limit);
            caves[n].y = fwl_random_int(&mine.rng, -limit, limit);
        }
        dig_cave(&mine, caves[n]);
    }
    join_caves(&mine, caves, count);
    light_around(&mine, ladder, underground->light_radius);
    *cell_at(&mine, ladder.x, ladder.y) = FWL_MINE_LADDER;
    if (level < underground->levels) {
        light_around(&mine, shaft, underground->light_radius);
        *cell_at(&mine, shaft.x, shaft.y) = FWL_MINE_SHAFT;
    }
}

const uint8_t *fwl_mine_level(fwl_mines *mines, const fwl_site *site, uint32_t level) {
    for (uint32_t n = 0; n < FWL_KNOWN_MINES; n++) {
        if (mines->known[n].x == site->x && mines->known[n].y == site->y &&
            mines->known[n].level == level) {
            return mines->cells[n];
        }
    }
    const uint32_t slot = mines->made++ % FWL_KNOWN_MINES;
    mines->known[slot].x = site->x;
    mines->known[slot].y = site->y;
    mines->known[slot].level = level;
    dig_level(mines->underground, site, level, mines->cells[slot]);
    return mines->cells[slot];
}
