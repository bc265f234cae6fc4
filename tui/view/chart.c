#include "tui/view/history.h"

enum { AXIS_WIDTH = 10, LOG_FROM_RATIO = 4 };

// In rising order of which is drawn when points share a cell.
typedef enum { DOT_NONE, DOT_PLAIN, DOT_UNTIMED, DOT_FASTER, DOT_SLOWER, DOT_SELECTED } Dot;

static const struct {
    const char *glyph;
    Role role;
} DOTS[] = {{" ", ROLE_PLAIN},  {"●", ROLE_BAR},    {"×", ROLE_WARNING},
            {"●", ROLE_FASTER}, {"●", ROLE_SLOWER}, {"◆", ROLE_MARK}};

typedef struct {
    const Series *series;
    ChartKind kind;
    double low, high;
    bool is_log;
    int columns, rows;
    guint first, end; // the points that it shows
} Chart;

static double value_at(const Chart *chart, guint index) {
    const Point *point = series_point(chart->series, index);
    double value = chart->kind == CHART_TIME ? point->timing.time.value
                   : chart->kind == CHART_LOAD
                       ? point->report->details->stages[STAGE_FIRST_LOAD].time.value
                       : point->report->inference.memory.high;
    return report_is_believed(point->report) && value > 0 ? value : (double)NAN;
}

static void find_scale(Chart *chart) {
    // The axis spans at least this ratio, so that noise looks like noise.
    static const double LEAST_SPAN = 1.2;
    chart->low = chart->high = NAN;
    for (guint i = chart->first; i < chart->end; i++) {
        chart->low = fmin(chart->low, value_at(chart, i));
        chart->high = fmax(chart->high, value_at(chart, i));
    }
    chart->high = fmax(chart->high, chart->low * LEAST_SPAN);
    chart->is_log = chart->high / chart->low >= LOG_FROM_RATIO;
}

static int column_of(const Chart *chart, guint index) {
    double step = (double)(chart->columns - 2) / MAX(chart->end - chart->first - 1, 1);
    return 1 + (int)lround((index - chart->first) * step);
}

// Row 0 is the top.
static int row_of(const Chart *chart, double value) {
    double share = chart->is_log ? log(value / chart->low) / log(chart->high / chart->low)
                                 : (value - chart->low) / (chart->high - chart->low);
    return chart->rows - 1 - (isfinite(share) ? (int)lround(share * (chart->rows - 1)) : 0);
}

static Dot dot_at(const Chart *chart, guint index, guint selected) {
    const Event *event = chart->kind == CHART_TIME ? series_event_at(chart->series, index) : NULL;
    if (!known(value_at(chart, index)))
        return DOT_UNTIMED;
    return index == selected  ? DOT_SELECTED
           : !event           ? DOT_PLAIN
           : event->ratio > 1 ? DOT_SLOWER
                              : DOT_FASTER;
}

static void add_axis_label(Line *line, const Chart *chart, double value) {
    g_autoptr(Line) label = line_new();
    if (known(value))
        line_add(label, ROLE_DIM,
                 chart->kind == CHART_MEMORY ? format_bytes(value).text
                                             : format_time((Quantity){value, 0}).text);
    line_pad_to(line, AXIS_WIDTH - 2 - label->width);
    line_append(line, label);
    line_add(line, ROLE_BORDER, known(value) ? " ┤" : " │");
}

static void add_plot(Table *notes, const Chart *chart, guint selected) {
    g_autofree Dot *dots = g_new0(Dot, (size_t)(chart->rows * chart->columns));
    for (guint i = chart->first; i < chart->end; i++) {
        Dot *dot = &dots[row_of(chart, value_at(chart, i)) * chart->columns + column_of(chart, i)];
        *dot = MAX(*dot, dot_at(chart, i, selected));
    }
    for (int row = 0; row < chart->rows; row++) {
        Line *line = table_add_unbroken(notes, 0, 0);
        add_axis_label(line, chart,
                       row == chart->rows - 1 ? chart->low
                       : row == 0             ? chart->high
                                              : (double)NAN);
        for (int column = 0; column < chart->columns; column++) {
            Dot dot = dots[row * chart->columns + column];
            line_add(line, DOTS[dot].role, DOTS[dot].glyph);
        }
        line_trim(line);
    }
}

static void add_time_axis(Table *notes, const Chart *chart, guint selected) {
    guint last = chart->end - 1;
    Line *line = table_add_unbroken(notes, 0, 0);
    line_pad_to(line, AXIS_WIDTH - 1);
    line_add(line, ROLE_BORDER, "└");
    for (int column = 0; column <= column_of(chart, last); column++)
        if (selected != NO_INDEX && column == column_of(chart, selected))
            line_add(line, ROLE_MARK, "▲");
        else
            line_add(line, ROLE_BORDER, "─");
    int end = line->width;
    line = table_add_unbroken(notes, 0, 0);
    line_pad_to(line, AXIS_WIDTH);
    line_addf(line, ROLE_DIM, "%s ",
              format_day(chart->series, series_point(chart->series, chart->first)).text);
    line_pad_to(line, end - (int)strlen("2026-01-13"));
    if (last)
        line_add(line, ROLE_DIM, format_day(chart->series, series_point(chart->series, last)).text);
}

// The stretch moves by halves, so that the chart keeps still as the cursor steps.
static void find_stretch(Chart *chart, ChartLook look) {
    guint count = look.series->points->len, room = (guint)MAX(chart->columns - 2, 4);
    chart->end = count;
    if (look.is_whole || look.selected == NO_INDEX || count <= room)
        return;
    guint half = room / 2, start = look.selected / half * half;
    chart->first = MIN(start - MIN(start, half / 2), count - room);
    chart->end = chart->first + room;
}

Table *chart_view(ChartLook look, int width, int height) {
    const Series *series = look.series;
    ChartKind kind = look.kind;
    static const char *const TITLES[] = {"inference time", "first load time", "memory, upper end"};
    Chart chart = {series, kind, .columns = MAX(width - AXIS_WIDTH, 3), .rows = height - 2};
    find_stretch(&chart, look);
    find_scale(&chart);
    Table *notes = notes_new();
    g_autofree char *title = configuration_title(&series->latest->report->config);
    line_add(notes->title, ROLE_TITLE, title);
    line_add_item(notes->title, ROLE_DIM,
                  kind == CHART_TIME && series->latest->timing.per_token ? "time a token"
                                                                         : TITLES[kind]);
    line_add_item(notes->title, ROLE_DIM, chart.is_log ? "log scale" : NULL);
    if (chart.end - chart.first < series->points->len)
        line_add_item(notes->title, ROLE_DIM,
                      label_printf("%u of %s points", chart.end - chart.first,
                                   format_count(series->points->len).text)
                          .text);
    if (!known(chart.low)) {
        line_addf(note(notes, 0), ROLE_DIM, "There is no %s to chart.", TITLES[kind]);
        return notes;
    }
    add_plot(notes, &chart, look.selected);
    add_time_axis(notes, &chart, look.selected);
    return notes;
}
