// Whose job a record is. Facts are offered from the nearest to the farthest, so that of one rank
// the nearest stays.
#include "core/read/hub/page_inputs.h"
#include "core/read/table/cell.h"
#include "core/read/table/extractor.h"
#include "core/read/table/figures.h"
#include "core/read/words.h"
#include "core/report/device.h"
#include "core/report/path_name.h"
#include "core/report/property.h"
#include "core/report/runtime.h"

enum { LONGEST_FIELD = 48, LONGEST_LABEL = 200 };

// A heading with one of these, or with a date, labels a run.
static const char RUN_WORDS[] =
    "run rerun retry attempt day week earlier previous before after latest january february march "
    "april june july august september october november december";

static bool offer(const Extractor *extractor, Report *report, const Entry *entry, Property property,
                  const char *text) {
    Origin origin = entry_origin(entry, property);
    origin.rank = origin.rank ? origin.rank : extractor->rank;
    return report_offer(report, text, origin);
}

static void add_field(const Extractor *extractor, Report *report, const char *key,
                      const char *value, const char *use) {
    report_add_field(report, key, value,
                     text_or(given_use_of(extractor->context.headings.reads, key), use));
}

static const char *defined_device(const Extractor *extractor, const char *key) {
    return key && extractor->devices ? g_hash_table_lookup(extractor->devices, key) : NULL;
}

const char *extractor_own_device(const Extractor *extractor, const Record *record) {
    const Entry *own = record->best[HOLDS_DEVICE];
    const char *text = own ? own->cell.text : record->label;
    if (!text)
        return NULL;
    return text_or(text_or(device_find(text), defined_device(extractor, text)),
                   device_in_text(text));
}

// Words under a heading that hubdiff does not know, which may say what the row is.
static bool is_label(const Extractor *extractor, const Entry *entry) {
    const char *text = entry->cell.text;
    return !entry->holds && entry->heading->holds != HOLDS_NAME && !extractor->is_json &&
           (!entry->heading->use || entry->heading->is_keyed || text_is_part(text)) &&
           !entry->heading->step && strlen(text) < LONGEST_LABEL &&
           (g_unichar_isalpha(g_utf8_get_char(text)) || !*entry->heading->text) &&
           !cell_has_id(&entry->cell, NULL) &&
           !text_has_only_words(text, "yes no true false npu cpu gpu htp");
}

const char *extractor_other_hardware(const Extractor *extractor, const Record *record) {
    bool has_device = record_entry(record, HOLDS_DEVICE) != NULL;
    if (record->label && text_names_other_hardware(record->label))
        return record->label;
    FOR_EACH (const Entry, entry, record->entries) {
        const char *text = entry->cell.text,
                   *remark = entry->holds == HOLDS_NAME ? strchr(text, '(') : NULL;
        bool says_where =
            !entry->holds && g_ascii_isalpha(*text) &&
            (has_device
                 ? text_has_word(entry->heading->field,
                                 "execution executed ran host machine processor source where")
                 : is_label(extractor, entry));
        if ((says_where || entry->holds == HOLDS_CHIPSET ||
             (remark && !text_has_word(remark, "trained export exported converted compiled"))) &&
            text_names_other_hardware(text_or(remark, text)))
            return text;
    }
    // An object of figures, such as "latency_stats", ran where the item around it did.
    return record->label && record->outer->list ? extractor_other_hardware(extractor, record->outer)
                                                : NULL;
}

static bool is_usable(const Extractor *extractor, const char *name) {
    if (g_hash_table_contains(extractor->names, name))
        return true;
    return name_is_usable(name) && g_hash_table_add(extractor->names, g_strdup(name));
}

static void take_name(const Extractor *extractor, Report *report, const Entry *entry) {
    // Qualcomm's scorecard writes "model::component".
    const char *text = entry->cell.text, *parting = strstr(text, "::");
    g_autofree char *whole = g_strndup(text, parting ? (size_t)(parting - text) : strlen(text));
    g_autofree char *name = name_shorten(whole);
    if (parting)
        offer(extractor, report, entry, PROPERTY_COMPONENT, parting + strlen("::"));
    if (entry->heading->setting || is_usable(extractor, name))
        offer(extractor, report, entry, PROPERTY_NAME, name);
    else if (name_is_default(name))
        report->details->target_model = report_keep(report, name);
    else
        add_field(extractor, report, "model", name, NULL);
}

