#include "tui/print/json_report.h"

#include "core/base/each.h"
#include "core/compare/mine.h"
#include "core/job/join.h"
#include "core/layers/finding.h"
#include "core/report/property.h"

cJSON *json_of_text(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? cJSON_CreateString(valid) : cJSON_CreateNull();
}

void json_put_text(cJSON *object, const char *key, const char *text) {
    cJSON_AddItemToObject(object, key, json_of_text(text));
}

cJSON *json_of_range(Range range) {
    return known(range.high) ? cJSON_CreateDoubleArray((const double[]){range.low, range.high}, 2)
                             : cJSON_CreateNull();
}

cJSON *json_of_layer(const Layer *layer) {
    if (!layer)
        return cJSON_CreateNull();
    cJSON *object = cJSON_CreateObject();
    json_put_text(object, "name", layer->name);
    json_put_text(object, "type", layer->type);
    json_put_text(object, "unit", layer->unit);
    cJSON_AddNumberToObject(object, "time_us", layer->time);
    cJSON_AddNumberToObject(object, "cycles", layer->cycles);
    return object;
}

static cJSON *json_of_source(const Report *report) {
    cJSON *source = cJSON_CreateObject();
    json_put_text(source, "path", report->path);
    json_put_text(source, "format", FORMATS[report->format].name);
    return source;
}

static void put_origins(cJSON *object, const Report *report) {
    cJSON *origins = cJSON_AddObjectToObject(object, "origins");
    FOR_EACH_PROPERTY (property) {
        if (!property_is_known(report, property))
            continue;
        Origin origin = report_origin(report, property);
        cJSON *item = cJSON_AddObjectToObject(origins, PROPERTIES[property].key);
        json_put_text(item, "path", origin.path);
        json_put_text(item, "at", origin.at);
        json_put_text(item, "how", origin_manner(origin));
        // A page is one record, however a browser or an editor has broken it into lines.
        guint line = report->format == FORMAT_PAGE && g_str_equal(origin.path, report->path)
                         ? report->line
                         : origin.line;
        cJSON_AddNumberToObject(item, "line", line ? line : (double)NAN);
    }
}

static void put_configuration(cJSON *object, const Report *report) {
    cJSON_AddItemToObject(object, "source", json_of_source(report));
    cJSON *list = cJSON_AddArrayToObject(object, "sources");
    g_autoptr(GPtrArray) sources = report_sources(report);
    FOR_EACH_PTR (const Report, source, sources)
        cJSON_AddItemToArray(list, json_of_source(source));
    json_put_text(object, "job_id", report->job_id);
    cJSON_AddBoolToObject(object, "job_id_inferred", report_infers(report, PROPERTY_JOB));
    json_put_text(object, "name", report->config.name);
    cJSON_AddBoolToObject(object, "name_from_path", report_infers(report, PROPERTY_NAME));
    json_put_text(object, "component", report->config.component);
    cJSON_AddBoolToObject(object, "only_component", report->config.only_component);
    json_put_text(object, "precision", report->config.precision);
    cJSON_AddBoolToObject(object, "precision_inferred", report_infers(report, PROPERTY_PRECISION));
    json_put_text(object, "runtime", report->config.runtime);
    cJSON_AddBoolToObject(object, "runtime_inferred", report_infers(report, PROPERTY_RUNTIME));
    json_put_text(object, "status", STATUS_NAMES[report->status]);
    json_put_text(object, "failure", report->failure);
    cJSON_AddBoolToObject(object, "suspect", report->suspect);
    cJSON *device = cJSON_AddObjectToObject(object, "device");
    json_put_text(device, "name", report->config.device);
    cJSON_AddBoolToObject(device, "inferred", report_infers(report, PROPERTY_DEVICE));
    json_put_text(device, "os", report->os);
    json_put_text(device, "chipset", report->chipset);
    json_put_text(device, "measured_on", report->measured_on);
    json_put_text(object, "creator", report->details->creator);
    json_put_text(object, "completed", report->completed);
    json_put_text(object, "target_model", report->details->target_model);
    json_put_text(object, "options", report->details->options);
}

static cJSON *json_of_input(const Input *input) {
    cJSON *object = cJSON_CreateObject();
    json_put_text(object, "name", input->name);
    json_put_text(object, "dtype", input->dtype);
    cJSON *shape = cJSON_AddArrayToObject(object, "shape");
    g_auto(GStrv) dimensions = g_strsplit(input->shape, ",", -1);
    for (char **dimension = dimensions; *dimension; dimension++) {
        char *end = NULL;
        double size = g_ascii_strtod(*dimension, &end);
        cJSON_AddItemToArray(shape,
                             cJSON_CreateNumber(end > *dimension && !*end ? size : (double)NAN));
    }
    return object;
}

