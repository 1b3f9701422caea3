// Makes an edit of each type, saves them, and samples what those bytes load as.
#include "edits.h"

#include "snapshot.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 24 };

// Players' saves depend on both.
#define PINNED_BYTES UINT64_C(0xE289702B5B1FE95D)
#define PINNED_SAMPLES UINT64_C(0x9DA8E1EC9CB8147A)

static const char RECIPE[] =
    "{\"format\": 1, \"biomes\": [{\"name\": \"plain\", \"height\": 10}],"
    "\"tiles\": [{\"name\": \"brick\"}, {\"name\": \"path\"}, {\"name\": \"oak\"}],"
    "\"materials\": [{\"name\": \"grass\"}, {\"name\": \"sand\", \"weight\": \"x > 3\"}],"
    "\"resources\": [{\"name\": \"tree\", \"density\": 0.05, \"tile\": \"oak\"}],"
    "\"caves\": {\"entrances\": 0, \"overhangs\": {\"amount\": 0}, \"arches\": {\"amount\": 0}}}";

static const fwl_edit EDITS[] = {
    {0, FWL_EDIT_RAISE, -0.3, 0.7, .radius = 2.1, .falloff = 6.3, .height = 3.3},
    {0, FWL_EDIT_LEVEL, 4.1, -3.9, .half_size = {1.7, 0.6}, .falloff = 2.9, .height = -0.1},
    {0, FWL_EDIT_DIG, -5.2, -4.4, 8.8, .radius = 3.3},
    {0, FWL_EDIT_FILL, -4.9, -3.1, 9.1, 0.2, {0.5, 1.1, 2.3}, .index = 1},
    {0, FWL_EDIT_TILE, -0.01, 6.99, .index = 1},
    {0, FWL_EDIT_GROUND_TILE, 6.5, 6.5, .radius = 2.6, .index = 1},
    {0, FWL_EDIT_MATERIAL, -6.6, 5.5, .radius = 1.2, .falloff = 4.7, .index = 1},
    {0, FWL_EDIT_DIG, 999999999900.3, -999999999900.3, -9e11, .radius = 1}};

/// FNV-1a.
static uint64_t absorb(uint64_t hash, uint32_t word) {
    return (hash ^ word) * UINT64_C(0x100000001B3);
}

static void add_edits(fwl_edits *edits, fwl_context *context) {
    const fwl_quest quest = {.size = sizeof quest, .name = "tree"};
    fwl_feature tree = {.size = sizeof tree};
    fwl_error error;
    must(fwl_locate(context, &quest, &tree, &error), &error);
    fwl_edit edit = {sizeof edit, FWL_EDIT_REMOVE, .id = tree.id};
    must(fwl_edits_add(edits, context, &edit, NULL, &error), &error);
    for (size_t n = 0; n < sizeof EDITS / sizeof *EDITS; n++) {
        edit = EDITS[n];
        edit.size = sizeof edit;
        must(fwl_edits_add(edits, NULL, &edit, NULL, &error), &error);
    }
}

static uint64_t hash_samples(const fwl_world *world, fwl_context *context) {
    static const char *const names[] = {"height", "slope",       "water",        "density",
                                        "tile",   "ground_tile", "material:sand"};
    static uint32_t bits[SIDE * SIDE];
    const fwl_volume slice = {sizeof slice, SIDE, SIDE, 1, -9, -9, 9.25, .step = 0.75};
    const fwl_grid grid = {
        .size = sizeof grid, .x = -9, .y = -9, .step = 0.75, .columns = SIDE, .rows = SIDE};
    uint64_t hash = 0;
    for (size_t n = 0; n < sizeof names / sizeof *names; n++) {
        fwl_output output = {.size = sizeof output, .capacity = sizeof bits, .data = bits};
        fwl_error error;
        must(fwl_world_find(world, FWL_KIND_CHANNEL, names[n], &output.channel, &error), &error);
        must(strcmp(names[n], "density") == 0 ? fwl_fill_volume(context, &slice, &output, 1, &error)
                                              : fwl_fill_grid(context, &grid, &output, 1, &error),
             &error);
        for (int i = 0; i < SIDE * SIDE; i++) {
            hash = absorb(hash ^ hash >> 32, bits[i]);
        }
    }
    return hash;
}

bool are_edits_as_pinned(fwl_isa isa) {
    static unsigned char saved[2048];
    const fwl_world_options options = {.size = sizeof options, .isa = isa};
    fwl_recipe *recipe = NULL;
    fwl_world *world = NULL;
    fwl_context *context = NULL;
    fwl_edits *made = NULL;
    fwl_edits *loaded = NULL;
    uint64_t count = 0;
    fwl_error error;
    must(fwl_recipe_parse(RECIPE, strlen(RECIPE), NULL, &recipe, &error), &error);
    must(fwl_world_create(recipe, 1, &options, &world, &error), &error);
    must(fwl_context_create(world, NULL, &context, &error), &error);
    must(fwl_edits_create(world, NULL, &made, &error), &error);
    must(fwl_edits_create(world, NULL, &loaded, &error), &error);
    add_edits(made, context);
    must(fwl_edits_save(made, NULL, saved, sizeof saved, &count, &error), &error);
    count = count < sizeof saved ? count : sizeof saved;
    must(fwl_edits_load(loaded, saved, count, NULL, &error), &error);
    must(fwl_context_set_edits(context, loaded, &error), &error);
    uint64_t bytes = 0;
    for (size_t n = 0; n < count; n++) {
        bytes = absorb(bytes, saved[n]);
    }
    const uint64_t samples = hash_samples(world, context);
    fwl_edits_destroy(made);
    fwl_edits_destroy(loaded);
    fwl_context_destroy(context);
    fwl_world_destroy(world);
    fwl_recipe_destroy(recipe);
    if (bytes != PINNED_BYTES || samples != PINNED_SAMPLES) {
        printf("edits on %s are not as pinned: bytes %016" PRIX64 ", samples %016" PRIX64 "\n",
               fwl_isa_name(isa), bytes, samples);
        return false;
    }
    return true;
}
