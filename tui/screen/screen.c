#include "tui/screen/screen.h"

#include "tui/view/layout.h"
#include "tui/view/words.h"

void screen_enable_filter(Screen *screen, guint pane) {
    screen->panes[pane].filter =
        g_string_new(app_is_first(screen) ? screen->app->preferences.filter : NULL);
}

Query *screen_query(Screen *screen, guint pane) {
    g_autoptr(GError) error = NULL;
    Query *query = query_parse(screen->panes[pane].filter->str, &error);
    if (error)
        app_say(screen->app, ROLE_WARNING, "%s", error->message);
    return query;
}

SortOrder screen_first_order(const Screen *screen, SortKey otherwise) {
    const SortOrder *order = screen->app->preferences.order;
    return order && app_is_first(screen) ? *order : (SortOrder){otherwise};
}

void screen_sort(Screen *screen, SortOrder *order, Action action, SortKey end) {
    if (action == ACTION_REVERSE)
        order->reversed = !order->reversed;
    else
        *order = (SortOrder){order->key + 1 < end ? order->key + 1 : 0};
    app_say(screen->app, ROLE_PLAIN, "Sorted by %s%s", sort_name(*order),
            order->reversed ? ", reversed" : "");
}

void screen_follow_feed(Screen *screen, const Feed *feed) {
    if (screen->loading && feed->error && feed->history)
        app_say(screen->app, ROLE_WARNING, "Not reloaded: %s", feed->error->message);
    screen->loading = feed->task != NULL;
    screen->progress = feed->progress;
}

void screen_set_notes(Screen *screen, Table *notes) {
    g_clear_pointer(&screen->notes, table_free);
    screen->notes = notes;
}

void screen_set_notices(Screen *screen, Table *notes, const GArray *problems) {
    if (problems->len && !screen->app->hides_notices) {
        with_problems(notes, problems);
        line_add_item(cell(ARRAY_LAST(notes->nodes, Node)->row, 0), ROLE_DIM, "! dismisses");
    }
    screen_set_notes(screen, notes);
}

void draw_notes(Canvas *canvas, Rect *area, const Table *notes, int most) {
    if (!notes || most < 1)
        return;
    g_autoptr(GPtrArray) lines = layout_notes(notes, area->width - 2);
    if ((int)lines->len > most && most > 2) {
        guint hidden = lines->len - (guint)most + 1;
        g_ptr_array_set_size(lines, most - 1);
        line_addf(line_list_add(lines), ROLE_DIM, "  … %u more lines in a taller window", hidden);
    }
    Rect top = rect_take_top(area, MIN((int)lines->len, most));
    rect_take_left(&top, 1);
    canvas_lines(canvas, top, lines);
}

void screen_draw_pane(Screen *screen, guint index, Canvas *canvas, Rect area, guint number) {
    Pane *pane = &screen->panes[index];
    g_autoptr(Line) title = line_new();
    if (number)
        line_addf(title, ROLE_KEY, "%u ", number);
    line_append(title, pane->table->title);
    if (pane->filter && pane->filter->len) {
        line_add_item(title, ROLE_KEY, "/");
        line_add(title, ROLE_MARK, pane->filter->str);
    }
    pane_draw(pane, canvas, area, title, screen->focus == index);
    if (!pane_has_rows(pane) && pane->filter && pane->filter->len)
        draw_notice(canvas, pane->body, "Nothing matches the filter.", "Esc clears it.");
}

void screen_draw_wide_pane(Screen *screen, guint pane, Canvas *canvas, Rect area, guint number) {
    enum { LEAST_HEIGHT = 8, LINES = 2, ONE_LINE_WIDTH = 150 };
    Rect below = rect_take_bottom(&area, area.height < LEAST_HEIGHT    ? 0
                                         : area.width < ONE_LINE_WIDTH ? LINES
                                                                       : 1);
    screen_draw_pane(screen, pane, canvas, area, number);
    g_autoptr(Table) notes = notes_new();
    pane_add_hidden(&screen->panes[pane], note(notes, 0), G_MAXINT);
    draw_notes(canvas, &below, notes, LINES);
}

void draw_notice(Canvas *canvas, Rect area, const char *headline, const char *advice) {
    g_autoptr(Table) notes = notes_new();
    line_add(note(notes, 1), ROLE_TITLE, headline);
    g_auto(GStrv) lines = g_strsplit(text_or(advice, ""), "\n", -1);
    for (char **line = lines; *line; line++)
        line_add(note(notes, 1), ROLE_PLAIN, *line);
    rect_take_top(&area, area.height > 4);
    draw_notes(canvas, &area, notes, area.height);
}
