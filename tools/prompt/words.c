// English text as words, and phrases matched against them by their stems.
#include "prompt/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { SHORTEST_STEM = 3, SHORTEST_TYPO = 6 };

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

/// @return The word that a mark of `length` bytes stands for, or NULL if it only parts words.
static const char *read_mark(const char *prose, const char *at, size_t length) {
    const bool follows_space = at == prose || isspace((unsigned char)at[-1]);
    const bool is_apart = follows_space && isspace((unsigned char)at[length]);
    if (length > 1) {
        return at[2] == '\x93' || at[2] == '\x94' ? "," : NULL; // A dash, or a curly quote.
    }
    if (*at == '-' || *at == '*') {
        return is_apart ? "," : follows_space ? at : NULL;
    }
    return strchr(".;!?\n", *at)                    ? "."
           : strchr(",()|", *at)                    ? ","
           : *at == '&' || (*at == '+' && is_apart) ? "and"
           : *at == '/'                             ? "or"
           : strchr(":%+<>=", *at)                  ? at
                                                    : NULL;
}

word_list split_words(const char *prose) {
    word_list list = {check_alloc(calloc(strlen(prose) + 1, sizeof(word))), 0};
    for (const char *at = prose; *at;) {
        const char *start = at;
        const bool is_wide_mark = strncmp(at, "\xE2\x80", 2) == 0 && at[2];
        word *made = &list.words[list.count];
        if (isdigit((unsigned char)*at)) {
            at = read_number(at, made);
        } else if (is_letter(*at) && !is_wide_mark) {
            while (is_letter(*at) && (at == start || strncmp(at, "\xE2\x80", 2) != 0)) {
                at++;
            }
            const bool is_suffix =
                start > prose + 1 && is_letter(start[-2]) && strncmp(start - 1, "-less", 5) == 0;
            *made = is_suffix ? make_word("free", 4) : make_word(start, (size_t)(at - start));
        } else {
            at += is_wide_mark ? 3 : 1;
            const char *mark = read_mark(prose, start, (size_t)(at - start));
            if (!mark) {
                continue;
            }
            *made = make_word(mark, mark == start ? 1 : strlen(mark));
        }
        made->start = start;
        made->end = at;
        list.count++;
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

/// A letter left out, doubled or added, or two swapped. Except in a long word, a changed letter too
/// often makes a real one.
static bool is_one_edit(const char *a, const char *b) {
    const bool is_long = strlen(a) >= 9;
    while (*a && *a == *b) {
        a++;
        b++;
    }
    return (is_long && *a && *b && strcmp(a + 1, b + 1) == 0) || (*a && strcmp(a + 1, b) == 0) ||
           (*b && strcmp(a, b + 1) == 0) ||
           (*a && *b && a[0] == b[1] && a[1] == b[0] && strcmp(a + 2, b + 2) == 0);
}

bool correct_typo(word *typed, const char *phrases) {
    while (*phrases && strlen(typed->text) >= SHORTEST_TYPO) {
        const size_t length = strcspn(phrases, " _-|");
        const word known = make_word(phrases, length);
        if (known.text[0] == typed->text[0] &&
            (is_one_edit(known.stem, typed->stem) || is_one_edit(known.text, typed->text))) {
            const bool adds_s = is_plural(typed->text) && !is_plural(known.text);
            snprintf(typed->text, sizeof typed->text, "%.*s%s", NAME_BYTES - 2, known.text,
                     adds_s ? "s" : "");
            memcpy(typed->stem, known.stem, sizeof known.stem);
            return true;
        }
        phrases += length + (phrases[length] != 0);
    }
    return false;
}

bool ends_with(const char *phrase, const char *ending) {
    return strlen(phrase) > strlen(ending) &&
           strcmp(phrase + strlen(phrase) - strlen(ending), ending) == 0;
}

bool is_plural(const char *phrase) {
    return ends_with(phrase, "s") && !ends_with(phrase, "ss") && !ends_with(phrase, "is");
}
