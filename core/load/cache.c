#include "core/load/cache.h"

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/base/each.h"
#include "core/base/groups.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/history/flat.h"

enum { FOLDER_BYTES = 256 << 20, LEAST_SOURCE_BYTES = 2 << 20 };
enum { PACK_BYTES = 1 << 20, MOST_ENTRIES = 4096 }; // in one pack

// An entry has versions of one file: a checksum, their keys, and their bytes.
#define PACK_TYPE G_VARIANT_TYPE("a(tatay)")
#define PACK_ENDING ".pack"

typedef struct Entry Entry;

struct Cached {
    Entry *entry;
    guint place; // among its versions
};

struct Entry {
    char *pack; // the path of that file
    Key checksum;
    GVariant *keys, *bytes;
    bool is_checked, is_sound;
    Cached *cached;              // one for each key
    const FileVersion *versions; // once they are restored
};

// A version that is yet to be written.
typedef struct {
    Key key;
    const FileVersion *version;
} Addition;

struct Cache {
    char *folder;
    Label prefix; // of the names of its packs
    GPtrArray *entries;
    GHashTable *by_key; // a Key → Cached
    Archive *archive;   // which holds the versions of `additions`
    GArray *additions;
    size_t source_size;
};

// The thread that writes closed caches. NULL while no cache is allowed.
static GThreadPool *writer;

static void entry_free(gpointer data) {
    Entry *entry = data;
    g_free(entry->pack);
    g_variant_unref(entry->keys);
    g_variant_unref(entry->bytes);
    g_free(entry->cached);
    g_free(entry);
}

static void add_entry(Cache *cache, Entry found) {
    size_t count = 0;
    const Key *keys = g_variant_get_fixed_array(found.keys, &count, sizeof *keys);
    Entry *entry = g_memdup2(&found, sizeof found);
    entry->cached = g_new(Cached, count);
    g_ptr_array_add(cache->entries, entry);
    for (guint i = 0; i < count; i++) {
        entry->cached[i] = (Cached){entry, i};
        key_map_set(cache->by_key, keys[i], entry->cached + i);
    }
}

static void open_pack(Cache *cache, const char *name) {
    g_autofree char *path = g_build_filename(cache->folder, name, NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (!file)
        return;
    // The packs that were used last are the last to go.
    g_utime(path, NULL);
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    g_autoptr(GVariant) pack =
        g_variant_ref_sink(g_variant_new_from_bytes(PACK_TYPE, bytes, FALSE));
    // Damage can make a pack seem to hold any number of entries.
    for (size_t i = 0; i < MIN(g_variant_n_children(pack), MOST_ENTRIES); i++) {
        Entry entry = {g_strdup(path)};
        g_variant_get_child(pack, i, "(t@at@ay)", &entry.checksum, &entry.keys, &entry.bytes);
        add_entry(cache, entry);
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
    Key prefix = key_add_block(subject, g_mapped_file_get_contents(program),
                               g_mapped_file_get_length(program));
    Cache *cache = g_new(Cache, 1);
    *cache = (Cache){g_steal_pointer(&folder),
                     label_printf("%" G_GINT64_MODIFIER "x-", prefix),
                     g_ptr_array_new_with_free_func(entry_free),
                     key_map_new(NULL),
                     archive_ref(archive),
                     ARRAY_OF(Addition)};
    g_autoptr(GDir) names = g_dir_open(cache->folder, 0, NULL);
    for (const char *name = NULL; names && (name = g_dir_read_name(names));)
        if (g_str_has_prefix(name, cache->prefix.text) && g_str_has_suffix(name, PACK_ENDING))
            open_pack(cache, name);
    return cache;
}

static Key checksum_of(GVariant *keys, GVariant *bytes) {
    Key of_keys = key_add_bytes(KEY_START, g_variant_get_data(keys), g_variant_get_size(keys));
    return key_add_block(of_keys, g_variant_get_data(bytes), g_variant_get_size(bytes));
}

const Cached *cache_find(Cache *cache, Key key) {
    const Cached *cached = key_map_get(cache->by_key, key);
    Entry *entry = cached ? cached->entry : NULL;
    if (entry && !entry->is_checked) {
        entry->is_checked = true;
        entry->is_sound = checksum_of(entry->keys, entry->bytes) == entry->checksum;
        if (!entry->is_sound)
            g_unlink(entry->pack);
    }
    return entry && entry->is_sound ? cached : NULL;
}

const FileVersion *cache_restore(Cache *cache, const Cached *cached) {
    Entry *entry = cached->entry;
    if (g_once_init_enter(&entry->versions))
        g_once_init_leave(&entry->versions,
                          archive_restore(cache->archive, g_variant_get_data(entry->bytes)));
    return entry->versions + cached->place;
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

// Takes the entries out of their list.
static void write_pack(const Cache *cache, GPtrArray *entries) {
    g_autoptr(GVariant) pack =
        g_variant_ref_sink(g_variant_new_array(NULL, (GVariant **)entries->pdata, entries->len));
    g_ptr_array_set_size(entries, 0);
    size_t size = g_variant_get_size(pack);
    if (size > FOLDER_BYTES || !may_write(cache->folder, size))
        return;
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *path =
        g_strconcat(cache->folder, "/", cache->prefix.text, unique, PACK_ENDING, NULL);
    make_room(cache->folder, size);
    g_file_set_contents_full(path, g_variant_get_data(pack), (gssize)size,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             0600, NULL);
}

static GVariant *make_entry(const GPtrArray *additions) {
    g_autoptr(GPtrArray) versions = g_ptr_array_new();
    g_autoptr(GArray) list = ARRAY_OF(Key);
    FOR_EACH_PTR (const Addition, addition, additions) {
        g_ptr_array_add(versions, (gpointer)addition->version);
        g_array_append_val(list, addition->key);
    }
    g_autoptr(GBytes) flat = versions_flatten(versions);
    GVariant *keys =
        g_variant_new_fixed_array(G_VARIANT_TYPE_UINT64, list->data, list->len, sizeof(Key));
    GVariant *bytes = g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, flat, TRUE);
    return g_variant_new("(t@at@ay)", checksum_of(keys, bytes), keys, bytes);
}

static void write_additions(const Cache *cache) {
    g_autoptr(Groups) files = groups_new();
    FOR_EACH (const Addition, addition, cache->additions)
        groups_add(files, addition->version->path, addition);
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    size_t made = 0, written = 0;
    for (guint i = 0; i < files->lists->len && written < FOLDER_BYTES; i++) {
        GVariant *entry = make_entry(files->lists->pdata[i]);
        g_ptr_array_add(entries, entry);
        made += g_variant_get_size(entry);
        if (made - written >= PACK_BYTES || entries->len == MOST_ENTRIES ||
            i + 1 == files->lists->len) {
            write_pack(cache, entries);
            written = made;
        }
    }
}

static void write_and_free(gpointer data, G_GNUC_UNUSED gpointer unused) {
    Cache *cache = data;
    if (cache->source_size >= LEAST_SOURCE_BYTES)
        write_additions(cache);
    g_array_unref(cache->additions);
    archive_unref(cache->archive);
    g_hash_table_unref(cache->by_key);
    g_ptr_array_unref(cache->entries);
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
