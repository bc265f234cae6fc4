// The gate of a diff. It accounts for everything that B has and A lacks: jobs, quotes, and what
// could not be read.
#include "core/gate/arrivals.h"
#include "core/gate/unread.h"
#include "core/job/configuration.h"
#include "core/job/quote.h"

static GHashTable *files_of(const GPtrArray *reports) {
    GHashTable *files = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_PTR (const Report, report, reports)
        g_hash_table_add(files, (char *)report->inner_path);
    return files;
}

static GHashTable *contents_of(const Collection *side) {
    GHashTable *contents = key_map_new(NULL);
    contents_add(contents, side->problems);
    contents_add(contents, side->left_out);
    return contents;
}

// The files in which a job of A is gone, and no job of B has taken its row.
static GHashTable *files_that_lost_jobs(const Pairing *pairing) {
    g_autoptr(GHashTable) followed = g_hash_table_new(NULL, NULL);
    FOR_EACH_PTR (const Job, job, pairing->jobs) {
        g_hash_table_add(followed, (Job *)job->replaced);
        g_hash_table_add(followed, (Job *)job->renamed_from);
    }
    GHashTable *files = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const SeriesSides, series, pairing->series)
        FOR_EACH_PTR (const Job, job, series->jobs)
            if (job->added == ONLY_IN_A && !series->is_filtered &&
                !g_hash_table_contains(followed, job) && series->b.added != ONLY_IN_B)
                g_hash_table_add(files, (char *)job->report->inner_path);
    return files;
}

// A row that is newly left out matters where a job went: it may be that job, without its time. A
// time with no device may be the rerun of any job in its file.
static void check_new_problems(Ledger *ledger, const Pairing *pairing) {
    bool compares = has_rule(ledger->rules, RULE_TIME, RULE_NEW);
    g_autoptr(GHashTable) known_in_a = contents_of(pairing->a);
    g_autoptr(GHashTable) lost_jobs = files_that_lost_jobs(pairing);
    g_autoptr(GHashTable) had_jobs = files_of(pairing->a->reports);
    g_autoptr(GArray) problems = problems_new();
    problems_extend(problems, pairing->b->problems);
    problems_extend(problems, pairing->b->left_out);
    FOR_EACH (const Problem, problem, problems) {
        if (compares && problem_is_among(problem, known_in_a))
            continue;
        bool may_be_job =
            problem->line && g_hash_table_contains(problem->lacks_device ? had_jobs : lost_jobs,
                                                   problem->inner_path);
        if (problem->severity >= (compares ? PROBLEM_UNREAD : PROBLEM_BROKEN) ||
            (compares && may_be_job)) {
            check_unread(ledger, problem);
        } else if (problem->severity && (problem->line || !problem->inner_path)) {
            g_autofree char *text = problem_text(problem);
            ledger_note(ledger, NULL, "%s", text);
        }
    }
}

// A job may seem new only because A's file could not be read.
static void check_problems_of_a(Ledger *ledger, const Pairing *pairing) {
    g_autoptr(GHashTable) known_in_b = contents_of(pairing->b);
    bool may_hide = has_rule(ledger->rules, RULE_TIME, RULE_NEW) && pairing->only_b->len;
    FOR_EACH (const Problem, problem, pairing->a->problems)
        if (problem->severity >= PROBLEM_MISTAKEN ||
            (may_hide && problem->severity == PROBLEM_BROKEN &&
             !problem_is_among(problem, known_in_b)))
            check_unread(ledger, problem);
}

static void check_missing(Ledger *ledger, const Pairing *pairing) {
    g_autoptr(GHashTable) emptied = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_PTR (char, path, pairing->b->passed_over)
        g_hash_table_add(emptied, path);
    FOR_EACH_PTR (const Report, report, pairing->only_a) {
        guint first = ledger->entries->len;
        g_autoptr(GArray) rules = ledger_rules_for(ledger, report);
        if (g_hash_table_contains(emptied, report->inner_path))
            ledger_fail(ledger, INFINITY, report, "its file is in B, but holds no report");
        else if (has_rule(rules, RULE_MISSING, RULE_MISSING))
            ledger_fail(ledger, 0, report, "missing from B");
        ledger_accept(ledger, first, acceptance_of_job(report));
    }
}

