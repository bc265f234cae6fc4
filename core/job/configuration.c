#include "core/job/configuration.h"

#include "core/job/device.h"
#include "core/report/path_name.h"

// Spellings are squashed: lower case, with letters and digits alone.
static const struct {
    const char *name, *spellings;
} RUNTIMES[] = {
    {"tflite", "tflite tensorflowlite litert torchscriptonnxtflite"},
    {"qnn", "qnn torchscriptqnn torchscriptonnxqnn"},
    {"qnn_dlc", "qnndlc dlc"},
    {"qnn_context_binary", "qnncontextbinary contextbinary"},
    {"qnn_lib_aarch64_android", "qnnlibaarch64android"},
    {"onnx", "onnx onnxruntime torchscriptonnx torchscriptonnxort torchscriptonnxortqnnhtp"},
    {"precompiled_qnn_onnx", "precompiledqnnonnx"},
    {"onnx_dml_gpu", "torchscriptonnxortdmlgpu"},
};

static const char *without_prefixes(const char *spelling) {
    spelling = text_or(text_after(spelling, "TargetRuntime."), spelling);
    return text_or(text_after(spelling, "RUNTIME_"), spelling);
}

static gpointer index_spellings(gpointer unused) {
    (void)unused;
    GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < G_N_ELEMENTS(RUNTIMES); i++) {
        g_auto(GStrv) spellings = g_strsplit(RUNTIMES[i].spellings, " ", -1);
        for (char **spelling = spellings; *spelling; spelling++)
            g_hash_table_insert(index, (char *)g_intern_string(*spelling),
                                (char *)RUNTIMES[i].name);
    }
    return index;
}

const char *runtime_find(const char *spelling) {
    static GOnce once = G_ONCE_INIT;
    g_autofree char *squashed = text_squash(without_prefixes(spelling));
    return g_hash_table_lookup(g_once(&once, index_spellings, NULL), squashed);
}

char *runtime_name(const char *spelling) {
    return g_ascii_strdown(text_or(runtime_find(spelling), without_prefixes(spelling)), -1);
}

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

const char *precision_name(const char *spelling) {
    if (text_same(spelling, "fp32") || text_same(spelling, "float32"))
        return "float";
    return text_same(spelling, "int8") ? "w8a8" : spelling;
}

bool is_precision(const char *word) {
    return text_is_among(word, "float float32 float16 fp32 fp16 bf16 int4 int8 int16 uint8 w4 w4a8 "
                               "w4a16 w8a8 w8a16 w16a16");
}

// A date in a name tells runs apart, not models.
static void append_model(GString *out, const Configuration *config) {
    if (!config->name || config->nameless)
        return;
    g_autofree char *undated = strstr(config->name, "20") ? path_pattern(config->name) : NULL;
    text_append_plain(out, text_or(undated, config->name));
}

static const char *intern_plain(const char *text) {
    if (!text || !*text)
        return NULL;
    g_autoptr(GString) plain = g_string_new(NULL);
    text_append_plain(plain, text);
    return g_intern_string(plain->str);
}

const char *configuration_plain_model(const Configuration *config) {
    g_autoptr(GString) model = g_string_new(NULL);
    append_model(model, config);
    return intern_plain(model->str);
}

PlainConfiguration configuration_plain(const Configuration *config, bool with_name) {
    const char *plain_model = with_name ? configuration_plain_model(config) : NULL;
    return (PlainConfiguration){
        plain_model,
        intern_plain(config->component),
        intern_plain(precision_name(config->precision)),
        intern_plain(config->device),
        intern_plain(config->runtime),
        intern_plain(config->compute_unit),
        config->context_length,
        model_without_quantized(plain_model),
        intern_plain(device_hardware(config->device)),
    };
}

void configuration_append_key(GString *key, const Configuration *config, bool with_name) {
    const char *fields[] = {config->component, precision_name(config->precision), config->device,
                            config->runtime, config->compute_unit};
    if (with_name)
        append_model(key, config);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        text_append_plain(g_string_append_c(key, '|'), text_or(fields[i], ""));
    if (config->context_length)
        g_string_append_printf(key, "|%u", config->context_length);
}

char *configuration_key(const Configuration *config) {
    GString *key = g_string_sized_new(100);
    configuration_append_key(key, config, true);
    return g_string_free(key, FALSE);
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

char *configuration_model(const Configuration *config) {
    GString *text = g_string_new(config->name);
    if (!config->only_component || !config->name)
        append_part(text, config->component);
    if (!text->len)
        g_string_append(text, "(unnamed)");
    return g_string_free(text, FALSE);
}

Label configuration_language(const Configuration *config) {
    const char *unit = text_or(config->compute_unit, "");
    if (!config->context_length)
        return label_printf("%.20s", unit);
    return label_printf("%.20s%s%u", unit, *unit ? " " : "", config->context_length);
}

char *configuration_title(const Configuration *config) {
    g_autofree char *model = configuration_model(config);
    GString *text = g_string_new(model);
    append_part(text, configuration_language(config).text);
    append_part(text, config->precision);
    append_part(text, config->device);
    append_part(text, config->runtime);
    return g_string_free(text, FALSE);
}
