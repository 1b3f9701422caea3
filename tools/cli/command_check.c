// farwold check: reports a recipe's errors and warnings, and biomes that never appear.
#include "cli/biome_coverage.h"
#include "cli/command.h"
#include "cli/input_faults.h"
#include "cli/json_output.h"
#include "cli/landmark_failures.h"
#include "cli/region.h"
#include "cli/tiled/art.h"
#include "common/message.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { ADVICE_BYTES = 256 };

/// The share of an input's ground that may be flat steps with no warning.
#define MOST_TERRACED 0.2

typedef struct findings {
    const loaded_world *loaded;
    bool as_json;
    uint32_t error_count;
    uint32_t warning_count;
    json_t *errors;
    json_t *warnings;
} findings;

static json_t *json_of_finding(const fwl_error *finding) {
    return json_pack("{sI sI so so}", "line", (json_int_t)finding->line, "column",
                     (json_int_t)finding->column, "path", json_of_text(finding->path), "cause",
                     json_of_text(finding->cause));
}

static void record(void *user, const fwl_error *finding) {
    findings *all = user;
    bool is_warning = finding->status == FWL_OK;
    *(is_warning ? &all->warning_count : &all->error_count) += 1;
    if (all->as_json) {
        json_t **list = is_warning ? &all->warnings : &all->errors;
        *list = json_with_element(*list, json_of_finding(finding));
    } else if (is_warning) {
        print_line(stderr, "%s:%u:%u: warning: %s%s%s", all->loaded->text.name, finding->line,
                   finding->column, finding->path, finding->path[0] ? ": " : "", finding->cause);
    } else {
        print_line(stderr, "%s", finding->message);
    }
}

static void advise(const fwl_world *world, const fwl_entry *biome, char *advice) {
    if (is_ring(world)) {
        snprintf(advice, ADVICE_BYTES, "raise its weight");
        return;
    }
    for (uint32_t i = 0; i < fwl_world_count(world, FWL_KIND_INPUT); i++) {
        fwl_entry input = world_entry(world, FWL_KIND_INPUT, i);
        if (!(input.flags & FWL_ENTRY_SUPPLIED)) {
            snprintf(advice, ADVICE_BYTES,
                     "input \"%.64s\" had no raster, so try again with --input %.64s=FILE.png",
                     input.name, input.name);
            return;
        }
    }
    if (biome->flags & FWL_ENTRY_OVERLAY) {
        snprintf(advice, ADVICE_BYTES,
                 "see that its \"when\" can be true where no earlier overlay's is");
        return;
    }
    snprintf(advice, ADVICE_BYTES, "%s",
             biome->flags & FWL_ENTRY_WEIGHTED
                 ? "raise its weight, or see that the biomes with \"when\" leave it some ground"
                 : "see that its \"when\" can be true where no earlier biome's is");
}

/// Overlays follow the biomes in a world's list, but have their own in the recipe.
static uint32_t first_overlay(const fwl_world *world) {
    uint32_t index = fwl_world_count(world, FWL_KIND_BIOME);
    while (index > 0 && world_entry(world, FWL_KIND_BIOME, index - 1).flags & FWL_ENTRY_OVERLAY) {
        index--;
    }
    return index;
}

static void warn_of_unseen(findings *all, uint32_t index, const biome_coverage *found) {
    fwl_entry biome = world_entry(all->loaded->world, FWL_KIND_BIOME, index);
    char advice[ADVICE_BYTES];
    advise(all->loaded->world, &biome, advice);
    fwl_error warning = {.status = FWL_OK, .line = biome.line, .column = biome.column};
    bool is_overlay = biome.flags & FWL_ENTRY_OVERLAY;
    const char *noun = is_overlay ? "overlay" : "biome";
    snprintf(warning.path, sizeof warning.path, "%ss[%u]", noun,
             index - (is_overlay ? first_overlay(all->loaded->world) : 0));
    snprintf(warning.cause, sizeof warning.cause,
             "%s \"%.128s\" never appears in %" PRIu64 " samples of %u seeds; %s", noun, biome.name,
             found->samples, found->worlds, advice);
    record(all, &warning);
}

