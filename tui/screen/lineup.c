// Many jobs side by side. The cursor moves among the columns too.
#include "tui/view/lineup.h"

#include "tui/screen/screen.h"
#include "tui/view/layout.h"

typedef struct {
    Screen screen;
    Lineup *lineup;
    guint column;
} LineupScreen;

static void show(LineupScreen *self) {
    screen_set_notes(&self->screen, lineup_verdict_view(self->lineup));
    pane_show(self->screen.panes,
              lineup_view(self->lineup, self->column, self->screen.app->preferences.all));
}

static void draw(Screen *screen, Canvas *canvas, Rect area) {
    LineupScreen *self = (LineupScreen *)screen;
    Pane *pane = screen->panes;
    draw_notes(canvas, &area, screen->notes, MAX(area.height / 4, 2));
    pane->skipped = MIN(pane->skipped, self->column);
    while (pane->skipped < self->column &&
           self->column + layout_fit(pane->table, canvas_inside(area).width - 2, pane->skipped) >=
               self->lineup->columns->len)
        pane->skipped++;
    screen_draw_pane(screen, 0, canvas, area, 0);
}

static bool act(Screen *screen, Action action) {
    LineupScreen *self = (LineupScreen *)screen;
    Lineup *lineup = self->lineup;
    const Measurement *chosen = lineup_column(lineup, self->column);
    bool is_fold = pane_node(screen->panes)->row->span != NO_INDEX;
    guint baseline = lineup_baseline_of(lineup, self->column);
    if (action == ACTION_LEFT || action == ACTION_RIGHT) {
        self->column = action == ACTION_LEFT ? MAX(self->column, 1) - 1
                                             : MIN(self->column + 1, lineup->columns->len - 1);
        show(self);
    } else if (action == ACTION_MARK) {
        lineup->baseline = self->column;
        show(self);
    } else if (action == ACTION_DIFF && self->column != baseline) {
        diff_open_measurements(screen->app, lineup_column(lineup, baseline), chosen);
    } else if (action == ACTION_DIFF) {
        app_say(screen->app, ROLE_WARNING, "This is the baseline: move to another column");
    } else if (action == ACTION_OPEN && !is_fold) {
        browser_open_report(screen->app, chosen->report);
    } else {
        return false;
    }
    return true;
}

static void clear(Screen *screen) {
    lineup_free(((LineupScreen *)screen)->lineup);
}

void lineup_open(App *app, Lineup *lineup) {
    static const ScreenKind KIND = {IN_LINEUP, draw, act, .clear = clear, .steers = true};
    LineupScreen *self = app_push(app, &KIND, sizeof *self);
    self->lineup = lineup;
    guint fastest = lineup_fastest(lineup, lineup->baseline);
    self->column = fastest == NO_INDEX ? 0 : fastest;
    show(self);
}
