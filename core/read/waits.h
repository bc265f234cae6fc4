// The client prints "Waiting for profile job (ID)", and a script then prints that job's result.
#pragma once

#include "core/read/reading.h"

typedef struct {
    guint line, end;     // a result between these lines may be its job's
    Label id;            // empty for a job that has no result, such as a compile job
    const char *failure; // what follows FAILED on the line `end`, or NULL
    bool ends_section;   // a heading or a closing fence stands on that line
} Wait;

bool line_is_wait(const char *line);

// An array of Wait, which borrows from the lines.
GArray *waits_find(const GPtrArray *lines);

// Gives results the ids of the reading's waits, and adds the jobs that failed. The reports must be
// in the order of their lines.
void waits_settle(Reading *reading);
