// Results in plain text, as a script prints them: columns under a rule, and lines of "key: value".
#include "core/job/device.h"
#include "core/read/cell.h"
#include "core/read/figures.h"
#include "core/read/mapping.h"
#include "core/read/record_device.h"
#include "core/read/record_job.h"
#include "core/read/signs.h"
#include "core/read/table.h"

enum { LONGEST_KEY = 40, LONGEST_CAPTION = 300, MOST_LINES_BETWEEN = 8 };

typedef struct {
    Reading *reading;
    const GPtrArray *lines;
    Caption of_file;
    GHashTable *timed;   // the ids that other readers have found a time for
    const char *awaited; // in the last "Waiting for profile job (ID)", until a block takes it
    guint awaited_at;    // the line of that, or the last of a result after it; 0 if there is none
    bool is_waiting;     // no result has come since
    Record intro;        // a block that names the model or the device of the job to come
    guint intro_at;      // the last line of that, or of a wait since
    bool lacked_intro;   // a result had none, so this script prints such blocks after its results
    GStringChunk *strings;
} Plain;

// "" past the end.
static char *line_at(const Plain *plain, guint index) {
    return index < plain->lines->len ? plain->lines->pdata[index] : "";
}

static bool is_rule(const char *line) {
    return strlen(line) >= 3 && !line[strspn(line, "-= ─━═")];
}

// The last line of words above `index`, unless it is further up than a rule and a blank line.
static Caption caption_above(const Plain *plain, guint index) {
    enum { MOST_SKIPPED = 3 };
    Caption caption = {"", CAPTION_SENTENCE, plain->of_file.text ? &plain->of_file : NULL};
    for (guint i = index; i-- > 0 && index - i <= MOST_SKIPPED && !*caption.text;) {
        const char *line = line_at(plain, i);
        if (!is_rule(line) && !line_is_fence(line) && strlen(line) < LONGEST_CAPTION)
            caption.text = line;
    }
    // In a log, only a word on its own is likely to be a title.
    if (line_is_heading(caption.text) ||
        (!strpbrk(caption.text, ":.| ") && !cell_status(caption.text)))
        caption.kind = CAPTION_HEADING;
    return caption;
}

static char **split_columns(const char *line) {
    return g_regex_split_simple("[ \\t]{2,}|\\t", line, G_REGEX_RAW, 0);
}

static void add_row(Grid *grid, char **cells, guint index) {
    grid_start_row(grid, index + 1);
    for (; *cells; cells++)
        grid_add_cell(grid, *cells, strlen(*cells), NULL);
}

static bool has_columns(const char *line) {
    return (strstr(line, "  ") || strchr(line, '\t')) && !strchr(line, '|') && !is_rule(line);
}

// Returns the index of the line after the table.
static guint read_table(const Plain *plain, guint first) {
    g_auto(Grid) grid = grid_new();
    g_auto(GStrv) header = split_columns(line_at(plain, first));
    add_row(&grid, header, first);
    guint end = first + 2, ragged = 0;
    for (; has_columns(line_at(plain, end)); end++) {
        g_auto(GStrv) cells = split_columns(line_at(plain, end));
        if (g_strv_length(cells) == g_strv_length(header))
            add_row(&grid, cells, end);
        else if (!ragged)
            ragged = end + 1;
    }
    guint before = plain->reading->reports->len;
    Caption caption = caption_above(plain, first);
    grid_read(plain->reading, &grid, &caption);
    if (ragged && plain->reading->reports->len > before)
        reading_note(plain->reading, PROBLEM_NOTE,
                     "line %u: a row is left out, since its cells do not match the header; "
                     "write \"-\" in an empty one",
                     ragged);
    return end;
}

// The cell in a line such as "- **Job ID**: j...", or one without a heading.
static Cell read_pair(Reading *reading, const char *line, GStringChunk *strings) {
    line += strspn(line, "-*• \t");
    const char *colon = strchr(line, ':');
    if (!colon || colon - line > LONGEST_KEY || strchr("\"'{", *line) || !strchr(" \t*", colon[1]))
        return (Cell){0};
    char *key = g_strdelimit(g_string_chunk_insert(strings, line), "*`", ' ');
    char *value = key + (colon - line);
    *value++ = '\0';
    return (Cell){reading_heading(reading, NULL, g_strchomp(key)), g_strstrip(value)};
}

