// What a runtime log says of how its job was set up: versions and runtime settings.
#pragma once

#include "core/report/report.h"

void log_read_setup(Report *report, const char *message);
