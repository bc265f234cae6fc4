// Where the browser's panes go.
#include "tui/screen/browser.h"
#include "tui/view/models.h"
#include "tui/view/words.h"

enum { SIDE_BY_SIDE_WIDTH = 100, LEAST_PANE_HEIGHT = 3 };

static const guint LEFT[] = {PANE_INPUTS, PANE_LAYERS, PANE_LOG, PANE_MODEL};
static const guint RIGHT[] = {PANE_STAGES, PANE_RUNS, PANE_OPTIONS};

static int wanted_height(const Screen *screen, guint index) {
    const Pane *pane = &screen->panes[index];
    bool emptied_by_search = pane->table && pane->filter && pane->filter->len;
    return MAX(pane_wanted_height(pane), emptied_by_search ? 2 * LEAST_PANE_HEIGHT : 0);
}

static int stack_height(const Screen *screen, const guint *panes, guint count) {
    int height = 0;
    for (guint i = 0; i < count; i++)
        height += wanted_height(screen, panes[i]);
    return height;
}

// Each pane gets what it wants while that leaves room for those below; the last gets the rest.
static void draw_stack(Screen *screen, const guint *panes, guint count, Canvas *canvas, Rect area) {
    for (guint i = 0; i < count; i++) {
        int wanted = wanted_height(screen, panes[i]);
        int below = stack_height(screen, panes + i + 1, count - i - 1);
        int height =
            below ? MIN(wanted, area.height - MIN(below, MAX(area.height / 3, LEAST_PANE_HEIGHT)))
                  : area.height;
        if (wanted)
            screen_draw_pane(screen, panes[i], canvas, rect_take_top(&area, height), panes[i] + 1);
    }
}

static void draw_side_by_side(Screen *screen, Canvas *canvas, Rect area) {
    // Where the left has nothing, the runtime options alone stay on the right.
    bool has_left = stack_height(screen, LEFT, G_N_ELEMENTS(LEFT)) > 0;
    guint moved = has_left ? 0 : G_N_ELEMENTS(RIGHT) - 1, staying = G_N_ELEMENTS(RIGHT) - moved;
    const guint *left = has_left ? LEFT : RIGHT;
    guint count = has_left ? G_N_ELEMENTS(LEFT) : moved;
    int percent = !stack_height(screen, RIGHT + moved, staying)                             ? 100
                  : !stack_height(screen, left, count)                                      ? 0
                  : wanted_height(screen, PANE_LAYERS) || wanted_height(screen, PANE_MODEL) ? 60
                                                                                            : 52;
    draw_stack(screen, left, count, canvas, rect_take_left(&area, area.width * percent / 100));
    draw_stack(screen, RIGHT + moved, staying, canvas, area);
}

static void draw_tabs(Screen *screen, Canvas *canvas, Rect area) {
    static const char *const NAMES[] = {NULL,     "Inputs", "Stages", "Runtime options",
                                        "Layers", "Runs",   "Log",    "Model"};
    static const guint BY_WORTH[] = {PANE_LAYERS, PANE_MODEL,   PANE_STAGES, PANE_LOG,
                                     PANE_INPUTS, PANE_OPTIONS, PANE_RUNS};
    guint shown = screen->focus ? screen->focus : BY_WORTH[0];
    for (guint i = 0; !wanted_height(screen, shown) && i < G_N_ELEMENTS(BY_WORTH); i++)
        shown = BY_WORTH[i];
    if (!wanted_height(screen, shown))
        return;
    g_autoptr(Line) tabs = line_new();
    guint count = 0;
    for (guint i = PANE_INPUTS; i <= PANE_MODEL; i++) {
        if (!wanted_height(screen, i))
            continue;
        count++;
        line_addf(tabs, i == shown ? ROLE_VERDICT : ROLE_KEY, " %u", i + 1);
        line_addf(tabs, i == shown ? ROLE_VERDICT : ROLE_PLAIN, " %s ", NAMES[i]);
    }
    if (count > 1) {
        Rect bar = rect_take_top(&area, 1);
        rect_take_left(&bar, 1);
        canvas_line(canvas, bar, 0, tabs);
    }
    screen_draw_pane(screen, shown, canvas, area, count > 1 ? 0 : shown + 1);
}

