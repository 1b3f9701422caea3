// Adding formations, structures, resources, roads, caves and placed ground to any recipe, and
// taking them away. Each is measured as it would be in a new world, and undone unless it is met.
#include "prompt/claims.h"
#include "prompt/compile.h"
#include "prompt/content.h"
#include "prompt/edit/changes.h"
#include "prompt/layout.h"
#include "render/world.h"

#include <math.h>
#include <stdlib.h>

/// The height for which a `shore` of 1 stands, in metres, where a formation lies over another
/// recipe.
enum { SHORE_HEIGHT = 120 };

void append_to(text *source, const char *key, const char *brackets, const text *lines) {
    node *root = NULL;
    parse_source(source, &root);
    const bool is_ores = strcmp(key, "ores") == 0;
    const node *owner = is_ores ? member_of(root, "caves") : root;
    const node *parent = member_of(owner, key);
    text member = {0};
    text_add(&member, "  \"%s\": %c\n%s\n  %c", key, brackets[0], lines->bytes, brackets[1]);
    append_child(source, parent ? parent : owner, parent ? lines->bytes : member.bytes);
    free(member.bytes);
    fwl_syntax_destroy(root);
}

/// Adds members that each follow a comma and a new line, unless the recipe has the `key`.
static void append_members(text *source, const char *key, const text *members) {
    node *root = NULL;
    parse_source(source, &root);
    if (members->length > 0 && !member_of(root, key)) {
        append_child(source, root, members->bytes + strlen(",\n"));
    }
    fwl_syntax_destroy(root);
}

/// Takes out of new entries those that the recipe has: they are one to a line.
static void drop_known(const editor *edit, section key, text *entries) {
    EACH_CHILD(each, member_of(edit->root, SECTION_KEYS[key])) {
        text start = {0};
        text_add(&start, "    { \"name\": \"%s\"", string_in(each, "name"));
        const char *found = entries->length ? strstr(entries->bytes, start.bytes) : NULL;
        if (found) {
            const size_t at = (size_t)(found - entries->bytes);
            const size_t end = at + strcspn(found, "\n");
            replace_span(
                entries,
                end < entries->length ? (span){at, end + 1} : (span){at - (at ? 2 : 0), end}, "");
        }
        free(start.bytes);
    }
}

text with_sections(const editor *edit, sections *all) {
    text made = copy_text(&edit->source);
    text caves = {0};
    write_caves(&(sections){.caves = all->caves}, &caves);
    append_members(&made, "caves", &caves);
    append_members(&made, "underground", &all->more);
    drop_known(edit, SECTION_TILES, &all->entries[SECTION_TILES]);
    drop_known(edit, SECTION_MATERIALS, &all->entries[SECTION_MATERIALS]);
    for (section key = 0; key < SECTION_COUNT; key++) {
        const bool is_paint = key == SECTION_MATERIALS && !member_of(edit->root, "materials");
        if (all->entries[key].length > 0 && !is_paint) {
            append_to(&made, SECTION_KEYS[key], key == SECTION_FIELDS ? "{}" : "[]",
                      &all->entries[key]);
        }
    }
    free(caves.bytes);
    sections_release(all);
    return made;
}

static const node *field_of(const editor *edit, const char *name) {
    return member_of(member_of(edit->root, "fields"), name);
}

brief brief_of(const editor *edit, const intent *asked) {
    brief plan = default_brief();
    const node *frame = field_of(edit, "frame");
    plan.asked = asked;
    plan.kind = is_ring(edit->now.world) ? WORLD_RING
                : member_of(edit->root, "water_tile") && !member_of(edit->root, "materials")
                    ? WORLD_TILES
                    : WORLD_TERRAIN;
    plan.unit = length_unit(plan.kind);
    plan.reach = FRAME_REACH * plan.unit * (field_of(edit, "island") ? 0.7 : 1);
    plan.is_framed = is_number(frame);
    plan.sea = 0;
    plan.circumference = edit->now.info.circumference;
    plan.has_caves = member_of(edit->root, "caves") || find_topic(asked, TOPIC_CAVES, true);
    for (uint32_t n = 0; n < edit->now.biome_count && n < MOST_BIOMES - 1; n++) {
        const char *name = entry_name(edit->now.world, FWL_KIND_BIOME, n);
        plan.biomes[plan.count++] = make_biome(name, find_piece(edit->job->pieces, name));
    }
    plan.amplitude = 1;
    plan.amplitude = relief_of(&edit->now, NULL) / height_unit(plan.kind) / top_of(&plan);
    return plan;
}

