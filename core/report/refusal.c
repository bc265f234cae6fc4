#include "core/report/refusal.h"

static bool are_alike(const Refusal *a, const Refusal *b) {
    return text_same(a->op, b->op) && text_same(a->reason, b->reason);
}

char *refusals_describe(const GArray *refused) {
    enum { MOST_NAMED = 3 };
    const Refusal *nodes = (const Refusal *)(void *)refused->data;
    guint named = MIN(refused->len, MOST_NAMED);
    GString *text = g_string_new(format_noun(refused->len, "node").text);
    for (guint i = 0; i < named; i++) {
        const Refusal *node = &nodes[i];
        g_string_append_printf(text, "%s%s", i ? ", " : ": ", node->name);
        if ((node->op || node->reason) && (i + 1 == named || !are_alike(node, node + 1)))
            g_string_append_printf(text, " (%s%s%s)", text_or(node->op, ""),
                                   node->op && node->reason ? ": " : "", text_or(node->reason, ""));
    }
    if (refused->len > named)
        g_string_append_printf(text, " and %s more", format_count(refused->len - named).text);
    return g_string_free(text, FALSE);
}

GArray *refusals_only_in(const Report *report, const Report *other) {
    GArray *only = ARRAY_OF(Refusal);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Refusal, refusal, other->details->refused)
        g_hash_table_add(names, (char *)refusal->name);
    FOR_EACH (const Refusal, refusal, report->details->refused)
        if (!g_hash_table_contains(names, refusal->name))
            g_array_append_vals(only, refusal, 1);
    return only;
}
