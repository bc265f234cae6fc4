// .hubdiff.ini. It is data: nothing in it runs a program or reaches the network.
//
// The settings belong to the process, as its working folder does. They are set before any load
// starts, and only read after that, on any thread. Paths here are absolute, and may be NULL.
#pragma once

#include "core/base/error.h"
#include "core/report/report.h"

#define SETTINGS_FILE ".hubdiff.ini"

typedef struct {
    const char *key, *value;
    guint line;
} Setting;

typedef enum {
    HUBDIFF_SECTIONS,
    RENAME_SECTIONS,
    ACCEPT_SECTIONS,
    GATE_SECTIONS,
    READ_SECTIONS, // from here on, their subject is a pattern
    SET_SECTIONS,
    IGNORE_SECTIONS, // one for each pattern under ignore=
    SECTION_KIND_COUNT
} SectionKind;

typedef struct {
    const char *subject; // the pattern or the filter in its title
    guint line;
    GArray *entries; // Setting
    GRegex *paths;
    const char *heading; // after "#" in the pattern, or NULL
} SettingsSection;

// Replaces the settings with those of `text`, whose patterns start at `folder`.
bool settings_parse(const char *folder, const char *text, GError **error);

// The same without a file. Suggested settings need to know where one would be.
void settings_start_at(const char *folder);
void settings_forget(void);

// The file that is in force, or NULL.
const char *settings_path(void);

// It changes with all that they say, and with their folder.
Key settings_key(void);

// A list of SettingsSection, in the file's order.
const GPtrArray *settings_sections(SectionKind kind);

// Lets whoever gives the settings of a kind their meaning check each. An error gets the line.
bool settings_check(SectionKind kind, bool (*check)(const Setting *, GError **), GError **error);

// Whether a file is below their folder.
bool settings_hold(const char *path);

// The path as the settings name it.
const char *settings_inner_path(const char *path);

// A pattern for that file. What has a meaning in a section's title becomes "?".
char *settings_pattern_for(const char *path);

// The pattern that leaves a file out, or NULL.
const char *settings_ignoring(const char *path);

// `headings` are those above a table, and end with NULL. For a whole file they are NULL.
bool section_applies(const SettingsSection *section, const char *path, const char *const *headings);

// What a section gives a file for a key, by a line or by braces in its pattern; or NULL.
char *section_value(const SettingsSection *section, const char *path, const char *key);
