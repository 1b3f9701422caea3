// The table of keys, continued: ring planets.
#include "recipe/keys.h"

#include "kernels/kernels.h"

static const char *const MIDPOINT[] = {"midpoint", NULL};

// clang-format off
FWL_DEFINE_SECTION(ring, "ring",
    {"circumference", FWL_TAKES_NUMBER, FWL_KEY_REQUIRED, 8, FWL_MAX_COORDINATE,
     .summary = "At altitude 0, in units. It need not be whole."},
    {"segment_length", FWL_TAKES_NUMBER | FWL_TAKES_RANGE, FWL_KEY_REQUIRED, 1, 1e9,
     .summary = "Of every segment. Some number of them must be able to add up to the circumference."},
    {"strata", FWL_TAKES_LIST, .section = &fwl_stratum_section,
     .summary = "The ground, from the top down; by default grass where it is dry and not steep, soil, and rock."},
    {"snow", FWL_TAKES_OBJECT, .section = &fwl_snow_section, .summary = "The snow caps."},
    {"air_tile", FWL_TAKES_TEXT, .fallback = "\"air\"", .summary = "The tile above the ground and the sea."});

FWL_DEFINE_SECTION(midpoint, "midpoint",
    {"noise", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .choices = MIDPOINT, .summary = "Only on a ring."},
    {"displacement", FWL_TAKES_NUMBER, FWL_KEY_REQUIRED, .maximum = 1e9,
     .summary = "The most that a segment's middle moves up or down."},
    {"gain", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "0.5",
     .summary = "Multiplies that range once per level. Low is smooth, and high is spiky."},
    {"levels", FWL_TAKES_WHOLE, .maximum = FWL_MAX_MIDPOINT_LEVELS,
     .summary = "How many times a segment is split; by default until its points are 1 to 2 units apart."},
    {"base", FWL_TAKES_NUMBER, .minimum = -1e9, .maximum = 1e9, .fallback = "0",
     .summary = "The altitude around which its segments start and end."},
    {"above_base", FWL_TAKES_BOOLEAN, .fallback = "false",
     .summary = "Keeps the ends at or above the base, and mirrors any point that falls under the line between them."});

FWL_DEFINE_SECTION(stratum, "stratum",
    {"tile", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "A solid tile."},
    {"depth", FWL_TAKES_NUMBER | FWL_TAKES_EXPRESSION,
     .summary = "How many tiles thick, rounded. The last has no `depth`, and goes all the way down."});

FWL_DEFINE_SECTION(snow, "snow",
    {"line", FWL_TAKES_NUMBER | FWL_TAKES_EXPRESSION, .fallback = "120",
     .summary = "The altitude above which dry ground has snow."},
    {"waver", FWL_TAKES_NUMBER, .maximum = 1e9, .fallback = "25", .summary = "The most that the line strays."},
    {"scale", FWL_TAKES_NUMBER, .minimum = 1, .maximum = 1e9, .fallback = "120",
     .summary = "Of the Perlin noise by which it strays."},
    {"depth", FWL_TAKES_NUMBER, .maximum = 1e6, .fallback = "12",
     .summary = "In tiles, on flat ground well above the line. 0 is no snow."},
    {"tile", FWL_TAKES_TEXT, .fallback = "\"snow\"", .summary = "A solid tile."});
// clang-format on
