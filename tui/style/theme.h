// Themes: how each role looks. docs/themes.md has the file format.
#pragma once

#include "core/base/text.h"
#include "tui/style/role.h"

typedef enum {
    ATTRIBUTE_BOLD,
    ATTRIBUTE_DIM,
    ATTRIBUTE_ITALIC,
    ATTRIBUTE_UNDERLINE,
    ATTRIBUTE_REVERSE,
    ATTRIBUTE_COUNT
} Attribute;

enum { COLOUR_DEFAULT = -1, BASIC_COLOURS = 8, PALETTE_COLOURS = 256 };

typedef struct {
    short foreground, background; // one of the 256, or COLOUR_DEFAULT
    bool has[ATTRIBUTE_COUNT];
} Style;

typedef struct {
    Label name;
    Style styles[ROLE_COUNT];
} Theme;

// The files of themes/, built in. The first is the default; a NULL name ends the list.
typedef struct {
    const char *name, *json;
} ShippedTheme;
extern const ShippedTheme SHIPPED_THEMES[];

// Sets the roles that the JSON names, and leaves the others.
bool theme_parse(Theme *theme, const char *json, GError **error);
// Takes a path, or the name of a user's or a shipped theme.
bool theme_load(Theme *theme, const char *name, GError **error);
Theme theme_shipped(const char *name);
// The shipped theme after this one.
Theme theme_next(const Theme *theme);

// The nearest that a terminal with so many colours can show.
Style theme_style(const Theme *theme, Role role, int colours);
// One of the 256 as 0xRRGGBB, by xterm's palette.
int colour_rgb(short colour);
