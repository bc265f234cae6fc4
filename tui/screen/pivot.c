// The table that `b` and --by show.
#include "core/query/total.h"
#include "tui/screen/screen.h"
#include "tui/view/jobs.h"
#include "tui/view/words.h"

static const FieldList USUAL_TABLES[] = {{{"runtime", "precision"}, 2}, {{"device"}, 1}};

typedef struct {
    Screen screen;
    const Collection *collection;
    GPtrArray *selection;
    Screen *browser; // whose filter made the selection
    Catalog *totals; // NULL while components have rows of their own
    GPtrArray *listed;
    Pivot *pivot;
    FieldList by;
    Metric metric;
    guint shown; // how many of the usual tables have been
} PivotScreen;

static void show(PivotScreen *self) {
    g_autoptr(GError) error = NULL;
    G_GNUC_UNUSED g_autoptr(Pivot) stale = self->pivot;
    self->pivot = pivot_new(self->collection, self->listed, self->by, self->metric, &error);
    Table *notes = notes_new();
    if (error)
        line_add(note(notes, 0), ROLE_WARNING, error->message);
    else
        add_pivot_legend(note(notes, 0), self->pivot);
    screen_set_notes(&self->screen, notes);
    Table *table = self->pivot ? pivot_view(self->pivot, true) : NULL;
    if (table)
        add_note_count(table->title, self->collection->problems);
    pane_show(self->screen.panes, table);
}

static void draw(Screen *screen, Canvas *canvas, Rect area) {
    draw_notes(canvas, &area, screen->notes, area.height / 4);
    if (pane_has_rows(screen->panes))
        screen_draw_pane(screen, 0, canvas, area, 0);
    else if (screen->panes->table)
        draw_notice(canvas, area, "No total matches the filter.", "T parts the components again.");
}

static void toggle_totals(PivotScreen *self) {
    G_GNUC_UNUSED g_autoptr(Catalog) stale = g_steal_pointer(&self->totals);
    if (!stale) {
        Collection *sums = collection_copy(self->collection);
        self->totals = catalog_new(collection_total(sums, "all"));
    }
    g_autoptr(Query) query = screen_query(self->browser, 0);
    g_ptr_array_unref(self->listed);
    self->listed = self->totals ? catalog_select(self->totals, query, (SortOrder){SORT_NAME})
                                : g_ptr_array_ref(self->selection);
    app_say(self->screen.app, ROLE_PLAIN, "%s",
            self->screen.app->preferences.total ? "--total has summed the components already"
            : self->totals                      ? "Each model's components are summed"
                                                : "Each component has its own row");
    show(self);
}

static bool act(Screen *screen, Action action) {
    PivotScreen *self = (PivotScreen *)screen;
    const PivotRow *row = pane_item(screen->panes);
    if (action == ACTION_PIVOT) {
        self->by = USUAL_TABLES[self->shown++ % G_N_ELEMENTS(USUAL_TABLES)];
        pane_forget_cursor(screen->panes);
        show(self);
    } else if (action == ACTION_METRIC) {
        self->metric = (self->metric + 1) % METRIC_COUNT;
        show(self);
    } else if (action == ACTION_TOTAL) {
        toggle_totals(self);
    } else if (action == ACTION_NOTICES) {
        if (self->collection->problems->len)
            page_open(screen->app, problems_view(self->collection->problems));
    } else if (action == ACTION_PLOT && row) {
        plot_open(screen->app, self->collection, self->listed, row->first->report);
    } else {
        return false;
    }
    return true;
}

static void clear(Screen *screen) {
    PivotScreen *self = (PivotScreen *)screen;
    g_ptr_array_unref(self->listed);
    g_ptr_array_unref(self->selection);
    g_clear_pointer(&self->pivot, pivot_free);
    g_clear_pointer(&self->totals, catalog_free);
}

static void go_to_model(PivotScreen *self, const Listing *from) {
    FOR_EACH (const PivotRow, row, self->pivot->rows)
        if (row->first->group[FIELD_NAME] == from->group[FIELD_NAME]) {
            pane_move_to_key(self->screen.panes, row->first->key);
            self->screen.panes->top = self->screen.panes->cursor;
            return;
        }
}

void pivot_open(App *app, const Collection *collection, GPtrArray *selection, FieldList by,
                const Listing *from) {
    static const ScreenKind KIND = {IN_PIVOT, draw, act, .clear = clear};
    Screen *browser = app_top(app);
    PivotScreen *self = app_push(app, &KIND, sizeof *self);
    self->browser = browser;
    self->collection = collection;
    self->selection = g_ptr_array_ref(selection);
    self->listed = g_ptr_array_ref(selection);
    self->metric = app->preferences.metric;
    self->by = by.count ? by : USUAL_TABLES[self->shown++];
    show(self);
    if (from && self->pivot)
        go_to_model(self, from);
}
