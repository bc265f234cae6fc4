#include "core/gate/gate.h"
#include "core/load/load.h"
#include "core/query/total.h"
#include "tui/cli/commands.h"
#include "tui/screen/screen.h"

static bool check_fields(const Request *request, const Comparison *comparison, GError **error) {
    g_autoptr(GPtrArray) reports = g_ptr_array_new();
    g_ptr_array_extend(reports, comparison->a->reports, NULL, NULL);
    g_ptr_array_extend(reports, comparison->b->reports, NULL, NULL);
    return !reports->len || request_check_fields(request, reports, error);
}

static ExitStatus print_diff(const Request *request, Argument *const *sides) {
    Monitor monitor = progress_start();
    Collection *a = load_collection(sides, 1, &monitor),
               *b = load_collection(sides + 1, 1, &monitor);
    progress_stop();
    collections_total(a, b, request->total);
    g_autoptr(Comparison) comparison =
        comparison_new(a, b, request->query, rules_threshold(request->rules, request->threshold));
    const Pairing *pairing = comparison->pairing;
    g_autoptr(GArray) trouble = problems_new();
    // With nothing to compare, a gate fails rather than being in trouble.
    bool is_gated = request->rules->len && !problems_reach(comparison->problems, PROBLEM_FATAL);
    if (!is_gated && comparison_find_trouble(comparison, trouble))
        return complain_of(trouble);
    g_autoptr(GError) error = NULL;
    if (!check_fields(request, comparison, &error))
        return complain("%s", error->message);
    if (!is_gated && !pairing->pairs->len && !pairing->only_a->len && !pairing->only_b->len)
        return complain("no job matches the filter");
    GateRequest wanted = request_gate(request);
    g_autoptr(Gate) gate = is_gated ? gate_diff(&wanted, pairing) : NULL;
    g_autoptr(Incidents) incidents = incidents_of_diff(comparison, NULL);
    return emit_result(request, &(Result){RESULT_DIFF, comparison->problems, gate,
                                          .incidents = incidents, .comparison = comparison,
                                          .order = request_order(request, SORT_CHANGE)});
}

ExitStatus run_diff(const Request *request, char **words) {
    if (g_strv_length(words) != 2)
        return complain("diff needs two sides, as in: hubdiff diff a.txt b.txt");
    if (g_str_equal(words[0], "-") && g_str_equal(words[1], "-"))
        return complain("only one side can be standard input");
    g_autoptr(GPtrArray) sides = arguments_new((const char *const *)words, 2);
    arguments_align(sides->pdata[0], sides->pdata[1]);
    if (!wants_screen(request))
        return print_diff(request, (Argument *const *)sides->pdata);
    App *app = app_for(request);
    diff_open(app, g_steal_pointer(&sides));
    return run_app(request, app);
}
