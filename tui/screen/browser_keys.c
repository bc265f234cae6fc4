// What the browser's keys do.
#include "core/job/newest.h"
#include "core/report/property.h"
#include "tui/screen/browser.h"
#include "tui/view/report.h"
#include "tui/view/source.h"
#include "tui/view/words.h"

// This goes through every job, so it waits for the key that needs it.
static GPtrArray *all_choices(const Browser *self) {
    return catalog_choices(self->catalog, self->query, self->selection, NULL);
}

static const Listing *leading_job(const Browser *self) {
    return node_leading_job(pane_node(&self->screen.panes[PANE_JOBS]));
}

bool browser_tabulate(const Browser *self, FieldList by) {
    g_autoptr(GPtrArray) choices = all_choices(self);
    if (choices->len)
        pivot_open(self->screen.app, self->catalog->collection, choices, by,
                   self->screen.panes[PANE_JOBS].moved ? leading_job(self) : NULL);
    return choices->len > 0;
}

static void plot(const Browser *self, const Report *job) {
    g_autoptr(GPtrArray) choices = all_choices(self);
    plot_open(self->screen.app, self->catalog->collection, choices, job);
}

static void mark(Browser *self) {
    guint index = 0;
    while (index < self->marks->len &&
           listing_key_of(self->marks->pdata[index]) != listing_key_of(self->shown))
        index++;
    if (index < self->marks->len)
        g_ptr_array_remove_index(self->marks, index);
    else if (index < MOST_IN_LINEUP)
        g_ptr_array_add(self->marks, report_ref(self->shown));
    self->screen.panes[PANE_JOBS].moved = true;
    browser_show_jobs(self);
}

static void diff(Browser *self) {
    guint index = self->marks->len;
    while (index && self->marks->pdata[index - 1] == self->shown)
        index--;
    if (index)
        diff_open_reports(self->screen.app, self->marks->pdata[index - 1], self->shown);
    else
        app_say(self->screen.app, ROLE_WARNING, "%s",
                self->marks->len ? "This is the baseline: move to another job"
                                 : "Mark a baseline with Space, move to another job, then press d");
}

// Those of the leading job's model: all of them, or those of its device and its component.
static GArray *find_variants(const Browser *self, bool wants_all) {
    const Listing *job = leading_job(self);
    g_autoptr(GPtrArray) listings =
        browser_listings_of(self, browser_model_of(self, job), G_MAXUINT);
    g_autoptr(GPtrArray) reports = g_ptr_array_new();
    FOR_EACH_PTR (const Listing, other, listings)
        if (wants_all || (other->group[FIELD_DEVICE] == job->group[FIELD_DEVICE] &&
                          other->group[FIELD_COMPONENT] == job->group[FIELD_COMPONENT]))
            g_ptr_array_add(reports, (Report *)other->report);
    return newest_measurements(self->catalog->collection, reports, OF_EACH_VARIANT);
}

static void compare(Browser *self) {
    const Node *node = pane_node(&self->screen.panes[PANE_JOBS]);
    bool wants_all =
        node->kind == NODE_MODEL && ((const Model *)node->item)->series <= MOST_IN_LINEUP;
    g_autoptr(GArray) columns =
        self->marks->len > 1 ? ARRAY_OF(Measurement) : find_variants(self, wants_all);
    for (guint i = 0; self->marks->len > 1 && i < self->marks->len; i++) {
        Measurement marked = measurement_of(self->marks->pdata[i]);
        g_array_append_val(columns, marked);
    }
    g_autoptr(GError) error = NULL;
    Lineup *lineup = lineup_new(columns, false, self->list.threshold, &error);
    if (lineup)
        lineup_open(self->screen.app, lineup);
    else
        app_say(self->screen.app, ROLE_WARNING, "%s",
                columns->len < 2
                    ? "No other variant ran on its device; mark jobs with Space to compare them"
                    : error->message);
}

