// Times key presses, each with its drawing, in the browser on the path given. Prints JSON.
// With a second argument, the path is one profile and the keys are those of its layer screen.
#include "tests/support/driver.h"
#include <stdio.h>

static double slowest_ms(App *app, const char *keys) {
    g_auto(GStrv) names = g_strsplit(keys, " ", -1);
    gint64 slowest = 0;
    for (char **name = names; *name; name++) {
        gint64 start = g_get_monotonic_time();
        app_press(app, *name);
        g_autoptr(Canvas) canvas = canvas_new(120, 40);
        app_draw(app, canvas);
        gint64 spent = g_get_monotonic_time() - start;
        slowest = MAX(slowest, spent);
    }
    return (double)slowest / G_TIME_SPAN_MILLISECOND;
}

int main(int count, char **arguments) {
    if (count < 2)
        return 2;
    g_autofree char *command = g_strconcat("browse ", arguments[1], NULL);
    g_autoptr(App) app = driver_open(command);
    driver_settle(app);
    if (count > 2) {
        printf("{\"layers\": %.1f}\n",
               slowest_ms(app, "j PgDn G g Enter Backspace o j Backspace o o "
                               "j G g S S s s / 7 7 Esc o"));
        return 0;
    }
    printf("{\"move\": %.1f",
           slowest_ms(app, "j j PgDn PgDn G k PgUp g l j l h h Tab z z Shift-Tab"));
    printf(", \"arrange\": %.1f", slowest_ms(app, "s s S s s s o o o o j Space j Space"));
    printf(", \"filter\": %.1f",
           slowest_ms(app, "/ m o d e l Space d e v i c e : 7 Backspace Esc"));
    printf(", \"figure\": %.1f", slowest_ms(app, "/ t i m e < 5 0 m s Enter"));
    printf(", \"arrange_filtered\": %.1f}\n", slowest_ms(app, "s s S o o o o j Space"));
    return 0;
}
