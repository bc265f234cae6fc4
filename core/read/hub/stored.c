// hubdiff's own JSON, as `show`, `list` and `diff` print it.
#include "core/read/hub/hub.h"
#include "core/read/naming.h"
#include "core/report/accuracy.h"
#include "core/report/field.h"
#include "core/report/plausibility.h"

enum { NEWEST_SCHEMA = 1 };

static const char *keep(Report *report, const cJSON *object, const char *key) {
    return report_keep(report, json_text(json_get(object, key)));
}

static double number_or_zero(const cJSON *object, const char *key) {
    double number = json_number(json_get(object, key));
    return number > 0 && isfinite(number) ? number : 0;
}

static void read_configuration(Report *report, const cJSON *object) {
    const cJSON *device = json_get(object, "device");
    report->config = (Configuration){
        .name = keep(report, object, "name"),
        .component = keep(report, object, "component"),
        .precision = keep(report, object, "precision"),
        .device = keep(report, device, "name"),
        .runtime = keep(report, object, "runtime"),
        .context_length = report_vet_count(
            report, json_number(json_get(json_get(object, "llm"), "context_length"))),
        .compute_unit = keep(report, json_get(object, "llm"), "compute_unit"),
        .only_component = cJSON_IsTrue(json_get(object, "only_component")),
    };
    report->config.nameless =
        !name_is_usable(report->config.name) || strstr(report->config.name, PLACE_MARK);
    report->is_named = true;
    const cJSON *const marks[] = {[PROPERTY_NAME] = json_get(object, "name_from_path"),
                                  [PROPERTY_PRECISION] = json_get(object, "precision_inferred"),
                                  [PROPERTY_DEVICE] = json_get(device, "inferred"),
                                  [PROPERTY_RUNTIME] = json_get(object, "runtime_inferred"),
                                  [PROPERTY_JOB] = json_get(object, "job_id_inferred")};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        report->details->ranks[i] = cJSON_IsTrue(marks[i]) ? RANK_INFERRED : 0;
    report->failure = keep(report, object, "failure");
    // Before the key existed, only a page that contradicted itself had this warning.
    const cJSON *suspect = json_get(object, "suspect");
    report->suspect =
        suspect ? cJSON_IsTrue(suspect) : report_warning(report, WARNING_CONFLICT) != NULL;
    report->job_id = keep(report, object, "job_id");
    report->os = keep(report, device, "os");
    report->chipset = keep(report, device, "chipset");
    report->measured_on = keep(report, device, "measured_on");
    report->details->creator = keep(report, object, "creator");
    report->completed = keep(report, object, "completed");
    report->details->options = keep(report, object, "options");
    report->details->target_model = keep(report, object, "target_model");
    report->status = status_from_text(json_text(json_get(object, "status")));
}

static void read_figures(Report *report, const cJSON *object) {
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++) {
        const cJSON *stored = json_get(json_get(object, "stages"), STAGE_KEYS[kind]);
        Stage *stage = report_stage(report, kind);
        stage->time.value = json_number(json_get(stored, "time_us"));
        stage->time.rounding = number_or_zero(stored, "time_rounding_us");
        stage->memory = profile_range(report, json_get(stored, "memory_bytes"));
        stage->memory.rounding = number_or_zero(stored, "memory_rounding_bytes");
        stage->peak_bytes = json_number(json_get(stored, "peak_memory_bytes"));
    }
    const cJSON *inference = json_get(json_get(object, "stages"), STAGE_KEYS[STAGE_INFERENCE]);
    const cJSON *statistic = json_get(inference, "statistic");
    if (statistic)
        report->statistic =
            name_index(STATISTIC_NAMES, STATISTIC_COUNT, json_text(statistic)) % STATISTIC_COUNT;
    report->details->median.value = json_number(json_get(inference, "median_us"));
    report->details->mean.value = json_number(json_get(inference, "mean_us"));
    report->details->p95.value = json_number(json_get(inference, "p95_us"));
    double counts[UNIT_COUNT];
    for (Unit unit = 0; unit < UNIT_COUNT; unit++)
        counts[unit] = json_number(json_get(json_get(object, "compute_units"), UNIT_NAMES[unit]));
    report_set_placement(report, counts);
    const cJSON *llm = json_get(object, "llm");
    report->tokens_per_second = json_number(json_get(llm, "tokens_per_second"));
    report->details->prefill_rate = json_number(json_get(llm, "prefill_tokens_per_second"));
    report->details->first_token = profile_range(report, json_get(llm, "time_to_first_token_us"));
    profile_read_samples(report, json_get(object, "samples_us"));
    profile_read_layers(report, json_get(object, "layers"),
                        (const char *const[]){"unit", "time_us", "cycles"});
}

static void read_inputs(Report *report, const cJSON *inputs) {
    const cJSON *input = NULL, *dimension = NULL;
    cJSON_ArrayForEach (input, inputs) {
        g_autoptr(GString) shape = g_string_new(NULL);
        const cJSON *dimensions = json_get(input, "shape");
        cJSON_ArrayForEach (dimension, dimensions) {
            double size = json_number(dimension);
            g_string_append(shape, shape->len ? "," : "");
            if (isfinite(size))
                g_string_append_printf(shape, "%.0f", size);
            else
                g_string_append_c(shape, '?');
        }
        REPORT_ADD(report->details->inputs, Input, text_or(keep(report, input, "name"), "?"),
                   text_or(keep(report, input, "dtype"), "?"),
                   text_or(report_keep(report, shape->str), ""));
    }
}

