#include "tui/screen/browser.h"

#include "core/layers/fold.h"
#include "core/load/load.h"
#include "core/query/total.h"
#include "tui/view/jobs.h"
#include "tui/view/layers.h"
#include "tui/view/report.h"

typedef struct {
    GPtrArray *arguments; // NULL for a report that was handed over
    const char *total;
    bool by_date;
} BrowserRequest;

typedef struct {
    Screen screen;
    BrowserRequest request;
    Task *task;
    Catalog *catalog;
    JobList list;
    GPtrArray *selection;
    Report *baseline, *shown;
    Table *summary;
    LayerList layers;
    Grouping grouping;
    CostTree *tree; // of the job that is shown
    Feed *feed;
    History *history;
    FieldList by; // to open once loaded
    bool has_loaded;
} Browser;

static gpointer adopt(gpointer collection) {
    return catalog_new(collection);
}

static gpointer load(gconstpointer data, Monitor *monitor, GError **error) {
    (void)error;
    const BrowserRequest *request = data;
    Collection *collection = load_collection((Argument *const *)request->arguments->pdata,
                                             request->arguments->len, monitor);
    Catalog *catalog = catalog_new(collection_total(collection, request->total));
    if (request->by_date)
        catalog_order_by_commits(catalog);
    return catalog;
}

static const TaskKind FIRST_LOAD = {load, adopt, (GDestroyNotify)catalog_free};
static const TaskKind RELOAD = {load, NULL, (GDestroyNotify)catalog_free};

static void show_layers(Browser *self) {
    Pane *pane = &self->screen.panes[PANE_LAYERS];
    bool has_layers = self->shown && self->shown->layers->len;
    G_GNUC_UNUSED g_autoptr(CostTree) stale = self->tree;
    self->tree = has_layers ? cost_tree_fold(cost_tree_of(self->shown, self->grouping)) : NULL;
    self->layers = (LayerList){self->tree,
                               has_layers ? self->tree->root : NULL,
                               pane->filter->str,
                               self->layers.in_model_order,
                               self->layers.reversed,
                               .is_nested = true};
    pane_forget_folds(pane);
    pane_show(pane, has_layers ? layers_view(self->layers) : NULL);
}

// Brings the other panes up to the job under the cursor.
static void follow_cursor(Browser *self) {
    Pane *panes = self->screen.panes;
    const Listing *listing = pane_item(&panes[PANE_JOBS]);
    const Report *report = listing ? listing->report : NULL;
    if (report == self->shown)
        return;
    g_autoptr(Report) before = self->shown;
    self->shown = report ? report_ref(report) : NULL;
    for (guint i = PANE_INPUTS; i <= PANE_RUNS; i++)
        if (!before || !report || listing_key_of(before) != listing->key)
            pane_forget_cursor(&panes[i]);
    pane_show(&panes[PANE_INPUTS], report ? inputs_view(report) : NULL);
    pane_show(&panes[PANE_STAGES], report ? stages_view(report) : NULL);
    pane_show(&panes[PANE_OPTIONS], report ? options_view(report) : NULL);
    pane_show(&panes[PANE_RUNS], report ? runs_view(report) : NULL);
    show_layers(self);
    g_clear_pointer(&self->summary, table_free);
    self->summary = report ? summary_view(report) : NULL;
}

static void show_jobs(Browser *self) {
    if (!self->catalog)
        return;
    g_autoptr(Query) query = screen_query(&self->screen, PANE_JOBS);
    self->list.catalog = self->catalog;
    self->list.baseline = self->baseline;
    self->list.history = self->history;
    self->list.with_problems = query_is_empty(query);
    g_clear_pointer(&self->selection, g_ptr_array_unref);
    self->selection = jobs_select(&self->list, query);
    pane_show(&self->screen.panes[PANE_JOBS], jobs_view(&self->list, self->selection));
}

static void refresh(Screen *screen) {
    if (screen->focus == PANE_LAYERS)
        show_layers((Browser *)screen);
    if (screen->app->typing != &screen->panes[PANE_LAYERS])
        show_jobs((Browser *)screen);
}

static bool start_history(Browser *self, bool only_in_repo) {
    g_auto(GStrv) words =
        self->request.arguments && !self->feed ? history_words(self->request.arguments) : NULL;
    if (words && (!only_in_repo || history_is_in_repo(&(HistoryRequest){words})))
        self->feed = feed_new((const char *const *)words, self->list.threshold, NULL,
                              self->screen.app->wake[1]);
    return self->feed != NULL;
}

