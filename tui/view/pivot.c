#include "core/report/accuracy.h"
#include "tui/view/jobs.h"
#include "tui/view/words.h"

// A table needs one column of labels, even when its rows differ in nothing.
static FieldList label_fields(const Pivot *pivot) {
    return pivot->down.count ? pivot->down : (FieldList){{"name"}, 1};
}

// The legend names the table's first metric of accuracy, so a cell names any other.
static void add_named_accuracy(Line *line, const Pivot *pivot, const Report *report) {
    const Accuracy *own = accuracy_find(report, NULL), *first = pivot->accuracy;
    add_accuracy(line, report);
    if (own && !text_same(own->metric, first->metric))
        line_addf(line, ROLE_DIM, " %.12s", accuracy_name(own));
}

// What a time or a memory costs in accuracy.
static void add_cost(Line *line, const Pivot *pivot, const Report *report) {
    if (pivot->metric == METRIC_ACCURACY || !report->accuracy->len || !line->width)
        return;
    line_add(line, ROLE_DIM, " · ");
    add_named_accuracy(line, pivot, report);
}

// NaN if there is none to show.
static double ratio_to_best(const Pivot *pivot, const PivotRow *row, const PivotCell *cell) {
    if (!row->best || cell == row->best || pivot->metric == METRIC_ACCURACY)
        return NAN;
    const Measurement *own = &cell->measurement, *best = &row->best->measurement;
    if (!pivot_can_compare(pivot, own->report) || own->timing.per_token != best->timing.per_token)
        return NAN;
    return metric_value(own, pivot->metric) / metric_value(best, pivot->metric);
}

static void add_figure(Line *line, const Pivot *pivot, Measurement measurement, bool is_best) {
    const Report *report = measurement.report;
    line_add(line, ROLE_FASTER, is_best ? "* " : NULL);
    if (report->suspect || measurement.unordered) {
        line_add(line, ROLE_WARNING, measurement.unordered ? "unordered" : "suspect");
    } else if (pivot->metric == METRIC_ACCURACY) {
        add_named_accuracy(line, pivot, report);
    } else if (is_best || pivot->metric != METRIC_TIME) {
        line_addf(line, is_best ? ROLE_FASTER : ROLE_PLAIN, "%s%s", report->measured_on ? "≈" : "",
                  format_metric(&measurement, pivot->metric).text);
    } else {
        // A cell has no room for the range of the repeats.
        measurement.repeats = NULL;
        add_measurement(line, &measurement);
    }
}

static void format_cell(Line *line, const Pivot *pivot, const PivotRow *row,
                        const PivotCell *cell) {
    const Measurement *measurement = &cell->measurement;
    const Report *report = measurement->report;
    if (!report)
        return;
    add_figure(line, pivot, *measurement, cell == row->best && row->cells->len > 1);
    double ratio = ratio_to_best(pivot, row, cell);
    if (isfinite(ratio))
        line_addf(line, ROLE_DIM, " %s", format_factor(ratio).text);
    if (!pivot_can_compare(pivot, report) && measurement_is_timed(measurement))
        line_add(line, ROLE_WARNING, statistic_remark(MAX(report->statistic, STATISTIC_BEST)));
    add_cost(line, pivot, report);
    if (cell->jobs > 1)
        line_addf(line, ROLE_DIM, " (of %u)", cell->jobs);
}

static void format_best(Line *line, const Pivot *pivot, const PivotCell *best) {
    const Report *report = best->measurement.report;
    add_figure(line, pivot, best->measurement, true);
    for (guint i = 0; i < pivot->across.count; i++)
        line_add_item(line, ROLE_PLAIN, field_value_by_key(report, pivot->across.fields[i]));
    add_cost(line, pivot, report);
}

