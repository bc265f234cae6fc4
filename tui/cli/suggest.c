#include "tui/cli/commands.h"

static bool is_slip_for(const char *word, const char *name) {
    return text_is_near(word, name, strlen(name) > 5 ? 2 : 1);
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
