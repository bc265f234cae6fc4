#include "core/compare/rerun.h"

#include "core/report/path_name.h"

Key rerun_key(const Report *report) {
    Key key = key_add_text(identity_key(&report->id, MATCH_EXACT), report->options);
    return key_add_path_pattern(key, report->place);
}

Key same_identity_key(const Report *report) {
    return identity_key(&report->id, MATCH_EXACT);
}

static int compare_dates(const Report *a, const Report *b) {
    int order = strcmp(path_date(a->path).text, path_date(b->path).text);
    return !order && report_has_date(a) && report_has_date(b) ? strcmp(a->completed, b->completed)
                                                              : order;
}

bool rerun_surely_follows(const Report *newest, const Report *other) {
    return newest != other &&
           (compare_dates(newest, other) > 0 || g_str_equal(newest->path, other->path));
}

// `later` comes after `earlier` in their collection.
static bool supersedes(const Report *later, const Report *earlier, LogOrder log_order) {
    int order = compare_dates(later, earlier);
    if (order)
        return order > 0;
    if (g_str_equal(later->path, earlier->path))
        return log_order == OLDEST_FIRST;
    if (key_add_path_pattern(KEY_START, later->path) !=
        key_add_path_pattern(KEY_START, earlier->path))
        return text_compare_natural(later->path, earlier->path) > 0; // run9.log, run10.log
    // Job ids have no order. The fastest is the one that cannot hide a slowdown.
    return !known(report_pace(earlier).time.value) ||
           report_pace(later).time.value < report_pace(earlier).time.value;
}

GHashTable *reruns_newest(const GPtrArray *reports, Likeness likeness, LogOrder order) {
    GHashTable *newest = key_map_new(NULL);
    for (guint i = 0; i < reports->len; i++) {
        Key key = likeness(reports->pdata[i]);
        guint other = key_map_number(newest, key);
        if (!other || supersedes(reports->pdata[i], reports->pdata[other - 1], order))
            key_map_set(newest, key, GUINT_TO_POINTER(i + 1));
    }
    return newest;
}

const Report *reruns_find(GHashTable *newest, Key key, const GPtrArray *reports) {
    guint place = key_map_number(newest, key);
    return place ? reports->pdata[place - 1] : NULL;
}

// Rows that perf.yaml repeats are no log.
static GHashTable *count_unpaired(Side side) {
    GHashTable *counts = key_map_new(NULL);
    for (guint i = 0; i < side.reports->len; i++) {
        const Report *report = side.reports->pdata[i];
        if (side.partners[i] == NO_INDEX && report->format != FORMAT_PERF)
            key_map_count(counts, rerun_key(report));
    }
    return counts;
}

void reruns_match_fresh_starts(Side a, Side b) {
    g_autoptr(GHashTable) in_a = count_unpaired(a);
    if (!g_hash_table_size(in_a))
        return;
    g_autoptr(GHashTable) in_b = count_unpaired(b);
    g_autoptr(GHashTable) newest = NULL;
    for (guint j = 0; j < b.reports->len; j++) {
        Key key = b.partners[j] == NO_INDEX ? rerun_key(b.reports->pdata[j]) : 0;
        if (key_map_number(in_b, key) != 1 || key_map_number(in_a, key) < 2)
            continue;
        newest = newest ? newest : reruns_newest(a.reports, rerun_key, OLDEST_FIRST);
        guint i = key_map_number(newest, key) - 1;
        b.partners[j] = i;
        a.partners[i] = MIN(a.partners[i], j);
    }
}

void reruns_match_added(Side a, Side b) {
    g_autoptr(GHashTable) kept = key_map_new(NULL); // a rerun key → its first place in B, plus one
    g_autoptr(GHashTable) kept_jobs = key_map_new(NULL);
    for (guint j = b.reports->len; j-- > 0;) {
        const Report *report = b.reports->pdata[j];
        Key job = report_job_key(report);
        if (b.partners[j] != NO_INDEX && report_job_key(a.reports->pdata[b.partners[j]]) == job) {
            key_map_set(kept, rerun_key(report), GUINT_TO_POINTER(j + 1));
            if (report->job_id)
                key_map_count(kept_jobs, job);
        }
    }
    if (!g_hash_table_size(kept))
        return;
    g_autoptr(GHashTable) if_appended = reruns_newest(a.reports, rerun_key, OLDEST_FIRST);
    g_autoptr(GHashTable) if_prepended = reruns_newest(a.reports, rerun_key, NEWEST_FIRST);
    for (guint j = 0; j < b.reports->len; j++) {
        if (b.partners[j] != NO_INDEX ||
            key_map_get(kept_jobs, report_job_key(b.reports->pdata[j])))
            continue;
        Key key = rerun_key(b.reports->pdata[j]);
        guint first_kept = key_map_number(kept, key);
        guint newest = key_map_number(j < first_kept ? if_prepended : if_appended, key);
        if (!first_kept || !newest)
            continue;
        b.partners[j] = newest - 1;
        a.partners[newest - 1] = MIN(a.partners[newest - 1], j);
    }
}
