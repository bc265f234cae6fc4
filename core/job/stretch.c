#include "core/job/stretch.h"

#include "core/base/key_table.h"
#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/job/alias.h"
#include "core/job/measurement.h"
#include "core/job/order.h"
#include "core/report/field.h"

// With more files or rows than this that are overwritten side by side, none is tried as a repeat.
enum { MOST_SLOTS = 64 };

static void stretch_free(gpointer data) {
    g_ptr_array_unref(((Stretch *)data)->jobs);
    g_free(data);
}

static void describe(Stretch *stretch) {
    FOR_EACH_PTR (const Job, job, stretch->jobs)
        __builtin_prefetch(&job->report->completed_at);
    stretch->first_added = stretch->first->added;
    stretch->last_added = stretch->last->added;
    stretch->fields = report_unexplained_fields(stretch->last->report);
    stretch->config = configuration_plain(&stretch->last->report->config, stretch->last->with_name);
    FOR_EACH_PTR (const Job, job, stretch->jobs) {
        gint64 day = job->report->completed_at.seconds / SECONDS_IN_DAY;
        stretch->removed = MAX(stretch->removed, job->removed);

        stretch->has_renamed_job |= job->renamed_from != NULL;
        if (job_overwrote(job))
            stretch->first_overwrite = MIN(stretch->first_overwrite, job->added);
        if (day && (!stretch->first_day || day < stretch->first_day))
            stretch->first_day = day;
        stretch->last_day = MAX(stretch->last_day, day);
    }
}

static void add_stretch(GPtrArray *stretches, GPtrArray *jobs) {
    Stretch *stretch = g_new(Stretch, 1);
    *stretch = (Stretch){g_ptr_array_ref(jobs), jobs->pdata[0], jobs->pdata[jobs->len - 1],
                         .removed = G_MININT, .first_overwrite = STILL_THERE};
    describe(stretch);
    g_ptr_array_add(stretches, stretch);
}

// Groups Jobs by a pointer, in order of first sight. Those for which it is NULL are left out.
static GPtrArray *group_jobs(const GPtrArray *jobs, size_t member) {
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_auto(KeyTable) by_key = key_table_new(0);
    FOR_EACH_PTR (Job, job, jobs) {
        gpointer key = G_STRUCT_MEMBER(gpointer, job, (glong)member);
        if (key)
            key_table_group(&by_key, groups, GPOINTER_TO_SIZE(key), job);
    }
    return groups;
}

// Whether a file keeps being overwritten beside other jobs like its own. If burst.txt says 2 ms
// every night and saver.txt 7 ms, they measure two things, though nothing in them says so.
// profile_1.json and profile_2.json, at 2.0 and 2.1 ms, are repeats.
static bool runs_beside_others(const GPtrArray *slot, const GPtrArray *jobs) {
    Job *const *own = (Job *const *)slot->pdata;
    int last_change = own[slot->len - 1]->added;
    guint beside = 0, repeats = 0, at = 0;
    FOR_EACH_PTR (const Job, job, jobs) {
        bool is_row = job->slot || FORMATS[job->format].is_catalogue;
        if (job->slot == own[0]->slot || job->removed <= own[0]->added ||
            job->added > last_change || (job->added == last_change && !is_row))
            continue;
        while (at + 1 < slot->len && own[at + 1]->added <= job->added)
            at++;
        beside++;
        repeats += !FORMATS[job->format].is_catalogue && jobs_are_repeats(job, own[at]);
    }
    return beside && repeats * 2 <= beside;
}

// The jobs that were not set apart are cut wherever none was there, so that each piece can follow
// the stretch that fits it best.
static void add_rest(GPtrArray *stretches, const GPtrArray *jobs, GHashTable *apart) {
    g_autoptr(GPtrArray) piece = g_ptr_array_new();
    int removed = G_MININT;
    FOR_EACH_PTR (Job, job, jobs) {
        if (g_hash_table_contains(apart, job->slot))
            continue;
        if (piece->len && job->added > removed) {
            add_stretch(stretches, piece);
            g_ptr_array_unref(piece);
            piece = g_ptr_array_new();
        }
        g_ptr_array_add(piece, job);
        removed = MAX(removed, job->removed);
    }
    if (piece->len)
        add_stretch(stretches, piece);
}

// The jobs of one setup, and the stretches that they are cut into.
typedef struct {
    GPtrArray *jobs, *stretches;
} Setup;

static bool have_one_slot(const GPtrArray *jobs) {
    FOR_EACH_PTR (const Job, job, jobs)
        if (job->slot != ((const Job *)jobs->pdata[0])->slot)
            return false;
    return true;
}

static void cut_setup(gpointer item, gpointer unused) {
    (void)unused;
    Setup *setup = item;
    GPtrArray *jobs = setup->jobs, *stretches = setup->stretches = g_ptr_array_sized_new(1);
    if (have_one_slot(jobs)) {
        add_stretch(stretches, jobs);
        return;
    }
    g_autoptr(GPtrArray) slots = group_jobs(jobs, offsetof(Job, slot));
    g_autoptr(GHashTable) apart = g_hash_table_new(NULL, NULL);
    FOR_EACH_PTR (GPtrArray, slot, slots)
        if (slot->len > 1 && (slots->len > MOST_SLOTS || runs_beside_others(slot, jobs))) {
            add_stretch(stretches, slot);
            g_hash_table_add(apart, (gpointer)((Job *)slot->pdata[0])->slot);
        }
    if (g_hash_table_size(apart))
        add_rest(stretches, jobs, apart);
    else
        add_stretch(stretches, jobs);
}

static gint stretches_by_arrival(gconstpointer a, gconstpointer b) {
    return compare_doubles((*(Stretch *const *)a)->first_added,
                           (*(Stretch *const *)b)->first_added);
}

GPtrArray *stretches_find(const GPtrArray *jobs) {
    g_autoptr(GPtrArray) standing = g_ptr_array_sized_new(jobs->len);
    FOR_EACH_PTR (Job, job, jobs)
        if (!job->merged_into)
            g_ptr_array_add(standing, job);
    jobs_sort_by_arrival(standing);
    jobs_resolve_aliases(standing);
    g_autoptr(GPtrArray) groups = group_jobs(standing, offsetof(Job, setup));
    g_autoptr(GPtrArray) setups = g_ptr_array_new_full(groups->len, g_free);
    FOR_EACH_PTR (GPtrArray, group, groups)
        g_ptr_array_add(setups, g_memdup2(&(Setup){group}, sizeof(Setup)));
    parallel_for_each(setups, share_by_jobs(setups, standing->len), cut_setup, NULL);
    GPtrArray *stretches = g_ptr_array_new_full(setups->len, stretch_free);
    FOR_EACH_PTR (const Setup, setup, setups)
        g_ptr_array_extend_and_steal(stretches, setup->stretches);
    g_ptr_array_sort(stretches, stretches_by_arrival);
    return stretches;
}
