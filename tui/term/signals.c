#include "tui/term/term_parts.h"
#include <errno.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

static const int NOTED[] = {SIGWINCH, SIGTSTP, SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};

static volatile sig_atomic_t resized, suspended, ending;
static int wake_pipe;

static void on_signal(int number) {
    int saved = errno;
    if (number == SIGWINCH)
        resized = true;
    else if (number == SIGTSTP)
        suspended = true;
    else
        ending = number;
    if (write(wake_pipe, "", 1) < 0)
        errno = saved;
}

// Curses is not safe in a handler, but the program is lost anyway and the terminal need not be.
static void on_crash(int number) {
    endwin();
    raise(number);
}

static void set_handler(int number, void (*handler)(int), unsigned flags) {
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = (int)flags}, NULL);
}

static void set_handlers(void (*noted)(int), void (*crash)(int)) {
    for (size_t i = 0; i < G_N_ELEMENTS(NOTED); i++)
        set_handler(NOTED[i], noted, SA_RESTART);
    for (size_t i = 0; i < G_N_ELEMENTS(CRASHES); i++)
        set_handler(CRASHES[i], crash, SA_RESETHAND);
}

void signals_catch(int wake) {
    wake_pipe = wake;
    set_handlers(on_signal, on_crash);
}

void signals_release(void) {
    set_handlers(SIG_DFL, SIG_DFL);
}

static void suspend(void) {
    endwin();
    set_handler(SIGTSTP, SIG_DFL, 0);
    raise(SIGTSTP);
    set_handler(SIGTSTP, on_signal, SA_RESTART);
    refresh();
}

int signals_handle(void) {
    if (suspended) {
        suspended = false;
        suspend();
        resized = true;
    }
    struct winsize size;
    if (resized) {
        resized = false;
        if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col)
            resizeterm(size.ws_row, size.ws_col);
        clearok(curscr, TRUE);
    }
    return ending;
}

bool signals_pending(void) {
    return resized || suspended || ending;
}

void signals_forget_keys(void) {
    ending = ending == SIGINT ? 0 : ending;
    suspended = false;
    resized = true;
}
