#include "core/fetch/python.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/text.h"

enum { CANCEL_CHECK_MS = 50 };

// A repository may hold a json.py or a qai_hub of its own, which must not run. Python looks in the
// working folder for `-c`, unless it knows PYTHONSAFEPATH, and for an empty part of PYTHONPATH.
static const char FORGET_FOLDER[] = "import sys; sys.path[:] = filter(None, sys.path)\n";

static char **safe_environment(void) {
    g_auto(GStrv) folders = g_strsplit(text_or(g_getenv("PYTHONPATH"), ""), ":", -1);
    g_autoptr(GString) kept = g_string_new(NULL);
    for (char **folder = folders; *folder; folder++)
        if (**folder && !text_is_among(*folder, ". ./"))
            g_string_append_printf(kept, "%s%s", kept->len ? ":" : "", *folder);
    char **environment = g_environ_setenv(g_get_environ(), "PYTHONPATH", kept->str, TRUE);
    return g_environ_setenv(environment, "PYTHONSAFEPATH", "1", TRUE);
}

static bool start(const char *python, const char *const *words, GPid *child, int *output,
                  GError **error) {
    g_autofree char *program = g_strconcat(FORGET_FOLDER, FETCH_PROGRAM, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, python);
    g_strv_builder_add(builder, "-c");
    g_strv_builder_add(builder, program);
    for (; *words; words++)
        g_strv_builder_add(builder, *words);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_auto(GStrv) environment = safe_environment();
    GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL;
    return g_spawn_async_with_pipes(NULL, arguments, environment, flags, NULL, NULL, child, NULL,
                                    output, NULL, NULL) ||
           fail(error, ERROR_UNREADABLE,
                "fetching needs Python, and \"%s\" cannot be run; install Python 3 and qai-hub, or "
                "set HUBDIFF_PYTHON",
                python);
}

typedef struct {
    AnswerTaker take;
    void *data;
    size_t answers;
    char *stop; // why the program gave up
    bool lacks_client;
} Listener;

// A wrapper around Python may print lines of its own, which are passed over.
static void take_line(Listener *listener, const char *line) {
    cJSON *answer = cJSON_Parse(line);
    if (answer_text(answer, "stop") && !listener->stop) {
        listener->stop = g_strdup(answer_text(answer, "stop"));
        listener->lacks_client = cJSON_IsTrue(cJSON_GetObjectItem(answer, "absent"));
    } else if (cJSON_IsObject(answer)) {
        listener->take(listener->data, answer);
        listener->answers++;
    }
    cJSON_Delete(answer);
}

// Returns whether the output came to its end.
static bool listen_to(int output, Listener *listener, Monitor *monitor, const char *noun) {
    g_autoptr(GString) line = g_string_new(NULL);
    while (!monitor_cancelled(monitor)) {
        monitor_advance(monitor, listener->answers, noun);
        if (poll(&(struct pollfd){output, POLLIN}, 1, CANCEL_CHECK_MS) <= 0)
            continue;
        char bytes[16 << 10];
        ssize_t got = read(output, bytes, sizeof bytes);
        if (got == 0 || (got < 0 && errno != EINTR))
            return got == 0;
        for (ssize_t i = 0; i < got; i++) {
            g_string_append_c(line, bytes[i]);
            if (bytes[i] == '\n') {
                take_line(listener, line->str);
                g_string_truncate(line, 0);
            }
        }
    }
    return false;
}

static bool run(const char *python, const char *const *words, Listener *listener, Monitor *monitor,
                const char *noun, GError **error) {
    GPid child = 0;
    int output = -1, status = 0;
    if (!start(python, words, &child, &output, error))
        return false;
    if (!listen_to(output, listener, monitor, noun))
        kill(child, SIGKILL);
    close(output);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    g_autofree char *stop = g_steal_pointer(&listener->stop);
    if (monitor_cancelled(monitor))
        return fail(error, ERROR_UNREADABLE, "cancelled");
    if (stop)
        return fail(error, ERROR_UNREADABLE, "%s", stop);
    return status == 0 ||
           fail(error, ERROR_UNREADABLE,
                "\"%s\" ended early; try again, or set HUBDIFF_PYTHON to Python 3.9 or later",
                python);
}

// The Python of the virtual or conda environment that hubdiff is installed in, or NULL.
static char *own_python(void) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    if (!program)
        return NULL;
    g_autofree char *root = g_canonicalize_filename("../..", program);
    g_autofree char *venv = g_build_filename(root, "pyvenv.cfg", NULL);
    g_autofree char *conda = g_build_filename(root, "conda-meta", NULL);
    return g_file_test(venv, G_FILE_TEST_EXISTS) || g_file_test(conda, G_FILE_TEST_EXISTS)
               ? g_build_filename(root, "bin", "python3", NULL)
               : NULL;
}

bool python_ask(const char *const *words, AnswerTaker take, void *data, Monitor *monitor,
                const char *noun, GError **error) {
    Listener listener = {take, data};
    const char *chosen = g_getenv("HUBDIFF_PYTHON");
    if (chosen && *chosen)
        return run(chosen, words, &listener, monitor, noun, error);
    g_autofree char *own = own_python();
    g_autofree char *on_path = g_find_program_in_path("python3");
    g_autoptr(GError) trouble = NULL;
    if (run(text_or(own, "python3"), words, &listener, monitor, noun, &trouble))
        return true;
    if (own && on_path && listener.lacks_client) {
        Listener second = {take, data};
        g_autoptr(GError) second_trouble = NULL;
        if (run(on_path, words, &second, monitor, noun, &second_trouble))
            return true;
        // If neither has the client, the advice is to put it beside hubdiff.
        if (!second.lacks_client)
            return fail(error, ERROR_UNREADABLE, "%s", second_trouble->message);
    }
    return fail(error, ERROR_UNREADABLE, "%s", trouble->message);
}
