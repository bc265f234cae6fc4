// Asks for the user's own time, and answers as it is typed.
#include "tui/view/mine.h"
#include "tui/screen/screen.h"

typedef struct {
    Screen screen;
    const Report *report;
    const GPtrArray *others;
} MineScreen;

// The time is typed into the filter of a pane that has no rows.
static void refresh(Screen *screen) {
    const MineScreen *self = (MineScreen *)screen;
    Quantity time;
    if (parse_time(screen->panes->filter->str, NULL, &time) && time.value > 0) {
        screen_set_notes(screen, mine_view(self->report, time.value, self->others));
        return;
    }
    screen_set_notes(screen, notes_new());
    line_add(note(screen->notes, 0), ROLE_TITLE,
             "How long does a run take in your app? Type a time with its unit, such as 14ms.");
}

static void draw(Screen *screen, Canvas *canvas, Rect area) {
    draw_notes(canvas, &area, screen->notes, area.height);
}

void mine_open(App *app, const Report *report, const GPtrArray *others) {
    static const ScreenKind KIND = {IN_PAGE, draw, .refresh = refresh};
    MineScreen *self = app_push(app, &KIND, sizeof *self);
    self->report = report;
    self->others = others;
    self->screen.panes->filter = g_string_new(NULL);
    app->typing = self->screen.panes;
    refresh(&self->screen);
}
