#include "core/base/text.h"

Label label_printf(const char *format, ...) {
    Label label;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(label.text, sizeof label.text, format, arguments);
    va_end(arguments);
    return label;
}

Label format_count(size_t count) {
    if (count < 1000)
        return label_printf("%zu", count);
    return label_printf("%s,%03zu", format_count(count / 1000).text, count % 1000);
}

Label format_noun(size_t count, const char *noun) {
    bool plural = count != 1 && !g_str_has_suffix(noun, "s");
    return label_printf("%s %s%s", format_count(count).text, noun, plural ? "s" : "");
}

static int compare_numbers(const char **a, const char **b) {
    *a += strspn(*a, "0");
    *b += strspn(*b, "0");
    int first_difference = 0;
    for (; g_ascii_isdigit(**a) && g_ascii_isdigit(**b); ++*a, ++*b)
        if (!first_difference)
            first_difference = **a - **b;
    int longer = g_ascii_isdigit(**a) - g_ascii_isdigit(**b);
    return longer ? longer : first_difference;
}

int text_compare_natural(const char *a, const char *b) {
    if (!a || !b)
        return !a - !b;
    while (*a || *b) {
        int order = 0;
        if (g_ascii_isdigit(*a) && g_ascii_isdigit(*b)) {
            order = compare_numbers(&a, &b);
        } else {
            if (*a != *b)
                order = (guchar)g_ascii_tolower(*a) - (guchar)g_ascii_tolower(*b);
            a++;
            b++;
        }
        if (order)
            return order;
    }
    return 0;
}

char *text_squash(const char *text) {
    char *squashed = g_malloc(strlen(text) + 1), *out = squashed;
    for (; *text; text++)
        if (g_ascii_isalnum(*text) || (guchar)*text >= 0x80)
            *out++ = (char)(g_ascii_isupper(*text) ? *text - 'A' + 'a' : *text);
    *out = '\0';
    return squashed;
}

guint text_line_number(const char *text, const char *position) {
    guint line = 1;
    for (; text < position; text++)
        line += text_ends_line(text);
    return line;
}

// Browsers and word processors leave no-break and zero-width spaces in copied text.
static void plain_spaces(char *text) {
    static const char FIRST_BYTES[] = "\xC2\xE1\xE2\xE3\xEF"; // of all such spaces
    char *out = text + strcspn(text, FIRST_BYTES);
    for (const char *in = out; *in;) {
        gunichar character = g_utf8_get_char(in);
        bool is_space = g_unichar_type(character) == G_UNICODE_SPACE_SEPARATOR;
        const char *next = g_utf8_next_char(in), *end = next + strcspn(next, FIRST_BYTES);
        const char *kept = is_space || character == 0x200B || character == 0xFEFF ? next : in;
        if (is_space)
            *out++ = ' ';
        memmove(out, kept, (size_t)(end - kept));
        out += end - kept;
        in = end;
    }
    *out = '\0';
}

static void strip_colours(char *text) {
    char *out = text;
    for (const char *in = text; *in;) {
        size_t length = in[0] == '\x1b' && in[1] == '[' ? 2 + strspn(in + 2, "0123456789;?") : 0;
        if (length && g_ascii_isalpha(in[length]))
            in += length + 1;
        else
            *out++ = *in++;
    }
    *out = '\0';
}

void text_make_plain(char *text) {
    char *escape = strchr(text, '\x1b');
    if (escape)
        strip_colours(escape);
    plain_spaces(text);
}

GPtrArray *text_cut_lines(char *text) {
    GPtrArray *lines = g_ptr_array_sized_new(64);
    while (*text) {
        char *end = text + strcspn(text, "\r\n");
        char *next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
        g_ptr_array_add(lines, text_cut_at(text, end));
        text = next;
    }
    return lines;
}

const char *text_skip_byte_order_mark(const char *text) {
    return text_or(text_after(text, "\xEF\xBB\xBF"), text);
}

void text_append_plain(GString *out, const char *text) {
    g_autofree char *folded = NULL;
    if (!g_str_is_ascii(text)) {
        g_autofree char *valid = g_utf8_make_valid(text, -1);
        g_autofree char *normal = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
        folded = g_utf8_casefold(normal, -1);
    }
    for (const char *at = text_skip_spaces(text_or(folded, text)); *at; at++)
        if (!g_ascii_isspace(*at))
            g_string_append_c(out, (char)(g_ascii_isupper(*at) ? *at - 'A' + 'a' : *at));
        else if (at[1] && !g_ascii_isspace(at[1]))
            g_string_append_c(out, ' ');
}

bool text_same_plain(const char *a, const char *b) {
    if (!a || !b || a == b)
        return a == b;
    g_autoptr(GString) left = g_string_new(NULL);
    g_autoptr(GString) right = g_string_new(NULL);
    text_append_plain(left, a);
    text_append_plain(right, b);
    return g_string_equal(left, right);
}

bool text_is_among(const char *word, const char *list) {
    for (const char *at = list; *word && (at = strchr(at, *word)); at++) {
        size_t same = 0;
        while (word[same] && word[same] == at[same])
            same++;
        if (!word[same] && (at == list || at[-1] == ' ') && (!at[same] || at[same] == ' '))
            return true;
    }
    return false;
}

bool text_is_near(const char *a, const char *b, int slips) {
    while (*a && *a == *b)
        a++, b++;
    if (!slips || !*a || !*b)
        return strlen(a) + strlen(b) <= (size_t)slips;
    bool is_swapped = a[0] == b[1] && a[1] == b[0];
    return text_is_near(a + 1, b, slips - 1) || text_is_near(a, b + 1, slips - 1) ||
           text_is_near(a + 1, b + 1, slips - 1) ||
           (is_swapped && text_is_near(a + 2, b + 2, slips - 1));
}

bool text_is_slip_of(const char *a, const char *b) {
    enum { SHORTEST = 4 };
    if (strlen(a) < SHORTEST || strlen(b) < SHORTEST || !text_is_near(a, b, 1))
        return false;
    bool follows_digit = false;
    for (; *a && *a == *b; a++)
        follows_digit = g_ascii_isdigit(*b++);
    bool touches_number = follows_digit || g_ascii_isdigit(*a) || g_ascii_isdigit(*b) ||
                          (*a && *b && g_ascii_isdigit(a[1]) && g_ascii_isdigit(b[1]));
    bool is_last_letter = *a && *b && !a[1] && !b[1];
    return *a != *b && !touches_number && !is_last_letter;
}

static bool is_only_number(const char *text, double *number) {
    char *end = NULL;
    *number = text ? g_ascii_strtod(text, &end) : 0;
    return text && end > text && !*end && strpbrk(text, G_CSET_DIGITS);
}

int text_compare_values(const char *a, const char *b) {
    double first = 0, second = 0;
    bool a_is_number = is_only_number(a, &first), b_is_number = is_only_number(b, &second);
    if (a_is_number && b_is_number)
        return (first > second) - (first < second);
    return a_is_number != b_is_number ? b_is_number - a_is_number : text_compare_natural(a, b);
}
