// The public functions that put a ring in the plane.
#include "api/arguments.h"
#include "base/number.h"
#include "layers/side_view/walls.h"

typedef struct place {
    double a, b;
    bool is_in_plane; ///< Otherwise they are x and an altitude.
} place;

static fwl_status check_ring(const fwl_call *call) {
    if (call->context->world->recipe->topology.kind != FWL_RING) {
        return fwl_fail(call->error, FWL_ERROR_UNSUPPORTED,
                        "this world is not a ring: its recipe has no \"ring\"");
    }
    return FWL_OK;
}

static fwl_status find_pose(void *argument) {
    const fwl_call *call = argument;
    const place *given = call->request;
    const double a = given->a;
    const double b = given->b;
    FWL_TRY(check_ring(call));
    FWL_TRY(fwl_check_place("the place", a, b, call->error));
    fwl_surface *surface = fwl_surface_of(call->context);
    const double circumference = (double)fwl_circumference(surface) / FWL_UNIT;
    double x = given->is_in_plane ? fwl_turns_of(a, b) * circumference
                                  : a - floor(a / circumference) * circumference;
    x = x < 0 ? x + circumference : x;
    const double altitude = given->is_in_plane ? sqrt(a * a + b * b) - fwl_ring_radius(surface) : b;
    const fwl_pose pose = fwl_pose_at(surface, x < circumference ? x : 0, altitude);
    return fwl_write_struct(call->result, &pose, sizeof pose, "fwl_pose", call->error);
}

fwl_status fwl_ring_to_plane(fwl_context *context, double x, double altitude, fwl_pose *pose,
                             fwl_error *error) {
    return fwl_run_call(find_pose,
                        (fwl_call){context, &(place){x, altitude, false}, pose, NULL, error});
}

fwl_status fwl_ring_from_plane(fwl_context *context, double plane_x, double plane_y, fwl_pose *pose,
                               fwl_error *error) {
    return fwl_run_call(find_pose,
                        (fwl_call){context, &(place){plane_x, plane_y, true}, pose, NULL, error});
}

static fwl_status check_stretch(fwl_stretch *stretch, double circumference, fwl_error *error) {
    stretch->length = stretch->length == 0 ? circumference : stretch->length;
    stretch->tolerance = stretch->tolerance == 0 ? 0.25 : stretch->tolerance;
    if (!(stretch->length > 0 && stretch->length <= circumference + FWL_MIN_STEP / 2)) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT,
                        "the stretch's length is %s; use up to the circumference, %s",
                        fwl_format_number(stretch->length).text,
                        fwl_format_number(circumference).text);
    }
    if (!(stretch->tolerance >= FWL_FINEST_TOLERANCE && stretch->tolerance <= FWL_LIMIT)) {
        return fwl_fail(error, FWL_ERROR_ARGUMENT,
                        "the tolerance is %s; use a finite one of at least 1/16",
                        fwl_format_number(stretch->tolerance).text);
    }
    FWL_TRY(fwl_check_flags(stretch->flags, FWL_STRETCH_UNROLLED | FWL_STRETCH_SURFACE,
                            "fwl_stretch", error));
    return fwl_check_place("the stretch", stretch->x, 0, error);
}

static fwl_status trace_outline(void *argument) {
    const fwl_call *call = argument;
    fwl_stretch stretch = {0};
    FWL_TRY(check_ring(call));
    FWL_TRY(fwl_read_options(call->request, &stretch, sizeof stretch, "fwl_stretch", call->error));
    // The struct of release 1.0.0 ends before its line.
    const size_t least = offsetof(fwl_vertex, line);
    const bool is_short = call->list && call->list->element_size == least;
    FWL_TRY(fwl_open_results(call->list, is_short ? least : sizeof(fwl_vertex), "fwl_vertex",
                             call->error));
    fwl_surface *surface = fwl_surface_of(call->context);
    FWL_TRY(check_stretch(&stretch, (double)fwl_circumference(surface) / FWL_UNIT, call->error));
    fwl_monitor monitor = fwl_start_monitor(stretch.proceed, stretch.proceed_user);
    fwl_trace_ring(call->context, &stretch, &monitor, call->list);
    return monitor.is_cancelled ? fwl_fail_cancelled(call->error) : FWL_OK;
}

fwl_status fwl_ring_outline(fwl_context *context, const fwl_stretch *stretch, fwl_list *vertices,
                            fwl_error *error) {
    return fwl_run_call(trace_outline, (fwl_call){context, stretch, NULL, vertices, error});
}
