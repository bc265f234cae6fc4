#include "core/load/wanted.h"

#include "core/fetch/hub.h"
#include "core/load/load.h"

static GHashTable *id_set_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

// A downloaded profile lacks the date and the versions, and what `list` printed lacks the layers.
static bool is_held_in_full(const Report *report) {
    return report->format == FORMAT_PROFILE && report->completed && report->versions->len &&
           (report->details->layers->len || !placement_total(report->placement));
}

static void note_full_jobs(const Collection *collection, GHashTable *full) {
    FOR_EACH_PTR (const Report, report, collection->reports)
        if (report->job_id && is_held_in_full(report))
            g_hash_table_add(full, g_strdup(report->job_id));
}

static void add_ids(const Collection *collection, GPtrArray *ids) {
    FOR_EACH_PTR (const Report, report, collection->reports) {
        char *id = report->job_id ? job_named_by(report->job_id) : NULL;
        if (id)
            g_ptr_array_add(ids, id);
    }
}

void jobs_mentioned(const GPtrArray *paths, GPtrArray *ids, GArray *problems, Monitor *monitor) {
    g_autoptr(GPtrArray) arguments = arguments_new((const char *const *)paths->pdata, paths->len);
    g_autoptr(GPtrArray) named = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) full = id_set_new();
    FOR_EACH_PTR (Argument, argument, arguments) {
        guint before = named->len;
        g_autoptr(Collection) collection = load_with_links(argument, named, monitor);
        add_ids(collection, named);
        note_full_jobs(collection, full);
        // A file of links alone is no report, and here that is no fault.
        if (collection->is_set || named->len == before)
            FOR_EACH (const Problem, problem, collection->problems)
                if (problem->severity > PROBLEM_NOTE)
                    problems_add(problems, problem->severity, problem->path, problem->message);
    }
    FOR_EACH_PTR (const char, id, named)
        if (!g_hash_table_contains(full, id))
            g_ptr_array_add(ids, g_strdup(id));
}

// Subfolders are left alone: the folder may be the user's home.
static void note_saved_jobs(const char *folder, GHashTable *full, Monitor *monitor) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; names && (name = g_dir_read_name(names));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, ".json") && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    if (!paths->len)
        return;
    g_autoptr(GPtrArray) files = arguments_new((const char *const *)paths->pdata, paths->len);
    g_autoptr(Collection) collection =
        load_collection((Argument *const *)files->pdata, files->len, monitor);
    note_full_jobs(collection, full);
}

GPtrArray *jobs_unsaved(const GPtrArray *ids, const char *folder, guint *saved, Monitor *monitor) {
    g_autoptr(GHashTable) full = id_set_new();
    g_autoptr(GHashTable) seen = id_set_new();
    note_saved_jobs(folder, full, monitor);
    GPtrArray *unsaved = g_ptr_array_new();
    FOR_EACH_PTR (char, id, ids)
        if (g_hash_table_add(seen, g_strdup(id)) && !g_hash_table_contains(full, id))
            g_ptr_array_add(unsaved, id);
    *saved = g_hash_table_size(seen) - unsaved->len;
    return unsaved;
}
