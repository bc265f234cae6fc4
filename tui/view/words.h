// How figures and findings are worded, wherever they appear.
#pragma once

#include "core/compare/cause.h"
#include "core/compare/verdict.h"
#include "core/gate/gate.h"
#include "core/job/configuration.h"
#include "core/query/field.h"
#include "core/query/telling.h"
#include "core/report/collection.h"
#include "tui/view/table.h"

Role verdict_role(Verdict verdict);
// "1.42× slower", "same", "failed"
Label format_judgement(Judgement judgement);
void add_judgement(Line *line, Judgement judgement);

// "trocr · decoder"
void add_model(Line *line, const Configuration *config);
// With a "?" after it if it is inferred.
void put_fact(Row *row, guint column, const char *text, bool inferred);
// `telling` may be NULL.
void add_telling_fields(Line *line, const TellingFields *telling, const Report *report);
// Fills four columns from `first` on: model, precision, device and runtime.
void put_configuration(Row *row, guint first, const Report *report);
// clang-format off
#define CONFIGURATION_COLUMNS                                                                           \
    {"Name", .least = 30, .cut = CUT_MIDDLE},                                                      \
    {"Precision", .least = 9, .spare = 2},                                                         \
    {"Device", .least = 12, .cut = CUT_DEVICE, .ends_cursor = true},                               \
    {"Runtime", .least = 11, .spare = 1}
// clang-format on

// Keeps those of the four columns without which some of the Reports would look alike, and lets a
// device that all share go first.
void keep_rows_apart(Table *table, guint first, const GPtrArray *reports);

// The inference time, or why there is none.
void add_measurement(Line *line, const Measurement *measurement);
void add_report_timing(Line *line, const Report *report);
// "3 repeats, 10.0–11.5 ms", or nothing for a single job.
Label format_repeats(const Measurement *measurement);
// Its first metric, after a "~" if it was measured on another device.
void add_accuracy(Line *line, const Report *report);
// "37.3 mAP, measured on Samsung Galaxy S25; 44.4 before conversion"
void add_accuracy_in_full(Line *line, const Accuracy *accuracy);
void add_placement(Line *line, Placement placement);
// The most telling cause, and how many more there are.
void add_first_cause(Line *line, const GArray *causes);
// "2026-04-18 08:46"
Label format_date(const char *iso);

// "Slower · 12", as a node of depth 0.
void add_heading(Table *table, Role role, const char *title, size_t count, bool folded);
// Says that `count` rows are not printed.
void add_left_out(Table *table, guint8 depth, size_t count);

void add_problem(Line *line, const Problem *problem);
// Adds a line for each problem, and returns `notes`.
Table *with_problems(Table *notes, const GArray *problems);
Table *problems_view(const GArray *problems);
// "! 2 notes" for a frame, if there are any.
void add_note_count(Line *title, const GArray *problems);
