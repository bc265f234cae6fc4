#include "tui/view/layout.h"

#include <string.h>

enum { GAP = 2, RULE = 3, INDENT = 2, TITLE_LINES = 2, SQUEEZED_PERCENT = 70 };

static bool is_heading(const Table *table, const Node *node) {
    return table->has_headings && node->depth == 0;
}

static int tree_indent(const Table *table, const Node *node) {
    if (is_heading(table, node))
        return INDENT;
    if (table->is_tree)
        return (node->depth - table->has_headings + 1) * INDENT;
    return table->has_headings && table->tree_column == 0 ? INDENT : 0;
}

// Titles of two lines are aligned at the bottom.
static Line *title_line(const Column *column, int number) {
    Line *line = line_new();
    const char *title = column->title ? column->title : "", *second = strchr(title, '\n');
    if (number == TITLE_LINES - 1)
        line_add(line, ROLE_HEADER, second ? second + 1 : title);
    else if (second)
        line_addf(line, ROLE_HEADER, "%.*s", (int)(second - title), title);
    return line;
}

static void widen(Column *column, int width) {
    for (int number = 0; !column->natural && number < TITLE_LINES; number++) {
        g_autoptr(Line) title = title_line(column, number);
        width = MAX(width, title->width);
    }
    column->natural = MAX(column->natural, width);
}

void layout_measure(Table *table, guint index) {
    const Row *row = table_row(table, index);
    for (guint i = 0; i < MIN(table->columns->len, row->span); i++) {
        const Line *line = row_cell(row, i);
        int indent = i == table->tree_column ? tree_indent(table, table_node(table, index)) : 0;
        if (line)
            widen(table_column(table, i), indent + line->width);
    }
}

// A column one cell wide holds a sign, which belongs close to what follows.
static int gap_between(const Column *before, const Column *column) {
    return !before ? 0 : column->ruled ? RULE : before->natural == 1 ? 1 : GAP;
}

// With columns cut to `percent` of their least widths, or uncut for 0.
static int total_width(const Table *table, int percent) {
    int total = 0;
    const Column *before = NULL;
    FOR_EACH (const Column, column, table->columns) {
        if (!column->width)
            continue;
        total += gap_between(before, column) +
                 (percent && column->least ? MIN(column->least * percent / 100, column->width)
                                           : column->width);
        before = column;
    }
    return total;
}

static bool leave_one_out(Table *table, int above) {
    Column *sparest = NULL;
    FOR_EACH (Column, column, table->columns)
        if (column->width && column->spare > (sparest ? sparest->spare : above))
            sparest = column;
    if (sparest)
        sparest->width = 0;
    return sparest != NULL;
}

// Takes a cell at a time from whichever column is furthest above its least width.
static void cut_to_fit(Table *table, int width) {
    enum { NARROWEST = 4 };
    for (int excess = total_width(table, 0) - width; excess > 0; excess--) {
        Column *widest = NULL;
        FOR_EACH (Column, column, table->columns)
            if (column->least && column->width > NARROWEST &&
                (!widest || column->width * widest->least > widest->width * column->least))
                widest = column;
        if (!widest)
            return;
        widest->width--;
    }
}

static guint scroll_to_fit(Table *table, int width, guint skipped) {
    guint first = table->frozen + skipped, end = first;
    for (guint i = table->frozen; i < table->columns->len; i++)
        table_column(table, i)->width = 0;
    // The labels are cut, if need be, to leave two fifths of the room for what scrolls.
    int labels = total_width(table, 0);
    int given_up = labels - MIN(labels, MAX(total_width(table, 100), width * 3 / 5));
    for (; end < table->columns->len; end++) {
        Column *column = table_column(table, end);
        column->width = MIN(column->natural, width);
        // One column alone compares nothing, so all are cut to make room for a second.
        int needed = end == first + 1 && column->least ? total_width(table, 100)
                                                       : total_width(table, 0) - given_up;
        if (end > first && needed > width) {
            column->width = 0;
            break;
        }
    }
    return table->columns->len - MIN(end, table->columns->len);
}

