#include "tui/style/theme.h"

#include "core/base/error.h"
#include "core/read/syntax/json_text.h"
#include "core/report/report.h"
#include "core/source/file.h"
#include <string.h>

enum { NEWEST_SCHEMA = 1, CUBE_START = 16, GREY_START = 232 };

static const char *const ROLE_NAMES[ROLE_COUNT] = {
    "plain",  "dim",   "title",   "header",      "border",      "focus",  "cursor",
    "key",    "mark",  "job",     "bar",         "warning",     "slower", "faster",
    "before", "after", "verdict", "verdict_bad", "verdict_good"};
static const char *const ATTRIBUTE_NAMES[] = {"bold", "dim", "italic", "underline", "reverse"};
static const char *const COLOUR_NAMES[] = {"black", "red",     "green", "yellow",
                                           "blue",  "magenta", "cyan",  "white"};

static bool parse_colour(const char *word, short *colour) {
    const char *bright = text_after(word, "bright-");
    guint64 number = name_index(COLOUR_NAMES, BASIC_COLOURS, text_or(bright, word));
    if (text_same(word, "default"))
        *colour = COLOUR_DEFAULT;
    else if (number < BASIC_COLOURS)
        *colour = (short)(bright ? number + BASIC_COLOURS : number);
    else if (g_ascii_string_to_unsigned(word, 10, 0, 255, &number, NULL))
        *colour = (short)number;
    else
        return false;
    return true;
}

static bool parse_style(const char *text, Style *style, GError **error) {
    *style = (Style){COLOUR_DEFAULT, COLOUR_DEFAULT};
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    short *next_colour = &style->foreground;
    bool awaits_background = false;
    for (char **word = words; *word; word++) {
        Attribute attribute = name_index(ATTRIBUTE_NAMES, ATTRIBUTE_COUNT, *word);
        if (attribute < ATTRIBUTE_COUNT) {
            style->has[attribute] = true;
        } else if (text_same(*word, "on")) {
            next_colour = &style->background;
            awaits_background = true;
        } else if (next_colour && parse_colour(*word, next_colour)) {
            next_colour = NULL;
            awaits_background = false;
        } else if (**word) {
            return fail(error, ERROR_USAGE,
                        "cannot use \"%s\" here; a style is like \"bold red on 236\"", *word);
        }
    }
    return !awaits_background || fail(error, ERROR_USAGE, "\"on\" needs a colour after it");
}

static bool parse_role(Theme *theme, const cJSON *member, GError **error) {
    Role role = name_index(ROLE_NAMES, ROLE_COUNT, member->string);
    if (role == ROLE_COUNT) {
        g_autoptr(GString) names = g_string_new(NULL);
        for (role = 0; role < ROLE_COUNT; role++)
            g_string_append_printf(names, " %s", ROLE_NAMES[role]);
        return fail(error, ERROR_USAGE, "no role \"%s\"; there are%s", member->string, names->str);
    }
    if (cJSON_IsString(member) ? parse_style(member->valuestring, &theme->styles[role], error)
                               : fail(error, ERROR_USAGE, "a style is text, in quotes"))
        return true;
    g_prefix_error(error, "role \"%s\": ", member->string);
    return false;
}

bool theme_parse(Theme *theme, const char *json, GError **error) {
    g_autofree char *text = g_strdup(text_skip_byte_order_mark(json));
    g_autoptr(cJSON) documents = json_parse_documents(text, 1, NULL, error);
    if (!documents)
        return false;
    const cJSON *document = documents->child, *member = NULL;
    const cJSON *roles = json_get(document, "roles");
    if (json_number(json_get(document, "schema")) > NEWEST_SCHEMA)
        return fail(error, ERROR_USAGE, "it is for a newer hubdiff; this one reads schema %d",
                    NEWEST_SCHEMA);
    if (!cJSON_IsObject(roles) || document->next)
        return fail(error, ERROR_USAGE,
                    "a theme is one object, such as {\"roles\": {\"slower\": \"bold red\"}}");
    cJSON_ArrayForEach (member, document)
        if (!g_strv_contains((const char *const[]){"schema", "about", "roles", NULL},
                             member->string))
            return fail(error, ERROR_USAGE, "no key \"%s\"; there are schema, about and roles",
                        member->string);
    cJSON_ArrayForEach (member, roles)
        if (!parse_role(theme, member, error))
            return false;
    return true;
}

