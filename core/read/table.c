#include "core/read/table.h"

#include "core/read/blank_cells.h"
#include "core/read/cell.h"
#include "core/read/decimals.h"
#include "core/read/figures.h"
#include "core/read/joint_columns.h"
#include "core/read/mapping.h"
#include "core/read/parallel.h"
#include "core/read/record_device.h"
#include "core/read/record_job.h"
#include "core/read/reshape.h"
#include "core/read/table_header.h"
#include "core/read/time_hint.h"
#include "core/read/words.h"

typedef struct {
    Reading *reading;
    guint sure;           // rows that are surely jobs
    guint failed;         // rows that failed on a device of AI Hub
    char *hint;           // for the first row that has a time but is no job
    bool hint_has_device; // that row names one of AI Hub's
    bool has_stages;      // a note says that rows were taken for stages
    LeftOut left_out;
} Tally;

// Its heading has one of these words, and besides only "name" or "type".
static bool is_column_of(const Cell *cell, const char *list) {
    g_autoptr(GPtrArray) words = words_split(cell->heading->text);
    guint count = words_count_among(words, list);
    return count && count + words_count_among(words, "name type") == words->len &&
           !cell_is_blank(cell->text);
}

// A total, a change, a layer or a stage has a time, but is no run of a model. Where that
// is only likely, `doubted` gets the cell that suggests it.
static bool is_no_run(const Record *record, const Cell **doubted) {
    const Cell *time = record_time(record).cell;
    FOR_EACH (const Cell, cell, record->cells)
        if (!time && (holds_time(cell->heading->holds) || cell->heading->holds == HOLDS_RESULT))
            time = cell;
    if (!time || record->ids.count)
        return false;
    // "Stage | Latency" may list the stages of a project, each with its own run.
    bool is_vague = time->heading->rank <= 1;
    FOR_EACH (const Cell, cell, record->cells) {
        Holds holds = cell->heading->holds;
        bool is_first = cell == &g_array_index(record->cells, Cell, 0);
        bool is_label =
            holds == HOLDS_NAME || holds == HOLDS_COMPONENT || (is_first && holds < HOLDS_JOB);
        if (is_label &&
            (label_is_derived(cell->text) || (is_vague && label_is_other_stage(cell->text))))
            return true;
        if (time->heading->setting || (holds && holds != HOLDS_KIND && holds != HOLDS_UNITS))
            continue;
        if ((is_first || is_vague) && is_column_of(cell, "layer op operator operation node kernel"))
            return true;
        if (!is_column_of(cell, "stage step phase"))
            continue;
        if (label_is_other_stage(cell->text))
            return true;
        if (is_vague && !record_names_device(record) && !record->best[HOLDS_NAME]) {
            *doubted = cell;
            return true;
        }
    }
    return false;
}

static bool add_if_job(Tally *tally, const Record *record) {
    Likelihood likelihood = record_is_job(tally->reading, record);
    record_note_rival_ids(tally->reading, record);
    if (!likelihood && !tally->hint) {
        tally->hint = record_job_hint(tally->reading, record);
        tally->hint_has_device =
            tally->hint && !record_has_time(record) && record_names_device(record);
    }
    if (!likelihood) {
        left_out_add(&tally->left_out, record);
        return false;
    }
    Report *report = reading_add(tally->reading, FORMAT_SUMMARY);
    record_fill(tally->reading, record, report);
    tally->sure += likelihood == SURE_JOB;
    tally->failed += report->status == STATUS_FAILED && record_names_device(record);
    return true;
}

static void read_record(Tally *tally, Record *record) {
    const Cell *doubted = NULL;
    if (is_no_run(record, &doubted)) {
        if (doubted && !tally->has_stages && record_device_above(record)) {
            g_autofree char *hint = record_stage_hint(tally->reading, doubted);
            reading_note(tally->reading, PROBLEM_NOTE, "line %u: %s", record->line, hint);
            tally->has_stages = true;
        }
        return;
    }
    // The first column says what a row is, unless it counts the rows or is known to hold more.
    const Cell *first = record->cells->len ? &g_array_index(record->cells, Cell, 0) : NULL;
    const Caption *around = record->caption;
    Caption label = {first ? first->text : "", CAPTION_LABEL, around};
    bool is_label = first && !first->heading->holds;
    record->caption = is_label ? &label : around;

    g_autoptr(GPtrArray) variants = record_split(record);
    bool has_variants = false;
    FOR_EACH_PTR (const Record, variant, variants)
        has_variants |= add_if_job(tally, variant);
    if (!has_variants)
        add_if_job(tally, record);
    record->caption = around;
}

