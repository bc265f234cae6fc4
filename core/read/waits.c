#include "core/read/waits.h"

bool line_is_wait(const char *line) {
    return strstr(text_or(strstr(line, "Waiting for "), ""), " job") != NULL;
}

static Label id_after(const char *line, const char *mark) {
    const char *id = text_after(text_or(strcasestr(line, mark), ""), mark);
    return label_printf("%.*s", JOB_ID_LENGTH, id && job_id_at(id) ? id : "");
}

// Reads from the wait on `line` to the end of what may be its job's output.
static Wait read_wait(const GPtrArray *lines, guint line, bool in_fence) {
    const char *own = lines->pdata[line - 1];
    Wait wait = {line, line, id_after(own, "profile job (")};
    bool is_running = *wait.id.text;
    for (; wait.end <= lines->len; wait.end++) {
        const char *text = lines->pdata[wait.end - 1];
        wait.ends_section = in_fence ? line_is_fence(text) : line_is_heading(text);
        if (wait.end > line && (wait.ends_section || line_is_wait(text)))
            break;
        if (is_running &&
            (wait.failure = text_after(text_or(strstr(text, "FAILED"), ""), "FAILED")))
            break;
        // An inference job has a result only if it was asked to profile.
        if (g_str_has_suffix(text, "InferenceJobResult") && !*wait.id.text)
            wait.id = id_after(own, "inference job (");
        is_running &= !strstr(text, "SUCCESS");
        in_fence ^= line_is_fence(text);
    }
    return wait;
}

GArray *waits_find(const GPtrArray *lines) {
    GArray *waits = ARRAY_OF(Wait);
    bool in_fence = false;
    for (guint line = 1; line <= lines->len && waits->len <= LIMIT_JOBS; line++) {
        if (line_is_wait(lines->pdata[line - 1])) {
            Wait wait = read_wait(lines, line, in_fence);
            g_array_append_val(waits, wait);
        }
        in_fence ^= line_is_fence(lines->pdata[line - 1]);
    }
    return waits;
}

static void add_failed_job(Reading *reading, const Wait *wait) {
    Report *report = reading_add(reading, FORMAT_CONSOLE, wait->end);
    report->status = STATUS_FAILED;
    report->job_id = report_keep(report, wait->id.text);
    report->failure = report_keep(report, wait->failure + strspn(wait->failure, " \t:"));
}

// A document's rows and blocks find their own ids, and so does a page.
static bool is_printed_result(const Report *report) {
    return report->format != FORMAT_PAGE && report->rank > RANK_DOCUMENT;
}

// The first result after a wait is its job's. But if an earlier job is still without a result, and
// several follow, nothing says which is which.
void waits_settle(Reading *reading) {
    guint next = 0, count = reading->reports->len, unanswered = 0;
    FOR_EACH (const Wait, wait, reading->waits) {
        Report *first = NULL;
        guint results = 0;
        for (; next < count && ((Report *)reading->reports->pdata[next])->line < wait->end;
             next++) {
            Report *report = reading->reports->pdata[next];
            if (report->line >= wait->line &&
                (is_printed_result(report) || text_same(report->job_id, wait->id.text)))
                first = results++ ? first : report;
        }
        if (first && !first->job_id && (!unanswered || results == 1))
            first->job_id = report_keep(first, wait->id.text);
        if (wait->failure)
            add_failed_job(reading, wait);
        unanswered =
            results || wait->ends_section ? 0 : unanswered + (*wait->id.text && !wait->failure);
    }
}
