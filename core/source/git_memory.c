// Caps what libgit2 may allocate at once, so that no object of absurd size is ever unpacked.
// Asking for each object's size first would walk its chain of deltas twice.
#include "core/source/repo_private.h"

#include <git2/sys/alloc.h>

static void *reallocate(void *block, size_t size, const char *file, int line) {
    (void)file, (void)line;
    void *moved = size <= LARGEST_GIT_BLOCK ? realloc(block, MAX(size, 1)) : NULL;
    if (!moved)
        git_error_set_oom();
    return moved;
}

static void *allocate(size_t size, const char *file, int line) {
    return reallocate(NULL, size, file, line);
}

#if LIBGIT2_VER_MAJOR == 1 && LIBGIT2_VER_MINOR < 7

static void *reallocate_array(void *block, size_t count, size_t size, const char *file, int line) {
    size_t total = 0;
    return reallocate(block, g_size_checked_mul(&total, count, size) ? total : SIZE_MAX, file,
                      line);
}

static void *allocate_array(size_t count, size_t size, const char *file, int line) {
    return reallocate_array(NULL, count, size, file, line);
}

static void *allocate_zeros(size_t count, size_t size, const char *file, int line) {
    void *block = allocate_array(count, size, file, line);
    return block ? memset(block, 0, count * size) : NULL;
}

static char *copy_bytes(const char *text, size_t length, const char *file, int line) {
    char *copy = allocate_zeros(length + 1, 1, file, line);
    return copy ? memcpy(copy, text, length) : NULL;
}

static char *copy_start(const char *text, size_t most, const char *file, int line) {
    return copy_bytes(text, strnlen(text, most), file, line);
}

static char *copy_text(const char *text, const char *file, int line) {
    return copy_bytes(text, strlen(text), file, line);
}

static const git_allocator CAPPED = {allocate,         allocate_zeros, copy_text,
                                     copy_start,       copy_bytes,     reallocate,
                                     reallocate_array, allocate_array, free};
#else
static const git_allocator CAPPED = {allocate, reallocate, free};
#endif

void cap_git_memory(void) {
    git_libgit2_opts(GIT_OPT_SET_ALLOCATOR, &CAPPED);
}
