// libgit2, 1.9 too, never returns from reading a loose object whose file is cut short, as a crash
// can leave it. This backend is asked after the packs and before the loose objects, and refuses
// one.
#include "core/source/repo_private.h"

#include <git2/sys/odb_backend.h>
#define ZLIB_CONST
#include <zlib.h>

enum { GUARD_PRIORITY = 2, PACKED_PRIORITY = 3 }; // that of loose objects is 1

typedef struct {
    git_odb_backend backend;
    char *folder;
} Guard;

static bool is_cut_short(GMappedFile *file) {
    Bytef discarded[16 << 10];
    z_stream stream = {(const Bytef *)g_mapped_file_get_contents(file),
                       (uInt)MIN(g_mapped_file_get_length(file), G_MAXUINT)};
    int status = inflateInit(&stream);
    while (status == Z_OK && stream.total_out <= LARGEST_GIT_BLOCK) {
        stream.next_out = discarded;
        stream.avail_out = sizeof discarded;
        status = inflate(&stream, Z_NO_FLUSH);
    }
    inflateEnd(&stream);
    return status == Z_BUF_ERROR;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the signature is libgit2's
static int guard_header(size_t *size, git_object_t *type, git_odb_backend *backend,
                        const git_oid *oid) {
    (void)size, (void)type;
    ObjectId id = object_id(oid);
    g_autofree char *path =
        g_strdup_printf("%s/%.2s/%s", ((Guard *)backend)->folder, id.hex, id.hex + 2);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (!file || !is_cut_short(file))
        return GIT_ENOTFOUND;
    g_autofree char *message = g_strdup_printf("object %s is cut short; run git fsck", id.hex);
    git_error_set_str(GIT_ERROR_ODB, message);
    return GIT_ERROR;
}

static int guard_read(void **data, size_t *size, git_object_t *type, git_odb_backend *backend,
                      const git_oid *oid) {
    (void)data;
    return guard_header(size, type, backend, oid);
}

static void guard_free(git_odb_backend *backend) {
    g_free(((Guard *)backend)->folder);
    g_free(backend);
}

void make_room_for_guard(void) {
    git_libgit2_opts(GIT_OPT_SET_ODB_PACKED_PRIORITY, PACKED_PRIORITY);
}

void guard_loose_objects(Repo *repo) {
    Guard *guard = g_new(Guard, 1);
    *guard = (Guard){{GIT_ODB_BACKEND_VERSION, .read = guard_read, .read_header = guard_header,
                      .free = guard_free},
                     g_build_filename(git_repository_commondir(repo->git), "objects", NULL)};
    if (git_odb_add_backend(repo->objects, &guard->backend, GUARD_PRIORITY) < 0)
        guard_free(&guard->backend);
}
