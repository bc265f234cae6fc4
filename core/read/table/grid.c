// Cuts a grid into sheets, and hands each sound row to the extractor.
#include "core/read/table/cell.h"
#include "core/read/table/mentions.h"
#include "core/read/table/sheet.h"
#include "core/read/words.h"
#include "core/report/device.h"

static guint count_known(Headings *headings, const Row *row) {
    guint count = 0;
    for (guint i = 0; i < row->count; i++) {
        Holds holds = heading_find(headings, NULL, row->cells[i].text)->holds;
        count += holds && holds != HOLDS_VARIANT && holds != HOLDS_PARTS;
    }
    return count;
}

// A script that changed its columns may write a new header into the old file. That row has no
// figure, and has the first heading of the header above.
static bool is_header(Headings *headings, const Row *row, const Row *header) {
    bool has_first = false;
    for (guint i = 0; i < row->count; i++) {
        if (g_ascii_isdigit(*row->cells[i].text))
            return false;
        has_first |= *row->cells[i].text && text_same(row->cells[i].text, row_text(header, 0));
    }
    return has_first && count_known(headings, row) > 1;
}

static guint count_filled(const Row *row) {
    guint filled = row->count;
    while (filled && !*row->cells[filled - 1].text && !row->cells[filled - 1].link)
        filled--;
    return filled;
}

// A row with too many or too few cells has shifted, unless its time shows that it is in its place:
// by its own unit, or by the id that follows it.
static bool has_shifted(const Sheet *sheet, const Row *row) {
    guint columns = sheet->header->count, typed = row->typed > row->count ? row->typed
                                                  : row->typed < columns
                                                      ? row->typed
                                                      : MAX(count_filled(row), columns);
    bool has_time = false, has_figure = false;
    for (guint i = 0; typed != columns && i < row->count; i++) {
        const Heading *heading = sheet_heading(sheet, i);
        has_time |= HOLDS[heading->holds].is_time;
        has_figure |= strpbrk(row->cells[i].text, G_CSET_DIGITS) && i;
        if (HOLDS[heading->holds].is_time
                ? cell_result(row->cells[i].text, NULL, &(CellResult){0})
                : has_time && heading->holds == HOLDS_JOB && cell_has_id(row->cells + i, heading))
            return false;
    }
    return has_figure;
}

// A lone cell heads the rows below it if it does not fit its own column, where it would be a job
// that has not run yet.
static bool heads_rows(const Sheet *sheet, const char *text) {
    enum { SHORTEST_NAME = 4 }; // "IoT" is a kind of device
    Holds column = sheet_heading(sheet, 0)->holds;
    Clues clues;
    clues_in_label(&clues, text);
    if (*clues.facts[PROPERTY_DEVICE].text)
        return g_str_has_suffix(text, ":") || (column != HOLDS_DEVICE && !*clues.name);
    if (!*clues.name)
        return *clues.facts[PROPERTY_PRECISION].text && column != HOLDS_PRECISION;
    return (column == HOLDS_DEVICE || column == HOLDS_PRECISION) &&
           name_is_spelled_like_a_model(text) && strlen(text) >= SHORTEST_NAME &&
           !text_names_other_hardware(text);
}

// Qualcomm's scorecard names no unit, and writes the month first.
static void adapt_to_scorecard(Extractor *extractor, const Sheet *sheet) {
    guint marks = 0;
    for (guint i = 0; i < sheet->header->count; i++)
        marks += text_is_among(row_text(sheet->header, i), "model_id profile_status profile_url");
    for (guint i = 0; marks == 3 && i < sheet->header->count; i++)
        if (g_str_has_suffix(row_text(sheet->header, i), "_time"))
            ((Heading *)sheet_heading(sheet, i))->unit = "ms";
    extractor->date_order = marks == 3 ? ORDER_MONTH_FIRST : ORDER_UNKNOWN;
}

// In a matrix, the corner says what the cells are, or first what the rows are: "Model \ Device".
static void read_corner(Extractor *extractor, const Sheet *sheet) {
    Cell *corner = sheet->header->cells;
    bool has_times = false, has_names = false;
    for (guint i = 1; i < sheet->header->count; i++) {
        has_times |= HOLDS[sheet_heading(sheet, i)->holds].is_time;
        has_names |= sheet_heading(sheet, i)->holds == HOLDS_NAME;
    }
    if (text_has_word(corner->text, "model models") &&
        text_has_word(corner->text, "device devices") && strpbrk(corner->text, "\\/"))
        corner->text = g_strstrip(g_string_chunk_insert_len(sheet->strings, corner->text,
                                                            (gssize)strcspn(corner->text, "\\/")));
    else if (HOLDS[sheet_heading(sheet, 0)->holds].is_time && sheet->count &&
             g_ascii_isalpha(*row_text(sheet->rows, 0)) && !has_times && !has_names &&
             sheet_heading(sheet, 1)->holds != HOLDS_DEVICE)
        corner->text = "";
    Holds first = sheet_heading(sheet, 0)->holds;
    extractor->context.models_across =
        !has_times && !has_names &&
        (first == HOLDS_DEVICE || device_find(row_text(sheet->rows, 0)));
}

