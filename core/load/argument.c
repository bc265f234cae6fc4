#include "core/load/argument.h"

#include <sys/stat.h>

#include "core/base/text.h"
#include "core/fetch/hub.h"
#include "core/load/revision_path.h"
#include "core/report/job_id.h"

// The colon of REV:PATH. One inside braces, as in HEAD@{10:30}, belongs to the revision, as does
// the one before a stage of the index.
static const char *find_colon(const char *text) {
    if (*text == ':' && text[1] >= '0' && text[1] <= '3' && text[2] == ':')
        return text + 2;
    int depth = 0;
    for (const char *at = text; *at; at++) {
        depth += (*at == '{') - (*at == '}');
        if (*at == ':' && depth == 0)
            return at;
    }
    return NULL;
}

static Argument *argument_new(const char *text) {
    Argument *argument = g_new0(Argument, 1);
    argument->text = g_strdup(text);
    struct stat status = {0};
    bool piped = g_str_equal(text, "-"), exists = !piped && stat(text, &status) == 0;
    const char *colon = exists ? NULL : find_colon(text);
    argument->job_id = exists ? NULL : job_named_by(text);
    if (argument->job_id) {
        argument->kind = ARGUMENT_JOB;
    } else if (colon && g_str_has_prefix(colon, "://")) {
        argument->kind = ARGUMENT_JOB;
        fail(&argument->error, ERROR_USAGE,
             "no job's link; those look like https://workbench." JOBS_AT "ID/");
    } else if (colon) {
        argument->kind = ARGUMENT_REVISION;
        // Stage 0 of the index is what :PATH means.
        argument->revision = g_strndup(text, text_after(text, ":0:") ? 0 : (size_t)(colon - text));
        argument->path = g_strdup(colon + 1);
    } else if (S_ISDIR(status.st_mode)) {
        argument->kind = ARGUMENT_FOLDER;
    } else if (piped || (exists && !S_ISREG(status.st_mode))) {
        argument->kind = ARGUMENT_PIPE;
        argument->bytes = file_read(text, &argument->error);
    }
    return argument;
}

static void argument_free(gpointer data) {
    Argument *argument = data;
    g_free(argument->text);
    g_free(argument->revision);
    g_free(argument->path);
    g_free(argument->mix_up);
    g_free(argument->job_id);
    g_clear_pointer(&argument->bytes, g_bytes_unref);
    g_clear_error(&argument->error);
    g_free(argument);
}

GPtrArray *arguments_new(const char *const *words, guint count) {
    GPtrArray *arguments = g_ptr_array_new_with_free_func(argument_free);
    for (guint i = 0; i < MAX(count, 1); i++)
        g_ptr_array_add(arguments, argument_new(count ? words[i] : "."));
    return arguments;
}

static void narrow_tree(Repo *repo, Argument *tree, const char *inner) {
    ObjectId root, found;
    if (!repo_resolve_root(repo, tree->revision, &root, NULL) ||
        repo_find(repo, &root, inner, &found) != ENTRY_FOLDER)
        return;
    g_free(tree->text);
    g_free(tree->path);
    tree->text = g_strconcat(tree->revision, ":", inner, NULL);
    tree->path = g_strdup(inner);
}

// Where a side is, from the top of the repository; or NULL.
static char *place_of(Repo *repo, const Argument *side) {
    if (side->kind == ARGUMENT_FILE || side->kind == ARGUMENT_FOLDER)
        return repo_inner_path(repo, side->text);
    g_auto(RevisionPath) found = {0};
    return side->kind == ARGUMENT_REVISION && revision_path_find(repo, side, &found, NULL)
               ? g_steal_pointer(&found.path)
               : NULL;
}

// In a subfolder, HEAD:reports is the top's folder, and `reports` is not.
static void note_mix_up(Repo *repo, Argument *tree, const Argument *other) {
    g_autofree char *here = repo_inner_path(repo, ".");
    if (tree->kind != ARGUMENT_REVISION || !*tree->path || path_starts_here(tree->path) || !here ||
        !*here)
        return;
    g_autofree char *place = place_of(repo, tree);
    g_autofree char *other_place = place_of(repo, other);
    // A revision that spells out its path from the top leaves no doubt.
    bool is_spelled_out = other_place && other->path && g_str_has_prefix(other->path, other_place);
    g_autofree char *ending = g_strconcat("/", place, NULL);
    if (place && other_place && !is_spelled_out && g_str_has_suffix(other_place, ending))
        tree->mix_up = g_strdup_printf(
            "this is the %s at the top of the repository, but the other side is %s; for that one, "
            "write %s:%s",
            place, other_place, tree->revision, other_place);
}

static bool are_one_tree(Repo *repo, const Argument *a, const Argument *b) {
    ObjectId first, second;
    return a->revision && b->revision && g_str_equal(a->path, b->path) &&
           repo_resolve(repo, a->revision, &first, NULL) &&
           repo_resolve(repo, b->revision, &second, NULL) && g_str_equal(first.hex, second.hex);
}

static void align_with_folder(Repo *repo, Argument *tree, Argument *folder) {
    g_autofree char *inner = repo_inner_path(repo, folder->text);
    if (!inner)
        return;
    if (!*tree->path)
        narrow_tree(repo, tree, inner);
    g_autofree char *place = place_of(repo, tree);
    if (g_strcmp0(place, inner) == 0)
        folder->compared_with = tree->revision;
}

void arguments_align(Argument *a, Argument *b) {
    Argument *tree = a->kind == ARGUMENT_REVISION ? a : b, *other = tree == a ? b : a;
    g_autoptr(Repo) repo = tree->kind == ARGUMENT_REVISION ? repo_open(".", NULL) : NULL;
    if (!repo)
        return;
    note_mix_up(repo, a, b);
    note_mix_up(repo, b, a);
    b->repeats_other_side = are_one_tree(repo, a, b);
    if (other->kind == ARGUMENT_FOLDER)
        align_with_folder(repo, tree, other);
}

char **range_sides(char **words) {
    if (!*words || g_strv_length(words) > 2 || find_colon(*words) ||
        g_file_test(*words, G_FILE_TEST_EXISTS))
        return NULL;
    g_auto(RangeEnds) ends = range_ends(*words);
    g_autoptr(Repo) repo = ends.to ? repo_open(".", NULL) : NULL;
    ObjectId root;
    // With neither end known, it is more likely a slip in a file's name.
    if (!repo || (!repo_resolve_root(repo, ends.from, &root, NULL) &&
                  !repo_resolve_root(repo, ends.to, &root, NULL)))
        return NULL;
    g_autofree char *inner = words[1] ? repo_inner_path(repo, words[1]) : NULL;
    const char *path = text_or(inner, text_or(words[1], ""));
    char **sides = g_new0(char *, 3);
    sides[0] = g_strconcat(ends.is_symmetric ? *words : ends.from, ":", path, NULL);
    sides[1] = g_strconcat(ends.to, ":", path, NULL);
    return sides;
}
