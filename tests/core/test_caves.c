// What caves promise, by flood fills over whole systems.
#include "support.h"

enum { SIDE = 256, PLANE = SIDE * SIDE, BELOW = 150, MOST_OPENINGS = 16, SLAB = 16 };
enum { ROCK, AIR, WATER, KINDS = 3, MARKED = 4, WALKED = 8 };

/// One system's square, from solid rock to open sky.
typedef struct inside {
    double x, y, z;
    size_t count;
    uint8_t *cells;
    float *heights, *waters;
    uint32_t *queue;
    uint64_t opening_count;
    fwl_feature openings[MOST_OPENINGS];
} inside;

typedef struct tally {
    double caves, joined, floating, flooded, floors, walked;
    int openings[3];
} tally;

static void fill(const scene *opened, const char *channel, fwl_volume volume, fwl_type type,
                 void *values) {
    const uint64_t bytes =
        (uint64_t)volume.columns * volume.rows * volume.slices * (type == FWL_TYPE_U8 ? 1 : 4);
    const fwl_output output = {sizeof output, find(opened, FWL_KIND_CHANNEL, channel), type,
                               .capacity = bytes, .data = values};
    fwl_error error;
    volume.size = sizeof volume;
    expect_ok(fwl_fill_volume(opened->context, &volume, &output, 1, &error), &error);
}

static uint64_t list_openings(const scene *opened, double x, double y, double side,
                              fwl_feature *openings, uint64_t capacity) {
    const fwl_area area = {sizeof area, .kind = FWL_KIND_CAVE, .x = x,
                           .y = y,      .width = side,         .height = side};
    fwl_list list = {sizeof list, sizeof *openings, openings, capacity, 0};
    fwl_error error;
    expect_ok(fwl_list_features(opened->context, &area, &list, &error), &error);
    return list.count;
}

static fwl_feature locate(const scene *opened, const char *name) {
    fwl_feature found = {.size = sizeof found};
    fwl_error error;
    expect_ok(fwl_locate(opened->context,
                         &(fwl_quest){sizeof(fwl_quest), .name = name, .within = 30000}, &found,
                         &error),
              &error);
    return found;
}

static inside open_inside(const scene *opened, double x, double y) {
    inside own = {.x = floor(x / SIDE) * SIDE, .y = floor(y / SIDE) * SIDE};
    own.heights = sample(opened, "height", grid_of(own.x, own.y, 1, SIDE, SIDE));
    own.waters = sample(opened, "water", grid_of(own.x, own.y, 1, SIDE, SIDE));
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < PLANE; i++) {
        low = fmin(low, own.heights[i]);
        high = fmax(high, own.heights[i] + own.waters[i]);
    }
    uint32_t contents = FWL_MAY_HOLD_CAVES;
    for (own.z = floor(low) - 2; contents != FWL_MAY_HOLD_ROCK;
         own.z -= contents != FWL_MAY_HOLD_ROCK ? SLAB : 0) {
        const fwl_volume under = {sizeof under,      SIDE,     SIDE, BELOW, own.x, own.y,
                                  own.z + 2 - BELOW, .step = 1};
        assert_int_equal(fwl_classify_volume(opened->context, &under, &contents, NULL), FWL_OK);
    }
    const uint32_t slices = (uint32_t)(high - own.z) + 4;
    own.count = (size_t)slices * PLANE;
    own.cells = allocate(own.count, 1);
    own.queue = allocate(own.count, sizeof *own.queue);
    fill(opened, "block", (fwl_volume){0, SIDE, SIDE, slices, own.x, own.y, own.z, .step = 1},
         FWL_TYPE_U8, own.cells);
    uint8_t kinds[256] = {0};
    for (uint32_t n = 0; n < fwl_world_count(opened->world, FWL_KIND_TILE); n++) {
        const uint32_t flags = entry_of(opened, FWL_KIND_TILE, n).flags;
        kinds[n] = flags & FWL_ENTRY_EMPTY ? AIR : flags & FWL_ENTRY_LIQUID ? WATER : ROCK;
    }
    for (size_t i = 0; i < own.count; i++) {
        own.cells[i] = kinds[own.cells[i]];
    }
    own.opening_count = list_openings(opened, own.x, own.y, SIDE, own.openings, MOST_OPENINGS);
    assert_in_range(own.opening_count, 0, MOST_OPENINGS);
    return own;
}

