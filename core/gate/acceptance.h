// The changes that [accept] in the settings lets pass a gate. Each function gives the reason that
// the settings state, or NULL if the change is not accepted.
#pragma once

#include "core/gate/gate.h"
#include "core/incident/suspect.h"
#include "core/settings/settings.h"

bool acceptance_check_setting(const Setting *setting, GError **error);

const char *acceptance_at(const char *address);
// By its id or, without one, by its address. A total is accepted with any of its parts.
const char *acceptance_of_job(const Report *job);

// Looks into git for accepted commits, when first asked.
typedef struct {
    const GateRequest *request;
    double threshold;
    Commits *commits;
    GHashTable *histories; // an interval's Key → its History
} Acceptor;

Acceptor acceptor_new(const GateRequest *request, const char *repository, double threshold);
void acceptor_clear(Acceptor *acceptor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Acceptor, acceptor_clear)

// As a job, by the commit that added it, or by one since `before` that changed its model. `before`
// may be NULL.
const char *acceptance_of_point(Acceptor *acceptor, const Point *before, const Point *point);
// `before` may be NULL.
const char *acceptance_of_change(Acceptor *acceptor, Interval interval, const Measurement *before,
                                 const Report *after);
