#include "core/read/figures.h"

#include "core/read/cell.h"
#include "core/read/time_hint.h"
#include "core/read/words.h"
#include "core/report/plausibility.h"
#include "core/report/property.h"
#include "core/settings/settings.h"

static const char OP_WORDS[] = "layer layers op ops operators";

void report_note_cell(Report *report, const char *property, const Cell *cell) {
    if (!cell)
        return;
    const Heading *heading = cell->heading;
    g_autofree char *chosen = heading->setting ? g_strdup_printf("%s (%s in " SETTINGS_FILE ")",
                                                                 heading->text, heading->setting)
                                               : NULL;
    report_set_origin(report,
                      (Origin){property, NULL, g_intern_string(text_or(chosen, heading->text)),
                               chosen ? HOW_SETTINGS : HOW_STATED});
}

static const char *unit_of(const Record *record, const Cell *cell) {
    return text_or(cell->heading->unit, record_text(record, HOLDS_TIME_UNIT));
}

static Quantity time_in(const Record *record, Holds holds) {
    const Cell *cell = record->best[holds];
    Quantity time = NO_QUANTITY;
    if (cell && !record->contested[holds])
        cell_time(cell->text, unit_of(record, cell), &time);
    return time;
}

static Statistic statistic_named(const char *text) {
    Holds holds = text ? heading_read(NULL, text).holds : HOLDS_NOTHING;
    return holds >= HOLDS_BEST && holds <= HOLDS_MEAN ? (Statistic)(holds - HOLDS_TIME)
                                                      : STATISTIC_UNSTATED;
}

// That of a plain time is said in its cell, as in "8.3 (median)", or in a column of its own.
static Statistic statistic_of(const Record *record, const Cell *cell) {
    const char *remark = cell ? cell_time_remark(cell->text) : "";
    Statistic own = *remark ? statistic_named(remark) : STATISTIC_UNSTATED;
    return own ? own : statistic_named(record_text(record, HOLDS_STATISTIC));
}

// A cell may say it all: "Job: ID, Latency: 4.9 ms | RAM: 102 MB".
static RecordTime time_beside_id(const Record *record) {
    const Cell *cell = record->job_id ? record->ids.cell : NULL;
    const char *label = cell ? strcasestr(cell->text, "latency:") : NULL;
    // A word before the label, as in "Load latency", may make it another measure.
    const char *before = label;
    while (before && before > cell->text && before[-1] == ' ')
        before--;
    if (!label || (before > cell->text && g_ascii_isalpha(before[-1]) &&
                   !(before - cell->text >= JOB_ID_LENGTH && job_id_at(before - JOB_ID_LENGTH))))
        return (RecordTime){NO_QUANTITY};
    g_autofree char *figure =
        g_strndup(label + strlen("latency:"), strcspn(label, "|;") - strlen("latency:"));
    RecordTime found = {NO_QUANTITY, STATISTIC_UNSTATED, cell};
    cell_time(g_strstrip(figure), NULL, &found.time);
    return found;
}

// In a matrix, and under a heading such as "NPU", the cell itself shows that it is a time.
static RecordTime time_in_result(const Record *record) {
    const Cell *cell =
        record->best[HOLDS_RESULT] ? record->best[HOLDS_RESULT] : record->best[HOLDS_NPU_LAYERS];
    return cell ? (RecordTime){cell_result(cell->text, unit_of(record, cell)).time,
                               statistic_of(record, cell), cell}
                : (RecordTime){NO_QUANTITY};
}

RecordTime record_time(const Record *record) {
    static const Holds ORDER[] = {HOLDS_BEST, HOLDS_TIME, HOLDS_MEDIAN, HOLDS_MEAN};
    bool is_chosen = false;
    for (size_t i = 0; i < G_N_ELEMENTS(ORDER); i++)
        is_chosen |= record->best[ORDER[i]] && record->best[ORDER[i]]->heading->setting;
    const char *doubt = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(ORDER); i++) {
        const Cell *cell = record->best[ORDER[i]];
        if (!cell || (is_chosen && !cell->heading->setting))
            continue;
        Quantity time = time_in(record, ORDER[i]);
        Statistic statistic = ORDER[i] == HOLDS_TIME ? statistic_of(record, cell)
                                                     : (Statistic)(ORDER[i] - HOLDS_TIME);
        if (known(time.value))
            return (RecordTime){time, statistic, cell};
        if (record->contested[ORDER[i]])
            doubt = "several keys could hold the inference time";
        else if (!doubt && cell_time(cell->text, "ms", &time))
            doubt = "the inference time has no unit";
    }
    RecordTime result = time_in_result(record);
    if (!known(result.time.value) && !doubt)
        result = time_beside_id(record);
    return known(result.time.value) ? result : (RecordTime){NO_QUANTITY, .doubt = doubt};
}

