// Trees, bushes and rocks as a few ellipsoids and cones each, and houses and bridges as boxes.
#include "render/view/models.h"

#include "render/view/noise.h"

#include <string.h>

static const color BARK = {0.22F, 0.17F, 0.12F};
static const color PLANKS = {0.42F, 0.3F, 0.18F};
static const color PLASTER = {0.74F, 0.68F, 0.56F};
#define OVERHANG 0.4F
/// How far a bridge's posts reach under its deck.
#define POST_DEPTH 16.0F
/// Successive turns by this angle never line up.
static const float GOLDEN_ANGLE = 2.39996F;
/// A model under this many times the finest detail is drawn as its plainest shape.
static const float PLAIN_BELOW = 7;

/// Builders work at a scale of 1, with the foot at 0.
struct model_builder {
    model_part *parts;
    int count;
    uint32_t seed;
    color tint;
    bool is_plain;
    model_box plan;
};

static float draw_between(model_builder *builder, float low, float high) {
    builder->seed += 0x9E3779B9U;
    return lerp(low, high, (hash_value(builder->seed) + 1) / 2);
}

static void add_part(model_builder *builder, surface_kind surface, vector centre, float radius,
                     float half_height, float taper) {
    color tint = surface == SURFACE_BARK ? BARK : builder->tint;
    builder->parts[builder->count++] = (model_part){
        .centre = centre,
        .radius = radius,
        .half_height = half_height,
        .taper = taper,
        .grain = surface == SURFACE_BARK ? 0.07F : lesser(0.4F * radius, 0.27F),
        .surface = surface,
        .tint = color_scale(tint, draw_between(builder, 0.85F, 1.15F)),
    };
}

static void add_trunk(model_builder *builder, float radius, float height) {
    add_part(builder, SURFACE_BARK, (vector){0, 0, height / 2 - 0.3F}, radius, height / 2 + 0.3F,
             0.55F);
}

static vector around(float angle, float radius, float z) {
    return (vector){radius * (float)cos((double)angle), radius * (float)sin((double)angle), z};
}

/// Clumps of leaves, spread over an ellipsoid.
static void add_crown(model_builder *builder, float z, float radius, float half_height, int count) {
    float core = builder->is_plain ? 0.9F : 0.62F;
    add_part(builder, SURFACE_FOLIAGE, (vector){0, 0, z}, core * radius, core * half_height, 0);
    float angle = draw_between(builder, 0, 2 * HALF_TURN);
    for (int i = 0; i < count && !builder->is_plain; i++) {
        float up = lerp(0.95F, -0.7F, (float)i / (float)(count - 1));
        float out = draw_between(builder, 0.55F, 0.8F);
        float size = radius * draw_between(builder, 0.26F, 0.44F);
        angle += GOLDEN_ANGLE;
        add_part(builder, SURFACE_FOLIAGE,
                 around(angle, radius * out * sqrtf(1 - up * up), z + half_height * out * up), size,
                 size * 0.8F, 0);
    }
}

static void build_tree(model_builder *builder) {
    float half_height = draw_between(builder, 2.7F, 3.7F);
    add_trunk(builder, 0.26F, 6);
    add_crown(builder, 2.6F + half_height, draw_between(builder, 2.5F, 3.1F), half_height, 26);
}

static void build_conifer(model_builder *builder) {
    const int tiers = 9;
    float radius = draw_between(builder, 1.9F, 2.4F);
    add_trunk(builder, 0.22F, 7);
    if (builder->is_plain) {
        add_part(builder, SURFACE_FOLIAGE, (vector){0, 0, 6.8F}, radius, 5.2F, 1);
        return;
    }
    for (int i = 0; i < tiers; i++) {
        float up = (float)i / (float)(tiers - 1);
        float width = radius * lerp(1, 0.2F, up) * draw_between(builder, 0.88F, 1.08F);
        vector centre = around(draw_between(builder, 0, 7), 0.06F * width, lerp(3.4F, 11, up));
        add_part(builder, SURFACE_FOLIAGE, centre, width, lerp(1.6F, 1, up), 1);
    }
}

