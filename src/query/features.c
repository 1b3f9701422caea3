// Listing, describing and locating features, through the types that the layers offer.
#include "query/features.h"

#include "base/error.h"
#include "layers/spawn/search.h"

void fwl_list_area(fwl_context *context, const fwl_area *area, fwl_monitor *monitor,
                   fwl_list *list) {
    const fwl_recipe *recipe = context->world->recipe;
    const uint32_t count = fwl_prepare(context, FWL_TILE, monitor) ? recipe->layer_count : 0;
    for (uint32_t n = 0; n < count; n++) {
        for (const fwl_feature_type *type = recipe->layers[n]->feature_types; type && type->kind;
             type++) {
            const bool is_wanted =
                area->kind ? area->kind == type->kind : !type->is_listed_on_request;
            if (is_wanted && type->list && type == recipe->feature_types[type->kind]) {
                // Beside resources, the others take no time to speak of.
                monitor->share = area->kind || type->kind == FWL_KIND_RESOURCE;
                type->list(context, area, monitor, list);
            }
        }
    }
}

bool fwl_describe_id(fwl_context *context, fwl_id id, fwl_feature *feature, fwl_list *details) {
    const fwl_recipe *recipe = context->world->recipe;
    bool is_found = false;
    fwl_prepare(context, FWL_TILE, &(fwl_monitor){0});
    // Resources come early, and are the costliest to rule out.
    for (fwl_kind kind = FWL_KIND_COUNT; kind-- > 0 && !is_found;) {
        const fwl_feature_type *type = recipe->feature_types[kind];
        is_found = type && type->describe && type->describe(context, id, feature, details);
    }
    for (uint32_t n = 0; is_found && details && n < recipe->layer_count; n++) {
        if (recipe->layers[n]->add_details) {
            recipe->layers[n]->add_details(context, feature, details);
        }
    }
    return is_found;
}

bool fwl_find_target(const fwl_recipe *recipe, const char *name, fwl_speller *speller,
                     fwl_target *target) {
    for (fwl_kind kind = 0; kind < FWL_KIND_COUNT; kind++) {
        if (recipe->feature_types[kind] && recipe->feature_types[kind]->locate) {
            *target = (fwl_target){kind, fwl_index_of(recipe, kind, name)};
            if (target->index != FWL_NOT_FOUND) {
                return true;
            }
            fwl_names_offer(&recipe->catalogs[kind].names, speller);
        }
    }
    return false;
}

fwl_status fwl_locate_spawn(fwl_context *context, fwl_monitor *monitor, fwl_feature *found,
                            fwl_error *error) {
    fwl_nearest search = {context, monitor, {FWL_KIND_SPAWN, 0}, .reach = FWL_SPAWN_REACH};
    // The search is no part of the progress of what follows it.
    const double share = monitor->share;
    monitor->share = 0;
    const bool is_found = fwl_find_nearest(&search);
    monitor->share = share;
    *found = search.found;
    return is_found                ? FWL_OK
           : monitor->is_cancelled ? fwl_fail_cancelled(error)
                                   : fwl_fail_spawn(context, error);
}
