// The public functions that make, save and load edits.
#include "api/arguments.h"
#include "base/number.h"
#include "edits/saving.h"
#include "query/features.h"
#include "simd/float_mode.h"

static fwl_status keep_edits(fwl_edits value, fwl_edits **kept, fwl_error *error) {
    *kept = value.allocator.allocate(value.allocator.user, sizeof value);
    if (!*kept) {
        return fwl_fail_memory(error, "edits");
    }
    **kept = fwl_share_edits(&value);
    return FWL_OK;
}

/// @return The count of tiles if there is none.
static uint32_t tile_flagged(const fwl_recipe *recipe, uint32_t flag) {
    uint32_t tile = 0;
    while (tile < fwl_count_of(recipe, FWL_KIND_TILE) &&
           !(fwl_entry_of(recipe, FWL_KIND_TILE, tile)->flags & flag)) {
        tile++;
    }
    return tile;
}

fwl_status fwl_edits_create(const fwl_world *world, const fwl_edits_options *options,
                            fwl_edits **edits, fwl_error *error) {
    if (!edits) {
        return fwl_fail_null(error, "the pointer that takes the edits");
    }
    *edits = NULL;
    if (!world) {
        return fwl_fail_null(error, "the world");
    }
    const fwl_recipe *recipe = world->recipe;
    fwl_edits_options own = {0};
    FWL_TRY(fwl_read_options(options, &own, sizeof own, "fwl_edits_options", error));
    FWL_TRY(fwl_check_allocator(own.allocator, error));
    const fwl_edit_limits limits = {fwl_count_of(recipe, FWL_KIND_TILE),
                                    fwl_count_of(recipe, FWL_KIND_MATERIAL),
                                    recipe->info.levels,
                                    tile_flagged(recipe, FWL_ENTRY_EMPTY),
                                    tile_flagged(recipe, FWL_ENTRY_LIQUID),
                                    recipe->topology.circumference};
    return keep_edits((fwl_edits){NULL, world->fingerprint, limits,
                                  own.allocator ? *own.allocator : world->arena.allocator},
                      edits, error);
}

fwl_status fwl_edits_copy(const fwl_edits *edits, fwl_edits **copy, fwl_error *error) {
    if (!copy) {
        return fwl_fail_null(error, "the pointer that takes the copy");
    }
    *copy = NULL;
    return edits ? keep_edits(*edits, copy, error) : fwl_fail_null(error, "the set of edits");
}

void fwl_edits_destroy(fwl_edits *edits) {
    if (edits) {
        fwl_drop_edits(edits);
        edits->allocator.release(edits->allocator.user, edits, sizeof *edits);
    }
}

static fwl_status check_same_world(const fwl_context *context, const fwl_edits *edits,
                                   fwl_error *error) {
    if (edits->fingerprint != context->world->fingerprint) {
        return fwl_fail(error, FWL_ERROR_OTHER_WORLD,
                        "the edits are of the world %016llx, and the context is of %016llx",
                        (unsigned long long)edits->fingerprint,
                        (unsigned long long)context->world->fingerprint);
    }
    return FWL_OK;
}

fwl_status fwl_context_set_edits(fwl_context *context, const fwl_edits *edits, fwl_error *error) {
    if (!context) {
        return fwl_fail_null(error, "the context");
    }
    FWL_TRY(edits ? check_same_world(context, edits, error) : FWL_OK);
    fwl_edits old =
        fwl_swap_edits(&context->sampler, edits ? fwl_share_edits(edits) : (fwl_edits){0});
    fwl_drop_edits(&old);
    return FWL_OK;
}

typedef struct edits_call {
    fwl_edits *edits;
    fwl_context *context;
    const void *request;
    uint64_t bytes;
    fwl_area *changed;
    fwl_error *error;
} edits_call;

static fwl_status check_change(const edits_call *call) {
    FWL_TRY(call->edits ? FWL_OK : fwl_fail_null(call->error, "the set of edits"));
    return call->changed ? fwl_check_size(call->changed, sizeof(fwl_area), "fwl_area", call->error)
                         : FWL_OK;
}

/// Gives whole tiles of the world, with those beside `bounds`, whose slopes change too.
static fwl_status report_change(const edits_call *call, fwl_region bounds) {
    const fwl_region world = FWL_WHOLE_WORLD;
    fwl_area area = {0};
    if (bounds.west < bounds.east) {
        area.x = (double)fwl_clamp_i64(fwl_tile_of(bounds.west) - 1, world.west, world.east - 1);
        area.y = (double)fwl_clamp_i64(fwl_tile_of(bounds.south) - 1, world.south, world.north - 1);
        area.width =
            (double)fwl_clamp_i64(fwl_tile_of(bounds.east - 1) + 2, world.west, world.east) -
            area.x;
        area.height =
            (double)fwl_clamp_i64(fwl_tile_of(bounds.north - 1) + 2, world.south, world.north) -
            area.y;
    }
    return call->changed
               ? fwl_write_struct(call->changed, &area, sizeof area, "fwl_area", call->error)
               : FWL_OK;
}

