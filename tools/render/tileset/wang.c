// Reads Wang sets into one list of terrains and one of tiles, and works out how terrains relate.
#include "render/tileset/model.h"

#include <stdlib.h>
#include <string.h>

enum { TERRAINS = TILESET_MOST_TERRAINS + 1, MOST_WANG_TILES = 1 << 15, CORNERS = 4 };

typedef struct wang_set {
    tileset *set;
    uint32_t file;
    wang_type type;
    uint32_t color_count;
    uint8_t terrains[TERRAINS]; ///< By colour, from 1.
} wang_set;

unsigned terrain_named(const tileset *set, const char *name) {
    unsigned aliased = 0;
    for (unsigned i = set->terrain_count - 1; i > 0; i--) {
        const terrain *own = &set->terrains[i];
        if (names_agree(own->name, name)) {
            return i;
        }
        const bool is_alias =
            names_agree(own->aliases[0], name) || names_agree(own->aliases[1], name);
        aliased = is_alias ? i : aliased;
    }
    return aliased;
}

const char *tileset_terrain_name(const tileset *set, uint32_t index) {
    const terrain *own = &set->terrains[index];
    const char *alias = own->aliases[0] ? own->aliases[0] : own->aliases[1];
    return own->name || !index ? own->name : alias ? alias : "(no name)";
}

// ---- Reading ------------------------------------------------------------------------------------

/// @param title Of the set.
static fwl_status read_colors(wang_set *wang, const fwl_syntax_node *colors, const char *title,
                              fwl_error *error) {
    tileset *set = wang->set;
    EACH_NODE(each, colors) {
        const char *name = text_at(each, "name");
        unsigned index = terrain_named(set, name);
        if (!names_agree(set->terrains[index].name, name)) {
            index = set->terrain_count;
        }
        if (index == TERRAINS || wang->color_count == TILESET_MOST_TERRAINS) {
            return FAULT(error, set->files[wang->file].path,
                         ": a recipe's tilesets may have 255 terrains in all");
        }
        if (index == set->terrain_count) {
            set->terrains[set->terrain_count++] =
                (terrain){.name = name,
                          .aliases = {text_at(each, "class"), colors->first->next ? NULL : title}};
        }
        wang->terrains[++wang->color_count] = (uint8_t)index;
    }
    return FWL_OK;
}

/// Reads a list, or text with commas in which a blank is -1. @return Whether there are `count`.
static bool read_numbers(const fwl_syntax_node *value, double *numbers, int count) {
    int found = 0;
    EACH_NODE(item, value) {
        numbers[found < count ? found : 0] = number_of(item);
        found += found <= count;
    }
    for (const char *at = value ? value->text : NULL; at && found <= count; found++) {
        char *end = NULL;
        const double number = strtod(at, &end);
        numbers[found < count ? found : 0] = end > at ? number : -1;
        if (*end && *end != ',') {
            return false;
        }
        at = *end ? end + 1 : NULL;
    }
    return found == count;
}

static wang_id flipped(wang_id id, uint32_t flips) {
    wang_id made = 0;
    for (int slot = 0; slot < WANG_SLOTS; slot++) {
        int to = flips & FLIP_DIAGONAL ? 6 - slot : slot;
        to = flips & FLIP_HORIZONTAL ? -to : to;
        to = flips & FLIP_VERTICAL ? 4 - to : to;
        made = wang_with(made, (to + 2 * WANG_SLOTS) % WANG_SLOTS, wang_slot(id, slot));
    }
    return made;
}

static bool allows(const tile_file *file, uint32_t flips) {
    const fwl_syntax_node *allowed = node_at(file->root, "transformations");
    const bool across = number_at(allowed, "hflip", 0) == 1;
    const bool down = number_at(allowed, "vflip", 0) == 1;
    const bool is_across = flips & FLIP_HORIZONTAL;
    const bool is_down = flips & FLIP_VERTICAL;
    const bool is_diagonal = flips & FLIP_DIAGONAL;
    if (number_at(allowed, "rotate", 0) == 1 && file->tile_size[0] == file->tile_size[1]) {
        return across || down || (is_across + is_down + is_diagonal) % 2 == 0;
    }
    return !is_diagonal && (across || !is_across) && (down || !is_down);
}

