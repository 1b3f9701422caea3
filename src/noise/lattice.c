// Placing samples on a noise's lattice, exactly, anywhere in the world.
#include "noise/lattice.h"

#include "base/hash.h"

/// Within this many cells, the vector path's float estimate of the cell is off by under 1/2.
#define ANCHOR_REACH (INT64_C(1) << 19)

enum { STRETCH_BITS = 22 };

typedef struct lattice_place {
    int64_t cell;
    uint32_t fraction;
} lattice_place;

/// The product needs 80 bits, so each position is taken in two halves.
static lattice_place place_of(const fwl_lattice_line *line, int64_t x, int64_t y) {
    const fwl_frequency frequency = line->frequency;
    x >>= frequency.shift;
    y >>= frequency.shift;
    const int64_t low = (x & UINT32_MAX) * frequency.per_x + (y & UINT32_MAX) * frequency.per_y +
                        (int64_t)(line->stream & UINT32_MAX);
    const int64_t high = (x >> 32) * frequency.per_x + (y >> 32) * frequency.per_y;
    return (lattice_place){high + (low >> 32), (uint32_t)low};
}

/// Keys advance evenly within a stretch of lattice lines, and start afresh in the next, because
/// keys that differ only in their high bits hash alike. The origin is in the middle of a stretch.
static int64_t stretch_of(const fwl_lattice_line *line, int64_t cell) {
    return (cell * line->key_spacing + (INT64_C(1) << (STRETCH_BITS - 1))) >> STRETCH_BITS;
}

static uint32_t key_of(const fwl_lattice_line *line, int64_t cell) {
    const uint64_t start = fwl_hash(line->stream, (uint64_t)stretch_of(line, cell));
    return (uint32_t)start + (uint32_t)cell * line->key_spacing * line->key_step;
}

static int64_t cells_reached(const fwl_coordinates *coordinates, int32_t per_step, uint32_t shift) {
    const int64_t steps = (int64_t)(coordinates->reach >> shift) + 1;
    return (steps * (per_step < 0 ? -(int64_t)per_step : per_step) >> 32) + 1;
}

void fwl_anchor_line(fwl_lattice_line *line) {
    const fwl_coordinates *x = line->x;
    const fwl_coordinates *y = line->y;
    const fwl_frequency frequency = line->frequency;
    const lattice_place base = place_of(line, x->base, y ? y->base : 0);
    // One more cell for the base's own fraction, and one for the neighbouring keys.
    const int64_t reach = cells_reached(x, frequency.per_x, frequency.shift) +
                          (y ? cells_reached(y, frequency.per_y, frequency.shift) : 0) + 2;
    line->anchored = !x->bases && !(y && y->bases) && reach <= ANCHOR_REACH &&
                     stretch_of(line, base.cell - reach) == stretch_of(line, base.cell + reach);
    const uint64_t spread = (uint64_t)x->reach * (uint32_t)frequency.per_x;
    line->anchor =
        (fwl_anchor){.x = x->offsets,
                     .y = y ? y->offsets : NULL,
                     .per_x = frequency.per_x,
                     .per_y = frequency.per_y,
                     .fraction = base.fraction,
                     .key = key_of(line, base.cell),
                     .key_step = line->key_step * line->key_spacing,
                     .is_in_one_cell = !y && spread <= base.fraction && spread <= ~base.fraction};
}

void fwl_locate_sample(const fwl_lattice_line *line, uint32_t sample, fwl_axis *axis,
                       uint32_t slot) {
    const lattice_place place =
        place_of(line, fwl_position(line->x, sample), line->y ? fwl_position(line->y, sample) : 0);
    const uint32_t key = key_of(line, place.cell);
    const uint32_t key_step = line->key_step * line->key_spacing;
    const bool is_even = stretch_of(line, place.cell - 1) == stretch_of(line, place.cell + 1);
    axis->keys[0][slot] = is_even ? key - key_step : key_of(line, place.cell - 1);
    axis->keys[1][slot] = key;
    axis->keys[2][slot] = is_even ? key + key_step : key_of(line, place.cell + 1);
    axis->t[slot] = (float)(place.fraction >> 8) * 0x1p-24F;
}

static const int32_t *shift_offsets(const fwl_coordinates *coordinates, uint32_t shift,
                                    uint32_t first, uint32_t count, int32_t *shifted) {
    const int32_t dropped = (int32_t)(coordinates->base & ((INT64_C(1) << shift) - 1));
    const int32_t *offsets = coordinates->offsets + first;
    for (size_t i = 0; i < count; i++) {
        shifted[i] = (offsets[i] + dropped) >> shift;
    }
    return shifted;
}

void fwl_locate_samples(const fwl_kernels *kernels, const fwl_lattice_line *line, uint32_t first,
                        uint32_t count, fwl_axis *axis) {
    const uint32_t shift = line->frequency.shift;
    if (!line->anchored) {
        for (uint32_t i = 0; i < count; i++) {
            fwl_locate_sample(line, first + i, axis, i);
        }
    } else if (shift == 0) {
        kernels->locate(&line->anchor, first, count, axis);
    } else {
        int32_t shifted[2][FWL_STRIP];
        fwl_anchor anchor = line->anchor;
        anchor.x = shift_offsets(line->x, shift, first, count, shifted[0]);
        anchor.y = line->y ? shift_offsets(line->y, shift, first, count, shifted[1]) : NULL;
        kernels->locate(&anchor, 0, count, axis);
    }
}
