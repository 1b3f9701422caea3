// Sizing the formations and finding room for them. Positions are the same in every seed.
#include "prompt/layout.h"

#include "prompt/parser.h"
#include "prompt/rivers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CANDIDATES = 600 };

#define GOLDEN_ANGLE 2.39996
#define TURN 6.28319

bool is_line(const piece *like) {
    return json_object_get(json_object_get(json_object_get(like->recipe, "fields"), "$"), "path") !=
           NULL;
}

const formation *find_formation(const brief *plan, const char *phrase) {
    EACH_FORMATION(each, plan) {
        if (is_one_of(phrase, each->asked->phrase)) {
            return each;
        }
    }
    return NULL;
}

const formation *find_riverbed(const brief *plan) {
    EACH_FORMATION(each, plan) {
        if (plan->is_new && wants_rivers(plan->asked) &&
            json_object_get(each->like->recipe, "shore_with_river")) {
            return each;
        }
    }
    return NULL;
}

/// The `nth` of `count` points that spread evenly over a disc of radius 1.
static void spread(int nth, int count, double point[2]) {
    const bool is_ring = count <= 4;
    const double radius = count == 1 ? 0
                          : is_ring  ? 0.74 + 0.06 * cos(2.6 * nth)
                                     : sqrt((nth + 0.3) / count);
    const double angle =
        0.5 + (is_ring ? nth * TURN / count + 0.15 * sin(2.6 * nth) : nth * GOLDEN_ANGLE);
    point[0] = radius * cos(angle);
    point[1] = radius * sin(angle);
}

static location_kind side_of(const brief *plan, const char *phrase) {
    const mention *anchor = find_mention(plan->asked, phrase);
    return anchor ? anchor->where.is : AT_ANY;
}

/// The first side that nothing else is on, and best one across from something that is.
static location_kind free_side(const brief *plan) {
    static const location_kind sides[] = {AT_WEST, AT_SOUTH, AT_EAST, AT_NORTH};
    int scores[4] = {0};
    size_t best = 0;
    for (size_t n = 0; n < 4; n++) {
        EACH_MENTION(each, plan->asked) {
            scores[n] +=
                (each->where.is == opposite_side(sides[n])) - 2 * (each->where.is == sides[n]);
        }
        best = scores[n] > scores[best] ? n : best;
    }
    return sides[best];
}

/// A line runs across the way that it faces.
static void place_line(const brief *plan, formation *placed) {
    const location *where = &placed->asked->where;
    location_kind side = where->is == AT_BETWEEN ? side_of(plan, where->anchors[0]) : where->is;
    const formation *sea = NULL;
    int earlier = 0;
    for (const formation *each = plan->formations; each < placed; each++) {
        sea = is_seaboard(each->like) ? each : sea;
        earlier += is_line(each->like) && !is_side(each->asked->where.is);
    }
    EACH_MENTION(each, plan->asked) {
        side = !side && is_side(each->where.is) && each->about <= TOPIC_CLIMATE ? each->where.is
                                                                                : side;
    }
    direction_of(is_side(side) ? side : side == AT_MERIDIAN ? AT_EAST : AT_NORTH, placed->facing);
    double offset = is_side(where->is) ? 0.6 : earlier > 0 ? -0.45 : 0;
    if (sea && where->is == AT_COAST) {
        memcpy(placed->facing, sea->facing, sizeof placed->facing);
        offset = 0.1;
    } else if (sea && placed->like->test != TEST_RISE && (!where->is || where->is > AT_MERIDIAN)) {
        // A valley runs down to the sea.
        placed->facing[0] = -sea->facing[1];
        placed->facing[1] = sea->facing[0];
    }
    for (int n = 0; n < placed->count; n++) {
        const double shift =
            offset + (n - (placed->count - 1) / 2.0) * (offset != 0 ? 0.6 : 1.8) / placed->count;
        placed->at[n][0] = shift * plan->reach * placed->facing[0];
        placed->at[n][1] = shift * plan->reach * placed->facing[1];
    }
}

static double distance_to(const formation *each, int nth, const double point[2]) {
    const double x = point[0] - each->at[nth][0];
    const double y = point[1] - each->at[nth][1];
    return is_line(each->like) ? fabs(x * each->facing[0] + y * each->facing[1]) : hypot(x, y);
}

