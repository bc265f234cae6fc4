#include "core/read/hub/borrowed.h"
#include "core/report/device.h"

// What a copy shares with its original: the job's id or, as a language model's rows have none, a
// rate that is too long to agree by chance. Returns 0 for a row with neither.
static Key copy_key(const Report *report) {
    if (report->job_id && job_id_at(report->job_id))
        return key_add_text(KEY_START, report->job_id);
    const double *rate = &report->tokens_per_second;
    bool has_many_digits = known(*rate) && *rate != round(*rate * 100) / 100;
    return has_many_digits ? key_add_bytes(KEY_START, rate, sizeof *rate) : 0;
}

// A job that no other device lists is the device's own: some of them were on AI Hub once.
void reports_mark_borrowed(const GPtrArray *reports) {
    g_autoptr(GHashTable) borrowers = key_lists_new();
    g_autoptr(GPtrArray) lenders = g_ptr_array_sized_new(reports->len);
    const char *device = NULL;
    bool may_borrow = false;
    FOR_EACH_PTR (Report, report, reports) {
        if (g_strcmp0(device, report->config.device) != 0)
            may_borrow = device_may_borrow(device = report->config.device);
        if (!may_borrow)
            g_ptr_array_add(lenders, report);
        else if (copy_key(report))
            key_lists_add(borrowers, copy_key(report), report);
    }
    if (!g_hash_table_size(borrowers))
        return;
    FOR_EACH_PTR (const Report, lender, lenders) {
        const GPtrArray *copies = key_map_get(borrowers, copy_key(lender));
        for (guint i = 0; copies && i < copies->len; i++) {
            Report *copy = copies->pdata[i];
            copy->measured_on = report_borrow(copy, lender, lender->config.device);
        }
    }
}
