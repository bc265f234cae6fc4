#include "core/report/plausibility.h"

#include "core/report/input.h"
#include "core/report/runs.h"

static const double TERABYTE = 0x1p40;
static const double DAY = 86400e6;
static const double CYCLES_IN_A_DAY = 86400e10; // at 10 GHz
static const double NANOSECOND = 1e-3;
static const double BEYOND_ANY_FIGURE = 1e30;
static const double LARGEST_COUNT = 1e8;

static bool vet_between(Report *report, double *figure, double least, double most,
                        const char *what) {
    if (!known(*figure) || (*figure >= least && *figure < most))
        return true;
    report_warn(report, WARNING_VALUE, "%s is %g, which cannot be; it is left out", what, *figure);
    *figure = NAN;
    return false;
}

static void vet_figure(Report *report, double *figure, double least, const char *what) {
    vet_between(report, figure, least, BEYOND_ANY_FIGURE, what);
}

static void vet_range(Report *report, Range *range, const char *what) {
    vet_figure(report, &range->low, 0, what);
    vet_figure(report, &range->high, known(range->low) ? range->low : 0, what);
    if (!known(range->low) || !known(range->high))
        *range = NO_RANGE;
}

static void vet_stage(Report *report, Stage *stage) {
    // Formats write 0 for a stage that did not run.
    if (stage->time.value == 0)
        stage->time = NO_QUANTITY;
    vet_figure(report, &stage->time.value, NANOSECOND, "a stage's time");
    vet_figure(report, &stage->peak_bytes, 0, "a stage's peak memory");
    vet_range(report, &stage->memory, "an end of a memory range");
    if (!known(stage->time.value)) {
        stage->time = NO_QUANTITY;
        if (stage->memory.high == 0)
            stage->memory = NO_RANGE;
        if (stage->peak_bytes == 0)
            stage->peak_bytes = NAN;
    }
}

static bool vet_layer_figure(Report *report, double figure, double most, const char *what) {
    bool possible = !known(figure) || (figure >= 0 && figure < most);
    if (!possible)
        report_warn(report, WARNING_VALUE,
                    "a layer's %s is %g, which cannot be; every layer's is left out", what, figure);
    return possible;
}

// A layer without a figure would pass for one that costs nothing, so the others lose theirs too.
static void vet_layers(Report *report) {
    bool times = true, cycles = true;
    FOR_EACH (Layer, layer, report->details->layers) {
        times &= vet_layer_figure(report, layer->time, DAY, "time");
        cycles &= vet_layer_figure(report, layer->cycles, CYCLES_IN_A_DAY, "cycle count");
    }
    FOR_EACH (Layer, layer, report->details->layers) {
        layer->time = times ? layer->time : (double)NAN;
        layer->cycles = cycles ? layer->cycles : (double)NAN;
    }
}

static void vet_details(Report *report) {
    vet_layers(report);
    guint kept = 0;
    FOR_EACH (double, sample, report->details->samples)
        if (known(*sample) && vet_between(report, sample, NANOSECOND, DAY, "a run's time"))
            g_array_index(report->details->samples, double, kept++) = *sample;
    if (kept < report->details->samples->len)
        g_array_set_size(report->details->samples, kept);
    FOR_EACH (const Input, input, report->details->inputs)
        if (!input_shape_possible(input))
            report_warn(report, WARNING_VALUE, "input %s has the shape [%s]; its size is unknown",
                        input->name, input->shape);
}

static double most_memory(const Report *report) {
    double most = 0;
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
        most = fmax(most, report_stage(report, kind)->memory.high);
    return most;
}

bool report_likely_stage(const Report *report, StageKind kind, Stage *likely) {
    double most = most_memory(report);
    if (!FORMATS[report->format].is_whole || most <= TERABYTE || most > TERABYTE * MEBIBYTE)
        return false;
    const Stage *stated = report_stage(report, kind);
    *likely = (Stage){
        quantity_scale(stated->time, 1e-3),
        {stated->memory.low / MEBIBYTE, stated->memory.high / MEBIBYTE,
         stated->memory.rounding / MEBIBYTE},
        NAN,
    };
    return true;
}

static void vet_scale(Report *report) {
    Stage likely;
    if (report_likely_stage(report, STAGE_INFERENCE, &likely))
        report_warn(report, WARNING_SCALE,
                    "no device has this much memory: the page seems to have multiplied time by "
                    "1,000 and memory by 2^20; likely %s and %s",
                    format_time(likely.time).text, format_memory(likely.memory).text);
    else if (most_memory(report) > TERABYTE)
        report_warn(report, WARNING_SCALE, "no device has %s of memory",
                    format_bytes(most_memory(report)).text);
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
        if (report_stage(report, kind)->time.value > DAY)
            report_warn(report, WARNING_SCALE, "%s cannot have taken more than a day",
                        STAGE_TITLES[kind]);
}

static void sum_up_details(Report *report) {
    RunStats runs;
    if (report_runs(report, &runs)) {
        report->details->median = (Quantity){runs.median, 0};
        report->details->mean = (Quantity){runs.mean, 0};
        report->details->p95 = (Quantity){runs.p95, 0};
    }
    FOR_EACH (const Layer, layer, report->details->layers)
        report->details->graph = key_add_text(report->details->graph, layer->name);
}

void report_vet(Report *report) {
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
        vet_stage(report, report_stage(report, kind));
    vet_figure(report, &report->details->median.value, NANOSECOND, "the median time");
    vet_figure(report, &report->details->mean.value, NANOSECOND, "the mean time");
    vet_figure(report, &report->details->p95.value, NANOSECOND, "the 95th percentile");
    vet_figure(report, &report->tokens_per_second, 1e-6, "the rate of tokens");
    vet_figure(report, &report->details->prefill_rate, 0, "the prefill rate");
    vet_range(report, &report->details->first_token, "the time to first token");
    vet_details(report);
    vet_scale(report);
    sum_up_details(report);
    if (!report->completed_at.seconds)
        report->completed_at = instant_from_iso(report->completed);
    report->suspect |= report_warning(report, WARNING_SCALE) != NULL;
    report->incomplete = report_warning(report, WARNING_INCOMPLETE) != NULL;
    if (report->status == STATUS_UNKNOWN && known(report_timing(report).time.value))
        report->status = STATUS_PASSED;
}

guint report_vet_count(Report *report, double count) {
    if (count >= 0 && count <= LARGEST_COUNT && count == floor(count))
        return (guint)count;
    if (known(count))
        report_warn(report, WARNING_VALUE, "%g is not a count; it is left out", count);
    return 0;
}

void report_set_placement(Report *report, const double counts[UNIT_COUNT]) {
    Placement placement = {0};
    bool possible = true;
    for (Unit unit = 0; unit < UNIT_COUNT; unit++) {
        placement.on[unit] = report_vet_count(report, counts[unit]);
        possible &= !known(counts[unit]) || counts[unit] == placement.on[unit];
    }
    report->placement = possible ? placement : (Placement){0};
}
