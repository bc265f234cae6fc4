// The key table. Dispatch, the footer, the help screen and the manual all come from it.
//
// A key is known by its name: the character that it types, or "Up", "Ctrl-D", "Space".
#pragma once

#include "tui/view/table.h"

typedef enum {
    ACTION_NONE,
    ACTION_DOWN,
    ACTION_UP,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_PAGE_DOWN,
    ACTION_PAGE_UP,
    ACTION_HALF_DOWN,
    ACTION_HALF_UP,
    ACTION_FIRST,
    ACTION_LAST,
    ACTION_NEXT_CHANGE,
    ACTION_PREVIOUS_CHANGE,
    ACTION_NEXT_PANE,
    ACTION_PREVIOUS_PANE,
    ACTION_NUMBERED_PANE,
    ACTION_ZOOM,
    ACTION_OPEN,
    ACTION_MARK,
    ACTION_DIFF,
    ACTION_COMPARE,
    ACTION_SOURCE,
    ACTION_EDIT,
    ACTION_MINE,
    ACTION_LOG,
    ACTION_HISTORY,
    ACTION_LAYERS,
    ACTION_BROWSE,
    ACTION_METRIC,
    ACTION_FILTER,
    ACTION_SORT,
    ACTION_REVERSE,
    ACTION_GROUP,
    ACTION_PIVOT,
    ACTION_PLOT,
    ACTION_TOTAL,
    ACTION_ALL_ROWS,
    ACTION_SWAP,
    ACTION_FLAT,
    ACTION_SUSPECTS,
    ACTION_WHOLE,
    ACTION_NOTICES,
    ACTION_COPY,
    ACTION_THEME,
    ACTION_RELOAD,
    ACTION_HELP,
    ACTION_BACK,
    ACTION_ESCAPE,
    ACTION_QUIT,
} Action;

typedef enum {
    IN_BROWSER = 1 << 0,
    IN_PIVOT = 1 << 1,
    IN_PAIR = 1 << 2,
    IN_SETS = 1 << 3,
    IN_HISTORY = 1 << 4,
    IN_SERIES = 1 << 5,
    IN_LAYERS = 1 << 6,
    IN_PLOT = 1 << 7,
    IN_INCIDENT = 1 << 8,
    IN_LINEUP = 1 << 9,
    IN_PAGE = 1 << 10,
    EVERYWHERE = (1 << 11) - 1,
} Place;

typedef struct {
    const char *keys; // names, with spaces between
    Action action;
    Place places;
    const char *help;
    const char *hint; // for the footer, if it belongs there
} Binding;

// Ends with a row of zeros.
extern const Binding BINDINGS[];

Action key_action(const char *key, Place place);
// "browser, history", or "all"
char *places_text(Place places);
void add_key_hints(Line *line, Place place, bool is_first_screen, int width);
Table *keys_view(Place place);
