#include "core/read/table/figures.h"

#include "core/read/hub/values.h"
#include "core/read/table/cell.h"
#include "core/read/words.h"
#include "core/report/accuracy.h"
#include "core/report/plausibility.h"
#include "core/report/property.h"

Origin entry_origin(const Entry *entry, Property property) {
    const Heading *heading = entry->heading;
    g_autofree char *chosen = heading->setting ? g_strdup_printf("%s (%s in " SETTINGS_FILE ")",
                                                                 heading->text, heading->setting)
                                               : NULL;
    const char *at =
        heading->holds && !chosen ? heading->text : g_intern_string(text_or(chosen, heading->text));
    return (Origin){property, entry->cell.is_inferred || entry->is_inferred ? RANK_INFERRED : 0,
                    NULL,     entry->cell.line,
                    at,       chosen != NULL};
}

static void note_entry(Report *report, Property property, const Entry *entry) {
    report_set_origin(report, entry_origin(entry, property));
}

static Quantity time_in(const Record *record, Holds holds) {
    const Entry *entry = record->best[holds];
    Quantity time = NO_QUANTITY;
    if (entry)
        cell_time(entry->cell.text, text_or(entry->unit, record_text(record, HOLDS_TIME_UNIT)),
                  &time);
    return time;
}

// In "(median 9.1)" the word is about another figure, but not in "(190 FPS), median".
static Statistic statistic_named(const char *text) {
    static const char *const WORDS[STATISTIC_COUNT] = {"", "min minimum best", "median p50",
                                                       "mean avg average"};
    static Pattern figure = {"(?i)\\.|\\b(min\\w*|best|median|p50|mean|avg|average)[ :=]+[0-9]"};
    g_auto(GStrv) parts = g_strsplit_set(text_or(text, ""), "(),;", -1);
    for (char **part = parts; *part; part++)
        for (Statistic statistic = STATISTIC_BEST; statistic < STATISTIC_COUNT; statistic++)
            if (text_has_word(*part, WORDS[statistic]) && !text_matches(*part, &figure))
                return statistic;
    return STATISTIC_UNSTATED;
}

// That of a plain time is said in its cell, as in "8.3 (median)", or in a column of its own.
static Statistic statistic_of(const Record *record, Holds holds) {
    if (holds != HOLDS_TIME || !record->best[holds])
        return HOLDS[holds].statistic;
    const char *text = record->best[holds]->cell.text;
    Statistic own =
        strpbrk(text, "( ") ? statistic_named(cell_time_remark(text)) : STATISTIC_UNSTATED;
    return own ? own : statistic_named(record_text(record, HOLDS_STATISTIC));
}

RecordTime record_find_time(const Record *record) {
    static const Holds ORDER[] = {HOLDS_BEST, HOLDS_TIME, HOLDS_MEDIAN, HOLDS_MEAN};
    bool is_chosen = false;
    for (size_t i = 0; i < G_N_ELEMENTS(ORDER); i++)
        is_chosen |= record->best[ORDER[i]] && record->best[ORDER[i]]->heading->setting;
    const char *doubt = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(ORDER); i++) {
        const Entry *entry = record->best[ORDER[i]];
        if (!entry || (is_chosen && !entry->heading->setting))
            continue;
        Quantity time = time_in(record, ORDER[i]);
        if (known(time.value))
            return (RecordTime){time, statistic_of(record, ORDER[i]), entry};
        if (cell_time(entry->cell.text, "ms", &time))
            doubt = "the inference time has no unit";
    }
    return (RecordTime){NO_QUANTITY, .doubt = doubt};
}

const Entry *record_unreadable_time(const Record *record) {
    FOR_EACH (const Entry, entry, record->entries)
        if (HOLDS[entry->holds].is_time && !cell_time(entry->cell.text, "ms", &(Quantity){0}))
            return entry;
    return NULL;
}

static void take_time(Report *report, const Record *record, Holds holds, Property property) {
    Quantity *field = property_value(report, property);
    if (!known(field->value) && known((*field = time_in(record, holds)).value))
        note_entry(report, property, record->best[holds]);
}

