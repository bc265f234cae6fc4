#include "core/report/runtime.h"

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

const char *precision_name(const char *spelling) {
    if (text_same(spelling, "fp32") || text_same(spelling, "float32"))
        return "float";
    return text_same(spelling, "int8") ? "w8a8" : spelling;
}

bool is_precision(const char *word) {
    return text_is_among(word, "float float32 float16 fp32 fp16 bf16 int4 int8 int16 uint8 w4 w4a8 "
                               "w4a16 w8a8 w8a16 w16a16");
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
