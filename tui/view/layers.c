#include "tui/view/layers.h"

#include "core/layers/finding.h"
#include "tui/view/picture.h"
#include "tui/view/words.h"

enum { NAME, WHAT, BEFORE, COST, CHANGE, SHARE, BAR };
enum { BAR_WIDTH = 10, DEEPEST_ROW = 24, MOST_PREVIEWED = 3 };

static const Column COLUMNS[] = {
    {"Layer", .least = 26, .cut = CUT_MIDDLE},
    {.spare = 2},
    {"A", .right = true, .spare = 1},
    {"Time", .right = true},
    {"Change", .right = true},
    {"Share", .right = true},
    {.spare = 3, .ends_cursor = true},
};

typedef struct {
    LayerList list;
    double largest; // cost or change, for the bars
} Layers;

Label format_cost_change(double change, Measure measure) {
    return change != 0 ? label_printf("%s%s", change > 0 ? "+" : "−",
                                      format_cost(fabs(change), measure).text)
                       : (Label){""};
}

Label format_layer_cost(const Layer *layer) {
    if (layer->time > 0 || !(layer->cycles > 0))
        return format_cost(layer->time, MEASURE_TIME);
    return label_printf("%s cycles", format_cost(layer->cycles, MEASURE_CYCLES).text);
}

// Between runs of one model, 19 layers in 20 move by less than 8%.
Role change_role(const CostTree *tree, const CostNode *node) {
    static const double NOISE = 0.08, LEAST_SHARE = 0.002;
    double change = node_change(node),
           unmeasured = node->sides[1].unmeasured_time - node->sides[0].unmeasured_time;
    if (unmeasured != 0 && node->sides[0].off_npu != node->sides[1].off_npu)
        return unmeasured > 0 ? ROLE_SLOWER : ROLE_FASTER;
    if (fabs(change) <= NOISE * node->sides[0].cost ||
        fabs(change) < LEAST_SHARE * tree->root->sides[1].cost)
        return ROLE_DIM;
    return change > 0 ? ROLE_SLOWER : ROLE_FASTER;
}

static void put_cost(Line *line, const Tally *side, Measure measure) {
    if (!side->layers)
        line_add(line, ROLE_DIM, "–");
    else if (measure != MEASURE_NONE && (side->cost > 0 || side->unmeasured_time == 0))
        line_add(line, side->cost > 0 ? ROLE_PLAIN : ROLE_DIM,
                 format_cost(side->cost, measure).text);
    if (side->unmeasured_time > 0)
        line_addf(line, ROLE_WARNING, "%s%s", line->width ? " + " : "",
                  format_cost(side->unmeasured_time, MEASURE_TIME).text);
}

static void put_layer(Row *row, const LayerList *list, const CostNode *node, bool whole_name) {
    const Layer *layer = node_layer(node), *worker = node_worker(list->tree, node),
                *before = node->layer.a;
    g_assert(layer);
    bool takes_name = worker && list->tree->grouping == GROUP_FLAT;
    put(row, NAME, ROLE_PLAIN, whole_name ? (takes_name ? worker : layer)->name : node->name);
    put(row, WHAT, ROLE_DIM, fused_ops(&(Fused){layer, layer, worker ? worker : layer}).text);
    if (before && before->unit != layer->unit)
        line_add_item(
            cell(row, WHAT), ROLE_WARNING,
            label_printf("%.8s → %.8s", text_or(before->unit, "?"), text_or(layer->unit, "?"))
                .text);
    else if (layer_is_off_npu(layer))
        line_add_item(cell(row, WHAT), ROLE_WARNING, layer->unit);
}

static void put_group(Row *row, const LayerList *list, const CostNode *node) {
    const Tally *a = &node->sides[0], *b = &node->sides[1];
    const CostNode *first = node->children->pdata[0];
    const Layer *worker = first->children ? NULL : node_worker(list->tree, first);
    put(row, NAME, ROLE_HEADER, node->name);
    if (node->copies && !node_is_op(node))
        line_addf(cell(row, NAME), ROLE_DIM, " ×%u", node->copies);
    if (a->layers && b->layers && a->layers != b->layers)
        line_addf(cell(row, WHAT), ROLE_DIM, "%u → ", a->layers);
    if (worker && node->children->len == 1)
        put(row, WHAT, ROLE_DIM, fused_ops(&(Fused){worker, node_layer(first), worker}).text);
    else if (worker && node_is_op(node))
        line_addf(cell(row, WHAT), ROLE_DIM, "fused with %s", layer_op(worker).text);
    else
        put(row, WHAT, ROLE_DIM, format_noun(b->layers ? b->layers : a->layers, "layer").text);
    if (b->off_npu && list->tree->grouping != GROUP_UNIT)
        line_add_item(cell(row, WHAT), ROLE_WARNING,
                      label_printf("%u off the NPU", b->off_npu).text);
}

