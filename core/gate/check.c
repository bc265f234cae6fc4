#include "core/gate/check.h"

#include "core/layers/culprit.h"
#include "core/layers/finding.h"
#include "core/report/accuracy.h"

// One figure of one report, by which a rule judges it.
typedef struct {
    const char *name;
    Range range;
    Label text;
} Figure;

static Figure time_figure(const char *name, Timing timing) {
    return (Figure){
        name, {timing.time.value, timing.time.value, timing.time.rounding}, format_timing(timing)};
}

// Fills in the figures that a rule is about, known or not, and returns how many there are.
static guint rule_figures(const Rule *rule, const Measurement *measurement, Figure figures[2]) {
    const Report *report = measurement->report;
    const Stage *stages = report->details->stages;
    if (rule->kind == RULE_LOAD) {
        figures[0] = time_figure("first load", (Timing){stages[STAGE_FIRST_LOAD].time, false});
        figures[1] = time_figure("subsequent load", (Timing){stages[STAGE_WARM_LOAD].time, false});
        return 2;
    }
    Range memory = report->inference.memory;
    // Only the top counts for a peak. Without a range, it is the one figure that a summary has.
    if (rule->kind == RULE_PEAK)
        memory = known(memory.high)
                     ? (Range){memory.high, memory.high, memory.rounding}
                     : (Range){report->inference.peak_bytes, report->inference.peak_bytes, 0};
    const Timing times[] = {[RULE_TIME] = measurement->timing,
                            [RULE_MEDIAN] = {report_time_by(report, STATISTIC_MEDIAN)},
                            [RULE_P95] = {report->details->p95}};
    const char *name = RULES[rule->kind].name;
    figures[0] = rule->kind <= RULE_P95 ? time_figure(name, times[rule->kind])
                                        : (Figure){name, memory, format_memory(memory)};
    return 1;
}

bool check_sound(Ledger *ledger, const Measurement *measurement, const char *side) {
    const Report *report = measurement->report;
    bool sound = report_is_believed(report) && report->status != STATUS_RUNNING;
    if (!sound)
        ledger_fail(ledger, INFINITY, report, "the job%s %s%s%s", side, report_obstacle(report),
                    report->failure ? ": " : "", text_or(report->failure, ""));
    return sound;
}

bool check_ordered(Ledger *ledger, const Measurement *measurement, const char *side) {
    if (measurement->unordered)
        ledger_fail(ledger, INFINITY, measurement->report, "cannot judge: %u jobs%s took %s; %s",
                    measurement->repeats->len, side,
                    format_time_range(measurement_range(measurement)).text,
                    measurement_advice(measurement));
    return !measurement->unordered;
}

static void cannot_judge(Ledger *ledger, const Report *report, const Rule *rule, const char *who) {
    ledger_fail(ledger, INFINITY, report, "cannot judge %s: %s no %s", rule->text.text, who,
                RULES[rule->kind].needs);
}

static void check_budget(Ledger *ledger, const Rule *rule, const Measurement *measurement) {
    const Report *report = measurement->report;
    Figure figures[2];
    guint judged = 0;
    for (guint i = 0, count = rule_figures(rule, measurement, figures); i < count; i++) {
        Range range = figures[i].range;
        judged += known(range.high);
        if (range.high - range.rounding > rule->limit)
            ledger_fail(ledger, range.high / rule->limit, report, "%s is %s, %s over the budget %s",
                        figures[i].name, figures[i].text.text,
                        RULES[rule->kind].limit == LIMIT_BYTES
                            ? format_bytes(range.high - rule->limit).text
                            : format_time((Quantity){range.high - rule->limit, 0}).text,
                        rule->text.text);
    }
    if (!judged)
        cannot_judge(ledger, report, rule, "it has");
}

static char *likely_cause(const Pair *pair) {
    const Cause *cause = pair->causes->len ? &g_array_index(pair->causes, Cause, 0) : NULL;
    g_autofree char *grown = pair_layers(pair) ? culprit_list_grown(pair_layers(pair)) : NULL;
    GString *text = g_string_new(cause ? NULL : "the reports show no cause");
    if (cause)
        g_string_printf(text, "%s: %s", cause_is_context(cause->kind) ? "context" : "likely cause",
                        cause->message);
    if (grown && pair->judgement.verdict == VERDICT_SLOWER)
        g_string_append_printf(text, "; blocks that grew: %s", grown);
    return g_string_free(text, FALSE);
}

