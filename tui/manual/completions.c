#include "tui/manual/manual.h"

static bool takes_folder(const Option *option) {
    return text_same(option->value, "DIR");
}

static bool takes_file(const Option *option) {
    return option->value && strstr(option->value, "FILE");
}

void write_bash_completion(void) {
    puts("_hubdiff() {\n    local word=$2 words=\n    case $3 in");
    for (const Option *option = OPTIONS; option->name; option++) {
        if (!option->value)
            continue;
        printf("    --%s%s) ", option->name,
               option->letter ? label_printf("|-%c", option->letter).text : "");
        printf("words='%s' ;;\n", text_or(option->choices, ""));
    }
    printf("    *)\n        case $word in\n        -*) words='");
    for (const Option *option = OPTIONS; option->name; option++)
        printf("--%s ", option->name);
    printf("' ;;\n        *) [ \"$COMP_CWORD\" != 1 ] || words='");
    for (const Command *command = COMMANDS; command->name; command++)
        printf("%s ", command->name);
    puts("' ;;\n        esac\n        compopt -o filenames 2>/dev/null\n"
         "        mapfile -t COMPREPLY < <(compgen -W \"$words\" -f -- \"$word\")\n"
         "        return ;;\n    esac\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n}\n"
         "complete -o default -F _hubdiff hubdiff");
}

static void put_zsh_option(const Option *option, const char *spelling) {
    g_autoptr(GString) help = g_string_new(option->help);
    g_string_replace(help, ":", "\\:", 0);
    const char *action = takes_folder(option) ? "_files -/" : " ";
    g_autofree char *choices =
        option->choices ? g_strdup_printf("(%s)", option->choices) : g_strdup(action);
    g_autofree char *spec = option->value ? g_strdup_printf("*%s[%s]:%s:%s", spelling, help->str,
                                                            option->value, choices)
                                          : g_strdup_printf("%s[%s]", spelling, help->str);
    g_autofree char *quoted = g_shell_quote(spec);
    printf("    %s \\\n", quoted);
}

void write_zsh_completion(void) {
    puts("#compdef hubdiff\n_arguments \\");
    for (const Option *option = OPTIONS; option->name; option++) {
        put_zsh_option(option, label_printf("--%s%s", option->name, option->value ? "=" : "").text);
        if (option->letter)
            put_zsh_option(option, label_printf("-%c", option->letter).text);
    }
    printf("    '1:command or path:{_alternative \"commands:command:(");
    for (const Command *command = COMMANDS; command->name; command++)
        printf("%s ", command->name);
    puts(")\" files:path:_files}' \\\n    '*:path:_files'");
}

void write_fish_completion(void) {
    for (const Command *command = COMMANDS; command->name; command++) {
        g_autofree char *help = g_shell_quote(command->help);
        printf("complete -c hubdiff -n __fish_use_subcommand -a %s -d %s\n", command->name, help);
    }
    for (const Option *option = OPTIONS; option->name; option++) {
        g_autofree char *help = g_shell_quote(option->help);
        printf("complete -c hubdiff -l %s -d %s", option->name, help);
        if (option->letter)
            printf(" -s %c", option->letter);
        if (option->value)
            printf(" %s -a '%s'", takes_file(option) ? "-r" : "-x",
                   takes_folder(option) ? "(__fish_complete_directories)"
                                        : text_or(option->choices, ""));
        putchar('\n');
    }
}
