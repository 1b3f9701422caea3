// Writing and reading saved regions. Numbers are little-endian. Every version will keep the magic,
// the version, the length and the closing CRC, so that damage is never taken for anything else.
#include "edits/saving.h"

#include "base/error.h"

#define SAVED_MAGIC "FWED"

enum { SAVED_VERSION = 1, FRAME_BYTES = 16, HEAD_BYTES = 40, RECORD_BYTES = 52, CRC_BYTES = 4 };

bool fwl_is_valid_region(int64_t column, int64_t row) {
    const int64_t most =
        ((int64_t)FWL_MAX_COORDINATE + 2 * (int64_t)FWL_MAX_EDIT_REACH) / FWL_EDIT_REGION_SIDE;
    return column >= -most && column <= most && row >= -most && row <= most;
}

/// For the CRC-32 of zlib and PNG.
typedef struct crc_table {
    uint32_t remainders[256];
} crc_table;

static void fill_crc_table(crc_table *table) {
    for (uint32_t n = 0; n < FWL_COUNT(table->remainders); n++) {
        uint32_t remainder = n;
        for (int bit = 0; bit < 8; bit++) {
            remainder = remainder >> 1 ^ (remainder & 1 ? UINT32_C(0xEDB88320) : 0);
        }
        table->remainders[n] = remainder;
    }
}

static uint32_t crc_of(const crc_table *table, const unsigned char *bytes, size_t count) {
    uint32_t crc = UINT32_MAX;
    for (size_t n = 0; n < count; n++) {
        crc = crc >> 8 ^ table->remainders[(crc ^ bytes[n]) & 0xFF];
    }
    return ~crc;
}

// ---- Writing

typedef struct region_writer {
    const fwl_edits *edits;
    unsigned char *buffer;
    uint64_t bytes;
    crc_table crc;
} region_writer;

static void put_number(unsigned char **at, uint64_t value, size_t bytes) {
    for (size_t n = 0; n < bytes; n++) {
        *(*at)++ = (unsigned char)(value >> 8 * n);
    }
}

/// A record that is in several cells goes to the same place each time.
static void write_cell(void *records, const fwl_edit_cell *cell) {
    for (const fwl_record *record = cell->records; record < cell->end; record++) {
        unsigned char *at = (unsigned char *)records + (size_t)record->serial * RECORD_BYTES;
        uint32_t height;
        memcpy(&height, &record->height, sizeof height);
        put_number(&at, record->type, 1);
        put_number(&at, record->level, 1);
        put_number(&at, record->index, 2);
        put_number(&at, height, 4);
        put_number(&at, (uint64_t)record->x, 8);
        put_number(&at, (uint64_t)record->y, 8);
        put_number(&at, (uint64_t)record->z, 8);
        for (size_t axis = 0; axis < 3; axis++) {
            put_number(&at, record->half_size[axis], 4);
        }
        put_number(&at, record->radius, 4);
        put_number(&at, record->falloff, 4);
    }
}

static void write_region(void *user, const fwl_edit_region *region) {
    region_writer *writer = user;
    const size_t count = fwl_count_in_region(writer->edits, region->column, region->row);
    const size_t length = HEAD_BYTES + count * RECORD_BYTES + CRC_BYTES;
    if (writer->buffer) {
        unsigned char *start = writer->buffer + writer->bytes;
        unsigned char *at = start + 4;
        memcpy(start, SAVED_MAGIC, 4); // NOLINT(*not-null-terminated*)
        put_number(&at, SAVED_VERSION, 4);
        put_number(&at, length, 8);
        put_number(&at, writer->edits->fingerprint, 8);
        put_number(&at, (uint64_t)region->column, 8);
        put_number(&at, (uint64_t)region->row, 8);
        fwl_visit_edit_cells(writer->edits, fwl_region_bounds(region->column, region->row),
                             UINT32_MAX, write_cell, at);
        at += count * RECORD_BYTES;
        put_number(&at, crc_of(&writer->crc, start, length - CRC_BYTES), CRC_BYTES);
    }
    writer->bytes += length;
}

uint64_t fwl_save_regions(const fwl_edits *edits, const fwl_edit_region *region, void *buffer) {
    region_writer writer = {.edits = edits, .buffer = buffer};
    fill_crc_table(&writer.crc);
    if (region) {
        write_region(&writer, region);
    } else {
        fwl_visit_regions(edits, NULL, write_region, &writer);
    }
    return writer.bytes;
}

// ---- Reading

typedef struct region_reader {
    fwl_edits edits;
    const unsigned char *data;
    size_t bytes, offset; ///< The second is where the region at hand starts.
    fwl_region changed;
    fwl_error *error;
    crc_table crc;
} region_reader;

static uint64_t take_number(const unsigned char **at, size_t bytes) {
    uint64_t value = 0;
    for (size_t n = 0; n < bytes; n++) {
        value |= (uint64_t) * (*at)++ << 8 * n;
    }
    return value;
}

static fwl_record take_record(const unsigned char **at) {
    fwl_record record = {0};
    record.type = (uint8_t)take_number(at, 1);
    record.level = (uint8_t)take_number(at, 1);
    record.index = (uint16_t)take_number(at, 2);
    const uint32_t height = (uint32_t)take_number(at, 4);
    memcpy(&record.height, &height, sizeof height);
    record.x = (int64_t)take_number(at, 8);
    record.y = (int64_t)take_number(at, 8);
    record.z = (int64_t)take_number(at, 8);
    for (size_t axis = 0; axis < 3; axis++) {
        record.half_size[axis] = (uint32_t)take_number(at, 4);
    }
    record.radius = (uint32_t)take_number(at, 4);
    record.falloff = (uint32_t)take_number(at, 4);
    return record;
}

