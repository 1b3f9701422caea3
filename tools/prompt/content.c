// Writing plants, structures, roads, resources and caves.
#include "prompt/content.h"

#include "prompt/layout.h"
#include "prompt/parser.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// A piece's density of plants is for tiles. A 3D world's trees are larger, and stand further
/// apart. A ring shows only one row of them.
#define PLANTS_IN_3D 0.16
#define PLANTS_ON_RING 2.0

const mention *find_topic(const intent *asked, topic about, bool wanted) {
    EACH_MENTION(each, asked) {
        if (each->about == about && !each->said.is_kept && is_wanted(each) == wanted) {
            return each;
        }
    }
    return NULL;
}

binding bind_formation(const brief *plan, const formation *each, double amplitude) {
    const double frame = FRAME_REACH * plan->unit;
    return (binding){.name = each->name,
                     .radius = each->radius,
                     .rise = each->rise / amplitude,
                     .stretch = is_seaboard(each->like) ? plan->unit
                                                        : each->radius / each->like->land.scale,
                     .owner = each,
                     .reach = is_seaboard(each->like) ? frame : plan->reach};
}

bool has_own_biome(const brief *plan, const formation *each) {
    bool is_covered = false;
    EACH_MENTION(other, plan->asked) {
        is_covered |= is_broad_ground(other) && !other->where.is && !other->is_implied &&
                      (other->tint || other->said.how_much == AMOUNT_MOST ||
                       other->said.how_much == AMOUNT_ALL);
    }
    is_covered &= each->like->test == TEST_HOLLOW;
    EACH_BIOME(biome, plan) {
        is_covered |= biome->share > 35 && is_snowy(biome->like);
    }
    return json_object_get(each->like->recipe, "when") && !(is_covered && is_line(each->like));
}

void add_tile(sections *all, const char *name, const char *sprite, const char *color,
              bool is_solid) {
    if (has_entry(all, SECTION_TILES, name)) {
        return;
    }
    text *into = next_entry(all, SECTION_TILES, NULL);
    text_add(into, "{ \"name\": \"%s\", \"color\": \"%s\", \"sprite\": ", name, color);
    text_add_string(into, sprite);
    text_add(into, is_solid ? ", \"solid\": true }" : " }");
}

void add_paint(sections *all, const brief *plan, const char *name, const piece *like,
               const char *color, const binding *bound) {
    if (plan->kind == WORLD_TILES) {
        add_tile(all, name, like ? like->ground : "grass", color, false);
        return;
    }
    const bool is_base = all->entries[SECTION_MATERIALS].length == 0 && plan->is_new;
    text *into = next_entry(all, SECTION_MATERIALS, NULL);
    // A landform's name does not say what covers it.
    const bool is_shape = like && (like->kind == PIECE_LANDFORM || is_one_of("sand", like->words));
    char cover[NAME_BYTES];
    make_name(is_shape ? like->ground : "", cover);
    text_add(into, "{ \"name\": \"%s%s%s\", \"color\": \"%s\"", name, is_shape ? "_" : "", cover,
             color);
    text_add(into, is_base ? " }" : ", \"weight\": \"biome(%s)\" }", name);
    if (like && (like->kind != PIECE_FORMATION || !plan->is_new)) {
        add_fragments(all, SECTION_MATERIALS, like, bound);
    }
}

static bool is_unwanted(const brief *plan, const char *name, const char *sprite) {
    bool found = !is_one_of(sprite, "boulder|vent|crystal|ore") &&
                 find_topic(plan->asked, TOPIC_PLANTS, false);
    EACH_MENTION(each, plan->asked) {
        // A resource that is asked for has an entry of its own.
        found |= each->about == TOPIC_RESOURCE && strcmp(each->like->name, name) == 0;
        found |= !is_wanted(each) && is_one_of(each->phrase, "tree") &&
                 is_one_of(sprite, "tree|conifer|palm");
    }
    return found;
}

typedef struct grower {
    const char *name;
    json_t *plant;
} grower;

