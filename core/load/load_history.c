#include "core/job/join.h"
#include "core/load/folder_history.h"
#include "core/load/git_history.h"
#include "core/load/load.h"

static bool exists(const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

// The repository is that of the first path, so that `hubdiff log ../other` works.
static Repo *open_repo_of(const char *const *words, GError **error) {
    while (*words && !exists(*words))
        words++;
    if (!*words || g_file_test(*words, G_FILE_TEST_IS_DIR))
        return repo_open(text_or(*words, "."), error);
    g_autofree char *folder = g_path_get_dirname(*words);
    return repo_open(folder, error);
}

// A file wins over a revision of the same spelling. What is neither may be a deleted path.
static RangeEnds take_range(Repo *repo, const char *word) {
    ObjectId root;
    if (!word || !*word || exists(word))
        return (RangeEnds){0};
    RangeEnds range = range_ends(word);
    if (!range.to && !strstr(word, "..") &&
        (strpbrk(word, "~^") || repo_resolve_root(repo, word, &root, NULL)))
        range.to = g_strdup(word);
    return range;
}

// A history is one line of commits, so of A...B it follows B, or A if B has none of its own.
static bool settle_range(Repo *repo, RangeEnds *range, GArray *notes, GError **error) {
    ObjectId from, to, base = {""};
    if (!repo_resolve(repo, range->from, &from, error) ||
        !repo_resolve(repo, range->to, &to, error))
        return false;
    repo_merge_base(repo, &from, &to, &base);
    bool from_has_own = !g_str_equal(base.hex, from.hex),
         to_has_own = !g_str_equal(base.hex, to.hex);
    if (!from_has_own && !to_has_own)
        return fail(error, ERROR_UNREADABLE, "the range is empty: %s and %s are the same commit",
                    range->from, range->to);
    if (!to_has_own && !range->is_symmetric)
        return fail(error, ERROR_UNREADABLE, "the range is empty: %s comes before %s; try %s..%s",
                    range->to, range->from, range->to, range->from);
    if (!to_has_own) {
        *range = (RangeEnds){range->to, range->from, true};
    } else if (from_has_own && range->is_symmetric) {
        g_autofree char *message =
            g_strdup_printf("the commits that only %s has are left out; for those, use %s..%s",
                            range->from, range->to, range->from);
        problems_add(notes, PROBLEM_NOTE, ".", message);
    }
    return true;
}

static bool ask_for(Scope *scope, const Repo *repo, const char *path, GError **error) {
    g_autofree char *inner = repo_inner_path(repo, path);
    if (!inner)
        return fail(error, ERROR_UNREADABLE, "%s is outside the repository", path);
    if (!scope_asked_for(scope, inner))
        scope_ask(scope, inner);
    return true;
}

static bool once_existed(const History *history, const Repo *repo, const char *path) {
    g_autofree char *inner = repo_inner_path(repo, path);
    FOR_EACH_PTR (const FileVersion, version, archive_versions(history->archive))
        if (g_str_has_prefix(version->path, inner))
            return true;
    return false;
}

static History *load_from_repo(Repo *repo, const HistoryRequest *request, Monitor *monitor,
                               GError **error) {
    char **paths = request->words;
    g_auto(RangeEnds) range = take_range(repo, *paths);
    paths += range.to != NULL;
    g_autoptr(GArray) notes = problems_new();
    if (range.from && !settle_range(repo, &range, notes, error))
        return NULL;
    const char *caveat = repo_caveat(repo);
    if (caveat)
        problems_add(notes, PROBLEM_NOTE, ".", caveat);
    g_autoptr(Scope) scope = scope_new(repo_top(repo), request->model);
    if (!*paths && !ask_for(scope, repo, ".", error))
        return NULL;
    for (char **path = paths; *path; path++)
        if (!ask_for(scope, repo, *path, error))
            return NULL;

    g_autoptr(History) history = load_git_history(repo, (RevisionRange){range.to, range.from},
                                                  scope, request, monitor, error);
    for (char **path = paths; history && *path; path++) {
        if (!exists(*path) && !range.from && !once_existed(history, repo, *path)) {
            fail(error, ERROR_UNREADABLE, "%s: no such revision, file or folder", *path);
            return NULL;
        }
    }
    if (history)
        problems_extend(history->problems, notes);
    return g_steal_pointer(&history);
}

bool history_is_in_repo(const HistoryRequest *request) {
    g_autoptr(Repo) repo = open_repo_of((const char *const *)request->words, NULL);
    return repo != NULL;
}

History *load_history(const HistoryRequest *request, Monitor *monitor, GError **error) {
    const char *const *words = (const char *const *)request->words;
    g_autoptr(GError) reason = NULL;
    g_autoptr(Repo) repo = open_repo_of(words, &reason);
    if (repo)
        return load_from_repo(repo, request, monitor, error);
    if (error_is(reason, ERROR_NO_REPO))
        return load_folder_history(words, request, monitor, error);
    g_propagate_error(error, g_steal_pointer(&reason));
    return NULL;
}

History *load_history_between(const char *from, const char *to, double threshold) {
    g_autoptr(Repo) repo = from ? repo_open(".", NULL) : NULL;
    if (!repo)
        return NULL;
    g_autoptr(Scope) scope = scope_new(repo_top(repo), NULL);
    scope_ask(scope, "");
    return load_git_history(repo, (RevisionRange){to && !revision_is_index(to) ? to : NULL, from},
                            scope, &(HistoryRequest){.threshold = threshold}, &(Monitor){0}, NULL);
}

static GBytes *read_version(const History *history, const FileVersion *version, const char *path,
                            GError **error) {
    if (!version->blob)
        return file_read(path, error);
    ObjectId blob;
    g_strlcpy(blob.hex, version->blob, sizeof blob.hex);
    g_autoptr(Repo) repo = repo_open(history->repository, error);
    return repo ? repo_read(repo, &blob, error) : NULL;
}

static Report *read_job(const History *history, const FileVersion *version, const Report *wanted,
                        GError **error) {
    const Revision *revision = version->revision;
    g_autofree char *path = g_canonicalize_filename(version->path, history->root);
    g_autofree char *name = revision->tag ? g_strdup(revision->tag) : g_strndup(revision->id, 7);
    g_autofree char *label =
        name ? g_strconcat(name, ":", version->path, NULL) : g_strdup(version->path);
    g_autoptr(GBytes) bytes = read_version(history, version, path, error);
    if (!bytes)
        return NULL;
    g_autoptr(Collection) collection = load_bytes(label, path, bytes, true);
    const Report *found = NULL;
    FOR_EACH_PTR (const Report, report, collection->reports)
        if (reports_same_job(report, wanted) &&
            (!found || history_report_key(report) == history_report_key(wanted)))
            found = report;
    if (!found)
        fail(error, ERROR_UNREADABLE, "%s has changed since it was read; reload", label);
    return found ? report_ref(found) : NULL;
}

// A job of several files is read from the most exact, and gets the other facts from its summary. So
// does a scorecard's job its accuracy.
Report *load_point(const History *history, const Point *point, GError **error) {
    g_autoptr(GPtrArray) sources = report_sources(point->report);
    g_autoptr(Report) exact =
        sources->len == 1 ? read_job(history, point_version(point), point->report, NULL) : NULL;
    // A later commit may have finished the job's lines.
    exact = exact ? exact : read_job(history, point_last_version(point), sources->pdata[0], error);
    if (exact && (sources->len > 1 || exact->accuracy->len < point->report->accuracy->len))
        return reports_join(exact, point->report);
    return g_steal_pointer(&exact);
}
