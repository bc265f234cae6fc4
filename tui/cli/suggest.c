#include "tui/cli/commands.h"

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
