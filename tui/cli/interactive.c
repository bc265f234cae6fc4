#include "tui/cli/commands.h"
#include "tui/term/term.h"

bool wants_screen(const Settings *settings) {
    return !settings->format && !settings->rules->len && term_is_usable();
}

App *app_for(const Settings *settings) {
    return app_new((Preferences){settings->threshold, settings->filter,
                                 settings->has_order ? &settings->order : NULL, settings->all,
                                 settings->theme});
}

ExitStatus run_app(const Settings *settings, App *app) {
    // Most loads end this soon, and then neither a mistake nor a result flickers.
    enum { GRACE_MS = 20 };
    g_autoptr(App) owned = app;
    g_autoptr(GError) error = NULL;
    app_wait(app, GRACE_MS);
    if (!app->quit &&
        !term_run(app, (TermOptions){colour_is_allowed(settings), settings->mouse}, &error))
        return complain("%s", error->message);
    return app->fatal->len ? complain_of(app->fatal) : EXIT_DONE;
}
