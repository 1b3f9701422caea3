// The layer of structures. Units are whole tiles.
#ifndef FWL_LAYERS_STRUCTURES_PLAN_H
#define FWL_LAYERS_STRUCTURES_PLAN_H

#include "layers/clearings/layer.h"
#include "layers/ground/habitat.h"

enum {
    FWL_MAX_STRUCTURE_SIDE = 128,
    FWL_MIN_SETTLEMENT_SIDE = 64,
    FWL_MAX_SETTLEMENT_SIDE = 384,
    FWL_MAX_FRAGMENTS = 8,   ///< In one structure.
    FWL_MAX_LANDMARKS = 100, ///< Of one type.
};

typedef enum fwl_part_kind {
    FWL_PART_ROOMS,
    FWL_PART_HUTS,
    FWL_PART_SHELL,
    FWL_PART_TEMPLATE,
    FWL_PART_SCATTER,
    FWL_PART_DECAY,
    FWL_PART_CRATER,
} fwl_part_kind;

typedef enum fwl_arrangement {
    FWL_AT_RANDOM,
    FWL_ALONG_WALLS,
    FWL_IN_ROWS,
    FWL_IN_PATCHES,
} fwl_arrangement;

typedef struct fwl_tile_pair {
    uint16_t from, to;
} fwl_tile_pair;

/// One step in laying a structure out. Each kind reads some of these.
typedef struct fwl_part {
    uint32_t kind; ///< A fwl_part_kind.
    double chance;
    fwl_interval size;
    bool anywhere;
    bool turns;
    uint16_t tile, wall, floor, door, path;
    fwl_interval room, count, doors, rings, amount, depth;
    double omit, round;
    uint32_t arrangement; ///< A fwl_arrangement.
    uint32_t pair_count;
    fwl_tile_pair *pairs; ///< Each tile that the part changes, and into what.
    uint32_t columns, rows;
    uint16_t *cells; ///< A template's tiles, from the lowest y.
} fwl_part;

/// How the sites of a landmark are chosen, in a circle about the structure's pin. On a ring, that
/// is a stretch to each side of it.
typedef struct fwl_landmark {
    uint32_t count; ///< 0 for any other structure.
    uint32_t within, apart;
    int64_t radius;  ///< `within`, or its default. On a ring, at most half way round.
    fwl_tape prefer; ///< May be empty.
    bool is_nearest; ///< It takes the site nearest to the pin.
} fwl_landmark;

typedef struct fwl_structure {
    uint64_t stream;  ///< Its high bits are its tag in ids.
    uint32_t spacing; ///< 0 if it is pinned, or a landmark.
    fwl_pin pin;
    fwl_landmark landmark;
    fwl_habitat habitat;
    double chance;
    fwl_tape where; ///< May be empty.
    fwl_interval size;
    fwl_interval height, depth; ///< On a ring. Both are 0 if not given.
    uint32_t margin;
    uint32_t variants;
    bool is_seen_from_side;
    bool is_settlement; ///< Then it has no pad and no layout, and a later layer builds it.
    uint32_t part_count;
    fwl_part *parts;
    uint32_t container_count;
    fwl_tile_pair *containers; ///< From a tile to its loot table.
    uint16_t opening;
    fwl_interval fragments;
    // For the entrance of a mine, which sets them. Its cell has room for the mine.
    uint32_t mine_radius;
    uint16_t shaft; ///< The tile in its middle, or FWL_NO_TILE.
} fwl_structure;

typedef struct fwl_structures {
    uint32_t count;
    fwl_structure *types;
} fwl_structures;

extern const fwl_layer fwl_structures_layer;

/// A recipe with none has an empty list.
static inline fwl_structures fwl_structures_of(const fwl_recipe *recipe) {
    const fwl_structures *plan = fwl_plan_of(recipe, &fwl_structures_layer);
    return plan ? *plan : (fwl_structures){0};
}

static inline bool fwl_is_landmark(const fwl_structure *structure) {
    return structure->landmark.count > 0;
}

/// The radius that takes in all of a ring.
static inline int64_t fwl_half_ring(const fwl_topology *topology) {
    return topology->circumference / FWL_UNIT / 2 + 1;
}

static inline bool fwl_has_landmarks(const fwl_recipe *recipe) {
    const fwl_structures plan = fwl_structures_of(recipe);
    bool has_any = false;
    for (uint32_t n = 0; n < plan.count; n++) {
        has_any |= fwl_is_landmark(&plan.types[n]);
    }
    return has_any;
}

/// Whether it is pinned to a place, whatever lies there.
static inline bool fwl_always_stands(const fwl_structure *structure) {
    return structure->spacing == 0 && !structure->pin.from_spawn && !fwl_is_landmark(structure);
}

static inline bool fwl_is_pinned_to_spawn(const fwl_structure *structure) {
    return structure->pin.from_spawn && !fwl_is_landmark(structure);
}

static inline fwl_interval fwl_rows_of(const fwl_structure *structure) {
    return structure->height.high > 0 ? structure->height : structure->size;
}

/// The side of the largest site, with its margin.
static inline int64_t fwl_claim_side(const fwl_structure *structure) {
    return (int64_t)structure->size.high + 2 * (int64_t)structure->margin;
}

static inline fwl_structure *fwl_structure_type(const fwl_recipe *recipe, uint32_t index) {
    const fwl_structures *plan = fwl_plan_of(recipe, &fwl_structures_layer);
    FWL_ASSERT(index < plan->count);
    return &plan->types[index];
}

#endif
