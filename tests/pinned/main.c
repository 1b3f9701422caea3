// Checks worlds against their pinned hashes, on every instruction set.
// It needs only libc, so that it runs on every platform.
//
//   pinned ISA RECIPE PINS [RECIPE PINS]...   ISA must be present
//   pinned --only ISA RECIPE PINS...          no other, and only in the default float mode
//   pinned --print RECIPE                     prints the pins
//
// The recipes take the float modes in turn, and the slow ones take the vector instruction sets in
// turn. If ISA is scalar, all meet every set, and the quick ones meet every mode.
#include "edits.h"
#include "float_modes.h"
#include "snapshot.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ISAS = 8 };

static char recipe[SNAPSHOT_BYTES];
static char pinned[SNAPSHOT_BYTES];
static char found[SNAPSHOT_BYTES];

static void read_file(const char *path, char text[SNAPSHOT_BYTES]) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        printf("cannot open %s\n", path);
        exit(1);
    }
    text[fread(text, 1, SNAPSHOT_BYTES - 1, file)] = 0;
    fclose(file);
}

/// @return The first byte that differs in a line that begins with `word`, or NULL.
static const char *first_difference(const char *word, const char **line) {
    *line = found;
    for (const char *at = found; *at; at++) {
        *line = at > found && at[-1] == '\n' ? at : *line;
        if (*at != pinned[at - found] && strncmp(*line, word, strlen(word)) == 0) {
            return at;
        }
    }
    return NULL;
}

static void explain(void) {
    const char *line = NULL;
    if (first_difference("fingerprint", &line)) {
        printf("  the fingerprint differs\n");
    }
    if (first_difference("channel", &line)) {
        const char *name = strchr(line + strlen("channel "), ' ') + 1;
        printf("  first channel that differs: %.*s\n", (int)strcspn(name, " "), name);
    }
    if (first_difference("volume", &line)) {
        printf("  first volume that differs: %.*s\n", (int)strcspn(line, "\n"), line);
    }
    if (first_difference("content", &line)) {
        const char *name = line + strlen("content ");
        printf("  first content that differs: %.*s\n", (int)strcspn(name, " "), name);
    }
    const char *mark = first_difference("row", &line);
    if (mark) {
        char *rest = NULL;
        const long view = strtol(line + strlen("row"), &rest, 10);
        const long row = strtol(rest, &rest, 10);
        double xy[2];
        position_in_view((int)view, (int)(mark - rest - 1), (int)row, xy);
        printf("  first position that differs: x = %.15g, y = %.15g\n", xy[0], xy[1]);
    }
}

static bool check(const char *path, fwl_isa isa, int first_mode, int last_mode) {
    for (int mode = first_mode; mode <= last_mode; mode++) {
        const char *mode_name = set_float_mode(mode);
        const uint64_t before = read_float_mode();
        take_snapshot(recipe, isa, found);
        const bool restored = read_float_mode() == before;
        set_float_mode(0);
        if (!restored || strcmp(found, pinned) != 0) {
            printf("%s on %s in mode %s: %s\n", path, fwl_isa_name(isa), mode_name,
                   restored ? "not the pinned world" : "the caller's mode was not put back");
            explain();
            return false;
        }
    }
    return true;
}

/// These take nearly all the time, and the quick recipes make the same calls.
static bool is_slow(const char *path) {
    static const char *const names[] = {"/carved.json", "/landmarks.json", "/roads.json",
                                        "/settled.json"};
    bool is_listed = false;
    for (size_t n = 0; n < sizeof names / sizeof *names; n++) {
        is_listed |= strstr(path, names[n]) != NULL;
    }
    return is_listed || (strchr(path, '@') && strstr(recipe, "\"rivers\""));
}

/// The supported vector instruction sets in turn, from the narrowest; scalar if there is none.
static fwl_isa vector_isa(int turn) {
    fwl_isa supported[MOST_ISAS] = {FWL_ISA_SCALAR};
    int count = 0;
    for (fwl_isa isa = FWL_ISA_SCALAR + 1; fwl_isa_name(isa) && count < MOST_ISAS; isa++) {
        if (fwl_isa_supported(isa)) {
            supported[count++] = isa;
        }
    }
    return supported[count ? turn % count : 0];
}

int main(int count, char **arguments) {
    if (count == 3 && strcmp(arguments[1], "--print") == 0) {
        read_file(arguments[2], recipe);
        take_snapshot(recipe, FWL_ISA_SCALAR, found);
        return fputs(found, stdout) < 0;
    }
    const bool is_only = count > 1 && strcmp(arguments[1], "--only") == 0;
    arguments += is_only;
    count -= is_only;
    if (count < 4 || count % 2 != 0) {
        printf("usage: pinned [--only] ISA RECIPE PINS [RECIPE PINS]...\n");
        return 2;
    }
    const bool is_thorough = strcmp(arguments[1], "scalar") == 0;
    bool has_required = false;
    for (fwl_isa isa = FWL_ISA_SCALAR; fwl_isa_name(isa); isa++) {
        const bool is_required = strcmp(fwl_isa_name(isa), arguments[1]) == 0;
        if (!fwl_isa_supported(isa) || (is_only && !is_required)) {
            continue;
        }
        // The modes are set outside the kernels, so one instruction set is enough to try them on.
        const bool tries_modes = isa == vector_isa(0) && !is_only;
        int checked = 0;
        int slow_count = 0;
        for (int n = 2; n < count; n += 2) {
            read_file(arguments[n], recipe);
            read_file(arguments[n + 1], pinned);
            const bool slow = is_slow(arguments[n]);
            if (slow && !is_thorough && !is_only && isa != vector_isa(slow_count++)) {
                continue;
            }
            const int modes = tries_modes ? float_mode_count() : 1;
            const int turn = n / 2 % modes;
            const bool meets_all = is_thorough && !slow;
            if (!check(arguments[n], isa, meets_all ? 0 : turn, meets_all ? modes - 1 : turn)) {
                return 1;
            }
            checked++;
        }
        if (!are_edits_as_pinned(isa)) {
            return 1;
        }
        printf("  %s: %d worlds as pinned%s\n", fwl_isa_name(isa), checked,
               tries_modes ? ", and float modes tried" : "");
        has_required |= is_required;
    }
    if (!has_required) {
        printf("this build or processor lacks %s\n", arguments[1]);
    }
    return !has_required;
}
