// The one list of layers, in their order. Each is `fwl_NAME_layer`, in the folder NAME.
#include "layers/table.h"

// clang-format off
#define LAYERS(ROW) \
    ROW(fields) \
    ROW(climate) \
    ROW(biomes) \
    ROW(broad_height) \
    ROW(blend) \
    ROW(landforms) \
    ROW(erosion) \
    ROW(rivers) \
    ROW(overlays) \
    ROW(aspect) \
    ROW(tiles) \
    ROW(ground) \
    ROW(ring) \
    ROW(items) \
    ROW(clearings) \
    ROW(structures) \
    ROW(history) \
    ROW(mines) \
    ROW(settlements) \
    ROW(roads) \
    ROW(depth) \
    ROW(caves) \
    ROW(materials) \
    ROW(resources) \
    ROW(spawn) \
    ROW(survey) \
    ROW(rays) \
    ROW(blocks) \
    ROW(ring_caves) \
    ROW(side_view) \
    ROW(tileset) \
    ROW(autotiling)
// clang-format on

#define DECLARE(name) extern const fwl_layer fwl_##name##_layer;
#define ADDRESS(name) &fwl_##name##_layer,

LAYERS(DECLARE)

const fwl_layer *const fwl_layers[] = {LAYERS(ADDRESS) NULL};
