// Records: a row's cells, sorted by whom they are about.
//
// An id and a time belong together when they have the same label, wherever they stand. So
// "int8_job" beside "INT8 latency", "jobs.int8" beside "int8.latency_ms", and the first items of
// two lists each make one record, inside the row's own.
#pragma once

#include "core/read/table/ids.h"

// A cell, or one of the things that a cell holds.
typedef struct {
    Cell cell;
    const Heading *heading;
    Holds holds; // the heading's, unless the cell shows otherwise
    int rank;
    const char *unit;
    bool is_inferred; // its heading does not say what it holds
} Entry;

typedef struct {
    Quantity time;
    Statistic statistic;
    const Entry *entry;
    const char *doubt; // why an entry that should hold the time gave none; else NULL
} RecordTime;

typedef struct Record Record;
struct Record {
    const char *label; // NULL for a row, and for an item of a list
    const char *list;  // the key of the list that it is an item of, or NULL
    Record *outer;
    GPtrArray *inner; // or NULL
    GHashTable *by_label;
    GArray *entries;
    guint line;
    const cJSON *profile, *layers;
    bool has_empty_profile;
    bool is_variant; // its label is a device, a runtime, a precision or a part
    bool is_aside;   // its times are goals or changes
    bool has_blank_time, has_blank_device, has_blank_job;
    Ids ids;
    RecordTime time;
    const Entry *best[HOLDS_COUNT]; // the most believable of each kind; NULL if two compete
};

// What the cells of a table mean, beyond their headings.
typedef struct {
    Headings headings;
    const char *unit;   // of bare times, as a caption gives it; or NULL
    bool models_across; // a heading that is spelled like a model is a label
} Context;

Record *record_new(Context *context, const Row *row);
void record_free(Record *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_free)

// Its own entry of that kind or, for those that describe, the nearest outer one; or NULL.
const Entry *record_entry(const Record *record, Holds holds);
const char *record_text(const Record *record, Holds holds);

// It stays the same when a column that hubdiff does not know is added or changed.
Key record_digest(const Record *record);

// NULL if it has none, or several to choose from.
static inline const char *record_id(const Record *record) {
    return record->ids.count == 1 ? record->ids.first : NULL;
}

// An id that is only inferred makes no job of it.
static inline bool record_states_id(const Record *record) {
    return record->ids.count && !record->ids.is_inferred;
}

static inline bool record_is_timed(const Record *record) {
    return record->profile || known(record->time.time.value);
}

// For the files that build records.
Record *record_add_inner(Record *outer, const char *label, guint line);
void record_add_row(Context *context, Record *record, const Heading *outer, const Row *row);
void record_split_lists(Context *context, Record *record);

// Parts the items of a list in a cell. Without the spaces, a slash is part of a path or a unit.
#define LIST_MARK " / "

// One of the items. In "5 / 8 ms", the unit at the end is that of each figure.
char *list_item(char **items, guint index);