static void finish_loading(Browser *self) {
    App *app = self->screen.app;
    const Collection *collection = self->catalog->collection;
    bool first = !self->has_loaded;
    self->has_loaded = true;
    g_clear_pointer(&self->task, task_free);
    if (first && problems_reach(collection->problems, PROBLEM_FATAL)) {
        problems_extend(app->fatal, collection->problems);
        return;
    }
    if (!first)
        app_say(app, ROLE_PLAIN, "Reloaded %s", format_noun(collection->reports->len, "job").text);
    if (collection->reports->len)
        start_history(self, true);
    if (first && self->by.count && self->selection->len)
        pivot_open(app, collection, self->selection, self->by);
    else if (first && collection_is_one_report(collection) && self->tree)
        layers_open_report(app, self->shown);
}

// A baseline whose job is gone stays as it was read.
static void renew_baseline(Browser *self) {
    Key key = listing_key_of(self->baseline);
    for (guint i = 0; i < self->catalog->collection->reports->len; i++)
        if (self->catalog->listings[i].key == key) {
            report_unref(self->baseline);
            self->baseline = report_ref(self->catalog->listings[i].report);
            return;
        }
}

static void poll(Screen *screen) {
    Browser *self = (Browser *)screen;
    TaskNews news = self->task ? task_take(self->task) : (TaskNews){0};
    History *history = self->feed ? feed_poll(self->feed, self->history) : NULL;
    if (history) {
        g_clear_pointer(&self->history, history_unref);
        self->history = history;
    }
    G_GNUC_UNUSED g_autoptr(Catalog) stale = news.result ? self->catalog : NULL;
    self->catalog = news.result ? news.result : self->catalog;
    if (news.result && self->baseline)
        renew_baseline(self);
    if (news.result || history)
        show_jobs(self);
    follow_cursor(self);
    if (news.done)
        finish_loading(self);
    screen->loading = self->task || (self->feed && self->feed->task);
    screen->progress = self->task || !self->feed ? news.progress : self->feed->progress;
}

static void draw_empty(Browser *self, Canvas *canvas, Rect area) {
    guint passed_over = self->catalog->collection->passed_over->len;
    g_autofree char *headline = g_strdup_printf(
        "No reports here%s%s%s.", passed_over ? ": " : "",
        passed_over ? format_noun(passed_over, "file").text : "", passed_over ? " held none" : "");
    draw_notice(canvas, area, headline,
                "\nhubdiff reads:\n"
                "- the text of an AI Hub job's page, copied into a .txt file\n"
                "- a profile from the qai_hub client, saved as .json\n"
                "- console output in a .log, .md or .ipynb file\n"
                "- your own summaries and tables: .json, .md, .csv\n"
                "- perf.yaml from ai-hub-models\n"
                "\nPut some in this folder and press R, or run: hubdiff FOLDER\nTo see why a file "
                "gave none, run: hubdiff list --explain");
}

static void draw(Screen *screen, Canvas *canvas, Rect area) {
    Browser *self = (Browser *)screen;
    if (!self->catalog)
        draw_notice(canvas, area, "Reading reports…", NULL);
    else if (!self->catalog->collection->reports->len && !self->catalog->collection->problems->len)
        draw_empty(self, canvas, area);
    else
        browser_arrange(screen, self->summary, canvas, area);
}

static void mark(Browser *self) {
    bool clears = self->baseline && listing_key_of(self->baseline) == listing_key_of(self->shown);
    g_clear_pointer(&self->baseline, report_unref);
    self->baseline = clears ? NULL : report_ref(self->shown);
    self->screen.panes[PANE_JOBS].moved = true;
    show_jobs(self);
}

static void diff(Browser *self) {
    if (!self->baseline)
        app_say(self->screen.app, ROLE_WARNING,
                "Mark a baseline with Space, move to another job, then press d");
    else if (self->baseline == self->shown)
        app_say(self->screen.app, ROLE_WARNING, "This is the baseline: move to another job");
    else
        diff_open_reports(self->screen.app, self->baseline, self->shown);
}