static void close_inside(inside *own) {
    free(own->cells);
    free(own->heights);
    free(own->waters);
    free(own->queue);
}

static double depth_of(const inside *own, size_t at) {
    const size_t slice = at / PLANE;
    return own->heights[at % PLANE] - (own->z + (double)slice);
}

static int kind_of(const inside *own, size_t at) {
    return own->cells[at] & KINDS;
}

/// A player's feet, with room for a head.
static bool fits_player(const inside *own, size_t at) {
    return kind_of(own, at) != ROCK && kind_of(own, at + PLANE) != ROCK;
}

static bool is_rock(const inside *own, size_t at) {
    return kind_of(own, at) == ROCK;
}

static bool is_in_opening(const inside *own, size_t at) {
    const double x = own->x + (double)(at % SIDE);
    const size_t row = at % PLANE / SIDE;
    const double y = own->y + (double)row;
    bool is_in = false;
    for (size_t n = 0; n < own->opening_count; n++) {
        const double *box = own->openings[n].bounds;
        is_in |= x >= box[0] && x < box[0] + box[2] && y >= box[1] && y < box[1] + box[3];
    }
    return is_in;
}

static bool is_passage(const inside *own, size_t at) {
    return fits_player(own, at) && (depth_of(own, at) > 0 || is_in_opening(own, at));
}

/// Marks all that passes the test and shares a face with the first `count` of the queue.
static void flood(inside *own, size_t count, bool (*passes)(const inside *own, size_t at)) {
    static const ptrdiff_t steps[] = {1, -1, SIDE, -SIDE, PLANE, -PLANE};
    for (size_t n = 0; n < count; n++) {
        const size_t at = own->queue[n];
        const bool is_edge[] = {at % SIDE == SIDE - 1,
                                at % SIDE == 0,
                                at % PLANE >= PLANE - SIDE,
                                at % PLANE < SIDE,
                                at + 2 * (size_t)PLANE >= own->count,
                                at < PLANE};
        for (size_t way = 0; way < COUNT(steps); way++) {
            const size_t next = at + (size_t)steps[way];
            if (!is_edge[way] && !(own->cells[next] & MARKED) && passes(own, next)) {
                own->cells[next] |= MARKED;
                own->queue[count++] = (uint32_t)next;
            }
        }
    }
}

/// The way in is from the mouth of each opening, and rock stands on the lowest slice.
static void mark_joined(inside *own) {
    size_t count = 0;
    for (const fwl_feature *mouth = own->openings; mouth < own->openings + own->opening_count;
         mouth++) {
        const size_t column = (size_t)(mouth->y - own->y) * SIDE + (size_t)(mouth->x - own->x);
        for (int up = -1; up < 4; up++) {
            const size_t at = (size_t)(mouth->height - own->z + up) * PLANE + column;
            if (at + PLANE < own->count && fits_player(own, at) && !(own->cells[at] & MARKED)) {
                own->cells[at] |= MARKED;
                own->queue[count++] = (uint32_t)at;
            }
        }
    }
    flood(own, count, is_passage);
    // Rock with nothing but rock under it needs no search, unless it lies beside the rest.
    count = 0;
    for (size_t at = 0; at < own->count; at++) {
        own->cells[at] |=
            is_rock(own, at) && (at < PLANE || own->cells[at - PLANE] == (ROCK | MARKED)) ? MARKED
                                                                                          : 0;
    }
    for (size_t at = PLANE; at < own->count - PLANE; at++) {
        const uint8_t *cell = &own->cells[at];
        if (*cell == (ROCK | MARKED) &&
            (cell[1] == ROCK || cell[-1] == ROCK || cell[SIDE] == ROCK || cell[-SIDE] == ROCK)) {
            own->queue[count++] = (uint32_t)at;
        }
    }
    flood(own, count, is_rock);
}

