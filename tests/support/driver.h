// Drives screens by keys, with no terminal.
#pragma once

#include "tui/screen/screen.h"

// "browse", "diff" or "log", then its paths, with spaces between them.
App *driver_open(const char *command);
// Waits until the top screen has loaded all that it will.
void driver_settle(App *app);
// Key names have spaces between them.
void driver_press(App *app, const char *keys);
// The text, then a letter for each cell's role.
char *driver_picture(App *app, int width, int height);

// A temporary folder, which is the current one until it is left. It holds a git repository of
// invented reports, or else a copy of the samples, which has no history.
typedef char DriverFolder;
DriverFolder *driver_enter(bool repository);
void driver_leave(DriverFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DriverFolder, driver_leave)
