// What the gates of diffs, lists and histories share.
#pragma once

#include "core/compare/gate.h"

typedef struct {
    char *text;
    double excess; // the figure over what was allowed; infinite when it cannot be judged
    bool passes;   // it is only noted
} Failure;

// `report` may be NULL.
void add_failure(GArray *failures, double excess, const Report *report, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
// Turns the Failures from `first` on into notes. `detail` may be NULL.
void let_pass(GArray *failures, guint first, const char *why, const char *detail);
// The same, if there is a reason to accept them.
void accept_for(GArray *failures, guint first, const char *reason);

// A job that failed, is running, or whose figures are not believed, fails every gate.
bool check_sound(GArray *failures, const Measurement *measurement, const char *side);
bool check_ordered(GArray *failures, const Measurement *measurement, const char *side);

// A [gate] section of the settings replaces the command's rules of the same kinds.
GArray *rules_for(const GArray *rules, const Report *report);
// Takes the texts of the Failures.
Gate *gate_new(GArray *failures);
