// What the steps of planning a system share: the ground over it, and adding capsules.
#ifndef FWL_LAYERS_CAVES_PLANNING_H
#define FWL_LAYERS_CAVES_PLANNING_H

#include "base/vector.h"
#include "layers/caves/capsules.h"

enum { FWL_CAVE_STEP = 4, FWL_CAVE_NODES = FWL_WIDEST_CAVE_SPACING / FWL_CAVE_STEP + 2 };

/// How far every floor lies under its axis, so that floors meet where axes do.
#define FWL_AXIS_HEIGHT 1.3
/// Rise over run, which a player walks with ease.
#define FWL_STEEPEST_FLOOR 0.4

/// A place on an axis.
typedef struct fwl_cave_node {
    fwl_vector at;
    double z, radius;
} fwl_cave_node;

typedef struct fwl_cave_planning {
    const fwl_cave_plan *plan;
    fwl_sampler *sampler;
    fwl_cave_system *system;
    int64_t origin[2];
    fwl_rng rng;
    double lowest_rim; ///< Of the ground round any opening.
    uint32_t start_count;
    uint16_t starts[FWL_MOST_CAPSULES]; ///< The capsules from whose ends a tunnel may set out.
    uint32_t side;
    float heights[FWL_CAVE_NODES * FWL_CAVE_NODES];
    bool is_clear[FWL_CAVE_NODES * FWL_CAVE_NODES]; ///< Of water, and of all that is built.
} fwl_cave_planning;

void fwl_sample_cave_ground(fwl_cave_planning *job);

/// Between the lattice's nodes.
double fwl_ground_over(const fwl_cave_planning *job, fwl_vector at);

/// At the corner of its tile.
double fwl_exact_ground(fwl_cave_planning *job, fwl_vector at);

/// Whether the rock over the node is thick enough, however rough its wall.
bool fwl_is_covered(const fwl_cave_planning *job, fwl_cave_node node, double flattening);

/// Tests every tile, and if all are clear, lowers `lowest_rim` to their lowest.
bool fwl_claim_ground(fwl_cave_planning *job, fwl_region region);

/// The recipe's `amount` of that part.
double fwl_amount_at(fwl_cave_planning *job, fwl_cave_part part, fwl_cave_node node);

/// Rolls against it.
bool fwl_is_wanted(fwl_cave_planning *job, fwl_cave_part part, fwl_cave_node node);

double fwl_draw_radius(fwl_cave_planning *job, fwl_cave_part part);

/// @return The unit vector of so many turns anticlockwise from east.
fwl_vector fwl_heading(double turns);

/// @return false, with nothing added, if the system is full or the capsule would leave its square.
bool fwl_add_capsule(fwl_cave_planning *job, fwl_cave_part part, fwl_cave_node from,
                     fwl_cave_node to);

double fwl_flattening_of(fwl_cave_part part);

/// Lets tunnels set out from the end of the last capsule.
static inline void fwl_add_start(fwl_cave_planning *job) {
    job->starts[job->start_count++] = (uint16_t)(job->system->capsule_count - 1);
}

#endif
