// What the parts of a request come to together: which are formations, and what else they need.
#include "prompt/coast.h"
#include "prompt/content.h"
#include "prompt/fitting.h"
#include "prompt/layout.h"
#include "prompt/parser.h"

#include <math.h>
#include <string.h>

int count_asked(const mention *each) {
    const amount how_much = each->said.how_much;
    const double usual = each->like->count;
    return each->count > 0           ? each->count
           : how_much == AMOUNT_FEW  ? 3
           : how_much >= AMOUNT_LOTS ? (int)fmin(2.5 * usual, 14)
                                     : (int)usual;
}

static bool is_anchor(const intent *asked, const mention *thing, location_kind least) {
    bool found = false;
    EACH_MENTION(each, asked) {
        found |= each->where.is >= least && (strcmp(each->where.anchors[0], thing->phrase) == 0 ||
                                             strcmp(each->where.anchors[1], thing->phrase) == 0);
    }
    return found;
}

static bool is_framed(const intent *asked) {
    bool found = asked->rivers.where.is != AT_ANY;
    EACH_MENTION(each, asked) {
        found |= is_wanted(each) &&
                 (each->where.is || (is_content(each) && each->about != TOPIC_PLANTS));
    }
    return found && asked->kind != WORLD_RING;
}

static bool has_course(const piece *like) {
    return json_object_get(like->recipe, "rain") != NULL;
}

void unmake_formation(const library *pieces, mention *each) {
    for (const piece *other = pieces->pieces; other < pieces->pieces + pieces->count; other++) {
        if (each->about == TOPIC_FORMATION && other->single &&
            is_one_of(each->phrase, other->words)) {
            each->about = is_ground(other) ? TOPIC_GROUND : TOPIC_GEOGRAPHY;
            each->like = other;
        }
    }
}

/// One river is a formation, unless a valley or a canyon has a course for it already, or it would
/// cut an island in two.
static void draw_river(const library *pieces, intent *asked) {
    mention *rivers = &asked->rivers;
    if ((rivers->count > 0 || (rivers->where.is && rivers->where.is <= AT_MERIDIAN)) &&
        !has_formation(asked, has_course) &&
        (rivers->where.is || !has_formation(asked, is_island)) && is_wanted(rivers) &&
        asked->count < MOST_MENTIONS) {
        asked->mentions[asked->count] = *rivers;
        make_formation(&asked->mentions[asked->count++], find_piece(pieces, "river_valley"));
        *rivers = (mention){.about = TOPIC_RIVERS};
    }
}

/// What belongs on a coast brings none to a world that has no sea, and a wreck none to a dry one.
static bool is_stranded(const intent *asked, const piece *like) {
    bool is_dry = false;
    EACH_MENTION(each, asked) {
        is_dry |= is_wanted(each) && each->like && is_one_of("dry", each->like->tags);
    }
    return like->usual_place == AT_COAST &&
           (find_topic(asked, TOPIC_SEA, false) || (is_dry && lies_in_water(like)));
}

static void choose_formations(const library *pieces, intent *asked) {
    EACH_PART(each, asked) {
        const location_kind at = each->where.is;
        if (asked->kind == WORLD_RING) {
            unmake_formation(pieces, each);
        } else if (each->about == TOPIC_SEA && is_wanted(each) &&
                   (at == AT_CENTRE || at == AT_INLAND || at == AT_BETWEEN)) {
            // A sea that land encloses is a large lake.
            make_formation(each, find_piece(pieces, "lake"));
            each->where.is = at == AT_INLAND ? AT_CENTRE : at;
            each->said.size += at != AT_BETWEEN;
            each->count = 1;
        }
    }
    // The second pass is for what can no longer be left to noise, once there are formations.
    for (int pass = 0; pass < 2 && asked->kind != WORLD_RING; pass++) {
        EACH_PART(each, asked) {
            const piece *like = each->like;
            if (!like || !like->single || !is_wanted(each) || each->said.how_much == AMOUNT_EXACT) {
                continue;
            }
            const bool is_spot = like->kind == PIECE_OVERLAY || like->kind == PIECE_GEOGRAPHY;

            if (each->count > 0 || is_cut(pieces, like) ||
                (is_spot && (each->where.is || is_anchor(asked, each, AT_NEAR) ||
                             (pass > 0 && (like->sea > 50 ? is_framed(asked)
                                                          : (has_formation(asked, NULL) ||
                                                             find_topic(asked, TOPIC_SEA, false)) &&
                                                                like->sea < 30))))) {
                make_formation(each, find_piece(pieces, like->single));
            }
        }
    }
    if (asked->kind != WORLD_RING) {
        draw_river(pieces, asked);
    }
    EACH_PART(each, asked) {
        // Ore that is "down below" is in the rock.
        if (each->where.is == AT_LOW && each->like && json_object_get(each->like->recipe, "ore")) {
            each->where.is = AT_ANY;
        }
        // A lake has a shore of its own, so that it could never be far from water.
        if (each->like && each->like->test == TEST_LAKE && each->where.is == AT_INLAND) {
            each->where.is = AT_CENTRE;
        }
        if (each->like && !each->where.is && is_wanted(each) && asked->kind != WORLD_RING &&
            !is_stranded(asked, each->like)) {
            each->where.is = each->like->usual_place;
        }
    }
}