static fwl_status read_edit_length(const char *name, double value, uint32_t *length,
                                   fwl_error *error) {
    if (!(value >= 0 && value <= FWL_MAX_EDIT_REACH)) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "the edit's %s is %s; use 0 to %d", name,
                        fwl_format_number(value).text, FWL_MAX_EDIT_REACH);
    }
    *length = (uint32_t)fwl_to_fixed(value);
    return FWL_OK;
}

static fwl_status read_edit(const fwl_edit *edit, fwl_record *record, fwl_error *error) {
    if (edit->type == 0 || edit->type > FWL_EDIT_REMOVE) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "fwl_edit.type is %u; use a fwl_edit_type",
                        (unsigned)edit->type);
    }
    FWL_TRY(fwl_check_place("the edit", edit->x, edit->y, error));
    if (!fwl_is_in_world(edit->z) || !fwl_is_in_world(edit->height)) {
        const bool is_z = !fwl_is_in_world(edit->z);
        return fwl_fail(error, FWL_ERROR_RANGE, "the edit's %s is %s; use -1e12 to 1e12",
                        is_z ? "z" : "height",
                        fwl_format_number(is_z ? edit->z : edit->height).text);
    }
    if (edit->index > UINT16_MAX || edit->level > UINT8_MAX) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "the edit's %s is none of this world's",
                        edit->level > UINT8_MAX ? "level" : "index");
    }
    if (edit->type == FWL_EDIT_REMOVE ? edit->x != 0 || edit->y != 0 || edit->z != 0 || edit->level
                                      : edit->id.high || edit->id.low) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT,
                        "a \"remove\" edit has an id and no place, and no other edit has an id");
    }
    *record = (fwl_record){(uint8_t)edit->type,       (uint8_t)edit->level,  (uint16_t)edit->index,
                           (float)edit->height,       fwl_to_fixed(edit->x), fwl_to_fixed(edit->y),
                           .z = fwl_to_fixed(edit->z)};
    for (size_t axis = 0; axis < 3; axis++) {
        FWL_TRY(
            read_edit_length("half_size", edit->half_size[axis], &record->half_size[axis], error));
    }
    FWL_TRY(read_edit_length("radius", edit->radius, &record->radius, error));
    return read_edit_length("falloff", edit->falloff, &record->falloff, error);
}

/// Looks for the feature in the world as these edits leave it, whichever the context shows.
static fwl_status find_removable(const edits_call *call, const fwl_id *id, fwl_region *bounds) {
    fwl_context *context = call->context;
    if (!context) {
        return fwl_fail(call->error, FWL_ERROR_ARGUMENT, "removing a feature needs a context");
    }
    FWL_TRY(check_same_world(context, call->edits, call->error));
    fwl_feature feature = {.size = sizeof feature};
    const fwl_edits shown = fwl_swap_edits(&context->sampler, *call->edits);
    const fwl_status status = fwl_describe(context, id, &feature, NULL, call->error);
    fwl_swap_edits(&context->sampler, shown);
    FWL_TRY(status);
    if (feature.kind != FWL_KIND_RESOURCE && feature.kind != FWL_KIND_STRUCTURE) {
        return fwl_fail(call->error, FWL_ERROR_ARGUMENT,
                        "only resources and structures can be removed; a river, a road or a cave "
                        "is part of the ground, so raise, paint or fill it");
    }
    const double *box = feature.bounds;
    *bounds = (fwl_region){fwl_to_fixed(box[0]), fwl_to_fixed(box[1]),
                           fwl_to_fixed(box[0] + box[2]), fwl_to_fixed(box[1] + box[3])};
    return FWL_OK;
}

/// Records lie in the first lap. One that reaches over the wrap has a twin on its other side.
static fwl_status add_round_ring(fwl_edits *edits, fwl_record record, fwl_error *error) {
    const int64_t lap = edits->limits.circumference;
    const int64_t x = fwl_wrap(record.x, lap);
    fwl_edits before = x > fwl_record_reach(&record, 0) && x < lap - fwl_record_reach(&record, 0)
                           ? (fwl_edits){0}
                           : fwl_share_edits(edits);
    fwl_status status = FWL_OK;
    for (record.x = x - lap; record.x <= x + lap && status == FWL_OK; record.x += lap) {
        fwl_region within = fwl_record_bounds(&record);
        within.west = fwl_max_i64(within.west, 0);
        within.east = fwl_min_i64(within.east, lap);
        if (within.west < within.east) {
            status = fwl_check_record(&record, &edits->limits, error);
            status = status == FWL_OK ? fwl_add_record(edits, record, within, error) : status;
        }
    }
    if (status != FWL_OK && before.limits.circumference > 0) {
        fwl_drop_edits(edits);
        *edits = before;
    } else {
        fwl_drop_edits(&before);
    }
    return status;
}

