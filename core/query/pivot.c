#include "core/query/pivot.h"

static bool list_has(const FieldList *list, Field field) {
    for (guint i = 0; i < list->count; i++)
        if (list->fields[i] == field)
            return true;
    return false;
}

bool field_list_parse(const char *text, FieldList *list, GError **error) {
    g_auto(GStrv) names = g_strsplit(text, ",", -1);
    *list = (FieldList){0};
    for (char **name = names; *name; name++) {
        Field field = field_named(g_strstrip(*name));
        if (field >= FIELD_IDENTITY_END)
            return fail(error, ERROR_USAGE,
                        "no field \"%s\"; there are name, component, precision, device and runtime",
                        *name);
        if (!list_has(list, field))
            list->fields[list->count++] = field;
    }
    return list->count || fail(error, ERROR_USAGE, "needs a field, such as runtime or device");
}

static Key groups_key(const Listing *listing, const FieldList *list) {
    guint groups[FIELD_IDENTITY_END] = {0};
    for (guint i = 0; i < list->count; i++)
        groups[i] = listing->group[list->fields[i]];
    return key_add_bytes(KEY_START, groups, list->count * sizeof *groups);
}

static void split_other_fields(Pivot *pivot, const GPtrArray *selection) {
    for (Field field = 0; selection->len && field < FIELD_IDENTITY_END; field++) {
        const Listing *first = selection->pdata[0];
        bool varies = false;
        for (guint i = 0; !varies && i < selection->len; i++)
            varies = ((const Listing *)selection->pdata[i])->group[field] != first->group[field];
        FieldList *list = varies ? &pivot->down : &pivot->constant;
        if (!list_has(&pivot->across, field))
            list->fields[list->count++] = field;
    }
}

static gint by_labels(gconstpointer left, gconstpointer right, gpointer data) {
    const Listing *a = *(Listing *const *)left, *b = *(Listing *const *)right;
    const FieldList *list = data;
    int order = 0;
    for (guint i = 0; !order && i < list->count; i++)
        order = text_compare_natural(field_value(a->report, list->fields[i]),
                                     field_value(b->report, list->fields[i]));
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

static bool beats(const Report *report, const Report *holder) {
    double time = report_pace(report).time.value;
    if (report->suspect || report->status != STATUS_PASSED || !known(time))
        return false;
    return !holder || holder->suspect || !(report_pace(holder).time.value <= time);
}

static void place(PivotRow *row, const Listing *listing, guint column) {
    if (beats(listing->report, row->best))
        row->best = listing->report;
    FOR_EACH (PivotCell, cell, row->cells)
        if (cell->column == column) {
            cell->jobs++;
            if (beats(listing->report, cell->listing->report))
                cell->listing = listing;
            return;
        }
    ARRAY_ADD(row->cells, PivotCell, listing, column, 1);
}

static void row_clear(gpointer row) {
    g_array_unref(((PivotRow *)row)->cells);
}

Pivot *pivot_new(const GPtrArray *selection, FieldList across) {
    Pivot *pivot = g_new(Pivot, 1);
    *pivot = (Pivot){across, .columns = g_ptr_array_new(), .rows = ARRAY_OF(PivotRow)};
    g_array_set_clear_func(pivot->rows, row_clear);
    split_other_fields(pivot, selection);
    g_autoptr(GHashTable) columns = find_columns(pivot, selection);
    g_autoptr(GHashTable) rows = key_map_new(NULL);
    FOR_EACH_PTR (const Listing, listing, selection) {
        PivotRow *row = key_map_element(rows, pivot->rows, groups_key(listing, &pivot->down));
        if (!row->first)
            *row = (PivotRow){listing, NULL, ARRAY_OF(PivotCell)};
        place(row, listing, key_map_number(columns, groups_key(listing, &pivot->across)));
    }
    return pivot;
}

void pivot_free(Pivot *pivot) {
    g_ptr_array_unref(pivot->columns);
    g_array_unref(pivot->rows);
    g_free(pivot);
}
