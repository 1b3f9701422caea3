// Runs every scene, or those whose names hold the first argument, and prints a table. The second
// argument is the path of the program.
#include "bench.h"

#include <stdio.h>
#include <string.h>

#if !HAS_FASTNOISE2
#define fastnoise2_noise(task) NULL
#endif
#if !HAS_QUICK_NOISE
#define quick_noise(task) NULL
#endif

typedef struct noise_scene {
    const char *name;
    noise_task task;
    double target;
} noise_scene;

static const noise_scene NOISE_SCENES[] = {
    {"Perlin, 6 octaves, 64 x 64", {PERLIN, 6, 64, 1, false, 0}, 6},
    {"Perlin, 6 octaves, 256 x 256", {PERLIN, 6, 256, 1, false, 0}, 6},
    {"Perlin, 6 octaves, 1024 x 1024", {PERLIN, 6, 1024, 1, false, 0}, 6},
    {"held to AVX2, 64 x 64", {PERLIN, 6, 64, 1, true, 0}, 6},
    {"held to AVX2, 256 x 256", {PERLIN, 6, 256, 1, true, 0}, 6},
    {"held to AVX2, 1024 x 1024", {PERLIN, 6, 1024, 1, true, 0}, 6},
    {"Perlin, 8 octaves, 64 x 64", {PERLIN, 8, 64, 1, false, 0}, 4},
    {"Perlin, 8 octaves, 256 x 256", {PERLIN, 8, 256, 1, false, 0}, 4},
    {"Perlin, 8 octaves, 1024 x 1024", {PERLIN, 8, 1024, 1, false, 0}, 4},
    {"6 octaves at step 16", {PERLIN, 6, 256, 16, false, 0}, 1},
    {"6 octaves, warped", {WARPED_PERLIN, 6, 256, 1, false, 0}, 1},
    {"simplex, 6 octaves", {SIMPLEX, 6, 256, 1, false, 0}, 1},
    {"cellular, 1 octave", {CELLULAR, 1, 256, 1, false, 0}, 1},
};

static const noise_scene PEER_SCENES[] = {
    {"both peers: Perlin, 64 x 64", {PERLIN, 6, 64, 1, false, 0}, 1.1},
    {"both peers: Perlin, 256 x 256", {PERLIN, 6, 256, 1, false, 0}, 1.1},
    {"both peers: Perlin, 1024 x 1024", {PERLIN, 6, 1024, 1, false, 0}, 1.1},
    {"both peers: Perlin, scattered points", {PERLIN, 6, 0, 1, false, 0}, 1},
    {"both peers: simplex, 1 octave", {SIMPLEX, 1, 256, 1, false, 0}, 1},
};

static const noise_scene CUBE_SCENES[] = {
    {"3D Perlin, scale 256, 32 x 32 x 32", {PERLIN, 4, 32, 1, false, 256}, 1},
    {"3D Perlin, scale 256, 128 x 128 x 128", {PERLIN, 4, 128, 1, false, 256}, 1},
    {"3D Perlin, scale 64, 32 x 32 x 32", {PERLIN, 4, 32, 1, false, 64}, 1},
    {"3D Perlin, scale 64, 128 x 128 x 128", {PERLIN, 4, 128, 1, false, 64}, 1},
};

static const noise_scene EROSION_SCENES[] = {
    {"erosion, 5 octaves, 256 x 256", {CELLULAR, 5, 256, 1, false, 0}, 0.5},
    {"erosion, 5 octaves, held to AVX2", {CELLULAR, 5, 256, 1, true, 0}, 0.5},
    {"erosion, 5 octaves, 64 x 64", {CELLULAR, 5, 64, 1, false, 0}, 0.5},
    {"erosion, 5 octaves, step 16", {CELLULAR, 5, 256, 16, false, 0}, 0.5},
    {"erosion, 1 octave", {CELLULAR, 1, 256, 1, false, 0}, 0.5},
    {"erosion, 5 octaves, scattered points", {CELLULAR, 5, 0, 1, false, 0}, 0},
};

static const char *wanted = "";

static void print_peer(double rate, double ratio) {
    if (rate > 0) {
        printf(" %8.1f %6.2fx", rate / 1e6, ratio);
    } else {
        printf(" %16s", "-");
    }
}

static void print_row(const char *name, const double *rates, const double *ratios, size_t count,
                      double target) {
    printf("%-40s %8.1f", name, rates[0] / 1e6);
    print_peer(rates[1], ratios[1]);
    if (target > 0) {
        printf(" %5.2fx %-5s", target, rates[1] == 0 ? "" : ratios[1] >= target ? "met" : "SHORT");
    }
    for (size_t n = 2; n < count; n++) {
        print_peer(rates[n], ratios[n]);
    }
    puts("");
    fflush(stdout);
}

