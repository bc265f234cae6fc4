// The text of a job's web page: labels on lines of their own, each followed by its values.
#include "core/read/hub/hub.h"
#include "core/read/hub/page_inputs.h"
#include "core/read/hub/page_layers.h"
#include "core/read/hub/page_tables.h"

typedef enum {
    PART_NONE,
    PART_TITLE,
    PART_JOB,
    PART_STATUS,
    PART_NAME,
    PART_DEVICE,
    PART_CREATOR,
    PART_MODEL,
    PART_INPUTS,
    PART_COMPLETED,
    PART_OPTIONS,
    PART_VERSIONS,
    PART_TIME,
    PART_MEMORY,
    PART_UNITS,
    PART_ADVERT,
    PART_HEADING, // or a button, of the page that a signed-in user sees
} Part;

static const char TITLE[] = "Profile Job Results";

static const struct {
    const char *text;
    Part part;
} LABELS[] = {
    {TITLE, PART_TITLE},
    {"Jobs", PART_JOB},
    {"Status", PART_STATUS},
    {"Name", PART_NAME},
    {"Target Device", PART_DEVICE},
    {"Creator", PART_CREATOR},
    {"Target Model", PART_MODEL},
    {"Input Specs", PART_INPUTS},
    {"Completion Time", PART_COMPLETED},
    {"Submission / Completion Time", PART_COMPLETED},
    {"Options", PART_OPTIONS},
    {"Versions", PART_VERSIONS},
    {"Estimated Inference Time", PART_TIME},
    {"Minimum Inference Time", PART_TIME},
    {"Estimated Peak Memory Usage", PART_MEMORY},
    {"Compute Units", PART_UNITS},
    {"Run on device", PART_ADVERT},
    {"Share", PART_HEADING},
    {"Visualize", PART_HEADING},
    {"Download", PART_HEADING},
    {"Information", PART_HEADING},
    {"Inference Metrics", PART_HEADING},
    {"Detailed Metrics", PART_HEADING},
    {"Runtime Configuration", PART_HEADING},
    {"Runtime Layer Analysis", PART_HEADING},
    {"Runtime Log", PART_HEADING},
};

typedef struct {
    Reading *reading;
    Report *report;
    PageTables tables;
    PageLayers layers;
    guint dates; // under the label in hand
    Part part;
    guint seen;       // a bit for each Part
    guint line;       // the current line, from 1
    const char *next; // the line below it, or "" at the end
    GString *pending; // a part whose lines only make sense together
} Page;

static bool has_seen(const Page *page, Part part) {
    return page->seen & (1U << part);
}

static const char *skip_bullet(const char *line) {
    static const char *const bullets[] = {"- ", "* ", "• ", "•\t", "– "};
    for (size_t i = 0; i < G_N_ELEMENTS(bullets); i++)
        if (text_after(line, bullets[i]))
            return text_skip_spaces(line + strlen(bullets[i]));
    return line;
}

// The part that a line opens. `value` is what follows the label after a colon or a tab.
static Part find_label(const char *line, const char **value) {
    while (*line == '#' || *line == '*' || *line == ' ')
        line++;
    *value = "";
    if (text_after(line, "Sign up to run this model"))
        return PART_ADVERT;
    // Labels are plain words, unlike most keys of the tables.
    size_t letters = 0;
    while (g_ascii_isalpha(line[letters]))
        letters++;
    if (!letters || line[letters] == '_' || g_ascii_isdigit(line[letters]))
        return PART_NONE;
    char initial = g_ascii_toupper(*line);
    for (size_t i = 0; i < G_N_ELEMENTS(LABELS); i++) {
        const char *rest = initial == *LABELS[i].text ? text_after(line, LABELS[i].text) : NULL;
        rest = rest ? rest + strspn(rest, "* ") : NULL;
        if (rest && (!*rest || *rest == ':' || *rest == '\t')) {
            *value = rest + strspn(rest, ":*\t ");
            return LABELS[i].part;
        }
    }
    return PART_NONE;
}

