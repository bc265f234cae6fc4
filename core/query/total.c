#include "core/query/total.h"

#include "core/base/groups.h"
#include "core/job/configuration.h"
#include "core/job/newest.h"
#include "core/report/accuracy.h"

static const char TOTAL[] = "total";

typedef struct {
    char *component; // in lower case
    double count;
    bool is_used;
} Weight;

static void weight_clear(gpointer weight) {
    g_free(((Weight *)weight)->component);
}

static GArray *parse_weights(const char *text, GError **error) {
    g_autoptr(GArray) weights = ARRAY_OF(Weight);
    g_array_set_clear_func(weights, weight_clear);
    g_auto(GStrv) items = g_strsplit(g_str_equal(text, "all") ? "" : text, ",", -1);
    for (char **item = items; *item; item++) {
        const char *sign = strchr(g_strstrip(*item), '='), *rest = sign ? sign + 1 : "";
        Quantity count;
        if (!sign || sign == *item || !g_ascii_isdigit(*rest) || !quantity_scan(&rest, &count) ||
            *rest) {
            fail(error, ERROR_USAGE,
                 "\"%s\" is no count; write all alone, or counts such as decoder=50", *item);
            return NULL;
        }
        ARRAY_ADD(weights, Weight, g_ascii_strdown(*item, sign - *item), count.value);
        FOR_EACH (const Weight, earlier, weights)
            if (earlier != ARRAY_LAST(weights, Weight) &&
                g_str_equal(earlier->component, ARRAY_LAST(weights, Weight)->component)) {
                fail(error, ERROR_USAGE, "%s is counted twice", earlier->component);
                return NULL;
            }
    }
    return g_steal_pointer(&weights);
}

bool total_check(const char *text, GError **error) {
    g_autoptr(GArray) weights = parse_weights(text, error);
    return weights != NULL;
}

static char *model_key(const Report *report) {
    return g_utf8_casefold(text_or(report->config.name, ""), -1);
}

static bool has_text(const GPtrArray *texts, const char *wanted) {
    FOR_EACH_PTR (const char, text, texts)
        if (text_same(text, wanted))
            return true;
    return false;
}

// Groups the interned names of components by their model.
static Groups *find_parts(const Collection *collection) {
    Groups *parts = groups_new();
    FOR_EACH_PTR (const Report, report, collection->reports) {
        g_autofree char *model = model_key(report);
        const GPtrArray *known_parts = groups_get(parts, model);
        const char *part = report->config.only_component ? NULL : report->config.component;
        if (part && (!known_parts || !has_text(known_parts, part)))
            groups_add(parts, model, g_intern_string(part));
    }
    return parts;
}

// "decoder" names HfWhisperDecoder too, unless a component has just that name.
static double count_of(GArray *weights, const GPtrArray *parts, const char *part) {
    g_autofree char *lower = g_ascii_strdown(part, -1);
    FOR_EACH (Weight, weight, weights)
        if (has_text(parts, weight->component) ? g_str_equal(lower, weight->component)
                                               : strstr(lower, weight->component) != NULL) {
            weight->is_used = true;
            return weight->count;
        }
    return 1;
}

// The rounding is not multiplied: a part that did not change would hide a change in another.
static void add_quantity(Quantity *sum, Quantity part, double count) {
    *sum = (Quantity){sum->value + part.value * count, MAX(sum->rounding, part.rounding)};
}

// Each part is loaded once and stays in memory, however often it runs.
static void add_part(Report *sum, const Measurement *part, double count) {
    const Report *report = part->report;
    bool is_timed = measurement_is_timed(part) && !part->timing.per_token &&
                    MAX(report->statistic, STATISTIC_BEST) == MAX(sum->statistic, STATISTIC_BEST);
    add_quantity(&sum->inference.time, is_timed ? part->timing.time : NO_QUANTITY, count);
    add_quantity(&sum->details->median, report_time_by(report, STATISTIC_MEDIAN), count);
    add_quantity(&sum->details->p95, report->details->p95, count);
    sum->inference.peak_bytes += report->inference.peak_bytes;
    add_quantity(&sum->details->stages[STAGE_FIRST_LOAD].time,
                 report->details->stages[STAGE_FIRST_LOAD].time, 1);
    add_quantity(&sum->details->stages[STAGE_WARM_LOAD].time,
                 report->details->stages[STAGE_WARM_LOAD].time, 1);
    Range *memory = &sum->inference.memory, more = report->inference.memory;
    *memory =
        (Range){memory->low + more.low, memory->high + more.high, memory->rounding + more.rounding};
    for (Unit unit = 0; unit < UNIT_COUNT; unit++)
        sum->placement.on[unit] += report->placement.on[unit];
    sum->suspect |= report->suspect;
    if (report->status == STATUS_FAILED) {
        sum->status = STATUS_FAILED;
        sum->failure = report->failure;
    }
    if (!is_timed)
        report_warn(sum, WARNING_PART, "%s has no time to add, so the total has none",
                    report->config.component);
}

static Report *sum_new(const Report *first) {
    Report *sum = report_new(first->format);
    sum->details->parts = report_list_new();
    sum->path = first->path;
    sum->inner_path = first->inner_path;
    sum->file = first->file;
    sum->revision = first->revision;
    sum->config = first->config;
    memcpy(sum->details->ranks, first->details->ranks, sizeof sum->details->ranks);
    sum->config.component = TOTAL;
    sum->os = first->os;
    sum->chipset = first->chipset;
    sum->status = first->status;
    sum->statistic = first->statistic;
    sum->inference.peak_bytes = 0;
    sum->details->median = sum->details->p95 = sum->inference.time =
        sum->details->stages[STAGE_FIRST_LOAD].time = sum->details->stages[STAGE_WARM_LOAD].time =
            (Quantity){0};
    sum->inference.memory = (Range){0};
    report_share_list(&sum->versions, first->versions);

    return sum;
}

