#include "core/compare/failure.h"

#include "core/base/numbers.h"
#include "core/settings/settings.h"

void add_failure(GArray *failures, double excess, const Report *report, const char *format, ...) {
    g_autofree char *title = report ? configuration_title(&report->config) : NULL;
    GString *text = g_string_new(title);
    if (report && *report->inner_path && !FORMATS[report->format].is_catalogue)
        g_string_append_printf(text, " (%s)", report->inner_path);
    g_string_append(text, report ? ": " : "");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
    ARRAY_ADD(failures, Failure, g_string_free(text, FALSE), excess);
}

bool check_sound(GArray *failures, const Measurement *measurement, const char *side) {
    const Report *report = measurement->report;
    bool sound =
        report->status != STATUS_FAILED && report->status != STATUS_RUNNING && !report->suspect;
    if (!sound)
        add_failure(failures, INFINITY, report, "the job%s %s%s%s", side, report_obstacle(report),
                    report->failure ? ": " : "", text_or(report->failure, ""));
    return sound;
}

bool check_ordered(GArray *failures, const Measurement *measurement, const char *side) {
    if (measurement->unordered)
        add_failure(failures, INFINITY, measurement->report, "cannot judge: %u jobs%s took %s; %s",
                    measurement->repeats->len, side,
                    format_time_range(measurement_range(measurement)).text,
                    measurement_advice(measurement));
    return !measurement->unordered;
}

GArray *rules_for(const GArray *rules, const Report *report) {
    const GArray *own = settings_rules_for(report);
    if (!own)
        return g_array_ref((GArray *)rules);
    GArray *all = g_array_copy((GArray *)own);
    FOR_EACH (const Rule, rule, rules) {
        bool is_replaced = false;
        FOR_EACH (const Rule, other, own)
            is_replaced |= other->kind == rule->kind && other->is_budget == rule->is_budget;
        if (!is_replaced)
            g_array_append_val(all, *rule);
    }
    return all;
}

void let_pass(GArray *failures, guint first, const char *why, const char *detail) {
    for (guint i = first; i < failures->len; i++) {
        Failure *failure = &g_array_index(failures, Failure, i);
        g_autofree char *text = failure->text;
        failure->text =
            g_strdup_printf("%s%s%s: %s", why, detail ? ", for " : "", text_or(detail, ""), text);
        failure->passes = true;
    }
}

void accept_for(GArray *failures, guint first, const char *reason) {
    if (reason)
        let_pass(failures, first, "accepted", reason);
}

static gint worst_first(gconstpointer a, gconstpointer b) {
    return compare_doubles(((const Failure *)b)->excess, ((const Failure *)a)->excess);
}

Gate *gate_new(GArray *failures) {
    Gate *gate = g_new0(Gate, 1);
    gate->failures = g_ptr_array_new_with_free_func(g_free);
    gate->notes = g_ptr_array_new_with_free_func(g_free);
    g_array_sort(failures, worst_first);
    FOR_EACH (const Failure, failure, failures)
        g_ptr_array_add(failure->passes ? gate->notes : gate->failures, failure->text);
    return gate;
}

void gate_free(Gate *gate) {
    g_ptr_array_unref(gate->failures);
    g_ptr_array_unref(gate->notes);
    g_free(gate);
}
