// What was read from a version, as bytes for a later run of the same build.
#pragma once

#include "core/history/archive.h"

// Appends to `out`. The version is one of an archive's.
void version_flatten(const FileVersion *version, GString *out);

// As archive_make_version. `place` gives the revision, the path, the blob and `asked_for`. The
// bytes are not checked: they must be exactly what version_flatten made.
const FileVersion *version_restore(Archive *archive, const FileVersion *place, const char *bytes);