static void close_part(Page *page) {
    const char *pending = page->pending->str;
    if (*pending && !(page->part == PART_UNITS && report_read_placement(page->report, pending)))
        report_add_stray(page->report, page->line - 1, pending);
    g_string_truncate(page->pending, 0);
    page->part = PART_NONE;
}

// The page gives inference twice. Figures that disagree were edited, and neither can be believed.
static void merge_stages(Page *page) {
    Report *report = page->report;
    Stage headline = report->inference;
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
        *report_stage(report, kind) = page->tables.stages[kind];
    Stage *row = &report->inference;
    report->suspect =
        quantities_differ(headline.time, row->time) || ranges_differ(headline.memory, row->memory);
    if (quantities_differ(headline.time, row->time))
        report_warn(report, WARNING_CONFLICT,
                    "inference takes %s in the headline but %s in the table",
                    format_time(headline.time).text, format_time(row->time).text);
    if (ranges_differ(headline.memory, row->memory))
        report_warn(report, WARNING_CONFLICT, "memory is %s in the headline but %s in the table",
                    format_memory(headline.memory).text, format_memory(row->memory).text);
    if (known(headline.time.value))
        row->time = headline.time;
    if (known(headline.memory.high))
        row->memory = headline.memory;
}

static void finish_report(Page *page) {
    Report *report = page->report;
    bool has_stage_table = stage_reported(&page->tables.stages[STAGE_INFERENCE]);
    // A count on the last line may have lost its last digits, or the units after it.
    if (page->part == PART_UNITS && !has_stage_table)
        page->part = PART_NONE;
    close_part(page);
    merge_stages(page);
    page_layers_finish(&page->layers, report);
    report->details->median = page->tables.median;
    // A signed-in page folds its runtime options away.
    bool ends_properly =
        page->tables.saw_settings || has_seen(page, PART_ADVERT) ||
        (has_seen(page, PART_HEADING) && known(page->tables.stages[STAGE_INFERENCE].memory.high));
    bool has_results = !status_is_failed_or_running(report->status);
    if (has_results && (page->tables.cut || !has_stage_table || !ends_properly))
        report_warn(report, WARNING_INCOMPLETE, "the page is cut short: it lacks %s",
                    has_stage_table ? "some runtime options" : "the table of stages");
}

static void start_report(Page *page) {
    page->report = reading_add(page->reading, FORMAT_PAGE, MAX(page->line, 1));
    page->seen = page->dates = 0;
    page->layers = (PageLayers){0};
    page_tables_init(&page->tables);
}

static bool set_once(Page *page, const char **field, const char *value) {
    if (*field)
        return false;
    *field = report_keep(page->report, value);
    return true;
}

static bool add_job_line(Page *page, const char *value) {
    Report *report = page->report;
    if (job_id_at(value) && !value[JOB_ID_LENGTH])
        return set_once(page, &report->job_id, value);
    if (report->status != STATUS_UNKNOWN)
        return report->status == STATUS_FAILED && set_once(page, &report->failure, value);
    report->status = status_from_text(value);
    return report->status != STATUS_UNKNOWN;
}

// An editor may have wrapped the long line in the middle of an input.
static bool add_inputs(Page *page, const char *value) {
    g_string_append(page->pending, value);
    const char *rest = page_read_inputs(page->report, page->pending->str);
    g_string_erase(page->pending, 0, rest - page->pending->str);
    rest = page->pending->str;
    bool goes_on = page->pending->len < 1000 && (strchr(rest, '[') || g_str_has_suffix(rest, ":"));
    if (!goes_on) {
        report_add_stray(page->report, page->line, rest);
        g_string_truncate(page->pending, 0);
    }
    return true;
}

static bool add_version(Page *page, const char *value) {
    size_t length = strcspn(value, ":\t");
    g_autofree char *label = g_strchomp(g_strndup(value, length));
    return value[length] &&
           report_add_fact(page->report, (Fact){NULL, label, text_skip_spaces(value + length + 1)});
}

