#include "tui/print/print.h"
#include "tui/screen/screen.h"
#include <glib-unix.h>
#include <poll.h>
#include <unistd.h>

static void screen_free(gpointer data) {
    Screen *screen = data;
    for (guint i = 0; i < MOST_PANES; i++)
        pane_clear(&screen->panes[i]);
    screen_set_notes(screen, NULL);
    if (screen->kind->clear)
        screen->kind->clear(screen);
    g_free(screen);
}

App *app_new(Preferences preferences) {
    App *app = g_new(App, 1);
    *app = (App){preferences,
                 g_ptr_array_new_with_free_func(screen_free),
                 {-1, -1},
                 .message = line_new(),
                 .fatal = problems_new()};
    g_unix_open_pipe(app->wake, 0, NULL);
    g_unix_set_fd_nonblocking(app->wake[0], TRUE, NULL);
    g_unix_set_fd_nonblocking(app->wake[1], TRUE, NULL);
    return app;
}

void app_free(App *app) {
    // A screen may borrow from those below it.
    while (app->screens->len)
        g_ptr_array_remove_index(app->screens, app->screens->len - 1);
    g_ptr_array_unref(app->screens);
    close(app->wake[0]);
    close(app->wake[1]);
    line_free(app->message);
    g_array_unref(app->fatal);
    g_free(app->clipboard);
    g_free(app->edited_file);
    g_free(app);
}

Screen *app_top(const App *app) {
    return app->screens->pdata[app->screens->len - 1];
}

gpointer app_push(App *app, const ScreenKind *kind, size_t size) {
    Screen *screen = g_malloc0(size);
    screen->kind = kind;
    screen->app = app;
    app->typing = NULL;
    g_ptr_array_add(app->screens, screen);
    return screen;
}

bool app_is_first(const Screen *screen) {
    return screen->app->screens->pdata[0] == screen || screen->stands_alone;
}

void app_edit(App *app, const char *file, guint line) {
    g_free(app->edited_file);
    app->edited_file = g_strdup(file);
    app->edited_line = MAX(line, 1);
}

void app_say(App *app, Role role, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    line_clear(app->message);
    line_add(app->message, role, text);
}

static bool can_focus(const Pane *pane) {
    return pane_has_rows(pane) || (pane->table && pane->filter && pane->filter->len);
}

// Only the top screen takes in news, so what those above have borrowed from it stays put.
void app_poll(App *app) {
    char bytes[256];
    while (read(app->wake[0], bytes, sizeof bytes) > 0)
        continue;
    Screen *screen = app_top(app);
    if (app->edited) {
        pane_forget_cursor(g_steal_pointer(&app->edited));
        screen->kind->refresh(screen);
    }
    if (screen->kind->poll)
        screen->kind->poll(screen);
    if (!can_focus(&screen->panes[screen->focus]) && app->typing != &screen->panes[screen->focus])
        screen->focus = 0;
    app->quit |= app->fatal->len > 0;
}

void app_wait(App *app, int milliseconds) {
    gint64 deadline = g_get_monotonic_time() + milliseconds * G_TIME_SPAN_MILLISECOND;
    for (app_poll(app); app_top(app)->loading && !app_top(app)->panes->table; app_poll(app)) {
        int left = (int)((deadline - g_get_monotonic_time()) / G_TIME_SPAN_MILLISECOND);
        if (left <= 0 || poll(&(struct pollfd){app->wake[0], POLLIN}, 1, left) <= 0)
            return;
    }
}

static void start_typing(Screen *screen) {
    if (!screen->panes[screen->focus].filter)
        screen->focus = 0;
    if (screen->panes[screen->focus].filter)
        screen->app->typing = &screen->panes[screen->focus];
}

// Returns false for a key that does not edit, such as an arrow.
static bool type(App *app, const char *key) {
    Pane *pane = app->typing;
    GString *filter = pane->filter;
    if (g_str_equal(key, "Enter") || g_str_equal(key, "Esc") ||
        (g_str_equal(key, "Backspace") && !filter->len))
        app->typing = NULL;
    if (g_str_equal(key, "Esc") || g_str_equal(key, "Ctrl-U")) {
        g_string_truncate(filter, 0);
    } else if (g_str_equal(key, "Backspace") && filter->len) {
        const char *last = g_utf8_find_prev_char(filter->str, filter->str + filter->len);
        g_string_truncate(filter, last ? (size_t)(last - filter->str) : 0);
    } else if (g_str_equal(key, "Ctrl-W")) {
        const char *space = strrchr(g_strchomp(filter->str), ' ');
        g_string_truncate(filter, space ? (size_t)(space + 1 - filter->str) : 0);
    } else if (g_str_equal(key, "Space") || g_utf8_strlen(key, -1) == 1) {
        g_string_append(filter, g_str_equal(key, "Space") ? " " : key);
    } else {
        return !app->typing;
    }
    app->edited = pane;
    return true;
}

static void cycle_focus(Screen *screen, guint step) {
    for (guint i = 1; i < MOST_PANES; i++) {
        guint next = (screen->focus + i * step) % MOST_PANES;
        if (can_focus(&screen->panes[next])) {
            screen->focus = next;
            return;
        }
    }
}

static void copy_view(Screen *screen) {
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    g_autoptr(GString) text = g_string_new(NULL);
    if (screen->notes)
        g_ptr_array_add(tables, screen->notes);
    if (screen->panes[screen->focus].table)
        g_ptr_array_add(tables, screen->panes[screen->focus].table);
    markdown_add_tables(text, tables, false);
    app_say(screen->app, ROLE_PLAIN, "Sent %s of Markdown to the terminal's clipboard",
            format_bytes((double)text->len).text);
    g_free(screen->app->clipboard);
    screen->app->clipboard = g_strdup(text->str);
}

