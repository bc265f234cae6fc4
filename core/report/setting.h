// What settings, options and versions mean, apart from how a runtime spells them.
#pragma once

#include "core/report/report.h"

typedef struct {
    const char *name; // NULL for a setting with no counterpart in other runtimes
    Label value;
} Meaning;

Meaning setting_meaning(const GArray *settings, const Fact *setting);

// A fast performance mode, FP16 or a high optimisation level: an app gets none by default.
bool setting_asks_for_speed(const GArray *settings, const Fact *setting);

// False for settings that cannot change a time, such as the log level.
bool setting_can_matter(const char *key);

// The job's options as one Fact a flag, or a Fact for each item of a `;` list.
GArray *options_split(const char *options, GStringChunk *strings);

// Equal for "Lite RT", "TensorFlow Lite" and "tflite", or for "QNN" and "qairt".
Key version_key(const char *label);

// Without its leading "v".
const char *version_number(const char *version);

// "2.45.0" for "v2.45.0.260326154327"; empty for a version that has no build number to drop.
Label version_short(const char *version);
