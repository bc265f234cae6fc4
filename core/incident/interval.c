#include "core/incident/interval.h"

#include "core/job/job.h"
#include "core/source/folder.h"

static void change_clear(gpointer data) {
    Change *change = data;
    g_ptr_array_unref(change->before);
    g_ptr_array_unref(change->after);
}

GArray *change_list_new(void) {
    GArray *changes = ARRAY_OF(Change);
    g_array_set_clear_func(changes, change_clear);
    return changes;
}

Change *change_list_add(GArray *changes) {
    ARRAY_ADD(changes, Change, g_ptr_array_new(), g_ptr_array_new());
    return ARRAY_LAST(changes, Change);
}

static const Report *first_report(const Collection *side) {
    return side->reports->len ? side->reports->pdata[0] : NULL;
}

// Suspects are sought in the current repository, and files on disk may lie in another.
static bool can_be_traced(const Collection *side) {
    const Report *report = first_report(side);
    if (!report || !report->file || !side->find_commits)
        return false;
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *here = folder_repo_top(folder);
    g_autofree char *there = folder_repo_top(report->file);
    return report->revision || (here && g_strcmp0(here, there) == 0);
}

static GPtrArray *group_list_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
}

static void add_group(GPtrArray *groups, gpointer *reports, guint count) {
    GPtrArray *jobs = job_list_new();
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(jobs, job_new(reports[i], 0, true));
    g_ptr_array_add(groups, jobs);
}

static void trace(const Collection *side, const GPtrArray *groups) {
    if (groups->len && can_be_traced(side))
        side->find_commits(groups);
}

static int newest_commit(const GPtrArray *jobs) {
    int newest = NO_COMMIT;
    FOR_EACH_PTR (const Job, job, jobs)
        newest = MAX(newest, job->commit);
    return newest;
}

// A Job's commit counts back from its side's revision or, on disk, from the uncommitted work.
static const char *name_commit(const Collection *side, int commit) {
    const char *revision = first_report(side) ? first_report(side)->revision : NULL;
    if (commit == NO_COMMIT || commit == 0)
        return revision;
    g_autofree char *name =
        g_strdup_printf("%s~%d", text_or(revision, "HEAD"), revision ? -commit : -commit - 1);
    return g_intern_string(name);
}

void intervals_find(const Comparison *comparison, GArray *changes) {
    // Only the newest job of a group is sure to be traced, so each job of B is a group.
    g_autoptr(GPtrArray) of_a = group_list_new();
    g_autoptr(GPtrArray) of_b = group_list_new();
    FOR_EACH (const Change, change, changes) {
        if (change->before->len)
            add_group(of_a, change->before->pdata, change->before->len);
        for (guint i = 0; i < change->after->len; i++)
            add_group(of_b, change->after->pdata + i, 1);
    }
    trace(comparison->a, of_a);
    trace(comparison->b, of_b);
    gpointer *next_a = of_a->pdata, *next_b = of_b->pdata;
    FOR_EACH (Change, change, changes) {
        int from = change->before->len ? newest_commit(*next_a++) : NO_COMMIT, to = 0;
        for (guint i = 0; i < change->after->len; i++) {
            int added = newest_commit(*next_b++);
            to = added == NO_COMMIT ? to : MIN(to, added);
        }
        change->interval =
            (Interval){name_commit(comparison->a, from), name_commit(comparison->b, to)};
    }
}

Interval interval_of_pair(const Comparison *comparison, const Pair *pair) {
    g_autoptr(GArray) changes = change_list_new();
    Change *change = change_list_add(changes);
    g_ptr_array_add(change->before, pair->a);
    g_ptr_array_add(change->after, pair->b);
    intervals_find(comparison, changes);
    return change->interval;
}
