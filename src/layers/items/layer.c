// Reading items, crafts and loot tables. A craft's links are its ingredients and tools.
#include "layers/items/layer.h"

#include "recipe/graph.h"

// clang-format off
FWL_SECTION(fwl_amounts_section, "amounts",
    {NULL, FWL_TAKES_WHOLE, .minimum = 1, .maximum = 1e6, .summary = "How many of the item of that name."});

static FWL_SECTION(CRAFT, "craft",
    FWL_NAME_KEY("The item that it makes, which need not be in `items`."),
    {"needs", FWL_TAKES_OBJECT, FWL_KEY_REQUIRED, .section = &fwl_amounts_section, .summary = "What it uses up."},
    {"tools", FWL_TAKES_TEXTS, .summary = "Items that it needs and does not use up."},
    FWL_PROPERTIES_KEY);

static FWL_SECTION(LOOT_ENTRY, "loot_entry",
    {"item", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "An item or a craft."},
    FWL_WEIGHT_KEY(fwl_loot_entry, "Its chance against the other entries."),
    {"count", FWL_TAKES_WHOLES, .minimum = 1, .maximum = 1e6, .fallback = "1", FWL_INTO(fwl_loot_entry, count), .summary = "How many a draw gives."});

static FWL_SECTION(LOOT, "loot",
    FWL_NAME_KEY("Unique among loot tables."),
    {"rolls", FWL_TAKES_WHOLES, .maximum = 64, .fallback = "1", FWL_INTO(fwl_loot_table, rolls), .summary = "Draws per container."},
    {"entries", FWL_TAKES_LIST, FWL_KEY_REQUIRED, .section = &LOOT_ENTRY, .summary = "At least one."});

static FWL_SECTION(KEYS, NULL,
    {"items", FWL_TAKES_TEXTS, .summary = "The names of what a player can carry, besides crafts."},
    {"crafts", FWL_TAKES_LIST, .section = &CRAFT, .summary = "What can be made."},
    {"loot", FWL_TAKES_LIST, .section = &LOOT, .summary = "Tables that fill containers."});
// clang-format on

void fwl_link_items(fwl_builder *builder, const fwl_json *items, fwl_role role,
                    fwl_definition *entry) {
    const fwl_names *names = &builder->recipe->catalogs[FWL_KIND_ITEM].names;
    FWL_EACH(item, entry->links ? items : NULL) {
        const uint32_t index = fwl_refer_among(builder, item, item->key != NULL, names, "item");
        if (index != FWL_NOT_FOUND) {
            entry->links[entry->link_count++] = (fwl_link){
                .role = role, .index = index, .count = item->key ? (uint32_t)item->number : 1};
        }
    }
}

static void name_craft(fwl_builder *builder, const fwl_json *craft) {
    const fwl_recipe *recipe = builder->recipe;
    const fwl_json *name = fwl_member(craft, "name");
    const uint32_t known = fwl_index_of(recipe, FWL_KIND_ITEM, name->text);
    fwl_definition *item =
        known != FWL_NOT_FOUND ? fwl_entry_of(recipe, FWL_KIND_ITEM, known) : NULL;
    if (!item || item->flags) {
        item = fwl_add_entry(
            builder, FWL_KIND_ITEM,
            fwl_read_name(builder, name, "craft", &recipe->catalogs[FWL_KIND_ITEM].names));
    }
    fwl_read_look(builder, craft, item);
    item->flags = FWL_ENTRY_CRAFTED;
}

static uint32_t needed_item(const void *recipe, uint32_t item, uint32_t n) {
    const fwl_definition *entry = fwl_entry_of(recipe, FWL_KIND_ITEM, item);
    return n < entry->link_count ? entry->links[n].index : FWL_NOT_FOUND;
}

static void read_crafts(fwl_builder *builder, const fwl_json *crafts, fwl_items *plan) {
    const fwl_catalog *items = &builder->recipe->catalogs[FWL_KIND_ITEM];
    FWL_EACH(craft, crafts) {
        const fwl_json *needs = fwl_member(craft, "needs");
        const fwl_json *tools = fwl_member(craft, "tools");
        fwl_definition *item =
            &items->entries[fwl_names_find(&items->names, fwl_member(craft, "name")->text)];
        item->links = fwl_keep(builder, needs->count + fwl_count(tools), sizeof(fwl_link));
        fwl_link_items(builder, needs, FWL_ROLE_INGREDIENT, item);
        fwl_link_items(builder, tools, FWL_ROLE_TOOL, item);
    }
    fwl_cycle cycle;
    plan->order =
        fwl_order_graph(builder->reader, &items->names, needed_item, builder->recipe, &cycle);
    if (cycle.start != FWL_NOT_FOUND) {
        fwl_reject(builder->reader, fwl_find_named(crafts, items->names.names[cycle.start]),
                   "a craft needs itself: %s", cycle.text);
    }
}

static void read_loot_table(fwl_builder *builder, const fwl_json *object, fwl_loot_table *table) {
    const fwl_json *entries = fwl_member(object, "entries");
    fwl_read_keys(&LOOT, object, table);
    table->entries = fwl_keep(builder, entries->count, sizeof *table->entries);
    if (entries->count == 0) {
        fwl_reject(builder->reader, entries, "a loot table needs an entry");
    }
    FWL_EACH(item, table->entries ? entries : NULL) {
        fwl_loot_entry *entry = &table->entries[table->entry_count++];
        fwl_read_keys(&LOOT_ENTRY, item, entry);
        entry->item = fwl_refer(builder, fwl_member(item, "item"), FWL_KIND_ITEM);
        table->total_weight += entry->weight;
    }
}

static void read_layer(fwl_builder *builder, const fwl_json *document, void *own) {
    fwl_items *plan = own;
    const fwl_json *loot = fwl_member(document, "loot");
    plan->loot_tables = fwl_keep(builder, fwl_count(loot), sizeof(fwl_loot_table));
    FWL_EACH(item, fwl_member(document, "items")) {
        fwl_read_label(builder, FWL_KIND_ITEM, item);
    }
    FWL_EACH(craft, fwl_member(document, "crafts")) {
        name_craft(builder, craft);
    }
    if (fwl_reader_failed(builder->reader)) {
        return;
    }
    read_crafts(builder, fwl_member(document, "crafts"), plan);
    FWL_EACH(object, loot) {
        const char *name =
            fwl_read_name(builder, fwl_member(object, "name"), "loot table", &plan->loot_names);
        fwl_names_add(&plan->loot_names, builder->reader->arena, name);
        read_loot_table(builder, object, &plan->loot_tables[object->index]);
    }
}

const fwl_layer fwl_items_layer = {
    .name = "items",
    .keys = &KEYS,
    .reach = "nothing",
    .plan_bytes = sizeof(fwl_items),
    .read = read_layer,
};
