#include "core/compare/gate.h"

#include "core/base/numbers.h"
#include "core/compare/rerun.h"

typedef struct {
    char *text;
    double excess; // the figure over what was allowed; infinite when it cannot be judged
} Failure;

// One figure of one report, by which a rule judges it.
typedef struct {
    const char *name;
    Range range;
    Label text;
} Figure;

static void add_failure(GArray *failures, double excess, const Report *report, const char *format,
                        ...) G_GNUC_PRINTF(4, 5);

static void add_failure(GArray *failures, double excess, const Report *report, const char *format,
                        ...) {
    g_autofree char *title = report ? identity_title(&report->id) : NULL;
    GString *text = g_string_new(title);
    if (report && report->place && *report->place && report->format != FORMAT_PERF)
        g_string_append_printf(text, " (%s)", report->place);
    g_string_append(text, report ? ": " : "");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
    ARRAY_ADD(failures, Failure, g_string_free(text, FALSE), excess);
}

static Figure time_figure(const char *name, Pace pace) {
    return (Figure){
        name, {pace.time.value, pace.time.value, pace.time.rounding}, format_pace(pace)};
}

// Fills in the figures that a rule is about, known or not, and returns how many there are.
static guint rule_figures(const Rule *rule, const Report *report, Figure figures[2]) {
    const Stage *stages = report->stages;
    if (rule->kind == RULE_LOAD) {
        figures[0] = time_figure("first load", (Pace){stages[STAGE_FIRST_LOAD].time, false});
        figures[1] = time_figure("subsequent load", (Pace){stages[STAGE_WARM_LOAD].time, false});
        return 2;
    }
    Range memory = stages[STAGE_INFERENCE].memory;
    figures[0] = rule->kind == RULE_TIME ? time_figure("time", report_pace(report))
                                         : (Figure){"memory", memory, format_memory(memory)};
    return 1;
}

static const char *const NEEDS[] = {"inference time", "load time", "memory range", "layer counts"};

static void cannot_judge(GArray *failures, const Report *report, const Rule *rule,
                         const char *who) {
    add_failure(failures, INFINITY, report, "cannot judge %s: %s no %s", rule->text.text, who,
                NEEDS[rule->kind]);
}

static void check_budget(GArray *failures, const Rule *rule, const Report *report) {
    Figure figures[2];
    guint judged = 0;
    for (guint i = 0, count = rule_figures(rule, report, figures); i < count; i++) {
        Range range = figures[i].range;
        judged += known(range.high);
        if (range.high - range.rounding > rule->limit)
            add_failure(failures, range.high / rule->limit, report,
                        "%s is %s, %s over the budget %s", figures[i].name, figures[i].text.text,
                        rule->kind == RULE_MEMORY
                            ? format_bytes(range.high - rule->limit).text
                            : format_time((Quantity){range.high - rule->limit, 0}).text,
                        rule->text.text);
    }
    if (!judged)
        cannot_judge(failures, report, rule, "it has");
}

static char *likely_cause(const Pair *pair) {
    const Cause *cause = pair->causes->len ? &g_array_index(pair->causes, Cause, 0) : NULL;
    if (!cause)
        return g_strdup("the reports show no cause");
    return g_strconcat(
        cause_is_context(cause->kind) ? "context: " : "likely cause: ", cause->message, NULL);
}

