// Result blocks printed by the client and by Qualcomm's export scripts, among any other output.
#include "core/read/hub/hub.h"
#include "core/read/waits.h"

typedef enum {
    ROW_DEVICE,
    ROW_RUNTIME,
    ROW_PRECISION,
    ROW_TIME,
    ROW_LOAD,
    ROW_MEMORY,
    ROW_PEAK,
    ROW_UNITS,
    ROW_STATUS,
    ROW_MESSAGE,
    ROW_URL,
    ROW_LAST_URL,
    ROW_OTHER,
} Row;

typedef struct {
    const char *text, *unit;
    Row row;
} RowLabel;

// Where one label starts another, the longer comes first.
static const RowLabel LABELS[] = {
    {"Device", NULL, ROW_DEVICE},
    {"Runtime", NULL, ROW_RUNTIME},
    {"Precision", NULL, ROW_PRECISION},
    {"Estimated inference time (ms)", "ms", ROW_TIME},
    {"Estimated inference time", NULL, ROW_TIME},
    {"Minimum inference time (ms)", "ms", ROW_TIME},
    {"Load Time (ms)", "ms", ROW_LOAD},
    {"Estimated peak memory usage (MB)", "MB", ROW_MEMORY},
    {"Estimated Peak Memory Range", NULL, ROW_MEMORY},
    {"Peak Memory (MB)", "MB", ROW_PEAK},
    {"Compute Unit(s)", NULL, ROW_UNITS},
    {"Compute Units (layers)", NULL, ROW_UNITS},
    {"Compute Units", NULL, ROW_UNITS},
    {"code", NULL, ROW_STATUS},
    {"url", NULL, ROW_URL},
    {"More details", NULL, ROW_LAST_URL},
    {"Total # Ops", NULL, ROW_OTHER},
    {"status", NULL, ROW_OTHER},
    {"message", NULL, ROW_MESSAGE},
    {"artifacts_dir", NULL, ROW_OTHER},
};

static const char EXPORT_HEADER[] = "Performance results on-device for ";
static const char CARD_HEADER[] = "Profile Job summary of ";
static const char CLIENT_HEADER[] = "ProfileJobResult";
static const char NEWER_CLIENT_HEADER[] = "InferenceJobResult";

// A block ends after this many lines of other output.
enum { MOST_FOREIGN_LINES = 3 };

typedef struct {
    Reading *reading;
    Report *report;     // the open block, or NULL
    const char *header; // which kind it is; NULL when the header was trimmed away
    guint seen;         // a bit for each Row
    guint foreign_lines;
    guint line;
    bool in_fence;  // of Markdown
    guint cut_line; // the last line, if no line break ends it
    bool needs_header;
    bool header_alone; // it starts its line, and is not part of a sentence
    bool at_end;       // so that a header with nothing after it is a block cut short
} Console;

static bool is_block(const Console *console) {
    // An inference job has a result only if it was asked to profile.
    if (console->header == NEWER_CLIENT_HEADER)
        return console->seen & (1U << ROW_TIME);
    if (console->header)
        return console->seen & ~(1U << ROW_OTHER) || (console->at_end && console->header_alone);
    bool has_company = console->seen & (1U << ROW_DEVICE | 1U << ROW_MEMORY | 1U << ROW_UNITS);
    return known(report_timing(console->report).time.value) ||
           (console->seen & (1U << ROW_TIME) && has_company);
}

static void close_block(Console *console) {
    if (!console->report)
        return;
    bool keeps = is_block(console), has_time = console->seen & (1U << ROW_TIME);
    Report *report = g_steal_pointer(&console->report);
    GPtrArray *reports = console->reading->reports;
    if (!keeps) {
        g_ptr_array_remove(reports, report);
        return;
    }
    if (!has_time && !status_is_failed_or_running(report->status))
        report_warn(report, WARNING_INCOMPLETE, "the block has no inference time");
}

