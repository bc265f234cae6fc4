// The cases of a set diff.
#include "core/compare/loss.h"
#include "core/incident/incident.h"

// Without `causes`, they are found with no regard to the time.
static void add_pair(Incidents *incidents, GArray *cases, const PairRow *row, double change,
                     GArray *causes) {
    const Pair *pair = row->pair;
    Facets facets = facets_of(incidents->numbers, &pair->b->config);
    facets.of[FACET_VERSION] =
        facet_of_version(incidents->numbers, pair->a->versions, pair->b->versions);
    ARRAY_ADD(cases, Case, pair->a, pair->b, row, .causes = causes ? g_array_ref(causes) : NULL,
              .facets = facets, .change = change);
}

// Rounded figures can have a large ratio and still be the same.
static double change_of(const Pair *pair) {
    return pair->judgement.verdict == VERDICT_SAME ? 0 : log(pair->judgement.ratio);
}

static void search_pairs(Incidents *incidents, const GPtrArray *rows) {
    GArray *timed = incidents_add_set(incidents, case_list_new(rows->len)),
           *run = incidents_add_set(incidents, case_list_new(0));
    bool any_failed = false;
    FOR_EACH_PTR (const PairRow, row, rows)
        any_failed |= row->pair->judgement.verdict == VERDICT_FAILED;
    FOR_EACH_PTR (const PairRow, row, rows) {
        const Pair *pair = row->pair;
        bool failed = pair->judgement.verdict == VERDICT_FAILED;
        // A job that was not run again says nothing about its model or device.
        if (known(pair->judgement.ratio) && (pair->is_rerun || change_of(pair) != 0))
            add_pair(incidents, timed, row, change_of(pair), pair->causes);
        if (any_failed && (pair->is_rerun || failed))
            add_pair(incidents, run, row, failed, pair->causes);
    }
    incidents_plan_search(incidents, run, INCIDENT_FAILED, NULL);
    incidents_plan_search(incidents, timed, INCIDENT_SLOWER, NULL);
    incidents_plan_search(incidents, timed, INCIDENT_FASTER, NULL);
}

static void search_accuracy(Incidents *incidents, const GPtrArray *rows) {
    GArray *cases = incidents_add_set(incidents, case_list_new(0));
    FOR_EACH_PTR (const PairRow, row, rows) {
        double loss = loss_between(row->pair->a, row->pair->b).share;
        if (known(loss) && (row->pair->is_rerun || loss != 0))
            add_pair(incidents, cases, row, change_of_loss(loss), NULL);
    }
    incidents_plan_search(incidents, cases, INCIDENT_LESS_ACCURATE, NULL);
}

static void add_job(Incidents *incidents, GArray *cases, const Report *report, gconstpointer item,
                    bool changed) {
    ARRAY_ADD(cases, Case, report, report, item,
              .facets = facets_of(incidents->numbers, &report->config), .change = changed);
}

static void search_lone(Incidents *incidents, const GPtrArray *rows, const GArray *lone,
                        IncidentKind kind, const Query *query) {
    GArray *cases = incidents_add_set(incidents, case_list_new(0));
    g_autoptr(GHashTable) seen = key_map_new(NULL);
    FOR_EACH (const LoneRow, row, lone)
        FOR_EACH_PTR (const Report, report, row->reports)
            if (query_accepts(query, report) &&
                (!report_copy_key(report) || key_map_count(seen, report_copy_key(report)) == 1))
                add_job(incidents, cases, report, report, true);
    incidents->jobs += cases->len;
    if (!cases->len)
        return;
    FOR_EACH_PTR (const PairRow, row, rows)
        add_job(incidents, cases, row->pair->b, row, false);
    incidents_plan_search(incidents, cases, kind, NULL);
}

Incidents *incidents_of_diff(const Comparison *comparison, const Query *query) {
    Incidents *incidents = incidents_new(comparison->pairing->threshold, ".");
    incidents->comparison = comparison;
    if (comparison->pairing->seeker)
        return incidents;
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    FOR_EACH (PairRow, row, comparison->overview->rows)
        if (query_matches(query, row->search))
            g_ptr_array_add(rows, row);
    incidents->jobs = rows->len;
    search_pairs(incidents, rows);
    search_accuracy(incidents, rows);
    search_lone(incidents, rows, comparison->overview->missing, INCIDENT_MISSING, query);
    search_lone(incidents, rows, comparison->overview->added, INCIDENT_NEW, query);
    return incidents_finish(incidents);
}
