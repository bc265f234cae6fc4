// Reruns: jobs alike in identity and options, kept in one log or in files named by job id or date.
#pragma once

#include "core/report/report.h"

typedef Key (*Likeness)(const Report *report);

Key rerun_key(const Report *report);
// A looser likeness: whatever the options and the path.
Key same_identity_key(const Report *report);

typedef enum { OLDEST_FIRST, NEWEST_FIRST } LogOrder;

// A map from each key to the index in `reports`, plus one, of its newest job.
GHashTable *reruns_newest(const GPtrArray *reports, Likeness likeness, LogOrder order);
// The report that such a map holds for a key, or NULL.
const Report *reruns_find(GHashTable *newest, Key key, const GPtrArray *reports);
// A date or the order of one log shows it. Else the newest is only a guess.
bool rerun_surely_follows(const Report *newest, const Report *other);

// One side of a pairing under way.
typedef struct {
    const GPtrArray *reports;
    guint *partners; // an index on the other side, or NO_INDEX
} Side;

// Where B keeps a job of A and adds its like, the new one is compared with A's newest, which may
// so be in several pairs.
void reruns_match_added(Side a, Side b);
// The one job of a log that was started afresh is compared with the newest of the old log.
void reruns_match_fresh_starts(Side a, Side b);
