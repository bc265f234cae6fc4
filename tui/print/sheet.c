// Chooses the views that make up each printed result.
#include "core/layers/fold.h"
#include "tui/print/print.h"
#include "tui/view/explain.h"
#include "tui/view/history.h"
#include "tui/view/incidents.h"
#include "tui/view/layers.h"
#include "tui/view/lineup.h"
#include "tui/view/mine.h"
#include "tui/view/models.h"
#include "tui/view/pair.h"
#include "tui/view/report.h"
#include "tui/view/sets.h"
#include "tui/view/words.h"

enum { MOST_SERIES_IN_FULL = 3, CHART_HEIGHT = 8, WIDEST_CHART = 100 };

// Takes the tree.
static void add_layers(Sheet *sheet, const Result *result, CostTree *tree, guint limit) {
    g_ptr_array_add(sheet->trees, cost_tree_fold(tree));
    g_ptr_array_add(sheet->tables, layers_view((LayerList){tree, tree->root, .is_nested = true,
                                                           .is_unfolded = result->all,
                                                           .limit = result->all ? 0 : limit}));
}

static void add_note(Sheet *sheet, const char *text) {
    Table *notes = notes_new();
    line_add(note(notes, 0), ROLE_DIM, text);
    g_ptr_array_add(sheet->tables, notes);
}

static void add_show_layers(Sheet *sheet, const Result *result, guint limit) {
    FOR_EACH_PTR (const Report, report, result->reports) {
        g_ptr_array_add(sheet->tables, headline_view(report));
        if (report->details->layers->len)
            add_layers(sheet, result, cost_tree_of(report, *result->layers), limit);
        else
            add_note(sheet, "Its files have no layers.");
    }
}

// Of sets, only the pairs that changed are printed.
static void add_diff_layers(Sheet *sheet, const Result *result, guint limit) {
    const Pairing *pairing = result->comparison->pairing;
    g_autoptr(GPtrArray) pairs = result_pairs(result);
    bool is_set = !pairing_single(pairing);
    if (is_set)
        g_ptr_array_add(sheet->tables, overview_view(result->comparison, NULL, result->incidents));
    FOR_EACH_PTR (const Pair, pair, pairs) {
        if (is_set &&
            (!pair_layers(pair) || (pair->judgement.verdict == VERDICT_SAME && !result->all)))
            continue;
        g_autofree char *title = configuration_title(&pair->b->config);
        Table *verdict = verdict_view(pairing, pair);
        line_add(verdict->title, ROLE_TITLE, is_set ? title : NULL);
        g_ptr_array_add(sheet->tables, verdict);
        if (pair_layers(pair))
            add_layers(sheet, result, layer_diff_tree(pair_layers(pair), *result->layers), limit);
    }
    if (!sheet->trees->len)
        add_note(sheet, is_set ? "No pair that changed has layers on both sides."
                               : "Both jobs need layers, and one has none.");
}

// A file of one job needs no address. As git's textconv, no file has one worth printing: its name
// is a temporary one, new on each side.
static void add_show(Sheet *sheet, const Result *result) {
    bool with_path = result->collection->is_set ||
                     (result->collection->reports->len > 1 && !g_getenv("GIT_EXEC_PATH"));
    FOR_EACH_PTR (const Report, report, result->reports)
        with_path |= !g_str_equal(report->path, ((const Report *)result->reports->pdata[0])->path);
    FOR_EACH_PTR (const Report, report, result->reports)
        g_ptr_array_add(sheet->tables, result->mine_us > 0 ? mine_view(report, result->mine_us,
                                                                       result->collection->reports)
                                                           : facts_view(report, with_path));
}

// With incidents to read, the flat list is only a sample.
static guint add_incidents(Sheet *sheet, const Result *result, guint limit) {
    enum { ROWS_AFTER_INCIDENTS = 8 };
    if (!incidents_are_telling(result->incidents))
        return limit;
    Table *table = incidents_view(result->incidents, limit);
    g_ptr_array_add(sheet->tables, table);
    g_autoptr(GPtrArray) unfolded = g_ptr_array_new();
    FOR_EACH (const Node, node, table->nodes)
        if (node->item && !node->depth)
            g_ptr_array_add(unfolded, (gpointer)node->item);
    incidents_prepare(result->incidents, unfolded);
    return result->all ? limit : ROWS_AFTER_INCIDENTS;
}

