// Shared by the files of core/source that use libgit2.
#pragma once

#include <git2.h>

#include "core/source/repo.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_object, git_object_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_commit, git_commit_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_tree, git_tree_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_tree_entry, git_tree_entry_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_odb_object, git_odb_object_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_patch, git_patch_free)

struct Repo {
    git_repository *git;
    git_odb *objects;
    char *top;           // the work folder, or a bare repository's own, with links resolved
    GHashTable *shallow; // the ids at which a shallow clone is cut
};

void start_libgit2(void);
void cap_git_memory(void);

ObjectId object_id(const git_oid *oid);
git_oid object_oid(const ObjectId *id);

// Sets the error to libgit2's last message, after `what`.
bool fail_with_git(GError **error, const char *what);

// Symbolic links and submodules are ENTRY_NONE.
EntryKind entry_kind(const git_tree_entry *entry);
