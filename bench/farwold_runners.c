// Farwold's side of each scene, through the public API alone.
#include "bench.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RECIPE_BYTES = 1 << 17, WALKER_SIDE = 32, WALKER_REACH = 4, WALKER_MEMORY = 16 };

typedef struct farwold_runner {
    runner base;
    fwl_recipe *recipe;
    fwl_world *world;
    fwl_context *context;
    fwl_grid grid;
    fwl_output outputs[3];
    uint32_t output_count;
    double *xy;
    fwl_list features;
    const char *where;
    // The walker's place, in chunks, and for nearby columns of chunks the rows made so far.
    double x, y;
    int64_t made[WALKER_MEMORY][3];
} farwold_runner;

void must(fwl_status status, const fwl_error *error) {
    if (status != FWL_OK) {
        fprintf(stderr, "bench: %s\n", error->message);
        exit(1);
    }
}

fwl_output floats_of(uint32_t channel, float *values, size_t count) {
    return (fwl_output){.size = sizeof(fwl_output),
                        .channel = channel,
                        .capacity = count * sizeof *values,
                        .data = values};
}

static double fill_at(farwold_runner *self, double x, double y) {
    fwl_error error;
    self->grid.x = x;
    self->grid.y = y;
    must(fwl_fill_grid(self->context, &self->grid, self->outputs, self->output_count, &error),
         &error);
    return (double)self->grid.columns * self->grid.rows;
}

static double run_grid(runner *base) {
    farwold_runner *self = (farwold_runner *)base;
    double corner[2];
    next_corner(base, self->grid.columns * self->grid.step, corner);
    return fill_at(self, corner[0], corner[1]);
}

/// The same points serve every turn: noise alone has no cache that could answer.
static double run_points(runner *base) {
    farwold_runner *self = (farwold_runner *)base;
    const fwl_points points = {.size = sizeof points, .count = POINT_COUNT, .xy = self->xy};
    fwl_error error;
    must(fwl_fill_points(self->context, &points, self->outputs, 1, &error), &error);
    return POINT_COUNT;
}

static void destroy(runner *base) {
    farwold_runner *self = (farwold_runner *)base;
    fwl_context_destroy(self->context);
    fwl_world_destroy(self->world);
    fwl_recipe_destroy(self->recipe);
    for (uint32_t n = 0; n < self->output_count; n++) {
        free(self->outputs[n].data);
    }
    free(self->features.elements);
    free(self->xy);
    free(self);
}

static void add_output(farwold_runner *self, const char *channel, fwl_type type, size_t bytes) {
    const size_t count =
        self->grid.columns ? (size_t)self->grid.columns * self->grid.rows : POINT_COUNT;
    fwl_output *output = &self->outputs[self->output_count++];
    *output = (fwl_output){.size = sizeof *output,
                           .type = type,
                           .capacity = count * bytes,
                           .data = allocate(count, bytes)};
    fwl_error error;
    must(fwl_world_find(self->world, FWL_KIND_CHANNEL, channel, &output->channel, &error), &error);
}

static farwold_runner *create(const char *text, fwl_isa isa, uint32_t side, double step) {
    farwold_runner *self = allocate(1, sizeof *self);
    const fwl_world_options options = {.size = sizeof options, .isa = isa};
    fwl_error error;
    must(fwl_recipe_parse(text, strlen(text), NULL, &self->recipe, &error), &error);
    must(fwl_world_create(self->recipe, 1, &options, &self->world, &error), &error);
    must(fwl_context_create(self->world, NULL, &self->context, &error), &error);
    self->base = (runner){.run = side ? run_grid : run_points, .destroy = destroy};
    self->grid = (fwl_grid){.size = sizeof self->grid, .step = step, .columns = side, .rows = side};
    add_output(self, "height", FWL_TYPE_F32, sizeof(float));
    return self;
}

static farwold_runner *create_with_biome(const char *text, uint32_t side) {
    farwold_runner *self = create(text, FWL_ISA_BEST, side, 1);
    add_output(self, "biome", FWL_TYPE_U8, 1);
    return self;
}

static runner *create_for_task(const char *text, const noise_task *task) {
    farwold_runner *self =
        create(text, task->held_to_avx2 ? FWL_ISA_AVX2 : FWL_ISA_BEST, task->side, task->step);
    if (task->side == 0) {
        self->xy = allocate(POINT_COUNT, 2 * sizeof(double));
        scatter_points(self->xy);
    }
    return &self->base;
}

