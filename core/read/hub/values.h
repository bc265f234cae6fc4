// Values as AI Hub's own formats spell them.
#pragma once

#include "core/report/report.h"

// Keeps a line that fits nowhere, and warns of it.
void report_add_stray(Report *report, guint line_number, const char *line);

void report_set_runtime(Report *report, const char *spelling);

// Reads "NPU 374 CPU 12", "NPU (92 ops)", "NPU: 586" or "NPU (1233),CPU (2) | Total (1235)".
bool report_read_placement(Report *report, const char *text);

// A date that is not understood is kept as text, with a warning.
void report_set_completed(Report *report, const char *text);

// The same, where `text` is already parsed.
void report_set_date(Report *report, const char *text, Date date);
