// Reading the underground, and drawing its mines.
#include "layers/mines/layer.h"

#include "layers/mines/digging.h"
#include "layers/structures/layout.h"

// clang-format off
static FWL_SECTION(UNDERGROUND, "underground",
    {"entrance", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "The structure that has a shaft in its middle and a mine below."},
    {"levels", FWL_TAKES_WHOLE, FWL_KEY_REQUIRED, 1, FWL_MAX_LEVELS, FWL_INTO(fwl_underground, levels), .summary = "Of each mine."},
    {"radius", FWL_TAKES_WHOLE, .minimum = 16, .maximum = FWL_MAX_MINE_RADIUS, .fallback = "64", FWL_INTO(fwl_underground, radius), .summary = "How far a mine reaches from its entrance along each axis."},
    {"caves", FWL_TAKES_WHOLES, .maximum = 60, .fallback = "[8, 14]", FWL_INTO(fwl_underground, caves), .summary = "Per level, besides those at the shafts."},
    {"tool", FWL_TAKES_TEXT, .summary = "An item needed to take anything down there."},
    {"rock", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "The solid tile that fills each level."},
    {"floor", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "The tile of tunnels and caves."},
    {"shaft", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "The tile that leads down."},
    {"ladder", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "The tile that leads up, under each shaft."},
    {"lit_floor", FWL_TAKES_TEXT, .summary = "The floor around each ladder and shaft; by default the same."},
    {"light_radius", FWL_TAKES_NUMBER, .maximum = 64, .fallback = "3", FWL_INTO(fwl_underground, light_radius), .summary = "How far the lit floor reaches."});

static FWL_SECTION(KEYS, NULL,
    {"underground", FWL_TAKES_OBJECT, .section = &UNDERGROUND,
     .summary = "Levels of caves and tunnels under each of one type of structure."});
// clang-format on

static void read_layer(fwl_builder *builder, const fwl_json *object, void *plan) {
    fwl_underground *underground = plan;
    const fwl_json *entrance = fwl_member(object, "entrance");
    fwl_read_keys(&UNDERGROUND, object, underground);
    builder->recipe->info.levels = underground->levels;
    underground->entrance = fwl_refer(builder, entrance, FWL_KIND_STRUCTURE);
    underground->tool = fwl_refer(builder, fwl_member(object, "tool"), FWL_KIND_ITEM);
    underground->rock = fwl_read_tile_as(builder, fwl_member(object, "rock"), true);
    underground->floor = fwl_read_tile_as(builder, fwl_member(object, "floor"), false);
    underground->shaft = fwl_read_tile_as(builder, fwl_member(object, "shaft"), false);
    underground->ladder = fwl_read_tile_as(builder, fwl_member(object, "ladder"), false);
    const uint16_t lit = fwl_read_tile_as(builder, fwl_member(object, "lit_floor"), false);
    underground->lit_floor = lit == FWL_NO_TILE ? underground->floor : lit;
    if (underground->entrance == FWL_NOT_FOUND) {
        return;
    }
    fwl_structure *structure = fwl_structure_type(builder->recipe, underground->entrance);
    structure->mine_radius = underground->radius;
    structure->shaft = underground->shaft;
    if (structure->habitat.kind != FWL_ON_LAND) {
        fwl_reject(builder->reader, entrance,
                   "the way into a mine must stand on land; remove the \"habitat\" of \"%s\"",
                   entrance->text);
    }
    if (structure->spacing > 0 && structure->spacing <= 2 * underground->radius + 1) {
        fwl_reject(
            builder->reader, entrance,
            "the mine is too large for the spacing of \"%s\"; give that a spacing of at least %u",
            entrance->text, (unsigned)(2 * underground->radius + 2));
    }
}

static void *create_mines(fwl_context *context, const void *plan) {
    fwl_mines *mines = fwl_arena_take(&context->arena, 1, sizeof *mines);
    if (mines) {
        mines->underground = plan;
        mines->cells =
            fwl_arena_take_buffer(&context->arena, FWL_KNOWN_MINES, sizeof *mines->cells);
    }
    return mines;
}

