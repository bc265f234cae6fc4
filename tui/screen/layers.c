// The layers of one job or of a pair, walked as ncdu walks a disk, under an icicle chart.
#include "tui/view/layers.h"

#include "core/layers/fold.h"
#include "tui/screen/screen.h"
#include "tui/view/pair.h"

typedef struct {
    Screen screen;
    const Report *report; // B, of a pair
    CostTree *trees[GROUPING_COUNT];
    LayerList list;
    GPtrArray *trail; // the CostNodes above the one that is listed
    Table *strip;
    int strip_width;
} LayerScreen;

static void refresh(Screen *screen) {
    LayerScreen *self = (LayerScreen *)screen;
    self->list.search = screen->panes->filter->str;
    Table *table = layers_view(self->list);
    for (guint i = 1; i <= self->trail->len; i++) {
        const CostNode *node = i < self->trail->len ? self->trail->pdata[i] : self->list.node;
        line_add(table->title, ROLE_DIM, i == 1 ? " · " : "/");
        line_add(table->title, ROLE_HEADER, node->name);
    }
    pane_show(screen->panes, table);
}

static void enter(LayerScreen *self, const CostNode *node) {
    g_ptr_array_add(self->trail, (CostNode *)self->list.node);
    self->list.node = node;
}

// The cursor may be several blocks deep.
static void enter_at_cursor(LayerScreen *self) {
    const Pane *pane = self->screen.panes;
    g_autoptr(GPtrArray) way = g_ptr_array_new();
    const Node *row = pane_node(pane);
    for (guint depth = row->depth + 1U; depth > 0; row -= depth > 0)
        if (row->depth < depth) {
            g_ptr_array_add(way, (gpointer)row->item);
            depth = row->depth;
        }
    for (guint i = way->len; i-- > 0;)
        enter(self, way->pdata[i]);
}

static void show_anew(LayerScreen *self) {
    pane_forget_cursor(self->screen.panes);
    refresh(&self->screen);
}

// A model that is all inside one block opens inside it.
static void regroup(LayerScreen *self, Grouping grouping) {
    self->list.tree = self->trees[grouping];
    self->list.node = self->list.tree->root;
    g_ptr_array_set_size(self->trail, 0);
    for (const CostNode *only = NULL; self->list.node->children->len == 1 &&
                                      (only = self->list.node->children->pdata[0])->children;)
        enter(self, only);
    show_anew(self);
}

static void leave(LayerScreen *self) {
    const CostNode *left = self->list.node;
    self->list.node = g_ptr_array_remove_index(self->trail, self->trail->len - 1);
    show_anew(self);
    pane_move_to_key(self->screen.panes, GPOINTER_TO_SIZE(left));
}

static bool act(Screen *screen, Action action) {
    LayerScreen *self = (LayerScreen *)screen;
    const CostNode *node = pane_item(screen->panes);
    if ((action == ACTION_OPEN || action == ACTION_RIGHT) && node && node->children) {
        enter_at_cursor(self);
        show_anew(self);
    } else if (action == ACTION_LEFT && self->trail->len) {
        leave(self);
    } else if (action == ACTION_GROUP) {
        regroup(self, (self->list.tree->grouping + 1) % GROUPING_COUNT);
    } else if (action == ACTION_SORT || action == ACTION_REVERSE) {
        self->list.in_model_order ^= action == ACTION_SORT;
        self->list.reversed ^= action == ACTION_REVERSE;
        show_anew(self);
    } else {
        return false;
    }
    return true;
}

static void draw(Screen *screen, Canvas *canvas, Rect area) {
    enum { ROWS_FOR_EACH_LEVEL = 7, MOST_LEVELS = 6 };
    LayerScreen *self = (LayerScreen *)screen;
    int levels = MIN(area.height / ROWS_FOR_EACH_LEVEL, MOST_LEVELS);
    draw_notes(canvas, &area, screen->notes, area.height / 3);
    if (self->strip_width != area.width) {
        g_clear_pointer(&self->strip, table_free);
        add_placement_strip(self->strip = notes_new(), self->report, area.width - 2);
        self->strip_width = area.width;
    }
    g_autoptr(Table) chart = icicle_view(self->list.tree, self->list.node, pane_item(screen->panes),
                                         area.width - 2, levels);
    // The chart keeps its height, so that the rows stay put as the user walks.
    Rect room = rect_take_top(&area, self->list.tree->measure ? levels : 0);
    draw_notes(canvas, &room, chart, levels);
    draw_notes(canvas, &area, self->strip, levels > 0);
    screen_draw_pane(screen, 0, canvas, area, 0);
}

static void clear(Screen *screen) {
    LayerScreen *self = (LayerScreen *)screen;
    for (Grouping grouping = 0; grouping < GROUPING_COUNT; grouping++)
        cost_tree_free(self->trees[grouping]);
    g_clear_pointer(&self->strip, table_free);
    g_ptr_array_unref(self->trail);
}

// Every grouping is made at once, so that no key on the screen has to wait for one.
static void open_screen(App *app, const Report *report, const LayerDiff *diff, Table *notes) {
    static const ScreenKind KIND = {IN_LAYERS, draw, act, NULL, refresh, clear, .steers = true};
    LayerScreen *self = app_push(app, &KIND, sizeof *self);
    self->report = report;
    self->trail = g_ptr_array_new();
    for (Grouping grouping = 0; grouping < GROUPING_COUNT; grouping++)
        self->trees[grouping] =
            cost_tree_fold(diff ? layer_diff_tree(diff, grouping) : cost_tree_of(report, grouping));
    self->screen.panes->filter = g_string_new(NULL);
    screen_set_notes(&self->screen, notes);
    regroup(self, GROUP_TREE);
}

void layers_open_report(App *app, const Report *report) {
    if (report->details->layers->len)
        open_screen(app, report, NULL, headline_view(report));
    else
        app_say(app, ROLE_WARNING, "This job's files have no layers; hubdiff fetch gets them");
}

void layers_open_pair(App *app, const Pairing *pairing, const Pair *pair) {
    if (pair_layers(pair))
        open_screen(app, pair->b, pair_layers(pair), verdict_view(pairing, pair));
    else
        app_say(app, ROLE_WARNING, "Both jobs need layers; hubdiff fetch gets them");
}
