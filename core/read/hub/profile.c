// The profile that the qai_hub client downloads: execution_summary and execution_detail.

#include "core/read/hub/hub.h"

static const char *const TIME_KEYS[STAGE_COUNT] = {"compile_time", "first_load_time",
                                                   "warm_load_time", "estimated_inference_time"};

static const char *const PEAK_KEYS[STAGE_COUNT] = {"compile_peak_memory", "first_load_peak_memory",
                                                   "warm_load_peak_memory",
                                                   "estimated_inference_peak_memory"};

static const struct {
    const char *suffix;
    double microseconds;
} TIME_UNITS[] = {
    {"_us", 1},           {"_ms", 1e3},           {"_s", 1e6},
    {"_microseconds", 1}, {"_milliseconds", 1e3}, {"_seconds", 1e6},
};

static double figure(Report *report, const cJSON *value) {
    double number = json_number(value);
    if (!known(number) && !json_is_absent(value))
        report_warn(report, WARNING_VALUE, "%s is not a number; it is left out",
                    text_or(value->string, "an item of a list"));
    return number;
}

static Quantity read_time(Report *report, const cJSON *summary, StageKind kind) {
    const cJSON *value = json_get(summary, TIME_KEYS[kind]);
    double number = figure(report, value), unit = 1;
    for (size_t i = 0; !known(number) && i < G_N_ELEMENTS(TIME_UNITS); i++) {
        value = json_get(summary, label_printf("%s%s", TIME_KEYS[kind], TIME_UNITS[i].suffix).text);
        number = figure(report, value);
        unit = TIME_UNITS[i].microseconds;
    }
    if (kind == STAGE_INFERENCE && known(number)) {
        report->typed_rounding = (float)(json_rounding(number) * unit);
        report_set_origin(report, (Origin){PROPERTY_TIME, .line = json_line(value)});
    }
    return quantity_scale((Quantity){number, 0}, unit);
}

// Microseconds for a suffix such as "_ms", or NaN.
static double unit_of_suffix(const char *suffix) {
    for (size_t i = 0; i < G_N_ELEMENTS(TIME_UNITS); i++)
        if (text_same(suffix, TIME_UNITS[i].suffix))
            return TIME_UNITS[i].microseconds;
    return NAN;
}

// The client gives whole microseconds. Under its key, "5.2" or "5.2 ms" is somebody's own figure.
bool profile_is_summary_object(const cJSON *object) {
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, object) {
        const char *rest = text_after(member->string, TIME_KEYS[STAGE_INFERENCE]);
        double number = rest ? json_number(member) : 0;
        if (!rest || (json_text(member) && !known(number)))
            continue;
        if (*rest ? known(unit_of_suffix(rest)) : !(number < 1000 && number != floor(number)))
            return true;
    }
    return text_same(object->string, "execution_summary");
}

Range profile_range(Report *report, const cJSON *pair) {
    const cJSON *low = cJSON_IsArray(pair) ? pair->child : NULL;
    if (low && low->next && !low->next->next)
        return (Range){figure(report, low), figure(report, low->next), 0};
    if (!json_is_absent(pair))
        report_warn(report, WARNING_VALUE, "%s is not [low, high]; it is left out", pair->string);
    return NO_RANGE;
}

static const char *read_unit(Report *report, const char *text) {
    for (Unit unit = 0; text && unit < UNIT_COUNT; unit++) {
        const char *rest = text_after(text_skip_spaces(text), UNIT_NAMES[unit]);
        if (rest && !*text_skip_spaces(rest))
            return UNIT_NAMES[unit];
    }
    if (text)
        report_warn(report, WARNING_VALUE,
                    "a layer ran on \"%s\", which is not NPU, GPU or CPU; it is not counted", text);
    return report_keep(report, text);
}

void profile_read_layers(Report *report, const cJSON *layers, const char *const keys[3]) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, layers) {
        if (!cJSON_IsObject(item)) {
            report_warn(report, WARNING_VALUE, "a layer is not an object; it is left out");
            continue;
        }
        REPORT_ADD(report->details->layers, Layer,
                   .name = text_or(report_keep(report, json_text(json_get(item, "name"))), ""),
                   .type = text_or(report_keep(report, json_text(json_get(item, "type"))), ""),
                   .unit = read_unit(report, json_text(json_get(item, keys[0]))),
                   .time = figure(report, json_get(item, keys[1])),
                   .cycles = figure(report, json_get(item, keys[2])));
    }
}

void profile_read_samples(Report *report, const cJSON *samples) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, samples)
        REPORT_ADD(report->details->samples, double, figure(report, item));
}

void profile_read(Report *report, const cJSON *summary, const cJSON *layers) {
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++) {
        Label range_key = label_printf("%s_memory_peak_range", STAGE_KEYS[kind]);
        *report_stage(report, kind) = (Stage){
            read_time(report, summary, kind),
            profile_range(report, json_get(summary, range_key.text)),
            figure(report, json_get(summary, PEAK_KEYS[kind])),
        };
    }
    profile_read_samples(report, json_get(summary, "all_inference_times"));
    profile_read_layers(
        report, layers,
        (const char *const[]){"compute_unit", "execution_time", "execution_cycles"});
    FOR_EACH (const Layer, layer, report->details->layers)
        for (Unit unit = 0; unit < UNIT_COUNT; unit++)
            report->placement.on[unit] += layer->unit == UNIT_NAMES[unit];
    // People also copy the time alone into a summary of their own, under the client's key.
    if (!layers && !report->details->samples->len &&
        !text_same(summary->string, "execution_summary") &&
        !json_get(summary, "inference_memory_peak_range")) {
        report->format = FORMAT_SUMMARY;
        report->rank = RANK_DATA;
    }
}