// Memory ranges wander: about one unchanged rerun in seventy doubles its top.
static bool is_excused(const Rule *rule, const Pair *pair, Range a, Range b) {
    if (rule->kind == RULE_MEMORY && ranges_overlap(a, b))
        return b.high <= 2 * a.high + a.rounding + b.rounding;
    return one_rounds_to_other((Quantity){a.high, a.rounding}, (Quantity){b.high, b.rounding}) ||
           (rule->kind == RULE_TIME && repeats_explain(&pair->before, &pair->after));
}

static void check_figure(Ledger *ledger, const Rule *rule, const Pair *pair, const Figure *before,
                         const Figure *after) {
    Range a = before->range, b = after->range;
    bool is_time = RULES[rule->kind].limit == LIMIT_TIME;
    double base = is_time ? quantity_stated((Quantity){a.high, a.rounding}) : a.high,
           allowed = rule_allows(rule, base);
    if (!(b.high > allowed * (1 + 1e-12)) || is_excused(rule, pair, a, b))
        return;
    Label change = base > 0 ? format_change(b.high / base) : (Label){"from nothing"};
    g_autofree char *cause = likely_cause(pair);
    if (b.high - a.high <= (a.rounding + b.rounding) * (1 + 1e-9))
        ledger_fail(ledger, b.high / allowed, pair->b,
                    "cannot judge %s: %s %s → %s (%s) may be only rounding; write another digit, "
                    "or [accept] it",
                    rule->text.text, after->name, before->text.text, after->text.text, change.text);
    else
        ledger_fail(ledger, b.high / allowed, pair->b, "%s %s → %s (%s) breaks %s; %s", after->name,
                    before->text.text, after->text.text, change.text, rule->text.text, cause);
}

static void check_growth(Ledger *ledger, const Rule *rule, const Pair *pair) {
    Figure before[2], after[2];
    guint count = rule_figures(rule, &pair->before, before), judged = 0;
    rule_figures(rule, &pair->after, after);
    bool comparable = rule->kind != RULE_TIME || known(pair->judgement.ratio);
    // The top of a range and the client's other measure are never compared.
    if (rule->kind == RULE_PEAK)
        comparable = known(pair->a->inference.memory.high) == known(pair->b->inference.memory.high);
    for (guint i = 0; comparable && i < count; i++) {
        Range a = before[i].range, b = after[i].range;
        // A figure that A has and B has lost could hide anything.
        if (known(a.high) && !known(b.high)) {
            cannot_judge(ledger, pair->b, rule, "B has");
            return;
        }
        judged += known(a.high + b.high);
        check_figure(ledger, rule, pair, before + i, after + i);
    }
    bool peak_grew = pair->b->inference.peak_bytes > pair->a->inference.peak_bytes;
    if (!judged && peak_grew && rule->kind == RULE_MEMORY)
        ledger_fail(ledger, INFINITY, pair->b,
                    "cannot judge %s: its peak memory grew, but that is no range; use peak=",
                    rule->text.text);
    else if (!judged && pair->is_rerun)
        cannot_judge(ledger, pair->b, rule, "the two share");
}

void fail_with_loss(Ledger *ledger, const Rule *rule, const Report *report, Loss loss,
                    const char *when) {
    g_autofree char *figures = loss_describe(loss);
    ledger_fail(ledger, 1 + loss.share, report, "%s (%s)%s breaks %s%s", figures,
                format_change(accuracy_on_scale(loss.after, loss.before) / loss.before->value).text,
                when, rule->text.text,
                accuracy_direction(loss.before) ? ""
                                                : "; its name does not say which way is better");
}

// Few sets have an accuracy for every job, so one that never had any is passed over.
static void check_accuracy(Ledger *ledger, const Rule *rule, const Pair *pair) {
    FOR_EACH (const Accuracy, before, pair->a->accuracy) {
        const Accuracy *after = accuracy_find(pair->b, before);
        double loss = after ? accuracy_loss(before, after) : 0;
        if (!after)
            cannot_judge(ledger, pair->b, rule, "B has");
        else if (loss > rule->limit + 1e-12)
            fail_with_loss(ledger, rule, pair->b, (Loss){before, after, loss}, "");
    }
}

