// Filters such as `whisper device:S24 runtime=onnx|tflite !proxy time<5ms`.
#pragma once

#include "core/base/error.h"
#include "core/query/field.h"

typedef struct Query Query;

// An open quote runs to the end, so that a filter works while it is being typed.
Query *query_parse(const char *text, GError **error);
void query_free(Query *query);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Query, query_free)

// NULL is the query that accepts everything, here and below.
bool query_is_empty(const Query *query);

// The query without its comparisons, such as `time<5ms`; NULL if it has none. It must not outlive
// the query.
Query *query_without_figures(const Query *query);

// The one name, in lower case, that a job must have to pass; or NULL.
const char *query_only_name(const Query *query);

// A report's fields, prepared for matching. Such texts can be joined: then one of them must match.
char *search_text(const Report *report);
char *search_text_of_all(const GPtrArray *reports);

// Shows the query the jobs that it will choose from. A word such as `a|b` or `!a` that one of them
// has as it stands is then taken as plain text.
void query_meet(const Query *query, const char *search);
void query_meet_all(const Query *query, const GPtrArray *reports);

bool query_matches(const Query *query, const char *search);
bool query_accepts(const Query *query, const Report *report);

// Fails if it names a field that none of the Reports has.
bool query_check(const Query *query, const GPtrArray *reports, GError **error);
