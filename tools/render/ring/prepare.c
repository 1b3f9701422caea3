// Gathers what every picture of a ring needs: its colours, sky and skyline.
#include "render/ring/ring.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SKYLINE_SAMPLES = 1 << 18, LEAST_SIDE_SKY = 96 };

/// A resource with no tile is a stone of its own colour.
static resource_style style_resource(const render_map *map, uint32_t index) {
    fwl_entry entry = world_entry(map->view.world, FWL_KIND_RESOURCE, index);
    for (uint32_t i = 0; i < entry.link_count; i++) {
        fwl_link link = world_link(map->view.world, FWL_KIND_RESOURCE, index, i);
        if (link.role == FWL_ROLE_TILE) {
            map->ring->tile_uses[link.index] |= TILE_OF_RESOURCE;
            return (resource_style){map->tiles[link.index].shape, map->tiles[link.index].tint};
        }
    }
    return (resource_style){sprite_named("boulder"), color_from_hex(entry.color)};
}

static fwl_status list_styles(render_map *map, fwl_error *error) {
    ring_scene *scene = map->ring;
    uint32_t resource_count = fwl_world_count(map->view.world, FWL_KIND_RESOURCE);
    scene->resources = calloc(resource_count + 1, sizeof *scene->resources);
    scene->type_colors = calloc(map->biome_count + 1, sizeof *scene->type_colors);
    scene->tile_uses = calloc(map->tile_count + 1, sizeof *scene->tile_uses);
    if (!scene->resources || !scene->type_colors || !scene->tile_uses) {
        return render_out_of_memory(error);
    }
    for (uint32_t i = 0; i < resource_count; i++) {
        scene->resources[i] = style_resource(map, i);
    }
    for (uint32_t i = 0; i < map->biome_count; i++) {
        scene->type_colors[i] = color_from_hex(map->biomes[i].hex);
    }
    for (uint32_t i = 0; i < map->tile_count; i++) {
        uint32_t flags = world_entry(map->view.world, FWL_KIND_TILE, i).flags;
        scene->air_tile = flags & FWL_ENTRY_EMPTY ? i : scene->air_tile;
        scene->tile_uses[i] |= (flags & FWL_ENTRY_SOLID ? TILE_IS_SOLID : 0) |
                               (flags & (FWL_ENTRY_EMPTY | FWL_ENTRY_LIQUID) ? TILE_OF_SKY : 0);
    }
    scene->has_caves = fwl_world_count(map->view.world, FWL_KIND_CAVE) > 0;
    return fwl_world_find(map->view.world, FWL_KIND_TILE, "water", &scene->water_tile, error);
}

/// The sky depends on the whole planet, so that views of neighbouring stretches match.
static fwl_status measure_sky(render_map *map, fwl_context *context, fwl_error *error) {
    ring_scene *scene = map->ring;
    fwl_status status = FWL_OK;
    if (map->view.calibrated) {
        memcpy(scene->extremes, map->view.calibrated->ring->extremes, sizeof scene->extremes);
    } else {
        status = render_ring_extremes(map->view.world, context, "height", 0,
                                      map->info.circumference, scene->extremes, error);
    }
    scene->sky_floor = ring_sky_floor(&map->info, scene->extremes);
    double highest = scene->extremes[1] - scene->sky_floor;
    scene->sky_height = map->mode == MAP_GLOBE ? ring_sky_height(&map->info, highest)
                                               : fmax(3 * highest, LEAST_SIDE_SKY);
    return status;
}

static fwl_status read_skyline(render_map *map, fwl_context *context, fwl_error *error) {
    const render_view *view = &map->view;
    skyline *line = &map->ring->line;
    double margin = relief_reach(map) + view->step;
    double length = map->mode == MAP_GLOBE ? map->info.circumference : view->columns * view->step;
    line->x = map->ring->x - margin;
    line->spacing = fmax(view->step, (length + 2 * margin) / MOST_SKYLINE_SAMPLES);
    line->count = (uint32_t)ceil((length + 2 * margin) / line->spacing) + 1;
    line->heights = malloc(line->count * sizeof *line->heights);
    if (!line->heights) {
        return render_out_of_memory(error);
    }
    return ring_read_row(context, map->info.circumference, map->channels.height, line->x,
                         line->spacing, line->count, line->heights, error);
}

/// The water in the skyline's deepest hollow stands for the planet's.
static fwl_status find_water(render_map *map, fwl_context *context, fwl_error *error) {
    ring_scene *scene = map->ring;
    const skyline *line = &scene->line;
    uint32_t lowest = 0;
    for (uint32_t i = 1; i < line->count; i++) {
        lowest = line->heights[i] < line->heights[lowest] ? i : lowest;
    }
    ground_column hollow;
    column_plan plan = {.x = line->x + lowest * line->spacing, .count = 1};
    fwl_status status = sample_columns(map, &plan, context, &hollow, error);
    if (status == FWL_OK && hollow.above != scene->air_tile) {
        scene->water_tile = hollow.above;
    }
    return status;
}

fwl_status ring_prepare(render_map *map, fwl_context *context, fwl_error *error) {
    ring_scene *scene = map->ring = calloc(1, sizeof *scene);
    if (!scene) {
        return render_out_of_memory(error);
    }
    bool is_globe = map->view.is_globe;
    map->mode = is_globe ? MAP_GLOBE : MAP_SIDE;
    scene->radius = map->info.circumference / RING_FULL_TURN;
    scene->x = is_globe ? 0 : render_wrap(map->view.x, map->info.circumference);
    scene->sea = !is_globe && map->view.step < 1 ? ceil(map->info.sea_level) : map->info.sea_level;
    fwl_status status = list_styles(map, error);
    status = status == FWL_OK ? measure_sky(map, context, error) : status;
    status = status == FWL_OK ? read_skyline(map, context, error) : status;
    status = status == FWL_OK ? find_water(map, context, error) : status;
    return status == FWL_OK && is_globe ? globe_prepare(map, context, error) : status;
}

void ring_release(struct ring_scene *scene) {
    if (scene) {
        free(scene->type_colors);
        free(scene->tile_uses);
        free(scene->raster.cells);
        free(scene->resources);
        free(scene->line.heights);
        free(scene->ground_columns);
        free(scene->props);
    }
    free(scene);
}
