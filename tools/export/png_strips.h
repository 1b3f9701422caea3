// Writes a PNG as strips that are compressed apart, so that every core can work on one picture.
// libspng would compress on one thread.
#ifndef FARWOLD_EXPORT_PNG_STRIPS_H
#define FARWOLD_EXPORT_PNG_STRIPS_H

#include "export/target.h"

/// In bytes. RGB is for maps, and is marked as sRGB.
typedef enum png_format { PNG_GREY_8 = 1, PNG_GREY_16 = 2, PNG_RGB = 3, PNG_RGBA = 4 } png_format;

/// Rows from the top, each a spare byte and then its pixels.
typedef struct png_strip {
    png_format format;
    uint32_t columns;
    uint32_t rows;
    uint32_t picture_rows;
    bool is_first;
    bool is_last;
    uint8_t *bytes;
} png_strip;

/// What it takes to join a compressed strip to those before it. All zeros suit any other file.
typedef struct png_joint {
    uint64_t source_length; ///< Of what was compressed,
    uint32_t checksum;      ///< and its Adler-32.
    bool is_first;
    bool is_last;
} png_joint;

static inline size_t png_row_bytes(const png_strip *strip) {
    return 1 + (size_t)strip->columns * strip->format;
}

/// It spoils the strip's bytes. @return `length` bytes to be freed, or NULL if memory ran out.
uint8_t *png_compress(const png_strip *strip, png_joint *joint, size_t *length);

/// Follows the writing of each compressed strip, and after the last one ends the file. `checksum`
/// is the file's own, kept from strip to strip. @return false with errno set.
bool png_join(const png_joint *joint, uint32_t *checksum, FILE *file);

/// Compresses, writes and joins a strip. @return false with errno set.
bool png_write(const png_strip *strip, uint32_t *checksum, FILE *file);

#endif
