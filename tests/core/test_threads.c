// Worlds and edits shared between threads. `.ci/sanitize` runs this under ThreadSanitizer too.
#include "editing.h"
#include "touring.h"

#include <pthread.h>
#include <sched.h>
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
    uint64_t listed = 0;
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
        listed += alone.features;
        close_scene(&opened);
    }
    assert_true(listed > 20);
}

enum { SNAPSHOTS = 40, EDITED_SIDE = 40 };

/// Snapshot n has the ground raised n + 1 times.
typedef struct edit_reader {
    const fwl_world *world;
    _Atomic(fwl_edits *) snapshots[SNAPSHOTS];
    size_t right_samples;
} edit_reader;

static void *read_snapshots(void *argument) {
    edit_reader *reader = argument;
    float heights[EDITED_SIDE * EDITED_SIDE] = {0};
    const fwl_grid grid = grid_of(-20, -20, 1, EDITED_SIDE, EDITED_SIDE);
    const fwl_output output = floats_for(0, heights, COUNT(heights));
    fwl_context *context = NULL;
    fwl_context_create(reader->world, NULL, &context, NULL);
    for (size_t n = 0; n < SNAPSHOTS; n++) {
        while (!reader->snapshots[n]) {
            sched_yield();
        }
        fwl_context_set_edits(context, reader->snapshots[n], NULL);
        fwl_edits_destroy(reader->snapshots[n]);
        fwl_fill_grid(context, &grid, &output, 1, NULL);
        for (size_t i = 0; i < COUNT(heights); i++) {
            reader->right_samples += heights[i] == (float)(11 + n);
        }
    }
    fwl_context_destroy(context);
    return NULL;
}

static void readers_keep_their_snapshots_while_the_edits_change_and_end(void **state) {
    (void)state;
    edited_scene own = open_edited(flat_recipe());
    edit_reader readers[THREADS] = {0};
    pthread_t threads[THREADS];
    for (size_t n = 0; n < THREADS; n++) {
        readers[n].world = own.scene.world;
        assert_int_equal(pthread_create(&threads[n], NULL, read_snapshots, &readers[n]), 0);
    }
    for (size_t turn = 0; turn < SNAPSHOTS; turn++) {
        make_edit(&own, (fwl_edit){0, FWL_EDIT_RAISE, .radius = 30, .height = 1});
        for (size_t n = 0; n < THREADS; n++) {
            fwl_edits *copy = NULL;
            assert_int_equal(fwl_edits_copy(own.edits, &copy, NULL), FWL_OK);
            readers[n].snapshots[turn] = copy;
        }
        sched_yield();
    }
    const fwl_edit_region region = {.size = sizeof region};
    assert_int_equal(fwl_edits_unload(own.edits, &region, NULL), FWL_OK);
    fwl_context_set_edits(own.scene.context, NULL, NULL);
    fwl_edits_destroy(own.edits);
    for (size_t n = 0; n < THREADS; n++) {
        pthread_join(threads[n], NULL);
        assert_int_equal(readers[n].right_samples, SNAPSHOTS * EDITED_SIDE * EDITED_SIDE);
    }
    close_scene(&own.scene);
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
        cmocka_unit_test(readers_keep_their_snapshots_while_the_edits_change_and_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
