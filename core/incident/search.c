#include "core/incident/search.h"

#include "core/base/numbers.h"

enum { MOST_FACETS = 3, SIZES = 48, LEAST_FOR_NOISE = 20 };

static const double SIZE_STEP = 1.25;
// An unmoved case counts against a scope for more than a moved one counts for it. Otherwise two
// slow runtimes of three would be as well explained by "every job".
static const double UNMOVED_WEIGHT = 1.5;
static const double FACET_PENALTY = 0.03;
// Within one model, a version mostly stands for the runtimes that use it.
static const double VERSION_OF_MODEL_PENALTY = 0.3;
// How often noise alone may make a group, over all the scopes of one size that are tried.
static const double FALSE_ALARMS = 0.005;

typedef struct {
    Facets scope;
    GArray *members; // indices of cases
    double cost;     // the share of its gain that its facets take away
    double effect, gain;
} Candidate;

typedef struct {
    guint cases, moved;
    guint *next; // where its next member goes
} Tally;

typedef struct {
    Question question;
    guint *values;   // the cases' numbers for one facet, then for the next
    double *left;    // of each case's change, what no group has explained yet
    double *scratch; // as many
    bool *grouped;
    guint sizes[2][SIZES]; // how many of `left` are falls, then rises, of each size
    Tally *tallies;        // for each number of a facet
    guint *met;            // the numbers whose tallies are in use
    GSequence *candidates; // the highest gain first
    GArray *groups;
} Search;

static const Facets *facets_at(const Search *search, guint index) {
    return &g_array_index(search->question.cases, Case, index).facets;
}

static bool has_moved(const Search *search, guint index) {
    return search->left[index] >= search->question.least;
}

// -1 for a change too small to count.
static int size_of(const Search *search, double change) {
    double times = fabs(change) / search->question.least;
    return times < 1 ? -1 : (int)MIN(log(times) / log(SIZE_STEP), SIZES - 1);
}

static void set_left(Search *search, guint index, double change) {
    double old = search->left[index];
    int old_size = size_of(search, old), size = size_of(search, change);
    if (old_size >= 0)
        search->sizes[old > 0][old_size]--;
    if (size >= 0)
        search->sizes[change > 0][size]++;
    search->left[index] = change;
}

static guint count_from_size(const Search *search, bool rises, int size) {
    guint count = 0;
    for (int i = MAX(size, 0); i < SIZES; i++)
        count += search->sizes[rises][i];
    return count;
}

// The gain is how much nearer to zero the members come when the effect is taken from each.
static void weigh(Search *search, Candidate *candidate) {
    guint moved = 0;
    FOR_EACH (const guint, index, candidate->members)
        if (has_moved(search, *index))
            search->scratch[moved++] = search->left[*index];
    guint unmoved = candidate->members->len - moved;
    candidate->gain = 0;
    if (moved < 2 || moved <= unmoved)
        return;
    double effect = candidate->effect = numbers_median(search->scratch, moved), gain = 0;
    FOR_EACH (const guint, index, candidate->members) {
        double change = MAX(search->left[*index], 0), nearer = change - fabs(change - effect);
        gain += nearer < 0 ? nearer * UNMOVED_WEIGHT : nearer;
    }
    candidate->gain = gain * (1 - candidate->cost);
}

static gint by_gain(gconstpointer a, gconstpointer b, gpointer data) {
    (void)data;
    return compare_doubles(((const Candidate *)b)->gain, ((const Candidate *)a)->gain);
}

static void candidate_free(gpointer data) {
    g_array_unref(((Candidate *)data)->members);
    g_free(data);
}

// The members of each value of the facet that at least two moved cases have, and more than
// `least_share` of its cases.
static GPtrArray *split(Search *search, const GArray *members, Facet facet, double least_share) {
    GPtrArray *parts = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    const guint *values = search->values + (size_t)facet * search->question.cases->len;
    const guint *first = (const guint *)(void *)members->data, *end = first + members->len;
    guint *met = search->met, met_count = 0;
    for (const guint *index = first; index < end; index++) {
        Tally *tally = &search->tallies[values[*index]];
        if (!tally->cases++)
            met[met_count++] = values[*index];
        tally->moved += has_moved(search, *index);
    }
    for (guint i = 0; i < met_count; i++) {
        Tally *tally = &search->tallies[met[i]];
        if (met[i] && tally->moved >= 2 && tally->moved > tally->cases * least_share) {
            GArray *part = g_array_sized_new(FALSE, FALSE, sizeof(guint), tally->cases);
            g_ptr_array_add(parts, g_array_set_size(part, tally->cases));
            tally->next = (guint *)(void *)part->data;
        }
    }
    for (const guint *index = first; parts->len && index < end; index++)
        if (search->tallies[values[*index]].next)
            *search->tallies[values[*index]].next++ = *index;
    for (guint i = 0; i < met_count; i++)
        search->tallies[met[i]] = (Tally){0};
    return parts;
}