static bool can_run(const noise_scene *scene) {
    if (!strstr(scene->name, wanted)) {
        return false;
    }
    if (scene->task.held_to_avx2 && !fwl_isa_supported(FWL_ISA_AVX2)) {
        printf("%-40s this processor has no AVX2\n", scene->name);
        return false;
    }
    return true;
}

static void run_noise_scene(const noise_scene *scene) {
    const noise_task *task = &scene->task;
    runner *runners[] = {farwold_noise(task), fastnoise2_noise(task), stb_noise(task),
                         libnoise_noise(task)};
    double rates[4];
    double ratios[4];
    race(runners, 4, rates, ratios);
    print_row(scene->name, rates, ratios, 4, scene->target);
}

/// The target holds against each peer, and is judged only if both ran.
static void run_peer_scenes(const char *title, const noise_scene *scenes, size_t count,
                            double least_over_fastnoise2) {
    printf("\n%-40s %8s %16s %16s %6s\n", title, "Farwold", "quick-noise", "FastNoise2", "target");
    for (size_t n = 0; n < count; n++) {
        const noise_scene *scene = &scenes[n];
        if (!can_run(scene)) {
            continue;
        }
        const noise_task *task = &scene->task;
        double rates[3];
        double ratios[3];
        race((runner *[]){farwold_noise(task), quick_noise(task), fastnoise2_noise(task)}, 3, rates,
             ratios);
        printf("%-40s %8.1f", scene->name, rates[0] / 1e6);
        print_peer(rates[1], ratios[1]);
        print_peer(rates[2], ratios[2]);
        const bool is_met = ratios[1] >= scene->target && ratios[2] >= scene->target &&
                            ratios[2] >= least_over_fastnoise2;
        printf(" %5.2fx %s\n", scene->target,
               rates[1] == 0 || rates[2] == 0 ? ""
               : is_met                       ? "met"
                                              : "SHORT");
    }
}

/// Erosion's own time is that of eroded hills less that of the same hills bare.
static void run_erosion_scenes(void) {
    printf("\n%-40s %8s %16s %6s\n", "erosion alone", "Farwold", "FastNoise2 cells", "target");
    for (size_t n = 0; n < sizeof EROSION_SCENES / sizeof *EROSION_SCENES; n++) {
        const noise_scene *scene = &EROSION_SCENES[n];
        if (!can_run(scene)) {
            continue;
        }
        runner *runners[] = {farwold_hills(&scene->task, true), fastnoise2_noise(&scene->task),
                             farwold_hills(&scene->task, false)};
        double rates[3];
        double ratios[3];
        race(runners, 3, rates, ratios);
        const double own_share = 1 - ratios[2];
        rates[0] /= own_share;
        ratios[1] /= own_share;
        print_row(scene->name, rates, ratios, 2, scene->target);
    }
}

static void run_pair(const char *name, runner *first, runner *second, double target) {
    double rates[2];
    double ratios[2];
    race((runner *[]){first, second}, 2, rates, ratios);
    print_row(name, rates, ratios, 2, target);
}

/// The runners are made only if the scene is wanted.
#define PAIR(name, first, second, target)                                                          \
    (strstr(name, wanted) ? run_pair(name, first, second, target) : (void)0)

static void run_world_scenes(void) {
    printf("\n%-40s %8s %16s %6s\n", "worlds: height and biome", "Farwold", "one bare field",
           "target");
    PAIR("world: 8 blended biomes", farwold_world(NO_EXTRAS, 256),
         fastnoise2_noise(&NOISE_SCENES[1].task), 2);
    PAIR("world: continents@2", farwold_builtin("recipes/continents@2.json", 256),
         fastnoise2_noise(&NOISE_SCENES[1].task), 0.2);
    PAIR("world: continents@1", farwold_builtin("recipes/continents@1.json", 256),
         fastnoise2_noise(&NOISE_SCENES[1].task), 0);
    PAIR("world: highlands@1", farwold_builtin("recipes/highlands@1.json", 256),
         fastnoise2_noise(&NOISE_SCENES[1].task), 0);
    PAIR("world: survival@1", farwold_builtin("recipes/survival@1.json", 256),
         fastnoise2_noise(&NOISE_SCENES[1].task), 0.4);

    printf("\n%-40s %8s %16s %6s\n", "against the 8 biomes themselves", "changed", "plain",
           "target");
    PAIR("32 x 32 for a walking player", farwold_walker(), farwold_world(NO_EXTRAS, 256), 0.5);
    PAIR("56 absent biomes, by position", farwold_world(BY_POSITION, 256),
         farwold_world(NO_EXTRAS, 256), 0.8);
    PAIR("56 absent biomes, by a further field", farwold_world(BY_FIELD, 256),
         farwold_world(NO_EXTRAS, 256), 0.8);
    PAIR("56 absent biomes, by tiny weights", farwold_world(BY_WEIGHT, 256),
         farwold_world(NO_EXTRAS, 256), 0.8);
    PAIR("a new world, counted as 64 x 64", farwold_world_maker(), farwold_world(NO_EXTRAS, 64), 1);
    PAIR("two threads", farwold_threads(2), farwold_threads(1), 1.8);
}