static void format_node(const Table *table, const Node *row_node, Row *row) {
    const Layers *layers = table->data;
    const CostTree *tree = layers->list.tree;
    const CostNode *node = row_node->item;
    if (node->children)
        put_group(row, &layers->list, node);
    else
        put_layer(row, &layers->list, node, row_node->kind);
    put_cost(cell(row, COST), &node->sides[1], tree->measure);
    Role role = tree->is_diff ? change_role(tree, node) : ROLE_BAR;
    if (tree->is_diff) {
        put_cost(cell(row, BEFORE), &node->sides[0], tree->measure);
        put(row, CHANGE, role, format_cost_change(node_change(node), tree->measure).text);
    } else if (node->sides[1].cost > 0) {
        put(row, SHARE, ROLE_PLAIN, format_percent(node_share(tree, node, 1)).text);
    }
    add_bar(cell(row, BAR), role, fabs(node_change(node)) / layers->largest, BAR_WIDTH);
}

// No two nodes of a list start at one position, so each can be put straight in its place.
static GPtrArray *in_model_order(const GPtrArray *nodes) {
    guint first = G_MAXUINT, last = 0;
    g_autofree guint *positions = g_new(guint, nodes->len);
    for (guint i = 0; i < nodes->len; i++) {
        positions[i] = nodes_at(nodes, i, false)->position;
        first = MIN(first, positions[i]);
        last = MAX(last, positions[i]);
    }
    g_autofree gpointer *places = g_new0(gpointer, last - first + 1);
    for (guint i = 0; i < nodes->len; i++)
        places[positions[i] - first] = nodes->pdata[i];
    GPtrArray *ordered = g_ptr_array_sized_new(nodes->len);
    for (guint i = 0; i <= last - first; i++)
        if (places[i])
            g_ptr_array_add(ordered, places[i]);
    return ordered;
}

// All at once and without a look at any, since there may be hundreds of thousands.
static void add_layers(Table *table, const GPtrArray *nodes, guint count, bool reversed) {
    Node *rows = table_add_many(table, count);
    for (guint i = 0; i < count; i++) {
        gpointer node = nodes->pdata[reversed ? nodes->len - 1 - i : i];
        rows[i] = (Node){node, GPOINTER_TO_SIZE(node), .kind = true};
    }
}

static void find_matches(Layers *layers, const CostNode *group, const bool *matches,
                         GPtrArray *found) {
    for (guint i = 0; i < group->children->len; i++) {
        CostNode *node = nodes_at(group->children, i, false);
        if (node->children) {
            find_matches(layers, node, matches, found);
        } else if (matches[node->position]) {
            layers->largest = MAX(layers->largest, fabs(node_change(node)));
            g_ptr_array_add(found, node);
        }
    }
}

static void add_matches(Table *table, const CostNode *group, const bool *matches) {
    g_autoptr(GPtrArray) found = g_ptr_array_sized_new(group->children->len);
    find_matches(table->data, group, matches, found);
    add_layers(table, found, found->len, false);
}

// A block is open at first if it holds a good part of the cost or of the change.
static bool is_open(const Layers *layers, const CostNode *node) {
    static const double LEAST_SHARE = 0.4;
    const CostTree *tree = layers->list.tree;
    const CostNode *first = node->children->pdata[0];
    if (tree->grouping != GROUP_TREE)
        return tree->grouping == GROUP_UNIT && first->children && node->sides[1].off_npu;
    return !node_is_op(node) &&
           node->sides[1].layers + node->sides[0].layers > 1U + tree->is_diff &&
           (fabs(node_change(node)) >= LEAST_SHARE * layers->largest ||
            node->sides[1].off_npu != node->sides[0].off_npu) &&
           (!tree->is_diff || change_role(tree, node) != ROLE_DIM);
}

