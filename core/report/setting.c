#include "core/report/setting.h"

static const char PERFORMANCE[] = "performance mode";
static const char FP16[] = "FP16 arithmetic";
static const char OPTIMISATION[] = "optimisation level";

static const struct {
    const char *key, *name;
} SPELLINGS[] = {
    {"htp_options.performance_mode", PERFORMANCE},
    {"context_options.htp_options.performance_mode", PERFORMANCE},
    {"htp_performance_mode", PERFORMANCE},
    {"htp_options.precision", FP16},
    {"default_graph_options.htp_options.precision", FP16},
    {"enable_htp_fp16_precision", FP16},
    {"htp_options.optimization_strategy", OPTIMISATION},
    {"htp_graph_finalization_optimization_mode", OPTIMISATION},
};

static const struct {
    const char *name, *spelling, *value;
} VALUES[] = {
    {FP16, "fp16", "on"},
    {FP16, "float16", "on"},
    {FP16, "1", "on"},
    {FP16, "quantized", "off"},
    {FP16, "0", "off"},
    {OPTIMISATION, "optimize for prepare", "1"},
    {OPTIMISATION, "optimize for inference", "2"},
    {OPTIMISATION, "optimize for inference o3", "3"},
};

// QNN gives the level as optimizations[i].value, beside a .type that says what it is.
static bool is_finalize_level(const GArray *settings, const Fact *setting) {
    if (!strstr(setting->key, "optimizations[") || !g_str_has_suffix(setting->key, "].value"))
        return false;
    size_t stem = strlen(setting->key) - strlen("value");
    FOR_EACH (const Fact, other, settings)
        if (strncmp(other->key, setting->key, stem) == 0 && g_str_equal(other->key + stem, "type"))
            return g_str_equal(other->value, "FINALIZE_OPTIMIZATION_FLAG");
    return false;
}

// "kHtpHighPerformance" and "HIGH_PERFORMANCE" both become "high performance".
static Label plain_words(const char *value) {
    value = text_or(text_after(value, "kHtp"), value);
    g_autoptr(GString) words = g_string_new(NULL);
    for (const char *at = value; *at; at++) {
        if (at > value && g_ascii_isupper(*at) && g_ascii_islower(at[-1]))
            g_string_append_c(words, ' ');
        g_string_append_c(words, *at == '_' ? ' ' : g_ascii_tolower(*at));
    }
    if (g_str_has_suffix(words->str, ".0"))
        g_string_truncate(words, words->len - 2);
    return label_printf("%s", g_str_is_ascii(words->str) ? words->str : "?");
}

Meaning setting_meaning(const GArray *settings, const Fact *setting) {
    Meaning meaning = {.name = is_finalize_level(settings, setting) ? OPTIMISATION : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++)
        if (g_str_equal(setting->key, SPELLINGS[i].key))
            meaning.name = SPELLINGS[i].name;
    if (!meaning.name)
        return meaning;
    meaning.value = plain_words(setting->value);
    for (size_t i = 0; i < G_N_ELEMENTS(VALUES); i++)
        if (VALUES[i].name == meaning.name && g_str_equal(VALUES[i].spelling, meaning.value.text))
            meaning.value = label_printf("%s", VALUES[i].value);
    return meaning;
}

bool setting_asks_for_speed(const GArray *settings, const Fact *setting) {
    Meaning meaning = setting_meaning(settings, setting);
    const char *value = meaning.value.text;
    if (meaning.name == PERFORMANCE)
        return g_str_equal(value, "burst") || g_str_has_suffix(value, "high performance");
    return meaning.name && text_is_among(value, meaning.name == FP16 ? "on" : "2 3");
}

bool setting_can_matter(const char *key) {
    return !strstr(key, "log_level") && !strstr(key, "capture_network_visualizations");
}

static void add_flag(GArray *flags, GStringChunk *strings, const char *flag, const char *value) {
    if (!strchr(value, '=')) {
        ARRAY_ADD(flags, Fact, NULL, g_string_chunk_insert(strings, flag),
                  g_string_chunk_insert(strings, value));
        return;
    }
    for (const char *item = value; *item; item += *item == ';') {
        size_t length = strcspn(item, ";"), key_length = strcspn(item, "=;");
        size_t skipped = MIN(key_length + 1, length);
        g_autofree char *key = g_strdup_printf("%s %.*s", flag, (int)key_length, item);
        if (length)
            ARRAY_ADD(
                flags, Fact, NULL, g_string_chunk_insert(strings, key),
                g_string_chunk_insert_len(strings, item + skipped, (gssize)(length - skipped)));
        item += length;
    }
}

GArray *options_split(const char *options, GStringChunk *strings) {
    GArray *flags = ARRAY_OF(Fact);
    g_auto(GStrv) words = NULL;
    if (!options)
        return flags;
    if (!g_shell_parse_argv(options, NULL, &words, NULL))
        return ARRAY_ADD(flags, Fact, NULL, "options", g_string_chunk_insert(strings, options));
    for (char **word = words; *word;) {
        char *flag = *word++, *equals = strchr(flag, '=');
        g_autoptr(GString) value = g_string_new(equals ? equals + 1 : NULL);
        if (equals)
            *equals = '\0';
        for (; *word && !g_str_has_prefix(*word, "--"); word++)
            g_string_append_printf(value, "%s%s", value->len ? " " : "", *word);
        add_flag(flags, strings, flag, value->str);
    }
    return flags;
}

Key version_key(const char *label) {
    g_autofree char *squashed = text_squash(label);
    if (g_str_equal(squashed, "qnn"))
        return key_add_text(KEY_START, "qairt");
    if (g_str_equal(squashed, "tensorflowlite") || g_str_equal(squashed, "litert"))
        return key_add_text(KEY_START, "tflite");
    return key_add_text(KEY_START, squashed);
}

const char *version_number(const char *version) {
    return version + (g_ascii_tolower(version[0]) == 'v' && g_ascii_isdigit(version[1]));
}

Label version_short(const char *version) {
    const char *number = version_number(version), *end = number;
    for (int dots = 0; g_ascii_isdigit(*end) || (*end == '.' && ++dots < 3);)
        end++;
    return label_printf("%.*s", *end == '.' ? (int)(end - number) : 0, number);
}
