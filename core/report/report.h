// What one file says about one profile job or, once merged, what all its files say.
//
// A Report is reference-counted, owns its strings, and is not changed once it leaves the loader.
// A string that is not known is NULL; a figure that is not known is NaN.
#pragma once

#include "core/base/each.h"
#include "core/base/key.h"
#include "core/report/date.h"
#include "core/report/job_id.h"
#include "core/report/quantity.h"

typedef enum {
    FORMAT_PAGE,
    FORMAT_PROFILE,
    FORMAT_CONSOLE,
    FORMAT_PERF,
    FORMAT_SUMMARY,
    FORMAT_LOG,
    FORMAT_COUNT
} Format;

// What the rest of the program needs to know about a format.
typedef struct {
    const char *name;
    int exactness;          // in a merge, each fact comes from the format that has the most
    bool is_whole;          // it shows all of a job, so what it lacks was not there
    bool is_handmade;       // people choose what goes in, so what it lacks says nothing
    bool is_catalogue;      // one row for each configuration, in no order of time
    bool has_vague_runtime; // it says "onnx" for precompiled_qnn_onnx too
    bool defaults_to_float; // the scripts that print it run a float model unless told otherwise
} FormatTraits;

extern const FormatTraits FORMATS[FORMAT_COUNT];

// Which figure of a job's runs its inference time is.
typedef enum {
    STATISTIC_UNSTATED,
    STATISTIC_BEST,
    STATISTIC_MEDIAN,
    STATISTIC_MEAN,
    STATISTIC_COUNT
} Statistic;
// How far a fact is believed. A lower rank may fill a gap, and never overrides a higher one.
typedef enum {
    RANK_INFERRED = 1, // a heading, a sentence, a path
    RANK_SETTINGS,
    RANK_DOCUMENT, // a cell in Markdown or text
    RANK_DATA,     // a cell or a key in CSV or JSON
    RANK_EXACT,    // one of AI Hub's own formats
} Rank;

// What a report can say. See property.h.
typedef enum {
    PROPERTY_NAME,
    PROPERTY_COMPONENT,
    PROPERTY_PRECISION,
    PROPERTY_DEVICE,
    PROPERTY_RUNTIME,
    PROPERTY_COMPUTE_UNIT,
    PROPERTY_JOB,
    PROPERTY_FAILURE,
    PROPERTY_OS,
    PROPERTY_CHIPSET,
    PROPERTY_MEASURED_ON,
    PROPERTY_CREATOR,
    PROPERTY_DATE,
    PROPERTY_TARGET_MODEL,
    PROPERTY_OPTIONS,
    PROPERTY_TIME,
    PROPERTY_MEDIAN,
    PROPERTY_MEAN,
    PROPERTY_P95,
    PROPERTY_MEMORY,
    PROPERTY_PEAK,
    PROPERTY_FIRST_LOAD,
    PROPERTY_FIRST_LOAD_MEMORY,
    PROPERTY_FIRST_LOAD_PEAK,
    PROPERTY_WARM_LOAD,
    PROPERTY_WARM_LOAD_MEMORY,
    PROPERTY_WARM_LOAD_PEAK,
    PROPERTY_COMPILE,
    PROPERTY_COMPILE_MEMORY,
    PROPERTY_COMPILE_PEAK,
    PROPERTY_PLACEMENT,
    PROPERTY_TOKEN_RATE,
    PROPERTY_PREFILL_RATE,
    PROPERTY_FIRST_TOKEN,
    PROPERTY_ACCURACY,
    PROPERTY_INPUTS,
    PROPERTY_VERSIONS,
    PROPERTY_SETTINGS,
    PROPERTY_FIELDS,
    PROPERTY_LAYERS,
    PROPERTY_SAMPLES,
    PROPERTY_STRAY,
    PROPERTY_REFUSED,
    PROPERTY_MESSAGES,
    PROPERTY_COUNT
} Property;

typedef enum { STATUS_UNKNOWN, STATUS_PASSED, STATUS_FAILED, STATUS_RUNNING, STATUS_COUNT } Status;
typedef enum { UNIT_NPU, UNIT_GPU, UNIT_CPU, UNIT_COUNT } Unit;

typedef enum {
    STAGE_COMPILE,
    STAGE_FIRST_LOAD,
    STAGE_WARM_LOAD,
    STAGE_INFERENCE,
    STAGE_COUNT
} StageKind;

extern const char *const STATISTIC_NAMES[STATISTIC_COUNT];

