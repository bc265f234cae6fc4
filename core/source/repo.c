#include "core/source/repo_private.h"

#include "core/base/text.h"

ObjectId object_id(const git_oid *oid) {
    ObjectId id;
    git_oid_tostr(id.hex, sizeof id.hex, oid);
    return id;
}

git_oid object_oid(const ObjectId *id) {
    git_oid oid = {0};
    git_oid_fromstr(&oid, id->hex);
    return oid;
}

const char *last_git_message(void) {
    const git_error *last = git_error_last();
    return last && last->message ? last->message : "unknown error";
}

bool fail_with_git(GError **error, const char *what) {
    return fail(error, ERROR_UNREADABLE, "%s: %s", what, last_git_message());
}

const char *repo_git_folder(const Repo *repo) {
    return git_repository_path(repo->git);
}

const char *repo_work_folder(const Repo *repo) {
    return git_repository_is_bare(repo->git) ? NULL : repo->top;
}

char *repo_inner_path(const Repo *repo, const char *path) {
    g_autofree char *real = file_real_path(path);
    size_t length = g_str_equal(repo->top, "/") ? 0 : strlen(repo->top);
    if (strncmp(real, repo->top, length) != 0 || (real[length] && real[length] != '/'))
        return NULL;
    return g_strdup(real + length + (real[length] == '/'));
}

EntryKind entry_kind(const git_tree_entry *entry) {
    git_filemode_t mode = entry ? git_tree_entry_filemode(entry) : GIT_FILEMODE_UNREADABLE;
    if (mode == GIT_FILEMODE_BLOB || mode == GIT_FILEMODE_BLOB_EXECUTABLE)
        return ENTRY_FILE;
    return mode == GIT_FILEMODE_TREE ? ENTRY_FOLDER : ENTRY_NONE;
}

// Paths that are sought in a row mostly start alike, so the last tree at each depth is kept.
static const git_tree *tree_at_depth(Repo *repo, const git_oid *id, guint depth) {
    if (repo->trees->len == depth)
        g_ptr_array_add(repo->trees, NULL);
    git_tree *tree = repo->trees->pdata[depth];
    if (!tree || !git_oid_equal(git_tree_id(tree), id)) {
        git_tree_free(tree);
        repo->trees->pdata[depth] = git_tree_lookup(&tree, repo->git, id) == 0 ? tree : NULL;
    }
    return repo->trees->pdata[depth];
}

// One folder at a time: libgit2 has one error code for a name and for a tree that is not there.
static EntryKind find_below(Repo *repo, const git_tree *tree, guint depth, const char *path,
                            ObjectId *found) {
    size_t length = strcspn(path, "/");
    const char *rest = path + length + strspn(path + length, "/");
    g_autofree char *name = g_strndup(path, length);
    const git_tree_entry *entry = git_tree_entry_byname(tree, name);
    EntryKind kind = entry_kind(entry);
    if (kind == ENTRY_NONE || (*rest && kind == ENTRY_FILE))
        return ENTRY_NONE;
    if (!*rest) {
        *found = object_id(git_tree_entry_id(entry));
        return kind;
    }
    const git_tree *inner = tree_at_depth(repo, git_tree_entry_id(entry), depth);
    return inner ? find_below(repo, inner, depth + 1, rest, found) : ENTRY_LOST;
}

EntryKind repo_find(Repo *repo, const ObjectId *root, const char *path, ObjectId *found) {
    if (revision_is_index(root->hex))
        return index_find(repo, root, path, found);
    git_oid oid = object_oid(root);
    g_autoptr(git_object) object = NULL;
    g_autoptr(git_object) tree = NULL;
    if (git_object_lookup(&object, repo->git, &oid, GIT_OBJECT_ANY) < 0 ||
        git_object_peel(&tree, object, GIT_OBJECT_TREE) < 0)
        return ENTRY_LOST;
    if (*path)
        return find_below(repo, (git_tree *)tree, 0, path, found);
    *found = object_id(git_object_id(tree));
    return ENTRY_FOLDER;
}

bool repo_fail_with_lost_tree(const Repo *repo, GError **error) {
    if (!repo->is_partial)
        return fail_with_git(error, "cannot read a tree");
    return fail(error, ERROR_UNREADABLE,
                "a tree is not downloaded: this is a partial clone; "
                "git fetch --refetch --no-filter gets it");
}

bool repo_has(Repo *repo, const ObjectId *root, const char *folder, const char *place) {
    g_autofree char *path = g_build_filename(folder, place, NULL);
    EntryKind kind = repo_find(repo, root, path, &(ObjectId){""});
    return kind == ENTRY_FILE || kind == ENTRY_FOLDER;
}

static void explain_read(Repo *repo, const git_oid *oid, GError **error) {
    g_autofree char *message = g_strdup(last_git_message());
    size_t size = 0;
    git_object_t type = GIT_OBJECT_INVALID;
    if (git_odb_read_header(&size, &type, repo->objects, oid) < 0 || file_check_size(size, error))
        fail(error, ERROR_UNREADABLE, "cannot read it from git: %s", message);
}

static GBytes *bytes_of(git_odb_object *object) {
    return g_bytes_new_with_free_func(git_odb_object_data(object), git_odb_object_size(object),
                                      (GDestroyNotify)git_odb_object_free, object);
}

bool repo_has_object(Repo *repo, const ObjectId *id) {
    git_oid oid = object_oid(id);
    return git_odb_exists(repo->objects, &oid) == 1;
}

GBytes *repo_read(Repo *repo, const ObjectId *blob, GError **error) {
    git_oid oid = object_oid(blob);
    g_autoptr(git_odb_object) object = NULL;
    int code = git_odb_read(&object, repo->objects, &oid);
    if (code == GIT_ENOTFOUND && repo->is_partial)
        fail(error, ERROR_NO_OBJECT, "not downloaded: this is a partial clone");
    else if (code < 0)
        explain_read(repo, &oid, error);
    else if (file_check_size(git_odb_object_size(object), error))
        return bytes_of(g_steal_pointer(&object));
    return NULL;
}

ObjectId repo_hash(GBytes *bytes) {
    git_oid oid = {0};
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    git_odb_hash(&oid, text_or(data, ""), size, GIT_OBJECT_BLOB);
    return object_id(&oid);
}

bool repo_ignores(Repo *repo, const char *path) {
    int ignored = 0;
    return *path && git_ignore_path_is_ignored(&ignored, repo->git, path) == 0 && ignored;
}

const char *repo_top(const Repo *repo) {
    return repo->top;
}
