// CSV and TSV, also as spreadsheets save them: with semicolons, a title above the header, empty
// rows.
#include <csv.h>

#include "core/read/table.h"

enum { LINES_SEARCHED = 20 };

typedef struct {
    Grid grid;
    guint line;
    bool in_row;
} Csv;

static void take_field(void *field, size_t length, void *data) {
    Csv *csv = data;
    if (!csv->in_row)
        grid_start_row(&csv->grid, csv->line);
    csv->in_row = true;
    // hubdiff and spreadsheets put an apostrophe before text that would read as a formula.
    const char *text = field;
    size_t guard = length > 1 && text[0] == '\'' && strchr("=+-@", text[1]);
    grid_add_cell(&csv->grid, text ? text + guard : NULL, length - guard, NULL);
    csv->line += length ? text_line_number(text, text + length) - 1 : 0;
}

static void end_row(int ending, void *data) {
    Csv *csv = data;
    csv->in_row = false;
    csv->line += ending == '\n';
}

// Each of the first lines votes for the mark that is commonest in it.
static unsigned char find_delimiter(const char *text) {
    static const char MARKS[] = "\t;,";
    guint lines[sizeof MARKS] = {0}, best = sizeof MARKS - 2;
    for (guint i = 0; *text && i < LINES_SEARCHED; i++) {
        guint counts[sizeof MARKS] = {0}, most = 0;
        bool quoted = false;
        for (const char *line = text; *text && (quoted || !strchr("\r\n", *text)); text++) {
            quoted ^= *text == '"';
            // A comma between digits may be a decimal mark.
            bool is_decimal = *text == ',' && text > line && g_ascii_isdigit(text[-1]) &&
                              g_ascii_isdigit(text[1]);
            if (!quoted && !is_decimal && strchr(MARKS, *text))
                counts[strchr(MARKS, *text) - MARKS]++;
        }
        for (guint mark = 1; mark < sizeof MARKS; mark++)
            most = counts[mark] > counts[most] ? mark : most;
        lines[most] += counts[most] > 0;
        best = lines[most] > lines[best] ? most : best;
        text += strspn(text, "\r\n");
    }
    return (unsigned char)MARKS[best];
}

static guint count_known(Reading *reading, const Grid *grid, const GridRow *row) {
    guint count = 0;
    for (guint i = 0; i < row->count; i++) {
        Holds holds = reading_heading(reading, NULL, grid_cells(grid, row)[i].text)->holds;
        count += holds && (holds != HOLDS_RESULT || !row->first);
    }
    return count;
}

// The header is the first row with two headings that are known. What is above it is a title.
static void drop_title(Reading *reading, Grid *grid, GString *title) {
    guint header = 0, last = MIN(grid->rows->len, LINES_SEARCHED);
    while (header < last &&
           count_known(reading, grid, &g_array_index(grid->rows, GridRow, header)) < 2)
        header++;
    if (header == last)
        return;
    for (guint i = 0; i < g_array_index(grid->rows, GridRow, header).first; i++)
        g_string_append_printf(title, "%s ", g_array_index(grid->cells, Cell, i).text);
    g_array_remove_range(grid->rows, 0, header);
}

// Cells beyond the header's mean that a comma in a cell was not quoted, and the rest have shifted.
static void drop_damaged_rows(Reading *reading, Grid *grid, bool ends_in_newline) {
    guint columns = g_array_index(grid->rows, GridRow, 0).count;
    FOR_EACH (GridRow, row, grid->rows) {
        guint filled = row->count;
        while (filled && !*grid_cells(grid, row)[filled - 1].text)
            filled--;
        bool is_cut = !ends_in_newline && row == ARRAY_LAST(grid->rows, GridRow) && filled &&
                      row->count < columns;
        if (filled <= columns && !is_cut)
            continue;
        reading_note(reading, PROBLEM_BROKEN,
                     "line %u has %s where the header has %u; it is left out", row->line,
                     format_noun(row->count, "cell").text, columns);
        row->count = 0;
    }
}

