// Recipes and worlds shared between threads. `.ci/sanitize` runs this under ThreadSanitizer too.
#include "touring.h"

#include <pthread.h>
#include <stdatomic.h>

enum { THREADS = 2 };

typedef struct tourist {
    scene shared;
    const itinerary *plan;
    diary kept;
} tourist;

static void *go_on_tour(void *argument) {
    tourist *each = argument;
    if (!fwl_context_create(each->shared.world, NULL, &each->shared.context, &each->kept.error)) {
        each->kept = tour(&each->shared, each->plan);
    }
    fwl_context_destroy(each->shared.context);
    return NULL;
}

/// The threads go first, so that they would be the ones to fill anything that is filled lazily.
static void threads_that_share_a_world_get_the_answers_of_one_alone(void **state) {
    (void)state;
    uint64_t features = 0;
    for (const itinerary *plan = ITINERARIES; plan->path; plan++) {
        scene opened = open_scene(read_file(plan->path), 1, NULL);
        tourist tourists[THREADS];
        pthread_t threads[THREADS];
        for (size_t n = 0; n < THREADS; n++) {
            tourists[n] = (tourist){.shared = opened, .plan = plan};
            assert_int_equal(pthread_create(&threads[n], NULL, go_on_tour, &tourists[n]), 0);
        }
        for (size_t n = 0; n < THREADS; n++) {
            pthread_join(threads[n], NULL);
        }
        const diary alone = tour(&opened, plan);
        for (size_t n = 0; n < THREADS; n++) {
            expect_ok(tourists[n].kept.error.status, &tourists[n].kept.error);
            assert_int_equal(tourists[n].kept.hash, alone.hash);
        }
        features += alone.features;
        close_scene(&opened);
    }
    assert_true(features > 20);
}

/// Relaxed, so the two fills take turns and trip no assertion, yet nothing orders them.
static atomic_bool has_filled;

/// A race on purpose, to show that the sanitizer sees into the library.
static void *fill_on_a_shared_context(void *argument) {
    float height = 0;
    const fwl_grid grid = grid_of(0, 0, 1, 1, 1);
    const fwl_output output = floats_for(0, &height, 1);
    fwl_fill_grid(argument, &grid, &output, 1, NULL);
    atomic_store_explicit(&has_filled, true, memory_order_relaxed);
    return NULL;
}

static void race(void) {
    scene opened = open_scene(read_file(ITINERARIES->path), 1, NULL);
    pthread_t thread;
    pthread_create(&thread, NULL, fill_on_a_shared_context, opened.context);
    while (!atomic_load_explicit(&has_filled, memory_order_relaxed)) {
    }
    fill_on_a_shared_context(opened.context);
    pthread_join(thread, NULL);
    close_scene(&opened);
}

int main(int count, char **arguments) {
    if (count == 2 && strcmp(arguments[1], "--race") == 0) {
        race();
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_that_share_a_world_get_the_answers_of_one_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
