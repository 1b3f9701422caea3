// A map of the area that a request is about, and a view of it.
#include "cli/preview.h"

#include "cli/command.h"
#include "cli/inputs.h"

#include <string.h>

/// A map shows roads at a step of up to 8.
enum {
    MAP_SIZE = 560,
    ROAD_MAP_SIZE = 1000,
    VIEW_COLUMNS = 900,
    VIEW_PITCH = -9,
    VISIBILITY = 20000
};

bool draw_preview(const char *recipe, const char *output, const char *seed, const prompt_job *job) {
    options map = {
        .given = OPTION_BIT(OPTION_OUTPUT), .recipe = recipe, .output = output, .seed = seed};
    const options view = {.given = OPTION_BIT(OPTION_HEIGHT) | OPTION_BIT(OPTION_VISIBILITY),
                          .visibility = VISIBILITY,
                          .at = {.xy = {job->eye[0], job->eye[1]}},
                          .height = job->eye[2],
                          .heading = job->heading,
                          .pitch = VIEW_PITCH,
                          .size = VIEW_COLUMNS};
    if (!job->is_ring) {
        map.given |=
            OPTION_BIT(OPTION_AREA) | OPTION_BIT(OPTION_SIZE) | OPTION_BIT(OPTION_APPROXIMATE);
        map.size = job->has_roads ? ROAD_MAP_SIZE : MAP_SIZE;
        map.beside = &view;
        memcpy(map.area, job->area, sizeof map.area);
    }
    return protect_input(recipe) && MAP_COMMAND.run(&map);
}
