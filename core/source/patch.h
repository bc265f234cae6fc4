#pragma once

#include "core/base/error.h"

// An ordinary unified diff of two texts, without its file header.
char *text_patch(GBytes *before, GBytes *after, GError **error);
