#include "tui/view/words.h"
#include "core/query/total.h"
#include "core/report/accuracy.h"
#include "core/report/property.h"

Role verdict_role(Verdict verdict) {
    static const Role ROLES[VERDICT_COUNT] = {
        [VERDICT_FAILED] = ROLE_SLOWER,   [VERDICT_SLOWER] = ROLE_SLOWER,
        [VERDICT_UNKNOWN] = ROLE_WARNING, [VERDICT_FASTER] = ROLE_FASTER,
        [VERDICT_FIXED] = ROLE_FASTER,    [VERDICT_SAME] = ROLE_DIM};
    return ROLES[verdict];
}

Label format_judgement(Judgement judgement) {
    const char *word = VERDICT_NAMES[judgement.verdict];
    if (judgement.verdict != VERDICT_SLOWER && judgement.verdict != VERDICT_FASTER)
        return label_printf("%s", word);
    return label_printf("%s %s", format_factor(MAX(judgement.ratio, 1 / judgement.ratio)).text,
                        word);
}

void add_judgement(Line *line, Judgement judgement) {
    line_add(line, verdict_role(judgement.verdict), format_judgement(judgement).text);
}

void add_model(Line *line, const Configuration *config) {
    g_autofree char *model = configuration_model(config);
    line_add(line, ROLE_PLAIN, model);
}

void put_fact(Row *row, guint column, const char *text, bool inferred) {
    put(row, column, ROLE_PLAIN, text);
    put(row, column, ROLE_DIM, text && inferred ? "?" : NULL);
}

void add_telling_fields(Line *line, const TellingFields *telling, const Report *report) {
    for (guint i = 0; telling && i < telling->count; i++) {
        const char *value = field_value_by_key(report, telling->keys[i]);
        g_autofree char *words = value ? field_in_words(telling->keys[i], value) : NULL;
        line_add_item(line, ROLE_PLAIN, words);
    }
}

void put_configuration(Row *row, guint first, const Report *report) {
    const Configuration *config = &report->config;
    g_autofree char *variant = configuration_variant(config);
    add_model(cell(row, first), config);
    line_add_item(cell(row, first), ROLE_PLAIN, variant);
    put_fact(row, first + 1, config->precision, report_infers(report, PROPERTY_PRECISION));
    put_fact(row, first + 2, config->device, report_infers(report, PROPERTY_DEVICE));
    put_fact(row, first + 3, config->runtime, report_infers(report, PROPERTY_RUNTIME));
}

static bool tells_apart(const GPtrArray *reports, StandardField telling) {
    g_autoptr(GHashTable) seen = key_map_new(NULL);
    FOR_EACH_PTR (const Report, report, reports) {
        Key others = KEY_START;
        for (StandardField field = 0; field <= FIELD_RUNTIME; field++)
            others = key_add_text(others, field == telling ? NULL : field_value(report, field));
        const Report *twin = key_map_get(seen, others);
        if (twin && !text_same(field_value(twin, telling), field_value(report, telling)))
            return true;
        key_map_set(seen, others, report);
    }
    return false;
}

void keep_rows_apart(Table *table, guint first, const GPtrArray *reports) {
    bool has_one_device = reports->len > 1;
    FOR_EACH_PTR (const Report, report, reports)
        has_one_device =
            has_one_device &&
            text_same(report->config.device, ((const Report *)reports->pdata[0])->config.device);
    Column *precision = table_column(table, first + 1), *device = precision + 1,
           *runtime = device + 1;
    if (has_one_device)
        device->spare = SPARE_VALUED;
    if (tells_apart(reports, FIELD_PRECISION)) {
        precision->spare = 0;
        precision->cut = CUT_MIDDLE;
    }
    if (tells_apart(reports, FIELD_RUNTIME))
        runtime->spare = 0;
}

// "≈", before a figure that another device measured.
static void add_borrowed_mark(Line *line, const Report *report) {
    line_add(line, ROLE_WARNING, report->measured_on ? "≈" : NULL);
}