// A gate says what failed, so its lists are printed only with --all.
static bool is_brief(const Result *result) {
    return result->gate && !result->all;
}

static void add_diff(Sheet *sheet, const Result *result, int width, guint limit) {
    const Comparison *comparison = result->comparison;
    const Pair *pair = pairing_single(comparison->pairing);
    if (pair) {
        g_ptr_array_add(sheet->tables, verdict_view(comparison->pairing, pair));
        g_ptr_array_add(sheet->tables,
                        pair_view(pair, (PairLook){result->all, width < TWO_COLUMN_WIDTH}));
        return;
    }
    g_ptr_array_add(sheet->tables, overview_view(comparison, NULL, result->incidents));
    if (is_brief(result))
        return;
    limit = add_incidents(sheet, result, limit);
    g_ptr_array_add(sheet->tables,
                    pairs_view(comparison, (PairList){NULL, result->order, limit, result->all}));
}

static void add_log(Sheet *sheet, const Result *result, int width, guint limit) {
    if (!result->series->len)
        return;
    g_ptr_array_add(sheet->tables, standings_view(result->series, result->incidents, true));
    if (is_brief(result))
        return;
    limit = add_incidents(sheet, result, limit);
    if (result->series->len > MOST_SERIES_IN_FULL) {
        bool grouped = result->order.key == SORT_CHANGE;
        g_ptr_array_add(sheet->tables, series_list_view(result->series, grouped, limit));
        return;
    }
    FOR_EACH_PTR (const Series, series, result->series) {
        int height = series->points->len > 1 ? CHART_HEIGHT : 3;
        g_ptr_array_add(sheet->tables, chart_view((ChartLook){series, CHART_TIME, NO_INDEX},
                                                  MIN(width, WIDEST_CHART), height));
        g_ptr_array_add(sheet->tables,
                        points_view((PointList){series, result->history->threshold, NULL, limit}));
    }
}

static Table *list_table(const Result *result) {
    if (!result->pivot)
        return jobs_view(result->jobs, result->listings);
    Table *table = pivot_view(result->pivot, false);
    add_pivot_legend(table->title, result->pivot);
    return table;
}

Sheet sheet_new(const Result *result, int width, guint limit) {
    Sheet sheet = {table_list_new(),
                   g_ptr_array_new_with_free_func((GDestroyNotify)cost_tree_free)};
    limit = result->all ? G_MAXUINT : limit;
    switch (result->kind) {
    case RESULT_LIST:
        if (result->explain) {
            g_ptr_array_add(sheet.tables, explain_view(result->collection));
            break;
        }
        g_ptr_array_add(sheet.tables, list_table(result));
        break;
    case RESULT_SHOW:
        if (result->layers)
            add_show_layers(&sheet, result, limit);
        else
            add_show(&sheet, result);
        break;
    case RESULT_DIFF:
        if (result->layers)
            add_diff_layers(&sheet, result, limit);
        else
            add_diff(&sheet, result, width, limit);
        break;
    case RESULT_OVERVIEW:
        g_ptr_array_add(sheet.tables, models_view(result->models, result->jobs->catalog));
        break;
    case RESULT_COMPARE:
        g_ptr_array_add(sheet.tables, lineup_verdict_view(result->lineup));
        g_ptr_array_add(sheet.tables, lineup_view(result->lineup, NO_INDEX, result->all));
        line_clear(((Table *)sheet.tables->pdata[1])->title);
        break;
    case RESULT_LOG:
        add_log(&sheet, result, width, limit);
        break;
    }
    // The gate of a diff has sifted the problems.
    bool is_sifted = is_brief(result) && result->kind == RESULT_DIFF;
    g_ptr_array_add(sheet.tables, is_sifted ? notes_new() : problems_view(result->problems));
    return sheet;
}

void sheet_clear(Sheet *sheet) {
    g_ptr_array_unref(sheet->tables);
    g_ptr_array_unref(sheet->trees);
}
