// Holds one measurement or one pair against rules, and enters each rule that it breaks.
#pragma once

#include "core/compare/loss.h"
#include "core/gate/ledger.h"

// A job that failed, is running, or whose figures are not believed, fails every gate.
bool check_sound(Ledger *ledger, const Measurement *measurement, const char *side);
bool check_ordered(Ledger *ledger, const Measurement *measurement, const char *side);

void check_budgets(Ledger *ledger, const Measurement *measurement);
void check_change(Ledger *ledger, const Pair *pair);

// The same for two measurements. Returns whether the second keeps the rules.
bool check_rerun(Ledger *ledger, const Measurement *before, const Measurement *after);

// `when` is empty, or starts with a space.
void fail_with_loss(Ledger *ledger, const Rule *rule, const Report *report, Loss loss,
                    const char *when);
