#include "core/job/join.h"

#include "core/job/configuration.h"
#include "core/report/property.h"

static void add_sources(GPtrArray *sources, const Report *report) {
    if (!report->details->parts)
        g_ptr_array_add(sources, (Report *)report);
    for (guint i = 0; report->details->parts && i < report->details->parts->len; i++)
        add_sources(sources, report->details->parts->pdata[i]);
}

GPtrArray *report_sources(const Report *report) {
    GPtrArray *sources = g_ptr_array_new();
    add_sources(sources, report);
    return sources;
}

static bool says_more(const Report *other, const Report *merged, Property property) {
    Rank offered = report_rank(other, property), held = report_rank(merged, property);
    // A document's columns describe its own table, and not the record that it copies.
    if (property == PROPERTY_FIELDS && merged->table && other->rank < merged->rank)
        return false;
    // A log names no model, so any other file's path says more than its own.
    if (property == PROPERTY_NAME && merged->format == FORMAT_LOG && offered &&
        report_origin(merged, property).path == merged->path)
        return offered >= held;
    // A job's time is its best run, whichever of its records comes first.
    if (property == PROPERTY_TIME && offered == held)
        return other->statistic == STATISTIC_BEST && merged->statistic > STATISTIC_BEST;
    // "qnn_dlc" says more than "qnn".
    if (property == PROPERTY_RUNTIME && MIN(offered, held) > RANK_INFERRED &&
        runtimes_agree(other, merged) && !text_same(other->config.runtime, merged->config.runtime))
        return strlen(other->config.runtime) > strlen(merged->config.runtime);
    return offered > held;
}

static void take_companions(Report *merged, const Report *other, Property property) {
    if (property == PROPERTY_NAME) {
        merged->config.nameless = false;
        merged->config.name_from_root = other->config.name_from_root;
    } else if (property == PROPERTY_COMPONENT) {
        merged->config.only_component = other->config.only_component;
    } else if (property == PROPERTY_TIME) {
        merged->statistic = other->statistic;
    } else if (property == PROPERTY_DATE) {
        merged->completed_at = other->completed_at;
    } else if (property == PROPERTY_FIELDS) {
        merged->config.keys = other->config.keys;
    }
}

Report *reports_join(const Report *exact, const Report *other) {
    Report *merged = report_derive(exact);
    g_ptr_array_add(merged->details->parts, report_ref(other));
    bool took_any = false;
    FOR_EACH_PROPERTY (property) {
        if (!says_more(other, merged, property))
            continue;
        took_any = true;
        property_copy(merged, other, property);
        take_companions(merged, other, property);
    }
    merged->status = exact->status ? exact->status : other->status;
    merged->details->graph = exact->details->graph ? exact->details->graph : other->details->graph;
    merged->details->path_date =
        exact->details->path_date.seconds ? exact->details->path_date : other->details->path_date;
    merged->config.context_length = MAX(exact->config.context_length, other->config.context_length);
    merged->has_log |= other->has_log;
    merged->is_repeat |= other->is_repeat;
    if (merged->is_repeat) {
        merged->log = NULL;
    } else if (!exact->log) {
        merged->log = other->log;
        merged->position = other->position;
    }
    // A doubt about a value comes along with it.
    FOR_EACH (const Warning, warning, other->warnings)
        if (g_str_equal(warning->code, WARNING_CONFLICT) ||
            (took_any && g_str_equal(warning->code, WARNING_VALUE)))
            report_warn(merged, warning->code, "%s", warning->message);
    return merged;
}