static void read_accuracy(Report *report, const cJSON *list) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list) {
        double value = json_number(json_get(item, "value")),
               reference = json_number(json_get(item, "reference"));
        if (!isfinite(value) || report->accuracy->len >= LIMIT_FACTS)
            continue;
        const char *metric = text_or(keep(report, item, "metric"), "accuracy"),
                   *unit = keep(report, item, "unit");
        const cJSON *way = json_get(item, "higher_is_better");
        REPORT_ADD(report->accuracy, Accuracy, metric, unit, keep(report, item, "device"), value,
                   isfinite(reference) ? reference : (double)NAN,
                   cJSON_IsTrue(way) - cJSON_IsFalse(way), direction_from_name(metric, unit));
    }
}

static void read_facts(Report *report, const char *heading, const cJSON *object) {
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, object)
        if (!member->string || !cJSON_IsString(member) ||
            !report_add_fact(report, (Fact){heading, member->string, member->valuestring}))
            report_warn(report, WARNING_VALUE,
                        "an item of %s is left out: it is repeated or not text",
                        text_or(heading, "versions"));
}

static void read_log(Report *report, const cJSON *object) {
    const cJSON *item = NULL, *refused = json_get(object, "refused"),
                *messages = json_get(object, "log_messages");
    report->has_log = cJSON_IsArray(messages);
    cJSON_ArrayForEach (item, refused)
        REPORT_ADD(report->details->refused, Refusal, text_or(keep(report, item, "name"), "?"),
                   keep(report, item, "op"), keep(report, item, "reason"));
    cJSON_ArrayForEach (item, messages)
        REPORT_ADD(report->details->messages, LogMessage, text_or(keep(report, item, "text"), "?"),
                   report_vet_count(report, json_number(json_get(item, "count"))),
                   text_same(json_text(json_get(item, "level")), "error"));
}

static Format format_named(const char *name) {
    for (Format format = 0; format < FORMAT_COUNT; format++)
        if (text_same(FORMATS[format].name, name))
            return format;
    return FORMAT_PROFILE;
}

static void read_report(Reading *reading, const cJSON *object) {
    if (!cJSON_IsObject(object) || reading->reports->len > LIMIT_JOBS)
        return;
    Report *report = reading_add(
        reading, format_named(json_text(json_get(json_get(object, "source"), "format"))),
        json_line(object));
    const cJSON *item = NULL, *warnings = json_get(object, "warnings");
    cJSON_ArrayForEach (item, warnings)
        if (report->warnings->len < LIMIT_FACTS)
            report_warn(report, text_or(json_text(json_get(item, "code")), ""), "%s",
                        text_or(json_text(json_get(item, "message")), ""));
    read_configuration(report, object);
    read_figures(report, object);
    // A fetched job leaves the key out where AI Hub does not say.
    if (!cJSON_HasObjectItem(object, "precision"))
        report_offer(report, layers_infer_precision(report->details->layers),
                     (Origin){PROPERTY_PRECISION, RANK_INFERRED});
    const cJSON *fields = json_get(object, "fields");
    const cJSON *uses = json_get(object, "field_uses"); // only a record's own fields are in it
    cJSON_ArrayForEach (item, uses)
        if (item->string && json_text(json_get(fields, item->string)))
            report_add_field(report, item->string, json_text(json_get(fields, item->string)),
                             json_text(item));
    read_inputs(report, json_get(object, "inputs"));
    read_accuracy(report, json_get(object, "accuracy"));
    read_log(report, object);
    read_facts(report, NULL, json_get(object, "versions"));
    const cJSON *tables = json_get(object, "runtime_options");
    cJSON_ArrayForEach (item, tables)
        read_facts(report, item->string && *item->string ? item->string : "Table", item);
    const cJSON *stray = json_get(object, "unrecognised_text");
    cJSON_ArrayForEach (item, stray)
        if (json_text(item))
            REPORT_ADD(report->details->stray, const char *, report_keep(report, json_text(item)));
}

// People cut the output down with jq, so a list of reports with stages is enough.
bool stored_recognise(const cJSON *document) {
    if (!cJSON_IsNumber(json_get(document, "schema")))
        return false;
    const cJSON *reports = json_get(document, "reports");
    return (reports && json_get(reports->child, "stages")) ||
           (json_get(document, "problems") && (reports || json_get(document, "pairs")));
}

bool stored_read(Reading *reading, const cJSON *document, GError **error) {
    double schema = json_number(json_get(document, "schema"));
    if (schema > NEWEST_SCHEMA)
        return fail(error, ERROR_BROKEN, "schema %g is from a newer hubdiff; this one reads %d",
                    schema, NEWEST_SCHEMA);
    const cJSON *problems = json_get(document, "problems");
    if (problems && problems->child)
        reading_note(reading, PROBLEM_NOTE, 0, "it was saved with %s, starting with %s: %s",
                     format_noun((size_t)cJSON_GetArraySize(problems), "problem").text,
                     text_or(json_text(json_get(problems->child, "path")), "?"),
                     text_or(json_text(json_get(problems->child, "message")), "?"));
    const cJSON *item = NULL, *pairs = json_get(document, "pairs");
    cJSON_ArrayForEach (item, pairs) {
        read_report(reading, json_get(item, "a"));
        read_report(reading, json_get(item, "b"));
    }
    static const char *const lists[] = {"reports", "only_a", "only_b"};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        const cJSON *list = json_get(document, lists[i]);
        cJSON_ArrayForEach (item, list)
            read_report(reading, item);
    }
    return true;
}
