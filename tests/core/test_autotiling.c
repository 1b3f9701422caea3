// The channels of masks, against the tiles of a larger grid.
#include "editing.h"

enum { TERRAINS = 3, SHALLOW = 0, WALL, DOOR, SAND, GRASS, ROCK };

#define AUTOTILING                                                                                 \
    "'autotiling':{'terrains':[{'name':'sand','tiles':['sand']},"                                  \
    "{'name':'grass','tiles':['grass'],'over':'sand'},"                                            \
    "{'name':'wall','tiles':['wall','rock'],'joins':['door']}]},"

/// Rough ground, with walls and doors strewn on it, and mines. Its tiles need slopes if `grass`
/// does.
static const char *strewn(const char *keys, const char *grass) {
    return json("{'format':1,%s'fields':{'f':{'noise':'perlin','scale':7,'octaves':3,'gain':0.8}},"
                "'tiles':[{'name':'shallow'},{'name':'wall','solid':true},{'name':'door'},"
                "{'name':'sand'},{'name':'grass'},{'name':'rock','solid':true}],"
                "'water_tile':'shallow','spawn':{'room':1},'biomes':[{'name':'land',"
                "'height':'0.1 + f','tile':[{'tile':'grass','when':'%s'},{'tile':'sand'}]}],"
                "'resources':[{'name':'w','tile':'wall','density':0.5},"
                "{'name':'d','tile':'door','density':0.2}],"
                "'structures':[{'name':'pit','at':[9,9],'size':5,'parts':[]}],"
                "'underground':{'entrance':'pit','levels':1,'rock':'rock','floor':'sand',"
                "'shaft':'door','ladder':'door'}}",
                keys, grass);
}

typedef struct neighbours {
    chart tiles, ground;
} neighbours;

static const int AROUND[8][2] = {{0, 1},  {1, 1},   {1, 0},  {1, -1},
                                 {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}};

/// The masks of the blob, as the manual lists them.
static const uint32_t BLOBS[47] = {0,   1,   4,   5,   7,   16,  17,  20,  21,  23,  28,  29,
                                   31,  64,  65,  68,  69,  71,  80,  81,  84,  85,  87,  92,
                                   93,  95,  112, 113, 116, 117, 119, 124, 125, 127, 193, 197,
                                   199, 209, 213, 215, 221, 223, 241, 245, 247, 253, 255};

static const char *const SUBJECTS[][3] = {{"mask:sand", "blob:sand", "corners:sand"},
                                          {"mask:grass", "blob:grass", "corners:grass"},
                                          {"mask:wall", "blob:wall", "corners:wall"},
                                          {"tile_mask", "tile_blob"},
                                          {"ground_tile_mask", "ground_tile_blob"}};

static bool is_in_terrain(const neighbours *known, size_t terrain, size_t cell, bool or_joins) {
    const float tile = known->tiles.at[cell];
    const float ground = known->ground.at[cell];
    const bool is_grass = tile == GRASS || ground == GRASS;
    if (terrain < 2) {
        return is_grass || (terrain == 0 && (tile == SAND || ground == SAND));
    }
    return tile == WALL || tile == ROCK || ground == WALL || ground == ROCK ||
           (or_joins && (tile == DOOR || ground == DOOR));
}

static uint32_t expected(const neighbours *known, size_t subject, size_t form, double x, double y) {
    const chart *map = subject == TERRAINS ? &known->tiles : &known->ground;
    const size_t own = cell_of(map, x, y);
    uint32_t mask = 0;
    if (form == 2) {
        static const int corners[4][2] = {{0, 0}, {0, -1}, {-1, -1}, {-1, 0}};
        for (uint32_t n = 0; n < 4; n++) {
            const size_t cell = cell_of(map, x + corners[n][0], y + corners[n][1]);
            mask |= (uint32_t)is_in_terrain(known, subject, cell, true) << n;
        }
        return mask;
    }
    for (uint32_t n = 0; n < 8; n++) {
        const size_t cell = cell_of(map, x + AROUND[n][0], y + AROUND[n][1]);
        const bool is_like = subject < TERRAINS ? is_in_terrain(known, subject, cell, true)
                                                : map->at[cell] == map->at[own];
        mask |= (uint32_t)is_like << n;
    }
    if (form == 0) {
        return mask;
    }
    for (uint32_t n = 1; n < 8; n += 2) {
        mask &= mask >> (n - 1) & mask >> (n + 1) % 8 & 1 ? 255 : ~(1U << n);
    }
    uint32_t blob = 0;
    while (BLOBS[blob] != mask) {
        blob++;
    }
    return subject < TERRAINS && !is_in_terrain(known, subject, own, false) ? 0 : blob + 1;
}

