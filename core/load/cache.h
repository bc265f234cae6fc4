// Versions of files that are kept between runs, under $XDG_CACHE_HOME/hubdiff.
//
// A pack is a file of entries. It appears whole and never changes, so runs need no locks. Whatever
// goes wrong with one only costs time, so nothing here reports an error.
#pragma once

#include "core/base/key.h"
#include "core/history/archive.h"

typedef struct Cache Cache;

// Until this is called, no cache is opened. Call it before any load starts.
void cache_allow(void);
// Waits until all is written. Call it when no load is left.
void cache_finish(void);

// The entries that this build wrote about `subject`. NULL if there can be no cache.
Cache *cache_open(Key subject, Archive *archive);

// A version that the cache holds. It lasts until the cache is closed.
typedef struct Cached Cached;

// NULL if there is none.
const Cached *cache_find(Cache *cache, Key key);
// The version has no revision, path or blob yet. This alone may be called on any thread.
const FileVersion *cache_restore(Cache *cache, const Cached *cached);

// The version is one of the archive's. `source_size` is how much was read to make it.
void cache_add(Cache *cache, Key key, const FileVersion *version, size_t source_size);

// Writes what was added, unless that is quickly read again. It does so on another thread, so that
// the answer need not wait.
void cache_close(Cache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cache, cache_close)
