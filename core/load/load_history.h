// History from a git repository or, outside one, from a folder of dated reports.
#pragma once

#include "core/base/error.h"
#include "core/base/monitor.h"
#include "core/history/series.h"
#include "core/load/argument.h"

typedef struct {
    char **words; // [REV or REV..REV] [PATH...]
    double threshold;
    const char *since; // an ISO date, or NULL
    const char *model; // in lower case; if given, other models may be left out
} HistoryRequest;

// Whether the request is about a git repository.
bool history_is_in_repo(const HistoryRequest *request);

// Partial results are Histories.
History *load_history(const HistoryRequest *request, Monitor *monitor, GError **error);

// The history of the current repository from one revision to another or, for NULL, to the work
// tree. NULL if there is none.
History *load_history_between(const char *from, const char *to, double threshold);

// Reads the whole report behind a point again. It must not outlive the history.
Report *load_point(const History *history, const Point *point, GError **error);
