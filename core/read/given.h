// What the settings say about reading: [read], [set] and [rename].
#pragma once

#include "core/report/field.h"
#include "core/settings/settings.h"

// The sections of a kind that apply to a file or, with `headings`, to one table. The last comes
// first.
GPtrArray *given_sections(SectionKind kind, const char *path, const char *const *headings);

// These take such a list of [read] sections.
bool given_role_is(const GPtrArray *reads, const char *role);

// The key, such as "best_us", that names a column; or NULL.
const char *given_key_of(const GPtrArray *reads, const char *column);

// USE_KEY or USE_NOTE if the settings list the field there; else NULL.
const char *given_use_of(const GPtrArray *reads, const char *field);

// Offers the report the facts of some [set] sections.
void given_fill(Report *report, const GPtrArray *sets, const char *path);

void given_rename(Report *report);

bool given_check_set(const Setting *setting, GError **error);

// Makes a key of each flag of its options, and each runtime setting, that key= names.
void given_add_keys(Report *report, const GPtrArray *reads);
