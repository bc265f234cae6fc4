// Finds the profiles and the records in JSON, however they are nested.
#include "core/job/restated.h"
#include "core/read/cell.h"
#include "core/read/figures.h"
#include "core/read/json_formats.h"
#include "core/read/mapping.h"
#include "core/read/record_device.h"
#include "core/read/record_job.h"
#include "core/read/time_hint.h"
#include "core/read/words.h"

// Keys deeper than this below an object are not its own.
enum { DEEPEST_KEY = 3, LONGEST_LIST = 8 };

// An object, with the objects under keys such as "results" that are only parts of it.
typedef struct {
    Record record;
    const cJSON *profile, *layers;
    bool has_empty_profile;
    GPtrArray *inner; // the objects and arrays in it that may hold other jobs
} Object;

typedef struct {
    Reading *reading;
    GStringChunk *strings;
    GHashTable *unsure; // the Reports that are jobs only among others → whether they name a device
    GHashTable *sums;   // the Reports that have a list of jobs' ids → the first of those
    guint line;
    bool in_goals; // the search is under a key such as "budgets"
    LeftOut left_out;
    const char *list_key; // of the array that the object in hand is an item of, or NULL
} Finder;

// The parser keeps no trailing ".0", so a whole number of a time is taken to have one decimal.
static void append_scalar(GString *text, const cJSON *value, bool is_time) {
    if (!cJSON_IsNumber(value)) {
        g_string_append(text, cJSON_IsBool(value) ? (cJSON_IsTrue(value) ? "true" : "false")
                                                  : text_or(json_text(value), ""));
        return;
    }
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.15g", value->valuedouble);
    if (strchr(digits, 'e') && fabs(value->valuedouble) < 1)
        g_ascii_formatd(digits, sizeof digits, "%.12f", value->valuedouble);
    g_string_append(g_string_append(text, digits), is_time && !strchr(digits, '.') ? ".0" : "");
}

// A short list of plain values, such as a range or a shape, is one cell.
static const char *text_of(Finder *finder, const cJSON *value, const Heading *heading) {
    if (cJSON_IsString(value))
        return g_strstrip(g_string_chunk_insert(finder->strings, value->valuestring));
    g_autoptr(GString) text = g_string_new(NULL);
    guint count = 0;
    for (const cJSON *item = value->child; item; item = item->next) {
        // The start of a long list of runs is enough to show that it is not one time.
        if (!item->child && count == LONGEST_LIST && holds_time(heading->holds))
            return g_string_chunk_insert(finder->strings, g_string_append(text, ", ...]")->str);
        if (item->child || ++count > LONGEST_LIST)
            return NULL;
        append_scalar(g_string_append(text, count > 1 ? ", " : "["), item, false);
    }
    if (count)
        g_string_append_c(text, ']');
    else
        append_scalar(text, value,
                      heading->holds >= HOLDS_TIME && heading->holds <= HOLDS_WARM_LOAD);
    return g_string_chunk_insert(finder->strings, text->str);
}

static void note_repeated_key(Finder *finder, const cJSON *object) {
    enum { MOST_CHECKED = 200 };
    guint count = 0;
    for (const cJSON *member = object->child; member && count++ < MOST_CHECKED;
         member = member->next)
        if (json_get(object, member->string) != member) {
            reading_note(finder->reading, PROBLEM_NOTE,
                         "the key \"%.60s\" is given twice in one object", member->string);
            return;
        }
}