static bool may_take_id(const Extractor *extractor, const Row *row) {
    for (guint i = 0; i < row->count; i++)
        if (cell_has_id(row->cells + i, NULL))
            return false;
    return extractor->around.subject != SUBJECT_OTHER_TIMES && !extractor->around.other_hardware;
}

static void add_rows(Extractor *extractor, const Sheet *sheet, const GArray *mentions, Cell *head) {
    g_autoptr(GArray) cells = ARRAY_OF(Cell);
    g_autofree const Mention **mentioned = mentions_of_rows(mentions, sheet->rows, sheet->count);
    for (const Row *row = sheet->rows;
         row < sheet->rows + sheet->count && extractor->reading->reports->len <= LIMIT_JOBS;
         row++) {
        if (row_has_lone_cell(row)) {
            *head = heads_rows(sheet, row->cells->text)
                        ? (Cell){"", row->cells->text, .line = row->line, true}
                        : *head;
            continue;
        }
        if (has_shifted(sheet, row)) {
            reading_note(extractor->reading, extractor->is_quoted ? PROBLEM_HINT : PROBLEM_BROKEN,
                         row->line, "the row has %s where the header has %u; it is left out",
                         format_noun(row->typed, "cell").text, sheet->header->count);
            continue;
        }
        g_array_append_vals(g_array_set_size(cells, 0), row->cells,
                            MIN(row->count, sheet->header->count));
        for (guint i = 0; i < cells->len; i++)
            g_array_index(cells, Cell, i).key = row_text(sheet->header, i);
        if (head->text)
            g_array_append_val(cells, *head);
        const Mention *mention = mentioned[row - sheet->rows];
        if (mention && may_take_id(extractor, row))
            ARRAY_ADD(cells, Cell, "profile job",
                      g_string_chunk_insert_len(sheet->strings, mention->id, JOB_ID_LENGTH), NULL,
                      mention->line, true);
        extractor_add_row(extractor, &(Row){(Cell *)(void *)cells->data, cells->len, row->line});
    }
}

static void read_sheet(Extractor *extractor, Sheet sheet, const GArray *mentions, Cell *head) {
    g_autoptr(GArray) turned = ARRAY_OF(Row);
    g_array_set_clear_func(turned, (GDestroyNotify)row_clear);
    sheet.headings = &extractor->context.headings;
    sheet.strings = sheet.headings->strings;
    sheet_join_header(&sheet);
    sheet_turn(&sheet, turned);
    if (!sheet.count)
        return;
    // Tables with the same columns are one log, whatever their order.
    for (guint i = 0; i < sheet.header->count; i++)
        extractor->digest += (guint)key_add_text(KEY_START, sheet_heading(&sheet, i)->field) | 1;
    read_corner(extractor, &sheet);
    adapt_to_scorecard(extractor, &sheet);
    sheet_settle_decimals(&sheet);
    sheet_fill_blanks(&sheet);
    add_rows(extractor, &sheet, mentions, head);
}

// In a spreadsheet, the header is the first row with two headings that are known.
static guint find_header(Headings *headings, const Grid *grid, GString *title) {
    enum { ROWS_SEARCHED = 20 };
    const Row *rows = &g_array_index(grid->rows, Row, 0);
    for (guint i = 0; grid->has_title && i < MIN(grid->rows->len, ROWS_SEARCHED); i++) {
        if (count_known(headings, rows + i) > 1)
            return i;
        for (guint k = 0; k < rows[i].count; k++)
            g_string_append_printf(title, "%s ", rows[i].cells[k].text);
    }
    g_string_truncate(title, 0);
    return 0;
}

void grid_read(Reading *reading, Whole *whole, GHashTable *devices, Grid *grid, Rank rank,
               const GArray *mentions) {
    Row *rows = &g_array_index(grid->rows, Row, 0);
    if (grid->is_too_large)
        reading_note(reading, PROBLEM_BROKEN, rows->line,
                     "a table has more than %s rows, %s columns or %s cells",
                     format_count(LIMIT_JOBS).text, format_count(LIMIT_COLUMNS).text,
                     format_count(LIMIT_CELLS).text);
    if (grid->is_too_large || grid->rows->len < 2 || !rows->count)
        return;
    g_auto(Headings) headings =
        headings_new(given_sections(READ_SECTIONS, reading->source->path, NULL), SUBJECT_UNKNOWN);
    g_autoptr(GString) title = g_string_new(NULL);
    guint start = find_header(&headings, grid, title), first_report = reading->reports->len;
    const Caption *caption = title->len ? &(Caption){title->str, CAPTION_SENTENCE} : grid->caption;
    Cell head = {0};
    for (guint end = start + 1; start < grid->rows->len; start = end++) {
        while (end < grid->rows->len && !is_header(&headings, rows + end, rows + start))
            end++;
        Extractor extractor = {reading, .devices = devices,
                               .follows_jobs = reading->reports->len > first_report};
        around_read(&extractor.around, whole, caption, row_text(rows + start, 0), rows[start].line);
        extractor_open(&extractor, rank);
        read_sheet(&extractor,
                   (Sheet){rows + start, rows + start + 1, end - start - 1,
                           .has_semicolons = grid->has_semicolons},
                   mentions, &head);
        extractor_close(&extractor);
    }
}
