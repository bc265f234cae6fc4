#include "core/compare/mine.h"

#include "core/base/numbers.h"
#include "core/job/configuration.h"
#include "core/job/likeness.h"
#include "core/report/device.h"
#include "core/report/runs.h"
#include "core/report/setting.h"

// Factors: between reruns of one job, between two times that are near, and the most by which real
// jobs' medians exceed their best runs.
static const double NOISE = 1.05, NEAR = 1.3, USUAL_SPREAD = 1.3;
// The misfits of what no figure supports. They come after all that is near.
enum { RARE_RUN = 1, SETTING, PROXY };
// Users have reported factors of 2.4 and 3.5 from the performance mode. A larger gap than this
// mostly has another reason.
static const double LARGE_GAP = 5;
#define CHECK_THE_NPU " The gap is large for that alone, so check too that the NPU is in use."

static Label time_text(double time) {
    return format_time((Quantity){time, 0});
}

static double misfit_of(const Mine *mine, double time) {
    return fabs(log(mine->time / time));
}

static bool is_near(const Mine *mine, double time) {
    return misfit_of(mine, time) <= log(NEAR);
}

static void explain(Mine *mine, const char *kind, double misfit, const char *advice,
                    char *evidence) {
    ARRAY_ADD(mine->explanations, Explanation, kind, evidence, advice, misfit);
}

static void try_spread(Mine *mine, const Report *report) {
    static const char ADVICE[] = "Time 100 runs in your app, and compare your best with AI Hub's.";
    guint as_slow = 0, runs = MAX(report->details->samples->len, 1) - 1;
    for (guint i = 1; i <= runs; i++)
        as_slow += g_array_index(report->details->samples, double, i) >= mine->time;
    double usual = fmax(report->details->p95.value,
                        fmax(report->details->median.value, report->details->mean.value));
    bool is_usual = mine->time <= usual * NOISE || !mine_is_slower(mine);
    if (runs && (as_slow || is_usual))
        explain(mine, "spread", is_usual ? 0 : RARE_RUN, ADVICE,
                g_strdup_printf("AI Hub reports its best run. Its median was %s, and %u of its %s "
                                "after the first took %s or more",
                                format_time(report->details->median).text, as_slow,
                                format_noun(runs, "run").text, time_text(mine->time).text));
    else if (known(usual) && is_usual)
        explain(mine, "spread", 0, ADVICE,
                g_strdup_printf("Runs vary, and this job's own reach %s", time_text(usual).text));
    else if (!known(usual) && mine->ratio <= USUAL_SPREAD)
        explain(mine, "spread", log(mine->ratio), ADVICE,
                g_strdup("AI Hub reports its best run. This report lacks the others, but a median "
                         "can be 30% higher"));
}

static void try_start(Mine *mine, const Report *report, double best) {
    RunStats runs = {.warm_up = best, .median = best};
    report_runs(report, &runs);
    if (runs.warm_up > runs.median * NEAR && is_near(mine, runs.warm_up))
        explain(mine, "first_run", misfit_of(mine, runs.warm_up),
                "Run the model a few times before you start the clock.",
                g_strdup_printf("You may be timing the first run, which took %s on AI Hub too",
                                time_text(runs.warm_up).text));
    for (StageKind kind = STAGE_FIRST_LOAD; kind <= STAGE_WARM_LOAD; kind++) {
        Quantity load = report_stage(report, kind)->time;
        double cold = load.value + runs.warm_up, warm = load.value + best;
        double both = misfit_of(mine, cold) < misfit_of(mine, warm) ? cold : warm;
        if (warm > best * NEAR && is_near(mine, both))
            explain(mine, "load", misfit_of(mine, both),
                    "Load the model once, keep it, and time only the runs.",
                    g_strdup_printf("You may be timing the load too: a %s load (%s) and a run come "
                                    "to %s",
                                    kind == STAGE_FIRST_LOAD ? "first" : "subsequent",
                                    format_time(load).text, time_text(both).text));
    }
}