void choose_additions(const library *pieces, intent *asked, bool is_ring) {
    // "A river through the map" has a course of its own.
    if (!is_ring && asked->rivers.has_article) {
        draw_river(pieces, asked);
    }
    EACH_PART(each, asked) {
        if (is_ring) {
            unmake_formation(pieces, each);
        }
        const piece *like = each->like;
        if (each->where.is >= AT_IN &&
            (each->about == TOPIC_ROADS ||
             is_one_of(each->where.anchors[0], "cave|cavern|tunnel|road|ore"))) {
            each->where.is = AT_ANY;
        }
        if (each->about == TOPIC_CLIMATE &&
            (each->where.is || each->said.is_added || each->replaced[0]) && is_wanted(each) &&
            like && json_object_size(like->mix) > 0) {
            // A climate that is placed or added is the first ground of its mix.
            each->about = TOPIC_GROUND;
            like = each->like =
                find_piece(pieces, json_object_iter_key(json_object_iter(like->mix)));
            snprintf(each->phrase, sizeof each->phrase, "%s", like->name);
        }
        if ((each->about == TOPIC_SEA || is_one_of(each->phrase, SHORE_PHRASES)) &&
            is_side(each->where.is) && is_wanted(each) && !is_ring) {
            make_formation(each, like = find_piece(pieces, "seaboard"));
            each->count = 1;
        }
        if (each->replaced[0] && is_content(each)) {
            char denial[sizeof each->replaced + 4];
            snprintf(denial, sizeof denial, "no %s", each->replaced);
            add_implied(pieces, denial, each->words, asked);
        }
        // "More island" is an amount, but "an island" is one.
        const bool is_one =
            each->has_article || each->where.is ||
            (!is_wanted(each) && each->count == 1 && like && like->kind == PIECE_OVERLAY);
        if (like && like->single && !is_ring && !each->said.is_kept &&
            ((is_one && (each->count > 0 || like->kind > PIECE_LANDFORM)) ||
             (is_cut(pieces, like) && each->said.more > 0))) {
            make_formation(each, find_piece(pieces, like->single));
        } else if (like && like->means && each->about == TOPIC_RESOURCE && is_wanted(each)) {
            add_implied(pieces, like->means, each->words, asked);
        }
    }
}

/// "An island ... on the island" is one island.
static void merge_repeats(intent *asked) {
    size_t kept = 0;
    EACH_PART(each, asked) {
        mention *first = asked->mentions;
        // A revision may add one beside those that are there.
        const bool is_another = each->said.more > 0;
        while (first < asked->mentions + kept &&
               !(!is_another && first->like == each->like && first->about == each->about &&
                 is_content(each) && is_wanted(first) && is_wanted(each) &&
                 (!each->where.is || !first->where.is) && each->count <= (first->count > 0))) {
            first++;
        }
        if (first == asked->mentions + kept) {
            asked->mentions[kept++] = *each;
        } else {
            rename_anchors(asked, each->phrase, first->phrase);
            first->where = each->where.is ? each->where : first->where;
            first->said.size = first->said.size != 0 ? first->said.size : each->said.size;
            first->said.height = first->said.height != 0 ? first->said.height : each->said.height;
            first->count =
                each->count == 0 && each->said.how_much && !first->has_article ? 0 : first->count;
            first->said.how_much =
                first->said.how_much ? first->said.how_much : each->said.how_much;
        }
    }
    asked->count = kept;
}

static void give_side(mention *anchor, location_kind side) {
    if (anchor && !anchor->where.is && !is_content(anchor)) {
        anchor->where.is = side;
    }
}

