#include "core/base/parallel.h"

#include "core/base/each.h"

typedef struct {
    const GPtrArray *items;
    guint share;
    GFunc work;
    gpointer data;
    gint next; // the first item that no thread has taken
} Task;

static gpointer take_shares(gpointer data) {
    Task *task = data;
    guint count = task->items->len;
    for (guint first = 0;
         (first = (guint)g_atomic_int_add(&task->next, (gint)task->share)) < count;)
        for (guint i = first; i < MIN(first + task->share, count); i++)
            task->work(task->items->pdata[i], task->data);
    return NULL;
}

// The caller is one of the threads. It does all the work if the system grants no others.
void parallel_for_each(const GPtrArray *items, guint share, GFunc work, gpointer data) {
    Task task = {items, share, work, data};
    g_autoptr(GPtrArray) helpers = g_ptr_array_new();
    for (guint i = 1; i * share < items->len && i < g_get_num_processors(); i++)
        g_ptr_array_add(helpers, g_thread_try_new(NULL, take_shares, &task, NULL));
    take_shares(&task);
    FOR_EACH_PTR (GThread, helper, helpers)
        if (helper)
            g_thread_join(helper);
}

guint share_by_jobs(const GPtrArray *items, guint jobs) {
    enum { JOBS_IN_SHARE = 4096 };
    return (guint)((guint64)items->len * JOBS_IN_SHARE / MAX(jobs, 1)) + 1;
}
