#include "core/report/input.h"
#include "tests/support/reports.h"

static void times_keep_their_rounding(void) {
    static const struct {
        const char *text;
        double value, rounding;
    } cases[] = {
        {"2.58 ms", 2580, 5},      {"2,58 ms", 2580, 5},         {"1,303 ms", 1303000, 500},
        {"264 µs", 264, 0.5},      {"264 μs", 264, 0.5},         {"264us", 264, 0.5},
        {"4.22 s", 4220000, 5000}, {"1.57 min", 94.2e6, 300000}, {"2 h", 7200e6, 1800e6},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Quantity time;
        g_assert_true(parse_time(cases[i].text, NULL, &time));
        g_assert_cmpfloat(time.value, ==, cases[i].value);
        assert_near(time.rounding, cases[i].rounding);
    }
}

static void other_text_is_no_time(void) {
    static const char *const texts[] = {"", "ms", "4.1", "4.1 MB", "4.1 ms or so", "1.2.3 ms"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_assert_false(parse_time(texts[i], NULL, &(Quantity){0}));
}

static void memory_is_a_binary_range(void) {
    static const struct {
        const char *text;
        double low, high;
    } cases[] = {
        {"0 ‑ 83 MB", 0, 83},   {"34-70 MB", 34, 70}, {"226 MB", 226, 226},
        {"1‑2 GB", 1024, 2048}, {"512 KB", 0.5, 0.5}, {"0.25-2.5 MB", 0.25, 2.5},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Range memory;
        g_assert_true(parse_memory(cases[i].text, NULL, &memory));
        assert_near(memory.low, cases[i].low * MEBIBYTE);
        assert_near(memory.high, cases[i].high * MEBIBYTE);
    }
}

static void figures_show_no_more_digits_than_their_source(void) {
    g_assert_cmpstr(format_time((Quantity){94243, 0}).text, ==, "94.2 ms");
    g_assert_cmpstr(format_time((Quantity){1400, 50}).text, ==, "1.4 ms");
    g_assert_cmpstr(format_time((Quantity){999.7, 0}).text, ==, "1.00 ms");
    g_assert_cmpstr(format_bytes(1.75 * MEBIBYTE).text, ==, "1.75 MB");
    g_assert_cmpstr(format_factor(192.8).text, ==, "193×");
    g_assert_cmpstr(format_change(1.42).text, ==, "+42%");
    g_assert_cmpstr(format_change(0.88).text, ==, "−12%");
}

static void inputs_have_a_size_only_when_it_is_certain(void) {
    g_assert_cmpfloat(input_bytes(&(Input){"x", "float32", "1,8,578,32"}), ==, 591872);
    g_assert_cmpfloat(input_bytes(&(Input){"x", "int64", ""}), ==, 8);
    g_assert_false(known(input_bytes(&(Input){"x", "odd", "1"})));
    g_assert_false(known(input_bytes(&(Input){"x", "int8", "?,3"})));
    g_assert_false(known(input_bytes(&(Input){"x", "int8", "-1,3"})));
    g_assert_false(known(input_bytes(&(Input){"x", "int8", "4294967296,4294967296"})));
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    ADD_TEST(times_keep_their_rounding);
    ADD_TEST(other_text_is_no_time);
    ADD_TEST(memory_is_a_binary_range);
    ADD_TEST(figures_show_no_more_digits_than_their_source);
    ADD_TEST(inputs_have_a_size_only_when_it_is_certain);
    return g_test_run();
}
