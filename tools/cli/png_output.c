// Streams rows of pixels through libspng into an output file.
#include "cli/png_output.h"

#include "common/message.h"

#include <spng.h>

/// Compression runs on one thread while the rest draw, so it is set for speed.
enum { COMPRESSION_LEVEL = 2, BITS_PER_LEVEL = 8, PIXEL_BYTES = 3, PERCEPTUAL_INTENT = 0 };

static int write_bytes(spng_ctx *encoder, void *user, void *bytes, size_t length) {
    (void)encoder;
    png_output *png = user;
    png->write_failed = !output_write(png->file, bytes, length);
    return png->write_failed ? SPNG_IO_ERROR : SPNG_OK;
}

static bool succeeded(const png_output *png, int code) {
    if (code == SPNG_OK || code == SPNG_EOI) {
        return true;
    }
    // A failed write has already been reported, with its real cause.
    return !png->write_failed && fail("cannot encode the PNG: %s", spng_strerror(code));
}

bool png_output_begin(png_output *png, output_file *file, uint32_t columns, uint32_t rows) {
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    *png =
        (png_output){.encoder = encoder, .file = file, .row_bytes = (size_t)columns * PIXEL_BYTES};
    if (!encoder) {
        return fail_out_of_memory();
    }
    struct spng_ihdr header = {.width = columns,
                               .height = rows,
                               .bit_depth = BITS_PER_LEVEL,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR};
    return succeeded(png, spng_set_png_stream(encoder, write_bytes, png)) &&
           succeeded(png, spng_set_ihdr(encoder, &header)) &&
           succeeded(png, spng_set_srgb(encoder, PERCEPTUAL_INTENT)) &&
           succeeded(png,
                     spng_set_option(encoder, SPNG_IMG_COMPRESSION_LEVEL, COMPRESSION_LEVEL)) &&
           succeeded(png, spng_set_option(encoder, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP)) &&
           succeeded(png, spng_encode_image(encoder, NULL, 0, SPNG_FMT_PNG,
                                            SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));
}

bool png_output_row(png_output *png, const uint8_t *pixels) {
    return succeeded(png, spng_encode_row(png->encoder, pixels, png->row_bytes));
}

void png_output_release(png_output *png) {
    spng_ctx_free(png->encoder);
}
