// Reading structures.
#include "layers/ground/layer.h"
#include "layers/items/layer.h"
#include "layers/ring/plan.h"
#include "layers/structures/cost.h"
#include "layers/structures/draw.h"
#include "layers/structures/features.h"
#include "layers/structures/flatten.h"
#include "layers/structures/landmark_keys.h"
#include "layers/structures/layout.h"
#include "layers/structures/parts/read.h"
#include "pipeline/channels.h"
#include "pipeline/features.h"

// clang-format off
#define ON_A_RING .topologies = FWL_RING, .refusal = "it is for a structure that is seen from the side"

static FWL_SECTION(STRUCTURE, "structure",
    FWL_NAME_KEY("Unique among biomes, resources and structures. It seeds places, plans and ids."),
    {"size", FWL_TAKES_WHOLES, FWL_KEY_REQUIRED, 3, FWL_MAX_SETTLEMENT_SIDE, FWL_INTO(fwl_structure, size), .summary = "Each side, in tiles: up to 128, or from 64 for a settlement. The outermost ring stays bare."},
    {"height", FWL_TAKES_WHOLES, .minimum = 3, .maximum = FWL_MAX_STRUCTURE_SIDE, FWL_INTO(fwl_structure, height), ON_A_RING, .summary = "On a ring, its rows, if not `size`."},
    {"depth", FWL_TAKES_WHOLES, .minimum = 2, .maximum = 4096, FWL_INTO(fwl_structure, depth), ON_A_RING, .summary = "On a ring, buries it so far under the lowest ground over it."},
    {"spacing", FWL_TAKES_WHOLE, .minimum = 4, .maximum = 1e9, FWL_INTO(fwl_structure, spacing), .summary = "Each square of this side has one try at a site."},
    {"chance", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "1", FWL_INTO(fwl_structure, chance), .summary = "The share of squares that try."},
    {"at", FWL_TAKES_POINT, .minimum = -1e11, .maximum = 1e11, FWL_INTO(fwl_structure, pin.at), .summary = "Pins the only one, in place of `spacing`. For a landmark, the middle of its circle."},
    FWL_FROM_KEY(fwl_structure),
    {"count", FWL_TAKES_WHOLE, .minimum = 1, .maximum = FWL_MAX_LANDMARKS, FWL_INTO(fwl_structure, landmark.count), .summary = "Makes it a landmark, of which exactly so many stand, in place of `spacing`."},
    {"within", FWL_TAKES_WHOLE, .minimum = 1, .maximum = 65536, FWL_INTO(fwl_structure, landmark.within), .summary = "The radius of a landmark's circle. `count` needs it, except on a ring; with `at` alone it is 2048."},
    {"apart", FWL_TAKES_WHOLE, .maximum = 131072, .fallback = "0", FWL_INTO(fwl_structure, landmark.apart), .summary = "The least distance between the anchors of a landmark's sites."},
    {"prefer", FWL_TAKES_EXPRESSION, .summary = "Ranks a landmark's sites by its value at their anchors, highest first."},
    FWL_HABITAT_KEYS(fwl_structure),
    {"where", FWL_TAKES_EXPRESSION, .summary = "Must hold on every tile of the site."},
    {"margin", FWL_TAKES_WHOLE, .maximum = 32, .fallback = "3", FWL_INTO(fwl_structure, margin), .summary = "Tiles all round over which the levelled ground eases back. Nothing else stands there."},
    {"parts", FWL_TAKES_LIST, .section = &fwl_part_section, .summary = "Applied in order. Required, but for a settlement."},
    {"containers", FWL_TAKES_OBJECT, .section = &fwl_pairs_section, .summary = "The tiles that are containers, each with its loot table."},
    {"opening", FWL_TAKES_TEXT, .topologies = FWL_PLANE, .refusal = FWL_FROM_ABOVE, .summary = "What replaces a solid tile that cuts a room or a container off; by default the floor."},
    {"fragments", FWL_TAKES_WHOLES, .maximum = FWL_MAX_FRAGMENTS, .fallback = "0", FWL_INTO(fwl_structure, fragments), .summary = "How many fragments and bearings it holds."},
    FWL_VARIANTS_KEY(fwl_structure),
    FWL_LOOK_KEYS);