static bool is_floor(const inside *own, size_t at) {
    return is_rock(own, at - PLANE) && fits_player(own, at);
}

/// From the ground outside, by steps of up to one unit up or down.
static void mark_walked(inside *own) {
    static const ptrdiff_t steps[] = {1, -1, SIDE, -SIDE};
    size_t count = 0;
    for (size_t column = 0; column < PLANE; column++) {
        const size_t at = (size_t)ceil(own->heights[column] - own->z) * PLANE + column;
        own->queue[count] = (uint32_t)at;
        count += is_floor(own, at);
    }
    for (size_t n = 0; n < count; n++) {
        for (ptrdiff_t way = 0; way < 12; way++) {
            const size_t next = own->queue[n] + (size_t)(steps[way % 4] + (way / 4 - 1) * PLANE);
            if (next >= PLANE && next + PLANE < own->count && !(own->cells[next] & WALKED) &&
                depth_of(own, next) > 0 && is_floor(own, next)) {
                own->cells[next] |= WALKED;
                own->queue[count++] = (uint32_t)next;
            }
        }
    }
}

/// Nothing above the ground touches a cave but through an opening, and no water has air beside or
/// under it.
static void check_cave_cell(const inside *own, size_t at) {
    static const ptrdiff_t steps[] = {PLANE, 1, -1, SIDE, -SIDE, -PLANE};
    if (depth_of(own, at) < 4 && !is_in_opening(own, at)) {
        fail_msg("a cave is %g under the ground", depth_of(own, at));
    }
    for (size_t way = 0; way < COUNT(steps); way++) {
        const size_t next = at + (size_t)steps[way];
        const bool drains = kind_of(own, next) == WATER && depth_of(own, next) <= 0;
        if (drains || (way > 0 && kind_of(own, at) == WATER && kind_of(own, next) == AIR)) {
            fail_msg("water runs at %zu, %zu of the square at %g, %g", at % SIDE, at % PLANE / SIDE,
                     own->x, own->y);
        }
    }
}

static void check_system(const scene *opened, double x, double y, tally *sum) {
    inside own = open_inside(opened, x, y);
    mark_joined(&own);
    mark_walked(&own);
    for (size_t at = PLANE; at < own.count - PLANE; at++) {
        const bool is_under = depth_of(&own, at) > 0;
        if (is_rock(&own, at)) {
            sum->floating += !(own.cells[at] & MARKED);
            if (!is_under) {
                fail_msg("rock lies over the ground");
            }
        } else if (is_under) {
            check_cave_cell(&own, at);
            sum->caves++;
            sum->floors += is_floor(&own, at);
            sum->walked += (own.cells[at] & WALKED) != 0;
            sum->flooded += kind_of(&own, at) == WATER;
            sum->joined += own.cells[at] & MARKED ||
                           (own.cells[at - PLANE] & MARKED && !is_rock(&own, at - PLANE));
        }
    }
    for (size_t n = 0; n < own.opening_count; n++) {
        sum->openings[own.openings[n].index]++;
    }
    close_inside(&own);
}

static void check_tally(const char *name, tally sum) {
    print_message("%s: %.0f of cave, %.2f%% joined, %.4f%% floating, %.1f%% flooded, %.1f%% of "
                  "floors walked; %d entrances, %d overhangs, %d arches\n",
                  name, sum.caves, 100 * sum.joined / sum.caves, 100 * sum.floating / sum.caves,
                  100 * sum.flooded / sum.caves, 100 * sum.walked / sum.floors, sum.openings[0],
                  sum.openings[1], sum.openings[2]);
    assert_true(sum.walked > 0.75 * sum.floors);
    assert_true(sum.caves > 1000);
    assert_true(sum.joined >= 0.9 * sum.caves);
    assert_true(sum.floating < 0.001 * sum.caves);
}

