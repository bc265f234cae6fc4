#include "tui/view/plot.h"

#include "core/report/accuracy.h"
#include "tui/view/words.h"

enum { AXIS_WIDTH = 10, LOG_FROM_RATIO = 4 };

// Unbeaten variants get capitals, so that they show without colour.
static Label letter_of(const Frontier *frontier, const Variant *variant) {
    long index = variant - &g_array_index(frontier->variants, Variant, 0);
    return index > 'z' - 'a' ? (Label){"+"}
                             : label_printf("%c", (int)index + (variant->is_unbeaten ? 'A' : 'a'));
}

static Role role_of(const Variant *variant) {
    return variant->is_unbeaten ? ROLE_FASTER : ROLE_PLAIN;
}

static const char *figure_name(const Frontier *frontier) {
    return frontier->accuracy ? accuracy_name(frontier->accuracy) : "memory";
}

static Label format_value(const Frontier *frontier, double value) {
    return !known(value) ? (Label){""}
           : frontier->accuracy
               ? format_accuracy(&(Accuracy){.unit = frontier->accuracy->unit, .value = value})
               : format_bytes(value);
}

static int place_in(Range range, double value, int places, bool is_log) {
    double share = is_log ? log(value / range.low) / log(range.high / range.low)
                          : (value - range.low) / (range.high - range.low);
    return isfinite(share) ? (int)lround(share * (places - 1)) : 0;
}

// A variant whose cell is taken moves to the next free one, so that none is hidden.
static void put_dot(const Variant **row, int columns, int column, const Variant *variant) {
    for (int step = 0; step < 2 * columns; step++) {
        int at = column + (step % 2 ? step + 1 : -step) / 2;
        if (at >= 0 && at < columns && !row[at]) {
            row[at] = variant;
            return;
        }
    }
}

static void add_time_axis(Table *notes, Range times, int columns) {
    Line *line = table_add_unbroken(notes, 0, 0);
    line_pad_to(line, AXIS_WIDTH - 1);
    for (int column = -1; column < columns; column++)
        line_add(line, ROLE_BORDER, column < 0 ? "└" : "─");
    Label slowest = format_time((Quantity){times.high, 0});
    line = table_add_unbroken(notes, 0, 0);
    line_pad_to(line, AXIS_WIDTH);
    line_addf(line, ROLE_DIM, "%s ", format_time((Quantity){times.low, 0}).text);
    line_pad_to(line, AXIS_WIDTH + columns - (int)g_utf8_strlen(slowest.text, -1));
    line_add(line, ROLE_DIM, slowest.text);
}

Table *plot_view(const Frontier *frontier, const Variant *selected, int width, int height) {
    Range times = NO_RANGE, values = NO_RANGE;
    FOR_EACH (const Variant, variant, frontier->variants)
        if (known(variant->time + variant->value)) {
            times = (Range){fmin(times.low, variant->time), fmax(times.high, variant->time)};
            values = (Range){fmin(values.low, variant->value), fmax(values.high, variant->value)};
        }
    bool is_log = times.high / times.low >= LOG_FROM_RATIO;
    int columns = MAX(width - AXIS_WIDTH, 3), rows = height - 2;
    Table *notes = notes_new();
    line_addf(notes->title, ROLE_TITLE, "%s against time", figure_name(frontier));
    line_add_item(notes->title, ROLE_DIM, is_log ? "log scale" : NULL);
    if (!known(times.low)) {
        line_addf(note(notes, 0), ROLE_DIM, "No variant has both a time and %s.",
                  figure_name(frontier));
        return notes;
    }
    g_autofree const Variant **dots = g_new0(const Variant *, (size_t)(rows * columns));
    FOR_EACH (const Variant, variant, frontier->variants)
        if (known(variant->time + variant->value))
            put_dot(&dots[(size_t)(place_in(values, variant->value, rows, false) * columns)],
                    columns, place_in(times, variant->time, columns, is_log), variant);
    for (int row = rows - 1; row >= 0; row--) {
        Label label =
            format_value(frontier, row == 0                                      ? values.low
                                   : row == rows - 1 && values.high > values.low ? values.high
                                                                                 : (double)NAN);
        Line *line = table_add_unbroken(notes, 0, 0);
        line_addf(line, ROLE_DIM, "%*.*s", AXIS_WIDTH - 2, AXIS_WIDTH - 2, label.text);
        line_add(line, ROLE_BORDER, *label.text ? " ┤" : " │");
        for (int column = 0; column < columns; column++) {
            const Variant *dot = dots[row * columns + column];
            line_add(line,
                     !dot              ? ROLE_PLAIN
                     : dot == selected ? ROLE_CURSOR
                                       : role_of(dot),
                     dot ? letter_of(frontier, dot).text : " ");
        }
        line_trim(line);
    }
    add_time_axis(notes, times, columns);
    return notes;
}

Table *variants_view(const Frontier *frontier, const Report *mark) {
    enum { MARK, LETTER, PRECISION, RUNTIME, FIELDS, TIME, VALUE, VERDICT, WHERE };
    static const Column COLUMNS[] = {{.natural = 1},
                                     {0},
                                     {"Precision", .least = 9},
                                     {"Runtime", .least = 9},
                                     {"Fields", .least = 16},
                                     {"Inference", .right = true, .ends_cursor = true},
                                     {.right = true},
                                     {.spare = 1},
                                     {.least = 20, .spare = 4}};
    Table *table = TABLE_NEW(COLUMNS);
    table_set_column_title(table, VALUE, figure_name(frontier));
    g_autoptr(GPtrArray) reports = g_ptr_array_new();
    FOR_EACH (const Variant, variant, frontier->variants)
        g_ptr_array_add(reports, (Report *)variant->measurement.report);
    TellingFields telling = telling_fields(reports);
    FOR_EACH (const Variant, variant, frontier->variants) {
        const Report *report = variant->measurement.report;
        const Accuracy *accuracy =
            frontier->accuracy ? accuracy_find(report, frontier->accuracy) : NULL;
        if (!table->nodes->len) {
            add_model(table->title, &report->config);
            line_add_item(table->title, ROLE_TITLE, report->config.device);
        }
        Row *row = table_add_row(table, (Node){variant, (Key)(guintptr)report});
        put(row, MARK, ROLE_MARK, report == mark ? "*" : NULL);
        put(row, LETTER, role_of(variant), letter_of(frontier, variant).text);
        put(row, PRECISION, ROLE_PLAIN, report->config.precision);
        put(row, RUNTIME, ROLE_PLAIN, report->config.runtime);
        g_autofree char *keys = configuration_variant(&report->config);
        put(row, FIELDS, ROLE_PLAIN, keys);
        add_telling_fields(cell(row, FIELDS), &telling, report);
        add_measurement(cell(row, TIME), &variant->measurement);
        put(row, VALUE, ROLE_PLAIN, format_value(frontier, variant->value).text);
        put(row, VERDICT, ROLE_FASTER, variant->is_unbeaten ? "unbeaten" : NULL);
        if (accuracy && accuracy_is_borrowed(accuracy, report))
            line_addf(cell(row, WHERE), ROLE_DIM, "measured on %s", accuracy->device);
    }
    return table;
}
