// Filters and compresses strips of a PNG. Each ends on a whole byte, so they can be concatenated.
#include "export/png_strips.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    CHUNK_HEAD = 8,
    CHUNK_FRAME = 12,
    IHDR_BYTES = 13,
    FRAME_ROOM = 128, ///< For the signature, the header, a chunk's frame and a flush.
    FILTER_LEFT = 1,
    FILTER_ABOVE = 2,
    COMPRESSION_LEVEL = 2,
    MEMORY_LEVEL = 8,
};

/// Frames the `length` bytes that lie CHUNK_HEAD after `chunk`. @return The chunk's end.
static uint8_t *frame_chunk(uint8_t *chunk, const char type[4], size_t length) {
    store_big(chunk, (uint32_t)length, 4);
    memcpy(chunk + 4, type, 4);
    store_big(chunk + CHUNK_HEAD + length, (uint32_t)crc32_z(0, chunk + 4, length + 4), 4);
    return chunk + CHUNK_FRAME + length;
}

static uint8_t *put_chunk(uint8_t *chunk, const char type[4], const uint8_t *body, size_t length) {
    memcpy(chunk + CHUNK_HEAD, body, length);
    return frame_chunk(chunk, type, length);
}

static uint8_t *put_opening(const png_strip *strip, uint8_t *at) {
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    static const uint8_t zlib_header[] = {0x78, 0x5E};
    static const uint8_t color_types[] = {[PNG_RGB] = 2, [PNG_RGBA] = 6};
    static const uint8_t perceptual_intent = 0;
    uint8_t header[IHDR_BYTES] = {
        [8] = strip->format == PNG_GREY_16 ? 16 : 8, [9] = color_types[strip->format]};
    store_big(header, strip->columns, 4);
    store_big(header + 4, strip->picture_rows, 4);
    memcpy(at, signature, sizeof signature);
    at = put_chunk(at + sizeof signature, "IHDR", header, sizeof header);
    at = strip->format == PNG_RGB ? put_chunk(at, "sRGB", &perceptual_intent, 1) : at;
    return put_chunk(at, "IDAT", zlib_header, sizeof zlib_header);
}

// The row above the first is in another strip, so that one looks to its left.
static void filter_rows(const png_strip *strip) {
    size_t stride = png_row_bytes(strip);
    for (uint32_t row = strip->rows - 1; row > 0; row--) {
        uint8_t *restrict line = strip->bytes + row * stride;
        const uint8_t *restrict above = line - stride;
        line[0] = FILTER_ABOVE;
        for (size_t i = 1; i < stride; i++) {
            line[i] = (uint8_t)(line[i] - above[i]);
        }
    }
    strip->bytes[0] = FILTER_LEFT;
    for (size_t i = stride - 1; i > strip->format; i--) {
        strip->bytes[i] = (uint8_t)(strip->bytes[i] - strip->bytes[i - strip->format]);
    }
}

uint8_t *png_compress(const png_strip *strip, png_joint *joint, size_t *length) {
    filter_rows(strip);
    z_stream stream = {.next_in = strip->bytes,
                       .avail_in = (uInt)(png_row_bytes(strip) * strip->rows)};
    *joint = (png_joint){stream.avail_in, (uint32_t)adler32_z(1, strip->bytes, stream.avail_in),
                         strip->is_first, strip->is_last};
    // A map's dither and sprites repeat. Heights and weights have only runs, which are faster.
    int strategy = strip->format == PNG_RGB ? Z_DEFAULT_STRATEGY : Z_RLE;
    if (deflateInit2(&stream, COMPRESSION_LEVEL, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL, strategy) !=
        Z_OK) {
        return NULL;
    }
    size_t bound = deflateBound(&stream, stream.avail_in) + FRAME_ROOM;
    uint8_t *bytes = malloc(bound + FRAME_ROOM);
    if (bytes) {
        uint8_t *chunk = strip->is_first ? put_opening(strip, bytes) : bytes;
        stream.next_out = chunk + CHUNK_HEAD;
        stream.avail_out = (uInt)bound;
        deflate(&stream, Z_SYNC_FLUSH);
        *length = (size_t)(frame_chunk(chunk, "IDAT", stream.total_out) - bytes);
    }
    deflateEnd(&stream);
    return bytes;
}

bool png_join(const png_joint *joint, uint32_t *checksum, FILE *file) {
    *checksum = (uint32_t)adler32_combine(joint->is_first ? 1 : *checksum, joint->checksum,
                                          (z_off_t)joint->source_length);
    if (!joint->is_last) {
        return true;
    }
    uint8_t last_block[6] = {3, 0}; // Final, and empty.
    store_big(last_block + 2, *checksum, 4);
    uint8_t ending[FRAME_ROOM];
    uint8_t *end = frame_chunk(put_chunk(ending, "IDAT", last_block, sizeof last_block), "IEND", 0);
    return fwrite(ending, (size_t)(end - ending), 1, file) == 1;
}

bool png_write(const png_strip *strip, uint32_t *checksum, FILE *file) {
    png_joint joint;
    size_t length = 0;
    uint8_t *bytes = png_compress(strip, &joint, &length);
    bool ok = bytes && fwrite(bytes, 1, length, file) == length && png_join(&joint, checksum, file);
    free(bytes);
    return ok;
}