static void run_box_scenes(void) {
    static const char *const names[] = {"caverns, smooth", "caverns, smooth, with colours",
                                        "caverns, blocks, with tiles"};
    printf("\n%-40s %8s %16s %6s\n", "32 x 32 x 32 and its mesh, in ms a box", "Farwold",
           "bare field, cost", "target");
    for (box_work work = SMOOTH_SHAPES; work <= BLOCKS_TILED; work++) {
        if (!strstr(names[work], wanted)) {
            continue;
        }
        double rates[2];
        double ratios[2];
        race((runner *[]){farwold_boxes(work), fastnoise2_noise(&CUBE_SCENES[2].task)}, 2, rates,
             ratios);
        printf("%-40s %8.3f", names[work], 32768e3 / rates[0]);
        if (rates[1] > 0) {
            printf(" %8.3f %6.2fx  3.00x %s", 32768e3 / rates[1], 1 / ratios[1],
                   1 / ratios[1] <= 3 ? "met" : "SHORT");
        }
        puts("");
    }
}

static void run_river_scenes(void) {
    static const char *const recipes[] = {"continents", "survival"};
    static const char *const orders[] = {"in rows", "in a line", "first chunk"};
    printf("\n%-40s %8s %16s %6s\n", "256 x 256, in ms a chunk", "with", "without, cost", "target");
    for (size_t n = 0; n < 6; n++) {
        const chunk_order order = (chunk_order)(n % 3);
        char path[64];
        char name[64];
        snprintf(path, sizeof path, "recipes/%s@1.json", recipes[n / 3]);
        snprintf(name, sizeof name, "rivers of %s, %s", recipes[n / 3], orders[order]);
        if (!strstr(name, wanted)) {
            continue;
        }
        double rates[2];
        double costs[2];
        race((runner *[]){farwold_rivers(path, false, order), farwold_rivers(path, true, order)}, 2,
             rates, costs);
        printf("%-40s %8.2f %8.2f %6.2fx %s\n", name, 65536e3 / rates[1], 65536e3 / rates[0],
               costs[1],
               order == FAR_APART ? ""
               : costs[1] <= 3    ? " 3.00x met"
                                  : " 3.00x SHORT");
    }
}

static void run_landform_scenes(void) {
    static const char *const names[] = {"landforms, in rows", "landforms, in a line",
                                        "landforms, first chunk"};
    printf("\n%-40s %8s %16s %6s\n", "continents, 256 x 256, in ms a chunk", "@2", "@1, cost",
           "target");
    for (chunk_order order = IN_ROWS; order <= FAR_APART; order++) {
        if (!strstr(names[order], wanted)) {
            continue;
        }
        double rates[2];
        double costs[2];
        race((runner *[]){farwold_rivers("recipes/continents@1.json", true, order),
                          farwold_rivers("recipes/continents@2.json", true, order)},
             2, rates, costs);
        const double target = order == FAR_APART ? 2 : 1;
        printf("%-40s %8.2f %8.2f %6.2fx %5.2fx %s\n", names[order], 65536e3 / rates[1],
               65536e3 / rates[0], costs[1], target, costs[1] <= target ? "met" : "SHORT");
    }
}

static void run_cost(const char *name, runner *with, runner *without) {
    double rates[2];
    double costs[2];
    race((runner *[]){without, with}, 2, rates, costs);
    printf("%-40s %8.3f %8.3f %6.2fx\n", name, 4096e3 / rates[1], 4096e3 / rates[0], costs[1]);
}

#define COST(name, with, without) (strstr(name, wanted) ? run_cost(name, with, without) : (void)0)

