// Prints for people, with control characters made harmless.
#include "common/message.h"

#include "common/progress.h"
#include "platform/process.h"
#include "render/world.h"

#include <stdarg.h>

enum { MAX_LINE_BYTES = 8192, DELETE = 0x7F, LAST_CONTROL = 0x9F, REPLACEMENT = 0xFFFD };

void print_text(FILE *stream, const char *text) {
    while (*text) {
        const char *start = text;
        uint32_t character = fwl_next_character(&text);
        if (character < ' ' || (character >= DELETE && character <= LAST_CONTROL) ||
            character == REPLACEMENT) {
            fputc('?', stream);
        } else {
            fwrite(start, 1, (size_t)(text - start), stream);
        }
    }
}

int text_columns(const char *text) {
    int columns = 0;
    for (; *text; columns++) {
        fwl_next_character(&text);
    }
    return columns;
}

void print_padded(FILE *stream, const char *text, int columns) {
    print_text(stream, text);
    int rest = columns - text_columns(text);
    fprintf(stream, "%*s", rest > 0 ? rest : 0, "");
}

void print_line(FILE *stream, const char *format, ...) {
    char line[MAX_LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    print_text(stream, line);
    end_line(stream);
}

bool fail(const char *format, ...) {
    char cause[MAX_LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    stop_if_unread();
    progress_erase();
    print_line(stderr, "farwold: %s", cause);
    return false;
}

void note_missing_inputs(const fwl_world *world, bool takes_inputs) {
    for (uint32_t i = 0; i < fwl_world_count(world, FWL_KIND_INPUT); i++) {
        fwl_entry input = world_entry(world, FWL_KIND_INPUT, i);
        if (!(input.flags & FWL_ENTRY_SUPPLIED)) {
            print_line(stderr,
                       takes_inputs
                           ? "note: the input \"%s\" has no picture, so it is flat; give it one "
                             "with --input %s=FILE.png"
                           : "note: the input \"%s\" has no picture, so these measurements take it "
                             "as flat; check the result with stats --input %s=FILE.png",
                       input.name, input.name);
        }
    }
}

hint did_you_mean(const char *nearest) {
    hint made = {""};
    if (nearest) {
        snprintf(made.text, sizeof made.text, "; did you mean \"%s\"?", nearest);
    }
    return made;
}

bool fail_out_of_memory(void) {
    return fail("out of memory");
}

static bool is_usage_at_fault;

bool fail_usage(const char *message) {
    is_usage_at_fault = true;
    return fail("%s", message);
}

bool usage_has_failed(void) {
    return is_usage_at_fault;
}
