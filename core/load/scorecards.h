// A scorecard is two files: perf.yaml has its jobs, and numerics.yaml their accuracy. A walk back
// through history meets only the one that changed, so this keeps track of both.
#pragma once

#include "core/source/walk.h"

typedef struct {
    Repo *repo;
    ObjectId commit;   // the one in hand
    GHashTable *blobs; // the path of either file → its ObjectId there
} Scorecards;

Scorecards scorecards_new(Repo *repo);
void scorecards_clear(Scorecards *scorecards);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scorecards, scorecards_clear)

// Moves to the next commit of a walk. Among its changes, that of a numerics.yaml becomes one of the
// perf.yaml beside it, which has the same blob on both sides.
GArray *scorecards_enter(Scorecards *scorecards, const Commit *commit);
// Moves to the state before that commit.
void scorecards_leave(Scorecards *scorecards, const Commit *commit);
// The numerics.yaml beside a file. It is empty unless that is a scorecard that has one.
ObjectId scorecards_numerics(Scorecards *scorecards, const char *path);
