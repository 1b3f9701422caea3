// Reads a Tiled tileset's tiles, and finds them in its images.
#include "render/tileset/model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PIXELS = 16384, RGBA = 4, NAME_BYTES = 256, HEX_DIGITS = 6 };

typedef struct number_text {
    char digits[32];
} number_text;

static number_text text_of_number(double value) {
    number_text text;
    snprintf(text.digits, sizeof text.digits, "%.10g", value);
    return text;
}

/// With no member, `*value` is the default.
static fwl_status read_pixels(const tile_file *file, const fwl_syntax_node *object, const char *key,
                              int least, int *value, fwl_error *error) {
    const double number = number_at(object, key, *value);
    if (!is_whole_within(number, least, MOST_PIXELS)) {
        return FAULT(error, file->path, ": \"", key, "\" must be a whole number from ",
                     text_of_number(least).digits, " to ", text_of_number(MOST_PIXELS).digits);
    }
    *value = (int)number;
    return FWL_OK;
}

static fwl_status read_geometry(tile_file *file, fwl_error *error) {
    const fwl_syntax_node *root = file->root;
    const fwl_syntax_node *offset = node_at(root, "tileoffset");
    const bool failed = read_pixels(file, root, "tilewidth", 1, &file->tile_size[0], error) ||
                        read_pixels(file, root, "tileheight", 1, &file->tile_size[1], error) ||
                        read_pixels(file, root, "margin", 0, &file->margin, error) ||
                        read_pixels(file, root, "spacing", 0, &file->spacing, error) ||
                        read_pixels(file, offset, "x", -MOST_PIXELS, &file->offset[0], error) ||
                        read_pixels(file, offset, "y", -MOST_PIXELS, &file->offset[1], error);
    const char *hex = text_at(root, "transparentcolor");
    const size_t length = hex ? strlen(hex) : 0;
    file->transparent =
        length >= HEX_DIGITS ? (int32_t)strtol(hex + length - HEX_DIGITS, NULL, 16) : -1;
    return failed ? error->status : FWL_OK;
}

static fwl_status check_kind(const tile_file *file, fwl_error *error) {
    if (node_at(file->root, "orientation")) {
        return FAULT(error, file->path,
                     " is a map, not a tileset. In Tiled, open its tileset and choose File > "
                     "Export As");
    }
    if (!node_at(file->root, "tilewidth")) {
        return FAULT(error, file->path, " is not a Tiled tileset: it has no \"tilewidth\"");
    }
    if (names_agree(text_at(node_at(file->root, "grid"), "orientation"), "isometric")) {
        return FAULT(error, file->path, " is isometric, and Farwold's maps are orthogonal");
    }
    const fwl_syntax_node *first = first_node(node_at(file->root, "tiles"));
    if (first && first->key) {
        return FAULT(error, file->path, " is in the format of Tiled 1.1 or before; save it again");
    }
    return FWL_OK;
}

fwl_status file_reach(tile_file *file, double id, fwl_error *error) {
    if (!is_whole_within(id, 0, TILESET_FILE_IDS - 1)) {
        return FAULT(error, file->path, ": a tile's id must be a whole number from 0 to 65535");
    }
    while (file->id_count <= id) {
        file_tile *tiles = list_grown(file->tiles, file->id_count, sizeof *tiles);
        if (!tiles) {
            return render_out_of_memory(error);
        }
        file->tiles = tiles;
        tiles[file->id_count++] = (file_tile){.node = NULL};
    }
    return FWL_OK;
}

static fwl_status read_tiles(tile_file *file, fwl_error *error) {
    EACH_NODE(tile, node_at(file->root, "tiles")) {
        const double id = number_at(tile, "id", NAN);
        const fwl_status status = file_reach(file, id, error);
        if (status != FWL_OK) {
            return status;
        }
        const double weight = number_at(tile, "probability", 1);
        if (!(weight >= 0 && weight <= 1e9)) {
            return FAULT(error, file->path, ": the probability of tile ", text_of_number(id).digits,
                         " must be a number from 0 to 1e9");
        }
        file->tiles[(uint32_t)id].node = tile;
    }
    return FWL_OK;
}