/// Gives anchors the places that relations need, and drops relations that hold anyway.
static void settle_relation(const library *pieces, intent *asked, mention *each) {
    location *where = &each->where;
    mention *anchor = (mention *)find_mention(asked, where->anchors[0]);
    mention *other = (mention *)find_mention(asked, where->anchors[1]);
    const bool is_area = each->about <= TOPIC_CLIMATE;
    const bool of_area = anchor && anchor->about <= TOPIC_CLIMATE;
    const bool of_formation = anchor && anchor->about == TOPIC_FORMATION;
    const bool of_island =
        anchor && (of_formation ? is_island(anchor->like) : anchor->like && anchor->like->sea > 50);
    // What lies between lakes lies all over the land.
    const bool is_among = other && other->about == TOPIC_FORMATION && other->count == 0;
    if (where->is == AT_BETWEEN && anchor && other && anchor != other && !is_among) {
        give_side(anchor, is_side(other->where.is) ? opposite_side(other->where.is) : AT_WEST);
        give_side(other, is_side(anchor->where.is) ? opposite_side(anchor->where.is) : AT_EAST);
    } else if (of_island && of_formation && anchor->where.is && where->is == AT_IN && !is_area) {
        // An island that has a place is not all of the land.
        return;
    } else if (of_island || (anchor && (anchor->about == TOPIC_SEA ||
                                        (of_formation && anchor->like->test == TEST_SEA)))) {
        const bool is_ashore =
            (where->is != AT_IN || (!of_island && each->about == TOPIC_STRUCTURE)) &&
            each->about != TOPIC_SEA && !(each->like && is_island(each->like));
        where->is = is_ashore ? AT_COAST : AT_ANY;
    } else if (where->is == AT_AROUND && of_formation && has_course(anchor->like) &&
               anchor->like->test == TEST_HOLLOW) {
        // A valley that is enclosed is level ground in the middle.
        anchor->about = TOPIC_GROUND;
        anchor->like = find_piece(pieces, "meadow");
        anchor->where.is = AT_CENTRE;
        anchor->count = 0;
        snprintf(anchor->phrase, sizeof anchor->phrase, "meadow");
        snprintf(where->anchors[0], sizeof where->anchors[0], "meadow");
    } else if (where->is == AT_AROUND && of_area && !anchor->where.is && each->like &&
               each->like->kind == PIECE_LANDFORM) {
        // Heights that enclose a country leave it most of the frame.
        where->is = AT_EDGE;
    } else if (where->is == AT_AROUND && anchor && !of_formation && anchor != &asked->rivers) {
        const bool is_shore = anchor->like && anchor->like->lines_shore;
        anchor->where.is = anchor->where.is || is_shore ? anchor->where.is : AT_CENTRE;
    } else if (!anchor || anchor == each || where->is == AT_BETWEEN ||
               anchor->about == TOPIC_THEME ||
               (is_content(anchor) && !of_formation &&
                (is_area || anchor->about != TOPIC_STRUCTURE)) ||
               (is_area && of_area && !anchor->where.is) ||
               (each->about == TOPIC_FORMATION && of_area && !anchor->where.is) ||
               anchor->about == TOPIC_CLIMATE) {
        where->is = AT_ANY;
    } else if (of_area && anchor->where.is && anchor->where.is < AT_COAST &&
               each->about != TOPIC_STRUCTURE) {
        where->is = anchor->where.is;
    }
}

/// A theme's place is that of its first part. Its ground gives way to ground that is named.
static void add_meaning_of(const library *pieces, const mention *theme, intent *asked) {
    bool has_ground = false;
    EACH_MENTION(each, asked) {
        const bool is_one = each->like && each->like->single && each->count > 0;
        has_ground |= is_broad_ground(each) && !each->is_implied && !each->where.is && !is_one;
    }
    mention *first = asked->mentions + asked->count;
    const mention *chief = add_implied(pieces, theme->like->means, theme->words, asked);
    if (theme->about == TOPIC_THEME && chief && chief->count == 1) {
        rename_anchors(asked, theme->phrase, chief->phrase);
    }
    for (mention *each = first; each < asked->mentions + asked->count; each++) {
        if (each == first && theme->about == TOPIC_THEME && theme->where.is && !each->where.is) {
            each->where = theme->where;
        } else if (has_ground && is_wanted_ground(each) && !each->said.how_much &&
                   !each->where.is) {
            each->said.how_much = AMOUNT_SOME;
        }
    }
}

