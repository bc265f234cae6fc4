#include "core/layers/tree.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"

const char *const GROUPING_NAMES[] = {"tree", "op", "unit", "flat"};

enum { NODES_IN_BLOCK = 1024, DEEPEST_PATH = 40 };

static CostNode *add_node(CostTree *tree, CostNode *parent) {
    guint index = tree->node_count++ % NODES_IN_BLOCK;
    if (!index)
        g_ptr_array_add(tree->blocks, g_new0(CostNode, NODES_IN_BLOCK));
    CostNode *node = (CostNode *)tree->blocks->pdata[tree->blocks->len - 1] + index;
    if (parent)
        g_ptr_array_add(parent->children, node);
    return node;
}

CostNode *cost_tree_add_group(CostTree *tree, CostNode *parent, const char *name, size_t length) {
    CostNode *group = add_node(tree, parent);
    *group = (CostNode){g_string_chunk_insert_len(tree->strings, name, (gssize)length),
                        .children = g_ptr_array_new(), .position = G_MAXUINT};
    return group;
}

void node_count_in(CostNode *group, const CostNode *member) {
    group->position = MIN(group->position, member->position);
    for (size_t side = 0; side < G_N_ELEMENTS(group->sides); side++) {
        group->sides[side].layers += member->sides[side].layers;
        group->sides[side].off_npu += member->sides[side].off_npu;
        group->sides[side].cost += member->sides[side].cost;
        group->sides[side].unmeasured_time += member->sides[side].unmeasured_time;
    }
}

// A time that cycles cannot count is that of layers off the NPU, which deserve to be seen first.
static gint weightiest_first(gconstpointer left, gconstpointer right) {
    const CostNode *a = *(CostNode *const *)left, *b = *(CostNode *const *)right;
    int order = compare_doubles(fabs(b->sides[1].unmeasured_time - b->sides[0].unmeasured_time),
                                fabs(a->sides[1].unmeasured_time - a->sides[0].unmeasured_time));
    order = order ? order : compare_doubles(fabs(node_change(b)), fabs(node_change(a)));
    return order ? order : compare_doubles(b->sides[1].cost, a->sides[1].cost);
}

void node_settle_children(CostNode *node) {
    Spread spread = {0};
    FOR_EACH_PTR (const CostNode, child, node->children)
        spread =
            (Spread){spread.weight + node_weight(child), MAX(spread.heaviest, node_weight(child)),
                     MAX(spread.largest_change, fabs(node_change(child))),
                     spread.has_groups || child->children};
    node->spread = spread;
    g_ptr_array_sort(node->children, weightiest_first);
}

static void sum_up(CostNode *node) {
    if (!node->children)
        return;
    FOR_EACH_PTR (CostNode, child, node->children) {
        sum_up(child);
        node_count_in(node, child);
    }
    node_settle_children(node);
}

typedef struct {
    CostTree *tree;
    GHashTable *groups; // a set of Slots
    char separator;     // of the parts of a path; 0 if the names have none
    guint position;
    CostNode *stretch; // the run of layers on one unit that is being read
    const char *unit;
} Builder;

// Finds a group by its parent and its name.
typedef struct {
    const CostNode *parent;
    const char *name;
    size_t length;
} Slot;

static guint hash_slot(gconstpointer data) {
    const Slot *slot = data;
    return (guint)key_add_bytes(GPOINTER_TO_SIZE(slot->parent), slot->name, slot->length);
}

static gboolean slots_equal(gconstpointer left, gconstpointer right) {
    const Slot *a = left, *b = right;
    return a->parent == b->parent && a->length == b->length &&
           memcmp(a->name, b->name, a->length) == 0;
}

static CostNode *find_group(Builder *builder, CostNode *parent, const char *name, size_t length) {
    Slot slot = {parent, name, length};
    CostNode *group = g_hash_table_lookup(builder->groups, &slot);
    if (!group) {
        group = cost_tree_add_group(builder->tree, parent, name, length);
        slot.name = group->name;
        g_hash_table_insert(builder->groups, g_memdup2(&slot, sizeof slot), group);
    }
    return group;
}

static CostNode *find_named(Builder *builder, CostNode *parent, const char *name) {
    return find_group(builder, parent, name, strlen(name));
}

