#include "tui/cli/commands.h"

enum { HELP_WIDTH = 80 };

static void add_entry(GString *out, const char *term, const char *meaning, int column) {
    g_autoptr(Line) text = line_new();
    g_autoptr(GPtrArray) lines = line_list_new();
    line_add(text, ROLE_PLAIN, meaning);
    line_wrap(lines, text, 0, HELP_WIDTH - column);
    bool own_line = (int)strlen(term) + 4 > column;
    if (own_line)
        g_string_append_printf(out, "  %s\n", term);
    for (guint i = 0; i < lines->len; i++)
        g_string_append_printf(out, "  %-*s%s\n", column - 2, i || own_line ? "" : term,
                               text_skip_spaces(((Line *)lines->pdata[i])->text->str));
}

Label command_usage(const Command *command) {
    return label_printf("%s %s", command->name, command->operands);
}

Label option_usage(const Option *option) {
    return label_printf("%s--%s%s%s",
                        option->letter ? label_printf("-%c, ", option->letter).text : "",
                        option->name, option->value ? " " : "", text_or(option->value, ""));
}

ExitStatus run_help(void) {
    enum { EXAMPLE_COLUMN = 39, COLUMN = 24 };
    g_autoptr(GString) out =
        g_string_new("Browse, diff and trace Qualcomm AI Hub profile reports.\n\nExamples:\n");
    for (const Example *example = EXAMPLES; example->command; example++)
        add_entry(out, example->command, example->meaning, EXAMPLE_COLUMN);
    g_string_append(out,
                    "\nUsage: hubdiff [COMMAND] [OPTION...] [PATH...]\n"
                    "A PATH is a file, a folder, - for standard input, git's REV:PATH, or a job's\n"
                    "link or id.\n\nCommands:\n");
    for (const Command *command = COMMANDS; command->name; command++)
        add_entry(out, command_usage(command).text, command->help, COLUMN);
    g_string_append(out, "\nOptions:\n");
    for (const Option *option = OPTIONS; option->name; option++)
        add_entry(out, option_usage(option).text, option->help, COLUMN);
    g_string_append(
        out, "\nExit status: 0 done, 1 a gate failed, 2 trouble. On a screen, ? lists the keys.\n");
    return emit(out);
}
