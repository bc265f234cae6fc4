// A row may hold several jobs as parallel lists: "front / back | 5 / 8 ms | ID / ID", or JSON's.
#include "core/read/table/record.h"

char *list_item(char **items, guint index) {
    const char *last = items[g_strv_length(items) - 1], *item = g_strstrip(items[index]);
    bool lacks_unit = *item && !item[strspn(item, "0123456789.,~")];
    const char *unit = lacks_unit ? last + strspn(last, "0123456789.,~ ") : "";
    return g_strchomp(g_strdup_printf("%s %.*s", item, (int)strcspn(unit, " ("), unit));
}

static char **split_list(const char *text) {
    if (*text != '[' || !g_str_has_suffix(text, "]"))
        return g_strsplit(text, LIST_MARK, -1);
    g_autofree char *inside = g_strndup(text + 1, strlen(text) - 2);
    return g_strsplit(inside, ", ", -1);
}

static guint count_items(const char *text) {
    g_auto(GStrv) items = *text == '[' || strstr(text, LIST_MARK) ? split_list(text) : NULL;
    return items ? g_strv_length(items) : 1;
}

// How many times a record lists: 0 if it has none, and 1 if its lists differ in length.
static guint count_times(const Record *record) {
    guint times = 0;
    FOR_EACH (const Entry, entry, record->entries) {
        if (!HOLDS[entry->holds].is_time)
            continue;
        guint count = count_items(entry->cell.text);
        // Beside a time for each id, one figure may sum them up.
        if (*entry->cell.text == '[' && count == record->ids.count)
            return count;
        times = !times || times == count ? count : 1;
    }
    return times;
}

// "5 / 6 ms" may be two figures of one job, and "a / b" its compile and profile jobs. So the ids
// must be said to be of profile jobs, or the jobs have names of their own.
static guint count_jobs(const Record *record) {
    guint times = count_times(record), count = record->ids.count ? record->ids.count : times;
    if (count < 2 || (times && times != count))
        return 0;
    bool are_named = false, are_listed = !record->ids.count;
    FOR_EACH (const Entry, entry, record->entries) {
        bool is_list = count_items(text_or(entry->cell.link, entry->cell.text)) == count;
        bool has_ids = entry->heading == record->ids.heading;
        are_listed |= is_list && has_ids;
        are_named |= is_list && (has_ids ? *entry->cell.text == '['
                                         : HOLDS[entry->holds].describes ||
                                               (!entry->holds && !entry->heading->use));
    }
    return are_listed && (record->ids.step == STEP_PROFILE || (times && are_named)) ? count : 0;
}

static const char *keep_item(Context *context, const char *list, guint index) {
    g_auto(GStrv) items = split_list(list);
    g_autofree char *item = list_item(items, index);
    return g_string_chunk_insert(context->headings.strings, item);
}

void record_split_lists(Context *context, Record *record) {
    guint count = count_jobs(record), kept = 0;
    for (guint i = 0; i < count; i++) {
        Record *item = record_add_inner(record, NULL, record->line);
        item->is_variant = true;
        FOR_EACH (const Entry, entry, record->entries) {
            const char *link = entry->cell.link;
            Entry own = *entry;
            if (count_items(entry->cell.text) != count || entry->holds == HOLDS_INPUTS)
                continue;
            own.cell.text = keep_item(context, entry->cell.text, i);
            own.cell.link = link && count_items(link) == count ? keep_item(context, link, i) : NULL;
            ids_add(&item->ids, &own.cell, own.heading);
            g_array_append_val(item->entries, own);
        }
    }
    if (!count)
        return;
    // One figure for the whole row is no single job's.
    FOR_EACH (const Entry, entry, record->entries)
        if ((count_items(entry->cell.text) != count && !HOLDS[entry->holds].is_figure) ||
            entry->holds == HOLDS_INPUTS)
            g_array_index(record->entries, Entry, kept++) = *entry;
    g_array_set_size(record->entries, kept);
    record->ids = (Ids){0};
}