static FWL_SECTION(KEYS, NULL,
    {"structures", FWL_TAKES_LIST, .section = &STRUCTURE,
     .summary = "What is built. Where two would overlap, the one of wider spacing stands."});
// clang-format on

static bool can_overlap(const fwl_structure *a, const fwl_structure *b) {
    const double apart =
        fwl_max(fabs(a->pin.at.low - b->pin.at.low), fabs(a->pin.at.high - b->pin.at.high));
    return b->spacing == 0 && !fwl_is_landmark(b) && a->pin.from_spawn == b->pin.from_spawn &&
           2 * apart <= (double)(fwl_claim_side(a) + fwl_claim_side(b));
}

static void check_pin(fwl_builder *builder, const fwl_json *object,
                      const fwl_structure *structure) {
    const fwl_json *at = fwl_member(object, "at");
    for (uint32_t n = 0; n < object->index && !fwl_reader_starved(builder->reader); n++) {
        if (can_overlap(structure, fwl_structure_type(builder->recipe, n))) {
            fwl_reject(builder->reader, at, "this could overlap \"%s\"; pin them further apart",
                       fwl_name_of(builder->recipe, FWL_KIND_STRUCTURE, n));
        }
    }
    // The spawn's own tile stays clear.
    const int64_t reach = (int64_t)structure->size.high / 2;
    const fwl_pin pin = structure->pin;
    if (pin.from_spawn && fwl_max(fabs(pin.at.low), fabs(pin.at.high)) <= (double)reach) {
        fwl_reject(builder->reader, at, "this could cover the spawn; pin it over %d tiles away",
                   (int)reach);
    }
    const fwl_json *unused = fwl_member(object, "chance");
    if (unused) {
        fwl_reject_key(builder->reader, unused,
                       "a structure that is pinned here always stands; remove \"%s\"", unused->key);
    }
}

static void read_siting(fwl_builder *builder, const fwl_json *object, fwl_structure *structure) {
    const fwl_json *spacing = fwl_member(object, "spacing");
    fwl_read_rule(builder, fwl_member(object, "where"), FWL_SURFACE, &structure->where);
    fwl_check_habitat(builder, object, &structure->habitat, &structure->where, false);
    if (fwl_read_landmark(builder, object, structure)) {
        return;
    }
    if (!spacing == !fwl_member(object, "at") || (spacing && fwl_member(object, "from"))) {
        fwl_reject(
            builder->reader, object,
            "a structure has either \"spacing\", or \"at\" or \"count\" and perhaps \"from\"");
    } else if (!spacing) {
        check_pin(builder, object, structure);
    } else if (structure->spacing <= fwl_claim_side(structure)) {
        fwl_reject(builder->reader, spacing,
                   "the structure is too large for its spacing: with its margin it is up to %d "
                   "tiles wide; use a spacing of at least %d",
                   (int)fwl_claim_side(structure), (int)fwl_claim_side(structure) + 1);
    }
}

