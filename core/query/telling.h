// The fields that tell apart jobs of one configuration, which a list should therefore show.
#pragma once

#include "core/report/report.h"

enum { MOST_TELLING = 3 };

typedef struct {
    const char *keys[MOST_TELLING]; // interned
    guint count;
} TellingFields;

// A field as short as it can be said: "int8", "threads 4", or the key alone for a "yes".
char *field_in_words(const char *key, const char *value);

// As few as will do. Labels serve only where no other field does, and notes never.
TellingFields telling_fields(const GPtrArray *alike);
