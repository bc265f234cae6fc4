// Puts each cell of a row into the record that it is about, as what it turns out to hold.
#include "core/read/hub/hub.h"
#include "core/read/naming.h"
#include "core/read/table/around.h"
#include "core/read/table/cell.h"
#include "core/read/words.h"
#include "core/report/device.h"

enum { DEEPEST_RECORD = 24 };

// AI Hub gives each upload a new id, such as "mq1x7k2vn". A name has its digits at the end, as
// "mnasnet05" has.
static bool is_id_of_upload(const char *text) {
    const char *digit = strpbrk(text, G_CSET_DIGITS);
    return *text == 'm' && strlen(text) == JOB_ID_LENGTH &&
           strspn(text, G_CSET_a_2_z G_CSET_DIGITS) == JOB_ID_LENGTH && digit &&
           (strpbrk(digit, G_CSET_a_2_z) || !strpbrk(text, "aist"));
}

// Under "Target" or "Hardware" may also stand a limit, a runtime or a compute unit.
static bool is_device(const Heading *heading, const char *text) {
    if (heading->rank > 1)
        return !text_has_only_words(text, "npu htp hexagon");
    return device_in_text(text) || text_names_other_hardware(text) ||
           (g_ascii_isalpha(*text) && text_has_word(heading->text, "hardware board phone") &&
            !text_has_word(text, "npu htp dsp hexagon adreno cpu gpu"));
}

static bool holds_what_it_says(const Entry *entry) {
    const char *text = entry->cell.text;
    const Heading *heading = entry->heading;
    switch (heading->setting ? HOLDS_NOTHING : entry->holds) {
    case HOLDS_JOB:
        return cell_has_id(&entry->cell, heading);
    case HOLDS_NAME:
        return !is_id_of_upload(text) || !text_has_word(heading->words, "id");
    case HOLDS_DEVICE:
        return is_device(heading, text);
    case HOLDS_PRECISION: // as a metric, it is a number
        return g_ascii_isalpha(*text) && !text_is_among(text, "true false");
    case HOLDS_RUNTIME: // it also heads a duration, and "Backend" all sorts of things
        return strstr(text, "--target_runtime") ||
               (g_ascii_isalpha(*text) && (heading->rank > 1 || runtime_find(text)));
    case HOLDS_TIME: // "Inference: success" or a link must not displace the figure beside it
        return !text_after(text, "http") &&
               (strpbrk(text, G_CSET_DIGITS) || cell_status(text) != STATUS_PASSED);
    default:
        return entry->holds != HOLDS_PARTS;
    }
}

static Record *labelled(Record *record, const char *label, bool is_variant, guint line) {
    Record *inner = label ? record_add_inner(record, label, line) : record;
    inner->is_variant |= label && is_variant;
    return inner;
}

static void add_piece(Context *context, Record *record, Entry entry, Holds holds, const char *text,
                      size_t length) {
    entry.holds = holds;
    entry.cell.text =
        g_strstrip(g_string_chunk_insert_len(context->headings.strings, text, (gssize)length));
    entry.cell.link = NULL;
    g_array_append_val(record->entries, entry);
}

// "5.1 / 5.4 ms" under "min / median". Without a figure for each, nothing says which is which.
static bool add_statistics(Context *context, Record *record, Entry entry) {
    const Heading *heading = entry.heading;
    g_auto(GStrv) items =
        heading->statistic_count > 1 ? g_strsplit(entry.cell.text, "/", -1) : NULL;
    if (!items || g_strv_length(items) != heading->statistic_count)
        return false;
    for (guint i = 0; items[i]; i++) {
        g_autofree char *item = list_item(items, i);
        add_piece(context, record, entry, heading->statistics[i], item, strlen(item));
    }
    return true;
}

static bool heads_a_variant(const Context *context, const Heading *heading) {
    const char *text = heading->text;
    if (heading->holds || heading->use || context->headings.subject != SUBJECT_INFERENCE)
        return heading->holds == HOLDS_VARIANT;
    return context->models_across ? (context->unit || name_is_spelled_like_a_model(text)) &&
                                        strpbrk(text, G_CSET_a_2_z) && !strchr(text, ' ')
                                  : text_names_other_hardware(text);
}

// What follows the ids that a cell starts with.
static const char *text_of_result(const Cell *cell, bool has_id) {
    const char *rest = has_id && !g_ascii_isdigit(*cell->text) ? cell_after_ids(cell) : "";
    return *rest ? rest : cell->text;
}

