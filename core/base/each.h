// Loops over GLib arrays. The array must not grow inside the loop.
#pragma once

#include <glib.h>
#include <stdbool.h>

static inline void *each_at(void *items, size_t bytes, const void *previous, size_t size) {
    size_t offset = previous ? (size_t)((const char *)previous - (char *)items) + size : 0;
    return offset < bytes ? (char *)items + offset : NULL;
}

#define EACH_AFTER(items, count, previous)                                                         \
    each_at(items, (count) * sizeof *(previous), previous, sizeof *(previous))

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression)

// `item` points at each element of a GArray.
#define FOR_EACH(Type, item, array)                                                                \
    for (Type *item = NULL; (item = EACH_AFTER((array)->data, (array)->len, item));)

// `item` is each pointer in a GPtrArray.
#define FOR_EACH_PTR(Type, item, array)                                                            \
    for (Type * item, **item##_slot = NULL;                                                        \
         (item##_slot = each_at((array)->pdata, (array)->len * sizeof(gpointer), item##_slot,      \
                                sizeof(gpointer))) &&                                              \
         (item = *item##_slot, true);)

// NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression)

#define NO_INDEX G_MAXUINT

#define ARRAY_OF(Type) g_array_new(FALSE, TRUE, sizeof(Type))
#define ARRAY_ADD(array, Type, ...) g_array_append_vals(array, &(Type){__VA_ARGS__}, 1)
#define ARRAY_LAST(array, Type) (&g_array_index(array, Type, (array)->len - 1))