static void check_growth(GArray *failures, const Rule *rule, const Pair *pair) {
    Figure before[2], after[2];
    guint count = rule_figures(rule, pair->a, before), judged = 0;
    rule_figures(rule, pair->b, after);
    bool comparable = rule->kind != RULE_TIME || known(pair->judgement.ratio);
    for (guint i = 0; comparable && i < count; i++) {
        Range a = before[i].range, b = after[i].range;
        // A figure that A has and B has lost could hide anything.
        if (known(a.high) && !known(b.high)) {
            cannot_judge(failures, pair->b, rule, "B has");
            return;
        }
        judged += known(a.high + b.high);
        double allowed = rule->relative ? a.high * (1 + rule->limit) : a.high + rule->limit;
        if (!(b.high > allowed * (1 + 1e-12)) || ranges_overlap(a, b))
            continue;
        g_autofree char *cause = likely_cause(pair);
        add_failure(failures, b.high / allowed, pair->b, "%s %s → %s (%s) breaks %s; %s",
                    after[i].name, before[i].text.text, after[i].text.text,
                    a.high > 0 ? format_change(b.high / a.high).text : "from nothing",
                    rule->text.text, cause);
    }
    if (!judged)
        cannot_judge(failures, pair->b, rule, "the two share");
}

static void check_fallback(GArray *failures, const Rule *rule, const Pair *pair) {
    Placement a = pair->a->placement, b = pair->b->placement;
    if (!placement_total(a) || !placement_total(b))
        cannot_judge(failures, pair->b, rule, placement_total(a) ? "B has" : "A has");
    else if (placement_off_npu(b) > placement_off_npu(a))
        add_failure(failures, 1, pair->b, "%s more on the CPU and GPU (%s → %s) breaks fallback",
                    format_noun(placement_off_npu(b) - placement_off_npu(a), "layer").text,
                    format_placement(a).text, format_placement(b).text);
}

// A job that failed, is running, or whose figures are not believed, fails every gate.
static bool check_sound(GArray *failures, const Report *report, const char *side) {
    bool sound =
        report->status != STATUS_FAILED && report->status != STATUS_RUNNING && !report->suspect;
    if (!sound)
        add_failure(failures, INFINITY, report, "the job%s %s", side, report_obstacle(report));
    return sound;
}

static void check_report(GArray *failures, const GArray *rules, const Report *report) {
    FOR_EACH (const Rule, rule, rules)
        if (rule->is_budget)
            check_budget(failures, rule, report);
}

static bool has_rule(const GArray *rules, RuleKind from, RuleKind to) {
    FOR_EACH (const Rule, rule, rules)
        if (!rule->is_budget && rule->kind >= from && rule->kind <= to)
            return true;
    return false;
}

static void check_pair(GArray *failures, const GArray *rules, const Pair *pair) {
    if (!check_sound(failures, pair->b, " in B"))
        return;
    check_report(failures, rules, pair->b);
    if (!has_rule(rules, RULE_TIME, RULE_FALLBACK) || !check_sound(failures, pair->a, " in A"))
        return;
    FOR_EACH (const Rule, rule, rules)
        if (rule->kind == RULE_FALLBACK)
            check_fallback(failures, rule, pair);
        else if (!rule->is_budget && rule->kind != RULE_MISSING)
            check_growth(failures, rule, pair);
}

static bool is_one_job(const Pair *pair) {
    return report_job_key(pair->a) == report_job_key(pair->b) && pair->a->status == pair->b->status;
}

// A failure that A already had, and that was rerun since, is over.
static void check_pairs(GArray *failures, const GArray *rules, const Pairing *pairing) {
    const GPtrArray *b = pairing->b->reports;
    g_autoptr(GHashTable) newest = NULL;
    FOR_EACH_PTR (const Pair, pair, pairing->pairs) {
        if (pair->b->status == STATUS_FAILED && is_one_job(pair)) {
            newest = newest ? newest : reruns_newest(b, rerun_key, OLDEST_FIRST);
            if (rerun_surely_follows(reruns_find(newest, rerun_key(pair->b), b), pair->b))
                continue;
        }
        check_pair(failures, rules, pair);
    }
}

static void check_as_rerun(GArray *failures, const GArray *rules, const Pair *pair) {
    guint first = failures->len;
    check_pair(failures, rules, pair);
    for (guint i = first; i < failures->len; i++) {
        Failure *failure = &g_array_index(failures, Failure, i);
        g_autofree char *text = failure->text;
        failure->text =
            g_strdup_printf("%s (it is new, and taken for a rerun of %s)", text, pair->a->path);
    }
}

