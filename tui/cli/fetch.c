#include <signal.h>

#include "core/fetch/save.h"
#include "core/load/wanted.h"
#include "tui/cli/commands.h"
#include "tui/style/glyph.h"

typedef struct {
    const Request *request;
    GPtrArray *ids;
    guint named; // how many of the first ids the user typed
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

static void save(Fetch *fetch, const FetchedJob *job) {
    g_autoptr(GError) error = NULL;
    g_autofree char *path = job_save(job, fetch->request->into, &error);
    if (!path) {
        fetch->status = complain("%s: %s", job->id, error->message);
        return;
    }
    fetch->saved++;
    g_autoptr(GString) line = g_string_new(NULL);
    glyphs_append(line, path);
    if (emit(g_string_append_c(line, '\n')) != EXIT_DONE)
        fetch->status = EXIT_TROUBLE;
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
    Fetch fetch = {request, ids};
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