static void go_back(App *app) {
    if (!app_is_first(app_top(app)))
        g_ptr_array_remove_index(app->screens, app->screens->len - 1);
    else
        app->quit = true;
}

static void escape(Screen *screen) {
    Pane *focused = &screen->panes[screen->focus];
    Pane *pane = focused->filter && focused->filter->len ? focused : screen->panes;
    if (screen->zoomed) {
        screen->zoomed = false;
    } else if (pane->filter && pane->filter->len) {
        g_string_truncate(pane->filter, 0);
        screen->kind->refresh(screen);
    } else if (!app_is_first(screen)) {
        go_back(screen->app);
    }
}

static void act(App *app, Action action, const char *key) {
    Screen *screen = app_top(app);
    Pane *pane = &screen->panes[screen->focus];
    if ((screen->kind->steers && screen->kind->act(screen, action)) || pane_act(pane, action) ||
        (screen->kind->act && screen->kind->act(screen, action)))
        return;
    switch (action) {
    case ACTION_NEXT_PANE:
    case ACTION_PREVIOUS_PANE:
        cycle_focus(screen, action == ACTION_NEXT_PANE ? 1 : MOST_PANES - 1);
        break;
    case ACTION_NUMBERED_PANE:
        if (can_focus(&screen->panes[*key - '1']))
            screen->focus = (guint)(*key - '1');
        break;
    case ACTION_ZOOM:
        screen->zoomed = !screen->zoomed;
        break;
    case ACTION_OPEN:
        if (pane_has_rows(pane) && screen->kind->place != IN_PAGE)
            page_open(app, pane_row_in_full(pane));
        break;
    case ACTION_NEXT_CHANGE:
    case ACTION_PREVIOUS_CHANGE:
        app_say(app, ROLE_DIM, "No more %s", action == ACTION_NEXT_CHANGE ? "below" : "above");
        break;
    case ACTION_FILTER:
        start_typing(screen);
        break;
    case ACTION_NOTICES:
        app->hides_notices = !app->hides_notices;
        screen->kind->refresh(screen);
        break;
    case ACTION_COPY:
        copy_view(screen);
        break;
    case ACTION_THEME:
        app->preferences.theme = theme_next(&app->preferences.theme);
        app_say(app, ROLE_PLAIN, "Theme: %s", app->preferences.theme.name.text);
        break;
    case ACTION_HELP:
        page_open(app, keys_view(screen->kind->place));
        break;
    case ACTION_BACK:
        go_back(app);
        break;
    case ACTION_ESCAPE:
        escape(screen);
        break;
    default:
        app->quit |= action == ACTION_QUIT;
    }
}

void app_press_in_burst(App *app, const char *key) {
    line_clear(app->message);
    if (app->typing && type(app, key))
        return;
    if (app->edited) {
        app_poll(app);
        line_clear(app->message);
    }
    Action action = key_action(key, app_top(app)->kind->place);
    if (action > ACTION_LAST)
        app->typing = NULL;
    act(app, action, key);
    app_poll(app);
}

void app_press(App *app, const char *key) {
    app_press_in_burst(app, key);
    if (app->edited)
        app_poll(app);
}

void app_click(App *app, int x, int y, Action wheel) {
    enum { WHEEL_ROWS = 3 };
    Screen *screen = app_top(app);
    for (guint i = 0; i < MOST_PANES; i++) {
        Pane *pane = &screen->panes[i];
        if (!can_focus(pane) || !rect_holds(pane->frame, x, y))
            continue;
        guint before = screen->focus == i ? pane->cursor : NO_INDEX;
        screen->focus = i;
        app->typing = NULL;
        for (int row = 0; wheel && row < WHEEL_ROWS; row++)
            pane_act(pane, wheel);
        // A click on the cursor's row opens it.
        if (!wheel && pane_click(pane, y) && pane->cursor == before)
            act(app, ACTION_OPEN, "");
        break;
    }
    app_poll(app);
}

static void draw_footer(App *app, Canvas *canvas, Rect area) {
    Screen *screen = app_top(app);
    g_autoptr(Line) left = line_new();
    g_autoptr(Line) right = line_new();
    if (screen->loading)
        line_addf(right, ROLE_WARNING, " loading… %s ", screen->progress.text);
    if (app->typing) {
        line_add(left, ROLE_KEY, " /");
        line_add(left, ROLE_PLAIN, app->typing->filter->str);
        line_add(left, ROLE_CURSOR, " ");
        line_add(left, ROLE_DIM, app->message->width ? "  " : "  Enter keeps it, Esc clears it");
    }
    line_pad_to(left, app->message->width > 0);
    line_append(left, app->message);
    if (!left->width)
        add_key_hints(left, screen->kind->place, app_is_first(screen), area.width - right->width);
    g_autoptr(Line) footer = line_new();
    line_append_cut(footer, left, area.width - right->width, CUT_END);
    line_pad_to(footer, area.width - right->width);
    line_append(footer, right);
    canvas_line(canvas, area, 0, footer);
}

void app_draw(App *app, Canvas *canvas) {
    Screen *screen = app_top(app);
    Rect area = {0, 0, canvas->width, canvas->height};
    Rect footer = rect_take_bottom(&area, canvas->height > 2);
    for (guint i = 0; i < MOST_PANES; i++)
        screen->panes[i].frame = (Rect){0};
    if (screen->zoomed && screen->panes[screen->focus].table)
        screen_draw_pane(screen, screen->focus, canvas, area, 0);
    else
        screen->kind->draw(screen, canvas, area);
    draw_footer(app, canvas, footer);
}
