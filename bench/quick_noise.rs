//! A C interface to quick-noise, for quick_noise.c. It is the source of a static library.
use quick_noise::simd::SimdSliceIterExt;
use quick_noise::{BatchNoise, Fbm, Grid, Perlin, Simplex};
use std::slice;

/// Fills `values` with `columns` x `rows` samples, one unit apart, from (`x`, `y`).
///
/// # Safety
/// `values` has room for them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quick_noise_grid(
    is_simplex: bool,
    octaves: usize,
    frequency: f32,
    x: f64,
    y: f64,
    columns: usize,
    rows: usize,
    values: *mut f32,
) {
    let values = unsafe { slice::from_raw_parts_mut(values, columns * rows) };
    let grid = Grid::<2>::new(columns, rows).sample_position(x, y);
    if is_simplex {
        // It has no grid kernel for simplex noise.
        BatchNoise::<2, Fbm, Simplex>::builder(grid.x_iter(), grid.y_iter())
            .octaves(octaves)
            .frequency(frequency)
            .fill(values);
    } else {
        grid.builder::<Fbm, Perlin>()
            .octaves(octaves)
            .frequency(frequency)
            .fill(values);
    }
}

/// Fills `values` with a cube of Perlin noise, `side` samples each way, from (`x`, `y`, 0).
///
/// # Safety
/// `values` has room for them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quick_noise_cube(
    octaves: usize,
    frequency: f32,
    x: f64,
    y: f64,
    side: usize,
    values: *mut f32,
) {
    Grid::<3>::new(side, side, side)
        .sample_position(x, y, 0.0)
        .builder::<Fbm, Perlin>()
        .octaves(octaves)
        .frequency(frequency)
        .fill(unsafe { slice::from_raw_parts_mut(values, side * side * side) });
}

/// Perlin noise at `count` points.
///
/// # Safety
/// Each array has `count` elements.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quick_noise_points(
    octaves: usize,
    frequency: f32,
    xs: *const f32,
    ys: *const f32,
    count: usize,
    values: *mut f32,
) {
    let [xs, ys] = [xs, ys].map(|axis| unsafe { slice::from_raw_parts(axis, count) });
    BatchNoise::<2, Fbm, Perlin>::builder(xs.simd_iter_static(), ys.simd_iter_static())
        .octaves(octaves)
        .frequency(frequency)
        .fill(unsafe { slice::from_raw_parts_mut(values, count) });
}
