#include "core/job/configuration.h"

#include "core/read/naming.h"
#include "core/report/device.h"
#include "core/report/path_name.h"

static bool refines(const Report *general, const Report *specific) {
    const char *runtime = text_or(specific->config.runtime, "");
    if (text_same(general->config.runtime, "qnn"))
        return g_str_has_prefix(runtime, "qnn_");
    return text_same(general->config.runtime, "onnx") &&
           FORMATS[general->format].has_vague_runtime && g_str_has_suffix(runtime, "_onnx");
}

bool runtimes_agree(const Report *a, const Report *b) {
    return text_same(a->config.runtime, b->config.runtime) || refines(a, b) || refines(b, a);
}

// A date or "retry" in a name tells runs apart, not models.
static void append_model(GString *out, const char *name) {
    g_autofree char *model = strstr(name, "20") ? path_pattern(name) : g_strdup(name);
    model[name_length_without_retry(model)] = '\0';
    text_append_plain(out, model);
}

static void append_hardware(GString *out, const char *device) {
    text_append_plain(out, device_hardware(device));
}

typedef void (*AppendPlain)(GString *out, const char *text);

// The jobs of a history repeat a few texts, so each thread remembers its latest results.
static const char *intern_plain(const char *text, AppendPlain append) {
    enum { MEMOS = 256 };
    static _Thread_local struct {
        Key key;
        const char *plain;
    } memos[MEMOS];
    if (!text || !*text)
        return NULL;
    Key key = key_add_text((Key)(guintptr)append, text);
    if (memos[key % MEMOS].key != key) {
        g_autoptr(GString) plain = g_string_new(NULL);
        append(plain, text);
        memos[key % MEMOS].key = key;
        memos[key % MEMOS].plain = plain->len ? g_intern_string(plain->str) : NULL;
    }
    return memos[key % MEMOS].plain;
}

const char *configuration_plain_model(const Configuration *config) {
    return config->nameless ? NULL : intern_plain(config->name, append_model);
}

PlainConfiguration configuration_plain(const Configuration *config, bool with_name) {
    const char *plain_model = with_name ? configuration_plain_model(config) : NULL;
    return (PlainConfiguration){
        plain_model,
        intern_plain(config->component, text_append_plain),
        intern_plain(precision_name(config->precision), text_append_plain),
        intern_plain(config->device, text_append_plain),
        intern_plain(config->runtime, text_append_plain),
        intern_plain(config->compute_unit, text_append_plain),
        intern_plain(config->keys, text_append_plain),
        config->context_length,
        model_without_quantized(plain_model),
        intern_plain(config->device, append_hardware),
    };
}

void configuration_append_key(GString *key, const Configuration *config, bool with_name) {
    PlainConfiguration plain = configuration_plain(config, with_name);
    const char *fields[] = {plain.component, plain.precision,    plain.device,
                            plain.runtime,   plain.compute_unit, plain.keys};
    g_string_append(key, text_or(plain.model, ""));
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        g_string_append(g_string_append_c(key, '|'), text_or(fields[i], ""));
    if (config->context_length)
        g_string_append_printf(key, "|%u", config->context_length);
}

char *configuration_key(const Configuration *config) {
    GString *key = g_string_sized_new(100);
    configuration_append_key(key, config, true);
    return g_string_free(key, FALSE);
}

bool plain_same_but_for_device(const PlainConfiguration *a, const PlainConfiguration *b) {
    return a->model == b->model && a->component == b->component && a->precision == b->precision &&
           a->runtime == b->runtime && a->compute_unit == b->compute_unit && a->keys == b->keys &&
           a->context_length == b->context_length;
}

bool configurations_same(const Configuration *a, const Configuration *b) {
    PlainConfiguration first = configuration_plain(a, true), second = configuration_plain(b, true);
    return first.device == second.device && plain_same_but_for_device(&first, &second);
}

const char *model_without_quantized(const char *plain_model) {
    if (!plain_model || !g_str_has_suffix(plain_model, "_quantized"))
        return plain_model;
    g_autofree char *base = g_strndup(plain_model, strlen(plain_model) - strlen("_quantized"));
    return g_intern_string(base);
}

static void append_part(GString *text, const char *part) {
    if (part && *part)
        g_string_append(g_string_append(text, text->len ? " · " : ""), part);
}

const char *configuration_component(const Configuration *config) {
    const char *name = config->name, *component = config->component;
    if (!name || !component)
        return component;
    bool is_in_name = text_ends_with(name, component) &&
                      (strlen(name) == strlen(component) ||
                       !g_ascii_isalnum(name[strlen(name) - strlen(component) - 1]));
    return config->only_component || is_in_name ? NULL : component;
}

char *configuration_model(const Configuration *config) {
    GString *text = g_string_new(config->name);
    append_part(text, configuration_component(config));
    if (!text->len)
        g_string_append(text, "(unnamed)");
    return g_string_free(text, FALSE);
}

char *configuration_variant(const Configuration *config) {
    GString *text = g_string_new(config->compute_unit);
    if (config->context_length)
        g_string_append_printf(text, "%s%u", text->len ? " " : "", config->context_length);
    append_part(text, config->keys);
    return g_string_free(text, FALSE);
}

char *configuration_title(const Configuration *config) {
    g_autofree char *model = configuration_model(config);
    GString *text = g_string_new(model);
    g_autofree char *variant = configuration_variant(config);
    append_part(text, variant);
    append_part(text, config->precision);
    append_part(text, config->device);
    append_part(text, config->runtime);
    return g_string_free(text, FALSE);
}

const char *device_without_maker(const char *device) {
    if (!device)
        return NULL;
    return text_or(text_after(device, "Samsung "), text_or(text_after(device, "Google "), device));
}
