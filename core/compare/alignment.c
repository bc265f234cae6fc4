#include "core/compare/alignment.h"

// How far ahead to look for the place where two runs of ops agree again.
enum { LOOK_AHEAD = 12 };

typedef struct {
    const Layer *layers;
    guint count;
    guint *match; // an index into the other side, or NO_INDEX
} Side;

// A run of unmatched layers, as the keys of their ops.
typedef struct {
    guint start, count;
    Key *ops;
} Gap;

static guint *match_names(const Side *from, const Side *to) {
    g_autofree Key *keys = g_new(Key, from->count + to->count + 1);
    for (guint i = 0; i < from->count; i++)
        keys[i] = key_add_text(KEY_START, from->layers[i].name);
    for (guint j = 0; j < to->count; j++)
        keys[from->count + j] = key_add_text(KEY_START, to->layers[j].name);
    return keys_match(keys, from->count, keys + from->count, to->count);
}

static Gap gap_at(const Side *side, guint start) {
    Gap gap = {start, 0, NULL};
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

static guint match_by_name(Side *a, Side *b) {
    guint matched = 0;
    g_free(a->match);
    a->match = match_names(a, b);
    for (guint j = 0; j < b->count; j++)
        b->match[j] = NO_INDEX;
    for (guint i = 0; i < a->count; i++)
        if (a->match[i] != NO_INDEX) {
            b->match[a->match[i]] = i;
            matched++;
        }
    return matched;
}

Alignment layers_align(const GArray *a_layers, const GArray *b_layers) {
    Side a = {(Layer *)(void *)a_layers->data, a_layers->len, NULL};
    Side b = {(Layer *)(void *)b_layers->data, b_layers->len, g_new(guint, b_layers->len + 1)};
    Alignment alignment = {.pairs = ARRAY_OF(LayerPair), .by_name = match_by_name(&a, &b)};
    alignment.by_position = match_positions(&a, &b);
    // Unrelated models also have a Conv and a Relu in turn, so position alone must match more.
    alignment.sound = (alignment.by_name && alignment.by_name * 2 >= MIN(a.count, b.count)) ||
                      alignment.by_name + alignment.by_position >= 0.75 * MAX(a.count, b.count);
    if (!alignment.sound) {
        match_by_name(&a, &b);
        alignment.by_position = 0;
    }

    add_removed(alignment.pairs, &a, 0);
    for (guint j = 0; j < b.count; j++) {
        guint i = b.match[j];
        ARRAY_ADD(alignment.pairs, LayerPair, i == NO_INDEX ? NULL : &a.layers[i], &b.layers[j]);
        if (i != NO_INDEX)
            add_removed(alignment.pairs, &a, i + 1);
    }
    g_free(a.match);
    g_free(b.match);
    return alignment;
}
