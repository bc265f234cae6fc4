#include "core/read/syntax/json_text.h"

#include <math.h>

#include "core/base/limits.h"
#include "core/base/text.h"

static bool fail_at(GError **error, const char *text, const char *at, const char *reason) {
    const char *line = at;
    while (line > text && line[-1] != '\n')
        line--;
    return fail(error, ERROR_BROKEN, "line %u, column %ld: %s", text_line_number(text, at),
                g_utf8_strlen(line, at - line) + 1, reason);
}

static char *end_of_string(char *quote) {
    char *at = quote + 1;
    while (*(at += strcspn(at, "\"\\\n")) == '\\' && at[1])
        at += 2;
    return *at ? at : at - 1;
}

// An empty array of the same length keeps the columns of later errors true.
static void blank_if_not_finite(char *at) {
    static const char *const words[] = {"NaN", "Infinity", "-Infinity"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        size_t length = strlen(words[i]);
        if (strncmp(at, words[i], length) == 0) {
            memset(at, ' ', length);
            at[0] = '[';
            at[length - 1] = ']';
        }
    }
}

// Adds to `lines` the line of each key.
static bool prepare(char *text, int line, GArray *lines, GError **error) {
    long depth = 0, values = 0;
    for (char *at = text; *at; at++) {
        line += text_ends_line(at);
        if (*at == ':')
            g_array_append_val(lines, line);
        if (*at == 'N' || *at == 'I' || *at == '-')
            blank_if_not_finite(at);
        if (*at == '"')
            at = end_of_string(at);
        else if (*at == ']' || *at == '}')
            depth--;
        else if (*at == '\n' && at[1] == '{')
            depth = 0; // in JSON Lines, a broken line leaves its brackets open
        else if ((*at == '[' || *at == '{') && ++depth > LIMIT_NESTING)
            return fail_at(error, text, at,
                           label_printf("nested more than %d deep", LIMIT_NESTING).text);
        if ((*at == ',' || *at == '[' || *at == '{') && ++values > LIMIT_VALUES)
            return fail_at(
                error, text, at,
                label_printf("more than %s values", format_count(LIMIT_VALUES).text).text);
    }
    return true;
}

static const char *explain(const char *at) {
    // cJSON stops on or just after the character that it cannot take.
    if (at[0] == '\'' || at[-1] == '\'')
        return "JSON needs double quotes; save it with json.dump, not print";
    if (!*text_skip_spaces(at) || !*text_skip_spaces(at + 1))
        return "the JSON is broken or ends too soon";
    return "this is not valid JSON";
}

// Parses the document at `*at`, which moves past it or to the trouble.
static cJSON *parse_one(const char **at, const char *end) {
    return **at == '{' || **at == '['
               ? cJSON_ParseWithLengthOpts(*at, (size_t)(end - *at), at, false)
               : NULL;
}

// At least two lines start an object, and one of the first two is a whole one.
static bool is_json_lines(const char *text) {
    const char *second = strstr(text, "\n{"),
               *starts[] = {text_skip_spaces(text), second ? second + 1 : NULL};
    for (size_t i = 0; second && *starts[0] == '{' && i < G_N_ELEMENTS(starts); i++) {
        g_autoptr(cJSON) document = parse_one(&starts[i], starts[i] + strcspn(starts[i], "\n"));
        if (document)
            return true;
    }
    return false;
}

// cJSON keeps no positions, so each value gets the line of its key, in a member that nothing reads.
// An item of a list gets that of its first key.
static void mark_lines(cJSON *value, int line, const GArray *lines, guint *next) {
    if (*next < lines->len && (value->string || cJSON_IsObject(value)))
        line = g_array_index(lines, int, *next);
    *next += value->string != NULL;
    value->valueint = line;
    for (cJSON *inner = value->child; inner; inner = inner->next)
        mark_lines(inner, line, lines, next);
}

cJSON *json_parse_documents(const char *original, guint line, GPtrArray *broken_lines,
                            GError **error) {
    enum { MOST_BROKEN_LINES = 100 };
    g_autofree char *text = g_strdup(original);
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(int));
    guint next = 0;
    if (!prepare(text, (int)line, lines, error))
        return NULL;
    g_autoptr(cJSON) documents = cJSON_CreateArray();
    const char *end = text + strlen(text);
    for (const char *at = text_skip_spaces(text); *at; at = text_skip_spaces(at)) {
        const char *start = at;
        cJSON *document = parse_one(&at, end + 1);
        if (document) {
            mark_lines(document, (int)line, lines, &next);
            cJSON_AddItemToArray(documents, document);
            continue;
        }
        // A line that is cut short is noticed only on the next.
        const char *line_end = start + strcspn(start, "\n");
        bool is_one_line = is_json_lines(text);
        g_autoptr(GError) reason = NULL;
        if (is_one_line && line_end < at)
            fail_at(&reason, text, line_end, "the line ends too soon");
        else
            fail_at(&reason, text, at, at > text ? explain(at) : "this is not valid JSON");
        if (!is_one_line || !broken_lines || broken_lines->len >= MOST_BROKEN_LINES) {
            g_propagate_error(error, g_steal_pointer(&reason));
            return NULL;
        }
        g_ptr_array_add(broken_lines, g_strdup(reason->message));
        for (int broken = (int)text_line_number(text, line_end);
             next < lines->len && g_array_index(lines, int, next) <= broken;)
            next++;
        at = line_end;
    }
    return g_steal_pointer(&documents);
}

const cJSON *json_get(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *json_text(const cJSON *value) {
    return cJSON_IsString(value) && *value->valuestring ? value->valuestring : NULL;
}

bool json_is_absent(const cJSON *value) {
    return !value || cJSON_IsNull(value) || (cJSON_IsArray(value) && !value->child) ||
           (cJSON_IsString(value) && !*value->valuestring);
}

double json_number(const cJSON *value) {
    if (cJSON_IsNumber(value))
        return value->valuedouble;
    const char *text = json_text(value);
    char *end = NULL;
    double number = text ? g_ascii_strtod(text, &end) : (double)NAN;
    return text && end > text && !*text_skip_spaces(end) ? number : (double)NAN;
}

double json_rounding(double number) {
    double last_digit = 0.1;
    while (last_digit > 1e-9 && fabs(remainder(number, last_digit)) > last_digit * 1e-4)
        last_digit /= 10;
    return last_digit / 2;
}
