// Arguments in, reports out.
#pragma once

#include "core/base/monitor.h"
#include "core/load/argument.h"
#include "core/report/collection.h"

// Whatever cannot be read is among the collection's problems. Partial results are Collections.
Collection *load_collection(Argument *const *arguments, guint count, Monitor *monitor);

// The same for one argument. It also adds the id of each job that its files link to.
Collection *load_with_links(Argument *argument, GPtrArray *linked, Monitor *monitor);

// The reports in bytes that are already at hand, named as if they were the file `path`.
Collection *load_bytes(const char *label, const char *path, GBytes *bytes, bool named);
