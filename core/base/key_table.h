// A map from Key to pointer that only grows. A long history puts each of its jobs in several, and
// a GHashTable takes three times as long.
#pragma once

#include "core/base/key.h"

typedef struct {
    struct KeySlot *slots;
    guint size, count;
} KeyTable;

KeyTable key_table_new(guint expected);
void key_table_clear(KeyTable *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KeyTable, key_table_clear)

gpointer key_table_get(const KeyTable *table, Key key);
// Where the pointer for `key` is. If that is NULL the key is new, and the caller must set it.
gpointer *key_table_at(KeyTable *table, Key key);

// Adds an item to the list for its key. A new list is also added to `lists`, which is to own it, so
// that they keep the order of first sight.
void key_table_group(KeyTable *table, GPtrArray *lists, Key key, gconstpointer item);
