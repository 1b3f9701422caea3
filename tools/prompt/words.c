// English text as words, and phrases matched against them by their stems.
#include "prompt/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { SHORTEST_STEM = 3, SHORTEST_TYPO = 6 };

static const char FILLERS[] =
    "a|an|the|of|in|on|at|to|for|from|by|as|is|are|be|it|its|this|that|these|there|their|them|i|we|"
    "me|my|our|you|"
    "want|need|like|would|should|could|can|please|make|give|create|generate|build|set|keep|leave|"
    "let|have|has|get|"
    "world|map|planet|terrain|landscape|region|area|place|game|level|biome|setting|scene|ground|"
    "surface|climate|"
    "very|really|quite|rather|pretty|just|about|around|roughly|approximately|nearly|almost|too|so|"
    "also|even|"
    "all|any|each|both|other|rest|else|same|here|where|which|while|into|over|under|up|down|out|off|"
    "than|then|"
    "between|among|across|through|along|near|covered|cover|filled|made|mix|kind|sort|type|style|"
    "look|feel|"
    "least|alone|anywhere|something|thing|one|do|it|s|t|m|d|ll|and|or|nor|but|with|plus|player|"
    "stretch|part";

static void cut_suffix(char *stem, const char *suffix, size_t cut) {
    const size_t length = strlen(stem);
    const size_t suffix_length = strlen(suffix);
    if (length >= cut + SHORTEST_STEM && length >= suffix_length &&
        strcmp(stem + length - suffix_length, suffix) == 0) {
        stem[length - cut] = 0;
    }
}

word make_word(const char *prose, size_t length) {
    word made = {.is_number = false};
    for (size_t n = 0; n < length && n + 1 < NAME_BYTES; n++) {
        made.text[n] = (char)tolower((unsigned char)prose[n]);
    }
    memcpy(made.stem, made.text, sizeof made.stem);
    cut_suffix(made.stem, "ous", 3);
    cut_suffix(made.stem, "ies", 3);
    if (strlen(made.stem) > 1 && made.stem[strlen(made.stem) - 2] != 's') {
        cut_suffix(made.stem, "s", 1);
    }
    cut_suffix(made.stem, "ed", 2);
    cut_suffix(made.stem, "e", 1);
    cut_suffix(made.stem, "y", 1);
    return made;
}

static bool is_letter(char c) {
    return isalpha((unsigned char)c) || (unsigned char)c >= 0x80;
}

/// Commas may group thousands.
static const char *read_number(const char *at, word *made) {
    const char *start = at;
    double number = 0;
    for (double place = 1;; at++) {
        if (isdigit((unsigned char)*at)) {
            number = place < 1 ? number + (*at - '0') * place : number * 10 + (*at - '0');
            place /= place < 1 ? 10 : 1;
        } else if (*at == '.' && place == 1 && isdigit((unsigned char)at[1])) {
            place = 0.1;
        } else if (*at != ',' || strspn(at + 1, "0123456789") != 3) {
            break;
        }
    }
    *made = make_word(start, (size_t)(at - start));
    made->is_number = true;
    made->number = number < 1e15 ? number : 1e15;
    return at;
}

word_list split_words(const char *prose) {
    word_list list = {must_have(calloc(strlen(prose) + 1, sizeof(word))), 0};
    for (const char *at = prose; *at;) {
        const char *start = at;
        if (isdigit((unsigned char)*at)) {
            at = read_number(at, &list.words[list.count++]);
        } else if (strncmp(at, "\xE2\x80", 2) == 0 && at[2]) {
            at += 3; // Dashes and curly quotes.
        } else if (is_letter(*at)) {
            while (is_letter(*at) && (at == start || strncmp(at, "\xE2\x80", 2) != 0)) {
                at++;
            }
            list.words[list.count++] = make_word(start, (size_t)(at - start));
        } else if (strchr(",%.;:!?()\n", *at++)) {
            list.words[list.count++] = make_word(*start == ',' || *start == '%' ? start : ".", 1);
        }
    }
    return list;
}

size_t match_phrases(const word *at, const char *phrases) {
    size_t longest = 0;
    while (*phrases) {
        size_t count = 0;
        bool matches = true;
        for (; *phrases && *phrases != '|'; count++) {
            const size_t length = strcspn(phrases, " _-|");
            matches = matches && at[count].text[0] &&
                      tolower((unsigned char)*phrases) == (unsigned char)at[count].text[0] &&
                      strcmp(make_word(phrases, length).stem, at[count].stem) == 0;
            phrases += length + (phrases[length] && phrases[length] != '|');
        }
        longest = matches && count > longest ? count : longest;
        phrases += *phrases == '|';
    }
    return longest;
}

bool is_spelt_as(const word *at, const char *phrases) {
    const size_t length = strlen(at->text);
    for (const char *found = phrases; length > 0 && (found = strstr(found, at->text)); found++) {
        if ((found == phrases || found[-1] == '|') && (!found[length] || found[length] == '|')) {
            return true;
        }
    }
    return false;
}

bool is_one_of(const char *phrase, const char *phrases) {
    const word_list list = split_words(phrase);
    const bool found = list.count > 0 && match_phrases(list.words, phrases) == list.count;
    free(list.words);
    return found;
}

bool holds_phrase(const char *prose, const char *phrases) {
    const word_list list = split_words(prose);
    bool found = false;
    for (size_t n = 0; n < list.count && !found; n++) {
        found = match_phrases(&list.words[n], phrases) > 0;
    }
    free(list.words);
    return found;
}

bool is_filler(const word *at) {
    return !is_letter(at->text[0]) || match_phrases(at, FILLERS) > 0;
}

/// A letter left out, doubled or added, or two swapped. A changed letter too often makes a real
/// word.
static bool is_one_slip(const char *a, const char *b) {
    while (*a && *a == *b) {
        a++;
        b++;
    }
    return (*a && strcmp(a + 1, b) == 0) || (*b && strcmp(a, b + 1) == 0) ||
           (*a && *b && a[0] == b[1] && a[1] == b[0] && strcmp(a + 2, b + 2) == 0);
}

bool correct_typo(word *typed, const char *phrases) {
    while (*phrases && strlen(typed->text) >= SHORTEST_TYPO) {
        const size_t length = strcspn(phrases, " _-|");
        const word known = make_word(phrases, length);
        if (known.text[0] == typed->text[0] &&
            (is_one_slip(known.stem, typed->stem) || is_one_slip(known.text, typed->text))) {
            *typed = known;
            return true;
        }
        phrases += length + (phrases[length] != 0);
    }
    return false;
}
