// Testing worlds against a condition on what lies around their spawns.
#ifndef FWL_QUERY_SEARCH_H
#define FWL_QUERY_SEARCH_H

#include "query/features.h"

enum { FWL_MAX_MEASURES = 64 };

/// In the order of their names in a condition.
typedef enum fwl_measure_kind {
    FWL_MEASURE_SHARE,
    FWL_MEASURE_COUNT,
    FWL_MEASURE_DISTANCE
} fwl_measure_kind;

typedef struct fwl_measure {
    fwl_measure_kind kind;
    fwl_target target;
} fwl_measure;

typedef struct fwl_condition {
    const fwl_recipe *recipe;
    fwl_tape tape; ///< Its fields are the measures.
    uint32_t measure_count;
    fwl_measure measures[FWL_MAX_MEASURES];
    bool is_too_long;
    double radius;
    double reach;                     ///< Anything further counts as infinitely far.
    double *traits, *shares, *counts; ///< Scratch.
} fwl_condition;

/// The condition lives in `arena`.
fwl_status fwl_read_condition(const fwl_recipe *recipe, const char *text, double radius,
                              fwl_arena *arena, fwl_condition *condition, fwl_error *error);

/// Makes a context only if the traits leave the answer open.
/// @return FWL_OK or FWL_ERROR_MEMORY.
fwl_status fwl_test_world(const fwl_condition *condition, const fwl_world *world,
                          fwl_monitor *monitor, bool *matches);

#endif
