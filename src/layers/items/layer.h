// The layer of items, crafts and loot tables.
#ifndef FWL_LAYERS_ITEMS_LAYER_H
#define FWL_LAYERS_ITEMS_LAYER_H

#include "pipeline/layer.h"

typedef struct fwl_loot_entry {
    uint32_t item;
    double weight;
    fwl_interval count;
} fwl_loot_entry;

typedef struct fwl_loot_table {
    fwl_interval rolls;
    uint32_t entry_count;
    double total_weight;
    fwl_loot_entry *entries;
} fwl_loot_table;

typedef struct fwl_items {
    uint32_t *order; ///< Each item comes after all that its craft needs.
    fwl_names loot_names;
    fwl_loot_table *loot_tables;
} fwl_items;

extern const fwl_layer fwl_items_layer;
extern const fwl_section fwl_amounts_section;

/// Adds a link for each member of an object of amounts, or each name in a list of items.
void fwl_link_items(fwl_builder *builder, const fwl_json *items, fwl_role role,
                    fwl_definition *entry);

#endif
