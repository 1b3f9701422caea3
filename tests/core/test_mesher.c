// The mesher, against the world's own channels and features, and against the chunks round it.
#include "support.h"

#include <farwold/farwold_mesh.h>

enum {
    QUADS = 32,
    SIDE = QUADS + 1,
    VERTICES = SIDE * SIDE + 4 * QUADS,
    INDICES = 6 * QUADS * (QUADS + 4),
    WEIGHTS = 16,
    INSTANCES = 8192
};

typedef struct meshed {
    fwl_mesh mesh;
    fwl_list list;
    float positions[VERTICES][3], normals[VERTICES][3], parent_normals[VERTICES][3];
    float heights[VERTICES], parent_heights[VERTICES];
    uint8_t weights[VERTICES * WEIGHTS], parent_weights[VERTICES * WEIGHTS];
    uint8_t colors[VERTICES][4], parent_colors[VERTICES][4];
    float water[VERTICES][3], flows[VERTICES][3], depths[VERTICES], parent_water[VERTICES];
    uint32_t indices[INDICES], water_indices[INDICES];
    fwl_instance instances[INSTANCES];
} meshed;

/// Rivers, lakes, a sea, materials and trees within a few hundred units.
static scene open_country(void) {
    return open_scene(
        json("{'format': 1, 'rivers': {'spacing': 32, 'flow': [4, 200], 'width': [4, 12]},"
             "'biomes': [{'name': 'a', 'height': {'noise': 'perlin', 'scale': 500, 'octaves': 4, "
             "'range': [-40, 70]}}],"
             "'materials': [{'name': 'grass', 'color': '#00ff00'}, {'name': 'rock', 'color': "
             "'#ff0000', 'weight': 'height / 40'}],"
             "'tiles': [{'name': 'oak'}], 'resources': [{'name': 'oak', 'tile': 'oak', 'density': "
             "0.3}]}"),
        2, NULL);
}

static meshed *new_buffers(void) {
    meshed *own = allocate(1, sizeof *own);
    own->list = (fwl_list){sizeof(fwl_list), sizeof(fwl_instance), own->instances, INSTANCES, 0};
    own->mesh = (fwl_mesh){.size = sizeof(fwl_mesh),
                           .vertex_capacity = VERTICES,
                           .index_capacity = INDICES,
                           .positions = *own->positions,
                           .normals = *own->normals,
                           .weights = own->weights,
                           .colors = *own->colors,
                           .indices = own->indices,
                           .heights = own->heights,
                           .parent_heights = own->parent_heights,
                           .parent_normals = *own->parent_normals,
                           .parent_weights = own->parent_weights,
                           .parent_colors = *own->parent_colors,
                           .water_positions = *own->water,
                           .water_depths = own->depths,
                           .water_flows = *own->flows,
                           .water_parent_heights = own->parent_water,
                           .water_indices = own->water_indices,
                           .instances = &own->list};
    return own;
}

static fwl_chunk chunk_at(int64_t column, int64_t row, double step) {
    return (fwl_chunk){.size = sizeof(fwl_chunk),
                       .columns = QUADS,
                       .rows = QUADS,
                       .first_column = column * QUADS,
                       .first_row = row * QUADS,
                       .step = step};
}

static meshed *mesh_of(const scene *opened, fwl_axes axes, uint32_t flags, fwl_chunk chunk) {
    ledger book = {0};
    const fwl_allocator allocator = allocator_for(&book);
    const fwl_mesher_options options = {sizeof options, flags, QUADS, axes,
                                        .allocator = &allocator};
    fwl_mesher *mesher = NULL;
    fwl_error error;
    meshed *own = new_buffers();
    expect_ok(fwl_mesher_create(opened->world, &options, &mesher, &error), &error);
    fwl_mesher_info info = {.size = sizeof info};
    expect_ok(fwl_mesher_get_info(mesher, &info, &error), &error);
    own->mesh.vertex_capacity = info.vertex_capacity;
    own->mesh.index_capacity = info.index_capacity;
    assert_true(info.vertex_capacity <= VERTICES && info.index_capacity <= INDICES &&
                info.weight_count <= WEIGHTS);
    const uint64_t calls = book.calls;
    expect_ok(fwl_mesh_chunk(mesher, opened->context, &chunk, &own->mesh, &error), &error);
    assert_true(book.calls == calls && own->list.count <= INSTANCES);
    fwl_mesher_destroy(mesher);
    return own;
}

