// From floats to the caller's small integers.

/// Leaves each value, rounded and saturated, in the low bits of a word. It reads whole vectors.
FWL_INLINE void round_into_words(const float *values, float most, size_t count, uint32_t *words) {
    for (size_t i = 0; i < count; i += LANES) {
        const vf within = vf_clamp(vf_load(values + i), vf_set(0), vf_set(most));
        vi_store(words + i, vi_from_bits(vf_add(within, vf_set(ROUNDER))));
    }
}

#define CONVERTER(name, type, most)                                                                \
    static void name(const float *values, uint32_t count, void *results) {                         \
        for (size_t first = 0; first < count; first += FWL_STRIP) {                                \
            const size_t length = fwl_min_u32(FWL_STRIP, count - (uint32_t)first);                 \
            uint32_t words[FWL_STRIP];                                                             \
            round_into_words(values + first, most, length, words);                                 \
            for (size_t i = 0; i < length; i++) {                                                  \
                const type element = (type)words[i];                                               \
                memcpy((char *)results + (first + i) * sizeof element, &element, sizeof element);  \
            }                                                                                      \
        }                                                                                          \
    }

CONVERTER(to_u8, uint8_t, UINT8_MAX)
CONVERTER(to_u16, uint16_t, UINT16_MAX)
