#include "core/read/signs.h"

#include "core/read/words.h"
#include "core/report/job_id.h"
#include "core/report/path_name.h"

static bool has_job_id(const char *text) {
    for (const char *at = text; (at = strchr(at, 'j')); at++)
        if ((at == text || !g_ascii_isalnum(at[-1])) && job_id_is_plain_at(at))
            return true;
    return false;
}

bool text_shows_sign_of_hub(const char *text) {
    static Pattern mark = {"(?i)estimated[_ ]inference[_ ]time|minimum inference time|\"time_us\"|"
                           "execution_(summary|detail)|performance_metrics|profile[_ ]job|"
                           "results on-device|jobresult|\\Q" JOBS_AT};
    static Pattern times = {"(?i)latency|inference"}, job = {"(?i)job"};
    static Pattern device = {"Samsung Galaxy|Snapdragon|Dragonwing|\\(Proxy\\)| ADP"};
    if (text_matches(text, &mark))
        return true;
    return text_matches(text, &times) ? text_matches(text, &device) || has_job_id(text)
                                      : text_matches(text, &job) && has_job_id(text);
}

bool bytes_show_sign_of_hub(const char *bytes, size_t length) {
    // Without its NULs, the ASCII in UTF-16 is plain to see.
    g_autofree char *text = g_malloc(length + 1);
    size_t kept = 0;
    for (size_t i = 0; i < length; i++)
        if (bytes[i])
            text[kept++] = bytes[i];
    text[kept] = '\0';
    return text_shows_sign_of_hub(text);
}

bool path_shows_sign_of_hub(const char *path) {
    return strcasestr(path, "profil") || strcasestr(path, "aihub") || strcasestr(path, "ai_hub") ||
           text_after(path_base(path), "perf.") || has_job_id(path);
}
