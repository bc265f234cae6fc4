// The changed files between two git trees.
#pragma once

#include "core/source/repo_private.h"
#include "core/source/walk.h"

typedef struct {
    Repo *repo;
    PathFilter filter;
    // Each folder's older tree from the last diff, which is the newer one when it next changes.
    GHashTable *trees;
    GString *path;
    GArray *changes; // FileChange
    // Else a tree that cannot be read is an error. An older one counts as empty, and a newer one
    // as unchanged.
    bool bears_gaps;
    guint lost_trees;
} TreeDiff;

GArray *index_list(Repo *repo, const ObjectId *root, const char *folder, PathFilter filter,
                   GError **error);

void tree_diff_init(TreeDiff *diff, Repo *repo, PathFilter filter);
void tree_diff_clear(TreeDiff *diff);

// Replaces `changes`. Either tree may be NULL.
bool tree_diff_run(TreeDiff *diff, const git_oid *before, const git_oid *after, GError **error);
