// Which layer of one profile is which of another.
#pragma once

#include "core/report/report.h"

// Either side is NULL for a layer that was added or removed.
typedef struct {
    const Layer *a, *b;
} LayerPair;

typedef struct {
    GArray *pairs; // LayerPair: every layer of both sides once, in B's order
    guint by_name, by_position;
    bool sound; // enough is shared for a comparison layer by layer
} Alignment;

Alignment layers_align(const GArray *a, const GArray *b);
