// farwold view: draws what someone who stands in the world sees, as a PNG.
#include "cli/command.h"
#include "cli/json_output.h"
#include "cli/output_file.h"
#include "cli/picture.h"
#include "cli/pipeline.h"
#include "cli/places.h"
#include "common/message.h"
#include "export/png_strips.h"
#include "render/view/view.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_SIZE = 1280,
    MAX_VIEW_SIZE = 8192,
    DEFAULT_HEIGHT = 2,
    DEFAULT_FIELD_OF_VIEW = 65,
    DEFAULT_VISIBILITY = 36000,
    /// From the left and a little behind, and low, which shows relief best.
    DEFAULT_SUN_TURN = 260,
    DEFAULT_SUN_ELEVATION = 24,
};

static const double DEFAULT_ASPECT = 16.0 / 9;

typedef struct view_job {
    view_scene *scene;
    view_stage stage;
    output_file file;
    png_strip strip;
    uint32_t checksum;
    uint8_t *pixels; ///< Of a view that is kept in memory.
} view_job;

static fwl_status run_task(const void *user, fwl_context *context, void *scratch, const tile *piece,
                           fwl_error *error) {
    const view_job *job = user;
    return view_run_task(job->scene, job->stage, (uint32_t)piece->row, context, scratch, error);
}

static bool build_scene(view_job *job, const options *given, const fwl_world *world) {
    static const char *const labels[VIEW_STAGE_COUNT] = {"sampling", "listing", "lighting",
                                                         "projecting"};
    bool ok = true;
    for (job->stage = 0; ok && job->stage < VIEW_STAGE_COUNT; job->stage++) {
        ok = pipeline_run(&(pipeline_job){
            .world = world,
            .area = &(region){.columns = 1, .rows = view_task_count(job->scene, job->stage)},
            .label = labels[job->stage],
            .threads = given->threads,
            .tile_columns = 1,
            .tile_rows = 1,
            .scratch_bytes = view_scratch_bytes(),
            .user = job,
            .fill = run_task,
        });
    }
    return ok;
}

static fwl_status draw_block(const void *user, fwl_context *context, void *scratch,
                             const tile *piece, fwl_error *error) {
    (void)context;
    (void)error;
    const view_job *job = user;
    view_draw(job->scene, scratch,
              &(render_canvas){.column = (uint32_t)piece->column,
                               .row = (uint32_t)piece->row,
                               .columns = piece->columns,
                               .rows = piece->rows,
                               .row_stride = piece->row_stride,
                               .pixels = piece->bytes});
    return FWL_OK;
}

static bool write_band(void *user, const tile *band) {
    view_job *job = user;
    png_strip *strip = &job->strip;
    strip->rows = band->rows;
    strip->is_first = band->row == 0;
    strip->is_last = band->row + band->rows == strip->picture_rows;
    for (uint32_t row = 0; row < band->rows; row++) {
        memcpy(strip->bytes + row * png_row_bytes(strip) + 1, band->bytes + row * band->row_stride,
               band->row_stride);
    }
    return png_write(strip, &job->checksum, job->file.stream) ||
           fail("cannot write %s: %s", job->file.name, strerror(errno));
}

static bool keep_band(void *user, const tile *band) {
    const view_job *job = user;
    memcpy(job->pixels + band->row * band->row_stride, band->bytes, band->rows * band->row_stride);
    return true;
}

static bool draw_bands(view_job *job, const options *given, const view_settings *settings) {
    return pipeline_run(&(pipeline_job){
        .world = settings->world,
        .area = &(region){.columns = settings->columns, .rows = settings->rows},
        .label = "drawing",
        .threads = given->threads,
        .tile_columns = VIEW_BLOCK_SIDE,
        .tile_rows = VIEW_BLOCK_SIDE,
        .sample_bytes = RENDER_PIXEL_BYTES,
        .scratch_bytes = view_scratch_bytes(),
        .user = job,
        .fill = draw_block,
        .write = job->pixels ? keep_band : write_band,
    });
}

static bool write_png(view_job *job, const options *given, const view_settings *settings) {
    job->strip = (png_strip){
        .format = PNG_RGB, .columns = settings->columns, .picture_rows = settings->rows};
    job->strip.bytes = malloc(png_row_bytes(&job->strip) * VIEW_BLOCK_SIDE);
    if (!job->strip.bytes) {
        return fail_out_of_memory();
    }
    bool ok = draw_bands(job, given, settings);
    free(job->strip.bytes);
    return ok;
}

