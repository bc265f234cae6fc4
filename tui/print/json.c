// Each item of a top-level list is built, printed on its own line and freed, to bound the memory.
#include "tui/print/json_report.h"
#include "tui/print/layer_groups.h"
#include "tui/print/print.h"
#include "tui/style/glyph.h"
#include "tui/view/models.h"

typedef cJSON *(*Convert)(const Result *result, gconstpointer item);

// cJSON escapes only what JSON requires; a terminal obeys more than that.
static void add_value(GString *out, cJSON *value) {
    char *text = cJSON_PrintUnformatted(value);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character >= 0x7F && character <= 0xFFFF && glyph_is_control(character))
            g_string_append_printf(out, "\\u%04x", character);
        else if (character < 0x80)
            g_string_append_c(out, *at);
        else
            g_string_append_unichar(out, character);
    }
    cJSON_free(text);
    cJSON_Delete(value);
}

static void add_member(GString *out, const char *key, cJSON *value) {
    g_string_append_printf(out, ",\n\"%s\": ", key);
    add_value(out, value);
}

static void add_list(GString *out, const Result *result, const char *key, const GPtrArray *items,
                     Convert convert) {
    g_string_append_printf(out, ",\n\"%s\": [", key);
    for (guint i = 0; i < items->len; i++) {
        g_string_append(out, i ? ",\n" : "\n");
        add_value(out, convert(result, items->pdata[i]));
    }
    g_string_append(out, items->len ? "\n]" : "]");
}

