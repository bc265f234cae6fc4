// Tables in Markdown as GitHub shows them, with the headings and the paragraphs above each.
#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include "core/read/syntax/syntax.h"

enum { HEADING_LEVELS = 6, LONGEST_CAPTION = 2000, DEEPEST_BLOCK = 32 };

typedef struct {
    Reading *reading;
    Document *document;
    GPtrArray *lines;                            // where each line of the file starts
    guint offset;                                // lines above the text in hand
    const Caption *headings[HEADING_LEVELS + 1]; // the nearest one of each level or above
    const Caption *above;                        // the last heading or paragraph
    bool is_fresh;                               // no table has come since that paragraph
    const char *html_end;
    GPtrArray *below; // for each grid, the numbered caption that follows it, or NULL
    GString *text, *linked;
} Markdown;

static void append(Markdown *markdown, const char *text) {
    g_string_append(markdown->text, text);
    g_string_append(markdown->linked, text);
}

// Footnote marks and struck text are no part of a figure. But a cell that is struck whole is no
// blank one, and the 3 of 10<sup>3</sup> is no footnote.
static bool is_aside(const Markdown *markdown, cmark_node *node) {
    const char *before = text_or(cmark_node_get_literal(cmark_node_previous(node)), "");
    if (g_str_equal(cmark_node_get_type_string(node), "strikethrough"))
        return cmark_node_previous(node) || cmark_node_next(node);
    return text_same(before, "<sup>") && !g_str_equal(markdown->text->str, "10 ");
}

static void add_inlines(Markdown *markdown, cmark_node *parent, guint depth) {
    for (cmark_node *node = cmark_node_first_child(parent); node && depth < DEEPEST_BLOCK;
         node = cmark_node_next(node)) {
        cmark_node_type type = cmark_node_get_type(node);
        const char *literal = cmark_node_get_literal(node);
        if (is_aside(markdown, node) || type == CMARK_NODE_FOOTNOTE_REFERENCE)
            continue;
        if (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE)
            append(markdown, literal);
        else if (!cmark_node_first_child(node))
            append(markdown, " ");
        if (g_str_equal(cmark_node_get_type_string(node), "strikethrough"))
            append(markdown, "struck out: ");
        add_inlines(markdown, node, depth + 1);
        if (type == CMARK_NODE_LINK || (type == CMARK_NODE_HTML_INLINE && strstr(literal, JOBS_AT)))
            g_string_append_printf(markdown->linked, " %s ",
                                   text_or(cmark_node_get_url(node), literal));
    }
}

static const char *text_of(Markdown *markdown, cmark_node *node) {
    g_string_truncate(markdown->text, 0);
    g_string_truncate(markdown->linked, 0);
    add_inlines(markdown, node, 0);
    return markdown->text->str;
}

static guint line_of(const Markdown *markdown, cmark_node *node) {
    return MIN(markdown->offset + (guint)cmark_node_get_start_line(node), markdown->lines->len - 1);
}

// As in "Table 2: On the S24", but not "Table 2 shows".
static bool is_numbered_caption(const char *text) {
    const char *number = text_after(text, "Table ");
    const char *mark = number ? number + strspn(number, "0123456789 ") : NULL;
    return number && g_ascii_isdigit(*number) && *mark && strchr(":.-", *mark);
}

static void take_heading(Markdown *markdown, cmark_node *node) {
    int level = cmark_node_get_heading_level(node);
    markdown->above = document_add_caption(
        markdown->document, (Caption){text_of(markdown, node), CAPTION_HEADING,
                                      markdown->headings[level - 1], line_of(markdown, node)});
    markdown->is_fresh = false;
    for (; level <= HEADING_LEVELS; level++)
        markdown->headings[level] = markdown->above;
}

