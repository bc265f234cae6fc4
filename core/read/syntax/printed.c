// JSON and Python dicts that a program printed amid other text.
#include "core/read/syntax/syntax.h"

enum { MOST_UNCLOSED = 20 };

// Returns what follows the string.
static const char *append_string(GString *json, const char *at) {
    char quote = *at++;
    g_string_append_c(json, '"');
    for (; *at && *at != quote && *at != '\n'; at++) {
        bool is_escape = *at == '\\' && at[1];
        at += is_escape;
        if ((is_escape && strchr("nrtu\\", *at)) || *at == '"')
            g_string_append_c(json, '\\');
        g_string_append_c(json, *at);
    }
    g_string_append_c(json, '"');
    return at + (*at == quote);
}

// A number is kept, also inside numpy's "np.int64(5)". Any other object of Python's is no value.
static const char *append_word(GString *json, const char *at) {
    const char *end = at + (*at == '<' ? strcspn(at, ">\n") : strcspn(at, ",:(){}[]\n"));
    const char *value = at;
    if (*end == '(') {
        value = end + 1;
        for (int depth = 0; *end && (depth += (*end == '(') - (*end == ')')) > 0;)
            end++;
    }
    end += (*end == ')' && value > at) || *end == '>';
    char *number_end = NULL;
    double number = g_ascii_strtod(value, &number_end);
    bool is_number = number_end > value && isfinite(number) &&
                     text_skip_spaces(number_end) + (value > at) >= end;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (is_number)
        g_string_append(json, g_ascii_dtostr(digits, sizeof digits, number));
    else if (text_after(at, "true") || text_after(at, "false"))
        g_string_append(json, text_after(at, "true") ? "true" : "false");
    else
        g_string_append(json, "null");
    return MAX(end, at + 1);
}

// Rewrites the dict or object at `at` as JSON. Returns what follows it, or NULL if it never closes.
static const char *translate(GString *json, const char *at) {
    for (int depth = 0; *at;) {
        if (*at == '"' || *at == '\'') {
            at = append_string(json, at);
        } else if (strchr("{[(", *at)) {
            depth++;
            g_string_append_c(json, *at++ == '{' ? '{' : '[');
        } else if (strchr("}])", *at)) {
            char *last = json->str + json->len - 1;
            while (*last == '\n')
                last--;
            *last = (char)(*last == ',' ? ' ' : *last);
            g_string_append_c(json, *at++ == '}' ? '}' : ']');
            if (!--depth)
                return at;
        } else if (*at == ',' || *at == ':' || *at == '\n') {
            g_string_append_c(json, *at++);
        } else {
            at = g_ascii_isspace(*at) ? at + 1 : append_word(json, at);
        }
    }
    return NULL;
}

static const char *find_opening(const char *text) {
    while ((text = strchr(text, '{')) && *text_skip_spaces(text + 1) != '"' &&
           *text_skip_spaces(text + 1) != '\'')
        text++;
    return text;
}

void printed_parse(Reading *reading, PrintedSink take) {
    g_autoptr(GString) json = g_string_new(NULL);
    const char *counted = reading->text, *after = reading->text;
    guint line = 1, unclosed = 0;
    for (const char *at = NULL; unclosed < MOST_UNCLOSED && (at = find_opening(after));) {
        line += text_line_number(counted, at) - 1;
        counted = at;
        const char *end = translate(g_string_truncate(json, 0), at);
        g_autoptr(cJSON) documents = end ? json_parse_documents(json->str, line, NULL, NULL) : NULL;
        // Notes often show a profile with "..." in it, but a log that does has lost one.
        const char *time = documents ? NULL : strstr(json->str, "\"estimated_inference_time\":");
        if (time && g_ascii_isdigit(strchr(time, ':')[1]) &&
            (!end || !g_strstr_len(at, end - at, "...")))
            reading_note(reading, PROBLEM_BROKEN, line, "the profile printed here is %s",
                         end ? "not valid JSON or Python" : "cut short");
        if (documents)
            take(reading, documents);
        unclosed += !end;
        after = end ? end : at + MAX(strcspn(at, "\n"), 1);
        if (!end && time)
            break;
    }
}
