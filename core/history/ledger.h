// Every version of every report file, newest first, kept as small points.
//
// One thread appends. What it has appended never moves or changes, so series that point into the
// ledger can be read on another thread meanwhile.
#pragma once

#include "core/report/report.h"

// A commit, the uncommitted work, or a date in a folder.
typedef struct {
    int order;      // larger is newer
    const char *id; // NULL unless it is a commit
    const char *date, *author, *subject, *tag;
    bool before_range; // read only to tell which jobs of the range are new
} Revision;

// What causes are found from. Equal ones are stored once.
typedef struct {
    Format format;
    const char *os, *options;
    GArray *inputs, *versions, *settings;
    bool incomplete;
} Setup;

typedef struct Version Version;

typedef struct {
    const Version *version;
    const Identity *id;
    const Setup *setup;
    const char *job_id, *completed;
    Key identity_key, job_key;
    Pace pace;
    Quantity load;
    Range memory;
    Placement placement;
    Status status;
    bool suspect;
} Point;

typedef enum {
    VERSION_READ,
    VERSION_DELETED,
    VERSION_NO_REPORT,
    VERSION_BROKEN,
    VERSION_ABSENT
} VersionState;

struct Version {
    const Revision *revision;
    const char *path;
    const char *blob; // NULL for a file on disk
    VersionState state;
    const char *problem;
    bool asked_for; // under a path that the user named, not merely followed from one
    bool is_part;   // some jobs of a file, which its other parts do not replace
    guint point_count;
    Point points[];
};

typedef struct Ledger Ledger;

Ledger *ledger_new(void);
Ledger *ledger_ref(Ledger *ledger);
void ledger_unref(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_unref)

// These copy what they are given, on any thread.
const Revision *ledger_add_revision(Ledger *ledger, Revision revision);
const Version *ledger_make_version(Ledger *ledger, const Version *version,
                                   const GPtrArray *reports);

// Each file's versions must come newest first.
void ledger_append(Ledger *ledger, const Version *version);

// For each file, a list of its Versions. Only for the thread that appends.
const GPtrArray *ledger_files(const Ledger *ledger);

// As much of the report as the point keeps. It must not outlive the ledger.
Report *point_report(const Point *point);

// It passed, with a time that can be believed.
bool point_is_timed(const Point *point);

// The same job with the same result.
bool points_same_job(const Point *a, const Point *b);
