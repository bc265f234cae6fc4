#include "core/query/sort.h"

#include "core/base/each.h"
#include "core/base/numbers.h"
#include "core/job/order.h"
#include "core/query/field.h"
#include "core/report/accuracy.h"

static const char *const SORT_NAMES[SORT_COUNT] = {"name",   "device", "time",
                                                   "memory", "date",   "change"};

SortOrder sort_parse(const char *text) {
    bool reversed = *text == '-';
    SortKey key = name_index(SORT_NAMES, SORT_COUNT, text + reversed);
    return (SortOrder){key, reversed, key == SORT_FIELD ? field_key_typed(text) : NULL};
}

const char *sort_name(SortOrder order) {
    return order.key == SORT_FIELD ? order.field : SORT_NAMES[order.key];
}

static Metric metric_of(SortOrder order) {
    return name_index(METRIC_NAMES, METRIC_COUNT, order.field);
}

bool sort_check(SortOrder order, const GPtrArray *reports, GError **error) {
    return !order.field || metric_of(order) < METRIC_COUNT ||
           field_check(order.field, reports, error);
}

Sortable sortable_report(gconstpointer item, const Report *report, double change) {
    return (Sortable){item,
                      report,
                      NULL,
                      report_is_believed(report) ? report_timing(report).time.value : (double)NAN,
                      metric_value(&(Measurement){report}, METRIC_MEMORY),
                      change};
}

static double number_of(const Sortable *sortable, SortKey key) {
    return key == SORT_TIME     ? sortable->time
           : key == SORT_MEMORY ? sortable->memory
                                : -sortable->change;
}

static Job job_of(const Sortable *sortable) {
    const Report *report = sortable->report;
    return sortable->job ? *sortable->job
                         : (Job){(Report *)report, .commit = NO_COMMIT, .log = report->log,
                                 .position = (int)report->position};
}

bool sortable_has(const Sortable *sortable, SortKey key) {
    if (key == SORT_NAME || key == SORT_DEVICE)
        return key == SORT_NAME || sortable->report->config.device;
    if (key == SORT_FIELD)
        return sortable->value || known(sortable->figure);
    if (key != SORT_DATE)
        return known(number_of(sortable, key));
    Job job = job_of(sortable);
    return job_has_order(&job);
}

int configurations_compare(const Configuration *a, const Configuration *b) {
    const char *left[] = {a->name,    a->component,    a->precision, a->device,
                          a->runtime, a->compute_unit, a->keys};
    const char *right[] = {b->name,    b->component,    b->precision, b->device,
                           b->runtime, b->compute_unit, b->keys};
    for (size_t i = 0; i < G_N_ELEMENTS(left); i++)
        if (g_strcmp0(left[i], right[i]) != 0)
            return text_compare_natural(left[i], right[i]);
    return compare_doubles(a->context_length, b->context_length);
}

static int compare_by(const Sortable *a, const Sortable *b, SortKey key) {
    switch (key) {
    case SORT_NAME:
        return configurations_compare(&a->report->config, &b->report->config);
    case SORT_DEVICE:
        return text_compare_natural(a->report->config.device, b->report->config.device);
    case SORT_FIELD:
        return a->value ? text_compare_values(a->value, b->value)
                        : compare_doubles(a->figure, b->figure);
    case SORT_DATE: {
        Job first = job_of(a), second = job_of(b);
        return jobs_order(&first, &second);
    }
    default:
        return compare_doubles(number_of(a, key), number_of(b, key));
    }
}

static gint compare(gconstpointer a, gconstpointer b, gpointer data) {
    const SortOrder *order = data;
    return order->reversed ? compare_by(b, a, order->key) : compare_by(a, b, order->key);
}

static void take_values(GArray *sortables, SortOrder order) {
    Metric metric = metric_of(order);
    const Accuracy *first = NULL;
    FOR_EACH (Sortable, sortable, sortables) {
        Measurement measurement = measurement_of(sortable->report);
        first = first ? first : accuracy_find(sortable->report, NULL);
        sortable->figure =
            metric < METRIC_COUNT ? metric_value_like(&measurement, metric, first) : (double)NAN;
        sortable->value =
            metric < METRIC_COUNT ? NULL : field_value_by_key(sortable->report, order.field);
    }
}

// Those that lack the key keep their order, at the end.
void sortables_sort(GArray *sortables, SortOrder order) {
    g_autoptr(GArray) lacking = ARRAY_OF(Sortable);
    guint kept = 0;
    if (order.field)
        take_values(sortables, order);
    FOR_EACH (const Sortable, sortable, sortables)
        if (sortable_has(sortable, order.key))
            g_array_index(sortables, Sortable, kept++) = *sortable;
        else
            g_array_append_val(lacking, *sortable);
    g_array_sort_with_data(g_array_set_size(sortables, kept), compare, &order);
    g_array_append_vals(sortables, lacking->data, lacking->len);
}

GPtrArray *sortables_items(GArray *sortables, SortOrder order) {
    sortables_sort(sortables, order);
    GPtrArray *items = g_ptr_array_sized_new(sortables->len);
    FOR_EACH (const Sortable, sortable, sortables)
        g_ptr_array_add(items, (gpointer)sortable->item);
    return items;
}
