// A command's result, printed in one of the formats.
#pragma once

#include "core/compare/comparison.h"
#include "core/compare/lineup.h"
#include "core/gate/gate.h"
#include "core/history/series.h"
#include "core/incident/incident.h"
#include "core/layers/layer_diff.h"
#include "tui/style/theme.h"
#include "tui/view/jobs.h"

typedef enum {
    RESULT_LIST,
    RESULT_SHOW,
    RESULT_DIFF,
    RESULT_LOG,
    RESULT_OVERVIEW,
    RESULT_COMPARE
} ResultKind;

typedef struct {
    ResultKind kind;
    const GArray *problems;
    const Gate *gate; // NULL without a gate
    bool all;
    const Grouping *layers; // NULL unless they were asked for
    // Of a list or show:
    const Collection *collection;
    const GPtrArray *reports;
    double mine_us; // the user's own time, or 0
    // Of a list:
    const JobList *jobs;
    const GPtrArray *listings;
    const Pivot *pivot; // NULL without --by
    bool explain;
    // Of an overview, with the list's catalogue:
    const Models *models;
    // Of compare:
    const Lineup *lineup;
    // Of a diff or a log:
    const Incidents *incidents;
    // Of a diff:
    const Comparison *comparison;
    SortOrder order;
    // Of a log:
    const History *history;
    const GPtrArray *series;
} Result;

typedef struct {
    int width;          // or ANY_WIDTH
    const Theme *theme; // NULL for no escape codes
    int colours;
} Paper;

typedef struct {
    const char *name;
    void (*print)(GString *out, const Result *result, const Paper *paper);
    bool uses_views;
    bool is_complete; // otherwise problems and failures go to standard error
} OutputFormat;

extern const OutputFormat OUTPUT_FORMATS[];
// NULL when there is none of that name.
const OutputFormat *output_format_named(const char *name);

void print_text(GString *out, const Result *result, const Paper *paper);
void print_markdown(GString *out, const Result *result, const Paper *paper);
void print_json(GString *out, const Result *result, const Paper *paper);
void print_csv(GString *out, const Result *result, const Paper *paper);

// The tables that text and Markdown print, with at most `limit` rows under a heading. The
// problems come last.
typedef struct {
    GPtrArray *tables;
    GPtrArray *trees; // CostTree, which the tables borrow
} Sheet;
Sheet sheet_new(const Result *result, int width, guint limit);
void sheet_clear(Sheet *sheet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, sheet_clear)

// The result's pairs in its order.
GPtrArray *result_pairs(const Result *result);

void text_add_line(GString *out, const Line *line, const Paper *paper);
// With `fold`, tables go inside <details>.
void markdown_add_tables(GString *out, const GPtrArray *tables, bool fold);
