// Counts hashes roughly, several times as fast as a hash table. A count may be too high but never
// too low, so it rules most things out before a costly test.
#pragma once

#include <glib.h>

typedef struct {
    guint8 *counts;
    guint size;
} HashTally;

static inline HashTally hash_tally_new(guint hashes) {
    enum { COUNTS_FOR_A_HASH = 16 };
    guint size = hashes * COUNTS_FOR_A_HASH + 1;
    return (HashTally){g_new0(guint8, size), size};
}

static inline void hash_tally_clear(HashTally *tally) {
    g_free(tally->counts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HashTally, hash_tally_clear)

static inline guint hash_tally_count(HashTally tally, guint hash) {
    return tally.counts[hash % tally.size];
}

static inline void hash_tally_add(HashTally tally, guint hash) {
    if (hash_tally_count(tally, hash) < G_MAXUINT8)
        tally.counts[hash % tally.size]++;
}
