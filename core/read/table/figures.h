// The figures of a record.
#pragma once

#include "core/read/table/record.h"

// The best run if the record has it, else its one plain time, its median or its mean.
RecordTime record_find_time(const Record *record);

// The first entry that should hold the time, and is no time in any unit; or NULL.
const Entry *record_unreadable_time(const Record *record);

// Fills in what the report does not have yet.
void record_fill_figures(const Record *record, Report *report);

// An entry as the origin of a fact.
Origin entry_origin(const Entry *entry, Property property);
