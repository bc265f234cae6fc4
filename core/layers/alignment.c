#include "core/layers/alignment.h"
#include "core/layers/op.h"

// How far ahead to look for the place where two runs of ops agree again.
enum { LOOK_AHEAD = 12 };

typedef struct {
    const Layer *layers;
    guint count;
    guint *match; // an index into the other side, or NO_INDEX
    Key *names, *stems;
} Side;

// A run of unmatched layers, as the keys of their ops.
typedef struct {
    guint count;
    Key *ops;
} Gap;

// The length of a name without the counter at its end: "Concat_1" is a namesake of "Concat".
static size_t layer_stem_length(const char *name) {
    size_t length = strlen(name), end = length;
    while (end && g_ascii_isdigit(name[end - 1]))
        end--;
    return end < length && end && name[end - 1] == '_' ? end - 1 : length;
}

static Side side_new(const GArray *layers) {
    guint count = layers->len;
    Side side = {(const Layer *)(void *)layers->data, count, g_new(guint, count + 1),
                 g_new(Key, count + 1), g_new(Key, count + 1)};
    for (guint i = 0; i < count; i++) {
        side.match[i] = NO_INDEX;
        side.names[i] = key_add_text(KEY_START, side.layers[i].name);
        side.stems[i] =
            key_add_bytes(KEY_START, side.layers[i].name, layer_stem_length(side.layers[i].name));
    }
    side.match[count] = NO_INDEX;
    return side;
}

static void side_clear(Side *side) {
    g_free(side->match);
    g_free(side->names);
    g_free(side->stems);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Side, side_clear)

static Gap gap_at(const Side *side, guint start) {
    Gap gap = {0};
    while (start + gap.count < side->count && side->match[start + gap.count] == NO_INDEX)
        gap.count++;
    gap.ops = g_new(Key, gap.count + 1);
    for (guint i = 0; i < gap.count; i++)
        gap.ops[i] = key_add_folded(KEY_START, layer_op(&side->layers[start + i]).text);
    return gap;
}

// The ops agree here and, unless a gap ends, at the next place too.
static bool agree_at(const Gap *a, guint i, const Gap *b, guint j) {
    if (i >= a->count || j >= b->count || a->ops[i] != b->ops[j])
        return false;
    return i + 1 == a->count || j + 1 == b->count || a->ops[i + 1] == b->ops[j + 1];
}

static void skip_to_agreement(const Gap *a, guint *i, const Gap *b, guint *j) {
    for (guint distance = 1; distance <= LOOK_AHEAD; distance++)
        for (guint in_a = 0; in_a <= distance; in_a++)
            if (agree_at(a, *i + in_a, b, *j + distance - in_a)) {
                *i += in_a;
                *j += distance - in_a;
                return;
            }
    ++*i;
    ++*j;
}

static guint match_gaps(Side *a, guint a_start, Side *b, guint b_start) {
    Gap left = gap_at(a, a_start), right = gap_at(b, b_start);
    guint matched = 0;
    for (guint i = 0, j = 0; i < left.count && j < right.count;) {
        if (left.ops[i] != right.ops[j]) {
            skip_to_agreement(&left, &i, &right, &j);
            continue;
        }
        a->match[a_start + i] = b_start + j;
        b->match[b_start + j++] = a_start + i++;
        matched++;
    }
    g_free(left.ops);
    g_free(right.ops);
    return matched;
}

// Matches the leftovers that follow the same named neighbour on both sides.
static guint match_positions(Side *a, Side *b) {
    g_autofree guint *named = g_memdup2(a->match, (a->count + 1) * sizeof *named);
    guint matched = match_gaps(a, 0, b, 0);
    for (guint i = 0; i + 1 < a->count; i++)
        if (named[i] != NO_INDEX && named[i + 1] == NO_INDEX)
            matched += match_gaps(a, i + 1, b, named[i] + 1);
    return matched;
}

static void add_removed(GArray *pairs, const Side *a, guint from) {
    for (guint i = from; i < a->count && a->match[i] == NO_INDEX; i++)
        ARRAY_ADD(pairs, LayerPair, &a->layers[i], NULL);
}

// The stems of the names that only one side has. Inserting a layer renumbers its namesakes, so a
// name with such a stem may now be another layer's.
static GHashTable *find_renumbered(const Side *a, const Side *b, const guint *namesakes) {
    GHashTable *stems = key_map_new(NULL);
    g_autofree bool *found = g_new0(bool, b->count + 1);
    for (guint i = 0; i < a->count; i++)
        if (namesakes[i] == NO_INDEX)
            key_map_count(stems, a->stems[i]);
        else
            found[namesakes[i]] = true;
    for (guint j = 0; j < b->count; j++)
        if (!found[j])
            key_map_count(stems, b->stems[j]);
    return stems;
}

static bool neighbours_agree(const Side *a, guint i, const Side *b, guint j) {
    bool before = i && j ? a->stems[i - 1] == b->stems[j - 1] : i == j;
    bool after = i + 1 < a->count && j + 1 < b->count ? a->stems[i + 1] == b->stems[j + 1]
                                                      : a->count - i == b->count - j;
    return before && after;
}

// Without `renumbered`, any two free layers of one name match.
static guint match_names(Side *a, Side *b, const guint *namesakes, GHashTable *renumbered) {
    guint matched = 0;
    for (guint i = 0; i < a->count; i++) {
        guint j = namesakes[i];
        if (j == NO_INDEX || a->match[i] != NO_INDEX || b->match[j] != NO_INDEX ||
            (renumbered && key_map_get(renumbered, a->stems[i]) && !neighbours_agree(a, i, b, j)))
            continue;
        a->match[i] = j;
        b->match[j] = i;
        matched++;
    }
    return matched;
}

Alignment layers_align(const GArray *a_layers, const GArray *b_layers) {
    g_auto(Side) a = side_new(a_layers);
    g_auto(Side) b = side_new(b_layers);
    g_autofree guint *namesakes = keys_match(a.names, a.count, b.names, b.count);
    g_autoptr(GHashTable) renumbered = find_renumbered(&a, &b, namesakes);
    Alignment alignment = {.pairs = ARRAY_OF(LayerPair),
                           .by_name = match_names(&a, &b, namesakes, renumbered)};
    alignment.by_position = match_positions(&a, &b);
    alignment.by_name += match_names(&a, &b, namesakes, NULL);
    // Unrelated models also have a Conv and a Relu in turn, so position alone must match more.
    alignment.sound = (alignment.by_name && alignment.by_name * 2 >= MIN(a.count, b.count)) ||
                      alignment.by_name + alignment.by_position >= 0.75 * MAX(a.count, b.count);
    if (!alignment.sound) {
        memset(a.match, 0xFF, a.count * sizeof *a.match);
        memset(b.match, 0xFF, b.count * sizeof *b.match);
        alignment.by_name = match_names(&a, &b, namesakes, NULL);
        alignment.by_position = 0;
    }

    add_removed(alignment.pairs, &a, 0);
    for (guint j = 0; j < b.count; j++) {
        guint i = b.match[j];
        ARRAY_ADD(alignment.pairs, LayerPair, i == NO_INDEX ? NULL : &a.layers[i], &b.layers[j]);
        if (i != NO_INDEX)
            add_removed(alignment.pairs, &a, i + 1);
    }
    return alignment;
}
