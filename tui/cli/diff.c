#include "core/compare/gate.h"
#include "core/load/load.h"
#include "core/load/load_history.h"
#include "core/query/total.h"
#include "core/settings/settings.h"
#include "tui/cli/commands.h"
#include "tui/screen/screen.h"

// The history between the sides is slow to load, and can only excuse a failure.
static Gate *judge(const GArray *rules, const Pairing *pairing, Argument *const *sides) {
    Gate *gate = gate_diff(rules, pairing, NULL);
    if (!gate->failures->len || !settings_accept_commits())
        return gate;
    gate_free(gate);
    g_autoptr(History) between = load_history_between(sides[0], sides[1], pairing->threshold);
    return gate_diff(rules, pairing, between);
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
    if (!is_gated && !pairing->pairs->len && !pairing->only_a->len && !pairing->only_b->len)
        return complain("no job matches the filter");
    g_autoptr(Gate) gate = is_gated ? judge(request->rules, pairing, sides) : NULL;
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
