// Drives screens by keys, with no terminal.
#pragma once

#include "tui/screen/screen.h"

App *driver_app(void);
// Paths have spaces between them.
GPtrArray *driver_arguments(const char *paths);
// Waits until the top screen has loaded all that it will.
void driver_settle(App *app);
// Key names have spaces between them.
void driver_press(App *app, const char *keys);
// The text, then a letter for each cell's role.
char *driver_picture(App *app, int width, int height);

// A git repository of invented reports, in a new temporary folder that becomes the current one.
char *driver_enter_repo(void);
void driver_leave_repo(char *folder);
