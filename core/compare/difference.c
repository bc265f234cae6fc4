#include "core/compare/difference_parts.h"
#include "core/report/accuracy.h"
#include "core/report/device.h"
#include "core/report/property.h"

const char *const SECTION_NAMES[] = {"job",    "device",  "stages",  "compute_units",
                                     "inputs", "options", "versions"};
const char *const CHANGE_NAMES[] = {"same", "changed", "added", "removed"};
const char *const CAUSE_NAMES[] = {"none",   "placement", "device", "runtime", "precision",
                                   "inputs", "setting",   "layers", "graph",   "version"};

const char *sides_keep(const Sides *sides, const char *text) {
    return text ? g_string_chunk_insert(sides->out->strings, text) : NULL;
}

void sides_add(const Sides *sides, Difference item, bool differs, bool absence_counts) {
    if (!item.a && !item.b)
        return;
    if (item.a && item.b)
        item.kind = differs ? CHANGE_CHANGED : CHANGE_NONE;
    else if (absence_counts)
        item.kind = item.a ? CHANGE_REMOVED : CHANGE_ADDED;
    item.title = text_or(item.title, item.key);
    g_array_append_val(sides->out->items, item);
}

static bool is_whole(const Report *report) {
    return !report->incomplete && !FORMATS[report->format].is_handmade &&
           report->status == STATUS_PASSED;
}

bool sides_alike(const Sides *sides) {
    return sides->a->format == sides->b->format && is_whole(sides->a) && is_whole(sides->b);
}

static void add_text(const Sides *sides, Section section, const char *key, const char *a,
                     const char *b, bool differs, CauseKind cause) {
    Difference item = {.section = section, .cause = cause, .key = key, .a = a, .b = b};
    sides_add(sides, item, differs, false);
}

static bool precisions_differ(const Report *a, const Report *b) {
    return report_infers(a, PROPERTY_PRECISION) == report_infers(b, PROPERTY_PRECISION) &&
           !text_same(precision_name(a->config.precision), precision_name(b->config.precision));
}

static const char *precision_text(const Sides *sides, const Report *report) {
    if (!report->config.precision || !report_infers(report, PROPERTY_PRECISION))
        return report->config.precision;
    g_autofree char *marked = g_strconcat(report->config.precision, " (inferred)", NULL);
    return sides_keep(sides, marked);
}

static const char *status_text(const Report *report) {
    return report->status == STATUS_UNKNOWN ? NULL : STATUS_NAMES[report->status];
}

static void add_setup(const Sides *sides) {
    const Report *a = sides->a, *b = sides->b;
    add_text(sides, SECTION_JOB, "runtime", a->config.runtime, b->config.runtime,
             !runtimes_agree(a, b), CAUSE_RUNTIME);
    add_text(sides, SECTION_JOB, "precision", precision_text(sides, a), precision_text(sides, b),
             precisions_differ(a, b), CAUSE_PRECISION);
    add_text(sides, SECTION_JOB, "compute_unit", a->config.compute_unit, b->config.compute_unit,
             !text_same(a->config.compute_unit, b->config.compute_unit), CAUSE_SETTING);
}

static void add_job(const Sides *sides) {
    const Report *a = sides->a, *b = sides->b;
    // Each format names a model in its own way.
    bool alike = a->format == b->format;
    add_text(sides, SECTION_JOB, "name", a->config.name, b->config.name,
             alike && !text_same(a->config.name, b->config.name), CAUSE_NONE);
    add_text(sides, SECTION_JOB, "component", a->config.component, b->config.component,
             alike && !text_same(a->config.component, b->config.component), CAUSE_NONE);
    add_setup(sides);
    const struct {
        const char *key, *a, *b;
    } plain[] = {
        {"status", status_text(a), status_text(b)},
        {"job_id", a->job_id, b->job_id},
        {"completed", a->completed, b->completed},
        {"creator", a->details->creator, b->details->creator},
        {"target_model", a->details->target_model, b->details->target_model},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++)
        add_text(sides, SECTION_JOB, plain[i].key, plain[i].a, plain[i].b,
                 !text_same(plain[i].a, plain[i].b), CAUSE_NONE);
}

