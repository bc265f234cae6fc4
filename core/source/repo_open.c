// Opens a repository, finds out what kind it is, and says why one cannot be opened.
#include "core/source/repo_private.h"

#include "core/base/text.h"
#include "core/source/folder.h"

// Starting libgit2 costs more than a whole diff of two pages, so it waits until it is needed.
static gpointer start_once(gpointer unused) {
    static const char *extensions[] = {"worktreeconfig", "partialclone"};
    git_libgit2_init();
    cap_git_memory();
    make_room_for_guard();
    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions, G_N_ELEMENTS(extensions));
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
    git_libgit2_opts(GIT_OPT_ENABLE_CACHING, 0);
    return unused;
}

void start_libgit2(void) {
    static GOnce once = G_ONCE_INIT;
    g_once(&once, start_once, NULL);
}

static void explain_owner(const char *folder, GError **error) {
    g_autofree char *top = file_real_path(folder);
    while (!folder_holds(top, ".git") && !folder_holds(top, "HEAD") && strrchr(top, '/') > top)
        *strrchr(top, '/') = '\0';
    fail(error, ERROR_UNREADABLE,
         "the repository belongs to another user; if you trust it, run: "
         "git config --global --add safe.directory '%s'",
         top);
}

static void explain_open(int code, const char *folder, GError **error) {
    g_autofree char *message = g_strdup(last_git_message());
    // With no safe.directory at all, libgit2 1.5 reports only that it did not find that setting.
    if (strstr(message, "not owned by") || strstr(message, "safe.directory")) {
        explain_owner(folder, error);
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

char **read_git_lines(git_repository *git, const char *name) {
    g_autofree char *path = g_build_filename(git_repository_commondir(git), name, NULL);
    g_autofree char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return g_strsplit(text ? g_strstrip(text) : "", "\n", -1);
}

// libgit2 1.5 does not know shallow clones, so their roots are read here.
static GHashTable *read_shallow(git_repository *git) {
    GHashTable *roots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) lines = read_git_lines(git, "shallow");
    for (char **line = lines; *line; line++)
        g_hash_table_add(roots, g_strdup(*line));
    return roots;
}

static int is_switched_on(const git_config_entry *entry, void *data) {
    (void)data;
    int on = 1; // extensions.partialClone holds a remote's name
    git_config_parse_bool(&on, entry->value);
    return on;
}

static bool is_partial_clone(git_repository *git) {
    g_autoptr(git_config) config = NULL;
    return git_repository_config(&config, git) == 0 &&
           git_config_foreach_match(config, "\\.(promisor|partialclone)$", is_switched_on, NULL) >
               0;
}

Repo *repo_open(const char *folder, GError **error) {
    start_libgit2();
    g_autoptr(Repo) repo = g_new0(Repo, 1);
    int code = git_repository_open_ext(&repo->git, folder, 0, g_getenv("GIT_CEILING_DIRECTORIES"));
    if (code < 0 || (code = git_repository_odb(&repo->objects, repo->git)) < 0) {
        explain_open(code, folder, error);
        return NULL;
    }
    repo->top = file_real_path(text_or(git_repository_workdir(repo->git), repo_git_folder(repo)));
    repo->shallow = read_shallow(repo->git);
    repo->is_partial = is_partial_clone(repo->git);
    guard_loose_objects(repo);
    return g_steal_pointer(&repo);
}

void repo_free(Repo *repo) {
    g_clear_pointer(&repo->shallow, g_hash_table_unref);
    git_odb_free(repo->objects);
    git_repository_free(repo->git);
    g_free(repo->top);
    g_free(repo);
}

// git puts the setting in a file of the work tree's own, which libgit2 1.5 does not read.
bool repo_is_sparse(const Repo *repo) {
    const char *const files[][2] = {{repo_git_folder(repo), "config.worktree"},
                                    {git_repository_commondir(repo->git), "config"}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_build_filename(files[i][0], files[i][1], NULL);
        g_autoptr(git_config) config = NULL;
        int sparse = 0;
        if (git_config_open_ondisk(&config, path) == 0 &&
            git_config_get_bool(&sparse, config, "core.sparseCheckout") == 0)
            return sparse;
    }
    return false;
}
