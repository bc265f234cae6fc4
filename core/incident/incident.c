#include "core/incident/incident.h"

#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "core/compare/loss.h"
#include "core/incident/search.h"

const char *const INCIDENT_NAMES[] = {"failed", "slower", "less_accurate", "missing", "spike",
                                      "faster", "new"};

typedef struct {
    GArray *cases;
    IncidentKind kind;
    const Revision *revision;
    GArray *groups; // once it is made
} PlannedSearch;

static bool is_yes_no(IncidentKind kind) {
    return kind == INCIDENT_FAILED || kind == INCIDENT_MISSING || kind == INCIDENT_NEW;
}

bool incident_is_of_times(const Incident *incident) {
    return !is_yes_no(incident->kind) && incident->kind != INCIDENT_LESS_ACCURATE;
}

static void incident_free(gpointer data) {
    Incident *incident = data;
    for (Facet facet = 0; facet < FACET_COUNT; facet++)
        g_free(incident->scope[facet]);
    g_ptr_array_unref(incident->jobs);
    g_ptr_array_unref(incident->peers);
    g_clear_pointer(&incident->causes, g_array_unref);
    g_free(incident);
}

Incidents *incidents_new(double threshold, const char *repository) {
    Incidents *incidents = g_new(Incidents, 1);
    *incidents = (Incidents){g_ptr_array_new_with_free_func(incident_free),
                             g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                             g_ptr_array_new_with_free_func(g_free),
                             key_map_new(NULL),
                             0,
                             threshold,
                             commits_new(repository)};
    return incidents;
}

void incidents_free(Incidents *incidents) {
    g_ptr_array_unref(incidents->all);
    g_ptr_array_unref(incidents->sets);
    g_ptr_array_unref(incidents->searches);
    g_hash_table_unref(incidents->numbers);
    commits_free(incidents->commits);
    g_clear_pointer(&incidents->changes, g_array_unref);
    g_free(incidents);
}

GArray *incidents_add_set(Incidents *incidents, GArray *cases) {
    g_ptr_array_add(incidents->sets, cases);
    return cases;
}

// Runtimes take a version at different commits, and that is still one incident. So is the rest.
static Incident *find_earlier(const Incidents *incidents, IncidentKind kind, const Group *group) {
    if (!group->is_rest && !group->scope.of[FACET_VERSION])
        return NULL;
    FOR_EACH_PTR (Incident, incident, incidents->all)
        if (incident->kind == kind && incident->is_rest == group->is_rest &&
            memcmp(&incident->facets, &group->scope, sizeof group->scope) == 0)
            return incident;
    return NULL;
}

static void add_group(Incidents *incidents, GArray *cases, IncidentKind kind,
                      const Revision *revision, const Group *group) {
    Incident *incident = find_earlier(incidents, kind, group);
    if (!incident) {
        incident = g_new(Incident, 1);
        *incident = (Incident){kind,
                               group->scope,
                               .jobs = g_ptr_array_new(),
                               .ratio = 1,
                               .revision = revision,
                               .is_rest = group->is_rest,
                               .peers = g_ptr_array_new()};
        const Case *example = &g_array_index(cases, Case, g_array_index(group->moved, guint, 0));
        for (Facet facet = 0; facet < FACET_COUNT; facet++)
            incident->scope[facet] =
                group->scope.of[facet] ? case_facet_text(example, facet) : NULL;
        g_ptr_array_add(incidents->all, incident);
    }
    double share = (double)group->moved->len / (incident->jobs->len + group->moved->len);
    double effect = kind == INCIDENT_FASTER ? -group->effect : group->effect;
    incident->loss = kind == INCIDENT_LESS_ACCURATE && !group->is_rest
                         ? incident->loss * (1 - share) + effect * share
                         : (double)NAN;
    incident->ratio = !incident_is_of_times(incident) || group->is_rest
                          ? (double)NAN
                          : exp(log(incident->ratio) * (1 - share) + effect * share);
    incident->of += group->of;
    incident->opposite += group->falls;
    incident->revisions++;
    g_ptr_array_add(incident->peers, cases);
    FOR_EACH (const guint, index, group->moved) {
        Case *job = &g_array_index(cases, Case, *index);
        job->is_explained |= !group->is_rest;
        g_ptr_array_add(incident->jobs, job);
    }
}

void incidents_plan_search(Incidents *incidents, GArray *cases, IncidentKind kind,
                           const Revision *revision) {
    PlannedSearch search = {cases, kind, revision};
    g_ptr_array_add(incidents->searches, g_memdup2(&search, sizeof search));
}

static void make_search(gpointer item, gpointer data) {
    PlannedSearch *search = item;
    const Incidents *incidents = data;
    IncidentKind kind = search->kind;
    double least = is_yes_no(kind) ? 1
                   : kind == INCIDENT_LESS_ACCURATE
                       ? nextafter(LEAST_LOSS, 1)
                       : MAX(log1p(incidents->threshold) - 1e-12, 1e-6);
    search->groups =
        groups_search((Question){search->cases, least, kind == INCIDENT_FASTER ? -1 : 1,
                                 is_yes_no(kind), kind == INCIDENT_FAILED});
}