// A console block may say "12" where a page says "Android 12".
static bool systems_agree(const char *a, const char *b) {
    if (!a || !b || text_same(a, b))
        return true;
    const char *a_number = strrchr(a, ' '), *b_number = strrchr(b, ' ');
    return (a_number && text_same(a_number + 1, b)) || (b_number && text_same(b_number + 1, a));
}

static void add_device(const Sides *sides) {
    const Report *a = sides->a, *b = sides->b;
    bool same_device = devices_same(a->config.device, b->config.device);
    add_text(sides, SECTION_DEVICE, "name", a->config.device, b->config.device, !same_device,
             CAUSE_DEVICE);
    add_text(sides, SECTION_DEVICE, "os", a->os, b->os, !systems_agree(a->os, b->os),
             same_device ? CAUSE_VERSION : CAUSE_NONE);
    add_text(sides, SECTION_DEVICE, "chipset", a->chipset, b->chipset,
             a->format == b->format && !text_same(a->chipset, b->chipset), CAUSE_NONE);
}

static Range single(double value, double rounding) {
    return (Range){value, value, rounding};
}

static const char *figure_text(const Sides *sides, FigureKind kind, Range range) {
    if (!known(range.high))
        return NULL;
    Label text = kind == FIGURE_TIME     ? format_time((Quantity){range.high, range.rounding})
                 : kind == FIGURE_MEMORY ? format_memory(range)
                 : kind == FIGURE_NUMBER ? label_printf("%.10g", range.high)
                                         : format_time_range(range);
    return sides_keep(sides, text.text);
}

static void add_figure(const Sides *sides, Difference item, FigureKind kind, Range a, Range b) {
    item.figure = kind;
    item.a_figure = a;
    item.b_figure = b;
    item.a = figure_text(sides, kind, a);
    item.b = figure_text(sides, kind, b);
    bool absence_counts =
        item.section == SECTION_UNITS
            ? placement_total(sides->a->placement) && placement_total(sides->b->placement)
            : sides_alike(sides) && FORMATS[sides->a->format].is_whole;
    sides_add(sides, item, ranges_differ(a, b), absence_counts);
}

static Difference stage_item(const Sides *sides, StageKind kind, const char *field,
                             const char *word) {
    return (Difference){
        .section = SECTION_STAGES,
        .key = sides_keep(sides, label_printf("%s.%s", STAGE_KEYS[kind], field).text),
        .title = sides_keep(sides, label_printf("%s%s", STAGE_TITLES[kind], word).text),
    };
}

static void add_time(const Sides *sides, Difference item, Quantity a, Quantity b) {
    add_figure(sides, item, FIGURE_TIME, single(a.value, a.rounding), single(b.value, b.rounding));
}

// Each statistic that either side times its job by gets a row, so that like stands beside like.
static void add_inference_time(const Sides *sides) {
    const Report *a = sides->a, *b = sides->b;
    Statistic common = reports_common_statistic(a, b);
    for (Statistic statistic = STATISTIC_BEST; statistic < STATISTIC_COUNT; statistic++) {
        if (statistic != MAX(a->statistic, STATISTIC_BEST) &&
            statistic != MAX(b->statistic, STATISTIC_BEST))
            continue;
        bool is_best = statistic == STATISTIC_BEST;
        Label field = label_printf("%s_us", is_best ? "time" : STATISTIC_NAMES[statistic]);
        Difference time = stage_item(sides, STAGE_INFERENCE, field.text,
                                     statistic_remark(is_best && !(a->statistic && b->statistic)
                                                          ? STATISTIC_UNSTATED
                                                          : statistic));
        time.decides = statistic == MAX(common, STATISTIC_BEST);
        add_time(sides, time,
                 report_timing(a).per_token ? NO_QUANTITY : report_time_by(a, statistic),
                 report_timing(b).per_token ? NO_QUANTITY : report_time_by(b, statistic));
    }
}

