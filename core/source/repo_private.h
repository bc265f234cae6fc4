// Shared by the files of core/source that use libgit2.
#pragma once

#include <git2.h>
#if LIBGIT2_VER_MAJOR > 1 || LIBGIT2_VER_MINOR >= 8
#include <git2/sys/errors.h>
#endif

#include "core/base/limits.h"
#include "core/source/repo.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_object, git_object_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_commit, git_commit_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_tree, git_tree_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_tree_entry, git_tree_entry_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_odb_object, git_odb_object_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_config, git_config_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(git_buf, git_buf_dispose)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_patch, git_patch_free)

struct Repo {
    git_repository *git;
    git_odb *objects;
    git_index *index;    // once a revision has named it
    char *top;           // the work folder, or a bare repository's own, with links resolved
    GHashTable *shallow; // the ids at which a shallow clone is cut
    GPtrArray *trees;    // along the last path that was sought
    bool is_partial;
};

void start_libgit2(void);

// A loose object is read whole before it is unpacked, into a buffer with room to spare.
enum { LARGEST_GIT_BLOCK = LIMIT_FILE_BYTES * 2 };
void cap_git_memory(void);

// The guard's error code, which libgit2 hands up and never makes itself.
enum { OBJECT_CUT_SHORT = GIT_EUSER };
// The first comes before any repository is opened.
void make_room_for_guard(void);
void guard_loose_objects(Repo *repo);

// The lines of a file in git's folder; none if it is absent.
char **read_git_lines(git_repository *git, const char *name);

bool index_open(Repo *repo, GError **error);
EntryKind index_find(Repo *repo, const ObjectId *root, const char *path, ObjectId *found);

ObjectId object_id(const git_oid *oid);
git_oid object_oid(const ObjectId *id);

const char *last_git_message(void);
// Sets the error to libgit2's last message, after `what`.
bool fail_with_git(GError **error, const char *what);

// Symbolic links and submodules are ENTRY_NONE.
EntryKind entry_kind(const git_tree_entry *entry);
