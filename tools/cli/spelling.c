// Finds the nearest name by edit distance, in which swapping two letters is one edit.
#include "cli/spelling.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { MAX_LENGTH = 48, LEAST_PREFIX = 4 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t edits[MAX_LENGTH + 1][MAX_LENGTH + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            size_t best = edits[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
            best = least(best, least(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                best = least(best, edits[i - 2][j - 2] + 1);
            }
            edits[i][j] = best;
        }
    }
    return edits[a_length][b_length];
}

void speller_offer(speller *search, const char *candidate) {
    size_t length = strlen(search->word);
    size_t candidate_length = strlen(candidate);
    if (length > MAX_LENGTH || candidate_length > MAX_LENGTH) {
        return;
    }
    size_t distance = edit_distance(search->word, length, candidate, candidate_length);
    bool is_abbreviation = length >= LEAST_PREFIX && strncmp(search->word, candidate, length) == 0;
    bool is_close = is_abbreviation || distance <= (length + 2) / 3;
    if (is_close && (!search->best || distance < search->distance)) {
        search->best = candidate;
        search->distance = distance;
    }
}

const char *speller_hint(speller *search) {
    if (search->best) {
        snprintf(search->hint, sizeof search->hint, "; did you mean \"%s\"?", search->best);
    }
    return search->hint;
}
