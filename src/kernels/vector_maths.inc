// Operations that every instruction set derives in the same way from those in src/simd.

/// Adding this to a float under 2^22 in size leaves the nearest integer in its low bits.
#define ROUNDER 0x1.8p23F
#define ROUNDER_BITS 0x4B400000U

/// A processor overlaps only short chains of operations, so a long one is cut into passes over this
/// many vectors.
#define PASS_VECTORS 16U

FWL_INLINE vf vf_abs(vf a) {
    return vf_from_bits(vi_and(vi_from_bits(a), vi_set(0x7FFFFFFF)));
}

FWL_INLINE vf vf_clamp(vf a, vf low, vf high) {
    return vf_min(vf_max(a, low), high);
}

FWL_INLINE vi vi_select(vm mask, vi yes, vi no) {
    return vi_from_bits(vf_select(mask, vf_from_bits(yes), vf_from_bits(no)));
}

FWL_INLINE vf lane_numbers(void) {
    static const float numbers[FWL_MAX_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                 8, 9, 10, 11, 12, 13, 14, 15};
    return vf_load(numbers);
}

/// Whether vf_pick can take it.
FWL_INLINE bool is_under_lanes(vi index) {
    return !vm_any(vf_less(vf_set(0), vf_abs(vf_from_int(vi_and(index, vi_set(~(LANES - 1)))))));
}

#if !defined(vf_gather_three)
/// The floats at each index and the two after it. A fourth is readable.
FWL_INLINE void vf_gather_three(const float *array, const uint32_t *indices, vf results[3]) {
    FWL_UNROLL
    for (size_t n = 0; n < 3; n++) {
        results[n] = vf_gather(array + n, vi_load(indices));
    }
}
#endif

/// a b + c d
FWL_INLINE vf vf_dot(vf a, vf b, vf c, vf d) {
    return vf_add(vf_mul(a, b), vf_mul(c, d));
}

/// a b + c, rounded twice.
FWL_INLINE vf vf_mul_add(vf a, vf b, vf c) {
    return vf_add(vf_mul(a, b), c);
}

FWL_INLINE void vf_add_to(float *sums, vf a) {
    vf_store(sums, vf_add(vf_load(sums), a));
}

FWL_INLINE vf vf_floor(vf a) {
    const vf all_whole = vf_set(0x1p23F);
    const vf cut = vf_from_int(vi_truncate(vf_clamp(a, vf_set(-0x1p23F), all_whole)));
    const vf lower = vf_select(vf_less(a, cut), vf_sub(cut, vf_set(1)), cut);
    return vf_select(vf_less(vf_abs(a), all_whole), lower, a);
}

/// `a` is positive and normal.
FWL_INLINE vf vf_log2(vf a) {
    // a = 2^exponent m, with m between the square roots of 1/2 and 2.
    const vi shifted = vi_add(vi_from_bits(a), vi_set(0x004AFB0D));
    const vf exponent = vf_sub(vf_from_int(vi_shift_right(shifted, 23)), vf_set(127));
    const vf m = vf_from_bits(vi_add(vi_and(shifted, vi_set(0x007FFFFF)), vi_set(0x3F3504F3)));
    // log2 m = 2 atanh(s) / ln 2
    const vf s = vf_div(vf_sub(m, vf_set(1)), vf_add(m, vf_set(1)));
    const vf square = vf_mul(s, s);
    vf sum = vf_mul_add(square, vf_set(0.41219858F), vf_set(0.57707802F));
    sum = vf_mul_add(sum, square, vf_set(0.96179669F));
    sum = vf_mul_add(sum, square, vf_set(2.88539008F));
    return vf_mul_add(sum, s, exponent);
}

/// From 2^-120 to 2^100.
FWL_INLINE vf vf_exp2(vf a) {
    // (ln 2)^n / n!, from n = 7 down.
    static const float series[] = {1.5252734e-5F, 1.5403530e-4F, 1.3333558e-3F, 9.6181291e-3F,
                                   5.5504109e-2F, 2.4022651e-1F, 6.9314718e-1F, 1.0F};
    a = vf_clamp(a, vf_set(-120), vf_set(100));
    const vf rounded = vf_add(a, vf_set(ROUNDER));
    const vf rest = vf_sub(a, vf_sub(rounded, vf_set(ROUNDER)));
    vf sum = vf_set(series[0]);
    FWL_UNROLL
    for (size_t n = 1; n < sizeof series / sizeof *series; n++) {
        sum = vf_mul_add(sum, rest, vf_set(series[n]));
    }
    return vf_from_bits(vi_add(vi_from_bits(sum), vi_shift_left(vi_from_bits(rounded), 23)));
}

/// The cases of fwl_pow.
FWL_INLINE vf vf_pow(vf base, vf exponent) {
    const vf zero = vf_set(0);
    const vf size = vf_exp2(vf_mul(exponent, vf_log2(vf_max(vf_abs(base), vf_set(FLT_MIN)))));
    const vf of_zero = vf_select(vf_equal(exponent, zero), vf_set(1), zero);
    const vf result = vf_select(vf_equal(base, zero), of_zero, size);
    if (!vm_any(vf_less(base, zero))) {
        return result;
    }
    const vf half = vf_mul(exponent, vf_set(0.5F));
    const vf with_sign = vf_select(vf_equal(vf_floor(half), half), size, vf_sub(zero, size));
    const vf of_negative = vf_select(vf_equal(vf_floor(exponent), exponent), with_sign, zero);
    return vf_select(vf_less(base, zero), of_negative, result);
}
