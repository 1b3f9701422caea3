// What the tests of edits share.
#include "editing.h"

const char *flat_recipe(void) {
    return json("{'format': 1, 'biomes': [{'name': 'plain', 'height': 10}],"
                "'tiles': [{'name': 'brick', 'solid': true}, {'name': 'path'}],"
                "'materials': [{'name': 'grass'}, {'name': 'sand', 'weight': 'slope > 0.1'}],"
                "'caves': {'entrances': 0, 'overhangs': {'amount': 0}, 'arches': {'amount': 0}}}");
}

edited_scene open_edited(const char *text) {
    edited_scene own = {open_scene(text, 1, NULL), NULL};
    fwl_error error;
    expect_ok(fwl_edits_create(own.scene.world, NULL, &own.edits, &error), &error);
    return own;
}

void close_edited(edited_scene *own) {
    fwl_edits_destroy(own->edits);
    close_scene(&own->scene);
}

fwl_area make_edit(const edited_scene *own, fwl_edit change) {
    fwl_area changed = {.size = sizeof changed};
    fwl_error error;
    change.size = sizeof change;
    expect_ok(fwl_edits_add(own->edits, own->scene.context, &change, &changed, &error), &error);
    expect_ok(fwl_context_set_edits(own->scene.context, own->edits, &error), &error);
    return changed;
}

fwl_edit random_edit(uint64_t *random, double side) {
    double draws[9];
    for (size_t n = 0; n < COUNT(draws); n++) {
        draws[n] = next_random(random);
    }
    const fwl_edit_type type = 1 + (uint32_t)(draws[0] * FWL_EDIT_MATERIAL);
    const bool is_ground = type == FWL_EDIT_RAISE || type == FWL_EDIT_LEVEL;
    const bool is_volume = type == FWL_EDIT_DIG || type == FWL_EDIT_FILL;
    return (fwl_edit){.size = sizeof(fwl_edit),
                      .type = type,
                      .x = side * (draws[1] - 0.5),
                      .y = side * (draws[2] - 0.5),
                      .z = is_volume ? 20 * (draws[3] - 0.3) : 0,
                      .radius = 0.25 + 2 * draws[4],
                      .half_size = {2 * draws[5], 2 * draws[6], is_volume ? 2 * draws[7] : 0},
                      .falloff = is_ground || type == FWL_EDIT_MATERIAL ? 3 * draws[7] : 0,
                      .height = is_ground ? 20 * (draws[3] - 0.5) : 0,
                      .index = !is_ground && type != FWL_EDIT_DIG && draws[8] < 0.5};
}
