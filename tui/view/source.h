// The lines that a job was read from, and those that quote it.
#pragma once

#include "core/report/report.h"
#include "tui/view/table.h"

Table *source_view(const Report *report);
