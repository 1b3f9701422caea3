// Unreal Landscape: 16-bit PNG tiles that are laid end to end, and a weight map for each layer.
#include "export/target.h"

#include <string.h>

enum {
    USUAL_COMPONENTS = 32, ///< Along a side: the most that Epic advises.
    MOST_COMPONENTS = 256,
    REGION_COMPONENTS = 16, ///< The dialog's default World Partition Region Size.
    LARGEST_UNPARTITIONED_SIDE = 8192,
    LEAST_QUADS_FOR_MANY = 63,
    LARGEST_LONE_TILE = 8161,
    LARGEST_CHOSEN_TILE = 4096,
    LEAST_CHOSEN_TILE = 127,
    NAME_LETTERS = 32,
    CENTIMETRES = 100,
    Z_RANGE = 512, ///< The centimetres that the 16-bit heights span at a Z scale of 1.
};

/// In metres from the origin: half of UE_LARGE_WORLD_MAX.
static const double FARTHEST_PLACE = 43980465111;

/// The quads along a component, best first. An even number is two sections.
static const uint32_t COMPONENTS[] = {126, 254, 63, 127, 510, 255, 62, 31, 30, 15, 14, 7, 0};
static const uint32_t ADVISED_SIDES[] = {8129, 4033, 2017, 1009, 505, 253, 127, 0};

static uint32_t most_components(uint32_t quads) {
    return quads >= LEAST_QUADS_FOR_MANY ? MOST_COMPONENTS : USUAL_COMPONENTS;
}

/// @return The quads along a component that fills this size exactly, or 0.
static uint32_t exact_component(uint32_t columns, uint32_t rows) {
    uint32_t crowded = 0;
    for (const uint32_t *quads = COMPONENTS; *quads && columns > 1 && rows > 1; quads++) {
        uint32_t count = (larger_of(columns, rows) - 1) / *quads;
        if ((columns - 1) % *quads || (rows - 1) % *quads || count > most_components(*quads)) {
            continue;
        }
        if (count <= USUAL_COMPONENTS) {
            return *quads;
        }
        crowded = larger_of(crowded, *quads);
    }
    return crowded;
}

static void nearest_sizes(const uint32_t size[2], uint32_t under[2], uint32_t over[2]) {
    under[0] = under[1] = over[0] = over[1] = 0;
    for (const uint32_t *quads = COMPONENTS; *quads; quads++) {
        uint32_t low[2];
        uint32_t high[2];
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = smaller_of((size[axis] - 1) / *quads, most_components(*quads)) * *quads + 1;
            high[axis] = larger_of(1, (size[axis] + *quads - 2) / *quads) * *quads + 1;
        }
        if (exact_component(low[0], low[1]) && low[0] + low[1] > under[0] + under[1]) {
            memcpy(under, low, sizeof low);
        }
        if (exact_component(high[0], high[1]) &&
            (!over[0] || high[0] + high[1] < over[0] + over[1])) {
            memcpy(over, high, sizeof high);
        }
    }
}

static bool divides(const export_plan *plan, uint32_t side) {
    return plan->grid.columns % side == 0 && plan->grid.rows % side == 0;
}

static fwl_status check_given_tile(const export_plan *plan, fwl_error *error) {
    uint32_t side = plan->tile_side;
    const uint32_t size[2] = {plan->grid.columns, plan->grid.rows};
    bool is_landscape = exact_component(side, side);
    if (divides(plan, side) && (is_landscape || exact_component(size[0], size[1]))) {
        return FWL_OK;
    }
    uint32_t under[2];
    uint32_t over[2];
    if (!is_landscape) {
        nearest_sizes((const uint32_t[]){side, side}, under, over);
        return under[0] && over[0]
                   ? refuse(error, "--tile %u is not a Landscape size; the nearest are %u and %u",
                            side, under[0], over[0])
                   : refuse(error, "--tile %u is not a Landscape size; the nearest is %u", side,
                            under[0] + over[0]);
    }
    for (int axis = 0; axis < 2; axis++) {
        under[axis] = size[axis] / side * side;
        over[axis] = (size[axis] + side - 1) / side * side;
    }
    return refuse_size(plan, "Unreal's tiles are all of one size and share no edge", under, over,
                       error);
}

