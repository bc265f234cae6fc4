// One line of a runtime log: "[DATE: profiler/LEVEL] [job_id: ID] [model.EXT] [source] message".
#pragma once

#include "core/base/text.h"

typedef struct {
    Label job_id, extension; // empty where the line has none
    const char *message;     // from its source on
    bool is_warning, is_error;
} LogLine;

// False for a line without the runner's prefix, which is all message.
bool log_line_parse(const char *text, LogLine *line);
