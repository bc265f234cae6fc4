// Suspects: the commits between two jobs that touched anything but reports.
#pragma once

#include "core/report/report.h"
#include "core/source/walk.h"

enum { MOST_COMMITS_BETWEEN = 2000 };

// The commits after `from`, up to `to`. Without `from` there are none; without `to` it is HEAD.
typedef struct {
    const char *from, *to;
} Interval;

typedef struct {
    ObjectId id;
    Label date;
    char *author, *subject;
    GArray *files;     // FileChange, of the files that are no reports
    bool adds_results; // mostly
} PastCommit;

// How much a commit has to do with a model.
typedef enum {
    CONCERN_NONE,
    CONCERN_IN_PASSING, // it touches the model, among much else
    CONCERN_TOUCHES,    // a good part of its files are the model's, or one defines the model
    CONCERN_NAMES,
} Concern;

typedef struct {
    const PastCommit *commit;
    const char *file; // the one that concerns the model, else its first
    Concern concern;
} Suspect;

// Reads each commit of a repository once, when it is first asked for.
typedef struct Commits Commits;
// `repository` may be NULL, or no repository; then there are no commits.
Commits *commits_new(const char *repository);
void commits_free(Commits *commits);
// Reads those of an interval now, and not when they are first needed.
void commits_read(Commits *commits, Interval interval);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Commits, commits_free)

bool commits_is_merge(Commits *commits, const char *commit);

// An array of Suspect, which borrows from `commits`. They are in order of concern, and then the
// newest first, but those that mostly add results come last. `job` may be NULL.
GArray *suspects_find(Commits *commits, Interval interval, const Report *job);

static inline bool suspect_may_be_reason(const Suspect *suspect) {
    return suspect->concern >= CONCERN_TOUCHES;
}

// The PastCommits of the interval that changed the job's model.
GPtrArray *commits_of_model(Commits *commits, Interval interval, const Report *job);
// Each file's path on a line of its own after "+++ ", and its unified diff.
char *suspect_patch(Commits *commits, const Suspect *suspect);
