// A job as series are built from it: its report, and when it was there.
//
// Revisions are numbers that grow with time. A list has one revision, a diff has its two sides,
// and a history has its commits.
#pragma once

#include "core/report/report.h"

#define STILL_THERE G_MAXINT
#define NO_COMMIT G_MININT

typedef struct Job Job;
struct Job {
    Report *report;
    // Copies of what is asked most, since a history's reports lie far apart in memory.
    const char *setup;
    guint job_hash;
    Format format;

    int added, removed; // the revisions between which it was there
    int commit;         // orders the commits that added jobs; NO_COMMIT when not known
    bool commit_is_cut; // a shallow clone ends there, so it may have been added earlier
    bool came_by_merge; // that commit is a merge, so it may be older than the jobs before it
    bool with_name;     // false where its name is to be left out of matching
    bool is_after;      // in a diff, it is on side B
    bool is_merged;     // its report was made from others
    bool is_leftover;   // in a diff, it only repeats a job that the other side holds in full
    bool is_replaced;   // it was the newest entry of its log, and another job took its row
    bool is_quote;
    int position;    // grows with time, also in a log that is written newest first
    const char *log; // as in its report

    const Job *slot;         // shared by jobs that overwrote one another; else NULL
    const Job *renamed_from; // the same job under another configuration
    const Job *replaced;     // the job whose row it took, or NULL
    const Job *merged_into;  // set once another Job stands for it; a stale quote has itself
    gconstpointer first_seen, last_seen; // in a history, the versions of its file
};

// Where nothing states a job's model, a digest of its layers tells one build from another; else 0.
Key report_build(const Report *report);
// It names no device, or only a part such as "encoder". Its folder may then stand for the device or
// the model.
bool report_needs_folder(const Report *report);
// The `setup` of a Job with this report: its configuration, options, inputs, unexplained fields and
// build.
const char *report_setup(const Report *report, bool with_name);

// A list that owns its Jobs.
GPtrArray *job_list_new(void);
Job *job_new(const Report *report, int added, bool with_name);
void job_free(Job *job);
// Takes the report.
void job_set_report(Job *job, Report *report);

// Equal for one setup in one file.
static inline Key report_place(const Report *report, const char *setup) {
    return key_add_text(GPOINTER_TO_SIZE(setup), report->inner_path);
}

static inline Key job_place(const Job *job) {
    return report_place(job->report, job->setup);
}

// It took the place of another job in its file.
static inline bool job_overwrote(const Job *job) {
    return job->slot && job->slot != job && job->slot->merged_into != job;
}

static inline bool jobs_coexist(const Job *a, const Job *b) {
    return a->added < b->removed && b->added < a->removed;
}

// Two sightings of one job with one result: the same id and device or, without ids, the same
// figures. The pair serves as a GHashTable's functions.
gboolean reports_same_job(gconstpointer left, gconstpointer right);
guint report_job_hash(gconstpointer data);
// The same hash, of a Job.
guint job_hash(gconstpointer job);
