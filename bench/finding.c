// Rays and the search for a biome, each against the plain way through the public API. The two take
// turns, each in a context of its own.
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLACES = 8, RAYS = 64, MARCH_BATCH = 64, BLOCK = 64, WITHIN = 4096 };

typedef struct ray_scene {
    const char *name;
    double lift;     ///< Of the origin, over the ground or water.
    double rises[2]; ///< Per unit across the map. With none, it aims as high over its far end.
    double length;
} ray_scene;

static const ray_scene RAY_SCENES[] = {{"picking", 10, {-0.1, -1}, 1000},
                                       {"a line of sight of 1 km", 30, {0, 0}, 1000},
                                       {"rays to the sky, 10 km", 2, {0.3, 3}, 10000}};

typedef struct prober {
    fwl_context *context;
    uint32_t height, water, biome;
} prober;

static prober open_prober(const fwl_world *world) {
    prober own;
    fwl_error error;
    must(fwl_context_create(world, NULL, &own.context, &error), &error);
    must(fwl_world_find(world, FWL_KIND_CHANNEL, "height", &own.height, &error), &error);
    must(fwl_world_find(world, FWL_KIND_CHANNEL, "water", &own.water, &error), &error);
    must(fwl_world_find(world, FWL_KIND_CHANNEL, "biome", &own.biome, &error), &error);
    // Neither side is timed while it looks for the spawn.
    const fwl_quest spawn = {.size = sizeof spawn, .name = "spawn"};
    fwl_locate(own.context, &spawn, &(fwl_feature){.size = sizeof(fwl_feature)}, NULL);
    return own;
}

static void sample_surface(const prober *own, const double *xy, uint32_t count, float *surfaces) {
    float depths[MARCH_BATCH];
    const fwl_points points = {.size = sizeof points, .count = count, .xy = xy};
    const fwl_output outputs[] = {floats_of(own->height, surfaces, count),
                                  floats_of(own->water, depths, count)};
    fwl_error error;
    must(fwl_fill_points(own->context, &points, outputs, 2, &error), &error);
    for (uint32_t i = 0; i < count; i++) {
        surfaces[i] += depths[i];
    }
}

/// One sample for each unit across the map, so it can step over a crest.
/// @return Whether it hit.
static bool march(const prober *own, const fwl_ray *ray) {
    const uint32_t steps = (uint32_t)(ray->length / hypot(1, ray->direction[2])) + 1;
    for (uint32_t first = 0; first < steps; first += MARCH_BATCH) {
        const uint32_t count = steps - first < MARCH_BATCH ? steps - first : MARCH_BATCH;
        double xy[2 * MARCH_BATCH];
        float surfaces[MARCH_BATCH];
        for (uint32_t i = 0; i < 2 * count; i++) {
            const uint32_t step = first + i / 2;
            xy[i] = ray->origin[i % 2] + step * ray->direction[i % 2];
        }
        sample_surface(own, xy, count, surfaces);
        for (uint32_t i = 0; i < count; i++) {
            if (ray->origin[2] + (first + i) * ray->direction[2] < surfaces[i]) {
                return true;
            }
        }
    }
    return false;
}

/// From 0 to 1, and evenly spread over consecutive `n`.
static double spread_along(int n, int axis) {
    return fmod((n + 1) * sqrt((const double[]){2, 3, 5, 7}[axis]), 1);
}

/// From within 100 units of the place. Its direction is one unit long across the map.
static fwl_ray aim(const prober *own, const ray_scene *scene, int place, int n) {
    const double angle = spread_along(n, 2) * 8 * atan(1);
    const double rise = scene->rises[0] + (scene->rises[1] - scene->rises[0]) * spread_along(n, 3);
    fwl_ray ray = {
        .size = sizeof ray, .direction = {cos(angle), sin(angle), rise}, .length = scene->length};
    double ends[4];
    float surfaces[2];
    for (int axis = 0; axis < 2; axis++) {
        ends[axis] = spread_along(place, axis) * 1e7 + spread_along(n, axis) * 100;
        ends[axis + 2] = ends[axis] + ray.direction[axis] * ray.length;
        ray.origin[axis] = ends[axis];
    }
    sample_surface(own, ends, rise == 0 ? 2 : 1, surfaces);
    ray.origin[2] = surfaces[0] + scene->lift;
    ray.direction[2] = rise == 0 ? (surfaces[1] - surfaces[0]) / ray.length : rise;
    return ray;
}

static void print_speed(const char *name, const char *pass, const double costs[2]) {
    printf("%-56s %-12s %9.1f %9.1f %7.1fx", name, pass, costs[0] * 1e6, costs[1] * 1e6,
           costs[1] / costs[0]);
}

