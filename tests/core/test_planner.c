// The planner, with a host whose jobs end late, out of order or in failure, on made-up ground that
// differs wholly from level to level.
#include "support.h"

#include <farwold/farwold_mesh.h>

enum { QUADS = 4, CHUNK_BYTES = 100, MOST_SLOTS = 8192, PROBES = 24, MOST_VIEWERS = 3 };

#define HORIZON 300.0
#define FRAME 0.1
#define MORPH_SECONDS 0.5

typedef enum slot_state { EMPTY, WORKING, CANCELLING, BUILT } slot_state;

typedef struct host {
    fwl_planner *planner;
    uint64_t budget, random;
    double finishing, failing; ///< The chances that a job ends in a frame, and that it then fails.
    fwl_viewer viewers[MOST_VIEWERS];
    uint32_t viewer_count;
    slot_state states[MOST_SLOTS];
    uint64_t bytes[MOST_SLOTS];
    uint32_t missed[MOST_SLOTS]; ///< How many refreshes have touched it since its job began.
    fwl_chunk listed[MOST_SLOTS], built[MOST_SLOTS];
    const fwl_chunk *shown;
    size_t shown_count, builds, cancels;
} host;

static host *open_host(uint64_t seed, uint64_t budget, double x, double y) {
    host *own = allocate(1, sizeof *own);
    const fwl_planner_options options = {.size = sizeof options,
                                         .quads = QUADS,
                                         .horizon = HORIZON,
                                         .morph_seconds = MORPH_SECONDS,
                                         .budget_bytes = budget,
                                         .chunk_bytes = CHUNK_BYTES,
                                         .jobs = 24};
    fwl_error error;
    expect_ok(fwl_planner_create(&options, &own->planner, &error), &error);
    assert_in_range(fwl_planner_slots(own->planner), 1, MOST_SLOTS);
    own->budget = budget;
    own->shown = own->listed;
    own->random = seed;
    own->finishing = 1;
    own->viewer_count = 1;
    for (size_t n = 0; n < MOST_VIEWERS; n++) {
        own->viewers[n] = (fwl_viewer){sizeof(fwl_viewer), x, y, 0};
    }
    return own;
}

static void close_host(host *own) {
    fwl_planner_destroy(own->planner);
    free(own);
}

static fwl_planner_info info_of(const host *own) {
    fwl_planner_info info = {.size = sizeof info};
    assert_int_equal(fwl_planner_get_info(own->planner, &info, NULL), FWL_OK);
    return info;
}

static void obey(host *own, const fwl_chunk *chunk) {
    static const slot_state before[] = {BUILT, WORKING, EMPTY, BUILT};
    static const slot_state after[] = {EMPTY, CANCELLING, WORKING, BUILT};
    const fwl_chunk *built = &own->built[chunk->slot];
    assert_int_equal(own->states[chunk->slot], before[chunk->action]);
    own->states[chunk->slot] = after[chunk->action];
    if (chunk->action == FWL_ACTION_BUILD) {
        own->built[chunk->slot] = *chunk;
        own->bytes[chunk->slot] = CHUNK_BYTES;
        own->missed[chunk->slot] = 0;
    }
    assert_true(built->first_column == chunk->first_column &&
                built->first_row == chunk->first_row && built->step == chunk->step);
    own->builds += chunk->action == FWL_ACTION_BUILD;
    own->cancels += chunk->action == FWL_ACTION_CANCEL;
    own->shown_count += chunk->action == FWL_ACTION_SHOW;
}

