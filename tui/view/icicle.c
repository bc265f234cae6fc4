// Pictures of layers: the icicle chart, and the strip that shows where they ran.
#include "core/base/numbers.h"
#include "tui/view/layers.h"

typedef struct {
    const CostTree *tree;
    const CostNode *selected;
    Table *notes;
    int height;
} Icicle;

static void add_block(const Icicle *icicle, Line *line, const CostNode *node, int width) {
    const CostTree *tree = icicle->tree;
    Role role = tree->is_diff ? change_role(tree, node) : ROLE_BAR;
    role = node == icicle->selected ? ROLE_CURSOR : role;
    Label figure = tree->is_diff ? format_cost_change(node_change(node), tree->measure)
                                 : format_percent(node_share(tree, node, 1));
    g_autoptr(Line) label = line_new();
    line_add(label, role, node->name);
    if (label->width + 2 + (int)strlen(figure.text) <= width && *figure.text &&
        change_role(tree, node) != ROLE_DIM)
        line_addf(label, role, " %s", figure.text);
    int end = line->width + width;
    line_add(line, role, "▌");
    if (width > 3)
        line_append_cut(line, label, width - 1, CUT_END);
    line_repeat(line, role, " ", MIN(end - line->width, 1));
    line_repeat(line, role, "─", end - line->width);
}

static gint heaviest_first(gconstpointer a, gconstpointer b) {
    return compare_doubles(node_weight(*(CostNode *const *)b), node_weight(*(CostNode *const *)a));
}

static void add_level(const Icicle *icicle, const CostNode *node, int level, int start, int width) {
    double total = node->spread.weight;
    // What is narrower than a cell is left blank at the right.
    if (level == icicle->height || total <= 0 || node->spread.heaviest * width < total)
        return;
    g_autoptr(GPtrArray) wide = g_ptr_array_new();
    for (guint i = 0; i < node->children->len; i++) {
        CostNode *child = nodes_at(node->children, i, false);
        if (node_weight(child) * width >= total)
            g_ptr_array_add(wide, child);
    }
    g_ptr_array_sort(wide, heaviest_first);
    double used = 0;
    FOR_EACH_PTR (const CostNode, child, wide) {
        int left = start + (int)lround(used / total * width);
        used += node_weight(child);
        int right = start + (int)lround(used / total * width);
        while ((int)icicle->notes->nodes->len <= level)
            table_add_unbroken(icicle->notes, 0, 0);
        Line *line = cell(table_node(icicle->notes, (guint)level)->row, 0);
        line_pad_to(line, left);
        add_block(icicle, line, child, right - left);
        add_level(icicle, child, level + 1, left, right - left);
    }
}

Table *icicle_view(const CostTree *tree, const CostNode *node, const CostNode *selected, int width,
                   int height) {
    Icicle icicle = {tree, selected, notes_new(), height};
    add_level(&icicle, node, 0, 0, width);
    return icicle.notes;
}

void add_placement_strip(Table *notes, const Report *report, int width) {
    static const char KEY[] = "  (C is CPU, G is GPU)";
    int cells = MIN(width - (int)strlen(KEY), (int)MIN(report->details->layers->len, G_MAXINT));
    if (!report->placement.on[UNIT_NPU] || !placement_off_npu(report->placement) || cells < 1)
        return;
    g_autofree char *marks = g_new0(char, (size_t)cells);
    for (guint i = 0; i < report->details->layers->len; i++) {
        const Layer *layer = &g_array_index(report->details->layers, Layer, i);
        if (layer_is_off_npu(layer))
            marks[(guint64)i * (guint64)cells / report->details->layers->len] =
                layer->unit == UNIT_NAMES[UNIT_GPU] ? 'G' : 'C';
    }
    Line *line = table_add_unbroken(notes, 0, 0);
    for (int i = 0; i < cells; i++)
        line_add(line, marks[i] ? ROLE_WARNING : ROLE_BORDER,
                 marks[i] ? (char[]){marks[i], '\0'} : "─");
    line_add(line, ROLE_DIM, KEY);
}
