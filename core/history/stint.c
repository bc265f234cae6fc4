#include "core/history/stint.h"

#include "core/report/collection.h"

typedef struct {
    GPtrArray *stints;
    GPtrArray *open;      // the Stint of each job that the file holds now
    bool open_repeats;    // some of them have one identity
    GPtrArray *arrivals;  // the Points of the version in hand
    GHashTable *previous; // an identity's Key → its last Point among them
    GArray *problems;
    guint not_downloaded;
} Finder;

// A file may hold one identity many times, as a log of many runs does. Each keeps its own stint.
typedef enum { SAME_JOB, SAME_OPTIONS, SAME_IDENTITY, SAMENESS_COUNT } Sameness;

static void stint_free(gpointer data) {
    g_ptr_array_unref(((Stint *)data)->points);
    g_free(data);
}

void stint_add_point(Stint *stint, const Point *point) {
    GPtrArray *points = stint->points;
    if (!points->len || !points_same_job(points->pdata[points->len - 1], point))
        g_ptr_array_add(points, (gpointer)point);
}

// Leaves out a row that only repeats another. Returns whether an identity still comes twice.
static bool list_arrivals(Finder *finder, const Version *version) {
    bool repeats = false;
    g_ptr_array_set_size(finder->arrivals, 0);
    g_hash_table_remove_all(finder->previous);
    for (const Point *point = version->points; point < version->points + version->point_count;
         point++) {
        const Point *twin = key_map_get(finder->previous, point->identity_key);
        if (twin && points_same_job(twin, point))
            continue;
        repeats |= twin != NULL;
        key_map_set(finder->previous, point->identity_key, point);
        g_ptr_array_add(finder->arrivals, (gpointer)point);
    }
    return repeats;
}

static Key sameness_key(const Point *point, Sameness sameness) {
    if (sameness == SAME_JOB)
        return point->identity_key ^ point->job_key;
    return sameness == SAME_OPTIONS ? key_add_text(point->identity_key, point->setup->options)
                                    : point->identity_key;
}

// Moves each open stint that an arrival continues into `continued`, at that arrival's index.
static void continue_stints(Finder *finder, Sameness sameness, GPtrArray *continued) {
    GPtrArray *open = finder->open, *arrivals = finder->arrivals;
    g_autofree Key *keys = g_new0(Key, arrivals->len + open->len + 1);
    Key *open_keys = keys + arrivals->len;
    for (guint i = 0; i < arrivals->len; i++)
        if (!continued->pdata[i])
            keys[i] = sameness_key(arrivals->pdata[i], sameness);
    for (guint j = 0; j < open->len; j++)
        if (open->pdata[j])
            open_keys[j] = sameness_key(((Stint *)open->pdata[j])->latest, sameness);
    g_autofree guint *matches = keys_match(keys, arrivals->len, open_keys, open->len);
    for (guint i = 0; i < arrivals->len; i++)
        if (matches[i] != NO_INDEX)
            continued->pdata[i] = g_steal_pointer(&open->pdata[matches[i]]);
}

static Stint *start_stint(Finder *finder, const Point *point) {
    Stint *stint = g_new(Stint, 1);
    *stint = (Stint){g_ptr_array_sized_new(1), .born = point_order(point), .gone = STILL_THERE};
    g_ptr_array_add(finder->stints, stint);
    return stint;
}

// A job added beside an unchanged one like it follows that one, not one that the log has dropped.
// A log that was started afresh follows the last of the old log, not its first.
static void start_reruns(Finder *finder, GPtrArray *continued) {
    g_autoptr(GHashTable) kept = key_map_new(NULL);
    g_autoptr(GHashTable) added = key_map_new(NULL);
    g_autoptr(GHashTable) dropped = key_map_new(NULL);
    Point **arrivals = (Point **)finder->arrivals->pdata;
    for (guint i = 0; i < continued->len; i++)
        key_map_count(continued->pdata[i] ? kept : added, sameness_key(arrivals[i], SAME_OPTIONS));
    FOR_EACH_PTR (const Stint, stint, finder->open)
        if (stint && stint->points->len == 1 && stint->latest->setup->format != FORMAT_PERF)
            key_map_count(dropped, sameness_key(stint->latest, SAME_OPTIONS));
    for (guint i = 0; i < continued->len; i++) {
        Key key = continued->pdata[i] ? 0 : sameness_key(arrivals[i], SAME_OPTIONS);
        if (key &&
            (key_map_get(kept, key) || key_map_number(dropped, key) > key_map_number(added, key)))
            continued->pdata[i] = start_stint(finder, arrivals[i]);
    }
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
    bool held_reports = finder->open->len > 0;
    if (version->state > VERSION_DELETED) {
        if (version->state != VERSION_NO_REPORT || held_reports)
            note_gap(finder, version);
        return;
    }
    bool repeats = list_arrivals(finder, version);
    GPtrArray *continued = g_ptr_array_new();
    g_ptr_array_set_size(continued, (gint)finder->arrivals->len);
    for (Sameness sameness = repeats || finder->open_repeats ? SAME_JOB : SAME_IDENTITY;
         sameness < SAMENESS_COUNT; sameness++) {
        continue_stints(finder, sameness, continued);
        if (sameness == SAME_JOB)
            start_reruns(finder, continued);
    }
    FOR_EACH_PTR (Stint, left, finder->open)
        if (left)
            left->gone = version->revision->order;
    for (guint i = 0; i < continued->len; i++) {
        const Point *point = finder->arrivals->pdata[i];
        if (!continued->pdata[i])
            continued->pdata[i] = start_stint(finder, point);
        Stint *stint = continued->pdata[i];
        stint->latest = point;
        stint->asked_for = version->asked_for;
        stint_add_point(stint, point);
    }
    g_ptr_array_set_size(finder->open, 0);
    g_ptr_array_extend_and_steal(finder->open, continued);
    finder->open_repeats = repeats;
}

GPtrArray *stints_find(const Ledger *ledger, GArray *problems) {
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_autoptr(GPtrArray) arrivals = g_ptr_array_new();
    g_autoptr(GHashTable) previous = key_map_new(NULL);
    Finder finder = {g_ptr_array_new_with_free_func(stint_free), open, .arrivals = arrivals,
                     .previous = previous, .problems = problems};
    FOR_EACH_PTR (const GPtrArray, versions, ledger_files(ledger)) {
        g_ptr_array_set_size(open, 0);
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
