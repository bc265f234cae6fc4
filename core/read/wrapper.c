// Finds the profiles in JSON of any shape, and takes their identity from the objects around them
// or from the file's name.
#include "core/read/json_formats.h"

// What the enclosing objects have said so far. Inner objects override outer ones.
typedef struct {
    const char *job_id, *name, *component, *device, *os, *runtime, *precision, *options, *status;
    const char *key; // the nearest key that could be a name, as in {"resnet": {...}}
    const cJSON *layers;
} Context;

static const char *first_text(const cJSON *object, const char *const *keys, const char *otherwise) {
    for (; *keys; keys++) {
        const cJSON *value = json_get(object, *keys);
        const char *text = text_or(json_text(value), json_text(json_get(value, "name")));
        if (text)
            return text;
    }
    return otherwise;
}

#define FIRST_TEXT(object, otherwise, ...)                                                         \
    first_text(object, (const char *const[]){__VA_ARGS__, NULL}, otherwise)

static const char *find_job_id(const cJSON *object) {
    static const char *const keys[] = {"profile_job_id", "profile_job", "profile_job_url",
                                       "profile_url",    "job_id",      "job",
                                       "job_url",        "url"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const cJSON *value = json_get(object, keys[i]);
        const char *text = FIRST_TEXT(value, json_text(value), "job_id", "id");
        const char *id = !text ? NULL : job_id_at(text) ? text : job_id_in_url(text);
        if (id)
            return id;
    }
    return NULL;
}

static void learn(Context *context, const cJSON *object) {
    context->job_id = text_or(find_job_id(object), context->job_id);
    context->name = FIRST_TEXT(object, context->name, "name", "model", "model_name", "job_name");
    context->component = FIRST_TEXT(object, context->component, "component");
    context->runtime = FIRST_TEXT(object, context->runtime, "runtime", "target_runtime");
    context->precision = FIRST_TEXT(object, context->precision, "precision");
    context->options = FIRST_TEXT(object, context->options, "options", "profile_options");
    context->status = FIRST_TEXT(object, context->status, "profile_status", "status", "job_status");
    const char *device = FIRST_TEXT(object, NULL, "device", "device_name");
    if (device) {
        context->device = device;
        context->os = FIRST_TEXT(json_get(object, "device"),
                                 FIRST_TEXT(object, NULL, "os", "device_os"), "os");
    }
}

static Context enter(Context context, const cJSON *object) {
    static const char *const beside[] = {"job", "meta", "metadata", "info", "config"};
    static const char *const plain[] = {"execution_summary", "profile", "result", "results",
                                        "summary",           "data",    "raw",    NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(beside); i++)
        if (cJSON_IsObject(json_get(object, beside[i])))
            learn(&context, json_get(object, beside[i]));
    learn(&context, object);
    if (object->string && !g_strv_contains(plain, object->string))
        context.key = object->string;
    const cJSON *layers = json_get(object, "execution_detail");
    if (layers || !text_same(object->string, "execution_summary"))
        context.layers = layers;
    return context;
}

static Report *add_report(Reading *reading, const Context *context) {
    Report *report = reading_add(reading, FORMAT_PROFILE);
    if (context->job_id)
        report->job_id = report_keep_part(report, context->job_id, JOB_ID_LENGTH);
    report->id.name = report_keep(report, context->name);
    report->id.component = report_keep(report, context->component);
    // Where a key is all that tells two profiles apart, it stands for the component.
    if (!context->component && !text_same(context->key, context->name) &&
        !text_same(context->key, context->device) && !text_same(context->key, report->job_id))
        report->id.component = report_keep(report, context->key);
    report->id.only_component = !context->component; // provisional: see settle_components
    report->id.device = report_keep(report, context->device);
    report->os = report_keep(report, context->os);
    report->id.precision = report_keep(report, context->precision);
    report->options = report_keep(report, context->options);
    report->status = status_from_text(context->status);
    report_set_runtime(report, context->runtime);
    return report;
}

