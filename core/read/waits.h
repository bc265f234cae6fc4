// The client prints "Waiting for profile job (ID)", and a script then prints that job's result.
#pragma once

#include "core/read/reading.h"

typedef struct {
    guint line, end; // a result between these lines may be its job's
    Label id;        // empty for a compile job or the like
    bool is_inference;
} Wait;

// An array of Wait. A job that fails prints no result, so this adds its report.
GArray *waits_read(Reading *reading);

// How far one reader's results have come. It starts as zero.
typedef struct {
    const Wait *wait; // that the last of them followed
    Report *doubted;  // it took an id while an earlier job still had no result
} Answers;

// The first result after a wait takes its id. But after two waits, two results may be in any order.
void answers_add(Answers *answers, const Reading *reading, Report *report, bool is_inference);

bool line_is_wait(const char *line);
