// The rules of --fail-on and --budget.
#pragma once

#include "core/base/error.h"
#include "core/report/quantity.h"

typedef enum {
    RULE_TIME,
    RULE_LOAD,
    RULE_MEMORY,
    RULE_FALLBACK,
    RULE_MISSING,
    RULE_COUNT
} RuleKind;

typedef struct {
    RuleKind kind;
    bool is_budget; // a ceiling; otherwise the growth allowed
    bool relative;  // `limit` is a share, not microseconds or bytes
    double limit;
    Label text; // as the user wrote it
} Rule;

// Appends the rules in a list such as "time=10%,fallback".
bool rules_parse(GArray *rules, const char *text, bool is_budget, GError **error);
