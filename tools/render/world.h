// Short forms of the calls to the core that all the tools make.
#ifndef FARWOLD_RENDER_WORLD_H
#define FARWOLD_RENDER_WORLD_H

#include <farwold/farwold.h>

#include <stdbool.h>
#include <stddef.h>

static inline fwl_world_info world_info(const fwl_world *world) {
    fwl_world_info info = {.size = sizeof info};
    fwl_world_get_info(world, &info, NULL);
    return info;
}

static inline bool is_ring(const fwl_world *world) {
    return world_info(world).circumference > 0;
}

static inline bool has_rivers(const fwl_world *world) {
    return fwl_world_count(world, FWL_KIND_RIVER) > 0;
}

/// `index` must be below the count of that kind.
static inline fwl_entry world_entry(const fwl_world *world, fwl_kind kind, uint32_t index) {
    fwl_entry entry = {.size = sizeof entry};
    fwl_world_get_entry(world, kind, index, &entry, NULL);
    return entry;
}

static inline bool has_landforms(const fwl_world *world) {
    return world_info(world).landform_spacing > 0;
}

/// Whether an exact sample needs the drainage around it.
static inline bool is_drained(const fwl_world *world) {
    return has_rivers(world) || has_landforms(world);
}

static inline const char *entry_name(const fwl_world *world, fwl_kind kind, uint32_t index) {
    return world_entry(world, kind, index).name;
}

/// `nth` must be below the entry's count of links.
static inline fwl_link world_link(const fwl_world *world, fwl_kind kind, uint32_t index,
                                  uint32_t nth) {
    fwl_link link = {.size = sizeof link};
    fwl_world_get_link(world, kind, index, nth, &link, NULL);
    return link;
}

/// For a built-in channel. It is 0 for one that the world lacks.
static inline uint32_t channel_index(const fwl_world *world, const char *name) {
    uint32_t index = 0;
    fwl_world_find(world, FWL_KIND_CHANNEL, name, &index, NULL);
    return index;
}

static inline bool has_blocks(const fwl_world *world) {
    const fwl_entry entry = world_entry(world, FWL_KIND_CHANNEL, channel_index(world, "block"));
    return entry.flags & FWL_ENTRY_HOLDS_TILES;
}

/// Fills the grid, or unless `z` is NULL, the level slice of a volume that lies over it.
static inline fwl_status fill_plane(fwl_context *context, const fwl_grid *grid, const double *z,
                                    const fwl_output *outputs, uint32_t count, fwl_error *error) {
    if (!z) {
        return fwl_fill_grid(context, grid, outputs, count, error);
    }
    const fwl_volume slice = {.size = sizeof slice,
                              .columns = grid->columns,
                              .rows = grid->rows,
                              .slices = 1,
                              .x = grid->x,
                              .y = grid->y,
                              .z = *z,
                              .step = grid->step,
                              .first_column = grid->first_column,
                              .first_row = grid->first_row};
    return fwl_fill_volume(context, &slice, outputs, count, error);
}

static inline fwl_status locate_spawn(fwl_context *context, fwl_feature *spawn, fwl_error *error) {
    *spawn = (fwl_feature){.size = sizeof *spawn};
    return fwl_locate(context, &(fwl_quest){.size = sizeof(fwl_quest), .name = "spawn"}, spawn,
                      error);
}

/// The area that holds each of a ring's features once, at every altitude.
static inline fwl_area whole_ring(const fwl_world *world, fwl_kind kind) {
    return (fwl_area){.size = sizeof(fwl_area),
                      .flags = FWL_AREA_ANCHORED,
                      .kind = kind,
                      .y = -FWL_MAX_COORDINATE,
                      .width = world_info(world).circumference,
                      .height = 2 * FWL_MAX_COORDINATE};
}

static inline fwl_output float_output(uint32_t channel, float *values, size_t count) {
    return (fwl_output){.size = sizeof(fwl_output),
                        .channel = channel,
                        .type = FWL_TYPE_F32,
                        .capacity = count * sizeof *values,
                        .data = values};
}

static inline fwl_output index_output(uint32_t channel, uint16_t *indices, size_t count) {
    return (fwl_output){.size = sizeof(fwl_output),
                        .channel = channel,
                        .type = FWL_TYPE_U16,
                        .capacity = count * sizeof *indices,
                        .data = indices};
}

static inline fwl_status render_out_of_memory(fwl_error *error) {
    *error = (fwl_error){
        .status = FWL_ERROR_MEMORY, .cause = "out of memory", .message = "out of memory"};
    return FWL_ERROR_MEMORY;
}

/// Whether it is a structure that stands at the water's surface, and not on the bed.
static inline bool is_on_shore(const fwl_world *world, const fwl_feature *feature) {
    return feature->kind == FWL_KIND_STRUCTURE &&
           world_entry(world, feature->kind, feature->index).flags & FWL_ENTRY_ON_SHORE;
}

#endif
