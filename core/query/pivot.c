#include "core/query/pivot.h"
#include "core/job/newest.h"
#include "core/report/accuracy.h"

static void list_add(FieldList *list, const FieldList *unless_in, const char *key) {
    for (guint i = 0; i < unless_in->count; i++)
        if (g_str_equal(unless_in->fields[i], key))
            return;
    if (list->count < MOST_LISTED_FIELDS)
        list->fields[list->count++] = key;
}

bool field_list_parse(const char *text, FieldList *list, GError **error) {
    g_auto(GStrv) names = g_strsplit(text, ",", -1);
    *list = (FieldList){0};
    for (char **name = names; *name; name++) {
        const char *key = field_key_typed(*name);
        list_add(list, list, field_named(key) < FIELD_COUNT ? FIELD_NAMES[field_named(key)] : key);
    }
    return list->count || fail(error, ERROR_USAGE, "needs a field, such as runtime or device");
}

static Key groups_key(const Listing *listing, const FieldList *list) {
    Key key = KEY_START;
    for (guint i = 0; i < list->count; i++) {
        StandardField field = field_named(list->fields[i]);
        key = field < FIELD_CONFIGURATION_END
                  ? key_add_number(key, listing->group[field])
                  : key_add_folded(key, field_value_by_key(listing->report, list->fields[i]));
    }
    return key;
}

static void add_other_field(Pivot *pivot, const GPtrArray *selection, const char *key) {
    FieldList alone = {{key}, 1};
    Key first = groups_key(selection->pdata[0], &alone);
    bool varies = false;
    for (guint i = 1; !varies && i < selection->len; i++)
        varies = groups_key(selection->pdata[i], &alone) != first;
    list_add(varies ? &pivot->down : &pivot->constant, &pivot->across, key);
}

// A job's keys are part of its configuration.
static void split_other_fields(Pivot *pivot, const GPtrArray *selection) {
    FieldList others = {0};
    for (StandardField field = 0; selection->len && field < FIELD_CONFIGURATION_END; field++)
        list_add(&others, &others, FIELD_NAMES[field]);
    FOR_EACH_PTR (const Listing, listing, selection)
        FOR_EACH (const Field, field, listing->report->fields)
            if (field_has_use(field, USE_KEY))
                list_add(&others, &others, field->key);
    for (guint i = 0; i < others.count; i++)
        add_other_field(pivot, selection, others.fields[i]);
}

static gint by_labels(gconstpointer left, gconstpointer right, gpointer data) {
    const Listing *a = *(Listing *const *)left, *b = *(Listing *const *)right;
    const FieldList *list = data;
    int order = 0;
    for (guint i = 0; !order && i < list->count; i++)
        order = text_compare_values(field_value_by_key(a->report, list->fields[i]),
                                    field_value_by_key(b->report, list->fields[i]));
    return order;
}

static guint jobs_in_column(const Pivot *pivot, GHashTable *counts, const Listing *column) {
    return key_map_number(counts, groups_key(column, &pivot->across));
}

// Otherwise the first screen of a wide table may be all blanks.
static void put_rare_columns_last(Pivot *pivot, GHashTable *counts) {
    enum { RARE_SHARE = 10 };
    guint most = 0, common = 0;
    FOR_EACH_PTR (const Listing, column, pivot->columns)
        most = MAX(most, jobs_in_column(pivot, counts, column));
    GPtrArray *rare = g_ptr_array_new();
    FOR_EACH_PTR (Listing, column, pivot->columns)
        if (jobs_in_column(pivot, counts, column) * RARE_SHARE < most)
            g_ptr_array_add(rare, column);
        else
            pivot->columns->pdata[common++] = column;
    g_ptr_array_set_size(pivot->columns, (gint)common);
    g_ptr_array_extend_and_steal(pivot->columns, rare);
}

// Returns a map from each column's key to its number.
static GHashTable *find_columns(Pivot *pivot, const GPtrArray *selection) {
    GHashTable *numbers = key_map_new(NULL);
    FOR_EACH_PTR (Listing, listing, selection)
        if (key_map_count(numbers, groups_key(listing, &pivot->across)) == 1)
            g_ptr_array_add(pivot->columns, listing);
    g_ptr_array_sort_with_data(pivot->columns, by_labels, &pivot->across);
    put_rare_columns_last(pivot, numbers);
    for (guint i = 0; i < pivot->columns->len; i++)
        key_map_set(numbers, groups_key(pivot->columns->pdata[i], &pivot->across),
                    GUINT_TO_POINTER(i));
    return numbers;
}

bool pivot_can_compare(const Pivot *pivot, const Report *report) {
    return pivot->metric != METRIC_TIME ||
           MAX(report->statistic, STATISTIC_BEST) == pivot->statistic;
}

static bool beats(const Pivot *pivot, const Measurement *one, const Measurement *holder) {
    if (!holder || !holder->report)
        return true;
    const Accuracy *like = accuracy_find(holder->report, NULL);
    double value = metric_value_like(one, pivot->metric, like),
           held = metric_value(holder, pivot->metric);
    if (!known(value) || !known(held))
        return known(value);
    if (pivot_can_compare(pivot, one->report) != pivot_can_compare(pivot, holder->report))
        return pivot_can_compare(pivot, one->report);
    return (pivot->metric != METRIC_ACCURACY ||
            accuracy_find(one->report, like) == accuracy_find(one->report, NULL)) &&
           (value - held) * metric_direction(one->report, pivot->metric) > 0;
}

