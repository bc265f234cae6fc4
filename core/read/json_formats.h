// The readers behind json.c.
#pragma once

#include "core/read/json_text.h"
#include "core/read/reader.h"

// stored.c: hubdiff's own output.
bool stored_recognise(const cJSON *document);
bool stored_read(Reading *reading, const cJSON *document, GError **error);

// wrapper.c: finds profiles and summaries at any depth, and works out whose they are.
bool wrapper_read(Reading *reading, const cJSON *documents, GError **error);

// profile.c: the figures of one job.
bool profile_is_summary_object(const cJSON *object);
void profile_read(Report *report, const cJSON *summary, const cJSON *layers);

// How plainly a key such as "inference_ms" names the job's inference time.
typedef enum { SAYS_OTHER, SAYS_TIME, SAYS_LATENCY, SAYS_INFERENCE } KeySays;

typedef struct {
    KeySays says;
    Quantity time; // not known if the key holds no number
} OwnTime;

// The inference time in a summary of the user's own making, under a key that names its unit.
OwnTime profile_own_time(const cJSON *object);

// [low, high], with a warning when it is anything else but absent.
Range profile_range(Report *report, const cJSON *pair);

// `keys` names a layer's unit, time and cycles.
void profile_read_layers(Report *report, const cJSON *layers, const char *const keys[3]);
void profile_read_samples(Report *report, const cJSON *samples);
