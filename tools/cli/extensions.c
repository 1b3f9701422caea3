// The extensions that name a format, and the command that writes each, or the nearest thing to it.
#include "cli/extensions.h"

#include "common/message.h"

#include <string.h>
#include <strings.h>

typedef struct file_format {
    const char *name;
    const char *extensions; ///< Each is followed by a space.
    const char *advice;
} file_format;

#define HEIGHT_MAP_ADVICE                                                                          \
    "For a 16-bit height map, run \"farwold export RECIPE --to png16 -o FOLDER\""

static const file_format FORMATS[] = {
    {"png", "png ",
     "For a PNG, run \"farwold map RECIPE --channel NAME -o FILE.png\". " HEIGHT_MAP_ADVICE},
    {"json", "json jsonc jsonl geojson ",
     "For a recipe, run \"farwold new NAME -o FILE.json\". For a result as JSON, give --json"},
    {"csv", "csv ", "For CSV, run \"farwold sample RECIPE -o FILE.csv\""},
    {"f32", "f32 r32 ", "For raw floats, run \"farwold sample RECIPE -o FILE.f32\""},
    {"npy", "npy ", "For a NumPy array, run \"farwold sample RECIPE -o FILE.npy\""},
    {"r16", "r16 ", "For .r16 heights, run \"farwold export RECIPE --to godot -o FOLDER\""},
    {"raw", "raw bin ",
     "For 16-bit RAW heights, run \"farwold export RECIPE --to unity -o FOLDER\". For raw floats, "
     "run \"farwold sample RECIPE --format f32 -o FILE\""},
    {"raster", "tif tiff exr hdr ",
     HEIGHT_MAP_ADVICE ". For floats, run \"farwold sample RECIPE -o FILE.npy\""},
    {"picture", "bmp dds gif jpeg jpg svg tga webp ",
     "Pictures are written as PNG: run \"farwold map RECIPE -o FILE.png\""},
    {"mesh", "glb gltf obj fbx stl ",
     "For a GLB mesh, run \"farwold export RECIPE --to gltf -o FOLDER\""},
    {"tile map", "tmj tmx ", "For a Tiled map, run \"farwold export RECIPE --to tiled -o FOLDER\""},
    {"table", "tsv xlsx npz ",
     "For a table, run \"farwold sample RECIPE -o FILE.csv\", or -o FILE.npy"},
    {"archive", "zip gz ", "Compress the output with another program"},
};

static const file_format *find_format(const char *path) {
    const char *dot = path ? strrchr(path, '.') : NULL;
    if (!dot) {
        return NULL;
    }
    size_t length = strlen(dot + 1);
    for (size_t i = 0; i < sizeof FORMATS / sizeof *FORMATS; i++) {
        for (const char *each = FORMATS[i].extensions; *each; each = strchr(each, ' ') + 1) {
            if (strcspn(each, " ") == length && strncasecmp(each, dot + 1, length) == 0) {
                return &FORMATS[i];
            }
        }
    }
    return NULL;
}

const char *promised_format(const char *path) {
    const file_format *promised = find_format(path);
    return promised ? promised->name : NULL;
}

bool check_output_name(const char *path, const char *format) {
    const file_format *promised = find_format(path);
    if (!promised || strcmp(promised->name, format) == 0) {
        return true;
    }
    bool is_folder = strcmp(format, "folder") == 0;
    return fail("\"%s\" names a %s file, but this writes a %s%s%s. %s", path, strrchr(path, '.'),
                is_folder ? "" : ".", format, is_folder ? "" : " file", promised->advice);
}
