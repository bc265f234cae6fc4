// A screen of text to read: the help, or a row in full.
#include "tui/screen/screen.h"
#include "tui/view/layout.h"

typedef struct {
    Screen screen;
    Table *source; // notes, wrapped anew for each width
    int width;
} Page;

static Table *wrap(const Table *notes, int width) {
    static const Column COLUMNS[] = {{0}};
    Table *table = TABLE_NEW(COLUMNS);
    g_autoptr(GPtrArray) lines = layout_notes(notes, width);
    line_append(table->title, notes->title);
    FOR_EACH_PTR (const Line, line, lines)
        line_append(table_add_span(table, (Node){0}, 0), line);
    return table;
}

static void draw(Screen *screen, Canvas *canvas, Rect area) {
    Page *page = (Page *)screen;
    if (page->source && page->width != area.width)
        pane_show(screen->panes, wrap(page->source, area.width - 4));
    page->width = area.width;
    screen_draw_pane(screen, 0, canvas, area, 0);
}

static void clear(Screen *screen) {
    g_clear_pointer(&((Page *)screen)->source, table_free);
}

void page_open(App *app, Table *table) {
    static const ScreenKind KIND = {IN_PAGE, draw, .clear = clear};
    Page *page = app_push(app, &KIND, sizeof *page);
    page->source = table->columns->len ? NULL : table;
    pane_show(page->screen.panes, page->source ? wrap(table, ANY_WIDTH) : table);
}
