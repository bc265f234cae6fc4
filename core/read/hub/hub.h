// The readers of AI Hub's own formats. Each has a quick test, and a reader.
#pragma once

#include "core/read/hub/values.h"
#include "core/read/reading.h"
#include "core/read/syntax/json_text.h"
#include "core/report/property.h"
#include "core/report/runtime.h"

// These two find their jobs amid other text.
bool page_recognise(const char *text);
void page_read(Reading *reading);
bool console_recognise(const char *text);
void console_read(Reading *reading);

// For notes that hold both pages and console blocks: reads the blocks and blanks their lines.
bool console_has_header(const char *text);
void console_take_blocks(Reading *reading, GPtrArray *lines);

bool log_recognise(const char *text, const char *path);
void log_read(Reading *reading);

bool perf_recognise(const char *text);
bool perf_read(Reading *reading, GError **error);

// hubdiff's own output.
bool stored_recognise(const cJSON *document);
bool stored_read(Reading *reading, const cJSON *document, GError **error);

// The figures of one job, as the client downloads them.
bool profile_is_summary_object(const cJSON *object);
void profile_read(Report *report, const cJSON *summary, const cJSON *layers);

// [low, high], with a warning when it is anything else but absent.
Range profile_range(Report *report, const cJSON *pair);

// `keys` names a layer's unit, time and cycles.
void profile_read_layers(Report *report, const cJSON *layers, const char *const keys[3]);
void profile_read_samples(Report *report, const cJSON *samples);
