// Chooses, places and lists an export's resources and structures.
#include "export/instances.h"

#include "export/features.h"
#include "export/ground.h"
#include "render/view/models.h"

#include <stdlib.h>

enum {
    PROBES_ACROSS = 8,
    PROBE_SIDE = 32,
    MOST_BLOCK_QUADS = 128,
    RESOURCE_BLOCK_SIDE = 256, ///< In units. Resources are listed a block at a time.
    STRIP_INSTANCES = 1 << 13,
    MOST_STRIP_ROWS = 64,
    PRINTED_DIGITS = 12,
};

/// For each square unit. Probes can miss a wood, so no estimate is lower.
static const double LEAST_DENSITY = 0.01;

const char *const EXPORT_INSTANCES_NAMES[] = {
    [INSTANCES_NONE] = "none", [INSTANCES_STRUCTURES] = "structures", [INSTANCES_ALL] = "all"};

// ---- Choosing -----------------------------------------------------------------------------------

static fwl_status estimate_density(export_plan *plan, fwl_context *context, fwl_error *error) {
    const fwl_grid *grid = &plan->grid;
    const double width = (grid->columns - 1) * grid->step / PROBES_ACROSS;
    const double height = (grid->rows - 1) * grid->step / PROBES_ACROSS;
    fwl_area probe = {.size = sizeof probe,
                      .flags = FWL_AREA_ANCHORED,
                      .kind = FWL_KIND_RESOURCE,
                      .width = fmin(PROBE_SIDE, floor(width)),
                      .height = fmin(PROBE_SIDE, floor(height))};
    fwl_list list = {.elements = NULL};
    fwl_status status = FWL_OK;
    double count = 0;
    for (int row = 0; row < PROBES_ACROSS; row++) {
        for (int column = 0; status == FWL_OK && column < PROBES_ACROSS; column++) {
            probe.x = floor(grid->x + (column + 0.5) * width - probe.width / 2);
            probe.y = floor(grid->y + (row + 0.5) * height - probe.height / 2);
            status = list_features(context, &probe, &list, error);
            count += (double)list.count;
        }
    }
    free(list.elements);
    const double probed = PROBES_ACROSS * PROBES_ACROSS * probe.width * probe.height;
    plan->resource_density = fmax(LEAST_DENSITY, count / fmax(probed, 1));
    return status;
}

// Listing takes time by the area, whatever the step, and space by the count.
static fwl_status choose_instances(export_plan *plan, fwl_context *context, fwl_error *error) {
    const fwl_grid *grid = &plan->grid;
    const double area = (grid->columns - 1) * grid->step * (grid->rows - 1) * grid->step;
    const bool is_given = plan->instances != INSTANCES_DEFAULT;
    const bool has_resources = fwl_world_count(plan->world, FWL_KIND_RESOURCE) > 0;
    if (!is_given) {
        plan->instances = area <= pow(EXPORT_RESOURCES_SIDE, 2) ? INSTANCES_ALL
                          : area <= pow(EXPORT_STRUCTURES_SIDE, 2) || plan->target->has_nodes
                              ? INSTANCES_STRUCTURES
                              : INSTANCES_NONE;
    }
    if (plan->instances != INSTANCES_ALL || !has_resources) {
        return FWL_OK;
    }
    fwl_status status = estimate_density(plan, context, error);
    if (!is_given && area * plan->resource_density > EXPORT_USUAL_RESOURCES) {
        plan->instances = INSTANCES_STRUCTURES;
        plan->resource_density = 0;
    }
    return status;
}

bool export_has_instances(const export_plan *plan, fwl_kind kind) {
    return plan->instances >= (kind == FWL_KIND_RESOURCE ? INSTANCES_ALL : INSTANCES_STRUCTURES) &&
           fwl_world_count(plan->world, kind) > 0;
}

fwl_status instances_plan(export_plan *plan, fwl_context *context, fwl_error *error) {
    const export_target *target = plan->target;
    if (!export_takes_instances(target)) {
        return FWL_OK;
    }
    fwl_status status = choose_instances(plan, context, error);
    if (target->place && (export_has_instances(plan, FWL_KIND_RESOURCE) ||
                          export_has_instances(plan, FWL_KIND_STRUCTURE))) {
        add_part(plan)->runs_north = true;
        add_file(plan, "instances", "jsonl", CONTENT_INSTANCES);
    }
    return status;
}

// ---- Placing ------------------------------------------------------------------------------------

typedef struct instance_walk {
    const export_plan *plan;
    fwl_context *context;
    fwl_kind kind;
    instance_visitor *visit;
    void *user;
    fwl_list list;
} instance_walk;

static fwl_status visit_block(instance_walk *walk, fwl_grid block, fwl_error *error) {
    const export_plan *plan = walk->plan;
    // A block has those whose tile's middle it holds.
    fwl_grid anchors = block;
    anchors.x -= 0.5;
    anchors.y -= 0.5;
    fwl_status status = list_anchored(walk->context, &anchors, walk->kind, &walk->list, error);
    if (status != FWL_OK || walk->list.count == 0) {
        return status;
    }
    block.columns++;
    block.rows++;
    ground land;
    status = ground_sample(plan, walk->context, &block, 0, &land, error);
    const fwl_feature *features = walk->list.elements;
    for (uint64_t i = 0; status == FWL_OK && i < walk->list.count; i++) {
        const double x = features[i].x + 0.5;
        const double y = features[i].y + 0.5;
        const double place[3] = {x - plan->origin[0], y - plan->origin[1],
                                 is_on_shore(plan->world, &features[i])
                                     ? features[i].height
                                     : ground_height_at(plan, &land, x, y)};
        const bool is_buried = features[i].depth > 0;
        status = is_buried ? FWL_OK : walk->visit(walk->user, &features[i], place, error);
    }
    ground_release(&land);
    return status;
}

