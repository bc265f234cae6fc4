// Quotes. A document's row with no id, whose time a job rounds to, only repeats that job.
#pragma once

#include "core/job/job.h"

static inline bool report_may_quote(const Report *report) {
    return report->only_quotes || (report->rank == RANK_DOCUMENT && !report->job_id);
}

// Marks each quote, and has the job that it quotes stand for it. A row that quotes nothing is a
// job, unless its table is mostly quotes: then it is a stale quote.
void jobs_find_quotes(const GPtrArray *jobs);

// Whether more than its time says that a row is about the job that it quotes.
bool quote_resembles(const Report *row, const Report *job);
