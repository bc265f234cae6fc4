#include "core/read/reader.h"

#include "core/report/date.h"
#include "core/report/path_name.h"
#include "core/report/plausibility.h"

Report *reading_add(Reading *reading, Format format) {
    GPtrArray *reports = reading->reports;
    Report *report =
        reports->len ? report_new_beside(format, reports->pdata[0]) : report_new(format);
    g_ptr_array_add(reports, report);
    return report;
}

bool reading_is_prose(const Reading *reading) {
    return reading->source->path && path_is_prose(reading->source->path);
}

void reading_collect_timed(const Reading *reading, guint first, GHashTable *ids) {
    for (guint i = first; i < reading->reports->len; i++) {
        const Report *report = reading->reports->pdata[i];
        if (report->job_id && known(report_timing(report).time.value))
            g_hash_table_add(ids, (char *)report->job_id);
    }
}

void report_add_stray(Report *report, guint line_number, const char *line) {
    if (!*line)
        return;
    REPORT_ADD(report->stray, const char *, report_keep(report, line));
    if (!report_warning(report, WARNING_TEXT)) {
        g_autofree char *start = g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), 60));
        report_warn(report, WARNING_TEXT, "line %u is not understood: %s", line_number, start);
    }
}

void report_set_runtime(Report *report, const char *spelling) {
    const char *usual = spelling ? runtime_find(spelling) : NULL;
    g_autofree char *name = spelling && !usual ? runtime_name(spelling) : NULL;
    report->config.runtime = text_or(usual, report_keep(report, name));
}

bool report_read_placement(Report *report, const char *text) {
    static const char PUNCTUATION[] = " \t():,;|/={}'\"";
    double counts[UNIT_COUNT] = {0};
    while (*(text += strspn(text, PUNCTUATION))) {
        size_t length = 0;
        while (g_ascii_isalpha(text[length]))
            length++;
        g_autofree char *word = g_strndup(text, length);
        text += length;
        if (text_same(word, "ops") || text_same(word, "layers"))
            continue;
        text += strspn(text, PUNCTUATION);
        Unit unit = name_index(UNIT_NAMES, UNIT_COUNT, word);
        Quantity count;
        if ((unit == UNIT_COUNT && !text_same(word, "Total")) || !quantity_scan(&text, &count))
            return false;
        if (unit < UNIT_COUNT)
            counts[unit] = count.value;
    }
    report_set_placement(report, counts);
    return true;
}

void report_set_completed(Report *report, const char *text) {
    report_set_date(report, text, parse_date(text, false));
}

void report_set_date(Report *report, const char *text, Date date) {
    report->completed_at = date.instant;
    report->completed = report_keep(report, date.instant.seconds ? date.iso.text : text);
    if (!date.instant.seconds)
        report_warn(report, WARNING_DATE,
                    "the date \"%s\" is not plainly month/day/year; it is kept as text", text);
}

void reading_note(Reading *reading, Severity severity, const char *format, ...) {
    enum { MOST_NOTES = 20 };
    GArray **problems = &reading->file->problems;
    *problems = *problems ? *problems : problems_new();
    if ((*problems)->len >= MOST_NOTES && problems_reach(*problems, severity))
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    problems_add(*problems, severity, NULL, message);
}

const char *profile_job_in_line(const char *line) {
    const char *waiting =
        text_or(strcasestr(line, "profile job ("), strcasestr(line, "inference job ("));
    if (waiting)
        return job_id_at(strchr(waiting, '(') + 1) ? strchr(waiting, '(') + 1 : NULL;
    return strcasestr(line, "profil") && !strcasestr(line, "compil") ? job_id_in_url(line) : NULL;
}
