#include "core/report/property.h"

#define STAGE(kind, member) IN_DETAILS(stages[kind].member)

const PropertyTraits PROPERTIES[] = {
    [PROPERTY_NAME] = {"name", "name", VALUE_TEXT, IN_REPORT(config.name)},
    [PROPERTY_COMPONENT] = {"component", "component", VALUE_TEXT, IN_REPORT(config.component)},
    [PROPERTY_PRECISION] = {"precision", "precision", VALUE_TEXT, IN_REPORT(config.precision)},
    [PROPERTY_DEVICE] = {"device", "device", VALUE_TEXT, IN_REPORT(config.device)},
    [PROPERTY_RUNTIME] = {"runtime", "runtime", VALUE_TEXT, IN_REPORT(config.runtime)},
    [PROPERTY_COMPUTE_UNIT] = {"compute_unit", "compute unit", VALUE_TEXT,
                               IN_REPORT(config.compute_unit)},
    [PROPERTY_JOB] = {"job_id", "job", VALUE_TEXT, IN_REPORT(job_id)},
    [PROPERTY_FAILURE] = {"failure", "failure", VALUE_TEXT, IN_REPORT(failure)},
    [PROPERTY_OS] = {"os", "OS", VALUE_TEXT, IN_REPORT(os)},
    [PROPERTY_CHIPSET] = {"chipset", "chipset", VALUE_TEXT, IN_REPORT(chipset)},
    [PROPERTY_MEASURED_ON] = {"measured_on", "device that ran it", VALUE_TEXT,
                              IN_REPORT(measured_on)},
    [PROPERTY_CREATOR] = {"creator", "creator", VALUE_TEXT, IN_DETAILS(creator)},
    [PROPERTY_DATE] = {"completed", "date", VALUE_TEXT, IN_REPORT(completed)},
    [PROPERTY_TARGET_MODEL] = {"target_model", "target model", VALUE_TEXT,
                               IN_DETAILS(target_model)},
    [PROPERTY_OPTIONS] = {"options", "options", VALUE_TEXT, IN_DETAILS(options)},
    [PROPERTY_TIME] = {"time", "inference time", VALUE_QUANTITY, IN_REPORT(inference.time)},
    [PROPERTY_MEDIAN] = {"median", "median", VALUE_QUANTITY, IN_DETAILS(median)},
    [PROPERTY_MEAN] = {"mean", "mean", VALUE_QUANTITY, IN_DETAILS(mean)},
    [PROPERTY_P95] = {"p95", "p95", VALUE_QUANTITY, IN_DETAILS(p95)},
    [PROPERTY_MEMORY] = {"memory", "memory", VALUE_RANGE, IN_REPORT(inference.memory)},
    [PROPERTY_PEAK] = {"peak_memory", "peak memory", VALUE_NUMBER, IN_REPORT(inference.peak_bytes)},
    [PROPERTY_FIRST_LOAD] = {"first_load", "first load", VALUE_QUANTITY,
                             STAGE(STAGE_FIRST_LOAD, time)},
    [PROPERTY_FIRST_LOAD_MEMORY] = {"first_load_memory", "first load memory", VALUE_RANGE,
                                    STAGE(STAGE_FIRST_LOAD, memory)},
    [PROPERTY_FIRST_LOAD_PEAK] = {"first_load_peak", "first load peak", VALUE_NUMBER,
                                  STAGE(STAGE_FIRST_LOAD, peak_bytes)},
    [PROPERTY_WARM_LOAD] = {"warm_load", "subsequent load", VALUE_QUANTITY,
                            STAGE(STAGE_WARM_LOAD, time)},
    [PROPERTY_WARM_LOAD_MEMORY] = {"warm_load_memory", "subsequent load memory", VALUE_RANGE,
                                   STAGE(STAGE_WARM_LOAD, memory)},
    [PROPERTY_WARM_LOAD_PEAK] = {"warm_load_peak", "subsequent load peak", VALUE_NUMBER,
                                 STAGE(STAGE_WARM_LOAD, peak_bytes)},
    [PROPERTY_COMPILE] = {"compile", "compilation", VALUE_QUANTITY, STAGE(STAGE_COMPILE, time)},
    [PROPERTY_COMPILE_MEMORY] = {"compile_memory", "compilation memory", VALUE_RANGE,
                                 STAGE(STAGE_COMPILE, memory)},
    [PROPERTY_COMPILE_PEAK] = {"compile_peak", "compilation peak", VALUE_NUMBER,
                               STAGE(STAGE_COMPILE, peak_bytes)},
    [PROPERTY_PLACEMENT] = {"compute_units", "layer counts", VALUE_PLACEMENT, IN_REPORT(placement)},
    [PROPERTY_TOKEN_RATE] = {"tokens_per_second", "token rate", VALUE_NUMBER,
                             IN_REPORT(tokens_per_second)},
    [PROPERTY_PREFILL_RATE] = {"prefill_tokens_per_second", "prefill rate", VALUE_NUMBER,
                               IN_DETAILS(prefill_rate)},
    [PROPERTY_FIRST_TOKEN] = {"time_to_first_token", "first token", VALUE_RANGE,
                              IN_DETAILS(first_token)},
    [PROPERTY_ACCURACY] = {"accuracy", "accuracy", VALUE_LIST, IN_REPORT(accuracy)},
    [PROPERTY_INPUTS] = {"inputs", "inputs", VALUE_LIST, IN_DETAILS(inputs)},
    [PROPERTY_VERSIONS] = {"versions", "versions", VALUE_LIST, IN_REPORT(versions)},
    [PROPERTY_SETTINGS] = {"runtime_options", "runtime options", VALUE_LIST, IN_DETAILS(settings)},
    [PROPERTY_FIELDS] = {"fields", "fields", VALUE_LIST, IN_REPORT(fields)},
    [PROPERTY_LAYERS] = {"layers", "layers", VALUE_LIST, IN_DETAILS(layers)},
    [PROPERTY_SAMPLES] = {"samples", "runs", VALUE_LIST, IN_DETAILS(samples)},
    [PROPERTY_STRAY] = {"unrecognised_text", "unrecognised text", VALUE_LIST, IN_DETAILS(stray)},
    [PROPERTY_REFUSED] = {"refused", "refused nodes", VALUE_LIST, IN_DETAILS(refused)},
    [PROPERTY_MESSAGES] = {"log_messages", "log messages", VALUE_LIST, IN_DETAILS(messages)},
};

