// Stretches: the pieces that series are made of. The jobs of a stretch were all set up alike.
#pragma once

#include "core/job/configuration.h"
#include "core/job/job.h"

typedef struct Stretch Stretch;
struct Stretch {
    GPtrArray *jobs; // by the revision that added them
    const Job *first, *last;
    PlainConfiguration config;
    int first_added, last_added; // copied from those two, which lie far apart in memory
    int removed;                 // when the last of its jobs went
    int first_overwrite;         // when one of its jobs first overwrote another; else STILL_THERE
    gint64 first_day, last_day;  // that its jobs state; 0 if none does
    Key fields;                  // as in its setup
    bool has_renamed_job;

    Stretch *previous, *next;     // in its series
    const Stretch *before_rename; // if its model was renamed, a stretch under the old name
    const char *matched_by;       // what ties it to the previous one
    int nearness;                 // to the previous one
};

// A list of Stretch, by the revision that added their first job. Merged Jobs are left out.
GPtrArray *stretches_find(const GPtrArray *jobs);
