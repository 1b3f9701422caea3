// Edits as bytes and as snapshots: what loads, what is refused, and that a failure loses nothing.
#include "editing.h"

enum { HEAD = 40, RECORD = 52, CHECKSUM = 4, MOST_REGIONS = 64, SIDE = 200 };

typedef struct saved {
    unsigned char *bytes;
    uint64_t count;
} saved;

static saved save(const fwl_edits *edits, const fwl_edit_region *region) {
    saved all = {0};
    assert_int_equal(fwl_edits_save(edits, region, NULL, 0, &all.count, NULL), FWL_OK);
    all.bytes = allocate(all.count + 1, 1);
    assert_int_equal(fwl_edits_save(edits, region, all.bytes, all.count, &all.count, NULL), FWL_OK);
    return all;
}

static void assert_saves_as(const fwl_edits *edits, saved expected) {
    const saved found = save(edits, NULL);
    assert_int_equal(found.count, expected.count);
    assert_memory_equal(found.bytes, expected.bytes, found.count);
    free(found.bytes);
}

static edited_scene open_with_edits(int count, double side) {
    const edited_scene own = open_edited(flat_recipe());
    uint64_t random = 7;
    for (int n = 0; n < count; n++) {
        make_edit(&own, random_edit(&random, side));
    }
    return own;
}

static size_t list_regions(const fwl_edits *edits, const fwl_edits *since,
                           fwl_edit_region regions[MOST_REGIONS]) {
    fwl_list list = {sizeof list, sizeof *regions, regions, MOST_REGIONS, 0};
    assert_int_equal(fwl_edits_list_regions(edits, since, &list, NULL), FWL_OK);
    assert_true(list.count <= MOST_REGIONS);
    return list.count;
}

static float *sample_all(const scene *opened, const char *channel) {
    const fwl_grid grid = grid_of(-300, -300, 3, SIDE, SIDE);
    const fwl_entry entry =
        entry_of(opened, FWL_KIND_CHANNEL, find(opened, FWL_KIND_CHANNEL, channel));
    return entry.flags & FWL_ENTRY_VOLUMETRIC
               ? sample_volume(opened, channel, volume_over(grid, 5, 1))
               : sample(opened, channel, grid);
}

static void many_edits_load_to_the_same_world_with_their_regions_in_any_order(void **state) {
    (void)state;
    static const char *const channels[] = {"height", "tile", "material:sand", "density", "block"};
    edited_scene own = open_with_edits(20000, 600);
    edited_scene other = open_edited(flat_recipe());
    fwl_edit_region regions[MOST_REGIONS];
    size_t left = list_regions(own.edits, NULL, regions);
    assert_int_equal(left, 16);
    while (left-- > 0) {
        const saved one = save(own.edits, &regions[left]);
        assert_int_equal(one.count, HEAD + RECORD * regions[left].count + CHECKSUM);
        assert_int_equal(fwl_edits_load(other.edits, one.bytes, one.count, NULL, NULL), FWL_OK);
        free(one.bytes);
    }
    const saved all = save(own.edits, NULL);
    assert_saves_as(other.edits, all);
    for (size_t n = 0; n < COUNT(channels); n++) {
        fwl_context_set_edits(other.scene.context, NULL, NULL);
        float *plain = sample_all(&other.scene, channels[n]);
        fwl_context_set_edits(other.scene.context, other.edits, NULL);
        float *loaded = sample_all(&other.scene, channels[n]);
        float *made = sample_all(&own.scene, channels[n]);
        assert_memory_equal(loaded, made, sizeof(float[SIDE][SIDE]));
        assert_memory_not_equal(plain, made, sizeof(float[SIDE][SIDE]));
        free(plain);
        free(loaded);
        free(made);
    }
    free(all.bytes);
    close_edited(&other);
    close_edited(&own);
}

