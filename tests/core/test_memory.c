// Each allocation refused in turn. In the sanitizers' build every piece of an arena is one.
#include "exploring.h"
#include "touring.h"

typedef struct trip {
    const itinerary *plan;
    const char *text;
    ledger book;
    scene opened;
    diary kept;
} trip;

typedef fwl_status step(trip *now);

static fwl_status parse(trip *now) {
    const fwl_allocator allocator = allocator_for(&now->book);
    const fwl_recipe_options options = {.size = sizeof options, .allocator = &allocator};
    return fwl_recipe_parse(now->text, strlen(now->text), &options, &now->opened.recipe,
                            &now->kept.error);
}

static fwl_status parse_syntax(trip *now) {
    const fwl_allocator allocator = allocator_for(&now->book);
    const fwl_recipe_options options = {.size = sizeof options, .allocator = &allocator};
    fwl_syntax_node *root = NULL;
    const fwl_status status =
        fwl_syntax_parse(now->text, strlen(now->text), &options, &root, &now->kept.error);
    fwl_syntax_destroy(root);
    return status;
}

static fwl_status create_world(trip *now) {
    return fwl_world_create(now->opened.recipe, 1, NULL, &now->opened.world, &now->kept.error);
}

static fwl_status create_painted_world(trip *now) {
    static const float pixels[64 * 64] = {1};
    const fwl_raster raster = {sizeof raster, 64, 64, "mask", pixels};
    const fwl_world_options options = {
        .size = sizeof options, .raster_count = 1, .rasters = &raster};
    return fwl_world_create(now->opened.recipe, 1, &options, &now->opened.world, &now->kept.error);
}

static fwl_status create_context(trip *now) {
    return fwl_context_create(now->opened.world, NULL, &now->opened.context, &now->kept.error);
}

static fwl_status survey_once(trip *now) {
    return survey_spawn(&now->opened, &now->kept);
}

static fwl_status search_once(trip *now) {
    return search_seeds(&now->opened, now->plan, &now->kept);
}

/// Tries the step on the same objects until it has all its memory.
/// @return How many refusals it took.
static uint64_t starve(trip *now, step *take, uint64_t stride) {
    const uint64_t bytes = now->book.bytes;
    const scene before = now->opened;
    for (uint64_t refusals = 0;; refusals++) {
        now->book.calls = 0;
        now->book.refuse_at = 1 + refusals * stride;
        now->kept = (diary){0};
        const fwl_status status = take(now);
        if (now->book.calls < now->book.refuse_at) {
            expect_ok(status, &now->kept.error);
            now->book.refuse_at = 0;
            return refusals;
        }
        assert_int_equal(status, FWL_ERROR_MEMORY);
        assert_int_equal(now->kept.error.status, FWL_ERROR_MEMORY);
        assert_contains(now->kept.error.message, "memory");
        assert_int_equal(now->book.bytes, bytes);
        assert_memory_equal(&now->opened, &before, sizeof before);
    }
}

static void finish(trip *now) {
    close_scene(&now->opened);
    assert_int_equal(now->book.bytes, 0);
}

static void a_refusal_is_a_clean_error_and_the_objects_give_the_same_answers(void **state) {
    (void)state;
    static step *const steps[] = {parse, create_world, create_context, survey_once, search_once};
    uint64_t refusals[COUNT(steps)] = {0};
    for (const itinerary *plan = ITINERARIES; plan->path; plan++) {
        trip now = {.plan = plan, .text = read_file(plan->path)};
        for (size_t n = 0; n < COUNT(steps); n++) {
            refusals[n] += starve(&now, steps[n], 1);
        }
        scene untroubled = open_scene(now.text, 1, NULL);
        const diary after = tour(&now.opened, plan);
        expect_ok(after.error.status, &after.error);
        assert_int_equal(after.hash, tour(&untroubled, plan).hash);
        close_scene(&untroubled);
        finish(&now);
    }
    for (size_t n = 0; n < COUNT(steps); n++) {
        print_message("refusals in step %zu: %llu\n", n + 1, (unsigned long long)refusals[n]);
        assert_true(refusals[n] > 0);
    }
}

static void a_raster_may_be_refused_too(void **state) {
    (void)state;
    trip now = {.text = read_file("tests/recipes/expressions.json")};
    assert_int_equal(parse(&now), FWL_OK);
    assert_true(starve(&now, create_painted_world, 1) >= 2);
    finish(&now);
    trip smoothed = {.text = read_file("tests/recipes/drawn.json")};
    assert_true(starve(&smoothed, parse, 1) >= 2);
    assert_true(starve(&smoothed, create_painted_world, 1) >= 3);
    finish(&smoothed);
}

static void a_syntax_tree_may_be_refused_too(void **state) {
    (void)state;
    trip now = {.text = read_file("tests/recipes/expressions.json")};
    assert_true(starve(&now, parse_syntax, 1) >= 2);
    finish(&now);
}

static void the_largest_recipe_may_be_refused_all_along(void **state) {
    (void)state;
    enum { MOST_REFUSALS = 64 };
    trip now = {.text = read_file(SURVIVAL)};
    assert_int_equal(parse(&now), FWL_OK);
    finish(&now);
    now.opened = (scene){0};
    assert_true(starve(&now, parse, 1 + now.book.calls / MOST_REFUSALS) > 8);
    starve(&now, create_world, 1);
    starve(&now, create_context, 1);
    finish(&now);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refusal_is_a_clean_error_and_the_objects_give_the_same_answers),
        cmocka_unit_test(a_raster_may_be_refused_too),
        cmocka_unit_test(a_syntax_tree_may_be_refused_too),
        cmocka_unit_test(the_largest_recipe_may_be_refused_all_along),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
