// The layer of caves. Each square of a lattice holds one system, whose capsules keep inside it.
#ifndef FWL_LAYERS_CAVES_PLAN_H
#define FWL_LAYERS_CAVES_PLAN_H

#include "layers/depth/layer.h"
#include "pipeline/features.h"

enum {
    FWL_WIDEST_CAVE_SPACING = 512,
    FWL_MOST_CAPSULES = 600,
    FWL_CAPSULES_PER_GROUP = 8,
    FWL_MOST_OPENINGS = 12,
};

/// The entries of FWL_KIND_CAVE, and then the parts that stay under the ground.
typedef enum fwl_cave_part {
    FWL_ENTRANCE,
    FWL_OVERHANG,
    FWL_ARCH,
    FWL_TUNNEL,
    FWL_CAVERN,
    FWL_SHAFT,
    FWL_CAVE_PARTS
} fwl_cave_part;

typedef struct fwl_cave_shape {
    fwl_tape amount;
    fwl_interval radius;
} fwl_cave_shape;

typedef struct fwl_cave_plan {
    uint32_t spacing;
    double depth, cover, flooded;
    fwl_cave_shape parts[FWL_CAVE_PARTS];
    uint64_t streams[FWL_ARCH + 1]; ///< Of the openings' ids.
    fwl_noise roughness, dripstone;
} fwl_cave_plan;

/// In whole units.
typedef struct fwl_cave_box {
    fwl_region region;
    float low, high;
} fwl_cave_box;

/// Where the surface is opened.
typedef struct fwl_opening {
    fwl_region bounds;
    int32_t x, y; ///< Of its mouth.
    float height, rotation;
    fwl_cave_part part;
} fwl_opening;

/// Places are from its square's south-west corner.
typedef struct fwl_cave_system {
    uint32_t capsule_count, opening_count;
    float water_table;
    fwl_opening openings[FWL_MOST_OPENINGS];
    fwl_cave_box groups[FWL_MOST_CAPSULES / FWL_CAPSULES_PER_GROUP]; ///< Of consecutive capsules.
    fwl_capsule capsules[FWL_MOST_CAPSULES];
} fwl_cave_system;

extern const fwl_layer fwl_caves_layer;

/// `own` is a fwl_cave_plan.
void fwl_read_cave_plan(fwl_builder *builder, const fwl_json *object, void *own);

#endif
