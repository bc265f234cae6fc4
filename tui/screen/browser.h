// The browser's state, shared by the files that make it up.
#pragma once

#include "core/history/models.h"
#include "tui/screen/screen.h"
#include "tui/view/jobs.h"
#include "tui/view/layers.h"

enum {
    PANE_JOBS,
    PANE_INPUTS,
    PANE_STAGES,
    PANE_OPTIONS,
    PANE_LAYERS,
    PANE_RUNS,
    PANE_LOG,
    PANE_MODEL
};

typedef struct {
    GPtrArray *arguments; // NULL for a report that was handed over
    const char *total;
    bool by_date;
    double threshold;
} BrowserRequest;

typedef struct {
    Screen screen;
    BrowserRequest request;
    Task *task;
    Catalog *catalog;
    Models *models;
    const Model *shown_model; // the one under the cursor, or that of the job under it
    Pivot *pivot;             // of that model
    bool is_arranged;         // the user has chosen a grouping
    GPtrArray *marks;         // Report
    JobList list;
    Query *query;
    GPtrArray *selection;
    Report *shown;
    Table *summary;
    LayerList layers;
    Grouping grouping;
    CostTree *tree; // of the job that is shown
    Feed *feed;
    History *history;
    FieldList by; // to open once loaded
    bool has_loaded;
} Browser;

void browser_show_jobs(Browser *self);
void browser_show_layers(Browser *self);
// Brings the other panes up to the job or the model under the cursor.
void browser_follow_cursor(Browser *self);
// That of its series, whose newest job may have another name.
const Model *browser_model_of(const Browser *self, const Listing *listing);
// The Listings of a model that pass the filter: the newest of each series, if it has very many.
// It stops once it has more than `most`.
GPtrArray *browser_listings_of(const Browser *self, const Model *model, guint most);

// browser_load.c
void browser_reload(Browser *self);
// Whether it has a history now, or one on its way.
bool browser_start_history(Browser *self, bool only_in_repo);
void browser_poll(Screen *screen);

// browser_keys.c
bool browser_act(Screen *screen, Action action);
// False if no job is left to tabulate.
bool browser_tabulate(const Browser *self, FieldList by);

// browser_layout.c
void browser_draw(Screen *screen, Canvas *canvas, Rect area);