static void add_children(Table *table, const CostNode *node, guint8 depth);

static void add_child(Table *table, const CostNode *child, bool whole_name, guint8 depth) {
    Layers *layers = table->data;
    table_add(table, (Node){child, GPOINTER_TO_SIZE(child), whole_name, depth});
    if (!child->children || depth >= DEEPEST_ROW)
        return;
    bool opens = layers->list.is_unfolded || is_open(layers, child);
    ARRAY_LAST(table->nodes, Node)->folded = !opens;
    if (opens || layers->list.is_nested)
        add_children(table, child, depth + 1);
}

static void add_children(Table *table, const CostNode *node, guint8 depth) {
    Layers *layers = table->data;
    const LayerList *list = &layers->list;
    layers->largest = MAX(layers->largest, node->spread.largest_change);
    g_autoptr(GPtrArray) sorted =
        list->in_model_order ? in_model_order(node->children) : g_ptr_array_ref(node->children);
    guint limit = depth && !list->is_nested ? MOST_PREVIEWED : list->limit;
    guint shown = limit && sorted->len > limit + 1 ? limit : sorted->len;
    // Layers of one op from several blocks are told apart by their paths.
    bool whole_names = list->tree->grouping != GROUP_TREE || (node->copies && node_is_op(node));
    if (!depth && whole_names && !node->spread.has_groups)
        add_layers(table, sorted, shown, list->reversed);
    else
        for (guint i = 0; i < shown; i++)
            add_child(table, nodes_at(sorted, i, list->reversed), whole_names, depth);
    if (list->is_nested)
        add_left_out(table, depth, sorted->len - shown);
    else if (shown < sorted->len)
        line_addf(table_add_span(table, (Node){.depth = depth}, NAME), ROLE_DIM, "  … %s more",
                  format_count(sorted->len - shown).text);
}

static void describe(Table *table, const LayerList *list) {
    static const char *const GROUPINGS[GROUPING_COUNT] = {"by block", "by op", "by unit",
                                                          "one by one"};
    const CostTree *tree = list->tree;
    line_addf(table->title, ROLE_TITLE, "Layers · %s",
              format_count(list->node->sides[1].layers).text);
    line_add_item(table->title, ROLE_DIM, GROUPINGS[tree->grouping]);
    line_add_item(table->title, ROLE_DIM, list->in_model_order ? "in model order" : NULL);
    line_add_item(table->title, ROLE_DIM, list->reversed ? "reversed" : NULL);
    line_add_item(table->title, ROLE_DIM, tree->measure == MEASURE_NONE ? "no costs" : NULL);
    if (tree->measure == MEASURE_CYCLES)
        table_set_column_title(table, COST, tree->is_diff ? "B, cycles" : "Cycles");
    else if (tree->is_diff)
        table_set_column_title(table, COST, "B");
}

Table *layers_view(LayerList list) {
    Table *table = TABLE_NEW(COLUMNS);
    table->data = g_memdup2(&(Layers){list}, sizeof(Layers));
    table->free_data = g_free;
    table->format = format_node;
    describe(table, &list);
    table_expect(table, list.node->children->len);
    g_auto(GStrv) words = list.search && *list.search ? g_strsplit(list.search, " ", -1) : NULL;
    g_autofree bool *matches = words ? cost_tree_search(list.tree, words) : NULL;
    if (matches)
        add_matches(table, list.node, matches);
    else
        add_children(table, list.node, 0);
    return table;
}

void add_findings(Table *notes, const Report *report, bool brief) {
    g_autoptr(GArray) findings = findings_of(report);
    FOR_EACH (const Finding, finding, findings) {
        Line *line = brief ? table_add_unbroken(notes, 0, 0) : note(notes, 0);
        line_add(line, ROLE_WARNING, "Finding: ");
        line_addf(line, ROLE_PLAIN, "%s.", finding->evidence);
        line_addf(line, ROLE_DIM, " %s", finding->advice);
    }
}

Table *headline_view(const Report *report) {
    Table *notes = notes_new();
    g_autofree char *title = configuration_title(&report->config);
    Line *line = note(notes, 0);
    line_addf(line, ROLE_TITLE, "%s  ", title);
    add_report_timing(line, report);
    add_findings(notes, report, false);
    return notes;
}
