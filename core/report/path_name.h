// What the path of a report says about it.
#pragma once

#include "core/base/key.h"
#include "core/base/text.h"
#include "core/report/date.h"

// Whether folders and history look inside a file of this name.
bool path_may_hold_reports(const char *path);

// Whether it is named as a log or a note.
bool path_is_prose(const char *path);

// The last date in the path, as "2026-01-10" or with a time of day, or an empty label.
Label path_date(const char *path);

char *path_without_dates(const char *path);

// The path without its dates and job ids: what the files of a one-file-a-job series share.
char *path_pattern(const char *path);

// "b.json" and "b", of "a/b.json".
const char *path_base(const char *path);
char *path_stem(const char *path);

// The path with "#" for each number that counts runs. Ids and hashes keep their digits.
char *path_without_counters(const char *path);
// The date in a path. Without one, a folder called "latest" or "current" comes after every date.
Instant path_instant(const char *path);
// The path's folder without dates, ids and counters: the same for "run1/a.txt" and "run2/b.txt".
// A folder called "latest" or "current" stands for a date.
char *path_folder_pattern(const char *path);
bool paths_share_folder_pattern(const char *a, const char *b);

// Qualcomm keeps a model's jobs in a scorecard, and their accuracy in a file beside it.
#define SCORECARD_FILE "perf.yaml"
#define NUMERICS_FILE "numerics.yaml"
bool path_is_scorecard(const char *path);
bool path_is_numerics(const char *path);
// The path of another file in the same folder.
char *path_beside(const char *path, const char *name);
