// One fact a line, with no alignment: as git's textconv, a change then touches only its own line.
#include "core/job/join.h"
#include "core/report/input.h"
#include "core/report/property.h"
#include "tui/view/layers.h"
#include "tui/view/report.h"
#include "tui/view/words.h"

static Line *add_label(Table *notes, const char *kind, const char *name) {
    Line *line = note(notes, 0);
    line_addf(line, ROLE_HEADER, "%s%s%s: ", kind, name ? " " : "", text_or(name, ""));
    return line;
}

static void add_text(Table *notes, const char *kind, const char *name, const char *text) {
    if (text)
        line_add(add_label(notes, kind, name), g_str_equal(kind, "Job") ? ROLE_JOB : ROLE_PLAIN,
                 text);
}

static void add_property(Table *notes, const char *label, const Report *report, Property property) {
    add_text(notes, label, report_infers(report, property) ? "(inferred)" : NULL,
             *(const char **)property_value(report, property));
}

static void add_configuration(Table *notes, const Report *report) {
    add_property(notes, "Name", report, PROPERTY_NAME);
    add_property(notes, "Component", report, PROPERTY_COMPONENT);
    add_property(notes, "Precision", report, PROPERTY_PRECISION);
    add_property(notes, "Runtime", report, PROPERTY_RUNTIME);
    add_property(notes, "Job", report, PROPERTY_JOB);
    add_text(notes, "Status", NULL, STATUS_NAMES[report->status]);
    add_property(notes, "Failure", report, PROPERTY_FAILURE);
    add_property(notes, "Compute unit", report, PROPERTY_COMPUTE_UNIT);
    add_property(notes, "Device", report, PROPERTY_DEVICE);
    add_text(notes, "Borrowed from", NULL, report->measured_on);
    add_property(notes, "OS", report, PROPERTY_OS);
    add_property(notes, "Chipset", report, PROPERTY_CHIPSET);
    add_property(notes, "Creator", report, PROPERTY_CREATOR);
    add_property(notes, "Completed", report, PROPERTY_DATE);
    add_property(notes, "Target model", report, PROPERTY_TARGET_MODEL);
    add_property(notes, "Options", report, PROPERTY_OPTIONS);
    FOR_EACH (const Field, field, report->fields)
        add_text(notes, "Field", field->key, field->value);
}

static void add_figures(Table *notes, const Report *report) {
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++) {
        const Stage *stage = report_stage(report, kind);
        if (known(stage->time.value))
            add_stage_time(add_label(notes, STAGE_TITLES[kind],
                                     kind == STAGE_INFERENCE && report_infers(report, PROPERTY_TIME)
                                         ? "time (inferred)"
                                         : "time"),
                           ROLE_PLAIN, report, kind);
        if (known(stage->memory.high))
            add_stage_memory(add_label(notes, STAGE_TITLES[kind], "memory"), ROLE_PLAIN, report,
                             kind);
        if (known(stage->peak_bytes))
            add_text(notes, STAGE_TITLES[kind], "peak memory",
                     format_bytes(stage->peak_bytes).text);
    }
    if (report->statistic != STATISTIC_BEST && known(report->inference.time.value))
        add_text(notes, "Statistic", NULL,
                 text_or(STATISTIC_NAMES[report->statistic], "not stated"));
    const struct {
        const char *name;
        Quantity time;
    } runs[] = {{"median", report->details->median},
                {"mean", report->details->mean},
                {"p95", report->details->p95}};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++)
        if (known(runs[i].time.value))
            add_text(notes, "Inference", runs[i].name, format_time(runs[i].time).text);
    FOR_EACH (const Accuracy, accuracy, report->accuracy)
        add_accuracy_in_full(add_label(notes, "Accuracy,", accuracy->metric), accuracy);
    if (known(report->details->prefill_rate))
        add_text(notes, "Prefill tokens a second", NULL,
                 label_printf("%.10g", report->details->prefill_rate).text);
    if (known(report->tokens_per_second))
        add_text(notes, "Tokens a second", NULL,
                 label_printf("%.10g", report->tokens_per_second).text);
    if (known(report->details->first_token.high))
        add_text(notes, "Time to first token", NULL,
                 format_time_range(report->details->first_token).text);
    if (report->config.context_length)
        add_text(notes, "Context length", NULL, format_count(report->config.context_length).text);
    for (Unit unit = 0; unit < UNIT_COUNT; unit++)
        if (report->placement.on[unit])
            add_text(notes, "Layers on the", UNIT_NAMES[unit],
                     label_printf("%u", report->placement.on[unit]).text);
}

static void add_layer(Table *notes, const Layer *layer) {
    g_autoptr(Line) facts = line_new();
    line_add_item(facts, ROLE_PLAIN, layer->type);
    line_add_item(facts, ROLE_PLAIN, layer->unit);
    if (layer->time > 0)
        line_add_item(facts, ROLE_PLAIN, format_cost(layer->time, MEASURE_TIME).text);
    if (layer->cycles > 0)
        line_add_item(facts, ROLE_PLAIN, label_printf("%.0f cycles", layer->cycles).text);
    line_append(add_label(notes, "Layer", layer->name), facts);
}

