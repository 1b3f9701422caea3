// farwold map: draws an area as a PNG.
#include "cli/command.h"
#include "cli/cuts.h"
#include "cli/json_output.h"
#include "cli/picture.h"
#include "cli/places.h"
#include "cli/ring_framing.h"
#include "common/message.h"

#include <stdlib.h>

static bool frame(const options *given, const loaded_world *loaded, picture *wanted) {
    if (!check_channel(given, loaded->world, given->channel, "--z Z or --section X1,Y1,X2,Y2")) {
        return false;
    }
    if (is_ring(loaded->world)) {
        return frame_ring(given, loaded, wanted);
    }
    if (has_option(given, OPTION_SECTION)) {
        return frame_section(given, loaded, given->section, wanted);
    }
    double middle[2] = {0, 0};
    return resolve_place(loaded, &given->at, middle) &&
           region_or_overview(given, &loaded->info, has_option(given, OPTION_AT) ? middle : NULL,
                              &wanted->area);
}

static bool print_json(const picture *drawn, const options *given, const loaded_world *loaded) {
    json_t *file = json_of_text(given->output);
    const region *area = &drawn->area;
    const char *usual = area->is_slice || drawn->is_section ? "block" : NULL;
    const char *channel = given->channel ? given->channel : usual;
    json_t *result = channel ? json_pack("{so so}", "file", file, "channel", json_of_text(channel))
                             : json_pack("{so so}", "file", file, "biomes",
                                         json_of_shares(loaded->world, drawn->biome_counts));
    result = json_with_region(result, loaded, area);
    if (drawn->is_section) {
        json_object_del(result, "area");
        result = json_with_members(result, json_pack("{so s[ff]}", "section",
                                                     json_of_bounds(given->section), "heights",
                                                     area->z, area->z + area->height));
    }
    return json_print(result);
}

static bool draw(const options *given, const loaded_world *loaded) {
    picture wanted = {
        .has_marks = !has_option(given, OPTION_NO_MARKS) && !given->channel && given->level == 0,
        .biome_counts = calloc(fwl_world_count(loaded->world, FWL_KIND_BIOME), sizeof(uint64_t)),
    };
    if (!wanted.biome_counts) {
        return fail_out_of_memory();
    }
    bool ok = frame(given, loaded, &wanted) &&
              (wanted.is_section || approximate_if_slow(given, loaded->world, &wanted.area)) &&
              picture_write(&wanted, given, loaded) &&
              (!has_option(given, OPTION_JSON) || print_json(&wanted, given, loaded));
    free(wanted.biome_counts);
    return ok;
}

static bool check_usage(const options *given) {
    if (!given->output) {
        return fail("map needs a file to write: -o FILE.png");
    }
    return check_picture_output(given) && check_area_options(given, "place the map") &&
           check_cut_options(given) &&
           (!has_option(given, OPTION_RANGE) || given->channel ||
            fail("--range sets the colours of a channel, so it needs --channel"));
}

// Not run_in_world, since `prompt --preview` calls it too.
static bool run(const options *given) {
    return with_world(given, draw);
}

const command MAP_COMMAND = {
    .name = "map",
    .summary = "draw an area as a PNG, with a legend",
    .arguments = "RECIPE -o FILE.png [options]",
    .description =
        "Draws biomes with hill shading and water by depth, or any one channel. North\n"
        "is up. Without --area it draws an overview around the origin. It marks\n"
        "structures, caves and the spawn, and close up it draws tiles, with the\n"
        "recipe's tileset if it has one.\n"
        "--z and --section cut through the ground, and draw its blocks or a channel.\n"
        "A ring is drawn as a round planet, or with --area, --at, --zoom or --step from\n"
        "the side. Its channels of x alone are drawn as graphs.",
    .examples = {"map continents --seed 42 --approximate -o world.png",
                 "map survival --at spawn --zoom 16 --size 640 -o spawn.png",
                 "map survival --channel moisture --step 2 --size 400 -o moisture.png",
                 "map caverns --section -200,100,200,100 --size 640 -o section.png",
                 "map ring --at spawn --zoom 4 --size 640 -o side.png"},
    .accepted = WORLD_OPTIONS | OPTION_BIT(OPTION_EDITS) | GRID_OPTIONS | OPTION_BIT(OPTION_EXACT) |
                OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_CHANNEL) | OPTION_BIT(OPTION_RANGE) |
                OPTION_BIT(OPTION_NO_LEGEND) | OPTION_BIT(OPTION_SIZE) |
                OPTION_BIT(OPTION_NO_MARKS) | OPTION_BIT(OPTION_AT) | OPTION_BIT(OPTION_ZOOM) |
                OPTION_BIT(OPTION_LEVEL) | OPTION_BIT(OPTION_Z) | OPTION_BIT(OPTION_SECTION) |
                OPTION_BIT(OPTION_HEIGHTS) | OPTION_BIT(OPTION_TILESET),
    .reads_recipe = true,
    .check_usage = check_usage,
    .run = run,
};
