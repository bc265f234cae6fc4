#include "core/load/folder_history.h"
#include "core/base/groups.h"
#include "core/job/order.h"
#include "core/load/load.h"

History *load_folder_history(const char *const *paths, const HistoryRequest *request,
                             Monitor *monitor, GError **error) {
    g_autoptr(GPtrArray) arguments = arguments_new(paths, g_strv_length((char **)paths));
    // The monitor's partial results must be Histories, so it gets none from the collection.
    void (*partial)(Monitor *, gpointer) = monitor->partial;
    monitor->partial = NULL;
    g_autoptr(Collection) collection =
        load_collection((Argument **)arguments->pdata, arguments->len, monitor);
    monitor->partial = partial;
    FOR_EACH (const Problem, problem, collection->problems)
        if (problem->severity == PROBLEM_FATAL) {
            fail(error, ERROR_UNREADABLE, "%s: %s", problem->path, problem->message);
            return NULL;
        }

    g_autoptr(Groups) files = groups_new();
    FOR_EACH_PTR (const Report, report, collection->reports)
        if (job_has_order(&(Job){(Report *)report, .commit = NO_COMMIT, .log = report->log}))
            groups_add(files, report->path, report);
        else
            problems_add(collection->problems, PROBLEM_NOTE, report->path,
                         "left out: neither the report nor its path has a date");

    g_autoptr(Archive) archive = archive_new();
    const Revision *revision = archive_add_revision(archive, (Revision){0});
    FOR_EACH_PTR (const GPtrArray, reports, files->lists) {
        FileVersion version = {revision, ((const Report *)reports->pdata[0])->path,
                               .asked_for = true};
        archive_append(archive, archive_make_version(archive, &version, reports));
    }
    History *history = history_new(archive, request->threshold, request->since);
    history->root = g_get_current_dir();
    problems_extend(history->problems, collection->problems);
    return history;
}
