#include "core/base/numbers.h"
#include "tui/view/picture.h"
#include "tui/view/report.h"

enum { NAME, OP, UNIT, COST, SHARE, BAR };
enum { NODE_BLOCK, NODE_MEMBER, NODE_GROUP };
enum { BAR_WIDTH = 10, DEEPEST_PATH = 4 };

static const Column COLUMNS[] = {
    {"Layer", .least = 26, .cut = CUT_MIDDLE},
    {"Op", .least = 16, .spare = 1},
    {"Unit", .spare = 2},
    {"Time", .right = true},
    {"Share", .right = true},
    {.spare = 3, .ends_cursor = true},
};

typedef struct {
    char *name;
    GPtrArray *blocks;
    guint layers;
    double cost;
    double other_cost; // of its layers that have only the other measure
} Group;

typedef struct {
    LayerList list;
    Measure measure;
    GArray *blocks, *groups;
    double total, largest;
} Layers;

Label format_cost(double cost, Measure measure) {
    return measure == MEASURE_CYCLES ? format_magnitude(cost) : format_time((Quantity){cost, 0});
}

Label format_layer_cost(const Layer *layer) {
    if (layer->time > 0 || !(layer->cycles > 0))
        return format_cost(layer->time, MEASURE_TIME);
    return label_printf("%s cycles", format_cost(layer->cycles, MEASURE_CYCLES).text);
}

static const Layer *last_layer(const Block *block) {
    return &block->first[block->count - 1];
}

static void put_cost(Row *row, const Layers *layers, double cost) {
    if (layers->measure == MEASURE_NONE)
        return;
    put(row, COST, ROLE_PLAIN, format_cost(cost, layers->measure).text);
    put(row, SHARE, ROLE_PLAIN, format_percent(cost / layers->total).text);
    add_bar(cell(row, BAR), ROLE_BAR, cost / layers->largest, BAR_WIDTH);
}

static void put_group_cost(Row *row, const Layers *layers, const Group *group) {
    if (group->cost > 0 || group->other_cost == 0)
        put_cost(row, layers, group->cost);
    if (group->other_cost == 0)
        return;
    Layer other = {0};
    *(layers->measure == MEASURE_CYCLES ? &other.time : &other.cycles) = group->other_cost;
    line_addf(cell(row, COST), ROLE_WARNING, "%s%s", group->cost > 0 ? " + " : "",
              format_layer_cost(&other).text);
}

static void put_layer(Row *row, const Layer *layer, Role role, const char *ops) {
    put(row, NAME, role, layer->name);
    put(row, OP, role, ops);
    put(row, UNIT, text_same(layer->unit, "NPU") ? role : ROLE_WARNING, layer->unit);
}

static void format_node(const Table *table, const Node *node, Row *row) {
    const Layers *layers = table->data;
    if (node->kind == NODE_GROUP) {
        const Group *group = node->item;
        put(row, NAME, ROLE_HEADER, group->name);
        put(row, OP, ROLE_DIM, format_noun(group->layers, "layer").text);
        put_group_cost(row, layers, group);
    } else if (node->kind == NODE_MEMBER) {
        put_layer(row, node->item, ROLE_DIM, layer_op(node->item).text);
    } else {
        const Block *block = node->item;
        put_layer(row, block->first, ROLE_PLAIN, block_ops(block).text);
        put(row, OP, ROLE_DIM, block->count > 1 ? ", likely fused" : NULL);
        if (layer_unmeasured(last_layer(block), layers->measure))
            put(row, COST, ROLE_WARNING, format_layer_cost(last_layer(block)).text);
        else
            put_cost(row, layers, block->cost);
    }
}

static bool block_holds(const Block *block, const char *word) {
    for (const Layer *layer = block->first; layer <= last_layer(block); layer++)
        if (strcasestr(text_or(layer->name, ""), word) ||
            strcasestr(text_or(layer->type, ""), word) || text_same(layer->unit, word))
            return true;
    return false;
}

static bool block_matches(const Block *block, char *const *words) {
    while (*words && block_holds(block, *words))
        words++;
    return !*words;
}

// A cost in the other measure is that of a layer off the NPU, which deserves to be seen first.
static double rank(const Block *block, Measure measure) {
    return layer_unmeasured(last_layer(block), measure) ? (double)INFINITY : block->cost;
}

static gint compare_blocks(gconstpointer left, gconstpointer right, gpointer data) {
    const Layers *layers = data;
    const Block *a = *(Block *const *)(layers->list.reversed ? right : left);
    const Block *b = *(Block *const *)(layers->list.reversed ? left : right);
    if (layers->list.order == BY_COST)
        return compare_doubles(rank(b, layers->measure), rank(a, layers->measure));
    return layers->list.order == BY_NAME ? text_compare_natural(a->first->name, b->first->name)
                                         : (a > b) - (a < b);
}

static gint costliest_first(gconstpointer left, gconstpointer right) {
    const Group *a = left, *b = right;
    int order = compare_doubles(b->other_cost, a->other_cost);
    return order ? order : compare_doubles(b->cost, a->cost);
}

