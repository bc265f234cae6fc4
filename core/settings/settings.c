#include "core/settings/settings.h"

#include "core/base/each.h"
#include "core/report/path_name.h"
#include "core/settings/pattern.h"

static struct {
    const char *folder, *path;
    Key text;
    GStringChunk *strings;
    GPtrArray *sections[SECTION_KIND_COUNT];
} settings;

static const char *const KINDS[SECTION_KIND_COUNT] = {"hubdiff", "rename", "accept", "gate",
                                                      "read",    "set",    "ignore"};

static void section_free(gpointer data) {
    SettingsSection *section = data;
    g_clear_pointer(&section->paths, g_regex_unref);
    g_array_unref(section->entries);
    g_free(section);
}

void settings_forget(void) {
    for (SectionKind kind = 0; kind < SECTION_KIND_COUNT; kind++)
        g_clear_pointer(&settings.sections[kind], g_ptr_array_unref);
    g_clear_pointer(&settings.strings, g_string_chunk_free);
    settings.folder = settings.path = NULL;
    settings.text = 0;
}

static const char *keep(const char *text) {
    return g_strstrip(g_string_chunk_insert(settings.strings, text));
}

// GKeyFile keeps no line numbers. Finds a section's line or, with a key, that key's in it.
static guint find_line(char **lines, const char *section, const char *key) {
    bool inside = false;
    for (guint i = 0; lines[i]; i++) {
        const char *line = text_skip_spaces(lines[i]),
                   *title = *line == '[' ? text_after(line + 1, section) : NULL;
        inside = *line == '[' ? title && *title == ']' : inside;
        const char *entry = title && inside ? text_skip_spaces(title + 1) : line;
        const char *rest = key ? text_after(entry, key) : NULL;
        if (inside && (!key || (rest && *text_skip_spaces(rest) == '=')))
            return i + 1;
    }
    return 1;
}

static SettingsSection *add_section(SectionKind kind, const char *subject, guint line) {
    SettingsSection section = {subject, line, ARRAY_OF(Setting)};
    g_ptr_array_add(settings.sections[kind], g_memdup2(&section, sizeof section));
    return settings.sections[kind]->pdata[settings.sections[kind]->len - 1];
}

// A heading follows a file's extension or a wildcard. Any other "#" is part of the path.
static bool compile_subject(SettingsSection *section, GError **error) {
    g_autofree char *pattern = g_strdup(*section->subject ? section->subject : "**");
    char *hash = strchr(pattern, '#');
    if (hash && strcspn(pattern, ".*") < (size_t)(hash - pattern)) {
        *hash = '\0';
        section->heading = keep(hash + 1);
    }
    return (section->paths = pattern_compile(pattern, error)) != NULL;
}

static bool take_ignored(const Setting *setting, GError **error) {
    g_auto(GStrv) patterns = g_strsplit(setting->value, ";", -1);
    for (char **pattern = patterns; *pattern; pattern++) {
        SettingsSection *section = *g_strstrip(*pattern)
                                       ? add_section(IGNORE_SECTIONS, keep(*pattern), setting->line)
                                       : NULL;
        if (section && !(section->paths = pattern_compile(*pattern, error)))
            return false;
    }
    return true;
}

// NULL if the title is wrong.
static SettingsSection *open_section(const char *title, SectionKind *kind, guint line,
                                     GError **error) {
    size_t length = strcspn(title, " ");
    *kind = name_index(KINDS, IGNORE_SECTIONS, label_printf("%.*s", (int)length, title).text);
    if (*kind == IGNORE_SECTIONS || (*kind < GATE_SECTIONS && title[length])) {
        fail(error, ERROR_USAGE,
             "no section [%s]; there are hubdiff, read, set, rename, gate and accept", title);
        return NULL;
    }
    SettingsSection *section = add_section(*kind, text_skip_spaces(title + length), line);
    return *kind < READ_SECTIONS || compile_subject(section, error) ? section : NULL;
}

static bool take_group(GKeyFile *file, char **lines, const char *group, GError **error) {
    SectionKind kind = 0;
    guint line = find_line(lines, group, NULL);
    SettingsSection *section = open_section(keep(group), &kind, line, error);
    bool sound = section != NULL;
    g_auto(GStrv) keys = g_key_file_get_keys(file, group, NULL, NULL);
    for (char **key = keys; sound && *key; key++) {
        g_autofree char *value = g_key_file_get_value(file, group, *key, NULL);
        line = find_line(lines, group, *key);
        Setting setting = {keep(*key), keep(text_or(value, "")), line};
        if (kind == HUBDIFF_SECTIONS && g_str_equal(*key, "ignore"))
            sound = take_ignored(&setting, error);
        else
            g_array_append_val(section->entries, setting);
    }
    g_prefix_error(error, "line %u: ", line);
    return sound;
}

