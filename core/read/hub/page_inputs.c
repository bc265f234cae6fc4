#include "core/read/hub/page_inputs.h"

static const char *back_over_spaces(const char *start, const char *end) {
    while (end > start && g_ascii_isspace(end[-1]))
        end--;
    return end;
}

// Reads "1, 8, 32]" into "1,8,32", with "?" for an open dimension. Returns what follows, or NULL.
// The shape is no longer than the text.
static const char *scan_shape(const char *at, char *shape) {
    char *out = shape;
    while (*(at = text_skip_spaces(at)) != ']') {
        const char *start = at;
        at += *at == '-';
        bool numeric = g_ascii_isdigit(*at);
        while (numeric ? g_ascii_isdigit(*at) : g_ascii_isalnum(*at) || *at == '_' || *at == '?')
            at++;
        if (at == start)
            return NULL;
        if (out > shape)
            *out++ = ',';
        if (!numeric)
            *out++ = '?';
        while (numeric && start < at)
            *out++ = *start++;
        at = text_skip_spaces(at);
        if (*at != ',' && *at != ']')
            return NULL;
        at += *at == ',';
    }
    *out = '\0';
    return at + 1;
}

const char *page_read_inputs(Report *report, const char *text) {
    g_autofree char *shape = g_malloc(strlen(text) + 1);
    // A name may hold colons and brackets, so each "[" is tried by looking back from it.
    for (const char *bracket = text; (bracket = strchr(bracket, '[')); bracket++) {
        const char *dtype_end = back_over_spaces(text, bracket), *dtype = dtype_end;
        while (dtype > text && (g_ascii_isalnum(dtype[-1]) || dtype[-1] == '_'))
            dtype--;
        const char *colon = back_over_spaces(text, dtype);
        if (dtype == dtype_end || colon == text || colon[-1] != ':')
            continue;
        const char *name_end = back_over_spaces(text, colon - 1);
        const char *rest = scan_shape(bracket + 1, shape);
        if (!rest || name_end == text)
            continue;
        REPORT_ADD(report->details->inputs, Input,
                   report_keep_part(report, text, (size_t)(name_end - text)),
                   report_keep_part(report, dtype, (size_t)(dtype_end - dtype)),
                   text_or(report_keep(report, shape), ""));
        text = rest + strspn(rest, " \t,;");
        bracket = text - 1;
    }
    return text;
}
