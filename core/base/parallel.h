#pragma once

#include <glib.h>

// Calls `work` on each item, sharing the list among the processors. They take `share` items at a
// time, so a list no longer than that starts no thread.
void parallel_for_each(const GPtrArray *items, guint share, GFunc work, gpointer data);

// The share that is worth a thread's while, for items that hold so many jobs in all.
guint share_by_jobs(const GPtrArray *items, guint jobs);
