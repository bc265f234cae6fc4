// A load on a thread of its own. It hands over results as it goes, and wakes the main loop.
#pragma once

#include "core/base/monitor.h"
#include "core/base/text.h"

typedef struct {
    gpointer (*load)(gconstpointer request, Monitor *monitor, GError **error);
    // Makes a result of a partial one, on the loading thread. NULL if they are of no use.
    gpointer (*adopt)(gpointer partial);
    GDestroyNotify free_result;
} TaskKind;

typedef struct Task Task;

// Borrows the request. A byte is written to `wake` whenever there is news.
Task *task_start(const TaskKind *kind, gconstpointer request, int wake);
// Cancels it, and waits.
void task_free(Task *task);

typedef struct {
    gpointer result; // the newest not yet taken, or NULL; the caller's to free
    GError *error;   // likewise
    bool done;
    Label progress;
} TaskNews;

TaskNews task_take(Task *task);
