// What a key or a column's heading means. It is judged by its words, in any case or separator, so
// "latency_p50_ms" and "Latency P50 (ms)" are one.
#pragma once

#include "core/report/report.h"

typedef enum {
    HOLDS_NOTHING, // that hubdiff knows
    // These say whose job it is, and also apply to the records inside a JSON object.
    HOLDS_NAME,
    HOLDS_COMPONENT,
    HOLDS_DEVICE,
    HOLDS_OS,
    HOLDS_CHIPSET,
    HOLDS_RUNTIME,
    HOLDS_PRECISION,
    HOLDS_OPTIONS,
    HOLDS_COMPILE_OPTIONS,
    HOLDS_DATE,
    HOLDS_INPUTS,
    HOLDS_STATISTIC,
    HOLDS_TIME_UNIT,
    HOLDS_KIND, // of job
    // These are about one job.
    HOLDS_JOB,
    HOLDS_STATUS,
    HOLDS_SUCCESS,
    HOLDS_ERROR,
    HOLDS_MESSAGE,
    HOLDS_PROFILE_PATH,
    HOLDS_TIME, // of no stated statistic; it and the next three are in the order of Statistic
    HOLDS_BEST,
    HOLDS_MEDIAN,
    HOLDS_MEAN,
    HOLDS_P95,
    HOLDS_FIRST_LOAD,
    HOLDS_WARM_LOAD,
    HOLDS_MEMORY,
    HOLDS_MEMORY_LOW,
    HOLDS_MEMORY_HIGH,
    HOLDS_NPU_LAYERS, // in the order of Unit
    HOLDS_GPU_LAYERS,
    HOLDS_CPU_LAYERS,
    HOLDS_UNITS,
    HOLDS_TOKEN_RATE,
    HOLDS_PREFILL_RATE,
    HOLDS_CONTEXT,
    HOLDS_METRIC_NAME,
    HOLDS_METRIC_VALUE,
    // A record may have several of each of these.
    HOLDS_ACCURACY,
    HOLDS_VERSION,
    HOLDS_SIZE,       // a batch size or a resolution, which tells variants apart
    HOLDS_OTHER_STEP, // a compile, quantize or link job
    HOLDS_RESULT,     // the heading only names a variant, and a cell is like "5.4ms 5MB NPU415"
    HOLDS_COUNT
} Holds;

#define HOLDS_INHERITED_END HOLDS_JOB

static inline bool holds_time(Holds holds) {
    return holds >= HOLDS_TIME && holds <= HOLDS_MEAN;
}

// A heading that the settings name outranks all others.
enum { RANK_OF_SETTINGS = 9 };

typedef struct {
    const char *text; // as written; the keys of nested objects are joined by dots
    Holds holds;
    int rank;            // of two that hold the same, the higher is believed
    const char *unit;    // "ms", "MB"; or NULL
    const char *variant; // the device, precision, runtime or part in it: "int8_ms"; or NULL
    const char *setting; // the key in the settings that names it, or NULL
    bool counts_repeats; // see key_counts_repeats
    bool is_nested;      // it is a key of an object inside the record
} Heading;

// `outer` is the keys of the objects around it, or NULL. The result has no text.
Heading heading_read(const char *outer, const char *key);

// The statistic that a key names among any other words; the best run if it names none.
Statistic key_statistic(const char *key);

// A key such as "results" or "meta", whose object is only a part of the one around it.
bool key_is_container(const char *key);
// A key such as "compile_jobs", under which no job is a profile job.
bool key_is_other_step(const char *key);
// A label such as "text encoder", which many models have.
bool label_is_part(const char *label);
// A key such as "trial" or "run_index". A plain "Run" may as well number the entries of a log.
bool key_counts_repeats(const char *key);
// A key or a label such as "target" or "laptop", which is no model's name.
bool key_is_yardstick(const char *key);
// A key such as "budgets", whose times are wished for.
bool key_is_goal(const char *key);
// A key such as "delta", whose times are differences.
bool key_is_change(const char *key);

// A label such as "Total" or "Change", whose figures are worked out from others.
bool label_is_derived(const char *label);
// A label such as "Preprocessing" or "First load".
bool label_is_other_stage(const char *label);

typedef enum { SUBJECT_UNKNOWN, SUBJECT_INFERENCE, SUBJECT_OTHER_TIMES } Subject;

// What a heading or a sentence says that the times below it are.
Subject caption_subject(const char *caption);
// A file about AI Hub that never speaks of other times has only those of inference.
Subject file_subject(const char *text);
bool text_names_hub(const char *text);

// It names a machine such as "Desktop RTX 4090", and no single device of AI Hub's.
bool text_names_other_hardware(const char *text);
