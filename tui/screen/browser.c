// What each pane of the browser shows.
#include "tui/screen/browser.h"

#include "core/layers/fold.h"
#include "tui/view/layout.h"
#include "tui/view/report.h"
#include "tui/view/words.h"

void browser_show_layers(Browser *self) {
    Pane *pane = &self->screen.panes[PANE_LAYERS];
    bool has_layers = self->shown && self->shown->details->layers->len;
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

// A model with more is not tabulated as the cursor passes, which would hold up the keys.
enum { MOST_TABULATED = 1000 };

const Model *browser_model_of(const Browser *self, const Listing *listing) {
    return self->models->models + self->models->model_of[listing - self->catalog->listings];
}

GPtrArray *browser_listings_of(const Browser *self, const Model *model, guint most) {
    bool has_many = model->jobs > MOST_TABULATED;
    g_autoptr(GPtrArray) listings = g_ptr_array_new();
    for (guint i = 0; i < self->selection->len && listings->len <= most; i++) {
        Listing *listing = self->selection->pdata[i];
        if (browser_model_of(self, listing) == model &&
            (!has_many ||
             self->models->series_of[listing - self->catalog->listings]->listing == listing))
            g_ptr_array_add(listings, listing);
    }
    if (has_many || query_is_empty(self->query))
        return g_steal_pointer(&listings);
    g_autoptr(GPtrArray) unfiltered = g_ptr_array_new();
    for (guint i = 0; i < self->catalog->collection->reports->len; i++)
        if (browser_model_of(self, self->catalog->listings + i) == model)
            g_ptr_array_add(unfiltered, self->catalog->listings + i);
    return catalog_choices(self->catalog, self->query, listings, unfiltered);
}

// A model's devices against its variants. It does not wait for git to put its jobs in order.
static void show_model(Browser *self, const Model *model) {
    if (model == self->shown_model)
        return;
    self->shown_model = model;
    G_GNUC_UNUSED g_autoptr(Pivot) stale = g_steal_pointer(&self->pivot);
    g_autoptr(GPtrArray) listings = model ? browser_listings_of(self, model, MOST_TABULATED) : NULL;
    if (listings && listings->len <= MOST_TABULATED && model->series > 1) {
        Collection without_git = *self->catalog->collection;
        without_git.find_commits = NULL;
        self->pivot = pivot_new(&without_git, listings, (FieldList){{"runtime", "precision"}, 2},
                                METRIC_TIME, NULL);
    }
    pane_forget_cursor(&self->screen.panes[PANE_MODEL]);
    pane_show(&self->screen.panes[PANE_MODEL], self->pivot ? pivot_view(self->pivot, true) : NULL);
}

static void show_job(Browser *self, const Listing *listing) {
    Pane *panes = self->screen.panes;
    const Report *report = listing ? listing->report : NULL;
    if (report == self->shown)
        return;
    g_autoptr(Report) before = self->shown;
    self->shown = report ? report_ref(report) : NULL;
    for (guint i = PANE_INPUTS; i < PANE_MODEL; i++)
        if (!before || !report || listing_key_of(before) != listing->key)
            pane_forget_cursor(&panes[i]);
    pane_show(&panes[PANE_INPUTS], report ? inputs_view(report) : NULL);
    pane_show(&panes[PANE_STAGES], report ? stages_view(report) : NULL);
    pane_show(&panes[PANE_OPTIONS], report ? options_view(report) : NULL);
    pane_show(&panes[PANE_RUNS], report ? runs_view(report) : NULL);
    g_autoptr(Table) log =
        report && (report->details->messages->len || report->details->refused->len)
            ? log_messages_view(report)
            : NULL;
    pane_show(&panes[PANE_LOG], log ? layout_wrap(log, ANY_WIDTH) : NULL);
    browser_show_layers(self);
    g_clear_pointer(&self->summary, table_free);
    self->summary = report ? summary_view(report) : NULL;
}

// A model of one series is shown as that series, and a job with little to show has its model's
// table beside it.
void browser_follow_cursor(Browser *self) {
    const Node *node = pane_node(&self->screen.panes[PANE_JOBS]);
    const Model *model = node && node->kind == NODE_MODEL ? node->item : NULL;
    const Listing *listing = node ? node_own_job(node) : NULL;
    show_job(self, listing);
    const Report *job = self->shown;
    if (job && listing && !job->details->inputs->len && !job->details->layers->len &&
        !job->has_log && !job->failure)
        model = self->models->series_of[listing - self->catalog->listings]->model;
    show_model(self, model);
}

// A few jobs are best seen as they are, unless some are reruns of others.
static bool wants_tree(const Browser *self) {
    enum { MOST_FLAT = 12 };
    bool repeats = false;
    for (guint i = 0; i < MIN(self->selection->len, MOST_FLAT); i++)
        repeats |=
            self->models
                ->series_of[(const Listing *)self->selection->pdata[i] - self->catalog->listings]
                ->jobs > 2;
    return self->selection->len > MOST_FLAT || (repeats && self->selection->len > 2);
}

void browser_show_jobs(Browser *self) {
    Pane *pane = &self->screen.panes[PANE_JOBS];
    if (!self->catalog)
        return;
    g_clear_pointer(&self->query, query_free);
    self->query = screen_query(&self->screen, PANE_JOBS);
    self->list.catalog = self->catalog;
    self->list.models = self->models;
    self->list.baseline = self->marks->len ? self->marks->pdata[self->marks->len - 1] : NULL;
    g_clear_pointer(&self->selection, g_ptr_array_unref);
    self->selection = jobs_select(&self->list, self->query);
    if (!self->is_arranged)
        self->list.group = wants_tree(self) ? FIELD_NAME : FIELD_COUNT;
    Table *table = jobs_view(&self->list, self->selection);
    add_note_count(table->title, self->catalog->collection->problems);
    pane_show(pane, table);
    // The first row below an unfolded model is what the headline speaks of.
    if (!pane->moved && pane_has_rows(pane) && pane_node(pane)->kind == NODE_MODEL &&
        !pane_node(pane)->folded)
        pane->cursor++;
    show_model(self, NULL);
}

static void refresh(Screen *screen) {
    if (screen->focus == PANE_LAYERS)
        browser_show_layers((Browser *)screen);
    if (screen->app->typing != &screen->panes[PANE_LAYERS])
        browser_show_jobs((Browser *)screen);
}

static void clear(Screen *screen) {
    Browser *self = (Browser *)screen;
    g_clear_pointer(&self->task, task_free);
    g_clear_pointer(&self->feed, feed_unref);
    g_clear_pointer(&self->history, history_unref);
    g_clear_pointer(&self->summary, table_free);
    g_clear_pointer(&self->tree, cost_tree_free);
    g_clear_pointer(&self->shown, report_unref);
    g_ptr_array_unref(self->marks);
    g_clear_pointer(&self->pivot, pivot_free);
    g_clear_pointer(&self->models, models_free);
    g_clear_pointer(&self->selection, g_ptr_array_unref);
    g_clear_pointer(&self->query, query_free);
    g_clear_pointer(&self->catalog, catalog_free);
    g_clear_pointer(&self->request.arguments, g_ptr_array_unref);
}

static Browser *browser_new(App *app) {
    static const ScreenKind KIND = {IN_BROWSER,   browser_draw, browser_act,
                                    browser_poll, refresh,      clear};
    Browser *self = app_push(app, &KIND, sizeof *self);
    self->marks = report_list_new();
    self->list = (JobList){.marks = self->marks,
                           .order = screen_first_order(&self->screen, SORT_NAME),
                           .group = FIELD_COUNT,
                           .threshold = app->preferences.threshold};
    screen_enable_filter(&self->screen, PANE_JOBS);
    self->screen.panes[PANE_LAYERS].filter = g_string_new(NULL);
    return self;
}

void browser_open(App *app, GPtrArray *arguments, FieldList by) {
    Browser *self = browser_new(app);
    self->request = (BrowserRequest){arguments, app->preferences.total,
                                     self->list.order.key == SORT_DATE, self->list.threshold};
    self->by = by;
    browser_reload(self);
}

void browser_open_report(App *app, const Report *report) {
    Browser *self = browser_new(app);
    self->catalog = catalog_new(collection_of(report));
    self->models = models_new(self->catalog, self->list.threshold);
    browser_show_jobs(self);
}
