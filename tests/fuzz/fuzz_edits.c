// Fuzzes the reader of saved edits, and samples what it accepts. The first byte says what to repair
// in the rest, since few changes would otherwise get past the checksum.
#include "target.h"

#include <farwold/farwold.h>
#include <zlib.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { REPAIR_CHECKSUMS = 1, REPAIR_FINGERPRINTS = 2 };
enum { LENGTH_AT = 8, FINGERPRINT_AT = 16, HEAD = 40, PLACE_AT = HEAD + 8, CHECKSUM = 4 };
enum { SIDE = 3 };

static const char RECIPE[] =
    "{\"format\": 1, \"biomes\": [{\"name\": \"plain\", \"height\": 10}],"
    "\"tiles\": [{\"name\": \"brick\"}, {\"name\": \"path\"}, {\"name\": \"oak\"}],"
    "\"materials\": [{\"name\": \"grass\"}, {\"name\": \"sand\", \"weight\": \"x > 3\"}],"
    "\"resources\": [{\"name\": \"tree\", \"density\": 0.2, \"tile\": \"oak\"}],"
    "\"caves\": {\"entrances\": 0, \"overhangs\": {\"amount\": 0}, \"arches\": {\"amount\": 0}}}";

static fwl_recipe *recipe;
static fwl_world *world;
static fwl_context *context;
static fwl_world_info info = {.size = sizeof info};
/// Each input is loaded over a copy of these.
static fwl_edits *earlier;
static fwl_error error;

static void must(fwl_status status) {
    require(status == FWL_OK, "a valid call succeeds", error.message);
}

static void open_world(void) {
    const fwl_edit edit = {sizeof edit, FWL_EDIT_RAISE, 0, 256, .radius = 3, .height = 1};
    must(fwl_recipe_parse(RECIPE, strlen(RECIPE), NULL, &recipe, &error));
    must(fwl_world_create(recipe, 1, NULL, &world, &error));
    must(fwl_world_get_info(world, &info, &error));
    must(fwl_context_create(world, NULL, &context, &error));
    must(fwl_edits_create(world, NULL, &earlier, &error));
    must(fwl_edits_add(earlier, NULL, &edit, NULL, &error));
}

static uint64_t get_number(const uint8_t *at) {
    uint64_t value = 0;
    for (size_t n = 0; n < sizeof value; n++) {
        value |= (uint64_t)at[n] << 8 * n;
    }
    return value;
}

static void put_number(uint8_t *at, uint64_t value, size_t bytes) {
    for (size_t n = 0; n < bytes; n++) {
        at[n] = (uint8_t)(value >> 8 * n);
    }
}

static void repair(uint8_t *region, size_t left, unsigned repairs) {
    for (uint64_t length = 0; left >= FINGERPRINT_AT; region += length, left -= length) {
        length = get_number(region + LENGTH_AT);
        if (length > left || length < FINGERPRINT_AT + CHECKSUM) {
            return;
        }
        if (repairs & REPAIR_FINGERPRINTS && length >= HEAD) {
            put_number(region + FINGERPRINT_AT, info.fingerprint, sizeof info.fingerprint);
        }
        if (repairs & REPAIR_CHECKSUMS) {
            put_number(region + length - CHECKSUM, crc32_z(0, region, length - CHECKSUM), CHECKSUM);
        }
    }
}

static uint8_t *save(const fwl_edits *edits, uint64_t *count) {
    must(fwl_edits_save(edits, NULL, NULL, 0, count, &error));
    uint8_t *bytes = malloc(*count + 1);
    must(fwl_edits_save(edits, NULL, bytes, *count, count, &error));
    return bytes;
}

static void require_saves_as(const fwl_edits *edits, const uint8_t *bytes, uint64_t count,
                             const char *rule) {
    uint64_t own_count = 0;
    uint8_t *own = save(edits, &own_count);
    require(own_count == count && memcmp(own, bytes, count) == 0, rule, "the bytes differ");
    free(own);
}