// An object with no profile in it may still be the user's own note of a job.
static void add_summary(Reading *reading, const Context *context, const cJSON *object) {
    Quantity time = profile_own_time(object);
    bool own_job = find_job_id(object) != NULL;
    const cJSON *profile = json_get(object, "profile");
    bool empty_profile = cJSON_IsObject(profile) && !profile->child;
    bool failed = own_job && (empty_profile || status_from_text(context->status) == STATUS_FAILED);
    if (!context->job_id || !(known(time.value) || failed))
        return;
    Report *report = add_report(reading, context);
    report->stages[STAGE_INFERENCE].time = time;
    if (failed)
        report->status = STATUS_FAILED;
    if (!empty_profile)
        report_warn(report, WARNING_SUMMARY, "only a summary of the job was kept, not its profile");
}

// A wrapper often repeats the time beside the profile that it holds: the innermost one counts.
static void search(Reading *reading, const cJSON *value, Context context) {
    bool is_object = cJSON_IsObject(value);
    if (is_object)
        context = enter(context, value);
    guint before = reading->reports->len;
    const cJSON *child = NULL;
    cJSON_ArrayForEach (child, value)
        if (child->child && !text_same(child->string, "execution_detail") &&
            !stored_recognise(child) && reading->reports->len <= LIMIT_JOBS)
            search(reading, child, context);
    if (!is_object)
        return;
    bool is_profile = profile_is_summary_object(value);
    if (is_profile && reading->reports->len == before + 1) {
        // A mere summary inside a profile does not replace it.
        if (report_warning(reading->reports->pdata[before], WARNING_SUMMARY))
            g_ptr_array_remove_index(reading->reports, before);
    }
    if (reading->reports->len > before)
        return;
    if (is_profile)
        profile_read(add_report(reading, &context), value, context.layers);
    else
        add_summary(reading, &context, value);
}

// Keys stand for components only in a file whose jobs need them to be told apart.
static void settle_components(const Reading *reading, guint first) {
    g_autoptr(GHashTable) counts = key_map_new(NULL);
    for (int pass = 0; pass < 2; pass++)
        for (guint i = first; i < reading->reports->len; i++) {
            Report *report = reading->reports->pdata[i];
            Key key = identity_key(&report->id, MATCH_RENAMED);
            if (pass == 0) {
                key_map_count(counts, key);
                continue;
            }
            if (report->id.only_component && GPOINTER_TO_UINT(key_map_get(counts, key)) == 1)
                report->id.component = NULL;
            report->id.only_component = false;
        }
}

// The client saves NAME_JOBID_results.json, with a time of day before ".json" if that exists.
// Cuts `stem` down to the name, and returns the job id or NULL.
static const char *cut_client_name(char *stem) {
    char *results = g_strrstr(stem, "_results");
    if (!results || results - stem < JOB_ID_LENGTH)
        return NULL;
    const char *rest = results + strlen("_results");
    char *id = results - JOB_ID_LENGTH;
    if (rest[strspn(rest, "_.0123456789 ()")] || !job_id_at(id) || (id > stem && id[-1] != '_'))
        return NULL;
    *results = '\0';
    if (id > stem)
        id[-1] = '\0';
    return id;
}

static char *file_stem(const char *path) {
    g_autofree char *base = g_path_get_basename(path);
    char *stem = g_utf8_make_valid(base, -1), *dot = strrchr(stem, '.');
    if (dot && dot > stem)
        *dot = '\0';
    return stem;
}

bool wrapper_read(Reading *reading, const cJSON *documents, GError **error) {
    g_autofree char *stem = reading->origin->path ? file_stem(reading->origin->path) : NULL;
    const char *job_id = stem ? cut_client_name(stem) : NULL;
    GPtrArray *reports = reading->reports;
    guint first = reports->len;

    const cJSON *only = documents->child->next ? NULL : documents->child;
    if (only && cJSON_IsObject(only) && !only->child) {
        if (!job_id && !reading->origin->named)
            return fail(error, ERROR_MENTION, "holds only {}, which is how a failed job is saved");
        reading_add(reading, FORMAT_PROFILE)->status = STATUS_FAILED;
    }
    search(reading, documents, (Context){0});
    settle_components(reading, first);

    for (guint i = first; i < reports->len; i++) {
        Report *report = reports->pdata[i];
        if (!report->job_id && reports->len == 1)
            report->job_id = report_keep(report, job_id);
        if (!report->id.name) {
            report->id.name = report_keep(report, stem);
            report->id.name_from_path = report->id.name != NULL;
        }
    }
    return reports->len || stored_recognise(only) ||
           fail(error, ERROR_FOREIGN, "JSON with no profile in it");
}
