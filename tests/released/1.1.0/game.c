// A game as it would be written against release 1.1.0. It plays as that of 1.0.0 does, with these
// headers, and then calls every function that they add.
//
//   game RECIPE [CHANNEL]...    with no channel, all that the world has
//   game --save RECIPE FILE     writes some edits
#include "farwold_mesh.h"

int play_as_before(int count, char **arguments);
#define main play_as_before
#include "../1.0.0/game.c"
#undef main

enum { QUADS = 16, MOST_VERTICES = 1 << 16 };

static char recipe_text[MOST_BYTES];
static unsigned char saved[1 << 12];

static size_t read_recipe(const char *path) {
    FILE *file = fopen(path, "rb");
    const size_t length = file ? fread(recipe_text, 1, sizeof recipe_text, file) : 0;
    return file && fclose(file) == 0 ? length : 0;
}

static void print_syntax(size_t length) {
    fwl_syntax_node *root = NULL;
    const char *nearest = NULL;
    must(fwl_syntax_parse(recipe_text, length, NULL, &root, &error));
    for (const fwl_syntax_node *own = root->first; own; own = own->next) {
        const char *key = own->key;
        ABSORB(own->type, fwl_next_character(&key));
        nearest = fwl_nearer_name("bioms", nearest, own->key);
    }
    absorb_text(nearest);
    fwl_syntax_destroy(root);
    print("syntax", "keys");
}

static void print_rays(const fwl_feature *at) {
    for (int n = 0; n < 9; n++) {
        const fwl_ray ray = {
            sizeof ray, 0, {at->x, at->y, at->height + 3}, {n % 3 - 1, n - 4, -2}, 50};
        fwl_ray_hit hit = {.size = sizeof hit};
        must(fwl_raycast(context, &ray, 1, &hit, &error));
        ABSORB(hit.type, hit.distance, hit.position[2], hit.normal[0]);
    }
    print("rays", "nine");
}

/// A mesh may become better, so only the heights under it are kept. It must still be made.
static void print_meshes(const fwl_feature *at) {
    static float positions[3 * MOST_VERTICES];
    static float heights[(QUADS + 1) * (QUADS + 1)];
    static uint32_t indices[MOST_VERTICES];
    const fwl_mesher_options options = {sizeof options, FWL_MESH_EXACT, .quads = QUADS};
    fwl_mesher *mesher = NULL;
    fwl_mesher_info info = {.size = sizeof info};
    must(fwl_mesher_create(world, &options, &mesher, &error));
    must(fwl_mesher_get_info(mesher, &info, &error));
    fwl_mesh mesh = {sizeof mesh,        MOST_VERTICES,     MOST_VERTICES, .positions = positions,
                     .indices = indices, .heights = heights};
    const fwl_chunk chunk = {sizeof chunk,   .columns = QUADS, .rows = QUADS,
                             (int64_t)at->x, (int64_t)at->y,   1};
    must(fwl_mesh_chunk(mesher, context, &chunk, &mesh, &error));
    for (size_t n = 0; n < COUNT(heights); n++) {
        ABSORB(heights[n]);
    }
    ABSORB(info.quads, mesh.index_count > 0);
    if (at->kind == FWL_KIND_CAVE) {
        const fwl_volume volume = {sizeof volume, QUADS,     QUADS,          QUADS,
                                   at->x - 8,     at->y - 8, at->height - 8, .step = 1};
        mesh.heights = NULL;
        must(fwl_mesh_volume(mesher, context, &volume, &mesh, &error));
        ABSORB(mesh.index_count > 0);
    }
    fwl_mesher_destroy(mesher);
    print("mesh", "heights");
}

static void print_volume(const char *channel, const fwl_feature *at) {
    const fwl_volume volume = {sizeof volume,   10,       10, 16, at->x - 15, at->y - 15,
                               at->height - 36, .step = 3};
    const fwl_output output = output_for(channel);
    uint32_t contents = 0;
    must(fwl_fill_volume(context, &volume, &output, 1, &error));
    must(fwl_classify_volume(context, &volume, &contents, &error));
    absorb(output.data, (size_t)SIDE * SIDE);
    ABSORB(contents & FWL_MAY_HOLD_ROCK);
    print("volume", channel);
}

