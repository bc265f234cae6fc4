#include "tui/cli/commands.h"
#include "tui/view/layout.h"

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
    g_string_append(
        out, "\nUsage: hubdiff [COMMAND] [OPTION...] [PATH...]\n"
             "A PATH is a file, a folder, - for standard input, or git's REV:PATH.\n\nCommands:\n");
    for (const Command *command = COMMANDS; command->name; command++)
        add_entry(out, command_usage(command).text, command->help, COLUMN);
    g_string_append(out, "\nOptions:\n");
    for (const Option *option = OPTIONS; option->name; option++)
        add_entry(out, option_usage(option).text, option->help, COLUMN);
    g_string_append(
        out, "\nExit status: 0 done, 1 a gate failed, 2 trouble. On a screen, ? lists the keys.\n");
    return emit(out);
}

// Whether at most `slips` insertions, deletions, changes or swaps make one word the other.
static bool is_near(const char *a, const char *b, int slips) {
    while (*a && *a == *b)
        a++, b++;
    if (!*a && !*b)
        return true;
    bool swapped = *a && *b && a[0] == b[1] && a[1] == b[0];
    return slips > 0 &&
           ((*a && is_near(a + 1, b, slips - 1)) || (*b && is_near(a, b + 1, slips - 1)) ||
            (*a && *b && is_near(a + 1, b + 1, slips - 1)) ||
            (swapped && is_near(a + 2, b + 2, slips - 1)));
}

static bool is_slip_for(const char *word, const char *name) {
    return is_near(word, name, strlen(name) > 5 ? 2 : 1);
}

const char *command_like(const char *word) {
    for (const Command *command = COMMANDS; command->name; command++)
        if (is_slip_for(word, command->name))
            return command->name;
    return text_same(word, "history") ? "log" : text_same(word, "help") ? "--help" : NULL;
}

const char *option_like(const char *word) {
    for (const Option *option = OPTIONS; option->name; option++)
        if (is_slip_for(word, option->name))
            return option->name;
    return NULL;
}
