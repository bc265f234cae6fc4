#include "core/incident/interval.h"

#include "core/incident/added.h"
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

static void trace(const Collection *side, const GPtrArray *jobs) {
    g_autoptr(Repo) repo = jobs->len && can_be_traced(side) ? repo_open(".", NULL) : NULL;
    if (!repo)
        return;
    jobs_trace_by_id(repo, first_report(side)->revision, jobs);
    // Only the newest job of a group is sure to be traced, so each of the others is a group.
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    FOR_EACH_PTR (Job, job, jobs)
        if (!job_is_traceable(job)) {
            GPtrArray *group = g_ptr_array_new();
            g_ptr_array_add(group, job);
            g_ptr_array_add(groups, group);
        }
    if (groups->len)
        side->find_commits(groups);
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
    g_autoptr(GPtrArray) of_a = job_list_new();
    g_autoptr(GPtrArray) of_b = job_list_new();
    FOR_EACH (const Change, change, changes) {
        FOR_EACH_PTR (const Report, report, change->before)
            g_ptr_array_add(of_a, job_new(report, 0, true));
        FOR_EACH_PTR (const Report, report, change->after)
            g_ptr_array_add(of_b, job_new(report, 0, true));
    }
    trace(comparison->a, of_a);
    trace(comparison->b, of_b);
    Job **next_a = (Job **)of_a->pdata, **next_b = (Job **)of_b->pdata;
    FOR_EACH (Change, change, changes) {
        int from = NO_COMMIT, to = 0;
        for (guint i = 0; i < change->before->len; i++, next_a++)
            from = MAX(from, (*next_a)->commit);
        for (guint i = 0; i < change->after->len; i++, next_b++)
            to = (*next_b)->commit == NO_COMMIT ? to : MIN(to, (*next_b)->commit);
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
