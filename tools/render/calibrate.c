// Fits the look of terrain to a world, whose heights may be in any unit, by probing it.
//
// The probes do not depend on the area in view, so a plain never looks like a mountain range just
// because it fills the picture.
#include "render/map.h"

#include <stdlib.h>

enum {
    SITES_ALONG = 32,
    SITE_COUNT = SITES_ALONG * SITES_ALONG,
    POINTS_PER_SITE = 3, ///< The site, and one step east and north of it.
    POINT_COUNT = SITE_COUNT * POINTS_PER_SITE,
    SPAN_IN_SCALES = 32,
    DEFAULT_SCALE = 256,
    LEAST_EVIDENCE = 4, ///< Sites in a biome before they say more about it than its colour does.
    DEFAULT_SEA_HEX = 0x245A8C,
    LAGOON_HEX = 0x62BFC9,
    RIVER_HEX = 0x56B2EC,
    SAND_HEX = 0xD6C79A,
};

static const double FARTHEST_PROBE = FWL_MAX_COORDINATE / 4;
/// The mean slope of the land once it is exaggerated.
static const double SHADED_SLOPE = 0.42;
/// The share of its light that an overlay keeps under deep water.
static const float SUNKEN_OVERLAY = 0.5F;
/// An overlay's part in the colour of the water over it, if it could be taken for dry land.
static const float SUNKEN_GROUND = 0.2F;
/// From this luminance up, a sea's colour means ice.
static const float ICE_LUMINANCE = 0.45F;

typedef struct biome_evidence {
    uint32_t sites;
    uint32_t wet_sites;
} biome_evidence;

typedef struct probes {
    double reach; ///< From a site to its other two points.
    double xy[POINT_COUNT][2];
    float height[POINT_COUNT];
    uint16_t biome[POINT_COUNT];
    biome_evidence evidence[];
} probes;

static double fraction(double value) {
    return value - floor(value);
}

static double within_reach(double coordinate) {
    return fmin(fmax(coordinate, -FARTHEST_PROBE), FARTHEST_PROBE);
}

// Sites take turns between the world at large and each input's area, where all the land may be.
static fwl_entry place_of(const render_map *map, uint32_t site) {
    double scale = map->info.largest_scale > 0 ? map->info.largest_scale : DEFAULT_SCALE;
    double span = fmin(scale * SPAN_IN_SCALES, FARTHEST_PROBE);
    uint32_t input_count = fwl_world_count(map->view.world, FWL_KIND_INPUT);
    uint32_t turn = site % (input_count + 1);
    return turn < input_count ? world_entry(map->view.world, FWL_KIND_INPUT, turn)
                              : (fwl_entry){.area = {-span / 2, -span / 2, span, span}};
}

static void place_sites(const render_map *map, probes *probe) {
    // Multiples of these cover a square evenly without ever forming a lattice.
    const double stride[2] = {0.7548776662466927, 0.5698402909980532};
    for (uint32_t site = 0; site < SITE_COUNT; site++) {
        fwl_entry place = place_of(map, site);
        for (int point = 0; point < POINTS_PER_SITE; point++) {
            for (int axis = 0; axis < 2; axis++) {
                double offset = place.area[axis + 2] * fraction(site * stride[axis]);
                probe->xy[site * POINTS_PER_SITE + (uint32_t)point][axis] =
                    within_reach(place.area[axis] + offset) + (point == axis + 1) * probe->reach;
            }
        }
    }
}

// A lone point pays for a whole blend. Three approximate grids, one for each point of a site, cost
// a hundredth as much and find nearly the same.
static fwl_status probe_roughly(const render_map *map, fwl_context *context, const probes *probe,
                                fwl_output *outputs, uint32_t output_count, fwl_error *error) {
    // A step of a whole scale would meet each noise at the same place in every cell.
    const double off_the_lattice = 0.9437;
    const fwl_entry place = place_of(map, 0);
    double side = fmin(fmin(place.area[2], place.area[3]), FARTHEST_PROBE);
    fwl_status status = FWL_OK;
    for (int point = 0; status == FWL_OK && point < POINTS_PER_SITE; point++) {
        fwl_grid grid = {.size = sizeof grid,
                         .flags = FWL_GRID_APPROXIMATE,
                         .x = within_reach(place.area[0]) + (point == 1) * probe->reach,
                         .y = within_reach(place.area[1]) + (point == 2) * probe->reach,
                         .step = fmax(side * off_the_lattice / SITES_ALONG, FWL_MIN_STEP),
                         .columns = SITES_ALONG,
                         .rows = SITES_ALONG};
        for (fwl_output *output = outputs; output < outputs + output_count; output++) {
            uint32_t bytes = output->type == FWL_TYPE_F32 ? sizeof(float) : sizeof(uint16_t);
            output->sample_stride = POINTS_PER_SITE * bytes;
            output->data = (char *)output->data + (point > 0 ? bytes : 0);
        }
        status = fwl_fill_grid(context, &grid, outputs, output_count, error);
    }
    return status;
}

