#include "tui/print/print.h"
#include "tui/view/gate.h"
#include "tui/view/layout.h"

enum {
    GITHUB_LIMIT = 65536,
    CLOSING_ROOM = 2000, // for the lines that say what was left out
    WIDEST_TEXT = 400,
    FOLDED_ROWS_UNDER_A_HEADING = 50,
    MOST_NOTES_ABOVE_FOLDS = 16000, // bytes, so that a long list of failures leaves room
};

// GitHub makes links and mentions of these even when they are escaped.
static bool starts_a_link(const char *text, const char *at) {
    return *at == '@' || *at == '#' || (*at == ':' && g_ascii_isgraph(at[1])) ||
           (*at == '.' && at - text >= 3 && g_ascii_strncasecmp(at - 3, "www", 3) == 0);
}

// The part is judged within the whole text, since an address may span several roles.
static void add_escaped(GString *out, const char *text, size_t start, size_t end) {
    for (const char *at = text + start; at < text + end; at++) {
        bool inside_word =
            *at == '_' && at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        if (strchr("<>&", *at))
            g_string_append(out, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
        else if (*at == '`')
            g_string_append(out, "&#96;");
        else if (strchr("\\*_[]|~$#", *at) && !inside_word)
            g_string_append_printf(out, "\\%c", *at);
        else
            g_string_append_c(out, *at);
        if (starts_a_link(text, at))
            g_string_append(out, "&#8203;");
    }
}

static bool is_strong(Role role) {
    return role == ROLE_SLOWER || role == ROLE_TITLE || role >= ROLE_VERDICT;
}

static void add_line(GString *out, const Line *whole, bool with_emphasis) {
    g_autoptr(Line) line = line_new();
    if (whole)
        line_append_cut(line, whole, WIDEST_TEXT, CUT_END);
    for (size_t at = 0, end = 0; at < line->text->len; at = end) {
        end = line_run_end(line, at);
        Role role = line_role(line, at);
        g_autofree char *run = g_strndup(line->text->str + at, end - at);
        bool strong = with_emphasis && is_strong(role);
        if (role == ROLE_JOB && end - at == JOB_ID_LENGTH && job_id_at(run)) {
            g_string_append_printf(out, "[%s](https://workbench." JOBS_AT "%s/)", run, run);
            continue;
        }
        g_string_append(out, strong ? "<b>" : "");
        bool padded =
            role >= ROLE_VERDICT && end - at > 2 && *run == ' ' && run[end - at - 1] == ' ';
        add_escaped(out, line->text->str, at + padded, end - padded);
        g_string_append(out, strong ? "</b>" : "");
    }
}

static void add_note(GString *out, const Table *notes, guint index) {
    const Node *node = table_node(notes, index);
    bool leads = index == 0 && line_role(cell(node->row, 0), 0) >= ROLE_VERDICT;
    g_string_append(out, leads ? "### " : "- ");
    // What starts a list item could otherwise start a list of its own.
    const char *text = cell(node->row, 0)->text->str;
    char after_digits = text[strspn(text, "0123456789")];
    g_string_append(out, !leads && after_digits && strchr(".)+-", after_digits) ? "&#8203;" : "");
    add_line(out, cell(node->row, 0), !leads);
    g_string_append(out, leads ? "\n\n" : "\n");
}

static bool column_is_shown(const Table *table, guint index) {
    return table_column(table, index)->natural > 0;
}

static void add_header(GString *out, const Table *table) {
    g_autoptr(GString) rule = g_string_new(NULL);
    for (guint i = 0; i < table->columns->len; i++) {
        const Column *column = table_column(table, i);
        if (!column_is_shown(table, i))
            continue;
        g_autofree char *text = g_strdelimit(g_strdup(text_or(column->title, "")), "\n", ' ');
        g_autoptr(Line) title = line_new();
        line_add(title, ROLE_PLAIN, text);
        g_string_append(out, "| ");
        add_line(out, title, false);
        g_string_append_c(out, ' ');
        g_string_append(rule, column->right ? "|--:" : "|---");
    }
    g_string_append_printf(out, "|\n%s|\n", rule->str);
}

static void add_row(GString *out, const Table *table, guint index) {
    const Row *row = table_row(table, index);
    bool heading =
        table->has_headings && table_has_children(table, index) && !table_node(table, index)->depth;
    for (guint i = 0; i < table->columns->len; i++) {
        if (!column_is_shown(table, i))
            continue;
        bool holds_span = row->span != NO_INDEX && i == table->tree_column;
        g_string_append(out, heading && holds_span ? "| <b>" : "| ");
        for (guint depth = table->has_headings;
             i == table->tree_column && depth < table_node(table, index)->depth; depth++)
            g_string_append(out, "&emsp;");
        add_line(out,
                 holds_span       ? row_cell(row, row->span)
                 : i == row->span ? NULL
                                  : row_cell(row, i),
                 !heading);
        g_string_append(out, heading && holds_span ? "</b> " : " ");
    }
    g_string_append(out, "|\n");
}

// Adds rows while `out` stays within `limit` bytes, which are never fewer than its characters.
static void add_rows(GString *out, const Table *table, const GArray *shown, size_t limit) {
    for (guint i = 0; i < shown->len; i++) {
        guint index = g_array_index(shown, guint, i);
        size_t before = out->len;
        if (table_row(table, index)->unbroken)
            continue;
        (table->columns->len ? add_row : add_note)(out, table, index);
        if (out->len > limit) {
            g_string_append_printf(g_string_truncate(out, before), "\n_%s left out for length._\n",
                                   format_noun(shown->len - i, "row").text);
            return;
        }
    }
}

// A summary is HTML, where a backslash escapes nothing.
static void open_details(GString *out, const char *title) {
    g_autofree char *html = g_markup_escape_text(title, -1);
    g_string_append(out, "<details><summary>");
    for (const char *at = html; *at; at++) {
        g_string_append_c(out, *at);
        if (starts_a_link(html, at) && (at == html || at[-1] != '&'))
            g_string_append(out, "&#8203;");
    }
    g_string_append(out, "</summary>\n\n");
}

static void add_table(GString *out, Table *table, bool fold, size_t limit) {
    g_autoptr(GArray) shown = table_unfolded(table);
    FOR_EACH (const guint, index, shown)
        layout_measure(table, *index);
    bool has_columns = table->columns->len > 0;
    fold &= !table->stays_open;
    if (has_columns)
        table_column(table, table->tree_column)->natural |= 1;
    if (has_columns && fold) {
        open_details(out, table->title->width ? table->title->text->str : "Details");
    } else if (table->title->width) {
        add_line(out, table->title, true);
        g_string_append(out, "\n\n");
    }
    size_t before = out->len;
    if (has_columns)
        add_header(out, table);
    if (out->len > limit)
        g_string_append(g_string_truncate(out, before), "_A table is left out for length._\n");
    else
        add_rows(out, table, shown, limit);
    g_string_append(out, has_columns && fold ? "\n</details>\n\n" : "\n");
}

void markdown_add_tables(GString *out, const GPtrArray *tables, bool fold) {
    size_t limit = GITHUB_LIMIT - CLOSING_ROOM;
    guint left_out = 0;
    FOR_EACH_PTR (Table, table, tables) {
        if (!table->nodes->len)
            continue;
        if (out->len + (size_t)CLOSING_ROOM + 6 * table->title->text->len > limit)
            left_out++;
        else
            add_table(out, table, fold,
                      fold && !table->columns->len ? MIN(limit, out->len + MOST_NOTES_ABOVE_FOLDS)
                                                   : limit);
    }
    if (left_out)
        g_string_append_printf(out, "_%s left out for length._\n",
                               format_noun(left_out, "more section").text);
}

void print_markdown(GString *out, const Result *result, const Paper *paper) {
    (void)paper;
    g_auto(Sheet) sheet = sheet_new(result, ANY_WIDTH, FOLDED_ROWS_UNDER_A_HEADING);
    // Problems go before the long tables, which may leave no room after them.
    Table *problems = g_ptr_array_steal_index(sheet.tables, sheet.tables->len - 1);
    g_ptr_array_insert(sheet.tables,
                       sheet.tables->len && result->kind >= RESULT_DIFF &&
                           result->kind != RESULT_OVERVIEW,
                       problems);
    if (result->gate)
        g_ptr_array_insert(sheet.tables, 0, gate_view(result->gate, true));
    markdown_add_tables(out, sheet.tables, result->kind == RESULT_DIFF || result->gate);
}
