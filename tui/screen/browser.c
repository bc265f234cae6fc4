#include "tui/screen/browser.h"

#include "core/job/newest.h"
#include "core/layers/fold.h"
#include "core/load/load.h"
#include "core/query/total.h"
#include "core/report/property.h"
#include "tui/view/jobs.h"
#include "tui/view/layers.h"
#include "tui/view/layout.h"
#include "tui/view/report.h"
#include "tui/view/source.h"
#include "tui/view/words.h"

typedef struct {
    GPtrArray *arguments; // NULL for a report that was handed over
    const char *total;
    bool by_date;
    double threshold;
} BrowserRequest;

typedef struct {
    Screen screen;
    BrowserRequest request;
    Task *task;
    Catalog *catalog;
    Models *models;
    const Model *shown_model; // the one under the cursor, or that of the job under it
    Pivot *pivot;             // of that model
    bool is_arranged;         // the user has chosen a grouping
    GPtrArray *marks;         // Report
    JobList list;
    Query *query;
    GPtrArray *selection;
    Report *shown;
    Table *summary;
    LayerList layers;
    Grouping grouping;
    CostTree *tree; // of the job that is shown
    Feed *feed;
    History *history;
    FieldList by; // to open once loaded
    bool has_loaded;
} Browser;

// What a load comes to.
typedef struct {
    Catalog *catalog;
    Models *models;
} Loaded;

static Loaded *loaded_new(Catalog *catalog, double threshold) {
    return g_memdup2(&(Loaded){catalog, models_new(catalog, threshold)}, sizeof(Loaded));
}

static void loaded_free(gpointer data) {
    Loaded *loaded = data;
    g_clear_pointer(&loaded->models, models_free);
    g_clear_pointer(&loaded->catalog, catalog_free);
    g_free(loaded);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Loaded, loaded_free)

// No slowdown is claimed of a part of the files.
static gpointer adopt(gpointer collection) {
    return loaded_new(catalog_new(collection), INFINITY);
}

static gpointer load(gconstpointer data, Monitor *monitor, GError **error) {
    (void)error;
    const BrowserRequest *request = data;
    Collection *collection = load_collection((Argument *const *)request->arguments->pdata,
                                             request->arguments->len, monitor);
    Catalog *catalog = catalog_new(collection_total(collection, request->total));
    if (request->by_date)
        catalog_order_by_commits(catalog);
    catalog_prepare(catalog);
    return loaded_new(catalog, request->threshold);
}

static const TaskKind FIRST_LOAD = {load, adopt, loaded_free};
static const TaskKind RELOAD = {load, NULL, loaded_free};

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

// A model with more is not tabulated as the cursor passes, which would hold up the keys.
enum { MOST_TABULATED = 1000 };

static const Model *model_of(const Browser *self, const Listing *listing) {
    return self->models->models + self->models->model_of[listing - self->catalog->listings];
}

// The Listings of a model that pass the filter: the newest of each series, if it has very many.
// It stops once it has more than `most`.
static GPtrArray *listings_of(const Browser *self, const Model *model, guint most) {
    bool has_many = model->jobs > MOST_TABULATED;
    g_autoptr(GPtrArray) listings = g_ptr_array_new();
    for (guint i = 0; i < self->selection->len && listings->len <= most; i++) {
        Listing *listing = self->selection->pdata[i];
        if (model_of(self, listing) == model &&
            (!has_many ||
             self->models->series_of[listing - self->catalog->listings]->listing == listing))
            g_ptr_array_add(listings, listing);
    }
    if (has_many || query_is_empty(self->query))
        return g_steal_pointer(&listings);
    g_autoptr(GPtrArray) unfiltered = g_ptr_array_new();
    for (guint i = 0; i < self->catalog->collection->reports->len; i++)
        if (model_of(self, self->catalog->listings + i) == model)
            g_ptr_array_add(unfiltered, self->catalog->listings + i);
    return catalog_choices(self->catalog, self->query, listings, unfiltered);
}

// This goes through every job, so it waits for the key that needs it.
static GPtrArray *all_choices(const Browser *self) {
    return catalog_choices(self->catalog, self->query, self->selection, NULL);
}

// False if no job is left to tabulate.
static bool tabulate(const Browser *self, FieldList by) {
    g_autoptr(GPtrArray) choices = all_choices(self);
    if (choices->len)
        pivot_open(self->screen.app, self->catalog->collection, choices, by);
    return choices->len > 0;
}

static void plot(const Browser *self) {
    g_autoptr(GPtrArray) choices = all_choices(self);
    plot_open(self->screen.app, self->catalog->collection, choices, self->shown);
}

