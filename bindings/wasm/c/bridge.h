// What the module exports besides the C API. src/exports.ts declares the same for TypeScript.
#ifndef FARWOLD_WASM_BRIDGE_H
#define FARWOLD_WASM_BRIDGE_H

#include "common/builtin_recipes.h"
#include "render/tileset/tileset.h"

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name))) name
#define IMPORT(name) __attribute__((import_module("host"), import_name(#name))) host_##name
#else
#define EXPORT(name) name
#define IMPORT(name) host_##name
#endif

typedef void finding_report(void *user, const fwl_error *finding);

/// JavaScript cannot make a function pointer, so it asks for these two, which call its imports.
finding_report *EXPORT(bridge_report)(void);
fwl_proceed *EXPORT(bridge_proceed)(void);

const builtin_recipe *EXPORT(bridge_builtins)(void);

/// The part of a render_view that JavaScript chooses.
typedef struct bridge_view {
    const fwl_world *world;
    const fwl_grid *grid;
    const char *channel;
    const render_map *calibrated;
    double range[2];
    uint32_t is_globe;
    uint32_t is_rough;
    double z;
    double direction[2];
    uint32_t cut; ///< A render_cut.
    tileset *tileset;
} bridge_view;

fwl_status EXPORT(bridge_map_create)(const bridge_view *view, fwl_context *context,
                                     render_map **map, fwl_error *error);

/// @return NULL past the last.
const tileset_image *EXPORT(bridge_tileset_image)(const tileset *set, uint32_t index);

/// @return The name of the nth tile that has no art, or NULL past the last.
const char *EXPORT(bridge_tileset_missing)(const tileset *set, uint32_t nth);

/// The ends of the ramp of a map of one channel.
const double *EXPORT(bridge_map_range)(const render_map *map);

/// The step that the map's calibration is for: its own, or 1 if it shows tiles.
double EXPORT(bridge_map_relief_step)(const render_map *map);

/// Draws the whole of the map's view as RGBA.
fwl_status EXPORT(bridge_draw)(const render_map *map, fwl_context *context, uint8_t *pixels,
                               fwl_error *error);

/// Writes the unlit colour of the ground as RGB, from the lowest y. The map is a plane's terrain.
fwl_status EXPORT(bridge_ground_colors)(const render_map *map, fwl_context *context,
                                        const fwl_grid *grid, uint8_t *colors, fwl_error *error);

#endif
