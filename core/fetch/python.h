// Runs fetch/fetch.py in the user's Python, and passes on its answers.
#pragma once

#include <cJSON.h>

#include "core/base/error.h"
#include "core/base/monitor.h"

extern const char FETCH_PROGRAM[];

typedef void (*AnswerTaker)(void *data, const cJSON *answer);

// Blocks until the program ends or the monitor is cancelled. `noun` is what progress counts.
bool python_ask(const char *const *words, AnswerTaker take, void *data, Monitor *monitor,
                const char *noun, GError **error);

// A text of an answer, or NULL.
static inline const char *answer_text(const cJSON *answer, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(answer, key));
}
