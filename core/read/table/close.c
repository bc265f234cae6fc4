// A table's beginning and its end, when what only a whole column shows is settled.
#include "core/base/numbers.h"
#include "core/read/hub/values.h"
#include "core/read/table/extractor.h"
#include "core/report/path_name.h"
#include "core/report/property.h"

void extractor_open(Extractor *extractor, Rank rank) {
    const char *path = extractor->reading->source->path;
    GPtrArray *reads = given_sections(READ_SECTIONS, path, extractor->around.headings);
    extractor->context =
        (Context){headings_new(reads, extractor->around.subject), extractor->around.unit};
    extractor->sets = given_sections(SET_SECTIONS, path, extractor->around.headings);
    extractor->rank = given_role_is(reads, "jobs") ? RANK_DATA : rank;
    extractor->is_quoted = given_role_is(reads, "quotes");
    extractor->first_report = extractor->reading->reports->len;
    extractor->first_problem = extractor->reading->problems->len;
    extractor->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    extractor->unread = g_hash_table_new(NULL, NULL);
    extractor->idle = g_hash_table_new(NULL, NULL);
    extractor->sums = g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

// Where the timed jobs are called profile jobs, a bare id is that of another kind.
static void drop_other_kinds(Extractor *extractor) {
    GPtrArray *reports = extractor->reading->reports;
    for (guint i = reports->len; extractor->labels_profile_jobs && i-- > extractor->first_report;) {
        const Report *report = reports->pdata[i];
        if (!g_hash_table_contains(extractor->idle, report))
            continue;
        left_out_add(extractor, LEFT_BARE_ID, report->line, report->job_id);
        g_ptr_array_remove_index(reports, i);
    }
}

// Any row may say "failed". Without an id, that is a job only among other jobs. The time of a list
// of jobs is none if the file also times those one by one.
static void drop_doubtful_jobs(Extractor *extractor) {
    GPtrArray *reports = extractor->reading->reports;
    g_autoptr(GHashTable) timed = g_hash_table_new(g_str_hash, g_str_equal);
    bool has_sure_job = extractor->follows_jobs;
    for (guint i = extractor->first_report; i < reports->len; i++) {
        const Report *report = reports->pdata[i];
        bool is_timed = known(report_timing(report).time.value);
        has_sure_job |= report->job_id || is_timed || report->format == FORMAT_PROFILE;
        if (report->job_id && is_timed && g_hash_table_size(extractor->sums))
            g_hash_table_add(timed, (char *)report->job_id);
    }
    for (guint i = reports->len;
         (!has_sure_job || g_hash_table_size(timed)) && i-- > extractor->first_report;) {
        const char *listed = g_hash_table_lookup(extractor->sums, reports->pdata[i]);
        if (!has_sure_job)
            left_out_add(extractor, LEFT_FAILURE, ((Report *)reports->pdata[i])->line, NULL);
        if (!has_sure_job || (listed && g_hash_table_contains(timed, listed)))
            g_ptr_array_remove_index(reports, i);
    }
}

// A number in JSON is exact, and a column is as fine as its finest figure. A bound stays one.
static void settle_rounding(const Extractor *extractor, Report **reports, guint count) {
    static const Property TIMES[] = {PROPERTY_TIME, PROPERTY_MEDIAN,     PROPERTY_MEAN,
                                     PROPERTY_P95,  PROPERTY_FIRST_LOAD, PROPERTY_WARM_LOAD};
    for (size_t kind = 0; kind < G_N_ELEMENTS(TIMES); kind++) {
        double finest = extractor->is_json ? 0 : INFINITY;
        for (guint pass = 0; pass < 2; pass++)
            for (guint i = 0; i < count; i++) {
                Quantity *time = property_value(reports[i], TIMES[kind]);
                if (time->rounding < time->value)
                    time->rounding = finest = MIN(finest, time->rounding);
            }
    }
    for (guint i = 0; extractor->is_json && i < count; i++)
        reports[i]->typed_rounding = MIN(reports[i]->typed_rounding, 50);
}

static bool is_typed(const Report *report) {
    return report->completed && !report->completed_at.seconds;
}

static gint by_date(gconstpointer a, gconstpointer b, gpointer order) {
    return compare_doubles(
        (double)parse_date(text_or((*(Report *const *)a)->completed, ""), GPOINTER_TO_UINT(order))
            .instant.seconds,
        (double)parse_date(text_or((*(Report *const *)b)->completed, ""), GPOINTER_TO_UINT(order))
            .instant.seconds);
}

// If a column could be read in two ways, so could its order, unless both ways give the same.
static void order_by_either_reading(Report **reports, guint count) {
    g_qsort_with_data(reports, (gint)count, sizeof(gpointer), by_date,
                      GUINT_TO_POINTER(ORDER_MONTH_FIRST));
    bool agree = true;
    for (guint i = 1; i < count; i++)
        agree &= by_date(reports + i - 1, reports + i, GUINT_TO_POINTER(ORDER_DAY_FIRST)) <= 0;
    for (guint i = 0; !agree && i < count; i++)
        reports[i]->is_repeat = true;
}

// A column of dates is read in one way: the only one that fits them all.
static void settle_dates(const Extractor *extractor, Report **reports, guint count) {
    bool fits[] = {[ORDER_MONTH_FIRST] = true,
                   [ORDER_DAY_FIRST] = extractor->date_order != ORDER_MONTH_FIRST},
         is_open = false;
    for (guint i = 0; i < count; i++) {
        const char *text = reports[i]->completed;
        if (!is_typed(reports[i]) || strspn(text, G_CSET_DIGITS) >= strlen("2026"))
            continue;
        gint64 by_month = parse_date(text, ORDER_MONTH_FIRST).instant.seconds;
        gint64 by_day = parse_date(text, ORDER_DAY_FIRST).instant.seconds;
        fits[ORDER_MONTH_FIRST] &= by_month || !by_day;
        fits[ORDER_DAY_FIRST] &= by_day || !by_month;
        is_open |= by_month && by_day && by_month != by_day;
    }
    DateOrder order = fits[ORDER_MONTH_FIRST] == fits[ORDER_DAY_FIRST] ? ORDER_UNKNOWN
                      : fits[ORDER_DAY_FIRST]                          ? ORDER_DAY_FIRST
                                                                       : ORDER_MONTH_FIRST;
    if (is_open && !order)
        order_by_either_reading(reports, count);
    for (guint i = 0; i < count; i++)
        if (is_typed(reports[i])) {
            Date date = parse_date(reports[i]->completed, order);
            report_set_date(reports[i], reports[i]->completed,
                            date.instant.seconds
                                ? date
                                : parse_date(path_date(reports[i]->completed).text, order));
        }
}

void extractor_close(Extractor *extractor) {
    drop_other_kinds(extractor);
    drop_doubtful_jobs(extractor);
    GPtrArray *all = extractor->reading->reports;
    guint count = all->len - extractor->first_report;
    if (count) {
        settle_rounding(extractor, (Report **)all->pdata + extractor->first_report, count);
        settle_dates(extractor, (Report **)all->pdata + extractor->first_report, count);
    }
    extractor_explain(extractor);
    g_hash_table_unref(extractor->idle);
    g_hash_table_unref(extractor->sums);
    g_hash_table_unref(extractor->unread);
    g_hash_table_unref(extractor->names);
    g_ptr_array_unref(extractor->sets);
    headings_clear(&extractor->context.headings);
}
