// Holds one measurement or one pair against rules, and adds a Failure for each that it breaks.
#pragma once

#include "core/compare/failure.h"

// Whether a rule that compares is of a kind from `from` to `to`.
bool has_rule(const GArray *rules, RuleKind from, RuleKind to);

// These two take the command's rules, and apply the settings to them.
void check_budgets(GArray *failures, const GArray *rules, const Measurement *measurement);
void check_pair(GArray *failures, const GArray *given, const Pair *pair);
// Only the rules that compare. It takes the pair's own rules, and B must be sound.
void check_change(GArray *failures, const GArray *rules, const Pair *pair);
