#include "core/read/hub/numerics.h"
#include "core/read/syntax/yaml_tree.h"
#include "core/report/accuracy.h"
#include "core/report/device.h"
#include "core/report/runtime.h"

// A metric's value for one configuration, and the device on which it was measured.
typedef struct {
    const char *device, *precision, *runtime, *unit;
    double value;
} Score;

static double number_at(const YamlNode *map, const char *key) {
    const char *text = yaml_text(map, key);
    char *end = NULL;
    double number = text ? g_ascii_strtod(text, &end) : (double)NAN;
    return text && !*end && isfinite(number) ? number : (double)NAN;
}

// Late files write "PRECISION_FLOAT" and "RUNTIME_TFLITE".
static void add_score(GArray *scores, const char *device, const char *precision,
                      const char *runtime, const YamlNode *entry) {
    double value = number_at(entry, "partial_metric");
    if (!precision || !runtime || !known(value))
        return;
    g_autofree char *name = runtime_name(runtime);
    ARRAY_ADD(scores, Score, device,
              precision_name(text_or(text_after(precision, "PRECISION_"), precision)),
              g_intern_string(name), yaml_text(entry, "compute_unit"), value);
}

static GArray *list_scores(const YamlNode *metric) {
    GArray *scores = ARRAY_OF(Score);
    YAML_FOR_EACH (device, yaml_get(metric, "device_metric"))
        YAML_FOR_EACH (precision, device)
            YAML_FOR_EACH (runtime, precision)
                add_score(scores, device->key, precision->key, runtime->key, runtime);
    YAML_FOR_EACH (entry, yaml_get(metric, "device_metrics"))
        add_score(scores, yaml_text(entry, "device"), yaml_text(entry, "precision"),
                  yaml_text(entry, "runtime"), entry);
    return scores;
}

static const Score *find_score(const GArray *scores, const Configuration *config) {
    const Score *best = NULL;
    const char *precision = precision_name(config->precision);
    FOR_EACH (const Score, score, scores)
        if (text_same(score->runtime, config->runtime) && text_same(score->precision, precision) &&
            (!score->unit || !config->compute_unit ||
             strcasestr(score->unit, config->compute_unit)) &&
            (!best || devices_same(score->device, config->device)))
            best = score;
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

static void read_metric(const YamlNode *metrics, const YamlNode *metric, const GPtrArray *reports) {
    g_autoptr(GArray) scores = list_scores(metric);
    g_autofree char *name = metric_name(metrics, metric);
    const char *unit = yaml_text(metric, "metric_unit");
    double reference = number_at(metric, "partial_torch_metric");
    int direction = stated_direction(metric), usual = direction_from_name(name, unit);
    FOR_EACH_PTR (Report, report, reports) {
        const Score *score = find_score(scores, &report->config);
        if (score && report->format == FORMAT_PERF)
            REPORT_ADD(report->accuracy, Accuracy, report_keep(report, name),
                       report_keep(report, unit), report_keep(report, score->device), score->value,
                       reference, direction, usual);
    }
}

bool numerics_read(const char *text, const GPtrArray *reports, GError **error) {
    g_autoptr(YamlTree) tree = yaml_tree_parse(text, error);
    const YamlNode *metrics = tree ? yaml_get(yaml_first(yaml_tree_root(tree)), "metrics") : NULL;
    YAML_FOR_EACH (metric, metrics)
        read_metric(metrics, metric, reports);
    return tree != NULL;
}
