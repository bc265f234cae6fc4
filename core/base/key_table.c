#include "core/base/key_table.h"

struct KeySlot {
    Key key;
    gpointer value; // NULL in an empty slot
};

KeyTable key_table_new(guint expected) {
    guint size = 1U << g_bit_storage(expected + expected / 2 + 8);
    return (KeyTable){g_new0(struct KeySlot, size), size};
}

void key_table_clear(KeyTable *table) {
    g_free(table->slots);
}

static void grow(KeyTable *table) {
    g_auto(KeyTable) old = *table;
    *table = key_table_new(old.size * 2);
    for (guint i = 0; i < old.size; i++)
        if (old.slots[i].value)
            *key_table_at(table, old.slots[i].key) = old.slots[i].value;
}

// The slot that has the key, or the empty one that would. A key may be an address, whose low bits
// are all alike.
static struct KeySlot *find_slot(const KeyTable *table, Key key) {
    guint mask = table->size - 1, place = (guint)(key * 0x9E3779B97F4A7C15ULL >> 32) & mask;
    while (table->slots[place].value && table->slots[place].key != key)
        place = (place + 1) & mask;
    return table->slots + place;
}

gpointer key_table_get(const KeyTable *table, Key key) {
    return find_slot(table, key)->value;
}

gpointer *key_table_at(KeyTable *table, Key key) {
    if (table->count >= table->size / 4 * 3)
        grow(table);
    struct KeySlot *slot = find_slot(table, key);
    table->count += !slot->value;
    slot->key = key;
    return &slot->value;
}

void key_table_group(KeyTable *table, GPtrArray *lists, Key key, gconstpointer item) {
    gpointer *list = key_table_at(table, key);
    if (!*list)
        g_ptr_array_add(lists, *list = g_ptr_array_sized_new(1));
    g_ptr_array_add(*list, (gpointer)item);
}