static void add_cells(Finder *finder, Object *object, const cJSON *value, const char *outer,
                      guint depth, bool is_part) {
    if (is_part && !object->profile && profile_is_summary_object(value))
        object->profile = value;
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, value) {
        const char *key = member->string;
        if (g_str_equal(key, "execution_detail")) {
            object->layers = is_part ? member : object->layers;
            continue;
        }
        const Heading *heading = reading_heading(finder->reading, outer, key);
        const char *text = cJSON_IsObject(member) ? NULL : text_of(finder, member, heading);
        if (text)
            ARRAY_ADD(object->record.cells, Cell, heading, text);
        object->has_empty_profile |=
            is_part && cJSON_IsObject(member) && !member->child && text_same(key, "profile");
        if (text || !member->child || stored_recognise(member))
            continue;
        // A second profile is another job's.
        bool inner_is_part = is_part && cJSON_IsObject(member) && depth < DEEPEST_KEY &&
                             key_is_container(key) &&
                             !(object->profile && json_get(member, "execution_summary"));
        if (is_part && !inner_is_part && !key_is_other_step(key))
            g_ptr_array_add(object->inner, (cJSON *)member);
        if (cJSON_IsObject(member) && depth < DEEPEST_KEY)
            add_cells(finder, object, member, heading->text, depth + 1, inner_is_part);
    }
}

// Under "runs" stand repeats, and so they do under any key if they leave it to the object around
// them to say what ran. A date or a key such as "history" makes them a log.
static bool is_repeat(const char *list_key, const Record *record) {
    if (!list_key || record->best[HOLDS_DATE] || strcasestr(list_key, "history") ||
        strcasestr(list_key, "log"))
        return false;
    return text_is_among(list_key, "runs repeats repetitions trials samples iterations") ||
           (!record->best[HOLDS_NAME] && !record->best[HOLDS_DEVICE]);
}

static Report *add_job(Finder *finder, const Record *record, const Object *object) {
    bool is_whole = object && object->profile;
    Report *report = reading_add(finder->reading, is_whole ? FORMAT_PROFILE : FORMAT_SUMMARY);
    if (is_whole)
        profile_read(report, object->profile, object->layers);
    if (object && object->has_empty_profile && !is_whole)
        report->status = STATUS_FAILED;
    record_fill(finder->reading, record, report);
    report->is_repeat |= is_repeat(finder->list_key, record);
    return report;
}

static bool add_if_job(Finder *finder, const Record *record, const Object *object) {
    if (finder->in_goals && !record->job_id && !(object && object->profile))
        return false;
    Likelihood likelihood =
        object && object->profile ? SURE_JOB : record_is_job(finder->reading, record);
    if (!likelihood && object && object->has_empty_profile)
        likelihood = MAYBE_JOB;
    bool is_sum = likelihood == SURE_JOB && record->ids.count > 1 && *record->ids.cell->text == '[';
    if (!likelihood)
        left_out_add(&finder->left_out, record);
    else if (!is_sum)
        record_note_rival_ids(finder->reading, record);
    Report *report = likelihood ? add_job(finder, record, object) : NULL;
    if (is_sum)
        g_hash_table_insert(finder->sums, report, g_strndup(record->ids.first, JOB_ID_LENGTH));
    if (likelihood == MAYBE_JOB)
        g_hash_table_insert(finder->unsure, report, GINT_TO_POINTER(record_names_device(record)));
    return report != NULL;
}

// Any JSON may say "status": "failed". That is a job only beside a sure one or, if it names a
// device, in a file with a sure one.
static void drop_unsure(Finder *finder, guint first, bool is_whole_file) {
    GPtrArray *reports = finder->reading->reports;
    for (guint i = first; i < reports->len; i++)
        if (!g_hash_table_contains(finder->unsure, reports->pdata[i]))
            return;
    for (guint i = reports->len; i-- > first;)
        if (is_whole_file || !g_hash_table_lookup(finder->unsure, reports->pdata[i])) {
            g_hash_table_remove(finder->unsure, reports->pdata[i]);
            g_ptr_array_remove_index(reports, i);
        }
}

static void search(Finder *finder, const cJSON *value, const Object *outer);

// Its one id is under a key such as "encoder_job", and the label is "encoder".
static bool has_id_of_part(const Record *record, const Caption *label) {
    return label && record->ids.count && !record_has_time(record) &&
           text_same(record->ids.cell->heading->variant, text_or(label->text, ""));
}

