// What the user named: a file, a folder, a pipe, "-", git's REV:PATH, or a job on AI Hub.
#pragma once

#include "core/base/error.h"

typedef enum {
    ARGUMENT_FILE,
    ARGUMENT_FOLDER,
    ARGUMENT_PIPE,
    ARGUMENT_REVISION,
    ARGUMENT_JOB
} ArgumentKind;

typedef struct {
    ArgumentKind kind;
    char *text;
    char *revision, *path;     // the two parts of REV:PATH; an empty revision is the index
    const char *compared_with; // for a folder, the revision of itself on the other side
    char *mix_up;              // why a revision's path is likely not the one that was meant
    bool repeats_other_side;   // both sides name one path in one commit
    char *job_id;
    // A pipe can be read only once, so it is read here and kept for reloads. A job is kept from the
    // first load that gets it.
    GBytes *bytes;
    GError *error;
} Argument;

// A list of Argument. With no words, it names the current folder.
GPtrArray *arguments_new(const char *const *words, guint count);

// Makes a tree and a folder compare like with like: `HEAD: reports` is narrowed to that folder, and
// the folder is read as git sees it. Where they only look alike, it sets `mix_up`.
void arguments_align(Argument *a, Argument *b);

// The two sides that `git diff` takes A..B or A...B for, with or without a path after it. NULL for
// other words.
char **range_sides(char **words);
