// History: the list of series, and one series as a table and as a chart.
#pragma once

#include "core/incident/incident.h"
#include "tui/view/table.h"

// What the selected series come to, in a history that may not be `complete` yet.
Table *standings_view(const GPtrArray *selection, const Incidents *incidents, bool complete);
// Items are Series. Under headings by standing, if `grouped`, with at most `limit` under each.
Table *series_list_view(const GPtrArray *selection, bool grouped, guint limit);
Table *incident_series_view(const Incident *incident);

typedef struct {
    const Series *series;
    double threshold;
    const Point *mark; // optional
    guint limit;       // of older points, only events are listed
} PointList;

// Newest first. Items are Points.
Table *points_view(PointList list);
// The key of a point's row.
Key point_key(const Point *point);
// A tag, a short commit id, or "uncommitted".
Label format_revision(const Revision *revision);
// The day of its commit or, where one commit brought several points, the day that it states.
Label format_day(const Series *series, const Point *point);
const char *event_word(const Event *event);
// Two lines: commit, author and subject; then the remark and the path.
Table *commit_view(const Point *point, const Line *remark);

typedef enum { CHART_TIME, CHART_LOAD, CHART_MEMORY, CHART_KIND_COUNT } ChartKind;
typedef struct {
    const Series *series;
    ChartKind kind;
    guint selected; // or NO_INDEX
    bool is_whole;  // otherwise a long series shows only the stretch around the selected point
} ChartLook;
// The height is at least 3.
Table *chart_view(ChartLook look, int width, int height);