static const char *with_caves(const char *path, const char *caves) {
    char section[1024];
    snprintf(section, sizeof section, "'format': 1, 'caves': %s,", caves);
    return edit(read_file(path), "'format': 1,", section);
}

static void caves_are_joined_sound_and_sealed(void **state) {
    (void)state;
    static const char *const names[] = {"cave", "arch", "overhang"};
    scene opened = open_scene(read_file("recipes/caverns@1.json"), 1, NULL);
    tally sum = {0};
    for (uint64_t seed = 1, seeds = seeds_to_try(50, 2); seed <= seeds; seed++) {
        reseed(&opened, seed);
        const fwl_feature near = locate(&opened, names[seed % COUNT(names)]);
        const tally before = sum;
        check_system(&opened, near.x, near.y, &sum);
        assert_true(sum.joined - before.joined >= 0.9 * (sum.caves - before.caves));
    }
    check_tally("caverns", sum);
    assert_true(is_brief() || sum.flooded > 0.01 * sum.caves);
    close_scene(&opened);
}

static void any_recipe_takes_caves_and_keeps_its_water(void **state) {
    (void)state;
    static const char *const paths[] = {"recipes/continents@2.json", "recipes/survival@1.json",
                                        "recipes/continents@1.json", "recipes/highlands@2.json"};
    for (size_t n = 0; n < seeds_to_try(COUNT(paths), 1); n++) {
        scene opened = open_scene(with_caves(paths[n], "{'flooded': 1}"), 1, NULL);
        tally sum = {0};
        for (uint64_t seed = 1; seed <= 3; seed++) {
            reseed(&opened, seed);
            const fwl_feature river = locate(&opened, "river");
            check_system(&opened, river.x, river.y, &sum);
        }
        check_tally(paths[n], sum);
        close_scene(&opened);
    }
}

static void no_road_or_building_is_undermined(void **state) {
    (void)state;
    scene opened = open_scene(
        with_caves("recipes/continents@2.json", "{'entrances': 1, 'depth': 16}"), 1, NULL);
    double caves_under = 0;
    for (uint64_t seed = 1, seeds = seeds_to_try(8, 2); seed <= seeds; seed++) {
        reseed(&opened, seed);
        const fwl_feature place = locate(&opened, seed % 2 ? "village" : "highway");
        inside own = open_inside(&opened, place.x, place.y);
        float *tiles = sample(&opened, "ground_tile", grid_of(own.x, own.y, 1, SIDE, SIDE));
        const float built[] = {(float)find(&opened, FWL_KIND_TILE, "lane"),
                               (float)find(&opened, FWL_KIND_TILE, "floor")};
        for (size_t at = 0; at < own.count; at++) {
            if (!is_rock(&own, at) && depth_of(&own, at) > 0 &&
                (tiles[at % PLANE] == built[0] || tiles[at % PLANE] == built[1])) {
                assert_true(depth_of(&own, at) > 6);
                caves_under++;
            }
        }
        free(tiles);
        close_inside(&own);
    }
    assert_true(caves_under > 100);
    close_scene(&opened);
}

