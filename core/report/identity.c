#include "core/report/identity.h"

#include "core/base/text.h"
#include "core/report/path_name.h"

static const struct {
    const char *spelling, *name;
} RUNTIMES[] = {
    {"torchscript_onnx_tflite", "tflite"},
    {"torchscript_onnx_qnn", "qnn"},
    {"torchscript_qnn", "qnn"},
    {"torchscript_onnx", "onnx"},
    {"torchscript_onnx_ort", "onnx"},
    {"torchscript_onnx_ort_qnn_htp", "onnx"},
    {"torchscript_onnx_ort_dml_gpu", "onnx_dml_gpu"},
    {"tensorflow lite", "tflite"},
    {"lite rt", "tflite"},
    {"litert", "tflite"},
    {"onnx runtime", "onnx"},
};

char *runtime_name(const char *spelling) {
    spelling = text_or(text_after(spelling, "TargetRuntime."), spelling);
    spelling = text_or(text_after(spelling, "RUNTIME_"), spelling);
    for (size_t i = 0; i < G_N_ELEMENTS(RUNTIMES); i++)
        if (text_same(spelling, RUNTIMES[i].spelling))
            return g_strdup(RUNTIMES[i].name);
    return g_ascii_strdown(spelling, -1);
}

const char *precision_name(const char *spelling) {
    return text_same(spelling, "int8") ? "w8a8" : spelling;
}

static Key add_name(Key key, const Identity *identity, bool drop_quantized) {
    const char *name = identity->name;
    if (name && identity->name_from_path) {
        g_autofree char *undated = path_without_dates(name);
        return key_add_folded(key, undated);
    }
    if (name && drop_quantized && g_str_has_suffix(name, "_quantized")) {
        g_autofree char *base = g_strndup(name, strlen(name) - strlen("_quantized"));
        return key_add_folded(key, base);
    }
    return key_add_folded(key, name);
}

Key identity_key(const Identity *identity, MatchRule rule) {
    bool exact = rule == MATCH_EXACT;
    const char *precision = identity->precision_inferred ? NULL : identity->precision;
    bool old_int8 = !exact && text_same(precision, "int8");
    const char *runtime = identity->runtime;
    if (rule >= MATCH_QNN_AS_DLC && text_same(runtime, "qnn"))
        runtime = rule == MATCH_QNN_AS_DLC ? "qnn_dlc" : "qnn_context_binary";

    Key key = add_name(KEY_START, identity, old_int8);
    key = key_add_folded(key, !exact && identity->only_component ? NULL : identity->component);
    key = key_add_folded(key, exact ? precision : precision_name(precision));
    key = key_add_folded(key, identity->device);
    key = key_add_folded(key, runtime);
    return exact ? key_add_number(key, identity->context_length) : key;
}

bool job_id_at(const char *text) {
    return text[0] == 'j' &&
           strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789") == JOB_ID_LENGTH &&
           !g_ascii_isalnum(text[JOB_ID_LENGTH]);
}

const char *job_id_in_url(const char *text) {
    while ((text = strstr(text, "/jobs/"))) {
        text += strlen("/jobs/");
        if (job_id_at(text))
            return text;
    }
    return NULL;
}

static void append_part(GString *text, const char *part) {
    if (part)
        g_string_append(g_string_append(text, text->len ? " · " : ""), part);
}

char *identity_model(const Identity *identity) {
    GString *text = g_string_new(identity->name);
    if (!identity->only_component || !identity->name)
        append_part(text, identity->component);
    if (!text->len)
        g_string_append(text, "(unnamed)");
    return g_string_free(text, FALSE);
}

char *identity_title(const Identity *identity) {
    g_autofree char *model = identity_model(identity);
    GString *text = g_string_new(model);
    append_part(text, identity->precision_inferred ? NULL : identity->precision);
    append_part(text, identity->device);
    append_part(text, identity->runtime);
    return g_string_free(text, FALSE);
}
