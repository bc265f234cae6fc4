// `compare`: many jobs side by side.
#include "core/job/newest.h"
#include "tui/cli/commands.h"
#include "tui/screen/screen.h"

// Files of one job each are compared as they were named. In any other set, a variant has one
// column.
static GArray *choose_columns(const Request *request, const Catalog *catalog) {
    const Collection *collection = catalog->collection;
    bool are_named = !collection->is_set;
    g_autoptr(GPtrArray) selection = catalog_select(catalog, request->query, request->order);
    if (!request->has_order)
        listings_sort_as_loaded(selection);
    FOR_EACH_PTR (const Listing, listing, selection)
        are_named &= listing->report->alone;
    if (!are_named) {
        g_autoptr(GPtrArray) choices = catalog_choices(catalog, request->query, selection, NULL);
        g_autoptr(GPtrArray) reports = listings_reports(choices);
        return newest_measurements(collection, reports, OF_EACH_VARIANT);
    }
    GArray *columns = ARRAY_OF(Measurement);
    FOR_EACH_PTR (const Listing, listing, selection) {
        Measurement column = measurement_of(listing->report);
        g_array_append_val(columns, column);
    }
    return columns;
}

ExitStatus run_compare(const Request *request, char **words) {
    if (request->order.key == SORT_CHANGE)
        return complain("--sort change needs something to change from: use it on a diff or a log");
    g_autoptr(Catalog) catalog = load_catalog(request, words);
    const Collection *collection = catalog->collection;
    g_autoptr(GError) error = NULL;
    if (collection->reports->len && !request_check_fields(request, collection->reports, &error))
        return complain("%s", error->message);
    g_autoptr(GArray) columns = choose_columns(request, catalog);
    if (!columns->len || problems_reach(collection->problems, PROBLEM_FATAL))
        return columns->len ? complain_of(collection->problems)
                            : complain_of_nothing(collection, words);
    g_autoptr(Lineup) lineup = lineup_new(columns, collection->is_set, request->threshold, &error);
    if (!lineup)
        return complain("%s", error->message);
    if (!wants_screen(request))
        return emit_result(request,
                           &(Result){RESULT_COMPARE, collection->problems, .lineup = lineup});
    App *app = app_for(request);
    lineup_open(app, g_steal_pointer(&lineup));
    return run_app(request, app);
}
