// The commits that lie between the jobs of a diff, whatever revisions were named.
#pragma once

#include "core/compare/comparison.h"
#include "core/incident/suspect.h"

// Some jobs that changed together. A list is empty on the side that lacks them.
typedef struct {
    GPtrArray *before, *after; // Report
    Interval interval;
} Change;

GArray *change_list_new(void);
Change *change_list_add(GArray *changes);

// Gives each Change the commits after the newest that added a job of A, up to the oldest that added
// one of B. Where git does not tell, the side's own revision stands in. Many are found as fast as
// one.
void intervals_find(const Comparison *comparison, GArray *changes);
Interval interval_of_pair(const Comparison *comparison, const Pair *pair);
