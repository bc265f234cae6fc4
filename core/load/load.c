#include "core/load/load.h"

#include "core/fetch/hub.h"
#include "core/job/merge.h"
#include "core/load/commit_order.h"
#include "core/load/job_arguments.h"
#include "core/load/parse_pool.h"
#include "core/load/revision_path.h"
#include "core/load/source.h"
#include "core/report/path_name.h"
#include "core/settings/settings.h"
#include "core/source/folder.h"
#include "core/source/walk.h"

typedef struct {
    Collection *collection;
    ParsePool *pool;
    Monitor *monitor;
    Repo *repo;              // opened for the first revision
    Whereabouts whereabouts; // of the argument in hand
    const char *root;        // the folder that is being walked, as the user named it
    const char *inner;       // its path in `commit`, if it is compared with that
    ObjectId commit;         // or another root
    size_t files;
    GPtrArray *linked; // gets the ids of the jobs that files link to; or NULL
} Loader;

static void add_problem(Collection *collection, const ParsedFile *file, Problem problem) {
    problem.path = (char *)file->source.label;
    problem.inner_path = (char *)file->source.inner_path;
    problem.file = (char *)file->source.path;
    problems_add_copy(problem.severity ? collection->problems : collection->left_out, &problem);
}

static Severity severity_of(const ParsedFile *file) {
    if (file->source.named)
        return PROBLEM_FATAL;
    if (error_is(file->result.error, ERROR_MENTION))
        return PROBLEM_NOTE;
    return error_is_no_report(file->result.error) ? PROBLEM_HINT : PROBLEM_BROKEN;
}

static void add_error(Collection *collection, const ParsedFile *file) {
    const GError *error = file->result.error;
    bool is_foreign = file->source.named && error_is(error, ERROR_FOREIGN) &&
                      !(file->result.problems && file->result.problems->len);
    g_autofree char *message =
        g_strconcat(error->message, is_foreign ? "; " : NULL, WHAT_IS_READ, NULL);
    add_problem(collection, file,
                (Problem){severity_of(file), .message = message, .content = file->result.content});
}

static void collect(void *data, ParsedFile *file) {
    Collection *collection = data;
    const GError *error = file->result.error;
    const GArray *problems = error && file->source.named ? NULL : file->result.problems;
    for (guint i = 0; problems && i < problems->len; i++)
        add_problem(collection, file, g_array_index(problems, Problem, i));
    if (error && !(problems && problems->len))
        add_error(collection, file);
    if (error && !file->source.named && error_is_no_report(error))
        g_ptr_array_add(collection->passed_over, g_strdup(file->source.inner_path));
    for (guint i = 0; !error && i < file->result.reports->len; i++)
        g_ptr_array_add(collection->reports, report_ref(file->result.reports->pdata[i]));
}

// Returns whether to go on.
static bool submit(Loader *loader, ParsedFile file) {
    if (loader->linked && file.bytes)
        jobs_linked_in(file.bytes, loader->linked);
    parse_pool_add(loader->pool, file);
    monitor_advance(loader->monitor, ++loader->files, "file");
    if (monitor_wants_partial(loader->monitor) && loader->collection->reports->len) {
        Collection *partial = collection_copy(loader->collection);
        collection_merge(partial);
        monitor_publish(loader->monitor, partial);
    }
    return !monitor_cancelled(loader->monitor);
}

static bool is_left_out(Loader *loader, const Source *source) {
    const char *pattern = source->named ? NULL : settings_ignoring(source->path);
    if (pattern)
        problems_add(loader->collection->ignored, PROBLEM_HINT, source->label, pattern);
    return pattern != NULL;
}

static void move_to(Loader *loader, Whereabouts whereabouts) {
    whereabouts_clear(&loader->whereabouts);
    loader->whereabouts = whereabouts;
}

// For what the user named, and is no file.
static ParsedFile pathless(const char *label) {
    return (ParsedFile){{g_utf8_make_valid(label, -1), .inner_path = g_strdup(""), .named = true}};
}

static bool is_committed(void *data, const char *inner_path) {
    Loader *loader = data;
    return repo_has(loader->repo, &loader->commit, loader->inner, inner_path);
}

