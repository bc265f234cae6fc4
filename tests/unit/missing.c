// Missing finds what jobs_find_again finds, file after file.
#include "core/job/missing.h"

#include "core/job/change.h"
#include "tests/support/reports.h"

// Invented jobs, drawn from so few that lists overlap. Some have no id.
static GPtrArray *random_jobs(GRand *random) {
    GString *text = g_string_new(NULL);
    for (int left = g_rand_int_range(random, 1, 9); left > 0; left--) {
        int job = g_rand_int_range(random, 0, 12);
        g_string_append_printf(text, "{\"name\": \"net%d\", %s\"estimated_inference_time\": %d}\n",
                               g_rand_int_range(random, 0, 2),
                               job % 2 ? label_printf("\"job_id\": \"jdemo%04d\", ", job).text : "",
                               1000 + job);
    }
    g_autoptr(Collection) file = read_all("runs.jsonl", g_string_free(text, FALSE));
    GPtrArray *jobs = job_list_new();
    FOR_EACH_PTR (const Report, report, file->reports)
        g_ptr_array_add(jobs, job_new(report, 0, true));
    return jobs;
}

static void assert_same_jobs(const GPtrArray *a, const GPtrArray *b) {
    g_assert_cmpuint(a->len, ==, b->len);
    for (guint i = 0; i < a->len; i++)
        g_assert_true(a->pdata[i] == b->pdata[i]);
}

static guint look_both_ways(Missing *missing, const GPtrArray *file) {
    g_autoptr(GPtrArray) sought = g_ptr_array_new();
    missing_list(missing, sought);
    g_autoptr(GPtrArray) found = jobs_find_again(file, sought);
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    for (guint i = 0; i < sought->len; i++)
        if (found->pdata[i])
            g_ptr_array_add(wanted, sought->pdata[i]);
    g_autoptr(GPtrArray) taken = missing_take_found(missing, file);
    assert_same_jobs(taken, wanted);
    g_assert_cmpuint(missing_count(missing), ==, sought->len - taken->len);
    return taken->len;
}

static void the_index_changes_no_match(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint taken = 0;
    for (int round = 0; round < 200; round++) {
        g_autoptr(GPtrArray) jobs = random_jobs(random);
        g_autoptr(Missing) missing = missing_new(jobs);
        for (int i = 0; i < 3; i++) {
            g_autoptr(GPtrArray) file = random_jobs(random);
            taken += look_both_ways(missing, file);
        }
    }
    g_assert_cmpuint(taken, >, 100);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    ADD_TEST(the_index_changes_no_match);
    return g_test_run();
}
