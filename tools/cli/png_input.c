// Decodes any kind of PNG into brightness values, or into colours.
#include "cli/png_input.h"

#include "platform/files.h"
#include "prompt/text.h"

#include <spng.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 16384, RGBA = 4, FULL_SCALE = 65535 };

// The samples are data, not light, so no gamma applies. Whole weights keep a grey exactly itself.
static float brightness(const uint16_t *pixel) {
    double grey = (2126.0 * pixel[0] + 7152.0 * pixel[1] + 722.0 * pixel[2]) / 10000;
    return (float)(grey / FULL_SCALE * ((double)pixel[3] / FULL_SCALE));
}

// An interlaced picture visits each row several times, so all its rows are kept until the end.
static int decode_rows(spng_ctx *decoder, const struct spng_ihdr *header, float *values) {
    size_t row_samples = (size_t)header->width * RGBA;
    uint16_t *samples =
        calloc(header->interlace_method ? header->height : 1, row_samples * sizeof *samples);
    if (!samples) {
        return SPNG_EMEM;
    }
    int code = spng_decode_image(decoder, NULL, 0, SPNG_FMT_RGBA16,
                                 SPNG_DECODE_PROGRESSIVE | SPNG_DECODE_TRNS);
    struct spng_row_info info;
    while (code == SPNG_OK && (code = spng_get_row_info(decoder, &info)) == SPNG_OK) {
        uint16_t *row = samples + (header->interlace_method ? info.row_num * row_samples : 0);
        code = spng_decode_row(decoder, row, row_samples * sizeof *row);
        float *target = values + (size_t)(header->height - 1 - info.row_num) * header->width;
        for (size_t i = 0; i < header->width; i++) {
            target[i] = brightness(row + i * RGBA);
        }
    }
    free(samples);
    return code == SPNG_EOI ? SPNG_OK : code;
}

static bool decode(spng_ctx *decoder, FILE *file, const char *path, fwl_raster *raster) {
    struct spng_ihdr header = {0};
    int code = spng_set_png_file(decoder, file);
    if (code == SPNG_OK) {
        code = spng_get_ihdr(decoder, &header);
    }
    if (code == SPNG_OK) {
        if (header.width > MAX_SIDE || header.height > MAX_SIDE) {
            return fail("%s is %u x %u pixels; an input may have at most %d on a side", path,
                        header.width, header.height, MAX_SIDE);
        }
        float *values = calloc(header.height, header.width * sizeof *values);
        raster->columns = header.width;
        raster->rows = header.height;
        raster->values = values;
        code = values ? decode_rows(decoder, &header, values) : SPNG_EMEM;
    }
    return code == SPNG_OK || fail("cannot read %s as a PNG: %s", path, spng_strerror(code));
}

bool png_input_read(const char *path, fwl_raster *raster) {
    FILE *file = open_input(path);
    if (!file) {
        return fail("cannot read %s: %s", path, strerror(errno));
    }
    spng_ctx *decoder = spng_ctx_new(0);
    bool ok = decoder ? decode(decoder, file, path, raster) : fail_out_of_memory();
    spng_ctx_free(decoder);
    fclose(file);
    return ok;
}

static uint8_t *decode_rgba(spng_ctx *decoder, FILE *file, const char *path, uint32_t size[2]) {
    struct spng_ihdr header = {0};
    int code = spng_set_png_file(decoder, file);
    code = code == SPNG_OK ? spng_get_ihdr(decoder, &header) : code;
    if (code == SPNG_OK && (header.width > MAX_SIDE || header.height > MAX_SIDE)) {
        fail("%s is %u x %u pixels; an image may have at most %d on a side", path, header.width,
             header.height, MAX_SIDE);
        return NULL;
    }
    const size_t bytes = (size_t)header.width * header.height * RGBA;
    uint8_t *pixels = code == SPNG_OK ? malloc(bytes) : NULL;
    if (code == SPNG_OK) {
        code = pixels ? spng_decode_image(decoder, pixels, bytes, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS)
                      : SPNG_EMEM;
    }
    if (code != SPNG_OK) {
        fail("cannot read %s as a PNG: %s", path, spng_strerror(code));
        free(pixels);
        return NULL;
    }
    size[0] = header.width;
    size[1] = header.height;
    return pixels;
}

uint8_t *png_read_rgba(const char *path, uint32_t size[2]) {
    FILE *file = open_input(path);
    if (!file) {
        fail("cannot read %s: %s", path, strerror(errno));
        return NULL;
    }
    spng_ctx *decoder = check_alloc(spng_ctx_new(0));
    uint8_t *pixels = decode_rgba(decoder, file, path, size);
    spng_ctx_free(decoder);
    fclose(file);
    return pixels;
}
