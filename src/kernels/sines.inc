// Sines in double, as plain loops. The compiler vectorises the second, which has all the divisions.

static void sines(const double *radians, bool is_cosine, uint32_t count, double *results) {
    for (size_t i = 0; i < count; i++) {
        results[i] = fwl_reduce_angle(radians[i], is_cosine);
    }
    for (size_t i = 0; i < count; i++) {
        results[i] = fwl_sine_series(results[i]);
    }
}
