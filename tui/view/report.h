// One report, part by part. A part that the report lacks is a table without rows.
#pragma once

#include "core/layers/cost.h"
#include "core/report/report.h"
#include "tui/view/table.h"

// "jpern3o8g · passed · 2026-04-18 08:46 · ...", and its warnings.
Table *summary_view(const Report *report);
Table *inputs_view(const Report *report);
Table *stages_view(const Report *report);
Table *options_view(const Report *report);
Table *runs_view(const Report *report);
// The refused nodes, warnings and errors of its runtime log.
Table *log_messages_view(const Report *report);
// The whole report, one fact a line.
Table *facts_view(const Report *report, bool with_path);

// A stage's figure as stated, with the likely one beside it if the page is mis-scaled.
void add_stage_time(Line *line, Role role, const Report *report, StageKind kind);
void add_stage_memory(Line *line, Role role, const Report *report, StageKind kind);

// For a job of several files, a line for each with the facts that it gave. If `brief`, the most
// exact file is left out, and lines are cut, not wrapped.
void add_origins(Table *notes, const Report *report, bool brief);
