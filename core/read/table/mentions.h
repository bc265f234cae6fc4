// Profile jobs that a document names outside its tables, as in "Details: [encoder profile](URL)".
// Each belongs to a table nearby, and then to the row that its label points to.
#pragma once

#include "core/read/table/ids.h"

// Maps each Grid that has any to its array of Mention, which borrows from the lines.
GHashTable *mentions_by_grid(const Document *document, const GPtrArray *lines);

// For each row, its Mention or NULL. Free the array with g_free.
const Mention **mentions_of_rows(const GArray *mentions, const Row *rows, guint count);
