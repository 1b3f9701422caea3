// From the bytes that editors save to plain UTF-8.
#ifndef FWL_RECIPE_ENCODING_H
#define FWL_RECIPE_ENCODING_H

#include "recipe/diagnostics.h"

/// The most bytes that `count` decode to, with the final zero.
static inline size_t fwl_decoded_capacity(size_t count) {
    return count + count / 2 + 1;
}

/// Accepts UTF-8 and UTF-16 of either byte order, with or without a byte-order mark. Every kind of
/// line ending becomes a line feed. `origins` is NULL, or a zero for each byte of that capacity,
/// which becomes the offset in `bytes` of the character that starts there.
/// @return Valid, zero-terminated UTF-8 in the reader's scratch, or NULL after an error.
const char *fwl_decode_text(fwl_reader *reader, const unsigned char *bytes, size_t count,
                            uint32_t *origins);

#endif
