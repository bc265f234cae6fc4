#include "core/compare/layer_diff.h"

#include "core/base/numbers.h"

// Between runs of one model, 19 layers in 20 move by less than 8%.
static const double LAYER_NOISE = 0.10;
// A change smaller than this share of the whole model is not worth a row.
static const double LEAST_SHARE = 0.002;

static bool has_cycles(const GArray *layers) {
    FOR_EACH (const Layer, layer, layers)
        if (layer->cycles > 0)
            return true;
    return false;
}

static Measure common_measure(const GArray *a, const GArray *b) {
    if (layers_measured_in(a, MEASURE_TIME) && layers_measured_in(b, MEASURE_TIME))
        return MEASURE_TIME;
    return has_cycles(a) && has_cycles(b) ? MEASURE_CYCLES : MEASURE_NONE;
}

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
    if (!change->first.a || !change->first.b)
        return change->first.a ? LAYERS_REMOVED : LAYERS_ADDED;
    if (moved(change->first))
        return LAYERS_MOVED;
    double gap = fabs(change->b - change->a);
    bool stands_out = gap > 0 && gap >= LAYER_NOISE * MIN(change->a, change->b) &&
                      gap >= LEAST_SHARE * MAX(diff->a_total, diff->b_total);
    return stands_out ? LAYERS_CHANGED : LAYERS_STEADY;
}

static void flush(LayerDiff *diff, LayerChange *change) {
    if (change->count)
        g_array_append_val(diff->changes[classify(diff, change)], *change);
    *change = (LayerChange){0};
}

static void extend(LayerChange *change, LayerPair pair, Measure measure) {
    if (!change->count++)
        change->first = pair;
    change->last = pair;
    change->a += side_cost(pair.a, measure);
    change->b += side_cost(pair.b, measure);
    ops_append(&change->ops, pair.b ? pair.b : pair.a);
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

static void add_to_total(GArray *totals, GHashTable *places, const char *name, bool is_b,
                         guint count, double cost) {
    LayerTotal *total = key_map_element(places, totals, key_add_folded(KEY_START, name));
    if (!total->a_count && !total->b_count)
        total->name = label_printf("%s", name);
    *(is_b ? &total->b_count : &total->a_count) += count;
    *(is_b ? &total->b : &total->a) += cost;
}

static void find_totals(LayerDiff *diff, const Report *a, const Report *b) {
    g_autoptr(GHashTable) ops = key_map_new(NULL);
    g_autoptr(GHashTable) units = key_map_new(NULL);
    for (int is_b = 0; is_b <= 1; is_b++) {
        g_autoptr(GArray) blocks = layers_fuse((is_b ? b : a)->layers, diff->measure);
        FOR_EACH (const Block, block, blocks) {
            double cost = side_cost(&block->first[block->count - 1], diff->measure);
            add_to_total(diff->by_op, ops, block_ops(block).text, is_b, block->count, cost);
            add_to_total(diff->by_unit, units, text_or(block->first->unit, "?"), is_b, block->count,
                         cost);
            *(is_b ? &diff->b_total : &diff->a_total) += block->cost;
        }
    }
}

// Costs in two measures cannot be subtracted; such a change goes first.
static double size_of_change(double a, double b) {
    return known(a + b) ? fabs(b - a) : (double)INFINITY;
}

static gint by_change(gconstpointer left, gconstpointer right) {
    const LayerChange *x = left, *y = right;
    return compare_doubles(size_of_change(y->a, y->b), size_of_change(x->a, x->b));
}

static gint by_total_change(gconstpointer left, gconstpointer right) {
    const LayerTotal *x = left, *y = right;
    return compare_doubles(size_of_change(y->a, y->b), size_of_change(x->a, x->b));
}

LayerDiff *layer_diff_new(const Report *a, const Report *b) {
    if (!a->layers->len || !b->layers->len)
        return NULL;
    LayerDiff *diff = g_new0(LayerDiff, 1);
    diff->alignment = layers_align(a->layers, b->layers);
    diff->measure = common_measure(a->layers, b->layers);
    diff->by_op = ARRAY_OF(LayerTotal);
    diff->by_unit = ARRAY_OF(LayerTotal);
    for (LayerChangeKind kind = 0; kind < LAYERS_KIND_COUNT; kind++)
        diff->changes[kind] = ARRAY_OF(LayerChange);
    find_totals(diff, a, b);
    if (diff->alignment.sound)
        find_changes(diff);
    for (LayerChangeKind kind = 0; kind < LAYERS_KIND_COUNT; kind++)
        g_array_sort(diff->changes[kind], by_change);
    g_array_sort(diff->by_op, by_total_change);
    g_array_sort(diff->by_unit, by_total_change);
    return diff;
}

void layer_diff_free(LayerDiff *diff) {
    for (LayerChangeKind kind = 0; kind < LAYERS_KIND_COUNT; kind++)
        g_array_unref(diff->changes[kind]);
    g_array_unref(diff->alignment.pairs);
    g_array_unref(diff->by_op);
    g_array_unref(diff->by_unit);
    g_free(diff);
}

double layer_diff_explains(const LayerDiff *diff, double ratio) {
    FOR_EACH (const LayerTotal, unit, diff->by_unit)
        if (!known(unit->a + unit->b))
            return NAN;
    double share = log(diff->b_total / diff->a_total) / log(ratio);
    return isfinite(share) ? CLAMP(share, 0, 1) : (double)NAN;
}