static bool act_on_job(Browser *self, Action action) {
    App *app = self->screen.app;
    if (action == ACTION_MARK)
        mark(self);
    else if (action == ACTION_DIFF)
        diff(self);
    else if (action == ACTION_PLOT)
        plot_open(app, self->catalog->collection, self->selection, self->shown);
    else if (action == ACTION_LAYERS)
        layers_open_report(app, self->shown);
    else if (action == ACTION_HISTORY && start_history(self, false))
        series_open(app, self->feed, history_report_key(self->shown));
    else if (action == ACTION_HISTORY)
        series_open_report(app, self->shown);
    else if (action == ACTION_OPEN && self->screen.focus == PANE_JOBS)
        page_open(app, facts_view(self->shown, true));
    else
        return false;
    return true;
}

static void arrange_layers(Browser *self, Action action) {
    LayerList *list = &self->layers;
    if (action == ACTION_GROUP)
        self->grouping = (self->grouping + 1) % GROUPING_COUNT;
    else if (action == ACTION_SORT)
        list->in_model_order = !list->in_model_order;
    else
        list->reversed = !list->reversed;
    pane_forget_cursor(&self->screen.panes[PANE_LAYERS]);
    show_layers(self);
}

static void arrange_jobs(Browser *self, Action action) {
    StandardField *group = &self->list.group;
    if (action == ACTION_GROUP) {
        *group = *group == FIELD_COUNT    ? FIELD_NAME
                 : *group == FIELD_NAME   ? FIELD_DEVICE
                 : *group == FIELD_DEVICE ? FIELD_RUNTIME
                                          : FIELD_COUNT;
        app_say(self->screen.app, ROLE_PLAIN, "Grouped by %s",
                *group == FIELD_COUNT ? "nothing" : FIELD_NAMES[*group]);
    } else {
        screen_sort(&self->screen, &self->list.order, action,
                    self->baseline ? SORT_COUNT : SORT_CHANGE);
    }
    pane_forget_cursor(&self->screen.panes[PANE_JOBS]);
    show_jobs(self);
}

static void reload(Browser *self) {
    if (!self->request.arguments || self->task)
        return;
    self->task = task_start(self->catalog || self->request.total ? &RELOAD : &FIRST_LOAD,
                            &self->request, self->screen.app->wake[1]);
    if (self->feed)
        feed_reload(self->feed);
}

static bool act(Screen *screen, Action action) {
    Browser *self = (Browser *)screen;
    if (action == ACTION_SORT || action == ACTION_REVERSE || action == ACTION_GROUP)
        (screen->focus == PANE_LAYERS ? arrange_layers : arrange_jobs)(self, action);
    else if (action == ACTION_RELOAD)
        reload(self);
    else if (action == ACTION_PIVOT && self->selection && self->selection->len)
        pivot_open(screen->app, self->catalog->collection, self->selection, (FieldList){0});
    else
        return self->shown && act_on_job(self, action);
    return true;
}

static void clear(Screen *screen) {
    Browser *self = (Browser *)screen;
    g_clear_pointer(&self->task, task_free);
    g_clear_pointer(&self->feed, feed_unref);
    g_clear_pointer(&self->history, history_unref);
    g_clear_pointer(&self->summary, table_free);
    g_clear_pointer(&self->tree, cost_tree_free);
    g_clear_pointer(&self->shown, report_unref);
    g_clear_pointer(&self->baseline, report_unref);
    g_clear_pointer(&self->selection, g_ptr_array_unref);
    g_clear_pointer(&self->catalog, catalog_free);
    g_clear_pointer(&self->request.arguments, g_ptr_array_unref);
}

static Browser *browser_new(App *app) {
    static const ScreenKind KIND = {IN_BROWSER, draw, act, poll, refresh, clear};
    Browser *self = app_push(app, &KIND, sizeof *self);
    self->list = (JobList){.order = screen_first_order(&self->screen, SORT_NAME),
                           .group = FIELD_COUNT,
                           .threshold = app->preferences.threshold};
    screen_enable_filter(&self->screen, PANE_JOBS);
    self->screen.panes[PANE_LAYERS].filter = g_string_new(NULL);
    return self;
}

void browser_open(App *app, GPtrArray *arguments, FieldList by) {
    Browser *self = browser_new(app);
    self->request =
        (BrowserRequest){arguments, app->preferences.total, self->list.order.key == SORT_DATE};
    self->by = by;
    reload(self);
}

void browser_open_report(App *app, const Report *report) {
    Browser *self = browser_new(app);
    self->catalog = catalog_new(collection_of(report));
    show_jobs(self);
}
