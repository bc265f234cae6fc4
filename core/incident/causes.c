// The causes of an incident: what most of its jobs share, checked against like jobs.
#include "core/incident/incident.h"

enum { MOST_SAMPLED = 200, LEAST_CONTROLS = 3 };

// One kind of cause or, for versions, one tool moving to one version.
typedef struct {
    const Cause *example;
    bool varies; // its jobs word it in different ways
    guint jobs;
    guint with[2], without[2]; // like jobs that did not change, and that did
} Trait;

static const char ARROW[] = " → ";

// A version's message reads "TOOL OLD → NEW". This is the length of its TOOL.
static size_t tool_length(const char *message) {
    const char *arrow = text_or(strstr(message, ARROW), message);
    const char *space = g_strrstr_len(message, arrow - message, " ");
    return space ? (size_t)(space - message) : 0;
}

static bool same_trait(const Cause *a, const Cause *b) {
    return a->kind == b->kind &&
           (a->kind != CAUSE_VERSION ||
            (strncmp(a->message, b->message, tool_length(a->message) + 1) == 0 &&
             g_strcmp0(strstr(a->message, ARROW), strstr(b->message, ARROW)) == 0));
}

static const Cause *find_trait(const GArray *causes, const Cause *wanted) {
    FOR_EACH (const Cause, cause, causes)
        if (same_trait(cause, wanted))
            return cause;
    return NULL;
}

static GPtrArray *sample(const GPtrArray *cases) {
    GPtrArray *some = g_ptr_array_new();
    guint count = MIN(cases->len, MOST_SAMPLED);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(some, cases->pdata[(size_t)i * cases->len / count]);
    return some;
}

static GArray *find_traits(const GPtrArray *jobs) {
    GArray *traits = ARRAY_OF(Trait);
    FOR_EACH_PTR (Case, job, jobs)
        FOR_EACH (const Cause, cause, case_causes(job)) {
            if (find_trait(job->causes, cause) != cause)
                continue;
            Trait *found = NULL;
            FOR_EACH (Trait, trait, traits)
                found = same_trait(trait->example, cause) ? trait : found;
            if (!found) {
                ARRAY_ADD(traits, Trait, cause);
                found = ARRAY_LAST(traits, Trait);
            }
            found->jobs++;
            found->varies |= !g_str_equal(found->example->message, cause->message);
        }
    return traits;
}

// Jobs of the runtimes that the incident has, since each has tools of its own. If only the
// incident's own jobs have those, all jobs. Those of any incident have a cause of their own.
static GPtrArray *find_like_jobs(const Incident *incident) {
    g_autoptr(GHashTable) runtimes = g_hash_table_new(NULL, NULL);
    FOR_EACH_PTR (const Case, job, incident->jobs)
        g_hash_table_add(runtimes, GUINT_TO_POINTER(job->facets.of[FACET_RUNTIME]));
    g_autoptr(GPtrArray) like = g_ptr_array_new();
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    FOR_EACH_PTR (const GArray, cases, incident->peers)
        FOR_EACH (Case, job, cases) {
            if (job->is_explained)
                continue;
            g_ptr_array_add(all, job);
            if (g_hash_table_contains(runtimes, GUINT_TO_POINTER(job->facets.of[FACET_RUNTIME])))
                g_ptr_array_add(like, job);
        }
    return sample(like->len >= LEAST_CONTROLS ? like : all);
}

static void count_like_jobs(const Incident *incident, GArray *traits, guint sampled) {
    g_autoptr(GPtrArray) like = find_like_jobs(incident);
    double effect = incident_effect(incident);
    FOR_EACH (Trait, trait, traits)
        for (guint i = 0; trait->jobs * 2 > sampled && i < like->len; i++) {
            Case *job = like->pdata[i];
            bool has_it = find_trait(case_causes(job), trait->example) != NULL;
            (has_it ? trait->with : trait->without)[job->change / effect >= 0.5]++;
        }
}

// It holds if like jobs seldom have it without changing, and seldom change without it.
static bool holds(const Trait *trait) {
    guint with = trait->with[0] + trait->with[1], without = trait->without[0] + trait->without[1];
    bool is_needless = trait->with[0] > trait->with[1] && with * 5 > with + without;
    bool is_checked = without >= LEAST_CONTROLS && trait->without[1] * 3 <= without;
    return !is_needless && (is_checked || !cause_is_context(trait->example->kind));
}

static char *describe(const Trait *trait) {
    const char *message = trait->example->message;
    GString *text = g_string_new(message);
    if (trait->varies && trait->example->kind == CAUSE_VERSION)
        g_string_printf(text, "%.*s%s", (int)tool_length(message), message,
                        text_or(strstr(message, ARROW), ""));
    else if (trait->varies)
        g_string_append(text, ", and the like");
    guint without = trait->without[0] + trait->without[1];
    if (without >= LEAST_CONTROLS)
        g_string_append_printf(text, "; of %u like jobs without it, %s changed", without,
                               trait->without[1] ? label_printf("only %u", trait->without[1]).text
                                                 : "none");
    return g_string_free(text, FALSE);
}

static gint most_telling_first(gconstpointer left, gconstpointer right) {
    return (int)((const Cause *)left)->kind - (int)((const Cause *)right)->kind;
}

const GArray *incident_causes(const Incident *incident) {
    if (incident->causes)
        return incident->causes;
    GArray *causes = ((Incident *)incident)->causes = cause_list_new();
    if (incident->is_rest)
        return causes;
    g_autoptr(GPtrArray) jobs = sample(incident->jobs);
    g_autoptr(GArray) traits = find_traits(jobs);
    if (traits->len)
        count_like_jobs(incident, traits, jobs->len);
    FOR_EACH (const Trait, trait, traits)
        if (trait->jobs * 2 > jobs->len && holds(trait))
            ARRAY_ADD(causes, Cause, trait->example->kind, describe(trait));
    g_array_sort(causes, most_telling_first);
    return causes;
}