static void print_plan(void) {
    const fwl_planner_options options = {.size = sizeof options, .horizon = 200};
    const fwl_viewer viewer = {.size = sizeof viewer};
    static fwl_chunk chunks[MOST_LISTED];
    fwl_list list = LIST_OF(chunks);
    fwl_planner *planner = NULL;
    fwl_planner_info info = {.size = sizeof info};
    must(fwl_planner_create(&options, &planner, &error));
    must(fwl_planner_update(planner, &viewer, 1, 1, &list, &error));
    must(fwl_planner_finish(planner, chunks->slot, 1, &error));
    must(fwl_planner_refresh(planner, NULL, &error));
    must(fwl_planner_get_info(planner, &info, &error));
    ABSORB(chunks->action, chunks->slot < fwl_planner_slots(planner), info.is_settled);
    fwl_planner_destroy(planner);
    print("planner", "first");
}

/// @return How many bytes of `saved` they fill.
static uint64_t save_edits(int is_ring) {
    fwl_edits *edits = NULL;
    uint64_t bytes = 0;
    must(fwl_edits_create(world, NULL, &edits, &error));
    if (!is_ring) {
        must(fwl_edits_add(
            edits, NULL,
            &(fwl_edit){sizeof(fwl_edit), FWL_EDIT_LEVEL, .radius = 3, .falloff = 9, .height = 42},
            NULL, &error));
    }
    if (is_ring || fwl_world_count(world, FWL_KIND_CAVE) > 0) {
        must(fwl_edits_add(
            edits, NULL,
            &(fwl_edit){sizeof(fwl_edit), FWL_EDIT_DIG, .z = is_ring ? 0 : 40, .radius = 3}, NULL,
            &error));
    }
    must(fwl_edits_add(edits, NULL,
                       &(fwl_edit){sizeof(fwl_edit), FWL_EDIT_TILE, .x = 9, .radius = 2}, NULL,
                       &error));
    must(fwl_edits_save(edits, NULL, saved, sizeof saved, &bytes, &error));
    fwl_edits_destroy(edits);
    return bytes;
}

static void print_edits(int is_ring) {
    static fwl_edit_region regions[8];
    fwl_list list = LIST_OF(regions);
    fwl_edits *edits = NULL;
    fwl_edits *copy = NULL;
    must(fwl_edits_create(world, NULL, &edits, &error));
    must(fwl_edits_load(edits, saved, save_edits(is_ring), NULL, &error));
    must(fwl_edits_copy(edits, &copy, &error));
    must(fwl_edits_list_regions(edits, NULL, &list, &error));
    must(fwl_edits_unload(edits, regions, &error));
    must(fwl_context_set_edits(context, copy, &error));
    fwl_edits_destroy(edits);
    fwl_edits_destroy(copy);
    ABSORB((double)whole_count(&list));
    absorb_grid("height", 0, 0, 1, 0);
    absorb_grid("tile", 0, 0, 1, 0);
    print("edits", "loaded");
}

static void print_additions(void) {
    fwl_world_info info = {.size = sizeof info};
    must(fwl_world_get_info(world, &info, &error));
    print_nearest(FWL_KIND_ROAD);
    print_nearest(FWL_KIND_CAVE);
    if (info.circumference == 0) {
        fwl_feature at = {.size = sizeof at};
        if (fwl_locate(context, &(fwl_quest){sizeof(fwl_quest), .name = "cave", .within = 999}, &at,
                       NULL) == FWL_OK &&
            at.kind == FWL_KIND_CAVE) {
            print_volume("density", &at);
            print_volume("block", &at);
        }
        print_rays(&at);
        print_meshes(&at);
    }
    print_plan();
    print_edits(info.circumference > 0);
}

int main(int count, char **arguments) {
    const int saves = count == 4 && strcmp(arguments[1], "--save") == 0;
    const int status = saves ? 0 : play_as_before(count, arguments);
    if (status != 0) {
        return status;
    }
    const size_t length = read_recipe(arguments[1 + saves]);
    fwl_recipe *recipe = NULL;
    world = NULL;
    context = NULL;
    must(fwl_recipe_parse(recipe_text, length, NULL, &recipe, &error));
    create_world(recipe, "1", 0);
    if (saves) {
        FILE *file = fopen(arguments[3], "wb");
        if (!file || fwrite(saved, (size_t)save_edits(0), 1, file) != 1 || fclose(file) != 0) {
            perror(arguments[3]);
            return 1;
        }
    } else {
        print_syntax(length);
        print_additions();
    }
    fwl_context_destroy(context);
    fwl_world_destroy(world);
    fwl_recipe_destroy(recipe);
    return 0;
}