// "Variant" may head a precision, and "Model variant" a model.
static void take_component(const Extractor *extractor, const Record *record, Report *report,
                           const Entry *entry) {
    const char *text = entry->cell.text;
    g_autofree char *lower = g_ascii_strdown(text, -1);
    if (is_precision(lower) && !record_entry(record, HOLDS_PRECISION))
        offer(extractor, report, entry, PROPERTY_PRECISION, lower);
    else if (text_has_word(entry->heading->text, "model") && !record_entry(record, HOLDS_NAME) &&
             text_count_beyond_parts(text,
                                     SIZE_WORDS " backbone head baseline optimized quantized"))
        offer(extractor, report, entry, PROPERTY_NAME, text);
    else if (!is_precision(lower))
        offer(extractor, report, entry, PROPERTY_COMPONENT, text);
}

static void take_runtime(const Extractor *extractor, Report *report, const Entry *entry) {
    const char *flag = strstr(entry->cell.text, "--target_runtime");
    const char *value = flag                            ? flag + strlen("--target_runtime")
                        : entry->holds == HOLDS_RUNTIME ? entry->cell.text
                                                        : "";
    value += strspn(value, " =");
    g_autofree char *spelling = g_strndup(value, flag ? strcspn(value, " ") : strlen(value));
    g_autofree char *name = runtime_name(spelling);
    offer(extractor, report, entry, PROPERTY_RUNTIME, name);
}

static void take_inputs(Report *report, const Entry *entry) {
    page_read_inputs(report, entry->cell.text);
    g_autoptr(GString) shape = g_string_new(entry->cell.text);
    g_string_replace(shape, "×", "x", 0);
    g_strdelimit(g_strdelimit(shape->str, "[]()", ' '), "xX", ',');
    g_string_replace(shape, " ", "", 0);
    if (!report->details->inputs->len && g_ascii_isdigit(*shape->str) &&
        !shape->str[strspn(shape->str, "0123456789,")] && !strstr(shape->str, ",,"))
        REPORT_ADD(report->details->inputs, Input, "input", "?", report_keep(report, shape->str));
    report_set_origin(report, entry_origin(entry, PROPERTY_INPUTS));
}

// A bare "version" may be the file's, the model's or anything's.
static void take_version(Report *report, const Entry *entry) {
    const char *key = entry->heading->text, *dot = strrchr(key, '.');
    g_autofree char *label = g_strdup(dot ? dot + 1 : key);
    char *word = strcasestr(label, "version");
    if (word && word > label)
        word[-!g_ascii_isalnum(word[-1])] = '\0';
    if (word != label)
        report_add_fact(report, (Fact){NULL, label, entry->cell.text});
}

// It stays as typed until the table is closed, since only its column says how to read it.
static void take_date(const Extractor *extractor, Report *report, const Entry *entry) {
    char *end = NULL;
    double seconds = g_ascii_strtod(entry->cell.text, &end);
    g_autoptr(GDateTime) stamp = !*end && seconds > 1e9 && seconds < 1e10
                                     ? g_date_time_new_from_unix_utc((gint64)seconds)
                                     : NULL;
    g_autofree char *iso = stamp ? g_date_time_format_iso8601(stamp) : NULL;
    if (strpbrk(entry->cell.text, G_CSET_DIGITS))
        offer(extractor, report, entry, PROPERTY_DATE, text_or(iso, entry->cell.text));
}

// A number with many digits was measured, and not chosen.
static bool is_measured(const char *text) {
    enum { MOST_CHOSEN_DIGITS = 4 };
    const char *start = text + strspn(text, "+-~0."), *end = start + strspn(start, "0123456789.,");
    return (end - start > MOST_CHOSEN_DIGITS + 1 && (!*end || text_after(end, "e-"))) ||
           cell_time(text, NULL, &(Quantity){0});
}

