// The reading of one file, as every reader sees it. Only core/read includes this.
#pragma once

#include "core/base/limits.h"
#include "core/read/read.h"

typedef struct {
    const Source *source;
    const char *text; // valid UTF-8
    GPtrArray *reports;
    GArray *problems;
    const GArray *waits; // see waits.h; NULL unless it is a log or a note
    const char *noted;   // the start of the line `noted_line`, from which the next note looks
    guint noted_line;
} Reading;

// Adds an empty report to the reading, which owns it.
Report *reading_add(Reading *reading, Format format, guint line);

// Notes something that is wrong with one line or, with line 0, with the file.
Problem *reading_note(Reading *reading, Severity severity, guint line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

// The file is named as a log or a note, which may start like JSON or YAML without being either.
bool reading_is_prose(const Reading *reading);

// Signs of Markdown's structure in a log or a note.
bool line_is_fence(const char *line);
bool line_is_heading(const char *line);
