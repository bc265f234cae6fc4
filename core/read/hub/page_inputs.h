// The "Input Specs" of a page: `name: dtype[1, 2]`, many to a line with nothing between.
#pragma once

#include "core/report/report.h"

// Adds the inputs in `text`, and returns what follows the last of them.
const char *page_read_inputs(Report *report, const char *text);