static void take_field(const Extractor *extractor, Report *report, const Entry *entry) {
    const Heading *heading = entry->heading;
    const char *text = entry->cell.text, *use = heading->use;
    // The other figures of a profile are AI Hub's, and none of the user's.
    if ((report->format == FORMAT_PROFILE && text_same(use, USE_NOTE)) ||
        (strlen(text) > LONGEST_FIELD && !text_same(use, USE_KEY)) || heading->step == STEP_OTHER ||
        cell_has_id(&entry->cell, heading) || (heading->holds == HOLDS_NAME && !entry->holds))
        return;
    const char *key = *heading->field ? heading->field : g_ascii_isdigit(*text) ? "row" : "label";
    if (!use)
        use = is_measured(text)                                        ? USE_NOTE
              : g_str_equal(key, "row") || heading->holds == HOLDS_JOB ? USE_LABEL
                                                                       : NULL;
    add_field(extractor, report, key, text, use);
}

// hubdiff's own CSV keeps a job's fields in one cell.
static void take_own_fields(const Extractor *extractor, Report *report, const char *text) {
    g_auto(GStrv) items = g_strsplit(text, "; ", -1);
    for (char **item = items; *item; item++) {
        char *value = strchr(*item, '=');
        if (value) {
            *value++ = '\0';
            add_field(extractor, report, *item, value,
                      heading_find((Headings *)&extractor->context.headings, NULL, *item)->use);
        }
    }
}

static void take_entry(const Extractor *extractor, const Record *record, Report *report,
                       const Entry *entry) {
    const char *text = entry->cell.text;
    g_autofree char *lower = NULL;
    switch (entry->holds) {
    case HOLDS_NAME:
        take_name(extractor, report, entry);
        break;
    case HOLDS_COMPONENT:
        take_component(extractor, record, report, entry);
        break;
    case HOLDS_DEVICE: // "cuda" is where the script ran, and not the job
        if (!record_id(record) || !text_has_only_words(text, "cpu gpu cuda mps"))
            offer(extractor, report, entry, PROPERTY_DEVICE,
                  text_or(defined_device(extractor, text), text));
        break;
    case HOLDS_OS:
        offer(extractor, report, entry, PROPERTY_OS, text);
        break;
    case HOLDS_CHIPSET:
        offer(extractor, report, entry, PROPERTY_CHIPSET, text);
        break;
    case HOLDS_PRECISION:
        lower = g_ascii_strdown(text_or(text_after(text, "Precision."), text), -1);
        offer(extractor, report, entry, PROPERTY_PRECISION, lower);
        break;
    case HOLDS_OPTIONS:
        offer(extractor, report, entry, PROPERTY_OPTIONS, text);
        G_GNUC_FALLTHROUGH;
    case HOLDS_RUNTIME:
    case HOLDS_COMPILE_OPTIONS:
        take_runtime(extractor, report, entry);
        break;
    case HOLDS_DATE:
        take_date(extractor, report, entry);
        break;
    case HOLDS_INPUTS:
        if (!report->details->inputs->len)
            take_inputs(report, entry);
        break;
    default:
        take_field(extractor, report, entry);
    }
}

// Every entry that describes a job gives a fact or, if it lost to another, a field.
static void take_entries(const Extractor *extractor, const Record *record, const Record *level,
                         Report *report) {
    FOR_EACH (const Entry, entry, level->entries) {
        const char *text = entry->cell.text;
        if (level == record && text_ends_with(text_or(entry->cell.link, text), ".json") &&
            (!report->details->profile_path || text_has_word(entry->heading->field, "raw profile")))
            report->details->profile_path = report_keep(report, text_or(entry->cell.link, text));
        else if (entry->holds == HOLDS_VERSION)
            take_version(report, entry);
        else if (!entry->holds && g_str_equal(entry->heading->field, "fields"))
            take_own_fields(extractor, report, text);
        else if (HOLDS[entry->holds].describes && entry == level->best[entry->holds])
            take_entry(extractor, record, report, entry);
        else if (entry->holds == HOLDS_UNITS &&
                 name_index(UNIT_NAMES, UNIT_COUNT, text) < UNIT_COUNT)
            add_field(extractor, report, "compute_unit", text, NULL);
        else if ((!entry->holds &&
                  (level == record || !text_same(entry->heading->use, USE_NOTE))) ||
                 entry->holds == HOLDS_COMPONENT)
            take_field(extractor, report, entry);
    }
}

