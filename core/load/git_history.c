#include "core/load/git_history.h"
#include "core/load/scorecards.h"
#include "core/load/uncommitted.h"
#include "core/load/version_reader.h"

// Blobs are read in batches, grouped by path, which keeps git's chains of deltas warm. The first
// batch is small so that a screen has something to show; the largest fits libgit2's cache of
// deltas.
enum { FIRST_BATCH = 64, LARGEST_BATCH = 4096 };

typedef struct {
    Repo *repo;
    Scope *scope;
    Monitor *monitor;
    const HistoryRequest *request;
    Archive *archive;
    VersionReader *reader;
    Scorecards *scorecards;
    GArray *pending;          // found by the walk
    GArray *reading;          // the batch before those, by path
    guint read;               // how many of it are done
    GHashTable *before_range; // path → its ObjectId where a range starts; NULL without a range
    GHashTable *tags;
    GHashTable *old_versions; // a path's Key → how many of its versions before `since` were met
    size_t commits;
    bool is_within_since; // the commit in hand is new enough
    bool has_holes;       // such a commit lacks a tree
} Loader;

static History *snapshot(const Loader *loader) {
    History *history =
        history_new(loader->archive, loader->request->threshold, loader->request->since);
    history->repository = g_strdup(repo_git_folder(loader->repo));
    history->root = g_strdup(text_or(repo_work_folder(loader->repo), "/"));
    return history;
}

static void pending_clear(gpointer pending) {
    g_free(((Pending *)pending)->path);
}

static GArray *pending_list_new(void) {
    GArray *list = ARRAY_OF(Pending);
    g_array_set_clear_func(list, pending_clear);
    return list;
}

static void add_pending(Loader *loader, const Revision *revision, const char *path, ObjectId blob) {
    ARRAY_ADD(loader->pending, Pending, revision, g_strdup(path), blob,
              scorecards_numerics(loader->scorecards, path));
}

static gint by_path(gconstpointer a, gconstpointer b) {
    return strcmp(((const Pending *)a)->path, ((const Pending *)b)->path);
}

static void read_up_to(Loader *loader, size_t count) {
    for (; loader->read < MIN(count, loader->reading->len) && !monitor_cancelled(loader->monitor);
         loader->read++) {
        version_reader_add(loader->reader, &g_array_index(loader->reading, Pending, loader->read));
        monitor_advance(loader->monitor, loader->commits, "commit");
    }
}

static void start_batch(Loader *loader) {
    read_up_to(loader, loader->reading->len);
    GArray *emptied = g_array_set_size(loader->reading, 0);
    loader->reading = loader->pending;
    loader->pending = emptied;
    loader->read = 0;
    g_array_sort(loader->reading, by_path);
}

static void read_all_found(Loader *loader) {
    start_batch(loader);
    read_up_to(loader, loader->reading->len);
}

static void read_uncommitted(Loader *loader, const ObjectId *head) {
    const Revision *revision =
        archive_add_revision(loader->archive, (Revision){.subject = "Uncommitted changes"});
    g_autoptr(GPtrArray) paths =
        uncommitted_paths(loader->repo, head, loader->scope, loader->monitor);
    FOR_EACH_PTR (const char, path, paths)
        if (!monitor_cancelled(loader->monitor))
            version_reader_add_uncommitted(loader->reader, revision, path);
}

// Before the date, only the last versions of a file are needed, and none of one that was deleted.
static bool is_needed(Loader *loader, const FileChange *change) {
    if (loader->is_within_since)
        return true;
    if (g_str_equal(change->before.hex, change->after.hex))
        return false;
    Key path = key_add_text(KEY_START, change->path);
    if (!*change->after.hex)
        key_map_set(loader->old_versions, path, GUINT_TO_POINTER(POINTS_BEFORE_SINCE));
    return key_map_count(loader->old_versions, path) <= POINTS_BEFORE_SINCE;
}

static void take_commit(Loader *loader, const Commit *commit) {
    const Revision *revision = NULL;
    const char *since = loader->request->since;
    loader->is_within_since = !since || strcmp(commit->date.text, since) >= 0;
    loader->commits++;
    g_autoptr(GArray) changes = scorecards_enter(loader->scorecards, commit);
    scope_follow(loader->scope, changes);
    FOR_EACH (const FileChange, change, changes) {
        if (!scope_reads(loader->scope, change->path) ||
            scope_ignores(loader->scope, change->path) || !is_needed(loader, change))
            continue;
        if (!revision)
            revision = archive_add_revision(
                loader->archive,
                (Revision){-(int)loader->commits, commit->id.hex, commit->date.text, commit->author,
                           commit->subject, g_hash_table_lookup(loader->tags, commit->id.hex),
                           false});
        add_pending(loader, revision, change->path, change->after);
        if (loader->before_range)
            g_hash_table_insert(loader->before_range, g_strdup(change->path),
                                g_memdup2(&change->before, sizeof change->before));
    }
    scorecards_leave(loader->scorecards, commit);
}

