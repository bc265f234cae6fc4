#include "core/base/error.h"
#include "tui/term/term_parts.h"
#include <poll.h>
#include <signal.h>
#include <unistd.h>

enum { ESCAPE_DELAY_MS = 25 };

// Keys come from the terminal itself when standard input is a report.
static FILE *open_keyboard(void) {
    return isatty(STDIN_FILENO) ? fdopen(dup(STDIN_FILENO), "r") : fopen("/dev/tty", "r");
}

bool term_is_usable(void) {
    FILE *keyboard =
        isatty(STDOUT_FILENO) && !text_same(g_getenv("TERM"), "dumb") ? open_keyboard() : NULL;
    return keyboard && fclose(keyboard) == 0;
}

// A server often lacks the description of the terminal that its user sits at.
static SCREEN *start_curses(App *app, FILE *keyboard) {
    static const char *const STAND_INS[] = {"xterm-256color", "xterm", "vt100"};
    SCREEN *screen = newterm(NULL, stdout, keyboard);
    for (size_t i = 0; !screen && i < G_N_ELEMENTS(STAND_INS); i++) {
        screen = newterm(STAND_INS[i], stdout, keyboard);
        app_say(app, ROLE_WARNING, "TERM=%s is not known here; using %s",
                text_or(g_getenv("TERM"), ""), STAND_INS[i]);
    }
    return screen;
}

static void configure(TermOptions options) {
    cbreak();
    noecho();
    nodelay(stdscr, TRUE);
    keypad(stdscr, TRUE);
    idlok(stdscr, TRUE);
    leaveok(stdscr, TRUE);
    typeahead(-1);
    curs_set(0);
    set_escdelay(ESCAPE_DELAY_MS);
    if (options.colour && start_color() == OK)
        use_default_colors();
    if (options.mouse) {
        mouseinterval(0);
        mousemask(BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
    }
    // Curses gives up on a mouse report that comes in two reads, so keyboard.c reads them itself.
    define_key(NULL, KEY_MOUSE);
}

// OSC 52 asks the terminal itself, so it works through SSH.
static void send_clipboard(App *app) {
    g_autofree char *text = g_steal_pointer(&app->clipboard);
    g_autofree char *encoded = g_base64_encode((const guchar *)text, strlen(text));
    printf("\033]52;c;%s\a", encoded);
    fflush(stdout);
}

// Returns the signal that ended it, or 0.
static int loop(App *app, TermOptions options, int keyboard) {
    Label theme = {0};
    while (!app->quit) {
        if (!g_str_equal(theme.text, app->preferences.theme.name.text))
            paint_set_theme(&app->preferences.theme, options.colour);
        theme = app->preferences.theme.name;
        g_autoptr(Canvas) canvas = canvas_new(COLS, LINES);
        app_draw(app, canvas);
        paint(canvas);
        if (app->clipboard)
            send_clipboard(app);

        // A signal noted while the pipe was being emptied must not wait for the next key.
        struct pollfd sources[] = {{keyboard, POLLIN}, {app->wake[0], POLLIN}};
        if (!signals_pending())
            poll(sources, G_N_ELEMENTS(sources), -1);
        int ending = sources->revents & (POLLHUP | POLLERR | POLLNVAL) ? SIGHUP : signals_handle();
        if (ending)
            return ending;
        app_poll(app);
        keyboard_drain(app);
        if (app->edited_file)
            editor_open(app, keyboard);
    }
    return 0;
}

bool term_run(App *app, TermOptions options, GError **error) {
    FILE *keyboard = open_keyboard();
    signals_catch(app->wake[1]);
    SCREEN *screen = keyboard ? start_curses(app, keyboard) : NULL;
    int ending = 0;
    if (screen) {
        configure(options);
        ending = loop(app, options, fileno(keyboard));
        endwin();
        delscreen(screen);
    }
    signals_release();
    if (keyboard)
        fclose(keyboard);
    if (ending && ending != SIGINT)
        raise(ending);
    return screen ||
           fail(error, ERROR_UNREADABLE, "cannot draw on this terminal; try --format text");
}
