#include "core/load/load.h"

#include "core/load/parse_pool.h"
#include "core/report/path_name.h"
#include "core/source/folder.h"
#include "core/source/walk.h"

typedef struct {
    Collection *collection;
    ParsePool *pool;
    Monitor *monitor;
    Repo *repo;        // opened for the first revision
    const char *root;  // the folder that is being walked
    const char *inner; // its path in `commit`, if it is compared with that
    ObjectId commit;
    size_t files;
} Loader;

static void collect(void *data, Parcel *parcel) {
    Collection *collection = data;
    const char *place = text_or(parcel->extra, "");
    const GError *error = parcel->error;
    if (!error) {
        FOR_EACH_PTR (Report, report, parcel->reports) {
            report->place = report_keep(report, place);
            g_ptr_array_add(collection->reports, report_ref(report));
        }
        if (parcel->remark)
            problems_add(collection->problems, PROBLEM_NOTE, parcel->label, parcel->remark);
    } else if (parcel->named) {
        problems_add(collection->problems, PROBLEM_FATAL, parcel->label, error->message);
    } else if (error_is_no_report(error)) {
        g_ptr_array_add(collection->passed_over, g_strdup(place));
        if (error_is(error, ERROR_MENTION))
            problems_add(collection->problems, PROBLEM_NOTE, parcel->label, error->message);
    } else {
        problems_add(collection->problems, PROBLEM_BROKEN, parcel->label, error->message);
    }
}

// `place` is NULL for a file that the user named. Returns whether to go on.
static bool submit(Loader *loader, const char *label, const char *path, const char *place,
                   Parcel content) {
    content.label = g_utf8_make_valid(label, -1);
    content.path = path ? g_canonicalize_filename(path, NULL) : NULL;
    content.named = !place;
    content.extra = g_strdup(place);
    parse_pool_add(loader->pool, content);
    monitor_advance(loader->monitor, ++loader->files, "file");
    if (monitor_wants_partial(loader->monitor) && loader->collection->reports->len)
        monitor_publish(loader->monitor, collection_copy(loader->collection));
    return !monitor_cancelled(loader->monitor);
}

static bool visit_file(void *data, const char *place, const GError *error) {
    Loader *loader = data;
    g_autofree char *path = g_build_filename(loader->root, place, NULL);
    Parcel content = {.error = error ? g_error_copy(error) : NULL};
    if (!error)
        content.bytes = file_read(path, &content.error);
    return submit(loader, text_or(text_after(path, "./"), path), path, *place ? place : NULL,
                  content);
}

static bool wants_report_file(void *data, const char *path) {
    (void)data;
    return path_may_hold_reports(path);
}

// As in git, PATH starts at the top of the repository unless it starts with "./" or "../". It is
// also tried from the current folder, as a user in a subfolder may mean it.
static EntryKind find_in_revision(Repo *repo, const ObjectId *commit, const char *path,
                                  char **inner, ObjectId *found) {
    EntryKind kind = ENTRY_NONE;
    bool relative =
        g_str_equal(path, ".") || g_str_has_prefix(path, "./") || g_str_has_prefix(path, "..");
    if (!relative) {
        *inner = g_strdup(path);
        kind = repo_find(repo, commit, path, found);
    }
    if (kind == ENTRY_NONE) {
        g_free(*inner);
        *inner = repo_inner_path(repo, path);
        kind = *inner ? repo_find(repo, commit, *inner, found) : ENTRY_NONE;
    }
    return kind;
}

static bool submit_blob(Loader *loader, const Argument *argument, const char *inner,
                        const char *place, const ObjectId *blob) {
    g_autofree char *path = g_build_filename(inner, place, NULL);
    g_autofree char *label = g_strconcat(argument->revision, ":", path, NULL);
    g_autofree char *whole =
        g_build_filename(text_or(repo_work_folder(loader->repo), "/"), path, NULL);
    Parcel content = {0};
    content.bytes = repo_read(loader->repo, blob, &content.error);
    return submit(loader, label, whole, place, content);
}

static Repo *open_repo(Loader *loader, GError **error) {
    if (!loader->repo)
        loader->repo = repo_open(".", error);
    return loader->repo;
}

