#include "core/load/cache.h"

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/base/each.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/history/flat.h"

enum { FOLDER_BYTES = 256 << 20, PACK_BYTES = 1 << 20, LEAST_SOURCE_BYTES = 2 << 20 };

// The head of each entry, and then all their values.
#define PACK_TYPE G_VARIANT_TYPE("(a(tttt)ay)")
#define PACK_ENDING ".pack"

typedef struct {
    Key key, checksum;
    guint64 offset, size;
} Head;

typedef struct {
    char *path;
    GVariant *heads, *values;
    struct Entry *entries;
} Pack;

typedef struct Entry {
    const Pack *pack;
    const Head *head;
} Entry;

// A version that is yet to be written.
typedef struct {
    Key key;
    const FileVersion *version;
} Addition;

struct Cache {
    char *folder;
    Label prefix; // of the names of its packs
    GPtrArray *packs;
    GHashTable *entries; // a Key → Entry
    Archive *archive;    // which holds the versions of `additions`
    GArray *additions;
    size_t source_size;
};

// The thread that writes closed caches. NULL while no cache is allowed.
static GThreadPool *writer;

static void pack_free(gpointer data) {
    Pack *pack = data;
    g_free(pack->path);
    g_variant_unref(pack->heads);
    g_variant_unref(pack->values);
    g_free(pack->entries);
    g_free(pack);
}

static void open_pack(Cache *cache, const char *name) {
    g_autofree char *path = g_build_filename(cache->folder, name, NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (!file)
        return;
    // The packs that were used last are the last to go.
    g_utime(path, NULL);
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    g_autoptr(GVariant) whole =
        g_variant_ref_sink(g_variant_new_from_bytes(PACK_TYPE, bytes, FALSE));
    Pack *pack = g_new(Pack, 1);
    *pack = (Pack){g_steal_pointer(&path), g_variant_get_child_value(whole, 0),
                   g_variant_get_child_value(whole, 1)};
    g_ptr_array_add(cache->packs, pack);
    size_t count = 0;
    const Head *heads = g_variant_get_fixed_array(pack->heads, &count, sizeof *heads);

    pack->entries = g_new(Entry, count);
    for (size_t i = 0; i < count; i++) {
        pack->entries[i] = (Entry){pack, heads + i};
        key_map_set(cache->entries, heads[i].key, pack->entries + i);
    }
}

// Values are believed, so nobody else may have written them.
static bool is_open_to_others(const char *folder) {
    GStatBuf status;
    return g_stat(folder, &status) == 0 &&
           (status.st_uid != geteuid() || status.st_mode & (S_IWGRP | S_IWOTH));
}

Cache *cache_open(Key subject, Archive *archive) {
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "hubdiff", NULL);
    if (!writer || !g_path_is_absolute(folder) || is_open_to_others(folder))
        return NULL;
    g_autoptr(GMappedFile) program = g_mapped_file_new("/proc/self/exe", FALSE, NULL);
    if (!program)
        return NULL;
    Key prefix = key_add_bytes(subject, g_mapped_file_get_contents(program),
                               g_mapped_file_get_length(program));
    Cache *cache = g_new(Cache, 1);
    *cache = (Cache){g_steal_pointer(&folder),
                     label_printf("%" G_GINT64_MODIFIER "x-", prefix),
                     g_ptr_array_new_with_free_func(pack_free),
                     key_map_new(NULL),
                     archive_ref(archive),
                     ARRAY_OF(Addition)};
    g_autoptr(GDir) names = g_dir_open(cache->folder, 0, NULL);
    for (const char *name = NULL; names && (name = g_dir_read_name(names));)
        if (g_str_has_prefix(name, cache->prefix.text) && g_str_has_suffix(name, PACK_ENDING))
            open_pack(cache, name);
    return cache;
}

const char *cache_find(Cache *cache, Key key) {
    const Entry *entry = key_map_get(cache->entries, key);
    if (!entry)
        return NULL;
    const Pack *pack = entry->pack;
    const Head *head = entry->head;
    const char *values = g_variant_get_data(pack->values);
    size_t size = g_variant_get_size(pack->values);
    if (head->offset < size && head->size <= size - head->offset &&
        key_add_bytes(key, values + head->offset, head->size) == head->checksum)
        return values + head->offset;
    g_unlink(pack->path);
    return NULL;
}

