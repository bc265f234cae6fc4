#include "tui/screen/feed.h"

#include "core/base/each.h"
#include "core/load/argument.h"
#include "core/source/repo.h"

static gpointer load(gconstpointer request, Monitor *monitor, GError **error) {
    return load_history(request, monitor, error);
}

static gpointer adopt(gpointer partial) {
    return partial;
}

static const TaskKind FIRST_LOAD = {load, adopt, (GDestroyNotify)history_unref};
static const TaskKind RELOAD = {load, NULL, (GDestroyNotify)history_unref};

Feed *feed_new(const char *const *words, double threshold, const char *since, int wake) {
    Feed *feed = g_rc_box_new(Feed);
    *feed = (Feed){{g_strdupv((char **)words), threshold, since}, wake};
    feed_reload(feed);
    return feed;
}

Feed *feed_ref(Feed *feed) {
    return g_rc_box_acquire(feed);
}

static void feed_clear(gpointer data) {
    Feed *feed = data;
    g_clear_pointer(&feed->task, task_free);
    g_clear_pointer(&feed->history, history_unref);
    g_clear_error(&feed->error);
    g_strfreev(feed->request.words);
}

void feed_unref(Feed *feed) {
    g_rc_box_release_full(feed, feed_clear);
}

void feed_reload(Feed *feed) {
    g_clear_pointer(&feed->task, task_free);
    g_clear_error(&feed->error);
    feed->task = task_start(feed->history ? &RELOAD : &FIRST_LOAD, &feed->request, feed->wake);
}

History *feed_poll(Feed *feed, const History *seen) {
    TaskNews news = feed->task ? task_take(feed->task) : (TaskNews){0};
    feed->progress = news.progress;
    if (news.result) {
        g_clear_pointer(&feed->history, history_unref);
        feed->history = news.result;
    }
    if (news.done) {
        feed->error = news.error;
        g_clear_pointer(&feed->task, task_free);
    }
    return feed->history != seen ? history_ref(feed->history) : NULL;
}

char **history_words(const GPtrArray *arguments) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    FOR_EACH_PTR (const Argument, argument, arguments) {
        if (argument->kind == ARGUMENT_PIPE || argument->kind == ARGUMENT_JOB ||
            (argument->revision && arguments->len > 1))
            return NULL;
        if (argument->revision && !revision_is_index(argument->revision))
            g_strv_builder_add(words, argument->revision);
        g_strv_builder_add(words, !argument->revision ? argument->text
                                  : *argument->path   ? argument->path
                                                      : ".");
    }
    return g_strv_builder_end(words);
}
