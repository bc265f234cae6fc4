#include "core/base/memory.h"

#include <glib.h>
#include <sys/mman.h>
#include <unistd.h>

void memory_will_fill(G_GNUC_UNUSED void *block, G_GNUC_UNUSED size_t size) {
#ifdef MADV_POPULATE_WRITE
    size_t page = (size_t)sysconf(_SC_PAGESIZE), into_page = GPOINTER_TO_SIZE(block) % page;
    if (size > page)
        madvise((char *)block - into_page, size, MADV_POPULATE_WRITE);
#endif
}
