#include "core/query/frontier.h"

#include "core/base/numbers.h"
#include "core/job/newest.h"
#include "core/report/accuracy.h"
#include "core/report/device.h"

static bool is_variant(const Configuration *a, const Configuration *b) {
    return text_same(a->name, b->name) && devices_same(a->device, b->device) &&
           (text_same(a->component, b->component) || (a->only_component && b->only_component));
}

static gint fastest_first(gconstpointer left, gconstpointer right) {
    double a = ((const Variant *)left)->time, b = ((const Variant *)right)->time;
    return known(a) && known(b) ? compare_doubles(a, b) : known(b) - known(a);
}

static void mark_unbeaten(GArray *variants, int direction) {
    FOR_EACH (Variant, one, variants) {
        one->is_unbeaten = direction && known(one->time + one->value);
        FOR_EACH (const Variant, other, variants)
            if (other->time <= one->time && (other->value - one->value) * direction >= 0 &&
                (other->time != one->time || other->value != one->value))
                one->is_unbeaten = false;
    }
}

static void variant_clear(gpointer variant) {
    measurement_clear(&((Variant *)variant)->measurement);
}

Frontier *frontier_new(const Collection *collection, const GPtrArray *reports, const Report *like,
                       guint figure) {
    g_autoptr(GPtrArray) alike = g_ptr_array_new();
    const GArray *metrics = like->accuracy;
    FOR_EACH_PTR (Report, report, reports)
        if (is_variant(&report->config, &like->config)) {
            g_ptr_array_add(alike, report);
            metrics = report->accuracy->len > metrics->len ? report->accuracy : metrics;
        }
    figure %= metrics->len + 1;
    Frontier *frontier = g_new(Frontier, 1);
    *frontier =
        (Frontier){ARRAY_OF(Variant),
                   figure < metrics->len ? &g_array_index(metrics, Accuracy, figure) : NULL};
    g_array_set_clear_func(frontier->variants, variant_clear);
    g_autoptr(GArray) newest = newest_measurements(collection, alike, OF_EACH_VARIANT);
    FOR_EACH (const Measurement, measurement, newest) {
        const Accuracy *own = accuracy_find(measurement->report, frontier->accuracy);
        ARRAY_ADD(frontier->variants, Variant, measurement_copy(measurement),
                  metric_value(measurement, METRIC_TIME),
                  !frontier->accuracy ? metric_value(measurement, METRIC_MEMORY)
                  : own               ? accuracy_on_scale(own, frontier->accuracy)
                                      : (double)NAN);
    }
    g_array_sort(frontier->variants, fastest_first);
    mark_unbeaten(frontier->variants,
                  frontier->accuracy ? accuracy_direction(frontier->accuracy) : -1);
    return frontier;
}

void frontier_free(Frontier *frontier) {
    g_array_unref(frontier->variants);
    g_free(frontier);
}
