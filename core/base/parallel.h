#pragma once

#include <glib.h>

// Calls `work` on each item, sharing a long list among the processors.
void parallel_for_each(const GPtrArray *items, GFunc work, gpointer data);
