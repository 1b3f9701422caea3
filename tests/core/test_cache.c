// A context's cache: how much it reserves, and how much of that it touches.
#include "support.h"

enum { PAGE = 4096, UNTOUCHED = 0xA5, MIB = 1 << 20, CHUNK = 64 };

/// The largest allocation is the cache's.
typedef struct largest {
    unsigned char *memory;
    uint64_t bytes;
} largest;

static void *allocate_marked(void *user, uint64_t bytes) {
    largest *cache = user;
    unsigned char *memory = memset(allocate((size_t)bytes, 1), UNTOUCHED, (size_t)bytes);
    *cache = bytes > cache->bytes ? (largest){memory, bytes} : *cache;
    return memory;
}

static void release_marked(void *user, void *memory, uint64_t bytes) {
    (void)user;
    (void)bytes;
    free(memory);
}

static scene open_marked(const char *text, uint64_t cache_bytes, const fwl_allocator *allocator) {
    const fwl_context_options options = {sizeof options, cache_bytes, allocator};
    scene opened = open_scene(text, 1, NULL);
    fwl_context_destroy(opened.context);
    assert_int_equal(fwl_context_create(opened.world, &options, &opened.context, NULL), FWL_OK);
    return opened;
}

/// Each player in turn gets a chunk, `stride` east of the last.
/// @return The MiB touched.
static double serve(uint64_t cache_bytes, int players, int chunks, double stride,
                    double *reserved) {
    largest cache = {0};
    const fwl_allocator allocator = {allocate_marked, release_marked, &cache};
    scene opened = open_marked(read_file("recipes/highlands@2.json"), cache_bytes, &allocator);
    for (int n = 0; n < players * chunks; n++) {
        const int chunk = n / players;
        free(sample(&opened, "height", grid_of(chunk * stride, n % players * 1e6, 1, CHUNK, 2)));
    }
    double touched = 0;
    for (uint64_t at = PAGE; at + PAGE < cache.bytes; at += PAGE) {
        touched += cache.memory[at] != UNTOUCHED ? (double)PAGE / MIB : 0;
    }
    *reserved = (double)cache.bytes / MIB;
    print_message("%d players touch %.1f of %.1f MiB\n", players, touched, *reserved);
    close_scene(&opened);
    return touched;
}

static void a_traveller_touches_little_and_a_crowd_what_it_needs(void **state) {
    (void)state;
    skip_if_brief();
    double reserved = 0;
    const double alone = serve(0, 1, 150, 900, &reserved);
    assert_true(alone > 1 && alone < 12);
    assert_true(reserved > 64 && reserved < 128.1);
    assert_true(serve(0, 20, 3, CHUNK, &reserved) > 1.5 * alone);
}

static void the_callers_budget_bounds_it(void **state) {
    (void)state;
    double reserved = 0;
    assert_true(serve(10 * (uint64_t)MIB, 20, 2, CHUNK, &reserved) > 7);
    assert_near(reserved, 10, 0.1);
}

/// Finding the roads near each player reads more land than the cache holds for all of them.
static void a_crowd_among_roads_stops_making_patches(void **state) {
    (void)state;
    // It reads the gaps that the sanitizers put between the cache's parts.
    skip_if_brief();
    enum { PLAYERS = 16, ROUNDS = 7, BUDGET = 24 * MIB };
    largest cache = {0};
    const fwl_allocator allocator = {allocate_marked, release_marked, &cache};
    scene opened = open_marked(read_file("recipes/continents@2.json"), BUDGET, &allocator);
    unsigned char *before = allocate(BUDGET, 1);
    for (int round = 0; round < ROUNDS; round++) {
        memcpy(before, cache.memory, BUDGET);
        for (int n = 1; n <= PLAYERS; n++) {
            free(sample(&opened, "height", grid_of(0, n * 1e6, 1, CHUNK, 2)));
        }
    }
    assert_int_equal(memcmp(before, cache.memory, BUDGET), 0);
    free(before);
    close_scene(&opened);
}

/// Each node of the rivers makes patches of its own, which are far more than the cache holds.
static void what_rivers_read_does_not_push_them_out(void **state) {
    (void)state;
    skip_if_brief();
    enum { BUDGET = 32 * MIB };
    static const char *const keys[] = {"'smallest_patch':25", "'blend':{'radius':8}"};
    unsigned char *before = allocate(BUDGET, 1);
    for (size_t n = 0; n < COUNT(keys); n++) {
        largest cache = {0};
        const fwl_allocator allocator = {allocate_marked, release_marked, &cache};
        scene opened = open_marked(
            json("{'format':1,%s,'rivers':{'spacing':512},"
                 "'fields':{'f':{'noise':'perlin','scale':900,'range':[1,90]}},"
                 "'biomes':[{'name':'a','when':'f>45','height':'f+1'},{'name':'b','height':'f'}]}",
                 keys[n]),
            BUDGET, &allocator);
        // The cache grows in the first rounds.
        for (int round = 0; round < 6; round++) {
            memcpy(before, cache.memory, BUDGET);
            for (int player = 0; player < 4; player++) {
                free(sample(&opened, "flow", grid_of(0, player * 1e6, 1, CHUNK, 2)));
            }
        }
        size_t changed = 0;
        for (size_t at = 0; at < BUDGET; at += PAGE) {
            changed += memcmp(before + at, cache.memory + at, PAGE) != 0;
        }
        print_message("%zu pages changed\n", changed);
        assert_true(changed < 16);
        close_scene(&opened);
    }
    free(before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_traveller_touches_little_and_a_crowd_what_it_needs),
        cmocka_unit_test(the_callers_budget_bounds_it),
        cmocka_unit_test(a_crowd_among_roads_stops_making_patches),
        cmocka_unit_test(what_rivers_read_does_not_push_them_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
