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

// The key of the one cell that a line "Waiting for profile job (ID)" becomes.
#define AWAITED_KEY "profile job"

// An object or a list. The row borrows from `value` and from `strings`.
Row json_to_row(const cJSON *value, GStringChunk *strings);

// A notebook's Markdown and what its cells printed, each on the line that it has in the file.
char *notebook_text(const cJSON *cells);

// Gets what was printed, and the id of the job that the lines above it waited for, or NULL.
typedef void (*PrintedSink)(Reading *reading, const cJSON *documents, const char *job_id);
void printed_parse(Reading *reading, PrintedSink take);
