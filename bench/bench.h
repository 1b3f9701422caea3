// The benchmark's parts: what is timed, who can do it, and the race between them.
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <farwold/farwold.h>

#include <stdbool.h>
#include <stddef.h>

enum { NOISE_SCALE = 256, WARP_AMOUNT = 80, POINT_COUNT = 16384 };

typedef enum noise_kind { PERLIN, WARPED_PERLIN, SIMPLEX, CELLULAR } noise_kind;

typedef struct noise_task {
    noise_kind kind;
    int octaves;
    uint32_t side; ///< Of each grid; 0 for scattered points.
    double step;
    bool held_to_avx2;
    /// Not 0 for cubes of `side`: the scale of their Perlin noise, which has three dimensions.
    int cube_scale;
} noise_task;

/// One contestant. It starts every struct that has its own `run`.
typedef struct runner {
    /// Does one more piece of work, on ground that it has not asked for before.
    /// @return The samples made.
    double (*run)(struct runner *self);
    void (*destroy)(struct runner *self);
    uint64_t turn;
    bool uses_threads; ///< Then it is timed by the clock on the wall, not by processor time.
} runner;

// race.c

/// Room for the task's samples.
size_t sample_count(const noise_task *task);

/// Ends the program if memory runs out.
void *allocate(size_t count, size_t bytes);

/// In seconds.
double processor_time(void);

/// The south-west corner of the runner's next chunk, `width` units wide.
void next_corner(runner *self, double width, double corner[2]);

/// POINT_COUNT pairs, scattered over 65,536 units each way.
void scatter_points(double *xy);
void scatter_floats(float *xs, float *ys);

/// Times the runners in turns, then destroys them. An absent one is NULL, and gets 0.
/// `rates` are medians of samples per second; `ratios`, of the first's rate over each one's.
void race(runner *const *runners, size_t count, double *rates, double *ratios);

// farwold_runners.c

typedef enum extra_biomes { NO_EXTRAS, BY_POSITION, BY_FIELD, BY_WEIGHT } extra_biomes;

/// Ends the program if the library has failed.
void must(fwl_status status, const fwl_error *error);

fwl_output floats_of(uint32_t channel, float *values, size_t count);

/// `name` is such as "continents@2".
fwl_recipe *parse_builtin(const char *name);

runner *farwold_noise(const noise_task *task);

/// Hills that have no flats and no sea, bare or with the task's octaves of erosion.
runner *farwold_hills(const noise_task *task, bool eroded);

/// Height and biome, in chunks of `side`.
runner *farwold_world(extra_biomes extras, uint32_t side);
runner *farwold_walker(void);
runner *farwold_builtin(const char *path, uint32_t side);

typedef enum chunk_order { IN_ROWS, IN_LINE, FAR_APART } chunk_order;

/// A built-in's height and biome in chunks of 256, as it is or without its rivers.
runner *farwold_rivers(const char *path, bool has_rivers, chunk_order order);

/// Height and biome, of four biomes by rules on rough fields, in grids of 64 x 64.
runner *farwold_specks(uint32_t smallest_patch, double step);

/// The tiles of a recipe in chunks of 64, alone or with these channels, which end with NULL.
runner *farwold_tiles(const char *path, const char *const *channels);

/// Height, biome, tiles and every feature, in chunks of 64.
runner *farwold_furnished(const char *path, bool features_first);

/// Counts seeds, not samples.
runner *farwold_searcher(const char *path, const char *where);

/// Counts each world as a 64 x 64 chunk's samples.
runner *farwold_world_maker(void);
runner *farwold_threads(uint32_t count);

// boxes.c

typedef enum box_work { SMOOTH_SHAPES, SMOOTH_COLORED, BLOCKS_TILED } box_work;

/// Samples and meshes the boxes of `caverns`, 32 on each side, that hold a surface.
runner *farwold_boxes(box_work work);

// edits.c

void run_edit_scenes(const char *wanted);

// finding.c

void run_finding_scenes(const char *wanted);

// flight.c

void run_flight_scenes(const char *wanted);

// game.c

/// `farwold` is the path of the program.
void run_game_scenes(const char *wanted, const char *farwold);

// growth.c

/// Each runs the scenes whose names hold `wanted`.
void run_growth_scenes(const char *wanted);
void run_limit_scenes(const char *wanted);

// rings.c

/// Heights at every unit, or at points anywhere.
runner *farwold_ring(double circumference, bool scattered);

/// The tiles of a built-in, in 64² chunks from 192 under the sea to 192 over it.
runner *farwold_ring_tiles(const char *builtin);

/// All that the library asks for to create a ring and sample it.
uint64_t farwold_ring_bytes(double circumference);

runner *plain_midpoint_array(void);

// Peers. Each gives NULL if it is absent, or cannot do the task.

runner *fastnoise2_noise(const noise_task *task);
/// Perlin or simplex noise at step 1, or Perlin noise at points or in cubes.
runner *quick_noise(const noise_task *task);
runner *stb_noise(const noise_task *task);
runner *libnoise_noise(const noise_task *task);

#endif