// It does not depend on the selected job, so that moving the cursor moves nothing else. Rows of
// tables have little to show below.
static int jobs_height(const Screen *screen, const Catalog *catalog, Rect area, bool has_tabs) {
    enum { FEW_DETAILS = 9 };
    int most = has_tabs && screen->focus != PANE_JOBS ? area.height / 3
               : catalog->has_details                 ? area.height * 11 / 20
                                      : MAX(area.height - FEW_DETAILS, area.height * 11 / 20);
    return CLAMP(pane_wanted_height(&screen->panes[PANE_JOBS]), 4, MAX(most, 4));
}

static void draw_headline(const Browser *self, Canvas *canvas, Rect area) {
    g_autoptr(Line) headline = line_new();
    g_autoptr(Line) counts = line_new();
    g_autoptr(Line) whole = line_new();
    add_headline(headline, self->models, self->catalog);
    add_counts(counts, self->catalog);
    line_pad_to(whole, 1);
    line_append_cut(whole, headline, area.width - 2, CUT_END);
    if (whole->width + counts->width + 3 <= area.width) {
        line_pad_to(whole, area.width - counts->width - 1);
        line_append(whole, counts);
    }
    canvas_line(canvas, area, 0, whole);
}

static void draw_panes(Browser *self, Canvas *canvas, Rect area) {
    Screen *screen = &self->screen;
    enum { LEAST_HEIGHT_FOR_DETAILS = 12, LEAST_HEIGHT_FOR_HEADLINE = 8 };
    bool has_tabs = area.width < SIDE_BY_SIDE_WIDTH,
         is_low = area.height < LEAST_HEIGHT_FOR_DETAILS;
    if (self->catalog->collection->reports->len > 1 && area.height >= LEAST_HEIGHT_FOR_HEADLINE)
        draw_headline(self, canvas, rect_take_top(&area, 1));
    if (!pane_has_rows(screen->panes) || is_low) {
        screen_draw_pane(screen, screen->focus, canvas, area, screen->focus + 1);
        return;
    }
    bool has_table = !self->summary && pane_has_rows(&screen->panes[PANE_MODEL]);
    Rect jobs = self->summary || has_table
                    ? rect_take_top(&area, jobs_height(screen, self->catalog, area, has_tabs))
                    : area;
    screen_draw_pane(screen, PANE_JOBS, canvas, jobs, PANE_JOBS + 1);
    if (has_table)
        screen_draw_pane(screen, PANE_MODEL, canvas, area, PANE_MODEL + 1);
    if (!self->summary)
        return;
    bool has_panes = stack_height(screen, LEFT, G_N_ELEMENTS(LEFT)) +
                         stack_height(screen, RIGHT, G_N_ELEMENTS(RIGHT)) >
                     0;
    draw_notes(canvas, &area, self->summary, has_panes ? MAX(area.height / 4, 3) : area.height);
    (has_tabs ? draw_tabs : draw_side_by_side)(screen, canvas, area);
}

static void draw_empty(Browser *self, Canvas *canvas, Rect area) {
    g_autoptr(Table) problems = problems_view(self->catalog->collection->problems);
    draw_notes(canvas, &area, problems, area.height / 2);
    guint passed_over = self->catalog->collection->passed_over->len;
    Label headline = passed_over ? label_printf("No reports here: %s held none.",
                                                format_noun(passed_over, "file").text)
                                 : label_printf("No reports here.");
    draw_notice(canvas, area, headline.text,
                "\nhubdiff reads:\n"
                "- the text of an AI Hub job's page, copied into a .txt file\n"
                "- a profile from the qai_hub client, saved as .json\n"
                "- console output in a .log, .md or .ipynb file\n"
                "- your own summaries and tables: .json, .md, .csv\n"
                "- perf.yaml from ai-hub-models\n"
                "\nPut some in this folder and press R, or run: hubdiff FOLDER\nTo see why a file "
                "gave none, run: hubdiff list --explain");
}

void browser_draw(Screen *screen, Canvas *canvas, Rect area) {
    Browser *self = (Browser *)screen;
    if (!self->catalog)
        draw_notice(canvas, area, "Reading reports…", NULL);
    else if (!self->catalog->collection->reports->len)
        draw_empty(self, canvas, area);
    else
        draw_panes(self, canvas, area);
}
