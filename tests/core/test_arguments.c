// Bad arguments to every function of the public headers, one at a time.
#include "support.h"

#include <farwold/farwold_mesh.h>

static const char RING[] =
    "{'format': 1, 'ring': {'circumference': 500, 'segment_length': [20, 40]},"
    "'traits': {'tilt': [0, 1]}, 'biomes': [{'name': 'a', 'height': 5, 'properties': {'cost': 2}}],"
    "'items': ['wood'], 'resources': [{'name': 'tree', 'density': 0.2, 'yields': {'wood': 1}}]}";
static const char PLANE[] =
    "{'format': 1, 'traits': {'tilt': [0, 1]}, 'fields': {'f': {'input': 'mask', 'area': [0, 0, 9, "
    "9]}}, 'caves': {'entrances': 0, 'overhangs': {'amount': 0}, 'arches': {'amount': 0}},"
    "'biomes': [{'name': 'a', 'height': 5, 'properties': {'cost': 2}}],"
    "'items': ['wood'], 'resources': [{'name': 'tree', 'density': 0.2, 'yields': {'wood': 1}}]}";

enum { QUADS = 2, VERTICES = 9, INDICES = 24, SLOTS = 64 };

typedef struct streamer {
    fwl_planner *planner;
    fwl_mesher *mesher; ///< NULL on a ring.
    fwl_edits *edits;   ///< The same.
} streamer;

/// Good arguments for every call.
typedef struct kit {
    const void *withheld; ///< The member in whose place a call gets NULL.
    fwl_error *error;
    scene given, made;
    fwl_syntax_node *root;
    const char *text, *name;
    uint64_t bytes;
    uint32_t kind, index, nth;
    double xy[4];
    float values[4];
    fwl_allocator allocator;
    fwl_recipe_options recipe_options;
    fwl_trait trait;
    fwl_raster raster;
    fwl_world_options world_options;
    fwl_context_options context_options;
    fwl_world_info info;
    fwl_entry entry;
    fwl_property property;
    fwl_link link;
    fwl_grid grid;
    fwl_points points;
    fwl_volume volume;
    fwl_output output;
    fwl_ray ray;
    fwl_ray_hit hit;
    fwl_area area;
    fwl_id id;
    fwl_feature feature;
    fwl_quest quest;
    fwl_survey_options survey;
    fwl_seed_search search;
    fwl_pose pose;
    fwl_stretch stretch;
    fwl_list list;
    uint64_t elements[64];
    streamer own; ///< A fault spoils only its copy, `given_streamer`.
    streamer given_streamer, made_streamer;
    fwl_planner_options planner_options;
    fwl_viewer viewer;
    uint32_t viewer_count, slot;
    double seconds;
    uint64_t kept_bytes;
    fwl_list chunk_list;
    fwl_chunk chunks[SLOTS];
    fwl_planner_info planner_info;
    fwl_mesher_options mesher_options;
    fwl_mesher_info mesher_info;
    fwl_chunk chunk;
    fwl_mesh mesh, volume_mesh;
    float heights[VERTICES];
    uint32_t indices[INDICES];
    fwl_edits_options edits_options;
    fwl_edit edit;
    fwl_edit_region region;
    unsigned char saved[96];
    uint64_t saved_bytes;
} kit;

static void pack_options(kit *k) {
    static ledger book;
    k->allocator = allocator_for(&book);
    k->recipe_options = (fwl_recipe_options){sizeof k->recipe_options, .allocator = &k->allocator};
    k->trait = (fwl_trait){sizeof k->trait, "tilt", 0.5};
    k->raster = (fwl_raster){sizeof k->raster, 2, 2, "mask", k->values};
    k->world_options =
        (fwl_world_options){sizeof k->world_options,
                            .trait_count = 1,
                            .raster_count = fwl_world_count(k->given.world, FWL_KIND_INPUT),
                            .traits = &k->trait,
                            .rasters = &k->raster,
                            .allocator = &k->allocator};
    k->context_options =
        (fwl_context_options){sizeof k->context_options, .allocator = &k->allocator};
}

