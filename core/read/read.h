// Bytes in, Reports out. The content decides the format.
#pragma once

#include "core/base/error.h"
#include "core/report/collection.h"

// Where some bytes came from. It owns its strings.
typedef struct {
    char *label;         // as the user would name it
    char *path;          // absolute; NULL for a pipe
    char *inner_path;    // below the folder or tree that the user named
    char *revision;      // NULL for a file on disk
    size_t telling_from; // from here on, `path` may say something about the jobs
    size_t root_length;  // how much of that is the file or folder that the user named
    bool named;          // the user asked for this very file
} Source;

void source_clear(Source *source);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Source, source_clear)

// What a file came to.
typedef struct {
    GPtrArray *reports; // empty with an error, and for a perf.yaml without rows
    GError *error;      // ERROR_BROKEN, ERROR_FOREIGN or ERROR_MENTION
    GArray *problems;   // Problem, without paths: what was wrong with parts of it, or left out
    Key content;        // with an error, a digest of the file
} FileReports;

void file_reports_clear(FileReports *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FileReports, file_reports_clear)

FileReports read_reports(const Source *source, GBytes *bytes);

// The numerics.yaml beside a perf.yaml, or why it cannot be had. Both are NULL if there is none.
typedef struct {
    GBytes *bytes;
    GError *error;
} Numerics;

// Gives the file's jobs their accuracy.
void read_numerics(FileReports *file, Numerics numerics);

// For messages about input that is no report.
extern const char WHAT_IS_READ[];

// Whether the [read] and [set] sections of the settings make sense.
bool read_check_settings(GError **error);
