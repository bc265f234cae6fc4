// Ties: the rules by which one stretch may follow another in a series.
#pragma once

#include "core/job/stretch.h"

static inline const Report *last_of(const Stretch *earlier) {
    return earlier->last->report;
}

static inline const Report *first_of(const Stretch *later) {
    return later->first->report;
}

// What two stretches must share to be tried together. A history's islands rely on this too.
typedef enum {
    BY_HARDWARE,
    BY_MODEL,
    BY_STEM,
    BY_FILE,
    INDEX_COUNT,
    BY_FORMER_MODEL, // looks in BY_HARDWARE, under the name that the model had
} Index;

typedef struct {
    const char *name;
    Index index;
    bool (*fits)(const Stretch *earlier, const Stretch *later);
} Tie;

// From strict to lenient.
extern const Tie TIES[];
extern const size_t TIE_COUNT;

// Every tie needs this too.
bool can_follow(const Stretch *earlier, const Stretch *later);

bool same_file(const Stretch *earlier, const Stretch *later);
bool targets_agree(const PlainConfiguration *a, const PlainConfiguration *b);

// Under "# Otter", the heading "## Fused attention" may name another model or a rerun of Otter.
bool is_in_subsection(const Stretch *earlier, const Stretch *later);
// They differ only in what may merely tell runs apart: the number in "otter_2", or a cell of
// unknown meaning.
bool differ_in_doubt(const Stretch *earlier, const Stretch *later);
// How many letters one name has beyond the other, as "otter_final" has beyond "otter (old)".
// NO_INDEX if they are unlike. But unlike names may still be of one job, and count as the farthest,
// if one is only guessed from a heading or both are of components of one model.
guint rewording(const Report *before, const Report *after);