static fwl_status choose_tile(export_plan *plan, fwl_error *error) {
    const uint32_t size[2] = {plan->grid.columns, plan->grid.rows};
    if (exact_component(size[0], size[1])) {
        uint32_t side = larger_of(size[0], size[1]) > LARGEST_LONE_TILE ? LARGEST_CHOSEN_TILE : 0;
        while (side >= LEAST_CHOSEN_TILE && !divides(plan, side)) {
            side--;
        }
        cut_tiles(plan, side >= LEAST_CHOSEN_TILE ? side : UINT32_MAX);
        return FWL_OK;
    }
    for (const uint32_t *side = ADVISED_SIDES; *side; side++) {
        if (divides(plan, *side)) {
            cut_tiles(plan, *side);
            return FWL_OK;
        }
    }
    uint32_t under[2];
    uint32_t over[2];
    nearest_sizes(size, under, over);
    return refuse_size(plan,
                       "a Landscape is whole components and one sample more, at best 127, "
                       "253, 505, 1009, 2017, 4033 or 8129",
                       under, over, error);
}

// The number keeps names apart. Unreal would read u, v, x or y before a digit as a tile's place.
static export_name weight_stem(const export_plan *plan, uint32_t layer) {
    export_name stem;
    int length = snprintf(stem.text, sizeof stem.text, "weight_%02u_", layer);
    int end = length + NAME_LETTERS;
    for (const char *name = entry_name(plan->world, plan->layer_kind, layer); *name && length < end;
         name++) {
        int letter = *name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name;
        bool is_digit = letter >= '0' && letter <= '9';
        bool is_kept = is_digit || (letter >= 'a' && letter <= 'z');
        char before = stem.text[length - 1];
        if (is_kept ? is_digit && strchr("uvxy", before) : before != '_') {
            stem.text[length++] = '_';
        }
        if (is_kept) {
            stem.text[length++] = (char)letter;
        }
    }
    stem.text[length - (stem.text[length - 1] == '_')] = '\0';
    return stem;
}

static fwl_status lay_out(export_plan *plan, fwl_error *error) {
    cut_tiles(plan, UINT32_MAX);
    add_part(plan);
    add_file(plan, "height", "png", CONTENT_HEIGHTS);
    add_file(plan, "water", "png", CONTENT_WATER);
    for (uint32_t i = 0; i < plan->layer_count; i++) {
        add_file(plan, weight_stem(plan, i).text, "png", CONTENT_WEIGHT)->layer = i;
    }
    return plan->tile_side ? check_given_tile(plan, error) : choose_tile(plan, error);
}

// The dialog's Location is a vertex: the Landscape's middle one, rounding down. `skipped` is how
// many samples Unreal drops from the picture's left and top.
static json_t *location(const export_plan *plan, const uint32_t span[2],
                        const uint32_t skipped[2]) {
    const fwl_grid *grid = &plan->grid;
    uint32_t column = skipped[0] + span[0] / 2;
    uint32_t row = grid->rows - 1 - (skipped[1] + span[1] / 2);
    return json_of_triple((grid_x(grid, column) - plan->origin[0]) * CENTIMETRES,
                          (plan->origin[1] - grid_y(grid, row)) * CENTIMETRES,
                          (plan->heights[0] + height_span(plan) / 2) * CENTIMETRES);
}

