#include "core/compare/cause.h"

#include "core/layers/culprit.h"
#include "core/report/input.h"
#include "core/report/refusal.h"
#include "core/report/setting.h"

// The share of a change below which a cause does not matter.
static const double LEAST_SHARE = 0.1;

static void add_cause(GArray *causes, CauseKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);

static void add_cause(GArray *causes, CauseKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ARRAY_ADD(causes, Cause, kind, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static void add_placement(GArray *causes, Placement a, Placement b) {
    bool same_total = placement_total(a) == placement_total(b);
    for (Unit unit = UNIT_CPU; unit > UNIT_NPU; unit--) {
        guint before = a.on[unit], after = b.on[unit];
        Unit other = unit == UNIT_CPU ? UNIT_GPU : UNIT_CPU;
        const char *name = UNIT_NAMES[unit];
        Label moved = format_noun(MAX(before, after) - MIN(before, after), "layer");
        if (before == after)
            continue;
        if (same_total && a.on[other] == b.on[other])
            add_cause(causes, CAUSE_PLACEMENT, "%s left the %s for the %s", moved.text,
                      after > before ? "NPU" : name, after > before ? name : "NPU");
        else if (!before)
            add_cause(causes, CAUSE_PLACEMENT, "%s on the %s, none before", moved.text, name);
        else if (!after)
            add_cause(causes, CAUSE_PLACEMENT, "no layers on the %s, %u before", name, before);
        else
            add_cause(causes, CAUSE_PLACEMENT, "%u → %u layers on the %s", before, after, name);
    }
}

// A few layers that leave the NPU slow a model down. A whole model may be faster on any unit.
static bool placement_pulls_against(Placement a, Placement b, double ratio) {
    double left_npu = (double)placement_off_npu(b) - placement_off_npu(a),
           to_cpu = (double)b.on[UNIT_CPU] - a.on[UNIT_CPU];
    double pull = to_cpu != 0 ? to_cpu : left_npu;
    return pull * (ratio - 1) < 0 && left_npu * (ratio - 1) <= 0 &&
           fabs(pull) * 2 < MAX(placement_total(a), placement_total(b));
}

static void weigh_placement(GArray *causes, Placement a, Placement b, double ratio,
                            const LayerDiff *layers) {
    double share = layers ? culprit_share_off_npu(layers, ratio) : (double)NAN;
    if (known(share) ? share < LEAST_SHARE : placement_pulls_against(a, b, ratio))
        return;
    guint first = causes->len;
    add_placement(causes, a, b);
    for (guint i = first; known(share) && i < causes->len; i++)
        g_array_index(causes, Cause, i).share = share;
}

// Call it once the placement is weighed. Without A's log, only that shows a refusal to be new.
static void add_refusals(GArray *causes, const Report *a, const Report *b, double ratio) {
    bool is_news =
        placement_total(a->placement) && placement_total(b->placement)
            ? causes->len && placement_off_npu(b->placement) > placement_off_npu(a->placement)
            : a->has_log && !a->incomplete;
    if (!is_news || !b->details->refused->len || ratio < 1)
        return;
    g_autoptr(GArray) refused = refusals_only_in(b, a);
    g_autofree char *nodes = refused->len ? refusals_describe(refused) : NULL;
    // A refused node runs elsewhere: that slows a job, and is not known to fail one.
    if (nodes)
        add_cause(causes, b->status == STATUS_FAILED ? CAUSE_GRAPH : CAUSE_PLACEMENT,
                  "the NPU refused %s", nodes);
}

// Takes the message, which may be NULL.
static void add_culprit(GArray *causes, CauseKind kind, Culprit culprit) {
    if (culprit.message && !(culprit.share < LEAST_SHARE))
        ARRAY_ADD(causes, Cause, kind, culprit.message, fmax(culprit.share, 0));
    else
        g_free(culprit.message);
}

static void add_inputs(GArray *causes, const Report *a, const Report *b, const GArray *items,
                       double ratio) {
    guint changed = 0;
    const Difference *first = NULL;
    FOR_EACH (const Difference, item, items)
        if (item->section == SECTION_INPUTS && item->kind != CHANGE_NONE && !changed++)
            first = item;
    double before = inputs_bytes(a->details->inputs), after = inputs_bytes(b->details->inputs);
    if ((after - before) * (ratio - 1) < 0)
        return;
    if (changed == 1)
        add_cause(causes, CAUSE_INPUTS, "input %s: %s → %s", first->key, text_or(first->a, "none"),
                  text_or(first->b, "none"));
    else if (changed && known(before + after) && before != after)
        add_cause(causes, CAUSE_INPUTS, "%u inputs changed: %s → %s in all", changed,
                  format_bytes(before).text, format_bytes(after).text);
    else if (changed)
        add_cause(causes, CAUSE_INPUTS, "%u inputs changed", changed);
}

// The delegate has the version of its SDK, and a page gives the OS twice: once is enough.
static bool repeats_version(const GArray *causes, const char *change) {
    FOR_EACH (const Cause, cause, causes)
        if (cause->kind == CAUSE_VERSION && g_str_has_suffix(cause->message, change))
            return true;
    return false;
}

static void add_item(GArray *causes, const Difference *item) {
    const char *a = text_or(item->a_plain, text_or(item->a, "not set"));
    const char *b = text_or(item->b_plain, text_or(item->b, "not set"));
    bool too_brief = g_str_equal(a, b) && item->a && item->b;
    g_autofree char *change =
        g_strdup_printf("%s → %s", too_brief ? item->a : a, too_brief ? item->b : b);
    if (item->cause == CAUSE_DEVICE)
        add_cause(causes, item->cause, "device: %s", change);
    else if (item->cause != CAUSE_VERSION)
        add_cause(causes, item->cause, "%s: %s", item->title, change);
    else if (!repeats_version(causes, change))
        add_cause(causes, item->cause, "%s %s",
                  item->section == SECTION_DEVICE ? "OS" : item->title, change);
}

// 1 or 0; -1 if the report lacks that setting.
static int speed_asked_for(const Report *report, const char *name) {
    FOR_EACH (const Fact, setting, report->details->settings)
        if (text_same(setting_meaning(report->details->settings, setting).name, name))
            return setting_asks_for_speed(report->details->settings, setting);
    return -1;
}

// A faster mode made no job slower, and a slower one made none faster.
static bool setting_pulls_against(const Report *a, const Report *b, const char *name,
                                  double ratio) {
    int before = speed_asked_for(a, name), after = speed_asked_for(b, name);
    return before >= 0 && after >= 0 && (after - before) * (ratio - 1) > 0;
}

static void add_items(GArray *causes, const GArray *items, CauseKind kind, Section from,
                      Section to) {
    FOR_EACH (const Difference, item, items)
        if (item->cause == kind && item->kind != CHANGE_NONE && item->section >= from &&
            item->section <= to)
            add_item(causes, item);
}

static void cause_clear(gpointer cause) {
    g_free(((Cause *)cause)->message);
}

GArray *cause_list_new(void) {
    GArray *causes = ARRAY_OF(Cause);
    g_array_set_clear_func(causes, cause_clear);
    return causes;
}

static gint by_kind(gconstpointer a, gconstpointer b) {
    return (int)((const Cause *)a)->kind - (int)((const Cause *)b)->kind;
}

// Those with a share trade places. The others, such as another device, act on every layer and stay.
static void order_by_share(GArray *causes) {
    FOR_EACH (Cause, cause, causes)
        for (Cause *later = cause + 1; later <= ARRAY_LAST(causes, Cause); later++)
            if (cause->share > 0 && MIN(later->share, 1) > cause->share + 0.005) {
                Cause smaller = *cause;
                *cause = *later;
                *later = smaller;
            }
}

GArray *causes_find(const Report *a, const Report *b, double ratio, const LayerDiff *layers) {
    GArray *causes = cause_list_new();
    g_autoptr(Differences) differences = differences_of_setup(a, b);
    guint a_layers = placement_total(a->placement), b_layers = placement_total(b->placement);

    if (a_layers && b_layers)
        weigh_placement(causes, a->placement, b->placement, ratio, layers);
    add_refusals(causes, a, b, ratio);
    for (CauseKind kind = CAUSE_DEVICE; kind <= CAUSE_INPUTS; kind++)
        add_items(causes, differences->items, kind, SECTION_JOB, SECTION_STAGES);
    add_inputs(causes, a, b, differences->items, ratio);
    FOR_EACH (const Difference, item, differences->items)
        if (item->cause == CAUSE_SETTING && item->kind != CHANGE_NONE &&
            item->section == SECTION_OPTIONS && !setting_pulls_against(a, b, item->key, ratio))
            add_item(causes, item);
    if (a_layers && b_layers && a_layers != b_layers)
        add_cause(causes, CAUSE_GRAPH, "%u → %u layers", a_layers, b_layers);
    add_items(causes, differences->items, CAUSE_VERSION, SECTION_VERSIONS, SECTION_VERSIONS);
    add_items(causes, differences->items, CAUSE_VERSION, SECTION_DEVICE, SECTION_DEVICE);
    if (layers) {
        add_culprit(causes, CAUSE_PRECISION, culprit_of_conversions(layers, ratio));
        add_culprit(causes, CAUSE_LAYERS, culprit_find(layers, ratio));
    }
    g_array_sort(causes, by_kind);
    order_by_share(causes);
    return causes;
}
