// perf.yaml from Qualcomm's ai-hub-models, in its three layouts. docs/formats.md shows them.
#include "core/read/hub/borrowed.h"
#include "core/read/hub/hub.h"
#include "core/read/hub/perf_check.h"
#include "core/report/plausibility.h"
#include <float.h>

// One row, wherever its layout keeps the pieces.
typedef struct {
    const char *component, *precision, *device, *runtime, *job_id, *status, *timestamp;
    const YamlNode *figures, *versions, *device_info;
    const Date *date; // the timestamp, parsed once for all rows of a device
} Row;

// NaN where the node is absent, or has no value.
static double figure(Report *report, const YamlNode *node) {
    const char *text = yaml_value(node);
    if (!text)
        return NAN;
    char *end = NULL;
    // Most figures are counts, which are read several times as fast.
    double number = (double)g_ascii_strtoll(text, &end, 10);
    if (*end || end - text > DBL_DIG)
        number = g_ascii_strtod(text, &end);
    if (!*end)
        return number;
    report_warn(report, WARNING_VALUE, "line %u: %s is \"%s\", not a number; it is left out",
                node->line, node->key, text);
    return NAN;
}

// The first layout has microseconds and bytes under a plain key; later ones add their unit to it.
static Range read_range(Report *report, const YamlNode *plain, const YamlNode *scaled,
                        Quantity scale) {
    const YamlNode *range = scaled ? scaled : plain;
    if (!range)
        return NO_RANGE;
    double factor = scaled ? scale.value : 1;
    return (Range){
        quantity_scale((Quantity){figure(report, yaml_get(range, "min")), 0}, factor).value,
        quantity_scale((Quantity){figure(report, yaml_get(range, "max")), 0}, factor).value,
        scaled ? scale.rounding : 0};
}

static void read_placement(Report *report, const YamlNode *figures) {
    static const char *const counts[] = {"npu", "gpu", "cpu"};
    static const char *const old_counts[] = {"layers_on_npu", "layers_on_gpu", "layers_on_cpu"};
    const YamlNode *old = yaml_get(figures, "layer_info");
    const YamlNode *layers = old ? old : yaml_get(figures, "layer_counts");
    double found[UNIT_COUNT];
    for (Unit unit = 0; unit < UNIT_COUNT; unit++)
        found[unit] = figure(report, yaml_get(layers, old ? old_counts[unit] : counts[unit]));
    report_set_placement(report, found);
    double total = figure(report, yaml_get(layers, old ? "total_layers" : "total"));
    if (!layers || !known(total) || total == placement_total(report->placement))
        return;
    report_warn(
        report, WARNING_VALUE,
        "line %u: the layer counts add up to %u, not to their total of %g; they are left out",
        layers->line, placement_total(report->placement), total);
    report->placement = (Placement){0};
}

static void read_figures(Report *report, const YamlNode *figures) {
    Stage *inference = &report->inference;
    inference->time = quantity_scale(
        (Quantity){figure(report, yaml_get(figures, "inference_time_milliseconds")), 0}, 1e3);
    if (!known(inference->time.value))
        inference->time.value = figure(report, yaml_get(figures, "inference_time"));
    inference->memory = read_range(report, yaml_get(figures, "estimated_peak_memory_range"),
                                   yaml_get(figures, "estimated_peak_memory_range_mb"),
                                   (Quantity){MEBIBYTE, MEBIBYTE / 2});
    read_placement(report, figures);
}

static void read_language_figures(Report *report, const YamlNode *figures) {
    report->tokens_per_second = figure(report, yaml_get(figures, "tokens_per_second"));
    report->details->prefill_rate = figure(report, yaml_get(figures, "prefill_tokens_per_second"));
    if (known(report->tokens_per_second) || yaml_get(figures, "context_length"))
        report->config.compute_unit =
            report_keep(report, text_or(yaml_text(figures, "desired_compute_unit"), "npu"));
    report->config.context_length =
        report_vet_count(report, figure(report, yaml_get(figures, "context_length")));
    report->details->first_token =
        read_range(report, yaml_get(figures, "time_to_first_token_range"),
                   yaml_get(figures, "time_to_first_token_range_milliseconds"), (Quantity){1e3, 0});
}

static void read_device_info(Report *report, const YamlNode *info) {
    const char *os = yaml_text(info, "os"), *os_name = yaml_text(info, "os_name");
    g_autofree char *full = os && os_name ? g_strconcat(os_name, " ", os, NULL) : NULL;
    report->os = report_keep(report, text_or(full, os));
    report->chipset = report_keep(report, yaml_text(info, "chipset"));
}

static const char *keep_precision(Report *report, const char *spelling) {
    char *kept =
        spelling
            ? (char *)report_keep(report, text_or(text_after(spelling, "PRECISION_"), spelling))
            : NULL;
    for (char *at = kept; at && *at; at++)
        *at = g_ascii_tolower(*at);
    return kept;
}