static GHashTable *rows_of(const Collection *side) {
    GHashTable *rows = key_map_new(NULL);
    FOR_EACH_PTR (const Report, report, side->reports)
        key_map_count(rows, report_row_key(report));
    FOR_EACH_PTR (const Report, report, side->quotes)
        key_map_count(rows, report_row_key(report));
    return rows;
}

// A row that was a quote may be rewritten with a rerun's time, so it is an earlier job too.
static void add_rewritten_quotes(Earlier *earlier, GPtrArray *jobs, const Pairing *pairing) {
    g_autoptr(GHashTable) in_b = pairing->a->quotes->len ? rows_of(pairing->b) : NULL;
    FOR_EACH_PTR (const Report, quote, pairing->a->quotes) {
        if (quote->only_quotes || key_map_get(in_b, report_row_key(quote)))
            continue;
        Job *job = job_new(quote, ONLY_IN_A, true);
        job->removed = ONLY_IN_B;
        g_ptr_array_add(jobs, job);
        earlier_add(earlier, job);
    }
}

// A row that no job has is stale if its file is new. In a file that A has too, it may be a rerun.
// So may one that only happens to have the time of an old job.
static void check_quotes(const Arrivals *arrivals) {
    const Pairing *pairing = arrivals->pairing;
    if (!pairing->b->quotes->len)
        return;
    g_autoptr(GHashTable) in_a = rows_of(pairing->a);
    g_autoptr(GHashTable) old_files = files_of(pairing->a->quotes);
    g_autoptr(GHashTable) sound = g_hash_table_new(NULL, NULL);
    FOR_EACH_PTR (const Report, report, pairing->a->reports)
        g_hash_table_add(old_files, (char *)report->inner_path);
    FOR_EACH_PTR (const Report, report, pairing->b->reports)
        for (guint i = 0; report->details->quotes && i < report->details->quotes->len; i++)
            if (!key_map_get(in_a, report_row_key(report)) ||
                quote_resembles(report->details->quotes->pdata[i], report))
                g_hash_table_add(sound, report->details->quotes->pdata[i]);
    FOR_EACH_PTR (const Report, quote, pairing->b->quotes) {
        if (key_map_get(in_a, report_row_key(quote)))
            continue;
        Job *job = job_new(quote, ONLY_IN_B, true);
        Measurement measurement = measurement_of_job(job);
        bool is_judged = !quote->only_quotes && !g_hash_table_contains(sound, quote) &&
                         g_hash_table_contains(old_files, quote->inner_path) &&
                         arrivals_check_rivals(arrivals, &measurement, NULL);
        if (quote->only_quotes)
            ledger_note(arrivals->ledger, NULL, "role=quotes left out new rows of %s",
                        settings_inner_path(quote->file));
        arrivals->ledger->arrivals[is_judged ? ARRIVAL_JUDGED : ARRIVAL_QUOTE]++;
        job_free(job);
    }
}

static void name_new_jobs(Ledger *ledger, const GPtrArray *reports) {
    enum { MOST_IN_FULL = 5, MOST_NAMES = 20 };
    g_autoptr(Groups) models = groups_new();
    FOR_EACH_PTR (const Report, report, reports) {
        g_autofree char *name = reports->len <= MOST_IN_FULL ? configuration_title(&report->config)
                                                             : configuration_model(&report->config);
        if (groups_add(models, name, report)->len == 1 && models->lists->len <= MOST_NAMES)
            ledger_note(ledger, NULL, "new: %s%s", reports->len <= MOST_IN_FULL ? "" : "jobs of ",
                        name);
    }
    if (models->lists->len > MOST_NAMES)
        ledger_note(ledger, NULL, "new: jobs of %s",
                    format_noun(models->lists->len - MOST_NAMES, "more model").text);
}

