// The process on WASI, which has no terminal, signals or limits.
#include "platform/process.h"

#include <unistd.h>

bool is_terminal(FILE *stream) {
    (void)stream;
    return false;
}

void end_line(FILE *stream) {
    fputc('\n', stream);
}

void stop_if_unread(void) {
}

void on_interruption(void (*clean_up)(void)) {
    (void)clean_up;
}

void defer_interruptions(void) {
}

void allow_interruptions(void) {
}

void close_on_interruption(int descriptor, bool is_wanted) {
    (void)descriptor;
    (void)is_wanted;
}

void allow_open_files(uint32_t count) {
    (void)count;
}

bool random_bits(uint64_t *bits) {
    return getentropy(bits, sizeof *bits) == 0;
}
