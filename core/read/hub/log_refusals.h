// Finds the nodes that the NPU would not take, among the lines of a runtime log.
#pragma once

#include "core/report/report.h"

typedef struct {
    Report *report;
    GArray *attempt;    // Refusal: those since the model last began to load
    GHashTable *names;  // of the report's refusals
    const char *reason; // a recent message that may explain the next one
    guint lines_since_reason;
} LogRefusals;

LogRefusals log_refusals_start(Report *report);
// Whether the message refuses a node. It must last until the next few have been read.
bool log_refusals_read(LogRefusals *refusals, const char *message);
// Adds the nodes of one attempt to load the model to the report, each once.
void log_refusals_end_attempt(LogRefusals *refusals, bool is_cut_short);
void log_refusals_clear(LogRefusals *refusals);
