// Brings a sheet into the plain shape: one header, and a whole record in each row.
#include "core/read/table/cell.h"
#include "core/read/table/sheet.h"
#include "core/read/words.h"

bool row_has_lone_cell(const Row *row) {
    for (guint i = 1; i < row->count; i++)
        if (*row->cells[i].text)
            return false;
    return *row_text(row, 0) && !cell_has_id(row->cells, NULL);
}

static const char *join(const Sheet *sheet, const char *a, const char *b) {
    g_autofree char *joined = g_strjoin(" ", a, b, NULL);
    return g_strstrip(g_string_chunk_insert(sheet->strings, joined));
}

// Such a row has no label, and parts the columns of figures with known headings.
static bool continues_header(const Sheet *sheet, const Row *row) {
    guint known_headings = 0;
    for (guint i = 0; i < row->count; i++) {
        const char *text = row->cells[i].text;
        if (*text &&
            (!i || g_ascii_isdigit(*text) || HOLDS[sheet_heading(sheet, i)->holds].describes))
            return false;
        known_headings += *text && heading_find(sheet->headings, NULL, text)->holds;
    }
    return known_headings > 1;
}

void sheet_join_header(Sheet *sheet) {
    enum { MOST_MORE_ROWS = 2, LONGEST_SPAN = 200 };
    for (guint more = 0;
         more < MOST_MORE_ROWS && sheet->count > 1 && continues_header(sheet, sheet->rows);
         more++) {
        // A heading that spans several columns stands in the first of them.
        const char *spanning = "";
        for (guint i = 0; i < sheet->rows->count; i++) {
            Cell *cell = sheet->rows->cells + i;
            const char *own = row_text(sheet->header, i), *above = *own ? own : spanning;
            spanning = *cell->text && strlen(above) < LONGEST_SPAN ? above : "";
            cell->text = join(sheet, *cell->text ? above : own, cell->text);
        }
        sheet->header = sheet->rows++;
        sheet->count--;
    }
}

static bool holds_result(const Heading *heading) {
    return HOLDS[heading->holds].is_time || heading->holds == HOLDS_JOB;
}

static bool is_turned(const Sheet *sheet) {
    enum { MOST_KEYS = 60 };
    bool has_variants = false, has_key = false;
    for (guint i = 1; i < sheet->header->count; i++) {
        const Heading *heading = sheet_heading(sheet, i);
        if ((holds_result(heading) && !heading->label) || heading->holds == HOLDS_MEMORY ||
            (heading->holds == HOLDS_STATUS && sheet->header->count > 2))
            return false;
        has_variants |= heading->holds == HOLDS_VARIANT;
    }
    for (guint i = 0; sheet->count <= MOST_KEYS && i < sheet->count; i++) {
        const Heading *heading = heading_find(sheet->headings, NULL, row_text(sheet->rows + i, 0));
        if (sheet->rows[i].count && cell_has_id(sheet->rows[i].cells, NULL))
            return false;
        has_key |= holds_result(heading) && heading->rank > 0;
    }
    // Beside variants, as in "Latency (ms) | S24 | S23", the corner is no key but a caption.
    return has_key ||
           (!has_variants && sheet->header->count == 2 && holds_result(sheet_heading(sheet, 0)) &&
            cell_has_id(sheet->header->cells + 1, NULL));
}

static Row turn_column(const Sheet *sheet, guint column, guint units) {
    Row turned = {g_new(Cell, sheet->count + 1), sheet->count + 1, sheet->header->line,
                  sheet->count + 1};
    for (guint i = 0; i < turned.count; i++) {
        const Row *row = i ? sheet->rows + i - 1 : sheet->header;
        Cell *cell = turned.cells + i;
        *cell = column < row->count ? row->cells[column] : (Cell){.text = "", .line = row->line};
        // A bare number takes a unit of time or size, but not a word such as "layers".
        if (column && g_ascii_isdigit(*cell->text) &&
            heading_find(sheet->headings, NULL, row_text(row, units))->unit)
            cell->text = join(sheet, cell->text, row_text(row, units));
    }
    const char *title = turned.cells->text;
    if (column ? text_has_only_words(
                     title,
                     "value values status result results real measured actual on hardware device")
               : !HOLDS[sheet_heading(sheet, 0)->holds].describes &&
                     sheet_heading(sheet, 0)->holds != HOLDS_JOB)
        turned.cells->text = "";
    return turned;
}

