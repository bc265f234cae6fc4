#include "core/report/job_id.h"

#include <glib.h>

bool job_id_at(const char *text) {
    size_t length = 0;
    while (text[0] == 'j' && length < JOB_ID_LENGTH &&
           (g_ascii_islower(text[length]) || g_ascii_isdigit(text[length])))
        length++;
    return length == JOB_ID_LENGTH && !g_ascii_isalnum(text[JOB_ID_LENGTH]);
}

bool job_id_is_plain_at(const char *text) {
    return job_id_at(text) && strcspn(text, "0123456789") < JOB_ID_LENGTH;
}

const char *job_id_in_url(const char *text) {
    while ((text = strstr(text, "/jobs/"))) {
        text += strlen("/jobs/");
        if (job_id_at(text))
            return text;
    }
    return NULL;
}