static void check_depth(findings *all, const biome_coverage *found) {
    double radius = all->loaded->info.circumference / (2 * M_PI);
    if (found->lowest > -radius) {
        return;
    }
    fwl_entry biome = world_entry(all->loaded->world, FWL_KIND_BIOME, found->lowest_biome);
    fwl_error warning = {.status = FWL_OK, .line = biome.line, .column = biome.column};
    snprintf(warning.path, sizeof warning.path, "biomes[%u]", found->lowest_biome);
    snprintf(
        warning.cause, sizeof warning.cause,
        "the ground of \"%.128s\" reaches through the planet's centre, which is at altitude "
        "%.6g: it falls to %.6g with seed %" PRIu64 "; raise it, or use a circumference over %.0f",
        biome.name, -radius, found->lowest, found->lowest_seed, ceil(-2 * M_PI * found->lowest));
    record(all, &warning);
}

static bool check_biomes(findings *all, const options *given) {
    const double *area = has_option(given, OPTION_AREA) ? given->area : NULL;
    if (area && !region_check_bounds(area)) {
        return false;
    }
    biome_coverage found;
    bool ok = measure_biome_coverage(all->loaded, area, &found);
    for (uint32_t i = 0; ok && i < fwl_world_count(all->loaded->world, FWL_KIND_BIOME); i++) {
        if (!found.is_seen[i]) {
            warn_of_unseen(all, i, &found);
        }
    }
    if (ok && is_ring(all->loaded->world)) {
        check_depth(all, &found);
    }
    free(found.is_seen);
    return ok;
}

static bool check_input(findings *all, const fwl_raster *raster) {
    uint32_t index = 0;
    fwl_world_find(all->loaded->world, FWL_KIND_INPUT, raster->name, &index, NULL);
    fwl_entry input = world_entry(all->loaded->world, FWL_KIND_INPUT, index);
    input_faults found;
    if (!measure_input_faults(all->loaded, raster, input.area, &found)) {
        return false;
    }
    fwl_error warning = {
        .status = FWL_OK, .line = input.line, .column = input.column, .path = "fields"};
    if (found.terraced > MOST_TERRACED) {
        snprintf(warning.cause, sizeof warning.cause,
                 "the 256 greys of input \"%.128s\" make %.0f%% of its ground flat steps; give it "
                 "\"smooth\": true",
                 input.name, 100 * found.terraced);
        record(all, &warning);
    }
    if (found.cliff > 0) {
        snprintf(
            warning.cause, sizeof warning.cause,
            "input \"%.128s\" ends in a cliff %.0f units high at the edge of its area; give it "
            "a \"fade\", such as %g, or a \"default\" that matches its edge",
            input.name, ceil(found.cliff), ceil(fmin(input.area[2], input.area[3]) / 8));
        record(all, &warning);
    }
    return true;
}

/// Terraces and cliffs lie in a picture, so an "ok" without it says nothing of them.
static void note_unchecked_inputs(const fwl_world *world) {
    for (uint32_t i = 0; i < fwl_world_count(world, FWL_KIND_INPUT); i++) {
        const fwl_entry input = world_entry(world, FWL_KIND_INPUT, i);
        if (!(input.flags & FWL_ENTRY_SUPPLIED)) {
            print_line(stderr,
                       "note: only with that picture can check tell whether \"%s\" needs "
                       "\"smooth\" against terraces, or \"fade\" against a cliff at its edge",
                       input.name);
        }
    }
}

