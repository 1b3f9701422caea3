// The public function that casts rays.
#include "api/arguments.h"
#include "base/number.h"
#include "query/raycast.h"

typedef struct ray_batch {
    const fwl_ray *rays;
    uint32_t count;
} ray_batch;

static fwl_status check_ray(const fwl_ray *ray, unsigned index, fwl_error *error) {
    bool has_direction = false;
    for (size_t axis = 0; axis < 3; axis++) {
        if (!fwl_is_in_world(ray->origin[axis])) {
            return fwl_fail(error, FWL_ERROR_RANGE,
                            "ray %u starts at %c = %s; the world spans -1e12 to 1e12", index,
                            "xyz"[axis], fwl_format_number(ray->origin[axis]).text);
        }
        if (!(fabs(ray->direction[axis]) <= DBL_MAX)) {
            return fwl_fail(error, FWL_ERROR_ARGUMENT,
                            "ray %u has a direction with %c = %s; use finite numbers", index,
                            "xyz"[axis], fwl_format_number(ray->direction[axis]).text);
        }
        has_direction |= ray->direction[axis] != 0;
    }
    if (!has_direction) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "ray %u has the direction 0, 0, 0; give it one",
                        index);
    }
    if (!(ray->length >= 0 && ray->length <= FWL_MAX_RAY_LENGTH)) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT, "ray %u has the length %s; use up to %s", index,
                        fwl_format_number(ray->length).text,
                        fwl_format_number(FWL_MAX_RAY_LENGTH).text);
    }
    return fwl_check_flags(ray->flags, FWL_RAY_THROUGH_WATER, "fwl_ray", error);
}

static fwl_status cast_rays(void *argument) {
    const fwl_call *call = argument;
    const ray_batch *batch = call->request;
    if (call->context->world->recipe->topology.kind != FWL_PLANE) {
        return fwl_fail(call->error, FWL_ERROR_UNSUPPORTED,
                        "rays need a plane, and this world is a ring; use its outline");
    }
    if (batch->count == 0) {
        return FWL_OK;
    }
    FWL_TRY(fwl_check_structs(batch->rays, batch->count, sizeof(fwl_ray), "fwl_ray", call->error));
    FWL_TRY(fwl_check_size(call->result, sizeof(fwl_ray_hit), "fwl_ray_hit", call->error));
    for (uint32_t n = 0; n < batch->count; n++) {
        FWL_TRY(check_ray(fwl_struct_at(batch->rays, n), n, call->error));
    }
    fwl_prepare(call->context, FWL_HEIGHT | FWL_WATER, &(fwl_monitor){0});
    const uint32_t stride = *(const uint32_t *)call->result;
    fwl_list hits = {.element_size = stride, .elements = call->result, .capacity = batch->count};
    for (uint32_t n = 0; n < batch->count; n++) {
        fwl_ray_hit hit = fwl_cast_ray(call->context, fwl_struct_at(batch->rays, n));
        hit.size = sizeof hit;
        fwl_append(&hits, &hit, sizeof hit);
    }
    return FWL_OK;
}

fwl_status fwl_raycast(fwl_context *context, const fwl_ray *rays, uint32_t count, fwl_ray_hit *hits,
                       fwl_error *error) {
    return fwl_run_call(cast_rays,
                        (fwl_call){context, &(ray_batch){rays, count}, hits, NULL, error});
}
