// The public functions that need no recipe.
#include "base/hash.h"
#include "base/spelling.h"
#include "base/text.h"
#include "kernels/kernels.h"
#include "simd/cpu.h"

#define SEED_BLANKS " \t\r\n"

static const char *const ISA_NAMES[] = {"best", "scalar", "sse2", "avx2", "avx512", "neon", "wasm"};

const char *fwl_version(void) {
    return FWL_VERSION;
}

const char *fwl_isa_name(fwl_isa isa) {
    return isa < sizeof ISA_NAMES / sizeof *ISA_NAMES ? ISA_NAMES[isa] : NULL;
}

int32_t fwl_isa_supported(fwl_isa isa) {
    return fwl_choose_kernels(isa, fwl_detect_isas()) != NULL;
}

uint32_t fwl_next_character(const char **text) {
    if (!text || !*text || !**text) {
        return 0;
    }
    uint32_t code;
    const size_t length = fwl_decode_utf8(*text, &code);
    *text += length ? length : 1;
    return length ? code : 0xFFFD;
}

const char *fwl_nearer_name(const char *typed, const char *nearest, const char *candidate) {
    fwl_speller speller = {.typed = typed ? typed : ""};
    fwl_speller_offer(&speller, nearest ? nearest : "");
    fwl_speller_offer(&speller, candidate ? candidate : "");
    return speller.nearest;
}

uint64_t fwl_seed_from_text(const char *text) {
    text = text ? text : "";
    text += strspn(text, SEED_BLANKS);
    size_t length = strlen(text);
    while (length > 0 && strchr(SEED_BLANKS, text[length - 1])) {
        length--;
    }
    uint64_t number = 0;
    const char *at = text;
    for (; fwl_is_digit(*at) && number <= (UINT64_MAX - (uint64_t)(*at - '0')) / 10; at++) {
        number = number * 10 + (uint64_t)(*at - '0');
    }
    return length > 0 && at == text + length ? number : fwl_hash_bytes(0, text, length);
}
