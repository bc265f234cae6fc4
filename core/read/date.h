#pragma once

#include "core/base/text.h"

// Turns a page's "9/20/2026, 1:21:07 AM", or ISO 8601, into "2026-09-20T01:21:07".
bool parse_date(const char *text, Label *iso);