/// As an overlay, a formation reshapes whatever ground is there.
static void add_formation(const editor *edit, sections *all, const brief *plan,
                          const formation *each) {
    const piece *like = each->like;
    binding bound = bind_formation(plan, each, 1);
    // A country that is alike everywhere has no frame for a line to end at.
    bound.reach *= is_line(like) && !plan->is_framed ? (double)WIDEST_REACH / FRAME_REACH : 1;
    json_t *land = json_object_get(like->recipe, "land");
    json_t *when = json_object_get(like->recipe, "when");
    const double scale = SHORE_HEIGHT * height_unit(plan->kind);
    add_fragments(all, SECTION_FIELDS, like, &bound);
    if (land && !field_of(edit, "shore")) {
        text_add(next_entry(all, SECTION_FIELDS, "To a formation, all is far inland."),
                 "\"shore\": 1");
    }
    if (!field_of(edit, "frame")) {
        text_add(next_entry(all, SECTION_FIELDS, NULL), "\"frame\": %.0f",
                 FRAME_REACH * plan->unit);
    }
    char before[80];
    snprintf(before, sizeof before, land ? "height" : "((height - %g) / %g)",
             edit->now.info.sea_level, scale);
    bound.before = before;
    const bool is_channel = is_line(like) && !land;
    const double foot = each->radius * (like->test == TEST_RISE ? 1.3 : is_channel ? 9 : 2.2);
    // Where it would end in a step, it eases back into the ground that was there.
    const bool eases = like->test != TEST_RISE && !is_seaboard(like);
    text fragment = {0};
    text height = {0};
    add_fragment(&fragment, land ? land : json_object_get(like->recipe, "shore"), &bound);
    text_add(&height, eases ? "lerp(height, " : "");
    if (!land) {
        text_add(&height, "%g + %g * ", edit->now.info.sea_level, scale);
    }
    text_add(&height, "%.*s", (int)fragment.length - 2, fragment.bytes + 1);
    if (eases) {
        text_add(&height, ", smoothstep(%.0f, %.0f, %s))", foot,
                 (is_channel ? 0.6 : 1.1) * each->radius, each->name);
    }
    free(fragment.bytes);
    for (int is_foot = !when; is_foot < 2; is_foot++) {
        text *into = next_entry(all, SECTION_OVERLAYS, NULL);
        text_add(into, "{ \"name\": \"%s%s\", \"color\": \"%s\", \"when\": ", each->name,
                 is_foot && when ? "_foot" : "", like->color);
        if (!is_foot) {
            add_fragment(into, when, &bound);
        } else if (is_seaboard(like)) {
            text_add(into, "\"%s < 0.1\"", each->name);
        } else {
            text_add(into, "\"%s < %.0f\"", each->name, foot);
        }
        text_add(into, ",\n      \"height\": \"%s\" }", height.bytes);
    }
    if (when) {
        add_paint(all, plan, each->name, like, like->color, &bound);
    }
    free(height.bytes);
}

brief_biome make_added_biome(const editor *edit, const piece *like) {
    const char *name = like ? like->name : "ground";
    brief_biome biome = make_biome(name, like);
    if (object_of_biome(edit->root, biome.name)) {
        snprintf(biome.name, sizeof biome.name, "more_%.32s", name);
    }
    return biome;
}

static void add_placed_ground(const editor *edit, sections *all, brief *plan, const mention *each) {
    const piece *like = choose_piece(edit->job->pieces, each->phrase, plan->kind, "");
    brief_biome biome = make_added_biome(edit, like);
    text *into = next_entry(all, SECTION_OVERLAYS, like ? like->description : NULL);
    text_add(into, "{ \"name\": \"%s\", \"color\": \"%s\", \"when\": \"", biome.name, biome.color);
    add_rule(into, plan, &each->where, false);
    text_add(into, " and water == 0\"");
    if (like && like->kind == PIECE_LANDFORM && each->where.is <= AT_MERIDIAN) {
        // It rises from the coast, which height alone cannot find in a flat world, and from
        // formations.
        text_add(into, ",\n      \"height\": \"height + %s",
                 field_of(edit, "inland") && field_of(edit, "coastal")
                     ? "inland"
                     : "smoothstep(0, 20, height)");
        EACH_FORMATION(shape, plan) {
            if (!is_seaboard(shape->like) && field_of(edit, shape->name)) {
                text_add(into, " * smoothstep(%.0f, %.0f, %s)", shape->radius, 2 * shape->radius,
                         shape->name);
            }
        }
        text_add(into, " * smoothstep(0, %.0f, ", 0.2 * plan->reach);
        add_depth_within(into, plan, each->where.is, false);
        text_add(into, ") * ");
        add_relief_expression(into, biome.name, &biome.land,
                              biome.land.height / 100 * DEFAULT_AMPLITUDE *
                                  height_unit(plan->kind));
        text_add(into, "\"");
        text *field = next_entry(all, SECTION_FIELDS, NULL);
        text_add(field, "\"%s_relief\": ", biome.name);
        add_relief_noise(field, &biome.land, plan->unit);
    }
    text_add(into, " }");
    add_cover(edit, all, plan, &biome);
}

