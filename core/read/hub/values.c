#include "core/read/hub/values.h"

#include "core/report/plausibility.h"
#include "core/report/runtime.h"

void report_add_stray(Report *report, guint line_number, const char *line) {
    if (!*line)
        return;
    REPORT_ADD(report->details->stray, const char *, report_keep(report, line));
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
    report_set_date(report, text, parse_page_date(text));
}

void report_set_date(Report *report, const char *text, Date date) {
    report->completed_at = date.instant;
    report->completed = report_keep(report, date.instant.seconds ? date.iso.text : text);
    if (!date.instant.seconds)
        report_warn(report, WARNING_DATE,
                    "the date \"%s\" could be read in two ways, or in none; it is kept as text",
                    text);
}
