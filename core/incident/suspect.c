#include "core/incident/suspect.h"

#include "core/report/path_name.h"
#include "core/source/patch.h"

struct Commits {
    char *repository; // until it is opened
    Repo *repo;
    GHashTable *by_id;     // a PastCommit for each that was read, since intervals overlap
    GHashTable *intervals; // Key → a list of those, newest first
};

static void past_commit_free(gpointer data) {
    PastCommit *commit = data;
    g_free(commit->author);
    g_free(commit->subject);
    g_array_unref(commit->files);
    g_free(commit);
}

Commits *commits_new(const char *repository) {
    Commits *commits = g_new(Commits, 1);
    *commits = (Commits){g_strdup(repository), NULL,
                         g_hash_table_new_full(g_str_hash, g_str_equal, NULL, past_commit_free),
                         key_map_new((GDestroyNotify)g_ptr_array_unref)};
    return commits;
}

void commits_free(Commits *commits) {
    g_hash_table_unref(commits->intervals);
    g_hash_table_unref(commits->by_id);
    g_clear_pointer(&commits->repo, repo_free);
    g_free(commits->repository);
    g_free(commits);
}

// Files that set a build up have the same endings as reports.
static bool is_source(const char *path) {
    static const char *const WORDS[] = {"requirements", "constraints", "config",
                                        "environment",  "CMake",       "code-gen"};
    const char *name = text_or(strrchr(path, '/'), path);
    for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++)
        if (strstr(name, WORDS[i]))
            return true;
    return (!path_may_hold_reports(path) && !path_is_numerics(path)) || *path == '.';
}

// A scorecard's results come with as many generated files. Markdown is more often a manual.
static bool adds_results(const GArray *changes, guint sources) {
    enum { MANY_RESULTS = 20 };
    guint results = 0;
    FOR_EACH (const FileChange, change, changes)
        results += *change->after.hex && !is_source(change->path) &&
                   !g_str_has_suffix(change->path, ".md");
    return results >= MIN(sources, MANY_RESULTS);
}

static PastCommit *past_commit_new(const Commit *commit) {
    PastCommit *past = g_new(PastCommit, 1);
    *past = (PastCommit){commit->id, commit->date, g_strdup(commit->author),
                         g_strdup(text_or(commit->subject, "")), file_changes_new()};
    FOR_EACH (const FileChange, change, commit->changes)
        if (is_source(change->path))
            ARRAY_ADD(past->files, FileChange, g_strdup(change->path), change->before,
                      change->after);
    past->adds_results = adds_results(commit->changes, past->files->len);
    return past;
}

static bool wants_all(void *data, const char *path) {
    (void)data, (void)path;
    return true;
}

static Repo *open_repo(Commits *commits) {
    g_autofree char *repository = g_steal_pointer(&commits->repository);
    if (repository)
        commits->repo = repo_open(repository, NULL);
    return commits->repo;
}

bool commits_is_merge(Commits *commits, const char *commit) {
    g_autofree char *second_parent = g_strconcat(commit, "^2", NULL);
    return open_repo(commits) && repo_resolve(commits->repo, second_parent, &(ObjectId){""}, NULL);
}

static PastCommit *next_commit(Commits *commits, Walk *walk) {
    ObjectId id;
    if (!walk_step(walk, &id, NULL))
        return NULL;
    PastCommit *past = g_hash_table_lookup(commits->by_id, id.hex);
    const Commit *commit = past ? NULL : walk_read(walk, NULL);
    if (commit) {
        past = past_commit_new(commit);
        g_hash_table_insert(commits->by_id, past->id.hex, past);
    }
    return past;
}

static const GPtrArray *commits_between(Commits *commits, Interval interval) {
    Key key = key_add_text(key_add_text(KEY_START, interval.from), interval.to);
    GPtrArray *list = key_map_get(commits->intervals, key);
    if (list)
        return list;
    key_map_set(commits->intervals, key, list = g_ptr_array_new());

    ObjectId from, to;
    if (!interval.from || !open_repo(commits) ||
        !repo_resolve(commits->repo, interval.from, &from, NULL) ||
        !repo_resolve(commits->repo, text_or(interval.to, "HEAD"), &to, NULL))
        return list;
    g_autoptr(Walk) walk = walk_new(commits->repo, &to, &from, (PathFilter){wants_all, wants_all});
    for (PastCommit *past = NULL;
         list->len < MOST_COMMITS_BETWEEN && (past = next_commit(commits, walk));)
        g_ptr_array_add(list, past);
    return list;
}

void commits_read(Commits *commits, Interval interval) {
    commits_between(commits, interval);
}

