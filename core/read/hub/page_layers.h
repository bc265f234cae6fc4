// The table of layers on the page that a signed-in user sees, pasted one cell a line or with tabs.
#pragma once

#include "core/report/report.h"

typedef struct {
    enum {
        LAYERS_NOT_YET,
        LAYERS_HEADER,
        LAYERS_NAME,
        LAYERS_TYPE,
        LAYERS_KERNELS,
        LAYERS_COST
    } next;
    Layer layer; // the one in hand
    guint kernels;
} PageLayers;

// False for a line that is no part of the table. `next` is the line below it.
bool page_layers_add(PageLayers *layers, Report *report, const char *line, const char *next);
// Warns if the table has fewer layers than the page counts.
void page_layers_finish(const PageLayers *layers, Report *report);
