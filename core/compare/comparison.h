// Two collections, paired and summed up: everything that a diff shows.
#pragma once

#include "core/compare/overview.h"

typedef struct {
    Collection *a, *b;
    Pairing *pairing;
    Overview *overview;
    GArray *problems; // Problem, of both sides
} Comparison;

// Takes both collections.
Comparison *comparison_new(Collection *a, Collection *b, const Query *query, double threshold);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)

// Whether there is no diff to show. If so, adds the reasons to a list of Problems.
bool comparison_find_trouble(const Comparison *comparison, GArray *trouble);
