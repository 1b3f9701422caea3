// The layer of places that are kept clear: the recipe's clearings, and the spawn's own tile.
#ifndef FWL_LAYERS_CLEARINGS_LAYER_H
#define FWL_LAYERS_CLEARINGS_LAYER_H

#include "pipeline/context.h"

/// A fixed place.
typedef struct fwl_pin {
    fwl_interval at; ///< Its x and y.
    bool from_spawn;
} fwl_pin;

/// The layer's state in a context. The spawn is judged by the world that it gives, so the layer
/// that finds it comes last, and sets this for each try.
typedef struct fwl_spawn {
    bool is_set, exists;
    int64_t x, y;
    bool is_settled; ///< No other will be tried.
} fwl_spawn;

extern const fwl_layer fwl_clearings_layer;
extern const char *const fwl_origins[];

// clang-format off
#define FWL_FROM_KEY(type) \
    {"from", FWL_TAKES_TEXT, .choices = fwl_origins, .fallback = "\"origin\"", FWL_INTO(type, pin.from_spawn), \
     .summary = "What `at` is measured from."}
// clang-format on

uint32_t fwl_clearing_count(const fwl_recipe *recipe);

/// @return false if the pin is measured from a spawn that the world lacks.
bool fwl_place_pin(const fwl_context *context, fwl_pin pin, int64_t *x, int64_t *y);

/// Whether any of the region is in a clearing, or is the spawn's tile.
bool fwl_is_kept_clear(const fwl_context *context, fwl_region region);

#endif
