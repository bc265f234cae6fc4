// Joins stints into series: through moves, gaps, changes of name, and one file for each job.
#include "core/history/stint.h"
#include "core/report/path_name.h"

// A stint is tried against this many of the latest that share its key.
enum { MOST_TRIED = 32 };

typedef enum {
    LINK_SAME_FILE,
    LINK_SAME_PATTERN, // files named by job id or date
    LINK_SAME_IDENTITY,
    LINK_SAME_JOB,
    LINK_RENAMED,
    LINK_QNN_AS_DLC,
    LINK_QNN_AS_BINARY,
    LINK_COUNT
} Link;

typedef struct {
    GHashTable *tails[LINK_COUNT]; // Key → the Stints that may yet be continued
    GHashTable *patterns;          // a ledger's path → its pattern
} Linker;

static const Point *first_point(const Stint *stint) {
    return stint->points->pdata[0];
}

static int last_change(const Stint *stint) {
    return point_order(stint->points->pdata[stint->points->len - 1]);
}

// Within one commit, jobs are ordered by the date in their path and then by their own.
static gint oldest_first(gconstpointer left, gconstpointer right) {
    const Stint *x = *(Stint *const *)left, *y = *(Stint *const *)right;
    const Point *a = first_point(x), *b = first_point(y);
    if (x->born != y->born)
        return x->born < y->born ? -1 : 1;
    if (a->identity_key != b->identity_key)
        return a->identity_key < b->identity_key ? -1 : 1;
    int order = strcmp(path_date(a->version->path).text, path_date(b->version->path).text);
    order = order ? order : g_strcmp0(a->completed, b->completed);
    return order ? order : text_compare_natural(a->version->path, b->version->path);
}

// Without a job id, equal figures are the same job only if they are of the same thing.
static Key move_key(const Point *point, int order) {
    Key key = key_add_number(key_add_number(point->job_key, order), point->id->context_length);
    Identity id = *point->id;
    if (id.name_from_path)
        id.name = NULL;
    return point->job_id ? key : key ^ identity_key(&id, MATCH_RENAMED);
}

// A job that leaves one place as it appears in another was moved or renamed: it is one stint.
static void absorb_moves(GPtrArray *stints) {
    g_autoptr(GHashTable) departures = key_map_new(NULL);
    FOR_EACH_PTR (Stint, stint, stints)
        if (stint->gone != STILL_THERE && (stint->latest->job_id || point_is_timed(stint->latest)))
            key_map_set(departures, move_key(stint->latest, stint->gone), stint);
    FOR_EACH_PTR (Stint, stint, stints) {
        Stint *old = key_map_get(departures, move_key(first_point(stint), stint->born));
        if (old && old->absorbed_by)
            old = old->absorbed_by;
        if (!old || old->gone != stint->born)
            continue;
        FOR_EACH_PTR (const Point, point, stint->points)
            stint_add_point(old, point);
        old->latest = stint->latest;
        old->gone = stint->gone;
        old->asked_for |= stint->asked_for;
        stint->absorbed_by = old;
    }
}

static Key link_key(Linker *linker, const Stint *stint, const Point *point, Link link) {
    const char *path = stint->latest->version->path;
    switch (link) {
    case LINK_SAME_FILE:
        // Jobs with one identity in one file are told apart by their options.
        return key_add_text(key_add_text(point->identity_key, point->version->path),
                            point->setup->options);
    case LINK_SAME_PATTERN:
        if (!g_hash_table_contains(linker->patterns, path))
            g_hash_table_insert(linker->patterns, (char *)path, path_pattern(path));
        return key_add_text(
            key_add_text(point->identity_key, g_hash_table_lookup(linker->patterns, path)),
            point->setup->options);
    case LINK_SAME_IDENTITY:
        return point->identity_key;
    case LINK_SAME_JOB:
        return point->job_id ? point->job_key : 0;
    default:
        return identity_key(point->id, MATCH_RENAMED + (link - LINK_RENAMED));
    }
}

// Two that are there at once are one series only if neither changes after the other appears.
static bool can_follow(const Stint *tail, const Stint *stint, Link link) {
    if (tail->gone <= stint->born)
        return true;
    bool changes_beside_tail =
        stint->points->len > 1 && point_order(stint->points->pdata[1]) < tail->gone;
    if (link > LINK_SAME_IDENTITY || changes_beside_tail)
        return false;
    if (last_change(tail) == stint->born)
        return link != LINK_SAME_IDENTITY && tail->points->len == 1;
    return last_change(tail) < stint->born;
}

static void try_link(Linker *linker, Stint *stint, Link link) {
    GHashTable *tails = linker->tails[link];
    GPtrArray *waiting = key_map_get(tails, link_key(linker, stint, first_point(stint), link));
    for (guint tried = 0, i = waiting ? waiting->len : 0; i-- > 0 && tried < MOST_TRIED;) {
        Stint *tail = waiting->pdata[i];
        if (tail->next) {
            g_ptr_array_remove_index(waiting, i);
        } else if (can_follow(tail, stint, link)) {
            tail->next = stint;
            stint->previous = tail;
            return;
        } else {
            tried++;
        }
    }
}

static void offer(Linker *linker, Stint *stint, Link link) {
    if (link > LINK_SAME_IDENTITY && stint->gone == STILL_THERE)
        return;
    Key key = link_key(linker, stint, stint->latest, link);
    if (!key)
        return;
    GPtrArray *waiting = key_map_get(linker->tails[link], key);
    if (!waiting) {
        waiting = g_ptr_array_sized_new(1);
        key_map_set(linker->tails[link], key, waiting);
    }
    g_ptr_array_add(waiting, stint);
}

// All that appear together get their turn at a strict link before any tries a lenient one.
static void link_newcomers(Linker *linker, Stint **newcomers, guint count) {
    for (Link link = 0; link < LINK_COUNT; link++)
        for (guint i = 0; i < count; i++) {
            if (newcomers[i]->absorbed_by)
                continue;
            if (!newcomers[i]->previous)
                try_link(linker, newcomers[i], link);
            offer(linker, newcomers[i], link);
        }
}

void stints_link(GPtrArray *stints) {
    g_ptr_array_sort(stints, oldest_first);
    absorb_moves(stints);
    Linker linker = {.patterns = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    for (Link link = 0; link < LINK_COUNT; link++)
        linker.tails[link] = key_map_new((GDestroyNotify)g_ptr_array_unref);
    Stint **all = (Stint **)stints->pdata;
    for (guint start = 0, end = 0; start < stints->len; start = end) {
        while (end < stints->len && all[end]->born == all[start]->born)
            end++;
        link_newcomers(&linker, all + start, end - start);
    }
    for (Link link = 0; link < LINK_COUNT; link++)
        g_hash_table_unref(linker.tails[link]);
    g_hash_table_unref(linker.patterns);
}