// "CPU" or "GPU" for a job that did not use the NPU, else NULL.
static const char *unit_without_npu(const Report *report) {
    const guint *on = report->placement.on;
    if (placement_total(report->placement))
        return on[UNIT_NPU] ? NULL : UNIT_NAMES[on[UNIT_GPU] ? UNIT_GPU : UNIT_CPU];
    const char *option =
        report->details->options ? strstr(report->details->options, "--compute_unit") : NULL;
    for (Unit unit = UNIT_GPU; option && unit < UNIT_COUNT; unit++) {
        const char *value = option + strcspn(option, " =");
        const char *rest = text_after(value + strspn(value, " ="), UNIT_NAMES[unit]);
        if (rest && *rest != ',')
            return UNIT_NAMES[unit];
    }
    return NULL;
}

static bool may_be_one_model(const Configuration *a, const Configuration *b) {
    return text_same(configuration_component(a), configuration_component(b)) &&
           (a->nameless || b->nameless || text_same_plain(a->name, b->name) ||
            names_alike(a->name, b->name));
}

static void try_other_units(Mine *mine, const Report *report, const GPtrArray *others) {
    const Report *nearest = NULL;
    double least = INFINITY;
    FOR_EACH_PTR (const Report, other, others) {
        double time = other->inference.time.value;
        if (!unit_without_npu(other) || !report_is_believed(other) || !is_near(mine, time) ||
            time < NEAR * report_timing(report).time.value ||
            !may_be_one_model(&report->config, &other->config))
            continue;
        // Another device's CPU says less.
        double misfit = misfit_of(mine, time) +
                        (devices_same(report->config.device, other->config.device) ? 0 : log(NEAR));
        nearest = misfit < least ? other : nearest;
        least = MIN(misfit, least);
    }
    if (nearest)
        explain(mine, "cpu", least,
                "Look in your app's log for a QNN library or delegate that did not load.",
                g_strdup_printf("Your app may not be using the NPU: on the %s of %s, this model "
                                "took %s (%s)",
                                unit_without_npu(nearest),
                                text_or(nearest->config.device, "its device"),
                                format_timing(report_timing(nearest)).text,
                                text_or(nearest->job_id, nearest->path)));
}

static void try_settings(Mine *mine, const Report *report) {
    g_autoptr(GString) list = g_string_new(NULL);
    FOR_EACH (const Fact, setting, report->details->settings)
        if (setting_asks_for_speed(report->details->settings, setting))
            g_string_append_printf(list, "%s%s = %s", list->len ? ", " : "", setting->key,
                                   setting->value);
    if (list->len)
        explain(
            mine, "setting", SETTING,
            mine->ratio > LARGE_GAP ? "Set the same in your app." CHECK_THE_NPU
                                    : "Set the same in your app.",
            g_strdup_printf("The job ran with settings that an app must ask for: %s", list->str));
}

static void try_device(Mine *mine, const Report *report) {
    const char *advice = mine->ratio > LARGE_GAP && !mine->explanations->len
                             ? "Take AI Hub's figure as an estimate." CHECK_THE_NPU
                             : "Take AI Hub's figure as an estimate for your device.";
    const char *device = text_or(report->config.device, "");
    if (report->measured_on)
        explain(mine, "proxy", PROXY, advice,
                g_strdup_printf("This job never ran on %s: its figure is borrowed from %s", device,
                                report->measured_on));
    else if (strcasestr(device, "(Proxy)"))
        explain(mine, "proxy", PROXY, advice,
                g_strdup_printf("%s is another device, which matches only in its NPU", device));
}

static gint likeliest_first(gconstpointer a, gconstpointer b) {
    return compare_doubles(((const Explanation *)a)->misfit, ((const Explanation *)b)->misfit);
}

static void explanation_clear(gpointer explanation) {
    g_free(((Explanation *)explanation)->evidence);
}

Mine mine_explain(const Report *report, double time, const GPtrArray *others) {
    double best = report_is_believed(report) ? report->inference.time.value : (double)NAN;
    Mine mine = {time, time / best, ARRAY_OF(Explanation)};
    g_array_set_clear_func(mine.explanations, explanation_clear);
    if (mine.ratio >= 1)
        try_spread(&mine, report);
    if (!mine_is_slower(&mine))
        return mine;
    try_start(&mine, report, best);
    if (!unit_without_npu(report))
        try_other_units(&mine, report, others);
    try_settings(&mine, report);
    try_device(&mine, report);
    g_array_sort(mine.explanations, likeliest_first);
    return mine;
}

bool mine_is_slower(const Mine *mine) {
    return mine->ratio > NOISE;
}

void mine_clear(Mine *mine) {
    g_array_unref(mine->explanations);
}
