// What the core's tests share. They see only the public header.
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <farwold/farwold.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

#define assert_near(value, expected, tolerance)                                                    \
    check_near(value, expected, tolerance, #value, __FILE__, __LINE__)

typedef struct scene {
    fwl_recipe *recipe;
    fwl_world *world;
    fwl_context *context;
} scene;

/// What an allocator has been asked for. It refuses call number `refuse_at`.
typedef struct ledger {
    uint64_t calls, refuse_at, bytes;
} ledger;

typedef struct patience {
    int calls_left;
    double progress;
} patience;

/// A `proceed` function for a patience. It fails the test if progress goes back.
int32_t go_on(void *user, double progress);

void check_near(double value, double expected, double tolerance, const char *what, const char *file,
                int line);

void assert_contains(const char *text, const char *part);

/// Fails the test with the error's message.
void expect_ok(fwl_status status, const fwl_error *error);

/// Fails the test unless the call failed with a cause that holds this.
void expect_failure(fwl_status status, const fwl_error *error, const char *cause);

/// Fails the test unless the recipe is refused with a path and a cause that hold these.
void expect_refusal(const char *text, const char *path, const char *cause);

/// Formats a recipe, and turns each ' into ". The text lasts until the next call.
const char *json(const char *format, ...);

/// `path` is from the repository's root. The text lasts until the next call.
const char *read_file(const char *path);

/// Replaces each `from`, of which there must be one, with `to`. In both, ' stands for ".
/// The text lasts until the next call.
const char *edit(const char *text, const char *from, const char *to);

scene open_scene(const char *text, uint64_t seed, const fwl_world_options *options);
void close_scene(scene *opened);

/// Replaces the world and its context, and keeps the recipe.
void reseed(scene *opened, uint64_t seed);

uint32_t find(const scene *opened, fwl_kind kind, const char *name);
fwl_entry entry_of(const scene *opened, fwl_kind kind, uint32_t index);

fwl_grid grid_of(double x, double y, double step, uint32_t columns, uint32_t rows);
fwl_output floats_for(uint32_t channel, float *values, size_t count);

/// @return Zeroed memory, which the caller frees.
void *allocate(size_t count, size_t bytes);

fwl_allocator allocator_for(ledger *book);

/// @return One channel over a grid, which the caller frees.
float *sample(const scene *opened, const char *channel, fwl_grid grid);

fwl_volume volume_over(fwl_grid grid, double z, uint32_t slices);

/// @return One channel over a volume, which the caller frees.
float *sample_volume(const scene *opened, const char *channel, fwl_volume volume);

/// Fails the test unless each of the channel's samples is finite, and has the same bits when
/// `other` fills the volume in random pieces, in a random order. With `company`, each piece is
/// asked for that channel too.
void assert_volume_splits(const scene *opened, const scene *other, const char *channel,
                          const char *company, fwl_volume volume, uint64_t *random);

float sample_at(const scene *opened, const char *channel, double x, double y);

/// Whether FARWOLD_BRIEF is set, as `.ci/sanitize` does. A few seeds then take a test's paths, and
/// its statistics are left to `make test`.
bool is_brief(void);

/// @return `all`, or `few` in a brief run, which it prints.
uint64_t seeds_to_try(uint64_t all, uint64_t few);

/// Takes FIRST and COUNT from the command line, if it has them.
void read_seeds(int argument_count, char **arguments, uint64_t *first, uint64_t *count);

/// In a brief run, skips a test that only gathers statistics on paths that others take.
void skip_if_brief(void);

/// From 0 up to 1.
double next_random(uint64_t *state);

double correlation(const float *a, const float *b, size_t count);

#endif
