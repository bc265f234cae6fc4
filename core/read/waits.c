#include "core/read/waits.h"

bool line_is_wait(const char *line) {
    return strstr(line, "Waiting for ") != NULL;
}

static Wait wait_in_line(const char *text, guint line) {
    const char *inference = strcasestr(text, "inference job (");
    const char *job = text_or(strcasestr(text, "profile job ("), inference);
    const char *id = job && job_id_at(strchr(job, '(') + 1) ? strchr(job, '(') + 1 : "";
    return (Wait){line, G_MAXUINT, label_printf("%.*s", JOB_ID_LENGTH, id), inference != NULL};
}

static void add_failed_job(Reading *reading, const Wait *wait, const char *reason) {
    Report *report = reading_add(reading, FORMAT_CONSOLE, wait->end);
    report->status = STATUS_FAILED;
    report->job_id = report_keep(report, wait->id.text);
    report->failure = report_keep(report, reason + strspn(reason, " \t:"));
}

GArray *waits_read(Reading *reading) {
    GArray *waits = ARRAY_OF(Wait);
    g_autofree char *copy = g_strdup(line_is_wait(reading->text) ? reading->text : "");
    g_autoptr(GPtrArray) lines = text_cut_lines(copy);
    Wait *open = NULL;
    bool in_fence = false, is_running = false;
    for (guint line = 1; line <= lines->len && reading->reports->len <= LIMIT_JOBS; line++) {
        const char *text = lines->pdata[line - 1], *failed = strstr(text, "FAILED");
        // In notes, what follows a closing fence or a heading is the output of another run.
        bool ends_section = in_fence ? line_is_fence(text) : line_is_heading(text);
        in_fence ^= line_is_fence(text);
        if (open && (ends_section || line_is_wait(text))) {
            open->end = line;
            open = NULL;
        }
        if (line_is_wait(text)) {
            Wait wait = wait_in_line(text, line);
            g_array_append_val(waits, wait);
            open = ARRAY_LAST(waits, Wait);
            is_running = *wait.id.text && !wait.is_inference;
        }
        if (open && is_running && failed) {
            open->end = line;
            add_failed_job(reading, g_steal_pointer(&open), failed + strlen("FAILED"));
        }
        is_running &= !strstr(text, "SUCCESS");
    }
    return waits;
}

static int by_span(const void *line, const void *wait) {
    return (*(const guint *)line >= ((const Wait *)wait)->end) -
           (*(const guint *)line < ((const Wait *)wait)->line);
}

void answers_add(Answers *answers, const Reading *reading, Report *report, bool is_inference) {
    const Wait *first = (const Wait *)(void *)reading->waits->data;
    const Wait *wait =
        first ? bsearch(&report->line, first, reading->waits->len, sizeof *first, by_span) : NULL;
    Answers before = *answers;
    *answers = (Answers){wait};
    if (wait == before.wait && before.doubted)
        before.doubted->job_id = NULL;
    if (!wait || wait == before.wait || wait->is_inference != is_inference || report->job_id)
        return;
    report->job_id = report_keep(report, wait->id.text);
    if (wait > first && wait - 1 != before.wait && *wait[-1].id.text && wait[-1].end == wait->line)
        answers->doubted = report;
}