/// Checks each channel over the grid, and at one point.
/// @return A bit for each blob that it met.
static uint64_t assert_masks(const scene *opened, fwl_grid grid) {
    const double bounds[4] = {floor(grid.x), floor(grid.y), ceil(grid.columns * grid.step),
                              ceil(grid.rows * grid.step)};
    const neighbours known = {chart_of(opened, "tile", bounds, 2, grid.level),
                              chart_of(opened, "ground_tile", bounds, 2, grid.level)};
    uint64_t blobs = 0;
    for (size_t n = 0; n < 3 * COUNT(SUBJECTS); n++) {
        const char *name = SUBJECTS[n / 3][n % 3];
        if (!name) {
            continue;
        }
        float *masks = sample(opened, name, grid);
        for (uint32_t i = 0; i < grid.columns * grid.rows; i++) {
            const uint32_t row = i / grid.columns;
            const double x = floor(grid.x + i % grid.columns * grid.step);
            const uint32_t mask =
                expected(&known, n / 3, n % 3, x, floor(grid.y + row * grid.step));
            assert_true(masks[i] == (float)mask);
            blobs |= n % 3 == 1 ? UINT64_C(1) << mask : 0;
        }
        const double xy[] = {grid.x + 0.25, grid.y + 0.25};
        const fwl_points point = {.size = sizeof point, .count = 1, .xy = xy, .level = grid.level};
        float alone = -1;
        const fwl_output output = floats_for(find(opened, FWL_KIND_CHANNEL, name), &alone, 1);
        assert_int_equal(fwl_fill_points(opened->context, &point, &output, 1, NULL), FWL_OK);
        assert_true(alone == masks[0]);
        free(masks);
    }
    free(known.tiles.at);
    free(known.ground.at);
    return blobs;
}

static void masks_are_those_of_the_tiles_in_any_chunk_and_step(void **state) {
    (void)state;
    static const char *const rules[] = {"f > 0.1", "slope > 0.15"};
    for (size_t n = 0; n < COUNT(rules); n++) {
        scene opened = open_scene(strewn(AUTOTILING, rules[n]), 1, NULL);
        const uint64_t blobs = assert_masks(&opened, grid_of(-100, -3, 1, 200, 20)) |
                               assert_masks(&opened, grid_of(1e11, -190, 1, 17, 193));
        assert_true(blobs == (UINT64_C(1) << 48) - 1);
        assert_masks(&opened, grid_of(63, 64, 1, 1, 1));
        assert_masks(&opened, grid_of(-7.5, 3.25, 1, 70, 3));
        assert_masks(&opened, grid_of(-7, -3, 0.25, 70, 9));
        assert_masks(&opened, grid_of(-40, -30, 3, 20, 70));
        close_scene(&opened);
    }
}

static void masks_follow_edits_on_each_level(void **state) {
    (void)state;
    edited_scene own = open_edited(strewn(AUTOTILING, "f > 0.1"));
    for (uint32_t level = 0; level <= 1; level++) {
        fwl_grid chunk = grid_of(0, 0, 1, 32, 32);
        chunk.level = level;
        assert_true(assert_masks(&own.scene, chunk) > 3);
        // Just past the chunk's west edge.
        const uint32_t tiles[] = {WALL, GRASS};
        for (size_t n = 0; n < COUNT(tiles); n++) {
            fwl_edit change = {.type = FWL_EDIT_GROUND_TILE, .x = -0.5, .y = 0.5, .level = level};
            change.index = tiles[n];
            make_edit(&own, change);
            change.type = FWL_EDIT_TILE;
            make_edit(&own, change);
            float *masks = sample(&own.scene, "mask:wall", chunk);
            assert_int_equal((int)masks[0] & 64, tiles[n] == WALL ? 64 : 0);
            free(masks);
            assert_masks(&own.scene, chunk);
        }
    }
    close_edited(&own);
}

