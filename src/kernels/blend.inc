// Blending: filter one biome's lattice points, interpolate to the samples, and mix its heights in.

/// A run adds the difference of two running sums of the Gaussian to each point that it reaches.
static void filter_across(const fwl_filter_job *job) {
    const fwl_filter_job own = *job;
    const uint32_t width = 2 * own.gaussian->taps;
    const uint32_t rows = own.top + width - own.bottom;
    const float *sums = own.gaussian->sums_before + FWL_WINDOW_STRIDE + own.left;
    fill(0, rows * own.stride, own.across);
    for (uint32_t at = own.first_run; at != FWL_NO_RUN; at = own.runs[at].next) {
        const fwl_run run = own.runs[at];
        if (run.row - own.bottom >= rows) {
            continue;
        }
        float *row = own.across + (size_t)(run.row - own.bottom) * own.stride;
        for (size_t i = 0; i < own.stride; i += LANES) {
            vf_add_to(row + i, vf_sub(vf_load(sums - run.end + i), vf_load(sums - run.start + i)));
        }
    }
}

static void filter_down(const fwl_filter_job *job) {
    const fwl_filter_job own = *job;
    const size_t taps = own.gaussian->taps;
    const float *weights = own.gaussian->weights + taps;
    for (size_t row = 0; row < own.top - own.bottom; row++) {
        if (!own.row_is_read[own.bottom + row]) {
            continue;
        }
        for (size_t i = 0; i < own.stride; i += LANES) {
            const float *centre = own.across + (row + taps) * own.stride + i;
            vf sum = vf_mul(vf_load(centre), vf_set(weights[0]));
            for (size_t n = 1; n <= taps; n++) {
                const vf pair =
                    vf_add(vf_load(centre - n * own.stride), vf_load(centre + n * own.stride));
                sum = vf_mul_add(pair, vf_set(weights[n]), sum);
            }
            vf_store(own.filtered + row * own.stride + i, sum);
        }
    }
}

/// Rows that are interpolated together, so that they share each term.
#define ROWS_AT_ONCE 4U

/// Terms with weight zero add nothing, so each lane gets its own four terms, in order.
FWL_INLINE void interpolate_rows(const fwl_interpolation_job *job,
                                 const size_t rows[ROWS_AT_ONCE]) {
    const fwl_spline_terms *terms = job->columns;
    const size_t columns = job->part.columns;
    const uint32_t left = job->filter->left;
    const uint32_t *first = terms->first_of_vector + job->part.column / LANES;
    const float *filtered[ROWS_AT_ONCE];
    float *lines[ROWS_AT_ONCE];
    FWL_UNROLL
    for (size_t j = 0; j < ROWS_AT_ONCE; j++) {
        filtered[j] = job->filter->filtered + rows[j] * job->filter->stride;
        lines[j] = job->scratch + rows[j] * columns;
    }
    for (size_t i = 0; i < columns; i += LANES, first++) {
        vf sums[ROWS_AT_ONCE] = {vf_set(0), vf_set(0), vf_set(0), vf_set(0)};
        for (size_t n = first[0]; n < first[1]; n++) {
            const size_t column = terms->columns[n] - left;
            const vf weights = vf_load(terms->weights + n * LANES);
            FWL_UNROLL
            for (size_t j = 0; j < ROWS_AT_ONCE; j++) {
                sums[j] = vf_mul_add(vf_set(filtered[j][column]), weights, sums[j]);
            }
        }
        FWL_UNROLL
        for (size_t j = 0; j < ROWS_AT_ONCE; j++) {
            vf_store(lines[j] + i, sums[j]);
        }
    }
}

/// The first row and the last are always read. A last, short group repeats some earlier rows.
FWL_INLINE void interpolate_across(const fwl_interpolation_job *job) {
    const fwl_filter_job *filter = job->filter;
    size_t rows[ROWS_AT_ONCE] = {0};
    size_t count = 0;
    for (size_t row = 0; row < filter->top - filter->bottom; row++) {
        if (filter->row_is_read[filter->bottom + row]) {
            rows[count++ % ROWS_AT_ONCE] = row;
            if (count % ROWS_AT_ONCE == 0 || row + 1 == filter->top - filter->bottom) {
                interpolate_rows(job, rows);
            }
        }
    }
}