static void run_frame(host *own, double seconds) {
    uint64_t bytes = 0;
    for (uint32_t slot = 0; slot < MOST_SLOTS; slot++) {
        const slot_state state = own->states[slot];
        if ((state == WORKING || state == CANCELLING) &&
            next_random(&own->random) < own->finishing) {
            const bool fails = next_random(&own->random) < own->failing;
            own->bytes[slot] =
                fails ? 0
                      : CHUNK_BYTES / 2 + (uint64_t)(next_random(&own->random) * CHUNK_BYTES / 2);
            own->states[slot] = state == WORKING && !fails ? BUILT : EMPTY;
            assert_int_equal(fwl_planner_finish(own->planner, slot, own->bytes[slot], NULL),
                             FWL_OK);
        }
    }
    fwl_list list = {sizeof list, sizeof(fwl_chunk), own->listed, MOST_SLOTS, 0};
    fwl_error error;
    expect_ok(
        fwl_planner_update(own->planner, own->viewers, own->viewer_count, seconds, &list, &error),
        &error);
    own->shown_count = 0;
    for (size_t n = 0; n < list.count; n++) {
        assert_true(n == 0 || own->listed[n].action >= own->listed[n - 1].action);
        obey(own, &own->listed[n]);
    }
    own->shown = own->listed + list.count - own->shown_count;
    for (size_t slot = 0; slot < MOST_SLOTS; slot++) {
        bytes += own->states[slot] == EMPTY ? 0 : own->bytes[slot];
        assert_false(own->states[slot] == WORKING && own->missed[slot] > 0);
    }
    assert_in_range(bytes, 0, own->budget);
    assert_int_equal(bytes, info_of(own).bytes);
}

static void settle(host *own) {
    own->finishing = 1;
    own->failing = 0;
    run_frame(own, FRAME);
    for (int frame = 0; !info_of(own).is_settled; frame++) {
        assert_in_range(frame, 0, 2000);
        run_frame(own, FRAME);
    }
    for (size_t slot = 0; slot < MOST_SLOTS; slot++) {
        assert_true(own->states[slot] == EMPTY || own->missed[slot] == 0);
    }
}

static void refresh(host *own, const fwl_area *region) {
    assert_int_equal(fwl_planner_refresh(own->planner, region, NULL), FWL_OK);
    for (size_t slot = 0; slot < MOST_SLOTS; slot++) {
        const fwl_chunk *chunk = &own->built[slot];
        const double x = (double)chunk->first_column * chunk->step;
        const double y = (double)chunk->first_row * chunk->step;
        // The parent's normals read two steps beyond it.
        own->missed[slot] += !region || (x - 2 * chunk->step <= region->x + region->width &&
                                         y - 2 * chunk->step <= region->y + region->height &&
                                         x + (QUADS + 2) * chunk->step >= region->x &&
                                         y + (QUADS + 2) * chunk->step >= region->y);
    }
}

/// Fails if two are shown there.
static const fwl_chunk *shown_at(const host *own, double x, double y) {
    const fwl_chunk *found = NULL;
    for (const fwl_chunk *chunk = own->shown; chunk < own->shown + own->shown_count; chunk++) {
        const double i = x - (double)chunk->first_column * chunk->step;
        const double j = y - (double)chunk->first_row * chunk->step;
        if (i >= 0 && i < QUADS * chunk->step && j >= 0 && j < QUADS * chunk->step) {
            assert_null(found);
            found = chunk;
        }
    }
    return found;
}

/// From 0 to 1.
static double made_up_height(uint32_t lod, int64_t column, int64_t row) {
    uint64_t state =
        (uint64_t)column * 0x9E3779B97F4A7C15U ^ (uint64_t)row * 0xC2B2AE3D27D4EB4FU ^ lod;
    next_random(&state);
    return next_random(&state);
}

/// As the header says to morph it.
static double vertex_height(const fwl_chunk *chunk, int64_t i, int64_t j) {
    const int64_t column = chunk->first_column / 2;
    const int64_t row = chunk->first_row / 2;
    const double parent =
        (made_up_height(chunk->lod + 1, column + i / 2, row + j / 2) +
         made_up_height(chunk->lod + 1, column + (i + 1) / 2, row + (j + 1) / 2)) /
        2;
    const double u = (double)i / QUADS;
    const double v = (double)j / QUADS;
    const float *morph = chunk->morph;
    const double share =
        (morph[0] * (1 - u) + morph[1] * u) * (1 - v) + (morph[2] * (1 - u) + morph[3] * u) * v;
    return parent +
           share *
               (made_up_height(chunk->lod, chunk->first_column + i, chunk->first_row + j) - parent);
}

