#include "core/read/table.h"

#include "core/read/cell.h"
#include "core/read/cell_ids.h"
#include "core/read/figures.h"
#include "core/read/joint_columns.h"
#include "core/read/mapping.h"
#include "core/read/parallel.h"
#include "core/read/record_device.h"
#include "core/read/record_job.h"
#include "core/read/time_hint.h"
#include "core/read/words.h"

Grid grid_new(void) {
    return (Grid){ARRAY_OF(Cell), ARRAY_OF(GridRow), g_string_chunk_new(4096)};
}

Grid grid_new_like(const Grid *other) {
    Grid grid = grid_new();
    grid.has_semicolons = other->has_semicolons;
    grid.subject = other->subject;
    return grid;
}

void grid_clear(Grid *grid) {
    g_clear_pointer(&grid->cells, g_array_unref);
    g_clear_pointer(&grid->rows, g_array_unref);
    g_clear_pointer(&grid->strings, g_string_chunk_free);
    g_clear_pointer(&grid->hint, g_free);
}

void grid_start_row(Grid *grid, guint line) {
    grid->too_large |= grid->rows->len > LIMIT_JOBS;
    if (!grid->too_large)
        ARRAY_ADD(grid->rows, GridRow, line, grid->cells->len);
}

void grid_add_cell(Grid *grid, const char *text, size_t length, const char *link) {
    GridRow *row = ARRAY_LAST(grid->rows, GridRow);
    grid->too_large |= row->count >= LIMIT_COLUMNS || grid->cells->len >= LIMIT_CELLS;
    if (grid->too_large)
        return;
    char *kept = g_string_chunk_insert_len(grid->strings, text_or(text, ""), (gssize)length);
    text_make_plain(kept);
    ARRAY_ADD(grid->cells, Cell, NULL, g_strstrip(kept),
              link ? g_string_chunk_insert(grid->strings, link) : NULL);
    row->count++;
}

static const GridRow *row_at(const Grid *grid, guint index) {
    return &g_array_index(grid->rows, GridRow, index);
}

// The decimal mark that a number shows, or 0: "1,250" could have either.
static char decimal_mark(const char *text) {
    size_t length = strspn(text, "0123456789.,");
    const char *last = NULL;
    for (const char *at = text; at < text + length; at++)
        last = (*at == '.' || *at == ',') && at > text && g_ascii_isdigit(at[1]) ? at : last;
    if (!last || (text[length] && strpbrk(text + length, "0123456789")))
        return 0;
    const char *first = strpbrk(text, ".,");
    bool is_sure = first == last ? text + length - last != 4 || last - text > 3 || *text == '0'
                                 : *first != *last;
    return (char)(is_sure ? *last : 0);
}

// NULL if the row is too short.
static Cell *cell_at(const Grid *grid, guint row, guint column) {
    return column < row_at(grid, row)->count ? grid_cells(grid, row_at(grid, row)) + column : NULL;
}

typedef struct {
    bool commas, points;
} DecimalMarks;

static DecimalMarks marks_in_column(const Grid *grid, guint column) {
    DecimalMarks marks = {0};
    for (guint row = 1; row < grid->rows->len; row++) {
        const Cell *cell = cell_at(grid, row, column);
        marks.commas |= cell && decimal_mark(cell->text) == ',';
        marks.points |= cell && decimal_mark(cell->text) == '.';
    }
    return marks;
}

// The mark of a number such as "1,250", which may part decimals or thousands; else 0.
static char open_mark(const char *text) {
    size_t digits = strspn(text, "0123456789");
    bool is_open = digits && digits <= 3 && *text != '0' &&
                   strspn(text, "0123456789.,") == digits + 4 &&
                   strspn(text + digits + 1, "0123456789") == 3;
    return (char)(is_open ? text[digits] : 0);
}

