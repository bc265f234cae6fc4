#include "core/source/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/each.h"
#include "core/base/key.h"
#include "core/base/limits.h"
#include "core/base/text.h"

static bool fail_with_errno(GError **error) {
    return fail(error, ERROR_UNREADABLE, "%s", g_strerror(errno));
}

bool file_check_size(guint64 size, GError **error) {
    return size <= LIMIT_FILE_BYTES ||
           fail(error, ERROR_BROKEN, "larger than the limit of %d MiB", LIMIT_FILE_MIB);
}

static bool read_all(int descriptor, GByteArray *bytes, GError **error) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return fail_with_errno(error);
    bool regular = S_ISREG(status.st_mode);
    if (regular && !file_check_size((guint64)status.st_size, error))
        return false;
    for (guint room = regular ? (guint)status.st_size + 1 : 1 << 16;; room = regular ? 512 : room) {
        guint filled = bytes->len;
        g_byte_array_set_size(bytes, filled + room);
        ssize_t got = read(descriptor, bytes->data + filled, room);
        if (got < 0 && errno != EINTR)
            return fail_with_errno(error);
        g_byte_array_set_size(bytes, filled + (guint)MAX(got, 0));
        if (got == 0)
            return true;
        if (!file_check_size(bytes->len, error))
            return false;
    }
}

GBytes *file_read(const char *path, GError **error) {
    int descriptor = g_str_equal(path, "-") ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        fail_with_errno(error);
        return NULL;
    }
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    bool whole = read_all(descriptor, bytes, error);
    close(descriptor);
    return whole ? g_byte_array_free_to_bytes(g_steal_pointer(&bytes)) : NULL;
}

typedef struct {
    const char *root;
    NameFilter wanted;
    FolderVisitor visit;
    void *data;
    GHashTable *visited;
} Walk;

typedef struct {
    char *name;
    bool is_folder, is_link;
} Entry;

static void entry_clear(gpointer entry) {
    g_free(((Entry *)entry)->name);
}

// Links come last, so that a folder is known by its own name.
static gint by_name(gconstpointer left, gconstpointer right) {
    const Entry *a = left, *b = right;
    int order =
        a->is_link != b->is_link ? a->is_link - b->is_link : text_compare_natural(a->name, b->name);
    return order ? order : strcmp(a->name, b->name);
}

static void list_entries(const Walk *walk, DIR *folder, GArray *entries) {
    for (const struct dirent *entry = NULL; (entry = readdir(folder));) {
        bool is_folder = entry->d_type == DT_DIR, is_file = entry->d_type == DT_REG;
        struct stat status;
        if (!is_folder && !is_file && fstatat(dirfd(folder), entry->d_name, &status, 0) == 0) {
            is_folder = S_ISDIR(status.st_mode);
            is_file = S_ISREG(status.st_mode);
        }
        if (is_folder ? entry->d_name[0] != '.' : is_file && walk->wanted(entry->d_name))
            ARRAY_ADD(entries, Entry, g_strdup(entry->d_name), is_folder, entry->d_type == DT_LNK);
    }
    g_array_sort(entries, by_name);
}

static bool read_folder(const Walk *walk, const char *place, guint depth, GArray *entries,
                        GError **error) {
    if (depth > LIMIT_FOLDER_DEPTH)
        return fail(error, ERROR_UNREADABLE, "more than %d folders deep", LIMIT_FOLDER_DEPTH);
    g_autofree char *path = g_build_filename(walk->root, place, NULL);
    DIR *folder = opendir(path);
    if (!folder)
        return fail_with_errno(error);
    struct stat status = {0};
    fstat(dirfd(folder), &status);
    guint64 inode[] = {(guint64)status.st_dev, status.st_ino};
    if (key_map_count(walk->visited, key_add_bytes(KEY_START, inode, sizeof inode)) == 1)
        list_entries(walk, folder, entries);
    closedir(folder);
    return true;
}

static bool walk_folder(const Walk *walk, const char *place, guint depth) {
    g_autoptr(GArray) entries = ARRAY_OF(Entry);
    g_array_set_clear_func(entries, entry_clear);
    g_autoptr(GError) error = NULL;
    if (!read_folder(walk, place, depth, entries, &error))
        return walk->visit(walk->data, place, error);
    FOR_EACH (const Entry, entry, entries) {
        g_autofree char *inner = g_build_filename(place, entry->name, NULL);
        if (!(entry->is_folder ? walk_folder(walk, inner, depth + 1)
                               : walk->visit(walk->data, inner, NULL)))
            return false;
    }
    return true;
}

void folder_walk(const char *root, NameFilter wanted, FolderVisitor visit, void *data) {
    g_autoptr(GHashTable) visited = key_map_new(NULL);
    walk_folder(&(Walk){root, wanted, visit, data, visited}, "", 0);
}
