// Laws that hold for any report, tried on samples whose digits are changed at random.
#include "core/layers/layer_diff.h"
#include "tests/support/reports.h"

static const char *const NAMES[] = {
    PAGE,
    "invented/after.txt",
    PROFILE,
    "invented/detector_after.json",
    "invented/export.log",
    PERF,
    "real/trocr_decoder.txt",
    "real/pi05_action_expert.txt",
    "real/whisper_float.txt",
};

static Report *random_report(GRand *random) {
    const char *name = NAMES[g_rand_int_range(random, 0, G_N_ELEMENTS(NAMES))];
    char *text = sample_text(name, NULL);
    for (char *at = text; *at; at++)
        if (*at >= '1' && *at <= '9' && g_rand_double(random) < 0.05)
            *at = (char)g_rand_int_range(random, '1', '9' + 1);
    g_autoptr(Collection) all = read_all(name, text);
    return report_ref(all->reports->pdata[g_rand_int_range(random, 0, (gint)all->reports->len)]);
}

static void a_report_equals_itself_and_its_json(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 300; i++) {
        g_autoptr(Report) report = random_report(random);
        assert_report_laws(report);
    }
}

static guint count_changes(const Report *a, const Report *b, ChangeKind kind) {
    g_autoptr(Differences) differences = differences_new(a, b);
    guint count = 0;
    FOR_EACH (const Difference, item, differences->items)
        count += item->kind == kind;
    return count;
}

static void swapping_sides_mirrors_a_diff(void) {
    static const Verdict mirror[] = {
        [VERDICT_FAILED] = VERDICT_FIXED,  [VERDICT_FIXED] = VERDICT_FAILED,
        [VERDICT_SLOWER] = VERDICT_FASTER, [VERDICT_FASTER] = VERDICT_SLOWER,
        [VERDICT_SAME] = VERDICT_SAME,     [VERDICT_UNKNOWN] = VERDICT_UNKNOWN,
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < 300; i++) {
        g_autoptr(Report) a = random_report(random);
        g_autoptr(Report) b = random_report(random);
        g_autoptr(Pair) there = pair_new(a, b, 0.05);
        g_autoptr(Pair) back = pair_new(b, a, 0.05);
        g_assert_cmpint(back->judgement.verdict, ==, mirror[there->judgement.verdict]);
        if (known(there->judgement.ratio))
            assert_near(there->judgement.ratio * back->judgement.ratio, 1);
        g_assert_cmpuint(there->causes->len, ==, back->causes->len);
        g_assert_cmpuint(count_changes(a, b, CHANGE_ADDED), ==,
                         count_changes(b, a, CHANGE_REMOVED));
        g_assert_cmpuint(count_changes(a, b, CHANGE_CHANGED), ==,
                         count_changes(b, a, CHANGE_CHANGED));
    }
}

static Report *random_layers(GRand *random) {
    static const char *const words[] = {"Conv", "Relu", "Add", "a", "b", "c", "d", "e", "f"};
    Report *report = report_new(FORMAT_PROFILE);
    for (int left = g_rand_int_range(random, 1, 40); left > 0; left--)
        REPORT_ADD(report->details->layers, Layer,
                   words[g_rand_int_range(random, 0, G_N_ELEMENTS(words))],
                   words[g_rand_int_range(random, 0, 3)], "NPU", g_rand_int_range(random, 1, 9), 0);
    return report;
}

static void alignment_uses_every_layer_once(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int i = 0; i < 500; i++) {
        g_autoptr(Report) a = random_layers(random);
        g_autoptr(Report) b = random_layers(random);
        g_autoptr(LayerDiff) diff = layer_diff_new(a, b);
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        FOR_EACH (const LayerPair, pair, diff->alignment.pairs) {
            g_assert_true(!pair->a || g_hash_table_add(seen, (gpointer)pair->a));
            g_assert_true(!pair->b || g_hash_table_add(seen, (gpointer)pair->b));
        }
        g_assert_cmpuint(g_hash_table_size(seen), ==,
                         a->details->layers->len + b->details->layers->len);
    }
}

int main(int count, char **arguments) {
    g_test_init(&count, &arguments, NULL);
    ADD_TEST(a_report_equals_itself_and_its_json);
    ADD_TEST(swapping_sides_mirrors_a_diff);
    ADD_TEST(alignment_uses_every_layer_once);
    return g_test_run();
}
