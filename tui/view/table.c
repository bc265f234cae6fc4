#include "tui/view/table.h"

static Row *row_new(void) {
    Row *row = g_new(Row, 1);
    *row = (Row){line_list_new(), NO_INDEX, false};
    return row;
}

static void row_free(Row *row) {
    g_ptr_array_unref(row->cells);
    g_free(row);
}

static void node_clear(gpointer node) {
    g_clear_pointer(&((Node *)node)->row, row_free);
}

static GArray *node_list_new(guint expected) {
    GArray *nodes = g_array_sized_new(FALSE, FALSE, sizeof(Node), expected);
    g_array_set_clear_func(nodes, node_clear);
    return nodes;
}

Table *table_new(const Column *columns, guint count) {
    Table *table = g_new(Table, 1);
    *table = (Table){line_new(), ARRAY_OF(Column), node_list_new(0),
                     .strings = g_string_chunk_new(256), .scratch = row_new()};
    g_array_append_vals(table->columns, columns, count);
    return table;
}

void table_free(Table *table) {
    if (table->free_data)
        table->free_data(table->data);
    line_free(table->title);
    g_array_unref(table->columns);
    g_array_unref(table->nodes);
    g_string_chunk_free(table->strings);
    row_free(table->scratch);
    g_free(table);
}

GPtrArray *table_list_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)table_free);
}

void table_set_column_title(Table *table, guint column, const char *title) {
    table_column(table, column)->title = g_string_chunk_insert(table->strings, title);
}

void table_expect(Table *table, guint rows) {
    g_assert(!table->nodes->len);
    g_array_unref(table->nodes);
    table->nodes = node_list_new(rows);
}

void table_add(Table *table, Node node) {
    table->is_tree |= node.depth > table->has_headings;
    g_array_append_val(table->nodes, node);
}

Node *table_add_many(Table *table, guint count) {
    guint first = table->nodes->len;
    g_array_set_size(table->nodes, first + count);
    return count ? table_node(table, first) : NULL;
}

Row *table_add_row(Table *table, Node node) {
    node.row = row_new();
    table_add(table, node);
    return node.row;
}

Line *table_add_span(Table *table, Node node, guint column) {
    Row *row = table_add_row(table, node);
    row->span = column;
    return cell(row, column);
}

Line *table_add_unbroken(Table *table, guint8 depth, guint column) {
    Line *line = table_add_span(table, (Node){.depth = depth}, column);
    ARRAY_LAST(table->nodes, Node)->row->unbroken = true;
    return line;
}

void table_drop_empty_heading(Table *table) {
    if (table->nodes->len && ARRAY_LAST(table->nodes, Node)->depth == 0)
        g_array_set_size(table->nodes, table->nodes->len - 1);
}

const Row *table_row(const Table *table, guint index) {
    const Node *node = table_node(table, index);
    if (node->row)
        return node->row;
    FOR_EACH_PTR (Line, line, table->scratch->cells)
        line_clear(line);
    table->scratch->span = NO_INDEX;
    table->format(table, node, table->scratch);
    return table->scratch;
}

bool table_has_children(const Table *table, guint index) {
    return index + 1 < table->nodes->len &&
           table_node(table, index + 1)->depth > table_node(table, index)->depth;
}

GArray *table_unfolded(const Table *table) {
    GArray *indices = g_array_sized_new(FALSE, FALSE, sizeof(guint), table->nodes->len);
    g_array_set_size(indices, table->nodes->len);
    guint deepest = G_MAXUINT, count = 0;
    for (guint i = 0; i < table->nodes->len; i++) {
        const Node *node = table_node(table, i);
        if (node->depth > deepest)
            continue;
        deepest = node->folded ? node->depth : G_MAXUINT;
        g_array_index(indices, guint, count++) = i;
    }
    return g_array_set_size(indices, count);
}

Line *cell(Row *row, guint column) {
    while (row->cells->len <= column)
        line_list_add(row->cells);
    return row->cells->pdata[column];
}

void put(Row *row, guint column, Role role, const char *text) {
    line_add(cell(row, column), role, text);
}

const Line *row_cell(const Row *row, guint column) {
    const Line *line = column < row->cells->len ? row->cells->pdata[column] : NULL;
    return line && line->width ? line : NULL;
}

Table *notes_new(void) {
    return table_new(NULL, 0);
}

Line *note(Table *notes, guint8 depth) {
    return table_add_span(notes, (Node){.depth = depth}, 0);
}