// A new job may be a rerun under another name or with other options. The job before it is then
// paired with itself, which alone would always pass.
static void check_new_jobs(GArray *failures, const GArray *rules, const Pairing *pairing) {
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    bool compares = pairing->only_b->len && has_rule(rules, RULE_TIME, RULE_FALLBACK);
    FOR_EACH_PTR (const Pair, pair, pairing->pairs)
        if (compares && is_one_job(pair) && pair->a->id.device && pair->a->status == STATUS_PASSED)
            g_ptr_array_add(kept, (Report *)pair->a);
    g_autoptr(GHashTable) newest = reruns_newest(kept, same_identity_key, OLDEST_FIRST);
    FOR_EACH_PTR (const Report, report, pairing->only_b) {
        if (!check_sound(failures, report, " in B"))
            continue;
        const Report *before = reruns_find(newest, same_identity_key(report), kept);
        g_autoptr(Pair) pair = before ? pair_new(before, report, pairing->threshold) : NULL;
        if (pair && !is_one_job(pair))
            check_as_rerun(failures, rules, pair);
        else
            check_report(failures, rules, report);
    }
}

static void check_problems(GArray *failures, const GArray *problems) {
    FOR_EACH (const Problem, problem, problems)
        if (problem->severity >= PROBLEM_BROKEN)
            add_failure(failures, INFINITY, NULL, "%s cannot be read: %s", problem->path,
                        problem->message);
}

static void check_missing(GArray *failures, const GArray *rules, const Pairing *pairing) {
    g_autoptr(GHashTable) emptied = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_PTR (char, place, pairing->b->passed_over)
        g_hash_table_add(emptied, place);
    FOR_EACH_PTR (const Report, report, pairing->only_a)
        if (g_hash_table_contains(emptied, text_or(report->place, "")))
            add_failure(failures, INFINITY, report, "its file is in B, but holds no report");
        else if (has_rule(rules, RULE_MISSING, RULE_MISSING))
            add_failure(failures, 0, report, "missing from B");
}

static gint worst_first(gconstpointer a, gconstpointer b) {
    return compare_doubles(((const Failure *)b)->excess, ((const Failure *)a)->excess);
}

static GPtrArray *to_sentences(GArray *failures) {
    g_array_sort(failures, worst_first);
    GPtrArray *sentences = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const Failure, failure, failures)
        g_ptr_array_add(sentences, failure->text);
    return sentences;
}

GPtrArray *gate_diff(const GArray *rules, const Pairing *pairing) {
    g_autoptr(GArray) failures = ARRAY_OF(Failure);
    bool compares = has_rule(rules, RULE_TIME, RULE_MISSING);
    if (!pairing->pairs->len && (compares || !pairing->only_b->len))
        add_failure(failures, INFINITY, NULL, "nothing to compare: %s",
                    pairing->candidates->len
                        ? "several jobs match equally; narrow them with --filter"
                        : "no job of A pairs with one of B");
    if (compares && pairing->guessed)
        add_failure(failures, INFINITY, pairing->seeker,
                    "cannot judge: the nearest job has another name; choose one with --filter");
    if (compares)
        check_problems(failures, pairing->a->problems);
    check_problems(failures, pairing->b->problems);
    check_pairs(failures, rules, pairing);
    check_new_jobs(failures, rules, pairing);
    check_missing(failures, rules, pairing);
    return to_sentences(failures);
}

GPtrArray *gate_list(const GArray *rules, const GPtrArray *reports, const GArray *problems) {
    g_autoptr(GArray) failures = ARRAY_OF(Failure);
    if (!reports->len)
        add_failure(failures, INFINITY, NULL, "nothing to judge: no job was found");
    check_problems(failures, problems);
    FOR_EACH_PTR (const Report, report, reports)
        if (check_sound(failures, report, ""))
            check_report(failures, rules, report);
    return to_sentences(failures);
}