// Matches the model's name, with any sign between its parts.
static GRegex *name_pattern(const Report *job, const char *before, const char *after) {
    if (!job || !job->config.name || job->config.nameless)
        return NULL;
    g_auto(GStrv) parts = g_regex_split_simple("[^[:alnum:]]+", job->config.name, 0, 0);
    g_autofree char *name = g_strjoinv("[-_. ]?", parts);
    g_autofree char *pattern = g_strconcat(before, name, after, NULL);
    return *name ? g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, NULL) : NULL;
}

// How near a file is to the model: in a folder of its name, named after it, or neither.
static int nearness(const GRegex *name, const char *path) {
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0, end = 0, nearest = 0;
    for (g_regex_match(name, path, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &start, &end);
        bool is_folder = (!start || path[start - 1] == '/') && path[end] == '/';
        nearest = MAX(nearest, is_folder ? 2 : !strchr(path + end, '/'));
    }
    return nearest;
}

static Suspect suspect_of(const PastCommit *commit, const GRegex *name) {
    enum { FILES_FOR_ONE_OWN = 10 };
    Suspect suspect = {commit, g_array_index(commit->files, FileChange, 0).path};
    int best = 0;
    guint own = 0;
    bool defines_it = false;
    for (guint i = 0; name && i < commit->files->len; i++) {
        const char *path = g_array_index(commit->files, FileChange, i).path;
        int near = nearness(name, path);
        // Of the files in a model's folder, the one that defines it matters most.
        bool is_definition = near && g_str_has_suffix(path, "/model.py");
        if (near + is_definition > best)
            suspect.file = path;
        best = MAX(best, near + is_definition);
        own += near > 0;
        defines_it |= is_definition;
    }
    if (name && g_regex_match(name, commit->subject, 0, NULL))
        suspect.concern = CONCERN_NAMES;
    else if (defines_it || own * FILES_FOR_ONE_OWN >= commit->files->len)
        suspect.concern = CONCERN_TOUCHES;
    else if (own)
        suspect.concern = CONCERN_IN_PASSING;
    return suspect;
}

static gint likeliest_first(gconstpointer left, gconstpointer right) {
    const Suspect *a = left, *b = right;
    if (a->commit->adds_results != b->commit->adds_results)
        return a->commit->adds_results - b->commit->adds_results;
    return (int)b->concern - (int)a->concern;
}

GArray *suspects_find(Commits *commits, Interval interval, const Report *job) {
    GArray *suspects = ARRAY_OF(Suspect);
    g_autoptr(GRegex) name = NULL;
    const GPtrArray *between = commits_between(commits, interval);
    FOR_EACH_PTR (const PastCommit, commit, between) {
        if (!commit->files->len)
            continue;
        name = name ? name : name_pattern(job, "(?<![[:alnum:]])", "(?![[:alnum:]])");
        Suspect suspect = suspect_of(commit, name);
        g_array_append_val(suspects, suspect);
    }
    g_array_sort(suspects, likeliest_first);
    return suspects;
}

GPtrArray *commits_of_model(Commits *commits, Interval interval, const Report *job) {
    GPtrArray *found = g_ptr_array_new();
    // The whole name of a folder or a file, so that yolo_seg is not taken for yolo.
    g_autoptr(GRegex) name = name_pattern(job, "(^|/)", "(/|\\.[a-z]+$)");
    const GPtrArray *between = commits_between(commits, interval);
    FOR_EACH_PTR (PastCommit, commit, between) {
        bool is_of_model = false;
        FOR_EACH (const FileChange, change, commit->files)
            is_of_model |= name && g_regex_match(name, change->path, 0, NULL);
        if (is_of_model)
            g_ptr_array_add(found, commit);
    }
    return found;
}

static GBytes *read_side(Repo *repo, const ObjectId *blob, GError **error) {
    return *blob->hex ? repo_read(repo, blob, error) : g_bytes_new(NULL, 0);
}

static void add_patch(GString *text, Repo *repo, const FileChange *file) {
    enum { MOST_BYTES = 1 << 20 };
    g_string_append_printf(text, "+++ %s\n", file->path);
    if (text->len > MOST_BYTES) {
        g_string_append(text, "left out for length\n");
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) before = read_side(repo, &file->before, &error);
    g_autoptr(GBytes) after = before ? read_side(repo, &file->after, &error) : NULL;
    g_autofree char *patch = after ? text_patch(before, after, &error) : NULL;
    g_string_append_printf(text, "%s\n", error ? error->message : patch);
}

char *suspect_patch(Commits *commits, const Suspect *suspect) {
    GString *text = g_string_new(NULL);
    for (int is_first = 1; is_first >= 0; is_first--)
        FOR_EACH (const FileChange, file, suspect->commit->files)
            if ((file->path == suspect->file) == is_first)
                add_patch(text, commits->repo, file);
    return g_string_free(text, FALSE);
}
