// Putting named things that need one another in order.
#ifndef FWL_RECIPE_GRAPH_H
#define FWL_RECIPE_GRAPH_H

#include "base/names.h"
#include "recipe/diagnostics.h"

/// @return The nth node that `node` leads to, or FWL_NOT_FOUND past the last. Any other value past
/// the nodes is skipped.
typedef uint32_t fwl_edge(const void *user, uint32_t node, uint32_t n);

typedef struct fwl_cycle {
    uint32_t start; ///< FWL_NOT_FOUND if there is none.
    char text[400]; ///< "a -> b -> a"
} fwl_cycle;

/// @return The nodes, each after all that it leads to, in the recipe's arena. NULL if there is a
/// cycle or memory ran out.
uint32_t *fwl_order_graph(fwl_reader *reader, const fwl_names *nodes, fwl_edge *edge,
                          const void *user, fwl_cycle *cycle);

#endif