/// At each place, some rays on new ground, and then as many others from there.
static void run_rays(const char *name, const fwl_world *world, const ray_scene *scene) {
    const prober probers[] = {open_prober(world), open_prober(world), open_prober(world)};
    double costs[2][2] = {{0}};
    int hit_counts[2][2] = {{0}};
    for (int round = 0; round < 2 * PLACES; round++) {
        const int pass = round % 2;
        fwl_ray rays[RAYS];
        fwl_ray_hit hits[RAYS] = {{.size = sizeof(fwl_ray_hit)}};
        for (int n = 0; n < RAYS; n++) {
            rays[n] = aim(&probers[2], scene, round / 2, round * RAYS + n);
        }
        fwl_error error;
        const double start = processor_time();
        must(fwl_raycast(probers[0].context, rays, RAYS, hits, &error), &error);
        const double middle = processor_time();
        for (int n = 0; n < RAYS; n++) {
            hit_counts[pass][0] += hits[n].type != FWL_HIT_NOTHING;
            hit_counts[pass][1] += march(&probers[1], &rays[n]);
        }
        costs[pass][0] += (middle - start) / (PLACES * RAYS);
        costs[pass][1] += (processor_time() - middle) / (PLACES * RAYS);
    }
    for (int pass = 0; pass < 2; pass++) {
        print_speed(name, pass ? "more there" : "new ground", costs[pass]);
        printf("  %d and %d of %d hit\n", hit_counts[pass][0], hit_counts[pass][1], PLACES * RAYS);
    }
    for (size_t n = 0; n < 3; n++) {
        fwl_context_destroy(probers[n].context);
    }
}

/// @return The least of `square` and the squared distances to the biome in one block.
static double scan_block(const prober *own, uint32_t biome, int column, int row, double square) {
    static float biomes[BLOCK * BLOCK];
    const fwl_grid grid = {.size = sizeof grid,
                           .x = column * BLOCK,
                           .y = row * BLOCK,
                           .columns = BLOCK,
                           .rows = BLOCK};
    const double east = column < 0 ? grid.x + BLOCK - 1 : grid.x;
    const double north = row < 0 ? grid.y + BLOCK - 1 : grid.y;
    if (east * east + north * north > square) {
        return square;
    }
    const fwl_output output = floats_of(own->biome, biomes, (size_t)BLOCK * BLOCK);
    fwl_error error;
    must(fwl_fill_grid(own->context, &grid, &output, 1, &error), &error);
    for (int j = 0; j < BLOCK; j++) {
        for (int i = 0; i < BLOCK; i++) {
            if (biomes[j * BLOCK + i] == (float)biome) {
                square = fmin(square, pow(grid.x + i, 2) + pow(grid.y + j, 2));
            }
        }
    }
    return square;
}

/// @return The squared distance from 0, 0 to the biome, or just over that of WITHIN.
static double scan(const prober *own, uint32_t biome) {
    double square = WITHIN * WITHIN + 1;
    for (int ring = 0; pow(ring * BLOCK, 2) <= square; ring++) {
        for (int row = -ring - 1; row <= ring; row++) {
            const int step = row == ring || row == -ring - 1 ? 1 : 2 * ring + 1;
            for (int column = -ring - 1; column <= ring; column += step) {
                square = scan_block(own, biome, column, row, square);
            }
        }
    }
    return square;
}

static void run_locate(const char *name, const fwl_world *world) {
    const prober probers[] = {open_prober(world), open_prober(world)};
    const uint32_t count = fwl_world_count(world, FWL_KIND_BIOME);
    double costs[2] = {0};
    for (uint32_t biome = 0; biome < count; biome++) {
        fwl_entry entry = {.size = sizeof entry};
        fwl_error error;
        must(fwl_world_get_entry(world, FWL_KIND_BIOME, biome, &entry, &error), &error);
        const fwl_quest quest = {.size = sizeof quest, .name = entry.name, .within = WITHIN};
        fwl_feature found = {.size = sizeof found};
        const double start = processor_time();
        const bool is_found = fwl_locate(probers[0].context, &quest, &found, NULL) == FWL_OK;
        const double middle = processor_time();
        const double square = scan(&probers[1], biome);
        costs[0] += (middle - start) / count;
        costs[1] += (processor_time() - middle) / count;
        if (square != (is_found ? found.x * found.x + found.y * found.y : WITHIN * WITHIN + 1)) {
            fprintf(stderr, "%s: the scan finds %s elsewhere\n", name, entry.name);
            exit(EXIT_FAILURE);
        }
    }
    print_speed(name, "each biome", costs);
    printf("  20x %s\n", costs[1] >= 20 * costs[0] ? "met" : "SHORT");
    fwl_context_destroy(probers[0].context);
    fwl_context_destroy(probers[1].context);
}

void run_finding_scenes(const char *wanted) {
    static const char *const recipes[] = {"continents@2", "continents@1", "survival@1"};
    printf("\n%-69s %9s %9s %8s\n", "rays and locate, in µs", "Farwold", "plain", "speed");
    for (size_t n = 0; n < sizeof recipes / sizeof *recipes; n++) {
        fwl_recipe *recipe = parse_builtin(recipes[n]);
        fwl_world *world = NULL;
        fwl_error error;
        must(fwl_world_create(recipe, 1, NULL, &world, &error), &error);
        char name[96];
        for (size_t i = 0; i < sizeof RAY_SCENES / sizeof *RAY_SCENES; i++) {
            snprintf(name, sizeof name, "rays, %s: %s", recipes[n], RAY_SCENES[i].name);
            if (strstr(name, wanted)) {
                run_rays(name, world, &RAY_SCENES[i]);
            }
        }
        snprintf(name, sizeof name, "locate, %s: within %d", recipes[n], WITHIN);
        if (strstr(name, wanted)) {
            run_locate(name, world);
        }
        fflush(stdout);
        fwl_world_destroy(world);
        fwl_recipe_destroy(recipe);
    }
}
