// Outside a repository, each date at which reports were made stands for a commit.
#include "core/load/history_parts.h"
#include "core/load/load.h"
#include "core/report/path_name.h"

typedef struct {
    GPtrArray *reports; // borrowed
    const char *path;
    Label date;
    const char *completed;
} DatedFile;

static void file_clear(gpointer file) {
    g_ptr_array_unref(((DatedFile *)file)->reports);
}

static gint newest_first(gconstpointer left, gconstpointer right) {
    const DatedFile *a = left, *b = right;
    int order = strcmp(b->date.text, a->date.text);
    return order ? order : g_strcmp0(b->completed, a->completed);
}

static Label report_date(const Report *report) {
    Label date = path_date(report->path);
    return !*date.text && report_has_date(report) ? label_printf("%s", report->completed) : date;
}

static GArray *group_by_file_and_date(const Collection *collection) {
    GArray *files = ARRAY_OF(DatedFile);
    g_array_set_clear_func(files, file_clear);
    g_autoptr(GHashTable) places = key_map_new(NULL);
    FOR_EACH_PTR (Report, report, collection->reports) {
        Label date = report_date(report);
        DatedFile *file = key_map_element(
            places, files, key_add_text(key_add_text(KEY_START, report->path), date.text));
        if (!file->reports)
            *file = (DatedFile){g_ptr_array_new(), report->path, date, report->completed};
        g_ptr_array_add(file->reports, report);
    }
    g_array_sort(files, newest_first);
    return files;
}

History *load_folder_history(const char *const *paths, double threshold, Monitor *monitor,
                             GError **error) {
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

    g_autoptr(GArray) files = group_by_file_and_date(collection);
    g_autoptr(Ledger) ledger = ledger_new();
    const Revision *revision = NULL;
    FOR_EACH (const DatedFile, file, files) {
        if (!*file->date.text) {
            problems_add(collection->problems, PROBLEM_NOTE, file->path,
                         "left out: neither the report nor its path has a date");
            continue;
        }
        if (!revision || !g_str_equal(revision->date, file->date.text))
            revision = ledger_add_revision(
                ledger, (Revision){revision ? revision->order - 1 : 0, .date = file->date.text});
        Version version = {revision, file->path, .asked_for = true, .is_part = true};
        ledger_append(ledger, ledger_make_version(ledger, &version, file->reports));
    }
    History *history = history_new(ledger, threshold);
    history->root = g_get_current_dir();
    problems_extend(history->problems, collection->problems);
    return history;
}
