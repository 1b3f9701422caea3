// What the parts of a request imply of its sea: whether it has one, where, and what lies on its
// shore.
#include "prompt/coast.h"

#include "prompt/content.h"
#include "prompt/layout.h"
#include "prompt/parser.h"

#include <string.h>

/// "By the water" is by the request's river or lake, if it has one, and asks for no sea.
void settle_water(intent *asked) {
    mention *water = (mention *)find_mention(asked, "water");
    const mention *body =
        asked->rivers.phrase[0] && is_wanted(&asked->rivers) ? &asked->rivers : NULL;
    EACH_MENTION(each, asked) {
        const bool is_wet = each->about == TOPIC_FORMATION && is_wanted(each) &&
                            (each->like->test == TEST_LAKE || each->like->test == TEST_CHANNEL);
        body = is_wet ? each : body;
    }
    if (!body || !water || water->about != TOPIC_SEA || water->said.how_much || water->where.is) {
        return;
    }
    EACH_PART(each, asked) {
        if (each != body && each->where.is == AT_COAST &&
            is_one_of(each->where.anchors[0], "water")) {
            relate(each, AT_NEAR, body);
            water->about = TOPIC_THEME;
        }
    }
}

static bool needs_coast(const mention *each) {
    return is_wanted(each) &&
           (each->where.is == AT_COAST || each->where.is == AT_INLAND ||
            (each->about == TOPIC_SEA && each->said.how_much == AMOUNT_UNSAID) ||
            (each->like && (each->like->lines_shore || is_one_of(each->phrase, SHORE_PHRASES))));
}

/// In a framed world, a sea that has no amount is one side of the map, or lies all round.
void add_coast(const library *pieces, intent *asked) {
    const mention *cause = NULL;
    const mention *lake = NULL;
    bool has_sea = has_formation(asked, is_island) || has_formation(asked, is_seaboard);
    EACH_PART(each, asked) {
        const bool is_shore = each->about == TOPIC_SEA || is_one_of(each->phrase, SHORE_PHRASES);
        const bool is_round = each->where.is == AT_AROUND || each->where.is == AT_EDGE;
        if (is_shore && is_wanted(each) && each->where.is && each->where.is != AT_COAST &&
            !has_sea && !(lake && is_one_of(each->phrase, "shore|lakeshore"))) {
            const bool is_inner = each->where.is == AT_CENTRE || each->where.is == AT_BETWEEN;
            make_formation(each, find_piece(pieces, is_round   ? "island"
                                                    : is_inner ? "lake"
                                                               : "seaboard"));
            each->where.is = is_round ? AT_ANY : each->where.is;
            each->count = 1;
            return;
        }
        const bool is_lake =
            each->like && (each->like->test == TEST_LAKE ||
                           (each->like->kind == PIECE_GEOGRAPHY && each->like->sea < 30));
        lake = is_lake && is_wanted(each) ? each : lake;
        cause = needs_coast(each) && (!cause || each->about == TOPIC_SEA) ? each : cause;
    }
    EACH_MENTION(each, asked) {
        has_sea |= (each->about == TOPIC_SEA && each->said.how_much) ||
                   (each->about == TOPIC_GEOGRAPHY && is_wanted(each) && each->like &&
                    each->like->sea > 45);
    }
    const bool is_lakeside =
        lake && cause && cause->about != TOPIC_SEA && !find_mention(asked, "coast");
    EACH_PART(each, asked) {
        // The shore is the lake's.
        if (is_lakeside && is_one_of(each->phrase, SHORE_PHRASES)) {
            each->about = TOPIC_THEME;
        }
    }
    if (cause && !has_sea && !is_lakeside && asked->count < MOST_MENTIONS) {
        mention *added = &asked->mentions[asked->count++];
        *added = (mention){.phrase = "seaboard", .count = 1, .is_implied = true};
        memcpy(added->words, cause->words, sizeof added->words);
        make_formation(added, find_piece(pieces, "seaboard"));
    }
}

/// A delta, cliffs and a beach lie where the sea does, whichever of them has the side.
void share_sea_side(intent *asked) {
    location_kind side = AT_ANY;
    mention *beach = NULL;
    EACH_PART(each, asked) {
        const bool is_beach = is_wanted_ground(each) && each->like && each->like->lines_shore;
        if (is_side(each->where.is) && is_wanted(each) &&
            (is_beach || each->about == TOPIC_SEA || is_one_of(each->phrase, SHORE_PHRASES))) {
            side = each->where.is;
            beach = is_beach ? each : beach;
        }
    }
    bool is_taken = false;
    EACH_PART(each, asked) {
        if (side && each->like && is_seaboard(each->like) && !each->where.is) {
            each->where.is = side;
            is_taken = true;
        }
    }
    if (beach && !is_taken && !find_topic(asked, TOPIC_SEA, true) && asked->count < MOST_MENTIONS) {
        mention *sea = &asked->mentions[asked->count++];
        *sea = (mention){.phrase = "sea", .about = TOPIC_SEA, .where.is = side, .is_implied = true};
        memcpy(sea->words, beach->words, sizeof sea->words);
    }
    if (beach) {
        beach->where.is = AT_COAST;
    }
}

static bool is_lagoon(const piece *like) {
    return like->test == TEST_LAGOON;
}

/// By the sea, sand is a beach, and cliffs are the coast's own.
void suit_coast(const library *pieces, intent *asked) {
    mention *island = NULL;
    bool has_sea = has_formation(asked, is_island);
    EACH_PART(each, asked) {
        island = each->like == find_piece(pieces, "island") && is_wanted(each) ? each : island;
        has_sea |= needs_coast(each);
    }
    EACH_PART(each, asked) {
        const bool is_ashore = is_wanted(each) && (each->where.is == AT_COAST || !each->where.is);
        if (is_ashore && each->about == TOPIC_GROUND && is_one_of(each->phrase, "sand") &&
            (each->where.is || has_formation(asked, is_lagoon))) {
            each->like = find_piece(pieces, "beach");
            snprintf(each->phrase, sizeof each->phrase, "beach");
        } else if (is_ashore && has_sea && holds_phrase(each->phrase, "cliff") && island) {
            island->like = find_piece(pieces, "cliff_island");
            each->about = TOPIC_THEME;
            each->count = 0;
        } else if (is_ashore && has_sea && is_one_of(each->phrase, "cliff") &&
                   !has_formation(asked, is_island) && !has_formation(asked, is_seaboard)) {
            make_formation(each, find_piece(pieces, "sea_cliffs"));
            each->where.is = AT_ANY;
        }
    }
}
