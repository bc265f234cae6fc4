// Shared by the files that fill in Differences.
#pragma once

#include "core/compare/difference.h"

typedef struct {
    Differences *out;
    const Report *a, *b;
} Sides;

const char *sides_keep(const Sides *sides, const char *text);

// Adds `item` unless both its sides are absent. A fact on one side alone is a change only where
// `absence_counts`.
void sides_add(const Sides *sides, Difference item, bool differs, bool absence_counts);

// Whether both come in one format and whole, so that what one lacks was really not there.
bool sides_alike(const Sides *sides);

// difference_lists.c: the sections that are lists matched by name.
void sides_add_refusals(const Sides *sides);
void sides_add_inputs(const Sides *sides);
void sides_add_options(const Sides *sides);
void sides_add_versions(const Sides *sides);
