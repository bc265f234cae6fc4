// The grammars. Each gives the one form, and knows nothing of jobs.
#pragma once

#include "core/read/syntax/form.h"
#include "core/read/syntax/json_text.h"

// These add grids to the document.
void csv_parse_grid(Reading *reading, Document *document);
void markdown_parse(Reading *reading, Document *document);

// The table that starts at `start`, which is on `line`. Returns what follows it.
const char *html_parse(Reading *reading, Document *document, const char *start, guint line,
                       const Caption *caption);

// Columns under a rule, and blocks of "key: value". Call it after markdown_parse, for the headings.
void text_parse(Document *document, const GPtrArray *lines);

// An object or a list. The row borrows from `value` and from `strings`.
Row json_to_row(const cJSON *value, GStringChunk *strings);

// A notebook's Markdown and what its cells printed, each on the line that it has in the file.
char *notebook_text(const cJSON *cells);

// JSON and Python dicts amid other text. The sink gets each as a list of one document.
typedef void (*PrintedSink)(Reading *reading, const cJSON *documents);
void printed_parse(Reading *reading, PrintedSink take);
