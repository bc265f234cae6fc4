#include "core/fetch/save.h"

#include <errno.h>

#include "core/base/text.h"

enum { LONGEST_TITLE = 100 };

// Only small letters and digits come from the job, so the name is safe in any folder and shell.
// The id keeps names apart.
static char *file_name(const FetchedJob *job) {
    GString *name = g_string_new(NULL);
    for (const char *at = job->title; *at && name->len < LONGEST_TITLE; at++)
        if (g_ascii_isalnum(*at))
            g_string_append_c(name, g_ascii_tolower(*at));
        else if (name->len && !g_str_has_suffix(name->str, "_"))
            g_string_append_c(name, '_');
    if (name->len && !g_str_has_suffix(name->str, "_"))
        g_string_append_c(name, '_');
    g_string_append_printf(name, "%s.json", job->id);
    return g_string_free(name, FALSE);
}

static bool write_new(const char *path, const char *bytes, gsize size, GError **error) {
    g_autofree char *held = NULL;
    gsize held_size = 0;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        g_file_get_contents(path, &held, &held_size, NULL) && held_size == size &&
        memcmp(held, bytes, size) == 0)
        return true;
    if (g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return fail(error, ERROR_UNREADABLE, "%s holds something else; move it, and fetch again",
                    path);
    return g_file_set_contents_full(path, bytes, (gssize)size,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    0666, error);
}

char *job_save(const FetchedJob *job, const char *folder, GError **error) {
    if (folder && g_mkdir_with_parents(folder, 0777) != 0) {
        fail(error, ERROR_UNREADABLE, "cannot make the folder %s: %s; choose another with --into",
             folder, g_strerror(errno));
        return NULL;
    }
    g_autofree char *name = file_name(job);
    g_autofree char *path = g_build_filename(text_or(folder, ""), name, NULL);
    return write_new(path, job->text, strlen(job->text), error) ? g_steal_pointer(&path) : NULL;
}

// The names that the server gave are not used: they could be anything.
static char *log_path(const char *id, guint index, const char *folder) {
    Label name = index ? label_printf("%s_%u.log", id, index + 1) : label_printf("%s.log", id);
    return g_build_filename(text_or(folder, ""), name.text, NULL);
}

bool logs_save(const FetchedJob *job, const char *folder, GPtrArray *paths, GError **error) {
    // The first is written last, so that it stands for all.
    for (guint i = job->logs->len; i-- > 0;) {
        gsize size = 0;
        const char *bytes = g_bytes_get_data(job->logs->pdata[i], &size);
        g_autofree char *path = log_path(job->id, i, folder);
        if (!write_new(path, text_or(bytes, ""), size, error))
            return false;
        g_ptr_array_insert(paths, 0, g_steal_pointer(&path));
    }
    return true;
}

bool logs_are_saved(const char *id, const char *folder) {
    g_autofree char *path = log_path(id, 0, folder);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}
