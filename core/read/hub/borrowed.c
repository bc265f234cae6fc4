#include "core/read/hub/borrowed.h"

// From similar_devices.yaml in Qualcomm's ai-hub-models.
static bool may_borrow(const Report *report) {
    static const char *const DEVICES[] = {"Dragonwing IQ-8275 EVK",
                                          "Dragonwing IQ-X5121",
                                          "Dragonwing IQ-X7181",
                                          "Dragonwing Q-7790",
                                          "Dragonwing Q-8750",
                                          "SA8255P ADP",
                                          "SA8650P ADP",
                                          "Snapdragon XR2 Gen 2"};
    return name_index(DEVICES, G_N_ELEMENTS(DEVICES), report->config.device) <
           G_N_ELEMENTS(DEVICES);
}

// A job that no other device lists is the device's own: some of them were on AI Hub once.
void reports_mark_borrowed(const GPtrArray *reports) {
    g_autoptr(GPtrArray) borrowers = g_ptr_array_new();
    g_autoptr(GHashTable) lenders = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_PTR (Report, report, reports) {
        if (!report->job_id || !job_id_at(report->job_id))
            continue;
        if (may_borrow(report))
            g_ptr_array_add(borrowers, report);
        else
            g_hash_table_insert(lenders, (char *)report->job_id, report);
    }
    FOR_EACH_PTR (Report, report, borrowers) {
        const Report *lender = g_hash_table_lookup(lenders, report->job_id);
        if (lender)
            report->measured_on = report_borrow(report, lender, lender->config.device);
    }
}
