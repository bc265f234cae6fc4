#include "core/read/hub/log_line.h"

#include "core/report/job_id.h"

static const char *after_bracket(const char *text) {
    text += strcspn(text, "]\n");
    return *text == ']' ? text + 1 + strspn(text + 1, " ") : text;
}

bool log_line_parse(const char *text, LogLine *line) {
    static const char RUNNER[] = ": profiler/";
    enum { LONGEST_PREFIX = 50 };
    *line = (LogLine){.message = text};
    const char *level = *text == '[' && g_ascii_isdigit(text[1])
                            ? g_strstr_len(text, LONGEST_PREFIX, RUNNER)
                            : NULL;
    if (!level)
        return false;
    level += strlen(RUNNER);
    line->is_warning = text_after(level, "warn") != NULL;
    line->is_error = text_after(level, "error") || text_after(level, "fatal");
    line->message = after_bracket(level);
    const char *id = text_after(line->message, "[job_id: ");
    if (id && job_id_at(id)) {
        memcpy(line->job_id.text, id, JOB_ID_LENGTH);
        line->message = after_bracket(id);
    }
    const char *extension = text_after(line->message, "[model.");
    if (extension) {
        memcpy(line->extension.text, extension,
               MIN(strcspn(extension, "]\n"), sizeof line->extension.text - 1));
        line->message = after_bracket(extension);
    }
    return true;
}