void add_measurement(Line *line, const Measurement *measurement) {
    const Report *report = measurement->report;
    add_borrowed_mark(line, report);
    if (report->status == STATUS_FAILED)
        line_add(line, ROLE_SLOWER, STATUS_NAMES[report->status]);
    else if (report->status == STATUS_RUNNING)
        line_add(line, ROLE_DIM, STATUS_NAMES[report->status]);
    else if (report_warning(report, WARNING_PART))
        line_add(line, ROLE_WARNING, "part missing");
    else if (measurement->unordered)
        line_add(line, ROLE_WARNING, format_time_range(measurement_range(measurement)).text);
    else
        line_add(line, report->suspect ? ROLE_WARNING : ROLE_PLAIN,
                 format_timing(measurement->timing).text);
    line_add(line, ROLE_DIM, report_infers(report, PROPERTY_TIME) ? "?" : NULL);
    if (measurement->repeats)
        line_addf(line, ROLE_DIM, " (of %u)", measurement->repeats->len);
}

void add_accuracy(Line *line, const Report *report) {
    const Accuracy *accuracy = accuracy_find(report, NULL);
    if (accuracy)
        line_addf(line, ROLE_KEY, "%s%s", accuracy_is_borrowed(accuracy, report) ? "~" : "",
                  format_accuracy(accuracy).text);
}

void add_accuracy_in_full(Line *line, const Accuracy *accuracy) {
    line_add(line, ROLE_PLAIN, format_accuracy(accuracy).text);
    if (accuracy->unit && !text_same(accuracy->unit, "%"))
        line_addf(line, ROLE_PLAIN, " %s", accuracy->unit);
    if (accuracy->device)
        line_addf(line, ROLE_DIM, ", measured on %s", accuracy->device);
    if (known(accuracy->reference))
        line_addf(line, ROLE_DIM, "; %g before conversion", accuracy->reference);
}

Label format_repeats(const Measurement *measurement) {
    if (!measurement->repeats)
        return (Label){""};
    return label_printf("%u %s, %s", measurement->repeats->len,
                        measurement->unordered ? "jobs in no order" : "repeats",
                        format_time_range(measurement_range(measurement)).text);
}

void add_report_timing(Line *line, const Report *report) {
    Measurement measurement = measurement_of(report);
    add_measurement(line, &measurement);
}

void add_placement(Line *line, Placement placement) {
    if (placement_total(placement))
        line_add(line, placement_off_npu(placement) ? ROLE_WARNING : ROLE_PLAIN,
                 format_placement(placement).text);
}

void add_first_cause(Line *line, const GArray *causes) {
    if (!causes->len)
        return;
    const Cause *first = &g_array_index(causes, Cause, 0);
    if (cause_is_context(first->kind)) {
        line_add_item(line, ROLE_DIM, "context: ");
        line_add(line, ROLE_DIM, first->message);
    } else {
        line_add_item(line, ROLE_PLAIN, first->message);
    }
    if (causes->len > 1)
        line_addf(line, ROLE_DIM, " (+%u)", causes->len - 1);
}

Label format_date(const char *iso) {
    if (!iso || !g_pattern_match_simple("\?\?\?\?-\?\?-\?\?T\?\?:\?\?*", iso))
        return label_printf("%s", text_or(iso, ""));
    return label_printf("%.10s %.5s", iso, iso + strlen("2026-04-18T"));
}

void add_heading(Table *table, Role role, const char *title, size_t count, bool folded) {
    table->has_headings = true;
    Line *line =
        table_add_span(table, (Node){.key = key_add_text(KEY_START, title), .folded = folded}, 0);
    line_add(line, role, title);
    line_add_item(line, ROLE_DIM, count ? format_count(count).text : NULL);
}

void add_left_out(Table *table, guint8 depth, size_t count) {
    if (count)
        line_addf(table_add_span(table, (Node){.depth = depth}, table->tree_column), ROLE_DIM,
                  "… %s more; --all prints them", format_count(count).text);
}

void add_problem(Line *line, const Problem *problem) {
    line_add(line, problem->severity == PROBLEM_NOTE ? ROLE_DIM : ROLE_WARNING, "! ");
    g_autofree char *text = problem_text(problem);
    line_add(line, ROLE_PLAIN, text);
}

Table *with_problems(Table *notes, const GArray *problems) {
    FOR_EACH (const Problem, problem, problems)
        add_problem(note(notes, 0), problem);
    return notes;
}

void add_note_count(Line *title, const GArray *problems) {
    if (problems->len)
        line_add_item(title, ROLE_WARNING,
                      label_printf("! %s", format_noun(problems->len, "note").text).text);
}

Table *problems_view(const GArray *problems) {
    return with_problems(notes_new(), problems);
}