extern const char *const STATUS_NAMES[STATUS_COUNT];
extern const char *const UNIT_NAMES[UNIT_COUNT];
extern const char *const STAGE_KEYS[STAGE_COUNT];
extern const char *const STAGE_TITLES[STAGE_COUNT];

#define WARNING_CONFLICT "conflicting_figures"
#define WARNING_DATE "ambiguous_date"
#define WARNING_INCOMPLETE "incomplete"
#define WARNING_NO_TIME "no_time"
#define WARNING_SCALE "implausible_scale"
#define WARNING_SUMMARY "summary_only" // only in stored JSON of schema 1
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

// A node that the NPU would not take. The op and the reason are NULL unless the log gives them.
typedef struct {
    const char *name, *op, *reason;
} Refusal;

// A warning or an error in a runtime log, and how often it came.
typedef struct {
    const char *text;
    guint count;
    bool is_error;
} LogMessage;

// What was profiled, where and how. The jobs of one configuration form a series.
typedef struct {
    const char *name, *component, *precision, *device, *runtime;
    const char *compute_unit; // of a language model, as is the context length
    const char *keys;         // the fields that tell variants apart, as in "threads 4"
    guint context_length;
    bool only_component; // the file has no other component
    bool nameless;       // the name, such as "profile_1", does not say which model it is
    bool name_from_root; // the name is that of the file or folder that the user gave
} Configuration;

typedef struct {
    const char *metric, *unit;
    const char *device;      // where it was measured
    double value, reference; // the reference is the unconverted model's
    int direction;           // as its file states it; see accuracy_direction
    int usual_direction;     // as its name tells
} Accuracy;

// Where a fact came from.
typedef struct {
    Property property;
    Rank rank;
    const char *path;
    guint line;
    const char *at; // the key or column
    bool is_chosen; // the settings named that column
} Origin;

// One of a record's own columns or keys. It is made of strings alone, so that a history can share
// it.
typedef struct {
    const char *key, *value;
    const char *use; // see field.h; NULL if nothing says
} Field;

typedef struct Strings Strings;

// The part of a Report that the rows of a large table lack, or have in common. It is apart so that
// a history can keep one copy of it for many jobs. That copy must never be written to.
typedef struct {
    const char *creator, *target_model, *options;
    const char *profile_path; // the file in which a summary says that its profile is
    Instant path_date;
    Key graph;                    // a digest of its layers' names; 0 without layers
    guint8 ranks[PROPERTY_COUNT]; // the Rank of each fact; 0 where it is the report's own

    Stage stages[STAGE_INFERENCE]; // those before the inference
    Quantity median, mean, p95;    // of the inference's runs
    Range first_token;
    double prefill_rate;

    GArray *inputs;   // Input
    GArray *settings; // Fact
    GArray *layers;   // Layer
    GArray *samples;  // double
    GArray *stray;    // text: lines that fit nowhere
    GArray *refused;  // Refusal
    GArray *messages; // LogMessage
    GArray *origins;  // Origin, where there is more to say than the report's own path

    Strings *strings;
    GPtrArray *quotes; // the Reports of the rows that quote it; or NULL
    GPtrArray *parts;  // the Reports that it was made from, the most exact first; or NULL
} Details;

// What is read of every job of a long history comes first.
typedef struct {
    Details *details; // stays the first member, as the archive and the cache expect
    const char *job_id;
    // Only an archived report has these two, which are as in its Job.
    const char *setup;
    guint job_hash;
    guint position;         // in its log
    const char *inner_path; // below the folder or tree that it was found in
    const char *log;        // the inner path of a file that lists it among other jobs in order
    Format format;
    Status status;
    guint8 rank;          // the Rank of what its file states
    bool is_archived : 1; // a history's copy, which its Archive owns and does not count
    bool alone : 1;       // the only job of its file
    bool is_repeat : 1;   // its file lists it as one of several runs, in no order of time
    bool is_named : 1;    // its reader has settled its configuration, so its path adds nothing
    bool only_quotes : 1; // the settings say that it is no job
    bool suspect : 1;     // its figures cannot be believed
    bool has_log : 1;     // its runtime log was read, so it lists every refused node
    bool incomplete : 1;  // its file is cut short
    Instant completed_at;
    GArray *accuracy; // Accuracy
    GArray *versions; // Fact
    Statistic statistic;
    Placement placement;
    double tokens_per_second;
    Stage inference;

    Configuration config;
    const char *os, *chipset, *completed;
    const char *measured_on; // the device that ran it, if its figures are borrowed
    const char *failure;     // why it failed
    GArray *fields;          // Field
    GArray *warnings;        // Warning

    const char *path;     // as the user would name it
    const char *file;     // absolute; NULL for a pipe
    const char *revision; // NULL for a file on disk
    guint line;           // on which its record starts
    guint time_line;      // on which its time stands; only of an archived report
    guint table;          // a digest of its file and header; 0 if it is no row of a table
    float typed_rounding; // of its time as it was typed, before its column made it finer
} Report;