/// Fronds that arch out from a point, each a row of flat clumps.
static void add_fronds(model_builder *builder, float z, float length, int count) {
    const int clumps = 4;
    if (builder->is_plain) {
        add_part(builder, SURFACE_FOLIAGE, (vector){0, 0, z}, 0.8F * length, 0.3F * length, 0);
        return;
    }
    float angle = draw_between(builder, 0, 2 * HALF_TURN);
    for (int frond = 0; frond < count; frond++) {
        float lift = draw_between(builder, 0.3F, 1.1F);
        angle += GOLDEN_ANGLE;
        for (int i = 1; i <= clumps; i++) {
            float out = 0.21F * (float)i;
            add_part(builder, SURFACE_FOLIAGE,
                     around(angle, out * length, z + length * out * (lift - out)),
                     length * (0.25F - 0.1F * out), length * 0.1F, 0);
        }
    }
}

static void build_palm(model_builder *builder) {
    float height = draw_between(builder, 6.5F, 9.5F);
    add_trunk(builder, 0.22F, height);
    add_fronds(builder, height, 3.2F, 9);
}

static void build_bush(model_builder *builder) {
    add_crown(builder, 0.45F, 0.9F, 0.75F, 10);
}

static void build_fern(model_builder *builder) {
    add_fronds(builder, 0.3F, 0.8F, 6);
}

/// Spikes of many heights, in a ring.
static void add_spikes(model_builder *builder, surface_kind surface, int count, float radius,
                       float height) {
    for (int i = 0; i < count; i++) {
        float half = height / 2 * draw_between(builder, 0.5F, 1);
        vector centre =
            around(GOLDEN_ANGLE * (float)i, draw_between(builder, 0.05F, 0.4F), half - 0.1F);
        add_part(builder, surface, centre, radius, half, 1);
    }
}

static void build_reed(model_builder *builder) {
    add_spikes(builder, SURFACE_FOLIAGE, 14, 0.03F, 1.5F);
}

static void build_crystal(model_builder *builder) {
    add_spikes(builder, SURFACE_STONE, 5, 0.17F, 1.1F);
}

static void build_cactus(model_builder *builder) {
    float angle = draw_between(builder, 0, 2 * HALF_TURN);
    add_part(builder, SURFACE_STONE, (vector){0, 0, 1.2F}, 0.25F, 1.7F, 0);
    for (int side = -1; side <= 1; side += 2) {
        float z = draw_between(builder, 0.9F, 1.5F);
        add_part(builder, SURFACE_STONE, around(angle, 0.3F * (float)side, z), 0.22F, 0.14F, 0);
        add_part(builder, SURFACE_STONE, around(angle, 0.48F * (float)side, z + 0.4F), 0.14F, 0.55F,
                 0);
    }
}

static void build_mushroom(model_builder *builder) {
    add_trunk(builder, 0.05F, 0.2F);
    add_part(builder, SURFACE_STONE, (vector){0, 0, 0.22F}, 0.16F, 0.07F, 0);
}

static void build_boulder(model_builder *builder) {
    for (int i = 0; i < 4; i++) {
        float radius = draw_between(builder, 0.65F, 0.95F) / (1 + 0.3F * (float)i);
        vector centre = around(draw_between(builder, 0, 7), 0.16F * (float)i, 0.2F * radius);
        add_part(builder, SURFACE_STONE, centre, radius, radius * draw_between(builder, 0.6F, 1),
                 0);
        builder->parts[i].facets = builder->seed | 1;
        builder->parts[i].grain /= 3;
    }
}

static void build_vent(model_builder *builder) {
    add_part(builder, SURFACE_STONE, (vector){0, 0, 0.3F}, 0.9F, 0.5F, 0.7F);
}

