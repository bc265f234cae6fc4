// The tables of a page: one of stages, and one of settings for each part of the runtime.
// Cells are parted by "|" as saved, or by tabs or wide gaps as a browser copies them.
#pragma once

#include "core/report/report.h"

typedef struct {
    enum { TABLE_NONE, TABLE_STAGES, TABLE_SETTINGS } kind;
    const char *heading;
    guint columns;
    bool closed_rows; // its rows end in "|", so one that does not was cut
    bool cut;
    bool saw_settings;
    Stage stages[STAGE_COUNT];
    Quantity median;
    bool in_inference; // a signed-in page spreads that row over several lines
} PageTables;

void page_tables_init(PageTables *tables);

// A row such as |---|---|.
bool page_is_table_rule(const char *line);

// Starts a table if `line` is a header. `next` is the line below it.
bool page_tables_start(PageTables *tables, Report *report, const char *line, const char *next);

// False when the line is no row of the current table.
bool page_tables_add(PageTables *tables, Report *report, const char *line, bool last_line);
