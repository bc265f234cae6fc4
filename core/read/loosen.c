#include "core/read/loosen.h"

#include "core/base/text.h"

static bool is_table_rule(const char *line) {
    size_t length = strcspn(line, "\n");
    return strspn(line, "|-:> \t\r") >= length && memchr(line, '|', length) &&
           memchr(line, '-', length);
}

// It has bars, and is no header.
static bool is_row_of_values(const char *line) {
    size_t length = strcspn(line, "\n");
    return memchr(line, '|', length) && !is_table_rule(line + length + (line[length] != '\0'));
}

// Whether a line is part of a comment of several lines. `end` remembers where the last comment
// ended; it is NULL once one is never closed.
static bool is_in_long_comment(const char *line, size_t size, const char **end) {
    if (!*end || line < *end || !text_after(line + strspn(line, " \t"), "<!--"))
        return *end && line < *end;
    const char *closing = strstr(line, "-->");
    *end = closing ? closing + strlen("-->") : NULL;
    return closing && closing >= line + size;
}

GString *loosen_tables(const char *text, size_t length, GArray *shifts) {
    GString *out = g_string_sized_new(length);
    bool in_table = false, follows_bars = false, is_spaced = false, in_fence = false;
    gsize above = 0;
    const char *comment_end = text;
    for (const char *line = text, *end = text + length; line < end;) {
        size_t size = MIN(strcspn(line, "\n") + 1, (size_t)(end - line));
        if (follows_bars && strspn(line, " \t\r") + 1 >= size &&
            (in_table ? is_spaced && line[size] == '|' : is_table_rule(line + size))) {
            is_spaced = true;
            ARRAY_ADD(shifts, Shift, out->len, false);
            line += size;
            continue;
        }
        if (!in_fence && is_in_long_comment(line, size, &comment_end)) {
            ARRAY_ADD(shifts, Shift, out->len, false);
            line += size;
            continue;
        }
        bool has_bars = memchr(line, '|', size) != NULL;
        in_fence ^= text_after(line + strspn(line, " \t"), "```") != NULL;
        if (in_table && !has_bars && (*line == '#' || !is_row_of_values(line + size))) {
            ARRAY_ADD(shifts, Shift, out->len, true);
            g_string_append_c(out, '\n');
        }
        bool is_rule = follows_bars && !in_table && is_table_rule(line);
        if (is_rule) {
            // The blank line stays inside the table's quotation, if it is in one.
            g_autofree char *blank = g_strdup_printf("%.*s\n", (int)strspn(line, "> \t"), line);
            g_string_insert(out, (gssize)above, blank);
            g_array_insert_vals(shifts, shifts->len - is_spaced, &(Shift){above, true}, 1);
        }
        above = out->len;
        // md4c would take a footnote of one word for a link's address.
        if (text_after(line, "[^"))
            g_string_append_c(out, '\\');
        for (size_t i = 0; is_rule && i < size; i++)
            g_string_append_len(out, line[i] == '-' ? "---" : line + i, line[i] == '-' ? 3 : 1);
        if (!is_rule)
            g_string_append_len(out, line, (gssize)size);
        in_table = has_bars && (in_table || is_rule);
        is_spaced &= in_table;
        follows_bars = has_bars;
        line += size;
    }
    return out;
}