static void the_ground_is_the_worlds_at_any_distance(void **state) {
    (void)state;
    scene opened = open_country();
    for (int64_t column = -1; column < 1000000000; column += 999999999 / QUADS) {
        meshed *own = mesh_of(&opened, FWL_AXES_WORLD, 0, chunk_at(column, 3, 1));
        const fwl_grid grid = grid_of((double)column * QUADS, 3 * QUADS, 1, SIDE, SIDE);
        float *heights = sample(&opened, "height", grid);
        float *east = sample(&opened, "normal_x", grid);
        float *rock = sample(&opened, "material:rock", grid);
        assert_int_equal(own->mesh.vertex_count, SIDE * SIDE);
        assert_memory_equal(own->heights, heights, sizeof(float) * SIDE * SIDE);
        for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
            const size_t row = i / SIDE;
            assert_memory_equal(own->positions[i],
                                ((float[]){(float)(i % SIDE), (float)row, heights[i]}),
                                3 * sizeof(float));
            assert_near(own->normals[i][0], east[i], 1e-5);
            assert_near(own->weights[2 * i + 1], 255 * rock[i], 0.51);
            assert_int_equal(own->weights[2 * i] + own->weights[2 * i + 1], 255);
            assert_memory_equal(own->colors[i],
                                ((uint8_t[]){own->weights[2 * i + 1], own->weights[2 * i], 0, 255}),
                                4);
        }
        free(heights);
        free(east);
        free(rock);
        free(own);
    }
    close_scene(&opened);
}

static void an_overlay_covers_the_biomes_and_a_sea_has_a_bed_of_sand(void **state) {
    (void)state;
    scene opened = open_scene(
        json("{'format': 1, 'biomes': [{'name': 'sea', 'when': 'x < 0', 'color': '#1b4a7e', "
             "'height': -5}, {'name': 'heath', 'color': '#75588f', 'height': 5}],"
             "'overlays': [{'name': 'road', 'when': 'y > 1000', 'color': '#102040'}]}"),
        1, NULL);
    static const struct {
        int64_t column, row;
        uint8_t weights[3], color[3];
    } cases[] = {{-40, 0, {255, 0, 0}, {0xD6, 0xC7, 0x9A}},
                 {40, 0, {0, 255, 0}, {0x75, 0x58, 0x8F}},
                 {0, 40, {0, 0, 255}, {0x10, 0x20, 0x40}}};
    for (size_t n = 0; n < COUNT(cases); n++) {
        meshed *own =
            mesh_of(&opened, FWL_AXES_WORLD, 0, chunk_at(cases[n].column, cases[n].row, 1));
        assert_memory_equal(own->weights, cases[n].weights, 3);
        assert_memory_equal(own->parent_weights, cases[n].weights, 3);
        assert_memory_equal(own->colors, cases[n].color, 3);
        assert_memory_equal(own->parent_colors, cases[n].color, 3);
        free(own);
    }
    close_scene(&opened);
}

/// The water's height at each of the ground's vertices, or NAN.
static void spread_water(const meshed *own, double step, bool as_parent,
                         float surfaces[SIDE * SIDE]) {
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        surfaces[i] = NAN;
    }
    for (size_t n = 0; n < own->mesh.water_vertex_count; n++) {
        surfaces[(size_t)(own->water[n][1] / step) * SIDE + (size_t)(own->water[n][0] / step)] =
            as_parent ? own->parent_water[n] : own->water[n][2];
    }
}

