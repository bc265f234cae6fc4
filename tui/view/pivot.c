#include "core/report/accuracy.h"
#include "tui/view/jobs.h"
#include "tui/view/words.h"

// A table needs one column of labels, even when its rows differ in nothing.
static FieldList label_fields(const Pivot *pivot) {
    return pivot->down.count ? pivot->down : (FieldList){{"name"}, 1};
}

static void format_cell(Line *line, const PivotRow *row, const PivotCell *cell, Metric metric) {
    const Measurement *measurement = &cell->measurement;
    const Report *report = measurement->report;
    if (!report)
        return;
    Measurement alone = *measurement;
    alone.repeats = NULL;
    double ratio =
        !row->best ? (double)NAN
        : metric == METRIC_TIME
            ? judge_measurements(&row->best->measurement, measurement, 0).ratio
            : metric_value(measurement, metric) / metric_value(&row->best->measurement, metric);
    line_add(line, ROLE_FASTER, cell == row->best ? "* " : NULL);
    if (report->suspect || measurement->unordered)
        line_add(line, ROLE_WARNING, measurement->unordered ? "unordered" : "suspect");
    else if (metric == METRIC_ACCURACY)
        add_accuracy(line, report);
    else if (cell != row->best && isfinite(ratio))
        line_add(line, ROLE_PLAIN, format_factor(ratio).text);
    else if (cell == row->best || metric != METRIC_TIME)
        line_add(line, cell == row->best ? ROLE_FASTER : ROLE_PLAIN,
                 format_metric(measurement, metric).text);
    else
        add_measurement(line, &alone);
    if (metric != METRIC_ACCURACY && report->accuracy->len && line->width) {
        line_add(line, ROLE_DIM, " · ");
        add_accuracy(line, report);
    }
    if (cell->jobs > 1)
        line_addf(line, ROLE_DIM, " (of %u)", cell->jobs);
}

static void format_row(const Table *table, const Node *node, Row *row) {
    const PivotRow *source = node->item;
    FieldList labels = label_fields(table->data);
    for (guint i = 0; i < labels.count; i++)
        put(row, i, ROLE_PLAIN, field_value_by_key(source->first->report, labels.fields[i]));
    FOR_EACH (const PivotCell, place, source->cells)
        format_cell(cell(row, labels.count + place->column), source, place,
                    ((const Pivot *)table->data)->metric);
}

static void add_column(Table *table, const Report *report, FieldList across) {
    g_autoptr(GString) title = g_string_new(NULL);
    for (guint i = 0; i < across.count; i++) {
        g_string_append(title, i == 0 ? "" : i == 1 ? "\n" : " ");
        const char *value = field_value_by_key(report, across.fields[i]);
        g_string_append(title, value ? value : label_printf("%s not known", across.fields[i]).text);
    }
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
    line_add(line, ROLE_DIM,
             pivot->metric == METRIC_ACCURACY ? NULL : "; the rest are ratios to it");
    const Accuracy *first = NULL;
    const char *elsewhere = NULL;
    bool is_one_metric = true;
    FOR_EACH (const PivotRow, row, pivot->rows)
        FOR_EACH (const PivotCell, place, row->cells) {
            const Report *report = place->measurement.report;
            const Accuracy *accuracy = report ? accuracy_find(report, NULL) : NULL;
            if (!accuracy)
                continue;
            first = first ? first : accuracy;
            is_one_metric &= text_same(accuracy->metric, first->metric);
            if (accuracy_is_borrowed(accuracy, report))
                elsewhere = !elsewhere || text_same(elsewhere, accuracy->device) ? accuracy->device
                                                                                 : "another device";
        }
    if (first)
        line_addf(line, ROLE_DIM, " · %s%s", pivot->metric == METRIC_ACCURACY ? "" : "then ",
                  is_one_metric ? accuracy_name(first) : "each model's accuracy");
    if (elsewhere)
        line_addf(line, ROLE_DIM, ", ~ if measured on %s", elsewhere);
}

Table *pivot_view(const Pivot *pivot) {
    Table *table = table_new(NULL, 0);
    table->format = format_row;
    table->data = (gpointer)pivot;
    FieldList labels = label_fields(pivot);
    for (guint i = 0; i < labels.count; i++)
        ARRAY_ADD(table->columns, Column, labels.fields[i], .least = 14, .cut = CUT_MIDDLE);
    table->frozen = labels.count;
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