void add_cover(const editor *edit, sections *all, const brief *plan, const brief_biome *biome) {
    if (!field_of(edit, "mottle") && member_of(edit->root, "materials") && biome->like &&
        biome->like->recipe) {
        add_mottle(all, plan);
    }
    if (biome->like && plan->kind == WORLD_TERRAIN && member_of(edit->root, "materials")) {
        add_fragments(all, SECTION_FIELDS, biome->like, &(binding){.name = biome->name});
    }
    add_paint(all, plan, biome->name, biome->like, biome->color, &(binding){.name = biome->name});
    if (member_of(edit->root, "resources") && biome->like && biome->like->plant) {
        add_own_plant(all, plan, biome);
    }
}

/// Roads join all the structures that stand on land.
static void join_structures(const editor *edit, sections *all, const brief *plan) {
    text sites = {0};
    EACH_CHILD(each, member_of(edit->root, "structures")) {
        if (!member_of(each, "habitat")) {
            text_add(&sites, "%s", sites.length ? ", " : "");
            text_add_string(&sites, string_in(each, "name"));
        }
    }
    if (sites.length > 0 && !member_of(edit->root, "roads")) {
        add_roads(all, plan, sites.bytes);
    }
    free(sites.bytes);
}

/// @return The recipe without its roads or caves. A formation's distance becomes too great to
/// matter.
static text without(const editor *edit, const mention *each) {
    text made = copy_text(&edit->source);
    if (each->about == TOPIC_ROADS || each->about == TOPIC_CAVES) {
        remove_child(&made, edit->root,
                     member_of(edit->root, each->about == TOPIC_ROADS ? "roads" : "caves"));
    } else if (each->about == TOPIC_FORMATION && each->like && field_of(edit, each->like->name)) {
        set_member(&made, member_of(edit->root, "fields"), each->like->name, "1000000");
    }
    return made;
}

/// What the recipe has already changes in number: "five temples", "two more towers".
static bool recount(const editor *edit, mention *each, text *made) {
    const node *entry =
        each->like ? named_in(member_of(edit->root, "structures"), each->like->name) : NULL;
    const node *count = member_of(entry, "count");
    if (!entry) {
        return false;
    }
    *made = copy_text(&edit->source);
    if (is_number(count)) {
        // "Connect the villages" asks for no more of them.
        const double wanted = !each->has_article ? count->number
                              : each->said.more == 0
                                  ? each->count
                                  : count->number + copysign(each->count, each->said.more);
        each->count = (int)fmin(fmax(wanted, 1), 100);
        set_member(made, entry, "count", "%d", each->count);
    }
    return true;
}

/// A density is by biome, so the overlay round a formation would be bare. It gets the plants of the
/// commonest biome.
static void keep_plants(const editor *edit, const formation *shape, text *made) {
    char foot[2 * NAME_BYTES];
    snprintf(foot, sizeof foot, "%s%s", shape->name,
             json_object_get(shape->like->recipe, "when") ? "_foot" : "");
    const char *commonest = "";
    double most = -1;
    for (uint32_t n = 0; n < edit->now.biome_count; n++) {
        const char *name = entry_name(edit->now.world, FWL_KIND_BIOME, n);
        const double share = measure_biome(&edit->now, name, true);
        commonest = share > most ? name : commonest;
        most = fmax(most, share);
    }
    node *root = NULL;
    EACH_CHILD(each, member_of(edit->root, "resources")) {
        const node *density = member_of(member_of(each, "density"), commonest);
        if (is_number(density)) {
            parse_source(made, &root);
            const node *entry = named_in(member_of(root, "resources"), string_in(each, "name"));
            set_member(made, member_of(entry, "density"), foot, "%g", density->number);
        }
    }
    fwl_syntax_destroy(root);
}

