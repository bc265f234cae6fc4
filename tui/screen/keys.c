#include "tui/screen/keys.h"

#include "tui/view/words.h"

#define WITH_PANES (IN_BROWSER | IN_INCIDENT)
#define WITH_LISTS (IN_BROWSER | IN_SETS | IN_HISTORY)

const Binding BINDINGS[] = {
    {"Down j", ACTION_DOWN, EVERYWHERE, "move down"},
    {"Up k", ACTION_UP, EVERYWHERE, "move up"},
    {"Left h", ACTION_LEFT, EVERYWHERE, "fold, or scroll left"},
    {"Right l", ACTION_RIGHT, EVERYWHERE, "unfold, or scroll right"},
    {"PgDn Ctrl-F", ACTION_PAGE_DOWN, EVERYWHERE, "a page down"},
    {"PgUp Ctrl-B", ACTION_PAGE_UP, EVERYWHERE, "a page up"},
    {"Ctrl-D", ACTION_HALF_DOWN, EVERYWHERE, "half a page down"},
    {"Ctrl-U", ACTION_HALF_UP, EVERYWHERE, "half a page up"},
    {"Home g", ACTION_FIRST, EVERYWHERE, "first row"},
    {"End G", ACTION_LAST, EVERYWHERE, "last row"},
    {"Tab", ACTION_NEXT_PANE, WITH_PANES, "next pane", "pane"},
    {"Shift-Tab", ACTION_PREVIOUS_PANE, WITH_PANES, "previous pane"},
    {"1 2 3 4 5 6 7 8", ACTION_NUMBERED_PANE, WITH_PANES, "go to that pane"},
    {"Enter", ACTION_OPEN, IN_BROWSER | IN_PAIR | IN_PIVOT | IN_PAGE,
     "fold or unfold; show a job or a row in full"},
    {"Enter", ACTION_OPEN, IN_SETS, "open the incident or the pair", "open"},
    {"Enter", ACTION_OPEN, IN_HISTORY, "open the incident or the series", "open"},
    {"Enter", ACTION_OPEN, IN_INCIDENT, "open the job, or show the patch of the suspect", "open"},
    {"a", ACTION_FLAT, IN_SETS | IN_HISTORY, "all jobs in a flat list, or incidents",
     "jobs/incidents"},
    {"Enter", ACTION_OPEN, IN_SERIES, "diff the point against the one before", "diff"},
    {"Enter", ACTION_OPEN, IN_LAYERS, "go into the block; h or Left goes back up", "open"},
    {"Enter", ACTION_OPEN, IN_PLOT, "open the variant", "open"},
    {"Backspace", ACTION_LEFT, IN_LAYERS, "go up to the block around this one", "up"},
    {"Space", ACTION_MARK, IN_BROWSER, "mark a job, or clear its mark; the last is the baseline",
     "mark"},
    {"Space", ACTION_MARK, IN_SERIES | IN_PLOT, "mark a baseline, or clear the mark", "mark"},
    {"Space", ACTION_MARK, IN_LINEUP, "make this column the baseline", "baseline"},
    {"Enter", ACTION_OPEN, IN_LINEUP, "open this column's job; fold or unfold", "open"},
    {"d", ACTION_DIFF, IN_BROWSER | IN_PLOT | IN_LINEUP, "diff against the baseline", "diff"},
    {"c", ACTION_COMPARE, IN_BROWSER, "compare the marked jobs, or this model's variants",
     "compare"},
    {"d", ACTION_DIFF, IN_SERIES, "diff against the baseline", "against mark"},
    {"n", ACTION_NEXT_CHANGE, IN_PAIR | IN_SETS, "next change", "next"},
    {"N", ACTION_PREVIOUS_CHANGE, IN_PAIR | IN_SETS, "previous change"},
    {"n", ACTION_NEXT_CHANGE, IN_SERIES | IN_HISTORY, "next event", "event"},
    {"N", ACTION_PREVIOUS_CHANGE, IN_SERIES | IN_HISTORY, "previous event"},
    {"L", ACTION_LAYERS, IN_BROWSER | IN_PAIR, "walk the tree of layers", "layers"},
    {"C", ACTION_SUSPECTS, IN_SERIES | IN_PAIR, "the commits between the two jobs", "commits"},
    {"H", ACTION_HISTORY, IN_BROWSER | IN_PAIR | IN_SETS, "history of this job", "history"},
    {"v", ACTION_SOURCE, IN_BROWSER, "view the lines that this job was read from"},
    {"e", ACTION_EDIT, IN_BROWSER, "edit them in $VISUAL or $EDITOR, and reload"},
    {"w", ACTION_LOG, IN_BROWSER, "read the warnings and errors in this job's runtime log"},
    {"M", ACTION_MINE, IN_BROWSER, "type your app's time, and see why it may be slower"},
    {"!", ACTION_NOTICES, IN_BROWSER | IN_PIVOT, "read the notes about files"},
    {"/", ACTION_FILTER, WITH_LISTS, "filter as you type; in Layers, search", "filter"},
    {"o", ACTION_GROUP, IN_LAYERS, "group by block, op or unit, or list one by one", "group"},
    {"/", ACTION_FILTER, IN_LAYERS, "search the layers below this block", "search"},
    {"s", ACTION_SORT, IN_LAYERS, "costliest first, or in model order", "order"},
    {"s", ACTION_SORT, WITH_LISTS, "next sort key", "sort"},
    {"S", ACTION_REVERSE, WITH_LISTS | IN_LAYERS, "reverse the order"},
    {"o", ACTION_GROUP, IN_BROWSER, "group by model, device or runtime; layers by block, op, unit",
     "group"},
    {"o", ACTION_BROWSE, IN_SERIES, "open this report in the browser", "report"},
    {"m", ACTION_METRIC, IN_SERIES, "chart time, load or memory", "metric"},
    {"w", ACTION_WHOLE, IN_SERIES, "chart the whole series, or the stretch at the cursor", "whole"},
    {"!", ACTION_NOTICES, IN_PAIR | IN_SETS | IN_HISTORY | IN_SERIES,
     "dismiss the notices, or bring them back"},
    {"b", ACTION_PIVOT, IN_BROWSER | IN_PIVOT,
     "table of times by runtime and precision, then by device", "table"},
    {"m", ACTION_METRIC, IN_PIVOT, "tabulate time, median, load, memory or accuracy", "metric"},
    {"m", ACTION_METRIC, IN_PLOT, "plot the next metric of accuracy, or memory", "metric"},
    {"T", ACTION_TOTAL, IN_PIVOT, "sum each model's components, or part them again", "total"},
    {"p", ACTION_PLOT, IN_BROWSER | IN_PIVOT, "plot this model's variants on this device", "plot"},
    {"c", ACTION_ALL_ROWS, IN_PAIR | IN_SETS, "only changes, or all rows", "all rows"},
    {"x", ACTION_SWAP, IN_PAIR | IN_SETS, "swap the sides", "swap"},
    {"z", ACTION_ZOOM, WITH_PANES | IN_SETS | IN_SERIES,
     "give the pane the whole screen, or give it back", "zoom"},
    {"y", ACTION_COPY, EVERYWHERE, "copy the view as Markdown, also over SSH", "copy"},
    {"t", ACTION_THEME, EVERYWHERE, "next theme"},
    {"R", ACTION_RELOAD, WITH_LISTS | IN_PAIR | IN_SERIES, "reload"},
    {"?", ACTION_HELP, EVERYWHERE & ~IN_PAGE, "help", "help"},
    {"q", ACTION_BACK, EVERYWHERE, "back; quit from the first screen", "back"},
    {"Esc", ACTION_ESCAPE, EVERYWHERE, "clear the filter or the zoom, else go back"},
    {"Q Ctrl-C", ACTION_QUIT, EVERYWHERE, "quit"},
    {0},
};

