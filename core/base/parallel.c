#include "core/base/parallel.h"

typedef struct {
    const GPtrArray *items;
    guint share;
    GFunc work;
    gpointer data;
} Task;

static void do_share(gpointer share, gpointer data) {
    const Task *task = data;
    gpointer *first = share, *end = task->items->pdata + task->items->len;
    for (gpointer *item = first; item < end && item - first < task->share; item++)
        task->work(*item, task->data);
}

void parallel_for_each(const GPtrArray *items, guint share, GFunc work, gpointer data) {
    Task task = {items, share, work, data};
    GThreadPool *pool =
        items->len > share
            ? g_thread_pool_new(do_share, &task, (gint)g_get_num_processors(), FALSE, NULL)
            : NULL;
    for (guint first = share; first < items->len; first += share)
        g_thread_pool_push(pool, items->pdata + first, NULL);
    if (items->len)
        do_share(items->pdata, &task);
    if (pool)
        g_thread_pool_free(pool, FALSE, TRUE);
}

guint share_by_jobs(const GPtrArray *items, guint jobs) {
    enum { JOBS_IN_SHARE = 4096 };
    return (guint)((guint64)items->len * JOBS_IN_SHARE / MAX(jobs, 1)) + 1;
}
