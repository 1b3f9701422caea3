// The expression that holds in a location.
#include "prompt/content.h"
#include "prompt/layout.h"
#include "prompt/parser.h"

#include <math.h>

void add_wander(sections *all, const brief *plan) {
    text_add(
        next_entry(all, SECTION_FIELDS, "Added to a distance, this bends a border."),
        "\"wander\": { \"noise\": \"perlin\", \"scale\": %.0f, \"octaves\": 7, \"gain\": 0.56, "
        "\"range\": [%.0f, %.0f] }",
        0.45 * plan->reach, -0.3 * plan->reach, 0.3 * plan->reach);
}

void add_mottle(sections *all, const brief *plan) {
    text_add(
        next_entry(all, SECTION_FIELDS, NULL),
        "\"mottle\": { \"noise\": \"perlin\", \"scale\": %.0f, \"octaves\": 6, \"gain\": 0.6 }",
        260 * plan->unit);
}

static bool is_by_river(const brief *plan, const location *where) {
    return where->is >= AT_IN && where->is != AT_BETWEEN && plan->asked->rivers.phrase[0] &&
           is_wanted(&plan->asked->rivers) && is_one_of(where->anchors[0], RIVER_PHRASES);
}

bool needs_ground(const brief *plan, const location *where) {
    // A hollow's own biome would hide what lies in it.
    const formation *around = where->is == AT_IN ? find_formation(plan, where->anchors[0]) : NULL;
    return where->is == AT_HIGH || where->is == AT_LOW || is_by_river(plan, where) ||
           (around && around->like->test == TEST_HOLLOW && has_own_biome(plan, around));
}

static bool has_middle(const brief *plan) {
    bool found = false;
    EACH_BIOME(biome, plan) {
        const location_kind at = biome->where ? biome->where->is : AT_ANY;
        found |= at == AT_BETWEEN || at == AT_EQUATOR || at == AT_MERIDIAN;
    }
    return found;
}

bool has_country(const brief *plan) {
    bool found = false;
    EACH_MENTION(each, plan->asked) {
        found |= is_broad_ground(each) && !each->where.is && each->said.how_much != AMOUNT_FEW &&
                 each->said.how_much != AMOUNT_SOME;
    }
    return found && plan->is_new;
}

/// The radius of the centre, as a share of the reach. An island has no corners to add to the rest.
static double centre_of(const brief *plan) {
    return plan->reach < FRAME_REACH * plan->unit ? 0.53 : 0.42;
}

/// What lies round the centre leaves the sides to any ground that is put there.
static void add_surround(text *into, const brief *plan, const mention *anchor, bool of_site) {
    const char *wander = of_site ? "" : " - wander";
    const bool is_clearing = anchor->about == TOPIC_STRUCTURE && anchor->count == 1 && !of_site;
    // A clearing bends as the sides do, so that none reaches into it.
    text_add(into, "hypot(x, y)%s > %.0f", is_clearing ? " + wander" : wander,
             (is_clearing ? 0.13 : centre_of(plan)) * plan->reach);
    EACH_BIOME(biome, plan) {
        if (!of_site && biome->where && is_side(biome->where->is)) {
            text_add(into, " and (hypot(x, y)%s < %.0f or ", wander,
                     (is_clearing ? 0.6 : 0.7) * plan->reach);
            add_depth_within(into, plan, biome->where->is, false);
            text_add(into, " < 0)");
        }
    }
}

void add_depth_within(text *into, const brief *plan, location_kind at, bool of_site) {
    const char *wander = of_site ? "" : " + wander";
    const double reach = plan->reach;
    if (is_side(at)) {
        double way[2];
        direction_of(at, way);
        const char *east = way[0] > 0 ? "x" : "-x";
        const char *north = way[1] > 0 ? "y" : "-y";
        if (way[0] != 0 && way[1] != 0) {
            text_add(into, "min(%s, %s)%s - %.0f", east, north, wander, 0.08 * reach);
        } else {
            text_add(into, "%s%s - %.0f", way[0] != 0 ? east : north, wander,
                     (of_site || has_middle(plan) ? 0.2
                      : has_country(plan)         ? 0.33
                                                  : 0.13) *
                         reach);
        }
    } else if (at == AT_CENTRE) {
        text_add(into, "%.0f - hypot(x, y)%s", (of_site ? 0.35 : centre_of(plan)) * reach, wander);
    } else if (at == AT_EDGE || at == AT_POLES) {
        text_add(into, "%s%s - %.0f", at == AT_EDGE ? "hypot(x, y)" : "abs(y)", wander,
                 0.72 * reach);
    } else {
        text_add(into, "%.0f - abs(%c%s)", 0.24 * reach, at == AT_MERIDIAN ? 'x' : 'y', wander);
    }
}