static bool has_central_site(const brief *plan) {
    bool found = false;
    EACH_MENTION(each, plan->asked) {
        found |= each->about == TOPIC_STRUCTURE && each->where.is == AT_CENTRE;
    }
    return found;
}

/// Where a copy would best lie, if nothing were in its way.
static void find_target(const brief *plan, const formation *placed, int nth, double target[2]) {
    const location *where = &placed->asked->where;
    const formation *anchor = where->is >= AT_IN ? find_formation(plan, where->anchors[0]) : NULL;
    spread(nth, placed->count, target);
    double radius = (where->is ? 0.3 : 0.72) * plan->reach;
    double middle[2] = {0, 0};
    if (is_side(where->is)) {
        direction_of(where->is, middle);
        const double along = placed->count > 1 ? 1.2 * nth / (placed->count - 1) - 0.6 : 0;
        const bool is_corner = middle[0] != 0 && middle[1] != 0;
        target[0] =
            is_corner ? 0.75 * middle[0] + 0.25 * target[0] : 0.58 * middle[0] + along * middle[1];
        target[1] =
            is_corner ? 0.75 * middle[1] + 0.25 * target[1] : 0.58 * middle[1] - along * middle[0];
        middle[0] = middle[1] = 0;
        radius = plan->reach;
    } else if (!where->is && placed->count == 1 && placed->like->test == TEST_LAKE &&
               has_central_site(plan)) {
        target[0] = 0.7;
    } else if (anchor || where->is == AT_EDGE || where->is == AT_AROUND) {
        const double angle = 0.5 + nth * TURN / placed->count;
        target[0] = cos(angle);
        target[1] = sin(angle);
        radius = !anchor              ? 0.8 * plan->reach
                 : where->is == AT_IN ? 0
                                      : 1.15 * (anchor->radius + placed->radius);
        memcpy(middle, anchor ? anchor->at[nth % anchor->count] : middle, sizeof middle);
    }
    target[0] = middle[0] + radius * target[0];
    target[1] = middle[1] + radius * target[1];
}

/// How badly a point suits a copy, in units.
static double misfit(const brief *plan, const formation *placed, int nth, const double point[2]) {
    const location *where = &placed->asked->where;
    const bool is_afloat = is_island(placed->like);
    double cost = 0;
    for (const formation *each = plan->formations; each <= placed; each++) {
        if (is_seaboard(each->like)) {
            const double out = point[0] * each->facing[0] + point[1] * each->facing[1];
            cost += 4 * fmax(is_afloat ? 0.72 * plan->reach - out
                                       : out + placed->radius - 0.35 * plan->reach,
                             0);
            continue;
        }
        const bool holds =
            each != placed &&
            ((is_island(each->like) && !is_afloat) ||
             (where->is == AT_IN && each == find_formation(plan, where->anchors[0])) ||
             (where->is == AT_CENTRE && each->radius > 1.5 * placed->radius &&
              !is_afloat == is_island(each->like)));
        double nearest = INFINITY;
        for (int n = 0; n < (each == placed ? nth : each->count); n++) {
            const double distance = distance_to(each, n, point);
            const bool would_join = is_afloat || (each != placed && each->like->test == TEST_LAKE &&
                                                  placed->like->test == TEST_LAKE);
            const double room = (would_join ? 1.4 : 0.9) * (each->radius + placed->radius);
            cost += holds ? 0 : 3 * fmax(room - distance, 0);
            nearest = fmin(nearest, distance);
        }
        cost += holds ? 4 * fmax(nearest - fmax(0.7 * each->radius - placed->radius, 0), 0) : 0;
    }
    return cost;
}

