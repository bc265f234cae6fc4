// Tables in Markdown, also in HTML, with the headings and the sentence above each.
#include <md4c.h>

#include "core/job/device.h"
#include "core/job/restated.h"
#include "core/read/html_table.h"
#include "core/read/loosen.h"
#include "core/read/record_device.h"
#include "core/read/signs.h"
#include "core/read/table.h"

enum { HEADING_LEVELS = 6, LONGEST_SENTENCE = 2000 };

typedef struct {
    Reading *reading;
    const char *start; // of the text as it is parsed
    GArray *shifts;    // Shift
    guint shifts_counted;
    const char *counted; // lines have been counted up to here
    const char *end;
    guint line;
    GString *text;   // of the block or cell in hand
    GString *linked; // the same, with the address after each link to a job
    GString *path;   // behind its first link to a JSON file
    GString *tag;    // of HTML, as far as it has come
    char *headings[HEADING_LEVELS];
    char *sentence;
    char *preamble; // an earlier paragraph of the section that names both AI Hub and a device
    Grid grid;      // without rows outside a table
    HtmlTable html;
    bool row_has_line, captions_are_below;
    GArray *tables;       // for each report, the line of its table
    const char *searched; // the text up to here names no device
    const char *device;   // the file's only one, once it has been named
    char *hint;           // of the first table whose times are no job's
    Subject subject;
} Markdown;

static void forget_text(Markdown *markdown) {
    g_string_truncate(markdown->text, 0);
    g_string_truncate(markdown->linked, 0);
    g_string_truncate(markdown->path, 0);
}

static void start_table(Markdown *markdown) {
    // In a tight list, and right above HTML, no paragraph has ended to make this the sentence.
    if (*text_skip_spaces(markdown->text->str)) {
        g_free(markdown->sentence);
        markdown->sentence = g_strdup(markdown->text->str);
    }
    // A table inside a table of HTML replaces it, since that one only lays out the page.
    grid_clear(&markdown->grid);
    markdown->html.is_open = false;
    markdown->grid = grid_new();
    markdown->grid.subject = markdown->subject;
}

static void start_row(Markdown *markdown) {
    grid_start_row(&markdown->grid, markdown->line);
    markdown->row_has_line = false;
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *data) {
    (void)detail;
    Markdown *markdown = data;
    if (type == MD_BLOCK_TABLE)
        start_table(markdown);
    if (type == MD_BLOCK_TR)
        start_row(markdown);
    if (!markdown->html.is_open || type == MD_BLOCK_H)
        forget_text(markdown);
    return 0;
}

static void take_heading(Markdown *markdown, unsigned level) {
    for (unsigned i = level - 1; i < HEADING_LEVELS; i++)
        g_clear_pointer(&markdown->headings[i], g_free);
    g_clear_pointer(&markdown->sentence, g_free);
    g_clear_pointer(&markdown->preamble, g_free);
    markdown->headings[level - 1] = g_strdup(markdown->text->str);
}

// The page of a job has a table of its own, which its reader takes.
static bool is_table_of_stages(const Grid *grid) {
    return grid->cells->len > 2 && text_same(g_array_index(grid->cells, Cell, 0).text, "Stage") &&
           text_same(g_array_index(grid->cells, Cell, 1).text, "Time") &&
           text_same(g_array_index(grid->cells, Cell, 2).text, "Memory");
}

// A device that is named once, above the table, holds for the sections after it too.
static const char *only_device(Markdown *markdown) {
    const char *text = markdown->start;
    if (markdown->searched == markdown->end || markdown->end - text > LONGEST_FILE_OF_ONE_DEVICE)
        return markdown->device;
    g_autofree char *above =
        g_strndup(markdown->searched, (size_t)(markdown->counted - markdown->searched));
    bool is_named = device_in_text(above) != NULL;
    markdown->searched = is_named ? markdown->end : markdown->counted;
    markdown->device = is_named ? device_in_text(text) : NULL;
    return markdown->device;
}

// As in "*Table 2: On the S24*", but not "Table 2 shows".
static bool is_numbered_caption(const char *text) {
    const char *number = text_after(text + strspn(text, "*_> "), "Table ");
    const char *mark = number ? number + strspn(number, "0123456789* ") : NULL;
    return number && g_ascii_isdigit(*number) && *mark && strchr(":.-", *mark);
}

// The numbered caption that comes next after the line at `at`, or NULL.
static char *caption_after(const char *at) {
    const char *next = text_skip_spaces(at + strcspn(at, "\n"));
    return is_numbered_caption(next) ? g_strndup(next, strcspn(next, "\n")) : NULL;
}

