// Series: one model on one device and runtime through time.
#pragma once

#include "core/compare/cause.h"
#include "core/history/points.h"
#include "core/history/trend.h"
#include "core/query/query.h"
#include "core/query/sort.h"
#include "core/report/collection.h"

// In the order in which they deserve attention.
typedef enum {
    STANDING_FAILING,   // its newest job failed
    STANDING_REGRESSED, // a step or a new change left it slower
    STANDING_LESS_ACCURATE,
    STANDING_DRIFTED, // it is slower than it was, with no one commit to blame
    STANDING_UNSTABLE,
    STANDING_UNTIMED, // its newest job has no time that can be believed
    STANDING_STEADY,
    STANDING_SINGLE, // it has one point, so nothing can be said
    STANDING_ENDED,
    STANDING_COUNT
} Standing;

typedef struct {
    GArray *points;      // Point, oldest first
    const Point *latest; // the last of them, which gives the series its name
    GPtrArray *present;  // its Jobs that are still there
    Trend trend;
    Standing standing;
    double severity; // orders those of one standing
    char *search;    // once a filter has needed it
} Series;

// With one, a spike could pass for the level that a series had.
enum { POINTS_BEFORE_SINCE = 2 };

// A reference-counted snapshot, for one thread at a time. Only what serves to search it changes.
typedef struct {
    Archive *archive;
    GPtrArray *revisions; // those that changed a report
    GPtrArray *jobs;
    GPtrArray *series;  // the worst first
    GArray *problems;   // Problem
    GHashTable *by_key; // once history_find has needed it
    double threshold;
    const char *since; // interned, or NULL
    char *repository;  // where its blobs are; NULL for a folder
    bool has_holes;    // git could not give some of its commits or trees
    char *root;        // the folder that its paths start from
} History;

// With `since`, an ISO date, a series keeps only two points from before it, to be compared with.
History *history_new(Archive *archive, double threshold, const char *since);
History *history_ref(History *history);
void history_unref(History *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_unref)

// The key under which the series of a report that exists now is found.
Key history_report_key(const Report *report);

// The same in every snapshot of one history.
Key series_key(const Series *series);

// It is from before `since`.
bool history_is_too_old(const History *history, const Point *point);

const Series *history_find(const History *history, Key key);

static inline const Point *series_point(const Series *series, guint index) {
    return &g_array_index(series->points, Point, index);
}

guint series_index_of(const Series *series, const Point *point);
// The nearest earlier point with a time, else the one just before; NO_INDEX for the first.
guint series_previous(const Series *series, guint index);

// The event that shows at a point, or NULL.
const Event *series_event_at(const Series *series, guint index);

// Its trend by another threshold.
Trend series_find_trend(const Series *series, double threshold);
// The drift of the points from `start` up to `end`.
double series_drift(const Series *series, guint start, guint end, double threshold);
// How much of a step's ratio no later step has undone. 1 in a series that has ended, or that is
// unstable, unless the step left it slower than it ever was.
double series_still_stands(const Series *series, const Event *step);
// The first of the failed jobs that end a failing series, or NO_INDEX.
guint series_failing_since(const Series *series);

// The event that a list should name for the series, or NULL.
const Event *series_headline(const Series *series);

// The Series that pass `query`. By SORT_CHANGE they keep the history's order.
GPtrArray *history_select(const History *history, const Query *query, SortOrder order);
// An array of Cause.
GArray *series_causes(const Series *series, guint before, guint after);