static void add_pieces(Context *context, Record *record, Entry entry, const char *text,
                       CellResult result) {
    bool is_time = HOLDS[entry.holds].is_time;
    entry.rank = is_time ? entry.rank : 0;
    if (!add_statistics(context, record, entry))
        add_piece(context, record, entry, is_time ? entry.holds : HOLDS_TIME, text,
                  result.time_length);
    entry.unit = NULL;
    if (result.memory)
        add_piece(context, record, entry, HOLDS_MEMORY, result.memory,
                  strcspn(result.memory, "B") + 1);
    if (result.units)
        add_piece(context, record, entry, HOLDS_UNITS, result.units, strlen(result.units));
}

// A cell shows that it is a result by an id, a memory or a count of layers beside its time. A time
// alone is one under a variant, if the text above says that the times are of inference.
static bool add_result(Context *context, Record *record, Entry entry) {
    const Heading *heading = entry.heading;
    bool has_id = cell_has_id(&entry.cell, heading);
    bool is_variant = heads_a_variant(context, heading);
    bool is_timed_variant = is_variant && context->headings.subject == SUBJECT_INFERENCE;
    bool is_figure = HOLDS[entry.holds].is_time || entry.holds == HOLDS_NPU_LAYERS;
    bool is_own = is_figure || entry.holds == HOLDS_JOB;
    bool is_unknown = !entry.holds && !heading->use && !heading->step;
    if (!is_own && !is_variant && !is_unknown)
        return false;
    const char *text = text_of_result(&entry.cell, has_id);
    entry.unit = is_variant ? context->unit : entry.unit;
    CellResult result = {strlen(text)};
    if (!is_timed_variant || !cell_has_failed(text)) {
        if (!cell_result(text, entry.unit, &result))
            return false;
        bool has_more_than_time = result.memory || result.units || (has_id && !strstr(text, " s"));
        if (!is_figure && !is_timed_variant && !has_more_than_time)
            return false;
    }
    record = labelled(record, is_own ? heading->label : text_or(heading->label, heading->text),
                      is_own || is_variant, entry.cell.line);
    if (has_id)
        ids_add(&record->ids, &entry.cell, heading);
    add_pieces(context, record, entry, text, result);
    return true;
}

// "encoder (rerun)" is the encoder.
static const char *without_retry(Context *context, const char *text) {
    const char *remark = g_strrstr(text, " (");
    return remark && text + name_length_without_retry(text) <= remark
               ? g_string_chunk_insert_len(context->headings.strings, text, remark - text)
               : text;
}

// Under a variant may stand an id, or a list of times.
static Holds holds_under_variant(const Context *context, const Entry *entry, bool is_list) {
    if (is_list && context->headings.subject == SUBJECT_INFERENCE &&
        cell_time(g_strrstr(entry->cell.text, LIST_MARK) + strlen(LIST_MARK), NULL, &(Quantity){0}))
        return HOLDS_TIME;
    return cell_has_id(&entry->cell, entry->heading) ? HOLDS_JOB : HOLDS_NOTHING;
}

static void add_cell(Context *context, Record *record, const Heading *heading, const Cell *cell) {
    Entry entry = {*cell, heading, heading->holds, heading->rank, heading->unit};
    if (cell_is_blank(cell->text) && !cell->link) {
        record->has_blank_time |= HOLDS[entry.holds].is_time;
        record->has_blank_job |= entry.holds == HOLDS_JOB;
        record->has_blank_device |= entry.holds == HOLDS_DEVICE;
        return;
    }
    if (HOLDS[entry.holds].describes)
        entry.cell.text = without_retry(context, cell->text);
    if (!holds_what_it_says(&entry))
        entry.holds = HOLDS_NOTHING;
    // The "name" of an item of "devices" is no model.
    if (entry.holds == HOLDS_NAME && g_str_equal(heading->field, "name") &&
        strchr(cell->text, ' ') && device_find(cell->text))
        entry.holds = HOLDS_DEVICE;
    bool is_list =
        strstr(cell->text, LIST_MARK) && heading->statistic_count < 2 && !strchr(cell->text, 'B');
    if (!is_list && add_result(context, record, entry))
        return;
    if (entry.holds == HOLDS_VARIANT)
        entry.holds = holds_under_variant(context, &entry, is_list);
    record = labelled(record, entry.holds ? heading->label : NULL, true, cell->line);
    if (entry.holds != HOLDS_NAME || cell->link)
        ids_add(&record->ids, cell, heading);
    if (!add_statistics(context, record, entry))
        g_array_append_val(record->entries, entry);
}

