#include "core/gate/rule.h"

#include "core/base/each.h"

const RuleTraits RULES[] = {
    {"time", LIMIT_TIME, "inference time"},
    {"median", LIMIT_TIME, "median"},
    {"p95", LIMIT_TIME, "95th percentile"},
    {"load", LIMIT_TIME, "load time"},
    {"memory", LIMIT_BYTES, "memory range"},
    {"peak", LIMIT_BYTES, "peak memory"},
    {"accuracy", LIMIT_SHARE, "accuracy"},
    {"fallback", LIMIT_NONE, "layer counts"},
    {"cpu", LIMIT_NONE, "layer counts"},
    {"missing", LIMIT_NONE},
    {"new", LIMIT_NONE},
};

static bool parse_limit(Rule *rule, const char *text) {
    Quantity number;
    const char *rest = text;
    if (*text == '<')
        return false;
    if (quantity_scan(&rest, &number) && g_str_equal(text_skip_spaces(rest), "%")) {
        rule->relative = true;
        rule->limit = number.value / 100;
        return !rule->is_budget;
    }
    Range range = NO_RANGE;
    if (RULES[rule->kind].limit == LIMIT_BYTES)
        parse_memory(text, NULL, &range);
    else if (RULES[rule->kind].limit == LIMIT_TIME && parse_time(text, NULL, &number))
        range = (Range){number.value, number.value, 0};
    rule->limit = range.high;
    return range.low == range.high;
}

static bool parse_rule(char *text, Rule *rule) {
    char *equals = strchr(text, '=');
    if (equals)
        *equals = '\0';
    while (rule->kind < RULE_COUNT && !text_same(RULES[rule->kind].name, g_strstrip(text)))
        rule->kind++;
    if (rule->kind == RULE_COUNT || RULES[rule->kind].limit == LIMIT_NONE)
        return rule->kind < RULE_COUNT && !equals && !rule->is_budget;
    return equals && parse_limit(rule, text_skip_spaces(equals + 1));
}

bool rules_parse(GArray *rules, const char *text, bool is_budget, GError **error) {
    const char *examples = is_budget
                               ? "time=33ms, load=2s or memory=200MB"
                               : "time=10%, time=0.5ms, median=10%, p95=20%, load=20%, memory=20%, "
                                 "peak=50%, accuracy=2%, fallback, cpu, missing or new";
    g_auto(GStrv) items = g_strsplit(text, ",", -1);
    if (!*items)
        return fail(error, ERROR_USAGE, "needs a rule, such as %s", examples);
    for (char **item = items; *item; item++) {
        g_autofree char *copy = g_strdup(g_strstrip(*item));
        Rule rule = {.is_budget = is_budget, .text = label_printf("%s", *item)};
        if (!parse_rule(copy, &rule))
            return fail(error, ERROR_USAGE, "\"%s\" is no rule; try %s", *item, examples);
        g_array_append_val(rules, rule);
    }
    return true;
}

double rules_threshold(const GArray *rules, double threshold) {
    FOR_EACH (const Rule, rule, rules)
        if (rule->kind == RULE_TIME && rule->relative)
            threshold = MIN(threshold, rule->limit);
    return threshold;
}

bool has_rule(const GArray *rules, RuleKind from, RuleKind to) {
    FOR_EACH (const Rule, rule, rules)
        if (!rule->is_budget && rule->kind >= from && rule->kind <= to)
            return true;
    return false;
}

bool has_budget(const GArray *rules) {
    FOR_EACH (const Rule, rule, rules)
        if (rule->is_budget)
            return true;
    return false;
}
