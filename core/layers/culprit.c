#include "core/layers/culprit.h"

// The share of a change that counts as most of it.
static const double MOST = 0.6;
// A block that is nearly the whole model explains nothing by growing with it.
static const double NEARLY_ALL = 0.9;

static bool holds_most(double part, double whole) {
    return part / whole >= MOST;
}

static const CostNode *child_with_most(const CostNode *node, double change) {
    for (guint i = 0; node->children && i < node->children->len; i++)
        if (holds_most(node_change(node->children->pdata[i]), change))
            return node->children->pdata[i];
    return NULL;
}

static void sum_by_op(const CostNode *node, GHashTable *index, GArray *ops) {
    if (!node->children) {
        CostNode *op =
            key_map_element(index, ops, key_add_text(KEY_START, layer_op(node_layer(node)).text));
        op->layer = node->layer;
        node_count_in(op, node);
    }
    for (guint i = 0; node->children && i < node->children->len; i++)
        sum_by_op(node->children->pdata[i], index, ops);
}

// It moved at least twice as far as the rest of the model did.
static bool stands_out(const CostNode *part, const CostNode *whole) {
    double before = whole->sides[0].cost - part->sides[0].cost,
           after = whole->sides[1].cost - part->sides[1].cost;
    double own = log(part->sides[1].cost / part->sides[0].cost), rest = log(after / before);
    return MIN(part->sides[0].cost / whole->sides[0].cost,
               part->sides[1].cost / whole->sides[1].cost) < NEARLY_ALL &&
           (own * rest <= 0 || fabs(own) >= 2 * fabs(rest));
}

// Layers tell nothing of a change in inference time that their total does not mirror.
static bool mirrors(const LayerDiff *diff, double ratio) {
    static const double LEAST_EXPLAINED = 0.3;
    return layer_diff_explains(diff, ratio) >= LEAST_EXPLAINED;
}

static Culprit describe(const LayerDiff *diff, const CostNode *node, const char *what) {
    double before = node->sides[0].cost, after = node->sides[1].cost;
    double share = node_change(node) / node_change(diff->tree->root);
    Label moved = label_printf("%s %s", after > before ? "grew" : "shrank",
                               format_factor(MAX(after / before, before / after)).text);
    if (before == 0 || after == 0)
        moved = label_printf("%s", after != 0 ? "is new" : "is gone");
    char *message = g_strdup_printf("%s %s, %s of the %s in layer %s", what, moved.text,
                                    share >= 0.995 ? "all" : format_percent(share).text,
                                    after > before ? "growth" : "drop",
                                    diff->measure == MEASURE_CYCLES ? "cycles" : "time");
    return (Culprit){message, share};
}

Culprit culprit_find(const LayerDiff *diff, double ratio) {
    const CostNode *root = diff->tree->root, *block = root;
    double change = node_change(root);
    if (!mirrors(diff, ratio))
        return (Culprit){0};
    g_autoptr(GString) path = g_string_new(NULL);
    for (const CostNode *inner = NULL;
         (inner = child_with_most(block, change)) && !node_is_op(inner); block = inner)
        g_string_append_printf(path, "%s%s", path->len ? "/" : "", inner->name);

    g_autoptr(GHashTable) index = key_map_new(NULL);
    g_autoptr(GArray) ops = ARRAY_OF(CostNode);
    sum_by_op(block, index, ops);
    FOR_EACH (const CostNode, op, ops) {
        if (!holds_most(node_change(op), change) || !stands_out(op, root))
            continue;
        const Layer *layer = node_layer(op), *worker = node_worker(diff->tree, op);
        Label name = fused_ops(&(Fused){layer, layer, worker ? worker : layer});
        g_autofree char *what =
            path->len ? g_strdup_printf("%s in %s", name.text, path->str) : g_strdup(name.text);
        return describe(diff, op, what);
    }
    return block != root && stands_out(block, root) ? describe(diff, block, path->str)
                                                    : (Culprit){0};
}

double culprit_share_off_npu(const LayerDiff *diff, double ratio) {
    if (!mirrors(diff, ratio) || !diff->alignment.sound)
        return NAN;
    double change = 0;
    FOR_EACH (const LayerPair, pair, diff->alignment.pairs) {
        const Layer *a = pair->a, *b = pair->b;
        if (a && b ? !text_same(a->unit, b->unit) : layer_is_off_npu(a ? a : b))
            change +=
                (b ? layer_cost(b, diff->measure) : 0) - (a ? layer_cost(a, diff->measure) : 0);
    }
    return change / node_change(diff->tree->root);
}

Culprit culprit_of_conversions(const LayerDiff *diff, double ratio) {
    Tally sides[2] = {0};
    guint clamps[2] = {0};
    FOR_EACH (const LayerPair, pair, diff->alignment.pairs) {
        if (pair->a && pair->b)
            continue;
        const Layer *layer = pair->b ? pair->b : pair->a;
        OpKind kind = op_kind(layer_op(layer).text);
        if (kind != OP_CONVERSION && kind != OP_CLAMP)
            continue;
        sides[pair->b != NULL].layers++;
        sides[pair->b != NULL].cost += layer_cost(layer, diff->measure);
        clamps[pair->b != NULL] += kind == OP_CLAMP;
    }
    bool added = sides[1].layers > sides[0].layers;
    guint count = sides[added].layers - sides[!added].layers;
    // Clamps count only beside a conversion, which shows that quantizing brought them.
    if (!count || clamps[added] == sides[added].layers || added != (ratio > 1))
        return (Culprit){0};
    double share = sides[added].cost / diff->tree->root->sides[added].cost;
    Label cost = known(share) ? label_printf(", %s of layer %s", format_percent(share).text,
                                             diff->measure == MEASURE_CYCLES ? "cycles" : "time")
                              : (Label){""};
    char *message = g_strdup_printf(
        "%s %s%s",
        format_noun(count, clamps[added] ? "conversion and clamping layer" : "conversion layer")
            .text,
        added ? "added" : "removed", cost.text);
    // Where the layers' total does not mirror the time, this is the change that would.
    double change = mirrors(diff, ratio) ? node_change(diff->tree->root)
                                         : diff->tree->root->sides[0].cost * (ratio - 1);
    return (Culprit){message, (sides[1].cost - sides[0].cost) / change};
}

char *culprit_list_grown(const LayerDiff *diff) {
    enum { MOST_NAMED = 3 };
    static const double LEAST_SHARE = 0.05;
    const CostNode *node = diff->tree->root;
    while (node->children && node->children->len == 1)
        node = node->children->pdata[0];
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0, named = 0; node->children && i < node->children->len && named < MOST_NAMED;
         i++) {
        const CostNode *block = node->children->pdata[i];
        if (node_change(block) > 0 && node_change(block) >= LEAST_SHARE * fabs(node_change(node)))
            g_string_append_printf(text, "%s%s +%s%s", named++ ? ", " : "", block->name,
                                   format_cost(node_change(block), diff->measure).text,
                                   diff->measure == MEASURE_CYCLES ? " cycles" : "");
    }
    return text->len ? g_strdup(text->str) : NULL;
}
