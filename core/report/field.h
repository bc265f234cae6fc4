// A job's fields: its record's own columns or keys, the flags of its options, and its runtime
// settings.
#pragma once

#include "core/report/report.h"

#define USE_KEY "key"     // it tells variants apart
#define USE_LABEL "label" // it plainly labels a run, as an author or a commit does
#define USE_NOTE "note"   // it never tells jobs apart

static inline bool field_has_use(const Field *field, const char *use) {
    return g_strcmp0(field->use, use) == 0;
}

// "peak_ram" for "Peak RAM": a heading as a filter and the settings name it.
char *field_key(const char *heading);

// One of its record's own fields, or NULL.
const Field *report_field(const Report *report, const char *key);

// Keeps the fields in the order of their keys, and the first value of each. A key joins the
// configuration too.
void report_add_field(Report *report, const char *key, const char *value, const char *use);

// An array of Field: its own, and then those of its options and settings, whose texts are interned.
GArray *report_all_fields(const Report *report);

// NULL if an array of Field has none of that key.
const Field *fields_find(const GArray *fields, const char *key);

// A digest of the own fields that have no known use, and so may tell variants apart; or 0.
Key report_unexplained_fields(const Report *report);
