// From a block's floats to the caller's rows.

static void to_f32(const fwl_copy_job *job) {
    const fwl_copy_job own = *job;
    const size_t whole = own.columns & ~(LANES - 1);
    for (size_t row = 0; row < own.rows; row++) {
        const float *values = own.values + row * own.stride;
        unsigned char *results = (unsigned char *)own.results + row * own.result_stride;
        FWL_UNROLL_SOME
        for (size_t i = 0; i < whole; i += LANES) {
            const vf vector = vf_load(values + i);
            memcpy(results + i * sizeof(float), &vector, sizeof vector);
        }
        for (size_t i = whole; i < own.columns; i++) {
            memcpy(results + i * sizeof(float), values + i, sizeof(float));
        }
    }
}

/// A run of constant length, so that compilers narrow it with a few vector instructions.
#define NARROWED_RUN 32U

/// Each value, rounded and saturated, ends up in the low bits of a word.
#define CONVERTER(name, type, most)                                                                \
    static void name(const fwl_copy_job *job) {                                                    \
        const fwl_copy_job own = *job;                                                             \
        uint32_t words[NARROWED_RUN] = {0};                                                        \
        for (size_t row = 0; row < own.rows; row++) {                                              \
            for (size_t first = 0; first < own.columns; first += NARROWED_RUN) {                   \
                const size_t length = fwl_min_u32(NARROWED_RUN, own.columns - (uint32_t)first);    \
                round_into_words(own.values + row * own.stride + first, most, length, words);      \
                type run[NARROWED_RUN];                                                            \
                for (size_t i = 0; i < NARROWED_RUN; i++) {                                        \
                    run[i] = (type)words[i];                                                       \
                }                                                                                  \
                copy_run((unsigned char *)own.results + row * own.result_stride +                  \
                             first * sizeof *run,                                                  \
                         run, length, sizeof *run);                                                \
            }                                                                                      \
        }                                                                                          \
    }

/// It reads whole vectors.
FWL_INLINE void round_into_words(const float *values, float most, size_t count, uint32_t *words) {
    FWL_UNROLL
    for (size_t i = 0; i < NARROWED_RUN; i += LANES) {
        const vf value = i < count ? vf_load(values + i) : vf_set(0);
        vi_store(words + i,
                 vi_from_bits(vf_add(vf_clamp(value, vf_set(0), vf_set(most)), vf_set(ROUNDER))));
    }
}

FWL_INLINE void copy_run(void *results, const void *run, size_t length, size_t element_bytes) {
    if (length == NARROWED_RUN) {
        memcpy(results, run, NARROWED_RUN * element_bytes);
    } else {
        memcpy(results, run, length * element_bytes);
    }
}

CONVERTER(to_u8, uint8_t, UINT8_MAX)
CONVERTER(to_u16, uint16_t, UINT16_MAX)
