#include "core/read/table_header.h"

#include "core/job/naming.h"
#include "core/read/cell.h"
#include "core/read/cell_ids.h"
#include "core/read/words.h"

// A column of cells such as "5.4ms 5MB NPU415" is a variant's, whatever its heading.
static bool holds_results(const Grid *grid, guint column) {
    enum { ROWS_TRIED = 20 };
    for (guint i = 1; i < MIN(grid->rows->len, ROWS_TRIED); i++) {
        const Cell *cell = grid_cell(grid, i, column);
        if (!cell)
            continue;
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

bool adapt_to_scorecard(GArray *headings) {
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
    if (holds_time(heading->holds))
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

// The corner "Model \ Device" says first what the rows are.
static const Heading *read_corner(Reading *reading, const Grid *grid) {
    const char *corner = grid_text(grid, 0, 0);
    g_autofree char *first = g_strstrip(g_strndup(corner, strcspn(corner, "\\/")));
    bool has_both =
        text_has_word(corner, "model models") && text_has_word(corner, "device devices");
    return reading_heading(reading, NULL, has_both ? first : corner);
}

// "ResNet50" and "yolo_v8" are names of models, but "FPS" and "end_to_end" are not.
static bool is_name_of_model(const Heading *heading) {
    const char *text = heading->text;
    return !heading->holds && !heading->unit && name_is_spelled_like_a_model(text) &&
           strpbrk(text, G_CSET_a_2_z) && !strpbrk(text, " (") &&
           (!strchr(text, '_') || strpbrk(text, G_CSET_DIGITS));
}

// Devices run down the first column, and every other heading names a model.
static bool has_models_across(const GArray *headings) {
    for (guint i = 0; i < headings->len; i++) {
        const Heading *heading = &g_array_index(headings, Heading, i);
        if (i ? !is_name_of_model(heading) : heading->holds != HOLDS_DEVICE)
            return false;
    }
    return true;
}

GArray *grid_read_header(Reading *reading, const Grid *grid, const Caption *caption) {
    GArray *headings = ARRAY_OF(Heading);
    const Cell *cells = grid_cells(grid, grid_row(grid, 0));
    const char *unit =
        grid_row(grid, 0)->count ? unit_in_captions(reading, caption, cells->text) : NULL;
    Subject subject = subject_of_table(caption, grid_row(grid, 0)->count ? cells->text : "");
    subject = subject ? subject : grid->subject;
    for (guint i = 0; i < grid_row(grid, 0)->count; i++) {
        Heading heading =
            i ? *reading_heading(reading, NULL, cells[i].text) : *read_corner(reading, grid);
        bool has_results =
            (!heading.holds || heading.holds == HOLDS_RESULT) && holds_results(grid, i);
        if (!heading.holds && has_results)
            heading = (Heading){heading.text, HOLDS_RESULT, .variant = heading.text};
        // Times under "S24" and "S23" could as well be those of loading.
        if (heading.holds == HOLDS_RESULT && !has_results && !unit && subject != SUBJECT_INFERENCE)
            heading = (Heading){heading.text};
        // Under "Load times", only a heading that says so itself holds an inference time.
        bool is_vague =
            heading.holds == HOLDS_RESULT || (holds_time(heading.holds) && heading.rank == 1);
        if (is_vague && subject == SUBJECT_OTHER_TIMES)
            heading = (Heading){heading.text, .unit = heading.unit};
        if (heading.holds == HOLDS_RESULT)
            heading.unit = unit;
        if (!i && unit && holds_time(heading.holds))
            heading = (Heading){heading.text};
        g_array_append_val(headings, heading);
    }
    bool is_of_models = (unit || subject == SUBJECT_INFERENCE) && has_models_across(headings);
    for (guint i = 1; is_of_models && i < headings->len; i++)
        g_array_index(headings, Heading, i) =
            (Heading){cells[i].text, HOLDS_RESULT, .unit = unit, .variant = cells[i].text};
    complete_matrix(headings);
    return headings;
}
