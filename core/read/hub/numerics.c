#include "core/read/hub/numerics.h"

#include "core/report/accuracy.h"
#include "core/report/device.h"
#include "core/report/runtime.h"

static double number_at(const YamlNode *map, const char *key) {
    const char *text = yaml_text(map, key);
    char *end = NULL;
    double number = text ? g_ascii_strtod(text, &end) : (double)NAN;
    return text && !*end && isfinite(number) ? number : (double)NAN;
}

// A metric's value for one configuration, and the device on which it was measured.
typedef struct {
    const char *device;
    double value;
} Score;

// Late files write "PRECISION_FLOAT" and "RUNTIME_TFLITE".
static void offer_score(Score *best, const Configuration *config, const char *device,
                        const char *precision, const char *runtime, const YamlNode *entry) {
    const char *unit = yaml_text(entry, "compute_unit");
    if (!precision || !runtime ||
        (unit && config->compute_unit && !strcasestr(unit, config->compute_unit)))
        return;
    g_autofree char *lower =
        g_ascii_strdown(text_or(text_after(precision, "PRECISION_"), precision), -1);
    g_autofree char *name = runtime_name(text_or(text_after(runtime, "RUNTIME_"), runtime));
    double value = number_at(entry, "partial_metric");
    if (known(value) && text_same(precision_name(lower), precision_name(config->precision)) &&
        text_same(name, config->runtime) &&
        (!known(best->value) || devices_same(device, config->device)))
        *best = (Score){device, value};
}

static Score find_score(const YamlNode *metric, const Configuration *config) {
    Score best = {NULL, NAN};
    YAML_FOR_EACH (device, yaml_get(metric, "device_metric"))
        YAML_FOR_EACH (precision, device)
            YAML_FOR_EACH (runtime, precision)
                offer_score(&best, config, device->key, precision->key, runtime->key, runtime);
    YAML_FOR_EACH (entry, yaml_get(metric, "device_metrics"))
        offer_score(&best, config, yaml_text(entry, "device"), yaml_text(entry, "precision"),
                    yaml_text(entry, "runtime"), entry);
    return best;
}

// One metric on two data sets is two metrics.
static char *metric_name(const YamlNode *metrics, const YamlNode *metric) {
    const char *name = text_or(yaml_text(metric, "metric_name"), "accuracy");
    YAML_FOR_EACH (other, metrics)
        if (other != metric && text_same(name, yaml_text(other, "metric_name")))
            return g_strdup_printf("%s, %s", name, text_or(yaml_text(metric, "dataset_name"), "?"));
    return g_strdup(name);
}

// The late layout leaves higher_is_better out where it is true.
static int stated_direction(const YamlNode *metric) {
    const char *by_default = yaml_get(metric, "device_metrics") ? "true" : NULL;
    return direction_from_text(text_or(yaml_text(metric, "higher_is_better"), by_default));
}

Report *numerics_apply(const YamlTree *numerics, const Report *report) {
    const YamlNode *metrics = yaml_get(yaml_first(yaml_tree_root(numerics)), "metrics");
    Report *scored = NULL;
    YAML_FOR_EACH (metric, metrics) {
        Score score = find_score(metric, &report->config);
        if (!known(score.value))
            continue;
        scored = scored ? scored : report_derive(report);
        g_autofree char *name = metric_name(metrics, metric);
        REPORT_ADD(scored->accuracy, Accuracy, report_keep(scored, name),
                   report_keep(scored, yaml_text(metric, "metric_unit")),
                   report_keep(scored, score.device), score.value,
                   number_at(metric, "partial_torch_metric"), stated_direction(metric));
    }
    return scored;
}
