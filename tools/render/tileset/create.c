// Makes a tileset: reads its files, and finds the art for each of the world's tiles.
#include "render/tileset/model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_CELL = 32, LARGEST_CELL = 512, NAME_BYTES = 256 };

const fwl_syntax_node *tileset_files_of(const fwl_syntax_node *recipe) {
    const fwl_syntax_node *keys = node_at(recipe, "tileset");
    return keys && keys->text ? keys : node_at(keys, "file");
}

uint32_t tileset_background(const fwl_world *world) {
    enum { SKY_HEX = 0x9CC8EE, DARK_HEX = 0x202428 };
    return is_ring(world) ? SKY_HEX : DARK_HEX;
}

// ---- Names --------------------------------------------------------------------------------------

/// @return The id in a name of the form TILESET#ID, or -1 if it names no tile of this file so.
static double id_in(const tile_file *file, const char *name) {
    const char *mark = strrchr(name, '#');
    if (!mark) {
        return -1;
    }
    char title[NAME_BYTES];
    snprintf(title, sizeof title, "%.*s", (int)(mark - name), name);
    const double id = number_of(&(fwl_syntax_node){.text = mark + 1});
    return names_agree(title, file->name) && id >= 0 ? id : -1;
}

static bool names_tile(const tile_file *file, uint32_t id, const char *name) {
    return id_in(file, name) == id ||
           (id < file->id_count && file_tile_is_named(file->tiles[id].node, name));
}

static fwl_status fail_unknown(const tileset *set, const char *key, const char *name,
                               fwl_error *error) {
    const char *nearest = NULL;
    for (uint32_t i = 1; i < set->terrain_count; i++) {
        nearest = fwl_nearer_name(name, nearest, tileset_terrain_name(set, i));
    }
    for (const tile_file *file = set->files; key && file < set->files + set->file_count; file++) {
        for (uint32_t id = 0; id < file->id_count; id++) {
            const char *own = file_tile_class(file->tiles[id].node);
            nearest = own ? fwl_nearer_name(name, nearest, own) : nearest;
        }
    }
    return FAULT(error, key ? "tileset.tiles." : "tileset.order", key ? key : "", ": ",
                 set->file_count > 1 ? "the tilesets have" : set->files->path,
                 set->file_count > 1 ? "" : " has", key ? " no tile, class or" : " no",
                 " terrain \"", name, "\"", nearest ? "; did you mean \"" : "",
                 nearest ? nearest : "", nearest ? "\"?" : "");
}

// ---- Art ----------------------------------------------------------------------------------------

static fwl_status add_variant(tileset *set, uint32_t file, uint32_t id, fwl_error *error) {
    variant *variants = list_grown(set->variants, set->variant_count, sizeof *variants);
    if (!variants) {
        return render_out_of_memory(error);
    }
    set->variants = variants;
    variants[set->variant_count] = (variant){.gid = tileset_first_gid(file) + id,
                                             .weight = file_tile_weight(&set->files[file], id)};
    return add_picture(set, &variants[set->variant_count++], error);
}

static fwl_status add_variants(tileset *set, const char *name, fwl_error *error) {
    fwl_status status = FWL_OK;
    for (uint32_t index = 0; status == FWL_OK && index < set->file_count; index++) {
        tile_file *file = &set->files[index];
        const double given = id_in(file, name);
        status = given >= 0 ? file_reach(file, given, error) : FWL_OK;
        for (uint32_t id = 0; status == FWL_OK && id < file->id_count; id++) {
            const fwl_syntax_node *node = file->tiles[id].node;
            if (id == given || (node && file_tile_is_named(node, name))) {
                status = add_variant(set, index, id, error);
            }
        }
    }
    return status;
}

/// A terrain on which no tile has been marked draws nothing.
static uint8_t drawn_terrain(const tileset *set, const char *name) {
    const unsigned index = terrain_named(set, name);
    const bool *is_in = set->terrains[index].is_in;
    return is_in[WANG_CORNER] || is_in[WANG_MIXED] || is_in[WANG_EDGE] ? (uint8_t)index : 0;
}

