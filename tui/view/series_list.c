#include "core/history/falls.h"
#include "tui/view/history.h"
#include "tui/view/incidents.h"
#include "tui/view/picture.h"
#include "tui/view/words.h"

enum { NAME, PRECISION, DEVICE, RUNTIME, NOW, PAST, CHANGE, SINCE, DATE, WHY };

static const Column COLUMNS[] = {
    CONFIGURATION_COLUMNS,
    {"Now", .right = true, .spare = 4},
    {"History", .spare = 3},
    {"Change", .right = true},
    {"At", .least = 11, .spare = 5},
    {"Date", .spare = 7},
    {"What", .least = 16, .spare = 6},
};

static const struct {
    const char *title, *word;
    Role role;
} STANDINGS[STANDING_COUNT] = {
    {"Failing", "failing", ROLE_SLOWER},
    {"Slower since a commit", "slower", ROLE_SLOWER},
    {"Less accurate since a commit", "less accurate", ROLE_SLOWER},
    {"Drifted slower", "drifted", ROLE_WARNING},
    {"Unstable", "unstable", ROLE_WARNING},
    {"No usable time in the newest job", "untimed", ROLE_WARNING},
    {"No standing regression", "steady", ROLE_FASTER},
    {"One job so far", "with one job", ROLE_DIM},
    {"Ended", "ended", ROLE_DIM},
};

static guint count_standing(const GPtrArray *selection, Standing standing) {
    guint count = 0;
    FOR_EACH_PTR (const Series, series, selection)
        count += series->standing == standing;
    return count;
}

Table *standings_view(const GPtrArray *selection, const Incidents *incidents, bool complete) {
    Table *notes = notes_new();
    Line *line = note(notes, 0);
    line_add(line, ROLE_TITLE, format_noun(selection->len, "series").text);
    bool has_past = false;
    FOR_EACH_PTR (const Series, series, selection)
        has_past |= series->points->len > 1;
    for (Standing standing = 0; has_past && standing < STANDING_COUNT; standing++) {
        guint count = count_standing(selection, standing);
        if (count)
            line_add_item(
                line, STANDINGS[standing].role,
                label_printf("%s %s", format_count(count).text, STANDINGS[standing].word).text);
    }
    if (!complete)
        line_add_item(line, ROLE_DIM, "so far; older commits are still being read");
    else if (selection->len && !has_past)
        line_add_item(line, ROLE_PLAIN,
                      "no series has two points yet: there is nothing to compare");
    if (incidents_are_telling(incidents))
        add_incidents_headline(notes, incidents);
    return notes;
}

static void put_revision(Row *row, const Series *series, const Point *point) {
    put(row, SINCE, ROLE_PLAIN, format_revision(point_revision(point)).text);
    put(row, DATE, ROLE_DIM, format_day(series, point).text);
}

static void put_event(Row *row, const Series *series, const Event *event) {
    bool stands = series->standing == STANDING_REGRESSED;
    double ratio = stands ? series->trend.slowdown : event->ratio;
    Judgement judgement = {ratio > 1 ? VERDICT_SLOWER : VERDICT_FASTER, ratio};
    g_autoptr(GArray) causes = series_causes(series, event->before, event->at);
    // A spike is over, so its size is no change of the series.
    bool over = event->kind == EVENT_SPIKE;
    put(row, CHANGE,
        stands || (event->ratio < 1 && !over) ? verdict_role(judgement.verdict) : ROLE_DIM,
        over ? "past spike" : format_judgement(judgement).text);
    put_revision(row, series, series_point(series, event->at));
    put(row, WHY, ROLE_PLAIN, over ? format_judgement(judgement).text : event_word(event));
    if (!g_str_equal(format_factor(ratio).text, format_factor(event->ratio).text))
        line_addf(cell(row, WHY), ROLE_PLAIN, ", %s at first", format_factor(event->ratio).text);
    add_first_cause(cell(row, WHY), causes);
}

static void put_fall(Row *row, const Series *series) {
    Fall fall = series_worst_fall(series);
    g_autofree char *figures = loss_describe(fall.loss);
    line_addf(cell(row, CHANGE), ROLE_SLOWER, "%s less accurate",
              format_percent(fall.loss.share).text);
    put_revision(row, series, series_point(series, fall.at));
    put(row, WHY, ROLE_PLAIN, figures);
    line_add_item(cell(row, WHY), ROLE_DIM,
                  series_confirms(series, fall.loss.before, fall.at) ? NULL : "unconfirmed");
}

static void format_series(const Table *table, const Node *node, Row *row) {
    (void)table;
    const Series *series = node->item;
    const Point *now = series->latest;
    put_configuration(row, NAME, now->report);
    add_measurement(cell(row, NOW), now);
    add_sparkline(cell(row, PAST), series);
    if (series->standing == STANDING_FAILING) {
        put(row, CHANGE, ROLE_SLOWER, "failed");
        put_revision(row, series, series_point(series, series_failing_since(series)));
    } else if (series->standing == STANDING_LESS_ACCURATE) {
        put_fall(row, series);
    } else if (series->standing == STANDING_DRIFTED) {
        put(row, CHANGE, ROLE_WARNING,
            format_judgement((Judgement){VERDICT_SLOWER, series->trend.drift}).text);
        put(row, WHY, ROLE_PLAIN, "drift from its best");
    } else if (series->standing == STANDING_UNTIMED) {
        put(row, CHANGE, ROLE_WARNING, "unknown");
        put_revision(row, series, series_point(series, series->points->len - 1));
    } else if (series_headline(series)) {
        put_event(row, series, series_headline(series));
    }
}

Table *series_list_view(const GPtrArray *selection, bool grouped, guint limit) {
    Table *table = TABLE_NEW(COLUMNS);
    table->format = format_series;
    line_add(table->title, ROLE_TITLE, "History");
    g_autoptr(GPtrArray) reports = g_ptr_array_new();
    FOR_EACH_PTR (const Series, series, selection)
        g_ptr_array_add(reports, (gpointer)series->latest->report);
    keep_rows_apart(table, NAME, reports);
    for (guint start = 0, count = 0; start < selection->len; start += count) {
        Standing standing = ((const Series *)selection->pdata[start])->standing;
        count = grouped ? count_standing(selection, standing) : selection->len;
        // When printed, the quiet kinds get fewer rows than those that need attention.
        guint shown = MIN(count, grouped && standing > STANDING_LESS_ACCURATE ? limit / 4 : limit);
        if (grouped)
            add_heading(table, STANDINGS[standing].role, STANDINGS[standing].title, count, false);
        for (guint i = start; i < start + shown; i++) {
            const Series *series = selection->pdata[i];
            table_add(table, (Node){series, series_key(series), .depth = grouped,
                                    .is_change = series->trend.events->len > 0});
        }
        add_left_out(table, grouped, count - shown);
    }
    return table;
}

Table *incident_series_view(const Incident *incident) {
    g_autoptr(GPtrArray) selection = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    FOR_EACH_PTR (const Case, job, incident->jobs)
        if (g_hash_table_add(seen, (gpointer)job->item))
            g_ptr_array_add(selection, (gpointer)job->item);
    return series_list_view(selection, false, G_MAXUINT);
}
