// farwold sample: writes one channel as csv, raw floats or a NumPy array.
#include "cli/command.h"
#include "cli/cuts.h"
#include "cli/extensions.h"
#include "cli/float_text.h"
#include "cli/json_output.h"
#include "cli/output_file.h"
#include "cli/pipeline.h"
#include "common/message.h"
#include "export/target.h"
#include "platform/process.h"

#include <inttypes.h>
#include <string.h>

enum {
    DEFAULT_SIDE = 256,
    CSV_SAMPLE_BYTES = FLOAT_TEXT_MAX + 1,
    F32_SAMPLE_BYTES = 4,
    NPY_HEADER_BYTES = 128,
};

typedef struct sample_job {
    region area;
    uint32_t channel;
    sample_format format;
    output_file file;
} sample_job;

// A tile's row has room for the longest numbers. Text that needs less ends in a zero byte.
static void encode_csv(const float *values, uint32_t count, bool ends_line, char *text) {
    const char *room_end = text + (size_t)count * CSV_SAMPLE_BYTES;
    for (uint32_t i = 0; i < count; i++) {
        text = float_text(values[i], text);
        *text++ = ends_line && i + 1 == count ? '\n' : ',';
    }
    if (text < room_end) {
        *text = '\0';
    }
}

static fwl_status fill_csv_tile(const void *user, fwl_context *context, void *scratch,
                                const tile *piece, fwl_error *error) {
    const sample_job *job = user;
    float *values = scratch;
    fwl_grid grid = tile_grid(&job->area, piece);
    fwl_output output = float_output(job->channel, values, TILE_SAMPLES);
    fwl_status status = fill_plane(context, &grid, region_z(&job->area), &output, 1, error);
    bool ends_line = piece->column + piece->columns == job->area.columns;
    for (uint32_t row = 0; status == FWL_OK && row < piece->rows; row++, values += piece->columns) {
        char *text = (char *)piece->bytes + row * piece->row_stride;
        encode_csv(values, piece->columns, ends_line, text);
    }
    return status;
}

static void make_little_endian(uint8_t *bytes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++, bytes += F32_SAMPLE_BYTES) {
        uint32_t bits = 0;
        memcpy(&bits, bytes, sizeof bits);
        store_little(bytes, bits, F32_SAMPLE_BYTES);
    }
}

// Floats go straight into the band, so a worker needs no scratch.
static fwl_status fill_binary_tile(const void *user, fwl_context *context, void *scratch,
                                   const tile *piece, fwl_error *error) {
    (void)scratch;
    const sample_job *job = user;
    fwl_grid grid = tile_grid(&job->area, piece);
    fwl_output output = {.size = sizeof output,
                         .channel = job->channel,
                         .type = FWL_TYPE_F32,
                         .row_stride = piece->row_stride,
                         .capacity = (piece->rows - 1) * piece->row_stride +
                                     (size_t)piece->columns * F32_SAMPLE_BYTES,
                         .data = piece->bytes};
    fwl_status status = fill_plane(context, &grid, region_z(&job->area), &output, 1, error);
    for (uint32_t row = 0; status == FWL_OK && row < piece->rows; row++) {
        make_little_endian(piece->bytes + row * piece->row_stride, piece->columns);
    }
    return status;
}

// Closes the gaps between the tiles' texts, so that the band goes out in one write.
static size_t pack_csv(const tile *band) {
    size_t length = 0;
    for (uint32_t row = 0; row < band->rows; row++) {
        for (size_t column = 0; column < band->columns; column += TILE_COLUMNS) {
            const uint8_t *text = band->bytes + row * band->row_stride + column * CSV_SAMPLE_BYTES;
            size_t count = band->columns - column;
            size_t room = (count < TILE_COLUMNS ? count : TILE_COLUMNS) * CSV_SAMPLE_BYTES;
            size_t used = strnlen((const char *)text, room);
            memmove(band->bytes + length, text, used);
            length += used;
        }
    }
    return length;
}

static bool write_band(void *user, const tile *band) {
    sample_job *job = user;
    size_t length = job->format == FORMAT_CSV
                        ? pack_csv(band)
                        : (size_t)band->columns * band->rows * F32_SAMPLE_BYTES;
    return output_write(&job->file, band->bytes, length);
}

// Format 1.0: a signature, the length of the rest, and a Python dict padded to a whole header.
static bool write_npy_header(sample_job *job) {
    enum { PREFIX_BYTES = 10, TEXT_BYTES = NPY_HEADER_BYTES - PREFIX_BYTES };
    static const uint8_t prefix[PREFIX_BYTES] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, TEXT_BYTES};
    char text[TEXT_BYTES];
    int length =
        snprintf(text, sizeof text,
                 "{'descr': '<f4', 'fortran_order': False, 'shape': (%" PRIu64 ", %" PRIu64 "), }",
                 job->area.rows, job->area.columns);
    memset(text + length, ' ', sizeof text - (size_t)length);
    text[TEXT_BYTES - 1] = '\n';
    return output_write(&job->file, prefix, sizeof prefix) &&
           output_write(&job->file, text, sizeof text);
}

