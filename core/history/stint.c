#include "core/history/stint.h"

#include "core/report/collection.h"

typedef struct {
    GPtrArray *stints;
    GHashTable *open;    // Key → the Stint of each job that the file holds now
    GHashTable *repeats; // Key → how often the version has held that identity so far
    GArray *problems;
    guint not_downloaded;
} Finder;

static void stint_free(gpointer data) {
    g_ptr_array_unref(((Stint *)data)->points);
    g_free(data);
}

void stint_add_point(Stint *stint, const Point *point) {
    GPtrArray *points = stint->points;
    if (!points->len || !points_same_job(points->pdata[points->len - 1], point))
        g_ptr_array_add(points, (gpointer)point);
}

// A file may hold one identity several times, as a log of many runs does: each has its own place.
// Returns NULL for a row that only repeats the one before it.
static Stint *find_stint(Finder *finder, const Point *point) {
    Key identity = point->identity_key;
    guint repeat = GPOINTER_TO_UINT(key_map_get(finder->repeats, identity));
    const Stint *twin = repeat ? key_map_get(finder->open, identity + repeat - 1) : NULL;
    if (twin && points_same_job(twin->latest, point))
        return NULL;
    key_map_count(finder->repeats, identity);
    Stint *stint = key_map_get(finder->open, identity + repeat);
    if (!stint) {
        stint = g_new(Stint, 1);
        *stint = (Stint){g_ptr_array_new(), .born = point_order(point), .gone = STILL_THERE};
        g_ptr_array_add(finder->stints, stint);
        key_map_set(finder->open, identity + repeat, stint);
    }
    return stint;
}

static gboolean close_if_absent(gpointer key, gpointer value, gpointer data) {
    (void)key;
    Stint *stint = value;
    const Version *version = data;
    if (stint->latest->version != version)
        stint->gone = version->revision->order;
    return stint->gone != STILL_THERE;
}

static void note_gap(Finder *finder, const Version *version) {
    const Revision *revision = version->revision;
    if (version->state == VERSION_ABSENT) {
        finder->not_downloaded++;
        return;
    }
    g_autofree char *where = revision->id ? g_strdup_printf("%.7s:%s", revision->id, version->path)
                                          : g_strdup(version->path);
    if (!revision->before_range && version->asked_for)
        problems_add(finder->problems, PROBLEM_BROKEN, where, version->problem);
}

static void take_version(Finder *finder, const Version *version) {
    bool held_reports = g_hash_table_size(finder->open) > 0;
    if (version->state > VERSION_DELETED) {
        if (version->state != VERSION_NO_REPORT || held_reports)
            note_gap(finder, version);
        return;
    }
    g_hash_table_remove_all(finder->repeats);
    for (guint i = 0; i < version->point_count; i++) {
        Stint *stint = find_stint(finder, &version->points[i]);
        if (!stint)
            continue;
        stint->latest = &version->points[i];
        stint->asked_for = version->asked_for;
        stint_add_point(stint, stint->latest);
    }
    g_hash_table_foreach_remove(finder->open, close_if_absent, (gpointer)version);
}

GPtrArray *stints_find(const Ledger *ledger, GArray *problems) {
    g_autoptr(GHashTable) open = key_map_new(NULL);
    g_autoptr(GHashTable) repeats = key_map_new(NULL);
    Finder finder = {g_ptr_array_new_with_free_func(stint_free), open, repeats, problems, 0};
    FOR_EACH_PTR (const GPtrArray, versions, ledger_files(ledger)) {
        g_hash_table_remove_all(open);
        for (guint i = versions->len; i-- > 0;)
            take_version(&finder, versions->pdata[i]);
    }
    if (finder.not_downloaded) {
        g_autofree char *message =
            g_strdup_printf("%s not downloaded: this is a partial clone; clone it without --filter",
                            format_noun(finder.not_downloaded, "version").text);
        problems_add(problems, PROBLEM_NOTE, ".", message);
    }
    return finder.stints;
}