// A Report is followed by its details in memory, unless a history has shared them.
typedef struct {
    Report report;
    Details details;
} WholeReport;

// For tables of members: an offset in a WholeReport, which report_member finds in any Report.
#define IN_REPORT(member) offsetof(Report, member)
#define IN_DETAILS(member) offsetof(WholeReport, details.member)

static inline void *report_member(const Report *report, size_t offset) {
    return offset < sizeof *report ? (char *)report + offset
                                   : (char *)report->details + (offset - sizeof *report);
}

static inline Stage *report_stage(const Report *report, StageKind kind) {
    return kind == STAGE_INFERENCE ? (Stage *)&report->inference : &report->details->stages[kind];
}

Report *report_new(Format format);
// A report that keeps its strings with those of another of its file.
Report *report_new_beside(Format format, Report *sibling);
// A report that says the same, and can be changed. It keeps the original as its only part.
Report *report_derive(const Report *original);
// A copy, byte for byte, that owns nothing.
Report *report_copy_into(WholeReport *whole, const Report *original);
Report *report_ref(const Report *report);
void report_unref(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_unref)

GPtrArray *report_list_new(void);

// Asks the processor for what is read of most reports. Those of one series lie far apart in memory,
// and waiting for all of them at once takes little longer than waiting for one.
static inline void report_prefetch(const Report *report) {
    __builtin_prefetch(report);
    __builtin_prefetch(&report->versions);
    __builtin_prefetch(&report->inference);
}

// Most lists stay empty, and those all share this array. Open a list to add to it.
GArray *report_empty_list(void);
GArray *report_open_list(GArray **list, guint item_size);
#define REPORT_ADD(list, Type, ...)                                                                \
    ARRAY_ADD(report_open_list(&(list), sizeof(Type)), Type, __VA_ARGS__)

// Makes `list` another reference to `other`, after which neither may be added to.
void report_share_list(GArray **list, GArray *other);

// Copies text into the report. Empty text is NULL.
const char *report_keep(Report *report, const char *text);
const char *report_keep_part(Report *report, const char *text, size_t length);
// The same for a text that many rows have.
const char *report_keep_once(Report *report, const char *text);
// The same for text that `sibling` has kept, which mostly needs no copy.
const char *report_borrow(Report *report, const Report *sibling, const char *text);

// Keeps the first warning of each code.
void report_warn(Report *report, const char *code, const char *format, ...) G_GNUC_PRINTF(3, 4);
const Warning *report_warning(const Report *report, const char *code);

// Whether a warning casts doubt on it.
bool report_is_flagged(const Report *report);
// Whether its figures may be ranked or drawn: the job did not fail, and they can be right.
bool report_is_believed(const Report *report);

// False when the key already has another value, or there are too many.
bool report_add_fact(Report *report, Fact fact);

// The index of `name` in a table of names, in any letter case; `count` when it is not there.
guint name_index(const char *const *names, guint count, const char *name);

Status status_from_text(const char *text);
bool status_is_failed_or_running(Status status);
bool stage_reported(const Stage *stage);
guint placement_total(Placement placement);
guint placement_off_npu(Placement placement);

// "NPU 374 · CPU 12"
Label format_placement(Placement placement);

// What a verdict is about: inference time or, for a language model without one, time a token.
typedef struct {
    Quantity time;
    bool per_token;
} Timing;

Timing report_timing(const Report *report);
Label format_timing(Timing timing);
// Its time with the rounding of its own cell: a copy agrees with its job only that far.
Quantity report_typed_time(const Report *report);

// Its inference time by one statistic. A time of no stated statistic counts as the best.
Quantity report_time_by(const Report *report, Statistic statistic);
// " (best run)", " (median)", or nothing.
const char *statistic_remark(Statistic statistic);
// The statistic that both have a time for, or STATISTIC_UNSTATED if there is none.
Statistic reports_common_statistic(const Report *a, const Report *b);
