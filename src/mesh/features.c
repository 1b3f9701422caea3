// The features in a chunk, and instances of those that stand on its ground.
#include "mesh/mesher.h"

/// Structures are larger and fewer than resources, so they are listed at this many times the step.
enum { STRUCTURE_STEPS = 4 };

/// An area with more features than the scratch holds is halved.
static fwl_status visit_area(fwl_meshing *job, fwl_area area, fwl_feature_visitor *visit) {
    fwl_feature *features = job->mesher->features;
    fwl_list list = {sizeof list, sizeof *features, features, FWL_MESH_FEATURES, 0};
    FWL_TRY(fwl_list_features(job->context, &area, &list, job->error));
    if (list.count > list.capacity) {
        const bool is_wide = area.width > area.height;
        double *side = is_wide ? &area.width : &area.height;
        const double whole = *side;
        *side = floor(whole / 2);
        FWL_TRY(visit_area(job, area, visit));
        *(is_wide ? &area.x : &area.y) += *side;
        *side = whole - *side;
        return visit_area(job, area, visit);
    }
    for (size_t n = 0; n < list.count; n++) {
        FWL_TRY(visit(job, &features[n]));
    }
    return FWL_OK;
}

static int32_t ask_host(void *user, double progress) {
    return fwl_poll_now(user, 0.6 + 0.4 * progress);
}

fwl_status fwl_visit_chunk_features(fwl_meshing *job, fwl_kind kind, double margin,
                                    fwl_feature_visitor *visit) {
    const fwl_chunk *chunk = job->chunk;
    const double *origin = job->mesher->options.origin;
    // Whole edges, from the same sums as the neighbours make, so that no tile is in two chunks.
    const double west = ceil(fwl_chunk_corner(job, 0) - margin);
    const double south = ceil(fwl_chunk_corner(job, 1) - margin);
    const double east =
        ceil(origin[0] + (double)(chunk->first_column + chunk->columns) * chunk->step + margin);
    const double north =
        ceil(origin[1] + (double)(chunk->first_row + chunk->rows) * chunk->step + margin);
    const fwl_area area = {.size = sizeof area,
                           .flags = margin > 0 ? 0 : FWL_AREA_ANCHORED,
                           .kind = kind,
                           .x = west,
                           .y = south,
                           .width = east - west,
                           .height = north - south,
                           .proceed = ask_host,
                           .proceed_user = &job->monitor};
    return east > west && north > south ? visit_area(job, area, visit) : FWL_OK;
}

/// On the grid's triangles, at a place in the chunk's steps.
static float height_on(const fwl_mesh_grid *grid, const fwl_chunk *chunk, double x, double y) {
    const uint32_t columns = chunk->columns >> grid->shift;
    const uint32_t rows = chunk->rows >> grid->shift;
    x = fwl_clamp(x / (1 << grid->shift), 0, columns);
    y = fwl_clamp(y / (1 << grid->shift), 0, rows);
    const uint32_t column = fwl_min_u32((uint32_t)x, columns - 1);
    const uint32_t row = fwl_min_u32((uint32_t)y, rows - 1);
    x -= column;
    y -= row;
    const double first = fwl_grid_sample(grid, column, row)->height;
    const double side = fwl_grid_sample(grid, column + (x > y), row + (x <= y))->height;
    const double last = fwl_grid_sample(grid, column + 1, row + 1)->height;
    return (float)(first + (side - first) * fwl_max(x, y) + (last - side) * fwl_min(x, y));
}

static fwl_status add_instance(fwl_meshing *job, const fwl_feature *feature) {
    if (feature->depth > 0) {
        return FWL_OK;
    }
    const fwl_mesher *mesher = job->mesher;
    const fwl_chunk *chunk = job->chunk;
    const double x = feature->x + 0.5 - fwl_chunk_corner(job, 0);
    const double y = feature->y + 0.5 - fwl_chunk_corner(job, 1);
    const size_t quad =
        (size_t)fwl_clamp(y / chunk->step, 0, chunk->rows - 1) * (chunk->columns + 1) +
        (size_t)fwl_clamp(x / chunk->step, 0, chunk->columns - 1);
    if (feature->kind == FWL_KIND_RESOURCE && fwl_has_hole(job, quad, FWL_NO_FOOTING)) {
        return FWL_OK;
    }
    fwl_entry entry = {.size = sizeof entry};
    if (feature->kind == FWL_KIND_STRUCTURE) {
        fwl_world_get_entry(mesher->world, feature->kind, feature->index, &entry, NULL);
    }
    // What stands on a shore is built out over the water, and not on its bed.
    const bool is_on_shore = entry.flags & FWL_ENTRY_ON_SHORE;
    const float height = is_on_shore
                             ? feature->height
                             : height_on(&mesher->own, chunk, x / chunk->step, y / chunk->step);
    fwl_instance instance = {
        .size = sizeof instance,
        .kind = feature->kind,
        .index = feature->index,
        .variant = feature->variant,
        .id = feature->id,
        .parent_height = job->has_parent && !is_on_shore
                             ? height_on(&mesher->parent, chunk, x / chunk->step, y / chunk->step)
                             : height,
        .rotation = feature->rotation,
        .scale = feature->scale,
        .template_rotation = (float)feature->template_rotation,
        .template_mirrored = feature->template_mirrored};
    fwl_put_in_axes(mesher->options.axes, x, y, height, instance.position);
    fwl_append(job->mesh->instances, &instance, sizeof instance);
    return FWL_OK;
}

fwl_status fwl_mesh_instances(fwl_meshing *job) {
    const double near_step = job->mesher->options.near_step;
    if (job->chunk->step <= STRUCTURE_STEPS * near_step) {
        FWL_TRY(fwl_visit_chunk_features(job, FWL_KIND_STRUCTURE, 0, add_instance));
    }
    return job->chunk->step <= near_step
               ? fwl_visit_chunk_features(job, FWL_KIND_RESOURCE, 0, add_instance)
               : FWL_OK;
}
