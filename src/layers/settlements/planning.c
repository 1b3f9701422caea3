// Reading the ground of a settlement between the nodes of its lattice.
#include "layers/settlements/planning.h"

/// The south-west node of the cell that holds a position, among those from `first` up to `end`.
static int64_t cell_of_nodes(double position, int64_t first, int64_t end) {
    return (int64_t)fwl_clamp(floor(position / FWL_LANE_STEP), (double)first, (double)(end - 2));
}

double fwl_planned_ground(const fwl_planning *job, double x, double y) {
    const fwl_region inner = fwl_grow_region(job->nodes, -1);
    const int64_t column = cell_of_nodes(x, inner.west, inner.east);
    const int64_t row = cell_of_nodes(y, inner.south, inner.north);
    const double u = fwl_clamp(x / FWL_LANE_STEP - (double)column, 0, 1);
    const double v = fwl_clamp(y / FWL_LANE_STEP - (double)row, 0, 1);
    const float *south = &job->heights[fwl_node_index(job, column, row)];
    const float *north = &job->heights[fwl_node_index(job, column, row + 1)];
    return (south[0] * (1 - u) + south[1] * u) * (1 - v) + (north[0] * (1 - u) + north[1] * u) * v;
}

bool fwl_is_open_at(const fwl_planning *job, double x, double y) {
    const int64_t column = cell_of_nodes(x, job->nodes.west, job->nodes.east);
    const int64_t row = cell_of_nodes(y, job->nodes.south, job->nodes.north);
    const bool *south = &job->is_open[fwl_node_index(job, column, row)];
    const bool *north = &job->is_open[fwl_node_index(job, column, row + 1)];
    return south[0] && south[1] && north[0] && north[1];
}
