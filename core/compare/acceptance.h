// The changes that [accept] in the settings lets pass a gate.
#pragma once

#include "core/compare/failure.h"
#include "core/incident/suspect.h"

// Turns the Failures from `first` on into notes, if the job's id is accepted, or a commit of the
// interval that is behind the job. `commits` may be NULL.
void accept_change(GArray *failures, guint first, Commits *commits, Interval interval,
                   const Report *job);

// Of the job's series, the last point that came of an accepted commit or has an accepted id; or
// NULL. `history` starts after the commit `from`.
const Point *accepted_point(const History *history, Commits *commits, const char *from,
                            const Report *job);
