// The diff screen. It shows one pair, or the pairs of two sets, as its two sides turn out.
#include "core/load/load.h"
#include "core/query/total.h"
#include "tui/screen/screen.h"
#include "tui/view/incidents.h"
#include "tui/view/pair.h"
#include "tui/view/sets.h"

typedef struct {
    GPtrArray *arguments; // two; NULL when the reports were handed over
    double threshold;
    const char *filter; // from the command line, as is the next
    const char *total;
} DiffRequest;

typedef struct {
    Screen screen;
    DiffRequest request;
    Task *task;
    Comparison *comparison;
    const Pair *pair; // NULL for sets

    Incidents *incidents;
    bool is_flat;
    PairLook look;
    SortOrder order;
} Diff;

static const ScreenKind PAIR_KIND, SETS_KIND;

static Comparison *compare(const DiffRequest *request, Collection *a, Collection *b) {
    bool has_many = !collection_is_one_report(a) || !collection_is_one_report(b);
    g_autoptr(Query) query =
        has_many && request->filter ? query_parse(request->filter, NULL) : NULL;
    return comparison_new(a, b, query, request->threshold);
}

static gpointer load(gconstpointer data, Monitor *monitor, GError **error) {
    (void)error;
    const DiffRequest *request = data;
    Argument *const *sides = (Argument *const *)request->arguments->pdata;
    Collection *a = load_collection(sides, 1, monitor);
    Collection *b = load_collection(sides + 1, 1, monitor);
    collections_total(a, b, request->total);
    return compare(request, a, b);
}

static bool shows_incidents(const Diff *self) {
    return self->incidents && !self->is_flat && incidents_are_telling(self->incidents);
}

static void refresh(Screen *screen) {
    Diff *self = (Diff *)screen;
    const Comparison *comparison = self->comparison;
    if (!comparison)
        return;
    G_GNUC_UNUSED g_autoptr(Incidents) stale = g_steal_pointer(&self->incidents);
    if (self->pair) {
        screen_set_notices(screen, verdict_view(comparison->pairing, self->pair),
                           comparison->problems);
        pane_show(screen->panes, pair_view(self->pair, self->look));
        return;
    }
    g_autoptr(Query) query = screen_query(screen, 0);
    FOR_EACH (const PairRow, row, comparison->overview->rows)
        query_meet(query, row->search);
    self->incidents = incidents_of_diff(comparison, query);
    Table *notes = overview_view(comparison, query, self->incidents);
    if (self->request.filter)
        line_addf(note(notes, 1), ROLE_DIM, "Only jobs that match: %s", self->request.filter);
    screen_set_notices(screen, notes, comparison->problems);
    pane_show(screen->panes, shows_incidents(self)
                                 ? incidents_view(self->incidents, INCIDENTS_ON_SCREEN)
                                 : pairs_view(comparison, (PairList){query, self->order, G_MAXUINT,
                                                                     self->look.all}));
}

static void show(Diff *self, Comparison *comparison) {
    Screen *screen = &self->screen;
    G_GNUC_UNUSED g_autoptr(Comparison) stale = self->comparison;

    self->comparison = comparison;
    self->pair = pairing_single(comparison->pairing);

    screen->kind = self->pair ? &PAIR_KIND : &SETS_KIND;
    if (!self->pair && !screen->panes->filter)
        screen->panes->filter = g_string_new(NULL);

    refresh(screen);
}

static void poll(Screen *screen) {
    Diff *self = (Diff *)screen;
    TaskNews news = self->task ? task_take(self->task) : (TaskNews){0};
    screen->progress = news.progress;
    if (news.done) {
        Comparison *comparison = news.result;
        g_clear_pointer(&self->task, task_free);
        if (!self->comparison)
            comparison_find_trouble(comparison, screen->app->fatal);
        show(self, comparison);
    }
    screen->loading = self->task != NULL;
}

static void draw_pair(Screen *screen, Canvas *canvas, Rect area) {
    Diff *self = (Diff *)screen;
    if (!self->comparison) {
        draw_notice(canvas, area, "Reading both sides…", NULL);
        return;
    }
    if (self->look.narrow != (area.width < TWO_COLUMN_WIDTH)) {
        self->look.narrow = !self->look.narrow;
        refresh(screen);
    }
    draw_notes(canvas, &area, screen->notes, area.height / 2);
    screen_draw_pane(screen, 0, canvas, area, 0);
}

static void draw_sets(Screen *screen, Canvas *canvas, Rect area) {
    draw_notes(canvas, &area, screen->notes, area.height / 3);
    screen_draw_wide_pane(screen, 0, canvas, area, 0);
}

static void swap(Diff *self) {
    if (self->task)
        return;
    if (self->request.arguments) {
        gpointer *sides = self->request.arguments->pdata, first = sides[0];
        sides[0] = sides[1];
        sides[1] = first;
    }
    Comparison *swapped = compare(&self->request, collection_copy(self->comparison->b),
                                  collection_copy(self->comparison->a));
    if (self->pair && !self->request.arguments)
        pair_take_repeats(swapped->pairing->pairs->pdata[0], &self->pair->after,
                          &self->pair->before);
    show(self, swapped);
}

