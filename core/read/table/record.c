#include "core/read/table/record.h"

#include "core/read/table/cell.h"
#include "core/read/table/figures.h"
#include "core/report/device.h"

static Record *empty_record(Record *outer, const char *label, guint line) {
    Record *record = g_new(Record, 1);
    *record = (Record){label, .outer = outer, .entries = ARRAY_OF(Entry), line,
                       .is_aside = outer && outer->is_aside};
    if (label && job_id_is_plain_at(label))
        record->ids = (Ids){1, label, .line = line};
    return record;
}

Record *record_add_inner(Record *outer, const char *label, guint line) {
    g_autofree char *key = label ? field_key(label) : NULL;
    Record *record = key && outer->by_label ? g_hash_table_lookup(outer->by_label, key) : NULL;
    if (record)
        return record;
    if (!outer->inner) {
        outer->inner = g_ptr_array_new_with_free_func((GDestroyNotify)record_free);
        outer->by_label = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    g_ptr_array_add(outer->inner, record = empty_record(outer, label, line));
    if (key)
        g_hash_table_insert(outer->by_label, g_steal_pointer(&key), record);
    return record;
}

void record_free(Record *record) {
    g_clear_pointer(&record->inner, g_ptr_array_unref);
    g_clear_pointer(&record->by_label, g_hash_table_unref);
    g_array_unref(record->entries);
    g_free(record);
}

static bool entries_agree(const Entry *a, const Entry *b) {
    Quantity first, second;
    if (HOLDS[a->holds].is_duration && cell_time(a->cell.text, a->unit, &first))
        return !cell_time(b->cell.text, b->unit, &second) || first.value == second.value ||
               one_rounds_to_other(first, second);
    return a->holds == HOLDS_DEVICE ? devices_same(a->cell.text, b->cell.text)
                                    : text_same(a->cell.text, b->cell.text);
}

// Of two entries of one rank that disagree, neither is believed. Returns whether that befell a
// time.
static bool choose_best(Record *record) {
    bool contested[HOLDS_COUNT] = {0}, has_rival_times = false;
    FOR_EACH (const Entry, entry, record->entries) {
        const Entry **holder = &record->best[entry->holds];
        // A list of runs must not displace the one figure beside it.
        if (!entry->holds || (HOLDS[entry->holds].is_time && *entry->cell.text == '['))
            continue;
        if (!*holder || entry->rank > (*holder)->rank) {
            *holder = entry;
            contested[entry->holds] = false;
        } else if (entry->rank == (*holder)->rank) {
            contested[entry->holds] |= !entries_agree(*holder, entry);
        }
    }
    for (Holds holds = 0; holds < HOLDS_COUNT; holds++)
        if (contested[holds] && holds != HOLDS_STATUS) {
            record->best[holds] = NULL;
            has_rival_times |= HOLDS[holds].is_time;
        }
    return has_rival_times;
}

// The only record inside that passes a test, or NULL.
static Record *only_inner(const Record *record, bool (*passes)(const Record *)) {
    Record *found = NULL;
    FOR_EACH_PTR (Record, inner, record->inner) {
        if (passes(inner) && found)
            return NULL;
        found = passes(inner) ? inner : found;
    }
    return found;
}

static bool has_id_alone(const Record *record) {
    return record_id(record) && !record_is_timed(record) && record->ids.step != STEP_MINOR;
}

// Under an unknown label, a time may be a target's or a desktop's.
static bool has_time_alone(const Record *record) {
    return !record->ids.count && record_is_timed(record) && (record->profile || record->is_variant);
}

// One id and one time that stand a level apart are of one job.
static void join_lone_id(Record *record) {
    bool has_time = record_is_timed(record);
    Record *inner = only_inner(record, has_time ? has_id_alone : has_time_alone);
    if (inner && has_time && (!record->ids.count || inner->ids.step > record->ids.step)) {
        record->ids = inner->ids;
        inner->ids = (Ids){0};
    } else if (inner && !has_time && record_id(record)) {
        inner->ids = record->ids;
        record->ids = (Ids){0};
    }
}

// A profile job measures one thing. So beside its id, the only cell with a time in it is that
// job's, whatever the language of its heading. Seconds are more often how long the job took.
static void infer_time(Record *record) {
    Entry *only = NULL;
    guint count = 0;
    FOR_EACH (Entry, entry, record->entries) {
        if (HOLDS[entry->holds].is_time)
            return;
        if (entry->heading->may_be_time && !entry->holds && !strstr(entry->cell.text, " s") &&
            cell_time(entry->cell.text, NULL, &(Quantity){0}))
            only = count++ ? NULL : entry;
    }
    if (only && !record->has_blank_time)
        *only = (Entry){only->cell, only->heading, HOLDS_TIME, .is_inferred = true};
}

static void settle(Context *context, Record *record) {
    record_split_lists(context, record);
    if (record_id(record) && record->ids.step != STEP_MINOR && !record->ids.is_inferred &&
        !record->inner)
        infer_time(record);
    bool has_rival_times = choose_best(record);
    record->time = record_find_time(record);
    if (has_rival_times && !known(record->time.time.value))
        record->time.doubt = "several keys could hold the inference time";
    if (!record->inner)
        return;
    FOR_EACH_PTR (Record, inner, record->inner)
        settle(context, inner);
    join_lone_id(record);
}

Record *record_new(Context *context, const Row *row) {
    Record *record = empty_record(NULL, NULL, row->line);
    record_add_row(context, record, NULL, row);
    settle(context, record);
    if (record->ids.is_inferred && !record_is_timed(record))
        record->ids = (Ids){0};
    return record;
}

const Entry *record_entry(const Record *record, Holds holds) {
    while (!record->best[holds] && HOLDS[holds].describes && record->outer)
        record = record->outer;
    return record->best[holds];
}

Key record_digest(const Record *record) {
    Key key = KEY_START;
    for (; record; record = record->outer) {
        key = key_add_text(key, record->label);
        FOR_EACH (const Entry, entry, record->entries)
            key += entry->holds ? key_add_text(KEY_START + entry->holds, entry->cell.text) : 0;
    }
    return key;
}

const char *record_text(const Record *record, Holds holds) {
    const Entry *entry = record_entry(record, holds);
    return entry ? entry->cell.text : NULL;
}