/// @return How many of the parent's vertices in that quarter have water.
static size_t compare_with_parent(const meshed *child, const meshed *parent, size_t quarter,
                                  double step) {
    static float waters[2][SIDE * SIDE];
    spread_water(child, step, true, waters[0]);
    spread_water(parent, 2 * step, false, waters[1]);
    size_t wet = 0;
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        const size_t x = i % SIDE + quarter % 2 * QUADS;
        const size_t y = i / SIDE + quarter / 2 * QUADS;
        const size_t a = y / 2 * SIDE + x / 2;
        const size_t b = (y + 1) / 2 * SIDE + (x + 1) / 2;
        assert_near(child->parent_heights[i], (parent->heights[a] + parent->heights[b]) / 2, 1e-5);
        assert_near(child->parent_normals[i][1],
                    (parent->normals[a][1] + parent->normals[b][1]) / 2, 1e-6);
        assert_near(child->parent_weights[2 * i],
                    (parent->weights[2 * a] + parent->weights[2 * b]) / 2.0, 0.5);
        assert_near(child->parent_colors[i][0], (parent->colors[a][0] + parent->colors[b][0]) / 2.0,
                    0.5);
        if (a == b && waters[1][a] > parent->heights[a]) {
            assert_true(waters[0][i] == waters[1][a]);
            wet++;
        } else if (a == b) {
            assert_false(waters[0][i] > parent->heights[a]);
        }
    }
    return wet;
}

static void children_carry_their_parents_surface_and_each_of_its_trees_once(void **state) {
    (void)state;
    scene opened = open_country();
    size_t wet = 0;
    size_t trees = 0;
    for (int64_t n = 0; n < 9; n++) {
        const double step = n % 3 == 2 ? 16 : (double)(n % 3 + 1);
        meshed *parent = mesh_of(&opened, FWL_AXES_WORLD, 0, chunk_at(n - 4, -n, 2 * step));
        size_t found = 0;
        for (size_t quarter = 0; quarter < 4; quarter++) {
            meshed *child = mesh_of(&opened, FWL_AXES_WORLD, 0,
                                    chunk_at(2 * (n - 4) + (int64_t)(quarter % 2),
                                             (int64_t)(quarter / 2) - 2 * n, step));
            wet += compare_with_parent(child, parent, quarter, step);
            for (const fwl_instance *tree = child->instances;
                 tree < child->instances + child->list.count; tree++) {
                fwl_instance *same = parent->instances;
                while (same < parent->instances + parent->list.count &&
                       memcmp(&same->id, &tree->id, sizeof tree->id) != 0) {
                    same++;
                }
                assert_true(same < parent->instances + parent->list.count);
                assert_near(same->position[0],
                            tree->position[0] + (double)(quarter % 2 * QUADS) * step, 0);
                assert_near(same->position[2], tree->parent_height, 1e-4);
                same->id = (fwl_id){0};
                found++;
            }
            free(child);
        }
        assert_int_equal(found, parent->list.count);
        trees += found;
        free(parent);
    }
    print_message("%zu wet vertices and %zu trees\n", wet, trees);
    assert_true(wet > 500 && trees > 8000);
    close_scene(&opened);
}

static void a_dock_stands_at_the_surface_of_its_water(void **state) {
    (void)state;
    scene opened = open_scene(
        json("{'format': 1, 'amplitude': 1, 'fields': {'bed': 'x - 8.9'},"
             " 'biomes': [{'name': 'sand', 'height': 'bed'}], 'structures': ["
             "  {'name': 'dock', 'habitat': 'shore', 'at': [8, 8], 'size': 9, 'parts': []}]}"),
        0, NULL);
    meshed *own = mesh_of(&opened, FWL_AXES_WORLD, 0, chunk_at(0, 0, 1));
    assert_int_equal(own->list.count, 1);
    assert_true(own->instances[0].position[2] == 0 && own->instances[0].parent_height == 0);
    free(own);
    close_scene(&opened);
}

static void an_instance_says_how_its_template_lies(void **state) {
    (void)state;
    scene opened = open_scene(
        json("{'format': 1, 'biomes': [{'name': 'grass', 'height': 0.5}], 'spawn': {'room': 1},"
             " 'tiles': [{'name': 'floor'}], 'structures': [{'name': 'hut', 'spacing': 20,"
             "  'size': 7, 'parts': [{'part': 'template', 'key': {'.': 'floor'}, 'rows': "
             "['.']}]}]}"),
        0, NULL);
    meshed *own = mesh_of(&opened, FWL_AXES_WORLD, 0, chunk_at(0, 0, 8));
    unsigned seen = 0;
    for (const fwl_instance *hut = own->instances; hut < own->instances + own->list.count; hut++) {
        fwl_feature feature = {.size = sizeof feature};
        assert_int_equal(fwl_describe(opened.context, &hut->id, &feature, NULL, NULL), FWL_OK);
        assert_true(hut->template_rotation == feature.template_rotation);
        assert_int_equal(hut->template_mirrored, feature.template_mirrored);
        seen |= 1U << ((uint32_t)hut->template_rotation / 90 + 4 * hut->template_mirrored);
    }
    assert_int_equal(seen, 0xFF);
    free(own);
    close_scene(&opened);
}

