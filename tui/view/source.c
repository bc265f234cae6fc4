#include "tui/view/source.h"

#include "core/job/join.h"
#include "core/load/load_source.h"
#include "core/report/property.h"

enum { LINES_AROUND = 2, LONGEST_LINE = 600, LINES_OF_A_PAGE = 40 };

// The texts to mark on a line: the keys and the values of the facts that were read from it.
static GPtrArray *find_marks(const Report *report) {
    GPtrArray *marks = g_ptr_array_new();
    FOR_EACH_PROPERTY (property) {
        if (report_rank(report, property) <= RANK_SETTINGS)
            continue;
        if (PROPERTIES[property].kind == VALUE_TEXT)
            g_ptr_array_add(marks, *(char **)property_value(report, property));
        if (report_origin(report, property).at)
            g_ptr_array_add(marks, (char *)report_origin(report, property).at);
    }
    return marks;
}

// The length of a number at `text` that is the job's time, in any unit; else 0.
static size_t time_at(const char *text, Quantity time) {
    static const double UNITS[] = {1, 1e3, 1e6};
    const char *end = text;
    Quantity number;
    for (size_t i = 0;
         i < G_N_ELEMENTS(UNITS) && (i || (g_ascii_isdigit(*text) && quantity_scan(&end, &number)));
         i++)
        if (fabs(number.value * UNITS[i] - time.value) < 0.5)
            return (size_t)(end - text);
    return 0;
}

static void add_marked(Line *line, const char *text, const Report *report) {
    g_autoptr(GPtrArray) marks = find_marks(report);
    for (const char *at = text; *at;) {
        size_t length =
            at == text || !g_ascii_isalnum(at[-1]) ? time_at(at, report_timing(report).time) : 0;
        FOR_EACH_PTR (const char, mark, marks)
            length = g_str_has_prefix(at, mark) ? MAX(length, strlen(mark)) : length;
        const char *end = length ? at + length : g_utf8_next_char(at);
        line_addf(line, length ? ROLE_AFTER : ROLE_PLAIN, "%.*s", (int)(end - at), at);
        at = end;
    }
}

// For each line, whether a fact stands on it. A table's header is the nearest line above that has
// the time's key.
static bool *find_own_lines(const Report *report, char **lines, guint count) {
    bool *is_own = g_new0(bool, count + LINES_AROUND + 2);
    FOR_EACH_PROPERTY (property)
        if (report_rank(report, property) > RANK_SETTINGS)
            is_own[MIN(report_origin(report, property).line, count)] = true;
    Origin time = report_origin(report, PROPERTY_TIME);
    guint header = MIN(time.line, count);
    while (time.at && header && !strstr(lines[header - 1], time.at))
        header--;
    is_own[header] = true;
    for (guint i = 0; !report->table && i < LINES_OF_A_PAGE; i++)
        is_own[MIN(report->line + i, count)] = true;
    is_own[0] = false;
    return is_own;
}

static void add_file(Table *notes, const Report *report, const char *lead, guint around) {
    line_addf(note(notes, 0), ROLE_HEADER, "%s%s:%u", lead, report->path, MAX(report->line, 1));
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) lines = load_source_lines(report, &error);
    if (!lines) {
        line_add(note(notes, 1), ROLE_WARNING, error->message);
        return;
    }
    guint count = g_strv_length(lines);
    g_autofree bool *is_own = find_own_lines(report, lines, count);
    for (guint number = 1; number <= count; number++) {
        if (!memchr(is_own + number - MIN(number, around), true, MIN(number, around) + around + 1))
            continue;
        char *whole = g_strchomp(g_strdelimit(lines[number - 1], "\t", ' '));
        g_autofree char *text =
            g_utf8_substring(whole, 0, MIN(g_utf8_strlen(whole, -1), LONGEST_LINE));
        Line *line = is_own[number] ? note(notes, 0) : table_add_unbroken(notes, 0, 0);
        line_addf(line, is_own[number] ? ROLE_KEY : ROLE_DIM, "%5u  ", number);
        if (is_own[number])
            add_marked(line, text, report);
        else
            line_add(line, ROLE_DIM, text);
    }
    note(notes, 0);
}

Table *source_view(const Report *report) {
    Table *notes = notes_new();
    line_add(notes->title, ROLE_TITLE, "Source");
    g_autoptr(GPtrArray) sources = report_sources(report);
    FOR_EACH_PTR (const Report, source, sources)
        add_file(notes, source, "", LINES_AROUND);
    for (guint i = 0; report->details->quotes && i < report->details->quotes->len; i++)
        add_file(notes, report->details->quotes->pdata[i], "Quoted at ", 0);
    return notes;
}
