// What jobs are filtered, sorted and grouped by: the facts that any job may have, and its fields.
#pragma once

#include "core/report/field.h"

typedef enum {
    FIELD_NAME,
    FIELD_COMPONENT,
    FIELD_PRECISION,
    FIELD_DEVICE,
    FIELD_RUNTIME,
    FIELD_COMPUTE,
    FIELD_CONTEXT,
    FIELD_JOB,
    FIELD_PATH,
    FIELD_UNIT,
    FIELD_STATUS,
    FIELD_OPTIONS,
    FIELD_CHIPSET,
    FIELD_COUNT
} StandardField;

// The fields before this one make up a job's configuration.
#define FIELD_CONFIGURATION_END FIELD_JOB

extern const char *const FIELD_NAMES[FIELD_COUNT];

// FIELD_COUNT when there is none of that name.
StandardField field_named(const char *name);

// NULL when not known.
const char *field_value(const Report *report, StandardField field);

// The same for any field. A job's own "model" or "chipset" comes second to the standard one.
const char *field_value_by_key(const Report *report, const char *key);

// The key of a field as the user typed it. It is interned.
const char *field_key_typed(const char *typed);

// Whether it is a standard field, or one of the Reports has it. The error lists those that there
// are.
bool field_check(const char *key, const GPtrArray *reports, GError **error);
