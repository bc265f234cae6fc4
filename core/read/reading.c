#include "core/read/reading.h"

#include "core/report/path_name.h"

Report *reading_add(Reading *reading, Format format, guint line) {
    GPtrArray *reports = reading->reports;
    Report *report =
        reports->len ? report_new_beside(format, reports->pdata[0]) : report_new(format);
    report->line = line;
    g_ptr_array_add(reports, report);
    return report;
}

bool reading_is_prose(const Reading *reading) {
    return reading->source->path && path_is_prose(reading->source->path);
}

static Key digest_of_line(Reading *reading, guint line) {
    if (!reading->noted || line < reading->noted_line) {
        reading->noted = reading->text;
        reading->noted_line = 1;
    }
    for (; reading->noted_line < line && strchr(reading->noted, '\n'); reading->noted_line++)
        reading->noted = strchr(reading->noted, '\n') + 1;
    return key_add_bytes(KEY_START, reading->noted, strcspn(reading->noted, "\r\n"));
}

Problem *reading_note(Reading *reading, Severity severity, guint line, const char *format, ...) {
    enum { MOST_NOTES = 100 };
    GArray *problems = reading->problems;
    // The last stands for all the rest, so that a gate still sees any of them change.
    if (problems->len >= MOST_NOTES) {
        Problem *last = ARRAY_LAST(problems, Problem);
        if (problems->len == MOST_NOTES)
            last = problems_add(problems, severity, NULL, "further problems are not listed");
        last->severity = MAX(last->severity, severity);
        last->content = last->content ? last->content : key_add_text(KEY_START, reading->text);
        return last;
    }
    g_autoptr(GString) message = g_string_new(line ? label_printf("line %u: ", line).text : NULL);
    size_t start = message->len;
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(message, format, arguments);
    va_end(arguments);
    Problem *problem = problems_add(problems, severity, NULL, message->str);
    problem->line = line;
    problem->content =
        line ? digest_of_line(reading, line) : key_add_text(KEY_START, message->str + start);
    return problem;
}

bool line_is_fence(const char *line) {
    const char *rest = text_after(text_skip_spaces(line), "```");
    return rest && !strchr(rest + strspn(rest, "`"), '`');
}

bool line_is_heading(const char *line) {
    enum { DEEPEST_HEADING = 6 };
    size_t level = strspn(line, "#");
    return level && level <= DEEPEST_HEADING && line[level] == ' ';
}
