// Meshes of caves, against the world's own volumes, and against the chunks and boxes round them.
#include "support.h"

#include <farwold/farwold_mesh.h>

enum { QUADS = 40, VERTICES = 1 << 17, INDICES = 1 << 18, MOST_CORNERS = 1 << 21 };

typedef struct meshed {
    fwl_mesh mesh;
    float positions[VERTICES][3], normals[VERTICES][3], parent_heights[VERTICES];
    float water[VERTICES][3];
    uint8_t colors[VERTICES][4];
    uint16_t tiles[VERTICES];
    uint32_t indices[INDICES], water_indices[INDICES];
} meshed;

/// Triangles in the world.
typedef struct soup {
    double (*corners)[3];
    size_t count;
} soup;

/// A world, and an entrance in it.
typedef struct site {
    scene opened;
    fwl_feature mouth;
    ledger book;
    fwl_mesher *mesher;
    meshed *own;
    soup all;
    /// Of each corner, as it was gathered: its index in its mesh, and its tile.
    uint32_t vertices[MOST_CORNERS];
    uint16_t tiles[MOST_CORNERS];
} site;

static site *open_site(uint64_t seed, uint32_t flags) {
    site *at = allocate(1, sizeof *at);
    fwl_error error;
    at->opened = open_scene(read_file("recipes/caverns@1.json"), seed, NULL);
    at->mouth.size = sizeof at->mouth;
    const fwl_quest quest = {.size = sizeof quest, .name = "cave", .x = 1e9 * (double)(seed % 2)};
    expect_ok(fwl_locate(at->opened.context, &quest, &at->mouth, &error), &error);
    const fwl_allocator allocator = allocator_for(&at->book);
    const fwl_mesher_options options = {sizeof options, flags, QUADS, .allocator = &allocator};
    expect_ok(fwl_mesher_create(at->opened.world, &options, &at->mesher, &error), &error);
    meshed *own = at->own = allocate(1, sizeof *own);
    own->mesh = (fwl_mesh){.size = sizeof(fwl_mesh),
                           .vertex_capacity = VERTICES,
                           .index_capacity = INDICES,
                           .positions = *own->positions,
                           .normals = *own->normals,
                           .colors = *own->colors,
                           .indices = own->indices,
                           .water_positions = *own->water,
                           .water_indices = own->water_indices,
                           .tiles = own->tiles};
    at->all.corners = allocate(MOST_CORNERS, sizeof *at->all.corners);
    return at;
}

static void close_site(site *at) {
    fwl_mesher_destroy(at->mesher);
    close_scene(&at->opened);
    free(at->all.corners);
    free(at->own);
    free(at);
}

/// Chunk 0, 0 has its south-west corner in the mouth.
static fwl_chunk chunk_at(const site *at, int64_t column, int64_t row) {
    return (fwl_chunk){.size = sizeof(fwl_chunk),
                       .columns = QUADS,
                       .rows = QUADS,
                       .first_column = (int64_t)at->mouth.x / 2 * 2 + column * QUADS,
                       .first_row = (int64_t)at->mouth.y / 2 * 2 + row * QUADS,
                       .step = 1};
}

static void mesh_chunk(site *at, fwl_chunk chunk) {
    fwl_error error;
    const uint64_t calls = at->book.calls;
    at->own->mesh.parent_heights = at->own->parent_heights;
    expect_ok(fwl_mesh_chunk(at->mesher, at->opened.context, &chunk, &at->own->mesh, &error),
              &error);
    assert_int_equal(at->book.calls, calls);
}

/// A cube of samples with the mouth near its top.
static fwl_volume box_at(const site *at, uint32_t side) {
    return (fwl_volume){sizeof(fwl_volume),
                        side,
                        side,
                        side,
                        0.5,
                        0.5,
                        0.5,
                        1,
                        (int64_t)at->mouth.x - side / 2,
                        (int64_t)at->mouth.y - side / 2,
                        (int64_t)at->mouth.height - side * 3 / 4};
}