static void build_mound(model_builder *builder) {
    add_part(builder, SURFACE_STONE, (vector){0, 0, 0}, 0.4F, 0.15F, 0);
}

const model MODEL_MOUND = {"", 0.15F, 0.4F, build_mound};

static void add_box(model_builder *builder, vector centre, model_box box, float taper, color tint) {
    const float run = vector_run(box.along);
    builder->parts[builder->count++] =
        (model_part){.centre = centre,
                     .radius = sqrtf(run * run + box.half_width * box.half_width),
                     .half_height = box.half_thickness + fabsf(box.along.z),
                     .taper = taper,
                     .grain = 0.12F,
                     .surface = SURFACE_STONE,
                     .tint = tint,
                     .box = box};
}

/// Two slopes on a gable, whose ridge runs along the longer side.
static void add_roof(model_builder *builder, float eaves, color walls) {
    const float pitch = 0.85F;
    model_box gable = builder->plan;
    const float run = vector_run(gable.along);
    if (gable.half_width > run) {
        gable = (model_box){vector_scale(vector_left(gable.along), gable.half_width), run, 0};
    }
    // However wide it is, it stays within the model's height.
    const float rise = lesser(pitch * gable.half_width, MODEL_HOUSE.height - eaves - 0.5F);
    gable.half_thickness = rise / 2;
    add_box(builder, (vector){0, 0, eaves + rise / 2}, gable, 1, walls);
    for (int side = -1; side <= 1; side += 2) {
        vector down = vector_scale(vector_left(gable.along), (float)side);
        down.z = -rise / gable.half_width;
        down = vector_scale(down, (gable.half_width + OVERHANG) / 2);
        add_box(builder, vector_add((vector){0, 0, eaves + rise + 0.1F}, down, 1),
                (model_box){down, vector_run(gable.along) + OVERHANG, 0.12F}, 0, builder->tint);
    }
}

static void build_house(model_builder *builder) {
    const model_box plan = builder->plan;
    const float footing = 2;
    const float eaves = draw_between(builder, 2.7F, 3.4F);
    const color walls = color_scale(PLASTER, draw_between(builder, 0.7F, 1.1F));
    add_box(builder, (vector){0, 0, (eaves - footing) / 2},
            (model_box){plan.along, plan.half_width, (eaves + footing) / 2}, 0, walls);
    add_roof(builder, eaves, walls);
    add_box(builder, vector_add((vector){0, 0, 1}, vector_left(plan.along), -plan.half_width),
            (model_box){vector_scale(vector_unit(plan.along), 0.55F), 0.06F, 1.05F}, 0, BARK);
}

/// A deck between two rails, on four posts that reach down to the foot.
static void build_span(model_builder *builder) {
    const model_box plan = builder->plan;
    const float rail = 1.05F;
    // It is longer than the span, to close the gaps at a bend.
    const vector along = vector_scale(plan.along, 1 + OVERHANG / vector_run(plan.along));
    const vector post = vector_scale(vector_left(along), 0.12F);
    add_box(builder, (vector){0, 0, POST_DEPTH - 0.15F}, (model_box){along, plan.half_width, 0.2F},
            0, PLANKS);
    for (int side = -1; side <= 1; side += 2) {
        vector centre = vector_scale(vector_left(along), (float)side * plan.half_width);
        centre.z = POST_DEPTH + rail;
        add_box(builder, centre, (model_box){along, 0.07F, 0.07F}, 0, BARK);
        centre.z /= 2;
        for (int end = -1; end <= 1; end += 2) {
            add_box(builder, vector_add(centre, plan.along, 0.5F * (float)end),
                    (model_box){post, 0.12F, centre.z}, 0, BARK);
        }
    }
}

const model MODEL_HOUSE = {"", 12, 2 * OVERHANG, build_house};
const model MODEL_SPAN = {"", POST_DEPTH + 2, 2 * OVERHANG, build_span};

