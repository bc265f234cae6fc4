#include "core/read/reshape.h"

#include "core/read/cell.h"
#include "core/read/cell_ids.h"
#include "core/read/words.h"

// Whether a row is more of the header. Such a row has no label, and parts the columns of figures
// with known headings.
static bool continues_header(Reading *reading, const Grid *grid, guint row) {
    guint known_headings = 0;
    for (guint i = 0; i < grid_row(grid, row)->count; i++) {
        const char *text = grid_text(grid, row, i);
        if (!*text)
            continue;
        Holds above = reading_heading(reading, NULL, grid_text(grid, 0, i))->holds;
        if (!i || g_ascii_isdigit(*text) || (above && above < HOLDS_TIME))
            return false;
        known_headings += reading_heading(reading, NULL, text)->holds != HOLDS_NOTHING;
    }
    return known_headings > 1;
}

// A heading that spans several columns stands in the first of them.
static char *joint_heading(const Grid *grid, guint rows, guint column) {
    enum { WIDEST_SPAN = 16 };
    GString *joint = g_string_new(NULL);
    for (guint row = 0; row < rows; row++) {
        guint from = column;
        while (from && column - from < WIDEST_SPAN && row + 1 < rows &&
               !*grid_text(grid, row, from) && *grid_text(grid, row + 1, from) &&
               *grid_text(grid, row + 1, from - 1))
            from--;
        g_string_append_printf(joint, "%s%s", joint->len ? " " : "", grid_text(grid, row, from));
    }
    return g_string_free(joint, FALSE);
}

Grid grid_join_headers(Reading *reading, const Grid *grid) {
    enum { MOST_ROWS = 3 };
    guint rows = 1;
    while (rows < MOST_ROWS && rows + 1 < grid->rows->len && continues_header(reading, grid, rows))
        rows++;
    if (rows == 1)
        return (Grid){0};
    Grid joined = grid_new_like(grid);
    grid_start_row(&joined, grid_row(grid, 0)->line);
    for (guint i = 0; i < MAX(grid_row(grid, 0)->count, grid_row(grid, 1)->count); i++) {
        g_autofree char *heading = joint_heading(grid, rows, i);
        grid_add_cell(&joined, heading, strlen(heading), NULL);
    }
    for (guint row = rows; row < grid->rows->len; row++) {
        grid_start_row(&joined, grid_row(grid, row)->line);
        for (guint i = 0; i < grid_row(grid, row)->count; i++) {
            const Cell *cell = grid_cell(grid, row, i);
            grid_add_cell(&joined, cell->text, strlen(cell->text), cell->link);
        }
    }
    return joined;
}

static bool is_turned(Reading *reading, const Grid *grid) {
    enum { MOST_KEYS = 60 };
    const GridRow *header = grid_row(grid, 0);
    if (grid_row(grid, 1)->count && cell_has_id(grid_cells(grid, grid_row(grid, 1))))
        return false;
    bool has_variants = false;
    for (guint i = 1; i < header->count; i++) {
        const Heading *heading = reading_heading(reading, NULL, grid_cells(grid, header)[i].text);
        if ((holds_time(heading->holds) || heading->holds == HOLDS_JOB) && !heading->variant)
            return false;
        has_variants |= heading->holds == HOLDS_RESULT;
    }
    // Beside variants, as in "Latency (ms) | S24 | S23", the corner is no key but a caption.
    bool has_caption =
        has_variants && holds_time(reading_heading(reading, NULL, grid_text(grid, 0, 0))->holds);
    for (guint i = has_caption; grid->rows->len <= MOST_KEYS && i < grid->rows->len; i++) {
        const Heading *heading =
            grid_row(grid, i)->count
                ? reading_heading(reading, NULL, grid_cells(grid, grid_row(grid, i))->text)
                : NULL;
        if (heading && !heading->variant &&
            (holds_time(heading->holds) || heading->holds == HOLDS_JOB))
            return true;
    }
    return false;
}

// A bare number takes a unit of time or size, but not a word such as "layers".
static bool takes_unit(Reading *reading, const char *text, const char *unit) {
    return *text && !text[strspn(text, "0123456789.,-– ")] && may_be_copied(unit) &&
           reading_heading(reading, NULL, unit)->unit;
}

Grid grid_turn(Reading *reading, const Grid *grid) {
    if (!grid_row(grid, 0)->count || !is_turned(reading, grid))
        return (Grid){0};
    Grid turned = grid_new_like(grid);
    guint units = 1, columns = grid_row(grid, 0)->count;
    while (units < columns && !text_same(grid_text(grid, 0, units), "unit") &&
           !text_same(grid_text(grid, 0, units), "units"))
        units++;
    for (guint column = 0; column < columns; column++) {
        const char *title = grid_cell(grid, 0, column)->text;
        if (column == units)
            continue;
        if (column && text_has_word(title, "note notes remark remarks comment comments meaning "
                                           "description explanation interpretation impact"))
            continue;
        bool names_nothing =
            column ? text_has_word(title, "value values") &&
                         text_has_only_words(title,
                                             "value values real measured actual on hardware device")
                   : text_same(title, "Metric");
        grid_start_row(&turned, grid_row(grid, 0)->line);
        for (guint row = 0; row < grid->rows->len; row++) {
            const Cell *cell = grid_cell(grid, row, column);
            const char *own = !row && names_nothing ? "" : grid_text(grid, row, column);
            const char *unit = grid_text(grid, row, units);
            g_autofree char *text =
                g_strjoin(" ", own, column && takes_unit(reading, own, unit) ? unit : NULL, NULL);
            grid_add_cell(&turned, text, strlen(text), cell ? cell->link : NULL);
        }
    }
    return turned;
}
