// Describes a Tiled map's tilesets, and writes the pictures of its placeholders.
//
// Placeholders are a collection of images, since only that may have gaps between its ids.
#include "export/png_strips.h"
#include "export/tiled/tiled.h"

#include <stdlib.h>

export_name export_placeholder_name(uint32_t id) {
    export_name name;
    snprintf(name.text, sizeof name.text, EXPORT_PLACEHOLDERS_FOLDER "/%u.png", id);
    return name;
}

static bool is_film(const tileset *set, const placeholder *own) {
    return own == &set->placeholders[set->placeholder_count - 1];
}

static json_t *describe_picture(const tileset *set, const placeholder *own, uint32_t id) {
    json_t *picture =
        json_pack("{si ss si si}", "id", (int)id, "image", export_placeholder_name(id).text,
                  "imagewidth", set->cell[0], "imageheight", set->cell[1]);
    if (is_film(set, own)) {
        return json_with_members(picture, json_pack("{ss s[]}", "type", "fwl_water", "properties"));
    }
    const fwl_entry entry = world_entry(set->world, FWL_KIND_TILE, own->tile);
    json_t *values = json_with_members(json_of_properties(set->world, FWL_KIND_TILE, own->tile),
                                       json_pack("{si sb}", "fwl_tile", (int)own->tile, "fwl_solid",
                                                 (entry.flags & FWL_ENTRY_SOLID) != 0));
    return json_with_members(picture, json_pack("{so so}", "type", json_of_text(entry.name),
                                                "properties", tiled_properties(values)));
}

json_t *describe_tilesets(const export_plan *plan) {
    const tileset *set = plan->tileset;
    json_t *all = json_array();
    for (uint32_t i = 0; i < set->file_count; i++) {
        all = json_with_element(all, json_pack("{si so}", "firstgid", (int)tileset_first_gid(i),
                                               "source", json_of_text(plan->tileset_sources[i])));
    }
    json_t *tiles = json_array();
    for (uint32_t i = 0; i < set->placeholder_count; i++) {
        const placeholder *own = &set->placeholders[i];
        for (uint32_t joins = 0; joins < own->count; joins++) {
            tiles = json_with_element(tiles, describe_picture(set, own, own->id + joins));
        }
    }
    const int count = (int)json_array_size(tiles);
    return json_with_element(all, json_pack("{si ss si si si si si si so}", "firstgid",
                                            (int)tileset_first_gid(set->file_count), "name",
                                            "farwold", "tilewidth", set->cell[0], "tileheight",
                                            set->cell[1], "margin", 0, "spacing", 0, "columns", 0,
                                            "tilecount", count, "tiles", tiles));
}

json_t *export_describe_placeholders(const tileset *set) {
    json_t *all = json_array();
    for (uint32_t i = 0; i < set->placeholder_count; i++) {
        const placeholder *own = &set->placeholders[i];
        json_t *name =
            is_film(set, own) ? json_null() : json_of_name(set->world, FWL_KIND_TILE, own->tile);
        all = json_with_element(all, json_pack("{so si si}", "tile", name, "id", (int)own->id,
                                               "count", (int)own->count));
    }
    return all;
}

fwl_status write_placeholder(const tileset *set, uint32_t nth, FILE *output, fwl_error *error) {
    const placeholder *own = set->placeholders;
    while (nth >= own->count) {
        nth -= own++->count;
    }
    png_strip image = {.format = PNG_RGBA,
                       .columns = (uint32_t)set->cell[0],
                       .rows = (uint32_t)set->cell[1],
                       .picture_rows = (uint32_t)set->cell[1],
                       .is_first = true,
                       .is_last = true};
    image.bytes = calloc(image.rows, png_row_bytes(&image));
    uint32_t checksum = 0;
    const bool ok =
        image.bytes &&
        placeholder_paint(set, own, nth, set->cell, image.bytes + 1, png_row_bytes(&image)) &&
        png_write(&image, &checksum, output);
    free(image.bytes);
    return ok ? FWL_OK : render_out_of_memory(error);
}