static double run_cube(runner *base) {
    farwold_runner *self = (farwold_runner *)base;
    const uint32_t side = self->grid.columns;
    double corner[2];
    next_corner(base, side, corner);
    const fwl_volume volume = {sizeof volume, side, side, side, .x = corner[0], .y = corner[1]};
    fwl_error error;
    must(fwl_fill_volume(self->context, &volume, &self->outputs[1], 1, &error), &error);
    return (double)side * side * side;
}

static runner *create_for_cubes(const noise_task *task) {
    char text[256];
    snprintf(text, sizeof text,
             "{\"format\": 1, \"biomes\": [{\"name\": \"a\"}], \"fields\": {\"n\": {\"noise\": "
             "\"perlin\", \"dimensions\": 3, \"scale\": %d, \"octaves\": %d}}}",
             task->cube_scale, task->octaves);
    farwold_runner *self = create(text, FWL_ISA_BEST, task->side, 1);
    self->base.run = run_cube;
    self->grid.rows *= task->side;
    add_output(self, "n", FWL_TYPE_F32, sizeof(float));
    return &self->base;
}

runner *farwold_noise(const noise_task *task) {
    if (task->cube_scale) {
        return create_for_cubes(task);
    }
    static const char *const names[] = {"perlin", "perlin", "simplex", "cellular"};
    char text[256];
    snprintf(text, sizeof text,
             "{\"format\": 1, \"biomes\": [{\"name\": \"a\", \"height\": {\"noise\": \"%s\", "
             "\"scale\": %d, \"octaves\": %d, \"warp\": %d}}]}",
             names[task->kind], NOISE_SCALE, task->octaves,
             task->kind == WARPED_PERLIN ? WARP_AMOUNT : 0);
    return create_for_task(text, task);
}

runner *farwold_hills(const noise_task *task, bool eroded) {
    char erosion[96];
    char text[256];
    snprintf(erosion, sizeof erosion,
             "\"erosion\": {\"scale\": %d, \"octaves\": %d, \"onset\": [0, 0]},", NOISE_SCALE,
             task->octaves);
    snprintf(
        text, sizeof text,
        "{\"format\": 1, %s \"biomes\": [{\"name\": \"a\", \"height\": {\"noise\": \"perlin\", "
        "\"scale\": 1500, \"octaves\": 2, \"range\": [100, 900]}}]}",
        eroded ? erosion : "");
    return create_for_task(text, task);
}

static void write_placement(FILE *text, extra_biomes extras, int n) {
    if (extras == BY_POSITION) {
        fprintf(text, "\"when\": \"hypot(x + %de6, y) < 5e4\", ", n);
    } else if (extras == BY_FIELD) {
        fprintf(text, "\"when\": \"abs(heat - 0.9%02d) < 0.0005\", ", n);
    } else if (extras == BY_WEIGHT) {
        fputs("\"weight\": 1e-9, ", text);
    }
}

runner *farwold_world(extra_biomes extras, uint32_t side) {
    char buffer[RECIPE_BYTES] = "";
    FILE *text = fmemopen(buffer, sizeof buffer, "w");
    fputs("{\"format\": 1, \"amplitude\": 100, \"blend\": {\"radius\": 32}, "
          "\"fields\": {\"heat\": {\"noise\": \"perlin\", \"scale\": 1e7}}, "
          "\"clusters\": {\"noise\": \"value\", \"scale\": 400}, \"biomes\": [",
          text);
    for (int n = 0; n < (extras == NO_EXTRAS ? 8 : 64); n++) {
        fprintf(text, "{\"name\": \"b%d\", ", n);
        write_placement(text, n < 8 ? NO_EXTRAS : extras, n);
        fprintf(text, "\"height\": {\"noise\": \"perlin\", \"scale\": %d, \"octaves\": 6}},",
                NOISE_SCALE);
    }
    fputs("]}", text);
    fclose(text);
    return &create_with_biome(buffer, side)->base;
}

static void read_recipe(const char *path, char buffer[RECIPE_BYTES]) {
    FILE *file = fopen(path, "rb");
    if (!file || fread(buffer, 1, RECIPE_BYTES - 1, file) == 0) {
        fprintf(stderr, "bench: cannot read %s; run it from the repository's root\n", path);
        exit(1);
    }
    fclose(file);
}

fwl_recipe *parse_builtin(const char *name) {
    char path[64];
    char text[RECIPE_BYTES] = "";
    snprintf(path, sizeof path, "recipes/%s.json", name);
    read_recipe(path, text);
    fwl_recipe *recipe = NULL;
    fwl_error error;
    must(fwl_recipe_parse(text, strlen(text), NULL, &recipe, &error), &error);
    return recipe;
}