static void check_arrivals(Ledger *ledger, const GateRequest *request, const Pairing *pairing) {
    g_auto(Acceptor) acceptor = acceptor_new(request, ".", pairing->threshold);
    g_autoptr(GPtrArray) rewritten = job_list_new();
    g_auto(Earlier) earlier = earlier_new();
    g_autoptr(GPtrArray) new_jobs = g_ptr_array_new();
    Arrivals arrivals = {ledger, pairing, &acceptor, &earlier, new_jobs};
    FOR_EACH_PTR (const Job, job, pairing->jobs)
        if (!job->is_after)
            earlier_add(&earlier, job);
    FOR_EACH (const SeriesSides, series, pairing->series)
        if (!series->b.report && !series->pair)
            earlier_add_ended(&earlier, series->a.job);
    add_rewritten_quotes(&earlier, rewritten, pairing);
    FOR_EACH (const SeriesSides, series, pairing->series)
        arrivals_check_series(&arrivals, series);
    for (guint i = 0; !pairing->series->len && i < pairing->pairs->len; i++) {
        arrivals_check_pair(&arrivals, pairing->pairs->pdata[i], NULL);
        ledger->arrivals[ARRIVAL_JUDGED] += ((const Pair *)pairing->pairs->pdata[i])->is_rerun;
    }
    guint filtered = ledger->arrivals[ARRIVAL_IGNORED];
    ledger->arrivals[ARRIVAL_IGNORED] = 0;
    ledger_note_filtered(ledger, request->filter, filtered, "new job");
    check_quotes(&arrivals);
    if (!pairing->seeker)
        name_new_jobs(ledger, new_jobs);
}

// What makes the whole comparison void.
static void check_footing(Ledger *ledger, const Pairing *pairing) {
    bool compares = has_rule(ledger->rules, RULE_TIME, RULE_NEW), has_accuracy = false;
    if (!pairing->pairs->len && !ledger->arrivals[ARRIVAL_JUDGED] &&
        (compares || !pairing->only_b->len))
        ledger_fail(ledger, INFINITY, NULL, "nothing to compare: %s",
                    pairing->candidates->len
                        ? "several jobs match equally; narrow them with --filter"
                        : "no job of A pairs with one of B");
    if (compares && pairing->guess)
        ledger_fail(ledger, INFINITY, pairing->seeker, "cannot judge: %s; choose one with --filter",
                    pairing->guess);
    FOR_EACH_PTR (const Pair, pair, pairing->pairs)
        has_accuracy |= pair->a->accuracy->len > 0;
    if (pairing->pairs->len && !has_accuracy &&
        has_rule(ledger->rules, RULE_ACCURACY, RULE_ACCURACY))
        ledger_fail(ledger, INFINITY, NULL, "cannot judge accuracy: no job of A has one");
    if (!compares && collection_is_one_report(pairing->a) && collection_is_one_report(pairing->b))
        ledger_note(
            ledger, NULL,
            "two files are a diff, so the budget judges only the second; hubdiff list judges both");
}

Gate *gate_diff(const GateRequest *request, const Pairing *pairing) {
    g_auto(Ledger) ledger = ledger_new(request->rules);
    check_arrivals(&ledger, request, pairing);
    check_footing(&ledger, pairing);
    check_problems_of_a(&ledger, pairing);
    check_new_problems(&ledger, pairing);
    check_missing(&ledger, pairing);
    ledger_note_ignored(&ledger, pairing->b->ignored);
    Gate *gate = ledger_close(&ledger);
    gate->compares = has_rule(request->rules, RULE_TIME, RULE_NEW);
    FOR_EACH_PTR (const Pair, pair, pairing->pairs)
        gate->reruns += pair->is_rerun;
    return gate;
}