static void add_report(Reading *reading, const Row *row, const YamlNode *language_figures) {
    Report *report = reading_add(reading, FORMAT_PERF, row->figures->line);
    report->config.component = report_keep(report, row->component);
    report->config.device = report_keep(report, row->device);
    report->config.precision = keep_precision(report, row->precision);
    report_set_runtime(report, row->runtime);
    report->job_id = report_keep(report, row->job_id);
    report->status = status_from_text(row->status);
    if (row->timestamp)
        report_set_date(report, row->timestamp, *row->date);
    read_device_info(report, row->device_info);
    read_figures(report, row->figures);
    read_language_figures(report, language_figures);
    YAML_FOR_EACH (version, row->versions)
        if (version->key && version->text)
            report_add_fact(report, (Fact){NULL, version->key, version->text});
    if (report->status == STATUS_PASSED && !known(report_timing(report).time.value))
        report_warn(report, WARNING_INCOMPLETE, "the job passed, but its row has no time");
}

// A language model's row is one job for each context length that it lists.
static void add_row(Reading *reading, const Row *row, const YamlNode *llm_metrics) {
    const YamlNode *first = yaml_first(llm_metrics);
    yaml_mark_read(row->figures);
    yaml_mark_read(llm_metrics);
    for (const YamlNode *item = first; item && !item->key; item = item->next)
        yaml_mark_read(item);
    if (text_same(row->status, "Skipped") || reading->reports->len > LIMIT_JOBS)
        return;
    if (!first || first->key)
        add_report(reading, row, first ? llm_metrics : row->figures);
    else
        for (const YamlNode *item = first; item && reading->reports->len <= LIMIT_JOBS;
             item = item->next)
            add_report(reading, row, item);
}

// In the first two layouts a row is a map under the name of its runtime.
static void add_runtime_row(Reading *reading, Row row, const YamlNode *node) {
    row.runtime = node->key;
    row.figures = node;
    row.job_id = yaml_text(node, "job_id");
    row.status = yaml_text(node, "job_status");
    row.versions = yaml_get(node, "tool_versions");
    bool placeholder = yaml_get(node, "job_status") && !row.status && !row.job_id &&
                       !yaml_text(node, "inference_time");
    if (placeholder)
        yaml_mark_read(node);
    else if (node->key && node->child)
        add_row(reading, &row, yaml_get(node, "llm_metrics"));
}

// The first layout gives the arithmetic: fp16 on the NPU and fp32 on the CPU are one float model.
static const char *model_precision(const char *arithmetic) {
    return text_same(arithmetic, "fp16") || text_same(arithmetic, "fp32") ? "float" : arithmetic;
}

static void read_old_model(Reading *reading, const YamlNode *model) {
    const char *name = yaml_text(model, "name");
    YAML_FOR_EACH (entry, yaml_get(model, "performance_metrics")) {
        const YamlNode *info = yaml_get(entry, "reference_device_info");
        const char *timestamp = yaml_text(entry, "timestamp");
        Date date = parse_date(text_or(timestamp, ""), ORDER_UNKNOWN);
        Row row = {.component = name,
                   .device = yaml_text(info, "name"),
                   .timestamp = timestamp,
                   .date = &date,
                   .device_info = info};
        YAML_FOR_EACH (node, entry) {
            row.precision = model_precision(yaml_text(node, "precision"));
            if (node != info)
                add_runtime_row(reading, row, node);
        }
    }
}

// A failed row of the first layout names no precision, and takes the commonest in its file.
static void fill_precisions(GPtrArray *reports) {
    g_autoptr(GHashTable) counts = key_map_new(NULL);
    const char *commonest = NULL;
    guint most = 0;
    FOR_EACH_PTR (const Report, report, reports) {
        guint count = report->config.precision
                          ? key_map_count(counts, key_add_text(KEY_START, report->config.precision))
                          : 0;
        if (count > most) {
            most = count;
            commonest = report->config.precision;
        }
    }
    FOR_EACH_PTR (Report, report, reports)
        if (!report->config.precision)
            report->config.precision = report_keep(report, commonest);
}

static void read_layout_1(Reading *reading, const YamlNode *models) {
    if (yaml_get(models, "performance_metrics"))
        read_old_model(reading, models);
    else
        YAML_FOR_EACH (model, models)
            read_old_model(reading, model);
    if (models)
        fill_precisions(reading->reports);
}

static void read_layout_2(Reading *reading, const YamlNode *precisions) {
    YAML_FOR_EACH (precision, precisions)
        YAML_FOR_EACH (component, yaml_get(precision, "components"))
            YAML_FOR_EACH (device, yaml_get(component, "performance_metrics")) {
                Row row = {.component = component->key,
                           .precision = text_or(yaml_text(component, "precision"), precision->key),
                           .device = device->key};
                YAML_FOR_EACH (node, device)
                    add_runtime_row(reading, row, node);
            }
}

