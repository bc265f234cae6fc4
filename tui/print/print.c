#include "tui/print/print.h"

const OutputFormat OUTPUT_FORMATS[] = {
    {"text", print_text, .uses_views = true, .is_complete = true},
    {"json", print_json, .is_complete = true},
    {"markdown", print_markdown, .uses_views = true, .is_complete = true},
    {"csv", print_csv},
    {0},
};

const OutputFormat *output_format_named(const char *name) {
    const OutputFormat *format = OUTPUT_FORMATS;
    while (format->name && !text_same(format->name, name))
        format++;
    return format->name ? format : NULL;
}

GPtrArray *result_pairs(const Result *result) {
    g_autoptr(GArray) sortables = ARRAY_OF(Sortable);
    FOR_EACH_PTR (const Pair, pair, result->comparison->pairing->pairs) {
        bool failed = pair->judgement.verdict == VERDICT_FAILED;
        Sortable sortable =
            sortable_report(pair, pair->b, failed ? (double)INFINITY : pair->judgement.ratio);
        g_array_append_val(sortables, sortable);
    }
    return sortables_items(sortables, result->order);
}
