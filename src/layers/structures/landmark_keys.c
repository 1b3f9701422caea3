// Reading the keys of a landmark.
#include "layers/structures/landmark_keys.h"

#include "pipeline/channels.h"

/// How far the site nearest to an `at` may lie, without a `within`.
enum { USUAL_WITHIN = 2048 };

static void refuse_keys(fwl_builder *builder, const fwl_json *object, const char *const *keys,
                        const char *cause) {
    for (; *keys; keys++) {
        if (fwl_member(object, *keys)) {
            fwl_reject_key(builder->reader, fwl_member(object, *keys), "%s; remove \"%s\"", cause,
                           *keys);
        }
    }
}

/// Points that lie d apart in a circle of radius r have discs of d / 2 that fit in r + d / 2.
static void check_room(fwl_builder *builder, const fwl_json *object,
                       const fwl_structure *structure) {
    const fwl_landmark *own = &structure->landmark;
    const double apart = fwl_max(own->apart, structure->size.low + 2.0 * structure->margin);
    const double across = 2 * (double)own->radius / apart + 1;
    const double lap = (double)builder->recipe->topology.circumference / FWL_UNIT;
    if (own->count > 1 && structure->is_seen_from_side && own->count * apart > lap) {
        fwl_reject(builder->reader, fwl_member(object, "count"),
                   "the ring has no room for so many, %u apart; lower \"count\", \"apart\" or "
                   "\"size\"",
                   (unsigned)apart);
    } else if (own->count > 1 &&
               (across < 2 ||
                own->count > (structure->is_seen_from_side ? across : fwl_squared(across)))) {
        fwl_reject(builder->reader, fwl_member(object, "count"),
                   "no world has room for so many, %u apart and within %u; raise \"within\", or "
                   "lower \"count\", \"apart\" or \"size\"",
                   (unsigned)apart, (unsigned)own->radius);
    }
}

/// The ground gives a site its altitude, and the spawn is chosen after the structures.
static void check_ring_pin(fwl_builder *builder, const fwl_json *object, fwl_pin pin) {
    if (pin.from_spawn) {
        fwl_reject(
            builder->reader, fwl_member(object, "from"),
            "on a ring, the spawn is chosen after the structures; remove \"from\" to measure "
            "from x = 0, which the spawn is near");
    }
    if (pin.at.high != 0) {
        fwl_reject(builder->reader, fwl_member(object, "at"),
                   "on a ring, the ground and \"depth\" give the altitude; write 0 for y");
    }
}

bool fwl_read_landmark(fwl_builder *builder, const fwl_json *object, fwl_structure *structure) {
    fwl_landmark *own = &structure->landmark;
    const fwl_json *count = fwl_member(object, "count");
    const fwl_json *prefer = fwl_member(object, "prefer");
    const bool has_rule = fwl_member(object, "where") || structure->habitat.kind != FWL_ON_LAND;
    // From the spawn, a rule alone moves the spawn and not the structure.
    const bool is_sought = structure->is_seen_from_side || own->within > 0 || prefer ||
                           (has_rule && !structure->pin.from_spawn);
    const bool is_anywhere =
        structure->is_seen_from_side && own->within == 0 && !fwl_member(object, "at");
    if (!count) {
        refuse_keys(builder, object, (const char *const[]){"apart", NULL},
                    "this needs a \"count\"");
    }
    if (!count && !(fwl_member(object, "at") && is_sought)) {
        refuse_keys(builder, object, (const char *const[]){"within", "prefer", NULL},
                    "this needs a \"count\" or an \"at\"");
        return false;
    }
    refuse_keys(builder, object, (const char *const[]){"spacing", "chance", NULL},
                "a landmark stands an exact number of times");
    if (count && own->within == 0 && !is_anywhere) {
        fwl_reject_key(builder->reader, count, "say how far out they may stand, with \"within\"");
    }
    fwl_read_rule(builder, prefer, FWL_SURFACE, &own->prefer);
    own->is_nearest = !count && !prefer;
    own->count = count ? own->count : 1;
    own->radius = own->within > 0 ? own->within : USUAL_WITHIN;
    if (structure->is_seen_from_side) {
        const int64_t half = fwl_half_ring(&builder->recipe->topology);
        own->radius = is_anywhere ? half : fwl_min_i64(own->radius, half);
        check_ring_pin(builder, object, structure->pin);
    }
    check_room(builder, object, structure);
    return true;
}
