#include "core/read/html_table.h"

HtmlTag html_tag(const char *tag) {
    static const struct {
        const char *start;
        HtmlTag tag;
    } TAGS[] = {{"<table", HTML_TABLE}, {"</table", HTML_TABLE_END}, {"<tr", HTML_ROW},
                {"<td", HTML_CELL},     {"<th", HTML_CELL},          {"</td", HTML_CELL_END},
                {"</th", HTML_CELL_END}};
    for (size_t i = 0; i < G_N_ELEMENTS(TAGS); i++) {
        const char *rest = text_after(tag, TAGS[i].start);
        if (rest && !g_ascii_isalpha(*rest))
            return TAGS[i].tag;
    }
    return HTML_OTHER;
}

char *html_attribute(const char *tag, const char *name) {
    const char *value = strcasestr(tag, label_printf(" %s=", name).text);
    if (!value)
        return NULL;
    value = strchr(value, '=') + 1;
    value += strspn(value, "\"'");
    return g_strndup(value, strcspn(value, "\"' >"));
}

static guint span_of(const char *tag, const char *name) {
    g_autofree char *value = html_attribute(tag, name);
    guint64 span = value ? g_ascii_strtoull(value, NULL, 10) : 1;
    return (guint)CLAMP(span, 1, LIMIT_COLUMNS);
}

// A cell that spans rows is copied down to each of them, unless it is of the header.
static void fill_covered(HtmlTable *table, Grid *grid) {
    for (guint row = grid->rows->len - 1; row && !grid->too_large;) {
        guint column = grid_row(grid, row)->count;
        if (column >= LIMIT_COLUMNS || !table->covered[column])
            return;
        table->covered[column]--;
        const Cell *above = row > 1 ? grid_cell(grid, row - 1, column) : NULL;
        Cell copy = above && may_be_copied(above->text) && may_be_copied(text_or(above->link, ""))
                        ? *above
                        : (Cell){.text = ""};
        grid_add_cell(grid, copy.text, strlen(copy.text), copy.link);
    }
}

void html_open_cell(HtmlTable *table, Grid *grid, const char *tag) {
    table->in_cell = grid->rows->len > 0;
    table->columns = span_of(tag, "colspan");
    table->rows = span_of(tag, "rowspan");
    if (table->in_cell)
        fill_covered(table, grid);
}

// A cell that spans columns stands in the first of them.
void html_close_cell(HtmlTable *table, Grid *grid, const char *text, const char *link) {
    for (guint i = 0; table->in_cell && i < table->columns && !grid->too_large; i++) {
        guint column = grid_row(grid, grid->rows->len - 1)->count;
        if (column < LIMIT_COLUMNS)
            table->covered[column] = table->rows - 1;
        grid_add_cell(grid, text, i ? 0 : strlen(text), i ? NULL : link);
    }
    table->in_cell = false;
}

void html_close_row(HtmlTable *table, Grid *grid) {
    if (grid->rows->len)
        fill_covered(table, grid);
}