// A file that changes in a range may still hold jobs from before it, which are no points of it.
static void add_versions_before_range(Loader *loader) {
    Revision before = {.order = -(int)loader->commits - 1, .before_range = true};
    const Revision *revision = archive_add_revision(loader->archive, before);
    GHashTableIter iterator;
    gpointer path = NULL, blob = NULL;
    for (g_hash_table_iter_init(&iterator, loader->before_range);
         g_hash_table_iter_next(&iterator, &path, &blob);)
        add_pending(loader, revision, path, *(ObjectId *)blob);
}

static void read_commits(Loader *loader, Walk *walk, GError **error) {
    guint batch = FIRST_BATCH;
    for (const Commit *commit = NULL;
         !monitor_cancelled(loader->monitor) && (commit = walk_next(walk, error));) {
        take_commit(loader, commit);
        loader->has_holes |= loader->is_within_since && walk_lost_trees(walk);
        monitor_advance(loader->monitor, loader->commits, "commit");
        // One batch is read while the next is found, so that the parsers are never idle.
        read_up_to(loader, (size_t)loader->reading->len * loader->pending->len / batch);
        if (loader->pending->len && monitor_wants_partial(loader->monitor)) {
            // A snapshot holds whole commits, or it would show jobs as ended that only moved.
            read_all_found(loader);
            version_reader_drain(loader->reader);
            if (monitor_wants_partial(loader->monitor))
                monitor_publish(loader->monitor, snapshot(loader));
        } else if (loader->pending->len >= batch) {
            start_batch(loader);
            batch = MIN(batch * 8, LARGEST_BATCH);
        }
    }
    if (loader->before_range)
        add_versions_before_range(loader);
    read_all_found(loader);
}

static void note_gaps(GArray *problems, const Walk *walk, size_t commits, const GError *error) {
    if (walk_lost_trees(walk)) {
        g_autofree char *message = g_strdup_printf(
            "%s not downloaded or damaged; what changed in one shows at a later commit",
            format_noun(walk_lost_trees(walk), "tree").text);
        problems_add(problems, PROBLEM_BROKEN, ".", message);
    }
    if (error || walk_was_cut(walk)) {
        g_autofree char *message = g_strdup_printf(
            "history is cut after %s: %s", format_noun(commits, "commit").text,
            error ? error->message : "this is a shallow clone (git fetch --unshallow)");
        problems_add(problems, error ? PROBLEM_BROKEN : PROBLEM_NOTE, ".", message);
    }
}

History *load_git_history(Repo *repo, RevisionRange range, Scope *scope,
                          const HistoryRequest *request, Monitor *monitor, GError **error) {
    ObjectId newest, excluded;
    if (!repo_resolve(repo, text_or(range.newest, "HEAD"), &newest, error) ||
        (range.excluded && !repo_resolve(repo, range.excluded, &excluded, error)))
        return NULL;
    g_autoptr(Archive) archive = archive_new();
    g_autoptr(GArray) pending = pending_list_new();
    g_autoptr(GArray) reading = pending_list_new();
    g_autoptr(GHashTable) before_range =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) old_versions = key_map_new(NULL);
    g_autoptr(GHashTable) tags = repo_tags(repo);
    g_autoptr(VersionReader) reader = version_reader_new(repo, scope, archive);
    g_auto(Scorecards) scorecards = scorecards_new(repo);
    Loader loader = {repo,
                     scope,
                     monitor,
                     request,
                     archive,
                     reader,
                     &scorecards,
                     .pending = pending,
                     .reading = reading,
                     .tags = tags,
                     .old_versions = old_versions,
                     .before_range = range.excluded ? before_range : NULL};

    g_autoptr(Walk) walk =
        walk_new(repo, &newest, range.excluded ? &excluded : NULL, scope_filter(scope));
    g_autoptr(GError) walk_error = NULL;

    if (!range.newest && repo_work_folder(repo))
        read_uncommitted(&loader, &newest);
    read_commits(&loader, walk, &walk_error);
    if (monitor_cancelled(monitor)) {
        fail(error, ERROR_UNREADABLE, "cancelled");
        return NULL;
    }
    version_reader_drain(reader);
    repo_close_objects(repo);
    History *history = snapshot(&loader);
    note_gaps(history->problems, walk, loader.commits, walk_error);
    history->has_holes = loader.has_holes || (walk_error && loader.is_within_since);
    return history;
}