/// The planner has a job in `slot`.
static void pack_planner(kit *k) {
    k->planner_options = (fwl_planner_options){
        sizeof k->planner_options, QUADS, .horizon = 1, .budget_bytes = 8000, .chunk_bytes = 1000,
        .allocator = &k->allocator};
    k->viewer = (fwl_viewer){sizeof k->viewer, .x = 1, .y = 1};
    k->viewer_count = 1;
    k->kept_bytes = 1;
    k->chunk_list =
        (fwl_list){sizeof k->chunk_list, sizeof *k->chunks, k->chunks, .capacity = SLOTS};
    k->planner_info.size = sizeof k->planner_info;
    assert_int_equal(fwl_planner_create(&k->planner_options, &k->own.planner, NULL), FWL_OK);
    assert_int_equal(fwl_planner_update(k->own.planner, &k->viewer, 1, 0, &k->chunk_list, NULL),
                     FWL_OK);
    assert_int_equal(k->chunks[0].action, FWL_ACTION_BUILD);
    k->slot = k->chunks[0].slot;
}

static void pack_mesher(kit *k) {
    k->mesher_options =
        (fwl_mesher_options){sizeof k->mesher_options, .quads = QUADS, .allocator = &k->allocator};
    k->mesher_info.size = sizeof k->mesher_info;
    k->chunk = (fwl_chunk){sizeof k->chunk, .columns = QUADS, .rows = QUADS, .step = 1};
    k->mesh = (fwl_mesh){
        sizeof k->mesh,       VERTICES, INDICES, .indices = k->indices, .heights = k->heights,
        .instances = &k->list};
    k->volume_mesh.size = sizeof k->volume_mesh;
    fwl_mesher_create(k->given.world, &k->mesher_options, &k->own.mesher, NULL);
}

static void pack_edits(kit *k) {
    k->edits_options = (fwl_edits_options){sizeof k->edits_options, &k->allocator};
    k->edit = (fwl_edit){sizeof k->edit, FWL_EDIT_RAISE, 9, 9, .radius = 1};
    k->region.size = sizeof k->region;
    fwl_edits_create(k->given.world, NULL, &k->own.edits, NULL);
    fwl_edits_add(k->own.edits, NULL, &k->edit, NULL, NULL);
    fwl_edits_save(k->own.edits, NULL, k->saved, sizeof k->saved, &k->saved_bytes, NULL);
}

static void close_streamer(const streamer *closed) {
    fwl_planner_destroy(closed->planner);
    fwl_mesher_destroy(closed->mesher);
    fwl_edits_destroy(closed->edits);
}

static void unpack(kit *k) {
    close_streamer(&k->own);
    close_streamer(&k->made_streamer);
    close_scene(&k->made);
    fwl_syntax_destroy(k->root);
}

static void pack(kit *k, const scene *given, const char *text, fwl_error *error) {
    *k = (kit){.error = error, .given = *given, .text = text, .name = "a", .bytes = strlen(text)};
    pack_options(k);
    k->kind = FWL_KIND_BIOME;
    k->info.size = sizeof k->info;
    k->entry.size = sizeof k->entry;
    k->property.size = sizeof k->property;
    k->link.size = sizeof k->link;
    k->feature.size = sizeof k->feature;
    k->pose.size = sizeof k->pose;
    k->grid = grid_of(0, 0, 1, 2, 2);
    k->points = (fwl_points){sizeof k->points, .count = 2, .xy = k->xy};
    k->volume = (fwl_volume){sizeof k->volume, 2, 1, 2, .step = 1};
    k->output = floats_for(0, k->values, COUNT(k->values));
    k->ray = (fwl_ray){sizeof k->ray, .direction = {1, 0, 0}};
    k->hit.size = sizeof k->hit;
    k->area = (fwl_area){sizeof k->area, .width = 9, .height = 9};
    k->quest = (fwl_quest){sizeof k->quest, .name = "tree"};
    k->survey = (fwl_survey_options){sizeof k->survey, .radius = 4};
    k->search = (fwl_seed_search){sizeof k->search, "tilt > 0", .first_seed = 9, .seed_count = 1,
                                  .world_options = &k->world_options};
    k->stretch = (fwl_stretch){sizeof k->stretch, .length = 9};
    k->list = (fwl_list){sizeof k->list, sizeof k->elements, k->elements, .capacity = 1};
    assert_int_equal(fwl_locate(given->context, &k->quest, &k->feature, NULL), FWL_OK);
    k->id = k->feature.id;
    pack_planner(k);
    pack_mesher(k);
    pack_edits(k);
    k->given_streamer = k->own;
}

