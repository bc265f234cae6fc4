#include "tui/cli/commands.h"
#include "tui/style/glyph.h"
#include "tui/term/term.h"
#include <errno.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

ExitStatus complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(GString) safe = g_string_new(NULL);
    glyphs_append(safe, message);
    fprintf(stderr, "hubdiff: %s\n", safe->str);
    return EXIT_TROUBLE;
}

static void complain_of_one(const Problem *problem) {
    g_autofree char *text = problem_text(problem);
    complain("%s", text);
}

ExitStatus complain_of(const GArray *problems) {
    FOR_EACH (const Problem, problem, problems)
        complain_of_one(problem);
    return EXIT_TROUBLE;
}

bool is_paged_by_git(void) {
    return g_getenv("GIT_PAGER_IN_USE") && g_getenv("GIT_DIFF_PATH_COUNTER");
}

static int colours_to_print(const Request *request) {
    if (request->colour == COLOUR_ALWAYS) {
        int colours = term_colours();
        return MAX(colours, BASIC_COLOURS);
    }
    return colour_is_allowed(request) && isatty(STDOUT_FILENO) ? term_colours() : 0;
}

Paper paper_for(const Request *request) {
    // Git's pager is as wide as the terminal on standard error.
    struct winsize size = {0};
    ioctl(is_paged_by_git() ? STDERR_FILENO : STDOUT_FILENO, TIOCGWINSZ, &size);
    int width = request->width ? request->width : size.ws_col ? size.ws_col : ANY_WIDTH;
    int colours = colours_to_print(request);
    return (Paper){width, colours ? &request->theme : NULL, colours};
}

bool colour_is_allowed(const Request *request) {
    return request->colour == COLOUR_ALWAYS ||
           (request->colour == COLOUR_AUTO && !*text_or(g_getenv("NO_COLOR"), ""));
}

ExitStatus emit(const GString *text) {
    bool written = fwrite(text->str, 1, text->len, stdout) == text->len && fflush(stdout) == 0;
    // A reader that has seen enough, such as `head`, is no trouble.
    return written || errno == EPIPE ? EXIT_DONE : complain("cannot write: %s", g_strerror(errno));
}

ExitStatus emit_result(const Request *request, Result *result) {
    const OutputFormat *format = request->format ? request->format : OUTPUT_FORMATS;
    Paper paper = paper_for(request);
    g_autoptr(GString) text = g_string_new(NULL);
    result->all = request->all;
    result->layers = request->has_layers ? &request->layers : NULL;
    format->print(text, result, &paper);
    ExitStatus status = emit(text);
    FOR_EACH (const Problem, problem, result->problems)
        if (problem->severity == PROBLEM_FATAL || !format->is_complete)
            complain_of_one(problem);
    for (guint i = 0; result->gate && !format->is_complete && i < result->gate->failures->len; i++)
        complain("gate failed: %s", (const char *)result->gate->failures->pdata[i]);
    if (status != EXIT_DONE || problems_reach(result->problems, PROBLEM_FATAL))
        return EXIT_TROUBLE;
    return result->gate && result->gate->failures->len ? EXIT_GATE_FAILED : EXIT_DONE;
}

static gint64 progress_from;
static int progress_width;

static void show_progress(Monitor *monitor, size_t done, const char *noun) {
    (void)monitor;
    if (g_get_monotonic_time() >= progress_from)
        progress_width = fprintf(stderr, "\rhubdiff: read %-20s", format_noun(done, noun).text);
}

Monitor progress_start(void) {
    enum { QUIET_MS = 400 };
    progress_from = g_get_monotonic_time() + QUIET_MS * G_TIME_SPAN_MILLISECOND;
    return (Monitor){isatty(STDERR_FILENO) ? show_progress : NULL};
}

void progress_stop(void) {
    if (progress_width > 0)
        fprintf(stderr, "\r%*s\r", progress_width, "");
    progress_width = 0;
}