static void mesh_box(site *at, fwl_volume box) {
    fwl_error error;
    const uint64_t calls = at->book.calls;
    expect_ok(fwl_mesh_volume(at->mesher, at->opened.context, &box, &at->own->mesh, &error),
              &error);
    assert_int_equal(at->book.calls, calls);
}

static float *fill_box(const site *at, const char *channel, fwl_volume box) {
    const size_t count = (size_t)box.columns * box.rows * box.slices;
    float *values = allocate(count, sizeof *values);
    const fwl_output output =
        floats_for(find(&at->opened, FWL_KIND_CHANNEL, channel), values, count);
    fwl_error error;
    expect_ok(fwl_fill_volume(at->opened.context, &box, &output, 1, &error), &error);
    return values;
}

static float value_at(const site *at, const char *channel, const double place[3]) {
    float *values = fill_box(
        at, channel,
        (fwl_volume){sizeof(fwl_volume), 1, 1, 1, place[0], place[1], place[2], .step = 1});
    const float value = *values;
    free(values);
    return value;
}

/// Adds the mesh as docs/streaming.md morphs it, with a share of `morph[0]` at the mouth that
/// grows by `morph[1]` for each unit to the north-east.
static void gather(site *at, const double corner[3], const double morph[2]) {
    const meshed *own = at->own;
    assert_true(at->all.count + own->mesh.index_count <= MOST_CORNERS);
    for (uint32_t n = 0; n < own->mesh.index_count; n++) {
        assert_true(own->indices[n] < own->mesh.vertex_count);
        const float *position = own->positions[own->indices[n]];
        const double parent[] = {corner[0] + roundf(position[0]), corner[1] + roundf(position[1]),
                                 own->parent_heights[own->indices[n]]};
        const double share =
            morph ? morph[0] + morph[1] * (parent[0] - at->mouth.x + parent[1] - at->mouth.y) : 1;
        for (size_t axis = 0; axis < 3; axis++) {
            const double place = corner[axis] + position[axis];
            at->all.corners[at->all.count][axis] =
                morph ? parent[axis] + (place - parent[axis]) * share : place;
        }
        at->vertices[at->all.count] = own->indices[n];
        at->tiles[at->all.count++] = own->tiles[own->indices[n]];
    }
}

static void gather_chunks(site *at, const double morph[2]) {
    at->all.count = 0;
    for (int64_t n = 0; n < 4; n++) {
        const fwl_chunk chunk = chunk_at(at, n % 2 - 1, n / 2 - 1);
        mesh_chunk(at, chunk);
        gather(at, (const double[]){(double)chunk.first_column, (double)chunk.first_row, 0}, morph);
    }
}

typedef struct edge {
    double ends[2][3];
    int way;
} edge;

static int compare_numbers(const double *a, const double *b, size_t count) {
    for (size_t n = 0; n < count; n++) {
        if (a[n] != b[n]) {
            return a[n] < b[n] ? -1 : 1;
        }
    }
    return 0;
}

static int compare_edges(const void *a, const void *b) {
    const edge *one = a;
    const edge *other = b;
    const int order = compare_numbers(one->ends[0], other->ends[0], 3);
    return order ? order : compare_numbers(one->ends[1], other->ends[1], 3);
}

/// As many triangles go each way along every edge, unless it is on a side of the box.
static void expect_no_crack(const soup *all, const double low[3], const double high[3]) {
    edge *edges = allocate(all->count, sizeof *edges);
    for (size_t n = 0; n < all->count; n++) {
        const double *from = all->corners[n];
        const double *to = all->corners[n % 3 == 2 ? n - 2 : n + 1];
        edges[n].way = compare_numbers(from, to, 3);
        memcpy(edges[n].ends[edges[n].way > 0], from, sizeof *edges->ends);
        memcpy(edges[n].ends[edges[n].way <= 0], to, sizeof *edges->ends);
    }
    qsort(edges, all->count, sizeof *edges, compare_edges);
    int sum = 0;
    for (const edge *own = edges; own < edges + all->count; own++) {
        sum += own->way;
        if (own + 1 < edges + all->count && compare_edges(own, own + 1) == 0) {
            continue;
        }
        bool is_on_side = false;
        for (size_t axis = 0; axis < 3; axis++) {
            is_on_side |= fmax(own->ends[0][axis], own->ends[1][axis]) < low[axis] + 0.5 ||
                          fmin(own->ends[0][axis], own->ends[1][axis]) > high[axis] - 0.5;
        }
        if (sum != 0 && !is_on_side) {
            fail_msg("a crack at %.2f, %.2f, %.2f", own->ends[0][0], own->ends[0][1],
                     own->ends[0][2]);
        }
        sum = 0;
    }
    free(edges);
}

