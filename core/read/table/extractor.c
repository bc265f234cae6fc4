// Which records are jobs.
#include "core/read/table/extractor.h"

#include "core/read/hub/hub.h"
#include "core/read/table/cell.h"
#include "core/read/table/figures.h"
#include "core/read/words.h"
#include "core/report/device.h"

// A ❌ beside a time is someone's opinion of it. Without a time, people also write "failed" there.
static Status record_status(const Record *record) {
    const char *status = record_text(record, HOLDS_STATUS),
               *success = record_text(record, HOLDS_SUCCESS);
    const char *error = record_text(record, HOLDS_ERROR);
    if (status && cell_status(status))
        return cell_status(status);
    if (text_same(success, "false") || text_same(success, "no"))
        return STATUS_FAILED;
    if (record_is_timed(record))
        return STATUS_UNKNOWN;
    if (record->has_empty_profile ||
        (error && !text_same(error, "false") && !known(cell_number(error))))
        return STATUS_FAILED;
    FOR_EACH (const Entry, entry, record->entries)
        if ((HOLDS[entry->holds].is_time || entry->holds == HOLDS_SUCCESS ||
             entry->holds == HOLDS_STATUS) &&
            cell_has_failed(entry->cell.text))
            return STATUS_FAILED;
    return STATUS_UNKNOWN;
}

static void take_failure(const Record *record, Report *report) {
    const char *said =
        text_or(record_text(record, HOLDS_ERROR), record_text(record, HOLDS_MESSAGE));
    // The scorecard writes "Failed (reason)".
    const char *reason = strpbrk(text_or(record_text(record, HOLDS_STATUS), ""), "(:");
    const char *text = text_or(said, reason ? text_skip_spaces(reason + 1) : "");
    report->failure = report_keep_part(
        report, text,
        strlen(text) - (!said && reason && *reason == '(' && g_str_has_suffix(text, ")")));
}

// Records that are numbered as trials are repeats. So are the items under "runs", or under any key
// if they leave it to the object around them to say what ran. A date or a key such as "history"
// makes them a log.
static bool is_repeat(const Record *record) {
    if (record->best[HOLDS_DATE])
        return false;
    FOR_EACH (const Entry, entry, record->entries)
        if (!entry->holds && g_ascii_isdigit(*entry->cell.text) &&
            text_same(entry->heading->use, USE_LABEL) &&
            (text_has_word(entry->heading->field, "repeat rep trial") ||
             text_after(entry->heading->field, "run_i")) &&
            !text_ends_with(entry->heading->field, "_id"))
            return true;
    const char *list = record->list;
    return list && !text_has_word(list, "history log logs") &&
           (text_is_among(list, "runs repeats repetitions trials samples iterations") ||
            (!record->best[HOLDS_NAME] && !record->best[HOLDS_DEVICE]));
}

static Report *add_report(Extractor *extractor, const Record *record) {
    Report *report = reading_add(extractor->reading,
                                 record->profile ? FORMAT_PROFILE : FORMAT_SUMMARY, record->line);
    const Record *with_layers =
        record->layers || !record->outer || !record->label ? record : record->outer;
    if (record->profile)
        profile_read(report, record->profile, with_layers->layers);
    if (report->format == FORMAT_SUMMARY) {
        report->rank = (guint8)extractor->rank;
        report->table = extractor->digest;
    }
    report->only_quotes = extractor->is_quoted;
    report->is_repeat = is_repeat(record);
    report->status = record_status(record);
    if (report->status == STATUS_FAILED)
        take_failure(record, report);
    extractor_describe(extractor, record, report);
    record_fill_figures(record, report);
    return report;
}

static void drop_last_report(Extractor *extractor) {
    g_ptr_array_set_size(extractor->reading->reports, (gint)extractor->reading->reports->len - 1);
}

// The step that a cell of its own names, or else the words beside its id, as in "INT8 compilation".
static Step step_of(const Record *record, bool has_result) {
    const char *kind = record_text(record, HOLDS_KIND);
    g_autofree char *english = key_in_english(text_or(kind, ""));
    Words words;
    words_split(&words, english);
    words_drop(&words, "job");
    Step step = words.count != 1                        ? STEP_UNSAID
                : g_str_equal(words.at[0].text, "link") ? STEP_OTHER
                                                        : step_of_word(words.at[0].text);
    step = step ? step : record->ids.step;
    if (step || has_result)
        return step;
    FOR_EACH (const Entry, entry, record->entries) {
        words_split(&words, !entry->holds || entry->holds == HOLDS_KIND ? entry->cell.text : "");
        for (guint i = 0; i < words.count && step != STEP_PROFILE; i++)
            step = step_of_word(words.at[i].text) ? step_of_word(words.at[i].text) : step;
    }
    return step;
}