// A model's devices against its variants. It does not wait for git to put its jobs in order.
static void show_model(Browser *self, const Model *model) {
    if (model == self->shown_model)
        return;
    self->shown_model = model;
    G_GNUC_UNUSED g_autoptr(Pivot) stale = g_steal_pointer(&self->pivot);
    g_autoptr(GPtrArray) listings = model ? listings_of(self, model, MOST_TABULATED) : NULL;
    if (listings && listings->len <= MOST_TABULATED && model->series > 1) {
        Collection without_git = *self->catalog->collection;
        without_git.find_commits = NULL;
        self->pivot = pivot_new(&without_git, listings, (FieldList){{"runtime", "precision"}, 2},
                                METRIC_TIME, NULL);
    }
    pane_forget_cursor(&self->screen.panes[PANE_MODEL]);
    pane_show(&self->screen.panes[PANE_MODEL], self->pivot ? pivot_view(self->pivot) : NULL);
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
    g_autoptr(Table) log = report && (report->messages->len || report->refused->len)
                               ? log_messages_view(report)
                               : NULL;
    pane_show(&panes[PANE_LOG], log ? layout_wrap(log, ANY_WIDTH) : NULL);
    show_layers(self);
    g_clear_pointer(&self->summary, table_free);
    self->summary = report ? summary_view(report) : NULL;
}

