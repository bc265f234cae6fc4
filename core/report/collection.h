// The reports that some arguments held, and what went wrong on the way.
#pragma once

#include "core/report/report.h"

typedef enum {
    PROBLEM_NOTE,     // worth saying, and no more
    PROBLEM_BROKEN,   // a report file that cannot be read: it fails a gate
    PROBLEM_MISTAKEN, // a side is likely not the one that was meant: it fails any gate
    PROBLEM_FATAL,    // something that the user named cannot be read
} Severity;

typedef struct {
    Severity severity;
    char *path, *message;
} Problem;

GArray *problems_new(void);
void problems_add(GArray *problems, Severity severity, const char *path, const char *message);
void problems_extend(GArray *problems, const GArray *more);
bool problems_reach(const GArray *problems, Severity severity);

typedef struct {
    GPtrArray *reports;
    GArray *problems;       // Problem
    GPtrArray *passed_over; // the inner paths of files that hold no report
    GArray *left_out;       // Problem: why each of those, and each ignored file, gave none
    bool is_set;            // it came from a folder or a tree
    // Sets the commits in lists of its Jobs. NULL if they cannot be in git.
    void (*find_commits)(const GPtrArray *groups);
} Collection;

Collection *collection_new(void);
Collection *collection_of(const Report *report);
Collection *collection_copy(const Collection *collection);
void collection_free(Collection *collection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Collection, collection_free)

// One file of one report, as opposed to a set that happens to hold one.
static inline bool collection_is_one_report(const Collection *collection) {
    return !collection->is_set && collection->reports->len == 1;
}
