// Finds the fewest facets that explain groups of changes. It takes the strongest group, divides
// its effect out, and looks again, so that no device is blamed for a model.
#pragma once

#include "core/incident/case.h"

typedef struct {
    Facets scope;
    GArray *moved; // indices of cases
    guint of;      // how many cases the scope has
    double effect; // the median of what was left of their changes
    guint falls;   // where only some cases moved, how many went as far the other way
    bool is_rest;  // the cases that moved and that no other group explains
} Group;

typedef struct {
    const GArray *cases;
    double least;    // the smallest change that counts
    int direction;   // 1 to look for rises, -1 for falls
    bool is_yes_no;  // changes are 1 or 0
    bool takes_lone; // any case that is left is a group
} Question;

// An array of Group, the strongest first.
GArray *groups_search(Question question);