static bool load_revision(Loader *loader, const Argument *argument, GError **error) {
    ObjectId commit, found;
    g_autoptr(GError) reason = NULL;
    if (!open_repo(loader, &reason))
        return fail(error, ERROR_UNREADABLE, "%s%s",
                    error_is(reason, ERROR_NO_REPO) ? "no such file, and " : "", reason->message);
    if (!repo_resolve(loader->repo, argument->revision, &commit, error))
        return false;
    g_autofree char *inner = NULL;
    EntryKind kind = find_in_revision(loader->repo, &commit, argument->path, &inner, &found);
    if (kind == ENTRY_NONE)
        return fail(error, ERROR_UNREADABLE, "%s has no file or folder \"%s\"", argument->revision,
                    argument->path);
    if (kind == ENTRY_FILE) {
        submit_blob(loader, argument, inner, NULL, &found);
        return true;
    }
    g_autoptr(GArray) files =
        repo_list_tree(loader->repo, &found, (PathFilter){.wants_file = wants_report_file}, error);
    loader->collection->is_set = true;
    for (guint i = 0; files && i < files->len; i++) {
        const FileChange *file = &g_array_index(files, FileChange, i);
        if (!submit_blob(loader, argument, inner, file->path, &file->after))
            break;
    }
    return files != NULL;
}

static void hint_at_revision(Loader *loader, const char *word, GError **error) {
    ObjectId commit;
    if (g_file_test(word, G_FILE_TEST_EXISTS) || !open_repo(loader, NULL) ||
        !repo_resolve(loader->repo, word, &commit, NULL))
        return;
    g_clear_error(error);
    fail(error, ERROR_UNREADABLE, "no such file; for the revision, write \"%s:\"", word);
}

static bool is_committed(void *data, const char *place) {
    Loader *loader = data;
    return repo_has(loader->repo, &loader->commit, loader->inner, place);
}

static bool lacks_committed_files(Loader *loader) {
    ObjectId tree = {""};
    repo_find(loader->repo, &loader->commit, loader->inner, &tree);
    g_autoptr(GArray) files =
        repo_list_tree(loader->repo, &tree, (PathFilter){.wants_file = wants_report_file}, NULL);
    for (guint i = 0; files && i < files->len; i++)
        if (!folder_holds(loader->root, g_array_index(files, FileChange, i).path))
            return true;
    return false;
}

static void load_folder(Loader *loader, const Argument *argument) {
    bool is_work_tree = argument->compared_with && open_repo(loader, NULL) &&
                        repo_resolve(loader->repo, argument->compared_with, &loader->commit, NULL);
    g_autofree char *inner = is_work_tree ? repo_inner_path(loader->repo, argument->text) : NULL;
    loader->root = argument->text;
    loader->inner = inner;
    loader->collection->is_set = true;
    if (inner && repo_is_sparse(loader->repo) && lacks_committed_files(loader))
        problems_add(loader->collection->problems, PROBLEM_NOTE, argument->text,
                     "this is a sparse checkout, so jobs outside it show as missing");
    folder_walk(argument->text, path_may_hold_reports, inner ? is_committed : NULL, visit_file,
                loader);
}

static void load_argument(Loader *loader, const Argument *argument) {
    Parcel content = {0};
    switch (argument->kind) {
    case ARGUMENT_FOLDER:
        load_folder(loader, argument);
        break;
    case ARGUMENT_FILE:
        content.bytes = file_read(argument->text, &content.error);
        if (!content.bytes)
            hint_at_revision(loader, argument->text, &content.error);
        submit(loader, argument->text, argument->text, NULL, content);
        break;
    case ARGUMENT_PIPE:
        content.bytes = argument->bytes ? g_bytes_ref(argument->bytes) : NULL;
        content.error = argument->error ? g_error_copy(argument->error) : NULL;
        submit(loader, argument->text, NULL, NULL, content);
        break;
    case ARGUMENT_REVISION:
        if (!load_revision(loader, argument, &content.error))
            submit(loader, argument->text, NULL, NULL, content);
        break;
    }
}

Collection *load_collection(Argument *const *arguments, guint count, Monitor *monitor) {
    Collection *collection = collection_new();
    g_autoptr(ParsePool) pool = parse_pool_new(NULL, collect, collection);
    Loader loader = {collection, pool, .monitor = monitor};
    for (guint i = 0; i < count && !monitor_cancelled(monitor); i++)
        load_argument(&loader, arguments[i]);
    if (!monitor_cancelled(monitor))
        parse_pool_drain(pool);
    g_clear_pointer(&loader.repo, repo_free);
    return collection;
}

Collection *load_bytes(const char *label, const char *path, GBytes *bytes, bool named) {
    Collection *collection = collection_new();
    g_autoptr(ParsePool) pool = parse_pool_new(NULL, collect, collection);
    Loader loader = {collection, pool, .monitor = &(Monitor){0}};
    submit(&loader, label, path, named ? NULL : "", (Parcel){.bytes = g_bytes_ref(bytes)});
    parse_pool_drain(pool);
    return collection;
}
