// The rules of --fail-on and --budget.
#pragma once

#include "core/base/error.h"
#include "core/report/quantity.h"

// Those up to RULE_CPU compare two jobs.
typedef enum {
    RULE_TIME,
    RULE_MEDIAN,
    RULE_P95,
    RULE_LOAD,
    RULE_MEMORY,
    RULE_PEAK,
    RULE_ACCURACY,
    RULE_FALLBACK,
    RULE_CPU,
    RULE_MISSING,
    RULE_NEW,
    RULE_COUNT
} RuleKind;

typedef struct {
    const char *name;
    enum { LIMIT_NONE, LIMIT_TIME, LIMIT_BYTES, LIMIT_SHARE } limit;
    const char *needs; // the figure without which it cannot judge
} RuleTraits;

extern const RuleTraits RULES[RULE_COUNT];

typedef struct {
    RuleKind kind;
    bool is_budget; // a ceiling; otherwise the growth allowed
    bool relative;  // `limit` is a share, not microseconds or bytes
    double limit;
    Label text; // as the user wrote it
} Rule;

// Appends the rules in a list such as "time=10%,fallback".
bool rules_parse(GArray *rules, const char *text, bool is_budget, GError **error);

// Whether a rule that compares is of a kind from `from` to `to`.
bool has_rule(const GArray *rules, RuleKind from, RuleKind to);

bool has_budget(const GArray *rules);

// The most that a figure may grow to.
static inline double rule_allows(const Rule *rule, double before) {
    return rule->relative ? before * (1 + rule->limit) : before + rule->limit;
}

// The threshold, or less if a rule fails a smaller growth of time: a gate never fails on a time
// that its diff calls the same.
double rules_threshold(const GArray *rules, double threshold);