// It is called "Notes", or it is no variant and has words where a job has its time.
static bool holds_remarks(const Sheet *sheet, guint column) {
    static Pattern words = {"[[:alpha:]]{3}|×|%|[\\xE3-\\xED]"};
    const char *title = row_text(sheet->header, column);
    if (text_has_word(title, "note notes remark remarks comment comments meaning description "
                             "explanation interpretation impact"))
        return true;
    Clues clues;
    clues_in_label(&clues, title);
    bool is_job = column == 1 || *clues.facts[PROPERTY_PRECISION].text ||
                  *clues.facts[PROPERTY_DEVICE].text,
         has_words = false;
    for (const Row *row = sheet->rows; row < sheet->rows + sheet->count; row++) {
        const char *text = row_text(row, column);
        bool is_time = HOLDS[heading_find(sheet->headings, NULL, row_text(row, 0))->holds].is_time;
        is_job |= column < row->count && cell_has_id(row->cells + column, NULL);
        is_job |= is_time && (text_has_time(text) || cell_status(text) == STATUS_FAILED);
        has_words |= is_time && text_matches(text, &words);
    }
    return has_words && !is_job;
}

void sheet_turn(Sheet *sheet, GArray *turned) {
    if (!is_turned(sheet))
        return;
    guint units = 1, columns = sheet->header->count;
    while (units < columns && !text_is_among(sheet_heading(sheet, units)->field, "unit units"))
        units++;
    for (guint column = 0; column < columns; column++)
        if (!column || (column != units && !holds_remarks(sheet, column))) {
            Row row = turn_column(sheet, column, units);
            g_array_append_val(turned, row);
        }
    sheet->header = &g_array_index(turned, Row, 0);
    sheet->rows = sheet->header + 1;
    sheet->count = turned->len - 1;
}

// As merged cells are saved: the same rows come again in groups, and only the first of each has a
// text in this column.
static bool has_merged_cells(const Sheet *sheet, guint column) {
    guint size = 1;
    while (size < sheet->count && !*row_text(sheet->rows + size, column))
        size++;
    bool fits = size > 1 && size < sheet->count;
    for (guint i = 0; fits && i < sheet->count; i++)
        fits = (*row_text(sheet->rows + i, column) != '\0') == (i % size == 0) &&
               g_str_equal(row_text(sheet->rows + i, 0), row_text(sheet->rows + i % size, 0));
    return fits;
}

// It says whose a row is, as an unknown first column may. Each job has its own options and date.
static bool may_repeat(const Heading *heading, guint column) {
    if (!heading->holds)
        return !column && !heading->use;
    return HOLDS[heading->holds].describes && heading->holds != HOLDS_OPTIONS &&
           heading->holds != HOLDS_DATE;
}

void sheet_fill_blanks(Sheet *sheet) {
    for (guint column = 0; column < sheet->header->count; column++) {
        const Heading *heading = sheet_heading(sheet, column);
        if (!may_repeat(heading, column))
            continue;
        bool repeats_anywhere = heading->holds == HOLDS_NAME || has_merged_cells(sheet, column);
        for (guint row = 1; row < sheet->count; row++) {
            Cell *cell = sheet_cell(sheet, row, column);
            const Cell *above = sheet_cell(sheet, row - 1, column);
            if (!cell || !above || !*above->text || cell->link ||
                row_has_lone_cell(sheet->rows + row))
                continue;
            bool is_at_start = !column || cell[-1].is_inferred;
            bool repeats = *cell->text ? text_is_among(cell->text, "\" '' 〃 ↑ ditto 同上")
                                       : is_at_start || repeats_anywhere;
            if (repeats && !cell_has_id(above, NULL) && !label_is_derived(above->text))
                *cell = (Cell){.text = above->text, .line = cell->line, .is_inferred = true};
        }
    }
}
