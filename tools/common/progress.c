// Draws the progress bar.
#include "common/progress.h"

#include "platform/process.h"

#include <stdbool.h>
#include <stdio.h>
#include <time.h>

enum { BAR_CELLS = 24, LINE_COLUMNS = 64 };

static const double SECONDS_BEFORE_SHOWING = 0.5;
static const double SECONDS_BETWEEN_DRAWS = 0.1;

/// There is one terminal line, and any error message must be able to clear it.
static bool is_showing;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

progress progress_start(const char *label) {
    double now = seconds_now();
    return (progress){.label = is_terminal(stderr) ? label : NULL,
                      .started = now,
                      .next_draw = now + SECONDS_BEFORE_SHOWING};
}

static void format_time_left(double seconds, char *text, size_t capacity) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"days", 86400}, {"h", 3600}, {"min", 60}, {"s", 1}};
    size_t unit = 0;
    while (unit + 1 < sizeof units / sizeof *units && seconds < 2 * units[unit].seconds) {
        unit++;
    }
    snprintf(text, capacity, "%.0f %s left", seconds / units[unit].seconds, units[unit].name);
}

void progress_update(progress *bar, double fraction) {
    double now = seconds_now();
    if (!bar->label || now < bar->next_draw) {
        return;
    }
    bar->next_draw = now + SECONDS_BETWEEN_DRAWS;
    char cells[BAR_CELLS + 1] = "";
    for (int i = 0; i < BAR_CELLS; i++) {
        cells[i] = i + 1 <= fraction * BAR_CELLS ? '#' : '.';
    }
    char time_left[LINE_COLUMNS / 2] = "";
    if (fraction > 0) {
        format_time_left((now - bar->started) * (1 / fraction - 1), time_left, sizeof time_left);
    }
    char line[LINE_COLUMNS * 2];
    snprintf(line, sizeof line, "%s [%s] %3d%%  %s", bar->label, cells, (int)(fraction * 100),
             time_left);
    fprintf(stderr, "\r%-*.*s", LINE_COLUMNS, LINE_COLUMNS, line);
    fflush(stderr);
    is_showing = true;
}

int32_t progress_proceed(void *user, double fraction) {
    progress_update(user, fraction);
    return 1;
}

void progress_erase(void) {
    if (is_showing) {
        fprintf(stderr, "\r%*s\r", LINE_COLUMNS, "");
        fflush(stderr);
        is_showing = false;
    }
}
