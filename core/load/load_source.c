#include "core/load/load_source.h"

#include "core/source/file.h"
#include "core/source/repo.h"

static GBytes *read_at_revision(const Report *report, GError **error) {
    g_autoptr(Repo) repo = repo_open(".", error);
    const char *path = text_after(report->path, report->revision);
    ObjectId root, blob;
    if (!repo || !repo_resolve_root(repo, report->revision, &root, error))
        return NULL;
    if (path && *path == ':' && repo_find(repo, &root, path + 1, &blob) == ENTRY_FILE)
        return repo_read(repo, &blob, error);
    fail(error, ERROR_UNREADABLE, "it is not in %s", report->revision);
    return NULL;
}

char **load_source_lines(const Report *report, GError **error) {
    if (!report->file) {
        fail(error, ERROR_UNREADABLE, "it came from a pipe or from AI Hub, and is in no file");
        return NULL;
    }
    g_autoptr(GBytes) bytes =
        report->revision ? read_at_revision(report, error) : file_read(report->file, error);
    size_t size = 0;
    const char *data = bytes ? text_or(g_bytes_get_data(bytes, &size), "") : NULL;
    g_autofree char *text = data ? g_utf8_make_valid(data, (gssize)size) : NULL;
    return text ? g_strsplit(text, "\n", -1) : NULL;
}
