// Every kernel, and their table. The including file has included one header of src/simd, and
// defines KERNELS_NAME and KERNELS_ISA.

typedef float real;

// Later files use the helpers of earlier ones.
// clang-format off
#include "kernels/vector_maths.inc"
#include "kernels/positions.inc"
#include "kernels/perlin.inc"
#include "kernels/perlin_grid.inc"
#include "kernels/value.inc"
#include "kernels/simplex.inc"
#include "kernels/cellular.inc"
#include "kernels/points.inc"
#include "kernels/noise_3d.inc"
#include "kernels/perlin_box.inc"
#include "kernels/shaping.inc"
#include "kernels/shapes.inc"

#include "kernels/caves.inc"
#include "kernels/midpoint.inc"
#include "kernels/operators.inc"
#include "kernels/doubles.inc"
#include "kernels/biomes.inc"
#include "kernels/blend.inc"
#include "kernels/height.inc"
#include "kernels/banks.inc"
#include "kernels/rivers.inc"
#include "kernels/drainage.inc"
#include "kernels/drainage_start.inc"
#include "kernels/raster.inc"
#include "kernels/weathering.inc"
#include "kernels/erosion.inc"
#include "kernels/convert.inc"
// clang-format on

/// Each sum comes out otherwise if it is fused, regrouped, divided by a reciprocal or simplified.
static bool rounds_as_written(void) {
    volatile float inputs[] = {1 + 0x1p-13F, -(1 + 0x1p-12F), 0x1p25F, 5, -0.0F};
    const float factor = inputs[0];
    const float large = inputs[2];
    volatile float results[] = {factor * factor + inputs[1], factor + large - large,
                                inputs[3] / 3 - 0x1.aaaaaap0F, inputs[4] + 0};
    bool are_zero = true;
    for (size_t n = 0; n < sizeof results / sizeof *results; n++) {
        const float result = results[n];
        are_zero &= memcmp((const char *)&result, "\0\0\0", sizeof result) == 0;
    }
    return are_zero;
}

const fwl_kernels KERNELS_NAME = {
    .isa = KERNELS_ISA,
    .lanes = LANES,
    .rounds_as_written = rounds_as_written,
    .relate_points = relate_points,
    .within_world = within_world,
    .relate = relate,
    .locate = locate,
    .noise_grid = {perlin_grid, value_grid, simplex_grid, cell_distance_grid, cell_edge_grid,
                   cell_value_grid},
    .noise_points = {perlin_points, value_points, simplex_points, cell_distance_points,
                     cell_edge_points, cell_value_points},
    .noise_3d = noise_3d,
    .lay_box_octave = lay_box_octave,
    .sum_box = sum_box,
    .add_billow = add_billow,
    .add_ridged = add_ridged,
    .spread_evenly = spread_evenly,
    .map_to_range = map_to_range,
    .displace = displace,
    .add_shape = add_shape,
    .carve_capsule = carve_capsule,
    .sample_profile = sample_profile,
    .operate = operate,
    .operate_in_double = operate_in_double,
    .fill = fill,
    .extent = extent,
    .claim = claim,
    .claim_bands = claim_bands,
    .outline = outline,
    .paint = paint,
    .filter_across = filter_across,
    .filter_down = filter_down,
    .interpolate = interpolate,
    .mix = mix,
    .rank = rank,
    .finish_ranking = finish_ranking,
    .amplify = amplify,
    .flood = flood,
    .carve = carve,
    .keep_banks = keep_banks,
    .orient = orient,
    .bearing = bearing,
    .start_drainage = start_drainage,
    .hold_nodes = hold_nodes,
    .drain = drain,
    .rasterise = rasterise,
    .lay_cone = lay_cone,
    .blur = blur,
    .weather = weather,
    .shape_ground = shape_ground,
    .weigh_lines = weigh_lines,
    .start_gullies = start_gullies,
    .cut_gullies = cut_gullies,
    .finish_gullies = finish_gullies,
    .to_f32 = to_f32,
    .to_u8 = to_u8,
    .to_u16 = to_u16,
};