static void add_stage(const Sides *sides, StageKind kind) {
    const Stage *a = report_stage(sides->a, kind), *b = report_stage(sides->b, kind);
    if (!stage_reported(a) && !stage_reported(b))
        return;
    if (kind == STAGE_INFERENCE)
        add_inference_time(sides);
    else
        add_time(sides, stage_item(sides, kind, "time_us", ""), a->time, b->time);
    add_figure(sides, stage_item(sides, kind, "memory_bytes", " memory"), FIGURE_MEMORY, a->memory,
               b->memory);
    if (kind == STAGE_INFERENCE)
        add_figure(sides, stage_item(sides, kind, "peak_memory_bytes", " peak memory"),
                   FIGURE_MEMORY, single(a->peak_bytes, 0), single(b->peak_bytes, 0));
}

static Range count_or_absent(guint count) {
    return single(count ? (double)count : (double)NAN, 0);
}

static void add_language_figures(const Sides *sides) {
    const Report *a = sides->a, *b = sides->b;
    Difference rate = {SECTION_STAGES, .key = "llm.tokens_per_second", .title = "Tokens a second",
                       .decides = report_timing(a).per_token};
    add_figure(sides, rate, FIGURE_NUMBER, single(a->tokens_per_second, 0),
               single(b->tokens_per_second, 0));
    Difference prefill = {SECTION_STAGES, .key = "llm.prefill_tokens_per_second",
                          .title = "Prefill tokens a second"};
    add_figure(sides, prefill, FIGURE_NUMBER, single(a->details->prefill_rate, 0),
               single(b->details->prefill_rate, 0));
    Difference first = {SECTION_STAGES, .key = "llm.time_to_first_token_us",
                        .title = "Time to first token"};
    add_figure(sides, first, FIGURE_TIME_RANGE, a->details->first_token, b->details->first_token);
}

static void add_context_length(const Sides *sides) {
    const Report *a = sides->a, *b = sides->b;
    Difference context = {SECTION_STAGES, .cause = CAUSE_INPUTS, .key = "llm.context_length",
                          .title = "Context length"};
    add_figure(sides, context, FIGURE_NUMBER, count_or_absent(a->config.context_length),
               count_or_absent(b->config.context_length));
}

static void add_metric(const Sides *sides, const char *metric, const Accuracy *a,
                       const Accuracy *b) {
    g_autofree char *key = g_strconcat("accuracy.", metric, NULL);
    add_figure(sides, (Difference){SECTION_STAGES, .key = sides_keep(sides, key), .title = metric},
               FIGURE_NUMBER, single(a ? a->value : (double)NAN, 0),
               single(b ? accuracy_on_scale(b, a ? a : b) : (double)NAN, 0));
}

static void add_accuracy(const Sides *sides) {
    FOR_EACH (const Accuracy, a, sides->a->accuracy)
        add_metric(sides, a->metric, a, accuracy_find(sides->b, a));
    FOR_EACH (const Accuracy, b, sides->b->accuracy)
        if (!accuracy_find(sides->a, b))
            add_metric(sides, b->metric, NULL, b);
}

static Sides start_sides(const Report *a, const Report *b) {
    Differences *differences = g_new(Differences, 1);
    *differences = (Differences){ARRAY_OF(Difference), g_string_chunk_new(1024)};
    return (Sides){differences, a, b};
}

Differences *differences_new(const Report *a, const Report *b) {
    Sides sides = start_sides(a, b);
    add_job(&sides);
    add_device(&sides);
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
        add_stage(&sides, kind);
    add_language_figures(&sides);
    add_context_length(&sides);
    add_accuracy(&sides);
    for (Unit unit = 0; unit < UNIT_COUNT; unit++)
        add_figure(&sides, (Difference){SECTION_UNITS, .key = UNIT_NAMES[unit]}, FIGURE_NUMBER,
                   count_or_absent(a->placement.on[unit]), count_or_absent(b->placement.on[unit]));
    sides_add_refusals(&sides);
    sides_add_inputs(&sides);
    sides_add_options(&sides);
    sides_add_versions(&sides);
    return sides.out;
}

Differences *differences_of_setup(const Report *a, const Report *b) {
    Sides sides = start_sides(a, b);
    add_setup(&sides);
    add_device(&sides);
    add_context_length(&sides);
    sides_add_inputs(&sides);
    sides_add_options(&sides);
    sides_add_versions(&sides);
    return sides.out;
}

void differences_free(Differences *differences) {
    g_array_unref(differences->items);
    g_string_chunk_free(differences->strings);
    g_free(differences);
}