static Statistic commonest_statistic(const GPtrArray *selection) {
    guint counts[STATISTIC_COUNT] = {0};
    Statistic commonest = STATISTIC_BEST;
    FOR_EACH_PTR (const Listing, listing, selection) {
        Statistic own = MAX(listing->report->statistic, STATISTIC_BEST);
        commonest = ++counts[own] > counts[commonest] ? own : commonest;
    }
    return commonest;
}

// Finds rows, columns and cells by their keys.
typedef struct {
    Pivot *pivot;
    GHashTable *rows, *columns;
    GHashTable *cells; // → the cell's index in its row, plus one
} Grid;

static PivotCell *cell_of(Grid *grid, const Listing *listing) {
    Key row_key = groups_key(listing, &grid->pivot->down);
    PivotRow *row = key_map_element(grid->rows, grid->pivot->rows, row_key);
    if (!row->first)
        *row = (PivotRow){listing, NULL, ARRAY_OF(PivotCell)};
    guint column = key_map_number(grid->columns, groups_key(listing, &grid->pivot->across));
    PivotCell *cell = key_map_element(grid->cells, row->cells, key_add_number(row_key, column));
    cell->column = column;
    return cell;
}

static void fill_cells(Grid *grid, const Collection *collection, const GPtrArray *selection) {
    FOR_EACH_PTR (const Listing, listing, selection)
        cell_of(grid, listing)->jobs++;
    g_autoptr(GPtrArray) crowded = g_ptr_array_new();
    g_autoptr(GHashTable) listings = g_hash_table_new(NULL, NULL);
    FOR_EACH_PTR (Listing, listing, selection) {
        PivotCell *cell = cell_of(grid, listing);
        if (cell->jobs == 1) {
            cell->measurement = measurement_of(listing->report);
        } else {
            g_ptr_array_add(crowded, (Report *)listing->report);
            g_hash_table_insert(listings, (Report *)listing->report, listing);
        }
    }
    g_autoptr(GArray) newest = newest_measurements(collection, crowded, OF_EACH_VARIANT);
    FOR_EACH (const Measurement, measurement, newest) {
        PivotCell *cell = cell_of(grid, g_hash_table_lookup(listings, measurement->report));
        if (beats(grid->pivot, measurement, &cell->measurement)) {
            measurement_clear(&cell->measurement);
            cell->measurement = measurement_copy(measurement);
        }
    }
}

static bool has_one_metric(const PivotRow *row) {
    const Accuracy *first = NULL;
    FOR_EACH (const PivotCell, cell, row->cells) {
        const Report *report = cell->measurement.report;
        const Accuracy *own = report ? accuracy_find(report, NULL) : NULL;
        first = first ? first : own;
        if (own && accuracy_find(report, first) != own)
            return false;
    }
    return true;
}

// A cell stays empty if its series went on in another, as after a change of runtime.
static void find_best(const Pivot *pivot, PivotRow *row) {
    Metric metric = pivot->metric;
    if (metric == METRIC_ACCURACY && !has_one_metric(row))
        return;
    FOR_EACH (const PivotCell, cell, row->cells)
        if (known(metric_value(&cell->measurement, metric)) &&
            metric_direction(cell->measurement.report, metric) &&
            pivot_can_compare(pivot, cell->measurement.report) &&
            beats(pivot, &cell->measurement, row->best ? &row->best->measurement : NULL))
            row->best = cell;
    FOR_EACH (const PivotCell, cell, row->cells)
        if (row->best && cell->measurement.report &&
            !pivot_can_compare(pivot, cell->measurement.report) &&
            measurement_may_be_faster(&cell->measurement, &row->best->measurement))
            row->best = NULL;
}

static void row_clear(gpointer data) {
    PivotRow *row = data;
    FOR_EACH (PivotCell, cell, row->cells)
        measurement_clear(&cell->measurement);
    g_array_unref(row->cells);
}

Pivot *pivot_new(const Collection *collection, const GPtrArray *selection, FieldList across,
                 Metric metric, GError **error) {
    for (guint i = 0; i < across.count; i++)
        if (!field_check(across.fields[i], collection->reports, error))
            return NULL;
    g_autoptr(Pivot) pivot = g_new(Pivot, 1);
    *pivot = (Pivot){across, metric, commonest_statistic(selection), .columns = g_ptr_array_new(),
                     .rows = ARRAY_OF(PivotRow)};
    g_array_set_clear_func(pivot->rows, row_clear);
    for (guint i = 0; !pivot->accuracy && i < selection->len; i++)
        pivot->accuracy = accuracy_find(((const Listing *)selection->pdata[i])->report, NULL);
    split_other_fields(pivot, selection);
    g_autoptr(GHashTable) columns = find_columns(pivot, selection);
    if (pivot->columns->len > MOST_PIVOT_COLUMNS) {
        fail(error, ERROR_USAGE,
             "this table would have %s columns, and %d is the most; narrow it with a filter",
             format_count(pivot->columns->len).text, MOST_PIVOT_COLUMNS);
        return NULL;
    }
    g_autoptr(GHashTable) rows = key_map_new(NULL);
    g_autoptr(GHashTable) cells = key_map_new(NULL);
    fill_cells(&(Grid){pivot, rows, columns, cells}, collection, selection);
    FOR_EACH (PivotRow, row, pivot->rows)
        find_best(pivot, row);
    return g_steal_pointer(&pivot);
}

void pivot_free(Pivot *pivot) {
    g_ptr_array_unref(pivot->columns);
    g_array_unref(pivot->rows);
    g_free(pivot);
}
