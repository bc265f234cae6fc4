#include "tui/view/report.h"

#include "core/report/family.h"
#include "core/report/input.h"
#include "core/report/plausibility.h"
#include "core/report/runs.h"
#include "core/report/setting.h"
#include "tui/view/layers.h"
#include "tui/view/picture.h"
#include "tui/view/words.h"

Table *summary_view(const Report *report) {
    Table *notes = notes_new();
    Line *line = table_add_unbroken(notes, 0, 0);
    line_add_item(line, ROLE_JOB, report->job_id);
    if (report->status != STATUS_UNKNOWN)
        line_add_item(line, report->status == STATUS_FAILED ? ROLE_SLOWER : ROLE_PLAIN,
                      STATUS_NAMES[report->status]);
    line_add_item(line, ROLE_PLAIN, format_date(report->completed).text);
    line_add_item(line, ROLE_PLAIN, report->path);
    // Some formats give only the number of the OS.
    bool bare = report->os && g_ascii_isdigit(*report->os);
    line_add_item(line, ROLE_DIM, bare ? label_printf("OS %.20s", report->os).text : report->os);
    line_add_item(line, ROLE_DIM, report->chipset);
    if (report->failure)
        line_addf(note(notes, 0), ROLE_SLOWER, "Failed: %s", report->failure);
    if (report->measured_on)
        line_addf(note(notes, 0), ROLE_WARNING, "≈ Borrowed: this job ran on %s",
                  report->measured_on);
    FOR_EACH (const Accuracy, accuracy, report->accuracy) {
        line = note(notes, 0);
        line_addf(line, ROLE_DIM, "%s: ", accuracy->metric);
        add_accuracy_in_full(line, accuracy);
    }
    add_findings(notes, report, true);
    add_origins(notes, report, true);
    FOR_EACH (const Warning, warning, report->warnings)
        line_addf(note(notes, 0), ROLE_WARNING, "! %s", warning->message);
    return notes;
}

static void add_input(Table *table, Node node, const char *name, const Input *input, guint count) {
    node.key = key_add_text(KEY_START, name);
    Row *row = table_add_row(table, node);
    g_autofree char *spec = input_spec(input);
    put(row, 0, ROLE_PLAIN, name);
    put(row, 1, ROLE_PLAIN, spec);
    put(row, 2, ROLE_DIM, format_bytes(input_bytes(input) * count).text);
}

Table *inputs_view(const Report *report) {
    static const Column COLUMNS[] = {
        {.least = 16, .cut = CUT_MIDDLE}, {.least = 18}, {.right = true, .spare = 1}};
    Table *table = TABLE_NEW(COLUMNS);
    const Input *inputs = (const Input *)report->details->inputs->data;
    double bytes = inputs_bytes(report->details->inputs);
    line_addf(table->title, ROLE_TITLE, "Inputs · %s",
              format_noun(report->details->inputs->len, "tensor").text);
    line_add_item(table->title, ROLE_TITLE, known(bytes) ? format_bytes(bytes).text : NULL);
    g_autoptr(GArray) candidates = ARRAY_OF(FamilyCandidate);
    FOR_EACH (const Input, input, report->details->inputs)
        ARRAY_ADD(candidates, FamilyCandidate, input->name,
                  key_add_text(key_add_text(KEY_START, input->dtype), input->shape));
    g_autoptr(GPtrArray) families = families_fold(candidates);
    FOR_EACH_PTR (const Family, family, families) {
        guint count = family->members->len;
        if (count > 1)
            add_input(table, (Node){.folded = true}, family->label,
                      &inputs[g_array_index(family->members, guint, 0)], count);
        FOR_EACH (const guint, index, family->members)
            add_input(table, (Node){.depth = count > 1}, inputs[*index].name, &inputs[*index], 1);
    }
    return table;
}

void add_stage_time(Line *line, Role role, const Report *report, StageKind kind) {
    Stage likely;
    line_add(line, role, format_time(report_stage(report, kind)->time).text);
    if (report_likely_stage(report, kind, &likely) && known(likely.time.value))
        line_addf(line, ROLE_WARNING, " (likely %s)", format_time(likely.time).text);
}

void add_stage_memory(Line *line, Role role, const Report *report, StageKind kind) {
    Stage likely;
    line_add(line, role, format_memory(report_stage(report, kind)->memory).text);
    if (report_likely_stage(report, kind, &likely) && known(likely.memory.high))
        line_addf(line, ROLE_WARNING, " (likely %s)", format_memory(likely.memory).text);
}

static Row *add_labelled(Table *table, const char *label) {
    Row *row = table_add_row(table, (Node){.key = key_add_text(KEY_START, label)});
    put(row, 0, ROLE_PLAIN, label);
    return row;
}

// The likely figures get a row of their own, since a pane is too narrow for both.
static void add_stage(Table *table, const char *label, const Stage *stage, Role role) {
    Row *row = add_labelled(table, label);
    put(row, 1, role, format_time(stage->time).text);
    put(row, 2, role, known(stage->memory.high) ? format_memory(stage->memory).text : NULL);
}