#define AT(member) (k->withheld == &k->member ? NULL : &k->member)

/// Defines call_NAME, which calls fwl_NAME.
#define CALL(name, ...)                                                                            \
    static fwl_status call_##name(kit *k) {                                                        \
        return fwl_##name(__VA_ARGS__, k->error);                                                  \
    }

CALL(recipe_parse, k->text, k->bytes, AT(recipe_options), AT(made.recipe))
CALL(syntax_parse, k->text, k->bytes, AT(recipe_options), AT(root))
CALL(world_create, k->given.recipe, 1, AT(world_options), AT(made.world))
CALL(world_get_info, k->given.world, AT(info))
CALL(world_get_entry, k->given.world, k->kind, k->index, AT(entry))
CALL(world_find, k->given.world, k->kind, k->name, AT(index))
CALL(world_get_property, k->given.world, k->kind, k->index, k->nth, AT(property))
CALL(world_get_link, k->given.world, FWL_KIND_RESOURCE, k->index, k->nth, AT(link))
CALL(context_create, k->given.world, AT(context_options), AT(made.context))
CALL(fill_grid, k->given.context, AT(grid), AT(output), 1)
CALL(fill_points, k->given.context, AT(points), AT(output), 1)
CALL(raycast, k->given.context, AT(ray), 1, AT(hit))
CALL(list_features, k->given.context, AT(area), AT(list))
CALL(describe, k->given.context, AT(id), AT(feature), AT(list))
CALL(locate, k->given.context, AT(quest), AT(feature))
CALL(survey, k->given.context, AT(survey), AT(list))
CALL(edits_create, k->given.world, AT(edits_options), AT(made_streamer.edits))
CALL(edits_copy, k->given_streamer.edits, AT(made_streamer.edits))
CALL(context_set_edits, k->given.context, NULL)
CALL(edits_add, k->given_streamer.edits, NULL, AT(edit), AT(area))
CALL(edits_list_regions, k->given_streamer.edits, NULL, AT(list))
CALL(edits_save, k->given_streamer.edits, AT(region), AT(saved), sizeof k->saved, AT(bytes))
CALL(edits_load, k->given_streamer.edits, AT(saved), k->saved_bytes, AT(area))
CALL(edits_unload, k->given_streamer.edits, AT(region))
CALL(ring_to_plane, k->given.context, k->xy[0], k->xy[1], AT(pose))
CALL(ring_from_plane, k->given.context, k->xy[0], k->xy[1], AT(pose))
CALL(ring_outline, k->given.context, AT(stretch), AT(list))
CALL(planner_create, AT(planner_options), AT(made_streamer.planner))
CALL(planner_update, k->given_streamer.planner, AT(viewer), k->viewer_count, k->seconds,
     AT(chunk_list))
CALL(planner_finish, k->given_streamer.planner, k->slot, k->kept_bytes)
CALL(planner_refresh, k->given_streamer.planner, AT(area))
CALL(planner_get_info, k->given_streamer.planner, AT(planner_info))
CALL(mesher_create, k->given.world, AT(mesher_options), AT(made_streamer.mesher))
CALL(mesher_get_info, k->given_streamer.mesher, AT(mesher_info))
CALL(fill_volume, k->given.context, AT(volume), AT(output), 1)
CALL(classify_volume, k->given.context, AT(volume), AT(index))
CALL(mesh_volume, k->given_streamer.mesher, k->given.context, AT(volume), AT(volume_mesh))
CALL(mesh_chunk, k->given_streamer.mesher, k->given.context, AT(chunk), AT(mesh))

static fwl_status call_search(kit *k) {
    if (k->list.element_size == sizeof k->elements) {
        k->list.element_size = sizeof(uint64_t);
    }
    return fwl_search(k->given.recipe, AT(search), AT(list), k->error);
}

typedef enum fault_kind {
    END,
    WITHHELD, ///< NULL in place of the member's address.
    NULLED,   ///< The member is a pointer.
    SIZE,
    POSITION,
    HEIGHT, ///< Spoilt as a position is, but with no status of its own.
    LENGTH, ///< Or any other number with a range.
    HUGE_32,
    HUGE_64,
    SHORT_32,
    SHORT_64,
} fault_kind;

