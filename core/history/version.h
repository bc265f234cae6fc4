// A version: one file as it was at one revision.
#pragma once

#include "core/report/report.h"

// A commit, the uncommitted work, or a folder outside git.
typedef struct {
    int order;      // larger is newer
    const char *id; // NULL unless it is a commit
    const char *date, *author, *subject, *tag;
    bool before_range; // read only to tell which jobs of the range are new
} Revision;

typedef enum {
    FILE_READ,
    FILE_DELETED,
    FILE_NO_REPORT,
    FILE_BROKEN,
    FILE_NOT_DOWNLOADED
} FileState;

typedef struct {
    const Revision *revision;
    const char *path;
    const char *blob; // NULL for a file on disk
    FileState state;
    const char *problem;  // why it, or a part of it, cannot be read
    const GArray *doubts; // Problem: all that its reader said of it; or NULL
    bool asked_for;       // under a path that the user named, not merely followed from one
    guint report_count;
    const Report *const *reports; // the archive's summaries of its jobs
} FileVersion;

// The earlier version has jobs, and the later one starts with exactly those.
static inline bool version_extends(const FileVersion *later, const FileVersion *earlier) {
    return earlier->report_count && earlier->report_count <= later->report_count &&
           (earlier->reports == later->reports ||
            memcmp(earlier->reports, later->reports, earlier->report_count * sizeof(gpointer)) ==
                0);
}