static void take_times(const Record *record, Report *report) {
    Stage *inference = &report->inference;
    if (!known(inference->time.value) && known(record->time.time.value)) {
        inference->time = record->time.time;
        report->typed_rounding = (float)inference->time.rounding;
        report->statistic = record->time.statistic;
        note_entry(report, PROPERTY_TIME, record->time.entry);
    }
    Statistic plain = statistic_of(record, HOLDS_TIME);
    take_time(report, record, HOLDS_MEDIAN, PROPERTY_MEDIAN);
    take_time(report, record, HOLDS_MEAN, PROPERTY_MEAN);
    if (plain > STATISTIC_BEST)
        take_time(report, record, HOLDS_TIME,
                  plain == STATISTIC_MEAN ? PROPERTY_MEAN : PROPERTY_MEDIAN);
    take_time(report, record, HOLDS_P95, PROPERTY_P95);
    take_time(report, record, HOLDS_FIRST_LOAD, PROPERTY_FIRST_LOAD);
    take_time(report, record, HOLDS_WARM_LOAD, PROPERTY_WARM_LOAD);
}

static Range memory_in(const Entry *entry, bool *is_range) {
    Range memory = NO_RANGE;
    if (entry)
        cell_memory(entry->cell.text, entry->unit, &memory, is_range);
    return memory;
}

// One figure is taken for the client's other measure, since that is what people copy.
static void take_memory(const Record *record, Report *report) {
    Stage *inference = &report->inference;
    bool is_range = false;
    Range low = memory_in(record->best[HOLDS_MEMORY_LOW], &is_range),
          high = memory_in(record->best[HOLDS_MEMORY_HIGH], &is_range);
    if (!known(inference->memory.high) && known(low.low + high.high)) {
        inference->memory = (Range){low.low, high.high, high.rounding > 0.5 ? high.rounding : 0};
        note_entry(report, PROPERTY_MEMORY, record->best[HOLDS_MEMORY_HIGH]);
    }
    FOR_EACH (const Entry, entry, record->entries) {
        Range memory = memory_in(entry->holds == HOLDS_MEMORY ? entry : NULL, &is_range);
        if (known(memory.high) && is_range && !known(inference->memory.high)) {
            inference->memory = memory;
            note_entry(report, PROPERTY_MEMORY, entry);
        } else if (known(memory.high) && !is_range && !known(inference->peak_bytes)) {
            inference->peak_bytes = round(memory.high);
            note_entry(report, PROPERTY_PEAK, entry);
        }
    }
}

// "NPU 100%" and "NPU: 5.2 ms" are no counts.
static double count_in(const Entry *entry) {
    char *end = NULL;
    double count = entry && !entry->unit ? g_ascii_strtod(entry->cell.text, &end) : (double)NAN;
    return end && !*end && count == floor(count) ? count : (double)NAN;
}

// With "layers_npu: 60, layers_total: 352", nothing says where the others ran.
static void check_layer_total(const Record *record, Report *report) {
    guint counted = placement_total(report->placement);
    FOR_EACH (const Entry, entry, record->entries)
        if (!entry->holds && count_in(entry) > counted &&
            text_has_word(entry->heading->field, "total") &&
            text_has_word(entry->heading->field, "layer layers op ops operators")) {
            report_warn(report, WARNING_VALUE,
                        "only %u of %s layers are said to be on a unit; the counts are left out",
                        counted, entry->cell.text);
            report->placement = (Placement){0};
        }
}

static bool entry_has_word(const Entry *entry, const char *list) {
    return text_has_word(entry->cell.text, list) || text_has_word(entry->heading->text, list);
}

// Under an unknown heading, a cell counts layers only if it says nothing else.
static bool may_count_layers(const Entry *entry) {
    static Pattern other_word = {
        "(?i)\\b(?!([ngc]pu|layers?|nodes|ops|on|all|no|fallback)\\b)[a-z]"};
    if (entry->holds)
        return entry->holds == HOLDS_UNITS || entry->holds == HOLDS_NPU_LAYERS;
    return strpbrk(entry->cell.text, "/ ") &&
           entry_has_word(entry, "layers nodes ops operators operations placement") &&
           !text_matches(entry->cell.text, &other_word);
}

