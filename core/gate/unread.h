// What a file says and hubdiff does not read. If it is new, it could hide a slowdown.
#pragma once

#include "core/gate/ledger.h"

// A set of the contents of some Problems. `problems` may be NULL.
void contents_add(GHashTable *contents, const GArray *problems);

static inline bool problem_is_among(const Problem *problem, GHashTable *contents) {
    return problem->content && key_map_get(contents, problem->content);
}

// Enters it as a failure, unless the settings accept its address.
void check_unread(Ledger *ledger, const Problem *problem);
