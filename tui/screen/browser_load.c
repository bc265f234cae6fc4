// Brings the browser its jobs, and then their history, from other threads.
#include "core/load/load.h"
#include "core/query/total.h"
#include "tui/screen/browser.h"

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

bool browser_start_history(Browser *self, bool only_in_repo) {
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
        browser_start_history(self, true);
    if (first && self->by.count && browser_tabulate(self, self->by))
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

void browser_poll(Screen *screen) {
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
        browser_show_jobs(self);
    browser_follow_cursor(self);
    if (news.done)
        finish_loading(self);
    screen->loading = self->task || (self->feed && self->feed->task);
    screen->progress = self->task || !self->feed ? news.progress : self->feed->progress;
}

void browser_reload(Browser *self) {
    if (!self->request.arguments || self->task)
        return;
    self->task = task_start(self->catalog || self->request.total ? &RELOAD : &FIRST_LOAD,
                            &self->request, self->screen.app->wake[1]);
    if (self->feed)
        feed_reload(self->feed);
}
