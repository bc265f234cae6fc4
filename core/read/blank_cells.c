#include "core/read/blank_cells.h"

#include "core/job/configuration.h"
#include "core/job/device.h"
#include "core/job/naming.h"
#include "core/read/cell_ids.h"
#include "core/read/words.h"

static bool is_ditto(const char *text) {
    return *text && text_is_among(text, "\" '' 〃 ↑ ditto 同上");
}

// As merged cells are saved: the same rows come again in groups, and only the first of each has a
// text in this column.
static bool has_merged_cells(const Grid *grid, guint column) {
    guint rows = grid->rows->len - 1, size = 1;
    while (size < rows && !*grid_text(grid, size + 1, column))
        size++;
    bool fits = size > 1 && size < rows;
    for (guint i = 0; fits && i < rows; i++)
        fits = (*grid_text(grid, i + 1, column) != '\0') == (i % size == 0) &&
               g_str_equal(grid_text(grid, i + 1, 0), grid_text(grid, i % size + 1, 0));
    return fits;
}

void grid_repeat_blank_cells(Grid *grid, const GArray *headings) {
    bool has_names = false;
    g_autofree bool *repeats_anywhere = g_new(bool, headings->len + 1);
    for (guint i = 0; i < headings->len; i++) {
        bool is_name = g_array_index(headings, Heading, i).holds == HOLDS_NAME;
        has_names |= is_name;
        repeats_anywhere[i] = is_name || has_merged_cells(grid, i);
    }
    for (guint row = 2; row < grid->rows->len; row++) {
        guint filled = MIN(grid_row(grid, row)->count, headings->len);
        while (filled && !*grid_cell(grid, row, filled - 1)->text)
            filled--;
        bool is_at_start = true;
        for (guint i = 0; i < filled; i++) {
            Cell *cell = grid_cell(grid, row, i);
            const Cell *above = grid_cell(grid, row - 1, i);
            Holds holds = g_array_index(headings, Heading, i).holds;
            bool is_empty = !*cell->text && !cell->link;
            is_at_start &= is_empty || is_ditto(cell->text);
            bool says_whose = holds ? holds <= HOLDS_PRECISION : !i && !has_names;
            if (says_whose && above && *above->text && !cell_has_id(above) &&
                (is_ditto(cell->text) || (is_empty && (is_at_start || repeats_anywhere[i]))) &&
                !label_is_derived(above->text))
                *cell = (Cell){.text = above->text, .is_repeated = true};
        }
    }
}

bool grid_has_lone_cell(const Grid *grid, guint row) {
    for (guint i = 1; i < grid_row(grid, row)->count; i++)
        if (*grid_text(grid, row, i))
            return false;
    return *grid_text(grid, row, 0) && grid_row(grid, 0)->count > 1 &&
           !cell_has_id(grid_cell(grid, row, 0));
}

bool grid_has_groups(const Grid *grid) {
    guint heads = 0;
    for (guint row = 1; row < grid->rows->len; row++) {
        bool is_head = grid_has_lone_cell(grid, row);
        if (is_head ? row + 1 == grid->rows->len || grid_has_lone_cell(grid, row + 1) : row == 1)
            return false;
        heads += is_head;
    }
    return heads > 1;
}

static bool names_only_a_precision(const char *text) {
    g_autoptr(GPtrArray) words = words_split(text);
    FOR_EACH_PTR (const char, word, words)
        if (!is_precision(word) && !text_is_among(word, "quantized quantised model models"))
            return false;
    return true;
}

bool may_head_rows(const char *text, Holds column, bool has_groups) {
    enum { SHORTEST_NAME = 4 }; // "IoT" is a kind of device
    if (device_in_text(text))
        return column == HOLDS_NAME && device_find(text);
    if (names_only_a_precision(text))
        return has_groups && column != HOLDS_PRECISION;
    return has_groups && (column == HOLDS_DEVICE || column == HOLDS_PRECISION) &&
           name_is_spelled_like_a_model(text) && strlen(text) >= SHORTEST_NAME &&
           !text_names_other_hardware(text);
}