static void a_copy_stays_as_it_was_and_tells_which_regions_changed(void **state) {
    (void)state;
    edited_scene own = open_with_edits(300, 600);
    const saved before = save(own.edits, NULL);
    fwl_edits *copy = NULL;
    fwl_edit_region regions[MOST_REGIONS];
    assert_int_equal(fwl_edits_copy(own.edits, &copy, NULL), FWL_OK);
    assert_int_equal(list_regions(own.edits, copy, regions), 0);
    make_edit(&own, (fwl_edit){0, FWL_EDIT_LEVEL, 256, -100, .radius = 2, .height = 77});
    assert_int_equal(list_regions(own.edits, copy, regions), 2);
    for (int n = 0; n < 2; n++) {
        assert_true(regions[n].column == n && regions[n].row == -1);
    }
    assert_int_equal(fwl_edits_unload(own.edits, &regions[0], NULL), FWL_OK);
    assert_near(sample_at(&own.scene, "height", 255, -100), 77, 0);
    fwl_context_set_edits(own.scene.context, own.edits, NULL);
    assert_near(sample_at(&own.scene, "height", 255, -100), 10, 0);
    assert_near(sample_at(&own.scene, "height", 256, -100), 77, 0);
    assert_saves_as(copy, before);
    assert_int_equal(fwl_edits_load(own.edits, before.bytes, before.count, NULL, NULL), FWL_OK);
    assert_saves_as(own.edits, before);
    free(before.bytes);
    fwl_edits_destroy(copy);
    close_edited(&own);
}

/// From memory of just that size, so that a sanitizer sees any read past it.
static void expect_refused(fwl_edits *edits, const unsigned char *bytes, size_t count,
                           fwl_status status, const char *cause) {
    const saved before = save(edits, NULL);
    void *exact = memcpy(allocate(count, 1), bytes, count);
    fwl_error error;
    assert_int_equal(fwl_edits_load(edits, exact, count, NULL, &error), status);
    assert_contains(error.message, cause);
    assert_saves_as(edits, before);
    free(exact);
    free(before.bytes);
}

static void a_cut_at_any_byte_or_any_flipped_bit_is_damage_and_changes_nothing(void **state) {
    (void)state;
    edited_scene own = open_edited(flat_recipe());
    edited_scene other = open_with_edits(3, 20);
    make_edit(&own, (fwl_edit){0, FWL_EDIT_DIG, 256, 9, .radius = 2});
    make_edit(&own, (fwl_edit){0, FWL_EDIT_RAISE, 300, 9, .radius = 2, .height = 1});
    const saved all = save(own.edits, NULL);
    const size_t first = HEAD + RECORD + CHECKSUM;
    assert_int_equal(all.count, 2 * first + RECORD);
    for (size_t count = 1; count < all.count; count++) {
        if (count != first) {
            expect_refused(other.edits, all.bytes, count, FWL_ERROR_DAMAGED,
                           count < first ? "at byte 0 is cut short" : "at byte 96 is cut short");
        }
    }
    for (size_t bit = 0; bit < 8 * all.count; bit++) {
        all.bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        expect_refused(other.edits, all.bytes, all.count, FWL_ERROR_DAMAGED,
                       bit < 32 ? "not saved edits" : "damaged");
        all.bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
    }
    assert_int_equal(fwl_edits_load(other.edits, all.bytes, first, NULL, NULL), FWL_OK);
    free(all.bytes);
    close_edited(&other);
    close_edited(&own);
}

static void renew_checksum(saved region) {
    uint32_t crc = UINT32_MAX;
    for (size_t bit = 0; bit < 8 * (region.count - CHECKSUM); bit++) {
        crc = crc >> 1 ^ ((crc ^ (uint32_t)region.bytes[bit / 8] >> bit % 8) & 1 ? 0xEDB88320 : 0);
    }
    for (size_t n = 0; n < CHECKSUM; n++) {
        region.bytes[region.count - CHECKSUM + n] = (unsigned char)(~crc >> 8 * n);
    }
}

static void a_whole_region_that_cannot_be_used_is_refused_with_its_cause(void **state) {
    (void)state;
    static const struct {
        size_t offset;
        unsigned char flipped;
        fwl_status status;
        const char *cause;
    } cases[] = {{4, 3, FWL_ERROR_UNSUPPORTED, "format 2, which is newer"},
                 {4, 1, FWL_ERROR_DAMAGED, "format 0"},
                 {16, 1, FWL_ERROR_OTHER_WORLD, "use the recipe, seed"},
                 {31, 64, FWL_ERROR_DAMAGED, "outside the world"},
                 {24, 1, FWL_ERROR_DAMAGED, "cannot have been made there"},
                 {HEAD, 8, FWL_ERROR_UNSUPPORTED, "type 9, which is newer"},
                 {HEAD + 7, 64, FWL_ERROR_DAMAGED, "cannot have been made"}, // The height is NaN.
                 {HEAD + 47, 128, FWL_ERROR_DAMAGED, "cannot have been made"}};
    edited_scene own = open_edited(flat_recipe());
    make_edit(&own, (fwl_edit){0, FWL_EDIT_RAISE, 9, 9, .radius = 2, .height = 1.5});
    for (size_t n = 0; n < COUNT(cases); n++) {
        const saved region = save(own.edits, NULL);
        region.bytes[cases[n].offset] ^= cases[n].flipped;
        renew_checksum(region);
        expect_refused(own.edits, region.bytes, region.count, cases[n].status, cases[n].cause);
        free(region.bytes);
    }
    close_edited(&own);
}

