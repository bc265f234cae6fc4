#include "core/read/hub/borrowed.h"
#include "core/base/groups.h"
#include "core/report/device.h"

// A job that no other device lists is the device's own: some of them were on AI Hub once.
void reports_mark_borrowed(const GPtrArray *reports) {
    g_autoptr(Groups) borrowers = groups_new();
    g_autoptr(GPtrArray) lenders = g_ptr_array_sized_new(reports->len);
    const char *device = NULL;
    bool may_borrow = false;
    FOR_EACH_PTR (Report, report, reports) {
        if (g_strcmp0(device, report->config.device) != 0)
            may_borrow = device_may_borrow(device = report->config.device);
        if (report->job_id && may_borrow && job_id_at(report->job_id))
            groups_add(borrowers, report->job_id, report);
        else if (report->job_id)
            g_ptr_array_add(lenders, report);
    }
    FOR_EACH_PTR (const Report, lender, lenders) {
        const GPtrArray *copies = groups_get(borrowers, lender->job_id);
        for (guint i = 0; copies && i < copies->len; i++) {
            Report *copy = copies->pdata[i];
            copy->measured_on = report_borrow(copy, lender, lender->config.device);
        }
    }
}