static double surface_height(const fwl_chunk *chunk, double x, double y) {
    x = x / chunk->step - (double)chunk->first_column;
    y = y / chunk->step - (double)chunk->first_row;
    const int64_t i = (int64_t)fmin(x, QUADS - 1);
    const int64_t j = (int64_t)fmin(y, QUADS - 1);
    x -= (double)i;
    y -= (double)j;
    const double side = vertex_height(chunk, i + (x > y), j + (x <= y));
    return vertex_height(chunk, i, j) * (1 - fmax(x, y)) + side * fabs(x - y) +
           vertex_height(chunk, i + 1, j + 1) * fmin(x, y);
}

/// Compares some vertices on the rims with all the chunks that touch them.
/// @return How many met a chunk of another level.
static size_t check_rims(host *own) {
    size_t mixed = 0;
    for (int n = 0; n < 40 && own->shown_count > 0; n++) {
        const fwl_chunk *chunk =
            &own->shown[(size_t)(next_random(&own->random) * (double)own->shown_count)];
        const int64_t along = (int64_t)(next_random(&own->random) * (QUADS + 1));
        const int64_t across = n & 2 ? QUADS : 0;
        const double x = (double)(chunk->first_column + (n & 1 ? along : across)) * chunk->step;
        const double y = (double)(chunk->first_row + (n & 1 ? across : along)) * chunk->step;
        for (int side = 0; side < 4; side++) {
            const fwl_chunk *other =
                shown_at(own, x + (side & 1 ? 0.5 : -0.5), y + (side & 2 ? 0.5 : -0.5));
            if (other) {
                assert_near(surface_height(other, x, y), surface_height(chunk, x, y), 1e-6);
                mixed += other->lod != chunk->lod;
            }
        }
    }
    return mixed;
}

/// Runs a frame, in which no ground in sight may vanish or jump.
static size_t watch_frame(host *own) {
    double probes[PROBES][3];
    for (size_t n = 0; n < PROBES; n++) {
        const double reach = 0.7 * HORIZON * pow(0.01, next_random(&own->random));
        probes[n][0] = own->viewers[0].x + reach * (2 * next_random(&own->random) - 1);
        probes[n][1] = own->viewers[0].y + reach * (2 * next_random(&own->random) - 1);
        const fwl_chunk *chunk = shown_at(own, probes[n][0], probes[n][1]);
        probes[n][2] = chunk ? surface_height(chunk, probes[n][0], probes[n][1]) : -1;
    }
    run_frame(own, FRAME);
    for (size_t n = 0; n < PROBES; n++) {
        const fwl_chunk *chunk = shown_at(own, probes[n][0], probes[n][1]);
        if (probes[n][2] >= 0) {
            assert_non_null(chunk);
            assert_near(surface_height(chunk, probes[n][0], probes[n][1]), probes[n][2],
                        FRAME / MORPH_SECONDS + 1e-6);
        }
    }
    return check_rims(own);
}

static void move_viewers(host *own, double speed, double heading) {
    for (uint32_t n = 0; n < own->viewer_count; n++) {
        const double way =
            next_random(&own->random) < 0.01 ? 1500 * next_random(&own->random) : speed;
        own->viewers[n].x += way * cos(heading + n);
        own->viewers[n].y += way * sin(heading + n);
    }
}

static void refresh_at_random(host *own) {
    const fwl_area region = {
        sizeof region, .x = own->viewers[0].x - 100 * next_random(&own->random),
        .y = own->viewers[0].y - 100 * next_random(&own->random),
        .width = 100 * next_random(&own->random), .height = 100 * next_random(&own->random)};
    refresh(own, next_random(&own->random) < 0.3 ? NULL : &region);
}