/// Of the triangles over a place, those that face up less those that face down: 1 in rock.
static int winding_at(const soup *all, const double place[3]) {
    int winding = 0;
    for (size_t first = 0; first < all->count; first += 3) {
        double(*c)[3] = all->corners + first;
        if (fabs(c[0][0] - place[0]) > 3) {
            continue;
        }
        double areas[3];
        for (size_t n = 0; n < 3; n++) {
            const double *a = c[(n + 1) % 3];
            const double *b = c[(n + 2) % 3];
            areas[n] =
                (a[0] - place[0]) * (b[1] - place[1]) - (a[1] - place[1]) * (b[0] - place[0]);
        }
        if (areas[0] * areas[1] > 0 && areas[1] * areas[2] > 0 &&
            (areas[0] * c[0][2] + areas[1] * c[1][2] + areas[2] * c[2][2]) /
                    (areas[0] + areas[1] + areas[2]) >
                place[2]) {
            winding += areas[0] > 0 ? 1 : -1;
        }
    }
    return winding;
}

static void chunks_have_no_crack_at_any_morph_and_enclose_the_rock(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= seeds_to_try(6, 2); seed++) {
        site *at = open_site(seed, FWL_MESH_CAVES | (seed % 3 == 2 ? FWL_MESH_BLOCKS : 0));
        const fwl_chunk first = chunk_at(at, -1, -1);
        const double low[] = {(double)first.first_column, (double)first.first_row, -1e9};
        const double high[] = {low[0] + 2 * QUADS, low[1] + 2 * QUADS, 1e9};
        gather_chunks(at, (const double[]){0.5, 1.0 / 256});
        expect_no_crack(&at->all, low, high);
        gather_chunks(at, NULL);
        expect_no_crack(&at->all, low, high);
        uint64_t random = seed;
        for (int tries = 0, in_caves = 0; in_caves < 40; tries++) {
            assert_true(tries < 100000);
            const double place[] = {low[0] + 1 + (2 * QUADS - 2) * next_random(&random),
                                    low[1] + 1 + (2 * QUADS - 2) * next_random(&random),
                                    at->mouth.height + 15 - 40 * next_random(&random)};
            const float density = value_at(at, "density", place);
            if (fabsf(density) > 1.2 && (density < 0 || tries % 16 == 0)) {
                assert_int_equal(winding_at(&at->all, place), density > 0);
                in_caves += density < 0 && value_at(at, "depth", place) > 0;
            }
        }
        close_site(at);
    }
}

/// So it meets a coarser neighbour as plain ground does, and from afar has no hole.
static void at_a_morph_of_0_a_chunk_is_its_parents_ground(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 2; seed++) {
        site *at = open_site(seed, FWL_MESH_CAVES | (seed == 2 ? FWL_MESH_BLOCKS : 0));
        fwl_chunk chunk = chunk_at(at, 0, 0);
        mesh_chunk(at, chunk);
        gather(at, (const double[]){0, 0, 0}, (const double[]){0, 0});
        assert_true(at->all.count > (size_t)6 * QUADS * QUADS);
        chunk.lod = 1;
        mesh_chunk(at, chunk);
        assert_int_equal(at->own->mesh.index_count, 6 * QUADS * QUADS);
        int covers[QUADS][QUADS][2] = {{{0}}};
        for (size_t first = 0; first < at->all.count; first += 3) {
            double(*c)[3] = at->all.corners + first;
            for (size_t n = 0; n < 3; n++) {
                assert_true(c[n][2] ==
                            at->own->parent_heights[(int)(c[n][1] * (QUADS + 1) + c[n][0])]);
            }
            const double area = (c[1][0] - c[0][0]) * (c[2][1] - c[0][1]) -
                                (c[1][1] - c[0][1]) * (c[2][0] - c[0][0]);
            const int x = (int)(c[0][0] + c[1][0] + c[2][0]);
            const int y = (int)(c[0][1] + c[1][1] + c[2][1]);
            if (area != 0) {
                assert_int_equal(x % 3 + y % 3, 3);
                covers[y / 3][x / 3][x % 3 - 1] += (int)area;
            }
        }
        for (size_t n = 0; n < 2 * (size_t)QUADS * QUADS; n++) {
            assert_int_equal(covers[n / 2 / QUADS][n / 2 % QUADS][n % 2], 1);
        }
        close_site(at);
    }
}