// Rewrites "1.234,5" as "1234.5".
static void take_comma_as_decimal(Cell *cell) {
    char *out = (char *)cell->text;
    size_t length = strspn(out, "0123456789.,");
    for (const char *in = cell->text; *in; in++)
        if (*in != '.' || in >= cell->text + length)
            *out++ = (char)(*in == ',' && g_ascii_isdigit(in[1]) ? '.' : *in);
    *out = '\0';
}

// "1.250 or 1250" is read as no figure, and tells the user why.
static void give_both_readings(Grid *grid, Cell *cell) {
    int digits = (int)strspn(cell->text, "0123456789");
    const char *rest = cell->text + digits + 1;
    g_autofree char *both =
        g_strdup_printf("%.*s.%.3s or %.*s%s", digits, cell->text, rest, digits, cell->text, rest);
    cell->text = g_string_chunk_insert(grid->strings, both);
}

// A column's own numbers say what its decimal mark is. Failing that, the table's do.
static void settle_column(Grid *grid, guint column, DecimalMarks of_table) {
    DecimalMarks own = marks_in_column(grid, column), marks = own;
    if (!own.commas && !own.points)
        marks = (DecimalMarks){of_table.commas || grid->has_semicolons, of_table.points};
    for (guint row = 1; marks.commas && row < grid->rows->len; row++) {
        Cell *cell = cell_at(grid, row, column);
        if (!cell)
            continue;
        char open = open_mark(cell->text);
        // Without any comma in the table, "5.250" is no thousand.
        if (open == '.' && (marks.points || !of_table.commas))
            continue;
        bool has_comma = memchr(cell->text, ',', strspn(cell->text, "0123456789.,")) != NULL;
        if (open && (marks.points || (open == '.' && !own.commas && !grid->has_semicolons)))
            give_both_readings(grid, cell);
        else if (marks.points ? decimal_mark(cell->text) == ',' : open || has_comma)
            take_comma_as_decimal(cell);
    }
}

// A version or a shape has its own use for points and commas.
static bool may_hold_figures(const Heading *heading) {
    return !heading->holds || heading->holds == HOLDS_RESULT ||
           (heading->holds >= HOLDS_TIME && heading->holds <= HOLDS_ACCURACY);
}

static void settle_decimals(Grid *grid, const GArray *headings) {
    DecimalMarks of_table = {0};
    for (guint i = 0; i < headings->len; i++)
        if (may_hold_figures(&g_array_index(headings, Heading, i))) {
            DecimalMarks own = marks_in_column(grid, i);
            of_table.commas |= own.commas;
            of_table.points |= own.points;
        }
    for (guint i = 0; i < headings->len; i++)
        if (may_hold_figures(&g_array_index(headings, Heading, i)))
            settle_column(grid, i, of_table);
}

static bool is_ditto(const char *text) {
    return *text && text_is_among(text, "\" '' 〃 ↑ ditto 同上");
}

static const char *text_at(const Grid *grid, guint row, guint column) {
    const Cell *cell = cell_at(grid, row, column);
    return cell ? cell->text : "";
}

// As merged cells are saved: the same rows come again in groups, and only the first of each has a
// text in this column.
static bool has_merged_cells(const Grid *grid, guint column) {
    guint rows = grid->rows->len - 1, size = 1;
    while (size < rows && !*text_at(grid, size + 1, column))
        size++;
    bool fits = size > 1 && size < rows;
    for (guint i = 0; fits && i < rows; i++)
        fits = (*text_at(grid, i + 1, column) != '\0') == (i % size == 0) &&
               g_str_equal(text_at(grid, i + 1, 0), text_at(grid, i % size + 1, 0));
    return fits;
}

