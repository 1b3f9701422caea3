// farwold map: draws an area as a PNG.
#include "cli/command.h"
#include "cli/extensions.h"
#include "cli/json_output.h"
#include "cli/output_file.h"
#include "cli/picture.h"
#include "cli/places.h"
#include "cli/ring.h"
#include "cli/ring_picture.h"
#include "cli/river_cost.h"
#include "common/message.h"

#include <stdlib.h>

static bool frame(const options *given, const loaded_world *loaded, fwl_context *context,
                  picture *wanted) {
    region *area = &wanted->area;
    options chosen = *given;
    if (given->zoom) {
        chosen.step = 1.0 / given->zoom;
        chosen.given |= OPTION_BIT(OPTION_STEP);
    }
    if (is_ring(&loaded->info)) {
        return frame_ring(&chosen, loaded, context, wanted);
    }
    if (!has_option(given, OPTION_AT)) {
        return region_or_overview(&chosen, &loaded->info, area);
    }
    double middle[2] = {0, 0};
    return resolve_place(loaded->world, context, &given->at, middle) &&
           region_around(&chosen, &loaded->info, middle, area);
}

static bool print_json(const picture *drawn, const options *given, const loaded_world *loaded) {
    json_t *file = json_of_text(given->output);
    json_t *result =
        given->channel ? json_pack("{so so}", "file", file, "channel", json_of_text(given->channel))
                       : json_pack("{so so}", "file", file, "biomes",
                                   json_of_shares(loaded->world, drawn->biome_counts));
    return json_print(json_with_region(result, loaded, &drawn->area));
}

static bool draw(const options *given, const loaded_world *loaded, fwl_context *context) {
    picture wanted = {
        .has_marks = !has_option(given, OPTION_NO_MARKS) && !given->channel && given->level == 0,
        .biome_counts = calloc(fwl_world_count(loaded->world, FWL_KIND_BIOME), sizeof(uint64_t)),
    };
    if (!wanted.biome_counts) {
        return fail_out_of_memory();
    }
    bool ok = frame(given, loaded, context, &wanted) &&
              spare_rivers(given, loaded->world, &wanted.area) &&
              picture_write(&wanted, given, loaded, context) &&
              (!has_option(given, OPTION_JSON) || print_json(&wanted, given, loaded));
    free(wanted.biome_counts);
    return ok;
}

static bool check_usage(const options *given) {
    if (!given->output) {
        return fail("map needs a file to write: -o FILE.png");
    }
    if (!check_output_name(given->output, "png")) {
        return false;
    }
    if (has_option(given, OPTION_JSON) && is_standard_output(given->output)) {
        return fail("--json and the picture cannot both go to standard output");
    }
    if (given->size && has_option(given, OPTION_STEP) && has_option(given, OPTION_AREA)) {
        return fail("--size and --step both set the scale of the area; give one");
    }
    if (given->zoom &&
        (has_option(given, OPTION_STEP) || (given->size && has_option(given, OPTION_AREA)))) {
        return fail("--zoom and %s both set the scale of the area; give one",
                    has_option(given, OPTION_STEP) ? "--step" : "--size");
    }
    if (has_option(given, OPTION_AT) && has_option(given, OPTION_AREA)) {
        return fail("--at and --area both place the map; give one");
    }
    if (has_option(given, OPTION_RANGE) && !given->channel) {
        return fail("--range sets the colours of a channel, so it needs --channel");
    }
    return true;
}

static bool run(const options *given) {
    return with_context(given, draw);
}

const command MAP_COMMAND = {
    .name = "map",
    .summary = "draw an area as a PNG, with a legend",
    .arguments = "RECIPE -o FILE.png [options]",
    .description =
        "Draws biomes with hill shading and water by depth, or any one channel. North\n"
        "is up. Without --area it draws an overview around the origin. It marks\n"
        "structures and the spawn, and close up it draws tiles.\n"
        "A ring is drawn as a round planet, or with --area, --at, --zoom or --step from\n"
        "the side. Its channels of x alone are drawn as graphs.",
    .examples = {"map continents --seed 42 -o world.png",
                 "map survival --at spawn --zoom 16 --size 640 -o spawn.png",
                 "map survival --channel moisture --range 0,1 --size 400 -o moisture.png",
                 "map ring --at spawn --zoom 4 --size 640 -o side.png"},
    .accepted = WORLD_OPTIONS | GRID_OPTIONS | OPTION_BIT(OPTION_EXACT) |
                OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_CHANNEL) | OPTION_BIT(OPTION_RANGE) |
                OPTION_BIT(OPTION_NO_LEGEND) | OPTION_BIT(OPTION_SIZE) |
                OPTION_BIT(OPTION_NO_MARKS) | OPTION_BIT(OPTION_AT) | OPTION_BIT(OPTION_ZOOM) |
                OPTION_BIT(OPTION_LEVEL),
    .reads_recipe = true,
    .check_usage = check_usage,
    .run = run,
};