static void no_route_budget_or_refresh_makes_a_crack_a_hole_or_a_pop(void **state) {
    (void)state;
    size_t mixed = 0;
    size_t cancels = 0;
    size_t short_runs = 0;
    for (uint64_t seed = 0; seed < 24; seed++) {
        const double start = seed % 4 == 0 ? -1e9 : 0;
        host *own = open_host(seed, (seed % 3 + 1) * (6000 + 1200 * seed), start, 0.3);
        own->viewer_count = (uint32_t)(seed % 3 + 1);
        for (int leg = 0; leg < 6; leg++) {
            const double speed = 12 * pow(next_random(&own->random), 2);
            const double heading = 7 * next_random(&own->random);
            own->finishing = 0.1 + 0.9 * next_random(&own->random);
            own->failing = 0.05;
            own->viewers[0].altitude = leg == 3 ? 40 : 0;
            for (int frame = 0; frame < 60; frame++) {
                move_viewers(own, speed, heading);
                if (seed % 5 < 3 && next_random(&own->random) < 0.05) {
                    refresh_at_random(own);
                }
                mixed += watch_frame(own);
            }
        }
        settle(own);
        short_runs += info_of(own).is_short;
        for (int n = 0; n < 100; n++) {
            const fwl_viewer *viewer = &own->viewers[(uint32_t)n % own->viewer_count];
            assert_non_null(shown_at(own, viewer->x + HORIZON * 0.999 * cos(n),
                                     viewer->y + HORIZON * 0.999 * sin(n)));
            assert_true(info_of(own).is_short ||
                        shown_at(own, viewer->x + 11 * cos(n), viewer->y + 11 * sin(n))->lod == 0);
        }
        cancels += own->cancels;
        close_host(own);
    }
    print_message("%zu joins of levels, %zu cancelled jobs, %zu short budgets\n", mixed, cancels,
                  short_runs);
    assert_true(mixed > 10000 && cancels > 100 && short_runs > 2 && short_runs < 22);
}

static void pacing_at_a_border_builds_nothing_again(void **state) {
    (void)state;
    for (uint64_t budget = 12000; budget < 100000; budget *= 4) {
        host *own = open_host(1, budget, 0, 0);
        size_t builds = 0;
        for (int turn = 0; turn < 12; turn++) {
            builds = turn < 6 ? own->builds : builds;
            own->viewers[0].x = turn % 2 ? 4.7 : 3.3;
            settle(own);
        }
        assert_int_equal(info_of(own).is_short, budget == 12000);
        assert_int_equal(own->builds, builds);
        close_host(own);
    }
}

static void the_nearest_ground_comes_first_and_keeps_its_detail_on_a_short_budget(void **state) {
    (void)state;
    host *own = open_host(1, 21000, 10, 10);
    run_frame(own, FRAME);
    assert_true(own->listed[0].first_column == 0 && own->listed[0].first_row == 0);
    for (int leg = 0; leg < 8; leg++) {
        settle(own);
        assert_true(info_of(own).is_short);
        assert_int_equal(shown_at(own, own->viewers[0].x, 10)->lod, 0);
        own->viewers[0].x += 23;
    }
    close_host(own);
}

static void a_refresh_builds_each_chunk_that_it_touches_once_and_the_nearest_first(void **state) {
    (void)state;
    host *own = open_host(1, 100000, 10, 10);
    settle(own);
    const fwl_area region = {sizeof region, .x = 20, .y = -30, .width = 9, .height = 50};
    for (int is_whole = 0; is_whole < 2; is_whole++) {
        const uint32_t nearest = shown_at(own, 10, 10)->slot;
        const size_t shown_count = own->shown_count;
        size_t builds = own->builds;
        refresh(own, is_whole ? NULL : &region);
        assert_false(info_of(own).is_settled);
        for (size_t slot = 0; slot < MOST_SLOTS; slot++) {
            builds += own->states[slot] == BUILT && own->missed[slot] > 0;
        }
        for (int frame = 0; frame < 2; frame++) {
            assert_int_equal(shown_at(own, 10, 10)->slot, nearest);
            watch_frame(own);
            assert_int_equal(own->shown_count, shown_count);
        }
        assert_int_equal(own->states[nearest], is_whole ? EMPTY : BUILT);
        settle(own);
        assert_int_equal(own->builds, builds);
    }
    close_host(own);
}

static void the_nearest_chunk_follows_endless_refreshes_on_any_budget(void **state) {
    (void)state;
    for (uint64_t budget = CHUNK_BYTES; budget < 100000; budget += budget / 2) {
        host *own = open_host(budget, budget, 10, 10);
        settle(own);
        for (int frame = 0; frame < 60; frame++) {
            refresh(own, NULL);
            run_frame(own, FRAME);
            // With room for only one chunk, it must go before it can be built again.
            if (budget >= 2 * (uint64_t)CHUNK_BYTES) {
                assert_in_range(own->missed[shown_at(own, 10, 10)->slot], 1, frame < 40 ? 40 : 4);
            }
        }
        settle(own);
        assert_non_null(shown_at(own, 10, 10));
        close_host(own);
    }
}

