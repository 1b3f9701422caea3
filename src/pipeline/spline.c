// Reading a lattice between its nodes, through a quadratic B-spline: along x, and then along y.
#include "pipeline/spline.h"

#include "noise/cells.h"

/// A position along one axis: its cell, and the weights of the three nodes that it reads.
typedef struct spline_tap {
    int64_t cell;
    float weights[3];
} spline_tap;

/// Where the first `count` parts go.
typedef struct spline_results {
    size_t count;
    float *parts[FWL_SPLINE_PARTS];
} spline_results;

/// One row of nodes, read at each of a grid's columns.
typedef struct spline_line {
    int64_t row;
    float parts[FWL_SPLINE_PARTS][FWL_PADDED_SIDE];
} spline_line;

static int64_t spline_cell_at(int64_t spacing, int64_t position) {
    return fwl_floor_divide(position + spacing / 2, spacing);
}

static inline spline_tap spline_tap_at(int64_t spacing, int64_t position) {
    const int64_t cell = spline_cell_at(spacing, position);
    const float t = (float)(int32_t)(position - cell * spacing) / (float)(int32_t)spacing;
    const float before = 0.5F - t;
    const float after = 0.5F + t;
    return (spline_tap){cell, {0.5F * before * before, 0.75F - t * t, 0.5F * after * after}};
}

/// The same sum as the kernel weigh_lines makes.
static fwl_spline_node weigh_nodes(const fwl_spline_node *nodes, const float weights[3]) {
    fwl_spline_node sum;
    for (size_t part = 0; part < FWL_SPLINE_PARTS; part++) {
        sum.parts[part] = nodes[0].parts[part] * weights[0] + nodes[1].parts[part] * weights[1] +
                          nodes[2].parts[part] * weights[2];
    }
    return sum;
}

static fwl_spline_node read_at(const fwl_spline *spline, spline_tap x, spline_tap y) {
    const fwl_spline_cell cell = spline->alone(spline->user, x.cell, y.cell);
    fwl_spline_node rows[3];
    for (size_t row = 0; row < 3; row++) {
        rows[row] = weigh_nodes(cell.nodes + row * cell.stride, x.weights);
    }
    return weigh_nodes(rows, y.weights);
}

static void read_by_point(const fwl_spline *spline, int64_t spacing, const fwl_samples *samples,
                          const spline_results *results) {
    fwl_spline_node found = {{0}};
    for (uint32_t row = 0, i = 0; row < samples->rows; row++) {
        for (uint32_t column = 0; column < samples->stride; column++, i++) {
            if (column < samples->columns) {
                found = read_at(spline, spline_tap_at(spacing, fwl_position(&samples->x, column)),
                                spline_tap_at(spacing, fwl_y_at(samples, column, row)));
            }
            for (size_t part = 0; part < results->count; part++) {
                results->parts[part][i] = found.parts[part];
            }
        }
    }
}

/// Reads row `n` of the three that the cells of row `cell_row` read.
static void read_line(const fwl_spline *spline, const spline_tap *columns, uint32_t count,
                      int64_t cell_row, size_t n, spline_line *line) {
    for (uint32_t i = 0; i < count;) {
        const int64_t first = columns[i].cell;
        const int64_t end = (fwl_spline_tile(first) + 1) * FWL_SPLINE_CELLS;
        const fwl_spline_node *nodes =
            spline->in_tile(spline->user, first, cell_row).nodes + n * FWL_SPLINE_NODES;
        for (; i < count && columns[i].cell < end; i++) {
            const fwl_spline_node found =
                weigh_nodes(nodes + (columns[i].cell - first), columns[i].weights);
            for (size_t part = 0; part < FWL_SPLINE_PARTS; part++) {
                line->parts[part][i] = found.parts[part];
            }
        }
    }
}

static void read_by_line(const fwl_spline *spline, int64_t spacing, const fwl_samples *grid,
                         const spline_results *results) {
    const fwl_kernels *kernels = spline->kernels;
    spline_tap columns[FWL_PADDED_SIDE];
    for (uint32_t i = 0; i < grid->stride; i++) {
        columns[i] = spline_tap_at(spacing, fwl_position(&grid->x, i));
    }
    spline_line lines[4];
    for (size_t n = 0; n < 4; n++) {
        lines[n].row = INT64_MIN;
    }
    for (size_t row = 0; row < grid->rows; row++) {
        const spline_tap y = spline_tap_at(spacing, fwl_position(&grid->y, row));
        spline_line *read[3];
        for (size_t n = 0; n < 3; n++) {
            const int64_t wanted = y.cell + (int64_t)n;
            read[n] = &lines[(uint64_t)wanted % 4];
            if (read[n]->row != wanted) {
                read_line(spline, columns, grid->stride, y.cell, n, read[n]);
                read[n]->row = wanted;
            }
        }
        for (size_t part = 0; part < results->count; part++) {
            kernels->weigh_lines(
                (const float *[]){read[0]->parts[part], read[1]->parts[part], read[2]->parts[part]},
                y.weights, grid->stride, results->parts[part] + row * grid->stride);
        }
    }
}

static int64_t tiles_crossed(int64_t spacing, const fwl_coordinates *line, uint32_t count) {
    const int64_t first = spline_cell_at(spacing, fwl_position(line, 0));
    const int64_t last = spline_cell_at(spacing, fwl_position(line, count - 1));
    return fwl_spline_tile(last) - fwl_spline_tile(first) + 1;
}

static bool is_worth_tiles(int64_t spacing, const fwl_samples *grid) {
    const int64_t across = tiles_crossed(spacing, &grid->x, grid->columns);
    const int64_t up = tiles_crossed(spacing, &grid->y, grid->rows);
    return across <= FWL_SPLINE_ROW &&
           across * up * FWL_CELLS_WORTH_A_TILE <= (int64_t)grid->columns * grid->rows;
}

static void read_parts(const fwl_spline *spline, const fwl_samples *samples,
                       const spline_results *results) {
    const int64_t spacing = spline->spacing;
    if (samples->is_grid && is_worth_tiles(spacing, samples)) {
        read_by_line(spline, spacing, samples, results);
    } else {
        read_by_point(spline, spacing, samples, results);
    }
}

void fwl_read_spline(const fwl_spline *spline, const fwl_samples *samples,
                     fwl_plane planes[FWL_SPLINE_PARTS]) {
    spline_results results = {.count = FWL_SPLINE_PARTS};
    for (size_t part = 0; part < FWL_SPLINE_PARTS; part++) {
        results.parts[part] = planes[part].values;
    }
    read_parts(spline, samples, &results);
}

void fwl_read_first_part(const fwl_spline *spline, const fwl_samples *samples, float *values) {
    read_parts(spline, samples, &(spline_results){1, {values}});
}