typedef struct fault {
    fault_kind kind;
    size_t offset;
    const char *member;
} fault;

// clang-format off
#define F(kind, member) {kind, offsetof(kit, member), #member}
#define STRUCT(member) F(WITHHELD, member), F(SIZE, member)
#define ALLOCATOR F(NULLED, allocator.allocate), F(NULLED, allocator.release)
#define CONTEXT F(NULLED, given.context)
#define OUTPUT STRUCT(output), F(NULLED, output.data), F(SHORT_64, output.capacity), F(HUGE_32, output.channel), \
    F(HUGE_32, output.type), F(HUGE_32, output.sample_stride), F(SHORT_32, output.sample_stride)
#define ELEMENTS F(SIZE, list), F(NULLED, list.elements), F(HUGE_64, list.capacity), \
    F(SHORT_32, list.element_size), F(HUGE_32, list.element_size)
#define LIST F(WITHHELD, list), ELEMENTS
#define VOLUME STRUCT(volume), F(POSITION, volume.x), F(POSITION, volume.y), F(POSITION, volume.z), F(LENGTH, volume.step), \
    F(HUGE_64, volume.first_column), F(HUGE_64, volume.first_row), F(HUGE_64, volume.first_slice)
#define PLANNER F(NULLED, given_streamer.planner)
#define EDITS F(NULLED, given_streamer.edits)
#define MESHER F(NULLED, given_streamer.mesher)
#define WORLD_OPTIONS F(SIZE, world_options), ALLOCATOR, F(HUGE_32, world_options.isa), F(SIZE, trait), \
    F(NULLED, world_options.traits), F(NULLED, trait.name), F(LENGTH, trait.value)
#define FUNCTION(name) "fwl_" #name, call_##name

enum { ON_PLANE = 1, ON_RING = 2, ON_BOTH = 3, MOST_FAULTS = 32 };

