#include "core/layers/op.h"

enum { LONGEST_OP = 28 };

static Label op_label(const char *text, size_t length) {
    Label label = {""};
    const char *end = NULL;
    g_utf8_validate_len(text, MIN(length, LONGEST_OP), &end);
    memcpy(label.text, text, (size_t)(end - text));
    return label;
}

// The service cuts a name at a "_" to make a type, and may drop the folders: "self_attn" gives
// "self".
static bool is_piece_of_name(const char *type, const char *name) {
    size_t length = strlen(type);
    if (!length || strchr(type, '/'))
        return true;
    if (strcspn(name, "_") == length && strncmp(name, type, length) == 0)
        return true;
    const char *at = g_ascii_islower(*type) ? strstr(name, type) : NULL;
    return at && at[length] == '_' && at > name && strchr("/._", at[-1]);
}

// QNN names a transpose after the tensor and the order of its axes: "image_0231".
static bool ends_in_permutation(const char *name) {
    const char *digits = strrchr(name, '_');
    size_t length = digits ? strlen(++digits) : 0;
    for (size_t axis = 0; axis < length; axis++)
        if (!strchr(digits, (int)('0' + axis)))
            return false;
    return length >= 3 && length <= 6 && *digits == '0';
}

// The last word that starts with a capital, as in "_enc_0_attn_Softmax_1" and "node_Conv_12".
// Without one, the first word.
static Label op_in(const char *name) {
    const char *found = NULL;
    name = text_or(text_after(name, "node_"), name);
    name += strspn(name, "_");
    for (const char *word = name; *word; word += strspn(word, "_.")) {
        size_t length = strcspn(word, "_.");
        // What follows "_output_0" describes the tensor, not the op.
        if (found && text_after(word, "output_"))
            break;
        found = g_ascii_isupper(*word) ? word : found;
        word += length;
    }
    found = text_or(found, name);
    return op_label(found, strcspn(found, "_."));
}

Label layer_op(const Layer *layer) {
    const char *name = layer->name;
    if (!is_piece_of_name(layer->type, name))
        return op_label(layer->type, strlen(layer->type));
    if (strstr(name, "_converted_"))
        return (Label){"Convert"};
    if (ends_in_permutation(name))
        return (Label){"Transpose"};
    const char *slash = strrchr(name, '/');
    return op_in(slash ? slash + 1 : name);
}

OpKind op_kind(const char *op) {
    if (strcasestr(op, "quantize") || text_after(op, "convert") || text_same(op, "cast"))
        return OP_CONVERSION;
    if (strcasestr(op, "conv") || strcasestr(op, "matmul") || text_after(op, "gemm") ||
        text_after(op, "fully") || text_after(op, "linear") || text_after(op, "einsum") ||
        text_after(op, "dense"))
        return OP_HEAVY;
    if (text_after(op, "clip") || text_after(op, "clamp") || text_same(op, "minimum") ||
        text_same(op, "maximum") || strcasestr(op, "_to_1") || text_after(op, "ReluMinMax"))
        return OP_CLAMP;
    return text_same(op, "transpose") ? OP_TRANSPOSE : OP_OTHER;
}