static bool is_under_models(const Record *record) {
    const Caption *outer = record->caption ? record->caption->outer : NULL;
    return outer && text_same(outer->text, "models");
}

// The mean time of an object that names neither a model nor a job is that of the models inside it.
static bool is_averaged_by(const Record *record, const Record *around) {
    const Cell *name = record->best[HOLDS_NAME];
    return !around->job_id && !record_cell(around, HOLDS_NAME) &&
           record_time(around).statistic == STATISTIC_MEAN &&
           (name ? text_has_word(name->heading->text, "model") : is_under_models(record));
}

// Inside an object that is a job, a time alone is no other job: it may be a target or a desktop's.
// A profile there is that job's own.
static bool stands_alone(Object *object, const Object *outer) {
    Record *record = &object->record;
    const Record *around = outer ? &outer->record : NULL;
    while (around && !around->job_id && !record_has_time(around))
        around = around->outer;
    if (object->profile && !record->job_id && around && around->job_id) {
        record->job_id = around->job_id;
        record->caption = around->caption;
    }
    if (around && !record->job_id && has_id_of_part(around, record->caption))
        return true;
    // A path or a link that only repeats the outer job's id is no other job.
    if (around && !object->profile && record->job_id && around->job_id &&
        !record_has_time(record) && strncmp(record->job_id, around->job_id, JOB_ID_LENGTH) == 0)
        return false;
    return !around || object->profile || record->job_id || record_names_device(record) ||
           is_averaged_by(record, around);
}

static bool any_has_id(const GPtrArray *reports, guint first, const char *id) {
    for (guint i = first; i < reports->len; i++)
        if (text_after(id, text_or(((Report *)reports->pdata[i])->job_id, "none")))
            return true;
    return false;
}

static bool is_same_part(const Configuration *a, const Configuration *b) {
    return (a->name || a->component) && text_same(a->name, b->name) &&
           text_same(a->component, b->component) && configurations_may_agree(a, b);
}

// "encoder_job" may stand beside an object "encoder" that has the figures. The reports from `first`
// are those of such keys, and from `inner` on those of the objects.
static void hand_ids_inward(GPtrArray *reports, guint first, guint inner) {
    for (guint i = inner; i-- > first;) {
        const Report *key = reports->pdata[i];
        if (!key->job_id || key->status || known(report_timing(key).time.value))
            continue;
        Report *owner = NULL;
        guint count = 0;
        for (guint j = inner; j < reports->len; j++)
            if (is_same_part(&key->config, &((Report *)reports->pdata[j])->config) && !count++)
                owner = reports->pdata[j];
        if (count != 1 || owner->job_id)
            continue;
        owner->job_id = report_keep(owner, key->job_id);
        if (stage_reported(&key->stages[STAGE_INFERENCE]))
            continue; // the id will merge them
        g_ptr_array_remove_index(reports, i);
        inner--;
    }
}

// "targets" may also list the devices that were measured, unless the device or the results are
// given beside it.
static bool holds_goals(const cJSON *member, const cJSON *parent, const Record *record) {
    if (!key_is_goal(member->string))
        return false;
    if (!text_has_only_words(member->string, "target targets") || record_cell(record, HOLDS_DEVICE))
        return true;
    const cJSON *sibling = NULL;
    cJSON_ArrayForEach (sibling, parent)
        if (sibling->child &&
            text_has_word(sibling->string, "result results measured measurements"))
            return true;
    return false;
}

