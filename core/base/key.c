#include "core/base/key.h"

#include "core/base/each.h"

// Keys are stored in the pointers of a GHashTable.
G_STATIC_ASSERT(sizeof(gpointer) == sizeof(Key));

// The key is scrambled first, so that KEY_START + 1 is no near miss of KEY_START.
static Key mix(Key key, guint64 word) {
    key = (key * 0x9E3779B97F4A7C15ULL ^ word) * 0xD6E8FEB86659FD93ULL;
    return key ^ key >> 32;
}

// Eight bytes at a time, since a long history digests every name of every version.
Key key_add_bytes(Key key, const void *bytes, size_t length) {
    const guchar *at = bytes;
    guint64 word = 0;
    for (; length >= sizeof word; at += sizeof word, length -= sizeof word) {
        memcpy(&word, at, sizeof word);
        key = mix(key, word);
    }
    for (word = 1; length; length--)
        word = word << 8 | *at++;
    return mix(key, word);
}

// Four digests side by side, since each step of one must wait for the step before.
Key key_add_block(Key key, const void *bytes, size_t length) {
    Key lanes[] = {key, key, key, key};
    guint64 words[G_N_ELEMENTS(lanes)];
    const guchar *at = bytes;
    for (; length >= sizeof words; at += sizeof words, length -= sizeof words) {
        memcpy(words, at, sizeof words);
        for (size_t i = 0; i < G_N_ELEMENTS(lanes); i++)
            lanes[i] = mix(lanes[i], words[i]);
    }
    return key_add_bytes(key_add_bytes(key, lanes, sizeof lanes), at, length);
}

Key key_add_text(Key key, const char *text) {
    return key_add_bytes(key, text, text ? strlen(text) : 0);
}

Key key_add_folded(Key key, const char *text) {
    guint64 word = 0;
    for (; text && *text; text++) {
        word = word << 8 | (guchar)(*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text);
        if (word >> 56) {
            key = mix(key, word);
            word = 0;
        }
    }
    return mix(key, word);
}

Key key_add_number(Key key, double number) {
    return key_add_bytes(key, &number, sizeof number);
}

GHashTable *key_map_new(GDestroyNotify free_value) {
    return g_hash_table_new_full(NULL, NULL, NULL, free_value);
}

void key_map_set(GHashTable *map, Key key, gconstpointer value) {
    g_hash_table_insert(map, GSIZE_TO_POINTER(key), (gpointer)value);
}

gpointer key_map_get(GHashTable *map, Key key) {
    return g_hash_table_lookup(map, GSIZE_TO_POINTER(key));
}

guint key_map_number(GHashTable *map, Key key) {
    return GPOINTER_TO_UINT(key_map_get(map, key));
}

guint key_map_count(GHashTable *map, Key key) {
    guint count = key_map_number(map, key) + 1;
    key_map_set(map, key, GUINT_TO_POINTER(count));
    return count;
}

GHashTable *key_lists_new(void) {
    return key_map_new((GDestroyNotify)g_ptr_array_unref);
}

void key_lists_add(GHashTable *lists, Key key, gconstpointer item) {
    GPtrArray *list = key_map_get(lists, key);
    if (!list)
        key_map_set(lists, key, list = g_ptr_array_sized_new(1));
    g_ptr_array_add(list, (gpointer)item);
}

void *key_map_element(GHashTable *map, GArray *items, Key key) {
    guint place = key ? key_map_number(map, key) : 0;
    if (!place) {
        place = g_array_set_size(items, items->len + 1)->len;
        key_map_set(map, key, GUINT_TO_POINTER(place));
    }
    return items->data + (size_t)(place - 1) * g_array_get_element_size(items);
}

guint *keys_match(const Key *a, guint a_count, const Key *b, guint b_count) {
    guint *matches = g_new(guint, a_count + 1);
    // Most lists start alike, and many never differ.
    guint alike = 0;
    for (; alike < MIN(a_count, b_count) && a[alike] == b[alike]; alike++)
        matches[alike] = a[alike] ? alike : NO_INDEX;
    if (alike == a_count)
        return matches;
    // Each key leads to a chain of its places in b, held as index + 1 so that 0 ends it.
    g_autoptr(GHashTable) heads = key_map_new(NULL);
    g_autofree gpointer *links = g_new(gpointer, b_count + 1);
    for (guint j = b_count; j-- > alike;) {
        if (!b[j])
            continue;
        links[j] = key_map_get(heads, b[j]);
        key_map_set(heads, b[j], GUINT_TO_POINTER(j + 1));
    }
    for (guint i = alike; i < a_count; i++) {
        guint head = key_map_number(heads, a[i]);
        matches[i] = head ? head - 1 : NO_INDEX;
        if (head)
            key_map_set(heads, a[i], links[head - 1]);
    }
    return matches;
}
