#include "core/compare/pairing.h"

#include "core/compare/nearest.h"
#include "core/compare/rerun.h"
#include "core/report/path_name.h"

typedef enum {
    BY_PLACE = 1 << 0,
    BY_JOB = 1 << 1,
    BY_OPTIONS = 1 << 2,
    NO_IDENTITY = 1 << 3,
    ANY_NAME = 1 << 4, // a folder need not be named for the model of its perf.yaml
    IF_ALONE = 1 << 5,
    BY_PATTERN = 1 << 6, // the place but for its dates and job ids
} Ties;

// Each pass pairs what the passes before it left.
static const struct {
    MatchRule rule;
    unsigned ties;
    void (*match)(Side a, Side b); // in place of equal keys
} PASSES[] = {
    {MATCH_EXACT, BY_PLACE | BY_JOB},
    {MATCH_EXACT, BY_PLACE | IF_ALONE},
    {MATCH_EXACT, BY_JOB},
    {.match = reruns_match_added},
    {.match = reruns_match_fresh_starts},
    {MATCH_EXACT, BY_PLACE | BY_OPTIONS},
    {MATCH_EXACT, BY_PLACE},
    {MATCH_EXACT, BY_PATTERN | BY_OPTIONS},
    {MATCH_EXACT, BY_PATTERN},
    {MATCH_EXACT, BY_OPTIONS},
    {MATCH_EXACT, 0},
    {MATCH_EXACT, NO_IDENTITY | BY_JOB},
    {MATCH_RENAMED, 0},
    {MATCH_QNN_AS_DLC, 0},
    {MATCH_QNN_AS_BINARY, 0},
    {MATCH_EXACT, ANY_NAME | BY_PLACE},
    {MATCH_QNN_AS_DLC, ANY_NAME | BY_PLACE},
    {MATCH_EXACT, NO_IDENTITY | BY_PLACE | IF_ALONE},
};

static Key pass_key(const Report *report, MatchRule rule, unsigned ties) {
    Identity id = report->id;
    // Only perf.yaml renames a job that it has published.
    bool jobless =
        ties & NO_IDENTITY && ties & BY_JOB && (!report->job_id || report->format != FORMAT_PERF);
    if (jobless || (ties & IF_ALONE && !report->alone) ||
        (ties & ANY_NAME && report->format != FORMAT_PERF && !id.name_from_path))
        return 0;
    if (ties & ANY_NAME)
        id.name = NULL;
    Key key = ties & NO_IDENTITY ? KEY_START : identity_key(&id, rule);
    if (ties & BY_JOB)
        key ^= report_job_key(report);
    if (ties & BY_PLACE)
        key = key_add_text(key, report->place);
    if (ties & BY_PATTERN)
        key = key_add_path_pattern(key, report->place);
    return ties & BY_OPTIONS ? key_add_text(key, report->options) : key;
}

static guint *no_partners(const GPtrArray *reports) {
    guint *partners = g_new(guint, reports->len + 1);
    memset(partners, 0xFF, reports->len * sizeof *partners);
    return partners;
}

static Key *pass_keys(Side side, size_t pass) {
    Key *keys = g_new0(Key, side.reports->len + 1);
    for (guint i = 0; i < side.reports->len; i++)
        if (side.partners[i] == NO_INDEX)
            keys[i] = pass_key(side.reports->pdata[i], PASSES[pass].rule, PASSES[pass].ties);
    return keys;
}

static void match_keys(Side a, Side b, size_t pass) {
    g_autofree Key *a_keys = pass_keys(a, pass);
    g_autofree Key *b_keys = pass_keys(b, pass);
    g_autofree guint *matches = keys_match(a_keys, a.reports->len, b_keys, b.reports->len);
    for (guint i = 0; i < a.reports->len; i++)
        if (matches[i] != NO_INDEX) {
            a.partners[i] = matches[i];
            b.partners[matches[i]] = i;
        }
}

static void add_pair(Pairing *pairing, const Report *a, const Report *b, const Query *query) {
    if (query_accepts(query, a) || query_accepts(query, b))
        g_ptr_array_add(pairing->pairs, pair_new(a, b, pairing->threshold));
}

