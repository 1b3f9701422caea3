// One 16-bit grey height map, for any tool.
#include "export/target.h"

static fwl_status lay_out(export_plan *plan, fwl_error *error) {
    (void)error;
    cut_tiles(plan, UINT32_MAX);
    plan->origin[0] = plan->grid.x;
    plan->origin[1] = plan->grid.y;
    add_part(plan);
    add_file(plan, "height", "png", CONTENT_HEIGHTS);
    return FWL_OK;
}

static json_t *settings(const export_plan *plan) {
    return json_pack("{so so so}", "Height of black", json_of_number(plan->heights[0]),
                     "Height of white", json_of_number(plan->heights[1]), "Units per pixel",
                     json_of_number(plan->grid.step));
}

const export_target PNG16_TARGET = {
    .name = "png16",
    .axes = "right = x, up = y",
    .default_side = 1024,
    .height_steps = 65535,
    .lay_out = lay_out,
    .settings = settings,
};