fwl_status file_read(const tileset_file *given, tile_file *file, fwl_error *error) {
    const size_t name_bytes = strlen(given->name) + 1;
    file->path = malloc(name_bytes);
    if (!file->path) {
        return render_out_of_memory(error);
    }
    memcpy(file->path, given->name, name_bytes);
    fwl_error syntax;
    if (fwl_syntax_parse(given->json, strlen(given->json), NULL, &file->root, &syntax) != FWL_OK) {
        return FAULT(error, file->path, " cannot be read as a tileset: ", syntax.cause);
    }
    file->name = text_at(file->root, "name");
    file->sheet = text_at(file->root, "image");
    fwl_status status = check_kind(file, error);
    status = status == FWL_OK ? read_geometry(file, error) : status;
    return status == FWL_OK ? read_tiles(file, error) : status;
}

// ---- Names --------------------------------------------------------------------------------------

// Tiled 1.9 alone wrote "class".
const char *file_tile_class(const fwl_syntax_node *tile) {
    return text_at(tile, "type") ? text_at(tile, "type") : text_at(tile, "class");
}

static const char *property_of(const fwl_syntax_node *tile, const char *name) {
    EACH_NODE(property, node_at(tile, "properties")) {
        if (names_agree(text_at(property, "name"), name)) {
            return text_at(property, "value");
        }
    }
    return NULL;
}

const char *tileset_property(const tileset *set, uint32_t file, uint32_t id, const char *name) {
    const tile_file *own = &set->files[file];
    return id < own->id_count ? property_of(own->tiles[id].node, name) : NULL;
}

static bool is_stem_of(const char *name, const char *path) {
    if (!path) {
        return false;
    }
    const char *slash = strrchr(path, '/');
    char stem[NAME_BYTES];
    snprintf(stem, sizeof stem, "%s", slash ? slash + 1 : path);
    char *dot = strrchr(stem, '.');
    if (dot) {
        *dot = '\0';
    }
    return names_agree(stem, name);
}

bool file_tile_is_named(const fwl_syntax_node *tile, const char *name) {
    return names_agree(file_tile_class(tile), name) ||
           names_agree(property_of(tile, "name"), name) || is_stem_of(name, text_at(tile, "image"));
}

double file_tile_weight(const tile_file *file, uint32_t id) {
    return number_at(file->tiles[id].node, "probability", 1);
}

// ---- Pictures -----------------------------------------------------------------------------------

static fwl_status add_image(tileset *set, uint32_t file, const char *source, uint32_t *index,
                            fwl_error *error) {
    for (*index = 0; *index < set->image_count; ++*index) {
        if (set->images[*index].file == file && strcmp(set->images[*index].source, source) == 0) {
            return FWL_OK;
        }
    }
    tileset_image *images = list_grown(set->images, set->image_count, sizeof *images);
    if (!images) {
        return render_out_of_memory(error);
    }
    set->images = images;
    images[set->image_count++] = (tileset_image){.source = source, .file = file};
    return FWL_OK;
}

/// A tile of a collection may be a part of its image. A side of 0 stands for the whole.
static fwl_status read_part(const tile_file *file, const fwl_syntax_node *tile, pixel_box *part,
                            fwl_error *error) {
    const bool failed = read_pixels(file, tile, "x", 0, &part->x, error) ||
                        read_pixels(file, tile, "y", 0, &part->y, error) ||
                        read_pixels(file, tile, "width", 0, &part->width, error) ||
                        read_pixels(file, tile, "height", 0, &part->height, error);
    return failed ? error->status : FWL_OK;
}

