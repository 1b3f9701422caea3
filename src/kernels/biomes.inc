// Giving samples their biomes.

static void fill(float value, uint32_t count, float *values) {
    FWL_UNROLL_SOME
    for (size_t i = 0; i < count; i += LANES) {
        vf_store(values + i, vf_set(value));
    }
}

static fwl_interval extent(const float *values, uint32_t count) {
    vf low = vf_load(values);
    vf high = low;
    FWL_UNROLL_SOME
    for (size_t i = LANES; i < count; i += LANES) {
        low = vf_min(vf_load(values + i), low);
        high = vf_max(vf_load(values + i), high);
    }
    float lows[LANES];
    float highs[LANES];
    vf_store(lows, low);
    vf_store(highs, high);
    fwl_interval result = {lows[0], highs[0]};
    for (size_t lane = 1; lane < LANES; lane++) {
        result.low = lows[lane] < result.low ? lows[lane] : result.low;
        result.high = highs[lane] > result.high ? highs[lane] : result.high;
    }
    return result;
}

static bool claim(const float *conditions, float biome, uint32_t count, float *biomes) {
    vf lowest = vf_set(0);
    for (size_t i = 0; i < count; i += LANES) {
        const vf old = vf_load(biomes + i);
        const vf offered = if_zero(vf_load(conditions + i), old, vf_set(biome));
        const vf chosen = vf_select(vf_less(old, vf_set(0)), offered, old);
        vf_store(biomes + i, chosen);
        lowest = vf_min(chosen, lowest);
    }
    return vm_any(vf_less(lowest, vf_set(0)));
}

static void claim_bands(const float *values, const fwl_band *bands, uint32_t band_count,
                        uint32_t count, float *biomes) {
    for (size_t i = 0; i < count; i += LANES) {
        const vf value = vf_load(values + i);
        vf biome = vf_set(bands[0].biome);
        for (size_t n = 1; n < band_count; n++) {
            const vm reached = vf_at_most(vf_set(bands[n].threshold), value);
            biome = vf_select(reached, vf_set(bands[n].biome), biome);
        }
        const vf old = vf_load(biomes + i);
        vf_store(biomes + i, vf_select(vf_less(old, vf_set(0)), biome, old));
    }
}

static fwl_rectangle outline(const float *biomes, float biome, uint32_t stride, uint32_t rows,
                             float *weights) {
    fwl_rectangle part = {0, 0, stride, rows};
    if (rows > 1) {
        uint32_t right = 0;
        uint32_t top = 0;
        part = (fwl_rectangle){stride, rows, 0, 0};
        for (uint32_t row = 0; row < rows; row++) {
            for (uint32_t i = 0; i < stride; i += LANES) {
                if (vm_any(vf_equal(vf_load(biomes + (size_t)row * stride + i), vf_set(biome)))) {
                    part.column = fwl_min_u32(part.column, i);
                    part.row = fwl_min_u32(part.row, row);
                    right = fwl_max_u32(right, i + LANES);
                    top = row + 1;
                }
            }
        }
        part.columns = right - part.column;
        part.rows = top - part.row;
    }
    for (size_t row = 0; row < part.rows; row++) {
        const float *own = biomes + (part.row + row) * stride + part.column;
        for (size_t i = 0; i < part.columns; i += LANES) {
            vf_store(weights + row * part.columns + i,
                     truth(vf_equal(vf_load(own + i), vf_set(biome))));
        }
    }
    return part;
}

static void paint(const float *biomes, float biome, const float *conditions, float value,
                  uint32_t count, float *results) {
    for (size_t i = 0; i < count; i += LANES) {
        const vf old = vf_load(results + i);
        const vf offered =
            conditions ? if_zero(vf_load(conditions + i), old, vf_set(value)) : vf_set(value);
        vf_store(results + i,
                 vf_select(vf_equal(vf_load(biomes + i), vf_set(biome)), offered, old));
    }
}