/// One resource for all the growers from `first` on that have its plant.
static void add_plant(sections *all, const brief *plan, const grower *first, const grower *end,
                      bool is_own) {
    char name[NAME_BYTES];
    char whole[4 * NAME_BYTES];
    snprintf(whole, sizeof whole, "%.*s %.90s", is_own ? NAME_BYTES : 0, first->name,
             string_of(first->plant, "name"));
    make_name(whole, name);
    const char *sprite = string_of(first->plant, "sprite");
    if (has_entry(all, SECTION_RESOURCES, name) || is_unwanted(plan, name, sprite)) {
        return;
    }
    const bool is_3d = plan->kind == WORLD_TERRAIN;
    add_tile(all, name, sprite, string_of(first->plant, "color"), false);
    text *into = next_entry(all, SECTION_RESOURCES, NULL);
    text_add(into, "{ \"name\": \"%s\", \"tile\": \"%s\", \"density\": {", name, name);
    for (const grower *each = first; each < end; each++) {
        if (strcmp(string_of(each->plant, "name"), string_of(first->plant, "name")) == 0) {
            const double density = json_number_value(json_object_get(each->plant, "density"));
            text_add(into, "%s \"%s\": %.2g", each > first ? "," : "", each->name,
                     density * (is_3d                      ? PLANTS_IN_3D
                                : plan->kind == WORLD_RING ? PLANTS_ON_RING
                                                           : 1));
        }
    }
    text_add(into, is_3d ? " }, \"spacing\": 5, \"scale\": [0.7, 1.4], \"where\": \"slope < 0.9\" }"
                         : " }, \"spacing\": 2 }");
}

void add_own_plant(sections *all, const brief *plan, const brief_biome *biome) {
    const grower one = {biome->name, biome->like->plant};
    add_plant(all, plan, &one, &one + 1, true);
}

void add_plants(sections *all, const brief *plan) {
    grower growers[MOST_BIOMES + MOST_FORMATIONS] = {{0}};
    size_t count = 0;
    EACH_BIOME(biome, plan) {
        growers[count] = (grower){biome->name, biome->like ? biome->like->plant : NULL};
        count += growers[count].plant != NULL;
    }
    EACH_FORMATION(each, plan) {
        growers[count] = (grower){each->name, each->like->plant};
        count += growers[count].plant && has_own_biome(plan, each);
    }
    for (size_t n = 0; n < count; n++) {
        add_plant(all, plan, growers + n, growers + count, false);
    }
}

/// The circle that a landmark's sites lie in. @return Its radius.
static double find_circle(const brief *plan, const mention *each, double middle[2]) {
    const location *where = &each->where;
    const mention *anchor =
        where->is >= AT_IN ? find_mention(plan->asked, where->anchors[0]) : NULL;
    const formation *near = anchor ? find_formation(plan, anchor->phrase) : NULL;
    middle[0] = middle[1] = 0;
    if (is_side(where->is)) {
        direction_of(where->is, middle);
        const double out = (middle[0] != 0 && middle[1] != 0 ? 0.72 : 0.55) * plan->reach;
        middle[0] *= out;
        middle[1] *= out;
        return 0.4 * plan->reach;
    }
    if (near && near->count == 1 && !is_line(near->like) && !is_seaboard(near->like)) {
        memcpy(middle, near->at[0], sizeof near->at[0]);
        return near->radius + 0.2 * plan->reach;
    }
    if (anchor && anchor->about == TOPIC_STRUCTURE && anchor->where.is < AT_IN) {
        const double radius = find_circle(plan, anchor, middle);
        return radius + (0.05 + 0.05 * fmin(count_asked(each), 6)) * plan->reach;
    }
    bool is_centred = where->is == AT_CENTRE;
    EACH_MENTION(other, plan->asked) {
        is_centred |= !where->is && other->about == TOPIC_STRUCTURE && other->where.is >= AT_IN &&
                      each->count == 1 && is_one_of(other->where.anchors[0], each->phrase);
    }
    return is_centred ? (0.1 + 0.05 * fmin(count_asked(each), 5)) * plan->reach
                      : 0.93 * fmax(plan->reach, FRAME_REACH * plan->unit);
}

/// Where there is no water, a wreck is stranded.
static bool is_afloat(const brief *plan, const piece *like) {
    bool has_water = !plan->is_new || plan->has_coast;
    EACH_FORMATION(each, plan) {
        has_water |= each->like->test == TEST_LAKE;
    }
    return lies_in_water(like) && has_water;
}

