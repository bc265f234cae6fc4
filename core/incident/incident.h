// Incidents: the few things that explain the many changes of a set diff or a history.
#pragma once

#include "core/compare/comparison.h"
#include "core/history/series.h"
#include "core/incident/case.h"
#include "core/incident/interval.h"

// Worst first.
typedef enum {
    INCIDENT_FAILED,
    INCIDENT_SLOWER,
    INCIDENT_LESS_ACCURATE,
    INCIDENT_MISSING,
    INCIDENT_SPIKE,
    INCIDENT_FASTER,
    INCIDENT_NEW,
    INCIDENT_KIND_COUNT
} IncidentKind;

extern const char *const INCIDENT_NAMES[INCIDENT_KIND_COUNT];

typedef struct {
    IncidentKind kind;
    Facets facets;
    char *scope[FACET_COUNT]; // NULL where it is not needed
    GPtrArray *jobs;          // the Cases that changed
    guint of;                 // how many jobs the scope has
    double ratio;             // with the other incidents divided out; NaN unless it is of times
    double loss;              // the share of accuracy that was lost; NaN for other kinds
    const Revision *revision; // in a history, where it first showed
    guint revisions;          // at how many it did
    guint opposite;           // where only some jobs changed, how many went as far the other way
    bool is_rest;             // the scattered jobs that no incident explains
    GPtrArray *peers;         // the lists of Cases among which it was found
    GArray *causes;           // see incident_causes
} Incident;

typedef struct {
    GPtrArray *all;      // Incident, worst first, with the rest of each kind after that kind
    GPtrArray *sets;     // lists of Case
    GPtrArray *searches; // those that incidents_finish is yet to make
    GHashTable *numbers;
    guint jobs; // how many were looked at
    double threshold;
    Commits *commits;
    const Comparison *comparison; // of a diff
    GArray *changes;              // a Change for each of its incidents, once suspects are asked for
} Incidents;

// These borrow what they are given. Jobs that are listed under several devices count once.
Incidents *incidents_of_diff(const Comparison *comparison, const Query *query);
Incidents *incidents_of_history(const History *history, const GPtrArray *selection);
void incidents_free(Incidents *incidents);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Incidents, incidents_free)

// Whether they tell more than the plain list of the jobs does.
bool incidents_are_telling(const Incidents *incidents);
// How many distinct slower jobs incidents explain or, with `with_rest`, there are.
guint incidents_count_slower(const Incidents *incidents, bool with_rest);

// The Causes that most of its jobs have and like jobs that did not change lack. Made when first
// asked for.
const GArray *incident_causes(const Incident *incident);
// One of its jobs if all are of one model, else NULL.
const Report *incident_model(const Incident *incident);
// An array of Suspect.
GArray *incident_suspects(const Incidents *incidents, const Incident *incident);
// Finds the causes of some incidents while it reads their suspects, so that both are at hand.
void incidents_prepare(const Incidents *incidents, const GPtrArray *some);
bool incident_is_of_times(const Incident *incident);
// Its size, as a Case's change.
double incident_effect(const Incident *incident);
// The job that changed most.
const Case *incident_worst_job(const Incident *incident);
// Most of its jobs have no later job to confirm the change.
bool incident_is_unconfirmed(const Incident *incident);

// For the two makers:
Incidents *incidents_new(double threshold, const char *repository);
// Takes a list of Cases, and returns it.
GArray *incidents_add_set(Incidents *incidents, GArray *cases);
void incidents_plan_search(Incidents *incidents, GArray *cases, IncidentKind kind,
                           const Revision *revision);
// Makes the searches side by side, and takes their groups in the order of the plan.
Incidents *incidents_finish(Incidents *incidents);
