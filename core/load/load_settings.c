#include "core/load/load_settings.h"

#include "core/gate/gate.h"
#include "core/read/read.h"
#include "core/settings/settings.h"
#include "core/source/file.h"
#include "core/source/folder.h"
#include "core/source/repo.h"

enum { LIMIT_SETTINGS_KIB = 256 };

static bool parse_bytes(const char *folder, GBytes *bytes, GError **error) {
    size_t size = 0;
    const char *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    g_autofree char *text = g_strndup(text_or(data, ""), size);
    bool sound =
        bytes &&
        (size <= LIMIT_SETTINGS_KIB << 10 ||
         fail(error, ERROR_USAGE, "larger than the limit of %d KiB", LIMIT_SETTINGS_KIB)) &&
        (strlen(text) == size ||
         fail(error, ERROR_USAGE, "it is not UTF-8 text; save it as UTF-8")) &&
        settings_parse(folder, text, error) && read_check_settings(error) &&
        gate_take_settings(error);
    g_prefix_error(error, "%s/" SETTINGS_FILE ": ", folder);
    return sound;
}

static bool load_from_bare(GError **error) {
    g_autoptr(Repo) repo = repo_open(".", NULL);
    ObjectId head, blob;
    if (!repo || repo_work_folder(repo) || !repo_resolve(repo, "HEAD", &head, NULL) ||
        repo_find(repo, &head, SETTINGS_FILE, &blob) != ENTRY_FILE)
        return true;
    g_autoptr(GBytes) bytes = repo_read(repo, &blob, error);
    return parse_bytes(repo_top(repo), bytes, error);
}

bool load_settings(GError **error) {
    g_autofree char *folder = file_real_path(".");
    g_autofree char *top = folder_repo_top(folder);
    if (folder_holds(folder, "HEAD") && folder_holds(folder, "objects"))
        return load_from_bare(error);
    while (top && !g_str_equal(folder, top) && !folder_holds(folder, SETTINGS_FILE))
        *strrchr(folder, '/') = '\0';
    g_autofree char *path = g_build_filename(folder, SETTINGS_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        settings_start_at(folder);
        return true;
    }
    g_autoptr(GBytes) bytes = file_read(path, error);
    return parse_bytes(folder, bytes, error);
}
