#include "core/load/scope.h"

#include "core/base/each.h"
#include "core/job/configuration.h"
#include "core/report/path_name.h"
#include "core/settings/settings.h"

struct Scope {
    const char *top, *model;
    GPtrArray *asked;
    GHashTable *asked_keys; // the Key of each
    GHashTable *patterns;   // of files asked for: their siblings by job id or date are read too
    GHashTable *followed;
};

Scope *scope_new(const char *top, const char *model) {
    Scope *scope = g_new(Scope, 1);
    *scope = (Scope){top,
                     settings_path() ? NULL : model,
                     g_ptr_array_new_with_free_func(g_free),
                     key_map_new(NULL),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return scope;
}

void scope_free(Scope *scope) {
    g_ptr_array_unref(scope->asked);
    g_hash_table_unref(scope->asked_keys);
    g_hash_table_unref(scope->patterns);
    g_hash_table_unref(scope->followed);
    g_free(scope);
}

void scope_ask(Scope *scope, const char *path) {
    g_ptr_array_add(scope->asked, g_strdup(path));
    key_map_count(scope->asked_keys, key_add_text(KEY_START, path));
    g_autofree char *pattern = path_pattern(path);
    if (!g_str_equal(pattern, path))
        g_hash_table_add(scope->patterns, g_steal_pointer(&pattern));
}

const GPtrArray *scope_paths(const Scope *scope) {
    return scope->asked;
}

static bool is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return !length ||
           (strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/'));
}

static bool names_start(const Scope *scope, const char *path, size_t length) {
    return key_map_get(scope->asked_keys, key_add_bytes(KEY_START, path, length)) != NULL;
}

bool scope_names(const Scope *scope, const char *path) {
    return names_start(scope, path, strlen(path));
}

// "model/perf.yaml", which a move to another folder keeps.
static const char *last_two_parts(const char *path) {
    const char *slash = strrchr(path, '/');
    while (slash && slash > path && slash[-1] != '/')
        slash--;
    return text_or(slash, path);
}

static bool is_scorecard(const char *path) {
    return path_is_scorecard(path) && strchr(path, '/');
}

// A scorecard's model is named by its folder, unless the settings say otherwise.
static bool is_of_another_model(const Scope *scope, const char *path) {
    if (!scope->model || !is_scorecard(path))
        return false;
    const char *folder = last_two_parts(path);
    g_autofree char *name = g_ascii_strdown(folder, strchr(folder, '/') - folder);
    return !g_str_equal(model_without_quantized(name), model_without_quantized(scope->model));
}

bool scope_asked_for(const Scope *scope, const char *path) {
    if (is_of_another_model(scope, path))
        return false;
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        if (names_start(scope, path, (size_t)(slash - path)))
            return true;
    return scope_names(scope, "") || scope_names(scope, path);
}

bool scope_reads(const Scope *scope, const char *path) {
    if (scope_asked_for(scope, path) || g_hash_table_contains(scope->followed, path))
        return true;
    g_autofree char *pattern = g_hash_table_size(scope->patterns) ? path_pattern(path) : NULL;
    return pattern && g_hash_table_contains(scope->patterns, pattern);
}

static void follow(Scope *scope, const FileChange *change) {
    g_hash_table_add(scope->followed, g_strdup(change->path));
}

// Following too much costs only time: a series is shown only if it reaches a path asked for.
void scope_follow(Scope *scope, const GArray *changes) {
    g_autoptr(GPtrArray) deleted = g_ptr_array_new();
    g_autoptr(GHashTable) by_trait = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) read_anyway = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (FileChange, change, changes) {
        if (*change->after.hex)
            continue;
        if (scope_asked_for(scope, change->path)) {
            g_hash_table_add(read_anyway, (char *)last_two_parts(change->path));
            continue;
        }
        g_ptr_array_add(deleted, change);
        g_hash_table_insert(by_trait, change->before.hex, change);
        g_hash_table_insert(by_trait, (char *)last_two_parts(change->path), change);
        g_autoptr(GString) successor = g_string_new(change->path);
        if (g_string_replace(successor, "_quantized/", "/", 1) &&
            scope_reads(scope, successor->str))
            follow(scope, change);
    }
    bool unexplained = false, unexplained_scorecard = false;
    for (guint i = 0; deleted->len && i < changes->len; i++) {
        const FileChange *added = &g_array_index(changes, FileChange, i);
        if (*added->before.hex || !scope_reads(scope, added->path))
            continue;
        const FileChange *source = g_hash_table_lookup(by_trait, added->after.hex);
        source = source ? source : g_hash_table_lookup(by_trait, last_two_parts(added->path));
        if (source)
            follow(scope, source);
        unexplained |= !source;
        unexplained_scorecard |= !source && is_scorecard(added->path) &&
                                 !g_hash_table_contains(read_anyway, last_two_parts(added->path));
    }
    // Only a scorecard can continue that of another model.
    FOR_EACH_PTR (const FileChange, change, deleted)
        if (is_of_another_model(scope, change->path) ? unexplained_scorecard : unexplained)
            follow(scope, change);
}

bool scope_ignores(const Scope *scope, const char *path) {
    g_autofree char *whole = settings_path() ? g_build_filename(scope->top, path, NULL) : NULL;
    return whole && settings_ignoring(whole) && !scope_names(scope, path);
}

static bool wants_file(void *scope, const char *path) {
    return path_is_numerics(path) ||
           (path_may_hold_reports(path) ? !scope_ignores(scope, path) : scope_names(scope, path));
}

static bool wants_hidden_folder(void *data, const char *path) {
    FOR_EACH_PTR (const char, asked, ((Scope *)data)->asked)
        if (is_within(asked, path))
            return true;
    return false;
}

PathFilter scope_filter(Scope *scope) {
    return (PathFilter){wants_file, wants_hidden_folder, scope};
}
