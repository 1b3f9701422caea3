// How ids and features are written and read.
#ifndef FARWOLD_CLI_FEATURE_TEXT_H
#define FARWOLD_CLI_FEATURE_TEXT_H

#include "export/values.h"

#include <stdbool.h>
#include <stdio.h>

/// @return Whether `text` is an id.
bool id_from_text(const char *text, fwl_id *id);

/// Whether things of this kind have ids.
static inline bool is_feature_kind(fwl_kind kind) {
    return kind == FWL_KIND_STRUCTURE || kind == FWL_KIND_RESOURCE || kind == FWL_KIND_SEGMENT ||
           kind == FWL_KIND_RIVER || kind == FWL_KIND_ROAD || kind == FWL_KIND_CAVE;
}

/// `kind` is one that has ids, or a biome, or the spawn.
const char *kind_name(fwl_kind kind);

/// Writes a coordinate or a length so that it reads back exactly. Only on a ring can it be
/// fractional.
void print_units(FILE *stream, const char *before, double units);

/// Writes the members of a JSON object on one line, with no braces. `quoted_name` is the feature's
/// name as a JSON string.
void print_feature_members(FILE *stream, const fwl_feature *feature, const char *quoted_name);

#endif
