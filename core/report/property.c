#include "core/report/property.h"

#define AT(member) offsetof(Report, member)
#define STAGE(kind, member) AT(stages[kind].member)

const PropertyTraits PROPERTIES[] = {
    [PROPERTY_NAME] = {"name", "name", VALUE_TEXT, AT(config.name)},
    [PROPERTY_COMPONENT] = {"component", "component", VALUE_TEXT, AT(config.component)},
    [PROPERTY_PRECISION] = {"precision", "precision", VALUE_TEXT, AT(config.precision)},
    [PROPERTY_DEVICE] = {"device", "device", VALUE_TEXT, AT(config.device)},
    [PROPERTY_RUNTIME] = {"runtime", "runtime", VALUE_TEXT, AT(config.runtime)},
    [PROPERTY_COMPUTE_UNIT] = {"compute_unit", "compute unit", VALUE_TEXT, AT(config.compute_unit)},
    [PROPERTY_JOB] = {"job_id", "job", VALUE_TEXT, AT(job_id)},
    [PROPERTY_FAILURE] = {"failure", "failure", VALUE_TEXT, AT(failure)},
    [PROPERTY_OS] = {"os", "OS", VALUE_TEXT, AT(os)},
    [PROPERTY_CHIPSET] = {"chipset", "chipset", VALUE_TEXT, AT(chipset)},
    [PROPERTY_MEASURED_ON] = {"measured_on", "device that ran it", VALUE_TEXT, AT(measured_on)},
    [PROPERTY_CREATOR] = {"creator", "creator", VALUE_TEXT, AT(creator)},
    [PROPERTY_DATE] = {"completed", "date", VALUE_TEXT, AT(completed)},
    [PROPERTY_TARGET_MODEL] = {"target_model", "target model", VALUE_TEXT, AT(target_model)},
    [PROPERTY_OPTIONS] = {"options", "options", VALUE_TEXT, AT(options)},
    [PROPERTY_TIME] = {"time", "inference time", VALUE_QUANTITY, STAGE(STAGE_INFERENCE, time)},
    [PROPERTY_MEDIAN] = {"median", "median", VALUE_QUANTITY, AT(median)},
    [PROPERTY_MEAN] = {"mean", "mean", VALUE_QUANTITY, AT(mean)},
    [PROPERTY_P95] = {"p95", "p95", VALUE_QUANTITY, AT(p95)},
    [PROPERTY_MEMORY] = {"memory", "memory", VALUE_RANGE, STAGE(STAGE_INFERENCE, memory)},
    [PROPERTY_PEAK] = {"peak_memory", "peak memory", VALUE_NUMBER,
                       STAGE(STAGE_INFERENCE, peak_bytes)},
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
    [PROPERTY_PLACEMENT] = {"compute_units", "layer counts", VALUE_PLACEMENT, AT(placement)},
    [PROPERTY_TOKEN_RATE] = {"tokens_per_second", "token rate", VALUE_NUMBER,
                             AT(tokens_per_second)},
    [PROPERTY_PREFILL_RATE] = {"prefill_tokens_per_second", "prefill rate", VALUE_NUMBER,
                               AT(prefill_rate)},
    [PROPERTY_FIRST_TOKEN] = {"time_to_first_token", "first token", VALUE_RANGE, AT(first_token)},
    [PROPERTY_ACCURACY] = {"accuracy", "accuracy", VALUE_LIST, AT(accuracy)},
    [PROPERTY_INPUTS] = {"inputs", "inputs", VALUE_LIST, AT(inputs)},
    [PROPERTY_VERSIONS] = {"versions", "versions", VALUE_LIST, AT(versions)},
    [PROPERTY_SETTINGS] = {"runtime_options", "runtime options", VALUE_LIST, AT(settings)},
    [PROPERTY_FIELDS] = {"fields", "fields", VALUE_LIST, AT(fields)},
    [PROPERTY_LAYERS] = {"layers", "layers", VALUE_LIST, AT(layers)},
    [PROPERTY_SAMPLES] = {"samples", "runs", VALUE_LIST, AT(samples)},
    [PROPERTY_STRAY] = {"unrecognised_text", "unrecognised text", VALUE_LIST, AT(stray)},
    [PROPERTY_REFUSED] = {"refused", "refused nodes", VALUE_LIST, AT(refused)},
    [PROPERTY_MESSAGES] = {"log_messages", "log messages", VALUE_LIST, AT(messages)},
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
    return report->ranks[property] ? report->ranks[property] : report->rank;
}

static Origin *find_origin(const Report *report, Property property) {
    FOR_EACH (Origin, origin, report->origins)
        if (origin->property == property)
            return origin;
    return NULL;
}

Origin report_origin(const Report *report, Property property) {
    const Origin *noted = find_origin(report, property);
    Origin origin = noted ? *noted : (Origin){property};
    origin.rank = report->ranks[property] ? report->ranks[property] : report->rank;
    origin.path = text_or(origin.path, report->path);
    origin.line = origin.line ? origin.line : report->line;
    return origin;
}

void report_set_origin(Report *report, Origin origin) {
    report->ranks[origin.property] = (guint8)origin.rank;
    Origin *earlier = find_origin(report, origin.property);
    if (earlier)
        *earlier = origin;
    else if (origin.path || origin.line || origin.at)
        g_array_append_val(report_open_list(&report->origins, sizeof origin), origin);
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
