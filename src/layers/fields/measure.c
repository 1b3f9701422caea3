// Measuring how noises are distributed, or taking that from the previous recipe.
#include "layers/fields/measure.h"

#include "pipeline/cost.h"

enum { MEASURED_SAMPLE_WORK = 4 };

double fwl_price_octaves(const fwl_noise *noise) {
    static const double by_basis[2][FWL_BASIS_COUNT] = {{1.5, 3, 2, 5, 5, 5},
                                                        {4, 8, 0, 15, 15, 15}};
    return noise->octave_count * by_basis[noise->dimensions == 3][noise->basis];
}

bool fwl_are_distributed_alike(const fwl_noise *a, const fwl_noise *b) {
    bool alike = a->basis == b->basis && a->fractal == b->fractal &&
                 a->octave_count == b->octave_count && (a->dimensions == 3) == (b->dimensions == 3);
    for (uint32_t n = 0; alike && n < a->octave_count; n++) {
        alike = a->octaves[n].amplitude == b->octaves[n].amplitude;
    }
    return alike;
}

/// The limit on reading is the same whether or not a measurement is reused.
/// @return false if reading has failed.
static bool afford_measuring(fwl_builder *builder, const fwl_json *object, const fwl_noise *noise) {
    const bool is_new = !builder->charged || !fwl_are_distributed_alike(builder->charged, noise);
    builder->charged = noise;
    // The default clusters have no place in the text, and cost little.
    return is_new && object
               ? fwl_afford_reading(
                     builder, object,
                     FWL_MEASURED_SAMPLES * (MEASURED_SAMPLE_WORK + fwl_price_octaves(noise)),
                     "spread fewer noises evenly, or give neighbouring ones the same octaves")
               : !fwl_reader_failed(builder->reader);
}

/// @return NULL if memory ran out.
static const fwl_distribution *measure(fwl_builder *builder, const fwl_noise *noise) {
    if (!builder->distribution) {
        builder->distribution =
            fwl_arena_take_buffer(builder->reader->scratch, 1, sizeof *builder->distribution);
    }
    if (builder->distribution &&
        (!builder->measured || !fwl_are_distributed_alike(builder->measured, noise))) {
        const fwl_kernels *kernels = fwl_choose_kernels(FWL_ISA_BEST, builder->recipe->usable_isas);
        fwl_measure_distribution(kernels, noise, builder->distribution);
        builder->measured = noise;
    }
    return builder->distribution;
}

/// `previous` may be NULL, as may the result.
static const fwl_spread *find_spread(const fwl_recipe *previous, const fwl_noise *noise) {
    for (uint32_t n = 0; previous && n < previous->scope.fields.count; n++) {
        const fwl_noise *other = previous->fields[n].source.noise;
        if (other && other->spread && fwl_are_distributed_alike(other, noise)) {
            return other->spread;
        }
    }
    return NULL;
}

static bool is_even_already(const fwl_noise *noise) {
    return noise->basis == FWL_BASIS_CELL_VALUE && noise->octave_count == 1 &&
           noise->fractal == FWL_FRACTAL_FBM;
}

void fwl_spread_evenly(fwl_builder *builder, const fwl_json *object, fwl_noise *noise) {
    if (is_even_already(noise)) {
        return;
    }
    fwl_spread *spread = fwl_arena_take(builder->reader->arena, 1, sizeof *spread);
    if (!afford_measuring(builder, object, noise)) {
        return;
    }
    const fwl_spread *known = find_spread(builder->reader->options->previous, noise);
    if (known) {
        *spread = *known;
    } else if (measure(builder, noise)) {
        fwl_fit_spread(builder->distribution, spread);
    }
    noise->spread = spread;
}

const fwl_quantiles *fwl_measure_quantiles(fwl_builder *builder, const fwl_json *object,
                                           const fwl_noise *noise, const fwl_quantiles *known) {
    fwl_quantiles *quantiles =
        is_even_already(noise) ? NULL : fwl_keep(builder, 1, sizeof *quantiles);
    if (!quantiles || !afford_measuring(builder, object, noise)) {
        return NULL;
    }
    if (known) {
        *quantiles = *known;
    } else if (measure(builder, noise)) {
        fwl_find_quantiles(builder->distribution, quantiles);
    }
    return quantiles;
}
