// Many jobs side by side: what `hubdiff compare` shows.
#pragma once

#include "core/base/error.h"
#include "core/compare/difference.h"
#include "core/compare/verdict.h"
#include "core/layers/cost.h"

enum { MOST_IN_LINEUP = 50 };

// One fact, as each job has it.
typedef struct {
    Section section;
    const char *key, *title;
    const char *texts[MOST_IN_LINEUP]; // NULL where a job lacks it
    double figures[MOST_IN_LINEUP];    // NaN unless it is one number, or the top of a range
    int direction;                     // 1 if more is better, -1 if less is, else 0
    bool differs;
} LineupRow;

typedef struct {
    GArray *columns; // Measurement
    GPtrArray *titles;
    GArray *rows;   // LineupRow, in the order of sections
    GArray *blocks; // LineupRow: the kinds of layer whose costs differ most
    guint baseline;
    double threshold;
    GPtrArray *held; // owns the Reports
    GStringChunk *strings;
    guint contests[MOST_IN_LINEUP]; // see contest.h
} Lineup;

// `columns` is an array of Measurement. Fails with fewer than two, or too many. They are a set if
// they are all that a folder or a tree holds.
Lineup *lineup_new(const GArray *columns, bool is_set, double threshold, GError **error);
void lineup_free(Lineup *lineup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lineup, lineup_free)

static inline const Measurement *lineup_column(const Lineup *lineup, guint index) {
    return &g_array_index(lineup->columns, Measurement, index);
}

// The baseline or, for a column of another contest, the first of that contest.
guint lineup_baseline_of(const Lineup *lineup, guint index);
// A column against its baseline.
Judgement lineup_judge(const Lineup *lineup, guint index);
// Of those that can be compared with that baseline; NO_INDEX if no other can, or if one that
// cannot may be faster.
guint lineup_fastest(const Lineup *lineup, guint baseline);
// Whether no other column of its contest has a better figure, and some have a worse.
bool lineup_is_best(const Lineup *lineup, const LineupRow *row, guint index);
