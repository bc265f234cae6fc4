// What the path of a report says about it.
#pragma once

#include "core/base/key.h"
#include "core/base/text.h"

// Whether folders and history look inside a file of this name.
bool path_may_hold_reports(const char *path);

// Whether it is named as a log or a note.
bool path_is_prose(const char *path);

// The last date in the path, as "2026-01-10" or with a time of day, or an empty label.
Label path_date(const char *path);

char *path_without_dates(const char *path);

// The path without its dates and job ids: what the files of a one-file-a-job series share.
char *path_pattern(const char *path);
Key key_add_path_pattern(Key key, const char *path);
