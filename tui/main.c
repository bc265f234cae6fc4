#include "core/load/argument.h"
#include "core/load/cache.h"
#include "tui/cli/commands.h"
#include "tui/style/glyph.h"
#include <langinfo.h>
#include <locale.h>
#include <signal.h>

static const Command BROWSE = {"a list", .kind = FOR_LIST, .run = run_browse};

static const Command *command_named(const char *name) {
    for (const Command *command = COMMANDS; command->name; command++)
        if (g_strcmp0(command->name, name) == 0)
            return command;
    return NULL;
}

static ExitStatus complain_of_option(const GError *error) {
    const char *dashes = g_error_matches(error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION)
                             ? strstr(error->message, "--")
                             : NULL;
    g_autofree char *name = dashes ? g_strndup(dashes + 2, strcspn(dashes + 2, "=")) : NULL;
    if (name && option_like(name))
        return complain("no option --%s; did you mean --%s?", name, option_like(name));
    return complain("%s%s", error->message,
                    error->domain == G_OPTION_ERROR ? "; see hubdiff --help" : "");
}

static ExitStatus dispatch(Request *request) {
    char **words = request->words;
    const Command *command = command_named(*words);
    if (command && command->kind == FOR_FETCH && !fetch_is_meant(request, words + 1))
        command = NULL;
    if (command && command->kind == FOR_COMPARE && !words[1] &&
        g_file_test(*words, G_FILE_TEST_EXISTS))
        command = NULL;
    words += command != NULL;
    g_auto(GStrv) sides = !command || command->kind == FOR_DIFF ? range_sides(words) : NULL;
    words = sides ? sides : words;
    if (!command && *words && !g_file_test(*words, G_FILE_TEST_EXISTS) && command_like(*words))
        return complain("no command or file \"%s\"; did you mean %s?", *words,
                        command_like(*words));
    if (!command)
        command = g_strv_length(words) == 2 ? command_named("diff") : &BROWSE;
    const Option *stray = request_stray_option(request, command->kind);
    if (stray)
        return complain("--%s does not apply to %s", stray->name, command->name);
    g_autoptr(GError) error = NULL;
    if (!request_take_defaults(request, command->kind, &error))
        return complain("%s", error->message);
    if (request->ascii)
        glyphs_use_ascii(true);
    return command->run(request, words);
}

// Sets git's own arguments apart from the options with "--".
static char **guard_operands(char **arguments) {
    guint first = g_strv_length(arguments) - git_diff_operands(arguments);
    g_autoptr(GStrvBuilder) guarded = g_strv_builder_new();
    for (guint i = 0; arguments[i]; i++) {
        if (i == first)
            g_strv_builder_add(guarded, "--");
        g_strv_builder_add(guarded, arguments[i]);
    }
    return g_strv_builder_end(guarded);
}

int main(int count, char **arguments) {
    (void)count;
    // Only the character set: a decimal comma would break the reading and printing of numbers.
    setlocale(LC_CTYPE, "");
    signal(SIGPIPE, SIG_IGN);
    bool has_utf8 = g_str_equal(nl_langinfo(CODESET), "UTF-8");
    g_auto(GStrv) guarded = guard_operands(arguments);
    g_auto(Request) request = {0};
    g_autoptr(GError) error = NULL;
    bool parsed = request_parse(&request, guarded, &error);
    // The other formats are files, and UTF-8 whatever the locale.
    bool for_terminal = !parsed || !request.format || request.format->print == print_text;
    glyphs_use_ascii(request.ascii || (!has_utf8 && for_terminal));
    if (!parsed)
        return (int)complain_of_option(error);
    if (request.help)
        return (int)run_help();
    if (request.version) {
        g_autoptr(GString) version = g_string_new("hubdiff " HUBDIFF_VERSION "\n");
        return (int)emit(version);
    }
    ExitStatus status = dispatch(&request);
    cache_finish();
    return (int)status;
}