double incident_effect(const Incident *incident) {
    return known(incident->ratio)  ? log(incident->ratio)
           : known(incident->loss) ? incident->loss
                                   : 1;
}

// Size counts for more than number: a model that is 8× slower comes before a runtime at 1.1×.
static double weight(const Incident *incident) {
    return sqrt(incident->jobs->len) * fabs(incident_effect(incident));
}

static gint worst_first(gconstpointer left, gconstpointer right) {
    const Incident *a = *(Incident *const *)left, *b = *(Incident *const *)right;
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    return a->is_rest != b->is_rest ? a->is_rest - b->is_rest
                                    : compare_doubles(weight(b), weight(a));
}

Incidents *incidents_finish(Incidents *incidents) {
    guint cases = 0;
    FOR_EACH_PTR (const PlannedSearch, search, incidents->searches)
        cases += search->cases->len;
    parallel_for_each(incidents->searches, share_by_jobs(incidents->searches, cases), make_search,
                      incidents);
    FOR_EACH_PTR (const PlannedSearch, search, incidents->searches) {
        g_autoptr(GArray) groups = search->groups;
        FOR_EACH (const Group, group, groups)
            if (group->moved->len)
                add_group(incidents, search->cases, search->kind, search->revision, group);
    }
    g_ptr_array_set_size(incidents->searches, 0);
    g_ptr_array_sort(incidents->all, worst_first);
    return incidents;
}

bool incidents_are_telling(const Incidents *incidents) {
    enum { LEAST_JOBS = 20 };
    FOR_EACH_PTR (const Incident, incident, incidents->all)
        if (incidents->jobs >= LEAST_JOBS && !incident->is_rest && incident->jobs->len > 1)
            return true;
    return false;
}

guint incidents_count_slower(const Incidents *incidents, bool with_rest) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    FOR_EACH_PTR (const Incident, incident, incidents->all)
        if (incident->kind == INCIDENT_SLOWER && (with_rest || !incident->is_rest))
            FOR_EACH_PTR (const Case, job, incident->jobs)
                g_hash_table_add(seen, (gpointer)job->item);
    return g_hash_table_size(seen);
}

const Case *incident_worst_job(const Incident *incident) {
    const Case *worst = incident->jobs->pdata[0];
    FOR_EACH_PTR (const Case, job, incident->jobs)
        worst = fabs(job->change) > fabs(worst->change) ? job : worst;
    return worst;
}

bool incident_is_unconfirmed(const Incident *incident) {
    guint unconfirmed = 0;
    FOR_EACH_PTR (const Case, job, incident->jobs)
        unconfirmed += job->unconfirmed;
    return unconfirmed * 2 > incident->jobs->len;
}

// What changed for all of its jobs came after the newest of the jobs before.
static const char *last_good_commit(const Incident *incident) {
    const Revision *newest = NULL;
    FOR_EACH_PTR (const Case, job, incident->jobs)
        if (job->from && job->from->order < incident->revision->order &&
            (!newest || job->from->order > newest->order))
            newest = job->from;
    return newest ? newest->id : NULL;
}

const Report *incident_model(const Incident *incident) {
    const Case *first = incident->jobs->pdata[0];
    FOR_EACH_PTR (const Case, job, incident->jobs)
        if (job->facets.of[FACET_NAME] != first->facets.of[FACET_NAME])
            return NULL;
    return first->after;
}

static GArray *find_changes(const Incidents *incidents) {
    GArray *changes = change_list_new();
    FOR_EACH_PTR (const Incident, incident, incidents->all) {
        Change *change = change_list_add(changes);
        for (guint i = 0; !incident->is_rest && i < incident->jobs->len; i++) {
            const Case *job = incident->jobs->pdata[i];
            if (incident->kind != INCIDENT_NEW)
                g_ptr_array_add(change->before, (gpointer)job->before);
            if (incident->kind != INCIDENT_MISSING)
                g_ptr_array_add(change->after, (gpointer)job->after);
        }
    }
    intervals_find(incidents->comparison, changes);
    return changes;
}

static Interval find_interval(const Incidents *incidents, const Incident *incident) {
    if (incident->is_rest)
        return (Interval){0};
    if (!incidents->comparison)
        return (Interval){last_good_commit(incident), incident->revision->id};
    if (!incidents->changes)
        ((Incidents *)incidents)->changes = find_changes(incidents);
    guint index = 0;
    g_ptr_array_find(incidents->all, incident, &index);
    return g_array_index(incidents->changes, Change, index).interval;
}

GArray *incident_suspects(const Incidents *incidents, const Incident *incident) {
    return suspects_find(incidents->commits, find_interval(incidents, incident),
                         incident_model(incident));
}

static gpointer find_causes(gpointer some) {
    FOR_EACH_PTR (const Incident, incident, (const GPtrArray *)some)
        incident_causes(incident);
    return NULL;
}

void incidents_prepare(const Incidents *incidents, const GPtrArray *some) {
    GThread *helper =
        some->len > 1 ? g_thread_try_new(NULL, find_causes, (gpointer)some, NULL) : NULL;
    FOR_EACH_PTR (const Incident, incident, some)
        if (incident_model(incident))
            commits_read(incidents->commits, find_interval(incidents, incident));
    if (helper)
        g_thread_join(helper);
}