static char *group_name(const Block *block, LayerGrouping grouping, int depth) {
    if (grouping != BY_PATH)
        return g_strdup(grouping == BY_OP ? block_ops(block).text
                                          : text_or(block->first->unit, "not known"));
    const char *name = text_or(block->first->name, ""), *end = name, *slash = NULL;
    for (; depth > 0 && *end && (slash = strchr(end + 1, '/')); depth--)
        end = slash;
    return end > name ? g_strndup(name, (size_t)(end - name)) : g_strdup("no path");
}

static void group_clear(gpointer data) {
    Group *group = data;
    g_free(group->name);
    g_ptr_array_unref(group->blocks);
}

// Returns how many blocks the largest group has.
static guint find_groups(Layers *layers, const GPtrArray *blocks, int depth) {
    g_autoptr(GHashTable) places = key_map_new(NULL);
    guint largest = 0;
    g_array_set_size(layers->groups, 0);
    FOR_EACH_PTR (Block, block, blocks) {
        g_autofree char *name = group_name(block, layers->list.grouping, depth);
        Group *group = key_map_element(places, layers->groups, key_add_text(KEY_START, name));
        if (!group->name)
            *group = (Group){g_steal_pointer(&name), g_ptr_array_new()};
        g_ptr_array_add(group->blocks, block);
        group->layers += block->count;
        group->cost += block->cost;
        if (layer_unmeasured(last_layer(block), layers->measure))
            group->other_cost +=
                layer_cost(last_layer(block),
                           layers->measure == MEASURE_CYCLES ? MEASURE_TIME : MEASURE_CYCLES);
        largest = MAX(largest, group->blocks->len);
    }
    return largest;
}

static void add_blocks(Table *table, const GPtrArray *blocks, guint8 depth) {
    Layers *layers = table->data;
    FOR_EACH_PTR (const Block, block, blocks) {
        layers->largest = MAX(layers->largest, block->cost);
        table_add(table, (Node){block, key_add_text(KEY_START, block->first->name), NODE_BLOCK,
                                depth, true});
        for (guint i = 0; block->count > 1 && i < block->count; i++)
            table_add(table, (Node){&block->first[i], 0, NODE_MEMBER, (guint8)(depth + 1)});
    }
}

static void add_groups(Table *table, const GPtrArray *blocks) {
    Layers *layers = table->data;
    // Paths are cut at the first depth that splits the model.
    int depth = 1;
    while (find_groups(layers, blocks, depth) * 3 > blocks->len * 2 &&
           layers->list.grouping == BY_PATH && depth < DEEPEST_PATH)
        depth++;
    g_array_sort(layers->groups, costliest_first);
    FOR_EACH (const Group, group, layers->groups) {
        layers->largest = MAX(layers->largest, group->cost);
        table_add(table,
                  (Node){group, key_add_folded(KEY_START + 1, group->name), NODE_GROUP, 0, true});
        add_blocks(table, group->blocks, 1);
    }
}

static void layers_free(gpointer data) {
    Layers *layers = data;
    g_array_unref(layers->blocks);
    g_array_unref(layers->groups);
    g_free(layers);
}

static void describe(Table *table, const Layers *layers, guint count) {
    static const char *const GROUPINGS[] = {NULL, "by op", "by unit", "by path"};
    static const char *const ORDERS[] = {"hottest first", "in model order", "by name"};
    line_addf(table->title, ROLE_TITLE, "Layers · %s", format_count(count).text);
    if (layers->measure == MEASURE_CYCLES) {
        line_add_item(table->title, ROLE_DIM, "in cycles, for want of times");
        table_set_column_title(table, COST, "Cycles");
    }
    line_add_item(table->title, ROLE_DIM, GROUPINGS[layers->list.grouping]);
    line_add_item(table->title, ROLE_DIM,
                  layers->measure == MEASURE_NONE ? "no costs" : ORDERS[layers->list.order]);
    line_add(table->title, ROLE_DIM, layers->list.reversed ? ", reversed" : NULL);
}

Table *layers_view(const Report *report, LayerList list, const char *search) {
    Table *table = TABLE_NEW(COLUMNS);
    Measure measure = layers_measure(report->layers);
    Layers *layers = table->data = g_new(Layers, 1);
    *layers = (Layers){list, measure, layers_fuse(report->layers, measure), ARRAY_OF(Group)};
    g_array_set_clear_func(layers->groups, group_clear);
    table->free_data = layers_free;
    table->format = format_node;
    describe(table, layers, report->layers->len);

    g_auto(GStrv) words = g_strsplit(search, " ", -1);
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    FOR_EACH (Block, block, layers->blocks) {
        layers->total += block->cost;
        if (block_matches(block, words))
            g_ptr_array_add(shown, block);
    }
    g_ptr_array_sort_with_data(shown, compare_blocks, layers);
    if (list.grouping == BY_LAYER)
        add_blocks(table, shown, 0);
    else
        add_groups(table, shown);
    return table;
}
