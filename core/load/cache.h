// Bytes that are kept between runs, under $XDG_CACHE_HOME/hubdiff.
//
// A pack is a file of entries. It appears whole and never changes, so runs need no locks. Whatever
// goes wrong with one only costs time, so nothing here reports an error.
#pragma once

#include "core/base/key.h"

typedef struct Cache Cache;

// Until this is called, no cache is opened. Call it before any load starts.
void cache_allow(void);

// The entries that this build wrote about `subject`. NULL if there can be no cache.
Cache *cache_open(Key subject);

// The bytes as they were added, until the cache is closed; or NULL. For one thread only.
const char *cache_find(Cache *cache, Key key);

// On any thread. `source_size` is how much was read to work the value out.
void cache_add(Cache *cache, Key key, const GString *value, size_t source_size);

// Writes what was added, unless that is quickly worked out again.
void cache_close(Cache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cache, cache_close)