// Beside a revision, a work tree is what git would commit, unless the user named an ignored folder.
static bool is_ignored(Loader *loader, const char *inner_path) {
    g_autofree char *path =
        loader->inner ? g_build_filename(loader->inner, inner_path, NULL) : NULL;
    return path && repo_ignores(loader->repo, path) && !repo_ignores(loader->repo, loader->inner) &&
           !is_committed(loader, inner_path);
}

static bool visit_file(void *data, const char *inner_path, const GError *error) {
    Loader *loader = data;
    g_autofree char *path = g_build_filename(loader->root, inner_path, NULL);
    ParsedFile file = {source_at(&loader->whereabouts, text_or(text_after(path, "./"), path),
                                 *inner_path ? inner_path : NULL)};
    if (is_left_out(loader, &file.source) || is_ignored(loader, inner_path)) {
        source_clear(&file.source);
        return true;
    }
    if (error)
        file.result.error = g_error_copy(error);
    else
        parsed_file_read(&file, path);
    return submit(loader, file);
}

static bool wants_report_file(void *data, const char *path) {
    (void)data;
    return path_may_hold_reports(path);
}

static Numerics numerics_beside(Repo *repo, const ObjectId *root, const char *path) {
    g_autofree char *beside = path_is_scorecard(path) ? path_beside(path, NUMERICS_FILE) : NULL;
    Numerics numerics = {0};
    ObjectId blob;
    if (beside && repo_find(repo, root, beside, &blob) == ENTRY_FILE)
        numerics.bytes = repo_read(repo, &blob, &numerics.error);
    return numerics;
}

static bool submit_blob(Loader *loader, const Argument *argument, const RevisionPath *found,
                        const char *inner_path, const ObjectId *blob) {
    g_autofree char *path = g_build_filename(found->path, inner_path, NULL);
    g_autofree char *label = g_strconcat(argument->revision, ":", path, NULL);
    ParsedFile file = {source_at(&loader->whereabouts, label, inner_path)};
    if (is_left_out(loader, &file.source)) {
        source_clear(&file.source);
        return true;
    }
    file.source.revision = g_strdup(argument->revision);
    file.bytes = repo_read(loader->repo, blob, &file.result.error);
    file.numerics = numerics_beside(loader->repo, &found->root, path);
    return submit(loader, file);
}

static Repo *open_repo(Loader *loader, GError **error) {
    if (!loader->repo)
        loader->repo = repo_open(".", error);
    return loader->repo;
}

static bool load_revision(Loader *loader, const Argument *argument, GError **error) {
    g_autoptr(GError) reason = NULL;
    if (!open_repo(loader, &reason))
        return fail(error, ERROR_UNREADABLE, "%s%s",
                    error_is(reason, ERROR_NO_REPO) ? "no such file, and " : "", reason->message);
    g_auto(RevisionPath) found = {0};
    if (!revision_path_find(loader->repo, argument, &found, error))
        return false;
    const char *inner = found.path,
               *caveat = revision_is_index(argument->revision) ? NULL : repo_caveat(loader->repo);
    if (caveat)
        problems_add(loader->collection->problems, PROBLEM_NOTE, argument->text, caveat);
    if (argument->mix_up)
        problems_add(loader->collection->problems, PROBLEM_MISTAKEN, argument->text,
                     argument->mix_up);
    if (argument->repeats_other_side)
        problems_add(loader->collection->problems, PROBLEM_NOTE, argument->text,
                     "the range is empty: both sides are the same commit");
    move_to(loader, whereabouts_in_repo(loader->repo, inner));
    if (found.kind == ENTRY_FILE) {
        submit_blob(loader, argument, &found, NULL, &found.object);
        return true;
    }
    g_autoptr(GArray) files = repo_list_folder(
        loader->repo, &found.root, inner, (PathFilter){.wants_file = wants_report_file}, error);
    loader->collection->is_set = true;
    for (guint i = 0; files && i < files->len; i++) {
        const FileChange *file = &g_array_index(files, FileChange, i);
        if (!submit_blob(loader, argument, &found, file->path, &file->after))
            break;
    }
    return files != NULL;
}