// An accuracy on which all parts that have one agree is that of the whole model.
static void take_accuracy(Report *sum) {
    FOR_EACH_PTR (const Report, part, sum->details->parts)
        FOR_EACH (const Accuracy, accuracy, part->accuracy) {
            bool is_shared = !accuracy_find(sum, accuracy);
            FOR_EACH_PTR (const Report, other, sum->details->parts)
                is_shared &=
                    !accuracy_find(other, accuracy) ||
                    accuracy_on_scale(accuracy_find(other, accuracy), accuracy) == accuracy->value;
            if (is_shared)
                g_array_append_val(report_open_list(&sum->accuracy, sizeof *accuracy), *accuracy);
        }
}

bool totals_differ(const Report *a, const Report *b) {
    if (a->config.component != TOTAL || b->config.component != TOTAL)
        return false;
    FOR_EACH_PTR (const Report, part, b->details->parts)
        if (!g_ptr_array_find_with_equal_func(a->details->parts, part, reports_same_job, NULL))
            return true;
    return a->details->parts->len != b->details->parts->len;
}

static Report *sum_up(const GPtrArray *measurements, const GPtrArray *parts, GArray *weights) {
    const Report *first = ((const Measurement *)measurements->pdata[0])->report;
    Report *sum = sum_new(first);
    FOR_EACH_PTR (const Measurement, measurement, measurements)
        g_ptr_array_add(sum->details->parts, report_ref(measurement->report));
    g_autoptr(GString) formula = g_string_new(NULL);
    FOR_EACH_PTR (const char, part, parts) {
        const Measurement *found = NULL;
        guint jobs = 0;
        FOR_EACH_PTR (const Measurement, measurement, measurements)
            if (text_same(measurement->report->config.component, part) && !jobs++)
                found = measurement;
        double count = count_of(weights, parts, part);
        g_string_append_printf(formula, "%s%g × %s", formula->len ? " + " : "", count, part);
        if (jobs == 1 && count > 0)
            add_part(sum, found, count);
        else if (count > 0)
            report_warn(sum, WARNING_PART, "%s %s, so the total has no time", part,
                        jobs ? "was profiled in several ways" : "is missing");
    }

    if (report_warning(sum, WARNING_PART)) {
        for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
            *report_stage(sum, kind) = NO_STAGE;
        sum->details->median = sum->details->p95 = NO_QUANTITY;
        sum->placement = (Placement){0};
    }
    take_accuracy(sum);
    report_add_fact(sum, (Fact){"Total", "of", report_keep(sum, formula->str)});
    return sum;
}

// Components that were only renamed leave the two sides with as many.
static const GPtrArray *parts_of(const Report *report, const Groups *own, const Groups *other,
                                 const GArray *weights) {
    g_autofree char *model = model_key(report);
    const GPtrArray *mine = groups_get(own, model), *theirs = groups_get(other, model);
    const GPtrArray *parts = theirs && (!mine || theirs->len > mine->len) ? theirs : mine;
    return report->config.component && parts && (parts->len > 1 || weights->len) ? parts : NULL;
}

static void total_side(Collection *collection, const Groups *own, const Groups *other,
                       GArray *weights) {
    g_autoptr(GPtrArray) reports = g_steal_pointer(&collection->reports);
    g_autoptr(GPtrArray) components = g_ptr_array_new();
    collection->reports = report_list_new();
    FOR_EACH_PTR (Report, report, reports)
        if (parts_of(report, own, other, weights))
            g_ptr_array_add(components, report);
        else
            g_ptr_array_add(collection->reports, report_ref(report));
    g_autoptr(GArray) newest = newest_measurements(collection, components, OF_EACH_SERIES);
    g_autoptr(Groups) variants = groups_new();
    FOR_EACH (const Measurement, measurement, newest) {
        Configuration whole = measurement->report->config;
        whole.component = NULL;
        g_autofree char *key = configuration_key(&whole);
        groups_add(variants, key, measurement);
    }
    FOR_EACH_PTR (const GPtrArray, variant, variants->lists) {
        const Report *first = ((const Measurement *)variant->pdata[0])->report;
        g_ptr_array_add(collection->reports,
                        sum_up(variant, parts_of(first, own, other, weights), weights));
    }
}

void collections_total(Collection *a, Collection *b, const char *text) {
    g_autoptr(GArray) weights = text ? parse_weights(text, NULL) : NULL;
    if (!weights)
        return;
    g_autoptr(Groups) a_parts = find_parts(a);
    g_autoptr(Groups) b_parts = find_parts(b);
    total_side(a, a_parts, b_parts, weights);
    if (b != a)
        total_side(b, b_parts, a_parts, weights);
    FOR_EACH (const Weight, weight, weights)
        if (!weight->is_used)
            problems_add(
                b->problems, PROBLEM_FATAL, "--total",
                label_printf("no model has a component \"%.24s\"", weight->component).text);
}

Collection *collection_total(Collection *collection, const char *text) {
    collections_total(collection, collection, text);
    return collection;
}