static fwl_status add_turns(const wang_set *wang, uint32_t tile, wang_id id, fwl_error *error) {
    tileset *set = wang->set;
    tile_file *file = &set->files[wang->file];
    if (!file->tiles[tile].id) {
        file->tiles[tile].id = id;
        file->tiles[tile].type = wang->type;
    }
    for (uint32_t turn = 0; id && turn < WANG_SLOTS; turn++) {
        const uint32_t flips = turn * FLIP_DIAGONAL;
        if (!allows(file, flips)) {
            continue;
        }
        if (set->wang_count == MOST_WANG_TILES) {
            return FAULT(error, file->path, ": Wang sets may have 32768 tiles, with their turns");
        }
        variant *tiles = list_grown(set->wang_tiles, set->wang_count, sizeof *tiles);
        if (!tiles) {
            return render_out_of_memory(error);
        }
        set->wang_tiles = tiles;
        tiles[set->wang_count++] = (variant){.id = flipped(id, flips),
                                             .type = wang->type,
                                             .gid = (tileset_first_gid(wang->file) + tile) | flips,
                                             .weight = file_tile_weight(file, tile)};
    }
    return FWL_OK;
}

static fwl_status add_tile(const wang_set *wang, double tile, const double colors[WANG_SLOTS],
                           fwl_error *error) {
    tile_file *file = &wang->set->files[wang->file];
    wang_id id = 0;
    for (int slot = 0; slot < WANG_SLOTS; slot++) {
        if (!is_whole_within(colors[slot], 0, wang->color_count)) {
            return FAULT(error, file->path, ": a tile has a terrain that its set does not list");
        }
        id = wang_with(id, slot,
                       wang_uses(wang->type, slot) ? wang->terrains[(int)colors[slot]] : 0);
    }
    const fwl_status status = file_reach(file, tile, error);
    return status == FWL_OK ? add_turns(wang, (uint32_t)tile, id, error) : status;
}

static fwl_status read_set(wang_set *wang, const fwl_syntax_node *node, fwl_error *error) {
    static const char *const types[WANG_TYPES] = {"corner", "mixed", "edge"};
    const char *path = wang->set->files[wang->file].path;
    while (wang->type < WANG_TYPES && !names_agree(text_at(node, "type"), types[wang->type])) {
        wang->type++;
    }
    if (wang->type == WANG_TYPES) {
        return FAULT(error, path,
                     ": a Wang set's type is not corner, edge or mixed. If it is from before "
                     "Tiled 1.5, save it again with a later one");
    }
    fwl_status status = read_colors(wang, node_at(node, "colors"), text_at(node, "name"), error);
    EACH_NODE(tile, status == FWL_OK ? node_at(node, "wangtiles") : NULL) {
        double colors[WANG_SLOTS];
        status = read_numbers(node_at(tile, "wangid"), colors, WANG_SLOTS)
                     ? add_tile(wang, number_at(tile, "tileid", NAN), colors, error)
                     : FAULT(error, path, ": a \"wangid\" must be 8 numbers");
        if (status != FWL_OK) {
            break;
        }
    }
    return status;
}

/// Before Tiled 1.5, a tile listed the terrains of its corners, from 0 and row by row.
static fwl_status read_old_terrains(wang_set *wang, fwl_error *error) {
    static const int slots[CORNERS] = {7, 1, 5, 3};
    const tile_file *file = &wang->set->files[wang->file];
    fwl_status status = read_colors(wang, node_at(file->root, "terrains"), NULL, error);
    EACH_NODE(tile, node_at(file->root, "tiles")) {
        double corners[CORNERS];
        double colors[WANG_SLOTS] = {0};
        if (status != FWL_OK || !node_at(tile, "terrain")) {
            continue;
        }
        if (!read_numbers(node_at(tile, "terrain"), corners, CORNERS)) {
            return FAULT(error, file->path, ": a tile's \"terrain\" must be 4 numbers");
        }
        for (int i = 0; i < CORNERS; i++) {
            colors[slots[i]] = corners[i] + 1;
        }
        status = add_tile(wang, number_at(tile, "id", NAN), colors, error);
    }
    return status;
}