// A signed-in page gives the model's name, and then its id.
static bool add_model(Page *page, const char *value) {
    Report *report = page->report;
    if (set_once(page, &report->details->target_model, value))
        return true;
    if (*value != 'm' || strlen(value) != JOB_ID_LENGTH ||
        strlen(report->details->target_model) > 4096)
        return false;
    g_autofree char *joined = g_strjoin(" ", report->details->target_model, value, NULL);
    report->details->target_model = report_keep(report, joined);
    return true;
}

// It also gives the time of submission before that of completion.
static bool add_date(Page *page, const char *value) {
    if (page->dates++ >= 2 || (page->report->completed && !g_ascii_isdigit(*value)))
        return false;
    report_set_completed(page->report, value);
    return true;
}

static bool add_options(Page *page, const char *value) {
    Report *report = page->report;
    if (set_once(page, &report->details->options, value))
        return true;
    if (!g_str_has_prefix(value, "--") || strlen(report->details->options) > 4096)
        return false;
    g_autofree char *joined = g_strjoin(" ", report->details->options, value, NULL);
    report->details->options = report_keep(report, joined);
    return true;
}

static bool add_units(Page *page, const char *value) {
    bool names_unit = false;
    for (Unit unit = 0; unit < UNIT_COUNT; unit++)
        names_unit |= text_after(value, UNIT_NAMES[unit]) != NULL;
    bool awaits_count =
        page->pending->len && g_ascii_isalpha(page->pending->str[page->pending->len - 1]);
    if (!names_unit && !(awaits_count && (g_ascii_isdigit(*value) || *value == '-')))
        return false;
    g_string_append(g_string_append(page->pending, page->pending->len ? " " : ""), value);
    return true;
}

static bool add_value(Page *page, const char *value) {
    Report *report = page->report;
    Stage *headline = &report->inference;
    switch (page->part) {
    case PART_TITLE:
    case PART_JOB:
    case PART_STATUS:
        return add_job_line(page, value);
    case PART_NAME:
        return set_once(page, &report->config.name, value);
    case PART_DEVICE:
        return set_once(page, &report->config.device, value) ||
               set_once(page, &report->os, value) || set_once(page, &report->chipset, value);
    case PART_CREATOR:
        return set_once(page, &report->details->creator, value);
    case PART_MODEL:
        return add_model(page, value);
    case PART_INPUTS:
        return add_inputs(page, value);
    case PART_COMPLETED:
        return add_date(page, value);
    case PART_OPTIONS:
        return add_options(page, value);
    case PART_VERSIONS:
        return add_version(page, value);
    case PART_TIME:
        report_set_origin(report, (Origin){PROPERTY_TIME, .line = page->line});
        return !known(headline->time.value) && parse_time(value, NULL, &headline->time);
    case PART_MEMORY:
        return !known(headline->memory.high) && parse_memory(value, NULL, &headline->memory);
    case PART_UNITS:
        return add_units(page, value);
    case PART_NONE:
    case PART_ADVERT:
    case PART_HEADING:
        break;
    }
    return page_tables_add(&page->tables, report, value, !*page->next);
}

static void open_part(Page *page, Part part) {
    close_part(page);
    // Pages pasted one after another: a new one starts where its first labels come round again.
    bool another = part == PART_TITLE
                       ? page->seen >= 1U << PART_JOB
                       : has_seen(page, part) && (part == PART_JOB || part == PART_NAME);
    if (another) {
        finish_report(page);
        start_report(page);
    }
    page->part = part;
    page->seen |= 1U << part;
    page->tables.kind = TABLE_NONE;
}

