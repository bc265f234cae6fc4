#include <signal.h>

#include "core/fetch/save.h"
#include "core/load/wanted.h"
#include "tui/cli/commands.h"
#include "tui/style/glyph.h"

typedef struct {
    const Request *request;
    GPtrArray *ids;
    GHashTable *logged; // the ids of the saved jobs whose logs are wanted
    guint named;        // how many of the first ids the user typed
    guint answered, saved;
    ExitStatus status;
} Fetch;

static Monitor monitor;
static volatile sig_atomic_t ending_signal;

// Ending at once could leave half a file, and Python running.
static void on_signal(int number) {
    ending_signal = number;
    monitor_cancel(&monitor); // NOLINT(bugprone-signal-handler): it only stores an atomic
}

static void catch_signals(void) {
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++)
        if (signal(SIGNALS[i], on_signal) == SIG_IGN)
            signal(SIGNALS[i], SIG_IGN);
}

static bool was_named(const Fetch *fetch, const char *id) {
    guint index = 0;
    return g_ptr_array_find_with_equal_func(fetch->ids, id, g_str_equal, &index) &&
           index < fetch->named;
}

static void print_path(Fetch *fetch, const char *path) {
    g_autoptr(GString) line = g_string_new(NULL);
    glyphs_append(line, path);
    if (emit(g_string_append_c(line, '\n')) != EXIT_DONE)
        fetch->status = EXIT_TROUBLE;
}

static void save(Fetch *fetch, const FetchedJob *job) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = job_save(job, fetch->request->into, &error);
    if (!path) {
        fetch->status = complain("%s: %s", job->id, error->message);
        return;
    }
    fetch->saved++;
    print_path(fetch, path);
    if (fetch->request->logs || job->has_failed)
        g_hash_table_add(fetch->logged, g_strdup(job->id));
    if (job->note)
        complain("%s: saved, but %s", job->id, job->note);
}

static void take(void *data, const FetchedJob *job) {
    Fetch *fetch = data;
    fetch->answered++;
    progress_stop();
    if (job->text)
        save(fetch, job);
    else if (job->is_unprofiled && !was_named(fetch, job->id))
        complain("%s: skipped: %s", job->id, job->reason);
    else
        fetch->status = complain("%s: %s", job->id, job->reason);
}

// A log that nobody asked for does not decide the exit status.
static void miss_logs(Fetch *fetch, const char *jobs, const char *reason) {
    ExitStatus status = complain("%s: no log saved: %s", jobs, reason);
    if (fetch->request->logs)
        fetch->status = status;
}

static void take_logs(void *data, const FetchedJob *job) {
    Fetch *fetch = data;
    fetch->answered++;
    progress_stop();
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (job->reason || !logs_save(job, fetch->request->into, paths, &error))
        miss_logs(fetch, job->id, error ? error->message : job->reason);
    FOR_EACH_PTR (const char, path, paths)
        print_path(fetch, path);
}

static void fetch_logs(Fetch *fetch) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    FOR_EACH_PTR (char, id, fetch->ids)
        if (g_hash_table_remove(fetch->logged, id) && !logs_are_saved(id, fetch->request->into))
            g_ptr_array_add(ids, id);
    fetch->answered = 0;
    g_autoptr(GError) error = NULL;
    if (hub_fetch_logs(ids, take_logs, fetch, &monitor, &error) || ending_signal)
        return;
    progress_stop();
    miss_logs(fetch, format_noun(ids->len - fetch->answered, "job").text, error->message);
}

static bool gather(Fetch *fetch, GError **error) {
    const Request *request = fetch->request;
    g_autoptr(GArray) problems = problems_new();
    if (request->mentioned)
        jobs_mentioned(request->mentioned, fetch->ids, problems, &monitor);
    progress_stop();
    complain_of(problems);
    if (problems_reach(problems, PROBLEM_FATAL))
        fetch->status = EXIT_TROUBLE;
    catch_signals();
    return !request->recent || hub_list_recent(request->recent, fetch->ids, &monitor, error);
}

static void fetch_unsaved(Fetch *fetch, GError **error) {
    guint held = 0;
    g_autoptr(GPtrArray) unsaved =
        jobs_unsaved(fetch->ids, text_or(fetch->request->into, "."), &held, &monitor);
    progress_stop();
    // A job that was saved before may still lack its logs.
    if (fetch->request->logs) {
        FOR_EACH_PTR (const char, id, fetch->ids)
            g_hash_table_add(fetch->logged, g_strdup(id));
        FOR_EACH_PTR (const char, id, unsaved)
            g_hash_table_remove(fetch->logged, id);
    }
    if (held)
        complain("%s saved already", format_noun(held, "job").text);
    else if (!unsaved->len && fetch->status == EXIT_DONE && !ending_signal)
        complain("there is no job to fetch");
    if (!hub_fetch(unsaved, take, fetch, &monitor, error) && unsaved->len > 1)
        g_prefix_error(error,
                       "%s not fetched: ", format_noun(unsaved->len - fetch->answered, "job").text);
}

bool fetch_is_meant(const Request *request, char **words) {
    for (; *words; words++) {
        g_autofree char *id = job_named_by(*words);
        if (id)
            return true;
    }
    return request->into || request->mentioned || request->recent ||
           !g_file_test("fetch", G_FILE_TEST_EXISTS);
}

ExitStatus run_fetch(const Request *request, char **words) {
    if (!*words && !request->mentioned && !request->recent)
        return complain("fetch needs a job's link or id, --mentioned PATH or --recent N");
    g_autoptr(GPtrArray) ids = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) logged = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Fetch fetch = {request, ids, logged};
    for (; *words; words++) {
        char *id = job_named_by(*words);
        if (id)
            g_ptr_array_add(ids, id);
        else
            fetch.status = complain(
                "%s is no job's link or id; for the jobs in a file, use --mentioned", *words);
    }
    fetch.named = ids->len;
    monitor = progress_start();
    g_autoptr(GError) error = NULL;
    if (gather(&fetch, &error))
        fetch_unsaved(&fetch, &error);
    if (!error && !ending_signal)
        fetch_logs(&fetch);
    progress_stop();
    if (ending_signal) {
        complain("interrupted with %s saved; run it again for the rest",
                 format_noun(fetch.saved, "job").text);
        // A shell stops its loop only if the command dies of the signal.
        signal(ending_signal, SIG_DFL);
        raise(ending_signal);
    }
    return error ? complain("%s", error->message) : fetch.status;
}