static void sample_channel(uint32_t channel, const double at[3]) {
    float values[SIDE * SIDE];
    const fwl_output output = {
        .size = sizeof output, .channel = channel, .capacity = sizeof values, .data = values};
    const fwl_volume slice = {sizeof slice, SIDE, SIDE, 1, at[0], at[1], at[2], .step = 1};
    const fwl_grid grid = {
        .size = sizeof grid, .x = at[0], .y = at[1], .columns = SIDE, .rows = SIDE};
    fwl_entry entry = {.size = sizeof entry};
    must(fwl_world_get_entry(world, FWL_KIND_CHANNEL, channel, &entry, &error));
    must(entry.flags & FWL_ENTRY_VOLUMETRIC ? fwl_fill_volume(context, &slice, &output, 1, &error)
                                            : fwl_fill_grid(context, &grid, &output, 1, &error));
    for (size_t n = 0; n < COUNT(values); n++) {
        require(isfinite(values[n]), "every value is finite", entry.name);
    }
}

/// `place` is an edit's x, y and z, as saved.
static void sample_around(const fwl_edits *edits, const uint8_t *place) {
    double at[3];
    for (size_t axis = 0; axis < 3; axis++) {
        const double middle = (double)(int64_t)get_number(place + 8 * axis) / 256;
        at[axis] = fmax(fmin(middle - 1, FWL_MAX_COORDINATE - SIDE), -FWL_MAX_COORDINATE);
    }
    const fwl_area area = {.size = sizeof area, .x = at[0], .y = at[1], .width = 2, .height = 2};
    fwl_list features = {.size = sizeof features, .element_size = sizeof(fwl_feature)};
    must(fwl_context_set_edits(context, edits, &error));
    must(fwl_list_features(context, &area, &features, &error));
    for (uint32_t n = 0; n < fwl_world_count(world, FWL_KIND_CHANNEL); n++) {
        sample_channel(n, at);
    }
}

static void check_accepted(const fwl_edits *edits, const uint8_t *given, size_t given_count) {
    uint64_t count = 0;
    uint8_t *bytes = save(edits, &count);
    fwl_edits *again = NULL;
    must(fwl_edits_create(world, NULL, &again, &error));
    must(fwl_edits_load(again, bytes, count, NULL, &error));
    require_saves_as(again, bytes, count, "what is saved loads as it was");
    if (given_count > HEAD && get_number(given + LENGTH_AT) > HEAD + CHECKSUM) {
        sample_around(edits, given + PLACE_AT);
    }
    fwl_edits_destroy(again);
    free(bytes);
}

static void check_refused(const fwl_edits *edits, fwl_status status) {
    require(status == FWL_ERROR_DAMAGED || status == FWL_ERROR_OTHER_WORLD ||
                status == FWL_ERROR_UNSUPPORTED,
            "a refusal has a documented status", error.message);
    uint64_t count = 0;
    uint8_t *before = save(earlier, &count);
    require_saves_as(edits, before, count, "a refusal changes nothing");
    free(before);
}

/// Mostly changes a few bytes in place, which keeps the lengths right.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t count, size_t capacity, unsigned seed) {
    enum { WINDOW = 4, CHOICES = 8 };
    if (count <= WINDOW || seed % CHOICES == 0) {
        return LLVMFuzzerMutate(bytes, count, capacity);
    }
    LLVMFuzzerMutate(bytes + seed / CHOICES % (count - WINDOW), WINDOW, WINDOW);
    return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    if (count-- < 2) {
        return 0;
    }
    if (!world) {
        open_world();
    }
    uint8_t *given = malloc(count);
    require(given, "there is memory", "for the input");
    repair(memcpy(given, bytes + 1, count), count, bytes[0]);
    fwl_edits *edits = NULL;
    fwl_area changed = {.size = sizeof changed};
    must(fwl_edits_copy(earlier, &edits, &error));
    const fwl_status status = fwl_edits_load(edits, given, count, &changed, &error);
    if (status == FWL_OK) {
        check_accepted(edits, given, count);
    } else {
        check_refused(edits, status);
    }
    count_input(status == FWL_OK);
    fwl_edits_destroy(edits);
    free(given);
    return 0;
}
