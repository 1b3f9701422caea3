// The calls that a game makes, each as the cost of one job over that of another. The two take
// turns, and costs are summed, since the tile that one call pays for serves many.
#include "bench.h"

#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/times.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHUNK = 65, WALKERS = 200, PLAYERS = 64, LONG_SIDE = 1000000, PLACES = 8 };

typedef struct job job;
struct job {
    /// Does round `round`, at a place of its own or after the last.
    /// @return The processor time of one chunk, or of one call's worth of walkers.
    double (*run)(const job *own, fwl_context *context, int round);
    double size; ///< A step, or the side of the walkers' square.
    uint32_t flags, batch;
    uint64_t cache_bytes;
};

typedef struct game_scene {
    const char *name;
    job jobs[2];
    double target;
} game_scene;

// Of the world in hand.
static uint32_t height_channel;
static char recipe_name[32];

static const char *program;

/// From 0 to 1, and evenly spread over consecutive `n`.
static double spread(int n, int axis) {
    return fmod((n + 1) * (axis ? 0.5698402909980532 : 0.7548776662466927), 1);
}

/// Neighbouring chunks share their edges, as a mesh's do.
static void fill_chunk(fwl_context *context, const job *own, int place, int column, int row) {
    static float values[CHUNK * CHUNK];
    const double span = own->size * (CHUNK - 1);
    const fwl_grid grid = {.size = sizeof grid,
                           .flags = own->flags,
                           .x = (floor(spread(place, 0) * 1e7 / span) + column) * span,
                           .y = (floor(spread(place, 1) * 1e7 / span) + row) * span,
                           .step = own->size,
                           .columns = CHUNK,
                           .rows = CHUNK};
    const fwl_output output = floats_of(height_channel, values, (size_t)CHUNK * CHUNK);
    fwl_error error;
    must(fwl_fill_grid(context, &grid, &output, 1, &error), &error);
}

/// A square of `batch` x `batch` chunks in rows, after a row that is not timed.
static double stream(const job *own, fwl_context *context, int round) {
    const int side = (int)own->batch;
    double start = 0;
    for (int n = 0; n < side * (side + 1); n++) {
        start = n == side ? processor_time() : start;
        fill_chunk(context, own, round, n % side, n / side);
    }
    return (processor_time() - start) / (side * side);
}

/// Each player in turn gets the next chunk of a strip three wide.
static double serve_players(const job *own, fwl_context *context, int round) {
    enum { CHUNKS = 6 };
    double start = 0;
    for (int n = round == 0 ? -CHUNKS : 0; n < CHUNKS; n++) {
        start = n == 0 ? processor_time() : start;
        const int chunk = (round + 1) * CHUNKS + n;
        for (int player = 0; player < PLAYERS; player++) {
            fill_chunk(context, own, player, chunk / 3, chunk % 3);
        }
    }
    return (processor_time() - start) / (CHUNKS * PLAYERS);
}

/// Each walks straight on, a tenth of a unit a frame. The first frames at each place are not timed.
static double walk(const job *own, fwl_context *context, int round) {
    enum { SETTLING = 20, FRAMES = 100 };
    double xy[WALKERS][2];
    float values[WALKERS];
    double start = 0;
    for (int frame = -SETTLING; frame < FRAMES; frame++) {
        start = frame == 0 ? processor_time() : start;
        for (int n = 0; n < 2 * WALKERS; n++) {
            const int walker = n / 2;
            const double pace = 0.1 * (n & 1 ? sin(walker) : cos(walker));
            xy[walker][n & 1] = spread(round, n & 1) * 1e7 +
                                (spread(walker, n & 1) - 0.5) * own->size + frame * pace;
        }
        for (uint32_t first = 0; first < WALKERS; first += own->batch) {
            const fwl_points points = {.size = sizeof points, .count = own->batch, .xy = xy[first]};
            const fwl_output output = floats_of(height_channel, values + first, own->batch);
            fwl_error error;
            must(fwl_fill_points(context, &points, &output, 1, &error), &error);
        }
    }
    return (processor_time() - start) / FRAMES;
}