static void search_object(Finder *finder, const cJSON *value, const Object *outer) {
    g_autoptr(GArray) cells = ARRAY_OF(Cell);
    g_autoptr(GPtrArray) inner = g_ptr_array_new();
    const Caption *around = outer ? outer->record.caption : NULL;
    Caption label = {value->string, CAPTION_LABEL, around};
    Object object = {
        {cells, outer ? &outer->record : NULL, value->string ? &label : around, finder->line},
        .layers = outer && value->string ? outer->layers : NULL,
        .inner = inner};
    Record *record = &object.record;
    add_cells(finder, &object, value, NULL, 0, true);
    record_index(record);
    record_name_its_value(finder->reading, record);
    if (!record->job_id && value->string && job_id_is_plain_at(value->string))
        record->job_id = value->string;
    bool is_change = value->string && key_is_change(value->string) && !record->job_id &&
                     !object.profile && !is_under_models(record);
    bool is_alone = !is_change && stands_alone(&object, outer);

    GPtrArray *reports = finder->reading->reports;
    guint first = reports->len;
    g_autoptr(GPtrArray) variants = is_alone ? record_split(record) : g_ptr_array_new();
    FOR_EACH_PTR (const Record, variant, variants)
        add_if_job(finder, variant, NULL);
    guint after_variants = reports->len;
    bool has_variants = after_variants > first;
    bool in_goals = finder->in_goals;
    FOR_EACH_PTR (const cJSON, member, inner) {
        finder->in_goals = in_goals || holds_goals(member, value, record);
        search(finder, member, &object);
    }
    finder->in_goals = in_goals;
    hand_ids_inward(reports, first, after_variants);
    drop_unsure(finder, first, false);

    // An object that holds jobs is one itself only with a result and an id of its own.
    bool is_own_job =
        record->job_id && record_has_time(record) && !any_has_id(reports, first, record->job_id);
    if (is_alone && (object.profile || reports->len == first || (is_own_job && !has_variants)) &&
        add_if_job(finder, record, &object))
        note_repeated_key(finder, object.profile ? object.profile : value);
}

static void search(Finder *finder, const cJSON *value, const Object *outer) {
    if (finder->reading->reports->len > LIMIT_JOBS || stored_recognise(value))
        return;
    const char *outer_key = finder->list_key;
    if (cJSON_IsObject(value)) {
        finder->list_key = value->string ? NULL : outer_key;
        search_object(finder, value, outer);
        finder->list_key = outer_key;
        return;
    }
    // The key of an array is the label of all its items, as in "otter": [...].
    g_autoptr(GArray) no_cells = ARRAY_OF(Cell);
    Caption label = {value->string, CAPTION_LABEL, outer ? outer->record.caption : NULL};
    Object list = {{no_cells, outer ? &outer->record : NULL, &label}};
    bool is_labelled =
        value->string && !key_is_container(value->string) && !g_str_has_suffix(value->string, "s");
    guint first = finder->reading->reports->len;
    finder->list_key = value->string;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, value)
        if (item->child)
            search(finder, item, is_labelled ? &list : outer);
    finder->list_key = outer_key;
    drop_unsure(finder, first, false);
}

// The figures of a list of jobs are no further job if the file also times those one by one.
static void drop_sums(Finder *finder, guint first) {
    GPtrArray *reports = finder->reading->reports;
    if (!g_hash_table_size(finder->sums))
        return;
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    reading_collect_timed(finder->reading, first, ids);
    guint kept = 0;
    for (guint i = reports->len; i-- > first;) {
        const char *id = g_hash_table_lookup(finder->sums, reports->pdata[i]);
        if (id && g_hash_table_contains(ids, id))
            g_ptr_array_remove_index(reports, i);
        else
            kept += id && known(report_timing(reports->pdata[i]).time.value);
    }
    if (kept)
        reading_note(finder->reading, PROBLEM_NOTE,
                     "no id is taken for %s that a list of several jobs shares",
                     format_noun(kept, "time").text);
}

void json_read_records(Reading *reading, const cJSON *documents, guint line) {
    g_autoptr(GHashTable) unsure = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) sums = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Finder finder = {reading, g_string_chunk_new(4096), unsure, sums, line};
    guint first = reading->reports->len;
    const cJSON *document = NULL;
    cJSON_ArrayForEach (document, documents) {
        search(&finder, document, NULL);
        g_string_chunk_clear(finder.strings);
    }
    drop_unsure(&finder, first, true);
    drop_sums(&finder, first);
    left_out_finish(&finder.left_out, reading);
    g_string_chunk_free(finder.strings);
}
