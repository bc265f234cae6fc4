#include "core/compare/acceptance.h"

#include "core/settings/settings.h"

// A commit's acceptance covers the jobs that it added, and those whose model it changed. A total is
// accepted with any of its parts.
static const char *find_reason(Commits *commits, Interval interval, const Report *job) {
    const char *reason = settings_acceptance(job->job_id, NULL);
    for (guint i = 0; job->parts && !reason && i < job->parts->len; i++)
        reason = settings_acceptance(((const Report *)job->parts->pdata[i])->job_id, NULL);
    g_autoptr(GPtrArray) behind = commits && !reason && settings_accept_commits()
                                      ? commits_behind(commits, interval, job)
                                      : NULL;
    for (guint i = 0; behind && !reason && i < behind->len; i++)
        reason = settings_acceptance(NULL, ((const PastCommit *)behind->pdata[i])->id.hex);
    return reason;
}

void accept_change(GArray *failures, guint first, Commits *commits, Interval interval,
                   const Report *job) {
    const char *reason = first < failures->len ? find_reason(commits, interval, job) : NULL;
    if (reason)
        let_pass(failures, first, "accepted", reason);
}

const Point *accepted_point(const History *history, Commits *commits, const char *from,
                            const Report *job) {
    const Series *series = history_find(history, history_report_key(job));
    for (guint i = series ? series->points->len : 0; i-- > 0;) {
        const Point *point = series_point(series, i);
        Interval interval = {i ? point_revision(point - 1)->id : from, point_revision(point)->id};
        if (find_reason(commits, interval, point->report))
            return point;
    }
    return NULL;
}
