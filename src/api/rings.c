// The public functions that put a ring in the plane.
#include "api/arguments.h"
#include "base/number.h"
#include "layers/ring/outline.h"
#include "simd/float_mode.h"

typedef struct pose_job {
    fwl_context *context;
    double given[2];
    bool is_in_plane;
    fwl_pose *pose;
    fwl_error *error;
} pose_job;

typedef struct outline_job {
    fwl_context *context;
    fwl_stretch stretch;
    fwl_list *vertices;
    fwl_error *error;
} outline_job;

static fwl_status check_ring(const fwl_context *context, fwl_error *error) {
    if (!context) {
        return fwl_fail_null(error, "the context");
    }
    if (context->world->recipe->topology.kind != FWL_RING) {
        fwl_fail(error, FWL_ERROR_UNSUPPORTED,
                 "this world is not a ring: its recipe has no \"ring\"");
        return FWL_ERROR_UNSUPPORTED;
    }
    return FWL_OK;
}

static fwl_status find_pose(void *argument) {
    const pose_job *job = argument;
    fwl_surface *surface = fwl_surface_of(job->context);
    const double circumference = (double)fwl_circumference(surface) / FWL_UNIT;
    const double a = job->given[0];
    const double b = job->given[1];
    const fwl_status status = fwl_check_place("the place", a, b, job->error);
    if (status != FWL_OK) {
        return status;
    }
    double x = job->is_in_plane ? fwl_turns_of(a, b) * circumference
                                : a - floor(a / circumference) * circumference;
    x = x < 0 ? x + circumference : x;
    const double altitude = job->is_in_plane ? sqrt(a * a + b * b) - fwl_ring_radius(surface) : b;
    const fwl_pose pose = fwl_pose_at(surface, x < circumference ? x : 0, altitude);
    return fwl_write_struct(job->pose, &pose, sizeof pose, "fwl_pose", job->error);
}

fwl_status fwl_ring_to_plane(fwl_context *context, double x, double altitude, fwl_pose *pose,
                             fwl_error *error) {
    const fwl_status status = check_ring(context, error);
    pose_job job = {context, {x, altitude}, false, pose, error};
    return status == FWL_OK ? fwl_run_in_standard_mode(find_pose, &job) : status;
}

fwl_status fwl_ring_from_plane(fwl_context *context, double plane_x, double plane_y, fwl_pose *pose,
                               fwl_error *error) {
    const fwl_status status = check_ring(context, error);
    pose_job job = {context, {plane_x, plane_y}, true, pose, error};
    return status == FWL_OK ? fwl_run_in_standard_mode(find_pose, &job) : status;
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
    const fwl_status status =
        fwl_check_flags(stretch->flags, FWL_STRETCH_UNROLLED, "fwl_stretch", error);
    return status == FWL_OK ? fwl_check_place("the stretch", stretch->x, 0, error) : status;
}

static fwl_status trace_outline(void *argument) {
    outline_job *job = argument;
    fwl_surface *surface = fwl_surface_of(job->context);
    const fwl_status status =
        check_stretch(&job->stretch, (double)fwl_circumference(surface) / FWL_UNIT, job->error);
    if (status != FWL_OK) {
        return status;
    }
    fwl_monitor monitor = fwl_start_monitor(job->stretch.proceed, job->stretch.proceed_user);
    fwl_trace_outline(surface, &job->stretch, &monitor, job->vertices);
    return monitor.is_cancelled ? fwl_fail_cancelled(job->error) : FWL_OK;
}

fwl_status fwl_ring_outline(fwl_context *context, const fwl_stretch *stretch, fwl_list *vertices,
                            fwl_error *error) {
    outline_job job = {.context = context, .vertices = vertices, .error = error};
    fwl_status status = check_ring(context, error);
    status = status == FWL_OK
                 ? fwl_read_options(stretch, &job.stretch, sizeof *stretch, "fwl_stretch", error)
                 : status;
    status = status == FWL_OK ? fwl_open_results(vertices, sizeof(fwl_vertex), "fwl_vertex", error)
                              : status;
    return status == FWL_OK ? fwl_run_in_standard_mode(trace_outline, &job) : status;
}
