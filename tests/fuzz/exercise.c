// Asking a world for everything, and holding the answers to the engine's rules.
#include "exercise.h"

#include "target.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FEATURES = 24, MOST_DETAILS = 64 };

fwl_recipe *parse_or_refuse(const void *text, size_t count) {
    fwl_recipe *recipe = NULL;
    fwl_error error = {0};
    const fwl_status status = fwl_recipe_parse(text, count, NULL, &recipe, &error);
    require(status == FWL_OK || (status == FWL_ERROR_RECIPE && error.cause[0] && !recipe),
            "a recipe is read, or refused with a cause", error.message);
    return recipe;
}

static fwl_output *make_outputs(uint32_t channels, float *values, size_t samples) {
    fwl_output *outputs = calloc(channels, sizeof *outputs);
    for (uint32_t n = 0; n < channels; n++) {
        outputs[n] = (fwl_output){.size = sizeof *outputs,
                                  .channel = n,
                                  .capacity = samples * sizeof *values,
                                  .data = values + n * samples};
    }
    return outputs;
}

/// A call may fail only for want of a landmark, and then gives the cause.
static bool is_answered(fwl_status status, const fwl_error *error, const char *rule) {
    require(status == FWL_OK || (status == FWL_ERROR_UNSATISFIED && error->cause[0]), rule,
            error->message);
    return status == FWL_OK;
}

void check_channels(const fwl_world *world, fwl_context *context, fwl_context *other,
                    const fwl_grid *grid) {
    const uint32_t channels = fwl_world_count(world, FWL_KIND_CHANNEL);
    const size_t samples = (size_t)grid->columns * grid->rows;
    float *values = calloc((samples + 1) * channels, sizeof *values);
    float *corners = values + samples * channels;
    fwl_output *of_grid = make_outputs(channels, values, samples);
    fwl_output *of_point = make_outputs(channels, corners, 1);
    const double xy[] = {grid->x + (grid->columns - 1) * grid->step,
                         grid->y + (grid->rows - 1) * grid->step};
    const fwl_points point = {.size = sizeof point, .count = 1, .xy = xy, .level = grid->level};
    fwl_error error = {0};
    const char *rule = "every channel can be filled";
    const bool is_filled =
        is_answered(fwl_fill_grid(context, grid, of_grid, channels, &error), &error, rule) &&
        is_answered(fwl_fill_points(other, &point, of_point, channels, &error), &error, rule);
    for (uint32_t n = 0; is_filled && n < channels; n++) {
        fwl_entry channel = {.size = sizeof channel};
        fwl_world_get_entry(world, FWL_KIND_CHANNEL, n, &channel, NULL);
        const float *own = values + n * samples;
        const uint32_t count =
            channel.flags & FWL_ENTRY_HOLDS_BIOMES      ? fwl_world_count(world, FWL_KIND_BIOME)
            : channel.flags & FWL_ENTRY_HOLDS_TILES     ? fwl_world_count(world, FWL_KIND_TILE)
            : channel.flags & FWL_ENTRY_HOLDS_MATERIALS ? fwl_world_count(world, FWL_KIND_MATERIAL)
                                                        : 0;
        for (size_t i = 0; i < samples; i++) {
            require(isfinite(own[i]), "values are finite", channel.name);
            require(count == 0 || (own[i] >= 0 && own[i] < (float)count), "an index names an entry",
                    channel.name);
        }
        const float corner = own[samples - 1];
        require(grid->flags || (corner == corners[n] && !signbit(corner) == !signbit(corners[n])),
                "a point has the bits of a grid", channel.name);
    }
    free(of_grid);
    free(of_point);
    free(values);
}

