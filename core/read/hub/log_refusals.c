#include "core/read/hub/log_refusals.h"

// QNN prints an error code or two between a reason and the node's name.
enum { REACH_OF_REASON = 3 };

LogRefusals log_refusals_start(Report *report) {
    return (LogRefusals){report, ARRAY_OF(Refusal), g_hash_table_new(g_str_hash, g_str_equal)};
}

// NULL unless both marks are there, so a name that is cut short is none.
static const char *keep_between(Report *report, const char *text, const char *before,
                                const char *after) {
    const char *start = strstr(text, before);
    const char *end = start ? strstr(start + strlen(before), after) : NULL;
    return end ? report_keep_part(report, start + strlen(before),
                                  (size_t)(end - start) - strlen(before))
               : NULL;
}

static const char *take_reason(LogRefusals *refusals) {
    const char *reason = g_steal_pointer(&refusals->reason);
    if (!reason || refusals->lines_since_reason > REACH_OF_REASON)
        return NULL;
    const char *level = strstr(reason, "<E> ");
    reason = level ? level + strlen("<E> ") : reason;
    return report_keep_part(refusals->report, reason,
                            strlen(reason) - (size_t)g_str_has_suffix(reason, "."));
}

bool log_refusals_read(LogRefusals *refusals, const char *message) {
    Report *report = refusals->report;
    refusals->lines_since_reason++;
    if (strstr(message, "has incorrect ")) {
        refusals->reason = message;
        refusals->lines_since_reason = 0;
    }
    const char *name = strstr(message, "backendValidateOpConfig()")
                           ? keep_between(report, message, "failed for node `", "`")
                           : keep_between(report, message, "Failed to validate op ", " with error");
    if (!name)
        return false;
    const char *op = keep_between(report, message, "` of type `", "`");
    Refusal *last = refusals->attempt->len ? ARRAY_LAST(refusals->attempt, Refusal) : NULL;
    // QNN and then ONNX Runtime may tell of one refusal.
    if (op && last && !last->op && g_str_equal(last->name, name))
        last->op = op;
    else
        ARRAY_ADD(refusals->attempt, Refusal, name, op, take_reason(refusals));
    return true;
}

static bool is_second_try(const Refusal *second, const Refusal *first) {
    return second->op && text_same(second->op, first->op) &&
           text_same(text_after(second->name, first->name), "_2");
}

// ONNX Runtime tries every node twice, the second time with "_2" added. A node of the model may
// have such a name too, so only the place of a line tells a repeat.
static guint count_first_tries(const GArray *attempt, bool is_cut_short) {
    const Refusal *lines = (const Refusal *)(void *)attempt->data;
    guint count = attempt->len, half = (count + 1) / 2;
    while (is_cut_short && half < count && !is_second_try(&lines[half], lines))
        half++;
    for (guint i = half; i < count; i++)
        if (!is_second_try(&lines[i], &lines[i - half]))
            return count;
    return is_cut_short || count % 2 == 0 ? half : count;
}

void log_refusals_end_attempt(LogRefusals *refusals, bool is_cut_short) {
    g_array_set_size(refusals->attempt, count_first_tries(refusals->attempt, is_cut_short));
    FOR_EACH (const Refusal, refusal, refusals->attempt)
        if (g_hash_table_add(refusals->names, (char *)refusal->name))
            REPORT_ADD(refusals->report->details->refused, Refusal, refusal->name, refusal->op,
                       refusal->reason);
    g_array_set_size(refusals->attempt, 0);
}

void log_refusals_clear(LogRefusals *refusals) {
    g_array_unref(refusals->attempt);
    g_hash_table_unref(refusals->names);
}