static void caves_move_nothing_on_the_surface_but_clear_their_mouths(void **state) {
    (void)state;
    scene bare = open_scene(read_file("recipes/survival@1.json"), 3, NULL);
    scene carved = open_scene(with_caves("recipes/survival@1.json", "{}"), 3, NULL);
    const fwl_feature mouth = locate(&carved, "cave");
    const fwl_feature spawns[] = {locate(&bare, "spawn"), locate(&carved, "spawn")};
    assert_true(spawns[0].x == spawns[1].x && spawns[0].y == spawns[1].y);
    const fwl_grid grid = grid_of(mouth.bounds[0], mouth.bounds[1], 1, (uint32_t)mouth.bounds[2],
                                  (uint32_t)mouth.bounds[3]);
    const size_t bytes = sizeof(float) * grid.columns * grid.rows;
    float *planes[] = {sample(&bare, "height", grid), sample(&carved, "height", grid),
                       sample(&bare, "ground_tile", grid), sample(&carved, "tile", grid),
                       sample(&bare, "tile", grid)};
    assert_memory_equal(planes[0], planes[1], bytes);
    assert_memory_equal(planes[2], planes[3], bytes);
    assert_memory_not_equal(planes[2], planes[4], bytes);
    fwl_feature described = {.size = sizeof described};
    assert_int_equal(fwl_describe(carved.context, &mouth.id, &described, NULL, NULL), FWL_OK);
    assert_memory_equal(described.bounds, mouth.bounds, sizeof mouth.bounds);
    for (size_t n = 0; n < COUNT(planes); n++) {
        free(planes[n]);
    }
    close_scene(&bare);
    close_scene(&carved);
}

/// Level ground at a height of 100, with the biome `west` where x is under 128.
static scene open_plain(const char *caves) {
    return open_scene(
        json(
            "{'format': 1, 'tiles': [{'name': 'clay'}, {'name': 'granite'}, {'name': 'tin'}], "
            "'caves': %s, 'biomes': ["
            "{'name': 'west', 'when': 'x < 128', 'height': 100}, {'name': 'east', 'height': 100}]}",
            caves),
        5, NULL);
}

/// How much is carved at x and depths between these.
static double carved_within(const char *caves, double west, double east, double top,
                            double bottom) {
    scene opened = open_plain(caves);
    inside own = open_inside(&opened, 0, 0);
    double count = 0;
    for (size_t at = 0; at < own.count; at++) {
        const double x = (double)(at % SIDE);
        count += !is_rock(&own, at) && x >= west && x < east && depth_of(&own, at) > top &&
                 depth_of(&own, at) < bottom;
    }
    close_inside(&own);
    close_scene(&opened);
    return count;
}

static void amounts_follow_biome_depth_and_expression(void **state) {
    (void)state;
    const char *const by_biome =
        "{'entrances': 'x < 80', 'tunnels': {'amount': 'biome(west)'}, 'caverns': {'amount': 0}}";
    const char *const by_depth =
        "{'tunnels': {'amount': 'depth < 30'}, 'caverns': {'amount': 0}, 'shafts': {'amount': 0}}";
    assert_true(carved_within("{}", 140, SIDE, 0, 999) > 1000 &&
                carved_within("{}", 0, SIDE, 40, 999) > 1000);
    assert_true(carved_within(by_biome, 0, 128, 15, 999) > 1000 &&
                carved_within(by_biome, 140, SIDE, 0, 999) == 0);
    assert_true(carved_within(by_depth, 0, SIDE, 15, 30) > 1000 &&
                carved_within(by_depth, 0, SIDE, 34, 999) == 0);
    assert_true(carved_within("{'caverns': {'amount': 1}}", 0, SIDE, 0, 999) >
                1.5 * carved_within("{'caverns': {'amount': 0}}", 0, SIDE, 0, 999));
    assert_true(carved_within("{'entrances': 0}", 0, SIDE, 0, 999) == 0);
}

