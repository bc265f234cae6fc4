#include "core/layers/finding.h"

#include "core/base/groups.h"
#include "core/base/numbers.h"
#include "core/layers/channel_last.h"
#include "core/layers/cost.h"
#include "core/report/refusal.h"

// Shares of the layers' cost from which each is worth a finding.
static const double LARGE = 0.15, DOMINANT = 0.35;
// A model of fewer layers has a dominant one as a matter of course.
enum { LEAST_LAYERS = 10, LEAST_RUNS = 20, EDGE_LAYERS = 4 };

typedef struct {
    const Report *report;
    GArray *findings, *fused;
    Measure measure;
    double total;
    const char *whole; // "layer time"
} Study;

static void add_finding(Study *study, const char *kind, double share, const char *advice,
                        char *evidence) {
    ARRAY_ADD(study->findings, Finding, kind, evidence, g_strdup(advice), share);
}

static double share_of(const Study *study, const Layer *layer) {
    return layer_cost(layer, study->measure) / study->total;
}

static gint commonest_first(gconstpointer a, gconstpointer b) {
    return compare_doubles((*(GPtrArray *const *)b)->len, (*(GPtrArray *const *)a)->len);
}

static char *list_ops(Groups *ops) {
    enum { MOST_NAMED = 3 };
    GString *text = g_string_new(NULL);
    g_ptr_array_sort(ops->lists, commonest_first);
    for (guint i = 0; i < MIN(ops->lists->len, MOST_NAMED); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "",
                               layer_op(((GPtrArray *)ops->lists->pdata[i])->pdata[0]).text);
    return g_string_free(g_string_append(text, ops->lists->len > MOST_NAMED ? " and more" : ""),
                         FALSE);
}

static bool converts_on_cpu(const Layer *layer) {
    return text_same(layer->unit, UNIT_NAMES[UNIT_CPU]) &&
           strcasestr(layer_op(layer).text, "quantize");
}

// The layers from `first` up to `end`, and where they ran.
typedef struct {
    guint first, end;
    Placement placement;
} Body;

// Runtimes leave the Quantize and Dequantize at a model's edges on the CPU by design.
static Body body_of(const Report *report) {
    const Layer *layers = (const Layer *)(void *)report->details->layers->data;
    Body body = {0, report->details->layers->len, report->placement};
    while (body.first < body.end && converts_on_cpu(&layers[body.first]))
        body.first++;
    while (body.first < body.end && converts_on_cpu(&layers[body.end - 1]))
        body.end--;
    guint *on_cpu = &body.placement.on[UNIT_CPU];
    *on_cpu -= MIN(*on_cpu, report->details->layers->len - (body.end - body.first));
    return body;
}

Placement placement_inside_edges(const Report *report) {
    return body_of(report).placement;
}

// Returns their share of the layers' cost.
static double describe_layers_off_npu(const Study *study, Body body, GString *text) {
    Placement placement = body.placement;
    g_autoptr(Groups) ops = groups_new();
    guint stretches = 0;
    double share = 0, unmeasured = 0;
    bool was_off = false;
    for (guint i = body.first; i < body.end; i++) {
        const Layer *layer = &g_array_index(study->report->details->layers, Layer, i);
        stretches += layer_is_off_npu(layer) && !was_off;
        was_off = layer_is_off_npu(layer);
        if (!was_off)
            continue;
        groups_add(ops, layer_op(layer).text, layer);
        share += share_of(study, layer);
        unmeasured += layer_unmeasured(layer, study->measure) ? layer->time : 0;
    }
    const char *where = placement.on[UNIT_GPU] ? "GPU" : "CPU";
    g_string_printf(text, "%u of %s ran on the %s", placement_off_npu(placement),
                    format_noun(placement_total(study->report->placement), "layer").text,
                    placement.on[UNIT_GPU] && placement.on[UNIT_CPU] ? "CPU and GPU" : where);
    g_autofree char *names = list_ops(ops);
    if (stretches)
        g_string_append_printf(text, " in %u separate stretch%s (%s)", stretches,
                               stretches > 1 ? "es" : "", names);
    g_string_replace(text, " 1 separate ", " 1 ", 1);
    share = stretches && unmeasured == 0 ? share : (double)NAN;
    if (known(share))
        g_string_append_printf(text, ", %s of %s", format_percent(share).text, study->whole);
    else if (unmeasured > 0)
        g_string_append_printf(text, ", taking %s", format_cost(unmeasured, MEASURE_TIME).text);
    return share;
}

static void find_fallback(Study *study) {
    static const char ADVICE[] = "Replace such ops with ones that the runtime supports on the NPU, "
                                 "or move them out of the model.";
    const Report *report = study->report;
    Body body = body_of(report);
    // A node that was refused in one form may have been taken in another.
    if (placement_total(body.placement) && !placement_off_npu(body.placement))
        return;
    if (!body.placement.on[UNIT_NPU] && !report->details->refused->len)
        return;
    GString *text = g_string_new(NULL);
    double share =
        body.placement.on[UNIT_NPU] ? describe_layers_off_npu(study, body, text) : (double)NAN;
    g_autofree char *refused =
        report->details->refused->len ? refusals_describe(report->details->refused) : NULL;
    if (refused)
        g_string_append_printf(text, "%sThe NPU refused %s", text->len ? ". " : "", refused);
    add_finding(study, "fallback", share, ADVICE, g_string_free(text, FALSE));
}

// A transpose at an input or an output is near an end, or named after its tensor and not its op.
static bool is_edge_transpose(const Study *study, const Layer *layer, OpKind kind) {
    const GArray *layers = study->report->details->layers;
    size_t index = (size_t)(layer - &g_array_index(layers, Layer, 0));
    bool is_near_end = index < EDGE_LAYERS || index + EDGE_LAYERS >= layers->len;
    return kind == OP_TRANSPOSE &&
           (is_near_end || !(strcasestr(layer->name, "transpose") || strchr(layer->name, '/')));
}

