// Which of the job ids in a record is the profile job's. The words beside each id say what kind of
// job it is, or else its heading does.
#pragma once

#include "core/read/syntax/form.h"
#include "core/read/table/heading.h"

// An id where it stands in a text.
typedef struct {
    const char *text, *id;
    const char *start, *end; // of the id, or of its link
    bool is_linked;
    Step step;
    guint line; // only in prose
} Mention;

// An array of Mention: the ids that a line of prose calls profile jobs.
GArray *ids_of_profile_jobs(const char *line, guint number);

// The ids of the highest step.
typedef struct {
    guint count;
    const char *first, *second;
    Step step;
    int rank;
    const Heading *heading; // over the first
    guint line;
    bool share_column; // so no setting can choose between them
    bool is_inferred;  // it stands outside the table
} Ids;

// `heading` is NULL for a line of prose.
void ids_add(Ids *ids, const Cell *cell, const Heading *heading);

// The cell has a job's id or link, of any kind.
bool cell_has_id(const Cell *cell, const Heading *heading);

// What follows the cell's last id, without a label such as "Latency:". Empty if that is nothing.
const char *cell_after_ids(const Cell *cell);

static inline bool ids_same(const char *a, const char *b) {
    return strncmp(a, b, JOB_ID_LENGTH) == 0;
}