runner *farwold_builtin(const char *path, uint32_t side) {
    char buffer[RECIPE_BYTES] = "";
    read_recipe(path, buffer);
    return &create_with_biome(buffer, side)->base;
}

/// Blanks the section, and makes the words that rules take from it into numbers, far from water.
static void remove_rivers(char *text) {
    static const char *const words[][2] = {{"river_distance", "1000000.000000"},
                                           {"river_width", "0.000000000"}};
    char *section = strstr(text, "\"rivers\":");
    memset(section, ' ', (size_t)(strstr(section, "},") + 2 - section));
    for (size_t n = 0; n < 2; n++) {
        for (char *at = strstr(text, words[n][0]); at; at = strstr(at, words[n][0])) {
            memcpy(at, words[n][1], strlen(words[n][0]));
        }
    }
}

static double run_in_line(runner *base) {
    farwold_runner *self = (farwold_runner *)base;
    return fill_at(self, (double)base->turn++ * self->grid.columns, 0);
}

static double run_far_apart(runner *base) {
    return fill_at((farwold_runner *)base, (double)base->turn++ * 1000003, 0);
}

runner *farwold_rivers(const char *path, bool has_rivers, chunk_order order) {
    char buffer[RECIPE_BYTES] = "";
    read_recipe(path, buffer);
    if (!has_rivers) {
        remove_rivers(buffer);
    }
    farwold_runner *self = create_with_biome(buffer, 256);
    self->base.run = order == IN_ROWS ? run_grid : order == IN_LINE ? run_in_line : run_far_apart;
    return &self->base;
}

runner *farwold_specks(uint32_t smallest_patch, double step) {
    char text[1024];
    snprintf(
        text, sizeof text,
        "{\"format\": 1, \"smallest_patch\": %u, \"fields\": {"
        "\"heat\": {\"noise\": \"perlin\", \"scale\": 400, \"octaves\": 7, \"spread\": \"even\"},"
        "\"rain\": {\"noise\": \"perlin\", \"scale\": 300, \"octaves\": 7, \"spread\": \"even\"}},"
        "\"biomes\": [{\"name\": \"tundra\", \"when\": \"heat < -0.4\"},"
        "{\"name\": \"desert\", \"when\": \"heat > 0.4 and rain < -0.2\"},"
        "{\"name\": \"forest\", \"when\": \"rain > 0.1\"}, {\"name\": \"plains\"}]}",
        (unsigned)smallest_patch);
    farwold_runner *self = create_with_biome(text, 64);
    self->grid.step = step;
    return &self->base;
}

runner *farwold_tiles(const char *path, const char *const *channels) {
    farwold_runner *self = (farwold_runner *)farwold_builtin(path, 64);
    // These take the place of the height and the biome.
    while (self->output_count > 0) {
        free(self->outputs[--self->output_count].data);
    }
    add_output(self, "tile", FWL_TYPE_U8, 1);
    for (; *channels; channels++) {
        add_output(self, *channels, FWL_TYPE_U8, 1);
    }
    return &self->base;
}

static void list_features(farwold_runner *self, double x, double y) {
    const fwl_area area = {.size = sizeof area,
                           .flags = FWL_AREA_ANCHORED,
                           .x = x,
                           .y = y,
                           .width = self->grid.columns,
                           .height = self->grid.rows};
    fwl_error error;
    must(fwl_list_features(self->context, &area, &self->features, &error), &error);
}

static double run_tiles_then_features(runner *base) {
    farwold_runner *self = (farwold_runner *)base;
    const double samples = run_grid(base);
    list_features(self, self->grid.x, self->grid.y);
    return samples;
}

/// In this order the second call cannot use the work of the first.
static double run_features_then_tiles(runner *base) {
    farwold_runner *self = (farwold_runner *)base;
    double corner[2];
    next_corner(base, self->grid.columns, corner);
    list_features(self, corner[0], corner[1]);
    return fill_at(self, corner[0], corner[1]);
}

runner *farwold_furnished(const char *path, bool features_first) {
    enum { SIDE = 64, MOST_FEATURES = 2 * SIDE * SIDE };
    farwold_runner *self = (farwold_runner *)farwold_builtin(path, SIDE);
    add_output(self, "tile", FWL_TYPE_U8, 1);
    self->features = (fwl_list){sizeof(fwl_list), sizeof(fwl_feature),
                                allocate(MOST_FEATURES, sizeof(fwl_feature)), MOST_FEATURES, 0};
    self->base.run = features_first ? run_features_then_tiles : run_tiles_then_features;
    return &self->base;
}