// Blank cells at the start of a row, merged cells, and a blank model anywhere, mean "as above".
static void repeat_blank_cells(Grid *grid, const GArray *headings) {
    bool has_names = false;
    g_autofree bool *repeats_anywhere = g_new(bool, headings->len + 1);
    for (guint i = 0; i < headings->len; i++) {
        bool is_name = g_array_index(headings, Heading, i).holds == HOLDS_NAME;
        has_names |= is_name;
        repeats_anywhere[i] = is_name || has_merged_cells(grid, i);
    }
    for (guint row = 2; row < grid->rows->len; row++) {
        guint filled = MIN(row_at(grid, row)->count, headings->len);
        while (filled && !*cell_at(grid, row, filled - 1)->text)
            filled--;
        bool is_at_start = true;
        for (guint i = 0; i < filled; i++) {
            Cell *cell = cell_at(grid, row, i);
            const Cell *above = cell_at(grid, row - 1, i);
            Holds holds = g_array_index(headings, Heading, i).holds;
            bool is_empty = !*cell->text && !cell->link;
            is_at_start &= is_empty || is_ditto(cell->text);
            bool says_whose = holds ? holds <= HOLDS_PRECISION : !i && !has_names;
            if (says_whose && above && *above->text && !cell_has_id(above) &&
                (is_ditto(cell->text) || (is_empty && (is_at_start || repeats_anywhere[i]))) &&
                !label_is_derived(above->text))
                *cell = (Cell){.text = above->text, .is_repeated = true};
        }
    }
}

static bool is_time(const Heading *heading) {
    return holds_time(heading->holds);
}

// The keys run down the first column, as in "Metric | FP32 | INT8".
static bool is_turned(Reading *reading, const Grid *grid) {
    enum { MOST_KEYS = 60 };
    const GridRow *header = row_at(grid, 0);
    if (row_at(grid, 1)->count && cell_has_id(grid_cells(grid, row_at(grid, 1))))
        return false;
    bool has_variants = false;
    for (guint i = 1; i < header->count; i++) {
        const Heading *heading = reading_heading(reading, NULL, grid_cells(grid, header)[i].text);
        if ((is_time(heading) || heading->holds == HOLDS_JOB) && !heading->variant)
            return false;
        has_variants |= heading->holds == HOLDS_RESULT;
    }
    // Beside variants, as in "Latency (ms) | S24 | S23", the corner is no key but a caption.
    bool has_caption = has_variants && is_time(reading_heading(reading, NULL, text_at(grid, 0, 0)));
    for (guint i = has_caption; grid->rows->len <= MOST_KEYS && i < grid->rows->len; i++) {
        const Heading *heading =
            row_at(grid, i)->count
                ? reading_heading(reading, NULL, grid_cells(grid, row_at(grid, i))->text)
                : NULL;
        if (heading && !heading->variant && (is_time(heading) || heading->holds == HOLDS_JOB))
            return true;
    }
    return false;
}

static Grid turn(const Grid *grid) {
    Grid turned = grid_new_like(grid);
    for (guint column = 0; column < row_at(grid, 0)->count; column++) {
        const char *title = cell_at(grid, 0, column)->text;
        if (column && text_has_word(title, "note notes remark remarks comment comments meaning "
                                           "description explanation interpretation impact"))
            continue;
        bool names_nothing =
            column ? text_has_word(title, "value values") &&
                         text_has_only_words(title,
                                             "value values real measured actual on hardware device")
                   : text_same(title, "Metric");
        grid_start_row(&turned, row_at(grid, 0)->line);
        FOR_EACH (const GridRow, row, grid->rows) {
            Cell cell = column < row->count ? grid_cells(grid, row)[column] : (Cell){.text = ""};
            if (row == row_at(grid, 0) && names_nothing)
                cell.text = "";
            grid_add_cell(&turned, cell.text, strlen(cell.text), cell.link);
        }
    }
    return turned;
}

// A column of cells such as "5.4ms 5MB NPU415" is a variant's, whatever its heading.
static bool holds_results(const Grid *grid, guint column) {
    enum { ROWS_TRIED = 20 };
    for (guint i = 1; i < MIN(grid->rows->len, ROWS_TRIED); i++) {
        if (column >= row_at(grid, i)->count)
            continue;
        const Cell *cell = grid_cells(grid, row_at(grid, i)) + column;
        CellResult result = cell_result(cell->text, NULL);
        if (known(result.time.value) &&
            (result.memory || result.units || (cell->link && cell_has_id(cell))))
            return true;
    }
    return false;
}

