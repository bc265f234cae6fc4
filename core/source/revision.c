// What git's names for commits and trees stand for.
#include "core/source/repo_private.h"

#include "core/base/text.h"

// libgit2 1.5 does not know "@" for HEAD.
static int parse(git_object **object, Repo *repo, const char *revision) {
    bool is_head = *revision == '@' && strchr("~^@", revision[1]);
    g_autofree char *name = g_strconcat(is_head ? "HEAD" : "", revision + is_head, NULL);
    return git_revparse_single(object, repo->git, name);
}

static const char *shallow_advice(const Repo *repo) {
    return g_hash_table_size(repo->shallow)
               ? " in this shallow clone; fetch it, or deepen the clone"
               : "";
}

static bool explain(Repo *repo, int code, const char *revision, GError **error) {
    if (code == OBJECT_CUT_SHORT)
        return fail_with_git(error, revision);
    if (code == GIT_EAMBIGUOUS)
        return fail(error, ERROR_UNREADABLE, "several objects start with \"%s\"; give more digits",
                    revision);
    if ((g_str_has_prefix(revision, "HEAD") || *revision == '@') &&
        git_repository_head_unborn(repo->git) == 1)
        return fail(error, ERROR_UNREADABLE, "the repository has no commit yet");
    return fail(error, ERROR_UNREADABLE, "no revision \"%s\"%s", revision, shallow_advice(repo));
}

static bool resolve_one(Repo *repo, const char *revision, bool may_be_tree, ObjectId *id,
                        GError **error) {
    g_autoptr(git_object) object = NULL;
    g_autoptr(git_object) peeled = NULL;
    int code = parse(&object, repo, revision);
    if (code == 0)
        code = git_object_peel(&peeled, object, GIT_OBJECT_COMMIT);
    bool is_tree = object && !peeled && git_object_peel(&peeled, object, GIT_OBJECT_TREE) == 0;
    if (!peeled)
        return explain(repo, code, revision, error);
    *id = object_id(git_object_id(peeled));
    return may_be_tree || !is_tree ||
           fail(error, ERROR_UNREADABLE, "\"%s\" is a tree, not a commit", revision);
}

bool repo_merge_base(Repo *repo, const ObjectId *a, const ObjectId *b, ObjectId *base) {
    git_oid left = object_oid(a), right = object_oid(b), found = left;
    if (!git_oid_equal(&left, &right) && git_merge_base(&found, repo->git, &left, &right) < 0)
        return false;
    *base = object_id(&found);
    return true;
}

static bool resolve(Repo *repo, const char *revision, bool may_be_tree, ObjectId *id,
                    GError **error) {
    g_auto(RangeEnds) ends = range_ends(revision);
    if (!ends.is_symmetric)
        return resolve_one(repo, revision, may_be_tree, id, error);
    ObjectId from, to;
    return resolve_one(repo, ends.from, false, &from, error) &&
           resolve_one(repo, ends.to, false, &to, error) &&
           (repo_merge_base(repo, &from, &to, id) ||
            fail(error, ERROR_UNREADABLE, "%s and %s have no commit in common%s", ends.from,
                 ends.to, shallow_advice(repo)));
}

bool repo_resolve(Repo *repo, const char *revision, ObjectId *commit, GError **error) {
    return resolve(repo, revision, false, commit, error);
}

bool repo_resolve_root(Repo *repo, const char *revision, ObjectId *root, GError **error) {
    if (!revision_is_index(revision))
        return resolve(repo, revision, true, root, error);
    g_strlcpy(root->hex, revision, sizeof root->hex);
    return index_open(repo, error);
}

static char *revision_or_head(const char *text, size_t length) {
    return length ? g_strndup(text, length) : g_strdup("HEAD");
}

RangeEnds range_ends(const char *word) {
    const char *dots = strstr(word, "..");
    size_t count = dots ? strspn(dots, ".") : 0;
    // Dots beside a slash are those of a path.
    if (!dots || count > 3 || dots[count] == '/' || (dots > word && dots[-1] == '/'))
        return (RangeEnds){0};
    return (RangeEnds){revision_or_head(word, (size_t)(dots - word)),
                       revision_or_head(dots + count, strlen(dots + count)), count == 3};
}

void range_ends_clear(RangeEnds *ends) {
    g_clear_pointer(&ends->from, g_free);
    g_clear_pointer(&ends->to, g_free);
}

typedef struct {
    Repo *repo;
    GHashTable *tags;
} TagSearch;

static int note_tag(const char *name, git_oid *oid, void *data) {
    const TagSearch *search = data;
    g_autoptr(git_object) object = NULL;
    g_autoptr(git_object) commit = NULL;
    if (git_object_lookup(&object, search->repo->git, oid, GIT_OBJECT_ANY) < 0 ||
        git_object_peel(&commit, object, GIT_OBJECT_COMMIT) < 0)
        return 0;
    ObjectId id = object_id(git_object_id(commit));
    name = text_or(text_after(name, "refs/tags/"), name);
    if (text_compare_natural(name, g_hash_table_lookup(search->tags, id.hex)) < 0)
        g_hash_table_insert(search->tags, g_strdup(id.hex), g_strdup(name));
    return 0;
}

GHashTable *repo_tags(Repo *repo) {
    TagSearch search = {repo, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    git_tag_foreach(repo->git, note_tag, &search);
    return search.tags;
}

static int stop_at_first(const char *name, void *data) {
    (void)name, (void)data;
    return 1;
}

const char *repo_caveat(Repo *repo) {
    bool has_replacements =
        !g_getenv("GIT_NO_REPLACE_OBJECTS") &&
        git_reference_foreach_glob(repo->git, "refs/replace/*", stop_at_first, NULL) > 0;
    return has_replacements
               ? "replacement refs (git replace) are ignored, so git may show other commits"
               : NULL;
}