static void measure(render_map *map, probes *probe) {
    double slope_sum = 0;
    double depth_sum = 0;
    uint32_t sloping_sites = 0;
    uint32_t wet_sites = 0;
    for (uint32_t i = 0; i < POINT_COUNT; i += POINTS_PER_SITE) {
        const float *height = probe->height + i;
        double rise = hypot((double)height[1] - height[0], (double)height[2] - height[0]);
        biome_evidence *evidence = &probe->evidence[probe->biome[i]];
        evidence->sites++;
        if (*height < map->info.sea_level) {
            evidence->wet_sites++;
            wet_sites++;
            depth_sum += map->info.sea_level - *height;
        } else if (rise > 0) {
            sloping_sites++;
            slope_sum += rise / probe->reach;
        }
    }
    map->exaggeration = sloping_sites ? (float)(SHADED_SLOPE * sloping_sites / slope_sum) : 1;
    map->typical_depth = wet_sites ? (float)(depth_sum / wet_sites) : 1;
}

static bool is_ice(color own) {
    return color_luminance(own) >= ICE_LUMINANCE;
}

static bool is_blue(color own) {
    return own.b > 1.1F * own.r && own.b > 0.7F * own.g;
}

/// Lava's reds, purples, and the white of ice: no green, brown, yellow or grey.
static bool is_unlike_ground(color own) {
    return own.r > 4 * own.g || fminf(own.r, own.b) > 1.2F * own.g ||
           (is_ice(own) && own.b >= own.r);
}

// A sea that is not blue, lava say, needs more to convince: an island's own biome is mostly under
// water too, but it has much of the land.
static bool is_sea(color own, biome_evidence evidence, uint32_t all_dry_sites) {
    if (is_blue(own)) {
        return evidence.wet_sites * 2 >= evidence.sites;
    }
    const uint32_t dry_sites = evidence.sites - evidence.wet_sites;
    return is_unlike_ground(own) && evidence.sites >= LEAST_EVIDENCE &&
           10 * dry_sites <= evidence.sites && 4 * dry_sites < all_dry_sites;
}

/// Water that is blue takes on some of `hex`. Ice and lava only pale.
static color shallows_of(color deep, uint32_t hex) {
    const color white = {1, 1, 1};
    if (is_ice(deep) || deep.b < deep.r) {
        return color_mix(deep, white, is_ice(deep) ? 0.45F : 0.12F);
    }
    return color_mix(deep, color_from_hex(hex), 0.7F);
}

static void style_biomes(render_map *map, const biome_evidence *evidence) {
    uint32_t dry_sites = 0;
    for (uint32_t i = 0; i < map->biome_count; i++) {
        dry_sites += evidence[i].sites - evidence[i].wet_sites;
    }
    // Flooded land takes the colour of the commonest open sea.
    color open_sea = color_from_hex(DEFAULT_SEA_HEX);
    uint32_t most_sites = 0;
    for (uint32_t i = 0; i < map->biome_count; i++) {
        color own = color_from_hex(map->biomes[i].hex);
        map->biomes[i].is_sea = !map->biomes[i].is_overlay && is_sea(own, evidence[i], dry_sites);
        if (map->biomes[i].is_sea && !is_ice(own) && evidence[i].wet_sites > most_sites) {
            most_sites = evidence[i].wet_sites;
            open_sea = own;
        }
    }
    for (uint32_t i = 0; i < map->biome_count; i++) {
        biome_style *biome = &map->biomes[i];
        color own = color_from_hex(biome->hex);
        biome->deep = biome->is_sea ? own : open_sea;
        biome->shallow = shallows_of(biome->deep, LAGOON_HEX);
        biome->fresh = shallows_of(biome->deep, RIVER_HEX);
        biome->dry = own;
        if (biome->is_sea) {
            biome->dry = is_ice(own) ? biome->shallow : color_from_hex(SAND_HEX);
        } else if (biome->is_overlay) {
            const float shown = is_blue(own) || is_unlike_ground(own) ? 1 : SUNKEN_GROUND;
            biome->shallow = color_mix(biome->shallow, own, shown);
            biome->deep = color_mix(biome->deep, color_scale(own, SUNKEN_OVERLAY), shown);
        }
    }
}

fwl_status terrain_calibrate(render_map *map, fwl_context *context, fwl_error *error) {
    probes *probe = calloc(1, sizeof(probes) + map->biome_count * sizeof(biome_evidence));
    if (!probe) {
        return render_out_of_memory(error);
    }
    probe->reach = fmin(map->relief_step, FARTHEST_PROBE);
    place_sites(map, probe);
    fwl_points points = {.size = sizeof points, .count = POINT_COUNT, .xy = &probe->xy[0][0]};
    // The base layers, since each far probe of a river would need a whole catchment.
    fwl_output outputs[] = {
        float_output(map->channels.base_height, probe->height, POINT_COUNT),
        index_output(map->channels.base_biome, probe->biome, POINT_COUNT),
    };
    const uint32_t count = sizeof outputs / sizeof *outputs;
    fwl_status status = map->view.is_rough
                            ? probe_roughly(map, context, probe, outputs, count, error)
                            : fwl_fill_points(context, &points, outputs, count, error);
    if (status == FWL_OK) {
        measure(map, probe);
        style_biomes(map, probe->evidence);
    }
    free(probe);
    return status;
}