static const struct function {
    const char *name;
    fwl_status (*call)(kit *k);
    int worlds;
    fault faults[MOST_FAULTS];
} FUNCTIONS[] = {
    {FUNCTION(recipe_parse), ON_PLANE,
     {F(NULLED, text), F(HUGE_64, bytes), F(SHORT_64, bytes), F(SIZE, recipe_options), ALLOCATOR, F(WITHHELD, made.recipe)}},
    {FUNCTION(syntax_parse), ON_PLANE,
     {F(NULLED, text), F(HUGE_64, bytes), F(SHORT_64, bytes), F(SIZE, recipe_options), ALLOCATOR, F(WITHHELD, root)}},
    {FUNCTION(world_create), ON_PLANE,
     {F(NULLED, given.recipe), F(WITHHELD, made.world), WORLD_OPTIONS, F(NULLED, world_options.rasters), F(SIZE, raster),
      F(NULLED, raster.name), F(NULLED, raster.values), F(HUGE_32, raster.columns), F(HUGE_32, raster.rows)}},
    {FUNCTION(world_get_info), ON_BOTH, {F(NULLED, given.world), STRUCT(info)}},
    {FUNCTION(world_get_entry), ON_BOTH, {F(NULLED, given.world), F(HUGE_32, kind), F(HUGE_32, index), STRUCT(entry)}},
    {FUNCTION(world_find), ON_BOTH, {F(NULLED, given.world), F(HUGE_32, kind), F(NULLED, name), F(WITHHELD, index)}},
    {FUNCTION(world_get_property), ON_BOTH,
     {F(NULLED, given.world), F(HUGE_32, kind), F(HUGE_32, index), F(HUGE_32, nth), STRUCT(property)}},
    {FUNCTION(world_get_link), ON_BOTH, {F(NULLED, given.world), F(HUGE_32, index), F(HUGE_32, nth), STRUCT(link)}},
    {FUNCTION(context_create), ON_BOTH,
     {F(NULLED, given.world), F(SIZE, context_options), ALLOCATOR, F(WITHHELD, made.context)}},
    {FUNCTION(fill_grid), ON_BOTH,
     {CONTEXT, STRUCT(grid), OUTPUT, F(HUGE_64, output.row_stride), F(SHORT_64, output.row_stride), F(POSITION, grid.x),
      F(POSITION, grid.y), F(LENGTH, grid.step), F(HUGE_32, grid.columns), F(HUGE_32, grid.rows), F(HUGE_32, grid.level),
      F(HUGE_32, grid.flags), F(HUGE_64, grid.first_column), F(HUGE_64, grid.first_row)}},
    {FUNCTION(fill_points), ON_BOTH,
     {CONTEXT, STRUCT(points), OUTPUT, F(NULLED, points.xy), F(POSITION, xy[0]), F(POSITION, xy[3]),
      F(HUGE_32, points.count), F(HUGE_32, points.level)}},
    {FUNCTION(fill_volume), ON_PLANE,
     {CONTEXT, VOLUME, OUTPUT, F(HUGE_32, volume.columns), F(HUGE_32, volume.rows), F(HUGE_32, volume.slices)}},
    {FUNCTION(classify_volume), ON_PLANE, {CONTEXT, VOLUME, F(WITHHELD, index)}},
    {FUNCTION(raycast), ON_PLANE,
     {CONTEXT, STRUCT(ray), STRUCT(hit), F(POSITION, ray.origin[0]), F(POSITION, ray.origin[1]), F(POSITION, ray.origin[2]),
      F(LENGTH, ray.length), F(HUGE_32, ray.flags)}},
    {FUNCTION(list_features), ON_BOTH,
     {CONTEXT, STRUCT(area), LIST, F(POSITION, area.x), F(POSITION, area.y), F(LENGTH, area.width), F(LENGTH, area.height),
      F(HUGE_32, area.kind), F(HUGE_32, area.level), F(HUGE_32, area.flags)}},
    {FUNCTION(describe), ON_BOTH, {CONTEXT, F(WITHHELD, id), F(HUGE_64, id.high), STRUCT(feature), ELEMENTS}},
    {FUNCTION(locate), ON_BOTH,
     {CONTEXT, STRUCT(quest), STRUCT(feature), F(NULLED, quest.name), F(POSITION, quest.x), F(POSITION, quest.y),
      F(LENGTH, quest.within), F(HUGE_32, quest.level), F(HUGE_32, quest.flags)}},
    {FUNCTION(survey), ON_BOTH, {CONTEXT, F(SIZE, survey), F(LENGTH, survey.radius), LIST}},
    {FUNCTION(search), ON_BOTH,
     {F(NULLED, given.recipe), STRUCT(search), LIST, WORLD_OPTIONS, F(NULLED, search.where), F(LENGTH, search.radius)}},
    {FUNCTION(edits_create), ON_PLANE,
     {F(NULLED, given.world), F(SIZE, edits_options), ALLOCATOR, F(WITHHELD, made_streamer.edits)}},
    {FUNCTION(edits_copy), ON_PLANE, {EDITS, F(WITHHELD, made_streamer.edits)}},
    {FUNCTION(context_set_edits), ON_BOTH, {CONTEXT}},
    {FUNCTION(edits_add), ON_PLANE,
     {EDITS, STRUCT(edit), F(SIZE, area), F(HUGE_32, edit.type), F(POSITION, edit.x), F(POSITION, edit.y), F(POSITION, edit.z),
      F(POSITION, edit.height), F(LENGTH, edit.radius), F(LENGTH, edit.falloff), F(LENGTH, edit.half_size[0]),
      F(LENGTH, edit.half_size[2]), F(HUGE_32, edit.index), F(SHORT_32, edit.index), F(HUGE_32, edit.level), F(HUGE_64, edit.id.low)}},
    {FUNCTION(edits_list_regions), ON_PLANE, {EDITS, LIST}},
    {FUNCTION(edits_save), ON_PLANE,
     {EDITS, F(SIZE, region), F(HUGE_64, region.column), F(HUGE_64, region.row), F(WITHHELD, saved), F(WITHHELD, bytes)}},
    {FUNCTION(edits_load), ON_PLANE, {EDITS, F(WITHHELD, saved), F(SHORT_64, saved_bytes), F(SIZE, area)}},
    {FUNCTION(edits_unload), ON_PLANE, {EDITS, STRUCT(region), F(HUGE_64, region.column), F(HUGE_64, region.row)}},
    {FUNCTION(ring_to_plane), ON_RING, {CONTEXT, F(POSITION, xy[0]), F(POSITION, xy[1]), STRUCT(pose)}},
    {FUNCTION(ring_from_plane), ON_RING, {CONTEXT, F(POSITION, xy[0]), F(POSITION, xy[1]), STRUCT(pose)}},
    {FUNCTION(ring_outline), ON_RING,
     {CONTEXT, F(SIZE, stretch), LIST, F(POSITION, stretch.x), F(LENGTH, stretch.length), F(LENGTH, stretch.tolerance),
      F(HUGE_32, stretch.flags)}},
    {FUNCTION(planner_create), ON_PLANE,
     {F(SIZE, planner_options), ALLOCATOR, F(WITHHELD, made_streamer.planner), F(HUGE_32, planner_options.quads),
      F(SHORT_32, planner_options.quads), F(LENGTH, planner_options.step), F(LENGTH, planner_options.horizon),
      F(LENGTH, planner_options.detail), F(LENGTH, planner_options.morph_seconds), F(HUGE_64, planner_options.budget_bytes),
      F(SHORT_64, planner_options.budget_bytes), F(HUGE_64, planner_options.chunk_bytes)}},
    {FUNCTION(planner_update), ON_PLANE,
     {PLANNER, STRUCT(viewer), F(POSITION, viewer.x), F(POSITION, viewer.y), F(HEIGHT, viewer.altitude),
      F(HUGE_32, viewer_count), F(LENGTH, seconds), STRUCT(chunk_list), F(NULLED, chunk_list.elements),
      F(SHORT_64, chunk_list.capacity), F(HUGE_64, chunk_list.capacity), F(SHORT_32, chunk_list.element_size),
      F(HUGE_32, chunk_list.element_size)}},
    {FUNCTION(planner_finish), ON_PLANE, {PLANNER, F(HUGE_32, slot), F(HUGE_64, kept_bytes)}},
    {FUNCTION(planner_refresh), ON_PLANE,
     {PLANNER, F(SIZE, area), F(POSITION, area.x), F(POSITION, area.y), F(LENGTH, area.width), F(LENGTH, area.height)}},
    {FUNCTION(planner_get_info), ON_PLANE, {PLANNER, STRUCT(planner_info)}},
    {FUNCTION(mesher_create), ON_PLANE,
     {F(NULLED, given.world), F(SIZE, mesher_options), ALLOCATOR, F(WITHHELD, made_streamer.mesher),
      F(HUGE_32, mesher_options.flags), F(HUGE_32, mesher_options.quads), F(HUGE_32, mesher_options.axes),
      F(LENGTH, mesher_options.near_step), F(POSITION, mesher_options.origin[0]), F(POSITION, mesher_options.origin[1])}},
    {FUNCTION(mesher_get_info), ON_PLANE, {MESHER, STRUCT(mesher_info)}},
    {FUNCTION(mesh_chunk), ON_PLANE,
     {MESHER, CONTEXT, STRUCT(chunk), STRUCT(mesh), ELEMENTS, F(HUGE_32, chunk.columns), F(HUGE_32, chunk.rows),
      F(LENGTH, chunk.step), F(HUGE_64, chunk.first_column), F(HUGE_64, chunk.first_row), F(SHORT_32, mesh.vertex_capacity),
      F(SHORT_32, mesh.index_capacity)}},
    {FUNCTION(mesh_volume), ON_PLANE,
     {MESHER, CONTEXT, VOLUME, STRUCT(volume_mesh), F(HUGE_32, volume.columns), F(HUGE_32, volume.rows), F(HUGE_32, volume.slices)}},
};
// clang-format on