static void place_spot(const brief *plan, formation *placed) {
    const double frame = fmax(plan->reach, FRAME_REACH * plan->unit);
    for (int nth = 0; nth < placed->count; nth++) {
        double target[2];
        find_target(plan, placed, nth, target);
        double best = INFINITY;
        for (int n = -1; n < CANDIDATES; n++) {
            double point[2] = {target[0], target[1]};
            if (n >= 0) {
                spread(n, CANDIDATES, point);
                point[0] *= 1.2 * frame;
                point[1] *= 1.2 * frame;
            }
            const double past =
                fmax(fabs(point[0]), fabs(point[1])) + 1.25 * placed->radius - frame;
            const double cost =
                hypot(point[0] - target[0], point[1] - target[1]) +
                misfit(plan, placed, nth, point) +
                (is_island(placed->like) || placed->like->test == TEST_LAKE ? 5 : 0.5) *
                    fmax(past, 0);
            if (cost < best) {
                best = cost;
                memcpy(placed->at[nth], point, sizeof point);
            }
        }
    }
}

/// The sea comes first, then islands, and then what stands on them; of equals, what has a place.
static int rank_of(const mention *each) {
    const location_kind at = each->where.is;
    return is_seaboard(each->like)           ? 0
           : at >= AT_IN && at != AT_BETWEEN ? 6
           : is_island(each->like) && !at    ? 1 + (each->count != 1)
           : is_island(each->like) || !at    ? 4 + !is_line(each->like)
                                             : 3;
}

static void size_formation(const brief *plan, formation *made) {
    const mention *asked = made->asked;
    const piece *like = made->like;
    const double frame = FRAME_REACH * plan->unit;
    const bool is_afloat = is_island(like);
    const double reach = is_afloat ? frame : fmin(plan->reach, frame);
    double most = (made->count > 1 ? 0.47 / sqrt(made->count) : is_afloat ? 0.7 : 0.55) * reach;
    most *=
        asked->where.is &&
                ((asked->where.is != AT_CENTRE && asked->where.is != AT_IN) || made->count > 1) &&
                !is_line(like)
            ? 0.6
            : 1;
    for (const formation *each = plan->formations; each < made; each++) {
        if (is_afloat) {
            most = fmin(most, each->like->test == TEST_LAKE ? 0.3 * each->radius : 0.11 * frame);
        } else if (is_island(each->like)) {
            most = fmin(most, (like->test == TEST_RISE ? 0.75 : 0.3) * each->radius);
        }
    }
    const double size = exp2(RADIUS_IN_SIZE * asked->said.size);
    // A peak on an island rises from the inner half of it.
    const bool fills_island = reach < frame && is_one_of("peak", like->tags) && !is_line(like);
    made->radius = round(fmin((fills_island ? 0.5 : like->land.scale / FRAME_REACH) * reach * size,
                              most * fmin(size, 1.05)));
    // A smaller one is lower, or it would be a spike.
    made->rise =
        asked->said.top > 0
            ? fmin(asked->said.top, 1e5)
            : like->rise * height_unit(plan->kind) *
                  (is_seaboard(like)
                       ? 1
                       : fmin(sqrt(1.2 * made->radius / (like->land.scale * plan->unit)), 1)) *
                  exp2(RISE_IN_HEIGHT * asked->said.height + 0.4 * asked->said.size);
}

void place_formations(brief *plan) {
    for (int rank = 0; rank <= 6; rank++) {
        EACH_MENTION(each, plan->asked) {
            if (each->about != TOPIC_FORMATION || !is_wanted(each) || rank_of(each) != rank ||
                plan->formation_count == MOST_FORMATIONS || plan->kind == WORLD_RING) {
                continue;
            }
            formation *made = &plan->formations[plan->formation_count];
            *made = (formation){
                .asked = each,
                .like = each->like,
                .facing = {0, 1},
                .count = is_seaboard(each->like) ? 1 : (int)fmin(count_asked(each), MOST_COPIES)};
            size_t namesakes = 0;
            EACH_FORMATION(other, plan) {
                namesakes += other->like == each->like;
            }
            snprintf(made->name, sizeof made->name, "%.32s%.*s", each->like->name,
                     namesakes ? 2 : 0, (char[]){'_', (char)('a' + namesakes)});
            size_formation(plan, made);
            if (is_seaboard(each->like)) {
                direction_of(is_side(each->where.is) ? each->where.is : free_side(plan),
                             made->facing);
            } else {
                (is_line(each->like) ? place_line : place_spot)(plan, made);
            }
            plan->formation_count++;
            if (rank == 1 && plan->sea == 100 && plan->formation_count == 1) {
                plan->reach = made->radius;
            }
        }
    }
}