static fwl_status add_edit(void *argument) {
    const edits_call *call = argument;
    const fwl_edit *edit = call->request;
    fwl_record record = {0};
    FWL_TRY(check_change(call));
    FWL_TRY(fwl_check_structs(edit, 1, sizeof *edit, "fwl_edit", call->error));
    FWL_TRY(read_edit(edit, &record, call->error));
    const int64_t lap = call->edits->limits.circumference;
    if (lap > 0 && fwl_is_among(&record, FWL_VOLUME_EDITS)) {
        record.half_size[2] = fwl_max_u32(record.half_size[0], record.half_size[1]);
    }
    FWL_TRY(fwl_check_record(&record, &call->edits->limits, call->error));
    fwl_region bounds = fwl_record_bounds(&record);
    if (record.type == FWL_EDIT_REMOVE) {
        FWL_TRY(find_removable(call, &edit->id, &bounds));
        record = fwl_removal_of(edit->id);
        // What is saved must load, and a building can be anchored just past the world's edge.
        FWL_TRY(fwl_check_record(&record, &call->edits->limits, call->error));
    }
    FWL_TRY(lap > 0 && record.type != FWL_EDIT_REMOVE
                ? add_round_ring(call->edits, record, call->error)
                : fwl_add_record(call->edits, record, fwl_record_bounds(&record), call->error));
    return report_change(call, bounds);
}

fwl_status fwl_edits_add(fwl_edits *edits, fwl_context *context, const fwl_edit *edit,
                         fwl_area *changed, fwl_error *error) {
    return fwl_run_in_standard_mode(add_edit,
                                    &(edits_call){edits, context, edit, 0, changed, error});
}

static void list_region(void *list, const fwl_edit_region *region) {
    fwl_append(list, region, sizeof *region);
}

fwl_status fwl_edits_list_regions(const fwl_edits *edits, const fwl_edits *since, fwl_list *regions,
                                  fwl_error *error) {
    if (!edits) {
        return fwl_fail_null(error, "the set of edits");
    }
    FWL_TRY(fwl_open_results(regions, sizeof(fwl_edit_region), "fwl_edit_region", error));
    fwl_visit_regions(edits, since, list_region, regions);
    return FWL_OK;
}

static fwl_status check_edit_region(const fwl_edit_region *region, fwl_error *error) {
    FWL_TRY(fwl_check_structs(region, 1, sizeof *region, "fwl_edit_region", error));
    return fwl_is_valid_region(region->column, region->row)
               ? FWL_OK
               : fwl_fail(error, FWL_ERROR_RANGE, "the region lies outside the world");
}

fwl_status fwl_edits_save(const fwl_edits *edits, const fwl_edit_region *region, void *buffer,
                          uint64_t capacity, uint64_t *bytes, fwl_error *error) {
    if (!edits || !bytes || (!buffer && capacity > 0)) {
        return fwl_fail_null(error, !edits   ? "the set of edits"
                                    : !bytes ? "the pointer that takes the count of bytes"
                                             : "the buffer");
    }
    FWL_TRY(region ? check_edit_region(region, error) : FWL_OK);
    *bytes = fwl_save_regions(edits, region, NULL);
    if (*bytes <= capacity) {
        fwl_save_regions(edits, region, buffer);
    }
    return FWL_OK;
}

static fwl_status load_edits(void *argument) {
    const edits_call *call = argument;
    fwl_region changed;
    FWL_TRY(check_change(call));
    if (!call->request && call->bytes > 0) {
        return fwl_fail_null(call->error, "the data");
    }
    if (call->bytes > PTRDIFF_MAX) {
        return fwl_fail(call->error, FWL_ERROR_ARGUMENT, "no memory holds that many bytes");
    }
    FWL_TRY(
        fwl_load_regions(call->edits, call->request, (size_t)call->bytes, &changed, call->error));
    return report_change(call, changed);
}

fwl_status fwl_edits_load(fwl_edits *edits, const void *data, uint64_t bytes, fwl_area *changed,
                          fwl_error *error) {
    return fwl_run_in_standard_mode(load_edits,
                                    &(edits_call){edits, NULL, data, bytes, changed, error});
}

fwl_status fwl_edits_unload(fwl_edits *edits, const fwl_edit_region *region, fwl_error *error) {
    if (!edits) {
        return fwl_fail_null(error, "the set of edits");
    }
    FWL_TRY(check_edit_region(region, error));
    return fwl_clear_region(edits, region->column, region->row) ? FWL_OK
                                                                : fwl_fail_memory(error, "edits");
}
