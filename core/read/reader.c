#include "core/read/reader.h"

#include "core/report/plausibility.h"

Report *reading_add(Reading *reading, Format format) {
    Report *report = report_new(format);
    g_ptr_array_add(reading->reports, report);
    return report;
}

void report_add_stray(Report *report, guint line_number, const char *line) {
    if (!*line)
        return;
    g_ptr_array_add(report->stray, (char *)report_keep(report, line));
    if (!report_warning(report, WARNING_TEXT)) {
        g_autofree char *start = g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), 60));
        report_warn(report, WARNING_TEXT, "line %u is not understood: %s", line_number, start);
    }
}

void report_set_runtime(Report *report, const char *spelling) {
    g_autofree char *name = spelling ? runtime_name(spelling) : NULL;
    report->id.runtime = report_keep(report, name);
}

bool report_read_placement(Report *report, const char *text) {
    static const char PUNCTUATION[] = " \t():,;|";
    Placement placement = {0};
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
            placement.on[unit] = report_vet_count(report, count.value);
    }
    report->placement = placement;
    return true;
}

// Reads up to six numbers with any separators, and leaves `text` after the last.
static guint scan_numbers(const char **text, guint *numbers) {
    guint count = 0;
    for (const char *at = *text; count < 6 && g_ascii_isdigit(*at); at += strspn(at, "/-:, T")) {
        char *end = NULL;
        guint64 number = g_ascii_strtoull(at, &end, 10);
        numbers[count++] = (guint)MIN(number, 99999);
        *text = at = end;
    }
    return count;
}

static bool parse_date(const char *text, Label *iso) {
    const char *rest = text;
    guint n[6] = {0};
    if (scan_numbers(&rest, n) < 5)
        return false;
    rest = text_skip_spaces(rest);
    guint year = n[0], month = n[1], day = n[2], hour = n[3];
    bool twelve_hour = text_same(rest, "AM") || text_same(rest, "PM");
    if (twelve_hour && (hour < 1 || hour > 12))
        return false;
    if (twelve_hour)
        hour = hour % 12 + (text_same(rest, "PM") ? 12 : 0);
    else if (*rest && *rest != '.' && *rest != 'Z')
        return false;
    if (year < 1000) {
        // Only the page's own 12-hour spelling tells month from day when both could be either.
        bool day_first = n[0] > 12;
        if (!day_first && !twelve_hour && n[1] <= 12 && n[0] != n[1])
            return false;
        year = n[2];
        month = n[day_first];
        day = n[!day_first];
    }
    *iso = label_printf("%u-%02u-%02uT%02u:%02u:%02u", year, month, day, hour, n[4], n[5]);
    return year >= 1000 && year <= 9999 && month <= 12 && day <= 31 && hour < 24 && n[4] < 60 &&
           n[5] < 60 && g_date_valid_dmy((GDateDay)day, month, (GDateYear)year);
}

void report_set_completed(Report *report, const char *text) {
    Label iso;
    bool understood = parse_date(text, &iso);
    report->completed = report_keep(report, understood ? iso.text : text);
    if (!understood)
        report_warn(report, WARNING_DATE,
                    "the date \"%s\" is not plainly month/day/year; it is kept as text", text);
}
