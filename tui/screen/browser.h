// The browser's panes, shared with the file that arranges them.
#pragma once

#include "core/history/models.h"
#include "tui/screen/screen.h"

enum {
    PANE_JOBS,
    PANE_INPUTS,
    PANE_STAGES,
    PANE_OPTIONS,
    PANE_LAYERS,
    PANE_RUNS,
    PANE_LOG,
    PANE_MODEL
};

typedef struct {
    const Catalog *catalog;
    const Models *models;
    const Table *summary; // of the job under the cursor, or NULL
} BrowserLook;

void browser_arrange(Screen *screen, const BrowserLook *look, Canvas *canvas, Rect area);
