// The diff of two sets: what it comes to, where the changes concentrate, and every pair.
#pragma once

#include "core/compare/comparison.h"
#include "core/query/sort.h"
#include "tui/view/table.h"

Table *overview_view(const Comparison *comparison);
// A node's item is its Hotspot, and its kind the SpotKind.
Table *hotspots_view(const Comparison *comparison);
// The filter that leaves a hotspot's pairs.
char *hotspot_filter(const Hotspot *spot, SpotKind kind);

typedef enum { SET_OTHER, SET_PAIR, SET_REPORT, SET_CANDIDATE } SetNodeKind;

typedef struct {
    const Query *query;
    SortOrder order;
    guint limit; // rows under each heading
    bool all;    // unchanged pairs too
} PairList;

// Items are PairRows and Reports, as the kind tells.
Table *pairs_view(const Comparison *comparison, PairList list);
