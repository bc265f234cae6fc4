#include "core/history/trend.h"
#include "tests/support/reports.h"

// Times have spaces between them. Events are written as "step@4", then "unstable" if so.
static void assert_events(const char *times_text, const char *wanted) {
    g_auto(GStrv) words = g_strsplit(times_text, " ", -1);
    guint count = g_strv_length(words);
    g_autofree Quantity *times = g_new0(Quantity, count);
    for (guint i = 0; i < count; i++)
        times[i].value = g_ascii_strtod(words[i], NULL);
    Trend trend = trend_find(times, count, 0.05);
    g_autoptr(GString) got = g_string_new(NULL);
    FOR_EACH (const Event, event, trend.events)
        g_string_append_printf(got, "%s@%u ", EVENT_NAMES[event->kind], event->at);
    g_assert_cmpstr(trend.unstable ? "unstable" : g_strchomp(got->str), ==, wanted);
    g_array_unref(trend.events);
}

static void each_kind_of_event_is_told_apart(void) {
    assert_events("100 101 99 100 102", "");
    assert_events("100 101 99 130 131 129", "step@3");
    assert_events("100 101 900 100 99", "spike@2");
    assert_events("100 101 99 100 130", "new@4");
    assert_events("100 101 99 80 200 81 80", "step@3 spike@4");
    assert_events("100 130", "new@1");
    assert_events("100 101 nan 130 131", "step@3");
    assert_events("153 33 145 30 138", "unstable");
}

static void slow_drift_is_no_step(void) {
    Quantity times[60];
    for (guint i = 0; i < G_N_ELEMENTS(times); i++)
        times[i] = (Quantity){100 * pow(1.005, i), 0};
    Trend trend = trend_find(times, G_N_ELEMENTS(times), 0.05);
    g_assert_cmpuint(trend.events->len, ==, 0);
    g_assert_cmpfloat(trend.drift, >, 1.2);
    g_array_unref(trend.events);
}

static double normal(GRand *random) {
    double radius = sqrt(-2 * log(1 - g_rand_double(random)));
    return radius * cos(2 * G_PI * g_rand_double(random));
}

enum { POINTS = 60 };

// Noise of 1.5%, steps of 10 to 60% either way, and one point in 33 a spike. A spike needs an
// ordinary point before it, and on a step's own point it would leave no way to tell where the step
// was.
static guint plant_series(GRand *random, Quantity *times, bool *is_step) {
    double level = 1000, spike = 1;
    guint planted = 0, since_step = 0;
    for (guint i = 0; i < POINTS; i++) {
        is_step[i] = since_step++ >= 4 && i + 3 < POINTS && g_rand_double(random) < 0.05;
        if (is_step[i]) {
            level *= pow(g_rand_double_range(random, 1.1, 1.6), g_rand_boolean(random) ? 1 : -1);
            since_step = 0;
            planted++;
        }
        bool spikes = i > 0 && spike == 1 && !is_step[i] && g_rand_double(random) < 0.03;
        spike = spikes ? g_rand_double_range(random, 1.3, 4) : 1;
        times[i] = (Quantity){level * spike * exp(0.015 * normal(random)), 0};
    }
    return planted;
}

static void planted_steps_are_found_at_the_right_point(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint planted = 0, reported = 0, right = 0;
    for (int series = 0; series < 1000; series++) {
        Quantity times[POINTS];
        bool is_step[POINTS];
        planted += plant_series(random, times, is_step);
        g_autoptr(GArray) events = trend_find(times, POINTS, 0.05).events;
        FOR_EACH (const Event, event, events) {
            reported += event->kind == EVENT_STEP;
            right += event->kind == EVENT_STEP && is_step[event->at];
        }
    }
    g_test_message("%u planted, %u reported, %u right", planted, reported, right);
    g_assert_cmpfloat(right, >=, 0.95 * planted);
    g_assert_cmpfloat(right, >=, 0.95 * reported);
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    ADD_TEST(each_kind_of_event_is_told_apart);
    ADD_TEST(slow_drift_is_no_step);
    ADD_TEST(planted_steps_are_found_at_the_right_point);
    return g_test_run();
}