static void check_fallback(Ledger *ledger, const Rule *rule, const Pair *pair) {
    Placement a = pair->a->placement, b = pair->b->placement;
    // Only a list of layers shows which are at the edges.
    bool knows_edges = pair->a->details->layers->len && pair->b->details->layers->len;
    guint before = rule->kind == RULE_CPU
                       ? a.on[UNIT_CPU]
                       : placement_off_npu(knows_edges ? placement_inside_edges(pair->a) : a);
    guint after = rule->kind == RULE_CPU
                      ? b.on[UNIT_CPU]
                      : placement_off_npu(knows_edges ? placement_inside_edges(pair->b) : b);
    if (!placement_total(a) && !placement_total(b) && !pair->is_rerun)
        return;
    if (!placement_total(a) || !placement_total(b))
        cannot_judge(ledger, pair->b, rule, placement_total(a) ? "B has" : "A has");
    else if (after > before)
        ledger_fail(ledger, 1, pair->b, "%s more on the %s (%s → %s) breaks %s",
                    format_noun(after - before, "layer").text,
                    rule->kind == RULE_CPU ? "CPU" : "CPU and GPU", format_placement(a).text,
                    format_placement(b).text, rule->text.text);
}

void check_budgets(Ledger *ledger, const Measurement *measurement) {
    g_autoptr(GArray) rules = ledger_rules_for(ledger, measurement->report);
    ledger->budgeted += has_budget(rules);
    FOR_EACH (const Rule, rule, rules) {
        // Whichever job is the newest, it is within a budget that the slowest is within.
        bool all_within =
            rule->kind == RULE_TIME && measurement_range(measurement).high <= rule->limit;
        if (rule->is_budget && (all_within || check_ordered(ledger, measurement, "")))
            check_budget(ledger, rule, measurement);
    }
}

// Repeats in a shallow clone may really be older and newer jobs. It matters if the verdict
// depends on which of them is the newest.
static bool check_cut(Ledger *ledger, const Rule *rule, const Pair *pair) {
    if (rule->kind != RULE_TIME || !pair->is_rerun ||
        !(pair->before.order_is_cut || pair->after.order_is_cut))
        return true;
    Range a = measurement_range(&pair->before), b = measurement_range(&pair->after);
    bool is_sure = (b.high > rule_allows(rule, a.low)) == (b.low > rule_allows(rule, a.high));
    if (!is_sure)
        ledger_fail(ledger, INFINITY, pair->b, "cannot judge %s: %s", rule->text.text,
                    measurement_advice(pair->before.order_is_cut ? &pair->before : &pair->after));
    return is_sure;
}

void check_change(Ledger *ledger, const Pair *pair) {
    g_autoptr(GArray) rules = ledger_rules_for(ledger, pair->b);
    // A job that mends a failure has nothing to be compared with.
    bool has_baseline = pair->judgement.verdict != VERDICT_FIXED;
    if (!has_rule(rules, RULE_TIME, RULE_CPU) || !has_baseline ||
        !check_sound(ledger, &pair->before, " in A"))
        return;
    if (pair->is_rerun && (!check_ordered(ledger, &pair->before, " in A") ||
                           !check_ordered(ledger, &pair->after, " in B")))
        return;
    FOR_EACH (const Rule, rule, rules)
        if (rule->kind == RULE_FALLBACK || rule->kind == RULE_CPU)
            check_fallback(ledger, rule, pair);
        else if (rule->kind == RULE_ACCURACY)
            check_accuracy(ledger, rule, pair);
        else if (!rule->is_budget && rule->kind < RULE_MISSING && check_cut(ledger, rule, pair))
            check_growth(ledger, rule, pair);
}

bool check_rerun(Ledger *ledger, const Measurement *before, const Measurement *after) {
    guint first = ledger->entries->len;
    g_autoptr(Pair) pair = pair_of_measurements(before, after, rules_threshold(ledger->rules, 1));
    if (check_sound(ledger, after, ""))
        check_change(ledger, pair);
    return first == ledger->entries->len;
}
