#include "tui/view/picture.h"

#include "core/report/runs.h"

enum { EIGHTHS = 8, SPARK_POINTS = 12, BINS = 40 };

static const char *const ACROSS[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
static const char *const UPWARDS[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};

void add_bar(Line *line, Role role, double share, int width) {
    int eighths = share > 0 ? (int)lround(MIN(share, 1) * width * EIGHTHS) : 0;
    line_repeat(line, role, ACROSS[EIGHTHS], eighths / EIGHTHS);
    line_add(line, role, ACROSS[eighths % EIGHTHS]);
}

// The latest points, or from just before the slowdown that stands, if that is earlier.
static guint first_of_sparkline(const Series *series) {
    guint count = series->points->len, latest = count - MIN(count, SPARK_POINTS);
    if (series->standing != STANDING_REGRESSED)
        return series->standing == STANDING_DRIFTED ? 0 : latest;
    return MIN(latest, series_headline(series)->before);
}

void add_sparkline(Line *line, const Series *series) {
    // The full height is at least this ratio, so that noise stays flat.
    static const double LEAST_SPAN = 1.4;
    guint first = first_of_sparkline(series), span = series->points->len - first;
    guint count = MIN(span, SPARK_POINTS);
    const Point *points[SPARK_POINTS];
    double low = INFINITY, high = 0;
    for (guint i = 0; i < count; i++) {
        points[i] = series_point(series, first + (i ? i * (span - 1) / (count - 1) : 0));
        if (measurement_is_timed(points[i])) {
            low = MIN(low, points[i]->timing.time.value);
            high = MAX(high, points[i]->timing.time.value);
        }
    }
    for (guint i = 0; i < count; i++) {
        const Point *point = points[i];
        double share = log(point->timing.time.value / low) / log(MAX(high / low, LEAST_SPAN));
        if (measurement_is_timed(point) && isfinite(share))
            line_add(line, ROLE_BAR, UPWARDS[1 + lround(share * (EIGHTHS - 1))]);
        else
            line_add(line, ROLE_WARNING, "×");
    }
}

static Label format_run(double time) {
    return format_time((Quantity){time, 0});
}

// Runs beyond the axis go in its last bin.
static void add_histogram(Table *table, guint column, guint8 depth, const Report *report,
                          Range axis, const char *label) {
    int counts[BINS] = {0}, tallest = 1, height = *label ? 2 : 4;
    for (guint i = 1; i < report->details->samples->len; i++) {
        double place = (g_array_index(report->details->samples, double, i) - axis.low) /
                       (axis.high - axis.low);
        int bin = place > 0 ? (int)MIN(place * BINS, BINS - 1) : 0;
        counts[bin]++;
        tallest = MAX(tallest, counts[bin]);
    }
    for (int level = height - 1; level >= 0; level--) {
        Line *line = table_add_unbroken(table, depth, column);
        line_addf(line, ROLE_TITLE, "%*s", (int)strlen(label), level ? "" : label);
        for (int bin = 0; bin < BINS; bin++) {
            int eighths =
                (int)ceil((double)counts[bin] * height * EIGHTHS / tallest) - level * EIGHTHS;
            line_add(line, ROLE_BAR, UPWARDS[CLAMP(eighths, 0, EIGHTHS)]);
        }
    }
}

void add_histograms(Table *table, guint column, guint8 depth, const Report *a, const Report *b) {
    RunStats first, second;
    if (!report_runs(a, &first) || !report_runs(b ? b : a, &second))
        return;
    Range axis = {MIN(first.best, second.best), MAX(first.p95, second.p95), 0};
    axis.high += MAX((axis.high - axis.low) / 4, axis.high / 100);
    add_histogram(table, column, depth, a, axis, b ? "A " : "");
    if (b)
        add_histogram(table, column, depth, b, axis, "B ");
    g_autoptr(Line) end = line_new();
    line_addf(end, ROLE_DIM, " %s+", format_run(axis.high).text);
    Line *line = table_add_unbroken(table, depth, column);
    line_pad_to(line, b ? 2 : 0);
    int width = line->width + BINS;
    line_addf(line, ROLE_DIM, "%s ", format_run(axis.low).text);
    line_repeat(line, ROLE_BORDER, "─", width - line->width - end->width);
    line_append(line, end);
}