/// The program samples a strip that is `batch` wide, on one thread. Later rounds do nothing.
static double sample_strip(const job *own, fwl_context *context, int round) {
    (void)context;
    if (round > 0) {
        return 0;
    }
    char area[64];
    snprintf(area, sizeof area, "--area=0,0,%u,%u", own->batch, LONG_SIDE * 64 / own->batch);
    char *arguments[] = {(char[]){"farwold"},      (char[]){"sample"},      recipe_name, area,
                         (char[]){"--format=f32"}, (char[]){"--threads=1"}, NULL};
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, 1, "/dev/null", O_WRONLY, 0);
    struct tms before;
    struct tms after;
    pid_t child = 0;
    int status = 0;
    times(&before);
    if (posix_spawn(&child, program, &quiet, NULL, arguments, NULL) != 0 ||
        waitpid(child, &status, 0) < 0 || status != 0) {
        fprintf(stderr, "bench: cannot run %s\n", program);
        exit(1);
    }
    times(&after);
    posix_spawn_file_actions_destroy(&quiet);
    return (double)(after.tms_cutime + after.tms_cstime - before.tms_cutime - before.tms_cstime) /
           (double)sysconf(_SC_CLK_TCK) * PLACES;
}

#define NEAR                                                                                       \
    { stream, 1, 0, 24, 0 }
#define FAR(step)                                                                                  \
    { stream, step, FWL_GRID_APPROXIMATE, 8, 0 }

static const game_scene SCENES[] = {
    {"approximate chunks at step 4, over step 1", {FAR(4), NEAR}, 4},
    {"approximate chunks at step 16", {FAR(16), NEAR}, 4},
    {"approximate chunks at step 64", {FAR(64), NEAR}, 4},
    {"approximate chunks at step 256", {FAR(256), NEAR}, 4},
    {"exact chunks at step 64", {{stream, 64, 0, 3, 0}, NEAR}, 4},
    {"exact chunks at step 256", {{stream, 256, 0, 1, 0}, NEAR}, 52},
    {"walkers over 20 km, over 2 km",
     {{walk, 20000, 0, WALKERS, 0}, {walk, 2000, 0, WALKERS, 0}},
     3},
    {"64 players, over a cache of 1 GiB",
     {{serve_players, 1, 0, 0, 0}, {serve_players, 1, 0, 0, 1 << 30}},
     2},
    {"200 calls of a point, over one call",
     {{walk, 2000, 0, 1, 0}, {walk, 2000, 0, WALKERS, 0}},
     3},
    {"sample 1,000,000 x 64, over its transpose",
     {{sample_strip, 1, 0, LONG_SIDE, 0}, {sample_strip, 1, 0, 64, 0}},
     1.5},
};

static void run_scene(const char *name, const fwl_world *world, const game_scene *scene) {
    fwl_context *contexts[2];
    double costs[2] = {0};
    fwl_error error;
    for (size_t n = 0; n < 2; n++) {
        const fwl_context_options options = {.size = sizeof options,
                                             .cache_bytes = scene->jobs[n].cache_bytes};
        must(fwl_context_create(world, &options, &contexts[n], &error), &error);
    }
    for (int round = 0; round < PLACES; round++) {
        for (size_t n = 0; n < 2; n++) {
            costs[n] += scene->jobs[n].run(&scene->jobs[n], contexts[n], round) * 1e3 / PLACES;
        }
    }
    fwl_context_destroy(contexts[0]);
    fwl_context_destroy(contexts[1]);
    const double ratio = costs[0] / costs[1];
    printf("%-64s %8.3f %8.3f %7.2fx %5.1fx %s\n", name, costs[0], costs[1], ratio, scene->target,
           ratio <= scene->target ? "met" : "SHORT");
    fflush(stdout);
}

void run_game_scenes(const char *wanted, const char *farwold) {
    program = farwold;
    static const char *const recipes[] = {"continents@2", "continents@1", "survival@1"};
    printf("\n%-64s %8s %8s %8s %6s\n", "a game's calls, in ms", "this", "that", "cost", "target");
    for (size_t n = 0; n < sizeof recipes / sizeof *recipes; n++) {
        snprintf(recipe_name, sizeof recipe_name, "%s", recipes[n]);
        fwl_recipe *recipe = parse_builtin(recipes[n]);
        fwl_world *world = NULL;
        fwl_error error;
        must(fwl_world_create(recipe, 1, NULL, &world, &error), &error);
        must(fwl_world_find(world, FWL_KIND_CHANNEL, "height", &height_channel, &error), &error);
        for (size_t i = 0; i < sizeof SCENES / sizeof *SCENES; i++) {
            char name[96];
            snprintf(name, sizeof name, "game, %s: %s", recipes[n], SCENES[i].name);
            if (strstr(name, wanted)) {
                run_scene(name, world, &SCENES[i]);
            }
        }
        fwl_world_destroy(world);
        fwl_recipe_destroy(recipe);
    }
}
