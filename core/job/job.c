#include "core/job/job.h"

#include "core/job/configuration.h"
#include "core/read/words.h"
#include "core/report/device.h"
#include "core/report/path_name.h"
#include "core/report/property.h"

// A printed result has no layers, but it counts them.
Key report_build(const Report *report) {
    if (report_rank(report, PROPERTY_NAME) > RANK_INFERRED)
        return 0;
    return report->details->graph || FORMATS[report->format].is_handmade
               ? report->details->graph
               : placement_total(report->placement);
}

bool report_needs_folder(const Report *report) {
    return !report->config.device || text_is_part(report->config.name);
}

// Only digests of the fields, inputs and layers go in, since there may be thousands of each.
const char *report_setup(const Report *report, bool with_name) {
    // A catalogue may list a device under two names, as two rows.
    Configuration config = report->config;
    if (!FORMATS[report->format].is_catalogue)
        config.device = device_name(config.device);
    g_autoptr(GString) key = g_string_sized_new(200);
    configuration_append_key(key, &config, with_name);
    g_string_append(g_string_append_c(key, '\n'), text_or(report->details->options, ""));

    Key shape = report_unexplained_fields(report) ^ report_build(report);
    FOR_EACH (const Input, input, report->details->inputs)
        shape = key_add_text(key_add_text(shape, input->dtype), input->shape);
    if (shape)
        g_string_append_printf(key, "\n%" G_GINT64_MODIFIER "x", shape);

    g_autofree char *folder =
        report_needs_folder(report) ? path_folder_pattern(report->inner_path) : NULL;
    if (folder)
        g_string_append(g_string_append_c(key, '\n'), folder);
    return g_intern_string(key->str);
}

void job_set_report(Job *job, Report *report) {
    g_clear_pointer(&job->report, report_unref);
    job->report = report;
    job->setup = report->is_archived && job->with_name ? report->setup
                                                       : report_setup(report, job->with_name);
    job->job_hash = report_job_hash(report);
    job->format = report->format;
    job->is_merged = report->details->parts != NULL;
}

Job *job_new(const Report *report, int added, bool with_name) {
    Job *job = g_new(Job, 1);
    *job = (Job){.with_name = with_name,
                 .added = added,
                 .removed = STILL_THERE,
                 .commit = NO_COMMIT,
                 .log = report->log,
                 .position = (int)report->position};
    job_set_report(job, report_ref(report));
    return job;
}

void job_free(Job *job) {
    report_unref(job->report);
    g_free(job);
}

GPtrArray *job_list_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)job_free);
}

static bool same_figure(double a, double b) {
    return a == b || (!known(a) && !known(b));
}

gboolean reports_same_job(gconstpointer left, gconstpointer right) {
    const Report *a = left, *b = right;
    if (a == b)
        return true;
    Quantity first = report_timing(a).time, second = report_timing(b).time;
    if (g_strcmp0(a->job_id, b->job_id) != 0 || a->status != b->status ||
        a->config.context_length != b->config.context_length ||
        !text_same(a->config.compute_unit, b->config.compute_unit))
        return false;
    if (a->config.device && b->config.device && !devices_same(a->config.device, b->config.device))
        return false;
    if (a->job_id)
        return known(first.value) == known(second.value) && !quantities_differ(first, second);
    return same_figure(first.value, second.value) &&
           a->completed_at.seconds == b->completed_at.seconds &&
           same_figure(a->details->stages[STAGE_FIRST_LOAD].time.value,
                       b->details->stages[STAGE_FIRST_LOAD].time.value) &&
           same_figure(a->inference.memory.high, b->inference.memory.high);
}

guint report_job_hash(gconstpointer data) {
    const Report *report = data;
    if (report->is_archived)
        return report->job_hash;
    if (report->job_id)
        return (guint)key_add_text(KEY_START, report->job_id);
    const double figures[] = {
        report_timing(report).time.value, (double)report->completed_at.seconds,
        report->details->stages[STAGE_FIRST_LOAD].time.value, report->inference.memory.high};
    Key key = KEY_START;
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        key = key_add_number(key, figures[i] > 0 ? figures[i] : 0);
    return (guint)key;
}

guint job_hash(gconstpointer job) {
    return ((const Job *)job)->job_hash;
}
