// Keys: 64-bit digests of the fields by which things are matched. 0 is "no key".
#pragma once

#include <glib.h>

typedef guint64 Key;

#define KEY_START ((Key)14695981039346656037ULL)

Key key_add_bytes(Key key, const void *bytes, size_t length);
// For megabytes, where it is quicker.
Key key_add_block(Key key, const void *bytes, size_t length);
Key key_add_text(Key key, const char *text);
Key key_add_folded(Key key, const char *text);
Key key_add_number(Key key, double number);

// A map from Key to pointer.
GHashTable *key_map_new(GDestroyNotify free_value);
void key_map_set(GHashTable *map, Key key, gconstpointer value);
gpointer key_map_get(GHashTable *map, Key key);
// For a map that holds counts or places; 0 for a key that it lacks.
guint key_map_number(GHashTable *map, Key key);

// Adds one to the count held for `key`, and returns the new count.
guint key_map_count(GHashTable *map, Key key);

// A map from Key to a list of items. To go through the lists in order, use key_table_group.
GHashTable *key_lists_new(void);
void key_lists_add(GHashTable *lists, Key key, gconstpointer item);

// The element of `items` that the map holds for `key`. For a new key, or 0, one of zeros is added.
void *key_map_element(GHashTable *map, GArray *items, Key key);

// For each key of `a`, the index of its equal in `b`, or NO_INDEX. Repeated keys match in order.
guint *keys_match(const Key *a, guint a_count, const Key *b, guint b_count);
