// Writes ids and features. There can be millions, so it builds no JSON values.
#include "cli/feature_text.h"

#include "cli/float_text.h"

#include <stdlib.h>
#include <string.h>

enum { HALF_DIGITS = ID_DIGITS / 2 };

bool id_from_text(const char *text, fwl_id *id) {
    if (strspn(text, "0123456789abcdefABCDEF") != ID_DIGITS || text[ID_DIGITS]) {
        return false;
    }
    char high[HALF_DIGITS + 1] = "";
    memcpy(high, text, HALF_DIGITS);
    *id = (fwl_id){strtoull(high, NULL, 16), strtoull(text + HALF_DIGITS, NULL, 16)};
    return true;
}

const char *kind_name(fwl_kind kind) {
    static const char *const names[] = {
        [FWL_KIND_BIOME] = "biome",       [FWL_KIND_STRUCTURE] = "structure",
        [FWL_KIND_RESOURCE] = "resource", [FWL_KIND_SEGMENT] = "segment",
        [FWL_KIND_RIVER] = "river",       [FWL_KIND_ROAD] = "road",
        [FWL_KIND_CAVE] = "cave",         [FWL_KIND_SPAWN] = "spawn"};
    return names[kind];
}

void print_units(FILE *stream, const char *before, double units) {
    if (units == (double)(long long)units) {
        fprintf(stream, "%s%lld", before, (long long)units);
    } else {
        fprintf(stream, "%s%.17g", before, units);
    }
}

static void print_member(FILE *stream, const char *name, float value) {
    char text[FLOAT_TEXT_MAX + 1];
    *float_text(value, text) = '\0';
    fprintf(stream, ", \"%s\": %s", name, text);
}

void print_feature_members(FILE *stream, const fwl_feature *feature, const char *quoted_name) {
    fprintf(stream, "\"id\": \"%s\", \"name\": %s, \"kind\": \"%s\"",
            id_to_text(feature->id).digits, quoted_name, kind_name(feature->kind));
    print_units(stream, ", \"x\": ", feature->x);
    print_units(stream, ", \"y\": ", feature->y);
    for (int i = 0; i < 4; i++) {
        print_units(stream, i == 0 ? ", \"bounds\": [" : ", ", feature->bounds[i]);
    }
    fprintf(stream, "], \"level\": %u", feature->level);
    print_member(stream, "height", feature->height);
    print_member(stream, "depth", feature->depth);
    print_member(stream, "rotation", feature->rotation);
    print_member(stream, "scale", feature->scale);
    fprintf(stream, ", \"variant\": %u", feature->variant);
    if (feature->kind == FWL_KIND_STRUCTURE) {
        fprintf(stream, ", \"template_rotation\": %d, \"template_mirrored\": %s",
                (int)feature->template_rotation, feature->template_mirrored ? "true" : "false");
    }
}
