#include "core/history/falls.h"
#include "tui/view/history.h"
#include "tui/view/words.h"

enum { FLAG, AT, DATE, TIME, CHANGE, ACCURACY, WHY, JOB, SUBJECT };

static const Column COLUMNS[] = {
    {.natural = 1},
    {"At", .least = 11},
    {"Date", .spare = 3},
    {"Inference", .right = true},
    {"Change", .ends_cursor = true},
    {"Accuracy", .right = true, .spare = 1},
    {"What", .least = 28, .spare = 2},
    {"Job", .spare = 4},
    {"Subject", .least = 20, .spare = 5},
};

Label format_revision(const Revision *revision) {
    if (revision->tag)
        return label_printf("%s", revision->tag);
    return revision->id ? label_printf("%.7s", revision->id)
                        : label_printf("%s", revision->subject ? "uncommitted" : "");
}

Label format_day(const Series *series, const Point *point) {
    bool shares_commit = (point > series_point(series, 0) && point[-1].added == point->added) ||
                         (point < series->latest && point[1].added == point->added);
    Label own = shares_commit ? point_own_date(point) : (Label){""};
    return label_printf("%.10s", *own.text ? own.text : point_date(point).text);
}

static void put_what(Row *row, const Series *series, guint index, Verdict verdict) {
    const Event *event = series_event_at(series, index);
    guint before = series_previous(series, index);
    const Event *earlier = series_event_at(series, before);
    bool follows_spike = earlier && earlier->kind == EVENT_SPIKE;
    if (follows_spike)
        put(row, WHY, ROLE_DIM, earlier->ratio > 1 ? "recovered" : "back");
    if (event)
        line_add_item(cell(row, WHY), ROLE_TITLE, event_word(event));
    // The row's change is against the spike, and the event's against the level before it.
    if (event && follows_spike)
        line_addf(cell(row, WHY), ROLE_PLAIN, " of %s since %s", format_change(event->ratio).text,
                  format_revision(point_revision(series_point(series, event->before))).text);
    if (event || (verdict != VERDICT_SAME && !follows_spike)) {
        g_autoptr(GArray) causes = series_causes(series, event ? event->before : before, index);
        add_first_cause(cell(row, WHY), causes);
    }
}

static bool is_fall(const Series *series, guint index) {
    return series_fall_at(series, index).loss.share > LEAST_LOSS;
}

// A step is a change of level, which can be larger than the change from one job to the next.
static Judgement judge_move(const PointList *list, guint before, guint index) {
    Judgement judgement = judge_measurements(series_point(list->series, before),
                                             series_point(list->series, index), list->threshold);
    const Event *event = series_event_at(list->series, index);
    if (!event || judgement.verdict != VERDICT_SAME)
        return judgement;
    return (Judgement){event->ratio > 1 ? VERDICT_SLOWER : VERDICT_FASTER, event->ratio};
}

static void format_point(const Table *table, const Node *node, Row *row) {
    const PointList *list = table->data;
    const Point *point = node->item;
    const Revision *revision = point_revision(point);
    guint index = series_index_of(list->series, point),
          before = series_previous(list->series, index);
    put(row, FLAG, point == list->mark ? ROLE_MARK : ROLE_WARNING,
        point == list->mark      ? "*"
        : point->report->suspect ? "!"
                                 : NULL);
    put(row, AT, ROLE_PLAIN, format_revision(revision).text);
    put(row, DATE, ROLE_DIM, format_day(list->series, point).text);
    add_measurement(cell(row, TIME), point);
    if (point == list->mark)
        put(row, CHANGE, ROLE_MARK, "baseline");
    else if (list->mark)
        add_judgement(cell(row, CHANGE), judge_measurements(list->mark, point, list->threshold));
    if (before != NO_INDEX) {
        Judgement judgement = judge_move(list, before, index);
        if (!list->mark)
            add_judgement(cell(row, CHANGE), judgement);
        put_what(row, list->series, index, judgement.verdict);
    }
    add_accuracy(cell(row, ACCURACY), point->report);
    line_add_item(cell(row, WHY), ROLE_SLOWER,
                  is_fall(list->series, index) ? "less accurate" : NULL);
    line_add_item(cell(row, WHY), ROLE_DIM, format_repeats(point).text);
    put(row, JOB, ROLE_JOB, point->report->job_id);
    put(row, SUBJECT, ROLE_DIM, revision->id ? revision->subject : NULL);
}

Key point_key(const Point *point) {
    return key_add_number(report_job_hash(point->report), point->job->added);
}

Table *points_view(PointList list) {
    const Series *series = list.series;
    Table *table = TABLE_NEW(COLUMNS);
    table->data = g_memdup2(&list, sizeof list);
    table->free_data = g_free;
    table->format = format_point;
    table->tree_column = AT;
    if (list.mark)
        table_set_column_title(table, CHANGE, "Against *");
    line_add(table->title, ROLE_TITLE, format_noun(series->points->len, "point").text);
    if (series->standing == STANDING_REGRESSED || series->standing == STANDING_DRIFTED)
        line_add_item(
            table->title, ROLE_SLOWER,
            label_printf("now %s its best level", format_factor(series->trend.drift).text).text);
    line_add_item(table->title, ROLE_WARNING, series->trend.unstable ? "unstable" : NULL);
    line_add_item(table->title, ROLE_WARNING, series->standing == STANDING_ENDED ? "ended" : NULL);
    for (guint i = series->points->len; i-- > 0;) {
        const Point *point = series_point(series, i);
        bool is_event = series_event_at(series, i) || is_fall(series, i);
        if (is_event || series->points->len - i <= list.limit)
            table_add(table, (Node){point, point_key(point), .is_change = is_event});
    }
    add_left_out(table, 0, series->points->len - table->nodes->len);
    return table;
}

const char *event_word(const Event *event) {
    return event->kind == EVENT_NEW ? "new, unconfirmed" : EVENT_NAMES[event->kind];
}

Table *commit_view(const Point *point, const Line *remark) {
    const Revision *revision = point_revision(point);
    Table *notes = notes_new();
    Line *line = table_add_unbroken(notes, 0, 0);
    line_addf(line, ROLE_KEY, "%.10s", text_or(revision->id, ""));
    line_add_item(line, ROLE_PLAIN, revision->author);
    line_add_item(line, ROLE_TITLE, revision->subject);
    line = table_add_unbroken(notes, 0, 0);
    line_append(line, remark);
    line_add_item(line, ROLE_DIM, point_version(point)->path);
    return notes;
}
