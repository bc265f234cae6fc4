// The history of a folder outside git, by the dates of its jobs.
#pragma once

#include "core/base/monitor.h"
#include "core/history/series.h"
#include "core/load/load_history.h"

History *load_folder_history(const char *const *paths, const HistoryRequest *request,
                             Monitor *monitor, GError **error);