static void edit(App *app, const Report *report) {
    Origin time = report_origin(report, PROPERTY_TIME);
    if (report->file && !report->revision) {
        app_edit(app, report->file,
                 g_str_equal(time.path, report->path) ? time.line : report->line);
        return;
    }
    page_open(app, source_view(report));
    app_say(app, ROLE_WARNING, "It is in no file on disk, so there is nothing to edit");
}

static bool act_on_job(Browser *self, Action action) {
    App *app = self->screen.app;
    const Report *job = self->shown ? self->shown : leading_job(self)->report;
    if (!self->shown && (action == ACTION_MARK || action == ACTION_DIFF))
        app_say(app, ROLE_WARNING, "This is a model: move to one of its jobs");
    else if (action == ACTION_MARK)
        mark(self);
    else if (action == ACTION_DIFF)
        diff(self);
    else if (action == ACTION_SOURCE)
        page_open(app, source_view(job));
    else if (action == ACTION_EDIT)
        edit(app, job);
    else if (action == ACTION_LOG)
        page_open(app, log_messages_view(job));
    else if (action == ACTION_MINE)
        mine_open(app, job, self->catalog->collection->reports);
    else if (action == ACTION_PLOT)
        plot(self, job);
    else if (action == ACTION_LAYERS)
        layers_open_report(app, job);
    else if (action == ACTION_HISTORY && browser_start_history(self, false))
        series_open(app, self->feed, history_report_key(job));
    else if (action == ACTION_HISTORY)
        series_open_report(app, job);
    else if (action == ACTION_OPEN && self->shown && self->screen.focus == PANE_JOBS)
        page_open(app, facts_view(job, true));
    else
        return false;
    return true;
}

static void arrange_layers(Browser *self, Action action) {
    LayerList *list = &self->layers;
    if (action == ACTION_GROUP)
        self->grouping = (self->grouping + 1) % GROUPING_COUNT;
    else if (action == ACTION_SORT)
        list->in_model_order = !list->in_model_order;
    else
        list->reversed = !list->reversed;
    pane_forget_cursor(&self->screen.panes[PANE_LAYERS]);
    browser_show_layers(self);
}

static void arrange_jobs(Browser *self, Action action) {
    static const StandardField NEXT_GROUP[] = {[FIELD_COUNT] = FIELD_NAME,
                                               [FIELD_NAME] = FIELD_DEVICE,
                                               [FIELD_DEVICE] = FIELD_RUNTIME,
                                               [FIELD_RUNTIME] = FIELD_COUNT};
    StandardField *group = &self->list.group;
    if (action == ACTION_GROUP) {
        self->is_arranged = true;
        *group = NEXT_GROUP[*group];
        app_say(self->screen.app, ROLE_PLAIN, "Grouped by %s",
                *group == FIELD_COUNT ? "nothing" : FIELD_NAMES[*group]);
    } else {
        screen_sort(&self->screen, &self->list.order, action,
                    self->marks->len ? SORT_COUNT : SORT_CHANGE);
    }
    pane_forget_cursor(&self->screen.panes[PANE_JOBS]);
    browser_show_jobs(self);
}

bool browser_act(Screen *screen, Action action) {
    Browser *self = (Browser *)screen;
    if (action == ACTION_SORT || action == ACTION_REVERSE || action == ACTION_GROUP)
        (screen->focus == PANE_LAYERS ? arrange_layers : arrange_jobs)(self, action);
    else if (action == ACTION_RELOAD)
        browser_reload(self);
    else if (action == ACTION_NOTICES && self->catalog && self->catalog->collection->problems->len)
        page_open(screen->app, problems_view(self->catalog->collection->problems));
    else if (action == ACTION_COMPARE && (self->shown || self->shown_model))
        compare(self);
    else if (action == ACTION_PIVOT && self->selection)
        return browser_tabulate(self, (FieldList){0});
    else
        return (self->shown || self->shown_model) && act_on_job(self, action);
    return true;
}