static void reload(Diff *self) {
    static const TaskKind LOAD = {load, NULL, (GDestroyNotify)comparison_free};
    if (self->request.arguments && !self->task)
        self->task = task_start(&LOAD, &self->request, self->screen.app->wake[1]);
}

static const Report *report_at_cursor(const Diff *self) {
    const Node *node = pane_node(self->screen.panes);
    if (self->pair)
        return self->pair->b;
    if (!node || node->kind == SET_OTHER)
        return NULL;
    return node->kind == SET_PAIR ? ((const PairRow *)node->item)->pair->b : node->item;
}

static void open_job(Screen *screen, const Node *node) {
    const Diff *self = (Diff *)screen;
    App *app = screen->app;
    const Report *seeker = self->comparison->pairing->seeker;
    bool seeker_is_a = collection_is_one_report(self->comparison->a);
    if (node->kind == SET_PAIR)
        diff_open_measurements(app, &((const PairRow *)node->item)->pair->before,
                               &((const PairRow *)node->item)->pair->after);
    else if (node->kind == SET_CANDIDATE)
        diff_open_reports(app, seeker_is_a ? seeker : node->item,
                          seeker_is_a ? node->item : seeker);
    else if (node->kind == SET_REPORT)
        browser_open_report(app, node->item);
}

static bool open_node(Diff *self) {
    const Node *node = pane_node(self->screen.panes);
    if (self->pair || !node || !node->item)
        return false;
    if (shows_incidents(self))
        incident_open(&self->screen, self->incidents, node->item, incident_pairs_view(node->item));
    else
        open_job(&self->screen, node);
    return true;
}

static bool act(Screen *screen, Action action) {
    Diff *self = (Diff *)screen;
    if (!self->comparison)
        return false;
    switch (action) {
    case ACTION_OPEN:
        return open_node(self);
    case ACTION_FLAT:
        self->is_flat = shows_incidents(self);
        pane_forget_cursor(screen->panes);
        refresh(screen);
        return true;
    case ACTION_SUSPECTS:
        suspects_open(screen->app, ".", interval_of_pair(self->comparison, self->pair),
                      self->pair->b);
        return true;
    case ACTION_SORT:
    case ACTION_REVERSE:
        self->is_flat = true;
        screen_sort(screen, &self->order, action, SORT_COUNT);
        pane_forget_cursor(screen->panes);
        refresh(screen);
        return true;
    case ACTION_ALL_ROWS:
        self->look.all = !self->look.all;
        self->is_flat = true;
        app_say(screen->app, ROLE_PLAIN, "%s", self->look.all ? "All rows" : "Changes only");
        refresh(screen);
        return true;
    case ACTION_LAYERS:
        layers_open_pair(screen->app, self->comparison->pairing, self->pair);
        return true;
    case ACTION_SWAP:
        swap(self);
        return true;
    case ACTION_RELOAD:
        reload(self);
        return true;
    case ACTION_HISTORY:
        if (report_at_cursor(self))
            series_open_report(screen->app, report_at_cursor(self));
        else
            app_say(screen->app, ROLE_WARNING, "History is of one job: press a, and move to it");
        return true;
    default:
        return false;
    }
}

static void clear(Screen *screen) {
    Diff *self = (Diff *)screen;
    g_clear_pointer(&self->task, task_free);

    g_clear_pointer(&self->incidents, incidents_free);
    g_clear_pointer(&self->comparison, comparison_free);
    g_clear_pointer(&self->request.arguments, g_ptr_array_unref);
}

static const ScreenKind PAIR_KIND = {IN_PAIR, draw_pair, act, poll, refresh, clear};
static const ScreenKind SETS_KIND = {IN_SETS, draw_sets,           act, poll, refresh,
                                     clear,   .open_job = open_job};

static Diff *diff_new(App *app, GPtrArray *arguments) {
    Diff *self = app_push(app, &PAIR_KIND, sizeof *self);
    self->request = (DiffRequest){arguments, app->preferences.threshold, app->preferences.filter,
                                  app->preferences.total};
    self->order = screen_first_order(&self->screen, SORT_CHANGE);
    self->look.all = app->preferences.all;
    self->is_flat = self->order.key != SORT_CHANGE;
    return self;
}

void diff_open(App *app, GPtrArray *arguments) {
    reload(diff_new(app, arguments));
}

void diff_open_reports(App *app, const Report *a, const Report *b) {
    Diff *self = diff_new(app, NULL);
    show(self, compare(&self->request, collection_of(a), collection_of(b)));
}

void diff_open_measurements(App *app, const Measurement *a, const Measurement *b) {
    Diff *self = diff_new(app, NULL);
    Comparison *comparison =
        compare(&self->request, collection_of(a->report), collection_of(b->report));
    pair_take_repeats(comparison->pairing->pairs->pdata[0], a, b);
    show(self, comparison);
}
