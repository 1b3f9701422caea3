// Prints an inspection as JSON.
#include "cli/inspect/inspection.h"

#include "cli/feature_text.h"
#include "cli/json_output.h"
#include "platform/files.h"

#include <stdlib.h>

/// Reads back what `features` would print, so that the two agree in every digit.
static json_t *json_of_feature(const inspection *info) {
    memory_stream text;
    if (!memory_open(&text)) {
        return NULL;
    }
    fputc('{', text.file);
    print_feature_members(text.file, &info->feature, "null");
    fputc('}', text.file);
    json_t *feature = memory_close(&text) ? json_loads(text.bytes, 0, NULL) : NULL;
    free(text.bytes);
    json_t *name = json_of_name(info->world, info->feature.kind, info->feature.index);
    return json_with_members(feature, json_pack("{so}", "name", name));
}

static json_t *json_of_layout(const inspection *info) {
    const layout *plan = &info->plan;
    json_t *rows = json_array();
    for (uint32_t row = 0; row < plan->rows; row++) {
        rows = json_with_element(rows, json_string(layout_row(plan, row)));
    }
    json_t *key = json_object();
    for (uint32_t i = 0; i < fwl_world_count(info->world, FWL_KIND_TILE); i++) {
        if (plan->symbols[i].count) {
            json_t *name = json_of_name(info->world, FWL_KIND_TILE, i);
            key = json_with_members(key, json_pack("{so}", plan->symbols[i].text, name));
        }
    }
    return json_pack("{so sI so so}", "bounds", json_of_bounds(plan->bounds), "level",
                     (json_int_t)plan->level, "rows", rows, "key", key);
}

static json_t *json_of_stack(const fwl_world *world, uint32_t item, uint32_t count) {
    return json_pack("{so sI}", "item", json_of_name(world, FWL_KIND_ITEM, item), "count",
                     (json_int_t)count);
}

static json_t *json_of_container(const inspection *info, const fwl_detail *container) {
    const fwl_detail *end = info->details + info->detail_count;
    json_t *loot = json_array();
    for (const fwl_detail *each = container + 1; each < end && each->type == FWL_DETAIL_LOOT;
         each++) {
        loot = json_with_element(loot, json_of_stack(info->world, each->index, each->count));
    }
    return json_pack("{so so}", "tile", json_of_name(info->world, FWL_KIND_TILE, container->index),
                     "loot", loot);
}

static json_t *json_of_particulars(const inspection *info, const fwl_detail *detail) {
    switch (detail->type) {
    case FWL_DETAIL_CONTAINER:
        return json_of_container(info, detail);
    case FWL_DETAIL_FRAGMENT:
        return json_pack("{so so}", "event",
                         json_of_name(info->world, FWL_KIND_EVENT, detail->index), "text",
                         json_of_text(detail->text));
    case FWL_DETAIL_BEARING:
        return json_pack("{so ss sI so}", "name",
                         json_of_name(info->world, FWL_KIND_STRUCTURE, detail->index), "target",
                         id_to_text(detail->target).digits, "degrees", (json_int_t)detail->degrees,
                         "text", json_of_text(detail->text));
    case FWL_DETAIL_DOOR:
        return json_pack("{sI ss}", "degrees", (json_int_t)detail->degrees, "settlement",
                         id_to_text(detail->target).digits);
    default:
        return json_pack("{sI}", "level", (json_int_t)detail->index);
    }
}

static json_t *json_of_details(const inspection *info, fwl_detail_type type) {
    json_t *entries = json_array();
    for (uint64_t i = 0; i < info->detail_count; i++) {
        const fwl_detail *detail = &info->details[i];
        if (detail->type == type) {
            json_t *entry = json_pack("{so so}", "x", json_of_number(detail->x), "y",
                                      json_of_number(detail->y));
            entries = json_with_element(
                entries, json_with_members(entry, json_of_particulars(info, detail)));
        }
    }
    return entries;
}

static json_t *json_of_structure(const inspection *info) {
    return json_pack("{so so so so so}", "layout", json_of_layout(info), "containers",
                     json_of_details(info, FWL_DETAIL_CONTAINER), "fragments",
                     json_of_details(info, FWL_DETAIL_FRAGMENT), "bearings",
                     json_of_details(info, FWL_DETAIL_BEARING), "shafts",
                     json_of_details(info, FWL_DETAIL_SHAFT));
}

static json_t *json_of_resource(const fwl_world *world, uint32_t index) {
    json_t *yields = json_array();
    json_t *tools = json_array();
    for (uint32_t i = 0; i < world_entry(world, FWL_KIND_RESOURCE, index).link_count; i++) {
        fwl_link link = world_link(world, FWL_KIND_RESOURCE, index, i);
        if (link.role == FWL_ROLE_YIELD) {
            yields = json_with_element(yields, json_of_stack(world, link.index, link.count));
        } else if (link.role == FWL_ROLE_TOOL) {
            tools = json_with_element(tools, json_of_name(world, FWL_KIND_ITEM, link.index));
        }
    }
    return json_pack("{so so}", "yields", yields, "tools", tools);
}

bool inspection_print_json(const inspection *info) {
    if (info->feature.kind == FWL_KIND_SEGMENT || info->feature.kind == FWL_KIND_CAVE) {
        return json_print(json_of_feature(info));
    }
    if (info->feature.kind == FWL_KIND_RIVER) {
        return json_print(json_with_members(json_of_feature(info), json_of_reach(info->course)));
    }
    if (info->detail_count > 0 && info->details->type == FWL_DETAIL_DOOR) {
        json_t *doors = json_pack("{so}", "doors", json_of_details(info, FWL_DETAIL_DOOR));
        return json_print(json_with_members(json_of_feature(info),
                                            json_with_members(json_of_structure(info), doors)));
    }
    if (info->feature.kind == FWL_KIND_ROAD) {
        return json_print(json_with_members(json_of_feature(info),
                                            json_of_road(info->details, info->detail_count)));
    }
    json_t *contents = info->feature.kind == FWL_KIND_RESOURCE
                           ? json_of_resource(info->world, info->feature.index)
                           : json_of_structure(info);
    return json_print(json_with_members(json_of_feature(info), contents));
}
