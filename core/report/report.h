// One profile job, whatever format it came in.
//
// A Report is reference-counted, owns its strings, and is not changed once it leaves the loader.
// A string that is not known is NULL; a figure that is not known is NaN.
#pragma once

#include "core/base/each.h"
#include "core/report/identity.h"
#include "core/report/quantity.h"

typedef enum { FORMAT_PAGE, FORMAT_PROFILE, FORMAT_CONSOLE, FORMAT_PERF, FORMAT_COUNT } Format;
typedef enum { STATUS_UNKNOWN, STATUS_PASSED, STATUS_FAILED, STATUS_RUNNING, STATUS_COUNT } Status;
typedef enum { UNIT_NPU, UNIT_GPU, UNIT_CPU, UNIT_COUNT } Unit;

typedef enum {
    STAGE_COMPILE,
    STAGE_FIRST_LOAD,
    STAGE_WARM_LOAD,
    STAGE_INFERENCE,
    STAGE_COUNT
} StageKind;

extern const char *const FORMAT_NAMES[FORMAT_COUNT];
extern const char *const STATUS_NAMES[STATUS_COUNT];
extern const char *const UNIT_NAMES[UNIT_COUNT];
extern const char *const STAGE_KEYS[STAGE_COUNT];
extern const char *const STAGE_TITLES[STAGE_COUNT];

#define WARNING_CONFLICT "conflicting_figures"
#define WARNING_DATE "ambiguous_date"
#define WARNING_INCOMPLETE "incomplete"
#define WARNING_SCALE "implausible_scale"
#define WARNING_SUMMARY "summary_only"
#define WARNING_TEXT "unrecognised_text"
#define WARNING_VALUE "implausible_value"

typedef struct {
    Quantity time;
    Range memory;
    double peak_bytes; // the client's other measure of memory, never compared with a range
} Stage;

#define NO_STAGE ((Stage){NO_QUANTITY, NO_RANGE, NAN})

// How many layers ran on each unit. All zero when not known.
typedef struct {
    guint on[UNIT_COUNT];
} Placement;

typedef struct {
    const char *name, *dtype;
    const char *shape; // "1,8,578,32"
} Input;

// A version (with no heading) or a runtime setting.
typedef struct {
    const char *heading, *key, *value;
} Fact;

typedef struct {
    const char *name, *type, *unit;
    double time, cycles;
} Layer;

typedef struct {
    const char *code, *message;
} Warning;

typedef struct {
    GStringChunk *strings;

    const char *path;  // as the user would name it
    const char *place; // relative to the folder or tree that it was found in
    Format format;
    bool alone; // the only job of its file

    Identity id;
    const char *job_id, *os, *chipset, *creator, *completed, *options, *target_model;
    Status status;
    bool suspect; // its figures cannot be believed

    Stage stages[STAGE_COUNT];
    Placement placement;
    double tokens_per_second;
    Range first_token;

    GArray *inputs;   // Input
    GArray *versions; // Fact
    GArray *settings; // Fact
    GArray *layers;   // Layer
    GArray *samples;  // double
    GArray *warnings; // Warning
    GPtrArray *stray; // lines that fit nowhere
} Report;

Report *report_new(Format format);
Report *report_ref(const Report *report);
void report_unref(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_unref)

GPtrArray *report_list_new(void);

// Most lists stay empty, and those all share one array. Open a list to add to it.
GArray *report_open_list(GArray **list, guint item_size);
#define REPORT_ADD(list, Type, ...)                                                                \
    ARRAY_ADD(report_open_list(&(list), sizeof(Type)), Type, __VA_ARGS__)

// Copies text into the report. Empty text is NULL.
const char *report_keep(Report *report, const char *text);
const char *report_keep_part(Report *report, const char *text, size_t length);

// Keeps the first warning of each code.
void report_warn(Report *report, const char *code, const char *format, ...) G_GNUC_PRINTF(3, 4);
const Warning *report_warning(const Report *report, const char *code);

// Its `completed` is a date that can be ordered, not mere text.
bool report_has_date(const Report *report);

// False when the key already has another value, or there are too many.
bool report_add_fact(Report *report, Fact fact);

// The index of `name` in a table of names, in any letter case; `count` when it is not there.
guint name_index(const char *const *names, guint count, const char *name);

Status status_from_text(const char *text);
bool stage_reported(const Stage *stage);
guint placement_total(Placement placement);
guint placement_off_npu(Placement placement);

// "NPU 374 · CPU 12"
Label format_placement(Placement placement);

// What a verdict is about: inference time or, for a language model without one, time a token.
typedef struct {
    Quantity time;
    bool per_token;
} Pace;

Pace report_pace(const Report *report);
Label format_pace(Pace pace);

// Equal for two sightings of one job: its id and device or, without an id, its figures.
Key report_job_key(const Report *report);