static void take_paragraph(Markdown *markdown, cmark_node *node) {
    const char *text = text_skip_spaces(text_of(markdown, node));
    if (!*text || markdown->text->len > LONGEST_CAPTION)
        return;
    // The items of one list are read as one sentence.
    bool goes_on = markdown->is_fresh && strlen(markdown->above->text) < LONGEST_CAPTION / 2 &&
                   cmark_node_get_type(cmark_node_parent(node)) == CMARK_NODE_ITEM;
    g_autofree char *whole = g_strjoin(" ", goes_on ? markdown->above->text : "", text, NULL);
    markdown->above = document_add_caption(
        markdown->document,
        (Caption){whole, CAPTION_EARLIER, goes_on ? markdown->above->outer : markdown->above});
    markdown->is_fresh = true;
    if (is_numbered_caption(text) &&
        g_str_equal(cmark_node_get_type_string(cmark_node_previous(node)), "table"))
        markdown->below->pdata[markdown->below->len - 1] = (gpointer)markdown->above;
}

static const Caption *caption_of_table(Markdown *markdown) {
    const Caption *above = markdown->above;
    return markdown->is_fresh
               ? document_add_caption(markdown->document,
                                      (Caption){above->text, CAPTION_SENTENCE, above->outer})
               : above;
}

// The parser pads a short row and drops the rest of a long one, so the bars are counted here.
static guint count_typed(const char *line) {
    line += strspn(line, "> \t");
    guint cells = 0;
    bool has_text = false;
    for (line += *line == '|'; *line && *line != '\n'; line++) {
        bool is_bar = *line == '|' && line[-1] != '\\';
        cells += is_bar;
        has_text = !is_bar && (has_text || !g_ascii_isspace(*line));
    }
    return cells + has_text;
}

static void take_table(Markdown *markdown, cmark_node *table) {
    cmark_node *header = cmark_node_first_child(table);
    if (!cmark_node_next(header))
        return;
    Grid *grid = document_add_grid(markdown->document, caption_of_table(markdown));
    for (cmark_node *row = header; row && !grid->is_too_large; row = cmark_node_next(row)) {
        // The parser gives a header the line of the paragraph that it ends.
        guint line =
            row == header ? line_of(markdown, cmark_node_next(row)) - 2 : line_of(markdown, row);
        for (cmark_node *cell = cmark_node_first_child(row); cell; cell = cmark_node_next(cell)) {
            const char *text = text_of(markdown, cell);
            bool has_links = markdown->linked->len > markdown->text->len;
            document_add_cell(markdown->document,
                              (Cell){NULL, text, has_links ? markdown->linked->str : NULL, line});
        }
        Row *added = document_end_row(markdown->document, line);
        if (added && row != header)
            added->typed = count_typed(markdown->lines->pdata[line]);
    }
    markdown->is_fresh = false;
    g_ptr_array_set_size(markdown->below, (gint)markdown->document->grids->len);
}

static void take_html(Markdown *markdown, cmark_node *node) {
    const char *html = cmark_node_get_literal(node), *tag = strcasestr(html, "<table");
    guint line = tag ? line_of(markdown, node) + text_line_number(html, tag) - 1 : 0;
    const char *start = tag && line < markdown->lines->len
                            ? strcasestr(markdown->lines->pdata[line], "<table")
                            : NULL;
    if (start && start >= markdown->html_end && !text_after(text_skip_spaces(html), "<!--"))
        markdown->html_end = html_parse(markdown->reading, markdown->document, start, line,
                                        caption_of_table(markdown));
}

static void parse(Markdown *markdown, const char *text, size_t length, guint depth);

