// Text on POSIX.
#include "platform/text.h"

#include <iconv.h>
#include <stdint.h>
#include <string.h>

char *copy_prefix(const char *text, size_t length) {
    return strndup(text, length);
}

bool convert_text(const char *from, const char *to, const char *source, char *made,
                  size_t *length) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1) {
        return false;
    }
    size_t left = *length;
    size_t room = 2 * left;
    char *in = (char *)source;
    char *out = made;
    iconv(converter, &in, &left, &out, &room);
    iconv_close(converter);
    *length = (size_t)(out - made);
    return left == 0;
}