fwl_status wang_read(tileset *set, uint32_t file, fwl_error *error) {
    fwl_status status = read_old_terrains(&(wang_set){.set = set, .file = file}, error);
    EACH_NODE(node, node_at(set->files[file].root, "wangsets")) {
        status = status == FWL_OK ? read_set(&(wang_set){.set = set, .file = file}, node, error)
                                  : status;
    }
    for (uint32_t i = 0; i < set->wang_count; i++) {
        const variant *tile = &set->wang_tiles[i];
        for (int slot = 0; slot < WANG_SLOTS; slot++) {
            set->terrains[wang_slot(tile->id, slot)].is_in[tile->type] = wang_slot(tile->id, slot);
        }
    }
    return status;
}

// ---- How terrains relate ------------------------------------------------------------------------

/// A blob's inner corner is of the terrain that lies beneath it.
static void find_backgrounds(const tileset *set, bool is_background[TERRAINS]) {
    for (uint32_t i = 0; i < set->wang_count; i++) {
        const wang_id id = set->wang_tiles[i].id;
        for (int slot = 1; set->wang_tiles[i].type == WANG_MIXED && slot < WANG_SLOTS; slot += 2) {
            const unsigned corner = wang_slot(id, slot);
            is_background[corner] |= wang_slot(id, slot - 1) != corner &&
                                     wang_slot(id, (slot + 1) % WANG_SLOTS) != corner;
        }
    }
}

/// Narrow things must lie on top to show at all: rivers and paths over soil, and floors over those.
static void rank_terrains(tileset *set, const fwl_syntax_node *order) {
    enum { BACKGROUND = 1, SOIL, SPREAD, BUILT };
    bool is_background[TERRAINS] = {false};
    uint32_t tiers[TERRAINS] = {0};
    find_backgrounds(set, is_background);
    for (uint32_t tile = 0; tile < fwl_world_count(set->world, FWL_KIND_TILE); tile++) {
        const tile_art *art = &set->arts[tile];
        const uint32_t tier = art->form >= SPRITE_PAVING ? BUILT
                              : art->form > SPRITE_SOIL  ? SPREAD
                                                         : SOIL;
        uint32_t *least = &tiers[art->terrain];
        *least = *least && *least < tier ? *least : tier;
    }
    for (uint32_t i = 1; i < set->terrain_count; i++) {
        const uint32_t tier = is_background[i] ? BACKGROUND : tiers[i] ? tiers[i] : SOIL;
        set->terrains[i].rank = tier * TERRAINS + i;
    }
    uint32_t next = 1;
    EACH_NODE(name, order) {
        const unsigned index = terrain_named(set, name->text);
        if (index && set->terrains[index].rank >= TERRAINS) {
            set->terrains[index].rank = next++;
        }
    }
}

/// Sets a bit for each pair of terrains that have a tile of their own, and finds the open ones.
static void find_pairs(tileset *set, wang_type type, bool (*pairs)[TERRAINS]) {
    for (uint32_t i = 0; i < set->wang_count; i++) {
        const variant *tile = &set->wang_tiles[i];
        unsigned seen[WANG_SLOTS] = {0};
        int count = 0;
        for (int slot = 0; tile->type == type && slot < WANG_SLOTS; slot++) {
            const unsigned own = wang_slot(tile->id, slot);
            if (wang_uses(type, slot) && !(count > 0 && seen[0] == own) &&
                !(count > 1 && seen[1] == own)) {
                seen[count++] = own;
            }
        }
        if (count == 2 && seen[0] && seen[1]) {
            pairs[seen[0]][seen[1]] = pairs[seen[1]][seen[0]] = true;
        } else if (count == 2) {
            set->terrains[seen[0] + seen[1]].is_open[type] = true;
        }
    }
}

