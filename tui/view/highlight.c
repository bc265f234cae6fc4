#include "tui/view/highlight.h"

#include <string.h>

static bool is_letter(char byte) {
    return g_ascii_isalpha(byte) || (guchar)byte >= 0x80;
}

// A capital after a small letter starts a word, as in kHtpBurst.
static bool is_boundary(const char *text, size_t at) {
    if (at == 0)
        return true;
    char before = text[at - 1], after = text[at];
    if (is_letter(before) && is_letter(after))
        return g_ascii_islower(before) && g_ascii_isupper(after);
    return !(g_ascii_isdigit(before) && g_ascii_isdigit(after));
}

static void add_marked(Line *line, Role role, const char *text, size_t head, size_t tail) {
    size_t end = strlen(text) - tail;
    line_addf(line, ROLE_PLAIN, "%.*s", (int)head, text);
    line_addf(line, role, "%.*s", (int)(end - head), text + head);
    line_add(line, ROLE_PLAIN, text + end);
}

void highlight_change(Line *before, Line *after, const char *a, const char *b) {
    size_t a_length = strlen(a), b_length = strlen(b), head = 0, tail = 0;
    while (a[head] && a[head] == b[head])
        head++;
    while (!is_boundary(a, head) || !is_boundary(b, head))
        head--;
    while (head + tail < MIN(a_length, b_length) &&
           a[a_length - tail - 1] == b[b_length - tail - 1])
        tail++;
    while (!is_boundary(a, a_length - tail) || !is_boundary(b, b_length - tail))
        tail--;
    add_marked(before, ROLE_BEFORE, a, head, tail);
    add_marked(after, ROLE_AFTER, b, head, tail);
}
