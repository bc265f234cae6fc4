#include "core/gate/acceptance.h"

#include "core/gate/check.h"

static bool is_commit(const char *key) {
    enum { SHORTEST_ID = 7 };
    return strlen(key) >= SHORTEST_ID && !key[strspn(key, "0123456789abcdef")];
}

bool acceptance_check_setting(const Setting *setting, GError **error) {
    const char *key = setting->key;
    return is_commit(key) || (job_id_at(key) && !key[JOB_ID_LENGTH]) ||
           g_regex_match_simple(".:[0-9]+$", key, 0, 0) ||
           fail(error, ERROR_USAGE,
                "\"%s\" is neither a job's id nor a commit's, nor an address such as r.csv:12",
                key);
}

static bool is_key(const char *key, const char *wanted) {
    return g_str_equal(key, wanted);
}

static bool is_start_of(const char *key, const char *commit) {
    return is_commit(key) && (!*commit || g_str_has_prefix(commit, key));
}

static const char *find_reason(bool (*fits)(const char *key, const char *wanted),
                               const char *wanted) {
    FOR_EACH_PTR (const SettingsSection, section, settings_sections(ACCEPT_SECTIONS))
        FOR_EACH (const Setting, setting, section->entries)
            if (wanted && fits(setting->key, wanted))
                return *setting->value ? setting->value : "no reason given";
    return NULL;
}

static bool any_commit_is_accepted(void) {
    return find_reason(is_start_of, "") != NULL;
}

const char *acceptance_at(const char *address) {
    return find_reason(is_key, address);
}

const char *acceptance_of_job(const Report *job) {
    if (!settings_sections(ACCEPT_SECTIONS)->len)
        return NULL;
    g_autofree char *address = job->job_id ? NULL : report_address(job);
    const char *reason = find_reason(is_key, text_or(job->job_id, address));
    for (guint i = 0; job->details->parts && !reason && i < job->details->parts->len; i++)
        reason = find_reason(is_key, ((const Report *)job->details->parts->pdata[i])->job_id);
    return reason;
}

Acceptor acceptor_new(const GateRequest *request, const char *repository, double threshold) {
    return (Acceptor){request, threshold, commits_new(repository),
                      key_map_new((GDestroyNotify)history_unref)};
}

void acceptor_clear(Acceptor *acceptor) {
    commits_free(acceptor->commits);
    g_hash_table_unref(acceptor->histories);
}

static const History *history_between(Acceptor *acceptor, Interval interval) {
    Key key = key_add_text(key_add_text(KEY_START, interval.from), interval.to);
    History *history = key_map_get(acceptor->histories, key);
    if (!history && (history = acceptor->request->load_between(interval.from, interval.to,
                                                               acceptor->threshold)))
        key_map_set(acceptor->histories, key, history);
    return history;
}

// By a commit of the interval that changed the job's model.
static const char *acceptance_by_model(Acceptor *acceptor, Interval interval, const Report *job) {
    g_autoptr(GPtrArray) behind = commits_of_model(acceptor->commits, interval, job);
    const char *reason = NULL;
    for (guint i = 0; !reason && i < behind->len; i++)
        reason = find_reason(is_start_of, ((const PastCommit *)behind->pdata[i])->id.hex);
    return reason;
}

// A merge commit brings those of its branch, and one of them may be accepted.
static const char *acceptance_on_branch(Acceptor *acceptor, const char *merge,
                                        const Measurement *before, const Report *job) {
    if (!merge || !commits_is_merge(acceptor->commits, merge))
        return NULL;
    g_autofree char *base = g_strconcat(merge, "^1", NULL);
    g_autofree char *branch = g_strconcat(merge, "^2", NULL);
    return acceptance_of_change(acceptor, (Interval){base, branch}, before, job);
}

// `from` is the commit of the measurement before.
static const char *acceptance_since(Acceptor *acceptor, const char *from, const Measurement *before,
                                    const Point *point) {
    const char *commit = point_revision(point)->id;
    const char *reason =
        text_or(acceptance_of_job(point->report), find_reason(is_start_of, commit));
    if (reason || !any_commit_is_accepted())
        return reason;
    reason = acceptance_by_model(acceptor, (Interval){from, commit}, point->report);
    return reason ? reason : acceptance_on_branch(acceptor, commit, before, point->report);
}

const char *acceptance_of_point(Acceptor *acceptor, const Point *before, const Point *point) {
    return acceptance_since(acceptor, before ? point_revision(before)->id : NULL, before, point);
}

static bool keeps_rules(const Acceptor *acceptor, const Measurement *a, const Measurement *b) {
    g_auto(Ledger) scratch = ledger_new(acceptor->request->rules);
    return !a || !b || a == b || check_rerun(&scratch, a, b);
}

// A commit accepts one step of a series. What came before and after that step must keep the rules.
static const char *acceptance_of_series(Acceptor *acceptor, Interval interval,
                                        const Measurement *start, const Series *series) {
    // Looking for a model's commits between each two points is slow, and seldom needed.
    bool model_has_one = acceptance_by_model(acceptor, interval, series->latest->report);
    const char *reason = NULL, *from = interval.from;
    const Point *previous = NULL;
    FOR_EACH (const Point, point, series->points) {
        const char *own = acceptance_since(acceptor, model_has_one ? from : NULL,
                                           previous ? previous : start, point);
        if (own && !keeps_rules(acceptor, start, previous))
            return NULL;
        if (own) {
            reason = own;
            start = point;
        }
        previous = point;
        from = point_revision(point)->id;
    }
    return reason && keeps_rules(acceptor, start, series->latest) ? reason : NULL;
}

const char *acceptance_of_change(Acceptor *acceptor, Interval interval, const Measurement *before,
                                 const Report *after) {
    const char *reason = acceptance_of_job(after);
    const History *history =
        !reason && any_commit_is_accepted() ? history_between(acceptor, interval) : NULL;
    if (!history)
        return reason;
    const Series *series = history_find(history, history_report_key(after));
    if (series)
        return acceptance_of_series(acceptor, interval, before, series);
    // A total has no series, but its parts have. A job from outside the repository has neither.
    for (guint i = 0; after->details->parts && !reason && i < after->details->parts->len; i++) {
        const Series *part =
            history_find(history, history_report_key(after->details->parts->pdata[i]));
        reason = part ? acceptance_of_series(acceptor, interval, NULL, part) : NULL;
        series = part ? part : series;
    }
    return series ? reason : acceptance_by_model(acceptor, interval, after);
}
