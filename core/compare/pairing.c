#include "core/compare/pairing.h"

typedef enum {
    BY_PLACE = 1 << 0,
    BY_JOB = 1 << 1,
    BY_OPTIONS = 1 << 2,
    NO_IDENTITY = 1 << 3,
    ANY_NAME = 1 << 4, // only between two files, whose folders need not be named for the model
    IF_ALONE = 1 << 5,
} Ties;

// Each pass pairs what the passes before it left.
static const struct {
    MatchRule rule;
    unsigned ties;
} PASSES[] = {
    {MATCH_EXACT, BY_PLACE | BY_JOB},
    {MATCH_EXACT, BY_PLACE | BY_OPTIONS},
    {MATCH_EXACT, BY_PLACE},
    {MATCH_EXACT, BY_JOB},
    {MATCH_EXACT, BY_OPTIONS},
    {MATCH_EXACT, 0},
    {MATCH_EXACT, NO_IDENTITY | BY_JOB},
    {MATCH_RENAMED, 0},
    {MATCH_QNN_AS_DLC, 0},
    {MATCH_QNN_AS_BINARY, 0},
    {MATCH_EXACT, ANY_NAME},
    {MATCH_QNN_AS_DLC, ANY_NAME},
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
    return ties & BY_OPTIONS ? key_add_text(key, report->options) : key;
}

static Key *pass_keys(const GPtrArray *reports, const guint *partners, size_t pass) {
    Key *keys = g_new0(Key, reports->len + 1);
    for (guint i = 0; i < reports->len; i++)
        if (partners[i] == NO_INDEX)
            keys[i] = pass_key(reports->pdata[i], PASSES[pass].rule, PASSES[pass].ties);
    return keys;
}

static guint *no_partners(const GPtrArray *reports) {
    guint *partners = g_new(guint, reports->len + 1);
    memset(partners, 0xFF, reports->len * sizeof *partners);
    return partners;
}

static void add_pair(Pairing *pairing, const Report *a, const Report *b, const Query *query) {
    if (query_accepts(query, a) || query_accepts(query, b))
        g_ptr_array_add(pairing->pairs, pair_new(a, b, pairing->threshold));
}

static void pair_sets(Pairing *pairing, const Query *query) {
    const GPtrArray *a = pairing->a->reports, *b = pairing->b->reports;
    g_autofree guint *a_partners = no_partners(a);
    g_autofree guint *b_partners = no_partners(b);
    for (size_t pass = 0; pass < G_N_ELEMENTS(PASSES); pass++) {
        if (PASSES[pass].ties & ANY_NAME && (pairing->a->is_set || pairing->b->is_set))
            continue;
        g_autofree Key *a_keys = pass_keys(a, a_partners, pass);
        g_autofree Key *b_keys = pass_keys(b, b_partners, pass);
        g_autofree guint *matches = keys_match(a_keys, a->len, b_keys, b->len);
        for (guint i = 0; i < a->len; i++)
            if (matches[i] != NO_INDEX) {
                a_partners[i] = matches[i];
                b_partners[matches[i]] = i;
            }
    }
    for (guint i = 0; i < a->len; i++)
        if (a_partners[i] != NO_INDEX)
            add_pair(pairing, a->pdata[i], b->pdata[a_partners[i]], query);
        else if (query_accepts(query, a->pdata[i]))
            g_ptr_array_add(pairing->only_a, a->pdata[i]);
    for (guint j = 0; j < b->len; j++)
        if (b_partners[j] == NO_INDEX && query_accepts(query, b->pdata[j]))
            g_ptr_array_add(pairing->only_b, b->pdata[j]);
}

static char *full_name(const Identity *id) {
    g_autofree char *joined =
        g_strconcat(text_or(id->name, ""), text_or(id->component, ""), id->precision, NULL);
    return text_squash(joined);
}

// A job named "trocr_decoder" holds both the model "trocr" and its component "TrOCRDecoder".
// Returns how much of `whole` the part accounts for.
static double share_of_name(const char *whole, const char *part) {
    g_autofree char *squashed = text_squash(text_or(part, ""));
    return *squashed && strstr(whole, squashed) ? (double)strlen(squashed) / (double)strlen(whole)
                                                : 0;
}

// A longer part wins a tie: "w8a16_mixed" over "w8a16".
static double point_for_part(const char *whole, const char *part) {
    double share = share_of_name(whole, part);
    return (share > 0) + share * 0.01;
}

// One point for each field in common; fractions settle only what would otherwise tie.
static double likeness(const Report *seeker, const char *seeker_name, const Report *other,
                       bool name_needed) {
    g_autofree char *other_name = full_name(&other->id);
    double name =
        MAX(share_of_name(seeker_name, other->id.name), share_of_name(other_name, seeker->id.name));
    bool same_job = seeker->job_id && report_job_key(seeker) == report_job_key(other);
    if (name_needed && name == 0 && !same_job && seeker->id.name && !seeker->id.name_from_path)
        return 0;
    double score = same_job * 10 + (name > 0) + text_same(seeker->id.name, other->id.name) * 0.1 +
                   share_of_name(seeker_name, other->id.name) * 0.1;
    score += other->id.only_component ? 0 : point_for_part(seeker_name, other->id.component);
    score += point_for_part(seeker_name, other->id.precision);
    score += seeker->id.device && text_same(seeker->id.device, other->id.device);
    score += seeker->id.runtime && runtimes_agree(seeker, other);
    return score;
}

static void pair_seeker(Pairing *pairing, bool seeker_is_a, const Query *query) {
    const Collection *many = seeker_is_a ? pairing->b : pairing->a;
    Report *seeker = (seeker_is_a ? pairing->a : pairing->b)->reports->pdata[0];
    GPtrArray *rest = seeker_is_a ? pairing->only_b : pairing->only_a;
    g_autofree char *seeker_name = full_name(&seeker->id);
    double best = 0;
    pairing->seeker = seeker;
    FOR_EACH_PTR (Report, other, many->reports) {
        if (!query_accepts(query, other))
            continue;
        g_ptr_array_add(rest, other);
        double score = likeness(seeker, seeker_name, other, many->is_set);
        if (score > best)
            g_ptr_array_set_size(pairing->candidates, 0);
        best = MAX(best, score);
        if (score == best && (score > 0 || !many->is_set))
            g_ptr_array_add(pairing->candidates, other);
    }
    if (pairing->candidates->len != 1) {
        g_ptr_array_add(seeker_is_a ? pairing->only_a : pairing->only_b, seeker);
        return;
    }
    Report *found = g_ptr_array_remove_index(pairing->candidates, 0);
    g_ptr_array_remove(rest, found);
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
                         threshold};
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