static void no_skirt_hangs_into_a_cave(void **state) {
    (void)state;
    site *at = open_site(4, FWL_MESH_CAVES | FWL_MESH_SKIRTS);
    const uint32_t first = (QUADS + 1) * (QUADS + 1);
    uint32_t used = 0;
    gather_chunks(at, NULL);
    for (size_t n = 0; n < at->all.count; n++) {
        if (at->vertices[n] >= first && at->vertices[n] < first + 4 * QUADS) {
            assert_true(value_at(at, "density", at->all.corners[n]) > 0);
            used++;
        }
    }
    assert_in_range(used, 3 * 4 * 3 * QUADS, 3 * 4 * 4 * QUADS - 1);
    close_site(at);
}

static void no_spike_of_a_cliff_juts_into_an_opening(void **state) {
    (void)state;
    site *at = open_site(7, FWL_MESH_CAVES);
    const fwl_quest quest = {.size = sizeof quest, .name = "cave"};
    assert_int_equal(fwl_locate(at->opened.context, &quest, &at->mouth, NULL), FWL_OK);
    uint32_t moved = 0;
    float least = 0;
    gather_chunks(at, NULL);
    for (size_t n = 0; n < at->all.count; n++) {
        const double *place = at->all.corners[n];
        if (at->tiles[n] == FWL_MESH_NO_TILE &&
            hypot(place[0] - at->mouth.x, place[1] - at->mouth.y) < 12) {
            least = fminf(least, value_at(at, "density", place));
            moved += fabsf(value_at(at, "depth", place)) > 1;
        }
    }
    assert_true(least > -0.6 && moved > 0);
    close_site(at);
}

static void smooth_boxes_fit_and_lie_on_the_surface(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= seeds_to_try(3, 1); seed++) {
        site *at = open_site(seed, 0);
        const meshed *own = at->own;
        const fwl_volume whole = box_at(at, 50);
        const double low[] = {(double)whole.first_column, (double)whole.first_row,
                              (double)whole.first_slice};
        mesh_box(at, whole);
        const uint32_t index_count = own->mesh.index_count;
        double error = 0;
        double rise = 0;
        for (uint32_t n = 0; n < 200; n++) {
            const uint32_t vertex = n * own->mesh.vertex_count / 200;
            double place[3];
            double before[3];
            for (size_t axis = 0; axis < 3; axis++) {
                place[axis] = low[axis] + own->positions[vertex][axis];
                before[axis] = place[axis] + 0.5 * own->normals[vertex][axis];
            }
            error += fabsf(value_at(at, "density", place)) / 200;
            rise += value_at(at, "density", before) / 200;
            assert_true(entry_of(&at->opened, FWL_KIND_TILE, own->tiles[vertex]).flags &
                        FWL_ENTRY_SOLID);
        }
        assert_true(error < 0.1 && rise < -0.35);
        for (uint32_t n = 0; n < 8; n++) {
            const uint32_t from[] = {n % 2 * 7, n / 2 % 2 * 25, n / 4 * 37};
            fwl_volume part = whole;
            part.first_column += from[0];
            part.first_row += from[1];
            part.first_slice += from[2];
            part.columns = from[0] ? 43 : 7;
            part.rows = 25;
            part.slices = from[2] ? 13 : 37;
            mesh_box(at, part);
            gather(at, (const double[]){low[0] + from[0], low[1] + from[1], low[2] + from[2]},
                   NULL);
        }
        assert_int_equal(at->all.count, index_count);
        expect_no_crack(&at->all, low, (const double[]){low[0] + 50, low[1] + 50, low[2] + 50});
        close_site(at);
    }
}