enum { VARIANTS = 4 };

static void spoil(kit *k, const fault *chosen, size_t variant) {
    char *member = (char *)k + chosen->offset;
    uint32_t size = 0;
    memcpy(&size, member, sizeof size);
    // A struct that has grown may still have its first size.
    size = member == (char *)&k->recipe_options ? offsetof(fwl_recipe_options, previous) : size;
    size = member == (char *)&k->info ? offsetof(fwl_world_info, landform_spacing) : size;
    const uint32_t sizes[] = {0, size - 8, size + 1, UINT32_MAX - 7};
    const double positions[] = {NAN, INFINITY, -INFINITY, 1.1e12};
    const double lengths[] = {NAN, INFINITY, -INFINITY, -1};
    const uint32_t huge_32[] = {UINT32_MAX, UINT32_MAX - 3, 1U << 31, 1U << 30};
    const uint64_t huge_64[] = {INT64_MAX, 1ULL << 63, 1ULL << 62, 1ULL << 61};
    switch (chosen->kind) {
    case WITHHELD:
        k->withheld = member;
        break;
    case NULLED:
        memset(member, 0, sizeof(void *));
        break;
    case POSITION:
    case HEIGHT:
    case LENGTH:
        memcpy(member, &(chosen->kind == LENGTH ? lengths : positions)[variant], sizeof(double));
        break;
    case SIZE:
    case HUGE_32:
        memcpy(member, &(chosen->kind == SIZE ? sizes : huge_32)[variant], sizeof(uint32_t));
        break;
    case SHORT_32:
        memcpy(member, &(uint32_t){3}, sizeof(uint32_t));
        break;
    default:
        memcpy(member, chosen->kind == HUGE_64 ? &huge_64[variant] : &(uint64_t){7},
               sizeof(uint64_t));
    }
}

