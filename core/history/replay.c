#include "core/history/replay.h"

#include "core/base/numbers.h"
#include "core/job/change.h"
#include "core/report/collection.h"

typedef struct {
    GPtrArray *jobs;
    GHashTable *present; // an archive's path → the Jobs that the file holds now
    GArray *problems;
    guint not_downloaded;
} Replay;

static void note_gap(Replay *replay, const FileVersion *version) {
    const Revision *revision = version->revision;
    if (version->state == FILE_NOT_DOWNLOADED) {
        replay->not_downloaded++;
        return;
    }
    g_autofree char *where = revision->id ? g_strdup_printf("%.7s:%s", revision->id, version->path)
                                          : g_strdup(version->path);
    if (!revision->before_range && version->asked_for)
        problems_add(replay->problems, PROBLEM_BROKEN, where, version->problem);
}

// A file that cannot be read is taken to hold what it held before.
static void take_version(Replay *replay, const FileVersion *version, GPtrArray *before,
                         GPtrArray *after) {
    GPtrArray *held = g_hash_table_lookup(replay->present, version->path);
    if (version->problem && (version->state != FILE_NO_REPORT || (held && held->len)))
        note_gap(replay, version);
    if (version->state > FILE_DELETED)
        return;
    if (held)
        g_ptr_array_extend(before, held, NULL, NULL);
    g_hash_table_insert(replay->present, (char *)version->path,
                        g_ptr_array_sized_new(version->report_count));
    const Revision *revision = version->revision;
    for (guint i = 0; i < version->report_count; i++)
        __builtin_prefetch(version->reports[i]);
    for (guint i = 0; i < version->report_count; i++) {
        Job *job = job_new(version->reports[i], revision->order, true);
        job->commit = revision->date || revision->subject || revision->before_range
                          ? revision->order
                          : NO_COMMIT;
        job->first_seen = job->last_seen = version;
        g_ptr_array_add(after, job);
    }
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
            // A row that only restates the job says less than the job did.
            if (job->report->job_id || !old->report->job_id)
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

static gint oldest_first(gconstpointer a, gconstpointer b) {
    return compare_doubles((*(FileVersion *const *)a)->revision->order,
                           (*(FileVersion *const *)b)->revision->order);
}

GPtrArray *archive_replay(const Archive *archive, GArray *problems) {
    g_autoptr(GHashTable) present =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    Replay replay = {job_list_new(), present, problems};
    g_autoptr(GPtrArray) sorted =
        g_ptr_array_copy((GPtrArray *)archive_versions(archive), NULL, NULL);
    g_ptr_array_sort(sorted, oldest_first);
    FileVersion *const *all = (FileVersion *const *)sorted->pdata;
    for (guint start = 0, end = 0; start < sorted->len; start = end) {
        while (end < sorted->len && all[end]->revision == all[start]->revision)
            end++;
        take_revision(&replay, all + start, end - start);
    }
    if (replay.not_downloaded) {
        g_autofree char *message =
            g_strdup_printf("%s not downloaded: this is a partial clone; clone it without --filter",
                            format_noun(replay.not_downloaded, "version").text);
        problems_add(problems, PROBLEM_NOTE, ".", message);
    }
    return replay.jobs;
}
