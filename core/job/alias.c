#include "core/job/alias.h"

#include "core/job/join.h"

// What one setup in one file has stood for in merged jobs.
typedef struct {
    const Job *first;
    GHashTable *jobs; // the set of its reports that were merged
    bool has_several; // merged jobs of different setups
} Alias;

static void alias_free(gpointer alias) {
    g_hash_table_unref(((Alias *)alias)->jobs);
    g_free(alias);
}

static void add_aliases(GHashTable *aliases, const Job *job) {
    g_autoptr(GPtrArray) sources = report_sources(job->report);
    for (guint i = 0; sources->len > 1 && i < sources->len; i++) {
        const Report *source = sources->pdata[i];
        Key place = report_place(source, report_setup(source, job->with_name));
        Alias *alias = key_map_get(aliases, place);
        if (!alias) {
            key_map_set(aliases, place, alias = g_new(Alias, 1));
            *alias = (Alias){job, g_hash_table_new(report_job_hash, reports_same_job)};
        }
        alias->has_several |= alias->first->setup != job->setup;
        g_hash_table_add(alias->jobs, (Report *)source);
    }
}

// An older job that stays beside the merged one may be another variant, which nobody wrote up.
static bool continues(const Job *job, const Alias *alias) {
    return job->added > alias->first->added || job->removed <= alias->first->added ||
           g_hash_table_contains(alias->jobs, job->report);
}

void jobs_resolve_aliases(const GPtrArray *jobs) {
    g_autoptr(GHashTable) aliases = key_map_new(alias_free);
    FOR_EACH_PTR (const Job, job, jobs)
        if (job->is_merged)
            add_aliases(aliases, job);
    if (!g_hash_table_size(aliases))
        return;
    FOR_EACH_PTR (Job, job, jobs) {
        const Alias *alias = job->is_merged ? NULL : key_map_get(aliases, job_place(job));
        if (alias && !alias->has_several && continues(job, alias))
            job->setup = alias->first->setup;
    }
}
