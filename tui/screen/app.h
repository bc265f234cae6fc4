// The stack of screens: keys in, a canvas out. It knows no terminal, so tests can drive it.
#pragma once

#include "core/query/pivot.h"
#include "core/query/query.h"
#include "core/query/sort.h"
#include "tui/screen/pane.h"
#include "tui/style/theme.h"

enum { MOST_PANES = 8 };

typedef struct App App;
typedef struct Screen Screen;

typedef struct {
    Place place;
    void (*draw)(Screen *screen, Canvas *canvas, Rect area);
    // Returns false to leave the action to the app. This and the rest are optional.
    bool (*act)(Screen *screen, Action action);
    void (*poll)(Screen *screen);    // takes in what has loaded
    void (*refresh)(Screen *screen); // remakes the tables after a filter changed
    void (*clear)(Screen *screen);
    bool steers;                                        // it gets each action before its pane does
    void (*open_job)(Screen *screen, const Node *node); // for a row of one of its incidents
} ScreenKind;

// The first member of each screen's own struct.
struct Screen {
    const ScreenKind *kind;
    App *app;
    Pane panes[MOST_PANES];
    guint focus;
    bool zoomed;
    bool stands_alone; // it is in place of the first screen, so going back quits
    Table *notes;      // what it says above its panes, if anything
    bool loading;
    Label progress;
};

typedef struct {
    double threshold;
    const char *filter; // for the first screen, as are the next two
    const SortOrder *order;
    bool all;
    Theme theme;
    const char *since; // for a history
    const char *total;
    Metric metric;
} Preferences;

struct App {
    Preferences preferences;
    GPtrArray *screens;
    int wake[2];       // a pipe
    Pane *typing;      // the pane whose filter takes the keys
    Pane *edited;      // the pane whose rows lag behind its filter
    Line *message;     // in place of the footer, until the next key
    char *clipboard;   // for the terminal to take
    char *edited_file; // for the terminal to open in an editor
    guint edited_line;
    GArray *fatal; // Problem: why the first screen cannot be shown
    bool quit;
    bool hides_notices;
};

App *app_new(Preferences preferences);
void app_free(App *app);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(App, app_free)

Screen *app_top(const App *app);
// Takes in what has loaded. Call it when `wake[0]` can be read.
void app_poll(App *app);
// Waits so long at most for the first screen to have something to show.
void app_wait(App *app, int milliseconds);
void app_press(App *app, const char *key);
// For a key that more may follow at once: an edited filter applies only at the next app_poll.
void app_press_in_burst(App *app, const char *key);
void app_click(App *app, int x, int y, Action wheel);
void app_draw(App *app, Canvas *canvas);

// For screens:
// Adds a screen whose struct has this size, zeroed.
gpointer app_push(App *app, const ScreenKind *kind, size_t size);
bool app_is_first(const Screen *screen);
void app_edit(App *app, const char *file, guint line);
void app_say(App *app, Role role, const char *format, ...) G_GNUC_PRINTF(3, 4);