// A total, a goal, a layer or a stage has a time, but is no run of a model. "Stage | Latency" may
// list the stages of a project, each with its own run, so there a vague "Time" must show it too.
static bool is_no_run(Extractor *extractor, const Record *record) {
    const Entry *time = record->time.entry;
    bool is_vague = !time || time->rank <= 1;
    if (record->is_aside || (record->label && label_is_derived(record->label)))
        return true;
    for (const Record *level = record; level && !extractor->is_json; level = level->outer)
        FOR_EACH (const Entry, entry, level->entries) {
            const char *text = entry->cell.text, *column = entry->heading->field;
            bool names_row = entry->holds == HOLDS_NAME || entry->holds == HOLDS_COMPONENT ||
                             entry->holds == HOLDS_KIND || (!entry->holds && !entry->heading->use);
            if (!names_row || !g_unichar_isalpha(g_utf8_get_char(text)) ||
                (time && time->heading->setting))
                continue;
            bool is_stage = !entry->heading->setting && text_is_among(column, "stage step phase");
            if (label_is_derived(text) || ((is_vague || is_stage) && label_is_other_stage(text)) ||
                text_is_among(column, "layer op operator operation node kernel layer_name "
                                      "layer_type op_type op_name"))
                return true;
            if (is_stage && is_vague && !level->best[HOLDS_DEVICE] && !level->best[HOLDS_NAME]) {
                extractor_leave_out(extractor, LEFT_STAGE, record, entry->heading->text);
                return true;
            }
        }
    return false;
}

// Without an id, a job needs a device that AI Hub has, or the settings' word for it.
static bool is_on_hub(Extractor *extractor, const Record *record, const Report *report) {
    const char *device = report->config.device,
               *other = extractor_other_hardware(extractor, record);
    bool is_vouched_for = report_rank(report, PROPERTY_DEVICE) == RANK_SETTINGS ||
                          (record->time.entry && record->time.entry->heading->setting);
    if (is_vouched_for || (device && !other &&
                           (device_find(device) || device_in_text(device) || device_meant(device))))
        return true;
    other = text_or(text_or(other, device), extractor->around.other_hardware);
    if (record_is_timed(record))
        extractor_leave_out(extractor, other ? LEFT_OTHER_DEVICE : LEFT_NO_DEVICE, record, other);
    return false;
}

// A record with no time, id or failure is no job. But it may be one whose time is not read.
static void explain_no_time(Extractor *extractor, const Record *record) {
    const Entry *unreadable = record_unreadable_time(record);
    g_autofree char *hint = extractor->is_json && !record_entry(record, HOLDS_DEVICE)
                                ? NULL
                                : extractor_time_hint(extractor, record);
    if (!hint && !record->has_blank_time)
        return;
    bool is_ours = hint && is_on_hub(extractor, record, add_report(extractor, record));
    if (hint)
        drop_last_report(extractor);
    if (is_ours &&
        (record->time.doubt || (unreadable && strpbrk(unreadable->cell.text, G_CSET_DIGITS))) &&
        !extractor->is_quoted)
        reading_note(extractor->reading, PROBLEM_BROKEN,
                     unreadable ? unreadable->cell.line : record->line, "%s", hint)
            ->content = record_digest(record);
    else if (unreadable || record->has_blank_time)
        extractor_leave_out(extractor, LEFT_NO_TIME, record, NULL);
    else if (is_ours || !record_entry(record, HOLDS_DEVICE))
        extractor_leave_out(extractor, LEFT_UNKNOWN_COLUMN, record, hint);
}

// A job that failed before it got an id has an empty place for one.
static bool shows_hub_job(const Record *record, const Report *report) {
    return record_states_id(record) || record->profile ||
           (report->status == STATUS_FAILED && !report->config.device &&
            (record->has_blank_job || record->has_empty_profile));
}

// A result counts even if it cannot be read.
static bool shows_result(const Record *record, Status status) {
    return record_is_timed(record) || status_is_failed_or_running(status) || record->time.doubt ||
           (record->best[HOLDS_TOKEN_RATE] && record->ids.count) || record_unreadable_time(record);
}