// The quote that closes a cell, or NULL. One on a later line that does not end a cell opens
// another.
static char *closing_quote(char *opening, char delimiter) {
    char *at = strchr(opening + 1, '"');
    while (at && at[1] == '"')
        at = strchr(at + 2, '"');
    if (!at)
        return NULL;
    char next = at[1 + strspn(at + 1, " ")];
    if (next == delimiter || strchr("\r\n", next))
        return at;
    // A stray quote within the line is part of the text, if a later one there ends the cell.
    for (at = opening + 1; *at && !strchr("\r\n", *at); at++)
        if (*at == '"' && (at[1] == delimiter || strchr("\r\n", at[1])))
            return at;
    return NULL;
}

// A quote that is never closed would take the rows after it into its cell, so its row is blanked.
static void drop_unclosed_rows(Reading *reading, char delimiter) {
    char *row = reading->text;
    const char *counted = row;
    guint line = 1;
    bool starts_cell = true;
    for (char *at = row; *at; at++) {
        char *closing = starts_cell && *at == '"' ? closing_quote(at, delimiter) : at;
        if (!closing) {
            line += text_line_number(counted, at) - 1;
            counted = at;
            reading_note(reading, PROBLEM_BROKEN,
                         "line %u has a quote that is never closed; it is left out", line);
            closing = at + strcspn(at, "\r\n") - 1;
            for (; row <= closing; row++)
                *row = (char)(strchr("\r\n", *row) ? *row : ' ');
        }
        at = closing;
        bool ends_row = *at == '\r' || *at == '\n';
        row = ends_row ? at + 1 : row;
        starts_cell = ends_row || *at == delimiter || (starts_cell && *at == ' ');
    }
}

// A script that changed its columns may write a new header into the old file. That row has no
// figure, and has the first heading of the header above but not all the others in their places.
static bool is_new_header(const Grid *grid, const GridRow *row, const GridRow *header) {
    const Cell *cells = grid_cells(grid, row), *headings = grid_cells(grid, header);
    bool has_first = false, differs = row->count != header->count;
    for (guint i = 0; i < row->count && header->count; i++) {
        if (g_ascii_isdigit(*cells[i].text))
            return false;
        has_first |= text_same(cells[i].text, headings->text);
        differs = differs || !g_str_equal(cells[i].text, headings[i].text);
    }
    return has_first && differs;
}

// Reads the rows under each header as a table.
static void read_tables(Reading *reading, Grid *grid, bool ends_in_newline, const Caption *title) {
    g_autoptr(GArray) all = grid->rows;
    const GridRow *rows = &g_array_index(all, GridRow, 0);
    grid->rows = ARRAY_OF(GridRow);
    for (guint start = 0, end = 1; start < all->len; start = end++) {
        while (end < all->len &&
               (grid->too_large || !is_new_header(grid, rows + end, rows + start) ||
                count_known(reading, grid, rows + end) < 2))
            end++;
        g_array_append_vals(g_array_set_size(grid->rows, 0), rows + start, end - start);
        g_clear_pointer(&grid->hint, g_free);
        drop_damaged_rows(reading, grid, ends_in_newline || end < all->len);
        grid->follows_jobs = reading->reports->len > 0;
        grid_read(reading, grid, title);
    }
}

bool csv_recognise(const Reading *reading) {
    const char *path = text_or(reading->source->path, "");
    return text_ends_with(path, ".csv") || text_ends_with(path, ".tsv");
}

void csv_read(Reading *reading) {
    const char *text = reading->text;
    size_t length = strlen(text);
    Csv csv = {grid_new(), 1};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, find_delimiter(text));
    drop_unclosed_rows(reading, (char)csv_get_delim(&parser));
    csv.grid.has_semicolons = csv_get_delim(&parser) == ';';
    csv_parse(&parser, text, length, take_field, end_row, &csv);
    csv_fini(&parser, take_field, end_row, &csv);
    csv_free(&parser);

    g_autoptr(GString) title = g_string_new(NULL);
    drop_title(reading, &csv.grid, title);
    if (csv.grid.rows->len)
        read_tables(reading, &csv.grid, strchr("\r\n", text[length - 1]) != NULL,
                    title->len ? &(Caption){title->str, CAPTION_SENTENCE} : NULL);
    grid_clear(&csv.grid);
}