prop span_prop(const fwl_detail ends[2], double x, double y) {
    const vector way = {(float)(ends[1].x - ends[0].x), (float)(ends[1].y - ends[0].y),
                        (float)(ends[1].height - ends[0].height)};
    const vector start = {(float)(ends->x - x), (float)(ends->y - y),
                          (float)ends->height - POST_DEPTH};
    return (prop){.foot = vector_add(start, way, 0.5F),
                  .scale = 1,
                  .plan = {vector_scale(way, 0.5F), (float)ends->width / 2, 0}};
}

static const model MODELS[] = {
    {"tree", 10.5F, 3.9F, build_tree},        {"conifer", 12, 2.8F, build_conifer},
    {"palm", 11, 3.3F, build_palm},           {"bush", 1.4F, 1.1F, build_bush},
    {"vine", 1.4F, 1.1F, build_bush},         {"fern", 0.7F, 0.85F, build_fern},
    {"reed", 1.5F, 0.45F, build_reed},        {"cactus", 2.9F, 0.65F, build_cactus},
    {"boulder", 1.2F, 1.05F, build_boulder},  {"ore", 1.2F, 1.05F, build_boulder},
    {"vent", 0.8F, 0.9F, build_vent},         {"crystal", 1.1F, 0.6F, build_crystal},
    {"mushroom", 0.3F, 0.2F, build_mushroom},
};

static const model *model_named(const char *sprite_name) {
    for (size_t i = 0; i < sizeof MODELS / sizeof *MODELS; i++) {
        if (strcmp(sprite_name, MODELS[i].sprite) == 0) {
            return &MODELS[i];
        }
    }
    return NULL;
}

uint32_t resource_tile(const fwl_world *world, uint32_t resource) {
    uint32_t count = world_entry(world, FWL_KIND_RESOURCE, resource).link_count;
    for (uint32_t i = 0; i < count; i++) {
        fwl_link link = world_link(world, FWL_KIND_RESOURCE, resource, i);
        if (link.role == FWL_ROLE_TILE) {
            return link.index;
        }
    }
    return UINT32_MAX;
}

// A resource looks like its tile on a map. One with no tile may have a sprite's name itself.
prop_style model_style(const fwl_world *world, uint32_t resource) {
    uint32_t tile = resource_tile(world, resource);
    bool has_tile = tile != UINT32_MAX;
    fwl_entry shown = has_tile ? world_entry(world, FWL_KIND_TILE, tile)
                               : world_entry(world, FWL_KIND_RESOURCE, resource);
    return (prop_style){model_named(has_tile ? shown.text : shown.name),
                        color_from_hex(shown.color), shown.color};
}

int model_plain_parts(const prop_style *style, model_part parts[MOST_PARTS]) {
    model_builder builder = {.parts = parts, .tint = style->tint, .is_plain = true};
    style->shape->build(&builder);
    return builder.count;
}

int model_parts(const prop_style *style, const prop *standing, float detail,
                model_part parts[MOST_PARTS]) {
    model_builder builder = {.parts = parts,
                             .seed = standing->seed,
                             .plan = standing->plan,
                             .is_plain =
                                 style->shape->height * standing->scale < PLAIN_BELOW * detail};
    builder.tint = color_scale(style->tint, draw_between(&builder, 0.75F, 1.2F));
    builder.tint.r *= draw_between(&builder, 0.85F, 1.25F);
    style->shape->build(&builder);
    for (model_part *part = parts; part < parts + builder.count; part++) {
        part->centre = vector_add(standing->foot, part->centre, standing->scale);
        part->radius *= standing->scale;
        part->half_height *= standing->scale;
        part->grain *= standing->scale;
        part->box.along = vector_scale(part->box.along, standing->scale);
        part->box.half_width *= standing->scale;
        part->box.half_thickness *= standing->scale;
    }
    return builder.count;
}
