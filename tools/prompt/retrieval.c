// Ranking pieces by BM25, and by embeddings.
#include "prompt/retrieval.h"

#include "export/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The usual constants of BM25, and of reciprocal rank fusion.
#define SATURATION 1.2
#define LENGTH_WEIGHT 0.75
#define RANK_OFFSET 60.0

static char *document_of(const piece *each) {
    text document = {0};
    text_add(&document, "%s %s %s", each->description, each->words, each->tags);
    for (char *bar = strchr(document.bytes, '|'); bar; bar = strchr(bar, '|')) {
        *bar = ' ';
    }
    return document.bytes;
}

static double count_stem(const word_list *document, const char *stem) {
    double count = 0;
    for (size_t n = 0; n < document->count; n++) {
        count += strcmp(document->words[n].stem, stem) == 0;
    }
    return count;
}

double *score_by_words(const library *pieces, const char *query) {
    const size_t count = pieces->count;
    double *scores = check_alloc(calloc(count, sizeof *scores));
    word_list *documents = check_alloc(calloc(count, sizeof *documents));
    double mean_length = 0;
    for (size_t n = 0; n < count; n++) {
        char *document = document_of(&pieces->pieces[n]);
        documents[n] = split_words(document);
        mean_length += (double)documents[n].count / (double)count;
        free(document);
    }
    const word_list terms = split_words(query);
    for (const word *term = terms.words; term->text[0]; term++) {
        double holders = 0;
        for (size_t n = 0; n < count; n++) {
            holders += count_stem(&documents[n], term->stem) > 0;
        }
        const double rarity = log(1 + ((double)count - holders + 0.5) / (holders + 0.5));
        for (size_t n = 0; n < count && holders > 0; n++) {
            const double times = count_stem(&documents[n], term->stem);
            const double length =
                1 - LENGTH_WEIGHT + LENGTH_WEIGHT * (double)documents[n].count / mean_length;
            scores[n] += rarity * times * (SATURATION + 1) / (times + SATURATION * length);
        }
    }
    for (size_t n = 0; n < count; n++) {
        free(documents[n].words);
    }
    free(documents);
    free(terms.words);
    return scores;
}

static double cosine(const json_t *a, const json_t *b) {
    double sums[3] = {0};
    for (size_t n = 0; n < json_array_size(a); n++) {
        const double x = json_number_value(json_array_get(a, n));
        const double y = json_number_value(json_array_get(b, n));
        sums[0] += x * y;
        sums[1] += x * x;
        sums[2] += y * y;
    }
    return sums[1] * sums[2] > 0 ? sums[0] / sqrt(sums[1] * sums[2]) : 0;
}

static double reciprocal_rank(const double *scores, size_t count, size_t index) {
    double rank = 1;
    for (size_t n = 0; n < count; n++) {
        rank += scores[n] > scores[index];
    }
    return 1 / (RANK_OFFSET + rank);
}

bool add_embedding_scores(const endpoint *server, const library *pieces, const char *query,
                          double *scores) {
    const size_t count = pieces->count;
    json_t *inputs = check_alloc(json_array());
    for (size_t n = 0; n < count; n++) {
        char *document = document_of(&pieces->pieces[n]);
        json_array_append_new(inputs, json_string(document));
        free(document);
    }
    json_array_append_new(inputs, json_of_text(query));
    json_t *vectors = ask_for_embeddings(server, inputs);
    if (!vectors) {
        return false;
    }
    double *nearness = check_alloc(calloc(2 * count + 1, sizeof *nearness));
    double *by_words = memcpy(nearness + count, scores, count * sizeof *scores);
    for (size_t n = 0; n < count; n++) {
        nearness[n] = cosine(json_array_get(vectors, n), json_array_get(vectors, count));
    }
    for (size_t n = 0; n < count; n++) {
        scores[n] = reciprocal_rank(nearness, count, n) +
                    (by_words[n] > 0 ? reciprocal_rank(by_words, count, n) : 0);
    }
    free(nearness);
    json_decref(vectors);
    return true;
}

const piece *take_best(const library *pieces, double *scores) {
    size_t best = 0;
    for (size_t n = 1; n < pieces->count; n++) {
        best = scores[n] > scores[best] ? n : best;
    }
    const bool found = scores[best] > 0;
    scores[best] = 0;
    return found ? &pieces->pieces[best] : NULL;
}
