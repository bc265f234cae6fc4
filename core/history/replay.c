#include "core/history/replay.h"

#include "core/job/change.h"
#include "core/report/collection.h"

typedef struct {
    GPtrArray *jobs;
    GHashTable *present;      // an archive's path → the Jobs that the file holds now
    GHashTable *first_scored; // a scorecard's Job → its Report before numerics.yaml changed
} Replay;

// A file that cannot be read is taken to hold what it held before.
static void take_version(Replay *replay, const FileVersion *version, GPtrArray *before,
                         GPtrArray *after) {
    if (version->state > FILE_DELETED)
        return;
    GPtrArray *held = g_hash_table_lookup(replay->present, version->path);
    if (!held)
        g_hash_table_insert(replay->present, (char *)version->path, held = g_ptr_array_new());
    // Where a file has only gained jobs, the old ones need not be found again.
    if (held->len && version_extends(version, ((const Job *)held->pdata[0])->last_seen)) {
        FOR_EACH_PTR (Job, job, held)
            job->last_seen = version;
    } else {
        g_ptr_array_extend(before, held, NULL, NULL);
        g_ptr_array_set_size(held, 0);
    }
    const Revision *revision = version->revision;
    for (guint i = held->len; i < version->report_count; i++)
        __builtin_prefetch(version->reports[i]);
    for (guint i = held->len; i < version->report_count; i++) {
        Job *job = job_new(version->reports[i], revision->order, true);
        job->commit = revision->date || revision->subject || revision->before_range
                          ? revision->order
                          : NO_COMMIT;
        job->first_seen = job->last_seen = version;
        g_ptr_array_add(after, job);
    }
}

static bool scores_same(const GArray *a, const GArray *b) {
    bool same = a->len == b->len;
    for (guint i = 0; same && a != b && i < a->len; i++) {
        const Accuracy *first = &g_array_index(a, Accuracy, i),
                       *second = &g_array_index(b, Accuracy, i);
        same = first->value == second->value && text_same(first->metric, second->metric);
    }
    return same;
}

// numerics.yaml changes by itself, and what it said before is part of the history too.
static void note_rescored(Replay *replay, Job *job, const Report *later) {
    const Report *report = job->report;
    if (FORMATS[job->format].is_catalogue && report->accuracy->len &&
        !scores_same(report->accuracy, later->accuracy) &&
        !g_hash_table_contains(replay->first_scored, job))
        g_hash_table_insert(replay->first_scored, job, (Report *)report);
}

// The newest job has today's accuracy, and an earlier one that of its own day.
static void restore_score(gpointer job, gpointer report, gpointer unused) {
    (void)unused;
    if (((Job *)job)->removed != STILL_THERE)
        job_set_report(job, report_ref(report));
}

static void take_revision(Replay *replay, FileVersion *const *versions, guint count) {
    g_autoptr(GPtrArray) before = g_ptr_array_new();
    g_autoptr(GPtrArray) after = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        take_version(replay, versions[i], before, after);
    g_autoptr(GPtrArray) found = jobs_follow(before, after);
    FOR_EACH_PTR (Job, job, before)
        job->removed = versions[0]->revision->order;
    const FileVersion *holder = NULL;
    GPtrArray *held = NULL;
    for (guint i = 0; i < after->len; i++) {
        Job *job = after->pdata[i], *old = found->pdata[i];
        const FileVersion *version = job->last_seen;
        if (old && !job->renamed_from) {
            old->removed = STILL_THERE;
            old->last_seen = version;

            note_rescored(replay, old, job->report);
            job_set_report(old, report_ref(job->report));
            job_free(job);
            job = old;
        } else {
            g_ptr_array_add(replay->jobs, job);
        }
        if (version != holder)
            held = g_hash_table_lookup(replay->present, (holder = version)->path);
        g_ptr_array_add(held, job);
    }
}

GPtrArray *versions_replay(const GPtrArray *versions) {
    g_autoptr(GHashTable) present =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) first_scored = g_hash_table_new(NULL, NULL);
    Replay replay = {job_list_new(), present, first_scored};
    FileVersion *const *all = (FileVersion *const *)versions->pdata;
    for (guint start = 0, end = 0; start < versions->len; start = end) {
        while (end < versions->len && all[end]->revision == all[start]->revision)
            end++;
        take_revision(&replay, all + start, end - start);
    }
    g_hash_table_foreach(first_scored, restore_score, NULL);
    return replay.jobs;
}

static void note_gap(GArray *problems, const FileVersion *version) {
    const Revision *revision = version->revision;
    g_autofree char *where = revision->id ? g_strdup_printf("%.7s:%s", revision->id, version->path)
                                          : g_strdup(version->path);
    if (!revision->before_range && version->asked_for)
        problems_add(problems, PROBLEM_BROKEN, where, version->problem);
}

void versions_note_gaps(const GPtrArray *versions, GArray *problems) {
    g_autoptr(GHashTable) with_jobs = g_hash_table_new(NULL, NULL); // a set of an archive's paths
    guint not_downloaded = 0;
    FOR_EACH_PTR (const FileVersion, version, versions) {
        if (version->state == FILE_NOT_DOWNLOADED)
            not_downloaded++;
        else if (version->problem && (version->state != FILE_NO_REPORT ||
                                      g_hash_table_contains(with_jobs, version->path)))
            note_gap(problems, version);
        if (version->report_count)
            g_hash_table_add(with_jobs, (char *)version->path);
        else if (version->state <= FILE_DELETED)
            g_hash_table_remove(with_jobs, version->path);
    }
    if (not_downloaded) {
        g_autofree char *message =
            g_strdup_printf("%s not downloaded: this is a partial clone; clone it without --filter",
                            format_noun(not_downloaded, "version").text);
        problems_add(problems, PROBLEM_NOTE, ".", message);
    }
}
