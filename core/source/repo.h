// A git repository, read through libgit2. One thread at a time may use a Repo.
#pragma once

#include "core/source/file.h"

// An object's id in hexadecimal; empty for none.
typedef struct {
    char hex[41];
} ObjectId;

typedef struct Repo Repo;

// Finds the repository that GIT_DIR names, or else that holds `folder`. Fails with ERROR_NO_REPO if
// there is none.
Repo *repo_open(const char *folder, GError **error);
// Frees the packs and their caches. After it, only ask a Repo about folders and paths.
void repo_close_objects(Repo *repo);
void repo_free(Repo *repo);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Repo, repo_free)

const char *repo_git_folder(const Repo *repo);

// NULL for a bare repository.
const char *repo_work_folder(const Repo *repo);

// The work folder, or a bare repository's own.
const char *repo_top(const Repo *repo);
bool repo_is_sparse(const Repo *repo);

// `path`, which need not exist, as the repository names it: "" for its top, NULL if outside it.
char *repo_inner_path(const Repo *repo, const char *path);

// Maps the id of each tagged commit to the first of its tags in natural order.
GHashTable *repo_tags(Repo *repo);

// What to tell the user of how hubdiff reads this repository otherwise than git; or NULL.
const char *repo_caveat(Repo *repo);

// The ends of A..B or A...B, where one that is left out is HEAD. Both are NULL for other words.
typedef struct {
    char *from, *to;
    bool is_symmetric; // three dots
} RangeEnds;

RangeEnds range_ends(const char *word);
void range_ends_clear(RangeEnds *ends);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RangeEnds, range_ends_clear)

// A...B stands for the merge base.
bool repo_resolve(Repo *repo, const char *revision, ObjectId *commit, GError **error);
bool repo_merge_base(Repo *repo, const ObjectId *a, const ObjectId *b, ObjectId *base);

// The empty revision is the index. In a merge, ":1", ":2" and ":3" are its stages: the files in
// conflict as the base, this side and the other side have them.
bool revision_is_index(const char *revision);
// A root is a commit, a tree or, with such a revision in place of an id, the index.
bool repo_resolve_root(Repo *repo, const char *revision, ObjectId *root, GError **error);

// ENTRY_LOST is behind a tree that cannot be read.
typedef enum { ENTRY_NONE, ENTRY_FILE, ENTRY_FOLDER, ENTRY_LOST } EntryKind;

EntryKind repo_find(Repo *repo, const ObjectId *root, const char *path, ObjectId *found);
bool repo_fail_with_lost_tree(const Repo *repo, GError **error);
// Whether the root has a file or a folder at `place` below `folder`.
bool repo_has(Repo *repo, const ObjectId *root, const char *folder, const char *place);

bool repo_has_object(Repo *repo, const ObjectId *id);

// Fails with ERROR_NO_OBJECT for a blob that a partial clone lacks.
GBytes *repo_read(Repo *repo, const ObjectId *blob, GError **error);

ObjectId repo_hash(GBytes *bytes);
bool repo_ignores(Repo *repo, const char *path);
