// One series: its chart, and its points.
#include "core/load/argument.h"
#include "tui/screen/screen.h"
#include "tui/view/history.h"
#include "tui/view/layout.h"

typedef struct {
    Screen screen;
    Feed *feed;
    History *history;
    Key key;
    const Series *series; // NULL until it turns up
    const Point *mark;
    ChartKind chart;
    bool is_whole, has_own_feed, seeks_event;
} SeriesScreen;

static void refresh(Screen *screen) {
    SeriesScreen *self = (SeriesScreen *)screen;
    // A list of series that was opened first has shown the notices.
    if (self->history && (app_is_first(screen) || self->has_own_feed))
        screen_set_notices(screen, notes_new(), self->history->problems);
    if (!self->history || !self->series) {
        pane_show(screen->panes, NULL);
        return;
    }
    pane_show(screen->panes, points_view((PointList){self->series, self->history->threshold,
                                                     self->mark, G_MAXUINT}));
}

// A reload may have added a newer job, which changes the series' key.
static const Series *find_again(const History *history, const Series *old) {
    FOR_EACH_PTR (const Series, series, history->series)
        if (series->latest->job->setup == old->latest->job->setup &&
            series->standing != STANDING_ENDED)
            return series;
    return NULL;
}

static const Point *find_point(const Series *series, const Point *old) {
    FOR_EACH (const Point, point, series->points)
        if (reports_same_job(point->report, old->report))
            return point;
    return NULL;
}

static void poll(Screen *screen) {
    SeriesScreen *self = (SeriesScreen *)screen;
    History *history = feed_poll(self->feed, self->history);
    if (history) {
        G_GNUC_UNUSED g_autoptr(History) stale = self->history;
        const Series *found = history_find(history, self->key);
        self->history = history;
        self->series = found || !self->series ? found : find_again(history, self->series);
        self->mark = self->mark && self->series ? find_point(self->series, self->mark) : NULL;

        refresh(screen);
        const Event *event =
            self->seeks_event && self->series ? series_headline(self->series) : NULL;
        self->seeks_event = false;
        if (event)
            pane_move_to_key(screen->panes, point_key(series_point(self->series, event->at)));
    }
    screen_follow_feed(screen, self->feed);
}

static void draw_chart(SeriesScreen *self, Canvas *canvas, Rect area, guint selected) {
    Rect inside = canvas_inside(area);
    g_autoptr(Table) chart =
        chart_view((ChartLook){self->series, self->chart, selected, self->is_whole},
                   inside.width - 1, inside.height);
    g_autoptr(GPtrArray) lines = layout_notes(chart, inside.width);
    canvas_box(canvas, area, ROLE_BORDER, chart->title, NULL);
    canvas_lines(canvas, inside, lines);
}

static void draw(Screen *screen, Canvas *canvas, Rect area) {
    enum { LEAST_CHART = 6, MOST_CHART = 18, COMMIT_LINES = 2 };
    SeriesScreen *self = (SeriesScreen *)screen;
    if (!self->series) {
        const char *why =
            self->feed->error
                ? self->feed->error->message
                : "It may be in a file that git ignores, or have changed since it was read.";
        draw_notice(canvas, area,
                    screen->loading ? "Reading the history…" : "No history for this job.",
                    screen->loading ? NULL : why);
        return;
    }
    draw_notes(canvas, &area, screen->notes, area.height / 8);
    const Point *point = pane_item(screen->panes);
    int chart_height = MIN(area.height * 2 / 5, MOST_CHART);
    if (chart_height >= LEAST_CHART)
        draw_chart(self, canvas, rect_take_top(&area, chart_height),
                   series_index_of(self->series, point));
    Rect commit = rect_take_bottom(&area, area.height > LEAST_CHART ? COMMIT_LINES : 0);
    screen_draw_pane(screen, 0, canvas, area, 0);
    g_autoptr(Line) hidden = line_new();
    pane_add_hidden(screen->panes, hidden, SPARE_VALUED);
    g_autoptr(Table) notes = commit_view(point, hidden);
    draw_notes(canvas, &commit, notes, COMMIT_LINES);
}