static bool has_column(const GArray *headings, const char *text) {
    FOR_EACH (const Heading, heading, headings)
        if (g_str_equal(heading->text, text))
            return true;
    return false;
}

// Qualcomm's scorecard names no unit, and writes the month first.
static bool adapt_to_scorecard(GArray *headings) {
    if (!has_column(headings, "model_id") || !has_column(headings, "profile_status") ||
        !has_column(headings, "profile_url"))
        return false;
    FOR_EACH (Heading, heading, headings)
        if (g_str_has_suffix(heading->text, "_time") && !heading->unit)
            heading->unit = "ms";
    return true;
}

// A caption such as "Latency (ms)" says what the bare numbers of a matrix are.
static const char *unit_in_captions(Reading *reading, const Caption *caption, const char *corner) {
    const Heading *heading = reading_heading(reading, NULL, corner);
    if (is_time(heading))
        return heading->unit;
    const char *text = caption ? caption->text : "";
    bool is_of_times = strcasestr(text, "latency") || strcasestr(text, "inference time");
    return is_of_times && (strstr(text, "(ms") || strstr(text, "in ms")) ? "ms" : NULL;
}

// The nearest caption that says what the times are is believed.
static Subject subject_of_table(const Caption *caption, const char *corner) {
    Subject subject = caption_subject(corner) == SUBJECT_OTHER_TIMES &&
                              text_has_word(corner, "time times latency")
                          ? SUBJECT_OTHER_TIMES
                          : SUBJECT_UNKNOWN;
    for (; caption && !subject; caption = caption->outer)
        subject = caption_subject(caption->text);
    return subject;
}

// Beside the columns of known devices, that of an unknown one holds results too. Two names for one
// device are still two columns.
static void complete_matrix(GArray *headings) {
    const Heading *example = NULL;
    g_autoptr(GHashTable) first_texts = g_hash_table_new(NULL, NULL);
    FOR_EACH (Heading, heading, headings) {
        if (heading->holds != HOLDS_RESULT)
            continue;
        example = heading;
        const char *first = g_hash_table_lookup(first_texts, heading->variant);
        if (!first)
            g_hash_table_insert(first_texts, (char *)heading->variant, (char *)heading->text);
        else if (!g_str_equal(first, heading->text))
            heading->variant = heading->text;
    }
    FOR_EACH (Heading, heading, headings)
        if (example && !heading->holds && text_names_other_hardware(heading->text))
            *heading = (Heading){heading->text, HOLDS_RESULT, .unit = example->unit,
                                 .variant = heading->text};
}

static GArray *read_header(Reading *reading, const Grid *grid, const Caption *caption) {
    GArray *headings = ARRAY_OF(Heading);
    const Cell *cells = grid_cells(grid, row_at(grid, 0));
    const char *unit =
        row_at(grid, 0)->count ? unit_in_captions(reading, caption, cells->text) : NULL;
    Subject subject = subject_of_table(caption, row_at(grid, 0)->count ? cells->text : "");
    subject = subject ? subject : grid->subject;
    for (guint i = 0; i < row_at(grid, 0)->count; i++) {
        Heading heading = *reading_heading(reading, NULL, cells[i].text);
        bool has_results =
            (!heading.holds || heading.holds == HOLDS_RESULT) && holds_results(grid, i);
        if (!heading.holds && has_results)
            heading = (Heading){heading.text, HOLDS_RESULT, .variant = heading.text};
        // Times under "S24" and "S23" could as well be those of loading.
        if (heading.holds == HOLDS_RESULT && !has_results && !unit && subject != SUBJECT_INFERENCE)
            heading = (Heading){heading.text};
        // Under "Load times", only a heading that says so itself holds an inference time.
        bool is_vague = heading.holds == HOLDS_RESULT || (is_time(&heading) && heading.rank == 1);
        if (is_vague && subject == SUBJECT_OTHER_TIMES)
            heading = (Heading){heading.text, .unit = heading.unit};
        if (heading.holds == HOLDS_RESULT)
            heading.unit = unit;
        if (!i && unit && is_time(&heading))
            heading = (Heading){heading.text};
        g_array_append_val(headings, heading);
    }
    complete_matrix(headings);
    return headings;
}