static void neighbours_share_their_edges(void **state) {
    (void)state;
    static float waters[2][SIDE * SIDE];
    scene opened = open_scene(read_file("recipes/highlands@2.json"), 1, NULL);
    for (int step = 1; step < 300; step *= 6) {
        meshed *west = mesh_of(&opened, FWL_AXES_WORLD, 0, chunk_at(-1, 0, step));
        meshed *east = mesh_of(&opened, FWL_AXES_WORLD, 0, chunk_at(0, 0, step));
        spread_water(west, step, false, waters[0]);
        spread_water(east, step, false, waters[1]);
        for (size_t i = 0; i < (size_t)SIDE * SIDE; i += SIDE) {
            assert_true(west->heights[i + QUADS] == east->heights[i] &&
                        west->parent_heights[i + QUADS] == east->parent_heights[i]);
            assert_memory_equal(west->normals[i + QUADS], east->normals[i],
                                sizeof east->normals[i]);
            assert_memory_equal(west->colors[i + QUADS], east->colors[i], sizeof east->colors[i]);
            assert_true(
                waters[0][i + QUADS] == waters[1][i] ||
                !(waters[0][i + QUADS] > east->heights[i] || waters[1][i] > east->heights[i]));
        }
        free(west);
        free(east);
    }
    close_scene(&opened);
}

static void rivers_flow_downhill_and_the_sea_is_still(void **state) {
    (void)state;
    scene opened = open_country();
    double counts[3] = {0};
    for (int64_t n = 0; n < 96; n++) {
        meshed *own = mesh_of(&opened, FWL_AXES_WORLD, FWL_MESH_EXACT, chunk_at(n % 6, n / 6, 4));
        const double corner[2] = {(double)(n % 6 * 4 * QUADS), floor((double)n / 6) * 4 * QUADS};
        for (size_t i = 0; i < own->mesh.water_vertex_count; i += 7) {
            const double x = corner[0] + own->water[i][0];
            const double y = corner[1] + own->water[i][1];
            const float *flow = own->flows[i];
            const bool flows = sample_at(&opened, "flow", x, y) > 0;
            assert_near(fmaxf(own->depths[i], 0), sample_at(&opened, "water", x, y), 0);
            assert_near(hypotf(flow[0], flow[1]), flows, 1e-6);
            const double below = sample_at(&opened, "height", x + flow[0], y + flow[1]) +
                                 sample_at(&opened, "water", x + flow[0], y + flow[1]);
            counts[0] += !flows && own->depths[i] > 0;
            counts[1] += flows && own->depths[i] > 0.3 && below < own->water[i][2] - 1e-3;
            counts[2] += flows && own->depths[i] > 0.3 && below > own->water[i][2] + 1e-3;
        }
        free(own);
    }
    print_message("%.0f still, %.0f falling, %.0f rising\n", counts[0], counts[1], counts[2]);
    assert_true(counts[0] > 100 && counts[1] > 50 && counts[2] < counts[1] / 20);
    close_scene(&opened);
}

