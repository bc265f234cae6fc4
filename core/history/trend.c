#include "core/history/trend.h"

#include "core/base/numbers.h"
#include "core/history/levels.h"

const char *const EVENT_NAMES[] = {"spike", "step", "new"};

// Noise is a standard deviation of log time. A series that flips between two speeds would
// otherwise seem so noisy that nothing in it counted.
static const double MOST_NOISE = 0.04;
static const double NOISES_IN_A_SPIKE = 5;
static const double NOISES_IN_A_PENALTY = 5;
enum { LEAST_FOR_NOISE = 5, RECENT_POINTS = 12 };

// The log times that are still in play, and where each came from.
typedef struct {
    const Quantity *times;
    double *logs;
    guint *places;
    guint count;
    double least; // the threshold, in log time
    double noise;
    double creep; // the usual move of a series that only climbs, else 0
} Run;

static void measure_noise(Run *run) {
    if (run->count < LEAST_FOR_NOISE)
        return;
    g_autofree double *moves = g_new(double, run->count);
    guint count = run->count - 1, rises = 0;
    for (guint i = 0; i < count; i++) {
        moves[i] = run->logs[i + 1] - run->logs[i];
        rises += moves[i] > 0;
    }
    // When nine moves in ten are rises, the usual rise is a creep and no noise.
    run->creep = rises * 10 >= count * 9 ? numbers_median(moves, count) : 0;
    for (guint i = 0; i < count; i++)
        moves[i] = fabs(moves[i] - run->creep);
    numbers_sort(moves, count);
    // With few points, half the moves may be real ones. For normal noise, this quantile of the
    // moves is 0.74 standard deviations.
    run->noise = MIN(sorted_quantile(moves, count, 0.4) / 0.74, MOST_NOISE);
}

static bool really_differ(const Run *run, guint i, guint j) {
    return quantities_differ(run->times[run->places[i]], run->times[run->places[j]]);
}

static bool next_returns(const Run *run, guint i, double base, double least) {
    const double *logs = run->logs;
    if (i + 1 == run->count || (logs[i] - logs[i + 1]) / (logs[i] - base) <= 0.5)
        return false;
    // After a step, the next point may be the spike: it overshoots, and the one after comes back.
    return !(i + 2 < run->count && fabs(logs[i + 1] - base) >= least &&
             fabs(logs[i + 2] - logs[i]) < fabs(logs[i + 2] - base) &&
             (logs[i + 1] - base) * (logs[i] - base) < 0);
}

static void take_out_spikes(Run *run, GArray *events) {
    double least = MAX(run->least, NOISES_IN_A_SPIKE * run->noise);
    guint kept = MIN(run->count, 1);
    for (guint i = 1; i < run->count; i++) {
        double rise = run->logs[i] - run->logs[kept - 1];
        if (fabs(rise) >= least && really_differ(run, kept - 1, i) &&
            next_returns(run, i, run->logs[kept - 1], least)) {
            ARRAY_ADD(events, Event, EVENT_SPIKE, run->places[i], run->places[kept - 1], exp(rise));
            continue;
        }
        run->logs[kept] = run->logs[i];
        run->places[kept++] = run->places[i];
    }
    run->count = kept;
}

// A level's value near one end, since a long level may creep.
static double level_near(const Run *run, const Level *level, bool at_end) {
    guint count = MIN(level->end - level->start, RECENT_POINTS);
    return numbers_median(run->logs + (at_end ? level->end - count : level->start), count);
}

// For each level, the lowest of those after it.
static double *find_lowest_later(const GArray *levels) {
    double *lowest = g_new(double, levels->len), so_far = INFINITY;
    for (guint i = levels->len; i-- > 0;) {
        lowest[i] = so_far;
        so_far = MIN(so_far, g_array_index(levels, Level, i).value);
    }
    return lowest;
}

