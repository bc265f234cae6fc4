#include "core/report/job_id.h"

#include <glib.h>
#include <string.h>

bool job_id_at(const char *text) {
    size_t length = 0;
    while (text[0] == 'j' && length < JOB_ID_LENGTH &&
           (g_ascii_islower(text[length]) || g_ascii_isdigit(text[length])))
        length++;
    return length == JOB_ID_LENGTH && !g_ascii_isalnum(text[JOB_ID_LENGTH]);
}

// One real id in 36 has no digit. AI Hub leaves out the letters of most words, and nearly every id
// ends in 5, g or p.
bool job_id_is_plain_at(const char *text) {
    return job_id_at(text) && (strcspn(text, G_CSET_DIGITS) < JOB_ID_LENGTH ||
                               (strspn(text, "degjklmnopqrvwxyz") == JOB_ID_LENGTH &&
                                strchr("gp", text[JOB_ID_LENGTH - 1])));
}

const char *job_id_in_url(const char *text) {
    while ((text = strstr(text, "/jobs/"))) {
        text += strlen("/jobs/");
        if (job_id_at(text))
            return text;
    }
    return NULL;
}