// As in "40 NPU, 2 CPU ops".
static bool read_counts_in_words(Report *report, const Entry *entry) {
    const char *text = entry->cell.text;
    if (entry->holds == HOLDS_UNITS && report_read_placement(report, text))
        return true;
    double counts[UNIT_COUNT];
    if (entry->unit || !may_count_layers(entry) || !cell_layers(text, counts) ||
        (entry->holds == HOLDS_UNITS ? !strcasestr(text, "PU")
                                     : !known(counts[UNIT_NPU]) || !entry_has_word(entry, "npu")))
        return false;
    report_set_placement(report, counts);
    return true;
}

static void take_placement(const Record *record, Report *report) {
    static const Holds ON[UNIT_COUNT] = {HOLDS_NPU_LAYERS, HOLDS_GPU_LAYERS, HOLDS_CPU_LAYERS};
    double counts[UNIT_COUNT];
    const Entry *from = NULL;
    for (Unit unit = 0; unit < UNIT_COUNT; unit++)
        from =
            known(counts[unit] = count_in(record->best[ON[unit]])) ? record->best[ON[unit]] : from;
    if (from)
        report_set_placement(report, counts);
    // "0" under "CPU" may stand beside "42 / 42" under "NPU".
    FOR_EACH (const Entry, entry, record->entries)
        if (!placement_total(report->placement) && read_counts_in_words(report, entry))
            from = entry;
    if (!from || !placement_total(report->placement))
        return;
    note_entry(report, PROPERTY_PLACEMENT, from);
    check_layer_total(record, report);
}

static double number_in(const Record *record, Holds holds) {
    return cell_number(text_or(record_text(record, holds), ""));
}

// "tokens" alone is a count.
static void take_language(const Record *record, Report *report) {
    const Entry *rate = record->best[HOLDS_TOKEN_RATE];
    if (!rate || !known(number_in(record, HOLDS_TOKEN_RATE)) ||
        !text_has_word(rate->heading->text, "s sec second"))
        return;
    report->tokens_per_second = number_in(record, HOLDS_TOKEN_RATE);
    report->details->prefill_rate = number_in(record, HOLDS_PREFILL_RATE);
    report->config.context_length = report_vet_count(report, number_in(record, HOLDS_CONTEXT));
    Unit unit = name_index(UNIT_NAMES, UNIT_COUNT, record_text(record, HOLDS_UNITS));
    g_autofree char *lower = unit < UNIT_COUNT ? g_ascii_strdown(UNIT_NAMES[unit], -1) : NULL;
    report->config.compute_unit = report_keep(report, lower);
    note_entry(report, PROPERTY_TOKEN_RATE, rate);
}

// A column may name the metric of the one plain "accuracy" or "value" beside it.
static void take_accuracy(const Record *record, Report *report) {
    const char *named = record_text(record, HOLDS_METRIC_NAME);
    const Field *way = report_field(report, "higher_is_better");
    FOR_EACH (const Entry, entry, record->entries) {
        if (entry->holds != HOLDS_ACCURACY && entry->holds != HOLDS_METRIC_VALUE)
            continue;
        const char *key = entry->heading->text, *text = entry->cell.text;
        const char *metric =
            named && (entry->holds == HOLDS_METRIC_VALUE || text_same(key, "accuracy")) ? named
                                                                                        : key;
        if (!known(cell_number(text)) || report->accuracy->len >= LIMIT_FACTS)
            continue;
        REPORT_ADD(report->accuracy, Accuracy, report_keep(report, metric),
                   strcspn(text, "%") < strcspn(text, "(") || strchr(key, '%') ? "%" : NULL, NULL,
                   cell_number(text), NAN, way ? direction_from_text(way->value) : 0,
                   direction_from_name(metric, NULL));
        if (report->accuracy->len == 1)
            note_entry(report, PROPERTY_ACCURACY, entry);
    }
}

void record_fill_figures(const Record *record, Report *report) {
    take_language(record, report);
    take_times(record, report);
    take_memory(record, report);
    if (!placement_total(report->placement))
        take_placement(record, report);
    take_accuracy(record, report);
}
