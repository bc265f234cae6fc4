// The runtime log: what the device wrote while it ran a job's tasks.
#include "core/read/hub/hub.h"
#include "core/read/hub/log_line.h"
#include "core/read/hub/log_refusals.h"
#include "core/read/hub/log_setup.h"

static const char TASK_MARK[] = "-=- Tungsten running task: ";

typedef struct {
    Report *report;
    LogRefusals refusals;
    GHashTable *messages; // a text → its place in the report, from 1
    guint kinds[2];       // different warnings, and different errors
    guint left_out;       // messages past the limit
    const char *failure;  // that no later stage has made good
    bool is_at_rest;      // its last task has ended
} LoggedJob;

typedef struct {
    Reading *reading;
    LoggedJob job;
    guint line;
    // The runner writes these before the first line that names the job.
    const char *chip, *task;
    bool task_is_new;
} Log;

static bool is_timed(const Report *report) {
    return known(report->inference.time.value);
}

static void open_job(Log *log) {
    Report *report = reading_add(log->reading, FORMAT_LOG, log->line);
    report->has_log = true;
    log->job =
        (LoggedJob){report, log_refusals_start(report), g_hash_table_new(g_str_hash, g_str_equal)};
}

// A job that timed its runs may yet have failed, so only one that has ended keeps its time.
static void settle_status(const LoggedJob *job) {
    Report *report = job->report;
    if (!is_timed(report) && job->failure) {
        report->status = STATUS_FAILED;
        report->failure = report_keep(report, job->failure);
    } else if (!is_timed(report)) {
        report_warn(report, WARNING_INCOMPLETE, "the log ends before the job's runs do");
    } else if (job->is_at_rest && !job->failure) {
        report->status = STATUS_PASSED;
    } else {
        report_warn(report, WARNING_INCOMPLETE, "its time, %s, is left out, since the log %s",
                    format_timing(report_timing(report)).text,
                    job->failure ? "ends in a failure" : "ends before the job does");
        report->inference = NO_STAGE;
    }
}

static void close_job(LoggedJob *job) {
    settle_status(job);
    log_refusals_end_attempt(&job->refusals, job->report->status == STATUS_UNKNOWN);
    if (job->left_out)
        REPORT_ADD(job->report->details->messages, LogMessage,
                   "Further messages, which are left out", job->left_out);
    log_refusals_clear(&job->refusals);
    g_hash_table_unref(job->messages);
}

// Logs may be joined in one file.
static void follow_job(Log *log, const LogLine *line) {
    if (log->job.report->job_id && !g_str_equal(log->job.report->job_id, line->job_id.text)) {
        close_job(&log->job);
        open_job(log);
    }
    Report *report = log->job.report;
    if (!report->job_id)
        report->job_id = report_keep(report, line->job_id.text);
    if (!report->config.runtime && *line->extension.text)
        report->config.runtime = runtime_find(line->extension.text);
    if (!report->chipset && log->chip)
        report->chipset = report_keep_part(report, log->chip, strcspn(log->chip, ". ,"));
    log->chip = NULL;
    log->job.is_at_rest &= !log->task_is_new;
    log->task_is_new = false;
}

static void add_message(LoggedJob *job, const char *text, bool is_error) {
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(job->messages, text));
    if (place) {
        g_array_index(job->report->details->messages, LogMessage, place - 1).count++;
    } else if (job->kinds[is_error] >= LIMIT_FACTS) {
        job->left_out++;
    } else if (*text) {
        job->kinds[is_error]++;
        REPORT_ADD(job->report->details->messages, LogMessage, report_keep(job->report, text), 1,
                   is_error);
        g_hash_table_insert(job->messages, (char *)text,
                            GUINT_TO_POINTER(job->report->details->messages->len));
    }
}

// "1273 us and usage: ...; peak = 76.0-25969.0 kB". False if the line is cut short.
static bool parse_stage(const char *text, Stage *stage) {
    static const char PEAK[] = "; peak = ";
    const char *peak = strstr(text, PEAK);
    char *unit = NULL, *dash = NULL, *end = NULL;
    double time = g_ascii_strtod(text, &unit);
    double low = peak ? g_ascii_strtod(peak + strlen(PEAK), &dash) : 0;
    double high = dash && *dash == '-' ? g_ascii_strtod(dash + 1, &end) : 0;
    if (unit == text || !text_after(unit, " us") || !end || !text_after(end, " kB"))
        return false;
    *stage = (Stage){{time, 0}, {round(low * 1024), round(high * 1024), 0}, NAN};
    return true;
}