static void interpolate(const fwl_interpolation_job *job) {
    interpolate_across(job);
    const fwl_spline_axis *rows = job->rows;
    const fwl_rectangle part = job->part;
    float *results = job->weights;
    const float *scratch = job->scratch;
    const uint32_t bottom = job->filter->bottom;
    for (size_t row = part.row; row < part.row + part.rows; row++, results += part.columns) {
        const float *lines = scratch + (size_t)(rows->first[row] - bottom) * part.columns;
        vf weights[FWL_SPLINE_POINTS];
        FWL_UNROLL
        for (size_t n = 0; n < FWL_SPLINE_POINTS; n++) {
            weights[n] = vf_set(rows->weights[n][row]);
        }
        FWL_UNROLL_SOME
        for (size_t i = 0; i < part.columns; i += LANES) {
            vf sum = vf_mul(vf_load(lines + i), weights[0]);
            FWL_UNROLL
            for (size_t n = 1; n < FWL_SPLINE_POINTS; n++) {
                sum = vf_mul_add(vf_load(lines + n * part.columns + i), weights[n], sum);
            }
            vf_store(results + i, sum);
        }
    }
}

/// As a running mean, a biome alone gives exactly its own height, a weight of zero changes nothing,
/// and rounding cannot carry the result past the heights that it mixes.
static void mix(const fwl_mix_job *job) {
    const fwl_mix_job own = *job;
    for (size_t row = 0; row < own.part.rows; row++) {
        const size_t from = row * own.part.columns;
        const size_t to = (own.part.row + row) * own.stride + own.part.column;
        for (size_t i = 0; i < own.part.columns; i += LANES) {
            const vf weight = vf_load(own.weights + from + i);
            const vf height = vf_load(own.heights + from + i);
            const vf mean = vf_load(own.means + to + i);
            const vf total = vf_add(vf_load(own.totals + to + i), weight);
            const vf share = vf_div(weight, vf_max(total, vf_set(FLT_MIN)));
            const vf moved = vf_mul_add(vf_sub(height, mean), share, mean);
            vf_store(own.totals + to + i, total);
            vf_store(own.means + to + i,
                     vf_clamp(moved, vf_min(height, mean), vf_max(height, mean)));
        }
    }
}

static void rank(const float *weights, float biome, uint32_t count, const fwl_ranking *ranking) {
    const fwl_ranking own = *ranking;
    for (size_t i = 0; i < count; i += LANES) {
        const vf weight = vf_load(weights + i);
        vf_add_to(own.totals + i, weight);
        vf carried_weight = weight;
        vf carried_biome = vf_set(biome);
        FWL_UNROLL
        for (size_t slot = 0; slot < FWL_SPLAT_SLOTS; slot++) {
            const vf old_weight = vf_load(own.weights[slot] + i);
            const vf old_biome = vf_load(own.biomes[slot] + i);
            const vm displaced = vf_less(old_weight, weight);
            vf_store(own.weights[slot] + i, vf_select(displaced, carried_weight, old_weight));
            vf_store(own.biomes[slot] + i, vf_select(displaced, carried_biome, old_biome));
            carried_weight = vf_select(displaced, old_weight, carried_weight);
            carried_biome = vf_select(displaced, old_biome, carried_biome);
        }
    }
}

static void finish_ranking(uint32_t count, const fwl_ranking *ranking) {
    const fwl_ranking own = *ranking;
    for (size_t i = 0; i < count; i += LANES) {
        const vf total = vf_load(own.totals + i);
        const vf heaviest = vf_load(own.biomes[0] + i);
        FWL_UNROLL
        for (size_t slot = 0; slot < FWL_SPLAT_SLOTS; slot++) {
            const vf weight = divide(vf_load(own.weights[slot] + i), total);
            vf_store(own.weights[slot] + i, weight);
            vf_store(own.biomes[slot] + i,
                     if_zero(weight, heaviest, vf_load(own.biomes[slot] + i)));
        }
    }
}
