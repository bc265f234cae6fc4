#include "core/compare/acceptance.h"
#include "core/compare/check.h"
#include "core/job/configuration.h"
#include "core/job/newest.h"

// The very same job had failed in A, so the change did not break it. A budget still needs a time.
static bool is_old_failure(const GArray *given, const Pair *pair) {
    if (pair->is_rerun || pair->a->status != STATUS_FAILED || pair->b->status != STATUS_FAILED)
        return false;
    g_autoptr(GArray) rules = rules_for(given, pair->b);
    FOR_EACH (const Rule, rule, rules)
        if (rule->is_budget)
            return false;
    return true;
}

static bool any_timed(const Pairing *pairing) {
    FOR_EACH_PTR (const Pair, pair, pairing->pairs)
        if (known(pair->judgement.ratio))
            return true;
    return false;
}

// Whether a job would break a limit on time, were it the rerun of the one that it may replace.
static bool would_be_too_slow(const GArray *given, const Unpaired *job) {
    Quantity before = report_timing(job->may_replace).time, after = job->measurement.timing.time;
    g_autoptr(GArray) rules = rules_for(given, job->measurement.report);
    FOR_EACH (const Rule, rule, rules)
        if (rule->kind == RULE_TIME && !rule->is_budget &&
            after.value > rule_allows(rule, quantity_stated(before)) &&
            quantities_differ(before, after))
            return true;
    return false;
}

// A new job that might be the rerun of another could hide a slowdown.
static void check_new(GArray *failures, const GArray *rules, const Unpaired *job, bool compares) {
    const Report *report = job->measurement.report;
    if (!check_sound(failures, &job->measurement, " in B"))
        return;
    check_budgets(failures, rules, &job->measurement);
    g_autofree char *replaced =
        job->may_replace ? configuration_model(&job->may_replace->config) : NULL;
    if (compares && job->ambiguous)
        add_failure(failures, INFINITY, report,
                    "cannot judge: it is new, and could be the rerun of another job; state its "
                    "name and configuration in full");
    else if (compares && job->may_replace && would_be_too_slow(rules, job))
        add_failure(failures, INFINITY, report,
                    "cannot judge: it took %s, and could be the rerun of %s, which took %s; say "
                    "so under [rename], or [accept] it",
                    format_timing(job->measurement.timing).text, replaced,
                    format_timing(report_timing(job->may_replace)).text);
    else if (compares && report->config.nameless)
        add_failure(failures, INFINITY, report,
                    "cannot judge: it is new and has no usable name, so it may be a rerun; name "
                    "it, or its file or folder");
}

static void check_problems(GArray *failures, const GArray *problems, Severity least) {
    FOR_EACH (const Problem, problem, problems)
        if (problem->severity >= least)
            add_failure(failures, INFINITY, NULL, "%s%s: %s", problem->path,
                        problem->severity == PROBLEM_MISTAKEN ? "" : " cannot be read",
                        problem->message);
}

static void check_missing(GArray *failures, const GArray *rules, const Pairing *pairing) {
    g_autoptr(GHashTable) emptied = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_PTR (char, path, pairing->b->passed_over)
        g_hash_table_add(emptied, path);
    FOR_EACH_PTR (const Report, report, pairing->only_a) {
        guint first = failures->len;
        g_autoptr(GArray) own = rules_for(rules, report);
        if (g_hash_table_contains(emptied, report->inner_path))
            add_failure(failures, INFINITY, report, "its file is in B, but holds no report");
        else if (has_rule(own, RULE_MISSING, RULE_MISSING))
            add_failure(failures, 0, report, "missing from B");
        accept_for(failures, first, acceptance_by_id(report));
    }
}

Gate *gate_diff(const GArray *rules, const Pairing *pairing, const History *between) {
    g_autoptr(GArray) failures = ARRAY_OF(Failure);
    bool compares = has_rule(rules, RULE_TIME, RULE_MISSING);
    if (!pairing->pairs->len && (compares || !pairing->only_b->len))
        add_failure(failures, INFINITY, NULL, "nothing to compare: %s",
                    pairing->candidates->len
                        ? "several jobs match equally; narrow them with --filter"
                        : "no job of A pairs with one of B");
    if (compares && pairing->guess)
        add_failure(failures, INFINITY, pairing->seeker,
                    "cannot judge: %s; choose one with --filter", pairing->guess);
    check_problems(failures, pairing->a->problems, compares ? PROBLEM_BROKEN : PROBLEM_MISTAKEN);
    check_problems(failures, pairing->b->problems, PROBLEM_BROKEN);
    guint reruns = 0, scored = 0;
    bool has_verdicts = any_timed(pairing);
    g_autoptr(Commits) commits = commits_new(".");
    FOR_EACH_PTR (const Pair, pair, pairing->pairs) {
        guint first = failures->len;
        check_pair(failures, rules, pair);
        if (has_verdicts && is_old_failure(rules, pair))
            let_pass(failures, first, "unchanged since A", NULL);
        else if (first < failures->len)
            accept_for(failures, first,
                       acceptance_of_pair(&(Between){rules, between, commits}, pair));
        reruns += pair->is_rerun;
        scored += pair->a->accuracy->len;
    }
    if (pairing->pairs->len && !scored && has_rule(rules, RULE_ACCURACY, RULE_ACCURACY))
        add_failure(failures, INFINITY, NULL, "cannot judge accuracy: no job of A has one");
    bool may_hide = has_rule(rules, RULE_TIME, RULE_CPU) && pairing->pairs->len && !pairing->seeker;
    FOR_EACH (const Unpaired, job, pairing->unpaired[1]) {
        guint first = failures->len;
        check_new(failures, rules, job, may_hide);
        accept_for(failures, first, acceptance_by_id(job->measurement.report));
    }
    check_missing(failures, rules, pairing);
    if (!compares && collection_is_one_report(pairing->a) && collection_is_one_report(pairing->b)) {
        add_failure(
            failures, 0, NULL,
            "two files are a diff, so the budget judges only the second; hubdiff list judges both");
        ARRAY_LAST(failures, Failure)->passes = true;
    }
    Gate *gate = gate_new(failures);
    gate->compares = compares;
    gate->pairs = pairing->pairs->len;
    gate->reruns = reruns;
    return gate;
}

Gate *gate_list(const GArray *rules, const Collection *collection, const GPtrArray *reports) {
    g_autoptr(GArray) failures = ARRAY_OF(Failure);
    if (!reports->len)
        add_failure(failures, INFINITY, NULL, "nothing to judge: no job was found");
    check_problems(failures, collection->problems, PROBLEM_BROKEN);
    g_autoptr(GArray) newest = newest_measurements(collection, reports);
    FOR_EACH (const Measurement, measurement, newest) {
        guint first = failures->len;
        if (check_sound(failures, measurement, ""))
            check_budgets(failures, rules, measurement);
        accept_for(failures, first, acceptance_by_id(measurement->report));
    }
    return gate_new(failures);
}
