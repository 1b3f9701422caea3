// Reads a rectangle of tiles, finds the extent of a mine, and writes tiles as characters.
#include "cli/inspect/inspection.h"

#include "common/message.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MINE_REACH = 128, FIRST_IDEOGRAPH = 0x4E00 };

/// Characters for sprites, best first. Other tiles take a letter of their name.
static const struct {
    const char *sprite;
    const char *choices;
} SPRITE_SYMBOLS[] = {
    {"wall", "#%"},   {"cliff", "#%"},  {"glass", "%#"},    {"door", "+/"},   {"floor", "._"},
    {"plate", "_."},  {"path", ":."},   {"shaft", ">"},     {"ladder", "<"},  {"water", "~"},
    {"liquid", "~="}, {"rubble", ";:"}, {"moss", "\"'"},    {"debris", "*&"}, {"grass", ",'`"},
    {"sand", ",'`"},  {"snow", ",'`"},  {"gravel", ",'`."}, {"mud", ",'`."},
};

static bool fill_tiles(const fwl_world *world, fwl_context *context, const char *channel_name,
                       layout *plan) {
    plan->columns = (uint32_t)plan->bounds[2];
    plan->rows = (uint32_t)plan->bounds[3];
    size_t count = (size_t)plan->columns * plan->rows;
    plan->tiles = calloc(count, sizeof *plan->tiles);
    if (!plan->tiles) {
        fail_out_of_memory();
        return false;
    }
    fwl_grid grid = {.size = sizeof grid,
                     .x = plan->bounds[0],
                     .y = plan->bounds[1],
                     .columns = plan->columns,
                     .rows = plan->rows,
                     .level = plan->level};
    fwl_output output = index_output(channel_index(world, channel_name), plan->tiles, count);
    fwl_error error;
    return fwl_fill_grid(context, &grid, &output, 1, &error) == FWL_OK || fail("%s", error.message);
}

// ---- Symbols ------------------------------------------------------------------------------------

static bool claim(symbol *mark, int character, bool *is_taken) {
    if (mark->text[0] || !isgraph(character) || is_taken[character]) {
        return false;
    }
    mark->text[0] = (char)character;
    is_taken[character] = true;
    return true;
}

static void claim_sprite_symbol(symbol *mark, const char *sprite, bool *is_taken) {
    for (size_t i = 0; i < sizeof SPRITE_SYMBOLS / sizeof *SPRITE_SYMBOLS; i++) {
        for (const char *each = SPRITE_SYMBOLS[i].choices;
             *each && !strcmp(sprite, SPRITE_SYMBOLS[i].sprite); each++) {
            claim(mark, *each, is_taken);
        }
    }
}

// Once ASCII runs out, there are more ideographs than a structure has tiles.
static void claim_any(symbol *mark, const char *name, bool *is_taken, uint32_t *ideograph) {
    for (const unsigned char *each = (const unsigned char *)name; *each; each++) {
        claim(mark, isalpha(*each) ? tolower(*each) : 0, is_taken);
        claim(mark, isalpha(*each) ? toupper(*each) : 0, is_taken);
    }
    for (int character = '~'; character > ' '; character--) {
        claim(mark, character, is_taken);
    }
    if (!mark->text[0]) {
        mark->text[0] = (char)(0xE0 | *ideograph >> 12);
        mark->text[1] = (char)(0x80 | (*ideograph >> 6 & 0x3F));
        mark->text[2] = (char)(0x80 | (*ideograph & 0x3F));
        ++*ideograph;
    }
}

