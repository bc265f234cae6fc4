#include "tui/view/pair_parts.h"
#include "tui/view/picture.h"
#include "tui/view/report.h"
#include "tui/view/words.h"

enum { NODE_TOTAL = LAYERS_KIND_COUNT };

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
    double share = fabs(b - a) / MAX(diff->a_total, diff->b_total);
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
    put(row, LABEL, ROLE_PLAIN, (change->first.b ? change->first.b : change->first.a)->name);
    if (change->count > 1)
        line_addf(cell(row, LABEL), ROLE_DIM, " +%u fused", change->count - 1);
    put_layer_side(cell(row, SIDE_A), diff, change->last.a, change->a,
                   moved ? ROLE_BEFORE : ROLE_DIM);
    put_layer_side(cell(row, SIDE_B), diff, change->last.b, change->b,
                   moved ? ROLE_AFTER : ROLE_DIM);
    put_change(row, diff, change->a, change->b, kind != LAYERS_STEADY);
}

static void put_total_side(Line *line, const LayerDiff *diff, guint count, double cost) {
    if (count)
        line_addf(line, ROLE_DIM, "×%u", count);
    if (count && known(cost) && diff->measure != MEASURE_NONE)
        line_add_item(line, ROLE_PLAIN, format_in_measure(cost, diff->measure).text);
}

void format_layer_node(const Table *table, const Node *node, Row *row) {
    const PairTable *context = table->data;
    if (node->kind == NODE_TOTAL) {
        const LayerTotal *total = node->item;
        put(row, LABEL, ROLE_PLAIN, total->name.text);
        put_total_side(cell(row, SIDE_A), context->layers, total->a_count, total->a);
        put_total_side(cell(row, SIDE_B), context->layers, total->b_count, total->b);
        put_change(row, context->layers, total->a, total->b,
                   MAX(total->a, total->b) >=
                       MIN(total->a, total->b) * (1 + context->pair->threshold));
    } else {
        put_layer(row, context->layers, node->item, node->kind);
    }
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

static void add_by_op(Table *table, const LayerDiff *diff) {
    enum { OPS_SHOWN = 6 };
    add_nodes(table, "Layers by op type", diff->by_op, NODE_TOTAL, OPS_SHOWN);
}

void add_layer_changes(Table *table) {
    const LayerDiff *diff = ((const PairTable *)table->data)->layers;
    for (LayerChangeKind kind = 0; kind < LAYERS_STEADY; kind++)
        add_nodes(table, KINDS[kind].title, diff->changes[kind], (guint8)kind, KINDS[kind].shown);
    if (!diff->alignment.sound)
        add_by_op(table, diff);
}

void add_layer_totals(Table *table) {
    const PairTable *context = table->data;
    const LayerDiff *diff = context->layers;
    if (diff->alignment.sound)
        add_by_op(table, diff);
    add_nodes(table, "Layers by unit", diff->by_unit, NODE_TOTAL, UNIT_COUNT);
    if (context->look.all)
        add_nodes(table, KINDS[LAYERS_STEADY].title, diff->changes[LAYERS_STEADY], LAYERS_STEADY,
                  0);
}
