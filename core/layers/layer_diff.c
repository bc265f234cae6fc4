#include "core/layers/layer_diff.h"

#include "core/base/numbers.h"
#include "core/layers/fold.h"

// Between runs of one model, 19 layers in 20 move by less than 8%.
static const double LAYER_NOISE = 0.10;
// A change smaller than this share of the whole model is not worth a row.
static const double LEAST_SHARE = 0.002;

static double side_cost(const Layer *layer, Measure measure) {
    if (!layer)
        return 0;
    return layer_unmeasured(layer, measure) ? (double)NAN : layer_cost(layer, measure);
}

static bool moved(LayerPair pair) {
    return pair.a && pair.b && pair.a->unit && pair.b->unit &&
           !text_same(pair.a->unit, pair.b->unit);
}

static LayerChangeKind classify(const LayerDiff *diff, const LayerChange *change) {
    if (!change->worker.a || !change->worker.b)
        return change->worker.a ? LAYERS_REMOVED : LAYERS_ADDED;
    if (moved(change->worker))
        return LAYERS_MOVED;
    const Tally *totals = diff->tree->root->sides;
    double gap = fabs(change->b - change->a);
    bool stands_out = gap > 0 && gap >= LAYER_NOISE * MIN(change->a, change->b) &&
                      gap >= LEAST_SHARE * MAX(totals[0].cost, totals[1].cost);
    return stands_out ? LAYERS_CHANGED : LAYERS_STEADY;
}

static void flush(LayerDiff *diff, LayerChange *change) {
    if (change->count)
        g_array_append_val(diff->changes[classify(diff, change)], *change);
    *change = (LayerChange){0};
}

static void extend(LayerChange *change, LayerPair pair, Measure measure) {
    // A free Conv before a Relu does the work, and any other free layer does not.
    bool has_worker =
        change->count++ &&
        op_kind(layer_op(change->worker.b ? change->worker.b : change->worker.a).text) == OP_HEAVY;
    if (!has_worker || op_kind(layer_op(pair.b ? pair.b : pair.a).text) == OP_HEAVY)
        change->worker = pair;
    change->last = pair;
    change->a += side_cost(pair.a, measure);
    change->b += side_cost(pair.b, measure);
}

static void find_changes(LayerDiff *diff) {
    LayerChange fused = {0};
    FOR_EACH (const LayerPair, pair, diff->alignment.pairs) {
        if (!pair->a || !pair->b || moved(*pair)) {
            LayerChange lone = {0};
            if (moved(*pair))
                flush(diff, &fused);
            extend(&lone, *pair, diff->measure);
            flush(diff, &lone);
            continue;
        }
        if (fused.count && !text_same(fused.last.b->unit, pair->b->unit))
            flush(diff, &fused);
        extend(&fused, *pair, diff->measure);
        if (diff->measure == MEASURE_NONE || !(layer_is_free(pair->a) || layer_is_free(pair->b)))
            flush(diff, &fused);
    }
    flush(diff, &fused);
}

double layer_change_size(const LayerChange *change) {
    return known(change->a + change->b) ? fabs(change->b - change->a) : (double)INFINITY;
}

static gint by_change(gconstpointer a, gconstpointer b) {
    return compare_doubles(layer_change_size(b), layer_change_size(a));
}

CostTree *layer_diff_tree(const LayerDiff *diff, Grouping grouping) {
    return cost_tree_new(diff->alignment.pairs, diff->measure, grouping, true);
}

LayerDiff *layer_diff_new(const Report *a, const Report *b) {
    if (!a->details->layers->len || !b->details->layers->len)
        return NULL;
    LayerDiff *diff = g_new0(LayerDiff, 1);
    diff->alignment = layers_align(a->details->layers, b->details->layers);
    diff->measure = layers_measure(a->details->layers, b->details->layers);
    diff->tree = cost_tree_fold(layer_diff_tree(diff, GROUP_TREE));
    for (LayerChangeKind kind = 0; kind < LAYERS_KIND_COUNT; kind++)
        diff->changes[kind] = ARRAY_OF(LayerChange);

    if (diff->alignment.sound)
        find_changes(diff);
    for (LayerChangeKind kind = 0; kind < LAYERS_KIND_COUNT; kind++)
        g_array_sort(diff->changes[kind], by_change);

    return diff;
}

void layer_diff_free(LayerDiff *diff) {
    for (LayerChangeKind kind = 0; kind < LAYERS_KIND_COUNT; kind++)
        g_array_unref(diff->changes[kind]);
    g_array_unref(diff->alignment.pairs);
    cost_tree_free(diff->tree);
    g_free(diff);
}

double layer_diff_explains(const LayerDiff *diff, double ratio) {
    const Tally *totals = diff->tree->root->sides;
    if (totals[0].unmeasured_time > 0 || totals[1].unmeasured_time > 0)
        return NAN;
    double share = log(totals[1].cost / totals[0].cost) / log(ratio);
    return isfinite(share) ? CLAMP(share, 0, 1) : (double)NAN;
}