fwl_status instances_visit(const export_plan *plan, fwl_context *context, fwl_grid quads,
                           fwl_kind kind, instance_visitor *visit, void *user, fwl_error *error) {
    if (!export_has_instances(plan, kind)) {
        return FWL_OK;
    }
    // There is no ground past the export's last samples.
    quads.columns =
        smaller_of(quads.columns, plan->grid.columns - 1 - (uint32_t)quads.first_column);
    quads.rows = smaller_of(quads.rows, plan->grid.rows - 1 - (uint32_t)quads.first_row);
    const uint32_t side =
        kind == FWL_KIND_RESOURCE
            ? (uint32_t)fmin(ceil(RESOURCE_BLOCK_SIDE / quads.step), MOST_BLOCK_QUADS)
            : MOST_BLOCK_QUADS;
    instance_walk walk = {plan, context, kind, visit, user, {.elements = NULL}};
    fwl_status status = FWL_OK;
    for (uint32_t row = 0; row < quads.rows; row += side) {
        for (uint32_t column = 0; status == FWL_OK && column < quads.columns; column += side) {
            status = visit_block(&walk, grid_window(quads, column, row, side, side), error);
        }
    }
    free(walk.list.elements);
    return status;
}

// ---- Listing ------------------------------------------------------------------------------------

uint32_t instances_strip_rows(const export_plan *plan) {
    const double in_row = plan->resource_density * pow(plan->grid.step, 2) * plan->tile_columns;
    return (uint32_t)fmin(ceil(STRIP_INSTANCES / fmax(in_row, 1)), MOST_STRIP_ROWS);
}

static json_t *json_of_thousandths(double value) {
    return json_of_number(round(value * 1000) / 1000);
}

static const char *kind_name(fwl_kind kind) {
    return kind == FWL_KIND_RESOURCE ? "resource" : "structure";
}

typedef struct instance_lines {
    const export_plan *plan;
    FILE *output;
} instance_lines;

static fwl_status write_line(void *user, const fwl_feature *feature, const double place[3],
                             fwl_error *error) {
    const instance_lines *lines = user;
    const export_pose pose = lines->plan->target->place(place, feature->rotation);
    json_t *line =
        json_pack("{ss so ss si s[ooo] so so}", "kind", kind_name(feature->kind), "name",
                  json_of_name(lines->plan->world, feature->kind, feature->index), "id",
                  id_to_text(feature->id).digits, "variant", (int)feature->variant, "position",
                  json_of_thousandths(pose.position[0]), json_of_thousandths(pose.position[1]),
                  json_of_thousandths(pose.position[2]), "rotation",
                  json_of_thousandths(pose.rotation), "scale", json_of_thousandths(feature->scale));
    if (feature->kind == FWL_KIND_STRUCTURE) {
        line = json_with_members(line,
                                 json_pack("{so si sb}", "bounds", json_of_bounds(feature->bounds),
                                           "template_rotation", (int)feature->template_rotation,
                                           "template_mirrored", (int)feature->template_mirrored));
    }
    bool ok = json_write(line, JSON_COMPACT | JSON_REAL_PRECISION(PRINTED_DIGITS), lines->output) &&
              fputc('\n', lines->output) != EOF;
    return ok ? FWL_OK : render_out_of_memory(error);
}

fwl_status instances_write(const export_plan *plan, fwl_context *context, const fwl_grid *quads,
                           FILE *output, fwl_error *error) {
    instance_lines lines = {plan, output};
    fwl_status status =
        instances_visit(plan, context, *quads, FWL_KIND_STRUCTURE, write_line, &lines, error);
    return status == FWL_OK ? instances_visit(plan, context, *quads, FWL_KIND_RESOURCE, write_line,
                                              &lines, error)
                            : status;
}

static json_t *describe_model(const fwl_world *world, fwl_kind kind, uint32_t index) {
    static const model post = {.height = 4, .radius = 1};
    prop_style style = {.shape = &post, .hex = world_entry(world, kind, index).color};
    if (kind == FWL_KIND_RESOURCE) {
        style = model_style(world, index);
    }
    const model *shape = style.shape ? style.shape : &MODEL_MOUND;
    return json_pack("{ss so so so so}", "kind", kind_name(kind), "name",
                     json_of_name(world, kind, index), "color", json_sprintf("#%06x", style.hex),
                     "height", json_of_thousandths(shape->height), "radius",
                     json_of_thousandths(shape->radius));
}

json_t *instances_describe_models(const export_plan *plan) {
    const fwl_kind kinds[] = {FWL_KIND_RESOURCE, FWL_KIND_STRUCTURE};
    json_t *models = json_array();
    for (size_t n = 0; n < sizeof kinds / sizeof *kinds; n++) {
        for (uint32_t i = 0; i < fwl_world_count(plan->world, kinds[n]); i++) {
            models = json_with_element(models, describe_model(plan->world, kinds[n], i));
        }
    }
    return models;
}