/// @return Of the terrains not yet reached, the lowest of those that border most; or 0.
static unsigned find_hub(const tileset *set, bool (*pairs)[TERRAINS], const bool *is_reached) {
    unsigned hub = 0;
    int most = 0;
    for (unsigned i = 1; i < set->terrain_count; i++) {
        int count = 0;
        for (unsigned other = 1; !is_reached[i] && other < set->terrain_count; other++) {
            count += pairs[i][other];
        }
        if (count > most || (count == most && set->terrains[i].rank < set->terrains[hub].rank)) {
            hub = i;
            most = count;
        }
    }
    return hub;
}

static void link_terrains(tileset *set, wang_type type, bool (*pairs)[TERRAINS]) {
    bool is_reached[TERRAINS] = {false};
    unsigned queue[TERRAINS];
    while ((queue[0] = find_hub(set, pairs, is_reached))) {
        is_reached[queue[0]] = true;
        for (unsigned next = 0, count = 1; next < count; next++) {
            for (unsigned i = 1; i < set->terrain_count; i++) {
                if (pairs[queue[next]][i] && !is_reached[i]) {
                    is_reached[i] = true;
                    set->terrains[i].parent[type] = (uint8_t)queue[next];
                    set->terrains[i].depth[type] = set->terrains[queue[next]].depth[type] + 1;
                    queue[count++] = i;
                }
            }
        }
    }
}

static int compare_ids(const variant *a, const variant *b) {
    return a->type != b->type ? (int)a->type - (int)b->type : (a->id > b->id) - (a->id < b->id);
}

static int compare_tiles(const void *left, const void *right) {
    const variant *a = left;
    const variant *b = right;
    const int order = compare_ids(a, b);
    return order ? order : (a->gid > b->gid) - (a->gid < b->gid);
}

/// Where a file prefers tiles as they are, turned ones only fill gaps.
static void sort_tiles(tileset *set) {
    qsort(set->wang_tiles, set->wang_count, sizeof(variant), compare_tiles);
    const variant *first = set->wang_tiles;
    for (variant *tile = set->wang_tiles; tile < set->wang_tiles + set->wang_count; tile++) {
        first = compare_ids(first, tile) == 0 ? first : tile;
        const tile_file *file = &set->files[((tile->gid & ~FLIP_BITS) - 1) / TILESET_FILE_IDS];
        if (tile->gid & FLIP_BITS && !(first->gid & FLIP_BITS) &&
            number_at(node_at(file->root, "transformations"), "preferuntransformed", 1) == 1) {
            tile->weight = 0;
        }
    }
}

fwl_status wang_finish(tileset *set, const fwl_syntax_node *order, fwl_error *error) {
    if (set->wang_count == 0) {
        return FWL_OK;
    }
    rank_terrains(set, order);
    sort_tiles(set);
    for (wang_type type = WANG_TYPES; type-- > 0;) {
        bool(*pairs)[TERRAINS] = calloc(TERRAINS, sizeof *pairs);
        if (!pairs) {
            return render_out_of_memory(error);
        }
        find_pairs(set, type, pairs);
        link_terrains(set, type, pairs);
        free(pairs);
        for (uint32_t i = 1; i < set->terrain_count; i++) {
            set->terrains[i].type = set->terrains[i].is_in[type] ? type : set->terrains[i].type;
        }
    }
    return FWL_OK;
}

variant_list wang_find(const tileset *set, wang_type type, wang_id id) {
    const variant wanted = {.id = id, .type = type};
    uint32_t ends[2];
    for (int end = 0; end < 2; end++) {
        uint32_t low = 0;
        for (uint32_t high = set->wang_count; low < high;) {
            const uint32_t middle = (low + high) / 2;
            const bool is_before = compare_ids(&set->wang_tiles[middle], &wanted) < end;
            low = is_before ? middle + 1 : low;
            high = is_before ? high : middle;
        }
        ends[end] = low;
    }
    return (variant_list){ends[1] > ends[0] ? &set->wang_tiles[ends[0]] : NULL, ends[1] - ends[0]};
}