/// Of the vertices nearest to the middle lines of rivers with a width in a range, the share that is
/// under water. Those in the sea or a lake are left out.
static double wet_share(const scene *opened, uint32_t flags, double step, double least,
                        double most) {
    static float waters[SIDE * SIDE];
    static fwl_feature reaches[1024];
    double wet = 0;
    double all = 0;
    for (int64_t n = 0; n < 4; n++) {
        meshed *own = mesh_of(opened, FWL_AXES_WORLD, flags, chunk_at(n, 0, step));
        spread_water(own, step, false, waters);
        const double side = QUADS * step;
        const fwl_area area = {sizeof area, .kind = FWL_KIND_RIVER, .x = (double)n * side,
                               .width = side, .height = side};
        fwl_list list = {sizeof list, sizeof *reaches, reaches, COUNT(reaches), 0};
        assert_int_equal(fwl_list_features(opened->context, &area, &list, NULL), FWL_OK);
        assert_in_range(list.count, 0, COUNT(reaches));
        for (fwl_feature *reach = reaches; reach < reaches + list.count; reach++) {
            fwl_detail points[32];
            fwl_list line = {sizeof line, sizeof *points, points, COUNT(points), 0};
            fwl_feature same = {.size = sizeof same};
            assert_int_equal(fwl_describe(opened->context, &reach->id, &same, &line, NULL), FWL_OK);
            for (const fwl_detail *at = points; at < points + line.count; at++) {
                const double x = step * round(at->x / step);
                const double y = step * round(at->y / step);
                const double width = sample_at(opened, "river_width", x, y);
                const bool is_still =
                    sample_at(opened, "water", x, y) > 0 && sample_at(opened, "flow", x, y) == 0;
                if (x >= area.x && x < area.x + side && y >= 0 && y < side && width > least &&
                    width < most && !is_still && sample_at(opened, "flow", at->x, at->y) > 0) {
                    const size_t i = (size_t)((y * SIDE + x - area.x) / step);
                    wet += waters[i] > own->heights[i];
                    all++;
                }
            }
        }
        free(own);
    }
    print_message("%.0f of %.0f points are wet\n", wet, all);
    assert_true(all > 200);
    return wet / all;
}

static void a_river_narrower_than_the_step_is_unbroken_or_left_out(void **state) {
    (void)state;
    scene opened = open_country();
    assert_true(wet_share(&opened, 0, 8, 3, 8) == 1);
    assert_true(wet_share(&opened, FWL_MESH_EXACT, 8, 3, 8) < 0.9);
    assert_true(wet_share(&opened, 0, 16, 0, 5) == 0);
    close_scene(&opened);
}

/// One component of (b - a) x (c - a).
static double cross_along(float (*positions)[3], const uint32_t *triangle, size_t axis) {
    const float *a = positions[triangle[0]];
    const float *b = positions[triangle[1]];
    const float *c = positions[triangle[2]];
    const size_t u = (axis + 1) % 3;
    const size_t v = (axis + 2) % 3;
    return (double)(b[u] - a[u]) * (c[v] - a[v]) - (double)(b[v] - a[v]) * (c[u] - a[u]);
}

static void each_engine_has_its_axes_and_winding(void **state) {
    (void)state;
    // Up, north, north's sign, and the sign of the cross product along a front face's normal.
    static const int engines[][4] = {[FWL_AXES_WORLD] = {2, 1, 1, 1},
                                     [FWL_AXES_GLTF] = {1, 2, -1, 1},
                                     [FWL_AXES_GODOT] = {1, 2, -1, -1},
                                     [FWL_AXES_UNITY] = {1, 2, 1, 1},
                                     [FWL_AXES_UNREAL] = {2, 1, -1, -1}};
    scene opened = open_country();
    meshed *plain = mesh_of(&opened, FWL_AXES_WORLD, 0, chunk_at(0, 0, 16));
    for (fwl_axes axes = 0; axes < COUNT(engines); axes++) {
        const int *engine = engines[axes];
        meshed *own = mesh_of(&opened, axes, FWL_MESH_SKIRTS, chunk_at(0, 0, 16));
        assert_true(own->mesh.vertex_count == VERTICES && own->mesh.index_count == INDICES &&
                    own->mesh.water_index_count > 0);
        assert_true(own->positions[SIDE][engine[1]] == (float)(16 * engine[2]) &&
                    own->positions[SIDE][engine[0]] == plain->heights[SIDE]);
        assert_true(own->normals[9][engine[1]] == (float)engine[2] * plain->normals[9][1]);
        for (size_t n = 0; n < own->mesh.water_index_count; n += 3) {
            assert_true(
                cross_along(own->water, own->water_indices + n, (size_t)engine[0]) * engine[3] > 0);
        }
        for (size_t n = 0; n < INDICES; n += 3) {
            // The skirts face south, east, north and west.
            const size_t skirt =
                n / 6 < (size_t)QUADS * QUADS ? 0 : 1 + (n / 6 - (size_t)QUADS * QUADS) / QUADS;
            const int facing[][2] = {
                {engine[0], 1}, {engine[1], -engine[2]}, {0, 1}, {engine[1], engine[2]}, {0, -1}};
            assert_true(cross_along(own->positions, own->indices + n, (size_t)facing[skirt][0]) *
                            facing[skirt][1] * engine[3] >
                        0);
        }
        free(own);
    }
    free(plain);
    close_scene(&opened);
}

