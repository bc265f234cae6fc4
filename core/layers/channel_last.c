#include "core/layers/channel_last.h"

#include "core/layers/op.h"

static void add_name(GString *names, const char *name, size_t length) {
    g_string_append_printf(names, "%s%.*s", names->len ? "," : "", (int)length, name);
}

// QNN names a transpose after its tensor and the order of its axes, as in "image_0231". A name with
// a slash is that of a tensor inside the model.
static void add_transposed(GString *names, const Layer *layer, const char *orders) {
    const char *order = strrchr(layer->name, '_');
    if (order && order > layer->name && text_is_among(order + 1, orders) &&
        !strchr(layer->name, '/'))
        add_name(names, layer->name, (size_t)(order - layer->name));
}

static bool is_image(const Input *input) {
    guint commas = 0;
    for (const char *at = input->shape; *at; at++)
        commas += *at == ',';
    return commas == 3;
}

static void add_option(GString *text, const char *option, const char *names) {
    static const char PLAIN[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.,:/-";
    g_autofree char *quoted = names[strspn(names, PLAIN)] ? g_shell_quote(names) : NULL;
    if (*names)
        g_string_append_printf(text, " %s %s", option, text_or(quoted, names));
}

char *channel_last_advice(const Report *report) {
    g_autoptr(GString) inputs = g_string_new(NULL);
    g_autoptr(GString) outputs = g_string_new(NULL);
    bool is_inside = false;
    // Inputs come before the first heavy layer, and outputs after the last.
    FOR_EACH (const Layer, layer, report->details->layers) {
        if (op_kind(layer_op(layer).text) == OP_HEAVY) {
            is_inside = true;
            g_string_truncate(outputs, 0);
        }
        if (!is_inside)
            add_transposed(inputs, layer, "021 0231 02341");
        else
            add_transposed(outputs, layer, "021 0312 04123");
    }
    bool layers_name_inputs = inputs->len > 0;
    FOR_EACH (const Input, input, report->details->inputs)
        if (!layers_name_inputs && is_image(input))
            add_name(inputs, input->name, strlen(input->name));
    if (!inputs->len && !outputs->len)
        return g_strdup("For TFLite or QNN, compile with --force_channel_last_input NAMES and "
                        "--force_channel_last_output NAMES. The report does not name the tensors: "
                        "give yours, with commas between.");
    GString *text = g_string_new("For TFLite or QNN, compile with");
    add_option(text, "--force_channel_last_input", inputs->str);
    add_option(text, "--force_channel_last_output", outputs->str);
    return g_string_free(g_string_append(text, " and keep the channels last in your app."), FALSE);
}
