// Builds and prints the JSON that several commands share.
#include "cli/json_output.h"

#include "common/message.h"

json_t *json_of_shares(const fwl_world *world, const uint64_t *counts) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < fwl_world_count(world, FWL_KIND_BIOME); i++) {
        total += counts[i];
    }
    json_t *shares = json_array();
    for (uint32_t i = 0; i < fwl_world_count(world, FWL_KIND_BIOME); i++) {
        json_t *name = json_of_name(world, FWL_KIND_BIOME, i);
        double share = (double)counts[i] / (double)total;
        shares = json_with_element(shares, json_pack("{so sf}", "name", name, "share", share));
    }
    return shares;
}

// The seed is a string because many JSON readers keep only 53 bits of a number.
json_t *json_with_region(json_t *object, const loaded_world *loaded, const region *area) {
    json_t *more = json_pack("{ss s[ffff] sf sI sI sb}", "seed", loaded->seed_digits, "area",
                             area->x, area->y, area->width, area->height, "step", area->step,
                             "columns", (json_int_t)area->columns, "rows", (json_int_t)area->rows,
                             "approximate", (area->grid_flags & FWL_GRID_APPROXIMATE) != 0);
    if (area->is_slice) {
        more = json_with_members(more, json_pack("{sf}", "z", area->z));
    }
    return json_with_members(object, more);
}

bool json_print(json_t *value) {
    if (!json_write(value, JSON_INDENT(2) | JSON_ENSURE_ASCII, stdout)) {
        return fail_out_of_memory();
    }
    putchar('\n');
    return true;
}
