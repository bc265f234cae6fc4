// Opens a repository, finds out what kind it is, and says why one cannot be opened.
#include "core/source/repo_private.h"

#include <git2/sys/repository.h>

#include "core/base/text.h"
#include "core/source/folder.h"

// An empty value clears the list.
static int note_safe_folder(const git_config_entry *entry, void *trusts_all) {
    if (!entry->value || !*entry->value || g_str_equal(entry->value, "*"))
        *(bool *)trusts_all = entry->value && *entry->value;
    return 0;
}

// CI often sets git up by GIT_CONFIG_COUNT and its numbered keys and values.
static void note_safe_folders_of_environment(bool *trusts_all) {
    guint64 count = g_ascii_strtoull(text_or(g_getenv("GIT_CONFIG_COUNT"), ""), NULL, 10);
    const char *key = NULL;
    for (guint i = 0; i < count && (key = g_getenv(label_printf("GIT_CONFIG_KEY_%u", i).text)); i++)
        if (text_same(key, "safe.directory"))
            note_safe_folder(
                &(git_config_entry){.value = g_getenv(label_printf("GIT_CONFIG_VALUE_%u", i).text)},
                trusts_all);
}

// libgit2 1.5 does not know safe.directory=*. As in git, no repository's own settings count.
static bool user_trusts_all(void) {
    g_autoptr(git_config) config = NULL;
    const char *global = g_getenv("GIT_CONFIG_GLOBAL");
    bool trusts_all = false;
    if (git_config_open_default(&config) < 0)
        return false;
    if (global && g_file_test(global, G_FILE_TEST_IS_REGULAR))
        git_config_add_file_ondisk(config, global, GIT_CONFIG_LEVEL_GLOBAL, NULL, true);
    git_config_get_multivar_foreach(config, "safe.directory", NULL, note_safe_folder, &trusts_all);
    note_safe_folders_of_environment(&trusts_all);
    return trusts_all;
}

// Starting libgit2 costs more than a whole diff of two pages, so it waits until it is needed.
static gpointer start_once(gpointer unused) {
    // None of these changes how a repository is read, but for the values that check_format refuses.
    static const char *extensions[] = {"worktreeconfig",  "partialclone", "relativeworktrees",
                                       "preciousobjects", "objectformat", "refstorage",
                                       "noop-v1"};
    git_libgit2_init();
    cap_git_memory();
    make_room_for_guard();
    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions, G_N_ELEMENTS(extensions));
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
    git_libgit2_opts(GIT_OPT_ENABLE_CACHING, 0);
    if (user_trusts_all())
        git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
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

static bool check_format(const char *git_folder, GError **error) {
    static const struct {
        const char *key, *usual, *other;
    } FORMATS[] = {{"extensions.objectFormat", "sha1", "SHA-256"},
                   {"extensions.refStorage", "files", "reftable"}};
    g_autofree char *path = g_build_filename(git_folder, "config", NULL);
    g_autoptr(git_config) config = NULL;
    if (git_config_open_ondisk(&config, path) < 0)
        return true;
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        g_auto(git_buf) value = {0};
        if (git_config_get_string_buf(&value, config, FORMATS[i].key) == 0 &&
            !text_same(value.ptr, FORMATS[i].usual))
            return fail(error, ERROR_UNREADABLE,
                        "libgit2 cannot read %s repositories; their files still open",
                        FORMATS[i].other);
    }
    return true;
}

static void explain_open(int code, const char *folder, const char *git_dir, GError **error) {
    g_autofree char *message = g_strdup(last_git_message());
    g_auto(git_buf) found = {0};
    if (git_dir && !folder_holds(git_dir, "HEAD"))
        fail(error, ERROR_UNREADABLE, "GIT_DIR is %s, which is no git repository", git_dir);
    else if (git_repository_discover(&found, text_or(git_dir, folder), false,
                                     g_getenv("GIT_CEILING_DIRECTORIES")) == GIT_ENOTFOUND)
        fail(error, ERROR_NO_REPO, "not in a git repository");
    // With no safe.directory at all, libgit2 1.5 reports only that it did not find that setting.
    else if (code == GIT_EOWNER || code == GIT_ENOTFOUND)
        explain_owner(text_or(git_dir, folder), error);
    else if (!found.ptr || check_format(found.ptr, error))
        fail(error, ERROR_UNREADABLE, "cannot open the repository: %s", message);
}

// libgit2's own reading of the environment refuses GIT_WORK_TREE. Beside GIT_DIR, git takes the
// current folder for the work tree unless it is told of another.
static int open_git_dir(git_repository **git, const char *git_dir) {
    int code = git_repository_open_ext(
        git, git_dir, GIT_REPOSITORY_OPEN_NO_SEARCH | GIT_REPOSITORY_OPEN_NO_DOTGIT, NULL);
    if (code < 0)
        return code;
    const char *work_tree = g_getenv("GIT_WORK_TREE");
    g_autoptr(git_config) config = NULL;
    g_auto(git_buf) configured = {0};
    if (!work_tree && (git_repository_is_bare(*git) ||
                       (git_repository_config(&config, *git) == 0 &&
                        git_config_get_string_buf(&configured, config, "core.worktree") == 0)))
        return 0;
    // libgit2 1.5 leaks when it is given the folder that it has.
    g_autofree char *folder = file_real_path(text_or(work_tree, "."));
    g_autofree char *with_slash = g_build_filename(folder, "/", NULL);
    if (g_strcmp0(git_repository_workdir(*git), with_slash) == 0)
        return 0;
    return git_repository_set_workdir(*git, folder, false) < 0 ? GIT_ERROR : 0;
}

// Git takes a repository's own folder for a bare one even if it has no settings, but libgit2 would
// take the folder above for its work tree.
static int open_around(git_repository **git, const char *folder) {
    g_autofree char *config = g_build_filename(folder, "config", NULL);
    if (!g_file_test(config, G_FILE_TEST_EXISTS) && git_repository_open_bare(git, folder) == 0)
        return 0;
    return git_repository_open_ext(git, folder, 0, g_getenv("GIT_CEILING_DIRECTORIES"));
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
    repo->trees = g_ptr_array_new_with_free_func((GDestroyNotify)git_tree_free);
    const char *git_dir = *text_or(g_getenv("GIT_DIR"), "") ? g_getenv("GIT_DIR") : NULL;
    int code = git_dir ? open_git_dir(&repo->git, git_dir) : open_around(&repo->git, folder);
    if (code < 0) {
        explain_open(code, folder, git_dir, error);
        return NULL;
    }
    if (!check_format(git_repository_commondir(repo->git), error))
        return NULL;
    if (git_repository_odb(&repo->objects, repo->git) < 0) {
        fail_with_git(error, "cannot open the repository");
        return NULL;
    }
    repo->top = file_real_path(text_or(git_repository_workdir(repo->git), repo_git_folder(repo)));
    repo->shallow = read_shallow(repo->git);
    repo->is_partial = is_partial_clone(repo->git);
    guard_loose_objects(repo);
    return g_steal_pointer(&repo);
}

void repo_close_objects(Repo *repo) {
    g_clear_pointer(&repo->objects, git_odb_free);
    git_repository__cleanup(repo->git);
}

void repo_free(Repo *repo) {
    g_clear_pointer(&repo->shallow, g_hash_table_unref);
    g_ptr_array_unref(repo->trees);
    git_index_free(repo->index);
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