static void read_row(Tally *tally, Record *record, const Grid *grid, const GridRow *row,
                     const GArray *headings) {
    const Cell *cells = grid_cells(grid, row);
    g_array_set_size(record->cells, 0);
    for (guint i = 0; i < MIN(row->count, headings->len); i++)
        ARRAY_ADD(record->cells, Cell, &g_array_index(headings, Heading, i), cells[i].text,
                  cells[i].link, cells[i].is_repeated);
    record->line = row->line;
    record_index(record);
    record_name_its_value(tally->reading, record);
    guint count = parallel_count(record);
    if (!count)
        read_record(tally, record);
    for (guint i = 0; i < count; i++) {
        g_autoptr(GArray) own = ARRAY_OF(Cell);
        parallel_take(record, i, count, own, grid->strings);
        Record one = *record;
        one.cells = own;
        record_index(&one);
        read_record(tally, &one);
    }
}

static void read_rows(Tally *tally, const Grid *grid, GArray *headings, const Caption *caption) {
    g_autoptr(GArray) cells = ARRAY_OF(Cell);
    Record record = {cells, .caption = caption, .month_first = adapt_to_scorecard(headings)};
    Caption head = {"", CAPTION_HEADING, caption};
    bool is_grouped = grid_has_groups(grid);
    Holds first = headings->len ? g_array_index(headings, Heading, 0).holds : HOLDS_NOTHING;
    for (guint i = 1; i < grid->rows->len && tally->reading->reports->len <= LIMIT_JOBS; i++) {
        bool is_lone = grid_has_lone_cell(grid, i);
        if (is_lone && may_head_rows(grid_text(grid, i, 0), first, is_grouped)) {
            head.text = grid_text(grid, i, 0);
            record.caption = &head;
            continue;
        }
        record.caption = is_lone && is_grouped ? caption : record.caption;
        read_row(tally, &record, grid, grid_row(grid, i), headings);
    }
}

void grid_read(Reading *reading, Grid *grid, const Caption *caption) {
    if (grid->too_large)
        reading_note(reading, PROBLEM_BROKEN,
                     "line %u: a table has more than %s rows, %s columns or %s cells",
                     grid_row(grid, 0)->line, format_count(LIMIT_JOBS).text,
                     format_count(LIMIT_COLUMNS).text, format_count(LIMIT_CELLS).text);
    if (grid->too_large || grid->rows->len < 2)
        return;
    char **kept_hint = &grid->hint;
    g_auto(Grid) joined = grid_join_headers(reading, grid);
    grid = joined.rows ? &joined : grid;
    g_auto(Grid) turned = grid_turn(reading, grid);
    grid = turned.rows ? &turned : grid;
    g_auto(Grid) split = grid_split_statistics(grid);
    grid = split.rows ? &split : grid;
    if (grid->rows->len < 2)
        return;
    g_autoptr(GArray) headings = grid_read_header(reading, grid, caption);
    grid_settle_decimals(grid, headings);
    grid_repeat_blank_cells(grid, headings);
    Tally tally = {reading};
    guint first = reading->reports->len;
    read_rows(&tally, grid, headings, caption);
    // Rows that only say "failed" are jobs only in a table of jobs.
    if (!tally.sure && !grid->follows_jobs) {
        g_ptr_array_set_size(reading->reports, (gint)first);
        tally.left_out.failures = tally.failed;
    }
    left_out_finish(&tally.left_out, reading);
    if (tally.sure)
        note_newer_times(reading, headings, grid_row(grid, 0)->line);
    g_autofree char *hint = tally.hint;
    if (!hint || tally.sure)
        return;
    // Only a device shows, without the rest of the file, that the table is about AI Hub.
    if (grid->follows_jobs || (tally.hint_has_device && !reading->reports->len))
        reading_note(reading, PROBLEM_NOTE, "line %u: %s", grid_row(grid, 0)->line, hint);
    else
        *kept_hint = g_strdup_printf("line %u: %s", grid_row(grid, 0)->line, hint);
}
