// The browser's panes, shared with the file that arranges them.
#pragma once

#include "tui/screen/screen.h"

enum { PANE_JOBS, PANE_INPUTS, PANE_STAGES, PANE_OPTIONS, PANE_LAYERS, PANE_RUNS };

// `summary` is about the selected job; NULL when there is none.
void browser_arrange(Screen *screen, const Table *summary, Canvas *canvas, Rect area);
