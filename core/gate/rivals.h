// Rivals: the earlier jobs that an arrival could be the rerun of, beside the one that it is paired
// with. The gates of diffs and of history both ask here.
#pragma once

#include "core/base/groups.h"
#include "core/gate/ledger.h"

// The jobs that may be earlier ones, by model.
typedef struct {
    Groups *by_essence;
    Groups *ended;              // the last jobs of series that ended, by file
    GHashTable *configurations; // a setup → what its configuration is compared by
} Earlier;

Earlier earlier_new(void);
void earlier_clear(Earlier *earlier);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Earlier, earlier_clear)
void earlier_add(Earlier *earlier, const Job *job);
void earlier_add_ended(Earlier *earlier, const Job *job);

// The rivals, as Measurements, among the jobs that were there just before the arrival. `partner` is
// the job that it is paired with, or NULL.
GArray *rivals_find(Earlier *earlier, const Job *arrival, const Job *partner);

// The line of settings that says whether the arrival is the rival's rerun.
char *rival_advice(const Report *arrival, const Report *rival, const Report *partner);

// The same, if the fields of two jobs leave it open whether they are variants; else NULL.
char *variant_advice(const Report *arrival, const Report *earlier);
