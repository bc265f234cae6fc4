// A screen of text to read: the help, or a row in full.
#include "tui/screen/screen.h"
#include "tui/view/layout.h"

typedef struct {
    Screen screen;
    Table *source; // notes, wrapped anew for each width
    int width;
} Page;

static void draw(Screen *screen, Canvas *canvas, Rect area) {
    Page *page = (Page *)screen;
    if (page->source && page->width != area.width)
        pane_show(screen->panes, layout_wrap(page->source, area.width - 4));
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
    pane_show(page->screen.panes, page->source ? layout_wrap(table, ANY_WIDTH) : table);
}