static sample_format choose_format(const options *given) {
    if (has_option(given, OPTION_FORMAT)) {
        return given->format;
    }
    const char *promised = promised_format(given->output);
    for (sample_format format = 0; promised && format < FORMAT_COUNT; format++) {
        if (strcmp(promised, FORMAT_NAMES[format]) == 0) {
            return format;
        }
    }
    return FORMAT_CSV;
}

static bool write_samples(sample_job *job, const options *given, const fwl_world *world) {
    if (job->format == FORMAT_NPY && !write_npy_header(job)) {
        return false;
    }
    bool is_csv = job->format == FORMAT_CSV;
    return pipeline_run(&(pipeline_job){
        .world = world,
        .area = &job->area,
        // A bar would land in the middle of the numbers.
        .label = is_terminal(job->file.stream) ? NULL : "sampling",
        .threads = given->threads,
        .tile_columns = TILE_COLUMNS,
        .tile_rows = TILE_ROWS,
        .sample_bytes = is_csv ? CSV_SAMPLE_BYTES : F32_SAMPLE_BYTES,
        .scratch_bytes = is_csv ? TILE_SAMPLES * sizeof(float) : 0,
        .user = job,
        .fill = is_csv ? fill_csv_tile : fill_binary_tile,
        .write = write_band,
    });
}

static bool sample(const options *given, const loaded_world *loaded) {
    const char *channel = given->channel ? given->channel : "height";
    sample_job job = {.format = choose_format(given)};
    static const double square[4] = {0, 0, DEFAULT_SIDE, DEFAULT_SIDE};
    const double *bounds = has_option(given, OPTION_AREA) ? given->area : square;
    bool is_whole_ring = is_ring(loaded->world) && !has_option(given, OPTION_AREA);
    if (!(is_whole_ring ? region_along_ring(given, &loaded->info, &job.area)
                        : region_of(given, bounds, region_step(given, 1), &job.area))) {
        return false;
    }
    warn_if_slow(loaded->world, &job.area);
    if (!check_channel(given, loaded->world, channel, "a height: --z Z")) {
        return false;
    }
    job.channel = channel_index(loaded->world, channel);
    if (!output_open(&job.file, given->output, job.format == FORMAT_CSV) ||
        !output_close(&job.file, write_samples(&job, given, loaded->world))) {
        return false;
    }
    if (!has_option(given, OPTION_JSON)) {
        return true;
    }
    json_t *result = json_pack("{so so ss}", "file", json_of_text(given->output), "channel",
                               json_of_text(channel), "format", FORMAT_NAMES[job.format]);
    return json_print(json_with_region(result, loaded, &job.area));
}

static bool check_usage(const options *given) {
    if (has_option(given, OPTION_JSON) && is_standard_output(given->output)) {
        return fail("--json describes the file that sample wrote, so it needs -o FILE");
    }
    const char *format = FORMAT_NAMES[choose_format(given)];
    const char *promised = promised_format(given->output);
    // Raw is whatever has no header, and the user has said which numbers.
    bool is_raw = has_option(given, OPTION_FORMAT) && given->format == FORMAT_F32 && promised &&
                  strcmp(promised, "raw") == 0;
    return check_cut_options(given) && (is_raw || check_output_name(given->output, format));
}

const command SAMPLE_COMMAND = {
    .name = "sample",
    .summary = "write one channel as csv, raw floats or a NumPy array",
    .arguments = "RECIPE [options]",
    .description =
        "Writes one channel (default: height) over an area (default: 0,0,256,256), row\n"
        "by row from the lowest y. csv and f32 (little-endian) have no header. On a ring,\n"
        "the default is one row all the way round, at altitude 0. With --z it is a level\n"
        "slice, as the channels density and block need.",
    .examples = {"sample survival --channel biome --area -8,-4,16,8",
                 "sample continents --area 0,0,1024,1024 --step 2 -o height.npy",
                 "sample caverns --channel density --z 60 --area 0,0,8,8",
                 "sample ring --channel tile_mask --area -8,-4,16,40"},
    .accepted = WORLD_OPTIONS | OPTION_BIT(OPTION_EDITS) | GRID_OPTIONS |
                OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_CHANNEL) | OPTION_BIT(OPTION_FORMAT) |
                OPTION_BIT(OPTION_LEVEL) | OPTION_BIT(OPTION_Z),
    .reads_recipe = true,
    .check_usage = check_usage,
    .run_in_world = sample,
};