static void add_landmark(text *into, const brief *plan, const mention *each, int laxity) {
    const int count = (int)fmin(count_asked(each), 100);
    double middle[2];
    double radius = find_circle(plan, each, middle);
    radius = laxity == 2 && (count > 1 || each->where.is > AT_CENTRE)
                 ? fmax(radius, 0.8 * plan->reach)
                 : radius;
    const location_kind at = each->where.is;
    text_add(into, ", \"count\": %d, \"at\": [%ld, %ld], \"within\": %.0f", count,
             lround(middle[0]), lround(middle[1]), radius);
    if (count > 1) {
        text_add(into, ", \"apart\": %.0f",
                 (laxity > 0                         ? 0.1
                  : at >= AT_COAST || plan->sea > 50 ? 0.35
                                                     : 0.8) *
                     radius / sqrt(count));
    }
    const bool is_wet = is_afloat(plan, each->like);
    // The lowest ground of any recipe is its coast.
    if (at == AT_HIGH || at == AT_LOW || (at == AT_COAST && !plan->is_new && !is_wet)) {
        text_add(into, ", \"prefer\": \"%sheight\"", at == AT_HIGH ? "" : "-");
    } else if (laxity < 2 && !is_wet) {
        text_add(into, ",\n      \"where\": \"slope < 0.35");
        if (!at && laxity == 0 && plan->low > 0 && top_of(plan) > STEEP_TOP &&
            find_topic(plan->asked, TOPIC_ROADS, true)) {
            // No road could climb to a summit.
            text_add(into, " and height < %.3g", plan->low);
        } else if (at > AT_CENTRE) {
            text_add(into, " and ");
            add_rule(into, plan, &each->where, true);
        }
        text_add(into, "\"");
    }
}

void name_structure(const brief *plan, const mention *each, char name[NAME_BYTES]) {
    int nth = 1;
    EACH_MENTION(other, plan->asked) {
        nth += other < each && other->like == each->like && other->where.is && each->where.is &&
               plan->is_new;
    }
    snprintf(name, NAME_BYTES, nth > 1 ? "%.32s_%d" : "%s", each->like->name, nth);
}

static void add_structure(sections *all, const brief *plan, const mention *each, int laxity) {
    const piece *like = each->like;
    const bool is_ring = plan->kind == WORLD_RING;
    json_t *fragment = json_object_get(like->recipe, is_ring ? "from_the_side" : "structure");
    char name[NAME_BYTES];
    name_structure(plan, each, name);
    if (!fragment || has_entry(all, SECTION_STRUCTURES, name)) {
        return;
    }
    const binding bound = {.name = like->name};
    add_fragments(all, SECTION_TILES, like, &bound);
    text *into = next_entry(all, SECTION_STRUCTURES, like->description);
    text_add(into, "{ \"name\": \"%s\", \"color\": \"%s\"", name, like->color);
    if (is_ring && laxity < MOST_LAXITY) {
        const int count = (int)fmin(count_asked(each), 100);
        text_add(into, ", \"count\": %d", count);
        if (count > 1 && laxity == 0) {
            text_add(into, ", \"apart\": %.0f", fmin(plan->circumference / count / 3, 1e4));
        }
    } else if (is_ring) {
        // Only some tries find level ground.
        text_add(into, ", \"spacing\": %.0f",
                 fmin(fmax(plan->circumference / count_asked(each) / 5, 100), 1e9));
    } else if (laxity == MOST_LAXITY) {
        text_add(into, ", \"spacing\": %.0f",
                 fmax(1.4 * plan->reach / sqrt(count_asked(each)), 400));
    } else {
        add_landmark(into, plan, each, laxity);
    }
    json_t *keys = check_alloc(json_copy(fragment));
    if (!is_afloat(plan, like)) {
        json_object_del(keys, "habitat");
        json_object_del(keys, "water_depth");
    }
    add_members(into, keys, &bound);
    json_decref(keys);
    text_add(into, " }");
    json_t *underground = json_object_get(like->recipe, "underground");
    if (underground && !is_ring && all->more.length == 0) {
        text_add(&all->more, ",\n  \"underground\": ");
        add_fragment(&all->more, underground, &bound);
    }
}

