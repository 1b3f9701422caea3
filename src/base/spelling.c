// Finding the name that a misspelling meant.
#include "base/spelling.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_COMPARED = 96 };

static bool same_letter(char a, char b) {
    return a == b || (fwl_is_letter(a) && (a ^ b) == 0x20);
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/// Insertions, deletions, changes and swaps of neighbours count 1 each; letter case is free.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++) {
        rows[0][j] = j;
    }
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            const size_t changed = above[j - 1] + !same_letter(a[i - 1], b[j - 1]);
            row[j] = smaller(changed, smaller(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                row[j] = smaller(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

void fwl_speller_offer(fwl_speller *speller, const char *name) {
    const size_t typed_length = strlen(speller->typed);
    const size_t length = strlen(name);
    if (typed_length > LONGEST_COMPARED || length > LONGEST_COMPARED) {
        return;
    }
    const size_t distance = edit_distance(speller->typed, typed_length, name, length);
    const size_t longer = typed_length + length - smaller(typed_length, length);
    const bool shortened = typed_length >= 3 && strncmp(speller->typed, name, typed_length) == 0;
    const bool close = shortened || (distance <= (longer + 2) / 3 && distance < longer);
    if (close && (!speller->nearest || distance < speller->distance)) {
        speller->nearest = name;
        speller->distance = distance;
    }
}

const char *fwl_speller_hint(fwl_speller *speller) {
    if (!speller->nearest) {
        return "";
    }
    snprintf(speller->hint, sizeof speller->hint, "; did you mean \"%s\"?", speller->nearest);
    return speller->hint;
}
