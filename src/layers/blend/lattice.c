// The blend lattice, its Gaussian, and the splines that read it.
#include "layers/blend/lattice.h"

#include "base/maths.h"

enum {
    LATTICE_POINTS_PER_RADIUS = 8,
    /// Rounding up to 31 weights leaves their sum under 4096.
    GAUSSIAN_TOTAL = 4080,
};

/// A cubic B-spline blurs too, by this variance, so the Gaussian is narrowed to make up for it.
#define SPLINE_VARIANCE (1.0 / 3)

int64_t fwl_blend_spacing(double radius, double finest_step) {
    if (finest_step >= radius) {
        return 0;
    }
    const double units = floor(fwl_max(radius / LATTICE_POINTS_PER_RADIUS, finest_step));
    return (int64_t)fwl_max(units, 1) * FWL_UNIT;
}

static void shape_gaussian(fwl_gaussian *gaussian, uint32_t taps, double variance) {
    double curve[2 * FWL_MAX_TAPS + 1];
    double total = 0;
    for (uint32_t n = 0; n <= 2 * taps; n++) {
        const double distance = (double)n - taps;
        curve[n] = fwl_exp(-distance * distance / (2 * variance));
        total += curve[n];
    }
    gaussian->taps = taps;
    float sum = 0;
    memset(gaussian->sums_before, 0, sizeof gaussian->sums_before);
    for (uint32_t n = 0; n < FWL_WINDOW_STRIDE; n++) {
        if (n <= 2 * taps) {
            gaussian->weights[n] = (float)floor(curve[n] / total * GAUSSIAN_TOTAL + 0.5);
            sum += gaussian->weights[n];
        }
        gaussian->sums_before[FWL_WINDOW_STRIDE - n - 1] = sum;
    }
}

void fwl_plan_blend(fwl_blend_plan *plan, double radius, int64_t spacing) {
    plan->spacing = spacing;
    if (spacing == 0) {
        return;
    }
    const double reach = radius * FWL_UNIT / (double)spacing;
    const double sigma = reach / 3;
    // Halfway along, so that a border at a round coordinate falls between two lattice points.
    plan->origin = spacing / FWL_UNIT / 2 * FWL_UNIT;
    plan->cubic = sigma >= 1;
    shape_gaussian(&plan->gaussian, (uint32_t)reach,
                   sigma * sigma - (plan->cubic ? SPLINE_VARIANCE : 0));
}

int64_t fwl_lattice_cell(const fwl_blend_plan *plan, int64_t position) {
    return fwl_floor_divide(position - plan->origin, plan->spacing);
}

void fwl_lay_splines(const fwl_blend_plan *plan, int64_t phase, const int32_t *offsets,
                     uint32_t count, fwl_spline_axis *axis) {
    const uint32_t spacing = (uint32_t)plan->spacing;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t along = (uint32_t)(phase + offsets[i] - offsets[0]);
        const float t = (float)(along % spacing) / (float)spacing;
        const float rest = 1 - t;
        axis->first[i] = along / spacing;
        // Six times the B-spline: the scale drops out when weights are normalised.
        axis->weights[0][i] = plan->cubic ? rest * rest * rest : 0;
        axis->weights[1][i] = plan->cubic ? 4 + t * t * (3 * t - 6) : rest * rest * (3 - 2 * rest);
        axis->weights[2][i] = plan->cubic ? 4 + rest * rest * (3 * rest - 6) : t * t * (3 - 2 * t);
        axis->weights[3][i] = plan->cubic ? t * t * t : 0;
    }
}

void fwl_list_terms(const fwl_spline_axis *axis, uint32_t count, uint32_t lanes,
                    fwl_spline_terms *terms) {
    FWL_ASSERT(count % lanes == 0);
    uint32_t term_count = 0;
    for (uint32_t i = 0; i < count; i += lanes) {
        terms->first_of_vector[i / lanes] = term_count;
        uint32_t next_column = 0;
        for (uint32_t lane = 0; lane < lanes; lane++) {
            const uint32_t first = axis->first[i + lane];
            next_column = fwl_max_u32(next_column, first);
            for (; next_column < first + FWL_SPLINE_POINTS; next_column++, term_count++) {
                terms->columns[term_count] = next_column;
                memset(terms->weights + (size_t)term_count * lanes, 0, lanes * sizeof(float));
            }
            for (size_t n = 0; n < FWL_SPLINE_POINTS; n++) {
                const size_t term = term_count - FWL_SPLINE_POINTS + n;
                terms->weights[term * lanes + lane] = axis->weights[n][i + lane];
            }
        }
    }
    terms->first_of_vector[count / lanes] = term_count;
}
