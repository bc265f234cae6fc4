// git's external diff driver. Any status but 0 would stop git, so trouble is only reported.
#include "core/load/load.h"
#include "core/source/file.h"
#include "core/source/patch.h"
#include "tui/cli/commands.h"
#include <unistd.h>

enum { PATH, OLD_FILE, OLD_ID, OLD_MODE, NEW_FILE, NEW_ID, NEW_MODE, NEW_PATH };

static void add_line(GString *out, const Paper *paper, Role role, const char *text) {
    g_autoptr(Line) line = line_new();
    g_auto(GStrv) pieces = g_strsplit(text, "\t", -1);
    for (char **piece = pieces; *piece; piece++) {
        line_add(line, role, *piece);
        line_pad_to(line, piece[1] ? (line->width / 8 + 1) * 8 : 0);
    }
    text_add_line(out, line, paper);
}

static void add_patch(GString *out, const Paper *paper, GBytes *before, GBytes *after) {
    g_autoptr(GError) error = NULL;
    g_autofree char *patch = text_patch(before, after, &error);
    char *rest = NULL;
    for (char *line = strtok_r(patch ? patch : error->message, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest))
        add_line(out, paper,
                 *line == '+'   ? ROLE_FASTER
                 : *line == '-' ? ROLE_SLOWER
                 : *line == '@' ? ROLE_DIM
                                : ROLE_PLAIN,
                 line);
}

static bool is_absent(const char *file) {
    return g_str_equal(file, "/dev/null");
}

// A log or a note holds more than its reports, and any file may have changed outside them.
static bool accounts_for_the_change(const Pairing *pairing) {
    bool changed = pairing->only_a->len || pairing->only_b->len;
    FOR_EACH_PTR (const Pair, pair, pairing->pairs) {
        if (pair->b->format == FORMAT_CONSOLE)
            return false;
        g_autoptr(Differences) differences = differences_new(pair->a, pair->b);
        FOR_EACH (const Difference, item, differences->items)
            changed |= item->kind != CHANGE_NONE;
    }
    return changed;
}

// Returns false if an ordinary diff is needed, instead or as well.
static bool add_report_diff(GString *out, const Request *request, const Paper *paper, char **words,
                            GBytes *const bytes[2]) {
    const char *paths[] = {words[PATH], text_or(words[NEW_PATH], words[PATH])};
    Collection *sides[2];
    bool has_reports = true;
    for (int i = 0; i < 2; i++) {
        g_autofree char *label = g_strconcat(i ? "b/" : "a/", paths[i], NULL);
        sides[i] = load_bytes(label, paths[i], bytes[i], false);
        has_reports &= sides[i]->reports->len || is_absent(words[i ? NEW_FILE : OLD_FILE]);
    }
    g_autoptr(Comparison) comparison =
        comparison_new(sides[0], sides[1], request->query, request->threshold);
    FOR_EACH (const Problem, problem, comparison->problems)
        if (problem->severity != PROBLEM_NOTE) {
            g_autofree char *text = g_strdup_printf("! %s: %s", problem->path, problem->message);
            add_line(out, paper, ROLE_WARNING, text);
        }
    if (!has_reports)
        return false;
    if (sides[0]->reports->len && sides[1]->reports->len) {
        g_autoptr(Incidents) incidents = incidents_of_diff(comparison, NULL);
        print_text(out,
                   &(Result){RESULT_DIFF, comparison->problems, .all = request->all,
                             .incidents = incidents, .comparison = comparison,
                             .order = {SORT_CHANGE}},
                   paper);
        return accounts_for_the_change(comparison->pairing);
    }
    g_autoptr(Catalog) catalog = catalog_new(collection_copy(sides[sides[1]->reports->len > 0]));
    JobList jobs = {catalog, {SORT_NAME}, FIELD_COUNT};
    g_autoptr(GPtrArray) listings = jobs_select(&jobs, request->query);
    print_text(out,
               &(Result){RESULT_LIST, comparison->problems, .collection = catalog->collection,
                         .jobs = &jobs, .listings = listings},
               paper);
    return true;
}