typedef enum change { ADDING, LOADING, UNLOADING } change;

static fwl_status apply(change what, fwl_edits *edits, saved given, fwl_error *error) {
    const fwl_edit wide = {sizeof wide, FWL_EDIT_RAISE, 230, 0, .radius = 40, .height = 1};
    const fwl_edit_region region = {.size = sizeof region};
    return what == ADDING    ? fwl_edits_add(edits, NULL, &wide, NULL, error)
           : what == LOADING ? fwl_edits_load(edits, given.bytes, given.count, NULL, error)
                             : fwl_edits_unload(edits, &region, error);
}

/// Each try is on a new copy, so that it has the same nodes to allocate.
static void starve(change what, const fwl_edits *original, ledger *book, saved given) {
    const saved before = save(original, NULL);
    fwl_edits *copy = NULL;
    fwl_error error;
    fwl_edits_copy(original, &copy, NULL);
    book->calls = 0;
    expect_ok(apply(what, copy, given, &error), &error);
    const uint64_t calls = book->calls;
    const saved after = save(copy, NULL);
    assert_true(calls > 0 && after.count != before.count);
    for (uint64_t refused = 1; refused <= calls; refused++) {
        fwl_edits_destroy(copy);
        fwl_edits_copy(original, &copy, NULL);
        *book = (ledger){.refuse_at = refused, .bytes = book->bytes};
        assert_int_equal(apply(what, copy, given, &error), FWL_ERROR_MEMORY);
        book->refuse_at = 0;
        assert_saves_as(copy, before);
        expect_ok(apply(what, copy, given, &error), &error);
        assert_saves_as(copy, after);
    }
    assert_saves_as(original, before);
    fwl_edits_destroy(copy);
    free(before.bytes);
    free(after.bytes);
}

static void each_refused_allocation_changes_nothing_and_leaks_nothing(void **state) {
    (void)state;
    edited_scene few = open_with_edits(12, 100);
    edited_scene more = open_with_edits(30, 600);
    const saved first = save(few.edits, NULL);
    const saved second = save(more.edits, NULL);
    ledger book = {.refuse_at = 1};
    const fwl_allocator allocator = allocator_for(&book);
    const fwl_edits_options options = {sizeof options, &allocator};
    fwl_edits *edits = NULL;
    fwl_edits *copy = NULL;
    assert_int_equal(fwl_edits_create(few.scene.world, &options, &edits, NULL), FWL_ERROR_MEMORY);
    assert_int_equal(fwl_edits_create(few.scene.world, &options, &edits, NULL), FWL_OK);
    assert_int_equal(fwl_edits_load(edits, first.bytes, first.count, NULL, NULL), FWL_OK);
    book.refuse_at = book.calls + 1;
    assert_int_equal(fwl_edits_copy(edits, &copy, NULL), FWL_ERROR_MEMORY);
    book.refuse_at = 0;
    for (change what = ADDING; what <= UNLOADING; what++) {
        starve(what, edits, &book, second);
    }
    fwl_edits_destroy(edits);
    assert_int_equal(book.bytes, 0);
    free(first.bytes);
    free(second.bytes);
    close_edited(&few);
    close_edited(&more);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_edits_load_to_the_same_world_with_their_regions_in_any_order),
        cmocka_unit_test(a_copy_stays_as_it_was_and_tells_which_regions_changed),
        cmocka_unit_test(a_cut_at_any_byte_or_any_flipped_bit_is_damage_and_changes_nothing),
        cmocka_unit_test(a_whole_region_that_cannot_be_used_is_refused_with_its_cause),
        cmocka_unit_test(each_refused_allocation_changes_nothing_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
