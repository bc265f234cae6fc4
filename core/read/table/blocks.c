#include "core/read/table/blocks.h"

#include "core/read/waits.h"
#include "core/read/words.h"
#include "core/report/property.h"

enum { MOST_LINES_BETWEEN = 8 };

typedef struct {
    Reading *reading;
    Whole *whole;
    GHashTable *devices;
    const GPtrArray *lines;
    Headings headings;
    GHashTable *taken; // a line from which an exact format has read a time → its Report
    guint waits_passed;
    const Wait *wait;  // the last "Waiting for profile job", until a result takes it
    guint last;        // the line of that, or the last of a result after it; 0 if there is none
    bool is_in_doubt;  // two waits came in a row, so nothing says which job a result is of
    Row intro;         // the cells that name the model or the device of the job to come
    bool lacked_intro; // a result had none, so this script prints such cells after its results
} Log;

GPtrArray *blocks_find_models(Document *document) {
    GPtrArray *models = g_ptr_array_new();
    FOR_EACH_PTR (const Grid, grid, document->grids) {
        const Row *row =
            grid->is_block && !grid->is_too_large ? &g_array_index(grid->rows, Row, 0) : &(Row){0};
        for (const Cell *cell = row->cells; cell < row->cells + row->count; cell++) {
            if (!text_same(cell->key, "model"))
                continue;
            g_autofree char *lead = g_strstrip(g_strndup(cell->text, strcspn(cell->text, "(,;[")));
            Clues clues;
            clues_in_label(&clues, lead);
            if (*clues.name)
                g_ptr_array_add(models, (Caption *)document_add_caption(
                                            document, (Caption){clues.name, CAPTION_EARLIER,
                                                                grid->caption, cell->line}));
        }
    }
    return models;
}

// A heading, a fence or a failure ends what came before it.
static bool is_near(const Log *log, guint earlier, guint line) {
    for (guint i = earlier; earlier && line - earlier <= MOST_LINES_BETWEEN && i + 1 < line; i++) {
        const char *text = log->lines->pdata[i];
        if (line_is_fence(text) || line_is_heading(text) ||
            text_has_word(text, "fail failed skip skipped skipping"))
            return false;
    }
    return earlier && line - earlier <= MOST_LINES_BETWEEN;
}

static guint end_of(const Row *row) {
    return row->count ? row->cells[row->count - 1].line : 0;
}

static Holds holds_of(Log *log, const Cell *cell) {
    return heading_find(&log->headings, NULL, cell->key)->holds;
}

static bool says_whose(Log *log, const Cell *cell) {
    return holds_of(log, cell) == HOLDS_NAME || holds_of(log, cell) == HOLDS_DEVICE;
}

// A wait for another kind of job keeps the intro for the profile job that follows.
static void take_wait(Log *log, const Wait *wait) {
    log->is_in_doubt = log->wait && is_near(log, log->last, wait->line);
    if (log->is_in_doubt || !is_near(log, MAX(end_of(&log->intro), log->intro.line), wait->line))
        log->intro = (Row){0};
    log->intro.line = wait->line;
    log->wait = *wait->id.text ? wait : NULL;
    log->last = log->wait ? wait->line : 0;
}

static void take_waits_above(Log *log, guint line) {
    const GArray *waits = log->reading->waits;
    while (log->waits_passed < waits->len &&
           g_array_index(waits, Wait, log->waits_passed).line < line)
        take_wait(log, &g_array_index(waits, Wait, log->waits_passed++));
}

static void add_job(Log *log, const Grid *grid, Row row, bool is_awaited) {
    g_autoptr(GArray) cells = g_array_append_vals(ARRAY_OF(Cell), row.cells, row.count);
    if (is_awaited)
        g_array_append_vals(cells, log->intro.cells, log->intro.count);
    if (is_awaited && log->wait && !log->is_in_doubt)
        ARRAY_ADD(cells, Cell, "profile job", log->wait->id.text, .line = log->wait->line);
    Extractor extractor = {log->reading, .digest = 1, .devices = log->devices};
    around_read(&extractor.around, log->whole, grid->caption, "", row.line);
    extractor.around.far_device = is_awaited && !log->wait ? NULL : extractor.around.far_device;
    extractor_open(&extractor, RANK_DOCUMENT);
    extractor.context.headings.subject = SUBJECT_UNKNOWN;
    extractor_add_row(&extractor, &(Row){(Cell *)(void *)cells->data, cells->len, row.line});
    extractor.follows_jobs = is_awaited;
    extractor_close(&extractor);
}

