// The syntax tree's offsets, and the calls for characters and misspelt names.
#include "support.h"

static const char COMMENTED[] =
    "\xEF\xBB\xBF// \"é\": 0 }\r\n{\"é\\u0041\" /* : */ : -1.50 /* , */ ,\r\n"
    "\"list\": [true, \"a\\n😀\" , null, {}],\r\"last\": []} // ]\r\n";

static size_t widen(const char *text, size_t length, bool is_big, unsigned char *wide) {
    size_t bytes = 0;
    for (const char *at = text; at < text + length;) {
        const uint32_t code = fwl_next_character(&at);
        const uint32_t units[] = {code > 0xFFFF ? 0xD7C0 + (code >> 10) : code,
                                  0xDC00 + (code & 0x3FF)};
        for (size_t n = 0; n <= (code > 0xFFFF); n++, bytes += 2) {
            wide[bytes + is_big] = (unsigned char)units[n];
            wide[bytes + !is_big] = (unsigned char)(units[n] >> 8);
        }
    }
    return bytes;
}

enum { UTF8, UTF16_LITTLE, UTF16_BIG };

/// Where `part` first stands in COMMENTED, once that is encoded.
static size_t offset_of(const char *part, int encoding) {
    unsigned char wide[2 * sizeof COMMENTED];
    const size_t before = (size_t)(strstr(COMMENTED, part) - COMMENTED);
    return encoding == UTF8 ? before : widen(COMMENTED, before, false, wide);
}

static void offsets_are_of_the_bytes_that_were_given(void **state) {
    (void)state;
    for (int encoding = UTF8; encoding <= UTF16_BIG; encoding++) {
        unsigned char text[2 * sizeof COMMENTED];
        size_t bytes = strlen(COMMENTED);
        memcpy(text, COMMENTED, sizeof COMMENTED);
        bytes = encoding == UTF8 ? bytes : widen(COMMENTED, bytes, encoding == UTF16_BIG, text);
        fwl_syntax_node *root = NULL;
        fwl_error error;
        expect_ok(fwl_syntax_parse(text, bytes, NULL, &root, &error), &error);
        memset(text, 0, sizeof text);
        const fwl_syntax_node *number = root->first;
        const fwl_syntax_node *list = number->next;
        const fwl_syntax_node *string = list->first->next;
        const struct {
            uint32_t offset;
            const char *before;
        } places[] = {{root->start, "{\"é"},     {root->key_start, "{\"é"},
                      {root->end, " // ]"},      {number->key_start, "\"é\\u"},
                      {number->start, "-1.5"},   {number->end, " /* ,"},
                      {number->comma, ",\r\n"},  {list->key_start, "\"list"},
                      {list->start, "[true"},    {list->end, ",\r\"last"},
                      {string->start, "\"a\\n"}, {string->end, " , null"},
                      {string->comma, ", null"}, {list->next->key_start, "\"last"}};
        for (size_t n = 0; n < COUNT(places); n++) {
            assert_int_equal(places[n].offset, offset_of(places[n].before, encoding));
        }
        assert_string_equal(number->key, "éA");
        assert_true(number->type == FWL_SYNTAX_NUMBER && number->number == -1.5 && !number->text);
        assert_true(list->type == FWL_SYNTAX_ARRAY && list->first->number == 1 && !string->key);
        assert_string_equal(string->text, "a\n😀");
        assert_int_equal(string->next->type, FWL_SYNTAX_NULL);
        assert_true(!list->next->comma && !list->next->first && !list->next->next && !root->next);
        fwl_syntax_destroy(root);
    }
}

static void bad_syntax_gives_its_place_and_no_tree(void **state) {
    (void)state;
    fwl_syntax_node *root = NULL;
    fwl_error error;
    assert_int_equal(fwl_syntax_parse("[1,\n2 3]", 8, NULL, &root, &error), FWL_ERROR_RECIPE);
    assert_contains(error.message, "recipe:2:3: expected ',' or ']'");
    assert_null(root);
}

static void characters_are_read_and_stray_bytes_replaced(void **state) {
    (void)state;
    const char *text = "aé€😀\xC0\x80\xED\xA0\x80\xE2\x82";
    const uint32_t codes[] = {'a', 0xE9, 0x20AC, 0x1F600};
    for (size_t n = 0; n < COUNT(codes) + 7; n++) {
        assert_int_equal(fwl_next_character(&text), n < COUNT(codes) ? codes[n] : 0xFFFD);
    }
    const char *end = text;
    assert_int_equal(fwl_next_character(&text), 0);
    assert_ptr_equal(text, end);
}

static void the_nearer_name_wins_and_a_far_one_is_not_suggested(void **state) {
    (void)state;
    assert_null(fwl_nearer_name("forset", NULL, "desert_rock"));
    assert_string_equal(fwl_nearer_name("forset", NULL, "frost"), "frost");
    assert_string_equal(fwl_nearer_name("forset", "frost", "Forest"), "Forest");
    assert_string_equal(fwl_nearer_name("forset", "Forest", "frost"), "Forest");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(offsets_are_of_the_bytes_that_were_given),
        cmocka_unit_test(bad_syntax_gives_its_place_and_no_tree),
        cmocka_unit_test(characters_are_read_and_stray_bytes_replaced),
        cmocka_unit_test(the_nearer_name_wins_and_a_far_one_is_not_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