static Report *read_point(SeriesScreen *self, const Point *point) {
    g_autoptr(GError) error = NULL;
    Report *report = load_point(self->history, point, &error);
    if (!report)
        app_say(self->screen.app, ROLE_WARNING, "%s", error->message);
    return report;
}

static void diff_points(SeriesScreen *self, const Point *before, const Point *after) {
    g_autoptr(Report) a = read_point(self, before);
    g_autoptr(Report) b = read_point(self, after);
    if (!a || !b)
        return;
    Measurement first = measurement_with_report(*before, a),
                second = measurement_with_report(*after, b);
    diff_open_measurements(self->screen.app, &first, &second);
}

static void diff_with_previous(SeriesScreen *self, const Point *point) {
    guint before = series_previous(self->series, series_index_of(self->series, point));
    if (before == NO_INDEX)
        app_say(self->screen.app, ROLE_WARNING, "This is the first point: there is none before it");
    else
        diff_points(self, series_point(self->series, before), point);
}

static void open_suspects(SeriesScreen *self, const Point *point) {
    guint previous = series_previous(self->series, series_index_of(self->series, point));
    const Point *other = self->mark && self->mark != point
                             ? self->mark
                             : series_point(self->series, previous == NO_INDEX ? 0 : previous);
    suspects_open(self->screen.app, self->history->repository,
                  (Interval){other == point ? NULL : point_revision(MIN(other, point))->id,
                             point_revision(MAX(other, point))->id},
                  point->report);
}

static bool act(Screen *screen, Action action) {
    SeriesScreen *self = (SeriesScreen *)screen;
    const Point *point = pane_item(screen->panes);
    if (action == ACTION_RELOAD) {
        feed_reload(self->feed);
    } else if (action == ACTION_METRIC) {
        self->chart = (self->chart + 1) % CHART_KIND_COUNT;
    } else if (action == ACTION_WHOLE) {
        self->is_whole = !self->is_whole;
    } else if (point && action == ACTION_SUSPECTS) {
        open_suspects(self, point);
    } else if (point && action == ACTION_MARK) {
        self->mark = self->mark == point ? NULL : point;
        refresh(screen);
    } else if (point && action == ACTION_DIFF && self->mark && self->mark != point) {
        diff_points(self, self->mark, point);
    } else if (point && (action == ACTION_OPEN || action == ACTION_DIFF)) {
        diff_with_previous(self, point);
    } else if (point && action == ACTION_BROWSE) {
        g_autoptr(Report) report = read_point(self, point);
        if (report)
            browser_open_report(screen->app, report);
    } else {
        return false;
    }
    return true;
}

static void clear(Screen *screen) {
    SeriesScreen *self = (SeriesScreen *)screen;
    g_clear_pointer(&self->history, history_unref);
    feed_unref(self->feed);
}

void series_open(App *app, Feed *feed, Key key) {
    static const ScreenKind KIND = {IN_SERIES, draw, act, poll, refresh, clear};
    SeriesScreen *self = app_push(app, &KIND, sizeof *self);
    self->feed = feed_ref(feed);
    self->key = key;
}

void series_open_at_event(App *app, Feed *feed, Key key) {
    series_open(app, feed, key);
    ((SeriesScreen *)app_top(app))->seeks_event = true;
}

void series_open_report(App *app, const Report *report) {
    // A pipe must not be opened again to find out that it is one.
    bool can_be_reread =
        g_file_test(report->path, G_FILE_TEST_IS_REGULAR) || strchr(report->path, ':');
    g_autoptr(GPtrArray) arguments = can_be_reread ? arguments_new(&report->path, 1) : NULL;
    g_auto(GStrv) words = arguments ? history_words(arguments) : NULL;
    if (!words) {
        app_say(app, ROLE_WARNING, "%s has no history: it is no file", report->path);
        return;
    }
    Feed *feed =
        feed_new((const char *const *)words, app->preferences.threshold, NULL, app->wake[1]);
    series_open(app, feed, history_report_key(report));
    ((SeriesScreen *)app_top(app))->has_own_feed = true;
    feed_unref(feed);
}
