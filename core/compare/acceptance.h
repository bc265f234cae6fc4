// The changes that [accept] in the settings lets pass a gate. Each function gives the reason that
// the settings state, or NULL if the change is not accepted.
#pragma once

#include "core/compare/pair.h"
#include "core/history/series.h"
#include "core/incident/suspect.h"

// A total is accepted with any of its parts.
const char *acceptance_by_id(const Report *job);
// By its id, by the commit that added it, or by one after `from` that changed its model.
const char *acceptance_of_point(Commits *commits, const char *from, const Point *point);

// What tells whether a commit between the sides accepts a change.
typedef struct {
    const GArray *rules;
    const History *history; // from A to B, or NULL
    Commits *commits;
} Between;

const char *acceptance_of_pair(const Between *between, const Pair *pair);
