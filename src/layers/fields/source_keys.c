// The keys of noises, inputs and shapes.
#include "layers/fields/sources.h"

const char *const fwl_noise_names[] = {"perlin", "value", "simplex", "cellular", NULL};
// In the order of fwl_basis and fwl_fractal.
static const char *const CELL_OUTPUTS[] = {"distance", "edge", "value", NULL};
static const char *const FRACTALS[] = {"fbm", "ridged", "billow", NULL};
static const char *const SHAPES[] = {"patches", "streaks", NULL};
static const char *const SPREADS[] = {"natural", "even", NULL};
static const char *const MIDPOINT[] = {"midpoint", NULL};

// clang-format off
FWL_SECTION(fwl_warp_section, "warp",
    {"amount", FWL_TAKES_NUMBER, FWL_KEY_REQUIRED, .maximum = FWL_MAX_WARP, FWL_INTO(fwl_noise_keys, amount),
     .summary = "The longest push along each axis, in units. A typical one is a quarter of it."},
    {"scale", FWL_TAKES_NUMBER, .minimum = FWL_MIN_SCALE, .maximum = FWL_MAX_SCALE, FWL_INTO(fwl_noise_keys, scale),
     .summary = "The scale of the Perlin noise that pushes; by default that of the warped noise."},
    FWL_OCTAVE_KEYS,
    {"bends", FWL_TAKES_WHOLE, .minimum = 1, .maximum = FWL_MAX_OCTAVES, FWL_INTO(fwl_noise_keys, bends),
     .summary = "How many of the warped noise's octaves are bent, coarsest first; by default all. "
                "Sparing the fine ones avoids streaks, and is faster."});

FWL_SECTION(fwl_noise_section, "noise",
    {"noise", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .choices = fwl_noise_names, FWL_INTO(fwl_noise_keys, noise),
     .summary = "The kind of noise."},
    {"scale", FWL_TAKES_NUMBER, FWL_KEY_REQUIRED, FWL_MIN_SCALE, FWL_MAX_SCALE, FWL_INTO(fwl_noise_keys, scale),
     .summary = "Units per lattice cell of the first octave: about the width of one hill."},
    {"dimensions", FWL_TAKES_WHOLE, .minimum = 2, .maximum = 3, .fallback = "2", FWL_INTO(fwl_noise_keys, dimensions),
     .summary = "With 3, a field varies with height too, and so does its warp. Simplex noise has only 2."},
    FWL_OCTAVE_KEYS,
    {"fractal", FWL_TAKES_TEXT, .choices = FRACTALS, .fallback = "\"fbm\"", FWL_INTO(fwl_noise_keys, fractal),
     .summary = "How octaves are shaped: as they are, into ridges, or into round lumps."},
    {"cell", FWL_TAKES_TEXT, .choices = CELL_OUTPUTS, .fallback = "\"distance\"", FWL_INTO(fwl_noise_keys, cell),
     .summary = "What cellular noise gives: the distance to the nearest site, a measure that is "
                "lowest on the cells' borders, or one random value for each cell."},
    FWL_WARP_KEY,
    {"range", FWL_TAKES_RANGE, .fallback = "[-1, 1]", FWL_INTO(fwl_noise_keys, range),
     .summary = "The values are scaled to this, and never leave it."},
    {"spread", FWL_TAKES_TEXT, .choices = SPREADS, .fallback = "\"natural\"", FWL_INTO(fwl_noise_keys, spread),
     .summary = "Noise gathers round the middle of its range. With `even`, any tenth of the range "
                "covers a tenth of the world."});