static void take_blocks(Markdown *markdown, cmark_node *parent, guint depth) {
    for (cmark_node *node = cmark_node_first_child(parent); node && depth < DEEPEST_BLOCK;
         node = cmark_node_next(node)) {
        cmark_node_type type = cmark_node_get_type(node);
        if (type == CMARK_NODE_HEADING) {
            take_heading(markdown, node);
        } else if (type == CMARK_NODE_PARAGRAPH) {
            take_paragraph(markdown, node);
        } else if (type == CMARK_NODE_HTML_BLOCK) {
            take_html(markdown, node);
        } else if (g_str_equal(cmark_node_get_type_string(node), "table")) {
            take_table(markdown, node);
        } else if (type != CMARK_NODE_CODE_BLOCK) {
            take_blocks(markdown, node, depth + 1);
        } else if (!cmark_node_get_fenced(node, &(int){0}, &(int){0}, &(char){0})) {
            // People indent a table under a list item by any amount, which makes it code.
            guint offset = markdown->offset;
            markdown->offset = line_of(markdown, node) - 1;
            parse(markdown, cmark_node_get_literal(node), strlen(cmark_node_get_literal(node)),
                  depth + DEEPEST_BLOCK / 4);
            markdown->offset = offset;
        }
    }
}

static gpointer register_extensions(gpointer unused) {
    cmark_gfm_core_extensions_ensure_registered();
    return unused;
}

static void parse(Markdown *markdown, const char *text, size_t length, guint depth) {
    static GOnce once = G_ONCE_INIT;
    static GMutex parser_lock; // the library keeps the marks of its extensions in global tables
    g_once(&once, register_extensions, NULL);
    cmark_parser *parser = cmark_parser_new(CMARK_OPT_FOOTNOTES);
    cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("table"));
    cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("strikethrough"));
    g_mutex_lock(&parser_lock);
    cmark_parser_feed(parser, text, length);
    cmark_node *root = cmark_parser_finish(parser);
    g_mutex_unlock(&parser_lock);
    cmark_parser_free(parser);
    take_blocks(markdown, root, depth);
    cmark_node_free(root);
}

// A caption between two tables could be of either, so the first and the last table decide.
static void take_captions_below(const Markdown *markdown) {
    const GPtrArray *below = markdown->below, *grids = markdown->document->grids;
    const Caption *first = below->len ? ((Grid *)grids->pdata[0])->caption : NULL;
    if (!below->len || !below->pdata[below->len - 1] || (first && is_numbered_caption(first->text)))
        return;
    for (guint i = 0; i < below->len; i++) {
        Grid *grid = grids->pdata[i];
        const Caption *own = below->pdata[i], *outer = grid->caption;
        while (outer && is_numbered_caption(outer->text))
            outer = outer->outer;
        grid->caption = own ? document_add_caption(markdown->document,
                                                   (Caption){own->text, CAPTION_SENTENCE, outer})
                            : outer;
    }
}

// A last row that lacks the closing bar of the row above may have lost part of a number.
static size_t length_without_cut_row(Reading *reading) {
    const char *text = reading->text, *end = text + strlen(text), *line = strrchr(text, '\n');
    bool is_cut = line && line - text > 2 && line[1] == '|' &&
                  (g_ascii_isdigit(end[-1]) || end[-1] == '.') &&
                  (line[-1] == '|' || (line[-1] == '\r' && line[-2] == '|'));
    if (is_cut)
        reading_note(reading, PROBLEM_BROKEN, text_line_number(text, end),
                     "the table ends inside a number");
    return (size_t)((is_cut ? line : end) - text);
}

void markdown_parse(Reading *reading, Document *document) {
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    g_autoptr(GPtrArray) below = g_ptr_array_new();
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) linked = g_string_new(NULL);
    g_ptr_array_add(lines, ""); // lines count from 1
    for (const char *at = reading->text; *at;
         at += *at == '\r' && at[1] == '\n' ? 2 : *at != '\0') {
        g_ptr_array_add(lines, (char *)at);
        at += strcspn(at, "\r\n");
    }
    Markdown markdown = {reading,        document,     lines,           .html_end = reading->text,
                         .below = below, .text = text, .linked = linked};
    parse(&markdown, reading->text, length_without_cut_row(reading), 0);
    take_captions_below(&markdown);
}
