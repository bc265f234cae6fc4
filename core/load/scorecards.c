#include "core/load/scorecards.h"
#include "core/base/each.h"
#include "core/report/path_name.h"

Scorecards scorecards_new(Repo *repo) {
    return (Scorecards){repo,
                        .blobs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
}

void scorecards_clear(Scorecards *scorecards) {
    g_hash_table_unref(scorecards->blobs);
}

static void note_blob(Scorecards *scorecards, const char *path, const ObjectId *blob) {
    if (path_is_scorecard(path) || path_is_numerics(path))
        g_hash_table_insert(scorecards->blobs, g_strdup(path), g_memdup2(blob, sizeof *blob));
}

static ObjectId blob_of(Scorecards *scorecards, const char *path) {
    const ObjectId *known_blob = g_hash_table_lookup(scorecards->blobs, path);
    if (known_blob)
        return *known_blob;
    ObjectId blob;
    if (repo_find(scorecards->repo, &scorecards->commit, path, &blob) != ENTRY_FILE)
        blob = (ObjectId){""};
    note_blob(scorecards, path, &blob);
    return blob;
}

GArray *scorecards_enter(Scorecards *scorecards, const Commit *commit) {
    g_autoptr(GHashTable) changed = g_hash_table_new(g_str_hash, g_str_equal);
    scorecards->commit = commit->id;
    FOR_EACH (const FileChange, change, commit->changes) {
        note_blob(scorecards, change->path, &change->after);
        g_hash_table_add(changed, change->path);
    }
    GArray *changes = file_changes_new();
    FOR_EACH (const FileChange, change, commit->changes) {
        if (!path_is_numerics(change->path)) {
            ARRAY_ADD(changes, FileChange, g_strdup(change->path), change->before, change->after);
            continue;
        }
        g_autofree char *scorecard = path_beside(change->path, SCORECARD_FILE);
        ObjectId blob = blob_of(scorecards, scorecard);
        if (*blob.hex && !g_hash_table_contains(changed, scorecard))
            ARRAY_ADD(changes, FileChange, g_steal_pointer(&scorecard), blob, blob);
    }
    return changes;
}

void scorecards_leave(Scorecards *scorecards, const Commit *commit) {
    FOR_EACH (const FileChange, change, commit->changes)
        note_blob(scorecards, change->path, &change->before);
}

ObjectId scorecards_numerics(Scorecards *scorecards, const char *path) {
    g_autofree char *numerics = path_is_scorecard(path) ? path_beside(path, NUMERICS_FILE) : NULL;
    return numerics ? blob_of(scorecards, numerics) : (ObjectId){""};
}
