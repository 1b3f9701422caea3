// English text as words, and phrases matched against them by their stems.
#ifndef FARWOLD_PROMPT_WORDS_H
#define FARWOLD_PROMPT_WORDS_H

#include "prompt/text.h"

/// A word, a number, or a mark such as "," "." or "%".
typedef struct word {
    char text[NAME_BYTES]; ///< In lower case.
    char stem[NAME_BYTES];
    bool is_number;
    double number;
    const char *start, *end; ///< In the prose.
} word;

/// Ends with an empty word.
typedef struct word_list {
    word *words;
    size_t count;
} word_list;

/// Free the list's `words`.
word_list split_words(const char *prose);

word make_word(const char *prose, size_t length);

/// `phrases` has a bar between each two.
/// @return The length in words of the longest that starts at `at`, or 0.
size_t match_phrases(const word *at, const char *phrases);

/// Whether the word is one of `phrases` to the letter. It tells "snowy" from "snow".
bool is_spelt_as(const word *at, const char *phrases);

/// Whether `phrase` is one of `phrases`.
bool is_one_of(const char *phrase, const char *phrases);

/// Whether any of `phrases` occurs in `prose`.
bool holds_phrase(const char *prose, const char *phrases);

bool is_plural(const char *phrase);

bool ends_with(const char *phrase, const char *ending);

/// Replaces a long word with one of `phrases` that is one edit away.
bool correct_typo(word *typed, const char *phrases);

#endif