static void read_layout_3(Reading *reading, const YamlNode *rows) {
    YAML_FOR_EACH (node, rows) {
        const YamlNode *job = yaml_get(node, "profile_job"), *metrics = yaml_get(node, "metrics");
        const YamlNode *llm_metrics = yaml_get(node, "llm_metrics");
        Row row = {
            .component = yaml_text(node, "component"),
            .precision = yaml_text(node, "precision"),
            .device = yaml_text(node, "device"),
            .runtime = yaml_text(node, "runtime"),
            .job_id = yaml_text(job, "id"),
            .status = yaml_text(job, "status"),
            .figures = metrics ? metrics : node,
            .versions = yaml_get(node, "tool_versions"),
        };
        if (row.device || row.runtime || job || metrics)
            add_row(reading, &row, llm_metrics ? llm_metrics : yaml_get(metrics, "llm_metrics"));
    }
}

// The model is named by its folder, unless git made that folder for a temporary copy.
static char *model_name(const char *path) {
    g_autofree char *folder = g_path_get_dirname(text_or(path, ""));
    g_autofree char *name = g_path_get_basename(folder);
    bool meaningless =
        g_str_equal(name, ".") || g_str_equal(name, "/") || g_str_has_prefix(name, "git-blob-");
    return meaningless ? NULL : g_utf8_make_valid(name, -1);
}

static void name_reports(Reading *reading) {
    if (!reading->reports->len)
        return;
    Report *first = reading->reports->pdata[0];
    g_autofree char *folder = model_name(reading->source->path);
    const char *name = report_keep(first, folder);
    bool one_component = true;
    FOR_EACH_PTR (const Report, report, reading->reports)
        one_component &= text_same(report->config.component, first->config.component);
    FOR_EACH_PTR (Report, report, reading->reports) {
        report->config.name = report_borrow(report, first, name);
        report->config.only_component = one_component;
        report->config.nameless = !name;
        report->config.name_from_root = name && !strchr(reading->source->inner_path, '/');
        report->is_named = true;
    }
}

// Qualcomm's tools end the file with a line break. Without one, a last time may have lost digits.
static bool check_ending(const char *text, GError **error) {
    const char *end = text + strlen(text), *line = text_or(strrchr(text, '\n'), text);
    bool is_time = strstr(line, "inference_time") || strstr(line, "per_second");
    return !is_time || !(g_ascii_isdigit(end[-1]) || end[-1] == '.') ||
           fail(error, ERROR_BROKEN,
                "line %u: the file may be cut inside this number; if it is whole, end it with a "
                "line break",
                text_line_number(text, end));
}

static bool read_documents(Reading *reading, GError **error) {
    if (!check_ending(reading->text, error))
        return false;
    g_autoptr(YamlTree) tree = yaml_tree_parse(reading->text, error);
    if (!tree)
        return false;
    YAML_FOR_EACH (document, yaml_tree_root(tree)) {
        read_layout_1(reading, yaml_get(document, "models"));
        read_layout_2(reading, yaml_get(document, "precisions"));
        read_layout_3(reading, yaml_get(document, "performance_metrics"));
    }
    name_reports(reading);
    reports_mark_borrowed(reading->reports);
    return perf_check(yaml_tree_root(tree), error);
}

bool perf_read(Reading *reading, GError **error) {
    g_autoptr(GError) reason = NULL;
    if (read_documents(reading, &reason))
        return true;
    // A model card starts with YAML that may share a key with perf.yaml.
    bool is_card = reading_is_prose(reading) && !strstr(reading->text, "performance_metrics");
    return fail(error, is_card ? ERROR_FOREIGN : ERROR_BROKEN, "%s", reason->message);
}

// What follows "key:" at the start of `line`, or NULL.
static const char *after_key(const char *line) {
    line += strspn(line, " \"'");
    const char *end = line;
    while (g_ascii_isalnum(*end) || *end == '_')
        end++;
    const char *colon = end + strspn(end, " \"'");
    return end > line && *colon == ':' ? colon + 1 : NULL;
}

bool perf_recognise(const char *text) {
    static const char *const marks[] = {"supported_devices", "supported_chipsets",
                                        "performance_metrics", "precisions"};
    const char *first = text_skip_spaces(text);
    while (*first == '#' || *first == '%' || g_str_has_prefix(first, "---"))
        first = text_skip_spaces(first + strcspn(first, "\r\n"));
    for (size_t i = 0; after_key(first) && i < G_N_ELEMENTS(marks); i++) {
        const char *mark = strstr(first, marks[i]);
        if (mark && after_key(mark))
            return true;
    }
    return false;
}