static void strata_and_ores_fill_the_rock(void **state) {
    (void)state;
    enum { BOX = 64, CUBE = 16 };
    scene opened = open_plain(
        "{'entrances': 0, 'strata': [{'tile': 'clay', 'when': 'depth < 10'}, {'tile': 'granite'}],"
        "'ores': [{'tile': 'tin', 'radius': 2, 'spacing': 16, 'where': 'depth > 20'}]}");
    static uint8_t blocks[BOX][BOX][BOX];
    int tin = 0;
    int on_axes = 0;
    fill(&opened, "block", (fwl_volume){0, BOX, BOX, BOX, .z = 48}, FWL_TYPE_U8, blocks);
    const uint32_t air = find(&opened, FWL_KIND_TILE, "air");
    for (int n = 0; n < BOX * BOX * BOX; n++) {
        const int at[] = {n / BOX / BOX, n / BOX % BOX, n % BOX};
        const int depth = 52 - at[0];
        const uint8_t block = blocks[at[0]][at[1]][at[2]];
        const bool is_tin = block == 2 && depth > 20;
        tin += is_tin;
        on_axes += is_tin && (at[1] % CUBE == 0 || at[2] % CUBE == 0);
        assert_true(is_tin || block == (depth <= 0 ? air : depth < 10 ? 0U : 1U));
    }
    // Each of 32 cubes has between a ball of that radius and a capsule along its longest diagonal.
    assert_in_range(tin, 32 * 33, 32 * 165);
    assert_true(on_axes > tin / 16);
    close_scene(&opened);
}

static void density_is_about_the_distance_to_the_surface(void **state) {
    (void)state;
    enum { BOX = 64 };
    static float densities[BOX][BOX][BOX];
    scene opened = open_scene(read_file("recipes/caverns@1.json"), 2, NULL);
    const fwl_feature mouth = locate(&opened, "cave");
    fill(&opened, "density",
         (fwl_volume){0, BOX, BOX, BOX, mouth.x - 32, mouth.y - 32, mouth.height - 40, .step = 1},
         FWL_TYPE_F32, densities);
    double near = 0;
    double true_to_scale = 0;
    for (size_t n = 0; n < (size_t)62 * 62 * 62; n++) {
        const size_t i = n % 62 + 1;
        const size_t j = n / 62 % 62 + 1;
        const size_t k = n / 62 / 62 + 1;
        const double gradient = hypotf(hypotf(densities[k][j][i + 1] - densities[k][j][i - 1],
                                              densities[k][j + 1][i] - densities[k][j - 1][i]),
                                       densities[k + 1][j][i] - densities[k - 1][j][i]) /
                                2;
        near += fabsf(densities[k][j][i]) < 1;
        true_to_scale += fabsf(densities[k][j][i]) < 1 && gradient > 0.6 && gradient < 1.6;
    }
    assert_true(near > 1000 && true_to_scale > 0.9 * near);
    close_scene(&opened);
}

static void a_class_holds_all_that_a_box_does_and_is_often_plain(void **state) {
    (void)state;
    enum { BOX = 16, BOXES = 400 };
    scene opened = open_scene(read_file("recipes/caverns@1.json"), 4, NULL);
    const fwl_feature mouth = locate(&opened, "cave");
    uint64_t random = 1;
    int plain = 0;
    int known_plain = 0;
    for (int n = 0; n < BOXES; n++) {
        fwl_volume box = {sizeof box, BOX, BOX, BOX, .step = n % 4 ? 1 : 0.7};
        box.x = mouth.x + 200 * next_random(&random) - 100;
        box.y = mouth.y + 200 * next_random(&random) - 100;
        box.z = mouth.height + 150 * next_random(&random) - 100;
        uint8_t blocks[BOX * BOX * BOX];
        float depths[BOX * BOX * BOX];
        fill(&opened, "block", box, FWL_TYPE_U8, blocks);
        fill(&opened, "depth", box, FWL_TYPE_F32, depths);
        uint32_t held = 0;
        for (size_t i = 0; i < COUNT(blocks); i++) {
            const uint32_t flags =
                i && blocks[i] == blocks[i - 1] && (depths[i] > 0) == (depths[i - 1] > 0)
                    ? UINT32_MAX
                    : entry_of(&opened, FWL_KIND_TILE, blocks[i]).flags;
            const uint32_t kind = flags & FWL_ENTRY_EMPTY    ? FWL_MAY_HOLD_AIR
                                  : flags & FWL_ENTRY_LIQUID ? FWL_MAY_HOLD_WATER
                                                             : FWL_MAY_HOLD_ROCK;
            held |=
                flags == UINT32_MAX
                    ? 0
                    : kind | (kind != FWL_MAY_HOLD_ROCK && depths[i] > 0 ? FWL_MAY_HOLD_CAVES : 0U);
        }
        uint32_t contents = 0;
        assert_int_equal(fwl_classify_volume(opened.context, &box, &contents, NULL), FWL_OK);
        assert_int_equal(held & ~contents, 0);
        plain += held == FWL_MAY_HOLD_ROCK || held == FWL_MAY_HOLD_AIR;
        known_plain += contents == FWL_MAY_HOLD_ROCK || contents == FWL_MAY_HOLD_AIR;
    }
    print_message("%d of %d plain boxes are known to be\n", known_plain, plain);
    assert_true(plain < BOXES - 50 && known_plain > 0.8 * plain);
    close_scene(&opened);
}