static bool has_heading(const GArray *cells, const Heading *heading) {
    FOR_EACH (const Cell, cell, cells)
        if (cell->heading == heading)
            return true;
    return false;
}

// A script prints its results right after the client has waited for the job.
static bool follows_a_wait(const Plain *plain, guint line) {
    return plain->awaited_at && line - plain->awaited_at <= MOST_LINES_BETWEEN;
}

static bool is_timed(const Plain *plain, const char *id) {
    return id && g_hash_table_contains(plain->timed, label_printf("%.*s", JOB_ID_LENGTH, id).text);
}

// It stands under a label such as "Target:".
static bool is_goal(const Record *record) {
    const Cell *first = &g_array_index(record->cells, Cell, 0);
    return key_is_goal(*first->text ? record->caption->text : first->heading->text);
}

// A line such as "INT8: 2 ms (ID)" is an item of a list, and does not say of which model it is.
static bool is_list_item(const Record *record) {
    const Cell *time = record_time(record).cell;
    return time && time == record->ids.cell && time->heading->holds == HOLDS_RESULT;
}

static void add_if_job(Plain *plain, Record *record) {
    if (!record_has_time(record) || is_list_item(record) || (!record->job_id && is_goal(record)))
        return;
    bool is_awaited = !record->ids.count && follows_a_wait(plain, record->line) &&
                      !record_unlisted_device(record);
    const char *awaited = g_steal_pointer(&plain->awaited);
    plain->is_waiting = false;
    if (is_awaited) {
        record->job_id = awaited;
        record->outer = &plain->intro;
        plain->lacked_intro |= !plain->intro.cells->len;
    }
    if (is_timed(plain, record->job_id)) {
        plain->awaited_at = 0;
    } else if ((record->job_id || (is_awaited && record_names_device(record))) &&
               record_is_job(plain->reading, record)) {
        record_fill(plain->reading, record, reading_add(plain->reading, FORMAT_SUMMARY));
        plain->awaited_at = is_awaited ? record->line + record->cells->len - 1 : 0;
    } else if (is_awaited) {
        reading_note(plain->reading, PROBLEM_NOTE,
                     "line %u: a time is left out, since nothing says which job it is of; "
                     "print the job's id beside it",
                     record->line);
    }
}

// NULL forgets it.
static void set_intro(Plain *plain, GArray *cells) {
    g_array_set_size(plain->intro.cells, 0);
    if (cells)
        g_array_append_vals(plain->intro.cells, cells->data, cells->len);
    record_index(&plain->intro);
}

// After two waits in a row, nothing says which job the next result is of.
static void take_wait(Plain *plain, const char *line, guint number) {
    const char *id = strstr(line, "Waiting for profile job") ? profile_job_in_line(line) : NULL;
    bool is_second = plain->is_waiting && follows_a_wait(plain, number);
    if (is_second || !strstr(line, "Waiting for ") || number - plain->intro_at > MOST_LINES_BETWEEN)
        set_intro(plain, NULL);
    plain->intro_at = number;
    plain->awaited = is_second ? NULL : id;
    plain->awaited_at = id ? number : 0;
    plain->is_waiting = id && !is_timed(plain, id);
}

// A key that comes again starts the next block. After a time, so does another model or device than
// the intro's.
static bool starts_next_block(const Plain *plain, const GArray *cells, const Cell *next) {
    Holds holds = next->heading->holds;
    const Cell *said =
        holds == HOLDS_NAME || holds == HOLDS_DEVICE ? plain->intro.best[holds] : NULL;
    FOR_EACH (const Cell, cell, cells)
        if (said && holds_time(cell->heading->holds) && !text_same(said->text, next->text))
            return true;
    return has_heading(cells, next->heading);
}

// "Device: cuda" is where the script runs, and not where the job will.
static bool may_be_intro(const Plain *plain, const Record *record) {
    return !plain->is_waiting && !plain->lacked_intro && !record_has_time(record) &&
           (!record->best[HOLDS_DEVICE] || record_names_device(record));
}