typedef struct {
    Reading *reading;
    guint sure;           // rows that are surely jobs
    guint failed;         // rows that failed on a device of AI Hub
    char *hint;           // for the first row that has a time but is no job
    bool hint_has_device; // that row names one of AI Hub's
    bool has_stages;      // a note says that rows were taken for stages
    LeftOut left_out;
} Tally;

// Its heading has one of these words, and besides only "name" or "type".
static bool is_column_of(const Cell *cell, const char *list) {
    g_autoptr(GPtrArray) words = words_split(cell->heading->text);
    guint count = words_count_among(words, list);
    return count && count + words_count_among(words, "name type") == words->len &&
           !cell_is_blank(cell->text);
}

// A total, a change, a layer or a stage has a time, but is no run of a model. Where that is only
// likely, `doubted` gets the cell that suggests it.
static bool is_no_run(const Record *record, const Cell **doubted) {
    const Cell *time = record_time(record).cell;
    FOR_EACH (const Cell, cell, record->cells)
        if (!time && (is_time(cell->heading) || cell->heading->holds == HOLDS_RESULT))
            time = cell;
    if (!time || record->ids.count)
        return false;
    // "Stage | Latency" may list the stages of a project, each with its own run.
    bool is_vague = time->heading->rank <= 1;
    FOR_EACH (const Cell, cell, record->cells) {
        Holds holds = cell->heading->holds;
        bool is_first = cell == &g_array_index(record->cells, Cell, 0);
        bool is_label =
            holds == HOLDS_NAME || holds == HOLDS_COMPONENT || (is_first && holds < HOLDS_JOB);
        if (is_label &&
            (label_is_derived(cell->text) || (is_vague && label_is_other_stage(cell->text))))
            return true;
        if (time->heading->setting || (holds && holds != HOLDS_KIND && holds != HOLDS_UNITS))
            continue;
        if ((is_first || is_vague) && is_column_of(cell, "layer op operator operation node kernel"))
            return true;
        if (!is_column_of(cell, "stage step phase"))
            continue;
        if (label_is_other_stage(cell->text))
            return true;
        if (is_vague && !record_names_device(record) && !record->best[HOLDS_NAME]) {
            *doubted = cell;
            return true;
        }
    }
    return false;
}

static bool add_if_job(Tally *tally, const Record *record) {
    Likelihood likelihood = record_is_job(tally->reading, record);
    record_note_rival_ids(tally->reading, record);
    if (!likelihood && !tally->hint) {
        tally->hint = record_job_hint(tally->reading, record);
        tally->hint_has_device =
            tally->hint && !record_has_time(record) && record_names_device(record);
    }
    if (!likelihood) {
        left_out_add(&tally->left_out, record);
        return false;
    }
    Report *report = reading_add(tally->reading, FORMAT_SUMMARY);
    record_fill(tally->reading, record, report);
    tally->sure += likelihood == SURE_JOB;
    tally->failed += report->status == STATUS_FAILED && record_names_device(record);
    return true;
}