static cJSON *add_object_to(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static cJSON *brief_report(const Result *result, gconstpointer report) {
    (void)result;
    return json_of_report(report, false);
}

static cJSON *whole_report(const Result *result, gconstpointer item) {
    const Report *report = item;
    cJSON *object = json_of_report(report, true);
    if (result->mine_us > 0)
        cJSON_AddItemToObject(object, "mine",
                              json_of_mine(report, result->mine_us, result->collection->reports));
    g_autoptr(CostTree) tree = result->layers && report->details->layers->len
                                   ? cost_tree_of(report, *result->layers)
                                   : NULL;
    if (result->layers)
        json_put_layer_groups(object, tree);
    return object;
}

static void put_causes(cJSON *object, const GArray *causes) {
    cJSON *list = cJSON_AddArrayToObject(object, "causes");
    FOR_EACH (const Cause, cause, causes) {
        cJSON *item = add_object_to(list);
        json_put_text(item, "kind", CAUSE_NAMES[cause->kind]);
        json_put_text(item, "message", cause->message);
    }
}

static cJSON *json_of_side(FigureKind kind, Range figure, const char *text) {
    if (!text || kind == FIGURE_NONE)
        return json_of_text(text);
    return kind == FIGURE_TIME || kind == FIGURE_NUMBER ? cJSON_CreateNumber(figure.high)
                                                        : json_of_range(figure);
}

static void put_changes(cJSON *object, const Pair *pair) {
    g_autoptr(Differences) differences = differences_new(pair->a, pair->b);
    cJSON *changes = cJSON_AddArrayToObject(object, "changes");
    FOR_EACH (const Difference, difference, differences->items) {
        if (difference->kind == CHANGE_NONE)
            continue;
        cJSON *item = add_object_to(changes);
        json_put_text(item, "section", SECTION_NAMES[difference->section]);
        json_put_text(item, "key", difference->key);
        json_put_text(item, "kind", CHANGE_NAMES[difference->kind]);
        cJSON_AddItemToObject(
            item, "a", json_of_side(difference->figure, difference->a_figure, difference->a));
        cJSON_AddItemToObject(
            item, "b", json_of_side(difference->figure, difference->b_figure, difference->b));
    }
}

static void put_layers(cJSON *object, const Pair *pair) {
    cJSON *layers = cJSON_AddArrayToObject(object, "layers");
    if (!pair->a->details->layers->len || !pair->b->details->layers->len)
        return;
    g_autoptr(GArray) aligned =
        layers_align(pair->a->details->layers, pair->b->details->layers).pairs;
    FOR_EACH (const LayerPair, sides, aligned) {
        cJSON *item = add_object_to(layers);
        cJSON_AddItemToObject(item, "a", json_of_layer(sides->a));
        cJSON_AddItemToObject(item, "b", json_of_layer(sides->b));
    }
}

static void put_repeats(cJSON *object, const char *key, const Measurement *measurement) {
    const GArray *repeats = measurement->repeats;
    const double *time = &measurement->timing.time.value;
    cJSON_AddItemToObject(
        object, key,
        repeats ? cJSON_CreateDoubleArray((const double *)(void *)repeats->data, (int)repeats->len)
                : cJSON_CreateDoubleArray(time, known(*time)));
}

static cJSON *json_of_pair(const Result *result, gconstpointer item) {
    const Pair *pair = item;
    cJSON *object = cJSON_CreateObject();
    json_put_text(object, "verdict", VERDICT_NAMES[pair->judgement.verdict]);
    cJSON_AddNumberToObject(object, "time_ratio", pair->judgement.ratio);
    json_put_text(object, "matched_by", pair->matched_by);
    cJSON *repeats = cJSON_AddObjectToObject(object, "repeats");
    put_repeats(repeats, "a", &pair->before);
    put_repeats(repeats, "b", &pair->after);
    put_causes(object, pair->causes);
    put_changes(object, pair);
    cJSON_AddItemToObject(object, "a", json_of_report(pair->a, false));
    cJSON_AddItemToObject(object, "b", json_of_report(pair->b, false));
    put_layers(object, pair);
    g_autoptr(CostTree) tree = result->layers && pair_layers(pair)
                                   ? layer_diff_tree(pair_layers(pair), *result->layers)
                                   : NULL;
    if (result->layers)
        json_put_layer_groups(object, tree);
    return object;
}

static void put_point(cJSON *object, const Point *point) {
    const Revision *revision = point_revision(point);
    json_put_text(object, "commit", revision->id);
    json_put_text(object, "tag", revision->tag);
    Label date = point_date(point);
    json_put_text(object, "date", *date.text ? date.text : NULL);
    put_repeats(object, "repeats", point);
    json_put_text(object, "path", point_version(point)->path);
    json_put_text(object, "job_id", point->report->job_id);
    json_put_text(object, "status", STATUS_NAMES[point->report->status]);
    cJSON_AddBoolToObject(object, "suspect", point->report->suspect);
    cJSON_AddNumberToObject(object, "time_us",
                            point->timing.per_token ? (double)NAN : point->timing.time.value);
    cJSON_AddNumberToObject(object, "token_time_us",
                            point->timing.per_token ? point->timing.time.value : (double)NAN);
    cJSON *metrics = cJSON_AddArrayToObject(object, "accuracy");
    FOR_EACH (const Accuracy, accuracy, point->report->accuracy) {
        cJSON *item = add_object_to(metrics);
        json_put_text(item, "metric", accuracy->metric);
        json_put_text(item, "unit", accuracy->unit);
        cJSON_AddNumberToObject(item, "value", accuracy->value);
    }
}

static void put_event(cJSON *object, const Series *series, const Event *event) {
    const Point *point = series_point(series, event->at);
    g_autoptr(GArray) causes = series_causes(series, event->before, event->at);
    json_put_text(object, "kind", EVENT_NAMES[event->kind]);
    json_put_text(object, "job_id", point->report->job_id);
    json_put_text(object, "commit", point_revision(point)->id);
    cJSON_AddNumberToObject(object, "ratio", event->ratio);
    put_causes(object, causes);
}

static cJSON *json_of_series(const Result *result, gconstpointer item) {
    (void)result;
    const Series *series = item;
    const Configuration *config = &series->latest->report->config;
    cJSON *object = cJSON_CreateObject();
    json_put_text(object, "name", config->name);
    json_put_text(object, "component", config->component);
    json_put_text(object, "precision", config->precision);
    json_put_text(object, "device", config->device);
    json_put_text(object, "runtime", config->runtime);
    json_put_text(object, "compute_unit", config->compute_unit);
    json_put_fields(object, series->latest->report);
    cJSON_AddNumberToObject(object, "context_length",
                            config->context_length ? config->context_length : (double)NAN);
    cJSON_AddNumberToObject(object, "drift_ratio", series->trend.drift);
    cJSON_AddBoolToObject(object, "unstable", series->trend.unstable);
    cJSON_AddBoolToObject(object, "ended", series->standing == STANDING_ENDED);
    cJSON *points = cJSON_AddArrayToObject(object, "points");
    FOR_EACH (const Point, point, series->points)
        put_point(add_object_to(points), point);
    cJSON *events = cJSON_AddArrayToObject(object, "events");
    FOR_EACH (const Event, event, series->trend.events)
        put_event(add_object_to(events), series, event);
    return object;
}

static cJSON *json_of_incident(const Result *result, gconstpointer item) {
    enum { MOST_SUSPECTS = 20 };
    static const char *const KEYS[FACET_COUNT] = {"version", "name",    "component",
                                                  "device",  "runtime", "precision"};
    const Incident *incident = item;
    cJSON *object = cJSON_CreateObject();
    json_put_text(object, "kind", INCIDENT_NAMES[incident->kind]);
    cJSON *scope = cJSON_AddObjectToObject(object, "scope");
    for (Facet facet = 0; facet < FACET_COUNT; facet++)
        json_put_text(scope, KEYS[facet], incident->scope[facet]);
    cJSON_AddNumberToObject(object, "jobs", incident->jobs->len);
    cJSON_AddNumberToObject(object, "of", incident->of);
    cJSON_AddNumberToObject(object, "ratio", incident->ratio);
    cJSON_AddNumberToObject(object, "accuracy_loss", incident->loss);
    json_put_text(object, "commit", incident->revision ? incident->revision->id : NULL);
    put_causes(object, incident_causes(incident));
    g_autoptr(GArray) suspects = incident_suspects(result->incidents, incident);
    cJSON *list = cJSON_AddArrayToObject(object, "suspects");
    for (guint i = 0; i < MIN(suspects->len, MOST_SUSPECTS); i++) {
        const PastCommit *commit = g_array_index(suspects, Suspect, i).commit;
        cJSON *suspect = add_object_to(list);
        json_put_text(suspect, "commit", commit->id.hex);
        json_put_text(suspect, "subject", commit->subject);
    }
    return object;
}

static void add_incidents(GString *out, const Result *result) {
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    FOR_EACH_PTR (Incident, incident, result->incidents->all)
        if (!incident->is_rest)
            g_ptr_array_add(named, incident);
    add_list(out, result, "incidents", named, json_of_incident);
}

static cJSON *json_of_model(const Result *result, gconstpointer item) {
    (void)result;
    const Model *model = item;
    cJSON *object = cJSON_CreateObject();
    json_put_text(object, "name", model->name);
    cJSON_AddNumberToObject(object, "series", model->series);
    cJSON_AddNumberToObject(object, "jobs", model->jobs);
    cJSON_AddNumberToObject(object, "failed", model->failed);
    cJSON_AddNumberToObject(object, "slower", model->slower);
    cJSON_AddNumberToObject(object, "best_us", model->best.value);
    cJSON_AddNumberToObject(object, "worst_us", model->worst.value);
    return object;
}

static void add_lineup(GString *out, const Lineup *lineup) {
    cJSON *columns = cJSON_CreateArray(), *differences = cJSON_CreateArray();
    for (guint i = 0; i < lineup->columns->len; i++) {
        cJSON *column = add_object_to(columns);
        json_put_text(column, "title", lineup->titles->pdata[i]);
        cJSON_AddNumberToObject(column, "time_ratio", lineup_judge(lineup, i).ratio);
        cJSON_AddItemToObject(column, "report",
                              json_of_report(lineup_column(lineup, i)->report, false));
    }
    FOR_EACH (const LineupRow, row, lineup->rows) {
        if (!row->differs)
            continue;
        cJSON *item = add_object_to(differences);
        json_put_text(item, "section", SECTION_NAMES[row->section]);
        json_put_text(item, "key", row->key);
        cJSON *values = cJSON_AddArrayToObject(item, "values");
        for (guint i = 0; i < lineup->columns->len; i++)
            cJSON_AddItemToArray(values, known(row->figures[i])
                                             ? cJSON_CreateNumber(row->figures[i])
                                             : json_of_text(row->texts[i]));
    }
    add_member(out, "columns", columns);
    add_member(out, "differences", differences);
}

static cJSON *json_of_gate(const Gate *outcome) {
    if (!outcome)
        return cJSON_CreateNull();
    const GPtrArray *failures = outcome->failures;
    cJSON *gate = cJSON_CreateObject();
    cJSON_AddBoolToObject(gate, "passed", failures->len == 0);
    cJSON *list = cJSON_AddArrayToObject(gate, "failures");
    FOR_EACH_PTR (const char, failure, failures)
        cJSON_AddItemToArray(list, json_of_text(failure));
    list = cJSON_AddArrayToObject(gate, "notes");
    FOR_EACH_PTR (const char, text, outcome->notes)
        cJSON_AddItemToArray(list, json_of_text(text));
    if (outcome->compares)
        cJSON_AddNumberToObject(gate, "reruns", outcome->reruns);
    cJSON *arrivals = cJSON_AddObjectToObject(gate, "arrivals");
    for (ArrivalKind kind = 0; kind < ARRIVAL_KIND_COUNT; kind++)
        cJSON_AddNumberToObject(arrivals, ARRIVAL_NAMES[kind], outcome->arrivals[kind]);
    return gate;
}

static cJSON *json_of_problems(const GArray *problems) {
    cJSON *list = cJSON_CreateArray();
    FOR_EACH (const Problem, problem, problems) {
        cJSON *item = add_object_to(list);
        json_put_text(item, "path", problem->path);
        json_put_text(item, "message", problem->message);
    }
    return list;
}

void print_json(GString *out, const Result *result, const Paper *paper) {
    (void)paper;
    g_string_append(out, "{\n\"schema\": 1");
    add_member(out, "problems", json_of_problems(result->problems));
    if (result->kind != RESULT_SHOW && result->kind != RESULT_COMPARE)
        add_member(out, "gate", json_of_gate(result->gate));
    if (result->incidents)
        add_incidents(out, result);
    if (result->kind == RESULT_DIFF) {
        const Pairing *pairing = result->comparison->pairing;
        g_autoptr(GPtrArray) pairs = result_pairs(result);
        add_list(out, result, "pairs", pairs, json_of_pair);
        add_list(out, result, "only_a", pairing->only_a, brief_report);
        add_list(out, result, "only_b", pairing->only_b, brief_report);
        add_list(out, result, "candidates", pairing->candidates, brief_report);
    } else if (result->kind == RESULT_OVERVIEW) {
        g_autoptr(GPtrArray) models = models_in_order(result->models);
        add_list(out, result, "models", models, json_of_model);
    } else if (result->kind == RESULT_COMPARE) {
        add_lineup(out, result->lineup);
    } else if (result->kind == RESULT_LOG) {
        add_list(out, result, "series", result->series, json_of_series);
    } else {
        add_list(out, result, "reports", result->reports,
                 result->kind == RESULT_SHOW ? whole_report : brief_report);
    }
    g_string_append(out, "\n}\n");
}
