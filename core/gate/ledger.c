#include "core/gate/ledger.h"

#include "core/base/groups.h"
#include "core/base/numbers.h"
#include "core/gate/own_rules.h"
#include "core/job/configuration.h"
#include "core/settings/settings.h"

const char *const ARRIVAL_NAMES[] = {"judged", "new", "older", "quotes", "ignored", "unread"};

static void entry_clear(gpointer entry) {
    g_free(((LedgerEntry *)entry)->subject);
    g_free(((LedgerEntry *)entry)->text);
}

Ledger ledger_new(const GArray *rules) {
    Ledger ledger = {rules, ARRAY_OF(LedgerEntry), .own_rules = g_ptr_array_new()};
    g_array_set_clear_func(ledger.entries, entry_clear);
    return ledger;
}

void ledger_clear(Ledger *ledger) {
    g_array_unref(ledger->entries);
    g_ptr_array_unref(ledger->own_rules);
}

GArray *ledger_rules_for(Ledger *ledger, const Report *report) {
    const OwnRules *own = own_rules_for(report);
    if (own && !g_ptr_array_find(ledger->own_rules, own, NULL))
        g_ptr_array_add(ledger->own_rules, (gpointer)own);
    return own_rules_apply(own, ledger->rules);
}

char *address_of(const char *file, const char *path, guint line) {
    const char *name = file && settings_hold(file) ? settings_inner_path(file) : path;
    return line ? g_strdup_printf("%s:%u", name, line) : g_strdup(name);
}

char *report_address(const Report *report) {
    return address_of(report->file, report->path, report->line);
}

static void add_entry(Ledger *ledger, const Report *report, LedgerEntry entry) {
    g_autofree char *title = report ? configuration_title(&report->config) : NULL;
    g_autofree char *address =
        report && !FORMATS[report->format].is_catalogue ? report_address(report) : NULL;
    entry.subject = address ? g_strdup_printf("%s (%s)", title, address) : g_steal_pointer(&title);
    g_array_append_val(ledger->entries, entry);
}

void ledger_fail(Ledger *ledger, double excess, const Report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_entry(ledger, report, (LedgerEntry){.text = g_strdup_vprintf(format, arguments), excess});
    va_end(arguments);
}

void ledger_note(Ledger *ledger, const Report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_entry(ledger, report,
              (LedgerEntry){.text = g_strdup_vprintf(format, arguments), .passes = true});
    va_end(arguments);
}

void ledger_note_ignored(Ledger *ledger, const GArray *ignored) {
    g_autoptr(Groups) patterns = groups_new();
    FOR_EACH (const Problem, file, ignored)
        groups_add(patterns, file->message, file);
    FOR_EACH_PTR (const GPtrArray, files, patterns->lists) {
        const Problem *first = files->pdata[0];
        ledger_note(ledger, NULL, "ignore=%s left out %s", first->message,
                    files->len == 1 ? first->path : format_noun(files->len, "file").text);
    }
    ledger->arrivals[ARRIVAL_IGNORED] += ignored->len;
}

void ledger_note_filtered(Ledger *ledger, const char *filter, guint count, const char *noun) {
    if (filter && count)
        ledger_note(ledger, NULL, "filter=%s left out %s", filter, format_noun(count, noun).text);
    ledger->arrivals[ARRIVAL_IGNORED] += count;
}

void ledger_let_pass(Ledger *ledger, guint first, const char *why, const char *detail) {
    for (guint i = first; i < ledger->entries->len; i++) {
        LedgerEntry *entry = &g_array_index(ledger->entries, LedgerEntry, i);
        if (entry->passes)
            continue;
        g_autofree char *subject = entry->subject;
        entry->subject =
            g_strdup_printf("%s%s%s%s%s", why, detail ? ", for " : "", text_or(detail, ""),
                            subject ? ": " : "", text_or(subject, ""));
        entry->passes = true;
    }
}

void ledger_accept(Ledger *ledger, guint first, const char *reason) {
    if (!reason)
        return;
    ledger_let_pass(ledger, first, "accepted", reason);
    for (guint i = first; i < ledger->entries->len; i++)
        g_array_index(ledger->entries, LedgerEntry, i).is_accepted = true;
}

bool ledger_has_ruled(const Ledger *ledger, guint first) {
    for (guint i = first; i < ledger->entries->len; i++)
        if (!g_array_index(ledger->entries, LedgerEntry, i).passes ||
            g_array_index(ledger->entries, LedgerEntry, i).is_accepted)
            return true;
    return false;
}

void ledger_doubt(Ledger *ledger, guint first, const Report *earlier, const char *advice) {
    g_autofree char *model = configuration_model(&earlier->config);
    g_autofree char *address = report_address(earlier);
    for (guint i = first; i < ledger->entries->len; i++) {
        LedgerEntry *entry = &g_array_index(ledger->entries, LedgerEntry, i);
        g_autofree char *text = entry->text;
        entry->text =
            g_strdup_printf("cannot judge: it could be the rerun of %s (%s), and then %s; %s",
                            model, address, text, advice);
    }
}

static gint worst_first(gconstpointer a, gconstpointer b) {
    return compare_doubles(((const LedgerEntry *)b)->excess, ((const LedgerEntry *)a)->excess);
}

Gate *ledger_close(Ledger *ledger) {
    FOR_EACH_PTR (const OwnRules, own, ledger->own_rules)
        ledger_note(ledger, NULL, "%s applies, from " SETTINGS_FILE, own->text);
    Gate *gate = g_new(Gate, 1);
    *gate = (Gate){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free),
                   .budgeted = ledger->budgeted};
    memcpy(gate->arrivals, ledger->arrivals, sizeof gate->arrivals);
    g_array_sort(ledger->entries, worst_first);
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const LedgerEntry, entry, ledger->entries) {
        char *sentence =
            g_strconcat(text_or(entry->subject, ""), entry->subject ? ": " : "", entry->text, NULL);
        if (g_hash_table_contains(said, sentence)) {
            g_free(sentence);
            continue;
        }
        g_hash_table_add(said, sentence);
        g_ptr_array_add(entry->passes ? gate->notes : gate->failures, sentence);
    }
    return gate;
}

void gate_free(Gate *gate) {
    g_ptr_array_unref(gate->failures);
    g_ptr_array_unref(gate->notes);
    g_free(gate);
}