static void draw_mine(void *user, const fwl_site *site, fwl_rectangle part) {
    fwl_sampler *sampler = user;
    fwl_mines *mines = fwl_context_state(sampler->context, &fwl_mines_layer);
    fwl_tiling *tiling = sampler->tiling;
    const fwl_underground *underground = mines->underground;
    // In the order of fwl_mine_cell.
    const uint16_t tiles[] = {underground->rock, underground->floor, underground->lit_floor,
                              underground->shaft, underground->ladder};
    const fwl_samples *samples = &sampler->frame.samples;
    const fwl_region region = fwl_mine_region(site);
    const uint8_t *cells = fwl_mine_level(mines, site, tiling->level);
    for (uint32_t j = part.row; j < part.row + part.rows; j++) {
        const int64_t row = fwl_tile_of(fwl_y_at(samples, part.column, j)) - region.south;
        for (uint32_t i = part.column; i < part.column + part.columns; i++) {
            const int64_t column = fwl_tile_of(fwl_position(&samples->x, i)) - region.west;
            const uint8_t cell = cells[row * (region.east - region.west) + column];
            const uint32_t index = j * samples->stride + i;
            tiling->is_free[index] = cell == FWL_MINE_FLOOR || cell == FWL_MINE_LIT;
            tiling->tiles.values[index] = tiles[cell];
            tiling->floors.values[index] =
                (float)(cell > FWL_MINE_LIT ? underground->lit_floor : tiles[cell]);
        }
    }
}

static void draw_level(fwl_sampler *sampler, fwl_tiling *tiling) {
    const fwl_underground *underground = fwl_plan_of(sampler->world->recipe, &fwl_mines_layer);
    if (tiling->level > 0) {
        sampler->world->kernels->fill(underground->rock, sampler->frame.count,
                                      tiling->floors.values);
        fwl_edit_plane(sampler, tiling->floors.values, &tiling->tiles);
        memset(tiling->is_free, false, sampler->frame.count);
        fwl_visit_sites(fwl_sites_of(sampler->context), sampler, true, draw_mine, sampler);
    }
}

static void list_shafts(fwl_context *context, const fwl_feature *feature, fwl_list *details) {
    const fwl_underground *underground = fwl_plan_of(context->world->recipe, &fwl_mines_layer);
    fwl_site site;
    if (feature->kind != FWL_KIND_STRUCTURE || feature->index != underground->entrance ||
        !fwl_site_at(fwl_sites_of(context), feature->index, (int64_t)feature->x,
                     (int64_t)feature->y, &site)) {
        return;
    }
    for (uint32_t level = 0; level < underground->levels; level++) {
        const fwl_mine_place place = fwl_shaft_of(underground, &site, level);
        const fwl_detail shaft =
            fwl_detail_at(FWL_DETAIL_SHAFT, level, site.x + place.x, site.y + place.y);
        fwl_append(details, &shaft, sizeof shaft);
    }
}

uint32_t fwl_mining_tool(const fwl_recipe *recipe) {
    const fwl_underground *underground = fwl_plan_of(recipe, &fwl_mines_layer);
    return underground ? underground->tool : FWL_NOT_FOUND;
}

bool fwl_meets_mine(const fwl_context *context, fwl_region region) {
    const fwl_underground *underground = fwl_plan_of(context->world->recipe, &fwl_mines_layer);
    fwl_sites *sites = fwl_sites_of(context);
    for (fwl_site_walk walk = fwl_walk_sites(sites, underground->entrance, region);
         fwl_next_cell(&walk);) {
        if (walk.has_site && fwl_regions_overlap(fwl_mine_region(&walk.site), region) &&
            fwl_site_stands(sites, &walk.site)) {
            return true;
        }
    }
    return false;
}

const fwl_layer fwl_mines_layer = {
    .name = "mines",
    .switch_key = "underground",
    .keys = &KEYS,
    .topologies = FWL_PLANE,
    .refusal = FWL_FROM_ABOVE,
    .reads = {&fwl_structures_layer},
    .reach = "the entrances within its `radius`",
    .needs_spawn = true,
    .plan_bytes = sizeof(fwl_underground),
    .read = read_layer,
    .create_for_context = create_mines,
    .draw_tiles = draw_level,
    .add_details = list_shafts,
};