static void hint_at_revision(Loader *loader, const char *word, GError **error) {
    ObjectId root;
    if (!*word || g_file_test(word, G_FILE_TEST_EXISTS) || !open_repo(loader, NULL) ||
        !repo_resolve_root(loader->repo, word, &root, NULL))
        return;
    g_clear_error(error);
    fail(error, ERROR_UNREADABLE, "no such file; for the revision, write \"%s:\"", word);
}

static bool lacks_committed_files(Loader *loader) {
    g_autoptr(GArray) files = repo_list_folder(loader->repo, &loader->commit, loader->inner,
                                               (PathFilter){.wants_file = wants_report_file}, NULL);
    for (guint i = 0; files && i < files->len; i++)
        if (!folder_holds(loader->root, g_array_index(files, FileChange, i).path))
            return true;
    return false;
}

static void load_folder(Loader *loader, const Argument *argument) {
    bool is_work_tree =
        argument->compared_with && open_repo(loader, NULL) &&
        repo_resolve_root(loader->repo, argument->compared_with, &loader->commit, NULL);
    g_autofree char *inner = is_work_tree ? repo_inner_path(loader->repo, argument->text) : NULL;
    move_to(loader, whereabouts_on_disk(argument->text, true));
    loader->root = argument->text;
    loader->inner = inner;
    loader->collection->is_set = true;
    if (inner && repo_is_sparse(loader->repo) && lacks_committed_files(loader))
        problems_add(loader->collection->problems, PROBLEM_NOTE, argument->text,
                     "this is a sparse checkout, so jobs outside it show as missing");
    folder_walk(argument->text, path_may_hold_reports, inner ? is_committed : NULL, visit_file,
                loader);
}

static void load_file(Loader *loader, const char *path) {
    move_to(loader, whereabouts_on_disk(path, false));
    ParsedFile file = {source_at(&loader->whereabouts, path, NULL)};
    parsed_file_read(&file, path);
    if (!file.bytes)
        hint_at_revision(loader, path, &file.result.error);
    submit(loader, file);
}

static void load_argument(Loader *loader, const Argument *argument) {
    g_autoptr(GError) error = argument->error ? g_error_copy(argument->error) : NULL;
    if (argument->kind == ARGUMENT_FOLDER) {
        load_folder(loader, argument);
    } else if (argument->kind == ARGUMENT_FILE) {
        load_file(loader, argument->text);
    } else if (argument->kind != ARGUMENT_REVISION || !load_revision(loader, argument, &error)) {
        ParsedFile file = pathless(argument->text);
        file.bytes = argument->bytes ? g_bytes_ref(argument->bytes) : NULL;
        file.result.error = g_steal_pointer(&error);
        submit(loader, file);
    }
}

static Collection *load(Argument *const *arguments, guint count, GPtrArray *linked,
                        Monitor *monitor) {
    Collection *collection = collection_new();
    g_autoptr(ParsePool) pool = parse_pool_new(NULL, collect, collection);
    Loader loader = {collection, pool, .monitor = monitor, .linked = linked};
    job_arguments_fetch(arguments, count, monitor);
    for (guint i = 0; i < count && !monitor_cancelled(monitor); i++)
        load_argument(&loader, arguments[i]);
    if (!monitor_cancelled(monitor))
        parse_pool_drain(pool);
    g_clear_pointer(&loader.repo, repo_free);
    whereabouts_clear(&loader.whereabouts);

    collection_merge(collection);
    collection->find_commits = find_commits;
    return collection;
}

Collection *load_collection(Argument *const *arguments, guint count, Monitor *monitor) {
    return load(arguments, count, NULL, monitor);
}

Collection *load_with_links(Argument *argument, GPtrArray *linked, Monitor *monitor) {
    return load(&argument, 1, linked, monitor);
}

Collection *load_bytes(const char *label, const char *path, GBytes *bytes, bool named) {
    Collection *collection = collection_new();
    g_autoptr(ParsePool) pool = parse_pool_new(NULL, collect, collection);
    Loader loader = {collection, pool, .monitor = &(Monitor){0}};
    g_auto(Whereabouts) whereabouts = whereabouts_on_disk(path, false);
    ParsedFile file = {source_at(&whereabouts, label, NULL), g_bytes_ref(bytes)};
    file.source.named = named;
    submit(&loader, file);
    parse_pool_drain(pool);
    collection_merge(collection);
    return collection;
}