static void tiles_and_heights_are_the_same_beside_masks(void **state) {
    (void)state;
    static const char *const names[] = {"tile_mask", "tile", "ground_tile", "height"};
    enum { SIDE = 9, SAMPLES = SIDE * SIDE };
    scene opened = open_scene(strewn(AUTOTILING, "f > 0.1"), 1, NULL);
    for (int halves = 2; halves <= 3; halves++) {
        const fwl_grid grid = grid_of(20, 20, halves / 2.0, SIDE, SIDE);
        float values[COUNT(names)][SAMPLES];
        fwl_output outputs[COUNT(names)];
        for (size_t n = 0; n < COUNT(names); n++) {
            outputs[n] = floats_for(find(&opened, FWL_KIND_CHANNEL, names[n]), values[n], SAMPLES);
        }
        assert_int_equal(fwl_fill_grid(opened.context, &grid, outputs, COUNT(names), NULL), FWL_OK);
        for (size_t n = 0; n < COUNT(names); n++) {
            float *alone = sample(&opened, names[n], grid);
            assert_memory_equal(values[n], alone, sizeof values[n]);
            free(alone);
        }
    }
    close_scene(&opened);
}

static void the_key_moves_no_channel_and_keeps_the_fingerprint(void **state) {
    (void)state;
    scene before = open_scene(strewn("", "f > 0"), 1, NULL);
    scene after = open_scene(strewn(AUTOTILING, "f > 0"), 1, NULL);
    const uint32_t count = fwl_world_count(before.world, FWL_KIND_CHANNEL);
    assert_int_equal(fwl_world_count(after.world, FWL_KIND_CHANNEL), count + 4 + 3 * TERRAINS);
    for (uint32_t n = 0; n < count; n++) {
        assert_int_equal(find(&after, FWL_KIND_CHANNEL, name_of(&before, FWL_KIND_CHANNEL, n)), n);
    }
    fwl_world_info infos[2] = {{.size = sizeof *infos}, {.size = sizeof *infos}};
    fwl_world_get_info(before.world, &infos[0], NULL);
    fwl_world_get_info(after.world, &infos[1], NULL);
    assert_true(infos[0].fingerprint == infos[1].fingerprint);
    close_scene(&before);
    close_scene(&after);
}

static void a_field_may_have_a_masks_name_without_the_key(void **state) {
    (void)state;
    const char *text = "{'format':1,%s'fields':{'tile_mask':7},'biomes':[{'name':'a'}]}";
    scene opened = open_scene(json(text, ""), 1, NULL);
    assert_true(sample_at(&opened, "tile_mask", 0, 0) == 7);
    close_scene(&opened);
    expect_refusal(json(text, "'autotiling':{},"), "tile_mask", "built-in channel");
}

static void faults_are_named(void **state) {
    (void)state;
    static const char *const faults[][4] = {
        {"['grass']", "['gras']", "terrains[1].tiles[0]", "grass"},
        {"['grass']", "[]", "terrains[1].tiles", "at least one"},
        {"['door']}", "['dor']}", "terrains[2].joins[0]", "door"},
        {"'over':'sand'", "'over':'wall'", "terrains[1].over", "earlier terrain"},
        {"'name':'wall','tiles'", "'name':'sand','tiles'", "terrains[2].name", "duplicate"}};
    for (size_t n = 0; n < COUNT(faults); n++) {
        expect_refusal(edit(strewn(AUTOTILING, "f > 0"), faults[n][0], faults[n][1]), faults[n][2],
                       faults[n][3]);
    }
    char many[2000] = "";
    for (size_t n = 0, length = 0; n < 33; n++) {
        length += (size_t)sprintf(many + length, "{'name':'t%zu','tiles':['a']},", n);
    }
    expect_refusal(
        json("{'format':1,'biomes':[{'name':'a'}],'autotiling':{'terrains':[%s]}}", many),
        "terrains", "limit is 32");

    scene opened = open_scene(strewn(AUTOTILING, "f > 0"), 1, NULL);
    float value = 0;
    fwl_error error;
    const fwl_volume volume = volume_over(grid_of(0, 0, 1, 1, 1), 0, 1);
    const fwl_output output = floats_for(find(&opened, FWL_KIND_CHANNEL, "tile_mask"), &value, 1);
    expect_failure(fwl_fill_volume(opened.context, &volume, &output, 1, &error), &error, "masks");
    close_scene(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masks_are_those_of_the_tiles_in_any_chunk_and_step),
        cmocka_unit_test(masks_follow_edits_on_each_level),
        cmocka_unit_test(tiles_and_heights_are_the_same_beside_masks),
        cmocka_unit_test(the_key_moves_no_channel_and_keeps_the_fingerprint),
        cmocka_unit_test(a_field_may_have_a_masks_name_without_the_key),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