static text with_part(const editor *edit, brief *plan, mention *each, int laxity) {
    text made = {0};
    if (!is_wanted(each)) {
        return without(edit, each);
    }
    if (recount(edit, each, &made)) {
        return made;
    }
    const bool is_there = each->about == TOPIC_RESOURCE && each->like &&
                          named_in(member_of(edit->root, "tiles"), each->like->name);
    if (is_there || each->said.more < 0 || (each->about == TOPIC_FORMATION && each->is_definite)) {
        return copy_text(&edit->source);
    }
    sections all = {0};
    if (each->where.is && each->about == TOPIC_GROUND && !field_of(edit, "wander")) {
        add_wander(&all, plan);
    }
    if (each->about == TOPIC_GROUND) {
        add_placed_ground(edit, &all, plan, each);
    } else if (each->about == TOPIC_ROADS) {
        join_structures(edit, &all, plan);
    } else {
        add_part_entries(&all, plan, each, laxity);
    }
    EACH_FORMATION(shape, plan) {
        if (shape->asked == each && !field_of(edit, "mottle")) {
            add_mottle(&all, plan);
        }
        if (shape->asked == each) {
            add_formation(edit, &all, plan, shape);
        }
    }
    made = with_sections(edit, &all);
    EACH_FORMATION(shape, plan) {
        if (shape->asked == each) {
            keep_plants(edit, shape, &made);
        }
    }
    return made;
}

static double reach_of(const brief *plan) {
    return FRAME_REACH * plan->unit;
}

static bool change_part(editor *edit, brief *plan, mention *each) {
    const mention asked = *each;
    text made = {0};
    census *taken = NULL;
    for (int laxity = 0;
         laxity < MOST_LAXITY && (!taken || taken->error.status == FWL_ERROR_UNSATISFIED);
         laxity++) {
        census_destroy(taken);
        free(made.bytes);
        *each = asked;
        made = with_part(edit, plan, each, laxity);
        taken = census_create(&made, edit->job->seed, reach_of(plan));
    }
    const bool is_same = strcmp(made.bytes, edit->source.bytes) == 0;
    const char *problem = taken->error.status ? taken->error.cause
                          : !is_same || (each->is_definite && each->said.is_added) ? NULL
                          : is_wanted(each) ? "found no way to change it so"
                                            : "found nothing of that name to remove";
    if (problem) {
        report_part(edit->job, each->words, each->phrase, PART_MISSED, problem);
    }
    const bool is_met = !problem && check_part(edit->job, plan, taken, each);
    census_destroy(taken);
    if (!is_met || is_same) {
        free(made.bytes);
        return false;
    }
    if (each->like) {
        note(edit->job->used, "%s", each->like->name);
    }
    return try_text(edit, made);
}

bool is_addition(const mention *each) {
    return !each->said.is_kept &&
           (is_content(each) || (each->about == TOPIC_GROUND && each->where.is));
}

bool change_parts(editor *edit, intent *asked) {
    bool has_any = false;
    EACH_MENTION(each, asked) {
        has_any |= is_addition(each);
    }
    if (!has_any) {
        return false;
    }
    brief plan = brief_of(edit, asked);
    EACH_PART(each, asked) {
        // A tall world has mountains, whatever its biomes are called.
        if (each->where.is == AT_IN && is_one_of(each->where.anchors[0], "mountain|hill") &&
            top_of(&plan) > DEFAULT_AMPLITUDE &&
            !holds_phrase(edit->biomes.bytes, each->where.anchors[0]) &&
            !field_of(edit, each->where.anchors[0])) {
            each->where.is = AT_HIGH;
        }
    }
    // A second of a kind keeps clear of the first, and has a name of its own.
    EACH_PART(each, asked) {
        if (each->about == TOPIC_FORMATION && is_wanted(each) && !each->where.is &&
            field_of(edit, each->like->name)) {
            each->where.is = AT_NORTH_EAST;
        }
    }
    place_formations(&plan);
    for (formation *each = plan.formations; each < plan.formations + plan.formation_count; each++) {
        for (char letter = 'b'; letter <= 'z' && (field_of(edit, each->name) ||
                                                  object_of_biome(edit->root, each->name));
             letter++) {
            snprintf(each->name, sizeof each->name, "%.32s_%c", each->like->name, letter);
        }
    }
    bool has_changed = false;
    // Caves come before their ores, and structures before their roads.
    static const topic order[] = {TOPIC_FORMATION, TOPIC_GROUND, TOPIC_CAVES, TOPIC_STRUCTURE,
                                  TOPIC_RESOURCE,  TOPIC_ROADS,  TOPIC_PLANTS};
    for (size_t n = 0; n < sizeof order / sizeof *order; n++) {
        EACH_PART(each, asked) {
            if (each->about == order[n] && is_addition(each) &&
                !(each->like && each->like->means && each->about == TOPIC_RESOURCE)) {
                has_changed |= change_part(edit, &plan, each);
            }
        }
    }
    return has_changed;
}