static void a_high_viewer_has_no_fine_chunks_and_no_viewer_has_none(void **state) {
    (void)state;
    host *own = open_host(1, 100000, 0, 0);
    own->viewers[0].altitude = 40;
    settle(own);
    assert_int_equal(shown_at(own, 1, 1)->lod, 2);
    own->viewer_count = 0;
    settle(own);
    assert_int_equal(info_of(own).bytes, 0);
    close_host(own);
}

static void bad_arguments_are_refused_with_their_cause(void **state) {
    (void)state;
    enum { SIZE = sizeof(fwl_planner_options) };
    static const struct {
        fwl_planner_options options;
        const char *cause;
    } cases[] = {{{.size = 4}, "sizeof"},
                 {{SIZE, .quads = 5}, "even"},
                 {{SIZE, .quads = 2048}, "quads is 2048"},
                 {{SIZE, .step = -1}, "step"},
                 {{SIZE, .horizon = NAN}, "horizon"},
                 {{SIZE, .detail = 1}, "from 1.5 to 8"},
                 {{SIZE, .budget_bytes = 9}, "budget_bytes"},
                 {{SIZE, .morph_seconds = -1}, "morph_seconds"}};
    fwl_error error;
    fwl_planner *planner = NULL;
    for (size_t n = 0; n < COUNT(cases); n++) {
        expect_failure(fwl_planner_create(&cases[n].options, &planner, &error), &error,
                       cases[n].cause);
    }
    host *own = open_host(1, 10000, 0, NAN);
    fwl_list list = {sizeof list, sizeof(fwl_chunk), own->listed, 1, 0};
    expect_failure(fwl_planner_create(NULL, NULL, &error), &error, "NULL");
    expect_failure(fwl_planner_update(NULL, NULL, 0, 0, &list, &error), &error, "NULL");
    expect_failure(fwl_planner_update(own->planner, NULL, 1, 0, &list, &error), &error,
                   "fwl_viewer");
    expect_failure(fwl_planner_update(own->planner, own->viewers, 1, 0, &list, &error), &error,
                   "a viewer reaches y");
    expect_failure(fwl_planner_update(own->planner, NULL, 0, -1, &list, &error), &error, "seconds");
    expect_failure(fwl_planner_update(own->planner, NULL, 0, 0, &list, &error), &error,
                   "fwl_planner_slots");
    expect_failure(fwl_planner_finish(own->planner, 0, 1, &error), &error, "no job");
    expect_failure(fwl_planner_finish(NULL, 0, 1, &error), &error, "NULL");
    expect_failure(fwl_planner_refresh(NULL, NULL, &error), &error, "NULL");
    expect_failure(
        fwl_planner_refresh(own->planner, &(fwl_area){sizeof(fwl_area), .width = -1}, &error),
        &error, "width is -1");
    expect_failure(fwl_planner_get_info(own->planner, NULL, &error), &error, "NULL");
    close_host(own);
    for (uint64_t call = 1; !planner; call++) {
        ledger book = {.refuse_at = call};
        const fwl_allocator allocator = allocator_for(&book);
        const fwl_status status = fwl_planner_create(
            &(fwl_planner_options){SIZE, .allocator = &allocator}, &planner, NULL);
        assert_int_equal(status, planner ? FWL_OK : FWL_ERROR_MEMORY);
        fwl_planner_destroy(planner);
        assert_int_equal(book.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_route_budget_or_refresh_makes_a_crack_a_hole_or_a_pop),
        cmocka_unit_test(pacing_at_a_border_builds_nothing_again),
        cmocka_unit_test(the_nearest_ground_comes_first_and_keeps_its_detail_on_a_short_budget),
        cmocka_unit_test(a_refresh_builds_each_chunk_that_it_touches_once_and_the_nearest_first),
        cmocka_unit_test(the_nearest_chunk_follows_endless_refreshes_on_any_budget),
        cmocka_unit_test(a_high_viewer_has_no_fine_chunks_and_no_viewer_has_none),
        cmocka_unit_test(bad_arguments_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
