// Writes an 8-bit sRGB PNG a row at a time.
#ifndef FARWOLD_CLI_PNG_OUTPUT_H
#define FARWOLD_CLI_PNG_OUTPUT_H

#include "cli/output_file.h"

#include <stdint.h>

typedef struct png_output {
    struct spng_ctx *encoder;
    output_file *file;
    size_t row_bytes;
    bool write_failed;
} png_output;

/// `png` must stay where it is until it is released. Release it even after a failure.
bool png_output_begin(png_output *png, output_file *file, uint32_t columns, uint32_t rows);

/// Rows go from the top down. The last one ends the picture.
bool png_output_row(png_output *png, const uint8_t *pixels);

void png_output_release(png_output *png);

#endif