Action key_action(const char *key, Place place) {
    for (const Binding *binding = BINDINGS; binding->keys; binding++) {
        g_auto(GStrv) keys = g_strsplit(binding->keys, " ", -1);
        if (binding->places & place && g_strv_contains((const char *const *)keys, key))
            return binding->action;
    }
    return ACTION_NONE;
}

char *places_text(Place places) {
    static const char *const NAMES[] = {"browser", "table",  "diff", "set diff", "history",
                                        "series",  "layers", "plot", "incident", "compare"};
    if ((places | IN_PAGE) == EVERYWHERE)
        return g_strdup("all");
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        if (places & 1U << i)
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", NAMES[i]);
    return g_string_free(text, FALSE);
}

static void add_hint(Line *line, const char *key, const char *hint) {
    line_addf(line, ROLE_KEY, " %s", key);
    line_addf(line, ROLE_PLAIN, " %s ", hint);
}

void add_key_hints(Line *line, Place place, bool is_first_screen, int width) {
    // The way out and the way to help come last, and always fit.
    g_autoptr(Line) last = line_new();
    g_autoptr(Line) hint = line_new();
    for (const Binding *binding = BINDINGS; binding->keys; binding++)
        if (binding->places & place && binding->hint && binding->action >= ACTION_HELP)
            add_hint(last, binding->keys,
                     binding->action == ACTION_BACK && is_first_screen ? "quit" : binding->hint);
    for (const Binding *binding = BINDINGS; binding->keys; binding++) {
        if (!(binding->places & place) || !binding->hint || binding->action >= ACTION_HELP)
            continue;
        line_clear(hint);
        add_hint(hint, binding->keys, binding->hint);
        if (line->width + hint->width + last->width > width)
            break;
        line_append(line, hint);
    }
    line_append(line, last);
}