bool property_is_known(const Report *report, Property property) {
    const void *value = property_value(report, property);
    switch (PROPERTIES[property].kind) {
    case VALUE_TEXT:
        return *(const char *const *)value != NULL;
    case VALUE_PLACEMENT:
        return placement_total(*(const Placement *)value) > 0;
    case VALUE_LIST:
        return (*(GArray *const *)value)->len > 0;
    default: // each starts with a number that is NaN when it is not known
        return known(*(const double *)value);
    }
}

void property_copy(Report *to, const Report *from, Property property) {
    static const size_t SIZES[] = {sizeof(char *), sizeof(double), sizeof(Quantity), sizeof(Range),
                                   sizeof(Placement)};
    void *target = property_value(to, property);
    const void *value = property_value(from, property);
    if (PROPERTIES[property].kind == VALUE_LIST)
        report_share_list(target, *(GArray *const *)value);
    else
        memcpy(target, value, SIZES[PROPERTIES[property].kind]);
    report_set_origin(to, report_origin(from, property));
}

Rank report_rank(const Report *report, Property property) {
    if (!property_is_known(report, property) ||
        (property == PROPERTY_NAME && report->config.nameless))
        return 0;
    return report->details->ranks[property] ? report->details->ranks[property] : report->rank;
}

static Origin *find_origin(const Report *report, Property property) {
    FOR_EACH (Origin, origin, report->details->origins)
        if (origin->property == property)
            return origin;
    return NULL;
}

Origin report_origin(const Report *report, Property property) {
    const Origin *noted = find_origin(report, property);
    Origin origin = noted ? *noted : (Origin){property};
    origin.rank =
        report->details->ranks[property] ? report->details->ranks[property] : report->rank;
    origin.path = text_or(origin.path, report->path);
    origin.line = origin.line ? origin.line : report->line;
    return origin;
}

void report_set_origin(Report *report, Origin origin) {
    report->details->ranks[origin.property] = (guint8)origin.rank;
    Origin *earlier = find_origin(report, origin.property);
    if (earlier)
        *earlier = origin;
    else if (origin.path || origin.line || origin.at)
        g_array_append_val(report_open_list(&report->details->origins, sizeof origin), origin);
}

bool report_offer(Report *report, const char *text, Origin origin) {
    if (!text || !*text || report_rank(report, origin.property) >= origin.rank)
        return false;
    *(const char **)property_value(report, origin.property) = report_keep(report, text);
    report->config.nameless &= origin.property != PROPERTY_NAME;
    report_set_origin(report, origin);
    return true;
}

const char *origin_manner(Origin origin) {
    if (origin.rank == RANK_SETTINGS || origin.is_chosen)
        return "settings";
    return origin.rank == RANK_INFERRED ? "inferred" : "stated";
}