static fwl_status append_picture(tileset *set, uint32_t gid, fwl_error *error) {
    const uint32_t index = (gid - 1) / TILESET_FILE_IDS;
    const uint32_t id = (gid - 1) % TILESET_FILE_IDS;
    const tile_file *file = &set->files[index];
    const char *source = file->sheet ? file->sheet : text_at(file->tiles[id].node, "image");
    if (!source || (file->sheet && id >= number_at(file->root, "tilecount", TILESET_FILE_IDS))) {
        return FAULT(error, file->path, " has no image for tile ", text_of_number(id).digits);
    }
    tileset_picture *pictures = list_grown(set->pictures, set->picture_count, sizeof *pictures);
    if (!pictures) {
        return render_out_of_memory(error);
    }
    set->pictures = pictures;
    tileset_picture *added = &pictures[set->picture_count++];
    *added = (tileset_picture){.gid = gid, .offset = {file->offset[0], file->offset[1]}};
    const fwl_status status = add_image(set, index, source, &added->image, error);
    return status != FWL_OK || file->sheet
               ? status
               : read_part(file, file->tiles[id].node, &added->source, error);
}

fwl_status add_picture(tileset *set, variant *own, fwl_error *error) {
    const uint32_t gid = own->gid & ~FLIP_BITS;
    file_tile *tile = &set->files[(gid - 1) / TILESET_FILE_IDS].tiles[(gid - 1) % TILESET_FILE_IDS];
    const fwl_status status = tile->picture ? FWL_OK : append_picture(set, gid, error);
    tile->picture = tile->picture ? tile->picture : set->picture_count;
    own->picture = tile->picture | (own->gid & FLIP_BITS);
    return status;
}

// As in Tiled, a sheet's columns follow from the image itself.
static bool place_picture(const tile_file *file, const tileset_image *image,
                          tileset_picture *picture) {
    pixel_box *box = &picture->source;
    if (file->sheet) {
        const int64_t id = (picture->gid - 1) % TILESET_FILE_IDS;
        const int across = file->tile_size[0] + file->spacing;
        const int columns = ((int)image->width - file->margin + file->spacing) / across;
        const int64_t top = columns > 0 ? id / columns * (file->tile_size[1] + file->spacing) : 0;
        if (columns <= 0 || top > MOST_PIXELS) {
            return false;
        }
        *box = (pixel_box){file->margin + (int)(id % columns) * across, file->margin + (int)top,
                           file->tile_size[0], file->tile_size[1]};
    }
    picture->width = box->width = box->width ? box->width : (int)image->width;
    picture->height = box->height = box->height ? box->height : (int)image->height;
    return box->x + box->width <= (int)image->width && box->y + box->height <= (int)image->height;
}

fwl_status tileset_set_image(tileset *set, uint32_t index, uint32_t width, uint32_t height,
                             uint8_t *pixels, fwl_error *error) {
    tileset_image *image = &set->images[index];
    const tile_file *file = &set->files[image->file];
    const bool fits_cell = names_agree(text_at(file->root, "tilerendersize"), "grid");
    free(image->pixels);
    *image = (tileset_image){image->source, image->file, width, height, pixels};
    if (!is_whole_within(width, 1, MOST_PIXELS) || !is_whole_within(height, 1, MOST_PIXELS)) {
        return FAULT(error, file->path, ": ", image->source, " must be 1 to 16384 pixels a side");
    }
    for (size_t at = 0; file->transparent >= 0 && at < (size_t)width * height * RGBA; at += RGBA) {
        if ((pixels[at] << 16 | pixels[at + 1] << 8 | pixels[at + 2]) == file->transparent) {
            pixels[at + 3] = 0;
        }
    }
    for (uint32_t i = 0; i < set->picture_count; i++) {
        tileset_picture *picture = &set->pictures[i];
        if (picture->image == index && !place_picture(file, image, picture)) {
            return FAULT(error, file->path, ": tile ",
                         text_of_number((picture->gid - 1) % TILESET_FILE_IDS).digits,
                         " lies outside ", image->source, ", which is ",
                         text_of_number(width).digits, " x ", text_of_number(height).digits,
                         " pixels");
        }
        if (picture->image == index && fits_cell) {
            picture->width = set->cell[0];
            picture->height = set->cell[1];
        }
    }
    return FWL_OK;
}