// ONNX has "/encoder/layers.0/MatMul", PyTorch "encoder.layers.0.matmul", and older QNN
// "_encoder_layers_0_MatMul".
static char find_separator(const GArray *pairs) {
    guint slashes = 0, dots = 0, underscores = 0;
    FOR_EACH (const LayerPair, pair, pairs) {
        const char *name = (pair->b ? pair->b : pair->a)->name;
        slashes += *name && strchr(name + 1, '/');
        dots += strchr(name, '.') != NULL;
        underscores += *name == '_';
    }
    if (slashes * 4 >= pairs->len)
        return '/';
    if (dots * 2 >= pairs->len)
        return '.';
    return underscores * 2 >= pairs->len ? '_' : '\0';
}

// The end of the part that starts at `at`. But for slashes, a number belongs to the word before it.
static const char *end_of_part(const char *at, const char *end, char separator) {
    while ((at = memchr(at, separator, (size_t)(end - at))) && separator != '/' &&
           g_ascii_isdigit(at[1]))
        at++;
    return at;
}

// Returns the layer's block, and leaves `*name` at the last part of its path.
static CostNode *find_block(Builder *builder, const Layer *layer, const char **name) {
    CostNode *block = builder->tree->root;
    if (!builder->separator)
        return find_named(builder, block, layer_op(layer).text);
    // TFLite joins the names of the layers that it fused with ";".
    const char *end = *name + strcspn(*name, ";");
    for (guint depth = 0; depth < DEEPEST_PATH; depth++) {
        while (**name == builder->separator && *name + 1 < end)
            ++*name;
        const char *part_end = end_of_part(*name, end, builder->separator);
        if (!part_end || part_end + 1 == end)
            break;
        block = find_group(builder, block, *name, (size_t)(part_end - *name));
        *name = part_end;
    }
    return block;
}

// In one profile, a unit's layers are listed by the stretches in which they ran without a break.
static CostNode *find_stretch(Builder *builder, const Layer *layer) {
    const char *unit = text_or(layer->unit, "not known");
    CostNode *group = find_named(builder, builder->tree->root, unit);
    if (builder->tree->is_diff)
        return group;
    if (!text_same(unit, builder->unit)) {
        g_autofree char *name =
            g_strdup_printf("stretch %u, from %s", group->children->len + 1, layer->name);
        builder->stretch = cost_tree_add_group(builder->tree, group, name, strlen(name));
    }
    builder->unit = unit;
    return builder->stretch;
}

static CostNode *find_parent(Builder *builder, const Layer *layer, const char **name) {
    *name = layer->name;
    switch (builder->tree->grouping) {
    case GROUP_TREE:
        return find_block(builder, layer, name);
    case GROUP_OP:
        return find_named(builder, builder->tree->root, layer_op(layer).text);
    case GROUP_UNIT:
        return find_stretch(builder, layer);
    default:
        return builder->tree->root;
    }
}

static Tally tally_of(const Layer *layer, Measure measure) {
    if (!layer)
        return (Tally){0};
    return (Tally){1, layer_is_off_npu(layer), layer_cost(layer, measure),
                   layer_unmeasured(layer, measure) ? layer->time : 0};
}

static void add_leaf(Builder *builder, CostNode *parent, const char *name, LayerPair pair) {
    Measure measure = builder->tree->measure;
    *add_node(builder->tree, parent) =
        (CostNode){name,
                   {tally_of(pair.a, measure), tally_of(pair.b, measure)},
                   NULL,
                   pair,
                   builder->position++};
}

// Each layer counts in its own block, so two that align across blocks are listed apart.
static void add_pair(Builder *builder, LayerPair pair) {
    const Layer **first = builder->tree->first_layers;
    first[0] = pair.a && (!first[0] || pair.a < first[0]) ? pair.a : first[0];
    first[1] = first[1] ? first[1] : pair.b;
    const char *a_name = NULL, *b_name = NULL;
    CostNode *b_parent = pair.b ? find_parent(builder, pair.b, &b_name) : NULL;
    bool is_alike = pair.a && pair.b && pair.a->unit == pair.b->unit &&
                    g_str_equal(pair.a->name, pair.b->name) &&
                    g_str_equal(pair.a->type, pair.b->type);
    CostNode *a_parent = pair.a && !is_alike ? find_parent(builder, pair.a, &a_name) : NULL;
    bool is_apart = a_parent && a_parent != b_parent;
    if (is_apart)
        add_leaf(builder, a_parent, a_name, (LayerPair){pair.a, NULL});
    if (b_parent)
        add_leaf(builder, b_parent, b_name, (LayerPair){is_apart ? NULL : pair.a, pair.b});
}

