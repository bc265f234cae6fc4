// Rewrites Markdown so that md4c finds the tables that GitHub shows.
#pragma once

#include "core/base/each.h"

// A line that the parsed text has and the file does not, or the reverse.
typedef struct {
    gsize offset; // in the parsed text
    bool is_added;
} Shift;

// GitHub needs no blank line between a table and the text around it, and lets a rule have single
// dashes. md4c wants blank lines and three dashes. Some editors also put a blank line after every
// line. A table that is commented out is dropped.
// Adds a Shift to `shifts` for each line that is added or dropped.
GString *loosen_tables(const char *text, size_t length, GArray *shifts);