// The outermost label names the model, unless a cell has. A part is its component, and any other
// label is a field.
static void take_labels(const Extractor *extractor, const Record *record, Report *report,
                        GString *rest) {
    if (record->outer)
        take_labels(extractor, record->outer, report, rest);
    if (!record->label || strlen(record->label) > LONGEST_LABEL ||
        defined_device(extractor, record->label))
        return;
    Clues clues;
    clues_in_label(&clues, record->label);
    Origin origin = {PROPERTY_DATE, extractor->rank, .line = record->line};
    report_offer(report, path_date(record->label).text, origin);
    const char *name =
        *clues.name || record->is_variant ||
                !text_has_only_words(record->label, "baseline optimized before after old new 0")
            ? clues.name
            : record->label;
    origin.property = text_is_part(name) ? PROPERTY_COMPONENT : PROPERTY_NAME;
    if (name_index(UNIT_NAMES, UNIT_COUNT, name) < UNIT_COUNT)
        add_field(extractor, report, "compute_unit", name, NULL);
    else if (*name && (name != clues.name || !report_offer(report, name, origin)) &&
             !strcasestr(text_or(report->config.name, ""), name))
        g_string_append_printf(rest, "%s%s", rest->len ? "/" : "", name);
}

// The models that unknown columns may name.
typedef struct {
    guint count;
    Clues first;
} Names;

// A label leads its row. What follows the time is a remark, and so is a value under a key.
static bool leads_row(const Record *level, const Entry *entry) {
    return !*entry->heading->text ||
           (entry->cell.line == level->line && (!level->time.entry || entry < level->time.entry));
}

// A status or a chip is no model. Nor is what stands under "Backend" or "Platform".
static bool may_name_model(const Entry *entry, const Clues *clues) {
    return strpbrk(clues->name, G_CSET_a_2_z G_CSET_A_2_Z) &&
           !text_after(clues->name, "snapdragon") && !cell_status(entry->cell.text) &&
           !HOLDS[entry->heading->holds].describes;
}

// Where no column names the model, an unknown one may: the only one that is spelled like a model
// or, less surely, the only one with words in it. Returns the second kind.
static Names take_label_cells(const Extractor *extractor, const Record *record, Report *report) {
    Names sure = {0}, plain = {0};
    bool needs_name = !report_rank(report, PROPERTY_NAME);
    for (const Record *level = record; level; level = level->outer)
        FOR_EACH (const Entry, entry, level->entries) {
            const char *text = entry->cell.text;
            g_autofree char *stem =
                needs_name && !entry->holds && strchr(text, '.') ? name_shorten(text) : NULL;
            bool is_file = stem && !g_str_equal(stem, text);
            if (!is_file && (!(needs_name || !report->config.device || !report->config.component) ||
                             !is_label(extractor, entry)))
                continue;
            Clues clues;
            clues_in_label(&clues, text);
            if (needs_name || !*clues.name)
                report_take_clues(report, &clues,
                                  (Origin){.rank = RANK_INFERRED, .line = entry->cell.line});
            else
                report_offer(report, clues.facts[PROPERTY_DEVICE].text,
                             (Origin){PROPERTY_DEVICE, RANK_INFERRED});
            Names *names = is_file || name_is_spelled_like_a_model(clues.name) ? &sure : &plain;
            if (text_is_part(clues.name))
                offer(extractor, report, entry, PROPERTY_COMPONENT, clues.name);
            else if ((is_file || leads_row(level, entry)) && may_name_model(entry, &clues) &&
                     !names->count++)
                names->first = clues;
        }
    if (sure.count == 1)
        report_offer(report, sure.first.name, (Origin){PROPERTY_NAME, RANK_INFERRED});
    return plain;
}