static void add_bindings(Table *table, Place place, bool everywhere) {
    for (const Binding *binding = BINDINGS; binding->keys; binding++) {
        if (!(binding->places & place) || ((binding->places | IN_PAGE) == EVERYWHERE) != everywhere)
            continue;
        Row *row = table_add_row(table, (Node){.depth = 1});
        put(row, 0, ROLE_KEY, binding->keys);
        put(row, 1, ROLE_PLAIN, binding->help);
    }
}

// Each line fits a screen of 80 columns.
static void add_filter_help(Table *table) {
    enum { FIELDS_IN_LINE = 6 };
    static const char *const LINES[] = {
        "All words must occur: whisper device:S24 runtime=onnx name:\"my net\"",
        "Either, and not: runtime=onnx|tflite !proxy",
        "Figures: time<5ms memory<=200MB accuracy>=44",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(LINES); i++)
        line_add(table_add_span(table, (Node){.depth = 1}, 0), ROLE_PLAIN, LINES[i]);
    Line *line = NULL;
    for (StandardField field = 0; field < FIELD_COUNT; field++) {
        if (field % FIELDS_IN_LINE == 0)
            line = table_add_span(table, (Node){.depth = 1}, 0);
        line_addf(line, ROLE_DIM, "%s: ", FIELD_NAMES[field]);
    }
}

Table *keys_view(Place place) {
    static const Column COLUMNS[] = {{0}, {.least = 20}};
    Table *table = TABLE_NEW(COLUMNS);
    line_add(table->title, ROLE_TITLE, "Keys");
    add_heading(table, ROLE_HEADER, "On this screen", 0, false);
    add_bindings(table, place, false);
    add_heading(table, ROLE_HEADER, "Everywhere", 0, false);
    add_bindings(table, place, true);
    if (place & WITH_LISTS) {
        add_heading(table, ROLE_HEADER, "Filters", 0, false);
        add_filter_help(table);
    }
    return table;
}
