// The first step from versions to series: the unbroken stay of one job's place in one file.
#pragma once

#include "core/history/ledger.h"

#define STILL_THERE G_MAXINT

typedef struct Stint Stint;
struct Stint {
    GPtrArray *points;   // Point, oldest first; an unchanged job is there once
    const Point *latest; // its newest sighting
    int born, gone;      // the orders of revisions
    bool asked_for;
    Stint *previous, *next; // in its series
    Stint *absorbed_by;     // it is the same job, moved or renamed
};

// Also adds a Problem for each version that leaves a gap.
GPtrArray *stints_find(const Ledger *ledger, GArray *problems);

// stint_links.c: joins stints into series, through `previous` and `next`.
void stints_link(GPtrArray *stints);

// stint_join.c: one stint with the points of `first` and of all that follow it.
Stint stints_join(const Stint *first);

void stint_add_point(Stint *stint, const Point *point);

static inline int point_order(const Point *point) {
    return point->version->revision->order;
}