static void add_change(GString *out, const Request *request, const Paper *paper, char **words) {
    if (!is_absent(words[OLD_FILE]) && !is_absent(words[NEW_FILE]) &&
        !g_str_equal(words[OLD_MODE], words[NEW_MODE]))
        add_line(out, paper, ROLE_PLAIN,
                 label_printf("mode %s → %s", words[OLD_MODE], words[NEW_MODE]).text);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) before = file_read(words[OLD_FILE], &error);
    g_autoptr(GBytes) after = before ? file_read(words[NEW_FILE], &error) : NULL;
    if (!after)
        add_line(out, paper, ROLE_WARNING, error->message);
    else if (g_bytes_equal(before, after))
        add_line(out, paper, ROLE_DIM, "the content is unchanged");
    else if (!add_report_diff(out, request, paper, words, (GBytes *const[]){before, after}))
        add_patch(out, paper, before, after);
}

static char *describe(char **words) {
    if (!words[OLD_FILE])
        return g_strdup_printf("hubdiff %s (unmerged)", words[PATH]);
    if (words[NEW_PATH])
        return g_strdup_printf("hubdiff %s → %s", words[PATH], words[NEW_PATH]);
    return g_strdup_printf("hubdiff %s%s", words[PATH],
                           is_absent(words[OLD_FILE])   ? " (added)"
                           : is_absent(words[NEW_FILE]) ? " (deleted)"
                                                        : "");
}

// Git itself is asked, since libgit2 does not see what `git -c` sets.
static bool git_config_says(const char *option, const char *name, const char *last_word) {
    const char *words[] = {"git", "config", option, name, last_word, NULL};
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "GIT_PAGER_IN_USE");
    g_autofree char *answer = NULL;
    g_spawn_sync(NULL, (char **)words, environment,
                 G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &answer, NULL, NULL,
                 NULL);
    return text_same(answer, "true\n");
}

static ColourChoice colour_under_git(const Request *request) {
    if (request->colour != COLOUR_AUTO || !colour_is_allowed(request))
        return request->colour;
    bool shows_colour = is_paged_by_git()
                            ? git_config_says("--type=bool", "--default=true", "color.pager")
                            : isatty(STDOUT_FILENO);
    return git_config_says("--get-colorbool", "color.diff", shows_colour ? "true" : "false")
               ? COLOUR_ALWAYS
               : COLOUR_NEVER;
}

static bool is_mode(const char *word) {
    return g_str_equal(word, ".") || (strlen(word) == 6 && strspn(word, "01234567") == 6);
}

// Seven words, then the new path if it is another, then a heading unless only the mode changed.
static bool is_change(char **words, guint count) {
    return count >= 7 && count <= 9 && is_mode(words[OLD_MODE]) && is_mode(words[NEW_MODE]);
}

ExitStatus run_git_diff(const Request *request, char **words) {
    guint count = g_strv_length(words);
    if (count != 1 && !is_change(words, count))
        return complain(
            "git-diff is for git to run: git config diff.hubdiff.command 'hubdiff git-diff'");
    Request as_git_wants = *request;
    as_git_wants.colour = colour_under_git(request);
    Paper paper = paper_for(&as_git_wants);
    g_autoptr(GString) out = g_string_new(NULL);
    g_autofree char *heading = describe(words);
    add_line(out, &paper, ROLE_TITLE, heading);
    if (count > 1)
        add_change(out, request, &paper, words);
    return emit(g_string_append_c(out, '\n'));
}

guint git_diff_operands(char **arguments) {
    guint count = g_strv_length(arguments);
    if (!g_strv_contains((const char *const *)arguments, "git-diff"))
        return 0;
    for (guint operands = 7; operands <= 9 && operands + 2 <= count; operands++)
        if (is_change(arguments + count - operands, operands))
            return operands;
    return g_getenv("GIT_DIFF_PATH_COUNTER") || g_getenv("GIT_EXEC_PATH") ? count > 2 : 0;
}