// Offers a scope, and each that narrows it by facets from `first` on.
static void explore(Search *search, Candidate candidate, Facet first, guint depth) {
    weigh(search, &candidate);
    if (candidate.gain > 0) {
        g_array_ref(candidate.members);
        g_sequence_insert_sorted(search->candidates, g_memdup2(&candidate, sizeof candidate),
                                 by_gain, NULL);
    }
    for (Facet facet = first; depth < MOST_FACETS && facet < FACET_COUNT; facet++) {
        // A scope that cannot be narrowed again has no gain unless most of its cases moved.
        bool is_narrowest = depth + 1 == MOST_FACETS || facet + 1 == FACET_COUNT;
        g_autoptr(GPtrArray) parts =
            split(search, candidate.members, facet, is_narrowest ? 0.5 : 0);
        FOR_EACH_PTR (GArray, part, parts) {
            if (part->len == candidate.members->len)
                continue;
            const Facets *example = facets_at(search, g_array_index(part, guint, 0));
            Candidate narrower = {candidate.scope, part,
                                  candidate.cost + FACET_PENALTY * (1 + (double)facet / 100)};
            if (candidate.scope.of[FACET_VERSION] && facet <= FACET_COMPONENT)
                narrower.cost += VERSION_OF_MODEL_PENALTY;
            narrower.scope.of[facet] = example->of[facet];
            if (facet == FACET_COMPONENT)
                narrower.scope.of[FACET_NAME] = example->of[FACET_NAME];
            explore(search, narrower, facet + 1, depth + 1);
        }
    }
}

// Whether noise would seldom move so many of a scope's cases, by Chernoff's bound.
static bool is_surprising(const Search *search, guint moved, guint members, double chance) {
    double share = (double)moved / members;
    double surprise = moved * log(share / chance) +
                      (moved < members ? (members - moved) * log((1 - share) / (1 - chance)) : 0);
    return share > chance &&
           surprise > log((double)search->question.cases->len / members / FALSE_ALARMS);
}

// Noise moves jobs both ways and everywhere. So the chance that it moves one job this far is told
// by the falls or by the rises elsewhere, whichever are fewer.
static bool stands_out(const Search *search, const Candidate *candidate) {
    int size = MAX(size_of(search, candidate->effect / 2), 0);
    guint all = search->question.cases->len, members = candidate->members->len, moved = 0;
    FOR_EACH (const guint, index, candidate->members)
        moved += search->left[*index] > 0 && size_of(search, search->left[*index]) >= size;
    double elsewhere = (count_from_size(search, true, size) - moved + 0.5) / (all - members + 1);
    double falls = (count_from_size(search, false, size) + 0.5) / (all + 1);
    return is_surprising(search, moved, members,
                         search->question.is_yes_no ? elsewhere : MIN(elsewhere, falls));
}

// No effect is the same on every job, so a part of a group needs much more of its own.
static bool repeats_a_group(const Search *search, const Facets *scope, double effect) {
    FOR_EACH (const Group, group, search->groups)
        if (facets_within(scope, &group->scope) && effect < MAX(group->effect, log(1.5)))
            return true;
    return false;
}

static void take(Search *search, const Candidate *candidate) {
    Group group = {candidate->scope, ARRAY_OF(guint), candidate->members->len, candidate->effect};
    FOR_EACH (const guint, index, candidate->members) {
        const Case *job = &g_array_index(search->question.cases, Case, *index);
        if (job->change * search->question.direction < search->question.least)
            continue;
        g_array_append_val(group.moved, *index);
        search->grouped[*index] = true;
        set_left(search, *index, MAX(search->left[*index] - candidate->effect, 0));
    }
    g_array_append_val(search->groups, group);
}

// Gains only fall as groups are taken, so only the best candidate has to be weighed again.
static void take_groups(Search *search) {
    while (!g_sequence_is_empty(search->candidates)) {
        GSequenceIter *first = g_sequence_get_begin_iter(search->candidates);
        Candidate *best = g_sequence_get(first);
        double gain = best->gain;
        weigh(search, best);
        if (best->gain > 0 && best->gain < gain) {
            g_sequence_sort_changed(first, by_gain, NULL);
            continue;
        }
        if (best->gain > 0 && !repeats_a_group(search, &best->scope, best->effect) &&
            stands_out(search, best))
            take(search, best);
        g_sequence_remove(first);
    }
}

static bool is_large(const Search *search, double change) {
    return change >= (search->question.is_yes_no ? 1 : MAX(log(1.5), search->question.least));
}