static void add_map_rule(text *into, const brief *plan, location_kind at, bool of_site) {
    add_depth_within(into, plan, at, of_site);
    text_add(into, " > 0");
}

static void add_relation(text *into, const brief *plan, const location *where, bool of_site) {
    const mention *anchor = find_mention(plan->asked, where->anchors[0]);
    const formation *bed = is_by_river(plan, where) ? find_riverbed(plan) : NULL;
    const formation *near = bed ? bed : find_formation(plan, where->anchors[0]);
    const location_kind side = anchor ? anchor->where.is : AT_ANY;
    const size_t start = into->length;
    if (!anchor && is_one_of(where->anchors[0], "lake|pond|water|" RIVER_PHRASES)) {
        text_add(into, is_one_of(where->anchors[0], RIVER_PHRASES) ? "river_distance < 100"
                                                                   : "height < 12");
    } else if (where->is == AT_BETWEEN) {
        add_map_rule(into, plan,
                     side == AT_NORTH || side == AT_SOUTH ? AT_EQUATOR
                     : side == AT_EAST || side == AT_WEST ? AT_MERIDIAN
                                                          : AT_CENTRE,
                     of_site);
    } else if (near && (bed || near->like->test == TEST_CHANNEL)) {
        text_add(into, "%s%s < %.0f", near->name, of_site ? "" : " + 0.3 * wander",
                 0.09 * plan->reach);
    } else if (is_by_river(plan, where)) {
        text_add(into, "river_distance < %.0f", fmax(140 * plan->unit, 30));
    } else if (near && !is_seaboard(near->like)) {
        const bool is_within = where->is == AT_IN && near->like->test != TEST_LAKE;
        text_add(into, "%s%s < %.0f", near->name, of_site ? "" : " + 0.6 * wander",
                 is_within ? (of_site ? 0.6 : 1) * near->radius
                           : near->radius + (of_site                  ? 0.06
                                             : near->count > 1        ? 0.12
                                             : where->is == AT_AROUND ? 0.45
                                                                      : 0.3) *
                                                plan->reach);
    } else if (where->is == AT_AROUND && side == AT_CENTRE) {
        add_surround(into, plan, anchor, of_site);
    } else if ((!anchor || anchor->about == TOPIC_GROUND) && of_site) {
        EACH_BIOME(biome, plan) {
            if (biome_answers(biome, where->anchors[0])) {
                text_add(into, "%sbiome(%s)", into->length > start ? " or " : "(", biome->name);
            }
        }
        text_add(into, into->length > start ? ")" : "true");
    } else if (side && side < (of_site ? AT_IN : AT_HIGH)) {
        add_rule(into, plan, &anchor->where, of_site);
    } else {
        text_add(into, "true");
    }
}

void add_rule(text *into, const brief *plan, const location *where, bool of_site) {
    const double top = top_of(plan) * height_unit(plan->kind);
    if (where->is >= AT_IN) {
        add_relation(into, plan, where, of_site);
    } else if (!plan->is_new && (where->is == AT_COAST || where->is == AT_INLAND)) {
        // Any recipe's coast is low.
        text_add(into, "height %c %.3g", where->is == AT_COAST ? '<' : '>', 0.04 * top);
    } else if (where->is == AT_COAST) {
        text_add(into, of_site ? "shore < 0.06" : "shore < 0.13");
    } else if (where->is == AT_INLAND) {
        text_add(into, of_site ? "shore > 0.25" : "shore + wander / %.0f > %g", 4 * plan->reach,
                 has_country(plan) ? 0.38
                 : plan->sea == 0  ? 0.3
                                   : 0.15);
    } else if (where->is == AT_HIGH || where->is == AT_LOW) {
        const bool is_high = where->is == AT_HIGH;
        text_add(into, "height");
        if (!of_site) {
            text_add(into, " + %.2g * wander", 0.25 * top / plan->reach);
        }
        text_add(into, " %c %.3g", is_high ? '>' : '<',
                 plan->high > 0 ? (is_high ? plan->high : plan->low)
                                : (is_high ? 0.48 : 0.2) * top);
    } else {
        add_map_rule(into, plan, where->is, of_site);
    }
}