// Messages give a section and its key on one line, and people paste them so.
static bool load_key_file(GKeyFile *file, const char *text) {
    g_autoptr(GRegex) one_line =
        g_regex_new("^(\\h*\\[[^]\\n]*\\])\\h+(?=[^#\\s].*=)", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *unfolded = g_regex_replace(one_line, text, -1, 0, "\\1\n", 0, NULL);
    return g_key_file_load_from_data(file, unfolded, strlen(unfolded), G_KEY_FILE_NONE, NULL);
}

// The first line that GKeyFile refuses.
static guint find_broken_line(char **lines) {
    bool has_section = false;
    for (guint i = 0; lines[i]; i++) {
        g_autoptr(GKeyFile) file = g_key_file_new();
        g_autofree char *text = g_strconcat(has_section ? "[hubdiff]\n" : "", lines[i], "\n", NULL);
        if (!load_key_file(file, text))
            return i + 1;
        has_section |= *text_skip_spaces(lines[i]) == '[';
    }
    return 1;
}

void settings_start_at(const char *folder) {
    settings_forget();
    settings.strings = g_string_chunk_new(1024);
    settings.folder = keep(folder);
    for (SectionKind kind = 0; kind < SECTION_KIND_COUNT; kind++)
        settings.sections[kind] = g_ptr_array_new_with_free_func(section_free);
}

bool settings_parse(const char *folder, const char *text, GError **error) {
    settings_start_at(folder);
    g_autofree char *path = g_build_filename(folder, SETTINGS_FILE, NULL);
    settings.path = keep(path);
    settings.text = key_add_text(KEY_START, text);
    text = text_skip_byte_order_mark(text);
    const char *end = NULL;
    if (!g_utf8_validate(text, -1, &end))
        return fail(error, ERROR_USAGE, "line %u is not UTF-8 text; save the file as UTF-8",
                    text_line_number(text, end));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (*text && !load_key_file(file, text))
        return fail(error, ERROR_USAGE,
                    "line %u: expected [section], key=value under a section, or # and a comment",
                    find_broken_line(lines));
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group; group++)
        if (!take_group(file, lines, *group, error))
            return false;
    return true;
}

const char *settings_path(void) {
    return settings.path;
}

Key settings_key(void) {
    return key_add_text(settings.text, settings.folder);
}

const GPtrArray *settings_sections(SectionKind kind) {
    static const GPtrArray NONE;
    return settings.sections[kind] ? settings.sections[kind] : &NONE;
}

bool settings_check(SectionKind kind, bool (*check)(const Setting *, GError **), GError **error) {
    FOR_EACH_PTR (const SettingsSection, section, settings_sections(kind))
        FOR_EACH (const Setting, setting, section->entries)
            if (!check(setting, error)) {
                g_prefix_error(error, "line %u: ", setting->line);
                return false;
            }
    return true;
}

bool settings_hold(const char *path) {
    const char *folder = settings.folder;
    return folder && g_str_has_prefix(path, folder) &&
           (path[strlen(folder)] == '/' || g_str_has_suffix(folder, "/"));
}

// A file outside the settings' folder is known by its name alone.
const char *settings_inner_path(const char *path) {
    if (!path)
        return "-";
    const char *rest = settings_hold(path) ? path + strlen(settings.folder) : path_base(path);
    return rest + (*rest == '/');
}

char *settings_pattern_for(const char *path) {
    return g_strdelimit(g_utf8_make_valid(settings_inner_path(path), -1), "[]{#", '?');
}

static bool matches(const SettingsSection *section, const char *path, GMatchInfo **match) {
    const char *inner = settings_inner_path(path);
    return g_utf8_validate(inner, -1, NULL) && g_regex_match(section->paths, inner, 0, match);
}

const char *settings_ignoring(const char *path) {
    FOR_EACH_PTR (const SettingsSection, section, settings_sections(IGNORE_SECTIONS))
        if (matches(section, path, NULL))
            return section->subject;
    return NULL;
}

bool section_applies(const SettingsSection *section, const char *path,
                     const char *const *headings) {
    bool is_under = !section->heading;
    for (; !is_under && headings && *headings; headings++)
        is_under = text_after(*headings, section->heading) != NULL;
    return is_under && matches(section, path, NULL);
}

char *section_value(const SettingsSection *section, const char *path, const char *key) {
    FOR_EACH (const Setting, setting, section->entries)
        if (g_str_equal(setting->key, key))
            return g_strdup(setting->value);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_get_string_number(section->paths, key) > 0 && matches(section, path, &match)
               ? g_match_info_fetch_named(match, key)
               : NULL;
}
