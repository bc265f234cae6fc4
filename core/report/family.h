// Folds names that differ only in a number: k_cache_0 ... k_cache_11 become k_cache_{0..11}.
#pragma once

#include "core/base/key.h"

typedef struct {
    const char *name;
    Key traits; // only names with equal traits fold together
} FamilyCandidate;

typedef struct {
    char *label;
    GArray *members; // guint indices of candidates, in the order of their numbers
} Family;

// Every candidate is in exactly one Family, perhaps alone. Families keep the order of first sight.
GPtrArray *families_fold(const GArray *candidates);
