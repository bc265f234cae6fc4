// Follows parents itself: libgit2's revwalk reads every commit before it gives the first, and
// fails in a shallow clone.
#include "core/base/each.h"
#include "core/source/tree_diff.h"

struct Walk {
    Repo *repo;
    TreeDiff diff;
    git_commit *current, *next;
    git_commit *boundary; // where the excluded history joins this one, or NULL
    GHashTable *excluded; // in a shallow clone, the ids of that history instead
    bool cut;
    Commit commit;
};

// libgit2's own search for ancestors fails where a shallow clone ends.
static GHashTable *find_ancestors(Repo *repo, const ObjectId *newest) {
    GHashTable *found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) open = ARRAY_OF(ObjectId);
    g_array_append_val(open, *newest);
    for (guint next = 0; next < open->len; next++) {
        ObjectId id = g_array_index(open, ObjectId, next);
        git_oid oid = object_oid(&id);
        git_commit *commit = NULL;
        if (!g_hash_table_add(found, g_strdup(id.hex)) ||
            git_commit_lookup(&commit, repo->git, &oid) < 0)
            continue;
        for (guint i = 0; i < git_commit_parentcount(commit); i++) {
            ObjectId parent = object_id(git_commit_parent_id(commit, i));
            g_array_append_val(open, parent);
        }
        git_commit_free(commit);
    }
    return found;
}

Walk *walk_new(Repo *repo, const ObjectId *newest, const ObjectId *excluded, PathFilter filter) {
    Walk *walk = g_new0(Walk, 1);
    walk->repo = repo;
    tree_diff_init(&walk->diff, repo, filter);
    walk->diff.bears_gaps = true;
    git_oid start = object_oid(newest);
    git_commit_lookup(&walk->next, repo->git, &start);
    if (excluded && g_hash_table_size(repo->shallow)) {
        walk->excluded = find_ancestors(repo, excluded);
    } else if (excluded) {
        git_oid other = object_oid(excluded), base;
        git_commit_lookup(&walk->boundary, repo->git,
                          git_merge_base(&base, repo->git, &start, &other) == 0 ? &base : &other);
    }
    return walk;
}

void walk_free(Walk *walk) {
    tree_diff_clear(&walk->diff);
    git_commit_free(walk->current);
    git_commit_free(walk->next);
    git_commit_free(walk->boundary);
    g_clear_pointer(&walk->excluded, g_hash_table_unref);
    g_free(walk);
}

// The boundary may be on a merged branch, and then an ancestor of it ends the walk.
static bool is_excluded(const Walk *walk, const git_commit *commit) {
    if (!walk->boundary)
        return walk->excluded &&
               g_hash_table_contains(walk->excluded, object_id(git_commit_id(commit)).hex);
    const git_oid *id = git_commit_id(commit), *boundary = git_commit_id(walk->boundary);
    return git_oid_equal(id, boundary) ||
           (git_commit_time(commit) <= git_commit_time(walk->boundary) &&
            git_graph_descendant_of(walk->repo->git, boundary, id) == 1);
}

// In the committer's own zone, as git shows it.
static Label commit_date(const git_commit *commit) {
    gint64 seconds = CLAMP(git_commit_time(commit), 0, G_MAXUINT32 * 50LL);
    g_autoptr(GDateTime) date =
        g_date_time_new_from_unix_utc(seconds + git_commit_time_offset(commit) * 60LL);
    if (!date)
        return label_printf("1970-01-01T00:00:00");
    int year = 0, month = 0, day = 0;
    g_date_time_get_ymd(date, &year, &month, &day);
    return label_printf("%04d-%02d-%02dT%02d:%02d:%02d", year, month, day,
                        g_date_time_get_hour(date), g_date_time_get_minute(date),
                        g_date_time_get_second(date));
}

// From 1.7 on, libgit2 hides the parents of a shallow clone's oldest commit.
static bool names_a_parent(const git_commit *commit) {
    return strstr(git_commit_raw_header(commit), "\nparent ") != NULL;
}

bool walk_step(Walk *walk, ObjectId *id, GError **error) {
    git_commit_free(walk->current);
    git_commit *commit = walk->current = g_steal_pointer(&walk->next);
    if (!commit || is_excluded(walk, commit))
        return false;
    *id = object_id(git_commit_id(commit));
    walk->cut = g_hash_table_contains(walk->repo->shallow, id->hex) && names_a_parent(commit);
    return !git_commit_parentcount(commit) || walk->cut ||
           git_commit_parent(&walk->next, commit, 0) == 0 ||
           fail_with_git(error, "cannot read a commit");
}

const Commit *walk_read(Walk *walk, GError **error) {
    git_commit *commit = walk->current;
    if (!tree_diff_run(&walk->diff, walk->next ? git_commit_tree_id(walk->next) : NULL,
                       git_commit_tree_id(commit), error))
        return NULL;
    walk->commit = (Commit){
        object_id(git_commit_id(commit)), commit_date(commit), git_commit_author(commit)->name,
        git_commit_summary(commit),       walk->diff.changes,  git_commit_parentcount(commit) > 1};
    return &walk->commit;
}

const Commit *walk_next(Walk *walk, GError **error) {
    ObjectId id;
    return walk_step(walk, &id, error) ? walk_read(walk, error) : NULL;
}

guint walk_lost_trees(const Walk *walk) {
    return walk->diff.lost_trees;
}

bool walk_was_cut(const Walk *walk) {
    return walk->cut;
}
