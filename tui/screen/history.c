// The list of series.
#include "tui/view/history.h"

#include "tui/screen/screen.h"
#include "tui/view/words.h"

typedef struct {
    Screen screen;
    Feed *feed;
    History *history;
    SortOrder order;
    bool has_loaded;
} HistoryScreen;

static void refresh(Screen *screen) {
    HistoryScreen *self = (HistoryScreen *)screen;
    if (!self->history)
        return;
    g_autoptr(Query) query = screen_query(screen, 0);
    g_autoptr(GPtrArray) selection = history_select(self->history, query, self->order);
    Table *notes = standings_view(selection, self->has_loaded || !self->feed->task);
    screen_set_notes(screen, with_problems(notes, self->history->problems));
    pane_show(screen->panes,
              series_list_view(selection, self->order.key == SORT_CHANGE, G_MAXUINT));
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
        series_open(app, self->feed, ((const Series *)self->history->series->pdata[0])->key);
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
    draw_notes(canvas, &area, screen->notes, area.height / 5);
    screen_draw_wide_pane(screen, 0, canvas, area, 0);
}

static bool act(Screen *screen, Action action) {
    HistoryScreen *self = (HistoryScreen *)screen;
    const Series *series = pane_item(screen->panes);
    if (action == ACTION_OPEN && series) {
        screen->panes->moved = true;
        series_open(screen->app, self->feed, series->key);
    } else if (action == ACTION_SORT || action == ACTION_REVERSE) {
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
    g_clear_pointer(&self->history, history_unref);
    feed_unref(self->feed);
}

void history_open(App *app, const char *const *words) {
    static const ScreenKind KIND = {IN_HISTORY, draw, act, poll, refresh, clear};
    HistoryScreen *self = app_push(app, &KIND, sizeof *self);
    self->feed = feed_new(words, app->preferences.threshold, app->wake[1]);
    self->order = screen_first_order(&self->screen, SORT_CHANGE);
    screen_enable_filter(&self->screen, 0);
}
