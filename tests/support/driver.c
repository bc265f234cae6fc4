#include "tests/support/driver.h"

#include "core/load/argument.h"
#include <poll.h>
#include <unistd.h>

App *driver_open(const char *command) {
    App *app = app_new((Preferences){0.05, .theme = theme_shipped("default")});
    g_auto(GStrv) words = g_strsplit(command, " ", -1);
    const char *const *paths = (const char *const *)words + 1;
    if (g_str_equal(words[0], "log"))
        history_open(app, paths);
    else if (g_str_equal(words[0], "diff"))
        diff_open(app, arguments_new(paths, 2));
    else
        browser_open(app, arguments_new(paths, g_strv_length(words + 1)), (FieldList){0});
    return app;
}

void driver_settle(App *app) {
    for (app_poll(app); app_top(app)->loading; app_poll(app))
        poll(&(struct pollfd){app->wake[0], POLLIN}, 1, -1);
}

void driver_press(App *app, const char *keys) {
    g_auto(GStrv) names = g_strsplit(keys, " ", -1);
    driver_settle(app);
    for (char **name = names; *name; name++) {
        app_press(app, *name);
        driver_settle(app);
    }
}

static void end_line(GString *text) {
    while (text->len && text->str[text->len - 1] == ' ')
        g_string_truncate(text, text->len - 1);
    g_string_append_c(text, '\n');
}

char *driver_picture(App *app, int width, int height) {
    static const char LETTERS[ROLE_COUNT + 1] = " .THbF#KMJ=WSfABVXY";
    g_autoptr(Canvas) canvas = canvas_new(width, height);
    g_autoptr(GString) roles = g_string_new(NULL);
    GString *text = g_string_new(NULL);
    app_draw(app, canvas);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const Cell *cell = canvas_cell(canvas, x, y);
            for (int i = 0; i < CELL_CHARACTERS && cell->characters[i]; i++)
                g_string_append_unichar(text, cell->characters[i]);
            g_string_append_c(roles, LETTERS[cell->role]);
        }
        end_line(text);
        end_line(roles);
    }
    g_string_append_printf(text, "\n%s", roles->str);
    return g_string_free(text, FALSE);
}

static void run(const char *const *words) {
    int status = 0;
    g_assert_true(g_spawn_sync(SOURCE_DIR "/tests/program", (char **)words, NULL,
                               G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
}

DriverFolder *driver_enter(bool repository) {
    static const char MAKE[] = "import sys, support; support.make_demo_repo(sys.argv[1])";
    char *folder = g_dir_make_tmp("hubdiff-XXXXXX", NULL);
    run(repository ? (const char *const[]){"python3", "-B", "-c", MAKE, folder, NULL}
                   : (const char *const[]){"cp", "-R", "../../samples/.", folder, NULL});
    g_assert_cmpint(chdir(folder), ==, 0);
    return folder;
}

void driver_leave(DriverFolder *folder) {
    g_assert_cmpint(chdir(SOURCE_DIR), ==, 0);
    run((const char *const[]){"rm", "-rf", folder, NULL});
    g_free(folder);
}