// A caption between two tables could be of either, so the first and the last table decide.
static bool has_captions_below(const char *text) {
    const char *last_bar = strrchr(text, '|'), *first_bar = strchr(text, '|');
    g_autofree char *last = last_bar ? caption_after(last_bar) : NULL;
    for (const char *line = text; last && line < first_bar; line += strcspn(line, "\n") + 1)
        if (is_numbered_caption(line))
            return false;
    return last != NULL;
}

static void take_table(Markdown *markdown) {
    bool is_html = markdown->html.is_open;
    g_autofree char *below =
        markdown->captions_are_below && !is_html ? caption_after(markdown->counted) : NULL;
    const char *sentences[] = {markdown->preamble, markdown->sentence, below};
    Caption captions[HEADING_LEVELS + G_N_ELEMENTS(sentences)],
        of_file = {only_device(markdown), CAPTION_FILE};
    const Caption *nearest = of_file.text ? &of_file : NULL;
    for (unsigned i = 0; i < G_N_ELEMENTS(captions); i++) {
        const char *text =
            i < HEADING_LEVELS ? markdown->headings[i] : sentences[i - HEADING_LEVELS];
        captions[i] =
            (Caption){text, i < HEADING_LEVELS ? CAPTION_HEADING : CAPTION_SENTENCE, nearest};
        nearest = text && strlen(text) < LONGEST_SENTENCE ? &captions[i] : nearest;
    }
    if (!is_table_of_stages(&markdown->grid))
        grid_read(markdown->reading, &markdown->grid, nearest);
    if (!markdown->hint)
        markdown->hint = g_steal_pointer(&markdown->grid.hint);
    bool has_jobs = markdown->tables->len < markdown->reading->reports->len;
    while (markdown->tables->len < markdown->reading->reports->len)
        g_array_append_val(markdown->tables, markdown->line);
    grid_clear(&markdown->grid);
    // HTML often only lays out pictures between a sentence and its table.
    if (is_html && !has_jobs)
        return;
    g_clear_pointer(&markdown->sentence, g_free);
    g_clear_pointer(&markdown->preamble, g_free);
}

// Footnote marks and struck text are no part of a figure. The 3 of "10<sup>3</sup>" is no footnote,
// and a cell that is struck whole is kept, so that it is not taken for a blank one.
static gpointer compile_asides(gpointer unused) {
    (void)unused;
    return g_regex_new("\\[\\^[\\w-]{1,20}\\]|(?<!^10|[^0-9.]10)<sup>[^<]{1,4}</sup>|"
                       "(?!^~~[^~]*~~$)~~[^~ ][^~]{0,40}~~",
                       G_REGEX_RAW, 0, NULL);
}

static void drop_asides(GString *cell) {
    static GOnce once = G_ONCE_INIT;
    if (!strpbrk(cell->str, "^<~"))
        return;
    g_autofree char *plain =
        g_regex_replace_literal(g_once(&once, compile_asides, NULL), cell->str, -1, 0, "", 0, NULL);
    if (plain)
        g_string_assign(cell, plain);
    g_string_replace(cell, "<sup>", " ", 0);
    g_string_replace(cell, "</sup>", " ", 0);
}

// Makes the text in hand a cell's, and returns that cell's link or NULL.
static const char *finish_cell(Markdown *markdown) {
    drop_asides(markdown->text);
    drop_asides(markdown->linked);
    const GString *link =
        markdown->linked->len > markdown->text->len ? markdown->linked : markdown->path;
    return link->len ? link->str : NULL;
}

static void take_paragraph(Markdown *markdown, bool is_item) {
    const GString *text = markdown->text;
    if (!*text_skip_spaces(text->str) ||
        (markdown->captions_are_below && is_numbered_caption(text->str)))
        return;
    if (text->len < LONGEST_SENTENCE && text_names_hub(text->str) && device_in_text(text->str)) {
        g_free(markdown->preamble);
        markdown->preamble = g_strdup(text->str);
    }
    if (markdown->html.is_open)
        return;
    // The items of one list are read as one sentence.
    g_autofree char *before = markdown->sentence;
    bool goes_on = is_item && before && strlen(before) < LONGEST_SENTENCE / 2;
    markdown->sentence = g_strconcat(goes_on ? before : "", " ", text->str, NULL);
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *data) {
    Markdown *markdown = data;
    const GString *text = markdown->text;
    if (type == MD_BLOCK_H) {
        take_heading(markdown, ((const MD_BLOCK_H_DETAIL *)detail)->level);
    } else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
        const char *link = finish_cell(markdown);
        grid_add_cell(&markdown->grid, text->str, text->len, link);
    } else if (type == MD_BLOCK_TABLE) {
        take_table(markdown);
    } else if (type == MD_BLOCK_P || type == MD_BLOCK_LI) {
        take_paragraph(markdown, type == MD_BLOCK_LI);
    }
    if (!markdown->html.is_open || type == MD_BLOCK_H)
        g_string_truncate(markdown->text, 0);
    return 0;
}