static void run_tile_scenes(void) {
    const char *const first = "recipes/survival@1.json";
    const char *const second = "recipes/survival@2.json";
    const char *const none[] = {NULL};
    const char *const masks[] = {"blob:wall", "corners:water", NULL};
    printf("\n%-40s %8s %16s\n", "in ms for each 4,096 samples", "with", "without, cost");
    COST("tiles: smallest_patch 25", farwold_specks(25, 1), farwold_specks(1, 1));
    COST("tiles: smallest_patch 1024", farwold_specks(1024, 1), farwold_specks(1, 1));
    COST("tiles: smallest_patch 25, step 4", farwold_specks(25, 4), farwold_specks(1, 4));
    COST("tiles: smallest_patch 25, step 64", farwold_specks(25, 64), farwold_specks(1, 64));
    COST("tiles: two masks of survival@2", farwold_tiles(second, masks),
         farwold_tiles(second, none));
    COST("tiles: survival@2 against @1", farwold_tiles(second, none), farwold_tiles(first, none));
    COST("tiles: the same, heights in 256 x 256", farwold_rivers(second, true, IN_ROWS),
         farwold_rivers(first, true, IN_ROWS));
    COST("tiles: the same, far apart", farwold_rivers(second, true, FAR_APART),
         farwold_rivers(first, true, FAR_APART));
}

static void run_search(const char *path, const char *where) {
    double rate = 0;
    double ratio = 0;
    if (strstr(where, wanted)) {
        race((runner *[]){farwold_searcher(path, where)}, 1, &rate, &ratio);
        printf("%-58s %8.0f\n", where, rate);
    }
}

static void run_survival_scenes(void) {
    const char *path = "recipes/survival@1.json";
    printf("\n%-40s %8s %16s %6s\n", "survival, 64 x 64, against height, biome", "with all",
           "alone", "target");
    PAIR("tiles, then features", farwold_furnished(path, false), farwold_builtin(path, 64), 0.25);
    PAIR("features, then tiles", farwold_furnished(path, true), farwold_builtin(path, 64), 0.25);

    printf("\n%-58s %8s\n", "searching survival", "seeds/s");
    run_search(path, "share(desert) > 0.3 and distance(reactor) < 500");
    run_search(path, "share(desert) > 0.3");
    run_search(path, "count(oak) > 1000");
    run_search(path, "coldness > 1");
}

static void run_ring_scenes(void) {
    printf("\n%-40s %8s %16s %6s\n", "ring heights", "Farwold", "plain array", "target");
    PAIR("a whole ring of 20,000", farwold_ring(20000, false), plain_midpoint_array(), 1);
    PAIR("along a ring of 10^9", farwold_ring(1e9, false), plain_midpoint_array(), 1);
    PAIR("anywhere on a ring of 10^9", farwold_ring(1e9, true), plain_midpoint_array(), 0);
    printf("A ring of 10^9, created and sampled, takes %.1f MiB; the target is under 64.\n",
           (double)farwold_ring_bytes(1e9) / (1 << 20));
    printf("\n%-40s %8s %16s\n", "ring tiles", "ring@2", "ring@1");
    PAIR("a ring's tiles, in 64 x 64 chunks", farwold_ring_tiles("ring@2"),
         farwold_ring_tiles("ring@1"), 0);
}

int main(int argument_count, char **arguments) {
    wanted = argument_count > 1 ? arguments[1] : "";
    fwl_isa widest = FWL_ISA_WASM;
    while (!fwl_isa_supported(widest)) {
        widest--;
    }
    printf("Farwold %s on %s. Millions of samples per second, then how many times as fast.\n",
           fwl_version(), fwl_isa_name(widest));
    printf("FastNoise2: %s. quick-noise: %s. stb_perlin: %s. libnoise: %s.\n\n",
           HAS_FASTNOISE2 ? FASTNOISE2_VERSION : "absent", HAS_QUICK_NOISE ? "found" : "absent",
           HAS_STB ? "found" : "absent", HAS_LIBNOISE ? "found" : "absent");
    printf("%-40s %8s %16s %6s %22s %16s\n", "noise", "Farwold", "FastNoise2", "target",
           "stb_perlin", "libnoise");
    for (size_t n = 0; n < sizeof NOISE_SCENES / sizeof *NOISE_SCENES; n++) {
        if (can_run(&NOISE_SCENES[n])) {
            run_noise_scene(&NOISE_SCENES[n]);
        }
    }
    run_peer_scenes("6 octaves, unless stated", PEER_SCENES,
                    sizeof PEER_SCENES / sizeof *PEER_SCENES, 0);
    run_peer_scenes("4 octaves; FastNoise2's target is 3x", CUBE_SCENES,
                    sizeof CUBE_SCENES / sizeof *CUBE_SCENES, 3);
    run_box_scenes();
    run_finding_scenes(wanted);
    run_flight_scenes(wanted);
    run_game_scenes(wanted, argument_count > 2 ? arguments[2] : "build/farwold");
    run_world_scenes();
    run_river_scenes();
    run_landform_scenes();
    run_erosion_scenes();
    run_survival_scenes();
    run_tile_scenes();
    run_ring_scenes();
    run_edit_scenes(wanted);
    run_growth_scenes(wanted);
    run_limit_scenes(wanted);
    return 0;
}
