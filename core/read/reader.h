// What the readers of each format share. Only core/read includes this.
#pragma once

#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/job/configuration.h"
#include "core/read/read.h"

typedef struct {
    const Source *source;
    char *text; // valid UTF-8, which the reader may cut up
    GPtrArray *reports;
    FileReports *file;
    GHashTable *headings; // what each key means; see reading_heading
} Reading;

// Adds an empty report to the reading, which owns it.
Report *reading_add(Reading *reading, Format format);

// Notes something that is wrong with a part of the file.
void reading_note(Reading *reading, Severity severity, const char *format, ...) G_GNUC_PRINTF(3, 4);
// The file is named as a log or a note, which may start like JSON or YAML without being either.
bool reading_is_prose(const Reading *reading);
// Adds to a set of strings the ids of the reports, from `first` on, that have a time.
void reading_collect_timed(const Reading *reading, guint first, GHashTable *ids);

// Keeps a line that fits nowhere, and warns of it.
void report_add_stray(Report *report, guint line_number, const char *line);

void report_set_runtime(Report *report, const char *spelling);

// Reads "NPU 374 CPU 12", "NPU (92 ops)", "NPU: 586" or "NPU (1233),CPU (2) | Total (1235)".
bool report_read_placement(Report *report, const char *text);

// A date that is not understood is kept as text, with a warning.
void report_set_completed(Report *report, const char *text);
// The same, where `text` is already parsed.
void report_set_date(Report *report, const char *text, Date date);

// The id in "Waiting for profile job (ID)", or in a link on a line that speaks of profiling; or
// NULL.
const char *profile_job_in_line(const char *line);

// Each format has a quick test and a reader. These find their jobs amid other text, and give each
// its line as its position.
bool page_recognise(const char *text);
void page_read(Reading *reading);
bool console_recognise(const char *text);
void console_read(Reading *reading);
bool markdown_recognise(const char *text);
void markdown_read(Reading *reading);
bool printed_recognise(const char *text);
void printed_read(Reading *reading);
// Comes last, on a copy of the text that it may cut up, and adds what the others have not read.
void plain_read(Reading *reading, char *text);
// All five.
void text_read(Reading *reading);

// These take a whole file. One that finds nothing fails with ERROR_FOREIGN.
bool csv_recognise(const Reading *reading);
void csv_read(Reading *reading);
bool json_recognise(const char *text);
bool json_read(Reading *reading, GError **error);
bool perf_recognise(const char *text);
bool perf_read(Reading *reading, GError **error);

// For notes that hold both pages and console blocks: reads the blocks and blanks their lines.
bool console_has_header(const char *text);
void console_take_blocks(Reading *reading, GPtrArray *lines);
