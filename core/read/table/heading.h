// What a key or a column's heading means. It is judged by its words, in any case or separator, so
// "latency_p50_ms" and "Latency P50 (ms)" are one.
#pragma once

#include "core/read/given.h"

typedef enum {
    HOLDS_NOTHING, // that hubdiff knows: the cell is a field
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
    HOLDS_VERSION,
    HOLDS_JOB,
    HOLDS_STATUS,
    HOLDS_SUCCESS,
    HOLDS_ERROR,
    HOLDS_MESSAGE,
    HOLDS_TIME, // of no stated statistic
    HOLDS_BEST,
    HOLDS_MEDIAN,
    HOLDS_MEAN,
    HOLDS_P95,
    HOLDS_FIRST_LOAD,
    HOLDS_WARM_LOAD,
    HOLDS_MEMORY,
    HOLDS_MEMORY_LOW,
    HOLDS_MEMORY_HIGH,
    HOLDS_NPU_LAYERS,
    HOLDS_GPU_LAYERS,
    HOLDS_CPU_LAYERS,
    HOLDS_UNITS,
    HOLDS_TOKEN_RATE,
    HOLDS_PREFILL_RATE,
    HOLDS_CONTEXT,
    HOLDS_METRIC_NAME,
    HOLDS_METRIC_VALUE,
    HOLDS_ACCURACY,
    HOLDS_VARIANT, // the heading is only a label, such as "S24", so the cell must show what it is
    HOLDS_PARTS,   // "results": an object that is only a part of the one around it
    HOLDS_COUNT
} Holds;

typedef struct {
    bool describes; // it says whose job it is, and so holds for the records inside too
    bool is_duration, is_figure;
    bool is_time; // of inference, by `statistic`
    Statistic statistic;
} HoldsTraits;

extern const HoldsTraits HOLDS[HOLDS_COUNT];

// The kind of job that an id is of. Of a record's ids, the highest is its own.
typedef enum {
    STEP_OTHER = -2, // compile, quantize or link: never a row
    STEP_MINOR,      // an inference job, or a bare "link": a row only with a time or a failure
    STEP_UNSAID,
    STEP_PROFILE
} Step;

// What the text above a table says that its times are.
typedef enum { SUBJECT_UNKNOWN, SUBJECT_INFERENCE, SUBJECT_OTHER_TIMES } Subject;

enum { MOST_STATISTICS = 6, RANK_OF_SETTINGS = 9 };

// The headings of a table make a tree, as the keys of nested objects do.
typedef struct Heading Heading;
struct Heading {
    const char *text; // as written, with dots between nested keys
    Holds holds;
    int rank;          // of two that hold the same, the higher is believed
    const char *unit;  // "ms", "MB"; or NULL
    const char *label; // the device, precision, runtime or part in it, as in "int8_ms"; or NULL
    Step step;
    Holds statistics[MOST_STATISTICS]; // of "min / median", in order
    guint statistic_count;
    const char *field, *use; // as in a Field
    const char *setting;     // the key in the settings that names it, or NULL
    bool is_keyed;           // the settings say that it tells variants apart
    bool is_aside;           // its times are goals or changes
    bool may_be_time;  // it is unknown, and nothing shows that its times are of something else
    const char *words; // those that an inner key adds to its own
    GHashTable *inner;
};

typedef struct {
    GHashTable *outermost;
    Subject subject;
    GPtrArray *reads; // the settings that apply
    GStringChunk *strings;
} Headings;

// Takes `reads`.
Headings headings_new(GPtrArray *reads, Subject subject);
void headings_clear(Headings *headings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Headings, headings_clear)

// `outer` is the heading of the object around the key, or NULL.
const Heading *heading_find(Headings *headings, const Heading *outer, const char *key);

// The step that one word names.
Step step_of_word(const char *word);

// A label such as "Total", "Change" or "Target", whose time is of no run.
bool label_is_derived(const char *label);

// A label such as "Preprocessing" or "First load".
bool label_is_other_stage(const char *label);

// A key such as "budgets".
bool key_is_goal(const char *key);

bool heading_check_setting(const Setting *setting, GError **error);
