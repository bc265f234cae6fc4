// What screens have in common, and how each is opened.
#pragma once

#include "core/compare/comparison.h"
#include "core/compare/lineup.h"
#include "core/compare/pairing.h"
#include "core/incident/incident.h"
#include "tui/screen/app.h"
#include "tui/screen/feed.h"

// These take the list of Arguments.
void browser_open(App *app, GPtrArray *arguments, FieldList by);
void diff_open(App *app, GPtrArray *arguments);
void history_open(App *app, const char *const *words);

void browser_open_report(App *app, const Report *report);
void diff_open_measurements(App *app, const Measurement *a, const Measurement *b);
void diff_open_reports(App *app, const Report *a, const Report *b);
// Borrows the Listings, which the screen below keeps.
// It opens at the model of `from`, which may be NULL.
void pivot_open(App *app, const Collection *collection, GPtrArray *selection, FieldList by,
                const Listing *from);
// Of the Listings that have the model and device of `like`.
void plot_open(App *app, const Collection *collection, const GPtrArray *selection,
               const Report *like);
// `key` is a series' own, or history_report_key.
void series_open(App *app, Feed *feed, Key key);
// The same, with the cursor on the event for which a list names the series.
void series_open_at_event(App *app, Feed *feed, Key key);
// Loads the history of the report's own file.
void series_open_report(App *app, const Report *report);
// These borrow from the screen below. Without layers, they only say so.
void layers_open_report(App *app, const Report *report);
void layers_open_pair(App *app, const Pairing *pairing, const Pair *pair);
// Takes the table of its jobs, which the screen below knows how to open.
void incident_open(Screen *below, const Incidents *incidents, const Incident *incident,
                   Table *jobs);
void suspects_open(App *app, const char *repository, Interval interval, const Report *job);
// Borrows the Reports from the screen below.
void mine_open(App *app, const Report *report, const GPtrArray *others);
// Takes the lineup.
void lineup_open(App *app, Lineup *lineup);
// Takes a table, or notes, to read.
void page_open(App *app, Table *table);

// Gives the pane a filter: the user's, on the first screen.
void screen_enable_filter(Screen *screen, guint pane);
// NULL when the filter is empty or, with a message, mistyped.
Query *screen_query(Screen *screen, guint pane);
SortOrder screen_first_order(const Screen *screen, SortKey otherwise);
// Applies `s` or `S`, and says so. Keys go up to but not including `end`.
void screen_sort(Screen *screen, SortOrder *order, Action action, SortKey end);

// Shows the feed's progress, and its error if a reload has just failed.
void screen_follow_feed(Screen *screen, const Feed *feed);

// Takes the notes, or NULL.
void screen_set_notes(Screen *screen, Table *notes);
// The same, with a notice for each problem unless those were dismissed.
void screen_set_notices(Screen *screen, Table *notes, const GArray *problems);
// So many incidents fit the first screen with those of the other kinds.
enum { INCIDENTS_ON_SCREEN = 8 };
// Draws notes at the top of `area`, in so many lines at most, and takes their room from it.
void draw_notes(Canvas *canvas, Rect *area, const Table *notes, int most);
// Draws a pane in its frame. `number` is the digit that leads to it, or 0.
void screen_draw_pane(Screen *screen, guint index, Canvas *canvas, Rect area, guint number);
// The same, with lines beneath for what the cursor's row has no room for.
void screen_draw_wide_pane(Screen *screen, guint pane, Canvas *canvas, Rect area, guint number);
// For a screen with nothing to show.
void draw_notice(Canvas *canvas, Rect area, const char *headline, const char *advice);