void check_volume(const fwl_world *world, fwl_context *context, double x, double y) {
    enum { SIDE = 2, SLICES = 6, STEP = 5, SAMPLES = SIDE * SIDE * SLICES };
    const uint32_t channels = fwl_world_count(world, FWL_KIND_CHANNEL);
    float *values = calloc((size_t)SAMPLES * channels, sizeof *values);
    fwl_output *outputs = make_outputs(channels, values, SAMPLES);
    const fwl_grid place = {.size = sizeof place, .x = x, .y = y, .columns = 1, .rows = 1};
    // The first channel is the height.
    fwl_fill_grid(context, &place, outputs, 1, NULL);
    const float ground = values[0];
    const fwl_volume volume = {sizeof volume,
                               SIDE,
                               SIDE,
                               SLICES,
                               x,
                               y,
                               fabsf(ground) < FWL_MAX_COORDINATE / 2 ? ground : 0,
                               STEP,
                               1 - SIDE,
                               1 - SIDE,
                               1 - SLICES};
    uint32_t kept = 0;
    for (uint32_t n = 0; n < channels; n++) {
        fwl_entry channel = {.size = sizeof channel};
        fwl_world_get_entry(world, FWL_KIND_CHANNEL, n, &channel, NULL);
        outputs[kept] = outputs[n];
        kept += n == 0 || channel.flags & FWL_ENTRY_VOLUMETRIC;
    }
    fwl_error error = {0};
    is_answered(fwl_fill_volume(context, &volume, outputs, kept, &error), &error,
                "a volume can be filled");
    for (size_t n = 0; n < (size_t)SAMPLES * channels; n++) {
        require(isfinite(values[n]), "a volume's values are finite", "");
    }
    free(outputs);
    free(values);
}

static void check_description(fwl_context *context, const fwl_feature *listed) {
    fwl_feature feature = {.size = sizeof feature};
    fwl_detail details[MOST_DETAILS];
    fwl_list list = {sizeof list, sizeof *details, details, MOST_DETAILS, 0};
    fwl_error error = {0};
    if (!is_answered(fwl_describe(context, &listed->id, &feature, &list, &error), &error,
                     "a listed feature can be described")) {
        return;
    }
    require(feature.kind == listed->kind && feature.index == listed->index &&
                feature.height == listed->height,
            "a feature is described as it was listed", "");
    require(isfinite(feature.x + feature.y + feature.bounds[2] + feature.bounds[3] +
                     feature.height + feature.depth + feature.rotation + feature.scale),
            "a feature is finite", "");
    for (const fwl_detail *each = details; each < details + MOST_DETAILS && list.count--; each++) {
        require(isfinite(each->x + each->y + each->height + each->width + each->flow),
                "a detail is finite", "");
        require(is_utf8(each->text), "a detail's text is UTF-8", each->text);
    }
}

void check_features(fwl_context *context, const fwl_area *area) {
    fwl_feature features[MOST_FEATURES];
    fwl_list list = {sizeof list, sizeof *features, features, MOST_FEATURES, 0};
    fwl_error error = {0};
    if (!is_answered(fwl_list_features(context, area, &list, &error), &error,
                     "features can be listed")) {
        return;
    }
    for (size_t n = 0; n < MOST_FEATURES && n < list.count; n++) {
        check_description(context, &features[n]);
    }
}

static void check_entry(const fwl_world *world, fwl_kind kind, uint32_t index) {
    fwl_entry entry = {.size = sizeof entry};
    fwl_property property = {.size = sizeof property};
    fwl_link link = {.size = sizeof link};
    bool ok = !fwl_world_get_entry(world, kind, index, &entry, NULL) && is_utf8(entry.name) &&
              is_utf8(entry.text) && isfinite(entry.value);
    for (uint32_t n = 0; ok && n < entry.property_count; n++) {
        ok = !fwl_world_get_property(world, kind, index, n, &property, NULL) &&
             is_utf8(property.name);
    }
    for (uint32_t n = 0; ok && n < entry.link_count; n++) {
        ok = !fwl_world_get_link(world, kind, index, n, &link, NULL) &&
             link.index <
                 fwl_world_count(world, link.role == FWL_ROLE_TILE ? FWL_KIND_TILE : FWL_KIND_ITEM);
    }
    require(ok, "every entry can be read", entry.name);
}

void check_entries(const fwl_world *world) {
    for (fwl_kind kind = FWL_KIND_BIOME; kind <= FWL_KIND_MATERIAL; kind++) {
        for (uint32_t n = 0; n < fwl_world_count(world, kind); n++) {
            check_entry(world, kind, n);
        }
    }
}