bool layout_read(const fwl_world *world, fwl_context *context, layout *plan) {
    uint32_t tile_count = fwl_world_count(world, FWL_KIND_TILE);
    plan->symbols = calloc(tile_count, sizeof *plan->symbols);
    plan->row_text = calloc((size_t)plan->bounds[2] + 1, sizeof plan->symbols->text);
    if (!plan->symbols || !plan->row_text) {
        return fail_out_of_memory();
    }
    if (!fill_tiles(world, context, "tile", plan)) {
        return false;
    }
    for (uint32_t i = 0; i < plan->columns * plan->rows; i++) {
        plan->symbols[plan->tiles[i]].count++;
    }
    bool is_taken[UINT8_MAX + 1] = {false};
    uint32_t ideograph = FIRST_IDEOGRAPH;
    for (uint32_t i = 0; i < tile_count; i++) {
        if (plan->symbols[i].count) {
            fwl_entry entry = world_entry(world, FWL_KIND_TILE, i);
            claim_sprite_symbol(&plan->symbols[i], entry.text, is_taken);
            claim_any(&plan->symbols[i], entry.name, is_taken, &ideograph);
        }
    }
    return true;
}

const char *layout_row(const layout *plan, uint32_t row) {
    const uint16_t *tiles = plan->tiles + (size_t)(plan->rows - 1 - row) * plan->columns;
    char *end = plan->row_text;
    for (uint32_t column = 0; column < plan->columns; column++) {
        end += snprintf(end, sizeof plan->symbols->text, "%s", plan->symbols[tiles[column]].text);
    }
    return plan->row_text;
}

// ---- Mines --------------------------------------------------------------------------------------

/// Floods the window from `start`, and widens `box`, as west, south, east, north, to all it meets.
static void flood(const fwl_world *world, layout *window, uint32_t start, uint32_t *queue,
                  double box[4]) {
    const uint16_t reached = UINT16_MAX;
    uint32_t end = 0;
    queue[end++] = start;
    window->tiles[start] = reached;
    for (uint32_t next = 0; next < end; next++) {
        uint32_t at = queue[next];
        uint32_t column = at % window->columns;
        uint32_t row = at / window->columns;
        const uint32_t sides[4] = {at - (column > 0), at + (column + 1 < window->columns),
                                   row > 0 ? at - window->columns : at,
                                   row + 1 < window->rows ? at + window->columns : at};
        for (int i = 0; i < 4; i++) {
            uint16_t *side = &window->tiles[sides[i]];
            if (*side != reached &&
                !(world_entry(world, FWL_KIND_TILE, *side).flags & FWL_ENTRY_SOLID)) {
                *side = reached;
                queue[end++] = sides[i];
            }
        }
        box[0] = fmin(box[0], column - 1.0);
        box[1] = fmin(box[1], row - 1.0);
        box[2] = fmax(box[2], column + 2.0);
        box[3] = fmax(box[3], row + 2.0);
    }
}

// The ground is flooded, not the tiles, since a solid ore may stand in a tunnel.
bool layout_fit_mine(const fwl_world *world, fwl_context *context, const fwl_feature *entrance,
                     const fwl_detail *ladder, layout *plan) {
    const double anchor[2] = {entrance->x, entrance->y};
    layout window = {.level = plan->level};
    for (int axis = 0; axis < 2; axis++) {
        window.bounds[axis] = fmax(anchor[axis] - MINE_REACH, -FWL_MAX_COORDINATE);
        window.bounds[axis + 2] =
            fmin(anchor[axis] + MINE_REACH, FWL_MAX_COORDINATE) + 1 - window.bounds[axis];
    }
    uint32_t *queue = calloc((size_t)(window.bounds[2] * window.bounds[3]), sizeof *queue);
    if (!queue) {
        return fail_out_of_memory();
    }
    bool ok = fill_tiles(world, context, "ground_tile", &window);
    if (ok) {
        double start =
            (ladder->y - window.bounds[1]) * window.columns + (ladder->x - window.bounds[0]);
        double box[4] = {INFINITY, INFINITY, 0, 0};
        flood(world, &window, (uint32_t)start, queue, box);
        for (int axis = 0; axis < 2; axis++) {
            plan->bounds[axis] = window.bounds[axis] + fmax(box[axis], 0);
            plan->bounds[axis + 2] =
                fmin(box[axis + 2], window.bounds[axis + 2]) - fmax(box[axis], 0);
        }
    }
    free(window.tiles);
    free(queue);
    return ok;
}
