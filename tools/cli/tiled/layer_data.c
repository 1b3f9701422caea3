// Decodes lists, CSV, XML tiles, and base64 that is plain or in gzip, zlib or Zstandard.
#include "cli/tiled/layer_data.h"

#include "cli/tiled/document.h"
#include "prompt/text.h"

#include <zlib.h>
#include <zstd.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

enum { GID_BYTES = 4, GZIP_OR_ZLIB = MAX_WBITS + 32 };

static const char WRONG_COUNT[] = "its data does not have one tile for each of its cells";
static const char WRONG_GID[] = "its data holds something that is not a tile's number";

static bool is_gid(double value) {
    return value >= 0 && value <= UINT32_MAX && value == floor(value);
}

/// Of numbers in JSON, or of XML's elements.
static const char *read_list(const json_t *list, uint32_t *gids, size_t count) {
    if (json_array_size(list) != count) {
        return WRONG_COUNT;
    }
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(list, i);
        const double gid = json_is_object(item) ? number_in(item, "gid", 0) : number_from(item);
        if (!is_gid(gid)) {
            return WRONG_GID;
        }
        gids[i] = (uint32_t)gid;
    }
    return NULL;
}

static const char *read_csv(const char *at, uint32_t *gids, size_t count) {
    size_t found = 0;
    for (at += strspn(at, BLANKS); *at && found < count; at += strspn(at, BLANKS)) {
        char *end = NULL;
        const double gid = strtod(at, &end);
        if (end == at || !is_gid(gid)) {
            return WRONG_GID;
        }
        gids[found++] = (uint32_t)gid;
        at = end + strspn(end, BLANKS);
        at += *at == ',';
    }
    return *at || found < count ? WRONG_COUNT : NULL;
}

/// `bytes` has room for as many as the text has.
static bool decode_base64(const char *at, uint8_t *bytes, size_t *length) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    int held = 0;
    for (at += strspn(at, BLANKS); *at && strchr(digits, *at); at += 1 + strspn(at + 1, BLANKS)) {
        bits = (bits & UINT8_MAX) << 6 | (uint32_t)(strchr(digits, *at) - digits);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes[(*length)++] = (uint8_t)(bits >> held);
        }
    }
    return !at[strspn(at, "=" BLANKS)];
}

static const char *expand(const char *method, uint8_t *packed, size_t length, uint8_t *bytes,
                          size_t wanted) {
    static const char damaged[] = "its compressed data is damaged, or is not of the layer's size";
    if (!method) {
        memcpy(bytes, packed, length < wanted ? length : wanted);
        return length == wanted ? NULL : WRONG_COUNT;
    }
    if (strcmp(method, "zstd") == 0) {
        return ZSTD_decompress(bytes, wanted, packed, length) == wanted ? NULL : damaged;
    }
    if (strcmp(method, "zlib") != 0 && strcmp(method, "gzip") != 0) {
        return "its compression is not gzip, zlib or zstd";
    }
    z_stream stream = {
        .next_in = packed, .avail_in = (uInt)length, .next_out = bytes, .avail_out = (uInt)wanted};
    const bool ok = inflateInit2(&stream, GZIP_OR_ZLIB) == Z_OK &&
                    inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return ok ? NULL : damaged;
}

static const char *read_base64(const char *data, const char *method, uint32_t *gids, size_t count) {
    uint8_t *packed = check_alloc(malloc(strlen(data) + 1));
    uint8_t *bytes = (uint8_t *)gids;
    size_t length = 0;
    const char *fault = decode_base64(data, packed, &length)
                            ? expand(method, packed, length, bytes, count * GID_BYTES)
                            : "its data is not base64";
    for (size_t i = 0; !fault && i < count; i++, bytes += GID_BYTES) {
        gids[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                  (uint32_t)bytes[3] << 24;
    }
    free(packed);
    return fault;
}

const char *layer_data_read(const json_t *layer, const json_t *chunk, uint32_t *gids,
                            size_t count) {
    const json_t *data = json_object_get(chunk, "data");
    const char *encoding = text_in(layer, "encoding");
    if (json_is_array(data) || !encoding) {
        return read_list(json_is_array(data) ? data : json_object_get(chunk, "tiles"), gids, count);
    }
    const char *content = json_is_string(data) ? json_string_value(data) : "";
    if (strcmp(encoding, "csv") == 0) {
        return read_csv(content, gids, count);
    }
    return strcmp(encoding, "base64") == 0
               ? read_base64(content, text_in(layer, "compression"), gids, count)
               : "its encoding is not csv or base64";
}
