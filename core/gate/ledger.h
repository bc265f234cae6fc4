// What a gate has found so far: its failures, its notes, and the count of what arrived.
#pragma once

#include "core/gate/gate.h"

typedef struct {
    char *subject; // whose it is; or NULL
    char *text;
    double excess; // the figure over what was allowed; infinite when it cannot be judged
    bool passes;   // it is only noted
    bool is_accepted;
} LedgerEntry;

typedef struct {
    const GArray *rules; // the command's
    GArray *entries;
    guint arrivals[ARRIVAL_KIND_COUNT];
    guint budgeted;
    GPtrArray *own_rules; // the OwnRules that it has named
} Ledger;

Ledger ledger_new(const GArray *rules);
void ledger_clear(Ledger *ledger);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ledger, ledger_clear)

// The rules for one job. Notes the section of the settings that changes them, once.
GArray *ledger_rules_for(Ledger *ledger, const Report *report);

// `report` may be NULL.
void ledger_fail(Ledger *ledger, double excess, const Report *report, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void ledger_note(Ledger *ledger, const Report *report, const char *format, ...) G_GNUC_PRINTF(3, 4);

// These name what the settings or the command left out, and count it. `ignored` is a Collection's.
void ledger_note_ignored(Ledger *ledger, const GArray *ignored);
void ledger_note_filtered(Ledger *ledger, const char *filter, guint count, const char *noun);

// Whether an entry from `first` on is a failure, or an accepted one.
bool ledger_has_ruled(const Ledger *ledger, guint first);

// These change the failures from `first` on. `detail` may be NULL.
void ledger_let_pass(Ledger *ledger, guint first, const char *why, const char *detail);
// It does nothing without a reason.
void ledger_accept(Ledger *ledger, guint first, const char *reason);
// They are failures only if the job is the rerun of `earlier`. The advice settles that.
void ledger_doubt(Ledger *ledger, guint first, const Report *earlier, const char *advice);

Gate *ledger_close(Ledger *ledger);

// "results/r.csv:12", as [accept] takes it. Without a line, only the path.
char *address_of(const char *file, const char *path, guint line);
char *report_address(const Report *report);
