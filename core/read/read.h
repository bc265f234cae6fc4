// Bytes in, Reports out. The content decides the format.
#pragma once

#include "core/base/error.h"
#include "core/report/report.h"

typedef struct {
    const char *label; // how to show where the bytes came from
    const char *path;  // the file that names and job ids are taken from; NULL for a pipe
    bool named;        // the user asked for this very file
} Origin;

// For messages about input that is no report.
extern const char WHAT_IS_READ[];

// A list of Reports, which is empty for a perf.yaml without rows. The error is ERROR_BROKEN,
// ERROR_FOREIGN or ERROR_MENTION. `*remark`, which starts as NULL, may be set to something that
// the user should know of the file as a whole.
GPtrArray *read_reports(const Origin *origin, GBytes *bytes, char **remark, GError **error);
