// The round parts: shells with their rings and spokes, and craters.
#include "layers/structures/parts/drawing.h"

enum { RAY_LENGTH = 1024, NARROWEST_RING = 4, RIM_LOBES = 5 };

/// The share of a crater's rim that is left standing.
#define RIM_SHARE 0.7

static int32_t cell_from_middle(const fwl_drawing *drawing, int32_t x, int32_t y) {
    const fwl_box area = drawing->area;
    return fwl_cell_at(drawing, area.x + area.columns / 2 + x, area.y + area.rows / 2 + y);
}

static void draw_ring(fwl_drawing *drawing, int32_t radius) {
    const fwl_part *part = drawing->part;
    for (int32_t y = -radius; y <= radius; y++) {
        for (int32_t x = -radius; x <= radius; x++) {
            if (fwl_is_in_disc(x, y, radius)) {
                fwl_lay_tile(drawing, cell_from_middle(drawing, x, y),
                             fwl_is_on_circle(x, y, radius) ? part->wall : part->floor,
                             part->floor);
            }
        }
    }
}

static fwl_stepper ray_at(double turns) {
    return (fwl_stepper){(int32_t)(RAY_LENGTH * fwl_cos(2 * FWL_PI * turns)),
                         (int32_t)(RAY_LENGTH * fwl_sin(2 * FWL_PI * turns)), 0, 0};
}

/// From the innermost ring to the shell, with one gap.
static void draw_partition(fwl_drawing *drawing, fwl_stepper ray, int32_t inner, int32_t radius) {
    const int32_t gap =
        fwl_random_int(&drawing->rng, inner + 1, radius > inner + 3 ? radius - 2 : inner + 1);
    for (; fwl_is_in_disc(ray.x, ray.y, radius); fwl_advance_stepper(&ray)) {
        const bool in_gap =
            fwl_is_in_disc(ray.x, ray.y, gap) && !fwl_is_in_disc(ray.x, ray.y, gap - 1);
        if (!fwl_is_in_disc(ray.x, ray.y, inner) && !in_gap) {
            drawing->layout->tiles[cell_from_middle(drawing, ray.x, ray.y)] = drawing->part->wall;
        }
    }
}

/// Puts doors in the rings that it crosses, and in the shell if it `leads_out`.
static void draw_way(fwl_drawing *drawing, fwl_stepper ray, int32_t radius, bool leads_out) {
    const fwl_part *part = drawing->part;
    for (; fwl_is_in_disc(ray.x, ray.y, radius); fwl_advance_stepper(&ray)) {
        const int32_t cell = cell_from_middle(drawing, ray.x, ray.y);
        if (!leads_out && fwl_is_on_circle(ray.x, ray.y, radius)) {
            return;
        }
        if (drawing->layout->tiles[cell] == part->wall) {
            drawing->layout->tiles[cell] = part->door;
        } else if (part->path != FWL_NO_TILE && drawing->layout->tiles[cell] == part->floor) {
            fwl_lay_tile(drawing, cell, part->path, part->path);
        }
    }
}

void fwl_draw_shell(fwl_drawing *drawing) {
    const fwl_part *part = drawing->part;
    fwl_rng *rng = &drawing->rng;
    const int32_t radius = fwl_inner_radius(drawing->area);
    draw_ring(drawing, radius);
    int32_t inner = radius;
    for (int32_t left = fwl_random_count(rng, part->rings); left > 0 && inner >= 2 * NARROWEST_RING;
         left--) {
        const double width = inner * fwl_random(rng, 0.8, 1.3) / (left + 1);
        inner -= (int32_t)fwl_max(width, NARROWEST_RING);
        draw_ring(drawing, inner);
    }
    const int32_t spokes = fwl_random_count(rng, part->count);
    const int32_t doors = fwl_random_count(rng, part->doors);
    const bool are_paths = part->path != FWL_NO_TILE;
    // The first door lies along an axis, where the wall is thinnest.
    const double first = fwl_random_int(rng, 0, 3) / 4.0;
    for (int32_t n = 0; !are_paths && n < spokes; n++) {
        draw_partition(drawing, ray_at(first + (n + 0.5) / spokes), inner < radius ? inner : 1,
                       radius);
    }
    const int32_t ways = spokes > doors ? spokes : doors;
    for (int32_t n = 0; n < ways; n++) {
        const bool leads_out = n * doors % ways < doors;
        if (leads_out || are_paths) {
            draw_way(drawing, ray_at(first + (double)n / ways), radius, leads_out);
        }
    }
}

fwl_crater fwl_roll_crater(fwl_drawing *drawing) {
    const fwl_box area = drawing->area;
    const fwl_interval depth = drawing->part->depth;
    return (fwl_crater){area.x + area.columns / 2, area.y + area.rows / 2,
                        fwl_inner_radius(area) + 0.5,
                        fwl_random(&drawing->rng, depth.low, depth.high)};
}

/// @return From 0.7 to 1, for the direction whose cosine and sine are given.
static double rim_share(const double (*lobes)[2], double cosine, double sine) {
    double sum = 0;
    double turned[2] = {cosine, sine};
    for (size_t n = 0; n < RIM_LOBES; n++) {
        fwl_rotate(turned, cosine, sine);
        sum += turned[0] * lobes[n][0] + turned[1] * lobes[n][1];
    }
    return fwl_clamp(0.88 + 0.035 * sum, 0.7, 1);
}

void fwl_draw_crater(fwl_drawing *drawing) {
    const fwl_part *part = drawing->part;
    const fwl_crater crater = fwl_roll_crater(drawing);
    const int32_t reach = (int32_t)crater.radius;
    double lobes[RIM_LOBES][2];
    for (int32_t n = 0; n < 2 * RIM_LOBES; n++) {
        lobes[n / 2][n % 2] = fwl_random(&drawing->rng, -1, 1);
    }
    for (int32_t y = -reach; y <= reach; y++) {
        for (int32_t x = -reach; x <= reach; x++) {
            const double distance = sqrt(fwl_max(x * x + y * y, 0.25));
            const double inside =
                crater.radius * rim_share((const double(*)[2])lobes, x / distance, y / distance) -
                distance;
            if (inside >= 0) {
                const bool is_rim = inside < 1.5 && part->wall != FWL_NO_TILE &&
                                    fwl_random_chance(&drawing->rng, RIM_SHARE);
                fwl_lay_tile(drawing, cell_from_middle(drawing, x, y),
                             is_rim ? part->wall : part->floor, part->floor);
            }
        }
    }
}