static void read_piece(Page *page, const char *line) {
    const char *value = NULL;
    Part part = find_label(line, &value);
    // An input may be called "name", a setting "options", and a job anything.
    bool is_item = (*value && (page->tables.kind != TABLE_NONE || strchr(value, '[')) &&
                    (part == PART_NAME || part == PART_OPTIONS || part == PART_STATUS)) ||
                   (page->part == PART_NAME && !page->report->config.name && part != PART_DEVICE);
    if (part != PART_NONE && !is_item) {
        open_part(page, part);
    } else if (page_tables_start(&page->tables, page->report, line, page->next)) {
        close_part(page);
        return;
    } else {
        value = skip_bullet(line);
    }
    if (*value && !add_value(page, value))
        report_add_stray(page->report, page->line, value);
}

// The page glues a label to the end of the inputs and of the options, and `cat` glues the title
// of one page to the end of another.
static const char *find_glued_label(const Page *page, const char *line) {
    const char *value = NULL;
    const char *glued[] = {
        TITLE,
        page->part == PART_INPUTS ? "Completion Time" : NULL,
        page->part == PART_INPUTS || page->part == PART_OPTIONS ? "Versions" : NULL,
        page->part == PART_INPUTS ? "Options" : NULL,
    };
    // Every label ends in a letter, and few of a page's lines do.
    if (!g_ascii_isalpha(line[strlen(line) - 1]))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(glued); i++)
        if (glued[i] && g_str_has_suffix(line, glued[i]) &&
            strspn(line, "#* ") + strlen(glued[i]) < strlen(line))
            return find_label(line, &value) == PART_COMPLETED ? NULL : glued[i];
    return NULL;
}

static void read_line(Page *page, char *line) {
    if (page_layers_add(&page->layers, page->report, line, page->next)) {
        close_part(page);
        return;
    }
    const char *glued = find_glued_label(page, line);
    if (glued) {
        line[strlen(line) - strlen(glued)] = '\0';
        g_strchomp(line);
    }
    read_piece(page, line);
    if (glued)
        read_piece(page, glued);
}

static bool is_decoration(const char *line) {
    return !*line || page_is_table_rule(line) || text_after(line, "```");
}

static bool is_empty_page(const Report *report) {
    return report->format == FORMAT_PAGE && !report->job_id && !report->config.device &&
           !known(report_timing(report).time.value);
}

void page_read(Reading *reading) {
    bool has_blocks = console_has_header(reading->text);
    g_autofree char *copy = g_strdup(reading->text);
    g_autoptr(GPtrArray) lines = text_cut_lines(copy);
    if (has_blocks)
        console_take_blocks(reading, lines);
    g_autoptr(GString) pending = g_string_new(NULL);
    Page page = {.reading = reading, .pending = pending};
    start_report(&page);
    Report *first = page.report;
    for (guint i = 0; i < lines->len && reading->reports->len <= LIMIT_JOBS; i++) {
        if (is_decoration(lines->pdata[i]))
            continue;
        guint below = i + 1;
        while (below < lines->len && !*(char *)lines->pdata[below])
            below++;
        page.line = i + 1;
        page.next = below < lines->len ? lines->pdata[below] : "";
        read_line(&page, lines->pdata[i]);
    }
    page.line++;
    finish_report(&page);
    // A note may only quote a label. A page that is cut short among whole ones stays, to be seen.
    if (page.report == first && is_empty_page(first))
        g_ptr_array_remove(reading->reports, first);
}

// Whether `label` stands on a line of its own.
static bool has_label(const char *text, const char *label) {
    for (const char *at = text; (at = strcasestr(at, label)); at++) {
        const char *before = at, *after = at + strlen(label);
        while (before > text && (strchr(" \t#*", before[-1]) || (guchar)before[-1] >= 0x80))
            before--;
        while (*after && (strchr(" \t:*", *after) || (guchar)*after >= 0x80))
            after++;
        if ((before == text || strchr("\r\n", before[-1])) && strchr("\r\n", *after))
            return true;
    }
    return false;
}

bool page_recognise(const char *text) {
    return has_label(text, TITLE) || has_label(text, "Estimated Inference Time") ||
           has_label(text, "Minimum Inference Time");
}