// The layers that no finding above covers, by the op that does their work.
static Groups *find_overheads(Study *study) {
    struct {
        guint count;
        double share;
    } conversions = {0}, transposes = {0};
    Groups *rest = groups_new();
    FOR_EACH (const Fused, fused, study->fused) {
        Label op = layer_op(fused->worker);
        OpKind kind = op_kind(op.text);
        if (kind == OP_CONVERSION) {
            conversions.count++;
            conversions.share += share_of(study, fused->last);
        } else if (is_edge_transpose(study, fused->worker, kind)) {
            transposes.count++;
            transposes.share += share_of(study, fused->last);
        } else if (!layer_is_off_npu(fused->worker) || !study->report->placement.on[UNIT_NPU]) {
            groups_add(rest, op.text, fused);
        }
    }
    if (conversions.share >= LARGE)
        add_finding(study, "conversion", conversions.share,
                    "Compile with --quantize_io if they are at inputs and outputs; inside, "
                    "quantize the ops between them.",
                    g_strdup_printf("Converting between precisions takes %s of %s, in %s",
                                    format_percent(conversions.share).text, study->whole,
                                    format_noun(conversions.count, "layer").text));
    g_autofree char *advice = transposes.share >= LARGE ? channel_last_advice(study->report) : NULL;
    if (advice)
        add_finding(study, "layout", transposes.share, advice,
                    g_strdup_printf("Transposing inputs and outputs takes %s of %s, in %s",
                                    format_percent(transposes.share).text, study->whole,
                                    format_noun(transposes.count, "layer").text));
    return rest;
}

static void find_hot(Study *study, const GPtrArray *same_op) {
    const Fused *hottest = same_op->pdata[0];
    double share = 0;
    FOR_EACH_PTR (const Fused, fused, same_op) {
        share += share_of(study, fused->last);
        hottest = share_of(study, fused->last) > share_of(study, hottest->last) ? fused : hottest;
    }
    Label op = layer_op(hottest->worker);
    double most = share_of(study, hottest->last);
    if (share >= DOMINANT && op_kind(op.text) != OP_HEAVY && same_op->len > 1)
        add_finding(study, "hot_op", share,
                    "Look up which data types the NPU supports for this op, or use a cheaper one.",
                    g_strdup_printf("%s takes %s of %s, in %s", op.text, format_percent(share).text,
                                    study->whole, format_noun(same_op->len, "layer").text));
    else if (most >= DOMINANT)
        add_finding(study, "hot_layer", most,
                    "Shrink this layer's tensors, or try a higher graph optimisation level.",
                    g_strdup_printf("%s (%s) alone takes %s of %s", hottest->worker->name,
                                    fused_ops(hottest).text, format_percent(most).text,
                                    study->whole));
}

static void find_slowing(Study *study) {
    static const double SLOWING = 1.15, FAR_ABOVE = 1.5;
    static const char ADVICE[] = "Judge it by the median (--fail-on median=10%), and try the "
                                 "sustained_high_performance mode.";
    const Report *report = study->report;
    double best = report_time_by(report, STATISTIC_BEST).value,
           median = report->details->median.value;
    guint quarter =
        report->details->samples->len >= LEAST_RUNS ? (report->details->samples->len - 1) / 4 : 0;
    const double *runs = (const double *)(void *)report->details->samples->data;
    double early = quarter ? numbers_median(runs + 1, quarter) : (double)NAN;
    double late = quarter ? numbers_median(runs + report->details->samples->len - quarter, quarter)
                          : (double)NAN;
    if (late >= SLOWING * early)
        add_finding(
            study, "slowing_runs", 1 - early / late, ADVICE,
            g_strdup_printf("The runs slow down, from %s in the first quarter to %s in the last",
                            format_time((Quantity){early, 0}).text,
                            format_time((Quantity){late, 0}).text));
    else if (median >= FAR_ABOVE * best)
        add_finding(study, "slowing_runs", 1 - best / median, ADVICE,
                    g_strdup_printf("The median run, %s, is %s the best",
                                    format_time(report->details->median).text,
                                    format_factor(median / best).text));
}

// A share that is not known is a fallback's, which is never small.
static gint largest_first(gconstpointer left, gconstpointer right) {
    double a = ((const Finding *)left)->share, b = ((const Finding *)right)->share;
    return compare_doubles(known(b) ? b : 1, known(a) ? a : 1);
}

static void finding_clear(gpointer finding) {
    g_free(((Finding *)finding)->evidence);
    g_free(((Finding *)finding)->advice);
}

GArray *findings_of(const Report *report) {
    g_autoptr(GArray) fused = layers_fuse(report->details->layers);
    Study study = {report, ARRAY_OF(Finding), fused, layers_measure(report->details->layers, NULL)};
    g_array_set_clear_func(study.findings, finding_clear);
    study.whole = study.measure == MEASURE_CYCLES ? "layer cycles" : "layer time";
    FOR_EACH (const Layer, layer, report->details->layers)
        study.total += layer_cost(layer, study.measure);
    find_fallback(&study);
    // Shares of a part of the layers would mislead.
    if (study.total > 0 && !report->incomplete) {
        g_autoptr(Groups) ops = find_overheads(&study);
        for (guint i = 0; report->details->layers->len >= LEAST_LAYERS && i < ops->lists->len; i++)
            find_hot(&study, ops->lists->pdata[i]);
    }
    if (!report->suspect)
        find_slowing(&study);
    g_array_sort(study.findings, largest_first);
    return study.findings;
}
