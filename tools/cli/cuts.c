// Checks and frames level slices and cross-sections.
#include "cli/cuts.h"

#include "common/message.h"
#include "render/render.h"

#include <math.h>
#include <string.h>

enum { SECTION_PIXELS = 1024 };

static bool is_cut(const options *given) {
    return has_option(given, OPTION_Z) || has_option(given, OPTION_SECTION);
}

bool check_cut_options(const options *given) {
    const option_id cut = has_option(given, OPTION_Z) ? OPTION_Z : OPTION_SECTION;
    if (has_option(given, OPTION_HEIGHTS) && !has_option(given, OPTION_SECTION)) {
        return fail("--heights sets the range of z of a cross-section, so it needs --section");
    }
    if (is_cut(given) && has_option(given, OPTION_APPROXIMATE)) {
        return fail("volumes are always exact, so %s takes no --approximate",
                    OPTION_TABLE[cut].name);
    }
    return check_exclusive(given, OPTION_Z, OPTION_SECTION, "cut through the world") &&
           check_exclusive(given, cut, OPTION_LEVEL, "go under the surface") &&
           check_exclusive(given, OPTION_SECTION, OPTION_AREA, "place the map") &&
           check_exclusive(given, OPTION_SECTION, OPTION_AT, "place the map") &&
           (!has_option(given, OPTION_SECTION) ||
            (check_exclusive(given, OPTION_SIZE, OPTION_STEP, "set the scale of the section") &&
             check_exclusive(given, OPTION_SIZE, OPTION_ZOOM, "set the scale of the section")));
}

bool check_channel(const options *given, const fwl_world *world, const char *channel,
                   const char *cut_options) {
    if (is_cut(given) && is_ring(world)) {
        return fail("a ring has no z, since its y is altitude; leave %s out, and give the "
                    "altitudes in --area",
                    has_option(given, OPTION_Z) ? "--z" : "--section");
    }
    if (!channel) {
        return true;
    }
    uint32_t index = 0;
    fwl_error error;
    if (fwl_world_find(world, FWL_KIND_CHANNEL, channel, &index, &error) != FWL_OK) {
        const bool is_of_caves = strcmp(channel, "density") == 0 || strcmp(channel, "block") == 0;
        return is_of_caves && !is_ring(world)
                   ? fail("this world has no \"%s\"; add \"caves\": {} to its recipe, or try the "
                          "built-in caverns",
                          channel)
                   : fail("%s", error.message);
    }
    return is_cut(given) || is_ring(world) ||
           !(world_entry(world, FWL_KIND_CHANNEL, index).flags & FWL_ENTRY_VOLUMETRIC) ||
           fail("\"%s\" varies with z, so it needs %s", channel, cut_options);
}

bool frame_section(const options *given, const loaded_world *loaded, const double line[4],
                   picture *wanted) {
    const double length = hypot(line[2] - line[0], line[3] - line[1]);
    double heights[2] = {given->heights[0], given->heights[1]};
    fwl_error error;
    if (!has_option(given, OPTION_HEIGHTS) &&
        render_section_heights(loaded->world, loaded->context, line, heights, &error) != FWL_OK) {
        return fail("%s", error.message);
    }
    const double bounds[4] = {0, heights[0], length, heights[1] - heights[0]};
    const double fitting =
        fmax(bounds[2], bounds[3]) / (given->size ? given->size : SECTION_PIXELS);
    if (!region_of(given, bounds,
                   region_step(given, given->size ? fitting : fmax(fitting, FWL_MIN_STEP)),
                   &wanted->area)) {
        return false;
    }
    wanted->area.x = line[0];
    wanted->area.y = line[1];
    wanted->area.z = heights[0];
    wanted->direction[0] = (line[2] - line[0]) / length;
    wanted->direction[1] = (line[3] - line[1]) / length;
    wanted->is_section = true;
    wanted->has_marks = false;
    return true;
}