// Errors come first, since one of them is what ended a failed job.
static void add_log(Table *notes, const Report *report) {
    for (int errors = 1; errors >= 0; errors--)
        FOR_EACH (const LogMessage, message, report->details->messages) {
            if (message->is_error != errors)
                continue;
            Line *line = add_label(notes, "Log", errors ? "error" : "warning");
            if (message->count > 1)
                line_addf(line, ROLE_KEY, "%s× ", format_count(message->count).text);
            line_add(line, errors ? ROLE_SLOWER : ROLE_PLAIN, message->text);
        }
    FOR_EACH (const Refusal, refusal, report->details->refused) {
        Line *line = add_label(notes, "Refused", NULL);
        line_add(line, ROLE_PLAIN, refusal->name);
        line_add_item(line, ROLE_DIM, refusal->op);
        line_add_item(line, ROLE_WARNING, refusal->reason);
    }
}

Table *log_messages_view(const Report *report) {
    Table *notes = notes_new();
    line_add(notes->title, ROLE_TITLE, "Runtime log");
    line_add_item(notes->title, ROLE_JOB, report->job_id);
    add_log(notes, report);
    if (!notes->nodes->len)
        line_add(note(notes, 0), ROLE_PLAIN,
                 report->has_log ? "Its log has no warnings or errors."
                                 : "No log of this job was read; hubdiff fetch --logs saves it.");
    else if (report->status == STATUS_PASSED)
        line_add(note(notes, 0), ROLE_DIM, "The job passed. Healthy logs have such lines too.");
    return notes;
}

// Returns whether the file gave any.
static bool add_facts_from(Line *line, const Report *report, const char *path) {
    guint count = 0;
    FOR_EACH_PROPERTY (property) {
        Origin origin = report_origin(report, property);
        if (!property_is_known(report, property) || !g_str_equal(origin.path, path))
            continue;
        line_addf(line, ROLE_PLAIN, "%s%s", count++ ? ", " : "", PROPERTIES[property].title);
        if (origin.rank <= RANK_SETTINGS || origin.is_chosen)
            line_addf(line, ROLE_DIM, " (%s)", origin_manner(origin));
    }
    line_add(line, ROLE_DIM, count ? NULL : "nothing more");
    return count > 0;
}

void add_origins(Table *notes, const Report *report, bool brief) {
    g_autoptr(GPtrArray) sources = report_sources(report);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_PTR (const Report, source, sources) {
        if (sources->len == 1 || !g_hash_table_add(seen, (char *)source->path) ||
            (brief && source == sources->pdata[0]))
            continue;
        g_autoptr(Line) line = line_new();
        line_addf(line, brief ? ROLE_DIM : ROLE_HEADER, "From %s: ", source->path);
        if (add_facts_from(line, report, source->path) || !brief)
            line_append(brief ? table_add_unbroken(notes, 0, 0) : note(notes, 0), line);
    }
    for (guint i = 0; !brief && report->details->quotes && i < report->details->quotes->len; i++) {
        const Report *quote = report->details->quotes->pdata[i];
        line_addf(add_label(notes, "Quoted at", NULL), ROLE_PLAIN, "%s:%u", quote->path,
                  quote->line);
    }
}

Table *facts_view(const Report *report, bool with_path) {
    Table *notes = notes_new();
    g_autofree char *address = g_strdup_printf("%s:%u", report->path, MAX(report->line, 1));
    add_text(notes, "Path", NULL, with_path ? address : NULL);
    add_findings(notes, report, false);
    add_configuration(notes, report);
    FOR_EACH (const Warning, warning, report->warnings)
        line_add(add_label(notes, "Warning", NULL), ROLE_WARNING, warning->message);
    add_origins(notes, report, false);
    add_figures(notes, report);
    FOR_EACH (const Fact, version, report->versions)
        add_text(notes, "Version of", version->key, text_or(version->value, ""));
    FOR_EACH (const Fact, setting, report->details->settings)
        add_text(notes, setting->heading, setting->key, text_or(setting->value, ""));
    FOR_EACH (const Input, input, report->details->inputs) {
        g_autofree char *spec = input_spec(input);
        add_text(notes, "Input", input->name, spec);
    }
    add_log(notes, report);
    FOR_EACH (const Layer, layer, report->details->layers)
        add_layer(notes, layer);
    Line *runs = report->details->samples->len ? add_label(notes, "Runs in µs", NULL) : NULL;
    FOR_EACH (const double, time, report->details->samples)
        line_addf(runs, ROLE_PLAIN, "%.10g ", *time);
    FOR_EACH (const char *const, text, report->details->stray)
        add_text(notes, "Unrecognised", NULL, *text);
    FOR_EACH (const Node, node, notes->nodes)
        line_trim(cell(node->row, 0));
    return notes;
}