/// A seed that fails is only a warning, since the recipe may be meant for a search.
static bool check_landmarks(findings *all) {
    landmark_failures found;
    if (!count_landmark_failures(all->loaded, &found)) {
        return false;
    }
    if (found.failed > 0) {
        fwl_entry landmark = world_entry(all->loaded->world, FWL_KIND_STRUCTURE, found.structure);
        fwl_error warning = {.status = FWL_OK, .line = landmark.line, .column = landmark.column};
        snprintf(warning.path, sizeof warning.path, "structures[%u]", found.structure);
        snprintf(
            warning.cause, sizeof warning.cause,
            "%u of %u seeds (%.0f%%) lack a landmark, and search skips them; the first is %" PRIu64
            ": %.320s",
            found.failed, found.tried, 100.0 * found.failed / found.tried, found.seed,
            found.error.cause);
        record(all, &warning);
    }
    return true;
}

static bool check_art(findings *all, const options *given) {
    loaded_art art;
    const bool ok = art_load(given, all->loaded, false, &art);
    const uint32_t count = ok && art.count ? art.set->placeholder_count - 1 : 0;
    for (uint32_t i = 0; i < count; i++) {
        const fwl_entry tile =
            world_entry(all->loaded->world, FWL_KIND_TILE, art.set->placeholders[i].tile);
        fwl_error warning = {.status = FWL_OK, .line = tile.line, .column = tile.column};
        snprintf(
            warning.cause, sizeof warning.cause,
            "the tile \"%.128s\" has no art; give a tile that class, or map it in tileset.tiles",
            tile.name);
        record(all, &warning);
    }
    art_unload(&art);
    return ok;
}

static const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

static bool print_verdict(const findings *all) {
    const char *source = all->loaded->text.name;
    uint32_t errors = all->error_count;
    uint32_t warnings = all->warning_count;
    if (all->as_json) {
        return json_print(json_pack("{so sb sO sO}", "file", json_of_text(source), "ok",
                                    errors == 0, "errors", all->errors, "warnings", all->warnings));
    }
    if (errors) {
        print_line(stdout, "%s: %u error%s", source, errors, plural(errors));
    } else if (warnings) {
        print_line(stdout, "%s: ok, with %u warning%s", source, warnings, plural(warnings));
    } else {
        print_line(stdout, "%s: ok", source);
    }
    return true;
}

static bool run(const options *given) {
    loaded_world loaded;
    findings all = {.loaded = &loaded,
                    .as_json = has_option(given, OPTION_JSON),
                    .errors = json_array(),
                    .warnings = json_array()};
    bool ok = load_world(given, record, &all, &loaded);
    if (ok) {
        note_unchecked_inputs(loaded.world);
    }
    ok = ok && check_biomes(&all, given);
    for (uint32_t i = 0; ok && i < loaded.world_options.raster_count; i++) {
        ok = check_input(&all, &loaded.world_options.rasters[i]);
    }
    ok = ok && check_landmarks(&all) && check_art(&all, given);
    // A failure that is not the recipe's, such as a missing file, allows no verdict on it.
    if (ok || all.error_count) {
        ok = print_verdict(&all) && ok;
    }
    unload_world(&loaded);
    json_decref(all.errors);
    json_decref(all.warnings);
    return ok;
}

const command CHECK_COMMAND = {
    .name = "check",
    .summary = "report a recipe's errors and warnings",
    .arguments = "RECIPE [options]",
    .description =
        "Reports every error and warning in a recipe, and warns of a biome that never\n"
        "appears over many seeds and scales; --area adds a place to look. Warnings\n"
        "alone leave the exit status 0. On a ring, it also warns of ground that reaches\n"
        "through the centre. With --input, it warns of terraces and of a cliff at the\n"
        "picture's edge. With landmarks, it gives the share of seeds that lack one.\n"
        "With a tileset, it names the tiles that have no art.",
    .examples = {"check survival"},
    .accepted = WORLD_OPTIONS | OPTION_BIT(OPTION_AREA) | OPTION_BIT(OPTION_TILESET),
    .reads_recipe = true,
    .run = run,
};
