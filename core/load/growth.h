// A file that only gains lines, as a log does, is not read at each of its versions. If a later
// version has all the jobs of an earlier one and more, each version between them has those of its
// own lines.
#pragma once

#include "core/history/archive.h"
#include "core/source/repo.h"

// One version of such a file.
typedef struct {
    const Revision *revision;
    ObjectId blob;
    size_t size;
    const FileVersion *version; // once it is known
} Growth;

// The newer text is the older with whole lines added.
bool has_only_grown(GBytes *older, GBytes *newer);

typedef const FileVersion *(*GrowthReader)(void *data, const Growth *growth, GBytes *bytes);

// `steps` is an array of Growth, newest first. The first is known, and `bytes` is its text. Finds
// the versions of the others.
void growth_fill(Archive *archive, GArray *steps, GBytes *bytes, GrowthReader read, void *data);