// Goals and settings are written in this form too, so a block needs a time, and an id or a wait.
// Returns the index of the line after the block.
static guint read_block(Plain *plain, guint first) {
    g_autoptr(GArray) cells = ARRAY_OF(Cell);
    while (cells->len < LIMIT_COLUMNS) {
        Cell cell = read_pair(plain->reading, line_at(plain, first + cells->len), plain->strings);
        if (!cell.heading || starts_next_block(plain, cells, &cell))
            break;
        g_array_append_val(cells, cell);
    }
    Caption caption = caption_above(plain, first);
    Record record = {cells, .caption = &caption, .line = first + 1};
    record_index(&record);
    add_if_job(plain, &record);
    if (record_has_time(&record) || record.best[HOLDS_NAME] || record.best[HOLDS_DEVICE]) {
        set_intro(plain, may_be_intro(plain, &record) ? cells : NULL);
        plain->intro_at = first + cells->len;
    }
    return first + MAX(cells->len, 1);
}

// Returns the index of the next line to read.
static guint read_at(Plain *plain, guint index) {
    const char *line = line_at(plain, index);
    if (strstr(line, "Waiting for ") || line_is_fence(line) || line_is_heading(line)) {
        take_wait(plain, line, index + 1);
        return index + 1;
    }
    plain->is_waiting &= !strstr(line, "FAILED");
    if (plain->intro.cells->len && (strcasestr(line, "fail") || strcasestr(line, "skip")))
        set_intro(plain, NULL);
    if (has_columns(line) && is_rule(line_at(plain, index + 1)) &&
        has_columns(line_at(plain, index + 2)) && !strstr(line, ": "))
        return read_table(plain, index);
    return strchr(line, ':') ? read_block(plain, index) : index + 1;
}

static gpointer compile_id_and_time(gpointer unused) {
    (void)unused;
    return g_regex_new("^(?=.*(?:[0-9] ?(?:ms|us|µs)|: \\**[0-9.]+ ?s)\\b).*?"
                       "\\b(j(?=[a-z]{0,7}[0-9])[a-z0-9]{8})\\b",
                       G_REGEX_RAW, 0, NULL);
}

// Nothing says what such a time is, or of which model. But it must not be lost without a word.
static void note_loose_time(const Plain *plain) {
    static GOnce once = G_ONCE_INIT;
    reading_collect_timed(plain->reading, 0, plain->timed);
    guint count = 0, number = 0;
    Label first = {""};
    for (guint i = 0; i < plain->lines->len; i++) {
        const char *line = line_at(plain, i);
        g_autoptr(GMatchInfo) match = NULL;
        bool is_of_a_run =
            strcasestr(line, "profil") || (job_id_in_url(line) && !strcasestr(line, "compil"));
        if (!is_of_a_run || strchr(line, '|') || strlen(line) > LONGEST_CAPTION ||
            !g_regex_match(g_once(&once, compile_id_and_time, NULL), line, 0, &match))
            continue;
        g_autofree char *id = g_match_info_fetch(match, 1);
        if (is_timed(plain, id) || count++)
            continue;
        first = label_printf("%s", id);
        number = i + 1;
    }
    if (count)
        reading_note(
            plain->reading, PROBLEM_NOTE,
            "line %u: the time beside job %s is not read%s; put both in a table, or on lines "
            "such as \"Job: ID\" and \"Latency: 5 ms\", or run hubdiff fetch --mentioned",
            number, first.text,
            count > 1 ? label_printf(" (nor on %s)", format_noun(count - 1, "later line").text).text
                      : "");
}

void plain_read(Reading *reading, char *text) {
    const char *device = strlen(text) <= LONGEST_FILE_OF_ONE_DEVICE ? device_in_text(text) : NULL;
    g_autoptr(GPtrArray) lines = text_cut_lines(text);
    g_autoptr(GHashTable) timed = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) intro = ARRAY_OF(Cell);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(1024);
    Plain plain = {reading,           lines, {device, CAPTION_FILE}, timed, .intro = {intro},
                   .strings = strings};
    reading_collect_timed(reading, 0, timed);
    for (guint i = 0; i < lines->len && reading->reports->len <= LIMIT_JOBS;)
        i = read_at(&plain, i);
    note_loose_time(&plain);
}