static void merged_faces_cover_each_open_side_of_a_block_once(void **state) {
    (void)state;
    enum { SIDE = 45, WIDE = SIDE + 2 };
    static const int STRIDES[] = {1, WIDE, WIDE * WIDE};
    site *at = open_site(3, FWL_MESH_BLOCKS);
    const meshed *own = at->own;
    fwl_volume box = box_at(at, SIDE);
    mesh_box(at, box);
    box.columns = box.rows = box.slices = WIDE;
    box.x = box.y = box.z = -0.5;
    float *blocks = fill_box(at, "block", box);
    uint8_t(*covers)[6] = allocate((size_t)WIDE * WIDE * WIDE, sizeof *covers);
    for (const uint32_t *quad = own->indices; quad < own->indices + own->mesh.index_count;
         quad += 6) {
        const float *a = own->positions[quad[0]];
        const float *b = own->positions[quad[1]];
        const float *c = own->positions[quad[2]];
        const float *normal = own->normals[*quad];
        const int axis = normal[0] != 0 ? 0 : normal[1] != 0 ? 1 : 2;
        const int u = (axis + 1) % 3;
        const int v = (axis + 2) % 3;
        assert_true(((b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u])) * normal[axis] >
                    0);
        for (int i = (int)a[u]; i < (int)c[u]; i++) {
            for (int j = (int)a[v]; j < (int)c[v]; j++) {
                const int cube = ((int)a[axis] + (normal[axis] < 0)) * STRIDES[axis] +
                                 (i + 1) * STRIDES[u] + (j + 1) * STRIDES[v];
                covers[cube][2 * axis + (normal[axis] > 0)]++;
                assert_int_equal(own->tiles[*quad], blocks[cube]);
            }
        }
    }
    const float air = (float)find(&at->opened, FWL_KIND_TILE, "air");
    const float water = (float)find(&at->opened, FWL_KIND_TILE, "water");
    uint32_t faces = 0;
    for (int n = 0; n < SIDE * SIDE * SIDE * 6; n++) {
        const int cube = n / 6 % SIDE + 1 + (n / 6 / SIDE % SIDE + 1) * WIDE +
                         (n / 6 / SIDE / SIDE + 1) * WIDE * WIDE;
        const float next = blocks[cube + (n % 2 ? 1 : -1) * STRIDES[n % 6 / 2]];
        assert_int_equal(covers[cube][n % 6], blocks[cube] != air && blocks[cube] != water &&
                                                  (next == air || next == water));
        faces += covers[cube][n % 6];
    }
    assert_in_range(own->mesh.index_count / 6, 1, faces * 2 / 3);
    free(covers);
    free(blocks);
    close_site(at);
}

static void daylight_is_full_outside_and_gone_deep_in_a_cave(void **state) {
    (void)state;
    site *at = open_site(6, FWL_MESH_CAVES);
    const meshed *own = at->own;
    uint32_t dim = 0;
    uint32_t dark = 0;
    for (int64_t n = 0; n < 16; n++) {
        const fwl_chunk chunk = chunk_at(at, n % 4 - 2, n / 4 - 2);
        mesh_chunk(at, chunk);
        for (uint32_t vertex = 0; vertex < own->mesh.vertex_count; vertex++) {
            const uint8_t light = own->colors[vertex][3];
            const bool is_ground = vertex < (QUADS + 1) * (QUADS + 1);
            assert_int_equal(own->tiles[vertex] == FWL_MESH_NO_TILE, is_ground);
            assert_true(!is_ground || light == 255);
            dim += light > 0 && light < 255;
            if (own->positions[vertex][2] <
                fminf(own->parent_heights[vertex], at->mouth.height) - 30) {
                assert_int_equal(light, 0);
                dark++;
            }
        }
    }
    assert_true(dim > 100 && dark > 100);
    close_site(at);
}