static fwl_status fail_damaged(const region_reader *reader, const char *fault) {
    return fwl_fail(reader->error, FWL_ERROR_DAMAGED,
                    "the edits are damaged: the region at byte %llu %s",
                    (unsigned long long)reader->offset, fault);
}

static fwl_status fail_newer(const region_reader *reader, const char *what, unsigned number) {
    return fwl_fail(reader->error, FWL_ERROR_UNSUPPORTED,
                    "the edits have %s %u, which is newer than this library, version %s", what,
                    number, FWL_VERSION);
}

/// Checks what every version has, and sets the region's length.
static fwl_status read_frame(const region_reader *reader, size_t *length) {
    const unsigned char *start = reader->data + reader->offset;
    const size_t left = reader->bytes - reader->offset;
    if (memcmp(start, SAVED_MAGIC, left < 4 ? left : 4) != 0) {
        return reader->offset > 0
                   ? fail_damaged(reader, "does not start with \"FWED\"")
                   : fwl_fail(reader->error, FWL_ERROR_DAMAGED,
                              "these are not saved edits, which start with \"FWED\"");
    }
    if (left < FRAME_BYTES) {
        return fail_damaged(reader, "is cut short");
    }
    const unsigned char *at = start + 4;
    const uint32_t version = (uint32_t)take_number(&at, 4);
    const uint64_t claimed = take_number(&at, 8);
    if (claimed > left || claimed < FRAME_BYTES + CRC_BYTES) {
        return fail_damaged(reader, claimed > left ? "is cut short" : "has a wrong length");
    }
    *length = (size_t)claimed;
    at = start + *length - CRC_BYTES;
    if (take_number(&at, CRC_BYTES) != crc_of(&reader->crc, start, *length - CRC_BYTES)) {
        return fail_damaged(reader, "does not match its checksum");
    }
    if (version != SAVED_VERSION) {
        return version ? fail_newer(reader, "format", version)
                       : fail_damaged(reader, "has format 0");
    }
    return *length >= HEAD_BYTES + CRC_BYTES &&
                   (*length - HEAD_BYTES - CRC_BYTES) % RECORD_BYTES == 0
               ? FWL_OK
               : fail_damaged(reader, "has a wrong length");
}

static fwl_status read_record(region_reader *reader, fwl_record record, fwl_region bounds) {
    if (record.type > FWL_EDIT_REMOVE) {
        return fail_newer(reader, "an edit of type", record.type);
    }
    if (record.type == 0 || fwl_check_record(&record, &reader->edits.limits, NULL) != FWL_OK ||
        !fwl_regions_overlap(fwl_record_bounds(&record), bounds)) {
        return fail_damaged(reader, "holds an edit that cannot have been made there");
    }
    return fwl_add_record(&reader->edits, record, bounds, reader->error);
}

static fwl_status read_region(region_reader *reader, size_t length) {
    const unsigned char *at = reader->data + reader->offset + FRAME_BYTES;
    const unsigned char *end = reader->data + reader->offset + length - CRC_BYTES;
    const uint64_t fingerprint = take_number(&at, 8);
    const int64_t column = (int64_t)take_number(&at, 8);
    const int64_t row = (int64_t)take_number(&at, 8);
    if (fingerprint != reader->edits.fingerprint) {
        return fwl_fail(reader->error, FWL_ERROR_OTHER_WORLD,
                        "the edits are of the world %016llx, and this is %016llx; use the recipe, "
                        "seed, traits and inputs that they were made with",
                        (unsigned long long)fingerprint,
                        (unsigned long long)reader->edits.fingerprint);
    }
    if (!fwl_is_valid_region(column, row)) {
        return fail_damaged(reader, "lies outside the world");
    }
    const fwl_region bounds = fwl_region_bounds(column, row);
    const fwl_region before = reader->offset > 0 ? reader->changed : bounds;
    reader->changed = (fwl_region){
        fwl_min_i64(before.west, bounds.west), fwl_min_i64(before.south, bounds.south),
        fwl_max_i64(before.east, bounds.east), fwl_max_i64(before.north, bounds.north)};
    fwl_status status = fwl_clear_region(&reader->edits, column, row)
                            ? FWL_OK
                            : fwl_fail_memory(reader->error, "edits");
    while (at < end && status == FWL_OK) {
        status = read_record(reader, take_record(&at), bounds);
    }
    return status;
}

fwl_status fwl_load_regions(fwl_edits *edits, const void *data, size_t bytes, fwl_region *changed,
                            fwl_error *error) {
    region_reader reader = {fwl_share_edits(edits), data, bytes, .error = error};
    fill_crc_table(&reader.crc);
    for (size_t length = 0; reader.offset < bytes; reader.offset += length) {
        fwl_status status = read_frame(&reader, &length);
        status = status == FWL_OK ? read_region(&reader, length) : status;
        if (status != FWL_OK) {
            fwl_drop_edits(&reader.edits);
            return status;
        }
    }
    fwl_drop_edits(edits);
    *edits = reader.edits;
    *changed = reader.changed;
    return FWL_OK;
}