// Later tasks load the model again, so the first figure of each stage is the one reported.
static void read_status(Log *log, const char *status) {
    static const char *const NAMES[STAGE_COUNT + 1] = {"Compiled", "Loaded Cold", "Loaded Warm",
                                                       "Performed Inference",
                                                       "Performed Inference By Layer"};
    LoggedJob *job = &log->job;
    for (StageKind kind = 0; kind <= STAGE_COUNT; kind++) {
        const char *figures =
            text_after(text_or(text_after(status, NAMES[kind]), ""), " with t = ");
        Stage stage;
        if (!figures || !parse_stage(figures, &stage))
            continue;
        log_refusals_end_attempt(&job->refusals, false);
        job->failure = kind >= STAGE_INFERENCE ? NULL : job->failure;
        job->is_at_rest = kind == STAGE_COUNT;
        if (kind == STAGE_COUNT || is_timed(job->report) ||
            stage_reported(report_stage(job->report, kind)))
            continue;
        *report_stage(job->report, kind) = stage;
        if (kind == STAGE_INFERENCE)
            report_set_origin(job->report, (Origin){PROPERTY_TIME, .line = log->line});
    }
}

// Healthy logs are full of errors. Only a crash, or "Error TASK: ", ends a job.
static bool is_failure(const Log *log, const char *message) {
    const char *what = text_after(message, "Error ");
    size_t length = log->task ? strcspn(log->task, "-") : 0;
    return text_after(message, "The process ended because") ||
           (what && text_after(what, "loading: ")) ||
           (what && length > 1 && strncmp(what, log->task, length - 1) == 0 &&
            what[length - 1] == ':');
}

// TFLite tells of these at the level of information.
static bool leaves_nodes_on_cpu(const char *message) {
    return strstr(message, "fully delegated=false") || text_after(message, "Applied 0 delegates");
}

static void read_line(Log *log, const char *text) {
    LogLine line;
    log_line_parse(text, &line);
    if (*line.job_id.text)
        follow_job(log, &line);
    LoggedJob *job = &log->job;
    const char *message = line.message, *task = text_after(message, TASK_MARK);
    const char *status = text_after(message, "Status Successfully ");
    log->chip = text_or(text_after(message, "Detected Qualcomm SOC="), log->chip);
    if (task) {
        log->task = task;
        log->task_is_new = true;
        log_refusals_end_attempt(&job->refusals, false);
    } else if (status) {
        read_status(log, status);
    } else if (text_after(message, "Saving results to ")) {
        job->is_at_rest = true;
    } else if (is_failure(log, message)) {
        job->failure = text_or(job->failure, message);
        add_message(job, message, true);
    } else if (log_refusals_read(&job->refusals, message)) {
        return;
    } else if (line.is_error || line.is_warning || leaves_nodes_on_cpu(message)) {
        add_message(job, message, line.is_error);
    } else if (!is_timed(job->report)) {
        log_read_setup(job->report, message);
    }
}

void log_read(Reading *reading) {
    g_autofree char *copy = g_strdup(reading->text);
    g_autoptr(GPtrArray) lines = text_cut_lines(copy);
    Log log = {reading, .line = 1};
    open_job(&log);
    for (; log.line <= lines->len && reading->reports->len <= LIMIT_JOBS; log.line++)
        read_line(&log, lines->pdata[log.line - 1]);
    log.job.is_at_rest &= !log.task_is_new;
    close_job(&log.job);
}

// Notes quote lines of a log, and are not one. Other output may come first in a ".log".
bool log_recognise(const char *text, const char *path) {
    LogLine line;
    return log_line_parse(text_skip_spaces(text), &line) ||
           (text_ends_with(text_or(path, ""), ".log") && strstr(text, TASK_MARK) &&
            !console_has_header(text) && !strstr(text, "Waiting for profile job"));
}