// People borrow the client's label for a time, and write other lines around it in their own words.
static void fill_gaps(Log *log, const Grid *grid, Row row, Report *exact) {
    GPtrArray *reports = log->reading->reports;
    guint count = reports->len, problems = log->reading->problems->len;
    add_job(log, grid, row, false);
    if (reports->len == count + 1) {
        const Report *written = reports->pdata[count];
        FOR_EACH_PROPERTY (property)
            if (property != PROPERTY_FIELDS && !report_rank(exact, property) &&
                report_rank(written, property))
                property_copy(exact, written, property);
    }
    g_ptr_array_set_size(reports, (gint)count);
    g_array_set_size(log->reading->problems, problems);
}

static void take_result(Log *log, const Grid *grid, Row row) {
    Ids ids = {0};
    Report *taken = NULL;
    bool is_elsewhere = false;
    for (const Cell *cell = row.cells; cell < row.cells + row.count; cell++) {
        ids_add(&ids, cell, heading_find(&log->headings, NULL, cell->key));
        taken = taken ? taken : g_hash_table_lookup(log->taken, GUINT_TO_POINTER(cell->line));
        is_elsewhere |=
            holds_of(log, cell) == HOLDS_DEVICE && text_names_other_hardware(cell->text);
    }
    if (!ids.count &&
        ((grid->caption && key_is_goal(grid->caption->text)) || key_is_goal(row.cells->key)))
        return;
    bool is_awaited = !ids.count && !is_elsewhere && !taken && is_near(log, log->last, row.line);
    if (taken && !taken->job_id && ids.count == 1 && ids.step >= STEP_UNSAID) {
        taken->job_id = report_keep_part(taken, ids.first, JOB_ID_LENGTH);
        fill_gaps(log, grid, row, taken);
    }
    if (!taken && (ids.count || is_awaited))
        add_job(log, grid, row, is_awaited);
    log->lacked_intro |= is_awaited && !log->intro.count;
    log->last = is_awaited ? end_of(&row) : 0;
    log->wait = NULL;
    log->intro = (Row){0};
}

static void take_block(Log *log, const Grid *grid, Row row) {
    guint end = 0;
    bool has_time = false, has_names = false;
    // After a time, a model or a device that the intro has given already starts the next job's.
    for (; end < row.count && !(has_time && log->intro.count && says_whose(log, row.cells + end));
         end++) {
        const Heading *heading = heading_find(&log->headings, NULL, row.cells[end].key);
        has_time |= HOLDS[heading->holds].is_time &&
                    (heading->unit || strpbrk(row.cells[end].text, G_CSET_DIGITS));
        has_names |= says_whose(log, row.cells + end);
    }
    if (has_time)
        take_result(log, grid, (Row){row.cells, end, row.line});
    else if (has_names && !log->wait && !log->lacked_intro)
        log->intro = row;
    if (end < row.count)
        take_block(log, grid, (Row){row.cells + end, row.count - end, row.cells[end].line});
}

void blocks_read(Reading *reading, Whole *whole, GHashTable *devices, const Document *document,
                 const GPtrArray *lines) {
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    FOR_EACH_PTR (Report, report, reading->reports)
        g_hash_table_insert(taken, GUINT_TO_POINTER(report_origin(report, PROPERTY_TIME).line),
                            report);
    Log log = {
        reading,
        whole,
        devices,
        lines,
        headings_new(given_sections(READ_SECTIONS, reading->source->path, NULL), SUBJECT_UNKNOWN),
        taken};
    FOR_EACH_PTR (const Grid, grid, document->grids) {
        if (!grid->is_block || grid->is_too_large || reading->reports->len > LIMIT_JOBS)
            continue;
        Row row = g_array_index(grid->rows, Row, 0);
        take_waits_above(&log, row.line);
        take_block(&log, grid, row);
    }
    headings_clear(&log.headings);
}