static void bad_arguments_are_refused_and_a_job_can_be_cancelled(void **state) {
    (void)state;
    enum { SIZE = sizeof(fwl_mesher_options) };
    scene opened = open_country();
    scene ring = open_scene(read_file("recipes/ring@1.json"), 1, NULL);
    fwl_mesher *mesher = NULL;
    fwl_error error;
    expect_failure(fwl_mesher_create(NULL, NULL, &mesher, &error), &error, "NULL");
    expect_failure(fwl_mesher_create(ring.world, NULL, &mesher, &error), &error, "ring");
    expect_failure(
        fwl_mesher_create(opened.world, &(fwl_mesher_options){SIZE, .axes = 9}, &mesher, &error),
        &error, "axes");
    expect_failure(
        fwl_mesher_create(opened.world, &(fwl_mesher_options){SIZE, .flags = 64}, &mesher, &error),
        &error, "flag");
    expect_failure(fwl_mesher_get_info(NULL, NULL, &error), &error, "NULL");
    for (uint64_t call = 1; !mesher; call++) {
        ledger book = {.refuse_at = call};
        const fwl_allocator allocator = allocator_for(&book);
        const fwl_status status = fwl_mesher_create(
            opened.world, &(fwl_mesher_options){SIZE, .allocator = &allocator}, &mesher, NULL);
        assert_int_equal(status, mesher ? FWL_OK : FWL_ERROR_MEMORY);
        fwl_mesher_destroy(mesher);
        assert_int_equal(book.bytes, 0);
    }
    expect_ok(fwl_mesher_create(opened.world, NULL, &mesher, &error), &error);
    meshed *own = new_buffers();
    fwl_chunk chunks[] = {chunk_at(0, 0, NAN), chunk_at(INT64_MAX / QUADS, 0, 1), chunk_at(0, 0, 1),
                          chunk_at(0, 0, 1), chunk_at(0, 0, 1)};
    static const char *const causes[] = {"step", "1e12", "even", "columns is 99",
                                         "vertex_capacity of 2145"};
    chunks[2].first_row = -1;
    chunks[3].columns = 99;
    chunks[4].columns = 64;
    for (size_t n = 0; n < COUNT(chunks); n++) {
        expect_failure(fwl_mesh_chunk(mesher, opened.context, &chunks[n], &own->mesh, &error),
                       &error, causes[n]);
    }
    const fwl_chunk chunk = chunk_at(0, 0, 4);
    expect_failure(fwl_mesh_chunk(mesher, NULL, &chunk, &own->mesh, &error), &error, "context");
    expect_failure(fwl_mesh_chunk(mesher, opened.context, NULL, &own->mesh, &error), &error,
                   "fwl_chunk");
    for (int calls = 1; calls <= 3; calls++) {
        own->mesh.proceed = go_on;
        own->mesh.proceed_user = &(patience){calls, 0};
        assert_int_equal(fwl_mesh_chunk(mesher, opened.context, &chunk, &own->mesh, NULL),
                         FWL_ERROR_CANCELLED);
    }
    free(own);
    fwl_mesher_destroy(mesher);
    close_scene(&ring);
    close_scene(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ground_is_the_worlds_at_any_distance),
        cmocka_unit_test(an_overlay_covers_the_biomes_and_a_sea_has_a_bed_of_sand),
        cmocka_unit_test(children_carry_their_parents_surface_and_each_of_its_trees_once),
        cmocka_unit_test(a_dock_stands_at_the_surface_of_its_water),
        cmocka_unit_test(an_instance_says_how_its_template_lies),
        cmocka_unit_test(neighbours_share_their_edges),
        cmocka_unit_test(rivers_flow_downhill_and_the_sea_is_still),
        cmocka_unit_test(a_river_narrower_than_the_step_is_unbroken_or_left_out),
        cmocka_unit_test(each_engine_has_its_axes_and_winding),
        cmocka_unit_test(bad_arguments_are_refused_and_a_job_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
