#include "tui/screen/task.h"

#include <unistd.h>

struct Task {
    Monitor monitor; // first, so that its callbacks can find the task
    const TaskKind *kind;
    gconstpointer request;
    int wake;
    GThread *thread;
    GMutex lock;
    TaskNews news;
};

static void announce(const Task *task) {
    // A full pipe will wake the loop anyway.
    if (write(task->wake, "", 1) < 0)
        return;
}

static void on_progress(Monitor *monitor, size_t done, const char *noun) {
    Task *task = (Task *)monitor;
    g_mutex_lock(&task->lock);
    task->news.progress = format_noun(done, noun);
    g_mutex_unlock(&task->lock);
    announce(task);
}

static void hand_over(Task *task, gpointer result, GError *error, bool done) {
    g_mutex_lock(&task->lock);
    gpointer untaken = task->news.result;
    task->news = (TaskNews){result, error, done, task->news.progress};
    g_mutex_unlock(&task->lock);
    announce(task);
    if (untaken)
        task->kind->free_result(untaken);
}

static void on_partial(Monitor *monitor, gpointer partial) {
    Task *task = (Task *)monitor;
    hand_over(task, task->kind->adopt(partial), NULL, false);
}

static gpointer run(gpointer data) {
    Task *task = data;
    GError *error = NULL;
    gpointer result = task->kind->load(task->request, &task->monitor, &error);
    hand_over(task, result, error, true);
    return NULL;
}

Task *task_start(const TaskKind *kind, gconstpointer request, int wake) {
    Task *task = g_new(Task, 1);
    *task = (Task){{on_progress, kind->adopt ? on_partial : NULL}, kind, request, wake};
    g_mutex_init(&task->lock);
    task->thread = g_thread_new("load", run, task);
    return task;
}

void task_free(Task *task) {
    monitor_cancel(&task->monitor);
    g_thread_join(task->thread);
    if (task->news.result)
        task->kind->free_result(task->news.result);
    g_clear_error(&task->news.error);
    g_mutex_clear(&task->lock);
    g_free(task);
}

TaskNews task_take(Task *task) {
    g_mutex_lock(&task->lock);
    TaskNews news = task->news;
    task->news.result = NULL;
    task->news.error = NULL;
    g_mutex_unlock(&task->lock);
    return news;
}
