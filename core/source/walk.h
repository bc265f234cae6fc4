// The files of a git tree, and the changes along a commit's first parents.
#pragma once

#include "core/base/text.h"
#include "core/source/repo.h"

// An id is empty on the side where the file is absent.
typedef struct {
    char *path;
    ObjectId before, after;
} FileChange;

GArray *file_changes_new(void);

// Says which files matter, by their whole path. A hidden folder is entered only if it says so.
typedef struct {
    bool (*wants_file)(void *data, const char *path);
    bool (*wants_hidden_folder)(void *data, const char *path);
    void *data;
} PathFilter;

// An array of FileChange with each file of a tree as `after`.
GArray *repo_list_tree(Repo *repo, const ObjectId *tree, PathFilter filter, GError **error);
// The same for a folder of a root.
GArray *repo_list_folder(Repo *repo, const ObjectId *root, const char *folder, PathFilter filter,
                         GError **error);

// Valid until the next step of its walk.
typedef struct {
    ObjectId id;
    Label date;
    const char *author, *subject;
    GArray *changes; // FileChange
    bool is_merge;
} Commit;

typedef struct Walk Walk;

// From `newest` back to the root or, if given, to what `excluded` already holds.
Walk *walk_new(Repo *repo, const ObjectId *newest, const ObjectId *excluded, PathFilter filter);
void walk_free(Walk *walk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Walk, walk_free)

// NULL at the end, or on an error.
const Commit *walk_next(Walk *walk, GError **error);
// Its two halves, for a caller that knows some commits already. Only reading compares trees.
bool walk_step(Walk *walk, ObjectId *id, GError **error);
const Commit *walk_read(Walk *walk, GError **error);

// How many trees could not be read. What changed in one counts for the next that can be.
guint walk_lost_trees(const Walk *walk);

// Whether it ended because the clone is shallow.
bool walk_was_cut(const Walk *walk);
