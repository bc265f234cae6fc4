// A table in HTML.
#include <gumbo.h>

#include "core/read/syntax/syntax.h"

// The parser slows down with the square of the depth, and frees its tree by recursion.
enum { MOST_OPEN_TAGS = 2000, LONGEST_COPY = 200 };

typedef struct {
    Document *document;
    Grid *grid;
    guint line;
    guint covered[LIMIT_COLUMNS + 1]; // for each column, the rows still to come of a cell above
} Html;

static GumboTag tag_of(const GumboNode *node) {
    return node->type == GUMBO_NODE_ELEMENT ? node->v.element.tag : GUMBO_TAG_LAST;
}

static const char *attribute(const GumboNode *element, const char *name) {
    const GumboAttribute *found = gumbo_get_attribute(&element->v.element.attributes, name);
    return found ? found->value : "";
}

static guint span_of(const GumboNode *cell, const char *name) {
    guint64 span = g_ascii_strtoull(attribute(cell, name), NULL, 10);
    return (guint)CLAMP(span, 1, LIMIT_COLUMNS);
}

static void add_text(const GumboNode *node, GString *text, GString *linked) {
    GumboTag tag = tag_of(node);
    bool is_text = node->type == GUMBO_NODE_TEXT || node->type == GUMBO_NODE_WHITESPACE;
    const char *own = is_text                                       ? node->v.text.text
                      : tag == GUMBO_TAG_BR || tag == GUMBO_TAG_SUP ? " "
                                                                    : "";
    g_string_append(text, own);
    g_string_append(linked, own);
    for (guint i = 0; tag != GUMBO_TAG_LAST && i < node->v.element.children.length; i++)
        add_text(node->v.element.children.data[i], text, linked);
    if (tag == GUMBO_TAG_A)
        g_string_append_printf(linked, " %s ", attribute(node, "href"));
}

// A cell that spans rows is copied down to each of them, unless it is of the header.
static void fill_covered(Html *html) {
    const GArray *rows = html->grid->rows, *cells = html->document->cells;
    while (cells->len < LIMIT_COLUMNS && html->covered[cells->len]) {
        const Row *above = ARRAY_LAST(rows, Row);
        html->covered[cells->len]--;
        bool is_copied = rows->len > 1 && cells->len < above->count &&
                         strlen(text_or(above->cells[cells->len].link,
                                        above->cells[cells->len].text)) < LONGEST_COPY;
        ARRAY_ADD(html->document->cells, Cell, .text = "");
        if (is_copied)
            *ARRAY_LAST(cells, Cell) = above->cells[cells->len - 1];
    }
}

// A cell that spans columns stands in the first of them.
static void add_cell(Html *html, const GumboNode *cell, guint line) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) linked = g_string_new(NULL);
    add_text(cell, text, linked);
    const char *link = linked->len > text->len ? linked->str : NULL;
    fill_covered(html);
    for (guint i = 0; i < span_of(cell, "colspan"); i++) {
        html->covered[MIN(html->document->cells->len, LIMIT_COLUMNS)] =
            span_of(cell, "rowspan") - 1;
        document_add_cell(
            html->document,
            (Cell){NULL, i ? "" : g_strdelimit(text->str, "\r\n\t", ' '), i ? NULL : link, line});
    }
}

static void add_rows(Html *html, const GumboNode *node) {
    GumboTag tag = tag_of(node);
    if (tag == GUMBO_TAG_LAST || html->grid->is_too_large)
        return;
    guint line = html->line + node->v.element.start_pos.line - 1;
    if (tag == GUMBO_TAG_TD || tag == GUMBO_TAG_TH) {
        add_cell(html, node, line);
        return;
    }
    for (guint i = 0; i < node->v.element.children.length; i++)
        add_rows(html, node->v.element.children.data[i]);
    if (tag == GUMBO_TAG_TR) {
        fill_covered(html);
        document_end_row(html->document, line);
    }
}

static bool is_too_deep(const char *start, const char *end) {
    long open = 0;
    for (const char *at = start; at < end && open <= MOST_OPEN_TAGS; at++)
        if (*at == '<' && !text_after(at, "<br"))
            open = at[1] == '/' ? MAX(open - 1, 0) : open + 1;
    return open > MOST_OPEN_TAGS;
}

const char *html_parse(Reading *reading, Document *document, const char *start, guint line,
                       const Caption *caption) {
    const char *end = strcasestr(start, "</table");
    if (!end || is_too_deep(start, end)) {
        if (strstr(start, JOBS_AT) || strcasestr(start, ">Latency") ||
            strcasestr(start, ">Inference"))
            reading_note(reading, PROBLEM_BROKEN, line, "a <table> %s; it is left out",
                         end ? "leaves too many tags open" : "is never closed");
        return end ? end : start + strlen(start);
    }
    GumboOptions options = kGumboDefaultOptions;
    options.max_errors = 0;
    GumboOutput *output = gumbo_parse_with_options(&options, start, (size_t)(end - start));
    add_rows(&(Html){document, document_add_grid(document, caption), line}, output->root);
    gumbo_destroy_output(&options, output);
    return end;
}
