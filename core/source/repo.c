#include "core/source/repo_private.h"

#include "core/base/text.h"

// Starting libgit2 costs more than a whole diff of two pages, so it waits until it is needed.
static gpointer start_once(gpointer unused) {
    static const char *extensions[] = {"worktreeconfig", "partialclone"};
    git_libgit2_init();
    cap_git_memory();
    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions, G_N_ELEMENTS(extensions));
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
    git_libgit2_opts(GIT_OPT_ENABLE_CACHING, 0);
    return unused;
}

void start_libgit2(void) {
    static GOnce once = G_ONCE_INIT;
    g_once(&once, start_once, NULL);
}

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

static const char *last_message(void) {
    const git_error *last = git_error_last();
    return last && last->message ? last->message : "unknown error";
}

bool fail_with_git(GError **error, const char *what) {
    return fail(error, ERROR_UNREADABLE, "%s: %s", what, last_message());
}

static void explain_open(int code, GError **error) {
    g_autofree char *message = g_strdup(last_message());
    char *open = strchr(message, '\''), *close = strrchr(message, '\'');
    if (strstr(message, "not owned by") && open < close) {
        close -= close[-1] == '/';
        fail(error, ERROR_UNREADABLE,
             "the repository belongs to another user; if you trust it, run: "
             "git config --global --add safe.directory '%.*s'",
             (int)(close - open - 1), open + 1);
    } else if (strstr(message, "objectformat") || strstr(message, "object format") ||
               strstr(message, "refstorage")) {
        fail(error, ERROR_UNREADABLE, "libgit2 cannot read %s repositories; their files still open",
             strstr(message, "refstorage") ? "reftable" : "SHA-256");
    } else if (code == GIT_ENOTFOUND) {
        fail(error, ERROR_NO_REPO, "not in a git repository");
    } else {
        fail_with_git(error, "cannot open the repository");
    }
}

// libgit2 1.5 does not know shallow clones, so their roots are read here.
static GHashTable *read_shallow(git_repository *git) {
    GHashTable *roots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *path = g_build_filename(git_repository_commondir(git), "shallow", NULL);
    g_autofree char *text = NULL;
    g_auto(GStrv) lines =
        g_file_get_contents(path, &text, NULL, NULL) ? g_strsplit(text, "\n", -1) : NULL;
    for (char **line = lines; line && *line; line++)
        if (**line)
            g_hash_table_add(roots, g_strdup(*line));
    return roots;
}

// Resolves links in as much of the path as exists.
static char *real_path(const char *path) {
    char *resolved = realpath(path, NULL);
    if (resolved)
        return resolved;
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autofree char *base = g_path_get_basename(absolute);
    g_autofree char *real_folder = real_path(folder);
    return g_build_filename(real_folder, base, NULL);
}

Repo *repo_open(const char *folder, GError **error) {
    start_libgit2();
    g_autoptr(Repo) repo = g_new0(Repo, 1);
    int code = git_repository_open_ext(&repo->git, folder, 0, g_getenv("GIT_CEILING_DIRECTORIES"));
    if (code < 0 || (code = git_repository_odb(&repo->objects, repo->git)) < 0) {
        explain_open(code, error);
        return NULL;
    }
    repo->top = real_path(text_or(git_repository_workdir(repo->git), repo_git_folder(repo)));
    repo->shallow = read_shallow(repo->git);
    return g_steal_pointer(&repo);
}

void repo_free(Repo *repo) {
    g_clear_pointer(&repo->shallow, g_hash_table_unref);
    git_odb_free(repo->objects);
    git_repository_free(repo->git);
    g_free(repo->top);
    g_free(repo);
}

const char *repo_git_folder(const Repo *repo) {
    return git_repository_path(repo->git);
}

const char *repo_work_folder(const Repo *repo) {
    return git_repository_is_bare(repo->git) ? NULL : repo->top;
}

char *repo_inner_path(const Repo *repo, const char *path) {
    g_autofree char *real = real_path(path);
    size_t length = g_str_equal(repo->top, "/") ? 0 : strlen(repo->top);
    if (strncmp(real, repo->top, length) != 0 || (real[length] && real[length] != '/'))
        return NULL;
    return g_strdup(real + length + (real[length] == '/'));
}

bool repo_resolve(Repo *repo, const char *revision, ObjectId *commit, GError **error) {
    g_autoptr(git_object) object = NULL;
    g_autoptr(git_object) peeled = NULL;
    if (git_revparse_single(&object, repo->git, revision) == 0 &&
        git_object_peel(&peeled, object, GIT_OBJECT_COMMIT) == 0) {
        *commit = object_id(git_object_id(peeled));
        return true;
    }
    if (g_str_has_prefix(revision, "HEAD") && git_repository_head_unborn(repo->git) == 1)
        return fail(error, ERROR_UNREADABLE, "the repository has no commit yet");
    return fail(error, ERROR_UNREADABLE, "no revision \"%s\"%s", revision,
                g_hash_table_size(repo->shallow)
                    ? " in this shallow clone; fetch it, or deepen the clone"
                    : "");
}

EntryKind entry_kind(const git_tree_entry *entry) {
    git_filemode_t mode = entry ? git_tree_entry_filemode(entry) : GIT_FILEMODE_UNREADABLE;
    if (mode == GIT_FILEMODE_BLOB || mode == GIT_FILEMODE_BLOB_EXECUTABLE)
        return ENTRY_FILE;
    return mode == GIT_FILEMODE_TREE ? ENTRY_FOLDER : ENTRY_NONE;
}

EntryKind repo_find(Repo *repo, const ObjectId *commit_id, const char *path, ObjectId *found) {
    git_oid oid = object_oid(commit_id);
    g_autoptr(git_commit) commit = NULL;
    g_autoptr(git_tree) tree = NULL;
    g_autoptr(git_tree_entry) entry = NULL;
    if (git_commit_lookup(&commit, repo->git, &oid) < 0 || git_commit_tree(&tree, commit) < 0 ||
        (*path && git_tree_entry_bypath(&entry, tree, path) < 0))
        return ENTRY_NONE;
    *found = object_id(entry ? git_tree_entry_id(entry) : git_tree_id(tree));
    return entry ? entry_kind(entry) : ENTRY_FOLDER;
}

static void explain_read(Repo *repo, const git_oid *oid, GError **error) {
    g_autofree char *message = g_strdup(last_message());
    size_t size = 0;
    git_object_t type = GIT_OBJECT_INVALID;
    if (git_odb_read_header(&size, &type, repo->objects, oid) < 0 || file_check_size(size, error))
        fail(error, ERROR_UNREADABLE, "cannot read it from git: %s", message);
}

static GBytes *bytes_of(git_odb_object *object) {
    return g_bytes_new_with_free_func(git_odb_object_data(object), git_odb_object_size(object),
                                      (GDestroyNotify)git_odb_object_free, object);
}

GBytes *repo_read(Repo *repo, const ObjectId *blob, GError **error) {
    git_oid oid = object_oid(blob);
    g_autoptr(git_odb_object) object = NULL;
    int code = git_odb_read(&object, repo->objects, &oid);
    if (code == GIT_ENOTFOUND)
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