static void pair_sets(Pairing *pairing, const Query *query) {
    const GPtrArray *a = pairing->a->reports, *b = pairing->b->reports;
    g_autofree guint *a_partners = no_partners(a);
    g_autofree guint *b_partners = no_partners(b);
    for (size_t pass = 0; pass < G_N_ELEMENTS(PASSES); pass++)
        if (PASSES[pass].match)
            PASSES[pass].match((Side){a, a_partners}, (Side){b, b_partners});
        else
            match_keys((Side){a, a_partners}, (Side){b, b_partners}, pass);
    for (guint i = 0; i < a->len; i++)
        if (a_partners[i] != NO_INDEX)
            add_pair(pairing, a->pdata[i], b->pdata[a_partners[i]], query);
        else if (query_accepts(query, a->pdata[i]))
            g_ptr_array_add(pairing->only_a, a->pdata[i]);
    for (guint j = 0; j < b->len; j++)
        if (b_partners[j] == NO_INDEX && query_accepts(query, b->pdata[j]))
            g_ptr_array_add(pairing->only_b, b->pdata[j]);
        else if (b_partners[j] != NO_INDEX && a_partners[b_partners[j]] != j)
            add_pair(pairing, a->pdata[b_partners[j]], b->pdata[j], query);
}

// A job says nothing against itself, so its newest rerun among the rest takes its place.
static Report *swap_for_rerun(Report *found, GPtrArray *rest) {
    g_autoptr(GHashTable) newest = reruns_newest(rest, rerun_key, OLDEST_FIRST);
    guint place = key_map_number(newest, rerun_key(found));
    if (!place)
        return found;
    Report *rerun = rest->pdata[place - 1];
    rest->pdata[place - 1] = found;
    return rerun;
}

static void pair_seeker(Pairing *pairing, bool seeker_is_a, const Query *query) {
    const Collection *many = seeker_is_a ? pairing->b : pairing->a;
    Report *seeker = (seeker_is_a ? pairing->a : pairing->b)->reports->pdata[0];
    GPtrArray *rest = seeker_is_a ? pairing->only_b : pairing->only_a;
    FOR_EACH_PTR (Report, other, many->reports)
        if (query_accepts(query, other))
            g_ptr_array_add(rest, other);
    pairing->seeker = seeker;
    nearest_find(seeker, rest, many->is_set, pairing->candidates);
    if (pairing->candidates->len != 1) {
        g_ptr_array_add(seeker_is_a ? pairing->only_a : pairing->only_b, seeker);
        return;
    }
    Report *found = g_ptr_array_remove_index(pairing->candidates, 0);
    g_ptr_array_remove(rest, found);
    pairing->guessed = rest->len && nearest_is_guess(seeker, found);
    if (seeker_is_a && report_job_key(found) == report_job_key(seeker))
        found = swap_for_rerun(found, rest);
    add_pair(pairing, seeker_is_a ? seeker : found, seeker_is_a ? found : seeker, query);
}

Pairing *pairing_new(const Collection *a, const Collection *b, const Query *query,
                     double threshold) {
    Pairing *pairing = g_new(Pairing, 1);
    *pairing = (Pairing){a,
                         b,
                         g_ptr_array_new_with_free_func((GDestroyNotify)pair_free),
                         g_ptr_array_new(),
                         g_ptr_array_new(),
                         NULL,
                         g_ptr_array_new(),
                         .threshold = threshold};
    if (collection_is_one_report(a) && collection_is_one_report(b))
        add_pair(pairing, a->reports->pdata[0], b->reports->pdata[0], query);
    else if (collection_is_one_report(a) || collection_is_one_report(b))
        pair_seeker(pairing, collection_is_one_report(a), query);
    else
        pair_sets(pairing, query);
    return pairing;
}

void pairing_free(Pairing *pairing) {
    g_ptr_array_unref(pairing->pairs);
    g_ptr_array_unref(pairing->only_a);
    g_ptr_array_unref(pairing->only_b);
    g_ptr_array_unref(pairing->candidates);
    g_free(pairing);
}

const Pair *pairing_single(const Pairing *pairing) {
    bool asked_about_one =
        collection_is_one_report(pairing->a) || collection_is_one_report(pairing->b);
    return asked_about_one && pairing->pairs->len == 1 ? pairing->pairs->pdata[0] : NULL;
}
