// The browser, `list` and `show`.
#include "core/gate/gate.h"
#include "core/load/load.h"
#include "core/load/load_history.h"
#include "core/query/total.h"
#include "core/read/read.h"
#include "tui/cli/commands.h"
#include "tui/screen/screen.h"

Catalog *load_catalog(const Request *request, char **words) {
    g_autoptr(GPtrArray) arguments =
        arguments_new((const char *const *)words, g_strv_length(words));
    Monitor monitor = progress_start();
    Collection *collection =
        load_collection((Argument *const *)arguments->pdata, arguments->len, &monitor);
    progress_stop();
    return catalog_new(collection_total(collection, request->total));
}

ExitStatus complain_of_nothing(const Collection *collection, char **words) {
    complain_of(collection->problems);
    if (collection->reports->len)
        return complain("none of %s matches the filter",
                        format_noun(collection->reports->len, "job").text);
    if (problems_reach(collection->problems, PROBLEM_FATAL))
        return EXIT_TROUBLE;
    g_autofree char *where = g_strjoinv(", ", words);
    bool unreadable = problems_reach(collection->problems, PROBLEM_BROKEN);
    return complain("no reports %sin %s; %s; hubdiff list --explain says why, file by file",
                    unreadable ? "could be read " : "", *where ? where : "this folder",
                    WHAT_IS_READ);
}

// The history is git's, if there is any. `reports` are those of the catalogue that pass the filter.
static ExitStatus print_overview(const Request *request, char **words, const Collection *collection,
                                 const GPtrArray *reports) {
    Collection *chosen = collection_new();
    FOR_EACH_PTR (const Report, report, reports)
        g_ptr_array_add(chosen->reports, report_ref(report));
    problems_extend(chosen->problems, collection->problems);
    g_autoptr(Catalog) catalog = catalog_new(chosen);
    g_autoptr(GPtrArray) arguments =
        arguments_new((const char *const *)words, g_strv_length(words));
    g_auto(GStrv) paths = history_words(arguments);
    HistoryRequest wanted = {paths, request->threshold};
    Monitor monitor = progress_start();
    g_autoptr(History) history =
        paths && history_is_in_repo(&wanted) ? load_history(&wanted, &monitor, NULL) : NULL;
    progress_stop();
    g_autoptr(Models) models = models_new(catalog, request->threshold);
    if (history)
        models_take_history(models, history);
    return emit_result(request, &(Result){RESULT_OVERVIEW, collection->problems,
                                          .jobs = &(JobList){catalog}, .models = models});
}

// What is wrong with the options alone, or NULL.
static const char *misuse_of(const Request *request) {
    bool is_for_programs = request->format && !request->format->uses_views;
    if (request->has_order && request->order.key == SORT_CHANGE)
        return "--sort change needs something to change from: use it on a diff or a log";
    if (request->by.count && is_for_programs)
        return "--by makes a table to read: use it with text or markdown";
    if (request->metric != METRIC_TIME && !request->by.count)
        return "--metric chooses what a table shows: add --by, as in --by runtime";
    if (request->explain && is_for_programs)
        return "--explain is for reading: use it with text or markdown";
    if (request->overview && (request->by.count || request->rules->len || request->explain))
        return "--overview is a list of its own: use it without --by, --budget and --explain";
    return NULL;
}

static ExitStatus print_reports(const Request *request, char **words, ResultKind kind) {
    const char *misuse = misuse_of(request);
    if (misuse)
        return complain("%s", misuse);
    // It is left to the end of the process, which frees many jobs far faster.
    static Catalog *catalog;
    catalog = load_catalog(request, words);
    const Collection *collection = catalog->collection;
    g_autoptr(GError) error = NULL;
    if (collection->reports->len && !request_check_fields(request, collection->reports, &error))
        return complain("%s", error->message);
    if (request->has_order && request->order.key == SORT_DATE)
        catalog_order_by_commits(catalog);
    JobList jobs = {catalog, request->order, FIELD_COUNT};
    g_autoptr(GPtrArray) selection = jobs_select(&jobs, request->query);
    g_autoptr(GPtrArray) listings = request->by.count || request->rules->len
                                        ? catalog_choices(catalog, request->query, selection, NULL)
                                        : g_ptr_array_ref(selection);
    // Unless asked to sort, `show` keeps the order of the files.
    if (kind == RESULT_SHOW && !request->has_order)
        listings_sort_as_loaded(listings);
    g_autoptr(GPtrArray) reports = listings_reports(listings);
    if (!reports->len && !request->explain &&
        (!request->rules->len || problems_reach(collection->problems, PROBLEM_FATAL)))
        return complain_of_nothing(collection, words);
    if (request->overview)
        return print_overview(request, words, collection, reports);
    g_autoptr(Pivot) pivot =
        request->by.count ? pivot_new(collection, listings, request->by, request->metric, &error)
                          : NULL;
    if (error)
        return complain("--by: %s", error->message);
    GateRequest wanted = request_gate(request);
    g_autoptr(Gate) gate = request->rules->len ? gate_list(&wanted, collection, reports) : NULL;
    return emit_result(request,
                       &(Result){kind, collection->problems, gate, .collection = collection,
                                 .reports = reports, .jobs = &jobs, .listings = listings,
                                 .mine_us = request->mine_us, .pivot = pivot,
                                 .explain = request->explain});
}

ExitStatus run_list(const Request *request, char **words) {
    return print_reports(request, words, RESULT_LIST);
}

ExitStatus run_show(const Request *request, char **words) {
    bool is_csv = request->format && request->format->print == print_csv;
    if (request->mine_us > 0 && (request->has_layers || is_csv))
        return complain("--mine is an answer of its own: use it without --layers and --format csv");
    return *words ? print_reports(request, words, RESULT_SHOW)
                  : complain("show needs a file or a folder");
}

ExitStatus run_browse(const Request *request, char **words) {
    if (!wants_screen(request) || request->explain || request->overview)
        return run_list(request, words);
    App *app = app_for(request);
    browser_open(app, arguments_new((const char *const *)words, g_strv_length(words)), request->by);
    return run_app(request, app);
}