// Warns if the job has no time and a cell may hold it. Returns whether it did.
static bool warn_of_no_time(const Extractor *extractor, const Record *record, Report *report) {
    if (known(report_timing(report).time.value) || status_is_failed_or_running(report->status))
        return false;
    g_autofree char *hint = extractor_time_hint(extractor, record);
    if (hint)
        report_warn(report, WARNING_NO_TIME, "%s", hint);
    return hint != NULL;
}

static void add_job(Extractor *extractor, const Record *record, Step step, bool has_result) {
    Report *report = add_report(extractor, record);
    if (!shows_hub_job(record, report) && !is_on_hub(extractor, record, report)) {
        drop_last_report(extractor);
        return;
    }
    if (record->ids.count > 1)
        g_hash_table_insert(extractor->sums, report, g_strndup(record->ids.first, JOB_ID_LENGTH));
    extractor->labels_profile_jobs |= record_is_timed(record) && step == STEP_PROFILE;
    if (warn_of_no_time(extractor, record, report))
        return;
    if (!has_result && !step && !record->has_blank_time)
        g_hash_table_add(extractor->idle, report);
    if (!record->profile)
        extractor_note_unread_times(extractor, record);
}

static void add_if_job(Extractor *extractor, const Record *record) {
    Status status = record_status(record);
    bool has_result = shows_result(record, status);
    Step step = step_of(record, has_result);
    if (step == STEP_OTHER || text_after(text_or(record_text(record, HOLDS_STATUS), ""), "skip"))
        return;
    if (!record_states_id(record) && !record->profile && is_no_run(extractor, record))
        return;
    if (record->ids.count && step == STEP_MINOR && !has_result) {
        extractor_leave_out(extractor, LEFT_MINOR_JOB, record, record->ids.first);
        return;
    }
    extractor_note_rival_ids(extractor, record);
    if (record_is_timed(record) || status_is_failed_or_running(status) || record_id(record))
        add_job(extractor, record, step, has_result);
    else
        explain_no_time(extractor, record);
}

// A record without a result may give a device a short name, which other records then use.
static void learn_devices(Extractor *extractor, const Record *record) {
    FOR_EACH (const Entry, entry, record->entries) {
        const char *text = entry->cell.text, *key = entry->heading->text;
        if (!device_find(text) || !strchr(text, ' '))
            continue;
        const char *dot = strrchr(key, '.');
        g_hash_table_insert(extractor->devices,
                            g_strdup(entry->holds ? text_or(record->label, "")
                                     : dot        ? dot + 1
                                                  : key),
                            g_strdup(text));
        FOR_EACH (const Entry, other, record->entries)
            if (!record->inner && text_is_among(other->heading->field, "id key alias short label"))
                g_hash_table_insert(extractor->devices, g_strdup(other->cell.text), g_strdup(text));
    }
}

// Inside a record that is a job, a time alone is no other job: it may be a target, a desktop's or a
// layer's. But a mean that names no model is that of the models inside.
static bool stands_alone(const Extractor *extractor, const Record *record, const Record *job) {
    if (!job || record->profile ||
        (record_id(record) && !(record_id(job) && ids_same(record_id(job), record_id(record)))))
        return true;
    if (record_id(record))
        return record_is_timed(record);
    return extractor_own_device(extractor, record) ||
           (record->is_variant && !(record_id(job) && record_is_timed(job))) ||
           (!record_id(job) && !record_entry(job, HOLDS_NAME) &&
            job->time.statistic == STATISTIC_MEAN);
}

// `job` is the nearest record around it that has an id or a time, or NULL.
static void visit(Extractor *extractor, const Record *record, const Record *job) {
    const GPtrArray *reports = extractor->reading->reports;
    guint first = reports->len;
    bool has_time = record_is_timed(record), holds_jobs = false;
    if (!has_time && !record->ids.count)
        learn_devices(extractor, record);
    for (guint i = 0; record->inner && i < record->inner->len && reports->len <= LIMIT_JOBS; i++)
        visit(extractor, record->inner->pdata[i], has_time || record_id(record) ? record : job);
    for (guint i = first; i < reports->len; i++)
        holds_jobs |= !has_time || known(report_timing(reports->pdata[i]).time.value);
    bool has_result = has_time || (holds_jobs && record_status(record) == STATUS_FAILED);
    if (holds_jobs && record->ids.count && !has_result)
        extractor_note_rival_ids(extractor, record);
    else if (stands_alone(extractor, record, job) &&
             (!holds_jobs || record->profile || (has_result && record_id(record))))
        add_if_job(extractor, record);
}

void extractor_add_row(Extractor *extractor, const Row *row) {
    g_autoptr(Record) record = record_new(&extractor->context, row);
    visit(extractor, record, NULL);
}
