// The text that a job was read from.
#pragma once

#include "core/base/error.h"
#include "core/report/report.h"

// The lines of a single file's report, from the disk or from its revision. They end with NULL.
char **load_source_lines(const Report *report, GError **error);