// A job may take a row for each figure: "metric: inference_time_min, value: 2400".
static const Heading *heading_of_value(Context *context, const Heading *outer, const Row *row) {
    for (guint i = 0; i < row->count; i++)
        if (heading_find(&context->headings, outer, row->cells[i].key)->holds ==
            HOLDS_METRIC_NAME) {
            const Heading *named = heading_find(&context->headings, NULL, row->cells[i].text);
            if (HOLDS[named->holds].is_figure && named->holds != HOLDS_ACCURACY)
                return named;
        }
    return outer && HOLDS[outer->holds].is_figure ? outer : NULL;
}

// "targets" may also list the devices that were measured, unless the device or the results are
// given beside it.
static bool is_aside(const Heading *heading, const Row *around) {
    return heading->is_aside &&
           (!text_same(heading->field, "targets") || json_get(around->json, "device") ||
            json_get(around->json, "results"));
}

// "npu" may also head a count of layers, but not with an id inside.
static bool key_is_name(Headings *headings, const char *key) {
    const Heading *alone = heading_find(headings, NULL, key);
    return !alone->step && (!alone->holds || alone->holds == HOLDS_NPU_LAYERS);
}

static bool row_has_id(const Row *row) {
    for (guint i = 0; i < row->count; i++)
        if (cell_has_id(row->cells + i, NULL))
            return true;
    for (guint i = 0; i < row->inner_count; i++)
        if (text_same(row->inner[i].key, "job") && row_has_id(row->inner + i))
            return true;
    return false;
}

// An object under a known key, such as "results" or "device", is part of the record around it. Any
// other key is a label, unless it is a plural over a list.
static bool is_under_label(Context *context, const Record *record, const Heading *heading,
                           const Row *row) {
    bool is_list = cJSON_IsArray(row->json);
    if (!heading->holds && !heading->step && !(is_list && g_str_has_suffix(row->key, "s")))
        return true;
    // A job may have been asked to use one compute unit.
    if (heading->holds == HOLDS_VARIANT || heading->holds == HOLDS_CPU_LAYERS ||
        heading->holds == HOLDS_GPU_LAYERS)
        return true;
    // A second profile is another job, and so is an object with an id under a name.
    return (record->profile && json_get(row->json, "execution_summary")) ||
           (!is_list && row_has_id(row) && key_is_name(&context->headings, row->key));
}

static void add_inner_row(Context *context, Record *record, const Heading *outer, const Row *row,
                          const Row *around) {
    const Heading *heading = heading_find(&context->headings, outer, row->key);
    bool is_list = cJSON_IsArray(row->json), was_aside = record->is_aside;
    bool is_label = is_under_label(context, record, heading, row);
    record->has_empty_profile |= !row->json->child && text_same(row->key, "profile");
    Record *own =
        labelled(record, is_label ? row->key : heading->label, heading->label != NULL, row->line);
    own->is_aside |= is_aside(heading, around);
    const Heading *step = heading->step && !is_label ? heading
                          : outer && outer->step     ? outer
                                                     : NULL;
    record_add_row(context, own,
                   is_label || (is_list && heading->holds != HOLDS_JOB) ? step : heading, row);
    record->is_aside = was_aside;
}

void record_add_row(Context *context, Record *record, const Heading *outer, const Row *row) {
    guint depth = 0;
    for (const Record *above = record; above; above = above->outer)
        depth++;
    if (depth > DEEPEST_RECORD || (row->json && stored_recognise(row->json)))
        return;
    if (!record->profile && cJSON_IsObject(row->json) && profile_is_summary_object(row->json) &&
        !(outer && outer->step == STEP_OTHER))
        record->profile = row->json;
    for (const Cell *cell = row->cells; cell < row->cells + row->count; cell++) {
        const Heading *named =
            text_same(cell->key, "value") ? heading_of_value(context, outer, row) : NULL;
        add_cell(context, record,
                 named ? named : heading_find(&context->headings, outer, cell->key), cell);
    }
    for (const Row *inner = row->inner; inner < row->inner + row->inner_count; inner++) {
        if (g_strcmp0(inner->key, "execution_detail") == 0) {
            record->layers = inner->json;
        } else if (inner->key) {
            add_inner_row(context, record, outer, inner, row);
        } else {
            Record *item = record_add_inner(record, NULL, inner->line);
            item->list = row->key;
            record_add_row(context, item, outer, inner);
        }
    }
}