/// Beside a formation, "at the bottom" and "at the edge" are of that. A lake "with an island" has
/// it within, and a height is that of a lone peak.
static void refer_to_formation(intent *asked, mention *shape) {
    const piece *like = shape->like;
    bool has_heights = false;
    EACH_MENTION(each, asked) {
        has_heights |= is_wanted_ground(each) && each->like && each->like->kind == PIECE_LANDFORM;
    }
    EACH_PART(each, asked) {
        const location_kind at = each->where.is;
        const bool is_on_edge = at == AT_EDGE && each->about == TOPIC_STRUCTURE &&
                                !holds_phrase(each->words, "map|world");
        if (each != shape && like->test == TEST_HOLLOW &&
            ((at == AT_LOW && !has_heights) || is_on_edge)) {
            relate(each, is_on_edge ? AT_NEAR : AT_IN, shape);
        } else if (like->test == TEST_SEA && like->rise > 0 && at == AT_HIGH &&
                   each->about == TOPIC_GROUND && !is_snowy(each->like)) {
            // All the land is on top of the cliffs.
            each->where.is = AT_ANY;
        } else if (is_seaboard(like) && is_on_edge) {
            each->where.is = AT_COAST;
        } else if (like->test == TEST_LAKE && each > shape && each->about == TOPIC_FORMATION &&
                   is_island(each->like) && each->has_article &&
                   (at == AT_CENTRE || at == AT_IN || (!at && holds_phrase(each->words, "with")))) {
            relate(each, AT_IN, shape);
        }
    }
    if (like->test == TEST_RISE && asked->top > 0 && !has_heights) {
        shape->said.top = asked->top;
        shape->said.size = fmax(shape->said.size, log2(asked->top / like->rise));
        asked->top = 0;
    }
}

void complete_intent(const library *pieces, intent *asked) {
    // Meanings may name the kind of world, and formations have meanings of their own.
    for (int pass = 0; pass < 2; pass++) {
        EACH_MENTION(each, asked) {
            if (each->like && each->like->means && is_wanted(each) &&
                (pass > 0 || each->about == TOPIC_THEME)) {
                add_meaning_of(pieces, each, asked);
            }
        }
        if (pass == 0) {
            share_sea_side(asked);
            choose_formations(pieces, asked);
        }
    }
    choose_formations(pieces, asked);
    merge_repeats(asked);
    settle_water(asked);
    EACH_PART(each, asked) {
        if (each->about == TOPIC_FORMATION && is_wanted(each)) {
            refer_to_formation(asked, each);
        }
    }
    const mention *roads = NULL;
    int sites = 0;
    EACH_PART(each, asked) {
        if (each->where.is >= AT_IN) {
            settle_relation(pieces, asked, each);
        }
        const bool is_everywhere = each->about == TOPIC_ROADS || each->about == TOPIC_THEME;
        each->where.is = is_everywhere ? AT_ANY : each->where.is;
        roads = each->about == TOPIC_ROADS && is_wanted(each) ? each : roads;
        sites += each->about == TOPIC_STRUCTURE && is_wanted(each) ? count_asked(each) : 0;
    }
    bool has_heights = has_formation(asked, NULL);
    const mention *high = NULL;
    EACH_MENTION(each, asked) {
        has_heights |= is_wanted(each) && each->like &&
                       (each->like->kind == PIECE_LANDFORM || each->like->kind == PIECE_CLIMATE);
        high = is_wanted(each) && (each->where.is == AT_HIGH || each->where.is == AT_LOW) ? each
                                                                                          : high;
    }
    if (high && !has_heights) {
        add_implied(pieces, high->about == TOPIC_GROUND ? "mountains" : "some hills", high->words,
                    asked);
    }
    if (roads && sites < 2) {
        add_implied(pieces, "villages", roads->words, asked);
    }
    if (asked->kind != WORLD_RING) {
        suit_coast(pieces, asked);
        share_sea_side(asked);
    }
    if (is_framed(asked)) {
        add_coast(pieces, asked);
    }
}

void frame_brief(const library *pieces, brief *plan) {
    const intent *asked = plan->asked;
    plan->is_framed = is_framed(asked);
    plan->reach = FRAME_REACH * plan->unit;
    if (plan->is_framed) {
        bool has_inner_island = false;
        EACH_MENTION(each, asked) {
            has_inner_island |=
                each->about == TOPIC_FORMATION && is_island(each->like) && each->where.is == AT_IN;
        }
        // A dry climate's little sea would be stray lakes in a frame.
        const double asked_sea = sea_asked(pieces, asked).ideal;
        const double sea =
            asked_sea <= DRY_SEA && !find_topic(asked, TOPIC_SEA, true) ? 0 : asked_sea;
        plan->sea = has_formation(asked, is_seaboard)                      ? 0
                    : has_formation(asked, is_island) && !has_inner_island ? 100
                                                                           : fmax(sea, 0);
        plan->land_scale =
            plan->sea > 0 ? fmin(plan->land_scale, plan->sea > 60 ? 1500 : 2000) : 5000;
    }
    plan->has_coast = plan->sea > 0 || has_formation(asked, is_seaboard);
}
