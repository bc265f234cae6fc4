// The plot of a model's variants, above their list.
#include "tui/view/plot.h"

#include "tui/screen/screen.h"
#include "tui/view/layout.h"

typedef struct {
    Screen screen;
    const Collection *collection;
    GPtrArray *reports;
    const Report *like, *mark;
    Frontier *frontier;
    guint figure;
} PlotScreen;

static void show(PlotScreen *self) {
    G_GNUC_UNUSED g_autoptr(Frontier) stale = self->frontier;
    self->frontier = frontier_new(self->collection, self->reports, self->like, self->figure);
    pane_show(self->screen.panes, variants_view(self->frontier, self->mark));
}

static void draw(Screen *screen, Canvas *canvas, Rect area) {
    enum { LEAST_PLOT = 6, MOST_PLOT = 24 };
    int height =
        MIN(MAX(area.height - pane_wanted_height(screen->panes) - 2, area.height / 2), MOST_PLOT);
    if (height >= LEAST_PLOT) {
        Rect frame = rect_take_top(&area, height), inside = canvas_inside(frame);
        g_autoptr(Table) plot =
            plot_view(((PlotScreen *)screen)->frontier, pane_item(screen->panes), inside.width - 1,
                      inside.height);
        g_autoptr(GPtrArray) lines = layout_notes(plot, inside.width);
        canvas_box(canvas, frame, ROLE_BORDER, plot->title, NULL);
        canvas_lines(canvas, inside, lines);
    }
    screen_draw_wide_pane(screen, 0, canvas, area, 0);
}

static bool act(Screen *screen, Action action) {
    PlotScreen *self = (PlotScreen *)screen;
    const Variant *variant = pane_item(screen->panes);
    const Report *report = variant ? variant->measurement.report : NULL;
    if (action == ACTION_METRIC || action == ACTION_MARK) {
        self->figure += action == ACTION_METRIC;
        if (action == ACTION_MARK)
            self->mark = self->mark == report ? NULL : report;
        show(self);
    } else if (action == ACTION_DIFF && report && self->mark && self->mark != report) {
        diff_open_reports(screen->app, self->mark, report);
    } else if (action == ACTION_DIFF) {
        app_say(screen->app, ROLE_WARNING,
                "Mark a variant with Space, move to another, then press d");
    } else if (action == ACTION_OPEN && report) {
        browser_open_report(screen->app, report);
    } else {
        return false;
    }
    return true;
}

static void clear(Screen *screen) {
    frontier_free(((PlotScreen *)screen)->frontier);
    g_ptr_array_unref(((PlotScreen *)screen)->reports);
}

void plot_open(App *app, const Collection *collection, const GPtrArray *selection,
               const Report *like) {
    static const ScreenKind KIND = {IN_PLOT, draw, act, .clear = clear};
    PlotScreen *self = app_push(app, &KIND, sizeof *self);
    self->collection = collection;
    self->like = like;
    self->reports = listings_reports(selection);
    show(self);
}
