#include "core/compare/rerun.h"

#include "core/report/path_name.h"

static Key rerun_key(const Report *report) {
    Key key = key_add_text(identity_key(&report->id, MATCH_EXACT), report->options);
    return key_add_path_pattern(key, report->place);
}

// `later` comes after `earlier` in their collection.
static bool supersedes(const Report *later, const Report *earlier) {
    int order = strcmp(path_date(later->path).text, path_date(earlier->path).text);
    order = order ? order : g_strcmp0(later->completed, earlier->completed);
    if (order || g_str_equal(later->path, earlier->path))
        return order >= 0;
    // Job ids have no order. The fastest is the one that cannot hide a slowdown.
    return !known(report_pace(earlier).time.value) ||
           report_pace(later).time.value < report_pace(earlier).time.value;
}

GHashTable *reruns_index(const GPtrArray *reports) {
    GHashTable *index = key_map_new(NULL);
    FOR_EACH_PTR (const Report, report, reports) {
        Key key = rerun_key(report);
        const Report *other = key_map_get(index, key);
        if (!other || supersedes(report, other))
            key_map_set(index, key, report);
    }
    return index;
}

Report *reruns_newest(GHashTable *index, const Report *report) {
    return key_map_get(index, rerun_key(report));
}
