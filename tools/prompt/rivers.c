// Writes rivers whose depths and banks are in proportion to the world's relief.
#include "prompt/rivers.h"

#include <math.h>

#define USUAL_SOURCE_FLOW 12.0
#define BANKS_IN_RELIEF 400.0

double source_factor(const degrees *said) {
    const double more = said->how_much == AMOUNT_FEW                                     ? -1.2
                        : said->how_much == AMOUNT_LOTS || said->how_much == AMOUNT_MOST ? 0.7
                                                                                         : 0;
    // The length of all rivers grows only as the root of this.
    return exp2(-2 * fmin(fmax(more + said->more, -2), 1));
}

void add_rivers(text *into, const degrees *said, double spacing, double top, double land_amplitude,
                const char *rain) {
    spacing = round(fmin(fmax(spacing, 32), 4096));
    const double bank = fmin(fmax(top / BANKS_IN_RELIEF, 0.02), 100);
    const double width = spacing * exp2(fmin(fmax(said->size, -2), 0.9));
    text_add(into,
             "  // Streams start where the first `flow` has gathered: lower it for more.\n"
             "  \"rivers\": { \"spacing\": %.0f, \"flow\": [%.3g, %d], \"width\": [%.3g, %.3g], "
             "\"depth\": [%.3g, %.3g], \"bank\": %.3g",
             spacing, USUAL_SOURCE_FLOW * source_factor(said), rain ? 400 : 1500,
             fmax(0.025 * width, 2), 0.25 * width, bank / 2, 3 * bank, bank);
    if (land_amplitude > 0) {
        text_add(into, ",\n              \"guide\": \"lerp(%.4g * land, height, 0.25)\"",
                 land_amplitude);
    }
    if (rain) {
        text_add(into, ",\n              \"lakes\": 0, \"lake_size\": 1, \"rain\": %s", rain);
    }
    text_add(into, " }");
}
