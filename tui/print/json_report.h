// Reports as JSON. core/read/stored.c reads this back, so the two change together.
#pragma once

#include "core/read/syntax/json_text.h"
#include "core/report/report.h"

// NULL and NaN become null. Bytes that are not UTF-8 are replaced.
cJSON *json_of_text(const char *text);
void json_put_text(cJSON *object, const char *key, const char *text);
cJSON *json_of_range(Range range);

cJSON *json_of_layer(const Layer *layer);
// Layers and samples are written only when it is to be `whole`.
cJSON *json_of_report(const Report *report, bool whole);
void json_put_fields(cJSON *object, const Report *report);
// The user's own time against the report. `others` are the Reports that were given with it.
cJSON *json_of_mine(const Report *report, double time, const GPtrArray *others);
