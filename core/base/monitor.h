// How a caller watches and stops a load. Loads block; a screen runs them on a thread of its own.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Monitor Monitor;
struct Monitor {
    // Both are optional, and called on the loading thread.
    void (*progress)(Monitor *monitor, size_t done, const char *noun);
    void (*partial)(Monitor *monitor,
                    gpointer result); // takes a result made from what is read so far
    gint cancelled;
    gint64 next_progress, next_partial, partial_started;
};

void monitor_cancel(Monitor *monitor);
bool monitor_cancelled(Monitor *monitor);

// Passes progress on, ten times a second at most.
void monitor_advance(Monitor *monitor, size_t done, const char *noun);

// Whether to make a partial result now. They are spaced so as to cost a small share of the load.
bool monitor_wants_partial(Monitor *monitor);
void monitor_publish(Monitor *monitor, gpointer result);
