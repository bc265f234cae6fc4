#include "tui/style/line.h"

#include "tui/style/glyph.h"
#include <string.h>

Line *line_new(void) {
    Line *line = g_new(Line, 1);
    *line = (Line){g_string_new(NULL), g_string_new(NULL), 0};
    return line;
}

void line_free(Line *line) {
    g_string_free(line->text, TRUE);
    g_string_free(line->roles, TRUE);
    g_free(line);
}

GPtrArray *line_list_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)line_free);
}

Line *line_list_add(GPtrArray *lines) {
    Line *line = line_new();
    g_ptr_array_add(lines, line);
    return line;
}

void line_clear(Line *line) {
    g_string_truncate(line->text, 0);
    g_string_truncate(line->roles, 0);
    line->width = 0;
}

// Moves `at` on by as many characters as fit in `width`, and returns the width of those.
static int advance(const Line *line, size_t *at, size_t end, int width) {
    int used = 0;
    while (*at < end) {
        const char *text = line->text->str + *at;
        int next = (guchar)*text < 0x80 ? 1 : glyph_width(g_utf8_get_char(text));
        if (next > width - used)
            break;
        used += next;
        *at += (size_t)(g_utf8_next_char(text) - text);
    }
    return used;
}

static int width_between(const Line *line, size_t start, size_t end) {
    return advance(line, &start, end, G_MAXINT);
}

void line_add(Line *line, Role role, const char *text) {
    size_t start = line->text->len;
    glyphs_append(line->text, text ? text : "");
    g_string_set_size(line->roles, line->text->len);
    memset(line->roles->str + start, (int)role, line->text->len - start);
    line->width += width_between(line, start, line->text->len);
}

void line_addf(Line *line, Role role, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    line_add(line, role, text);
}

void line_add_item(Line *line, Role role, const char *text) {
    if (text && *text && line->width)
        line_add(line, ROLE_DIM, " · ");
    line_add(line, role, text);
}

void line_repeat(Line *line, Role role, const char *text, int times) {
    for (int i = 0; i < times; i++)
        line_add(line, role, text);
}

void line_pad_to(Line *line, int width) {
    for (; line->width < width; line->width++) {
        g_string_append_c(line->text, ' ');
        g_string_append_c(line->roles, ROLE_PLAIN);
    }
}

static void append_part(Line *line, const Line *more, size_t start, size_t end) {
    g_string_append_len(line->text, more->text->str + start, (gssize)(end - start));
    g_string_append_len(line->roles, more->roles->str + start, (gssize)(end - start));
    line->width += width_between(more, start, end);
}

void line_append(Line *line, const Line *more) {
    append_part(line, more, 0, more->text->len);
}

// How much to keep from the start, when the rest of the room goes to what follows an ellipsis.
static int head_width(const Line *line, int width, Cut cut, size_t *resume) {
    size_t at = 0, length = line->text->len;
    if (cut == CUT_END || (cut == CUT_DEVICE && strchr(line->text->str, '(')))
        return width - 1;
    int head = cut == CUT_MIDDLE ? width / 2 : 0;
    int skipped = line->width - (width - 1 - head);
    if (cut == CUT_UNCHANGED) {
        while (at < length && line_role(line, at) != ROLE_BEFORE &&
               line_role(line, at) != ROLE_AFTER)
            at++;
        int unchanged = width_between(line, 0, at);
        if (at == length || unchanged < width / 2)
            return width - 1;
        skipped = MIN(skipped, unchanged - width / 4);
    }
    *resume = 0;
    if (advance(line, resume, length, skipped) < skipped)
        advance(line, resume, length, 2);
    // Half a maker's name says nothing, so a device resumes at a word if one is near.
    const char *text = line->text->str, *space = strchr(text + *resume, ' ');
    if (cut == CUT_DEVICE && space && *resume && text[*resume - 1] != ' ' &&
        width_between(line, *resume, (size_t)(space - text)) < width / 2)
        *resume = (size_t)(space - text) + 1;
    return head;
}

static void append_sides_cut(Line *line, const Line *more, int width) {
    g_autoptr(Line) between = line_new();
    line_add(between, ROLE_PLAIN, " → ");
    const char *arrow = strstr(more->text->str, between->text->str);
    int room = width - between->width;
    if (!arrow || room < 2) {
        line_append_cut(line, more, width, CUT_UNCHANGED);
        return;
    }
    size_t a_end = (size_t)(arrow - more->text->str), b_start = a_end + between->text->len;
    g_autoptr(Line) a = line_new();
    g_autoptr(Line) b = line_new();
    append_part(a, more, 0, a_end);
    append_part(b, more, b_start, more->text->len);
    int a_room = MIN(a->width, MAX(room / 2, room - b->width));
    line_append_cut(line, a, a_room, CUT_UNCHANGED);
    append_part(line, more, a_end, b_start);
    line_append_cut(line, b, room - a_room, CUT_UNCHANGED);
}

void line_append_cut(Line *line, const Line *more, int width, Cut cut) {
    size_t length = more->text->len, head_end = 0, resume = length;
    if (more->width <= width) {
        line_append(line, more);
        return;
    }
    if (cut == CUT_SIDES) {
        append_sides_cut(line, more, width);
        return;
    }
    if (width < 1)
        return;
    int room = width - 1 - advance(more, &head_end, length, head_width(more, width, cut, &resume));
    append_part(line, more, 0, head_end);
    line_add(line, ROLE_DIM, "…");
    bool tail_fits = width_between(more, resume, length) <= room;
    size_t tail_end = resume;
    advance(more, &tail_end, length, tail_fits ? room : room - 1);
    append_part(line, more, resume, tail_end);
    if (!tail_fits && room > 0)
        line_add(line, ROLE_DIM, "…");
}

void line_trim(Line *line) {
    size_t length = line->text->len;
    for (;
         length && line->text->str[length - 1] == ' ' && line_role(line, length - 1) < ROLE_VERDICT;
         length--)
        line->width--;
    g_string_truncate(line->text, length);
    g_string_truncate(line->roles, length);
}

void line_wrap(GPtrArray *lines, const Line *line, int indent, int width) {
    size_t start = 0, length = line->text->len;
    do {
        Line *piece = line_list_add(lines);
        line_pad_to(piece, start ? indent + 2 : indent);
        size_t end = start;
        advance(line, &end, length, MAX(width - piece->width, 2));
        size_t space = end;
        while (end < length && space > start && line->text->str[space] != ' ')
            space--;
        // A word that no line could hold starts where there is room.
        size_t word = strcspn(line->text->str + space + (space < length), " ");
        end = space > start && (end == length || word < (size_t)width) ? space : end;
        append_part(piece, line, start, end);
        start = end + strspn(line->text->str + end, " ");
    } while (start < length);
}

size_t line_run_end(const Line *line, size_t at) {
    size_t end = at;
    while (end < line->text->len && line_role(line, end) == line_role(line, at))
        end++;
    return end;
}