static void check_form(fwl_builder *builder, const fwl_json *object,
                       const fwl_structure *structure) {
    static const char *const of_layouts[] = {"parts", "containers", "opening", "fragments",
                                             "habitat"};
    const fwl_json *size = fwl_member(object, "size");
    if (!structure->is_settlement && !fwl_member(object, "parts")) {
        fwl_reject(builder->reader, object, "a structure needs \"parts\" or \"settlement\"");
    } else if (!structure->is_settlement && structure->size.high > FWL_MAX_STRUCTURE_SIDE) {
        fwl_reject(builder->reader, size, "a structure of parts is at most %d tiles wide",
                   FWL_MAX_STRUCTURE_SIDE);
    } else if (structure->is_settlement && structure->size.low < FWL_MIN_SETTLEMENT_SIDE) {
        fwl_reject(builder->reader, size, "a settlement is at least %d tiles wide",
                   FWL_MIN_SETTLEMENT_SIDE);
    }
    for (size_t n = 0; structure->is_settlement && n < FWL_COUNT(of_layouts); n++) {
        const fwl_json *unused = fwl_member(object, of_layouts[n]);
        if (unused) {
            fwl_reject_key(builder->reader, unused, "a settlement has no \"%s\"; remove it",
                           unused->key);
        }
    }
}

static void read_structure(fwl_builder *builder, const fwl_json *object, fwl_structure *structure) {
    const fwl_items *items = fwl_plan_of(builder->recipe, &fwl_items_layer);
    const fwl_json *parts = fwl_member(object, "parts");
    const fwl_json *containers = fwl_member(object, "containers");
    fwl_definition *entry =
        fwl_read_feature(builder, FWL_KIND_STRUCTURE, object, &structure->stream);
    fwl_read_keys(&STRUCTURE, object, structure);
    structure->is_settlement = fwl_member(object, "settlement") != NULL;
    structure->is_seen_from_side = builder->recipe->topology.y_is_altitude;
    check_form(builder, object, structure);
    read_siting(builder, object, structure);
    entry->flags |= (fwl_is_landmark(structure) ? FWL_ENTRY_LANDMARK : 0) |
                    (structure->habitat.kind == FWL_ON_SHORE ? FWL_ENTRY_ON_SHORE : 0);
    structure->shaft = FWL_NO_TILE;
    structure->opening = fwl_read_tile_as(builder, fwl_member(object, "opening"), false);
    structure->parts = fwl_keep(builder, fwl_count(parts), sizeof *structure->parts);
    structure->containers = fwl_keep(builder, fwl_count(containers), sizeof(fwl_tile_pair));
    if (fwl_reader_starved(builder->reader)) {
        return;
    }
    FWL_EACH(part, parts) {
        fwl_read_part(builder, part, structure, &structure->parts[structure->part_count++]);
    }
    FWL_EACH(member, containers) {
        fwl_tile_pair *pair = &structure->containers[structure->container_count++];
        pair->from = (uint16_t)fwl_refer_by_key(builder, member, FWL_KIND_TILE);
        pair->to =
            (uint16_t)fwl_refer_among(builder, member, false, &items->loot_names, "loot table");
    }
}

static void read_layer(fwl_builder *builder, const fwl_json *list, void *own) {
    fwl_structures *plan = own;
    plan->types = fwl_keep(builder, list->count, sizeof *plan->types);
    FWL_EACH(object, plan->types ? list : NULL) {
        read_structure(builder, object, &plan->types[plan->count++]);
    }
}

const fwl_layer fwl_structures_layer = {
    .name = "structures",
    .switch_key = "structures",
    .keys = &KEYS,
    .feature_types = fwl_structure_features,
    .reads = {&fwl_ground_layer, &fwl_ring_layer, &fwl_items_layer, &fwl_clearings_layer},
    .reach = "the footprints of the tries that meet its own, before any is flattened; for a "
             "landmark, its whole circle",
    .samples = &fwl_ground_layer,
    .needs_spawn = true,
    .price_sample = fwl_price_structure_rules,
    .price_area = fwl_price_structures,
    .check_work = fwl_check_structure_work,
    .plan_bytes = sizeof(fwl_structures),
    .read = read_layer,
    .create_for_context = fwl_structure_state_create,
    .plane_count = 1,
    .steps = {[FWL_HEIGHTS] = fwl_flatten_block},
    .ceiling = fwl_structures_ceiling,
    .draw_tiles = fwl_draw_structures,
};
