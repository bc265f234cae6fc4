// JSON as rows, and a notebook as text.
#include "core/read/syntax/syntax.h"

enum { LONGEST_LIST = 64 };

static void append_scalar(GString *text, const cJSON *value) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (cJSON_IsNumber(value))
        g_string_append(text, g_ascii_formatd(digits, sizeof digits, "%.15g", value->valuedouble));
    else if (cJSON_IsBool(value))
        g_string_append(text, cJSON_IsTrue(value) ? "true" : "false");
    else
        g_string_append(text, text_or(json_text(value), ""));
}

// A list of plain values, such as a range or a shape, is one cell. The start of a long one is
// enough.
static const char *text_of(const cJSON *value, GString *text, GStringChunk *strings) {
    g_string_truncate(text, 0);
    guint count = 0;
    for (const cJSON *item = value->child; item && count++ < LONGEST_LIST; item = item->next)
        append_scalar(g_string_append(text, count > 1 ? ", " : "["), item);
    if (count)
        g_string_append(text, count > LONGEST_LIST ? ", ..." : "]");
    else
        append_scalar(text, value);
    return g_strstrip(g_string_chunk_insert_len(strings, text->str, (gssize)text->len));
}

static bool is_row(const cJSON *value) {
    const cJSON *item = value->child;
    while (item && !item->child)
        item = item->next;
    return item || cJSON_IsObject(value);
}

static Row to_row(const cJSON *value, GString *text, GStringChunk *strings) {
    Row row = {.line = json_line(value), .key = value->string, .json = value};
    // A profile's layers are many, and have a reader of their own.
    if (g_strcmp0(row.key, "execution_detail") == 0)
        return row;
    guint rows = 0, cells = 0;
    for (const cJSON *member = value->child; member; member = member->next)
        *(is_row(member) ? &rows : &cells) += 1;
    row.inner = g_new(Row, rows);
    row.cells = g_new(Cell, cells);
    for (const cJSON *member = value->child; member; member = member->next)
        if (is_row(member))
            row.inner[row.inner_count++] = to_row(member, text, strings);
        else if (member->string)
            row.cells[row.count++] =
                (Cell){member->string, text_of(member, text, strings), .line = json_line(member)};
    return row;
}

Row json_to_row(const cJSON *value, GStringChunk *strings) {
    g_autoptr(GString) text = g_string_new(NULL);
    return to_row(value, text, strings);
}

// A notebook gives text as one string, or as a list with each line on a line of its own.
static void append_lines(GString *log, guint *line, const cJSON *lines) {
    if (!lines)
        return;
    gsize start = log->len;
    guint first = json_line(lines) + (lines->child != NULL);
    for (guint gap = first > *line ? first - *line : 0; gap > 0; gap--)
        g_string_append_c(log, '\n');
    g_string_append(log, text_or(json_text(lines), ""));
    for (const cJSON *item = lines->child; item; item = item->next)
        g_string_append(log, text_or(json_text(item), ""));
    if (!g_str_has_suffix(log->str, "\n"))
        g_string_append_c(log, '\n');
    *line += text_line_number(log->str + start, log->str + log->len) - 1;
}

char *notebook_text(const cJSON *cells) {
    GString *log = g_string_new(NULL);
    guint line = 1;
    const cJSON *cell = NULL, *output = NULL;
    cJSON_ArrayForEach (cell, cells) {
        if (text_same(json_text(json_get(cell, "cell_type")), "markdown"))
            append_lines(log, &line, json_get(cell, "source"));
        const cJSON *outputs = json_get(cell, "outputs");
        cJSON_ArrayForEach (output, outputs) {
            const cJSON *data = json_get(output, "data"),
                        *markdown = json_get(data, "text/markdown");
            append_lines(log, &line, json_get(output, "text"));
            append_lines(log, &line, markdown ? markdown : json_get(data, "text/plain"));
        }
        // An empty code block ends a cell's table or console block.
        g_string_append(log, "```\n```\n");
        line += 2;
    }
    text_make_plain(log->str);
    return g_string_free(log, FALSE);
}