static double run_search(runner *base) {
    enum { SEEDS = 8 };
    const farwold_runner *self = (farwold_runner *)base;
    const fwl_seed_search search = {.size = sizeof search,
                                    .where = self->where,
                                    .first_seed = SEEDS * base->turn++,
                                    .seed_count = SEEDS};
    fwl_list seeds = {.size = sizeof seeds};
    fwl_error error;
    must(fwl_search(self->recipe, &search, &seeds, &error), &error);
    return SEEDS;
}

runner *farwold_searcher(const char *path, const char *where) {
    farwold_runner *self = (farwold_runner *)farwold_builtin(path, 1);
    self->where = where;
    self->base.run = run_search;
    return &self->base;
}

/// The player wanders east, and every chunk that comes within reach is made once.
static double run_walker(runner *base) {
    farwold_runner *self = (farwold_runner *)base;
    const double heading = 1.4 * sin((double)base->turn++ / 23);
    self->x += cos(heading);
    self->y += sin(heading);
    const int64_t column = (int64_t)self->x + WALKER_MEMORY;
    const int64_t row = (int64_t)floor(self->y);
    double samples = 0;
    for (int64_t x = column - WALKER_REACH; x <= column + WALKER_REACH; x++) {
        int64_t *made = self->made[x % WALKER_MEMORY];
        const bool is_new = made[0] != x;
        for (int64_t y = row - WALKER_REACH; y <= row + WALKER_REACH; y++) {
            if (is_new || y < made[1] || y > made[2]) {
                samples += fill_at(self, (double)x * WALKER_SIDE, (double)y * WALKER_SIDE);
            }
        }
        made[0] = x;
        made[1] = is_new || row - WALKER_REACH < made[1] ? row - WALKER_REACH : made[1];
        made[2] = is_new || row + WALKER_REACH > made[2] ? row + WALKER_REACH : made[2];
    }
    return samples;
}

runner *farwold_walker(void) {
    runner *self = farwold_world(NO_EXTRAS, WALKER_SIDE);
    self->run = run_walker;
    return self;
}

static double run_world_maker(runner *base) {
    const farwold_runner *self = (farwold_runner *)base;
    fwl_world *world = NULL;
    fwl_error error;
    must(fwl_world_create(self->recipe, base->turn++, NULL, &world, &error), &error);
    fwl_world_destroy(world);
    return 64 * 64;
}

runner *farwold_world_maker(void) {
    runner *self = farwold_world(NO_EXTRAS, 64);
    self->run = run_world_maker;
    return self;
}

enum { MOST_THREADS = 2, CHUNKS_PER_THREAD = 128 };

typedef struct team {
    runner base;
    uint32_t count;
    farwold_runner *members[MOST_THREADS];
} team;

static void *run_member(void *member) {
    for (int n = 0; n < CHUNKS_PER_THREAD; n++) {
        run_grid(member);
    }
    return NULL;
}

static double run_team(runner *base) {
    const team *self = (team *)base;
    pthread_t threads[MOST_THREADS];
    for (uint32_t n = 0; n < self->count; n++) {
        if (pthread_create(&threads[n], NULL, run_member, self->members[n]) != 0) {
            fputs("bench: cannot start a thread\n", stderr);
            exit(1);
        }
    }
    for (uint32_t n = 0; n < self->count; n++) {
        pthread_join(threads[n], NULL);
    }
    return 256.0 * 256 * CHUNKS_PER_THREAD * self->count;
}

static void destroy_team(runner *base) {
    team *self = (team *)base;
    for (uint32_t n = self->count; n-- > 0;) {
        destroy(&self->members[n]->base);
    }
    free(self);
}

runner *farwold_threads(uint32_t count) {
    team *self = allocate(1, sizeof *self);
    *self = (team){.base = {run_team, destroy_team, .uses_threads = true}, .count = count};
    for (uint32_t n = 0; n < count; n++) {
        // All use the first one's world, each on its own ground.
        farwold_runner *member = self->members[n] = (farwold_runner *)farwold_world(NO_EXTRAS, 256);
        fwl_error error;
        fwl_context_destroy(member->context);
        must(fwl_context_create(self->members[0]->world, NULL, &member->context, &error), &error);
        member->base.turn = (uint64_t)n << 18;
    }
    return &self->base;
}
