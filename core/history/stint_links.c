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

// A stint that may yet be continued, in a chain of those with one key, latest first.
typedef struct {
    Stint *stint;
    guint earlier;
} Offer;

typedef struct {
    GArray *offers;                // Offer; the first stands for the end of a chain
    GHashTable *tails[LINK_COUNT]; // Key → the index of its latest Offer
    GHashTable *patterns;          // a ledger's path → the Key of its pattern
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

static Key pattern_key(Linker *linker, const char *path) {
    Key key = GPOINTER_TO_SIZE(g_hash_table_lookup(linker->patterns, path));
    if (!key) {
        key = key_add_path_pattern(KEY_START, path);
        g_hash_table_insert(linker->patterns, (char *)path, GSIZE_TO_POINTER(key));
    }
    return key;
}

static Key link_key(Linker *linker, const Stint *stint, const Point *point, Link link) {
    switch (link) {
    case LINK_SAME_FILE:
        // Jobs with one identity in one file are told apart by their options.
        return key_add_text(key_add_text(point->identity_key, point->version->path),
                            point->setup->options);
    case LINK_SAME_PATTERN:
        return key_add_text(point->identity_key ^ pattern_key(linker, stint->latest->version->path),
                            point->setup->options);
    case LINK_SAME_IDENTITY:
        return point->identity_key;
    case LINK_SAME_JOB:
        return point->job_id ? point->job_key : 0;
    case LINK_RENAMED:
        return identity_key(point->id, MATCH_RENAMED);
    default:
        if (!text_after(text_or(point->id->runtime, ""), "qnn"))
            return 0;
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

// Of those that it can follow, a stint follows the one that was there last.
static void try_link(Linker *linker, Stint *stint, Link link) {
    Key key = link_key(linker, stint, first_point(stint), link);
    Offer *offers = &g_array_index(linker->offers, Offer, 0);
    guint at = key_map_number(linker->tails[link], key);
    Stint *tail = NULL;
    for (guint tried = 0; at && tried < MOST_TRIED && (!tail || tail->gone < stint->born);
         tried++, at = offers[at].earlier) {
        Offer *offer = &offers[at];
        if (!offer->stint->next && (!tail || offer->stint->gone > tail->gone) &&
            can_follow(offer->stint, stint, link))
            tail = offer->stint;
        while (offer->earlier && offers[offer->earlier].stint->next)
            offer->earlier = offers[offer->earlier].earlier;
    }
    stint->previous = tail;
    if (tail)
        tail->next = stint;
}

static void add_offer(Linker *linker, Stint *stint, Link link) {
    bool waits = link <= LINK_SAME_IDENTITY || stint->gone != STILL_THERE;
    Key key = waits ? link_key(linker, stint, stint->latest, link) : 0;
    if (!key)
        return;
    ARRAY_ADD(linker->offers, Offer, stint, key_map_number(linker->tails[link], key));
    key_map_set(linker->tails[link], key, GUINT_TO_POINTER(linker->offers->len - 1));
}

// All that appear together get their turn at a strict link before any tries a lenient one.
static void link_newcomers(Linker *linker, Stint **newcomers, guint count) {
    for (Link link = 0; link < LINK_COUNT; link++)
        for (guint i = 0; i < count; i++) {
            if (newcomers[i]->absorbed_by)
                continue;
            if (!newcomers[i]->previous)
                try_link(linker, newcomers[i], link);
            add_offer(linker, newcomers[i], link);
        }
}

// Jobs that were added beside others and then removed, as by a revert, are an ended series of their
// own. The series that they followed is back at its earlier job.
static void detach_withdrawn(GPtrArray *stints) {
    FOR_EACH_PTR (Stint, last, stints) {
        if (last->next || last->gone == STILL_THERE)
            continue;
        Stint *withdrawn = last;
        while (withdrawn->previous && withdrawn->previous->gone != STILL_THERE)
            withdrawn = withdrawn->previous;
        if (withdrawn->previous)
            withdrawn->previous->next = NULL;
        withdrawn->previous = NULL;
    }
}

void stints_link(GPtrArray *stints) {
    g_ptr_array_sort(stints, oldest_first);
    absorb_moves(stints);
    Linker linker = {g_array_set_size(ARRAY_OF(Offer), 1),
                     .patterns = g_hash_table_new(NULL, NULL)};
    for (Link link = 0; link < LINK_COUNT; link++)
        linker.tails[link] = key_map_new(NULL);
    Stint **all = (Stint **)stints->pdata;
    for (guint start = 0, end = 0; start < stints->len; start = end) {
        while (end < stints->len && all[end]->born == all[start]->born)
            end++;
        link_newcomers(&linker, all + start, end - start);
    }
    detach_withdrawn(stints);
    for (Link link = 0; link < LINK_COUNT; link++)
        g_hash_table_unref(linker.tails[link]);
    g_hash_table_unref(linker.patterns);
    g_array_unref(linker.offers);
}
