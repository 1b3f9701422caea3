// Reads a PNG as the raster of a recipe's input.
#ifndef FARWOLD_CLI_PNG_INPUT_H
#define FARWOLD_CLI_PNG_INPUT_H

#include <farwold/farwold.h>

#include <stdbool.h>

/// Sets the raster's columns, rows and values: brightness from 0 to 1, with the picture's bottom
/// row first and transparency as black. Free the values, even after a failure.
bool png_input_read(const char *path, fwl_raster *raster);

/// @return Its pixels from the top, to be freed; or NULL, having said why.
uint8_t *png_read_rgba(const char *path, uint32_t size[2]);

#endif
