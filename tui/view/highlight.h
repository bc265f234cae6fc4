// Marks the part in which two texts differ.
#pragma once

#include "tui/style/line.h"

// The marked part is made of whole words and numbers.
void highlight_change(Line *before, Line *after, const char *a, const char *b);