static void put_figures(cJSON *object, const Report *report) {
    cJSON *units = cJSON_AddObjectToObject(object, "compute_units");
    for (Unit unit = 0; unit < UNIT_COUNT; unit++)
        if (report->placement.on[unit])
            cJSON_AddNumberToObject(units, UNIT_NAMES[unit], report->placement.on[unit]);
    cJSON *stages = cJSON_AddObjectToObject(object, "stages");
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++) {
        const Stage *stage = report_stage(report, kind);
        if (!stage_reported(stage) &&
            !(kind == STAGE_INFERENCE &&
              (known(report->details->median.value) || known(report->details->mean.value) ||
               known(report->details->p95.value))))
            continue;
        cJSON *figures = cJSON_AddObjectToObject(stages, STAGE_KEYS[kind]);
        cJSON_AddNumberToObject(figures, "time_us", stage->time.value);
        cJSON_AddNumberToObject(figures, "time_rounding_us",
                                known(stage->time.value) ? stage->time.rounding : (double)NAN);
        cJSON_AddItemToObject(figures, "memory_bytes", json_of_range(stage->memory));
        cJSON_AddNumberToObject(figures, "memory_rounding_bytes",
                                known(stage->memory.high) ? stage->memory.rounding : (double)NAN);
        cJSON_AddNumberToObject(figures, "peak_memory_bytes", stage->peak_bytes);
        if (kind != STAGE_INFERENCE)
            continue;
        json_put_text(figures, "statistic", STATISTIC_NAMES[report->statistic]);
        cJSON_AddNumberToObject(figures, "median_us", report->details->median.value);
        cJSON_AddNumberToObject(figures, "mean_us", report->details->mean.value);
        cJSON_AddNumberToObject(figures, "p95_us", report->details->p95.value);
    }
    cJSON *llm = cJSON_AddObjectToObject(object, "llm");
    if (known(report->tokens_per_second) || known(report->details->first_token.high) ||
        report->config.context_length || known(report->details->prefill_rate) ||
        report->config.compute_unit) {
        json_put_text(llm, "compute_unit", report->config.compute_unit);
        cJSON_AddNumberToObject(llm, "prefill_tokens_per_second", report->details->prefill_rate);
        cJSON_AddNumberToObject(llm, "tokens_per_second", report->tokens_per_second);
        cJSON_AddItemToObject(llm, "time_to_first_token_us",
                              json_of_range(report->details->first_token));
        cJSON_AddNumberToObject(llm, "context_length",
                                report->config.context_length ? report->config.context_length
                                                              : (double)NAN);
    }
}

static void put_lists(cJSON *object, const Report *report) {
    cJSON *metrics = cJSON_AddArrayToObject(object, "accuracy");
    FOR_EACH (const Accuracy, accuracy, report->accuracy) {
        cJSON *item = cJSON_CreateObject();
        json_put_text(item, "metric", accuracy->metric);
        json_put_text(item, "unit", accuracy->unit);
        cJSON_AddNumberToObject(item, "value", accuracy->value);
        cJSON_AddNumberToObject(item, "reference", accuracy->reference);
        json_put_text(item, "device", accuracy->device);
        if (accuracy->direction)
            cJSON_AddBoolToObject(item, "higher_is_better", accuracy->direction > 0);
        cJSON_AddItemToArray(metrics, item);
    }
    cJSON *inputs = cJSON_AddArrayToObject(object, "inputs");
    FOR_EACH (const Input, input, report->details->inputs)
        cJSON_AddItemToArray(inputs, json_of_input(input));
    cJSON *versions = cJSON_AddObjectToObject(object, "versions");
    FOR_EACH (const Fact, version, report->versions)
        json_put_text(versions, version->key, text_or(version->value, ""));
    cJSON *tables = cJSON_AddObjectToObject(object, "runtime_options");
    FOR_EACH (const Fact, setting, report->details->settings) {
        cJSON *table = cJSON_GetObjectItemCaseSensitive(tables, setting->heading);
        json_put_text(table ? table : cJSON_AddObjectToObject(tables, setting->heading),
                      setting->key, text_or(setting->value, ""));
    }
    cJSON *stray = cJSON_AddArrayToObject(object, "unrecognised_text");
    FOR_EACH (const char *const, text, report->details->stray)
        cJSON_AddItemToArray(stray, json_of_text(*text));
    cJSON *warnings = cJSON_AddArrayToObject(object, "warnings");
    FOR_EACH (const Warning, warning, report->warnings) {
        cJSON *item = cJSON_CreateObject();
        json_put_text(item, "code", warning->code);
        json_put_text(item, "message", warning->message);
        cJSON_AddItemToArray(warnings, item);
    }
}

