// Ties: the rules by which one stretch may follow another in a series.
#pragma once

#include "core/job/stretch.h"

static inline const Report *last_of(const Stretch *earlier) {
    return earlier->last->report;
}

static inline const Report *first_of(const Stretch *later) {
    return later->first->report;
}

// The earlier one was still there when the later one came.
static inline bool are_beside(const Stretch *earlier, const Stretch *later) {
    return earlier->removed > later->first_added;
}

// What two stretches must share to be tried together. A history's islands rely on this too.
typedef enum {
    BY_HARDWARE,
    BY_MODEL,
    BY_STEM,
    BY_FILE,
    BY_PARTING, // the revision at which one left and the other came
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

// Of two that fit a tie, the one with more is chosen.
int stretch_nearness(const Stretch *earlier, const Stretch *later, const Tie *tie);
