#include "tui/manual/manual.h"

int main(int count, char **arguments) {
    static const struct {
        const char *name;
        void (*write)(void);
    } KINDS[] = {
        {"man", write_man_page},         {"keys", write_keys_page},
        {"bash", write_bash_completion}, {"zsh", write_zsh_completion},
        {"fish", write_fish_completion},
    };
    for (size_t i = 0; count == 2 && i < G_N_ELEMENTS(KINDS); i++)
        if (g_str_equal(arguments[1], KINDS[i].name)) {
            KINDS[i].write();
            return fflush(stdout) != 0;
        }
    fputs("usage: write-manual man|keys|bash|zsh|fish\n", stderr);
    return EXIT_TROUBLE;
}