static void expect_error(const struct function *called, const fault *chosen, const scene *given,
                         const char *text) {
    for (size_t n = 0; n < (size_t)2 * VARIANTS; n++) {
        fwl_error error = {0};
        kit k;
        pack(&k, given, text, n < VARIANTS ? &error : NULL);
        spoil(&k, chosen, n % VARIANTS);
        const fwl_status status = called->call(&k);
        const bool is_named = chosen->kind == POSITION ? status == FWL_ERROR_RANGE
                              : chosen->kind <= SIZE   ? status == FWL_ERROR_ARGUMENT
                                                       : status != FWL_OK;
        if (!is_named || (k.error && (error.status != status || !error.message[0]))) {
            fail_msg("%s gives status %d for bad value %zu of %s", called->name, (int)status, n,
                     chosen->member);
        }
        assert_memory_equal(&k.made, &(scene){0}, sizeof k.made);
        assert_null(k.root);
        assert_memory_equal(k.values, (float[4]){0}, sizeof k.values);
        assert_memory_equal(&k.made_streamer, &(streamer){0}, sizeof k.made_streamer);
        assert_memory_equal(k.heights, (float[VERTICES]){0}, sizeof k.heights);
        unpack(&k);
    }
}

static void each_bad_argument_is_an_error_and_the_good_call_then_works(void **state) {
    (void)state;
    for (int world = ON_PLANE; world <= ON_RING; world++) {
        const char *text = json("%s", world == ON_RING ? RING : PLANE);
        scene given = open_scene(text, 1, NULL);
        for (const struct function *each = FUNCTIONS; each < FUNCTIONS + COUNT(FUNCTIONS); each++) {
            if (!(each->worlds & world)) {
                continue;
            }
            for (const fault *chosen = each->faults; chosen->kind != END; chosen++) {
                expect_error(each, chosen, &given, text);
            }
            fwl_error error;
            kit k;
            pack(&k, &given, text, &error);
            expect_ok(each->call(&k), &error);
            unpack(&k);
        }
        close_scene(&given);
    }
}

static void sizes_that_overflow_together_are_errors(void **state) {
    (void)state;
    const char *text = json("%s", PLANE);
    scene given = open_scene(text, 1, NULL);
    kit k;
    pack(&k, &given, text, NULL);
    k.output.capacity = UINT64_MAX;
    k.output.row_stride = (uint64_t)-16;
    assert_int_equal(call_fill_grid(&k), FWL_ERROR_ARGUMENT);
    k.output.row_stride = 0;
    k.grid.columns = k.grid.rows = k.output.sample_stride = UINT32_MAX;
    assert_int_equal(call_fill_grid(&k), FWL_ERROR_ARGUMENT);
    k.search.seed_count = UINT64_MAX;
    assert_int_equal(call_search(&k), FWL_ERROR_ARGUMENT);
    unpack(&k);
    close_scene(&given);
}

