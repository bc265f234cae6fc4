// Points: the measurements of a series in a history.
#pragma once

#include "core/history/archive.h"
#include "core/job/measurement.h"

typedef Measurement Point;

// The version of its file in which the job first appeared, and the last that had it.
static inline const FileVersion *point_version(const Point *point) {
    return point->job->first_seen;
}

static inline const FileVersion *point_last_version(const Point *point) {
    return point->job->last_seen;
}

static inline const Revision *point_revision(const Point *point) {
    return point_version(point)->revision;
}

// Its time by the statistic that the newest is timed by, if it has one.
Quantity point_comparable_time(const Point *point, const Point *latest);

// The date that its report or its path states. It may be empty.
Label point_own_date(const Point *point);
// Its commit's date or, outside git, its own. Empty for uncommitted work.
Label point_date(const Point *point);

// A renamed job is one point, with its first commit and its last name. Call this on all Jobs,
// oldest first, before points_find, which then touches no other series and may run on any thread.
void jobs_inherit_past(const GPtrArray *jobs);

// The Points of one series' Jobs, oldest first. Jobs that were added and taken back again, as by a
// revert, go to `withdrawn` instead.
GArray *points_find(const GPtrArray *jobs, GArray **withdrawn);
