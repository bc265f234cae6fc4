#include "core/incident/added.h"

#include "core/base/groups.h"
#include "core/incident/suspect.h"
#include "core/report/path_name.h"

typedef struct {
    Repo *repo;
    GHashTable *by_path; // the interned path of a file → the Jobs that it holds
    int commit;
} Search;

bool job_is_traceable(const Job *job) {
    const Report *report = job->report;
    const char *id = report->job_id;
    return id && job_id_at(id) && !id[JOB_ID_LENGTH] && report->file && !strstr(report->file, id) &&
           (!report->details->parts || report->details->parts->len == 1);
}

static void file_under(const Search *search, const char *path, Job *job) {
    GPtrArray *jobs = g_hash_table_lookup(search->by_path, path);
    if (!jobs)
        g_hash_table_insert(search->by_path, (char *)g_intern_string(path),
                            jobs = g_ptr_array_new());
    g_ptr_array_add(jobs, job);
}

static Key id_key(const char *id) {
    return key_add_bytes(KEY_START, id, JOB_ID_LENGTH);
}

// Moves those of `lost` that the file named before its change to its list.
static void look_in(const Search *search, const FileChange *change, GPtrArray *lost) {
    g_autoptr(GBytes) bytes =
        *change->before.hex ? repo_read(search->repo, &change->before, NULL) : NULL;
    size_t size = 0;
    const char *text = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    g_autoptr(GHashTable) ids = key_map_new(NULL);
    for (size_t i = 0; i + JOB_ID_LENGTH <= size; i++)
        if (text[i] == 'j')
            key_map_count(ids, id_key(text + i));
    for (guint i = lost->len; i-- > 0;)
        if (key_map_get(ids, id_key(((const Job *)lost->pdata[i])->report->job_id)))
            file_under(search, change->path, g_ptr_array_steal_index_fast(lost, i));
}

static void take_changes(Search *search, const GArray *changes) {
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    FOR_EACH (const FileChange, change, changes) {
        g_autoptr(GPtrArray) held = NULL;
        if (!g_hash_table_steal_extended(search->by_path, change->path, NULL, (gpointer *)&held))
            continue;
        look_in(search, change, held);
        g_ptr_array_extend(lost, held, NULL, NULL);
    }
    // The rest may have come with a file that moved.
    FOR_EACH (const FileChange, change, changes)
        if (lost->len && !*change->after.hex)
            look_in(search, change, lost);
    FOR_EACH_PTR (Job, job, lost)
        job->commit = search->commit;
    search->commit--;
}

static void take_uncommitted(Search *search, const ObjectId *head) {
    g_autoptr(GArray) changes = ARRAY_OF(FileChange);
    g_autofree gpointer *paths = g_hash_table_get_keys_as_array(search->by_path, NULL);
    for (gpointer *path = paths; *path; path++) {
        FileChange change = {*path, .after = *head};
        if (repo_find(search->repo, head, *path, &change.before) != ENTRY_FILE)
            change.before = (ObjectId){""};
        g_array_append_val(changes, change);
    }
    take_changes(search, changes);
}

static bool wants_file(void *search, const char *path) {
    return path_may_hold_reports(path) || g_hash_table_contains(((Search *)search)->by_path, path);
}

void jobs_trace_by_id(Repo *repo, const char *revision, const GPtrArray *jobs) {
    ObjectId start;
    if (!repo_resolve(repo, text_or(revision, "HEAD"), &start, NULL))
        return;
    g_autoptr(GHashTable) by_path =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    Search search = {repo, by_path};
    g_autoptr(Groups) files = groups_new();
    FOR_EACH_PTR (Job, job, jobs)
        if (job_is_traceable(job))
            groups_add(files, job->report->file, job);
    FOR_EACH_PTR (const GPtrArray, of_file, files->lists) {
        g_autofree char *path =
            repo_inner_path(repo, ((const Job *)of_file->pdata[0])->report->file);
        for (guint i = 0; path && i < of_file->len; i++)
            file_under(&search, path, of_file->pdata[i]);
    }
    if (!revision)
        take_uncommitted(&search, &start);
    g_autoptr(Walk) walk = walk_new(repo, &start, NULL, (PathFilter){wants_file, .data = &search});
    for (const Commit *commit = NULL; g_hash_table_size(by_path) &&
                                      -search.commit < MOST_COMMITS_BETWEEN &&
                                      (commit = walk_next(walk, NULL));)
        take_changes(&search, commit->changes);
}
