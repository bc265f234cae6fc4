// The points of a series. A job that is added beside the others need not be the newest: it may be
// a copy of an old one, or have been committed late.
#include "core/history/stint.h"
#include "core/report/path_name.h"

static const Point *point_at(const Stint *whole, guint index) {
    return whole->points->pdata[index];
}

// A date that was not understood is kept as it was written.
static bool is_iso_date(const char *text) {
    return text && strspn(text, "0123456789") == 4 && text[4] == '-';
}

// A date in a path may be an SDK's, so it counts only for jobs that have none of their own.
static bool is_dated_before(const Point *a, const Point *b) {
    if (is_iso_date(a->completed) && is_iso_date(b->completed))
        return strcmp(a->completed, b->completed) < 0;
    Label in_a = path_date(a->version->path), in_b = path_date(b->version->path);
    return *in_a.text && strcmp(in_a.text, in_b.text) < 0;
}

static guint place_by_date(const Stint *whole, const Point *point) {
    guint low = 0, high = whole->points->len;
    if (!high || !is_dated_before(point, point_at(whole, high - 1)))
        return high;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (is_dated_before(point, point_at(whole, middle)))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

// Returns false if the point is the newest after all.
static bool settle_old_job(Stint *whole, GHashTable *jobs, const Point *point) {
    const Point *twin = key_map_get(jobs, point->job_key);
    if (point->job_id && twin && points_same_job(twin, point))
        return twin != point_at(whole, whole->points->len - 1);
    guint place = place_by_date(whole, point);
    if (place == whole->points->len)
        return false;
    g_ptr_array_insert(whole->points, (gint)place, (gpointer)point);
    return true;
}

static bool any_overlap(const Stint *first) {
    for (const Stint *stint = first; stint->next; stint = stint->next)
        if (stint->gone > stint->next->born)
            return true;
    return false;
}

static bool is_before_range(const Point *point) {
    return point->version->revision->before_range;
}

static void drop_points_before_range(Stint *whole) {
    GPtrArray *points = whole->points;
    bool loses_latest = is_before_range(point_at(whole, points->len - 1));
    guint kept = 0;
    FOR_EACH_PTR (Point, point, points)
        if (!is_before_range(point))
            points->pdata[kept++] = point;
    g_ptr_array_set_size(points, (gint)kept);
    if (loses_latest && kept)
        whole->latest = point_at(whole, kept - 1);
}

Stint stints_join(const Stint *first) {
    Stint whole = {.points = g_ptr_array_new(), .gone = G_MININT};
    g_autoptr(GHashTable) jobs = any_overlap(first) ? key_map_new(NULL) : NULL;
    int latest_gone = STILL_THERE;
    for (const Stint *stint = first; stint; stint = stint->next) {
        FOR_EACH_PTR (const Point, point, stint->points) {
            bool is_beside = jobs && point == stint->points->pdata[0] && whole.gone > stint->born;
            if (!is_beside || !settle_old_job(&whole, jobs, point)) {
                stint_add_point(&whole, point);
                whole.latest = stint->latest;
                latest_gone = stint->gone;
            }
            if (jobs && !key_map_get(jobs, point->job_key))
                key_map_set(jobs, point->job_key, point);
        }
        whole.gone = MAX(whole.gone, stint->gone);
        whole.asked_for |= stint->asked_for;
    }
    // What is left of it is only older jobs.
    whole.gone = MIN(whole.gone, latest_gone);
    drop_points_before_range(&whole);
    return whole;
}
