#include "core/base/numbers.h"
#include "tui/view/layers.h"
#include "tui/view/pair_parts.h"
#include "tui/view/picture.h"
#include "tui/view/words.h"

enum { NODE_BLOCK = LAYERS_KIND_COUNT };

static const struct {
    const char *title;
    ChangeKind sign;
    guint shown; // the rest are under a fold
} KINDS[LAYERS_KIND_COUNT] = {
    [LAYERS_MOVED] = {"Layers that changed unit", CHANGE_CHANGED, 6},
    [LAYERS_CHANGED] = {"Layers that changed most", CHANGE_CHANGED, 6},
    [LAYERS_ADDED] = {"Layers added", CHANGE_ADDED, 3},
    [LAYERS_REMOVED] = {"Layers removed", CHANGE_REMOVED, 3},
    [LAYERS_STEADY] = {"Layers within noise", CHANGE_NONE, 0},
};

static Label format_in_measure(double cost, Measure measure) {
    return label_printf("%s%s", format_cost(cost, measure).text,
                        measure == MEASURE_CYCLES ? " cycles" : "");
}

static void put_change(Row *row, const LayerDiff *diff, double a, double b, bool matters) {
    if (diff->measure == MEASURE_NONE || !known(a + b) || a == b)
        return;
    Role role = !matters ? ROLE_DIM : b > a ? ROLE_SLOWER : ROLE_FASTER;
    // Against the whole model, so that the bars show who accounts for the change.
    double share =
        fabs(b - a) / MAX(diff->tree->root->sides[0].cost, diff->tree->root->sides[1].cost);
    put(row, CHANGE, role, format_change(b / a).text);
    add_bar(cell(row, BAR), role, share * 2, CHANGE_BAR_WIDTH);
}

static void put_layer_side(Line *line, const LayerDiff *diff, const Layer *layer, double cost,
                           Role unit_role) {
    if (!layer)
        return;
    line_add(line, unit_role, layer->unit);
    if (!known(cost))
        line_add_item(line, ROLE_PLAIN, format_layer_cost(layer).text);
    else if (diff->measure != MEASURE_NONE)
        line_add_item(line, ROLE_PLAIN, format_in_measure(cost, diff->measure).text);
}

static void put_layer(Row *row, const LayerDiff *diff, const LayerChange *change,
                      LayerChangeKind kind) {
    bool moved = kind == LAYERS_MOVED;
    put_sign(row, KINDS[kind].sign);
    put(row, LABEL, ROLE_PLAIN, (change->worker.b ? change->worker.b : change->worker.a)->name);
    if (change->count > 1)
        line_addf(cell(row, LABEL), ROLE_DIM, " +%u fused", change->count - 1);
    put_layer_side(cell(row, SIDE_A), diff, change->last.a, change->a,
                   moved ? ROLE_BEFORE : ROLE_DIM);
    put_layer_side(cell(row, SIDE_B), diff, change->last.b, change->b,
                   moved ? ROLE_AFTER : ROLE_DIM);
    put_change(row, diff, change->a, change->b, kind != LAYERS_STEADY);
}

static void put_block(Row *row, const LayerDiff *diff, const CostNode *block) {
    put(row, LABEL, ROLE_PLAIN, block->name);
    if (block->copies)
        line_addf(cell(row, LABEL), ROLE_DIM, " ×%u", block->copies);
    for (guint side = 0; side <= 1; side++)
        if (block->sides[side].layers)
            put(row, SIDE_A + side, ROLE_PLAIN,
                format_in_measure(block->sides[side].cost, diff->measure).text);
    put_change(row, diff, block->sides[0].cost, block->sides[1].cost, true);
}

void format_layer_node(const Table *table, const Node *node, Row *row) {
    const LayerDiff *diff = ((const PairTable *)table->data)->layers;
    if (node->kind == NODE_BLOCK)
        put_block(row, diff, node->item);
    else
        put_layer(row, diff, node->item, node->kind);
    settle_sides(table, row);
}

static void add_nodes(Table *table, const char *title, GArray *items, guint8 kind, guint shown) {
    if (!items->len)
        return;
    bool folds = !((const PairTable *)table->data)->look.all && items->len > shown + 1;
    add_heading(table, ROLE_HEADER, title, items->len, false);
    for (guint i = 0; i < items->len; i++) {
        if (folds && i == shown)
            line_addf(
                table_add_span(
                    table,
                    (Node){.key = key_add_text(KEY_START + 1, title), .depth = 1, .folded = true},
                    LABEL),
                ROLE_DIM, "%s more", format_count(items->len - shown).text);
        table_add(table,
                  (Node){items->data + (size_t)i * g_array_get_element_size(items), .kind = kind,
                         .depth = folds && i >= shown ? 2 : 1, .is_change = kind < LAYERS_STEADY});
    }
}

// Follows the blocks that hold a good part of the change down to their ops.
static void add_blocks(Table *table, const CostTree *tree, const CostNode *parent, guint8 depth) {
    enum { MOST_BLOCKS = 3, DEEPEST = 6 };
    static const double LEAST_SHARE = 0.15;
    for (guint i = 0; i < MIN(parent->children->len, MOST_BLOCKS); i++) {
        const CostNode *block = parent->children->pdata[i];
        if (change_role(tree, block) == ROLE_DIM ||
            block->sides[1].unmeasured_time != block->sides[0].unmeasured_time ||
            fabs(node_change(block)) < LEAST_SHARE * fabs(node_change(tree->root)))
            continue;
        table_add(table,
                  (Node){block, GPOINTER_TO_SIZE(block), NODE_BLOCK, depth, .is_change = true});
        if (!node_is_op(block) && depth < DEEPEST)
            add_blocks(table, tree, block, depth + 1);
    }
}

static double size_of_kind(const LayerDiff *diff, LayerChangeKind kind) {
    double size = kind == LAYERS_MOVED ? (double)INFINITY : 0;
    FOR_EACH (const LayerChange, change, diff->changes[kind])
        size += layer_change_size(change);
    return size;
}

static gint largest_kind_first(gconstpointer a, gconstpointer b, gpointer diff) {
    return compare_doubles(size_of_kind(diff, *(const LayerChangeKind *)b),
                           size_of_kind(diff, *(const LayerChangeKind *)a));
}

void add_layer_changes(Table *table) {
    const LayerDiff *diff = ((const PairTable *)table->data)->layers;
    LayerChangeKind kinds[] = {LAYERS_MOVED, LAYERS_CHANGED, LAYERS_ADDED, LAYERS_REMOVED};
    g_qsort_with_data(kinds, G_N_ELEMENTS(kinds), sizeof *kinds, largest_kind_first,
                      (gpointer)diff);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        add_nodes(table, KINDS[kinds[i]].title, diff->changes[kinds[i]], (guint8)kinds[i],
                  KINDS[kinds[i]].shown);
        if (kinds[i] != LAYERS_MOVED)
            continue;
        add_heading(table, ROLE_HEADER, "Blocks that changed most", 0, false);
        add_blocks(table, diff->tree, diff->tree->root, 1);
        table_drop_empty_heading(table);
    }
}

void add_steady_layers(Table *table) {
    const LayerDiff *diff = ((const PairTable *)table->data)->layers;
    add_nodes(table, KINDS[LAYERS_STEADY].title, diff->changes[LAYERS_STEADY], LAYERS_STEADY, 0);
}
