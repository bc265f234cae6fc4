// The staged files, which git calls :PATH. They are read as they are listed, since making a tree of
// them would write to the repository.
#include "core/source/tree_diff.h"

#include "core/base/each.h"

bool revision_is_index(const char *revision) {
    return !*revision ||
           (*revision == ':' && revision[1] >= '1' && revision[1] <= '3' && !revision[2]);
}

static int stage_of(const ObjectId *root) {
    return *root->hex ? g_ascii_digit_value(root->hex[1]) : 0;
}

bool index_open(Repo *repo, GError **error) {
    if (repo->index)
        return true;
    if (!repo_work_folder(repo))
        return fail(error, ERROR_UNREADABLE, "a bare repository has no index; write HEAD:PATH");
    // A hook of `git commit -a` is told of another file.
    g_autofree char *own = g_build_filename(repo_git_folder(repo), "index", NULL);
    return git_index_open(&repo->index, text_or(g_getenv("GIT_INDEX_FILE"), own)) == 0 ||
           fail_with_git(error, "cannot read the index");
}

static bool is_staged_file(const git_index_entry *entry) {
    return (entry->mode == GIT_FILEMODE_BLOB || entry->mode == GIT_FILEMODE_BLOB_EXECUTABLE) &&
           !(entry->flags_extended & GIT_INDEX_ENTRY_INTENT_TO_ADD);
}

static char *prefix_of(const char *folder) {
    return g_strconcat(folder, !*folder || g_str_has_suffix(folder, "/") ? "" : "/", NULL);
}

EntryKind index_find(Repo *repo, const ObjectId *root, const char *path, ObjectId *found) {
    const git_index_entry *entry = git_index_get_bypath(repo->index, path, stage_of(root));
    if (entry) {
        *found = object_id(&entry->id);
        return is_staged_file(entry) ? ENTRY_FILE : ENTRY_NONE;
    }
    g_autofree char *prefix = prefix_of(path);
    size_t position = 0;
    return !*path || git_index_find_prefix(&position, repo->index, prefix) == 0 ? ENTRY_FOLDER
                                                                                : ENTRY_NONE;
}

static bool is_in_hidden_folder(const char *path) {
    const char *hidden = *path == '.' ? path : strstr(path, "/.");
    return hidden && strchr(hidden + 1, '/');
}

GArray *index_list(Repo *repo, const ObjectId *root, const char *folder, PathFilter filter,
                   GError **error) {
    g_autofree char *prefix = prefix_of(folder);
    g_autoptr(GArray) files = file_changes_new();
    for (size_t i = 0; i < git_index_entrycount(repo->index); i++) {
        const git_index_entry *entry = git_index_get_byindex(repo->index, i);
        if (!g_str_has_prefix(entry->path, prefix) || !is_staged_file(entry) ||
            (stage_of(root) && git_index_entry_stage(entry) != stage_of(root)))
            continue;
        const char *path = entry->path + strlen(prefix);
        if (is_in_hidden_folder(path) || !filter.wants_file(filter.data, path))
            continue;
        if (git_index_entry_stage(entry) != stage_of(root)) {
            fail(error, ERROR_UNREADABLE,
                 "%s has a merge conflict; resolve it and git add it, or compare its sides, :2: "
                 "and :3:",
                 entry->path);
            return NULL;
        }
        ARRAY_ADD(files, FileChange, g_strdup(path), .after = object_id(&entry->id));
    }
    return g_steal_pointer(&files);
}
