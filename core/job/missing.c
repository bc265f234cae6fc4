#include "core/job/missing.h"

#include "core/job/change.h"

struct Missing {
    gpointer *slots; // a Job, or NULL once it is found
    guint slot_count, count;
    GHashTable *by_job, *by_place; // one of a Job's hashes → a list of slots
};

Missing *missing_new(const GPtrArray *jobs) {
    Missing *missing = g_new(Missing, 1);
    *missing = (Missing){g_memdup2(jobs->pdata, jobs->len * sizeof(gpointer)), jobs->len, jobs->len,
                         key_lists_new(), key_lists_new()};
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        key_lists_add(missing->by_job, job->job_hash, missing->slots + i);
        key_lists_add(missing->by_place, job_place(job), missing->slots + i);
    }
    return missing;
}

void missing_free(Missing *missing) {
    g_hash_table_unref(missing->by_job);
    g_hash_table_unref(missing->by_place);
    g_free(missing->slots);
    g_free(missing);
}

static void gather(GPtrArray *list, GHashTable *seen, GPtrArray *slots) {
    if (list && g_hash_table_add(seen, list))
        FOR_EACH_PTR (gpointer, slot, list)
            if (*slot && g_hash_table_add(seen, slot))
                g_ptr_array_add(slots, slot);
}

static gint by_address(gconstpointer left, gconstpointer right) {
    const gpointer *a = *(gpointer *const *)left, *b = *(gpointer *const *)right;
    return (a > b) - (a < b);
}

// A job that shares neither hash with one of the file is not found, and has no say in what is.
GPtrArray *missing_take_found(Missing *missing, const GPtrArray *file) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) slots = g_ptr_array_new();
    FOR_EACH_PTR (const Job, job, file) {
        gather(key_map_get(missing->by_job, job->job_hash), seen, slots);
        gather(key_map_get(missing->by_place, job_place(job)), seen, slots);
    }
    g_ptr_array_sort(slots, by_address);
    g_autoptr(GPtrArray) near = g_ptr_array_sized_new(slots->len);
    FOR_EACH_PTR (gpointer, slot, slots)
        g_ptr_array_add(near, *slot);
    g_autoptr(GPtrArray) found = jobs_find_again(file, near);
    GPtrArray *taken = g_ptr_array_new();
    for (guint i = 0; i < slots->len; i++)
        if (found->pdata[i])
            g_ptr_array_add(taken, g_steal_pointer((gpointer *)slots->pdata[i]));
    missing->count -= taken->len;
    return taken;
}

guint missing_count(const Missing *missing) {
    return missing->count;
}

void missing_list(const Missing *missing, GPtrArray *jobs) {
    for (guint i = 0; i < missing->slot_count; i++)
        if (missing->slots[i])
            g_ptr_array_add(jobs, missing->slots[i]);
}