static void open_block(Console *console, const char *header) {
    close_block(console);
    console->report = reading_add(console->reading, FORMAT_CONSOLE, console->line);
    console->header = header;
    console->seen = 0;
    console->foreign_lines = 0;
}

// A label starts its line, or follows what loggers and quoting put there: "[INFO] ", "> ", a time.
static bool follows_prefix(const char *line, const char *at) {
    if (at > line && !g_ascii_isspace(at[-1]) && !strchr(">]*", at[-1]))
        return false;
    while (at > line && g_ascii_isspace(at[-1]))
        at--;
    return at == line || !g_ascii_islower(at[-1]);
}

static bool read_header(Console *console, const char *line) {
    const char *client =
        g_str_has_suffix(line, CLIENT_HEADER) ? CLIENT_HEADER : NEWER_CLIENT_HEADER;
    if (g_str_has_suffix(line, client)) {
        open_block(console, client);
        console->header_alone = follows_prefix(line, line + strlen(line) - strlen(client));
        return true;
    }
    const char *header = strstr(line, EXPORT_HEADER) ? EXPORT_HEADER : CARD_HEADER;
    const char *name = strstr(line, header);
    if (!name)
        return false;
    open_block(console, header);
    console->header_alone = follows_prefix(line, name);
    name = text_skip_spaces(name + strlen(header));
    size_t length = strlen(name);
    while (length && strchr("*` ", name[length - 1]))
        length--;
    length -= header == EXPORT_HEADER && length && name[length - 1] == '.';
    console->report->config.name = report_keep_part(console->report, name, length);
    return true;
}

static const RowLabel *find_row(const char *line, const char **value) {
    enum { LONGEST_PREFIX = 120 };
    const char *last_colon = strrchr(line, ':');
    for (const char *at = line; last_colon && at < last_colon && at - line < LONGEST_PREFIX; at++) {
        if (!g_ascii_isalpha(*at) || !follows_prefix(line, at))
            continue;
        for (const RowLabel *label = LABELS; label < LABELS + G_N_ELEMENTS(LABELS); label++) {
            const char *rest = text_after(at, label->text);
            if (rest && *(rest += strspn(rest, " \t*")) == ':') {
                *value = rest + 1 + strspn(rest + 1, " \t*");
                return label;
            }
        }
    }
    return NULL;
}

// The last bracket is the OS if it holds a version: "QCS6490 (Proxy) (ANDROID 12)".
static void read_device(Report *report, const char *value) {
    const char *bracket = strrchr(value, '(');
    size_t length = strlen(value);
    if (bracket && bracket > value && g_str_has_suffix(value, ")") &&
        strpbrk(bracket, "0123456789")) {
        report->os = report_keep_part(report, bracket + 1, strlen(bracket) - 2);
        length = (size_t)(bracket - value) - (bracket[-1] == ' ');
    }
    report->config.device = report_keep_part(report, value, length);
}

static bool read_value(Report *report, const RowLabel *label, const char *value) {
    Stage *inference = &report->inference;
    const char *job = job_id_in_url(value);
    Range peak = NO_RANGE;
    switch (label->row) {
    case ROW_DEVICE:
        read_device(report, value);
        break;
    case ROW_RUNTIME:
        report_set_runtime(report, value);
        break;
    case ROW_PRECISION:
        report->config.precision = report_keep(report, value);
        break;
    case ROW_TIME:
        return parse_time(value, label->unit, &inference->time);
    case ROW_LOAD:
        return parse_time(value, label->unit, &report->details->stages[STAGE_WARM_LOAD].time);
    case ROW_MEMORY:
        return parse_memory(value, label->unit, &inference->memory);
    case ROW_PEAK:
        parse_memory(value, label->unit, &peak);
        inference->peak_bytes = round(peak.high);
        return known(peak.high);
    case ROW_UNITS:
        return report_read_placement(report, value);
    case ROW_STATUS:
        report->status = status_from_text(value);
        break;
    case ROW_MESSAGE:
        report->failure = report->status == STATUS_FAILED ? report_keep(report, value) : NULL;
        break;
    case ROW_URL:
    case ROW_LAST_URL:
        report->job_id = job ? report_keep_part(report, job, JOB_ID_LENGTH) : NULL;
        break;
    case ROW_OTHER:
        break;
    }
    return true;
}