static void caves_that_overflow_the_buffers_say_what_they_need(void **state) {
    (void)state;
    site *at = open_site(2, FWL_MESH_CAVES);
    fwl_mesh *mesh = &at->own->mesh;
    const fwl_chunk chunk = chunk_at(at, 0, 0);
    fwl_error error;
    mesh_chunk(at, chunk);
    const fwl_mesh whole = *mesh;
    for (uint32_t n = 0; n < 3; n++) {
        // Buffers of just that size, for the sanitizers.
        fwl_mesh tight = {sizeof tight, .vertex_capacity = whole.vertex_count - (n == 0),
                          .index_capacity = whole.index_count - (n == 1)};
        tight.positions = allocate(tight.vertex_capacity, 3 * sizeof(float));
        tight.indices = allocate(tight.index_capacity, sizeof(uint32_t));
        const fwl_status status =
            fwl_mesh_chunk(at->mesher, at->opened.context, &chunk, &tight, &error);
        if (n < 2) {
            expect_failure(status, &error, "this chunk needs a vertex_capacity of");
        } else {
            expect_ok(status, &error);
            assert_memory_equal(tight.indices, whole.indices, whole.index_count * sizeof(uint32_t));
        }
        assert_true(tight.vertex_count == whole.vertex_count &&
                    tight.index_count == whole.index_count);
        free(tight.positions);
        free(tight.indices);
    }
    close_site(at);
}

static void bad_volumes_are_refused_and_a_job_can_be_cancelled(void **state) {
    (void)state;
    site *at = open_site(2, 0);
    fwl_context *context = at->opened.context;
    fwl_mesh *mesh = &at->own->mesh;
    const fwl_volume good = box_at(at, 32);
    fwl_error error;
    fwl_volume box = good;
    box.first_slice = INT64_MAX;
    expect_failure(fwl_mesh_volume(at->mesher, context, &box, mesh, &error), &error, "outside");
    box = good;
    box.step = NAN;
    expect_failure(fwl_mesh_volume(at->mesher, context, &box, mesh, &error), &error, "step");
    box = good;
    box.rows = UINT32_MAX;
    expect_failure(fwl_mesh_volume(at->mesher, context, &box, mesh, &error), &error, "samples");
    box.rows = 0;
    mesh_box(at, box);
    assert_int_equal(mesh->vertex_count, 0);
    fwl_mesh other = {.size = sizeof other};
    expect_failure(fwl_mesh_volume(at->mesher, context, &good, &other, &error), &error,
                   "this volume needs");
    other.heights = at->own->parent_heights;
    expect_failure(fwl_mesh_volume(at->mesher, context, &good, &other, &error), &error, "heights");
    mesh->proceed = go_on;
    mesh->proceed_user = &(patience){1, 0};
    assert_int_equal(fwl_mesh_volume(at->mesher, context, &good, mesh, NULL), FWL_ERROR_CANCELLED);
    close_site(at);

    scene plain =
        open_scene(json("{'format': 1, 'biomes': [{'name': 'a', 'height': 1}]}"), 1, NULL);
    fwl_mesher *mesher = NULL;
    expect_ok(fwl_mesher_create(plain.world, NULL, &mesher, &error), &error);
    expect_failure(fwl_mesh_volume(mesher, plain.context, &good, &other, &error), &error, "caves");
    fwl_mesher_destroy(mesher);
    close_scene(&plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_have_no_crack_at_any_morph_and_enclose_the_rock),
        cmocka_unit_test(at_a_morph_of_0_a_chunk_is_its_parents_ground),
        cmocka_unit_test(no_skirt_hangs_into_a_cave),
        cmocka_unit_test(no_spike_of_a_cliff_juts_into_an_opening),
        cmocka_unit_test(smooth_boxes_fit_and_lie_on_the_surface),
        cmocka_unit_test(merged_faces_cover_each_open_side_of_a_block_once),
        cmocka_unit_test(daylight_is_full_outside_and_gone_deep_in_a_cave),
        cmocka_unit_test(caves_that_overflow_the_buffers_say_what_they_need),
        cmocka_unit_test(bad_volumes_are_refused_and_a_job_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
