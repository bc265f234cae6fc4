// The one extractor, for the rows of tables and the objects of JSON alike.
#pragma once

#include "core/read/table/around.h"

// Why a record that looks like a result is no job.
typedef enum {
    LEFT_NO_DEVICE,
    LEFT_OTHER_DEVICE,
    LEFT_UNKNOWN_COLUMN,
    LEFT_NO_TIME,
    LEFT_MINOR_JOB,
    LEFT_BARE_ID,
    LEFT_FAILURE,
    LEFT_STAGE,
    LEFT_COUNT
} Reason;

// The records that one reason left out.
typedef struct {
    guint count, line;
    Key content;
    char *detail; // of the first
} LeftOut;

typedef struct {
    Reading *reading;
    Around around;
    Context context;
    GPtrArray *sets;
    Rank rank;
    bool is_json;
    bool is_quoted;    // the settings say that its rows are no jobs
    bool follows_jobs; // it goes on with a table of jobs, under a new header
    DateOrder date_order;
    guint digest; // as in a Report
    guint first_report, first_problem;
    GHashTable *devices; // a key that the file defines → the device that it stands for
    GHashTable *names;   // those found usable, since a table repeats a few in many rows
    GHashTable *unread;  // a Heading over times that are not read → its place among the problems
    GHashTable *sums;    // a Report whose record lists several jobs → the first of their ids
    GHashTable *idle;    // the Reports that have only an id, of a job of no stated kind
    bool labels_profile_jobs;
    LeftOut left_out[LEFT_COUNT];
} Extractor;

// `extractor->reading` and `extractor->around` are set, and the rest is zero.
void extractor_open(Extractor *extractor, Rank rank);
void extractor_add_row(Extractor *extractor, const Row *row);

// Settles what only all the rows together show, and says what was left out.
void extractor_close(Extractor *extractor);

// file.c: the entry points.
void tables_read_json(Reading *reading, const cJSON *documents);
void tables_read_printed(Reading *reading, const cJSON *documents);
void tables_read_csv(Reading *reading);
void tables_read_text(Reading *reading, bool with_markdown, bool with_plain_text);

// facts.c: what the record, the records around it and the text around those say of a job.
void extractor_describe(const Extractor *extractor, const Record *record, Report *report);

// The device that the record's own cell or label names, if AI Hub has it.
const char *extractor_own_device(const Extractor *extractor, const Record *record);

// A cell or a caption that names another machine as the one that it ran on; or NULL.
const char *extractor_other_hardware(const Extractor *extractor, const Record *record);

// explain.c. `detail` may be NULL.
void extractor_leave_out(Extractor *extractor, Reason reason, const Record *record,
                         const char *detail);
// The same for a job whose record is gone.
void left_out_add(Extractor *extractor, Reason reason, guint line, const char *detail);
void extractor_explain(Extractor *extractor);

// Why a record has no time, and the settings that would give it one. NULL if no cell looks like
// one.
char *extractor_time_hint(const Extractor *extractor, const Record *record);
void extractor_note_unread_times(Extractor *extractor, const Record *record);
void extractor_note_rival_ids(Extractor *extractor, const Record *record);