// Tiles of a Landscape size add up to a little more than whole components. Unreal then keeps the
// middle of the picture, unless World Partition imports it in regions, which start at its corner.
static json_t *placement(const export_plan *plan, const uint32_t count[2], uint32_t quads) {
    const uint32_t span[2] = {count[0] * quads, count[1] * quads};
    const uint32_t rim[2] = {(plan->grid.columns - 1 - span[0]) / 2,
                             (plan->grid.rows - 1 - span[1]) / 2};
    const uint32_t none[2] = {0, 0};
    if (larger_of(span[0], span[1]) + 1 > LARGEST_UNPARTITIONED_SIDE) {
        return json_pack(
            "{so so}", "World Partition",
            json_sprintf("needed, as a side is over %d samples", LARGEST_UNPARTITIONED_SIDE),
            "Location", location(plan, span, none));
    }
    if (larger_of(count[0], count[1]) > REGION_COMPONENTS && (rim[0] || rim[1])) {
        return json_pack("{so so}", "Location, World Partition", location(plan, span, none),
                         "Location, other levels", location(plan, span, rim));
    }
    return json_pack("{so}", "Location", location(plan, span, rim));
}

/// What the dialog would cut off with no word.
static json_t *limits(const export_plan *plan, const uint32_t count[2], uint32_t quads) {
    json_t *notes = json_object();
    uint32_t most = larger_of(count[0], count[1]);
    if (most > MOST_COMPONENTS) {
        json_t *advice = json_sprintf("raise this project setting to %u first", most);
        notes = json_with_members(notes, json_pack("{so}", "Max Components", advice));
    }
    const fwl_grid *grid = &plan->grid;
    if (fmax(grid_x(grid, grid->columns) - plan->origin[0],
             grid_y(grid, grid->rows) - plan->origin[1]) > FARTHEST_PLACE) {
        json_t *advice = json_sprintf(
            "Unreal's world ends %.0f m from its origin; give a smaller --step", FARTHEST_PLACE);
        notes = json_with_members(notes, json_pack("{so}", "Too wide", advice));
    }
    const uint32_t kept[2] = {count[0] * quads + 1, count[1] * quads + 1};
    if (kept[0] < plan->grid.columns || kept[1] < plan->grid.rows) {
        json_t *rim = json_sprintf("%u of the columns and %u of the rows, at the rim; an area of "
                                   "one Landscape size loses none",
                                   plan->grid.columns - kept[0], plan->grid.rows - kept[1]);
        notes = json_with_members(notes, json_pack("{so}", "Trimmed", rim));
    }
    return notes;
}

static json_t *settings(const export_plan *plan) {
    const fwl_grid *grid = &plan->grid;
    uint32_t quads = exact_component(grid->columns, grid->rows);
    quads = quads ? quads : exact_component(plan->tile_columns, plan->tile_rows);
    const uint32_t count[2] = {(grid->columns - 1) / larger_of(quads, 1),
                               (grid->rows - 1) / larger_of(quads, 1)};
    uint32_t sections = quads % 2 ? 1 : 2;
    double spacing = grid->step * CENTIMETRES;
    json_t *file = json_pack("{ss sb}", "Heightmap File", "height_x0_y0.png", "Flip Y Axis", false);
    json_t *sizes =
        json_pack("{so so so so so}", "Scale",
                  json_of_triple(spacing, spacing, height_span(plan) * CENTIMETRES / Z_RANGE),
                  "Section Size", json_sprintf("%ux%u Quads", quads / sections, quads / sections),
                  "Sections Per Component", json_sprintf("%ux%u", sections, sections),
                  "Number of Components", json_of_pair(count[0], count[1]), "Overall Resolution",
                  json_of_pair(count[0] * quads + 1, count[1] * quads + 1));
    sizes = json_with_members(sizes, limits(plan, count, quads));
    return json_with_members(json_with_members(file, placement(plan, count, quads)), sizes);
}

static export_pose pose_of(const double place[3], double rotation) {
    return (export_pose){{place[0] * CENTIMETRES, -place[1] * CENTIMETRES, place[2] * CENTIMETRES},
                         fmod(360 - rotation, 360)};
}

const export_target UNREAL_TARGET = {
    .name = "unreal",
    .axes = "X = x, Y = -y, Z = height, at 100 cm a unit",
    .default_side = 1009,
    .height_steps = 65536,
    .suffix = {"_x", "_y"},
    .lists_lines = true,
    .cuts_from_north_west = true,
    .lay_out = lay_out,
    .settings = settings,
    .place = pose_of,
};
