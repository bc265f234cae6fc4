// The gate of `list`: a budget for each variant's newest measurement.
#include "core/gate/acceptance.h"
#include "core/gate/check.h"
#include "core/gate/unread.h"
#include "core/job/newest.h"

Gate *gate_list(const GateRequest *request, const Collection *collection,
                const GPtrArray *reports) {
    g_auto(Ledger) ledger = ledger_new(request->rules);
    if (!reports->len)
        ledger_fail(&ledger, INFINITY, NULL, "nothing to judge: no job was found");
    FOR_EACH (const Problem, problem, collection->problems)
        if (problem->severity >= PROBLEM_BROKEN)
            check_unread(&ledger, problem);
    g_autoptr(GArray) newest = newest_measurements(collection, reports, OF_EACH_SERIES);
    FOR_EACH (const Measurement, measurement, newest) {
        guint first = ledger.entries->len;
        if (check_sound(&ledger, measurement, ""))
            check_budgets(&ledger, measurement);
        ledger_accept(&ledger, first, acceptance_of_job(measurement->report));
    }
    ledger_note_ignored(&ledger, collection->ignored);
    ledger_note_filtered(&ledger, request->filter, collection->reports->len - reports->len, "job");
    return ledger_close(&ledger);
}