static const ShippedTheme *find_shipped(const char *name) {
    const ShippedTheme *shipped = SHIPPED_THEMES;
    while (shipped->name && !text_same(shipped->name, name))
        shipped++;
    return shipped;
}

Theme theme_shipped(const char *name) {
    Theme theme = {label_printf("%s", name)};
    theme_parse(&theme, find_shipped(name)->json, NULL);
    return theme;
}

Theme theme_next(const Theme *theme) {
    const ShippedTheme *current = find_shipped(theme->name.text);
    return theme_shipped(current->name && current[1].name ? current[1].name : SHIPPED_THEMES->name);
}

static bool load_file(Theme *theme, const char *path, GError **error) {
    g_autoptr(GBytes) bytes = file_read(path, error);
    g_autofree char *json = bytes ? g_strdup_printf("%.*s", (int)g_bytes_get_size(bytes),
                                                    text_or(g_bytes_get_data(bytes, NULL), ""))
                                  : NULL;
    *theme = theme_shipped(SHIPPED_THEMES->name);
    theme->name = label_printf("%s", path);
    if (json && theme_parse(theme, json, error))
        return true;
    g_prefix_error(error, "%s: ", path);
    return false;
}

// The XDG specification calls a relative path invalid, but GLib would follow it.
static char *own_theme_path(const char *name) {
    const char *config = g_get_user_config_dir();
    return g_path_is_absolute(config)
               ? g_strdup_printf("%s/hubdiff/themes/%s.json", config, name)
               : g_strdup_printf("%s/.config/hubdiff/themes/%s.json", g_get_home_dir(), name);
}

bool theme_load(Theme *theme, const char *name, GError **error) {
    if (strchr(name, '/') || text_ends_with(name, ".json"))
        return load_file(theme, name, error);
    g_autofree char *own = own_theme_path(name);
    if (g_file_test(own, G_FILE_TEST_EXISTS))
        return load_file(theme, own, error);
    if (find_shipped(name)->name) {
        *theme = theme_shipped(name);
        return true;
    }
    if (g_file_test(name, G_FILE_TEST_IS_REGULAR))
        return load_file(theme, name, error);
    g_autoptr(GString) names = g_string_new(NULL);
    for (const ShippedTheme *shipped = SHIPPED_THEMES; shipped->name; shipped++)
        g_string_append_printf(names, " %s,", shipped->name);
    return fail(error, ERROR_USAGE, "no theme \"%s\"; there are%s and no file %s", name, names->str,
                own);
}

// Greys become the default, since black or white text may vanish on the user's background.
static short nearest_basic(short colour) {
    if (colour < CUBE_START)
        return (short)(colour == BASIC_COLOURS ? COLOUR_DEFAULT : colour % BASIC_COLOURS);
    int cube = colour - CUBE_START, red = cube / 36, green = cube / 6 % 6, blue = cube % 6;
    int middle = MAX(red, MAX(green, blue)) + MIN(red, MIN(green, blue));
    int basic = (red * 2 > middle) | (green * 2 > middle) << 1 | (blue * 2 > middle) << 2;
    return (short)(colour >= GREY_START || !basic ? COLOUR_DEFAULT : basic);
}

Style theme_style(const Theme *theme, Role role, int colours) {
    Style style = theme->styles[role];
    // Smaller palettes, such as that of 88, agree with the 256 only on their first 16.
    int usable = colours < PALETTE_COLOURS ? MIN(colours, CUBE_START) : colours;
    if (style.foreground < usable && style.background < usable)
        return style;
    bool had_background = style.background != COLOUR_DEFAULT;
    style.foreground = nearest_basic(style.foreground);
    style.background = nearest_basic(style.background);
    style.has[ATTRIBUTE_REVERSE] |= had_background && style.background == COLOUR_DEFAULT;
    return style;
}

int colour_rgb(short colour) {
    static const int NAMED[CUBE_START] = {
        0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD, 0x00CDCD, 0xE5E5E5,
        0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00, 0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF};
    static const int SHADES[] = {0x00, 0x5F, 0x87, 0xAF, 0xD7, 0xFF};
    if (colour < CUBE_START)
        return NAMED[colour];
    if (colour >= GREY_START)
        return (8 + 10 * (colour - GREY_START)) * 0x010101;
    int cube = colour - CUBE_START;
    return SHADES[cube / 36] << 16 | SHADES[cube / 6 % 6] << 8 | SHADES[cube % 6];
}
