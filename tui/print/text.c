#include "tui/print/print.h"
#include "tui/view/gate.h"
#include "tui/view/layout.h"

enum { ROWS_UNDER_A_HEADING = 20 };

static void add_colour_code(GString *codes, short colour, int base) {
    if (colour >= 16)
        g_string_append_printf(codes, ";%d;5;%d", base + 8, colour);
    else if (colour >= 0)
        g_string_append_printf(codes, ";%d", colour < 8 ? base + colour : base + 60 + colour - 8);
}

static void find_codes(GString *codes, Style style) {
    static const char *const CODES[ATTRIBUTE_COUNT] = {";1", ";2", ";3", ";4", ";7"};
    for (Attribute attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++)
        g_string_append(codes, style.has[attribute] ? CODES[attribute] : "");
    add_colour_code(codes, style.foreground, 30);
    add_colour_code(codes, style.background, 40);
}

void text_add_line(GString *out, const Line *line, const Paper *paper) {
    g_autoptr(GString) codes = g_string_new(NULL);
    for (size_t at = 0, end = 0; at < line->text->len; at = end) {
        end = line_run_end(line, at);
        if (paper->theme)
            find_codes(g_string_truncate(codes, 0),
                       theme_style(paper->theme, line_role(line, at), paper->colours));
        if (codes->len)
            g_string_append_printf(out, "\033[%sm", codes->str + 1);
        g_string_append_len(out, line->text->str + at, (gssize)(end - at));
        g_string_append(out, codes->len ? "\033[m" : "");
    }
    g_string_append_c(out, '\n');
}

static void add_lines(GString *out, GPtrArray *lines, const Paper *paper) {
    FOR_EACH_PTR (const Line, line, lines)
        text_add_line(out, line, paper);
    g_ptr_array_unref(lines);
}

// Columns that a screen would scroll to are printed in further blocks.
static void add_columns(GString *out, Table *table, const Paper *paper) {
    g_autoptr(GArray) shown = table_unfolded(table);
    g_autoptr(Line) line = line_new();
    FOR_EACH (const guint, index, shown)
        layout_measure(table, *index);
    guint scrolling = table->columns->len - table->frozen, left = scrolling;
    do {
        left = layout_fit(table, paper->width, scrolling - left);
        add_lines(out, layout_header(table, paper->width), paper);
        FOR_EACH (const guint, index, shown) {
            line_clear(line);
            layout_row(table, *index, paper->width, line);
            text_add_line(out, line, paper);
        }
        g_string_append(out, left ? "\n" : "");
    } while (left);
}

void print_text(GString *out, const Result *result, const Paper *paper) {
    g_auto(Sheet) sheet = sheet_new(result, paper->width, ROWS_UNDER_A_HEADING);
    if (result->gate)
        g_ptr_array_add(sheet.tables, gate_view(result->gate, false));
    size_t start = out->len;
    FOR_EACH_PTR (Table, table, sheet.tables) {
        if (!table->nodes->len)
            continue;
        g_string_append(out, out->len > start ? "\n" : "");
        // Where there are columns, their titles and the headings say enough.
        if (table->title->width && (table->frozen || !table->columns->len)) {
            GPtrArray *title = line_list_new();
            line_wrap(title, table->title, 0, paper->width);
            add_lines(out, title, paper);
        }
        if (table->columns->len)
            add_columns(out, table, paper);
        else
            add_lines(out, layout_notes(table, paper->width), paper);
    }
}
