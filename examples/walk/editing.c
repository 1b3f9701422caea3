// Digging, and saving and loading what was dug. Only the main thread changes the edits.
#include "walk.h"

#include <stdio.h>

#define DIGGING_REACH 20
#define DIGGING_RADIUS 2

static const fwl_world *edited_world;
static fwl_edits *edits;

void start_editing(const fwl_world *world) {
    fwl_error error;
    edited_world = world;
    check(fwl_edits_create(world, NULL, &edits, &error), &error);
}

void stop_editing(void) {
    fwl_edits_destroy(edits);
}

fwl_edits *copy_edits(void) {
    fwl_edits *copy = NULL;
    fwl_error error;
    check(fwl_edits_copy(edits, &copy, &error), &error);
    return copy;
}

static void show_change(fwl_context *context, const fwl_area *changed) {
    fwl_error error;
    check(fwl_context_set_edits(context, edits, &error), &error);
    refresh(changed);
}

void dig(fwl_context *context, const player *own) {
    const fwl_ray_hit hit = pick(context, own);
    if (hit.type == FWL_HIT_NOTHING || hit.distance > DIGGING_REACH) {
        return;
    }
    fwl_edit edit = {sizeof edit, FWL_EDIT_DIG, .x = hit.position[0], .y = hit.position[1]};
    if (fwl_world_count(edited_world, FWL_KIND_CAVE) > 0) {
        edit.z = hit.position[2];
        edit.radius = DIGGING_RADIUS;
    } else { // A world without caves has only heights to change.
        edit.type = FWL_EDIT_RAISE;
        edit.height = -1;
        edit.falloff = 1.5 * DIGGING_RADIUS;
        edit.radius = 0.5;
    }
    fwl_area changed = {.size = sizeof changed};
    fwl_error error;
    check(fwl_edits_add(edits, NULL, &edit, &changed, &error), &error);
    show_change(context, &changed);
}

/// A large game saves only the regions that fwl_edits_list_regions says have changed.
void save_edits(const char *path) {
    uint64_t bytes = 0;
    fwl_error error;
    check(fwl_edits_save(edits, NULL, NULL, 0, &bytes, &error), &error);
    void *data = must_have(SDL_malloc(bytes + 1));
    check(fwl_edits_save(edits, NULL, data, bytes, &bytes, &error), &error);
    SDL_RWops *file = SDL_RWFromFile(path, "wb");
    const bool is_written = file && SDL_RWwrite(file, data, 1, bytes) == bytes;
    if (!file || SDL_RWclose(file) != 0 || !is_written) {
        fprintf(stderr, "walk: cannot save %s: %s\n", path, SDL_GetError());
    }
    SDL_free(data);
}

void load_edits(fwl_context *context, const char *path) {
    size_t bytes = 0;
    SDL_RWops *file = SDL_RWFromFile(path, "rb");
    void *data = file ? SDL_LoadFile_RW(file, &bytes, 1) : NULL;
    fwl_edits *loaded = NULL;
    fwl_error error;
    check(fwl_edits_create(edited_world, NULL, &loaded, &error), &error);
    if (data && fwl_edits_load(loaded, data, bytes, NULL, &error) == FWL_OK) {
        fwl_edits_destroy(edits);
        edits = loaded;
        show_change(context, NULL);
    } else {
        fprintf(stderr, "walk: cannot load %s: %s\n", path, data ? error.message : SDL_GetError());
        fwl_edits_destroy(loaded);
    }
    SDL_free(data);
}
