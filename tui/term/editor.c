// Hands the terminal to the user's editor.
#include "core/base/text.h"
#include "tui/term/term_parts.h"
#include <errno.h>
#include <sys/wait.h>

static const char *editor_command(void) {
    const char *visual = text_or(g_getenv("VISUAL"), ""), *editor = text_or(g_getenv("EDITOR"), "");
    return *visual ? visual : *editor ? editor : "vi";
}

// The command may have arguments, but no shell sees it or the path. The path is absolute, so it
// cannot pass for an option.
static bool run_editor(const char *file, guint line, int keyboard, GError **error) {
    g_auto(GStrv) command = NULL;
    if (!g_shell_parse_argv(editor_command(), NULL, &command, error))
        return false;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **word = command; *word; word++)
        g_strv_builder_add(builder, *word);
    g_strv_builder_add(builder, label_printf("+%u", line).text);
    g_strv_builder_add(builder, file);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    GPid child = 0;
    if (!g_spawn_async_with_fds(NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                                NULL, NULL, &child, keyboard, -1, -1, error))
        return false;
    while (waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    return true;
}

void editor_open(App *app, int keyboard) {
    g_autofree char *file = g_steal_pointer(&app->edited_file);
    g_autoptr(GError) error = NULL;
    endwin();
    bool has_run = run_editor(file, app->edited_line, keyboard, &error);
    signals_forget_keys();
    refresh();
    if (has_run)
        app_press(app, "R");
    else
        app_say(app, ROLE_WARNING, "%s; set VISUAL or EDITOR", error->message);
}
