#include "core/read/hub/page_tables.h"

#include "core/report/runtime.h"

enum { MOST_CELLS = 16 };

typedef struct {
    char *cell[MOST_CELLS + 1];
    guint count;
} Cells;

static char *find_gap(char *text, bool piped) {
    if (piped)
        return strchr(text, '|');
    for (; *text; text++)
        if (*text == '\t' || (text[0] == ' ' && text[1] == ' '))
            return text;
    return NULL;
}

static Cells cut_cells(char *line) {
    bool piped = *line == '|' || (strchr(line, '|') && !strchr(line, '\t'));
    Cells cells = {0};
    for (line += *line == '|'; line && *line;) {
        char *gap = cells.count < MOST_CELLS - 1 ? find_gap(line, piped) : NULL;
        cells.cell[cells.count++] = text_cut_at(line, gap ? gap : line + strlen(line));
        line = gap ? (char *)text_skip_spaces(gap + 1) : NULL;
    }
    return cells;
}

void page_tables_init(PageTables *tables) {
    *tables = (PageTables){.median = NO_QUANTITY};
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
        tables->stages[kind] = NO_STAGE;
}

bool page_is_table_rule(const char *line) {
    const char *rest = line;
    while (*rest == '|' || *rest == '-' || *rest == ':' || g_ascii_isspace(*rest))
        rest++;
    return !*rest && strstr(line, "--") && strchr(line, '|');
}

static void take_runtime(Report *report, const char *heading) {
    g_autofree char *runtime = runtime_name(heading);
    static const char *const runtimes[] = {"tflite", "qnn", "onnx", NULL};
    if (!report->config.runtime && g_strv_contains(runtimes, runtime))
        report->config.runtime = report_keep(report, runtime);
}

bool page_tables_start(PageTables *tables, Report *report, const char *line, const char *next) {
    bool ruled = page_is_table_rule(next);
    if (!ruled && !text_ends_with(line, "Value") && !text_ends_with(line, "Memory") && *line != '|')
        return false;
    g_autofree char *copy = g_strdup(line);
    Cells cells = cut_cells(copy);
    if (cells.count == 3 && text_same(cells.cell[0], "Stage") && text_same(cells.cell[1], "Time")) {
        tables->kind = TABLE_STAGES;
    } else if (cells.count >= 2 &&
               (ruled || (cells.count == 2 && text_same(cells.cell[1], "Value")))) {
        tables->kind = TABLE_SETTINGS;
        tables->heading = text_or(report_keep(report, cells.cell[0]), "Table");
        tables->saw_settings = true;
        take_runtime(report, tables->heading);
    } else {
        return false;
    }
    tables->columns = cells.count;
    tables->closed_rows = text_ends_with(line, "|");
    return true;
}

static bool is_blank_cell(const char *cell) {
    return !cell || !*cell || g_str_equal(cell, "-") || g_str_equal(cell, "–") ||
           g_str_equal(cell, "—") || text_same(cell, "N/A");
}

static bool add_stage(PageTables *tables, const Cells *cells) {
    const char *title = cells->cell[0];
    StageKind kind =
        text_after(title, "Compil") ? STAGE_COMPILE : name_index(STAGE_TITLES, STAGE_COUNT, title);
    if (kind == STAGE_COUNT || cells->count > 3 || stage_reported(&tables->stages[kind]))
        return false;
    Stage *stage = &tables->stages[kind];
    const char *time = cells->cell[1], *memory = cells->cell[2];
    bool time_read = is_blank_cell(time) || parse_time(time, NULL, &stage->time);
    bool memory_read = is_blank_cell(memory) || parse_memory(memory, NULL, &stage->memory);
    return time_read && memory_read;
}

// Reads "(min) 6.2 ms" or "(median) 6.5 ms" wherever it is in the line, and blanks it.
static bool take_marked_time(char *line, const char *mark, Quantity *time) {
    char *start = strstr(line, mark);
    size_t length = start ? strlen(mark) + strcspn(start + strlen(mark), "(\t|<") : 0;
    if (!start ||
        !parse_time(label_printf("%.*s", (int)(length - strlen(mark)), start + strlen(mark)).text,
                    NULL, time))
        return false;
    memset(start, ' ', length);
    return true;
}

static bool add_to_inference(PageTables *tables, const char *line) {
    Stage *stage = &tables->stages[STAGE_INFERENCE];
    g_autofree char *rest =
        g_strdup(text_or(text_after(line + strspn(line, "| "), "Inference"), line));
    take_marked_time(rest, "(min)", &stage->time);
    take_marked_time(rest, "(median)", &tables->median);
    tables->in_inference = !*g_strstrip(g_strdelimit(rest, "|", ' '));
    return tables->in_inference || parse_memory(rest, NULL, &stage->memory);
}

static char *unquote(char *value) {
    static const char *const quotes[][2] = {{"\"", "\""}, {"“", "”"}};
    for (size_t i = 0; i < G_N_ELEMENTS(quotes); i++) {
        char *inside = (char *)text_after(value, quotes[i][0]);
        if (inside && text_ends_with(inside, quotes[i][1])) {
            inside[strlen(inside) - strlen(quotes[i][1])] = '\0';
            return inside;
        }
    }
    return value;
}

static bool add_setting(const PageTables *tables, Report *report, Cells *cells) {
    g_autofree char *value = g_strjoinv(" | ", cells->cell + 1);
    return report_add_fact(report, (Fact){tables->heading, cells->cell[0], unquote(value)});
}

bool page_tables_add(PageTables *tables, Report *report, const char *line, bool last_line) {
    if (tables->kind == TABLE_NONE)
        return false;
    if (tables->kind == TABLE_STAGES &&
        (tables->in_inference || text_same(line, "Inference") || strstr(line, "(min)")))
        return add_to_inference(tables, line);
    g_autofree char *copy = g_strdup(line);
    Cells cells = cut_cells(copy);
    bool has_gap = cells.count > 1 || *line == '|';
    if (last_line && has_gap && tables->closed_rows &&
        (!text_ends_with(line, "|") || cells.count < tables->columns)) {
        tables->cut = true;
        return false;
    }
    if (cells.count < 2)
        return false;
    return tables->kind == TABLE_STAGES ? add_stage(tables, &cells)
                                        : add_setting(tables, report, &cells);
}