static void read_record(Tally *tally, Record *record) {
    const Cell *doubted = NULL;
    if (is_no_run(record, &doubted)) {
        if (doubted && !tally->has_stages && record_device_above(record)) {
            g_autofree char *hint = record_stage_hint(tally->reading, doubted);
            reading_note(tally->reading, PROBLEM_NOTE, "line %u: %s", record->line, hint);
            tally->has_stages = true;
        }
        return;
    }
    // The first column says what a row is, unless it counts the rows or is known to hold more.
    const Cell *first = record->cells->len ? &g_array_index(record->cells, Cell, 0) : NULL;
    const Caption *around = record->caption;
    Caption label = {first ? first->text : "", CAPTION_LABEL, around};
    bool is_label = first && !first->heading->holds;
    record->caption = is_label ? &label : around;

    g_autoptr(GPtrArray) variants = record_split(record);
    bool has_variants = false;
    FOR_EACH_PTR (const Record, variant, variants)
        has_variants |= add_if_job(tally, variant);
    if (!has_variants)
        add_if_job(tally, record);
    record->caption = around;
}

static void read_row(Tally *tally, Record *record, const Grid *grid, const GridRow *row,
                     const GArray *headings) {
    const Cell *cells = grid_cells(grid, row);
    g_array_set_size(record->cells, 0);
    for (guint i = 0; i < MIN(row->count, headings->len); i++)
        ARRAY_ADD(record->cells, Cell, &g_array_index(headings, Heading, i), cells[i].text,
                  cells[i].link, cells[i].is_repeated);
    record->line = row->line;
    record_index(record);
    record_name_its_value(tally->reading, record);
    guint count = parallel_count(record);
    if (!count)
        read_record(tally, record);
    for (guint i = 0; i < count; i++) {
        g_autoptr(GArray) own = ARRAY_OF(Cell);
        parallel_take(record, i, count, own, grid->strings);
        Record one = *record;
        one.cells = own;
        record_index(&one);
        read_record(tally, &one);
    }
}

void grid_read(Reading *reading, Grid *grid, const Caption *caption) {
    if (grid->too_large)
        reading_note(reading, PROBLEM_BROKEN,
                     "line %u: a table has more than %s rows, %s columns or %s cells",
                     row_at(grid, 0)->line, format_count(LIMIT_JOBS).text,
                     format_count(LIMIT_COLUMNS).text, format_count(LIMIT_CELLS).text);
    if (grid->too_large || grid->rows->len < 2)
        return;
    g_auto(Grid) turned = is_turned(reading, grid) ? turn(grid) : (Grid){0};
    char **kept_hint = &grid->hint;
    bool follows_jobs = grid->follows_jobs;
    grid = turned.rows ? &turned : grid;
    g_auto(Grid) split = grid_split_statistics(grid);
    grid = split.rows ? &split : grid;
    if (grid->rows->len < 2)
        return;
    g_autoptr(GArray) headings = read_header(reading, grid, caption);
    settle_decimals(grid, headings);
    repeat_blank_cells(grid, headings);
    g_autoptr(GArray) cells = ARRAY_OF(Cell);
    Record record = {cells, .caption = caption, .month_first = adapt_to_scorecard(headings)};
    Tally tally = {reading};
    guint first = reading->reports->len;
    for (guint i = 1; i < grid->rows->len && reading->reports->len <= LIMIT_JOBS; i++)
        read_row(&tally, &record, grid, row_at(grid, i), headings);
    // Rows that only say "failed" are jobs only in a table of jobs.
    if (!tally.sure && !follows_jobs) {
        g_ptr_array_set_size(reading->reports, (gint)first);
        tally.left_out.failures = tally.failed;
    }
    left_out_finish(&tally.left_out, reading);
    if (tally.sure)
        note_newer_times(reading, headings, row_at(grid, 0)->line);
    g_autofree char *hint = tally.hint;
    if (!hint || tally.sure)
        return;
    // Only a device shows, without the rest of the file, that the table is about AI Hub.
    if (follows_jobs || (tally.hint_has_device && !reading->reports->len))
        reading_note(reading, PROBLEM_NOTE, "line %u: %s", row_at(grid, 0)->line, hint);
    else
        *kept_hint = g_strdup_printf("line %u: %s", row_at(grid, 0)->line, hint);
}