static void a_bad_struct_for_the_answer_is_refused_before_any_looking(void **state) {
    (void)state;
    const char *text = json("%s", PLANE);
    scene given = open_scene(text, 1, NULL);
    kit k;
    pack(&k, &given, text, NULL);
    k.withheld = &k.feature;
    k.quest.name = "nothing";
    k.id.high++;
    assert_int_equal(call_locate(&k), FWL_ERROR_ARGUMENT);
    assert_int_equal(call_describe(&k), FWL_ERROR_ARGUMENT);
    unpack(&k);
    close_scene(&given);
}

/// These have no status to give.
static const char *const HARMLESS[] = {
    "fwl_version",         "fwl_recipe_destroy", "fwl_world_destroy",  "fwl_context_destroy",
    "fwl_recipe_schema",   "fwl_isa_name",       "fwl_isa_supported",  "fwl_seed_from_text",
    "fwl_world_count",     "fwl_syntax_destroy", "fwl_next_character", "fwl_nearer_name",
    "fwl_planner_destroy", "fwl_planner_slots",  "fwl_mesher_destroy", "fwl_edits_destroy"};

static void functions_without_a_status_take_any_argument(void **state) {
    (void)state;
    assert_string_equal(fwl_version(), FWL_VERSION);
    fwl_recipe_destroy(NULL);
    fwl_world_destroy(NULL);
    fwl_context_destroy(NULL);
    fwl_syntax_destroy(NULL);
    fwl_planner_destroy(NULL);
    fwl_mesher_destroy(NULL);
    fwl_edits_destroy(NULL);
    assert_int_equal(fwl_planner_slots(NULL), 0);
    assert_int_equal(fwl_next_character(NULL), 0);
    assert_int_equal(fwl_next_character(&(const char *){NULL}), 0);
    assert_null(fwl_nearer_name(NULL, NULL, NULL));
    assert_null(fwl_nearer_name("a", NULL, NULL));
    char buffer[4] = "...";
    const uint64_t length = fwl_recipe_schema(NULL, UINT64_MAX);
    assert_int_equal(fwl_recipe_schema(buffer, 0), length);
    assert_string_equal(buffer, "...");
    assert_int_equal(fwl_recipe_schema(buffer, 2), length);
    assert_memory_equal(buffer, "{\0.", sizeof buffer);
    assert_null(fwl_isa_name(UINT32_MAX));
    assert_int_equal(fwl_isa_supported(UINT32_MAX), 0);
    assert_int_equal(fwl_seed_from_text(NULL), fwl_seed_from_text(""));
    scene given = open_scene(json("%s", PLANE), 1, NULL);
    assert_int_equal(fwl_world_count(NULL, FWL_KIND_BIOME), 0);
    assert_int_equal(fwl_world_count(given.world, 0), 0);
    assert_int_equal(fwl_world_count(given.world, UINT32_MAX), 0);
    close_scene(&given);
}

/// @return How many functions the header has.
static size_t expect_each_function_here(const char *path) {
    size_t declared = 0;
    const char *header = read_file(path);
    for (const char *at = header; (at = strstr(at + 1, "\nFWL_API ")); declared++) {
        const char *end = strchr(at, '(');
        const char *start = end;
        while (start[-1] != ' ' && start[-1] != '*') {
            start--;
        }
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)(end - start), start);
        const bool has_status = strstr(at, "fwl_status") == at + strlen("\nFWL_API ");
        bool is_here = false;
        for (size_t n = 0; n < (has_status ? COUNT(FUNCTIONS) : COUNT(HARMLESS)); n++) {
            is_here |= strcmp(name, has_status ? FUNCTIONS[n].name : HARMLESS[n]) == 0;
        }
        if (!is_here) {
            fail_msg("%s has no test of bad arguments", name);
        }
    }
    return declared;
}

static void every_function_of_the_headers_is_here(void **state) {
    (void)state;
    const size_t declared = expect_each_function_here("include/farwold/farwold.h") +
                            expect_each_function_here("include/farwold/farwold_mesh.h");
    assert_int_equal(declared, COUNT(FUNCTIONS) + COUNT(HARMLESS));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_bad_argument_is_an_error_and_the_good_call_then_works),
        cmocka_unit_test(sizes_that_overflow_together_are_errors),
        cmocka_unit_test(a_bad_struct_for_the_answer_is_refused_before_any_looking),
        cmocka_unit_test(functions_without_a_status_take_any_argument),
        cmocka_unit_test(every_function_of_the_headers_is_here),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