static fwl_status find_art(tileset *set, const char *tile, bool is_partial, tile_art *art,
                           fwl_error *error) {
    const fwl_syntax_node own = {.text = tile};
    const fwl_syntax_node *names = art->mapping ? art->mapping : &own;
    art->first_variant = set->variant_count;
    EACH_TEXT(name, names) {
        const uint32_t before = set->variant_count;
        const uint8_t found = drawn_terrain(set, name->text);
        const fwl_status status = add_variants(set, name->text, error);
        if (status != FWL_OK) {
            return status;
        }
        const bool has_tiles = set->variant_count > before;
        if (found && name != names && names->first->next && !has_tiles) {
            return FAULT(error, "tileset.tiles.", tile, ": \"", name->text,
                         "\" is a terrain, which cannot be one of several variants");
        }
        if (!found && !has_tiles && art->mapping && name->text[0] && !is_partial) {
            return fail_unknown(set, tile, name->text, error);
        }
        art->terrain = name == names || !names->first->next ? found : 0;
    }
    art->variant_count = set->variant_count - art->first_variant;
    return FWL_OK;
}

static fwl_status find_arts(tileset *set, const fwl_syntax_node *mappings, bool is_partial,
                            fwl_error *error) {
    const uint32_t count = fwl_world_count(set->world, FWL_KIND_TILE);
    bool *has_art = calloc(count + 1, sizeof *has_art);
    set->arts = calloc(count + 1, sizeof *set->arts);
    if (!has_art || !set->arts) {
        free(has_art);
        return render_out_of_memory(error);
    }
    fwl_status status = FWL_OK;
    for (uint32_t i = 0; status == FWL_OK && i < count; i++) {
        const fwl_entry entry = world_entry(set->world, FWL_KIND_TILE, i);
        tile_art *art = &set->arts[i];
        *art = (tile_art){.mapping = node_at(mappings, entry.name),
                          .form = sprite_named(entry.text)->form,
                          .is_air = entry.flags & FWL_ENTRY_EMPTY};
        status = find_art(set, entry.name, is_partial, art, error);
        has_art[i] = art->mapping || art->terrain || art->variant_count || art->is_air;
    }
    for (uint32_t i = 0; status == FWL_OK && i < set->wang_count; i++) {
        status = add_picture(set, &set->wang_tiles[i], error);
    }
    status = status == FWL_OK ? placeholders_add(set, has_art, error) : status;
    free(has_art);
    return status;
}

/// A collection's own size is that of its largest image, so its cell is the narrowest one's width.
static fwl_status choose_cell(tileset *set, const fwl_syntax_node *keys, fwl_error *error) {
    const tile_file *file = set->file_count ? set->files : NULL;
    double narrowest = file ? file->tile_size[0] : USUAL_CELL;
    for (uint32_t id = 0; file && !file->sheet && id < file->id_count; id++) {
        const fwl_syntax_node *tile = file->tiles[id].node;
        const double width = number_at(tile, "width", number_at(tile, "imagewidth", 0));
        narrowest = width >= 1 ? fmin(narrowest, width) : narrowest;
    }
    for (int axis = 0; axis < 2; axis++) {
        const double usual = file && file->sheet ? file->tile_size[axis] : narrowest;
        set->cell[axis] = (int)number_at(keys, "tile_size", usual);
        if (file && set->cell[axis] > LARGEST_CELL) {
            return FAULT(
                error, file->path,
                " has tiles of over 512 pixels; give the recipe's tileset a \"tile_size\"");
        }
    }
    return FWL_OK;
}

static fwl_status fill(tileset *set, const tileset_options *options, fwl_error *error) {
    set->files = calloc(options->file_count + 1, sizeof *set->files);
    set->terrains = calloc(TILESET_MOST_TERRAINS + 1, sizeof *set->terrains);
    if (!set->files || !set->terrains) {
        return render_out_of_memory(error);
    }
    fwl_status status =
        options->file_count
            ? fwl_syntax_parse(options->recipe, options->recipe_bytes, NULL, &set->recipe, error)
            : FWL_OK;
    while (status == FWL_OK && set->file_count < options->file_count) {
        const uint32_t index = set->file_count++;
        status = file_read(&options->files[index], &set->files[index], error);
        status = status == FWL_OK ? wang_read(set, index, error) : status;
    }
    const fwl_syntax_node *keys = node_at(set->recipe, "tileset");
    EACH_NODE(name, options->is_partial ? NULL : node_at(keys, "order")) {
        if (status == FWL_OK && !terrain_named(set, name->text)) {
            status = fail_unknown(set, NULL, name->text, error);
        }
    }
    status = status == FWL_OK && !options->is_partial ? choose_cell(set, keys, error) : status;
    if (status == FWL_OK) {
        status = find_arts(set, node_at(keys, "tiles"), options->is_partial, error);
    }
    return status == FWL_OK ? wang_finish(set, node_at(keys, "order"), error) : status;
}