bool record_has_time(const Record *record) {
    return known(record_time(record).time.value);
}

const Cell *record_unreadable_time(const Record *record) {
    FOR_EACH (const Cell, cell, record->cells) {
        Holds holds = cell->heading->holds;
        Quantity time;
        // A header that is repeated further down is no result.
        if (cell_is_blank(cell->text) || text_same(cell->text, cell->heading->text))
            continue;
        if (holds == HOLDS_RESULT ? !known(cell_result(cell->text, "ms").time.value)
                                  : holds_time(holds) && !cell_time(cell->text, "ms", &time))
            return cell;
    }
    return NULL;
}

static void take_time(Report *report, const Record *record, Holds holds, const char *property) {
    Quantity *field = property_value(report, property_named(property));
    if (!known(field->value) && known(time_in(record, holds).value)) {
        *field = time_in(record, holds);
        report_note_cell(report, property, record->best[holds]);
    }
}

static void take_times(const Reading *reading, const Record *record, Report *report) {
    Stage *inference = &report->stages[STAGE_INFERENCE];
    RecordTime found = record_time(record);
    if (!known(inference->time.value) && known(found.time.value)) {
        inference->time = found.time;
        report->statistic = found.statistic;
        report_note_cell(report, "time", found.cell);
    }
    Statistic plain = statistic_of(record, record->best[HOLDS_TIME]);
    take_time(report, record, HOLDS_MEDIAN, "median");
    take_time(report, record, HOLDS_MEAN, "mean");
    if (plain > STATISTIC_BEST)
        take_time(report, record, HOLDS_TIME, STATISTIC_NAMES[plain]);
    take_time(report, record, HOLDS_P95, "p95");
    take_time(report, record, HOLDS_FIRST_LOAD, "first_load");
    take_time(report, record, HOLDS_WARM_LOAD, "warm_load");
    if (known(report_timing(report).time.value) || report->status == STATUS_FAILED ||
        report->status == STATUS_RUNNING)
        return;
    FOR_EACH (const Cell, cell, record->cells) {
        Holds holds = cell->heading->holds;
        if ((!holds || holds == HOLDS_RESULT || holds_time(holds)) &&
            strpbrk(cell->text, "0123456789"))
            report->unread = key_add_text(report->unread, cell->text);
    }
    g_autofree char *hint = record_time_hint(reading, record, found.doubt);
    if (hint)
        report_warn(report, WARNING_NO_TIME, "%s", hint);
}

static Range memory_in(const Cell *cell, const char *text, bool *is_range) {
    Range memory = NO_RANGE;
    if (cell && text)
        cell_memory(text, cell->heading->unit, &memory, is_range);
    return memory;
}

// One figure is taken for the client's other measure, since that is what people copy.
static void take_memory(const Record *record, Report *report, CellResult result) {
    Stage *inference = &report->stages[STAGE_INFERENCE];
    bool is_range = false;
    Range low =
        memory_in(record->best[HOLDS_MEMORY_LOW], record_text(record, HOLDS_MEMORY_LOW), &is_range);
    Range high = memory_in(record->best[HOLDS_MEMORY_HIGH], record_text(record, HOLDS_MEMORY_HIGH),
                           &is_range);
    if (!known(inference->memory.high) && known(low.low + high.high)) {
        inference->memory = (Range){low.low, high.high, high.rounding > 0.5 ? high.rounding : 0};
        report_note_cell(report, "memory", record->best[HOLDS_MEMORY_HIGH]);
    }
    FOR_EACH (const Cell, cell, record->cells) {
        bool is_result = cell == record->best[HOLDS_RESULT] && result.memory;
        g_autofree char *part =
            is_result ? g_strndup(result.memory, strcspn(result.memory, "B") + 1) : NULL;
        Range memory =
            memory_in(cell, cell->heading->holds == HOLDS_MEMORY ? cell->text : part, &is_range);
        if (known(memory.high) && is_range && !known(inference->memory.high)) {
            inference->memory = memory;
            report_note_cell(report, "memory", cell);
        } else if (known(memory.high) && !is_range && !known(inference->peak_bytes)) {
            inference->peak_bytes = round(memory.high);
            report_note_cell(report, "peak_memory", cell);
        }
    }
}

// "NPU 100%" and "NPU: 5.2 ms" are no counts.
static double count_in(const Cell *cell) {
    char *end = NULL;
    double count = cell && !cell->heading->unit ? g_ascii_strtod(cell->text, &end) : (double)NAN;
    return end && !*end && count == floor(count) ? count : (double)NAN;
}

