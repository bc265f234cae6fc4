#include "core/base/monitor.h"

enum { FIRST_PARTIAL_MS = 15, PARTIAL_MS = 200, PROGRESS_MS = 100, WORK_PER_PARTIAL = 8 };

void monitor_cancel(Monitor *monitor) {
    g_atomic_int_set(&monitor->cancelled, true);
}

bool monitor_cancelled(Monitor *monitor) {
    return g_atomic_int_get(&monitor->cancelled);
}

void monitor_advance(Monitor *monitor, size_t done, const char *noun) {
    gint64 now = monitor->progress ? g_get_monotonic_time() : 0;
    if (!monitor->progress || now < monitor->next_progress)
        return;
    monitor->next_progress = now + PROGRESS_MS * G_TIME_SPAN_MILLISECOND;
    monitor->progress(monitor, done, noun);
}

bool monitor_wants_partial(Monitor *monitor) {
    if (!monitor->partial || monitor_cancelled(monitor))
        return false;
    monitor->partial_started = g_get_monotonic_time();
    if (!monitor->next_partial)
        monitor->next_partial =
            monitor->partial_started + FIRST_PARTIAL_MS * G_TIME_SPAN_MILLISECOND;
    return monitor->partial_started >= monitor->next_partial;
}

void monitor_publish(Monitor *monitor, gpointer result) {
    monitor->partial(monitor, result);
    gint64 now = g_get_monotonic_time();
    monitor->next_partial = now + MAX(PARTIAL_MS * G_TIME_SPAN_MILLISECOND,
                                      WORK_PER_PARTIAL * (now - monitor->partial_started));
}