Table *stages_view(const Report *report) {
    static const Column COLUMNS[] = {{.least = 12}, {.right = true}, {.right = true}};
    Table *table = TABLE_NEW(COLUMNS);
    line_add(table->title, ROLE_TITLE, "Stages");
    line_add_item(table->title, ROLE_WARNING, report->measured_on ? "≈ borrowed" : NULL);
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++) {
        Stage likely;
        if (!stage_reported(report_stage(report, kind)))
            continue;
        add_stage(table,
                  label_printf("%s%s", STAGE_TITLES[kind],
                               kind == STAGE_INFERENCE ? statistic_remark(report->statistic) : "")
                      .text,
                  report_stage(report, kind), ROLE_PLAIN);
        if (report_likely_stage(report, kind, &likely))
            add_stage(table, "  likely", &likely, ROLE_WARNING);
    }
    const struct {
        const char *label;
        Quantity time;
        bool is_shown;
    } others[] = {{"  median", report->details->median, report->statistic != STATISTIC_MEDIAN},
                  {"  mean", report->details->mean, report->statistic != STATISTIC_MEAN},
                  {"  p95", report->details->p95, true}};
    // With the runs at hand, their own pane says more.
    for (size_t i = 0; !report->details->samples->len && i < G_N_ELEMENTS(others); i++)
        if (others[i].is_shown && known(others[i].time.value))
            put(add_labelled(table, others[i].label), 1, ROLE_PLAIN,
                format_time(others[i].time).text);
    double peak = report->inference.peak_bytes;
    if (known(peak))
        put(add_labelled(table, "Peak memory"), 2, ROLE_DIM, format_bytes(peak).text);
    if (known(report->tokens_per_second))
        line_addf(cell(add_labelled(table, "Tokens a second"), 1), ROLE_PLAIN, "%.4g",
                  report->tokens_per_second);
    if (known(report->details->prefill_rate))
        line_addf(cell(add_labelled(table, "Prefill tokens a second"), 1), ROLE_PLAIN, "%.4g",
                  report->details->prefill_rate);
    if (known(report->details->first_token.high))
        put(add_labelled(table, "Time to first token"), 1, ROLE_PLAIN,
            format_time_range(report->details->first_token).text);
    if (report->config.context_length)
        put(add_labelled(table, "Context length"), 1, ROLE_PLAIN,
            format_count(report->config.context_length).text);
    if (placement_total(report->placement)) {
        Row *row = add_labelled(table, "Layers");
        row->span = 1;
        add_placement(cell(row, 1), report->placement);
    }
    return table;
}

static Line *add_branch(Table *table, const char *title, bool folded) {
    Line *line =
        table_add_span(table, (Node){.key = key_add_text(KEY_START, title), .folded = folded}, 0);
    line_add(line, ROLE_HEADER, title);
    return line;
}

static void add_fact(Table *table, const Fact *fact) {
    Row *row = table_add_row(
        table,
        (Node){.key = key_add_text(key_add_text(KEY_START, fact->heading), fact->key), .depth = 1});
    put(row, 0, ROLE_PLAIN, fact->key);
    put(row, 1, ROLE_PLAIN, fact->value);
}

Table *options_view(const Report *report) {
    static const Column COLUMNS[] = {{.least = 20, .cut = CUT_MIDDLE}, {.least = 14}};
    Table *table = TABLE_NEW(COLUMNS);
    line_add(table->title, ROLE_TITLE, "Runtime options");
    if (report->details->options)
        line_add(table_add_span(table, (Node){0}, 0), ROLE_PLAIN, report->details->options);
    Line *versions = report->versions->len
                         ? add_branch(table, "Versions", report->details->settings->len > 0)
                         : NULL;
    FOR_EACH (const Fact, version, report->versions) {
        Label brief = version_short(version->value);
        if (version_key(version->key) == version_key("QAIRT"))
            line_addf(versions, ROLE_DIM, " · %s %s", version->key,
                      *brief.text ? brief.text : version->value);
        add_fact(table, version);
    }
    const char *heading = NULL;
    FOR_EACH (const Fact, setting, report->details->settings) {
        if (g_strcmp0(heading, setting->heading) != 0)
            add_branch(table, heading = setting->heading, false);
        add_fact(table, setting);
    }
    if (report->details->stray->len)
        add_branch(table, "Unrecognised text", false);
    FOR_EACH (const char *const, text, report->details->stray)
        line_add(table_add_span(table, (Node){.depth = 1}, 0), ROLE_PLAIN, *text);
    return table;
}

Table *runs_view(const Report *report) {
    static const Column COLUMNS[] = {{.least = 10}};
    Table *table = TABLE_NEW(COLUMNS);
    RunStats runs;
    if (!report_runs(report, &runs))
        return table;
    line_addf(table->title, ROLE_TITLE, "Runs · %s after a warm-up of %s",
              format_count(runs.count).text, format_time((Quantity){runs.warm_up, 0}).text);
    line_addf(table_add_span(table, (Node){0}, 0), ROLE_PLAIN, "best %s · median %s · p95 %s",
              format_time((Quantity){runs.best, 0}).text,
              format_time((Quantity){runs.median, 0}).text,
              format_time((Quantity){runs.p95, 0}).text);
    add_histograms(table, 0, 0, report, NULL);
    return table;
}