static void format_row(const Table *table, const Node *node, Row *row) {
    const Pivot *pivot = table->data;
    const PivotRow *source = node->item;
    FieldList labels = label_fields(pivot);
    guint first = table->columns->len - pivot->columns->len;
    for (guint i = 0; i < labels.count; i++)
        put(row, i, ROLE_PLAIN, field_value_by_key(source->first->report, labels.fields[i]));
    if (first > labels.count && source->best)
        format_best(cell(row, labels.count), pivot, source->best);
    FOR_EACH (const PivotCell, place, source->cells)
        format_cell(cell(row, first + place->column), pivot, source, place);
}

static void add_column(Table *table, const Report *report, FieldList across) {
    g_autoptr(GString) title = g_string_new(NULL);
    for (guint i = 0; i < across.count; i++) {
        const char *value = field_value_by_key(report, across.fields[i]);
        if (value)
            g_string_append_printf(title, "%s%s",
                                   !title->len                ? ""
                                   : strchr(title->str, '\n') ? " "
                                                              : "\n",
                                   value);
    }
    if (!title->len)
        g_string_append(title, ((const Pivot *)table->data)->columns->len > 1
                                   ? "not stated"
                                   : METRIC_NAMES[((const Pivot *)table->data)->metric]);
    // Device names are long, so a lone one breaks at the first space past its first third.
    char *space = across.count == 1 ? strchr(title->str + title->len / 3, ' ') : NULL;
    if (space)
        *space = '\n';
    ARRAY_ADD(table->columns, Column, .right = true);
    table_set_column_title(table, table->columns->len - 1, title->str);
}

void add_pivot_legend(Line *line, const Pivot *pivot) {
    line_add_item(line, ROLE_DIM,
                  label_printf("* is a row's best %s", METRIC_NAMES[pivot->metric]).text);
    line_add(line, ROLE_DIM, pivot->metric == METRIC_ACCURACY ? NULL : "; each ratio is to it");
    const Accuracy *first = pivot->accuracy;
    const char *elsewhere = NULL;
    bool has_borrowed = false;
    FOR_EACH (const PivotRow, row, pivot->rows)
        FOR_EACH (const PivotCell, place, row->cells) {
            const Report *report = place->measurement.report;
            const Accuracy *accuracy = report ? accuracy_find(report, NULL) : NULL;
            has_borrowed |= report && report->measured_on;
            if (accuracy && accuracy_is_borrowed(accuracy, report))
                elsewhere = !elsewhere || text_same(elsewhere, accuracy->device) ? accuracy->device
                                                                                 : "another device";
        }
    if (first)
        line_addf(line, ROLE_DIM, " · %s%s", pivot->metric == METRIC_ACCURACY ? "" : "then ",
                  accuracy_name(first));
    if (elsewhere)
        line_addf(line, ROLE_DIM, ", ~ if measured on %s", elsewhere);
    line_add_item(line, ROLE_DIM, has_borrowed ? "≈ is borrowed from another device" : NULL);
}

Table *pivot_view(const Pivot *pivot, bool scrolls) {
    enum { MOST_IN_SIGHT = 4 };
    Table *table = table_new(NULL, 0);
    table->format = format_row;
    table->data = (gpointer)pivot;
    FieldList labels = label_fields(pivot);
    for (guint i = 0; i < labels.count; i++)
        ARRAY_ADD(table->columns, Column, labels.fields[i], .least = 14, .cut = CUT_MIDDLE);
    table->frozen = labels.count;
    if (scrolls && pivot->columns->len > MOST_IN_SIGHT)
        ARRAY_ADD(table->columns, Column, "best", .least = 20);
    FOR_EACH_PTR (const Listing, listing, pivot->columns)
        add_column(table, listing->report, pivot->across);
    FOR_EACH (const PivotRow, row, pivot->rows)
        table_add(table, (Node){row, row->first->key});
    for (guint i = 0; pivot->rows->len && i < pivot->constant.count; i++)
        line_add_item(table->title, ROLE_TITLE,
                      field_value_by_key(g_array_index(pivot->rows, PivotRow, 0).first->report,
                                         pivot->constant.fields[i]));

    return table;
}
