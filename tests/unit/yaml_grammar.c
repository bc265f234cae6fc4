#include "core/base/limits.h"
#include "core/read/yaml_tree.h"
#include "tests/support/reports.h"
#include "tests/support/yaml_oracle.h"

static const char *const PIECES[] = {
    "a",  "b: ", "c:\n", "- ",  "-\n", "\n", "\n  ", "  ", "\n    ", "[",     "]",     "{",    "}",
    ", ", ": ",  "? ",   "'d'", "|\n", "#",  "&e ",  "! ", "*e ",    "---\n", "...\n", "\"\"", "\t",
};

static const char *random_piece(GRand *random) {
    return PIECES[g_rand_int_range(random, 0, G_N_ELEMENTS(PIECES))];
}

static void any_run_of_punctuation_reads_as_libyaml_has_it(void) {
    enum { TEXTS = 20000 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint read = 0;
    for (int i = 0; i < TEXTS; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int pieces = g_rand_int_range(random, 0, 9); pieces > 0; pieces--)
            g_string_append(text, random_piece(random));
        read += assert_yaml_agrees(text->str);
    }
    g_assert_cmpuint(read, >, TEXTS / 10);
    g_assert_cmpuint(read, <, TEXTS - TEXTS / 10);
}

static void a_mistyped_file_reads_as_libyaml_has_it(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autofree char *clean = sample_text(PERF, NULL);
    g_assert_true(assert_yaml_agrees(clean));
    for (int i = 0; i < 500; i++) {
        g_autoptr(GString) text = g_string_new(clean);
        gssize place = g_rand_int_range(random, 0, (gint)text->len - 2);
        g_string_erase(text, place, g_rand_int_range(random, 0, 3));
        g_string_insert(text, place, g_rand_boolean(random) ? random_piece(random) : "");
        assert_yaml_agrees(text->str);
    }
}

static void assert_not_yaml(const char *text, const char *reason) {
    g_autoptr(GError) error = NULL;
    g_autoptr(YamlTree) tree = yaml_tree_parse(text, &error);
    g_assert_null(tree);
    assert_holds(error->message, reason);
}

static void a_fault_is_named_at_its_line(void) {
    assert_not_yaml("a:\n    b: 1\n  c: 2\n", "line 3, column 3: not valid YAML: expected a key");
    assert_not_yaml("a:\n  - b\n  c: 2\n", "line 3, column 3: not valid YAML: expected a dash");
    assert_not_yaml("a: 1\nb: [c}\n", "line 2, column 6: not valid YAML: expected a comma or ]");
    assert_not_yaml("a: 1\nb: 2\nc: \x1b[1m\n", "line 3: not valid YAML: control characters");
    assert_not_yaml("a: 1\n[b]: 2\n", "line 2: a key must be plain text");
}

static void nesting_stops_at_the_limit(void) {
    g_autofree char *opening = g_strnfill(LIMIT_NESTING, '[');
    g_autofree char *closing = g_strnfill(LIMIT_NESTING, ']');
    g_autofree char *deepest = g_strconcat(opening, "a", closing, NULL);
    g_autofree char *deeper = g_strconcat("[", deepest, "]", NULL);
    g_assert_true(assert_yaml_agrees(deepest));
    assert_not_yaml(deeper, "nested more than");
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    ADD_TEST(any_run_of_punctuation_reads_as_libyaml_has_it);
    ADD_TEST(a_mistyped_file_reads_as_libyaml_has_it);
    ADD_TEST(a_fault_is_named_at_its_line);
    ADD_TEST(nesting_stops_at_the_limit);
    return g_test_run();
}
