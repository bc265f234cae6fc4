// git_diff_tree_to_tree reads every tree of both sides. Merging the sorted entries, and skipping
// equal ids, reads only those that changed.
#include "core/source/tree_diff.h"

#include "core/base/each.h"
#include "core/base/limits.h"

static void change_clear(gpointer change) {
    g_free(((FileChange *)change)->path);
}

GArray *file_changes_new(void) {
    GArray *changes = ARRAY_OF(FileChange);
    g_array_set_clear_func(changes, change_clear);
    return changes;
}

void tree_diff_init(TreeDiff *diff, Repo *repo, PathFilter filter) {
    *diff = (TreeDiff){
        repo, filter,
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)git_tree_free),
        g_string_new(NULL), file_changes_new()};
}

void tree_diff_clear(TreeDiff *diff) {
    g_hash_table_unref(diff->trees);
    g_string_free(diff->path, TRUE);
    g_array_unref(diff->changes);
}

static bool load_tree(TreeDiff *diff, const git_oid *oid, git_tree **tree) {
    git_tree *kept = g_hash_table_lookup(diff->trees, diff->path->str);
    if (!oid)
        return true;
    if (kept && git_oid_equal(git_tree_id(kept), oid))
        return git_tree_dup(tree, kept) == 0;
    return git_tree_lookup(tree, diff->repo->git, oid) == 0;
}

static bool diff_trees(TreeDiff *diff, const git_oid *before, const git_oid *after, guint depth,
                       GError **error);

static const git_oid *id_if(const git_tree_entry *entry, EntryKind kind) {
    return entry_kind(entry) == kind ? git_tree_entry_id(entry) : NULL;
}

static bool diff_entries(TreeDiff *diff, const git_tree_entry *before, const git_tree_entry *after,
                         guint depth, GError **error) {
    const char *name = git_tree_entry_name(after ? after : before);
    size_t length = diff->path->len;
    g_string_append(g_string_append(diff->path, length ? "/" : ""), name);
    const PathFilter *filter = &diff->filter;

    const git_oid *old_file = id_if(before, ENTRY_FILE), *new_file = id_if(after, ENTRY_FILE);
    if ((old_file || new_file) && filter->wants_file(filter->data, diff->path->str))
        ARRAY_ADD(diff->changes, FileChange, g_strdup(diff->path->str),
                  old_file ? object_id(old_file) : (ObjectId){""},
                  new_file ? object_id(new_file) : (ObjectId){""});

    const git_oid *old_folder = id_if(before, ENTRY_FOLDER),
                  *new_folder = id_if(after, ENTRY_FOLDER);
    bool enters = (old_folder || new_folder) &&
                  (*name != '.' || (filter->wants_hidden_folder &&
                                    filter->wants_hidden_folder(filter->data, diff->path->str)));
    bool read = !enters || diff_trees(diff, old_folder, new_folder, depth + 1, error);
    g_string_truncate(diff->path, length);
    return read;
}

static const git_tree_entry *entry_at(const git_tree *tree, size_t index) {
    return tree ? git_tree_entry_byindex(tree, index) : NULL;
}

static bool diff_trees(TreeDiff *diff, const git_oid *before, const git_oid *after, guint depth,
                       GError **error) {
    if (depth > LIMIT_FOLDER_DEPTH || diff->changes->len > LIMIT_VALUES)
        return fail(error, ERROR_UNREADABLE,
                    "a tree is more than %d folders deep, or has more than %s files",
                    LIMIT_FOLDER_DEPTH, format_count(LIMIT_VALUES).text);
    g_autoptr(git_tree) old_tree = NULL;
    g_autoptr(git_tree) new_tree = NULL;
    bool has_new = load_tree(diff, after, &new_tree);
    if ((!has_new || !load_tree(diff, before, &old_tree)) && !diff->bears_gaps)
        return repo_fail_with_lost_tree(diff->repo, error);
    if (!has_new) {
        diff->lost_trees++;
        return true;
    }
    for (size_t i = 0, j = 0;;) {
        const git_tree_entry *old = entry_at(old_tree, i), *now = entry_at(new_tree, j);
        if (!old && !now)
            break;
        int order = old && now ? git_tree_entry_cmp(old, now) : old ? -1 : 1;
        i += order <= 0;
        j += order >= 0;
        bool same = order == 0 && git_oid_equal(git_tree_entry_id(old), git_tree_entry_id(now));
        if (!same &&
            !diff_entries(diff, order <= 0 ? old : NULL, order >= 0 ? now : NULL, depth, error))
            return false;
    }
    if (old_tree)
        g_hash_table_insert(diff->trees, g_strdup(diff->path->str), g_steal_pointer(&old_tree));
    return true;
}

bool tree_diff_run(TreeDiff *diff, const git_oid *before, const git_oid *after, GError **error) {
    g_array_set_size(diff->changes, 0);
    return diff_trees(diff, before, after, 0, error);
}

GArray *repo_list_tree(Repo *repo, const ObjectId *tree, PathFilter filter, GError **error) {
    TreeDiff diff;
    tree_diff_init(&diff, repo, filter);
    git_oid oid = object_oid(tree);
    GArray *files = tree_diff_run(&diff, NULL, &oid, error) ? g_array_ref(diff.changes) : NULL;
    tree_diff_clear(&diff);
    return files;
}

GArray *repo_list_folder(Repo *repo, const ObjectId *root, const char *folder, PathFilter filter,
                         GError **error) {
    if (revision_is_index(root->hex))
        return index_list(repo, root, folder, filter, error);
    ObjectId tree;
    EntryKind kind = repo_find(repo, root, folder, &tree);
    if (kind == ENTRY_LOST) {
        repo_fail_with_lost_tree(repo, error);
        return NULL;
    }
    return kind == ENTRY_FOLDER ? repo_list_tree(repo, &tree, filter, error) : file_changes_new();
}