// A device can make one job in ten much slower, and another each time. That is a group if it
// happens several times as often there as elsewhere.
static void take_patch(Search *search, const GArray *members, Facet facet) {
    enum { LEAST_CASES = 5, TIMES_AS_OFTEN = 4 };
    guint all = search->question.cases->len, everywhere = 0;
    g_autoptr(GArray) moved = ARRAY_OF(guint);
    Group group = {.of = members->len};
    FOR_EACH (const guint, index, members) {
        group.falls += is_large(search, -search->left[*index]);
        if (search->grouped[*index] || !is_large(search, search->left[*index]))
            continue;
        search->scratch[moved->len] = search->left[*index];
        g_array_append_val(moved, *index);
    }
    for (guint i = 0; moved->len >= LEAST_CASES && i < all; i++)
        everywhere += !search->grouped[i] && is_large(search, search->left[i]);
    if (moved->len < LEAST_CASES ||
        !is_surprising(search, moved->len, members->len,
                       TIMES_AS_OFTEN * (everywhere - moved->len + 0.5) / (all - members->len + 1)))
        return;
    FOR_EACH (const guint, index, moved)
        search->grouped[*index] = true;
    group.scope.of[facet] = facets_at(search, g_array_index(members, guint, 0))->of[facet];
    group.effect = numbers_median(search->scratch, moved->len);
    group.moved = g_steal_pointer(&moved);
    g_array_append_val(search->groups, group);
}

static void take_patches(Search *search, const GArray *all) {
    static const Facet FACETS[] = {FACET_DEVICE, FACET_NAME, FACET_RUNTIME};
    for (size_t i = 0; i < G_N_ELEMENTS(FACETS); i++) {
        g_autoptr(GPtrArray) parts = split(search, all, FACETS[i], 0);
        FOR_EACH_PTR (const GArray, part, parts)
            take_patch(search, part, FACETS[i]);
    }
}

// One job stands out if it tripled, or if it is far past the threshold and the usual move and
// hardly any job fell as far.
static bool stands_alone(const Search *search, double change, double usual) {
    enum { THRESHOLDS = 3, USUAL_MOVES = 10, RISES_FOR_A_FALL = 10 };
    const Question *question = &search->question;
    int size = size_of(search, change) - 1;
    if (question->takes_lone || question->is_yes_no)
        return question->takes_lone;
    return question->cases->len < LEAST_FOR_NOISE || change >= log(3) ||
           (change >= MAX(THRESHOLDS * question->least, USUAL_MOVES * usual) &&
            count_from_size(search, false, size) * RISES_FOR_A_FALL <=
                count_from_size(search, true, size));
}

// Its model, and whatever else is not the same for all cases.
static Facets lone_scope(const Facets *facets, const Facets *common) {
    Facets scope = *facets;
    for (Facet facet = 0; facet < FACET_COUNT; facet++)
        if (facet == FACET_VERSION || (facet != FACET_NAME && common->of[facet]))
            scope.of[facet] = 0;
    return scope;
}

static void take_the_rest(Search *search) {
    guint count = search->question.cases->len, still = 0;
    Facets common = *facets_at(search, 0);
    for (guint i = 0; i < count; i++) {
        search->scratch[i] = fabs(search->left[i]);
        still += search->left[i] == 0;
        for (Facet facet = 0; facet < FACET_COUNT; facet++)
            common.of[facet] *= common.of[facet] == facets_at(search, i)->of[facet];
    }
    double usual = search->question.is_yes_no || still * 2 > count + 1
                       ? 0
                       : numbers_median(search->scratch, count);
    Group rest = {.moved = ARRAY_OF(guint), count, .is_rest = true};
    for (guint i = 0; i < count; i++) {
        if (search->grouped[i] || !has_moved(search, i))
            continue;
        bool is_lone = stands_alone(search, search->left[i], usual);
        if (is_lone)
            ARRAY_ADD(search->groups, Group, lone_scope(facets_at(search, i), &common),
                      ARRAY_OF(guint), 1, search->left[i]);
        g_array_append_val(is_lone ? ARRAY_LAST(search->groups, Group)->moved : rest.moved, i);
    }
    g_array_append_val(search->groups, rest);
}

static void group_clear(gpointer group) {
    g_array_unref(((Group *)group)->moved);
}

GArray *groups_search(Question question) {
    guint count = question.cases->len, highest = 0;
    g_autofree guint *values = g_new(guint, (size_t)count * FACET_COUNT);
    g_autofree double *left = g_new0(double, count);
    g_autofree double *scratch = g_new(double, count);
    g_autofree guint *met = g_new(guint, count);
    g_autofree bool *grouped = g_new0(bool, count);
    g_autoptr(GSequence) candidates = g_sequence_new(candidate_free);
    g_autoptr(GArray) all = g_array_set_size(ARRAY_OF(guint), count);
    Search search = {question, values, left, scratch,    grouped,
                     {{0}},    NULL,   met,  candidates, ARRAY_OF(Group)};
    g_array_set_clear_func(search.groups, group_clear);
    for (guint i = 0; i < count; i++) {
        set_left(&search, i, g_array_index(question.cases, Case, i).change * question.direction);
        g_array_index(all, guint, i) = i;
        for (Facet facet = 0; facet < FACET_COUNT; facet++) {
            values[(size_t)facet * count + i] = facets_at(&search, i)->of[facet];
            highest = MAX(highest, facets_at(&search, i)->of[facet]);
        }
    }
    g_autofree Tally *tallies = search.tallies = g_new0(Tally, highest + 1);
    if (count_from_size(&search, true, 0)) {
        explore(&search, (Candidate){.members = all}, 0, 0);
        take_groups(&search);
        take_patches(&search, all);
        take_the_rest(&search);
    }
    return search.groups;
}