static int enter_span(MD_SPANTYPE type, void *detail, void *data) {
    (void)type, (void)detail, (void)data;
    return 0;
}

static void take_link(Markdown *markdown, const char *link) {
    if (link && job_id_in_url(link))
        g_string_append_printf(markdown->linked, " %s ", link);
    else if (link && text_ends_with(link, ".json") && !markdown->path->len)
        g_string_assign(markdown->path, link);
}

static int leave_span(MD_SPANTYPE type, void *detail, void *data) {
    if (type != MD_SPAN_A)
        return 0;
    const MD_ATTRIBUTE *address = &((const MD_SPAN_A_DETAIL *)detail)->href;
    g_autofree char *link = g_strndup(address->text, address->size);
    take_link(data, link);
    return 0;
}

// HTML may leave out the tags that end a cell or a row.
static void take_table_tag(Markdown *markdown, HtmlTag kind, const char *tag) {
    HtmlTable *html = &markdown->html;
    const char *link = finish_cell(markdown);
    html_close_cell(html, &markdown->grid, markdown->text->str, link);
    if (kind == HTML_ROW || kind == HTML_TABLE_END)
        html_close_row(html, &markdown->grid);
    if (kind == HTML_CELL)
        html_open_cell(html, &markdown->grid, tag);
    else if (kind == HTML_ROW)
        start_row(markdown);
    else if (kind == HTML_TABLE_END)
        take_table(markdown);
    html->is_open = kind != HTML_TABLE_END;
    forget_text(markdown);
}

// md4c hands over a tag of several lines in pieces.
static void take_html(Markdown *markdown, const char *piece, size_t size) {
    g_string_append_len(markdown->tag, piece, (gssize)size);
    if (!size || piece[size - 1] != '>')
        return;
    g_autofree char *tag = g_strdelimit(g_strdup(markdown->tag->str), "\t\r\n", ' ');
    g_string_truncate(markdown->tag, 0);
    HtmlTag kind = html_tag(tag);
    if (kind == HTML_TABLE && (markdown->html.is_open || !markdown->grid.rows)) {
        start_table(markdown);
        markdown->html = (HtmlTable){.is_open = true};
    } else if (markdown->html.is_open && kind != HTML_OTHER) {
        take_table_tag(markdown, kind, tag);
    } else if (markdown->grid.rows) {
        g_autofree char *link = html_attribute(tag, "href");
        take_link(markdown, link);
    }
}

static void count_lines(Markdown *markdown, const char *at) {
    const char *start = markdown->counted;
    // Some text, such as a space for a line break, is not from the file.
    if ((guintptr)at < (guintptr)start || (guintptr)at > (guintptr)markdown->end)
        return;
    markdown->line += text_line_number(start, at) - 1;
    for (; markdown->shifts_counted < markdown->shifts->len; markdown->shifts_counted++) {
        const Shift *shift = &g_array_index(markdown->shifts, Shift, markdown->shifts_counted);
        if (markdown->start + shift->offset >= at)
            break;
        markdown->line = shift->is_added ? markdown->line - 1 : markdown->line + 1;
    }
    markdown->counted = at;
    if (markdown->grid.rows && markdown->grid.rows->len && !markdown->row_has_line)
        ARRAY_LAST(markdown->grid.rows, GridRow)->line = markdown->line;
    markdown->row_has_line = true;
}

