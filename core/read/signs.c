
#include "core/read/signs.h"

#include "core/base/text.h"
#include "core/report/job_id.h"
#include "core/report/path_name.h"

static bool has_job_id(const char *text) {
    for (const char *at = text; (at = strchr(at, 'j')); at++)
        if ((at == text || !g_ascii_isalnum(at[-1])) && job_id_is_plain_at(at))
            return true;
    return false;
}

bool text_shows_sign_of_hub(const char *text) {
    static const char *const MARKS[] = {
        "estimated_inference_time",
        "execution_summary",
        "execution_detail",
        "profile_job",
        "\"time_us\"",
        "performance_metrics",
        "estimated inference time",
        "minimum inference time",
        "profile job",
        "results on-device",
        "jobresult",
        JOBS_AT,
    };
    static const char *const DEVICES[] = {"Samsung Galaxy", "Snapdragon", "Dragonwing", "(Proxy)",
                                          " ADP"};
    // Most files have no mark, and strstr finds that out many times faster than strcasestr.
    g_autofree char *lower = g_ascii_strdown(text, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(MARKS); i++)
        if (strstr(lower, MARKS[i]))
            return true;
    bool speaks_of_times = strstr(lower, "latency") || strstr(lower, "inference");
    for (size_t i = 0; speaks_of_times && i < G_N_ELEMENTS(DEVICES); i++)
        if (strstr(text, DEVICES[i]))
            return true;
    return (speaks_of_times || strstr(lower, "job")) && has_job_id(text);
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
