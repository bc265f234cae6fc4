#include "core/load/source.h"

Whereabouts whereabouts_on_disk(const char *path, bool is_folder) {
    char *root = g_canonicalize_filename(path, NULL);
    char *top = folder_repo_top(root);
    g_autofree char *folder = is_folder ? g_strdup(root) : g_path_get_dirname(root);
    return (Whereabouts){root, top ? top : g_path_get_dirname(folder)};
}

Whereabouts whereabouts_in_repo(const Repo *repo, const char *path) {
    const char *top = repo_top(repo);
    return (Whereabouts){g_build_filename(top, path, NULL), g_strdup(top)};
}

void whereabouts_clear(Whereabouts *whereabouts) {
    g_clear_pointer(&whereabouts->root, g_free);
    g_clear_pointer(&whereabouts->top, g_free);
}

Source source_at(const Whereabouts *whereabouts, const char *label, const char *inner_path) {
    Source source = {g_utf8_make_valid(label, -1),
                     g_build_filename(whereabouts->root, inner_path, NULL),
                     g_strdup(text_or(inner_path, "")), .named = !inner_path};
    size_t top_length = strlen(whereabouts->top), root_length = strlen(whereabouts->root);
    source.telling_from = top_length + (source.path[top_length] == '/');
    source.root_length = root_length - MIN(root_length, source.telling_from);
    return source;
}

Source source_in_repo(const Repo *repo, const char *label, const char *path) {
    char *top = (char *)repo_top(repo);
    return source_at(&(Whereabouts){top, top}, label, path);
}
