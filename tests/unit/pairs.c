#include "core/report/family.h"
#include "tests/support/reports.h"

static Verdict verdict_of(double a, double b, double rounding) {
    return judge_times((Quantity){a, rounding}, (Quantity){b, rounding}, 0.05).verdict;
}

// Takes both reports.
static void assert_causes(Report *a, Report *b, const char *wanted) {
    g_autoptr(GArray) causes = causes_find(a, b, 1, NULL);
    g_autoptr(GString) got = g_string_new(NULL);
    FOR_EACH (const Cause, cause, causes)
        g_string_append_printf(got, "%s%s", got->len ? " " : "", CAUSE_NAMES[cause->kind]);
    g_assert_cmpstr(got->str, ==, wanted);
    report_unref(a);
    report_unref(b);
}

static void the_threshold_is_the_same_both_ways(void) {
    g_assert_cmpint(verdict_of(100, 105, 0), ==, VERDICT_SLOWER);
    g_assert_cmpint(verdict_of(105, 100, 0), ==, VERDICT_FASTER);
    g_assert_cmpint(verdict_of(100, 104.9, 0), ==, VERDICT_SAME);
    g_assert_cmpint(verdict_of(104.9, 100, 0), ==, VERDICT_SAME);
}

static void rounding_is_no_change(void) {
    g_assert_cmpint(verdict_of(300, 400, 50), ==, VERDICT_SAME);
    g_assert_cmpint(verdict_of(300, 500, 50), ==, VERDICT_SLOWER);
}

static void status_comes_before_time(void) {
    g_autoptr(Report) passed = SAMPLE(PAGE, NULL);
    g_autoptr(Report) failed = SAMPLE(PAGE, "Results Ready", "Failed", NULL);
    g_assert_cmpint(judge_reports(passed, failed, 0.05).verdict, ==, VERDICT_FAILED);
    g_assert_cmpint(judge_reports(failed, passed, 0.05).verdict, ==, VERDICT_FIXED);
    g_assert_cmpint(judge_reports(failed, failed, 0.05).verdict, ==, VERDICT_UNKNOWN);
}

static void a_suspect_side_has_only_a_likely_verdict(void) {
    g_autoptr(Report) a = SAMPLE("real/whisper_float.txt", NULL);
    g_autoptr(Report) b = SAMPLE("real/whisper_quantized.txt", NULL);
    g_assert_cmpint(judge_reports(a, b, 0.05).verdict, ==, VERDICT_UNKNOWN);
    assert_near(judge_likely(a, b, 0.05).ratio, 9.07 / 94.2);
}

static void the_most_telling_cause_comes_first(void) {
    assert_causes(SAMPLE(PAGE, NULL), SAMPLE("invented/after.txt", NULL),
                  "placement inputs setting version");
    assert_causes(SAMPLE(PAGE, NULL), SAMPLE(PAGE, "S24", "S23", "\n412", "\n500", NULL),
                  "device graph");
}

static void another_spelling_is_no_cause(void) {
    assert_causes(SAMPLE(PAGE, NULL),
                  SAMPLE(PAGE, "QNN Delegate", "QNN Execution Provider",
                         "htp_options.performance_mode | kHtpBurst",
                         "htp_performance_mode | \"burst\"", "QAIRT: v", "qnn: ", NULL),
                  "");
    assert_causes(SAMPLE(PAGE, NULL),
                  SAMPLE(PAGE, "tokens: int32[1, 1]position: int32[1]",
                         "position: int32[1]tokens: int32[1, 1]", NULL),
                  "");
}

static void what_a_format_cannot_hold_is_no_change(void) {
    g_autoptr(Report) page = SAMPLE(PAGE, NULL);
    g_autoptr(Report) log = SAMPLE("invented/export.log", NULL);
    g_autoptr(Differences) differences = differences_new(page, log);
    guint inputs = 0;
    FOR_EACH (const Difference, item, differences->items) {
        inputs += item->section == SECTION_INPUTS;
        if (item->section >= SECTION_INPUTS)
            g_assert_cmpint(item->kind, ==, CHANGE_NONE);
    }
    g_assert_cmpuint(inputs, ==, 14);
}

static void names_fold_unless_their_traits_differ(void) {
    static const FamilyCandidate names[] = {
        {"k_10", 1}, {"k_8", 1}, {"k_9", 1}, {"k_11", 2}, {"mask", 1}};
    g_autoptr(GArray) candidates = ARRAY_OF(FamilyCandidate);
    g_array_append_vals(candidates, names, G_N_ELEMENTS(names));
    g_autoptr(GPtrArray) families = families_fold(candidates);
    g_assert_cmpuint(families->len, ==, 3);
    g_assert_cmpstr(((Family *)families->pdata[0])->label, ==, "k_{8..10}");
    g_assert_cmpstr(((Family *)families->pdata[1])->label, ==, "k_11");
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    ADD_TEST(the_threshold_is_the_same_both_ways);
    ADD_TEST(rounding_is_no_change);
    ADD_TEST(status_comes_before_time);
    ADD_TEST(a_suspect_side_has_only_a_likely_verdict);
    ADD_TEST(the_most_telling_cause_comes_first);
    ADD_TEST(another_spelling_is_no_cause);
    ADD_TEST(what_a_format_cannot_hold_is_no_change);
    ADD_TEST(names_fold_unless_their_traits_differ);
    return g_test_run();
}