FWL_SECTION(fwl_input_section, "input",
    {"input", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .topologies = FWL_PLANE, .refusal = FWL_FROM_ABOVE,
     .summary = "The name under which the host supplies the raster."},
    {"area", FWL_TAKES_AREA, FWL_KEY_REQUIRED, -FWL_MAX_COORDINATE, FWL_MAX_COORDINATE,
     .summary = "The ground that the raster is stretched over."},
    {"range", FWL_TAKES_RANGE, .fallback = "[0, 1]", FWL_INTO(fwl_input, range),
     .summary = "The values of black (0) and white (1)."},
    {"default", FWL_TAKES_NUMBER, .fallback = "0", FWL_INTO(fwl_input, fallback),
     .summary = "The value outside the area, and everywhere if no raster is supplied."},
    {"fade", FWL_TAKES_NUMBER, .maximum = FWL_MAX_COORDINATE, FWL_INTO(fwl_input, fade),
     .summary = "The width of the strip inside the area's edge where the raster fades to the "
                "default. It is at least half a pixel."},
    {"smooth", FWL_TAKES_BOOLEAN, .fallback = "false", FWL_INTO(fwl_input, is_smoothed),
     .summary = "Removes the terraces of an 8-bit picture. No pixel moves by more than half a "
                "grey level, and black stays black."});

FWL_SECTION(fwl_shape_section, "shape",
    {"shape", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .choices = SHAPES, .topologies = FWL_PLANE, .refusal = FWL_FROM_ABOVE, FWL_INTO(fwl_shapes, are_streaks),
     .summary = "Round patches, or curved streaks with two ends. The field is the distance to the "
                "nearest one's edge, and is negative inside."},
    {"spacing", FWL_TAKES_WHOLE, FWL_KEY_REQUIRED, 2, 1e6, FWL_INTO(fwl_shapes, spacing),
     .summary = "Each square of this side has one try at a shape."},
    {"size", FWL_TAKES_NUMBERS, FWL_KEY_REQUIRED, 1, 1e6, FWL_INTO(fwl_shapes, size),
     .summary = "A patch's width, or a streak's length. It is at most the spacing."},
    {"width", FWL_TAKES_NUMBERS, .maximum = 1e6, .fallback = "4", FWL_INTO(fwl_shapes, width),
     .summary = "Of a streak, in its middle."},
    {"bend", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "0.5", FWL_INTO(fwl_shapes, bend),
     .summary = "How far from a circle or a straight line."},
    {"chance", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "1", FWL_INTO(fwl_shapes, chance),
     .summary = "The share of squares that try."},
    {"where", FWL_TAKES_EXPRESSION,
     .summary = "Must hold at a shape's middle. It cannot use another shape."},
    {"reach", FWL_TAKES_NUMBER, .minimum = 1, .maximum = 1e6, .fallback = "1", FWL_INTO(fwl_shapes, reach),
     .summary = "The field's value where no shape is nearer."});

FWL_SECTION(fwl_midpoint_section, "midpoint",
    {"noise", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .choices = MIDPOINT, .topologies = FWL_RING,
     .refusal = "midpoint noise runs along the segments of a ring; add \"ring\", or use ridged noise",
     .summary = "Only on a ring."},
    {"displacement", FWL_TAKES_NUMBER, FWL_KEY_REQUIRED, .maximum = 1e9, FWL_INTO(fwl_midpoint, displacement),
     .summary = "The most that a segment's middle moves up or down."},
    {"gain", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "0.5", FWL_INTO(fwl_midpoint, gain),
     .summary = "Multiplies that range once per level. Low is smooth, and high is spiky."},
    {"levels", FWL_TAKES_WHOLE, .maximum = FWL_MAX_MIDPOINT_SUBDIVISIONS, FWL_INTO(fwl_midpoint, subdivisions),
     .summary = "How many times a segment is split; by default until its points are 1 to 2 units apart."},
    {"base", FWL_TAKES_NUMBER, .minimum = -1e9, .maximum = 1e9, .fallback = "0", FWL_INTO(fwl_midpoint, base),
     .summary = "The altitude around which its segments start and end."},
    {"above_base", FWL_TAKES_BOOLEAN, .fallback = "false", FWL_INTO(fwl_midpoint, stays_above),
     .summary = "Keeps the ends at or above the base, and mirrors any point that falls under the line between them."});
// clang-format on
