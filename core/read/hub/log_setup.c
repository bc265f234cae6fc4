#include "core/read/hub/log_setup.h"

#include "core/base/limits.h"

// Each is filed under the heading and the key that a job's page has for it.
static const struct {
    const char *start, *before_value;
    const char *heading, *key;
} SENTENCES[] = {
    {"Loaded QNN backend", "build ID ", NULL, "QAIRT"},
    {"Loaded QNN Delegate", "QNN version=", NULL, "QAIRT"},
    {"Loaded ONNX Runtime", "version ", NULL, "ONNX Runtime"},
    {"Applying performance mode", "mode ", "QNN", "context_options.htp_options.performance_mode"},
};

// A setting may be applied several times, and the last one holds for the timed runs.
static void set_fact(Report *report, const char *heading, const char *key, const char *start,
                     size_t length) {
    g_autofree char *value = g_strndup(start, length - (length && start[length - 1] == '.'));
    FOR_EACH (Fact, setting, report->details->settings)
        if (g_str_equal(setting->key, key)) {
            setting->value = report_keep_once(report, value);
            return;
        }
    if (report->details->settings->len >= LIMIT_FACTS)
        report_warn(report, WARNING_VALUE, "it has too many settings; the rest are left out");
    report_add_fact(report, (Fact){heading, key, value});
}

// "key = value", sometimes with a sentence after it.
static void read_provider_option(Report *report, const char *message) {
    size_t length = strspn(message, "abcdefghijklmnopqrstuvwxyz0123456789_.");
    const char *value = length ? text_after(message + length, " = ") : NULL;
    g_autofree char *key = value ? g_strndup(message, length) : NULL;
    // The runner sets the level for the run that times the layers.
    if (!value || g_str_equal(key, "profiling_level"))
        return;
    const char *sentence = strstr(value, ". ");
    set_fact(report, "QNN Execution Provider", key, value,
             sentence ? (size_t)(sentence - value) : strlen(value));
}

void log_read_setup(Report *report, const char *message) {
    if (text_same(report->config.runtime, "onnx"))
        read_provider_option(report, message);
    for (size_t i = 0; i < G_N_ELEMENTS(SENTENCES); i++) {
        const char *start = strstr(message, SENTENCES[i].start);
        const char *value = start ? strstr(start, SENTENCES[i].before_value) : NULL;
        if (!value)
            continue;
        value += strlen(SENTENCES[i].before_value);
        set_fact(report, SENTENCES[i].heading, SENTENCES[i].key, value, strcspn(value, " ,)"));
    }
}