// A device that is named far away holds only if the row, or the text just above it, shows that
// AI Hub measured it.
static void take_surroundings(const Extractor *extractor, const Record *record, Report *report,
                              const Names *plain) {
    const Around *around = &extractor->around;
    const Entry *time = record->time.entry;
    const char *column = time ? time->heading->text : "";
    bool shows_hub = record->ids.count || (time && time->heading->setting) ||
                     text_names_hub(column) || strcasestr(column, "estimated inference");
    Clues clues = around->clues;
    if (record->has_blank_device || (around->other_hardware && !shows_hub))
        *clues.facts[PROPERTY_DEVICE].text = '\0';
    else if (!*clues.facts[PROPERTY_DEVICE].text && (shows_hub || around->names_hub))
        g_strlcpy(clues.facts[PROPERTY_DEVICE].text, text_or(around->far_device, ""),
                  sizeof(Label));
    report_take_clues(report, &clues, (Origin){.rank = RANK_INFERRED});
    report_offer(report, around->name_is_sure || plain->count != 1 ? clues.name : plain->first.name,
                 (Origin){PROPERTY_NAME, RANK_INFERRED});
    const char *section = around->headings[0];
    if (section && !text_same(section, report->config.name))
        add_field(extractor, report, SECTION_FIELD, section,
                  *path_date(section).text || text_has_word(section, RUN_WORDS) ? USE_LABEL : NULL);
}

// A stated "CPU" may be a fallback, which must be compared with the job before. It was asked for
// if its key says so, or if the path does: "otter_cpu.json", but not "npu_or_cpu.csv".
static void take_chosen_unit(const Source *source, const Record *record, Report *report) {
    while (!record->best[HOLDS_UNITS] && record->outer)
        record = record->outer;
    const Entry *entry = record->best[HOLDS_UNITS];
    const char *unit = !entry ? NULL : text_same(entry->cell.text, "cpu") ? "cpu" : "gpu";
    const char *path = text_or(source->path, "") + source->telling_from;
    if (unit && text_same(entry->cell.text, unit) && !report->config.compute_unit &&
        (text_has_word(entry->heading->text, "requested") ||
         (text_has_word(path, unit) && !text_has_word(path, "npu fallback fallbacks"))))
        report->config.compute_unit = unit;
}

void extractor_describe(const Extractor *extractor, const Record *record, Report *report) {
    const Ids *ids = &record->ids;
    if (record_id(record))
        report_offer(report, label_printf("%.*s", JOB_ID_LENGTH, ids->first).text,
                     (Origin){PROPERTY_JOB, ids->is_inferred ? RANK_INFERRED : extractor->rank,
                              NULL, ids->line,
                              ids->heading ? g_intern_string(ids->heading->text) : NULL});
    for (const Record *level = record; level; level = level->outer) {
        take_entries(extractor, record, level, report);
        Clues clues;
        if (level->label && strlen(level->label) <= LONGEST_LABEL) {
            clues_in_label(&clues, text_or(defined_device(extractor, level->label), level->label));
            report_take_clues(report, &clues,
                              (Origin){.rank = extractor->rank, .line = level->line});
        }
    }
    g_autoptr(GString) rest = g_string_new(NULL);
    take_labels(extractor, record, report, rest);
    // "Encoder job" says whose the time beside it is.
    if (record_id(record) && ids->heading && text_is_part(ids->heading->label))
        report_offer(report, ids->heading->label,
                     (Origin){PROPERTY_COMPONENT, extractor->rank, .line = ids->line});
    add_field(extractor, report, "label", rest->str, NULL);
    given_fill(report, extractor->sets, extractor->reading->source->path);
    Names plain = take_label_cells(extractor, record, report);
    report_offer(report, report->chipset, (Origin){PROPERTY_DEVICE, RANK_INFERRED});
    take_surroundings(extractor, record, report, &plain);
    take_chosen_unit(extractor->reading->source, record, report);
}