static void add_resource(sections *all, const brief *plan, const mention *each) {
    const piece *like = each->like;
    json_t *ore = json_object_get(like->recipe, "ore");
    json_t *fragment = json_object_get(like->recipe, "resource");
    const bool is_ring = plan->kind == WORLD_RING;
    const binding bound = {.name = like->name};
    if (!fragment || has_entry(all, SECTION_TILES, like->name)) {
        return;
    }
    add_tile(all, like->name, like->ground, like->color, ore != NULL);
    if (ore && (is_ring || plan->has_caves)) {
        text *into = next_entry(all, SECTION_ORES, NULL);
        text_add(into, "{ \"tile\": \"%s\"", like->name);
        add_members(into, ore, &bound);
        text_add(into, " }");
    }
    if (ore && is_ring) {
        return;
    }
    const amount how_much = each->said.how_much;
    text *into = next_entry(all, SECTION_RESOURCES, like->description);
    text_add(into, "{ \"name\": \"%s\", \"tile\": \"%s\", \"density\": %.2g", like->name,
             like->name,
             like->share / 100 *
                 (how_much == AMOUNT_FEW    ? 0.3
                  : how_much >= AMOUNT_LOTS ? 3
                                            : 1) *
                 (plan->kind == WORLD_TERRAIN ? 1 : 4));
    if (each->where.is && !is_ring) {
        text_add(into, ", \"where\": \"");
        add_rule(into, plan, &each->where, true);
        text_add(into, "\"");
    }
    add_members(into, is_ring ? NULL : fragment, &bound);
    text_add(into, " }");
}

static void add_caves(sections *all, const brief *plan) {
    const mention *asked = find_topic(plan->asked, TOPIC_CAVES, true);
    const bool is_ring = plan->kind == WORLD_RING;
    if (!asked) {
        // A ring's ores need the section, but no passage.
        text_add(&all->caves, "\"entrances\": 0");
        return;
    }
    const amount how_much = asked->said.how_much;
    text_add(&all->caves,
             "\"spacing\": %d, \"depth\": %.0f, \"caverns\": { \"amount\": %.2g }, \"entrances\": ",
             is_ring ? 400 : 256,
             (is_ring ? 170 : 72) * exp2(fmin(fmax(2 * asked->said.height, -1), 1)),
             asked->said.size > 0 ? 0.9 : 0.5);
    if (asked->where.is && !is_ring) {
        text_add(&all->caves, "\"");
        add_rule(&all->caves, plan, &asked->where, true);
        text_add(&all->caves, "\"");
    } else {
        text_add(&all->caves, "%g",
                 how_much == AMOUNT_FEW    ? 0.3
                 : how_much >= AMOUNT_LOTS ? 1
                                           : 0.8);
    }
}

void add_roads(sections *all, const brief *plan, const char *between) {
    text_add(next_entry(all, SECTION_ROADS, NULL),
             "{ \"name\": \"road\", \"between\": [%s], \"longest\": %.0f, \"grade\": %g, "
             "\"width\": %d, \"color\": \"#b39a70\" }",
             between, fmin(1.9 * fmax(plan->reach, FRAME_REACH * plan->unit), 12000),
             top_of(plan) > STEEP_TOP ? 0.4 : 0.22, plan->kind == WORLD_TILES ? 3 : 6);
}

void add_part_entries(sections *all, const brief *plan, const mention *each, int laxity) {
    if (each->about == TOPIC_STRUCTURE) {
        add_structure(all, plan, each, laxity);
    } else if (each->about == TOPIC_RESOURCE) {
        add_resource(all, plan, each);
    }
    if (all->caves.length == 0 &&
        (each->about == TOPIC_CAVES || all->entries[SECTION_ORES].length > 0)) {
        add_caves(all, plan);
    }
}

void add_content(sections *all, const brief *plan, int laxity) {
    text sites = {0};
    EACH_MENTION(each, plan->asked) {
        const size_t length = all->entries[SECTION_STRUCTURES].length;
        if (is_wanted(each)) {
            add_part_entries(all, plan, each, laxity);
        }
        if (all->entries[SECTION_STRUCTURES].length > length && !is_afloat(plan, each->like)) {
            char name[NAME_BYTES];
            name_structure(plan, each, name);
            text_add(&sites, "%s\"%s\"", sites.length ? ", " : "", name);
        }
    }
    if (sites.length > 0 && plan->kind != WORLD_RING &&
        find_topic(plan->asked, TOPIC_ROADS, true)) {
        add_roads(all, plan, sites.bytes);
    }
    free(sites.bytes);
}
