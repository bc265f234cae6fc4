// The rules that a [gate FILTER] section of the settings gives some jobs.
#pragma once

#include "core/gate/rule.h"
#include "core/query/query.h"

typedef struct {
    Query *filter;
    GArray *rules;
    char *text; // "[gate name:otter] fail-on=time=60%"
} OwnRules;

// The last section that matches a job, or NULL.
const OwnRules *own_rules_for(const Report *report);

// They replace the command's rules of the same kinds. `own` may be NULL.
GArray *own_rules_apply(const OwnRules *own, const GArray *rules);
