#include "core/load/uncommitted.h"

#include "core/base/each.h"
#include "core/base/parallel.h"
#include "core/report/path_name.h"
#include "core/source/file.h"
#include "core/source/folder.h"

typedef struct {
    char *path;

    bool is_unchanged;
} WorkFile;

typedef struct {
    Repo *repo;
    const ObjectId *head;
    Scope *scope;
    Monitor *monitor;
    GHashTable *committed; // path → its ObjectId in `head`
    GPtrArray *files;      // WorkFile
    const char *walked;    // the folder that is being walked
} Search;

static void work_file_free(gpointer file) {
    g_free(((WorkFile *)file)->path);
    g_free(file);
}

static bool add_file(void *data, const char *inner_path, const GError *error) {
    Search *search = data;
    g_autofree char *path = g_build_filename(search->walked, inner_path, NULL);
    if (error || scope_ignores(search->scope, path) || !scope_reads(search->scope, path) ||
        (!g_hash_table_contains(search->committed, path) && repo_ignores(search->repo, path) &&
         !repo_ignores(search->repo, search->walked)))
        return true;
    WorkFile file = {g_steal_pointer(&path)};
    g_ptr_array_add(search->files, g_memdup2(&file, sizeof file));
    return !monitor_cancelled(search->monitor);
}

static bool is_committed(void *data, const char *inner_path) {
    Search *search = data;
    return repo_has(search->repo, search->head, search->walked, inner_path);
}

static void add_files(Search *search, const char *path) {
    g_autofree char *whole = g_build_filename(repo_work_folder(search->repo), path, NULL);
    search->walked = path;
    if (g_file_test(whole, G_FILE_TEST_IS_DIR))
        folder_walk(whole, path_may_hold_reports, is_committed, add_file, search);
    else if (g_file_test(whole, G_FILE_TEST_IS_REGULAR))
        add_file(search, "", NULL);
}

static bool is_as_committed(const Search *search, const char *path) {
    const ObjectId *committed = g_hash_table_lookup(search->committed, path);
    g_autofree char *whole = g_build_filename(repo_work_folder(search->repo), path, NULL);
    g_autoptr(GBytes) bytes = committed ? file_read(whole, NULL) : NULL;
    return committed ? bytes && g_str_equal(repo_hash(bytes).hex, committed->hex)
                     : !g_file_test(whole, G_FILE_TEST_EXISTS);
}

static void compare_with_commit(gpointer item, gpointer data) {
    WorkFile *file = item;
    const Search *search = data;
    g_autofree char *numerics =
        path_is_scorecard(file->path) ? path_beside(file->path, NUMERICS_FILE) : NULL;
    file->is_unchanged = !monitor_cancelled(search->monitor) &&
                         is_as_committed(search, file->path) &&
                         (!numerics || is_as_committed(search, numerics));
}

GPtrArray *uncommitted_paths(Repo *repo, const ObjectId *head, Scope *scope, Monitor *monitor) {
    enum { FILES_IN_SHARE = 32 };
    ObjectId tree = {""};
    repo_find(repo, head, "", &tree);
    g_autoptr(GArray) listed = repo_list_tree(repo, &tree, scope_filter(scope), NULL);
    g_autoptr(GHashTable) committed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; listed && i < listed->len; i++) {
        FileChange *file = &g_array_index(listed, FileChange, i);
        g_hash_table_insert(committed, file->path, &file->after);
    }
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(work_file_free);
    Search search = {repo, head, scope, monitor, committed, files};
    FOR_EACH_PTR (const char, path, scope_paths(scope))
        add_files(&search, path);
    parallel_for_each(files, FILES_IN_SHARE, compare_with_commit, &search);

    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal); // the paths may overlap
    FOR_EACH_PTR (WorkFile, file, files)
        if (!file->is_unchanged && g_hash_table_add(seen, file->path))
            g_ptr_array_add(paths, g_steal_pointer(&file->path));
    return paths;
}