typedef struct {
    char *path;
    GStatBuf status;
} File;

static gint newest_first(gconstpointer a, gconstpointer b) {
    return compare_doubles((double)((const File *)b)->status.st_mtime,
                           (double)((const File *)a)->status.st_mtime);
}

// Also removes, in time, the packs of other builds and what a killed run left half written.
static void make_room(const char *folder, size_t size) {
    g_autoptr(GArray) files = ARRAY_OF(File);
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; names && (name = g_dir_read_name(names));) {
        if (!strstr(name, PACK_ENDING))
            continue;
        File file = {g_build_filename(folder, name, NULL)};
        g_lstat(file.path, &file.status);
        g_array_append_val(files, file);
    }
    g_array_sort(files, newest_first);
    FOR_EACH (File, file, files) {
        size += (size_t)file->status.st_size;
        if (size > FOLDER_BYTES)
            g_unlink(file->path);
        g_free(file->path);
    }
}

// Past `ulimit -f`, a write would end the program.
static bool may_write(const char *folder, size_t size) {
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && size <= limit.rlim_cur &&
           g_mkdir_with_parents(folder, 0700) == 0 && !is_open_to_others(folder);
}

static void write_pack(const Cache *cache, const GArray *heads, const GString *values) {
    GVariant *parts[] = {
        g_variant_new_fixed_array(G_VARIANT_TYPE("(tttt)"), heads->data, heads->len, sizeof(Head)),
        g_variant_new_from_data(G_VARIANT_TYPE_BYTESTRING, values->str, values->len, TRUE, NULL,
                                NULL)};
    g_autoptr(GVariant) pack = g_variant_ref_sink(g_variant_new_tuple(parts, G_N_ELEMENTS(parts)));
    size_t size = g_variant_get_size(pack);
    if (!may_write(cache->folder, size))
        return;
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *path =
        g_strconcat(cache->folder, "/", cache->prefix.text, unique, PACK_ENDING, NULL);
    make_room(cache->folder, size);
    g_file_set_contents_full(path, g_variant_get_data(pack), (gssize)size,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             0600, NULL);
}

static void write_additions(const Cache *cache) {
    g_autoptr(GArray) heads = ARRAY_OF(Head);
    g_autoptr(GString) values = g_string_sized_new(PACK_BYTES);
    size_t written = 0;
    FOR_EACH (const Addition, addition, cache->additions) {
        Head head = {addition->key, .offset = values->len};
        version_flatten(addition->version, values);
        head.size = values->len - head.offset;
        head.checksum = key_add_bytes(head.key, values->str + head.offset, head.size);
        g_array_append_val(heads, head);
        if (values->len < PACK_BYTES && addition != ARRAY_LAST(cache->additions, Addition))
            continue;
        written += values->len;
        if (written > FOLDER_BYTES)
            return;
        write_pack(cache, heads, values);
        g_array_set_size(heads, 0);
        g_string_truncate(values, 0);
    }
}

static void write_and_free(gpointer data, G_GNUC_UNUSED gpointer unused) {
    Cache *cache = data;
    if (cache->source_size >= LEAST_SOURCE_BYTES)
        write_additions(cache);
    g_array_unref(cache->additions);
    archive_unref(cache->archive);
    g_hash_table_unref(cache->entries);
    g_ptr_array_unref(cache->packs);
    g_free(cache->folder);
    g_free(cache);
}

void cache_allow(void) {
    writer = g_thread_pool_new(write_and_free, NULL, 1, FALSE, NULL);
}

void cache_add(Cache *cache, Key key, const FileVersion *version, size_t source_size) {
    g_array_append_vals(cache->additions, &(Addition){key, version}, 1);
    cache->source_size += source_size;
}

void cache_close(Cache *cache) {
    g_thread_pool_push(writer, cache, NULL);
}

void cache_finish(void) {
    if (writer)
        g_thread_pool_free(g_steal_pointer(&writer), FALSE, TRUE);
}