// With "layers_npu: 60, layers_total: 352", nothing says where the others ran.
static void check_layer_total(const Record *record, Report *report) {
    FOR_EACH (const Cell, cell, record->cells) {
        const char *key = cell->heading->text;
        guint counted = placement_total(report->placement);
        if (cell->heading->holds || !strcasestr(key, "total") || !(count_in(cell) > counted) ||
            !text_has_word(key, OP_WORDS) ||
            !text_has_only_words(key, "total layer layers op ops operators count counts num n"))
            continue;
        report_warn(report, WARNING_VALUE,
                    "only %u of %s layers are said to be on a unit; the counts are left out",
                    counted, cell->text);
        report->placement = (Placement){0};
        return;
    }
}

// The heading names ops, or the cell says that all of them ran there: "100% (387/387 ops)".
static bool counts_ops(const Cell *cell) {
    return text_has_word(cell->heading->text, OP_WORDS) ||
           (text_has_word(cell->text, OP_WORDS) && text_after(cell->text, "100") &&
            strchr(cell->text, '%'));
}

static void take_placement(const Record *record, Report *report, CellResult result) {
    if (placement_total(report->placement))
        return;
    double counts[UNIT_COUNT];
    const Cell *from = record->best[HOLDS_UNITS];
    for (Unit unit = 0; unit < UNIT_COUNT; unit++) {
        counts[unit] = count_in(record->best[HOLDS_NPU_LAYERS + unit]);
        from = known(counts[unit]) ? record->best[HOLDS_NPU_LAYERS + unit] : from;
    }
    report_set_placement(report, counts);
    const char *text = text_or(record_text(record, HOLDS_UNITS), result.units);
    const Cell *on_npu = record->best[HOLDS_NPU_LAYERS];
    if (!placement_total(report->placement) && text && !report_read_placement(report, text) &&
        cell_layers(text, UNIT_COUNT, counts))
        report_set_placement(report, counts);
    if (!placement_total(report->placement) && on_npu && !on_npu->heading->unit &&
        counts_ops(on_npu) && cell_layers(on_npu->text, UNIT_NPU, counts)) {
        report_set_placement(report, counts);
        from = on_npu;
    }
    if (placement_total(report->placement))
        check_layer_total(record, report);
    if (placement_total(report->placement))
        report_note_cell(report, "compute_units", from);
}

static void take_language(const Record *record, Report *report) {
    double rate = cell_number(text_or(record_text(record, HOLDS_TOKEN_RATE), ""));
    const char *key = known(rate) ? record->best[HOLDS_TOKEN_RATE]->heading->text : "";
    // "tokens" alone is a count.
    if (!strcasestr(key, "sec") && !strcasestr(key, "/s") && !text_ends_with(key, "_s"))
        return;
    report->tokens_per_second = rate;
    report->prefill_rate = cell_number(text_or(record_text(record, HOLDS_PREFILL_RATE), ""));
    report->config.context_length =
        report_vet_count(report, cell_number(text_or(record_text(record, HOLDS_CONTEXT), "")));
    Unit unit = name_index(UNIT_NAMES, UNIT_COUNT, record_text(record, HOLDS_UNITS));
    g_autofree char *lower = unit < UNIT_COUNT ? g_ascii_strdown(UNIT_NAMES[unit], -1) : NULL;
    report->config.compute_unit = report_keep(report, lower);
    report_note_cell(report, "tokens_per_second", record->best[HOLDS_TOKEN_RATE]);
}

static void add_accuracy(Report *report, const char *metric, const Cell *cell) {
    double value = cell_number(cell->text);
    if (!known(value) || !metric || report->accuracy->len >= LIMIT_FACTS)
        return;
    REPORT_ADD(report->accuracy, Accuracy, report_keep(report, metric),
               strchr(cell->text, '%') ? "%" : NULL, NULL, value, NAN);
    report_note_cell(report, "accuracy", cell);
}

void record_fill_figures(const Reading *reading, const Record *record, Report *report) {
    const Cell *mixed = record->best[HOLDS_RESULT];
    CellResult result =
        mixed ? cell_result(mixed->text, unit_of(record, mixed)) : (CellResult){NO_QUANTITY};
    take_language(record, report);
    take_times(reading, record, report);
    take_memory(record, report, result);
    take_placement(record, report, result);
    const char *metric = record_text(record, HOLDS_METRIC_NAME);
    FOR_EACH (const Cell, cell, record->cells) {
        const char *key = cell->heading->text;
        if (cell == record->best[HOLDS_METRIC_VALUE])
            add_accuracy(report, metric || !text_has_word(key, "accuracy") ? metric : key, cell);
        else if (cell->heading->holds == HOLDS_ACCURACY)
            add_accuracy(report, key, cell);
    }
}
