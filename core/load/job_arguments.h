// Gets the jobs that the user named by link or id.
#pragma once

#include "core/base/monitor.h"
#include "core/load/argument.h"

// Gives each such argument that has no bytes yet its bytes, or else an error.
void job_arguments_fetch(Argument *const *arguments, guint count, Monitor *monitor);