// Brings the other panes up to the job or the model under the cursor. A model of one series is
// shown as that series, and a job with little to show has its model's table beside it.
static void follow_cursor(Browser *self) {
    const Node *node = pane_node(&self->screen.panes[PANE_JOBS]);
    const Model *model = node && node->kind == NODE_MODEL ? node->item : NULL;
    const Listing *listing = !node                ? NULL
                             : !model             ? node->item
                             : model->series == 1 ? node[1].item
                                                  : NULL;
    show_job(self, listing);
    const Report *job = self->shown;
    if (job && listing && !job->inputs->len && !job->layers->len && !job->has_log && !job->failure)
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

static void show_jobs(Browser *self) {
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
    if (first && self->by.count && tabulate(self, self->by))
        return;
    if (first && collection_is_one_report(collection) && self->tree)
        layers_open_report(app, self->shown);
}

// A marked job that is gone stays as it was read.
static void renew_marks(Browser *self) {
    for (guint mark = 0; mark < self->marks->len; mark++) {
        Key key = listing_key_of(self->marks->pdata[mark]);
        for (guint i = 0; i < self->catalog->collection->reports->len; i++)
            if (self->catalog->listings[i].key == key) {
                report_unref(self->marks->pdata[mark]);
                self->marks->pdata[mark] = report_ref(self->catalog->listings[i].report);
            }
    }
}

// Leaves what the browser had before in `loaded`.
static void take_loaded(Browser *self, Loaded *loaded) {
    Loaded before = {self->catalog, self->models};
    self->catalog = loaded->catalog;
    self->models = loaded->models;
    *loaded = before;
    renew_marks(self);
}

static void poll(Screen *screen) {
    Browser *self = (Browser *)screen;
    TaskNews news = self->task ? task_take(self->task) : (TaskNews){0};
    History *history = self->feed ? feed_poll(self->feed, self->history) : NULL;
    G_GNUC_UNUSED g_autoptr(History) stale = history ? self->history : NULL;
    self->history = history ? history : self->history;
    g_autoptr(Loaded) loaded = news.result;
    if (loaded)
        take_loaded(self, loaded);
    if ((loaded || history) && self->history)
        models_take_history(self->models, self->history);
    if (news.result || history)
        show_jobs(self);
    follow_cursor(self);
    if (news.done)
        finish_loading(self);
    screen->loading = self->task || (self->feed && self->feed->task);
    screen->progress = self->task || !self->feed ? news.progress : self->feed->progress;
}

static void draw_empty(Browser *self, Canvas *canvas, Rect area) {
    g_autoptr(Table) problems = problems_view(self->catalog->collection->problems);
    draw_notes(canvas, &area, problems, area.height / 2);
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
    else if (!self->catalog->collection->reports->len)
        draw_empty(self, canvas, area);
    else
        browser_arrange(screen, &(BrowserLook){self->catalog, self->models, self->summary}, canvas,
                        area);
}

static void mark(Browser *self) {
    guint index = 0;
    while (index < self->marks->len &&
           listing_key_of(self->marks->pdata[index]) != listing_key_of(self->shown))
        index++;
    if (index < self->marks->len)
        g_ptr_array_remove_index(self->marks, index);
    else if (index < MOST_IN_LINEUP)
        g_ptr_array_add(self->marks, report_ref(self->shown));
    self->screen.panes[PANE_JOBS].moved = true;
    show_jobs(self);
}

static void diff(Browser *self) {
    guint index = self->marks->len;
    while (index && self->marks->pdata[index - 1] == self->shown)
        index--;
    if (index)
        diff_open_reports(self->screen.app, self->marks->pdata[index - 1], self->shown);
    else
        app_say(self->screen.app, ROLE_WARNING, "%s",
                self->marks->len ? "This is the baseline: move to another job"
                                 : "Mark a baseline with Space, move to another job, then press d");
}

// Those of the model under the cursor, on the device of the job under it if there is one.
static GArray *find_variants(const Browser *self) {
    const Node *node = pane_node(&self->screen.panes[PANE_JOBS]);
    bool is_model = node->kind == NODE_MODEL;
    const Listing *job = node->item;
    g_autoptr(GPtrArray) listings = listings_of(
        self, is_model ? node->item : self->models->models + job->group[FIELD_NAME], G_MAXUINT);
    g_autoptr(GPtrArray) reports = g_ptr_array_new();
    FOR_EACH_PTR (const Listing, other, listings)
        if (is_model || (other->group[FIELD_DEVICE] == job->group[FIELD_DEVICE] &&
                         other->group[FIELD_COMPONENT] == job->group[FIELD_COMPONENT]))
            g_ptr_array_add(reports, (Report *)other->report);
    return newest_measurements(self->catalog->collection, reports, OF_EACH_VARIANT);
}

static void compare(Browser *self) {
    g_autoptr(GArray) columns = self->marks->len > 1 ? ARRAY_OF(Measurement) : find_variants(self);
    for (guint i = 0; self->marks->len > 1 && i < self->marks->len; i++) {
        Measurement marked = measurement_of(self->marks->pdata[i]);
        g_array_append_val(columns, marked);
    }
    g_autoptr(GError) error = NULL;
    Lineup *lineup = lineup_new(columns, self->list.threshold, &error);
    if (lineup)
        lineup_open(self->screen.app, lineup);
    else
        app_say(self->screen.app, ROLE_WARNING, "%s",
                columns->len < 2 ? "It has no other variant; mark jobs with Space to compare them"
                                 : error->message);
}

static void edit(App *app, const Report *report) {
    Origin time = report_origin(report, PROPERTY_TIME);
    if (report->file && !report->revision) {
        app_edit(app, report->file,
                 g_str_equal(time.path, report->path) ? time.line : report->line);
        return;
    }
    page_open(app, source_view(report));
    app_say(app, ROLE_WARNING, "It is in no file on disk, so there is nothing to edit");
}

static bool act_on_job(Browser *self, Action action) {
    App *app = self->screen.app;
    if (action == ACTION_MARK)
        mark(self);
    else if (action == ACTION_DIFF)
        diff(self);
    else if (action == ACTION_SOURCE)
        page_open(app, source_view(self->shown));
    else if (action == ACTION_EDIT)
        edit(app, self->shown);
    else if (action == ACTION_LOG)
        page_open(app, log_messages_view(self->shown));
    else if (action == ACTION_MINE)
        mine_open(app, self->shown, self->catalog->collection->reports);
    else if (action == ACTION_PLOT)
        plot(self);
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
        self->is_arranged = true;
        *group = *group == FIELD_COUNT    ? FIELD_NAME
                 : *group == FIELD_NAME   ? FIELD_DEVICE
                 : *group == FIELD_DEVICE ? FIELD_RUNTIME
                                          : FIELD_COUNT;
        app_say(self->screen.app, ROLE_PLAIN, "Grouped by %s",
                *group == FIELD_COUNT ? "nothing" : FIELD_NAMES[*group]);
    } else {
        screen_sort(&self->screen, &self->list.order, action,
                    self->marks->len ? SORT_COUNT : SORT_CHANGE);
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
    else if (action == ACTION_NOTICES && self->catalog && self->catalog->collection->problems->len)
        page_open(screen->app, problems_view(self->catalog->collection->problems));
    else if (action == ACTION_COMPARE && (self->shown || self->shown_model))
        compare(self);
    else if (action == ACTION_PIVOT && self->selection)
        return tabulate(self, (FieldList){0});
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
    g_ptr_array_unref(self->marks);
    g_clear_pointer(&self->pivot, pivot_free);
    g_clear_pointer(&self->models, models_free);
    g_clear_pointer(&self->selection, g_ptr_array_unref);
    g_clear_pointer(&self->query, query_free);
    g_clear_pointer(&self->catalog, catalog_free);
    g_clear_pointer(&self->request.arguments, g_ptr_array_unref);
}

static Browser *browser_new(App *app) {
    static const ScreenKind KIND = {IN_BROWSER, draw, act, poll, refresh, clear};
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
    reload(self);
}

void browser_open_report(App *app, const Report *report) {
    Browser *self = browser_new(app);
    self->catalog = catalog_new(collection_of(report));
    self->models = models_new(self->catalog, self->list.threshold);
    show_jobs(self);
}