static view_settings settings_of(const options *given, const fwl_world *world, const double at[2]) {
    double size = given->size ? given->size : DEFAULT_SIZE;
    double aspect = has_option(given, OPTION_ASPECT) ? given->aspect : DEFAULT_ASPECT;
    bool has_sun = has_option(given, OPTION_SUN);
    return (view_settings){
        .world = world,
        .x = at[0],
        .y = at[1],
        .height = has_option(given, OPTION_HEIGHT) ? given->height : DEFAULT_HEIGHT,
        .heading = given->heading,
        .pitch = given->pitch,
        .field_of_view = has_option(given, OPTION_FOV) ? given->fov : DEFAULT_FIELD_OF_VIEW,
        .sun = {has_sun ? given->sun[0] : fmod(given->heading + DEFAULT_SUN_TURN, 360),
                has_sun ? given->sun[1] : DEFAULT_SUN_ELEVATION},
        .visibility = has_option(given, OPTION_VISIBILITY) ? given->visibility : DEFAULT_VISIBILITY,
        .columns = (uint32_t)fmax(1, round(size * fmin(aspect, 1))),
        .rows = (uint32_t)fmax(1, round(size / fmax(aspect, 1))),
    };
}

uint8_t *draw_view(const options *given, const loaded_world *loaded, uint32_t rows) {
    double at[2] = {0, 0};
    bool ok = resolve_place(loaded, &given->at, at);
    view_settings settings = settings_of(given, loaded->world, at);
    settings.rows = rows;
    view_job job = {.pixels = malloc((size_t)settings.columns * rows * RENDER_PIXEL_BYTES)};
    fwl_error error;
    ok = ok && (job.pixels || fail_out_of_memory()) &&
         (view_create(&settings, loaded->context, &job.scene, &error) == FWL_OK ||
          fail("%s", error.message)) &&
         build_scene(&job, given, loaded->world) && draw_bands(&job, given, &settings);
    view_destroy(job.scene);
    if (!ok) {
        free(job.pixels);
    }
    return ok ? job.pixels : NULL;
}

static bool print_json(const view_job *job, const view_settings *settings, const options *given,
                       const loaded_world *loaded) {
    return json_print(json_pack(
        "{so ss s[fff] sf sf sf s[ff] sf sI sI}", "file", json_of_text(given->output), "seed",
        loaded->seed_digits, "eye", settings->x, settings->y, view_eye_height(job->scene),
        "heading", settings->heading, "pitch", settings->pitch, "fov", settings->field_of_view,
        "sun", settings->sun[0], settings->sun[1], "visibility", settings->visibility, "columns",
        (json_int_t)settings->columns, "rows", (json_int_t)settings->rows));
}

static bool run(const options *given, const loaded_world *loaded) {
    if (is_ring(loaded->world)) {
        return fail("view needs a plane, and this world is a ring; \"farwold map --at\" draws a "
                    "ring from the side");
    }
    double at[2];
    if (!resolve_place(loaded, &given->at, at)) {
        return false;
    }
    view_settings settings = settings_of(given, loaded->world, at);
    if (fmax(fabs(at[0]), fabs(at[1])) + view_reach(&settings) > FWL_MAX_COORDINATE) {
        return fail("the view reaches past the edge of the world, %g units from the origin; stand "
                    "%.0f units inside it",
                    FWL_MAX_COORDINATE, view_reach(&settings));
    }
    view_job job = {.scene = NULL};
    fwl_error error;
    if (view_create(&settings, loaded->context, &job.scene, &error) != FWL_OK) {
        return fail("%s", error.message);
    }
    bool ok = output_open(&job.file, given->output, false) &&
              output_close(&job.file, build_scene(&job, given, loaded->world) &&
                                          write_png(&job, given, &settings)) &&
              (!has_option(given, OPTION_JSON) || print_json(&job, &settings, given, loaded));
    view_destroy(job.scene);
    return ok;
}

static bool check_usage(const options *given) {
    if (!given->output) {
        return fail("view needs a file to write: -o FILE.png");
    }
    return check_picture_output(given) &&
           (given->size <= MAX_VIEW_SIZE ||
            fail("--size of a view is at most %d, not %u", MAX_VIEW_SIZE, given->size));
}

const command VIEW_COMMAND = {
    .name = "view",
    .summary = "draw what a player sees, to the horizon, as a PNG",
    .arguments = "RECIPE --at X,Y|spawn -o FILE.png [options]",
    .description = "Draws the world in perspective, with sun, shadows, haze, water, and resources\n"
                   "as simple trees, bushes and rocks. A unit counts as a metre. Without --at it\n"
                   "stands at 0,0. The picture is 1280 x 720 unless --size or --aspect is given.",
    .examples = {"view survival --at spawn --size 320 -o spawn.png",
                 "view highlands --heading 120 --height 300 --size 320 -o hills.png"},
    .accepted = WORLD_OPTIONS | OPTION_BIT(OPTION_EDITS) | OPTION_BIT(OPTION_OUTPUT) |
                OPTION_BIT(OPTION_AT) | OPTION_BIT(OPTION_SIZE) | OPTION_BIT(OPTION_ASPECT) |
                OPTION_BIT(OPTION_HEIGHT) | OPTION_BIT(OPTION_HEADING) | OPTION_BIT(OPTION_PITCH) |
                OPTION_BIT(OPTION_FOV) | OPTION_BIT(OPTION_SUN) | OPTION_BIT(OPTION_VISIBILITY),
    .reads_recipe = true,
    .check_usage = check_usage,
    .run_in_world = run,
};
