#include "core/compare/rerun.h"

#include "core/report/path_name.h"

Key rerun_key(const Report *report) {
    Key key = key_add_text(identity_key(&report->id, MATCH_EXACT), report->options);
    return key_add_path_pattern(key, report->place);
}

// `later` comes after `earlier` in their collection.
static bool supersedes(const Report *later, const Report *earlier, LogOrder log_order) {
    int order = strcmp(path_date(later->path).text, path_date(earlier->path).text);
    if (!order && report_has_date(later) && report_has_date(earlier))
        order = strcmp(later->completed, earlier->completed);
    if (order)
        return order > 0;
    if (g_str_equal(later->path, earlier->path))
        return log_order == OLDEST_FIRST;
    // Job ids have no order. The fastest is the one that cannot hide a slowdown.
    return !known(report_pace(earlier).time.value) ||
           report_pace(later).time.value < report_pace(earlier).time.value;
}

GHashTable *reruns_newest(const GPtrArray *reports, LogOrder order) {
    GHashTable *newest = key_map_new(NULL);
    for (guint i = 0; i < reports->len; i++) {
        Key key = rerun_key(reports->pdata[i]);
        guint other = GPOINTER_TO_UINT(key_map_get(newest, key));
        if (!other || supersedes(reports->pdata[i], reports->pdata[other - 1], order))
            key_map_set(newest, key, GUINT_TO_POINTER(i + 1));
    }
    return newest;
}
