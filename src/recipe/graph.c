// A depth-first walk on a stack of its own, since a chain may be long.
#include "recipe/graph.h"

#include "base/assert.h"
#include "base/text.h"

enum { UNSEEN, ON_PATH, ORDERED };

typedef struct visit {
    uint32_t node;
    uint32_t edges_taken;
} visit;

static void describe_cycle(const fwl_names *nodes, const visit *path, uint32_t length,
                           uint32_t start, fwl_cycle *cycle) {
    fwl_writer writer = {cycle->text, sizeof cycle->text, 0};
    for (uint32_t n = 0; n < length; n++) {
        if (writer.length > 0 || path[n].node == start) {
            fwl_write(&writer, "%s -> ", nodes->names[path[n].node]);
        }
    }
    fwl_write(&writer, "%s", nodes->names[start]);
    cycle->start = start;
}

uint32_t *fwl_order_graph(fwl_reader *reader, const fwl_names *nodes, fwl_edge *edge,
                          const void *user, fwl_cycle *cycle) {
    uint32_t *order = fwl_arena_take(reader->arena, nodes->count, sizeof *order);
    visit *path = fwl_arena_take(reader->scratch, nodes->count, sizeof *path);
    uint8_t *states = fwl_arena_take(reader->scratch, nodes->count, sizeof *states);
    cycle->start = FWL_NOT_FOUND;
    if (!order || !path || !states) {
        return NULL;
    }
    uint32_t length = 0;
    for (uint32_t ordered = 0, root = 0; ordered < nodes->count;) {
        visit *last = length > 0 ? &path[length - 1] : NULL;
        const uint32_t next = last ? edge(user, last->node, last->edges_taken++) : root++;
        if (last && next == FWL_NOT_FOUND) {
            states[last->node] = ORDERED;
            order[ordered++] = last->node;
            length--;
        } else if (next < nodes->count && states[next] == ON_PATH) {
            describe_cycle(nodes, path, length, next, cycle);
            return NULL;
        } else if (next < nodes->count && states[next] == UNSEEN) {
            states[next] = ON_PATH;
            FWL_ASSERT(length < nodes->count);
            path[length++] = (visit){next, 0};
        }
    }
    return order;
}
