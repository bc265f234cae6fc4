#include "tui/cli/commands.h"
#include "tui/screen/screen.h"

static ExitStatus print_log(const Request *request, char **words) {
    // These are left to the end of the process, which frees a long history far faster.
    static History *history;
    static Incidents *incidents;
    g_autoptr(GError) error = NULL;
    Monitor monitor = progress_start();
    history =
        load_history(&(HistoryRequest){words, rules_threshold(request->rules, request->threshold),
                                       request->since, query_only_name(request->query)},
                     &monitor, &error);
    progress_stop();
    if (!history)
        return complain("%s", error->message);
    SortOrder order = request_order(request, SORT_CHANGE);
    g_autoptr(GPtrArray) series = history_select(history, request->query, order);
    g_autoptr(GPtrArray) latest = g_ptr_array_new();
    FOR_EACH_PTR (const Series, one, history->series)
        g_ptr_array_add(latest, (Report *)one->latest->report);
    if (latest->len && !request_check_fields(request, latest, &error))
        return complain("%s", error->message);
    // A nightly gate passes on a quiet repository, though not on one that has no reports.
    bool is_quiet = request->since && request->rules->len && history->jobs->len;
    if (!series->len && !is_quiet) {
        complain_of(history->problems);
        return complain("%s", request->query   ? "no series matches the filter"
                              : request->since ? "no job is that new"
                                               : "no reports in this history");
    }
    incidents = incidents_of_history(history, series);
    GateRequest wanted = request_gate(request);
    g_autoptr(Gate) gate = request->rules->len ? gate_history(&wanted, history, series) : NULL;
    return emit_result(request,
                       &(Result){RESULT_LOG, history->problems, gate, .incidents = incidents,
                                 .order = order, .history = history, .series = series});
}

ExitStatus run_log(const Request *request, char **words) {
    FOR_EACH (const Rule, rule, request->rules)
        if (rule->kind != RULE_TIME && rule->kind != RULE_ACCURACY)
            return complain("--fail-on: a log is judged by time= and accuracy= alone; for %s, "
                            "compare two revisions",
                            rule->text.text);
    if (!wants_screen(request))
        return print_log(request, words);
    App *app = app_for(request);
    history_open(app, (const char *const *)words);
    return run_app(request, app);
}
