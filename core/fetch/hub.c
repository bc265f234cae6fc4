#include "core/fetch/hub.h"

#include "core/base/text.h"
#include "core/fetch/python.h"
#include "core/report/job_id.h"

// The client puts an id into its URL as it is, so nothing else may get there.
static bool is_id(const char *word) {
    return word && job_id_at(word) && !word[JOB_ID_LENGTH];
}

char *job_named_by(const char *word) {
    if (is_id(word))
        return g_strdup(word);
    const char *host =
        text_or(text_after(word, "https://"), text_or(text_after(word, "http://"), word));
    const char *jobs = strstr(host, JOBS_AT), *id = jobs ? jobs + strlen(JOBS_AT) : NULL;
    bool is_link = id && (jobs == host || jobs[-1] == '.') && strchr(host, '/') > jobs &&
                   job_id_at(id) && strchr("/?#", id[JOB_ID_LENGTH]);
    return is_link ? g_strndup(id, JOB_ID_LENGTH) : NULL;
}

void jobs_linked_in(GBytes *bytes, GPtrArray *ids) {
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autofree char *text = g_strndup(text_or(data, ""), size);
    for (const char *at = text; (at = strstr(at, JOBS_AT));) {
        at += strlen(JOBS_AT);
        if (job_id_at(at))
            g_ptr_array_add(ids, g_strndup(at, JOB_ID_LENGTH));
    }
}

typedef struct {
    JobTaker take;
    void *data;
    guint answered;
} Fetching;

static GPtrArray *logs_of(const cJSON *answer) {
    GPtrArray *logs = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    const cJSON *log = NULL;
    cJSON_ArrayForEach (log, cJSON_GetObjectItem(answer, "logs")) {
        gsize size = 0;
        guchar *bytes = g_base64_decode(text_or(cJSON_GetStringValue(log), ""), &size);
        g_ptr_array_add(logs, g_bytes_new_take(bytes, size));
    }
    return logs;
}

static void take_job(void *data, const cJSON *answer) {
    Fetching *fetching = data;
    g_autoptr(GPtrArray) logs = logs_of(answer);
    FetchedJob job = {.id = answer_text(answer, "job"),
                      .text = answer_text(answer, "text"),
                      .title = text_or(answer_text(answer, "title"), ""),
                      .note = answer_text(answer, "note"),
                      .logs = logs,
                      .reason = answer_text(answer, "reason"),
                      .has_failed = cJSON_IsTrue(cJSON_GetObjectItem(answer, "failed")),
                      .is_unprofiled = cJSON_IsTrue(cJSON_GetObjectItem(answer, "unprofiled"))};
    if (!is_id(job.id) || (!job.text && !logs->len && !job.reason))
        return;
    fetching->answered++;
    fetching->take(fetching->data, &job);
}

static bool ask_of_each(const char *command, const GPtrArray *ids, Fetching fetching,
                        Monitor *monitor, GError **error) {
    // A catalogue names more jobs than fit on one command line.
    enum { BATCH = 2000 };
    for (guint first = 0; first < ids->len; first += BATCH) {
        g_autofree const char **words = g_new0(const char *, BATCH + 2);
        words[0] = command;
        for (guint i = 0; i < MIN(BATCH, ids->len - first); i++)
            words[i + 1] = ids->pdata[first + i];
        if (!python_ask(words, take_job, &fetching, monitor, "fetched job", error))
            return false;
    }
    return fetching.answered >= ids->len ||
           fail(error, ERROR_UNREADABLE, "Python gave no answer; check HUBDIFF_PYTHON");
}

bool hub_fetch(const GPtrArray *ids, JobTaker take, void *data, Monitor *monitor, GError **error) {
    return ask_of_each("jobs", ids, (Fetching){take, data}, monitor, error);
}

bool hub_fetch_logs(const GPtrArray *ids, JobTaker take, void *data, Monitor *monitor,
                    GError **error) {
    return ask_of_each("logs", ids, (Fetching){take, data}, monitor, error);
}

static void take_recent(void *ids, const cJSON *answer) {
    if (is_id(answer_text(answer, "recent")))
        g_ptr_array_add(ids, g_strdup(answer_text(answer, "recent")));
}

bool hub_list_recent(guint count, GPtrArray *ids, Monitor *monitor, GError **error) {
    Label number = label_printf("%u", count);
    return python_ask((const char *const[]){"recent", number.text, NULL}, take_recent, ids, monitor,
                      "recent job", error);
}