CostTree *cost_tree_new(const GArray *pairs, Measure measure, Grouping grouping, bool is_diff) {
    CostTree *tree = g_new(CostTree, 1);
    *tree = (CostTree){NULL,
                       grouping,
                       measure,
                       is_diff,
                       .blocks = g_ptr_array_new_with_free_func(g_free),
                       .strings = g_string_chunk_new(4096)};
    tree->root = cost_tree_add_group(tree, NULL, "", 0);
    g_autoptr(GHashTable) groups = g_hash_table_new_full(hash_slot, slots_equal, g_free, NULL);
    Builder builder = {tree, groups, find_separator(pairs)};
    FOR_EACH (const LayerPair, pair, pairs)
        add_pair(&builder, *pair);
    sum_up(tree->root);
    return tree;
}

CostTree *cost_tree_of(const Report *report, Grouping grouping) {
    g_autoptr(GArray) pairs =
        g_array_sized_new(FALSE, FALSE, sizeof(LayerPair), report->details->layers->len);
    FOR_EACH (const Layer, layer, report->details->layers)
        ARRAY_ADD(pairs, LayerPair, NULL, layer);
    return cost_tree_new(pairs, layers_measure(report->details->layers, NULL), grouping, false);
}

void cost_tree_free(CostTree *tree) {
    for (guint i = 0; i < tree->node_count; i++)
        g_clear_pointer(
            &((CostNode *)tree->blocks->pdata[i / NODES_IN_BLOCK])[i % NODES_IN_BLOCK].children,
            g_ptr_array_unref);
    g_ptr_array_unref(tree->blocks);
    g_string_chunk_free(tree->strings);
    g_free(tree);
}

double node_share(const CostTree *tree, const CostNode *node, int side) {
    double total = tree->root->sides[side].cost;
    return total > 0 ? node->sides[side].cost / total : (double)NAN;
}

const Layer *node_worker(const CostTree *tree, const CostNode *node) {
    const Layer *layer = node_layer(node);
    if (!layer || layer_is_free(layer))
        return NULL;
    Fused fused = layer_fused(tree->first_layers[node->layer.b != NULL], layer);
    return fused.worker == layer ? NULL : fused.worker;
}

bool node_is_op(const CostNode *node) {
    const CostNode *first = node->children ? node->children->pdata[0] : NULL;
    return !first ||
           (!first->children && g_str_equal(node->name, layer_op(node_layer(first)).text));
}

static bool contains_from(const char *text, const char *word, char initial) {
    while ((text = strchr(text, initial)) && !text_after(text, word))
        text++;
    return text != NULL;
}

// In any letter case.
static bool contains(const char *text, const char *word) {
    return contains_from(text, word, *word) ||
           (g_ascii_isalpha(*word) && contains_from(text, word, (char)(*word ^ ('a' - 'A'))));
}

static bool layer_matches(const Layer *layer, char *const *words) {
    while (*words && (contains(layer->name, *words) || contains(layer->type, *words) ||
                      text_same(layer->unit, *words)))
        words++;
    return !*words;
}

typedef struct {
    char *const *words;
    bool *matches;
} LayerSearch;

// The end of the last block is zeroed, and so holds no layer.
static void search_block(gpointer block, gpointer data) {
    const LayerSearch *search = data;
    for (const CostNode *node = block; node < (CostNode *)block + NODES_IN_BLOCK; node++)
        if (!node->children && node_layer(node))
            search->matches[node->position] = layer_matches(node_layer(node), search->words);
}

// The blocks have the layers in the order in which they lie in memory.
bool *cost_tree_search(const CostTree *tree, char *const *words) {
    enum { BLOCKS_IN_SHARE = 16 };
    LayerSearch search = {words, g_new0(bool, tree->node_count)};
    parallel_for_each(tree->blocks, BLOCKS_IN_SHARE, search_block, &search);
    return search.matches;
}