static void a_sketch_has_no_caves_whatever_came_before(void **state) {
    (void)state;
    scene opened = open_plain("{'flooded': 1}");
    fwl_grid grid = grid_of(128, 128, 1, 1, 1);
    float *exact = sample(&opened, "water_table", grid);
    grid.flags = FWL_GRID_SKETCH;
    float *sketch = sample(&opened, "water_table", grid);
    assert_true(*exact > -100 && *sketch < -1e9F);
    free(exact);
    free(sketch);
    close_scene(&opened);
}

static void ground_beyond_the_world_has_no_caves(void **state) {
    (void)state;
    fwl_feature openings[MOST_OPENINGS];
    scene opened = open_scene(
        json("{'format': 1, 'biomes': [{'name': 'all', 'height': '1e25'}], 'caves': {}}"), 1, NULL);
    assert_int_equal(list_openings(&opened, 0, 0, 1024, openings, MOST_OPENINGS), 0);
    close_scene(&opened);
}

static void faults_in_the_keys_are_named(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"{'strata': []}", "caves.strata", "at least one"},
        {"{'strata': [{'tile': 'tin', 'when': 'depth < 3'}]}", "caves.strata[0]", "but the last"},
        {"{'strata': [{'tile': 'air'}]}", "caves.strata[0].tile", "cannot be rock"},
        {"{'ores': [{'tile': 'tin', 'radius': 4, 'spacing': 19}]}", "caves.ores[0].spacing",
         "at least 20"},
        {"{'ores': [{'tile': 'tin'}, {'tile': 'tin'}]}", "caves.ores[1].tile", "duplicate"},
        {"{'tunnels': {'amount': 'dpeth'}}", "caves.tunnels.amount", "\"depth\""}};
    for (size_t n = 0; n < COUNT(cases); n++) {
        expect_refusal(json("{'format': 1, 'tiles': [{'name': 'tin'}], 'biomes': [{'name': "
                            "'all'}], 'caves': %s}",
                            cases[n][0]),
                       cases[n][1], cases[n][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(caves_are_joined_sound_and_sealed),
        cmocka_unit_test(any_recipe_takes_caves_and_keeps_its_water),
        cmocka_unit_test(no_road_or_building_is_undermined),
        cmocka_unit_test(caves_move_nothing_on_the_surface_but_clear_their_mouths),
        cmocka_unit_test(amounts_follow_biome_depth_and_expression),
        cmocka_unit_test(strata_and_ores_fill_the_rock),
        cmocka_unit_test(density_is_about_the_distance_to_the_surface),
        cmocka_unit_test(a_class_holds_all_that_a_box_does_and_is_often_plain),
        cmocka_unit_test(a_sketch_has_no_caves_whatever_came_before),
        cmocka_unit_test(ground_beyond_the_world_has_no_caves),
        cmocka_unit_test(faults_in_the_keys_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