fwl_status tileset_create(const tileset_options *options, tileset **set, fwl_error *error) {
    *set = NULL;
    if (options->file_count > TILESET_MOST_FILES && !options->is_partial) {
        return FAULT(error, "a recipe may have 16 tilesets");
    }
    *set = malloc(sizeof **set);
    if (!*set) {
        return render_out_of_memory(error);
    }
    **set = (tileset){.world = options->world, .terrain_count = 1};
    const fwl_status status = fill(*set, options, error);
    if (status != FWL_OK) {
        tileset_destroy(*set);
        *set = NULL;
    }
    return status;
}

void tileset_destroy(tileset *set) {
    if (!set) {
        return;
    }
    for (uint32_t i = 0; i < set->file_count; i++) {
        fwl_syntax_destroy(set->files[i].root);
        free(set->files[i].path);
        free(set->files[i].tiles);
    }
    for (uint32_t i = 0; i < set->image_count; i++) {
        free(set->images[i].pixels);
    }
    fwl_syntax_destroy(set->recipe);
    free(set->placeholder_pixels);
    free(set->pictures);
    free(set->images);
    free(set->placeholders);
    free(set->files);
    free(set->arts);
    free(set->terrains);
    free(set->variants);
    free(set->wang_tiles);
    free(set);
}

// ---- From a file's tile to the world's ----------------------------------------------------------

/// The terrain of the cells in which tileset_lay would put a Wang tile, or for corners the
/// commonest.
static unsigned main_terrain(const tileset *set, const file_tile *tile) {
    unsigned best = 0;
    int most = 0;
    for (int slot = 0; slot < WANG_SLOTS; slot++) {
        const unsigned own = wang_slot(tile->id, slot);
        int count = 0;
        for (int other = 0; own && other < WANG_SLOTS; other++) {
            count += wang_slot(tile->id, other) == own;
        }
        const bool is_higher = set->terrains[own].rank > set->terrains[best].rank;
        if (tile->type == WANG_CORNER ? count > most || (own && count == most && !is_higher)
                                      : is_higher) {
            best = own;
            most = count;
        }
    }
    return best;
}

const char *tileset_label(const tileset *set, uint32_t file, uint32_t id) {
    if (id >= set->files[file].id_count) {
        return NULL;
    }
    const file_tile *tile = &set->files[file].tiles[id];
    const char *own = file_tile_class(tile->node);
    return own ? own : tileset_terrain_name(set, main_terrain(set, tile));
}

uint32_t tileset_tile_of(const tileset *set, uint32_t index, uint32_t id) {
    enum { BY_TERRAIN = 2, BY_TILE = 4 };
    const tile_file *file = &set->files[index];
    const unsigned ground = id < file->id_count ? main_terrain(set, &file->tiles[id]) : 0;
    uint32_t best = TILESET_NO_TILE;
    int most = 0;
    for (uint32_t tile = 0; tile < fwl_world_count(set->world, FWL_KIND_TILE); tile++) {
        const tile_art *art = &set->arts[tile];
        const char *own = entry_name(set->world, FWL_KIND_TILE, tile);
        int score = ground && art->terrain == ground ? BY_TERRAIN : 0;
        score = ground && terrain_named(set, own) == ground ? BY_TERRAIN + 1 : score;
        EACH_TEXT(name, art->mapping) {
            score = names_tile(file, id, name->text) ? BY_TILE : score;
        }
        score = names_tile(file, id, own) ? BY_TILE + 1 : score;
        best = score > most ? tile : best;
        most = score > most ? score : most;
    }
    return best;
}
