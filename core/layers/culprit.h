// The block or op that explains a change in the layers' total, in words.
#pragma once

#include "core/layers/layer_diff.h"

typedef struct {
    char *message; // NULL if there is none
    double share;  // of the change in the layers' total: negative if against it, NaN if not known
} Culprit;

// "Softmax in decoder/blocks.{0..11} grew 5.00×, all of the growth in layer time", if one block or
// op explains most of a change in inference time by `ratio`.
Culprit culprit_find(const LayerDiff *diff, double ratio);

// "35 conversion layers added, 64% of layer time", if their number moved as the time did.
Culprit culprit_of_conversions(const LayerDiff *diff, double ratio);

// The share of the layers that changed unit, or that came or went off the NPU.
double culprit_share_off_npu(const LayerDiff *diff, double ratio);

// "decoder +4.80 ms, head +310 µs": the blocks that grew most. NULL if none did.
char *culprit_list_grown(const LayerDiff *diff);
