// The table of what a report can say. It drives merging, origins and summaries.
#pragma once

#include "core/report/field.h"
#include "core/report/report.h"

typedef enum {
    VALUE_TEXT,
    VALUE_NUMBER,
    VALUE_QUANTITY,
    VALUE_RANGE,
    VALUE_PLACEMENT,
    VALUE_LIST,
} ValueKind;

typedef struct {
    const char *key;   // in JSON's origins
    const char *title; // for people
    ValueKind kind;
    size_t offset;
} PropertyTraits;

extern const PropertyTraits PROPERTIES[PROPERTY_COUNT];

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_EACH_PROPERTY(property)                                                                \
    for (Property property = 0; property < PROPERTY_COUNT; property++)
// NOLINTEND(bugprone-macro-parentheses)

static inline void *property_value(const Report *report, Property property) {
    return report_member(report, PROPERTIES[property].offset);
}

bool property_is_known(const Report *report, Property property);

// `to` must not outlive `from`, whose strings it borrows.
void property_copy(Report *to, const Report *from, Property property);

// The rank of a fact. It is 0 if the report lacks it, or has a name that names no model.
Rank report_rank(const Report *report, Property property);

static inline bool report_infers(const Report *report, Property property) {
    return report->details->ranks[property] == RANK_INFERRED;
}

// Where a known fact came from.
Origin report_origin(const Report *report, Property property);

// Replaces any earlier origin of that property. What it leaves empty is the report's own.
void report_set_origin(Report *report, Origin origin);

// Takes a text if it fills a gap, or outranks what the report has. The text may be NULL.
bool report_offer(Report *report, const char *text, Origin origin);

// "stated", "inferred" or "settings"
const char *origin_manner(Origin origin);
