// JSON as Python writes it, and the values in it.
#pragma once

#include <cJSON.h>

#include "core/base/error.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

// Parses one document, or several as in JSON Lines, into an array of them. NaN and Infinity are
// read as no value. `line` is where the text starts. Errors give the line and column.
// With `broken_lines`, a line of JSON Lines that cannot be read only adds a message there.
cJSON *json_parse_documents(const char *original, guint line, GPtrArray *broken_lines,
                            GError **error);

// Each accepts NULL, and values of another type.
const cJSON *json_get(const cJSON *object, const char *key);
const char *json_text(const cJSON *value);
bool json_is_absent(const cJSON *value);

// A number, also in quotes; NaN for anything else.
double json_number(const cJSON *value);

static inline guint json_line(const cJSON *value) {
    return (guint)value->valueint;
}

// Half of a number's last digit. The parser keeps no trailing ".0", so there is at least one
// decimal.
double json_rounding(double number);
