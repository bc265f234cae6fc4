#include "core/report/layers.h"

enum { LONGEST_OP = 28, LONGEST_OPS = 40 };

double layer_cost(const Layer *layer, Measure measure) {
    double cost = measure == MEASURE_TIME ? layer->time : layer->cycles;
    return measure != MEASURE_NONE && cost > 0 ? cost : 0;
}

bool layer_is_free(const Layer *layer) {
    return !(layer->time > 0 || layer->cycles > 0);
}

bool layer_unmeasured(const Layer *layer, Measure measure) {
    return !layer_is_free(layer) && layer_cost(layer, measure) == 0;
}

bool layers_measured_in(const GArray *layers, Measure measure) {
    guint covered = 0, missed = 0;
    FOR_EACH (const Layer, layer, layers) {
        covered += layer_cost(layer, measure) > 0;
        missed += layer_unmeasured(layer, measure);
    }
    return covered > 0 && covered >= missed;
}

Measure layers_measure(const GArray *layers) {
    if (layers_measured_in(layers, MEASURE_TIME))
        return MEASURE_TIME;
    return layers_measured_in(layers, MEASURE_CYCLES) ? MEASURE_CYCLES : MEASURE_NONE;
}

static Label op_label(const char *text, size_t length) {
    Label label = {""};
    const char *end = NULL;
    g_utf8_validate_len(text, MIN(length, LONGEST_OP), &end);
    memcpy(label.text, text, (size_t)(end - text));
    return label;
}

Label layer_op(const Layer *layer) {
    const char *name = layer->name, *type = layer->type;
    size_t cut = strcspn(name, "_");
    if (*type && (strlen(type) != cut || strncmp(name, type, cut) != 0))
        return op_label(type, strlen(type));
    if (strstr(name, "_converted_"))
        return op_label("Convert", strlen("Convert"));
    const char *slash = strrchr(name, '/');
    const char *op = slash ? slash + 1 : name;
    op = text_or(text_after(op, "node_"), op);
    op += strspn(op, "_");
    return op_label(op, strcspn(op, "_"));
}

GArray *layers_fuse(const GArray *layers, Measure measure) {
    GArray *blocks = ARRAY_OF(Block);
    const Layer *previous = NULL;
    FOR_EACH (const Layer, layer, layers) {
        bool joins = measure != MEASURE_NONE && previous && layer_is_free(previous) &&
                     text_same(previous->unit, layer->unit);
        if (!joins)
            ARRAY_ADD(blocks, Block, .first = layer);
        Block *block = ARRAY_LAST(blocks, Block);
        block->count++;
        block->cost = layer_cost(layer, measure);
        previous = layer;
    }
    return blocks;
}

void ops_append(Label *ops, const Layer *layer) {
    Label op = layer_op(layer);
    if (!*ops->text)
        *ops = op;
    else if (!text_ends_with(ops->text, op.text) && !g_str_has_suffix(ops->text, "…")) {
        bool fits = strlen(ops->text) + strlen(op.text) <= LONGEST_OPS;
        *ops = label_printf("%s + %s", ops->text, fits ? op.text : "…");
    }
}

Label block_ops(const Block *block) {
    Label ops = {""};
    for (guint i = 0; i < block->count; i++)
        ops_append(&ops, &block->first[i]);
    return ops;
}

const char *layers_infer_precision(const GArray *layers) {
    const char *precision = NULL;
    FOR_EACH (const Layer, layer, layers) {
        const char *type = strstr(layer->name, "FIXED_POINT_");
        if (type && text_after(type, "FIXED_POINT_16"))
            return "int16";
        if (type && text_after(type, "FIXED_POINT_8"))
            precision = "int8";
    }
    return precision;
}