static void find_steps(const Run *run, const GArray *levels, Trend *trend) {
    g_autofree double *lowest_later = find_lowest_later(levels);
    double present = level_near(run, ARRAY_LAST(levels, Level), true);
    for (guint i = 1; i < levels->len; i++) {
        const Level *level = &g_array_index(levels, Level, i);
        guint at = level->start;
        double before = level_near(run, level - 1, true),
               rise = level_near(run, level, false) - before;
        double jump = run->logs[at] - run->logs[at - 1];
        // The fit turns slow drift into stairs too, but no one point makes those.
        double least_jump = run->creep > 0 ? run->least : 0.7 * run->least;
        bool sudden =
            jump * copysign(1, rise) >= MAX(least_jump, MIN(fabs(rise) / 2, 2 * run->noise));
        if (fabs(rise) < run->least || rise == 0 || !sudden || !really_differ(run, at - 1, at))
            continue;
        ARRAY_ADD(trend->events, Event, at + 1 == run->count ? EVENT_NEW : EVENT_STEP,
                  run->places[at], run->places[at - 1], exp(rise));
        double standing = MIN(rise, present - before);
        // A slowdown that was undone does not stand, even if a later one took its place.
        standing = MIN(standing, lowest_later[i] - before);
        // A climb is one slowdown, from its first step to the present.
        if (run->creep > 0 && standing >= run->least)
            standing = present - before;
        if (standing > 0 && standing >= run->least && exp(standing) >= trend->slowdown) {
            trend->slowdown = exp(standing);
            trend->worst = run->places[at];
        }
    }
}

int events_by_point(const void *a, const void *b) {
    return compare_doubles(((const Event *)a)->at, ((const Event *)b)->at);
}

// A return is a spike, or a step that undoes the one before. Those much smaller than a standing
// slowdown cast no doubt on it.
static bool keeps_returning(const Trend *trend, guint count) {
    double least = log(trend->slowdown) / 2, last_step = 0;
    guint all = 0, recent = 0;
    FOR_EACH (const Event, event, trend->events) {
        double size = log(event->ratio);
        bool returns = event->kind == EVENT_SPIKE ||
                       (size * last_step < 0 && fabs(size + last_step) < fabs(size) / 2);
        if (event->kind != EVENT_SPIKE)
            last_step = size;
        if (returns && fabs(size) >= least) {
            all++;
            recent += event->at + RECENT_POINTS >= count;
        }
    }
    return recent >= 3 || (recent >= 1 && all >= 2 && all * 5 >= count);
}

Trend trend_find(const Quantity *times, guint count, double threshold) {
    Trend trend = {ARRAY_OF(Event), NAN, NO_INDEX, 1, false};
    g_autofree double *logs = g_new(double, count + 1);
    g_autofree guint *places = g_new(guint, count + 1);
    Run run = {times, logs, places, 0, log1p(threshold) - 1e-12};
    for (guint i = 0; i < count; i++)
        if (known(times[i].value)) {
            logs[run.count] = log(quantity_stated(times[i]));
            places[run.count++] = i;
        }
    if (!run.count)
        return trend;
    measure_noise(&run);
    take_out_spikes(&run, trend.events);

    double penalty = MAX(0.9 * run.least, NOISES_IN_A_PENALTY * run.noise);
    g_autoptr(GArray) levels = levels_fit(logs, run.count, MAX(penalty, 1e-6));
    find_steps(&run, levels, &trend);
    double best = INFINITY;
    FOR_EACH (const Level, level, levels)
        best = MIN(best, level->value);
    trend.drift = exp(ARRAY_LAST(levels, Level)->value - best);

    g_array_sort(trend.events, events_by_point);
    guint worst_place = trend.worst;
    for (guint i = 0; i < trend.events->len; i++)
        if (g_array_index(trend.events, Event, i).at == worst_place)
            trend.worst = i;
    trend.unstable = keeps_returning(&trend, count);
    return trend;
}
