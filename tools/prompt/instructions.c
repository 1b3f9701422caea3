// What a model is told. The instructions and the example never vary, so that a server can cache
// them.
#include "prompt/instructions.h"

#include "prompt/fitting.h"
#include "prompt/retrieval.h"

#include <stdlib.h>

enum { MOST_SHOWN = 5 };

static const char INSTRUCTIONS[] =
    "You design worlds for games. Answer each request with one JSON brief on one line.\n"
    "world: \"terrain\", unless the request asks for \"tiles\" (top-down 2D) or a \"ring\" (side "
    "view).\n"
    "sea: per cent of the world under water. land_scale: the size of landmasses in metres, 1500 "
    "for "
    "small islands and 8000 for continents. amplitude: the greatest height in metres, usually 450. "
    "blend: metres over which biomes merge, usually 160.\n"
    "biomes: two to five kinds of dry land that the request asks for or implies, and none that it "
    "rules "
    "out. share: per cent of the land. height: per cent of the amplitude, 5 for plains, 25 for "
    "hills, 90 "
    "for mountains. scale: the width of one hill in metres. octaves: detail. roughness: 35 is "
    "smooth and "
    "60 is jagged.\n"
    "invented: the form and colour of any biome that you make up; usually empty.";

static const char EXAMPLE_PIECES[] =
    "Pieces:\nsea 16, land_scale 1300: Land dotted with lakes and ponds.\n"
    "{\"name\":\"moor\",\"height\":30,\"scale\":1100,\"octaves\":7,\"roughness\":45}\n";
static const char EXAMPLE_REQUEST[] =
    "Request: moors with lakes and a little haunted ground, no jungle";
static const char EXAMPLE_ANSWER[] =
    "{\"world\":\"terrain\",\"sea\":16,\"land_scale\":1300,\"amplitude\":450,\"blend\":160,"
    "\"biomes\":["
    "{\"name\":\"moor\",\"share\":85,\"height\":30,\"scale\":1100,\"octaves\":7,\"roughness\":45},"
    "{\"name\":\"haunted_ground\",\"share\":15,\"height\":12,\"scale\":400,\"octaves\":6,"
    "\"roughness\":52}],"
    "\"invented\":[{\"name\":\"haunted_ground\",\"form\":\"billow\",\"color\":\"#5a5266\"}]}";

static void show_piece(prompt_job *job, const piece *each, text *message) {
    const size_t shown = json_array_size(job->retrieved);
    note(job->retrieved, "%s", each->name);
    if (json_array_size(job->retrieved) == shown) {
        return;
    }
    if (each->kind == PIECE_GEOGRAPHY) {
        text_add(message, "sea %.0f, land_scale %.0f: %s\n", each->sea, each->land.scale,
                 each->description);
    } else if (is_ground(each)) {
        text_add(message,
                 "{\"name\":\"%s\",\"height\":%.0f,\"scale\":%.0f,\"octaves\":%.0f,\"roughness\":%."
                 "0f}\n",
                 each->name, each->land.height, each->land.scale, each->land.octaves,
                 each->land.roughness);
    }
}

static bool suits(const prompt_job *job, const intent *asked, const piece *each) {
    return !is_ground(each) || ((each->kind != PIECE_RING || asked->kind == WORLD_RING) &&
                                suits_request(job->pieces, asked, each));
}

/// A climate is shown as the first biomes of its mix.
static void show_with_mix(prompt_job *job, const intent *asked, const piece *each, text *message) {
    enum { MOST_OF_A_MIX = 2 };
    show_piece(job, each, message);
    size_t count = 0;
    for (void *at = json_object_iter(each->mix); at && count < MOST_OF_A_MIX;
         at = json_object_iter_next(each->mix, at)) {
        const piece *part = find_piece(job->pieces, json_object_iter_key(at));
        if (suits(job, asked, part)) {
            show_piece(job, part, message);
            count++;
        }
    }
}

static bool show_pieces(prompt_job *job, const intent *asked, text *message) {
    double *scores = score_by_words(job->pieces, asked->wanted.bytes);
    const bool ok = !job->embeddings ||
                    add_embedding_scores(job->embeddings, job->pieces, job->request, scores);
    text_add(message, "Pieces:\n");
    // What the request names comes first, and ranking adds what fits its other words.
    for (const mention *each = asked->mentions; ok && each < asked->mentions + asked->count;
         each++) {
        const piece *named = each->about == TOPIC_GROUND
                                 ? choose_piece(job->pieces, each->phrase, asked->kind,
                                                climate_asked(job->pieces, asked))
                                 : setting_of(job->pieces, each);
        if (named && each->said.how_much != AMOUNT_NONE) {
            show_with_mix(job, asked, named, message);
        }
    }
    for (const piece *best = NULL; ok && json_array_size(job->retrieved) < MOST_SHOWN &&
                                   (best = take_best(job->pieces, scores));) {
        if (suits(job, asked, best)) {
            show_with_mix(job, asked, best, message);
        }
    }
    free(scores);
    return ok;
}

bool start_conversation(prompt_job *job, const intent *asked, conversation *chat) {
    text example = {0};
    text message = {0};
    text_add(&example, "%s%s", job->shows_pieces ? EXAMPLE_PIECES : "", EXAMPLE_REQUEST);
    const bool ok = !job->shows_pieces || show_pieces(job, asked, &message);
    text_add(&message, "Request: %s", job->request);
    *chat = (conversation){.server = job->chat, .schema = brief_schema()};
    add_message(chat, "system", INSTRUCTIONS);
    add_message(chat, "user", example.bytes);
    add_message(chat, "assistant", EXAMPLE_ANSWER);
    add_message(chat, "user", message.bytes);
    free(example.bytes);
    free(message.bytes);
    return ok;
}
