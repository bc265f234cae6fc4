// Small questions about strings. Where a function says so, NULL counts as empty.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

// A short formatted string returned by value: `format_time(t).text` lasts for the statement.
typedef struct {
    char text[64];
} Label;

Label label_printf(const char *format, ...) G_GNUC_PRINTF(1, 2);

// "12,345"
Label format_count(size_t count);

// "1 job", "2,400 jobs". A noun that ends in "s" is its own plural.
Label format_noun(size_t count, const char *noun);

static inline const char *text_or(const char *text, const char *otherwise) {
    return text ? text : otherwise;
}

// A progress bar ends its lines with a bare carriage return.
static inline bool text_ends_line(const char *at) {
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

// Equal but for ASCII letter case; NULL equals only NULL.
static inline bool text_same(const char *a, const char *b) {
    // Most texts that differ do so at their first letter.
    return a && b && a != b ? !((*a ^ *b) & ~('a' - 'A')) && g_ascii_strcasecmp(a, b) == 0 : a == b;
}

// What follows `prefix`, in any letter case, or NULL when `text` does not start with it.
static inline const char *text_after(const char *text, const char *prefix) {
    for (; *prefix; text++, prefix++)
        if (*text != *prefix && !(g_ascii_isalpha(*text) && (*text ^ *prefix) == 'a' - 'A'))
            return NULL;
    return text;
}

static inline bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), wanted = strlen(suffix);
    return length >= wanted && text_after(text + length - wanted, suffix);
}

static inline const char *text_skip_spaces(const char *text) {
    while (g_ascii_isspace(*text))
        text++;
    return text;
}

// Ends the text at `end`, and returns it without the spaces around it.
static inline char *text_cut_at(char *text, char *end) {
    while (end > text && g_ascii_isspace(end[-1]))
        end--;
    *end = '\0';
    return (char *)text_skip_spaces(text);
}

const char *text_skip_byte_order_mark(const char *text);

// Orders runs of digits as numbers and letters without their case. NULL is last.
int text_compare_natural(const char *a, const char *b);

// Lower-case letters and digits only, so that spellings of one label agree.
char *text_squash(const char *text);

// The line, from 1, on which `position` lies.
guint text_line_number(const char *text, const char *position);

// Makes unusual spaces plain, and drops a terminal's colour codes, in place.
void text_make_plain(char *text);

// Cuts `text` in place into trimmed lines, whatever its line ends.
GPtrArray *text_cut_lines(char *text);

// Appends `text` as names are compared: Unicode-normalised, without case, with single spaces.
void text_append_plain(GString *out, const char *text);
// Equal when made plain. NULL equals only NULL.
bool text_same_plain(const char *a, const char *b);

// Whether `word` is one of the words of `list`, which has one space between each two.
bool text_is_among(const char *word, const char *list);

// Whether one text is the other with a slip of the hand: a letter more or less, another letter, or
// two letters swapped. A change at a digit, or of the last letter, is no slip but a size or a
// version.
bool text_is_slip_of(const char *a, const char *b);
// Whether at most `slips` insertions, deletions, changes or swaps make one text the other.
bool text_is_near(const char *a, const char *b, int slips);

// The same order as text_compare_natural, but 0.125 comes before 0.25, and -2 before -1.
int text_compare_values(const char *a, const char *b);