// Only those that can change a figure are told apart; any other counts as a space.
static const char *entity_text(const char *entity) {
    static const char *const TEXTS[][2] = {
        {"&lt;", "<"},    {"&gt;", ">"},   {"&le;", "≤"},   {"&ge;", "≥"},     {"&micro;", "µ"},
        {"&mu;", "µ"},    {"&#181;", "µ"}, {"&#956;", "µ"}, {"&plusmn;", "±"}, {"&ndash;", "–"},
        {"&times;", "×"}, {"&rarr;", "→"}, {"&#8203;", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++)
        if (text_after(entity, TEXTS[i][0]))
            return TEXTS[i][1];
    return " ";
}

static int take_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data) {
    Markdown *markdown = data;
    count_lines(markdown, text);
    if (type == MD_TEXT_HTML)
        take_html(markdown, text, size);
    size_t before = markdown->text->len;
    bool is_raised = type == MD_TEXT_HTML && markdown->grid.rows &&
                     (text_after(text, "<sup>") || text_after(text, "</sup>"));
    if (type == MD_TEXT_NORMAL || type == MD_TEXT_CODE || is_raised)
        g_string_append_len(markdown->text, text, size);
    else
        g_string_append(markdown->text, type == MD_TEXT_ENTITY ? entity_text(text) : " ");
    g_string_append(markdown->linked, markdown->text->str + before);
    return 0;
}

bool markdown_recognise(const char *text) {
    return strstr(text, "-|") || strstr(text, "- |") || strstr(text, ":|") || strstr(text, ": |") ||
           strcasestr(text, "<table");
}

// A last row that lacks the closing bar of the row above may have lost part of a number.
static size_t length_without_cut_row(Reading *reading) {
    const char *text = reading->text, *end = text + strlen(text), *line = strrchr(text, '\n');
    bool is_cut = line && line - text > 2 && line[1] == '|' &&
                  (g_ascii_isdigit(end[-1]) || end[-1] == '.') &&
                  (line[-1] == '|' || (line[-1] == '\r' && line[-2] == '|'));
    if (is_cut)
        reading_note(reading, PROBLEM_BROKEN, "line %u: the table ends inside a number",
                     text_line_number(text, end));
    return (size_t)((is_cut ? line : end) - text);
}

static bool lacks_a_time(const GPtrArray *reports) {
    FOR_EACH_PTR (const Report, report, reports)
        if (report->status != STATUS_FAILED && report->status != STATUS_RUNNING &&
            !report->warnings->len && !known(report_timing(report).time.value))
            return true;
    return false;
}

static bool has_column_of_results(Reading *reading, const Grid *grid) {
    for (guint i = 0; grid->rows->len > 1 && i < grid_row(grid, 0)->count; i++) {
        Holds holds = reading_heading(reading, NULL, grid_text(grid, 0, i))->holds;
        if (holds == HOLDS_JOB || holds_time(holds))
            return true;
    }
    return false;
}

void markdown_read(Reading *reading) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) linked = g_string_new(NULL);
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GString) tag = g_string_new(NULL);
    g_autoptr(GArray) tables = ARRAY_OF(guint);
    g_autoptr(GArray) shifts = ARRAY_OF(Shift);
    g_autoptr(GString) whole =
        loosen_tables(reading->text, length_without_cut_row(reading), shifts);
    Markdown markdown = {reading,
                         whole->str,
                         shifts,
                         .counted = whole->str,
                         .end = whole->str + whole->len,
                         .line = 1,
                         .text = text,
                         .linked = linked,
                         .path = path,
                         .tag = tag,
                         .tables = tables,
                         .captions_are_below = has_captions_below(whole->str),
                         .searched = whole->str,
                         .subject = file_subject(reading->text)};
    // People indent tables under list items by any amount, and wrap them in <details> or <div>.
    MD_PARSER parser = {.flags =
                            MD_FLAG_TABLES | MD_FLAG_NOINDENTEDCODEBLOCKS | MD_FLAG_NOHTMLBLOCKS,
                        enter_block,
                        leave_block,
                        enter_span,
                        leave_span,
                        take_text};
    md_parse(whole->str, (MD_SIZE)whole->len, &parser, &markdown);
    if (markdown.html.is_open && has_column_of_results(reading, &markdown.grid) &&
        text_shows_sign_of_hub(whole->str))
        reading_note(reading, PROBLEM_BROKEN, "line %u: a <table> is never closed; it is left out",
                     grid_row(&markdown.grid, 0)->line);
    if (tables->len == reading->reports->len)
        reports_fold_restated(reading->reports, tables);
    for (unsigned i = 0; i < HEADING_LEVELS; i++)
        g_free(markdown.headings[i]);
    // Ids in one table and times in another are not paired, since that would be a guess.
    if (markdown.hint && (lacks_a_time(reading->reports) ||
                          (!reading->reports->len && text_names_hub(reading->text))))
        reading_note(reading, PROBLEM_NOTE, "%s", markdown.hint);
    g_free(markdown.hint);
    g_free(markdown.sentence);
    g_free(markdown.preamble);
    grid_clear(&markdown.grid);
}
