// How much the built-ins' land is shaped by water. docs/landforms.md defines the five measures.
#include "support.h"

enum { SIDE = 256, CELLS = SIDE * SIDE, FIRST_SEED = 5001, WINDOWS = 11 };
enum { HOLLOWS, INCISION, DISSECTION, CONCAVITY, LATTICE, MEASURES };

typedef double raster[CELLS];

static raster heights, filled, areas, rises, scratch, picked;
static bool is_land[CELLS];
static int order[CELLS];

static const int EAST[] = {-1, 0, 1, -1, 1, -1, 0, 1}, NORTH[] = {-1, -1, -1, 0, 0, 1, 1, 1};

static bool is_inside(int cell, int margin) {
    return cell % SIDE >= margin && cell % SIDE < SIDE - margin && cell / SIDE >= margin &&
           cell / SIDE < SIDE - margin;
}

static int rising(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double quantile(double *values, size_t count, double share) {
    assert_true(count > 0);
    qsort(values, count, sizeof *values, rising);
    return values[(size_t)(share * (double)(count - 1))];
}

/// Over the land whose drained area is in a range.
static double quantile_where(const raster values, double least, double most, double share) {
    size_t count = 0;
    for (int i = 0; i < CELLS; i++) {
        picked[count] = values[i];
        count += is_land[i] && areas[i] >= least && areas[i] <= most;
    }
    return quantile(picked, count, share);
}

/// A Gaussian, mirrored at the edges.
static void smooth(raster values, int sigma) {
    for (int pass = 0; pass < 2; pass++) {
        double total = 0;
        memset(picked, 0, sizeof picked);
        for (int offset = -4 * sigma; offset <= 4 * sigma; offset++) {
            const double weight = exp(-0.5 * offset * offset / (sigma * sigma));
            total += weight;
            for (int row = 0; row < SIDE; row++) {
                const int other = row + offset;
                const int mirrored = other < 0      ? -1 - other
                                     : other < SIDE ? other
                                                    : 2 * SIDE - 1 - other;
                for (int column = 0; column < SIDE; column++) {
                    picked[row * SIDE + column] += weight * values[mirrored * SIDE + column];
                }
            }
        }
        for (int i = 0; i < CELLS; i++) {
            values[i % SIDE * SIDE + i / SIDE] = picked[i] / total;
        }
    }
}

static int heap[CELLS], heap_count;

static void push(int cell) {
    int at = heap_count++;
    for (; at > 0 && filled[heap[(at - 1) / 2]] > filled[cell]; at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = cell;
}

static int pop(void) {
    const int lowest = heap[0];
    const int last = heap[--heap_count];
    int at = 0;
    for (int child = 1; child < heap_count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap_count && filled[heap[child + 1]] < filled[heap[child]];
        if (filled[last] <= filled[heap[child]]) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = last;
    return lowest;
}

/// Priority flood from the sea and the border, then drained areas by steepest descent.
static void drain(void) {
    for (int i = 0; i < CELLS; i++) {
        filled[i] = heights[i];
        areas[i] = heights[i] <= 0 || !is_inside(i, 1);
        if (areas[i] > 0) {
            push(i);
        }
    }
    for (int done = 0; done < CELLS; done++) {
        const int cell = order[done] = pop();
        for (int n = 0; n < 8; n++) {
            const int next = cell + NORTH[n] * SIDE + EAST[n];
            if (next >= 0 && next < CELLS && areas[next] == 0) {
                areas[next] = 1;
                filled[next] = fmax(filled[next], filled[cell] + 1e-6);
                push(next);
            }
        }
    }
    for (int left = CELLS; left-- > 0;) {
        const int cell = order[left];
        int receiver = cell;
        double steepest = 0;
        for (int n = 0; n < 8 && is_inside(cell, 1); n++) {
            const int next = cell + NORTH[n] * SIDE + EAST[n];
            const double drop = (filled[cell] - filled[next]) / (EAST[n] && NORTH[n] ? sqrt(2) : 1);
            receiver = drop > steepest ? next : receiver;
            steepest = fmax(drop, steepest);
        }
        areas[receiver] += receiver == cell ? 0 : areas[cell];
    }
}

static double strongest_harmonic(void) {
    static const int folds[] = {4, 6, 8, 12};
    double sums[COUNT(folds)][2] = {{0}};
    double total = 0;
    memcpy(scratch, heights, sizeof scratch);
    smooth(scratch, 1);
    for (int i = SIDE; i < CELLS - SIDE; i++) {
        const double east = scratch[i + 1] - scratch[i - 1];
        const double north = scratch[i + SIDE] - scratch[i - SIDE];
        const double slope = is_land[i] * hypot(east, north);
        const double aspect = atan2(north, east);
        total += slope;
        for (size_t n = 0; n < COUNT(folds); n++) {
            sums[n][0] += slope * cos(folds[n] * aspect);
            sums[n][1] += slope * sin(folds[n] * aspect);
        }
    }
    double strongest = 0;
    for (size_t n = 0; n < COUNT(folds); n++) {
        strongest = fmax(strongest, hypot(sums[n][0], sums[n][1]) / total);
    }
    return strongest;
}

static void measure(double figures[MEASURES]) {
    drain();
    double land = 0;
    double sums[2] = {0};
    memcpy(rises, heights, sizeof rises);
    smooth(rises, 8);
    for (int i = 0; i < CELLS; i++) {
        is_land[i] = is_inside(i, 4) && heights[i] > 0;
        for (int n = 0; n < 8 && is_land[i]; n++) {
            is_land[i] =
                heights[i + (NORTH[n] * SIDE + EAST[n]) * (EAST[n] && NORTH[n] ? 2 : 4)] > 0;
        }
        rises[i] = heights[i] - rises[i];
        scratch[i] = rises[i] * rises[i];
        land += is_land[i];
        sums[0] += is_land[i] * rises[i];
        sums[1] += is_land[i] * scratch[i];
    }
    const double relief = sqrt(sums[1] / land - sums[0] * sums[0] / land / land);
    smooth(scratch, 8);
    figures[DISSECTION] =
        sqrt(quantile_where(scratch, 0, CELLS, 0.25) / quantile_where(scratch, 0, CELLS, 0.75));
    figures[INCISION] = -quantile_where(rises, 200, CELLS, 0.5) / relief;
    figures[HOLLOWS] = 0;
    for (int i = SIDE; i < CELLS - SIDE; i++) {
        figures[HOLLOWS] += 100 / land * (is_land[i] && filled[i] - heights[i] > 0.1 * relief);
        scratch[i] = hypot(heights[i + 1] - heights[i - 1], heights[i + SIDE] - heights[i - SIDE]);
    }
    figures[CONCAVITY] =
        quantile_where(scratch, 0, 10, 0.5) / quantile_where(scratch, 200, CELLS, 0.5);
    figures[LATTICE] = strongest_harmonic();
}

/// The first of some random places round which three quarters of the widest window is over 100.
static void find_hills(const scene *opened, uint64_t random, double middle[2]) {
    for (int high = 0, tries = 0; high < 48; tries++) {
        assert_in_range(tries, 0, 999);
        middle[0] = floor(next_random(&random) * 1e6);
        middle[1] = floor(next_random(&random) * 1e6);
        fwl_grid grid = grid_of(middle[0] - 3584, middle[1] - 3584, 1024, 8, 8);
        grid.flags = FWL_GRID_APPROXIMATE;
        float *base = sample(opened, "base_height", grid);
        high = 0;
        for (int i = 0; i < 64; i++) {
            high += base[i] > 100;
        }
        free(base);
    }
}

static void hold_to_the_table(const char *path) {
    static const char *const names[] = {"hollows", "incision", "dissection", "concavity",
                                        "lattice"};
    static const double bounds[MEASURES][2] = {{0, 1}, {0.95, 1.7}, {0.4, 0.8}, {2, 4}, {0, 0.07}};
    double all[3][MEASURES][WINDOWS];
    scene opened = open_scene(read_file(path), 0, NULL);
    for (int window = 0; window < WINDOWS; window++) {
        double middle[2];
        reseed(&opened, FIRST_SEED + (uint64_t)window);
        find_hills(&opened, FIRST_SEED + (uint64_t)window, middle);
        for (int n = 0; n < 3; n++) {
            const double step = 8 << n;
            const fwl_grid grid =
                grid_of(middle[0] - step * SIDE / 2, middle[1] - step * SIDE / 2, step, SIDE, SIDE);
            float *ground = sample(&opened, "height", grid);
            float *water = sample(&opened, "water", grid);
            for (int i = 0; i < CELLS; i++) {
                heights[i] = (double)ground[i] + water[i];
            }
            free(ground);
            free(water);
            double figures[MEASURES];
            measure(figures);
            for (int m = 0; m < MEASURES; m++) {
                all[n][m][window] = figures[m];
            }
        }
    }
    close_scene(&opened);
    int misses = 0;
    for (int n = 0; n < 3 * MEASURES; n++) {
        const int m = n % MEASURES;
        const double median = quantile(all[n / MEASURES][m], WINDOWS, 0.5);
        print_message("step %d: %s %.3f\n", 8 << n / MEASURES, names[m], median);
        misses += !(median >= bounds[m][0] && median <= bounds[m][1]);
    }
    assert_int_equal(misses, 0);
}

static void continents_are_shaped_by_water(void **state) {
    (void)state;
    hold_to_the_table("recipes/continents@2.json");
}

static void highlands_are_shaped_by_water(void **state) {
    (void)state;
    hold_to_the_table("recipes/highlands@2.json");
}

static void over_half_of_the_continents_is_gentle(void **state) {
    (void)state;
    double land = 0;
    double gentle = 0;
    scene opened = open_scene(read_file("recipes/continents@2.json"), 0, NULL);
    for (int n = 0; n < 6; n++) {
        reseed(&opened, FIRST_SEED + (uint64_t)n);
        // Point by point, so that the slope finds the land around it still in the cache.
        for (int row = 0; row < 10; row++) {
            for (int column = 0; column < 10; column++) {
                if (sample_at(&opened, "height", 25000.0 * column, 25000.0 * row) > 0) {
                    land++;
                    gentle += sample_at(&opened, "slope", 25000.0 * column, 25000.0 * row) < 0.2;
                }
            }
        }
    }
    close_scene(&opened);
    print_message("%.0f of %.0f points on land have a slope under 0.2\n", gentle, land);
    assert_true(land > 200 && gentle > land / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(continents_are_shaped_by_water),
        cmocka_unit_test(highlands_are_shaped_by_water),
        cmocka_unit_test(over_half_of_the_continents_is_gentle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
