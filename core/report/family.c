#include "core/report/family.h"

#include "core/base/each.h"
#include "core/base/text.h"

enum { MOST_NUMBERS_TRIED = 8, MOST_DIGITS = 9 };

// One way to see a name: as prefix, number and suffix.
typedef struct {
    Key key;
    size_t start, length;
} Split;

static guint find_splits(const FamilyCandidate *candidate, Split *splits) {
    const char *name = candidate->name;
    guint count = 0;
    for (size_t at = 0; count < MOST_NUMBERS_TRIED;) {
        at += strcspn(name + at, "0123456789");
        size_t length = strspn(name + at, "0123456789");
        if (!length)
            break;
        Key key = key_add_text(key_add_bytes(candidate->traits, name, at), name + at + length);
        if (length <= MOST_DIGITS)
            splits[count++] = (Split){key, at, length};
        at += length;
    }
    return count;
}

// For each name, the split that it shares with the most others; no key if it shares none.
static Split *choose_splits(const GArray *candidates) {
    g_autoptr(GHashTable) counts = key_map_new(NULL);
    Split splits[MOST_NUMBERS_TRIED];
    FOR_EACH (const FamilyCandidate, candidate, candidates)
        for (guint n = find_splits(candidate, splits); n-- > 0;)
            key_map_count(counts, splits[n].key);

    Split *chosen = g_new0(Split, candidates->len + 1);
    for (guint i = 0; i < candidates->len; i++) {
        guint most = 1;
        for (guint n = find_splits(&g_array_index(candidates, FamilyCandidate, i), splits);
             n-- > 0;) {
            guint count = key_map_number(counts, splits[n].key);
            if (count > most) {
                most = count;
                chosen[i] = splits[n];
            }
        }
    }
    return chosen;
}

static const char *name_at(const GArray *candidates, guint index) {
    return g_array_index(candidates, FamilyCandidate, index).name;
}

static gint by_name(gconstpointer a, gconstpointer b, gpointer candidates) {
    return text_compare_natural(name_at(candidates, *(const guint *)a),
                                name_at(candidates, *(const guint *)b));
}

static char *make_label(const Family *family, const GArray *candidates, const Split *splits) {
    const guint *members = &g_array_index(family->members, guint, 0);
    guint count = family->members->len;
    const char *first = name_at(candidates, members[0]);
    if (count == 1)
        return g_strdup(first);

    size_t start = splits[members[0]].start;
    g_autofree guint64 *numbers = g_new(guint64, count);
    for (guint i = 0; i < count; i++)
        numbers[i] = g_ascii_strtoull(name_at(candidates, members[i]) + start, NULL, 10);
    GString *label = g_string_new_len(first, (gssize)start);
    for (guint i = 0; i < count; i++) {
        bool continues = i > 0 && numbers[i] == numbers[i - 1] + 1;
        if (continues && i + 1 < count && numbers[i + 1] == numbers[i] + 1)
            continue;
        g_string_append(label, i == 0 ? "{" : continues ? ".." : ",");
        g_string_append_len(label, name_at(candidates, members[i]) + start,
                            (gssize)splits[members[i]].length);
    }
    g_string_append_printf(label, "}%s", first + start + splits[members[0]].length);
    return g_string_free(label, FALSE);
}

static void family_free(gpointer data) {
    Family *family = data;
    g_free(family->label);
    g_array_unref(family->members);
    g_free(family);
}

GPtrArray *families_fold(const GArray *candidates) {
    g_autofree Split *splits = choose_splits(candidates);
    g_autoptr(GHashTable) by_key = key_map_new(NULL);
    GPtrArray *families = g_ptr_array_new_with_free_func(family_free);
    for (guint i = 0; i < candidates->len; i++) {
        Family *family = splits[i].key ? key_map_get(by_key, splits[i].key) : NULL;
        if (!family) {
            family = g_new0(Family, 1);
            family->members = ARRAY_OF(guint);
            key_map_set(by_key, splits[i].key, family);
            g_ptr_array_add(families, family);
        }
        g_array_append_val(family->members, i);
    }
    FOR_EACH_PTR (Family, family, families) {
        g_array_sort_with_data(family->members, by_name, (gpointer)candidates);
        family->label = make_label(family, candidates, splits);
    }
    return families;
}