static void put_log(cJSON *object, const Report *report) {
    cJSON *refused = cJSON_AddArrayToObject(object, "refused");
    FOR_EACH (const Refusal, refusal, report->details->refused) {
        cJSON *item = cJSON_CreateObject();
        json_put_text(item, "name", refusal->name);
        json_put_text(item, "op", refusal->op);
        json_put_text(item, "reason", refusal->reason);
        cJSON_AddItemToArray(refused, item);
    }
    cJSON *messages = report->has_log ? cJSON_CreateArray() : cJSON_CreateNull();
    cJSON_AddItemToObject(object, "log_messages", messages);
    FOR_EACH (const LogMessage, message, report->details->messages) {
        cJSON *item = cJSON_CreateObject();
        json_put_text(item, "level", message->is_error ? "error" : "warning");
        json_put_text(item, "text", message->text);
        cJSON_AddNumberToObject(item, "count", message->count);
        cJSON_AddItemToArray(messages, item);
    }
}

void json_put_fields(cJSON *object, const Report *report) {
    g_autoptr(GArray) all = report_all_fields(report);
    cJSON *fields = cJSON_AddObjectToObject(object, "fields"),
          *uses = cJSON_AddObjectToObject(object, "field_uses");
    FOR_EACH (const Field, field, all)
        json_put_text(fields, field->key, field->value);
    FOR_EACH (const Field, field, report->fields)
        json_put_text(uses, field->key, field->use);
}

static void put_quotes(cJSON *object, const Report *report) {
    cJSON *list = cJSON_AddArrayToObject(object, "quotes");
    for (guint i = 0; report->details->quotes && i < report->details->quotes->len; i++) {
        const Report *quote = report->details->quotes->pdata[i];
        cJSON *item = cJSON_CreateObject();
        json_put_text(item, "path", quote->path);
        cJSON_AddNumberToObject(item, "line", quote->line);
        cJSON_AddItemToArray(list, item);
    }
}

static void put_findings(cJSON *object, const Report *report) {
    g_autoptr(GArray) findings = findings_of(report);
    cJSON *list = cJSON_AddArrayToObject(object, "findings");
    FOR_EACH (const Finding, finding, findings) {
        g_autofree char *message = g_strdup_printf("%s. %s", finding->evidence, finding->advice);
        cJSON *item = cJSON_CreateObject();
        json_put_text(item, "kind", finding->kind);
        json_put_text(item, "message", message);
        cJSON_AddNumberToObject(item, "share", finding->share);
        cJSON_AddItemToArray(list, item);
    }
}

cJSON *json_of_mine(const Report *report, double time, const GPtrArray *others) {
    g_auto(Mine) mine = mine_explain(report, time, others);
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "time_us", mine.time);
    cJSON_AddNumberToObject(object, "ratio", mine.ratio);
    cJSON *list = cJSON_AddArrayToObject(object, "explanations");
    FOR_EACH (const Explanation, explanation, mine.explanations) {
        g_autofree char *message =
            g_strdup_printf("%s. %s", explanation->evidence, explanation->advice);
        cJSON *item = cJSON_CreateObject();
        json_put_text(item, "kind", explanation->kind);
        json_put_text(item, "message", message);
        cJSON_AddItemToArray(list, item);
    }
    return object;
}

cJSON *json_of_report(const Report *report, bool whole) {
    cJSON *object = cJSON_CreateObject();
    put_configuration(object, report);
    put_figures(object, report);
    put_lists(object, report);
    put_log(object, report);
    json_put_fields(object, report);
    put_quotes(object, report);
    if (!whole)
        return object;
    put_origins(object, report);
    put_findings(object, report);
    cJSON *layers = cJSON_AddArrayToObject(object, "layers");
    FOR_EACH (const Layer, layer, report->details->layers)
        cJSON_AddItemToArray(layers, json_of_layer(layer));
    cJSON *samples = cJSON_AddArrayToObject(object, "samples_us");
    FOR_EACH (const double, time, report->details->samples)
        cJSON_AddItemToArray(samples, cJSON_CreateNumber(*time));
    return object;
}
