// Why a record has no time, and the line of settings that would give it one, if any would.
#pragma once

#include "core/read/record.h"

// NULL if no cell looks like a time. `doubt` is that of its RecordTime.
char *record_time_hint(const Reading *reading, const Record *record, const char *doubt);

// What would make a job of a record that is none, but has a time with a unit; else NULL.
char *record_job_hint(const Reading *reading, const Record *record);
// For a row that is left out because of its cell under a heading such as "Stage".
char *record_stage_hint(const Reading *reading, const Cell *stage);

// Notes a column such as "New latency (ms)", which is not read beside a table's known time.
void note_newer_times(Reading *reading, const GArray *headings, guint line);

// The timed records that are no jobs only because of their device.
typedef struct {
    GString *devices; // the first few, quoted; NULL while there is none
    guint count, line;
    guint failures; // with neither an id nor a time, on a device of AI Hub
    guint checks;   // inference jobs without a time
} LeftOut;

// Counts a record that is no job, if its device is why.
void left_out_add(LeftOut *left_out, const Record *record);
// Names them in a note if the file has jobs, and frees them.
void left_out_finish(LeftOut *left_out, Reading *reading);
