// From a whole file to its tables.
#include "core/read/syntax/syntax.h"
#include "core/read/table/blocks.h"
#include "core/read/table/cell.h"
#include "core/read/table/mentions.h"
#include "core/read/table/sheet.h"

static GHashTable *devices_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void tables_read_json(Reading *reading, const cJSON *documents) {
    g_autoptr(GHashTable) devices = devices_new();
    g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
    Extractor extractor = {reading, .is_json = true, .digest = 1, .devices = devices};
    extractor_open(&extractor, RANK_DATA);
    for (const cJSON *document = documents->child; document && reading->reports->len <= LIMIT_JOBS;
         document = document->next) {
        g_auto(Row) row = json_to_row(document, strings);
        extractor_add_row(&extractor, &row);
    }
    extractor_close(&extractor);
}

// A printed id with nothing beside it is more often a compile job's than a result.
void tables_read_printed(Reading *reading, const cJSON *documents) {
    guint first = reading->reports->len;
    tables_read_json(reading, documents);
    for (guint i = reading->reports->len; i-- > first;) {
        const Report *report = reading->reports->pdata[i];
        if (!report->status && !report->warnings->len && !known(report_timing(report).time.value))
            g_ptr_array_remove_index(reading->reports, i);
    }
}

void tables_read_csv(Reading *reading) {
    g_auto(Document) document = document_new();
    g_autoptr(GHashTable) devices = devices_new();
    csv_parse_grid(reading, &document);
    grid_read(reading, &(Whole){""}, devices, document.grids->pdata[0], RANK_DATA, NULL);
}

static guint last_line(const Grid *grid) {
    return grid->rows->len ? ARRAY_LAST(grid->rows, Row)->line : 0;
}

// Nothing says what a time in prose is, or of which model. But it must not be lost without a word.
static void note_loose_time(Reading *reading, const char *line, guint number, GHashTable *noted) {
    enum { LONGEST_LINE = 2000 };
    Ids ids = {0};
    if (strchr(line, 'j') && strlen(line) < LONGEST_LINE && text_has_time(line))
        ids_add(&ids, &(Cell){.text = line}, NULL);
    if (!ids.count || !g_hash_table_add(noted, g_strndup(ids.first, JOB_ID_LENGTH)))
        return;
    Problem *problem =
        reading_note(reading, PROBLEM_UNREAD, number,
                     "the time beside job %.*s is not read; put both in a table, or on lines such "
                     "as \"Job: ID\" and \"Latency: 5 ms\", or run hubdiff fetch --mentioned",
                     JOB_ID_LENGTH, ids.first);
    g_strlcpy(problem->job_id, ids.first, sizeof problem->job_id);
}

// What follows a table of jobs after a blank line is no row of it, though it looks like one.
static void note_loose_row(Reading *reading, const GPtrArray *lines, guint index,
                           const bool *is_row) {
    for (index++;
         index < lines->len && !is_row[index + 1] && strchr("|", *(char *)lines->pdata[index]);
         index++)
        if (strpbrk(lines->pdata[index], G_CSET_DIGITS) &&
            !(index + 2 < lines->len && is_row[index + 3]))
            reading_note(reading, PROBLEM_BROKEN, index + 1,
                         "a row stands apart from its table, and is left out; remove the blank "
                         "line above it");
}

// A row may also have its job's time amid other words, so one that gave no time is tried too.
static void note_loose_times(Reading *reading, const GPtrArray *lines, bool *is_row) {
    g_autoptr(GHashTable) noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH_PTR (const Report, report, reading->reports)
        if (report->table && report->line <= lines->len && !report->warnings->len &&
            report->status != STATUS_FAILED && !known(report_timing(report).time.value))
            is_row[report->line] = false;
    for (guint i = 0; i < lines->len; i++)
        if (!is_row[i + 1])
            note_loose_time(reading, lines->pdata[i], i + 1, noted);
}

// By line number: whether it is a row of a table.
static bool *find_rows(const Document *document, guint line_count) {
    bool *is_row = g_new0(bool, line_count + 2);
    FOR_EACH_PTR (const Grid, grid, document->grids)
        FOR_EACH (const Row, row, grid->rows)
            is_row[MIN(row->line, line_count)] |= !grid->is_block;
    return is_row;
}

void tables_read_text(Reading *reading, bool with_markdown, bool with_plain_text) {
    g_auto(Document) document = document_new();
    g_autoptr(GHashTable) devices = devices_new();
    g_autofree char *copy = g_strdup(reading->text);
    g_autoptr(GPtrArray) lines = text_cut_lines(copy);
    if (with_markdown)
        markdown_parse(reading, &document);
    if (with_plain_text)
        text_parse(&document, lines);
    g_autoptr(GPtrArray) model_lines = blocks_find_models(&document);
    Whole whole = {reading->text, model_lines};
    g_autofree bool *is_row = find_rows(&document, lines->len);
    g_autoptr(GHashTable) mentions = mentions_by_grid(&document, lines);
    blocks_read(reading, &whole, devices, &document, lines);
    FOR_EACH_PTR (Grid, grid, document.grids) {
        guint before = reading->reports->len;
        if (!grid->is_block)
            grid_read(reading, &whole, devices, grid, RANK_DOCUMENT,
                      g_hash_table_lookup(mentions, grid));
        if (reading->reports->len > before &&
            !((Report *)reading->reports->pdata[before])->only_quotes)
            note_loose_row(reading, lines, last_line(grid) - 1, is_row);
    }
    if (with_plain_text)
        note_loose_times(reading, lines, is_row);
}
