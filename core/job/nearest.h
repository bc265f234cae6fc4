// Which earlier job a new one is nearest to, by their fields. Series and gates both ask here.
#pragma once

#include "core/report/report.h"

// A bit for each thing about a new job that an earlier one has too.
typedef guint64 Agreement;

Agreement reports_agreement(const Report *earlier, const Report *later);

// A job is nearest unless another agrees in all the same things and more.
static inline bool agreement_exceeds(Agreement a, Agreement b) {
    return a != b && (a & b) == b;
}

// Puts agreements in one order, in which each comes after all that it exceeds. A field that may
// tell variants apart weighs more than labels.
int agreement_weight(Agreement agreement);
