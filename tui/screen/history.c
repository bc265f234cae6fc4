// The list of series.
#include "tui/view/history.h"

#include "tui/screen/screen.h"
#include "tui/view/incidents.h"

typedef struct {
    Screen screen;
    Feed *feed;
    History *history;
    SortOrder order;
    Incidents *incidents;
    bool has_loaded, is_flat;
} HistoryScreen;

static bool shows_incidents(const HistoryScreen *self) {
    return self->incidents && !self->is_flat && incidents_are_telling(self->incidents);
}

static void refresh(Screen *screen) {
    HistoryScreen *self = (HistoryScreen *)screen;
    if (!self->history)
        return;
    g_autoptr(Query) query = screen_query(screen, 0);
    g_autoptr(GPtrArray) selection = history_select(self->history, query, self->order);
    G_GNUC_UNUSED g_autoptr(Incidents) stale = self->incidents;
    self->incidents = incidents_of_history(self->history, selection);
    screen_set_notices(
        screen, standings_view(selection, self->incidents, self->has_loaded || !self->feed->task),
        self->history->problems);
    pane_show(screen->panes,
              shows_incidents(self)
                  ? incidents_view(self->incidents, INCIDENTS_ON_SCREEN)
                  : series_list_view(selection, self->order.key == SORT_CHANGE, G_MAXUINT));
}

static void finish_loading(HistoryScreen *self) {
    App *app = self->screen.app;
    self->has_loaded = true;
    if (self->feed->error) {
        problems_add(app->fatal, PROBLEM_FATAL, NULL, self->feed->error->message);
    } else if (!self->history->series->len) {
        problems_extend(app->fatal, self->history->problems);
        problems_add(app->fatal, PROBLEM_FATAL, NULL, "no reports in this history");
    } else if (self->history->series->len == 1 && pane_has_rows(self->screen.panes) &&
               !app->typing) {
        series_open(app, self->feed, series_key(self->history->series->pdata[0]));
        app_top(app)->stands_alone = true;
        app_poll(app);
    }
}

static void poll(Screen *screen) {
    HistoryScreen *self = (HistoryScreen *)screen;
    History *history = feed_poll(self->feed, self->history);
    if (history) {
        G_GNUC_UNUSED g_autoptr(History) stale = self->history;
        self->history = history;
        refresh(screen);
    }
    screen_follow_feed(screen, self->feed);
    if (!screen->loading && !self->has_loaded)
        finish_loading(self);
}

static void draw(Screen *screen, Canvas *canvas, Rect area) {
    if (!screen->panes->table) {
        draw_notice(canvas, area, "Reading the history…", NULL);
        return;
    }
    draw_notes(canvas, &area, screen->notes, area.height / 4);
    screen_draw_wide_pane(screen, 0, canvas, area, 0);
}

static void open_job(Screen *screen, const Node *node) {
    series_open_at_event(screen->app, ((HistoryScreen *)screen)->feed, series_key(node->item));
}

static bool act(Screen *screen, Action action) {
    HistoryScreen *self = (HistoryScreen *)screen;
    const void *item = pane_item(screen->panes);
    if (action == ACTION_OPEN && item) {
        screen->panes->moved = true;
        if (shows_incidents(self))
            incident_open(screen, self->incidents, item, incident_series_view(item));
        else
            open_job(screen, pane_node(screen->panes));
    } else if (action == ACTION_FLAT) {
        self->is_flat = shows_incidents(self);
        pane_forget_cursor(screen->panes);
        refresh(screen);
    } else if (action == ACTION_SORT || action == ACTION_REVERSE) {
        self->is_flat = true;
        screen_sort(screen, &self->order, action, SORT_COUNT);
        pane_forget_cursor(screen->panes);
        refresh(screen);
    } else if (action == ACTION_RELOAD) {
        feed_reload(self->feed);
    } else {
        return false;
    }
    return true;
}

static void clear(Screen *screen) {
    HistoryScreen *self = (HistoryScreen *)screen;
    g_clear_pointer(&self->incidents, incidents_free);
    g_clear_pointer(&self->history, history_unref);
    feed_unref(self->feed);
}

void history_open(App *app, const char *const *words) {
    static const ScreenKind KIND = {IN_HISTORY,          draw, act, poll, refresh, clear,
                                    .open_job = open_job};
    HistoryScreen *self = app_push(app, &KIND, sizeof *self);
    self->feed = feed_new(words, app->preferences.threshold, app->preferences.since, app->wake[1]);
    self->order = screen_first_order(&self->screen, SORT_CHANGE);
    self->is_flat = self->order.key != SORT_CHANGE;
    screen_enable_filter(&self->screen, 0);
}
