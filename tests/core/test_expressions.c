// The expression language, against C's own arithmetic.
#include "support.h"

typedef struct example {
    const char *expression;
    double expected;
} example;

/// Evaluates with a = 2.5, b = -0.75 and z = 0 as fields (float), traits, and positions (double).
static void check(const example *given) {
    static const char *const settings[] = {"'fields': {'a': 'x', 'b': 'y', 'z': 'x - x', ",
                                           "'traits': {'a': 2.5, 'b': -0.75, 'z': 0}, 'fields': {",
                                           "'fields': {'z': 0, "};
    for (size_t n = 0; n < COUNT(settings); n++) {
        char text[256];
        snprintf(text, sizeof text, " %s ", given->expression);
        for (char *at = text + 1; n == 2 && *at; at++) {
            if ((*at == 'a' || *at == 'b') && at[-1] < 'a' && at[1] < 'a') {
                *at = *at == 'a' ? 'x' : 'y';
            }
        }
        scene opened = open_scene(
            json("{'format': 1, %s 'f': '%s'}, 'biomes': [{'name': 'g'}]}", settings[n], text), 1,
            NULL);
        const float value = sample_at(&opened, "f", 2.5, -0.75);
        if (!(fabs(value - given->expected) <= 2e-6 * fabs(given->expected))) {
            fail_msg("%s is %.9g, not %.9g", text, value, given->expected);
        }
        close_scene(&opened);
    }
}

static void operators_and_functions_give_what_c_gives(void **state) {
    (void)state;
    const double a = 2.5;
    const double b = -0.75;
    const example examples[] = {
        {"a + b * 2 - 1 / a", a + b * 2 - 1 / a},
        {"a - b - 1", a - b - 1},
        {"a / b / 2", a / b / 2},
        {"-a * -(b + +1)", a * (b + 1)},
        {"1e-3 * a + .5 + 2E2", 200.5025},
        {"2 * pi + true", 7.283185307},
        {"a < b", 0},
        {"a <= 2.5", 1},
        {"a > 2.5", 0},
        {"b >= -0.75", 1},
        {"a == 2.5", 1},
        {"a != 2.5", 0},
        {"a > 0 or b > 0 and z", 1},
        {"(a > 0 or b > 0) and z", 0},
        {"not a < b", 1},
        {"not z and not false", 1},
        {"a and b", 1},
        {"min(3, a, 9, b, 0)", b},
        {"max(b, a, 1)", a},
        {"abs(b)", -b},
        {"floor(b) + floor(a)", 1},
        {"sqrt(a)", sqrt(a)},
        {"hypot(a, b)", hypot(a, b)},
        {"clamp(a, b, 1)", 1},
        {"clamp(b, 0.5, a)", 0.5},
        {"lerp(a, b, 0.25)", a + (b - a) / 4},
        {"smoothstep(2, 4, a)", 0.15625},
        {"smoothstep(4, 2, a)", 0.84375},
        {"if(b, a, 9)", a},
        {"if(z, a, 9)", 9},
        {"pow(a, b)", pow(a, b)},
        {"pow(b, 3)", b * b * b},
        {"pow(b, -3)", pow(b, -3)},
        {"pow(b, a - 0.5)", b * b},
        {"exp(a)", exp(a)},
        {"sin(a * 100)", sin(250)},
        {"cos(b)", cos(b)},
        {"curve(a, 0, 1, 5, 11)", 6},
        {"curve(a, 0, 0, 2.5, 7, 3, 1)", 7},
        {"curve(b, 0, 4, 1, 9)", 4},
        {"curve(a, -1, 4, 1, 3 * 3)", 9},
        {"pow(2, 0.5) * min(4, 3) - 1", sqrt(2) * 3 - 1},
    };
    for (size_t n = 0; n < COUNT(examples); n++) {
        check(&examples[n]);
    }
}

static void what_has_no_finite_value_gives_its_documented_one(void **state) {
    (void)state;
    const example examples[] = {
        {"a / z", 0},
        {"z / z", 0},
        {"1 / 0", 0},
        {"sqrt(b)", 0},
        {"pow(b, 0.5)", 0},
        {"pow(z, -1)", 0},
        {"pow(z, z)", 1},
        {"exp(a * 1000)", 0x1p100},
        {"pow(a, 900)", 0x1p100},
        {"b * 1e30 * 1e30", -0x1p100},
        {"a * 1e30 * 1e30 - a * 1e30 * 1e30", 0},
        {"smoothstep(a, a, 3)", 1},
        {"smoothstep(a, a, 2)", 0},
        {"clamp(z, a, b)", -0.75},
    };
    for (size_t n = 0; n < COUNT(examples); n++) {
        check(&examples[n]);
    }
}

static scene open_field(const char *expression) {
    return open_scene(json("{'format': 1, 'fields': {'f': '%s', 'größe': 'x'},"
                           "'biomes': [{'name': 'g'}]}",
                           expression),
                      1, NULL);
}

static void arithmetic_on_positions_is_exact_far_away(void **state) {
    (void)state;
    scene opened = open_field("x - 1e11 + 1000 * (y > 999999999999.5)");
    assert_near(sample_at(&opened, "f", 1e11 + 0.00390625, 999999999999.5), 0.00390625, 0);
    assert_near(sample_at(&opened, "f", 1e11 - 3, 999999999999.75), 997, 0);
    close_scene(&opened);
}

static void a_curve_never_overshoots_its_points(void **state) {
    (void)state;
    scene opened = open_field("curve(größe, 0, 0, 1, 0, 1.2, 10, 3, 10.5, 4, 10.5)");
    float *values = sample(&opened, "f", grid_of(-1, 0, 1.0 / 128, 768, 1));
    for (size_t i = 1; i < 768; i++) {
        assert_true(values[i] >= values[i - 1] - 1e-6 && values[i] <= 10.5 + 1e-6);
    }
    assert_near(values[200], 0, 0);
    assert_near(values[767], 10.5, 0);
    free(values);
    close_scene(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_and_functions_give_what_c_gives),
        cmocka_unit_test(what_has_no_finite_value_gives_its_documented_one),
        cmocka_unit_test(arithmetic_on_positions_is_exact_far_away),
        cmocka_unit_test(a_curve_never_overshoots_its_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
