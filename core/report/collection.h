// The reports that some arguments held, and what went wrong on the way.
#pragma once

#include "core/report/report.h"

typedef enum {
    PROBLEM_HINT,     // only --explain says it
    PROBLEM_NOTE,     // worth saying, and no more
    PROBLEM_UNREAD,   // it may be a result, and is not read: a gate cannot judge it if it is new
    PROBLEM_BROKEN,   // a report file or a row that cannot be read: it fails a gate
    PROBLEM_MISTAKEN, // a side is likely not the one that was meant: it fails any gate
    PROBLEM_FATAL,    // something that the user named cannot be read
} Severity;

typedef struct {
    Severity severity;
    char *path, *message;
    char *inner_path, *file; // as in a Report; NULL unless it is about a file's content
    guint line;
    Key content; // a digest of what it is about, which stays the same if that only moves
    char job_id[JOB_ID_LENGTH + 1]; // it is no problem if this job is read elsewhere
    bool lacks_device;              // it is about times that only a device would make jobs
} Problem;

GArray *problems_new(void);
Problem *problems_add(GArray *problems, Severity severity, const char *path, const char *message);
void problems_add_copy(GArray *problems, const Problem *problem);
void problems_extend(GArray *problems, const GArray *more);
// Its message after its path, unless the message starts with that.
char *problem_text(const Problem *problem);
bool problems_reach(const GArray *problems, Severity severity);

typedef struct {
    GPtrArray *reports;
    GPtrArray *quotes;      // the Reports of the rows that are quotes, stale ones too
    GArray *problems;       // Problem
    GPtrArray *passed_over; // the inner paths of files that hold no report
    GArray *left_out;       // Problem: the hints, such as why each of those gave none
    GArray *ignored; // Problem: the files that the settings leave out, each with the pattern as its
                     // message
    bool is_set;     // it came from a folder or a tree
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
