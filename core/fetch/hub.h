// Jobs from AI Hub. Nothing else in hubdiff reaches the network.
#pragma once

#include "core/base/error.h"
#include "core/base/monitor.h"

// The id that a word is, or that it links to; or NULL.
char *job_named_by(const char *word);
// Adds the id of each job that the bytes link to.
void jobs_linked_in(GBytes *bytes, GPtrArray *ids);

// What came of asking for one job. It is valid during the call that gets it.
typedef struct {
    const char *id;
    const char *text;  // hubdiff's JSON, if that was asked for and there is no reason
    const char *title; // its name and device, as AI Hub gave them
    const char *note;  // what the text lacks, or NULL
    GPtrArray *logs;   // of GBytes, if they were asked for and there is no reason
    const char *reason;
    bool has_failed;    // on the device
    bool is_unprofiled; // the reason is that it is no job with a profile
} FetchedJob;

typedef void (*JobTaker)(void *data, const FetchedJob *job);

// Fails if some of the jobs got no answer.
bool hub_fetch(const GPtrArray *ids, JobTaker take, void *data, Monitor *monitor, GError **error);
// The same for the logs of finished jobs.
bool hub_fetch_logs(const GPtrArray *ids, JobTaker take, void *data, Monitor *monitor,
                    GError **error);

// Adds the ids of the user's latest jobs that may have a profile.
bool hub_list_recent(guint count, GPtrArray *ids, Monitor *monitor, GError **error);
