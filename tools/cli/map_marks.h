// Finds what a map marks: the structures in its region, and the spawn.
#ifndef FARWOLD_CLI_MAP_MARKS_H
#define FARWOLD_CLI_MAP_MARKS_H

#include "cli/load.h"
#include "cli/region.h"

typedef struct mark_list {
    fwl_feature *features; ///< To be freed, even after a failure.
    size_t count;
    uint32_t entrance; ///< The type of cave that is marked.
} mark_list;

/// Where structures would take too long to list, it leaves them out.
bool find_marks(const loaded_world *loaded, const region *area, bool is_globe, const options *given,
                mark_list *found);

#endif