guint layout_fit(Table *table, int width, guint skipped) {
    FOR_EACH (Column, column, table->columns)
        column->width = MIN(column->natural, width);
    guint beyond = table->frozen ? scroll_to_fit(table, width, skipped) : 0;
    while (total_width(table, 100) > width && leave_one_out(table, SPARE_VALUED))
        continue;
    while (total_width(table, SQUEEZED_PERCENT) > width && leave_one_out(table, 0))
        continue;
    cut_to_fit(table, width);
    return beyond;
}

int layout_cursor_width(const Table *table) {
    int width = 0;
    const Column *before = NULL;
    FOR_EACH (const Column, column, table->columns) {
        if (column->ends_cursor)
            return width;
        if (column->width) {
            width += gap_between(before, column) + column->width;
            before = column;
        }
    }
    return ANY_WIDTH;
}

static void add_tree_prefix(const Table *table, guint index, Line *out) {
    const Node *node = table_node(table, index);
    int end = out->width + tree_indent(table, node);
    if (table_has_children(table, index)) {
        line_pad_to(out, end - INDENT);
        line_add(out, ROLE_DIM, node->folded ? "▸" : "▾");
    }
    line_pad_to(out, end);
}

static void add_cell(Line *out, const Column *column, const Line *line, int end) {
    if (line && column->right)
        line_pad_to(out, end - line->width);
    if (line)
        line_append_cut(out, line, end - out->width, column->cut);
    line_pad_to(out, end);
}

static void add_gap(Line *out, const Column *before, const Column *column) {
    if (before && column->ruled)
        line_add(out, ROLE_BORDER, " │ ");
    else
        line_pad_to(out, out->width + gap_between(before, column));
}

static void finish(Line *out, Line *whole, int width) {
    line_trim(whole);
    line_append_cut(out, whole, width, CUT_END);
}

GPtrArray *layout_header(const Table *table, int width) {
    GPtrArray *lines = line_list_new();
    for (int number = 0; number < TITLE_LINES; number++) {
        g_autoptr(Line) whole = line_new();
        const Column *before = NULL;
        bool has_title = false;
        FOR_EACH (const Column, column, table->columns) {
            if (!column->width)
                continue;
            g_autoptr(Line) title = title_line(column, number);
            has_title |= title->width > 0;
            add_gap(whole, before, column);
            // The sides of a diff are titled by paths, whose ends tell them apart.
            Column header = {.right = column->right,
                             .cut = column->cut == CUT_UNCHANGED ? CUT_MIDDLE : column->cut};
            add_cell(whole, &header, title, whole->width + column->width);
            before = column;
        }
        if (has_title)
            finish(line_list_add(lines), whole, width);
    }
    return lines;
}

void layout_row(const Table *table, guint index, int width, Line *out) {
    const Row *row = table_row(table, index);
    bool heading = is_heading(table, table_node(table, index));
    g_autoptr(Line) whole = line_new();
    const Column *before = NULL;
    for (guint i = 0; i < table->columns->len && i <= row->span; i++) {
        const Column *column = table_column(table, i);
        if (!column->width && i != row->span)
            continue;
        add_gap(whole, before, column);
        int end = whole->width + column->width;
        if (i == (heading ? row->span : table->tree_column))
            add_tree_prefix(table, index, whole);
        if (i != row->span)
            add_cell(whole, column, row_cell(row, i), end);
        else if (row_cell(row, i))
            line_append(whole, row_cell(row, i));
        before = column;
    }
    finish(out, whole, width);
}

GPtrArray *layout_notes(const Table *notes, int width) {
    GPtrArray *lines = line_list_new();
    FOR_EACH (const Node, node, notes->nodes)
        if (node->row->unbroken)
            line_append_cut(line_list_add(lines), cell(node->row, 0), width, CUT_END);
        else
            line_wrap(lines, cell(node->row, 0), node->depth * INDENT, width);
    return lines;
}

Table *layout_wrap(const Table *notes, int width) {
    static const Column COLUMNS[] = {{0}};
    Table *table = TABLE_NEW(COLUMNS);
    g_autoptr(GPtrArray) lines = layout_notes(notes, width);
    line_append(table->title, notes->title);
    FOR_EACH_PTR (const Line, line, lines)
        line_append(table_add_span(table, (Node){0}, 0), line);
    return table;
}