// Some labels are also ordinary words in a log: "url: ...", "Precision: 0.91".
static bool is_row(const Console *console, const RowLabel *label, const char *value) {
    if (label->row == ROW_STATUS || label->row == ROW_URL || label->row == ROW_MESSAGE)
        return console->report &&
               (console->header == CLIENT_HEADER || console->header == NEWER_CLIENT_HEADER);
    if (label->row == ROW_PRECISION && !g_ascii_isalpha(*value))
        return false;
    return console->report || !console->needs_header;
}

// The scripts always print a decimal, so a time that ends the file without one has lost digits.
static bool is_cut_inside(const Console *console, const RowLabel *label, const char *value) {
    const char *point = strchr(value, '.');
    return console->line == console->cut_line && label->row == ROW_TIME &&
           !value[strspn(value, "0123456789.")] && !(point && point[1]);
}

// Returns whether the line belongs to a block.
static bool read_line(Console *console, const char *line, guint number) {
    console->line = number;
    console->in_fence ^= line_is_fence(line);
    if (line_is_wait(line) || line_is_fence(line) || (line_is_heading(line) && !console->in_fence))
        close_block(console);
    if (read_header(console, line))
        return true;
    if (!line[strspn(line, "-=> \t")])
        return console->report != NULL;
    const char *value = NULL;
    const RowLabel *label = find_row(line, &value);
    if (!label || !is_row(console, label, value)) {
        if (++console->foreign_lines > MOST_FOREIGN_LINES)
            close_block(console);
        return false;
    }
    if (!console->report || (label->row != ROW_OTHER && console->seen & (1U << label->row)))
        open_block(console, NULL);
    if (is_cut_inside(console, label, value)) {
        report_warn(console->report, WARNING_INCOMPLETE,
                    "line %u: the file ends inside the inference time", number);
        value = "";
    }
    if (label->row == ROW_TIME)
        report_set_origin(console->report, (Origin){PROPERTY_TIME, .line = number});
    console->seen |= 1U << label->row;
    console->foreign_lines = 0;
    if (!read_value(console->report, label, value))
        report_add_stray(console->report, number, line);
    if (label->row == ROW_LAST_URL)
        close_block(console);
    return true;
}

static void take_lines(Console *console, GPtrArray *lines) {
    for (guint i = 0; i < lines->len && console->reading->reports->len <= LIMIT_JOBS; i++)
        if (read_line(console, lines->pdata[i], i + 1))
            *(char *)lines->pdata[i] = '\0';
    console->at_end = !console->foreign_lines;
    close_block(console);
}

void console_read(Reading *reading) {
    bool ends_line = strchr("\r\n", reading->text[strlen(reading->text) - 1]) != NULL;
    g_autofree char *copy = g_strdup(reading->text);
    g_autoptr(GPtrArray) lines = text_cut_lines(copy);
    take_lines(&(Console){.reading = reading, .cut_line = ends_line ? 0 : lines->len}, lines);
}

void console_take_blocks(Reading *reading, GPtrArray *lines) {
    take_lines(&(Console){.reading = reading, .needs_header = true}, lines);
}

bool console_has_header(const char *text) {
    return strstr(text, EXPORT_HEADER) || strstr(text, CARD_HEADER) ||
           strstr(text, CLIENT_HEADER) || strstr(text, NEWER_CLIENT_HEADER);
}

bool console_recognise(const char *text) {
    return console_has_header(text) || strcasestr(text, "inference time");
}
