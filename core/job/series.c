// A series is a chain of stretches. A new stretch follows an earlier one by the first tie that
// fits.
#include "core/job/series.h"

#include "core/base/numbers.h"
#include "core/job/device.h"
#include "core/job/naming.h"
#include "core/job/stretch.h"
#include "core/report/path_name.h"

// A stretch is tried against so many of the latest that could come before it.
enum { MOST_TRIED = 256 };

static const Report *last_of(const Stretch *earlier) {
    return earlier->last->report;
}

static const Report *first_of(const Stretch *later) {
    return later->first->report;
}

// The earlier one was still there when the later one came.
static bool are_beside(const Stretch *earlier, const Stretch *later) {
    return earlier->removed > later->first_added;
}

static bool same_but_for_device(const PlainConfiguration *a, const PlainConfiguration *b) {
    return a->model == b->model && a->component == b->component && a->precision == b->precision &&
           a->runtime == b->runtime && a->compute_unit == b->compute_unit &&
           a->context_length == b->context_length;
}

static bool same_but_for_model(PlainConfiguration a, const PlainConfiguration *b) {
    a.model = b->model;
    return a.device == b->device && same_but_for_device(&a, b);
}

static bool same_folder(const Stretch *earlier, const Stretch *later) {
    g_autofree char *a = path_folder_pattern(last_of(earlier)->inner_path);
    g_autofree char *b = path_folder_pattern(first_of(later)->inner_path);
    return g_str_equal(a, b);
}

// Beside a job that stays, a new one without a device may be for another device. One without a
// name may be of another model.
static bool may_be_rerun(const Stretch *earlier, const Stretch *later) {
    return !are_beside(earlier, later) ||
           ((later->config.device || same_folder(earlier, later)) &&
            (later->config.model || last_of(earlier)->graph == first_of(later)->graph));
}

static bool same_configuration(const Stretch *earlier, const Stretch *later) {
    return earlier->config.device == later->config.device &&
           same_but_for_device(&earlier->config, &later->config) && may_be_rerun(earlier, later);
}

static bool same_file(const Stretch *earlier, const Stretch *later) {
    return g_str_equal(last_of(earlier)->inner_path, first_of(later)->inner_path);
}

static bool in_one_file(const Stretch *earlier, const Stretch *later) {
    return same_configuration(earlier, later) && same_file(earlier, later);
}

static bool in_one_folder(const Stretch *earlier, const Stretch *later) {
    return same_configuration(earlier, later) && same_folder(earlier, later);
}

static bool models_agree(const Stretch *earlier, const Stretch *later) {
    return earlier->config.model == later->config.model ||
           (text_same(later->config.precision, "w8a8") &&
            earlier->config.precision == later->config.precision);
}

static bool components_agree(const Stretch *earlier, const Stretch *later) {
    return earlier->config.component == later->config.component ||
           (last_of(earlier)->config.only_component && first_of(later)->config.only_component);
}

// In perf.yaml, NAME_quantized became NAME's w8a8, and a file's only component may be renamed.
// The runtime qnn became `successor`.
static bool was_renamed(const Stretch *earlier, const Stretch *later, const char *successor) {
    const PlainConfiguration *a = &earlier->config, *b = &later->config;
    if (a->device != b->device || a->precision != b->precision ||
        a->compute_unit != b->compute_unit || a->context_length != b->context_length ||
        are_beside(earlier, later))
        return false;
    const char *before = text_same(a->runtime, "qnn") ? successor : a->runtime;
    const char *after = text_same(b->runtime, "qnn") ? successor : b->runtime;
    return text_same(before, after) && models_agree(earlier, later) &&
           components_agree(earlier, later);
}

static bool renamed(const Stretch *earlier, const Stretch *later) {
    return was_renamed(earlier, later, "qnn");
}

static bool became_dlc(const Stretch *earlier, const Stretch *later) {
    return was_renamed(earlier, later, "qnn_dlc");
}

static bool became_binary(const Stretch *earlier, const Stretch *later) {
    return was_renamed(earlier, later, "qnn_context_binary");
}

// The model got a new name, as another of its jobs shows by being there under both.
static bool renamed_with_another(const Stretch *earlier, const Stretch *later) {
    const Stretch *witness = later->before_rename;
    return witness && witness->config.model == earlier->config.model &&
           witness->removed == later->first_added && earlier->removed == later->first_added &&
           same_file(earlier, witness) && same_but_for_model(earlier->config, &later->config);
}

static bool agree(const char *a, const char *b) {
    return a == b || !a || !b;
}

// A field that only one states prevents no tie. But a job that states a precision, a unit or a
// component, added beside one that does not, is a new variant.
static bool stated_fields_agree(const Stretch *earlier, const Stretch *later) {
    const PlainConfiguration *a = &earlier->config, *b = &later->config;
    const Report *before = last_of(earlier), *after = first_of(later);
    if (a->model != b->model || !agree(a->compute_unit, b->compute_unit) ||
        (a->context_length && b->context_length && a->context_length != b->context_length))
        return false;
    bool fits = are_beside(earlier, later)
                    ? a->precision == b->precision && a->compute_unit == b->compute_unit &&
                          components_agree(earlier, later)
                    : agree(a->precision, b->precision) &&
                          (agree(a->component, b->component) || components_agree(earlier, later));
    return fits && (agree(a->runtime, b->runtime) || runtimes_agree(before, after)) &&
           may_be_rerun(earlier, later);
}

static bool on_one_device(const Stretch *earlier, const Stretch *later) {
    return earlier->config.device == later->config.device && stated_fields_agree(earlier, later);
}

// A proxy and its board can be in use at once. "S25 (Family)" and "S25" are one device.
static bool on_like_devices(const Stretch *earlier, const Stretch *later) {
    return stated_fields_agree(earlier, later) &&
           (!are_beside(earlier, later) ||
            devices_same(earlier->config.device, later->config.device));
}

static bool on_an_unstated_device(const Stretch *earlier, const Stretch *later) {
    return !earlier->config.device != !later->config.device && stated_fields_agree(earlier, later);
}

// One path pairs its only jobs, unless both model and device differ.
static bool replaces_only_job(const Stretch *earlier, const Stretch *later) {
    const PlainConfiguration *a = &earlier->config, *b = &later->config;
    return last_of(earlier)->alone && first_of(later)->alone && !are_beside(earlier, later) &&
           (agree(a->model, b->model) || agree(a->hardware, b->hardware));
}

static bool targets_agree(const PlainConfiguration *a, const PlainConfiguration *b) {
    return agree(a->hardware, b->hardware) && agree(a->precision, b->precision) &&
           agree(a->runtime, b->runtime);
}

// Under "# Otter", the heading "## Fused attention" may name another model or a rerun of Otter.
static bool is_in_subsection(const Stretch *earlier, const Stretch *later) {
    guint outer = last_of(earlier)->config.heading_depth;
    return outer && first_of(later)->config.heading_depth > outer && same_file(earlier, later) &&
           earlier->config.component == later->config.component &&
           targets_agree(&earlier->config, &later->config);
}

// They differ only in what may merely tell runs apart: the number in "otter_2", or a cell of
// unknown meaning.
static bool differ_in_doubt(const Stretch *earlier, const Stretch *later) {
    const PlainConfiguration *a = &earlier->config, *b = &later->config;
    const Configuration *before = &last_of(earlier)->config, *after = &first_of(later)->config;
    if ((a->model == b->model && a->component == b->component) || !targets_agree(a, b))
        return false;
    return (a->model == b->model || before->name_may_count || after->name_may_count) &&
           (a->component == b->component || before->has_conditions || after->has_conditions);
}

// With the same layers and the next number, "otter_2" is a rerun of "otter_1".
static bool counts_on(const Stretch *earlier, const Stretch *later) {
    return last_of(earlier)->graph && last_of(earlier)->graph == first_of(later)->graph &&
           earlier->config.model && later->config.model && differ_in_doubt(earlier, later) &&
           same_but_for_model(earlier->config, &later->config) &&
           name_split_number(later->config.model).number ==
               name_split_number(earlier->config.model).number + 1 &&
           may_be_rerun(earlier, later);
}

// What two stretches must share to be tried together. A history's islands rely on this too.
typedef enum {
    BY_HARDWARE,
    BY_MODEL,
    BY_STEM,
    BY_FILE,
    INDEX_COUNT,
    BY_FORMER_MODEL, // looks in BY_HARDWARE, under the name that the model had
} Index;

// From strict to lenient.
static const struct {
    const char *name;
    Index index;
    bool (*fits)(const Stretch *earlier, const Stretch *later);
} TIES[] = {
    {"configuration", BY_HARDWARE, in_one_file},
    {"configuration", BY_HARDWARE, in_one_folder},
    {"configuration", BY_HARDWARE, same_configuration},
    {"rename", BY_HARDWARE, renamed},
    {"rename", BY_HARDWARE, became_dlc},
    {"rename", BY_HARDWARE, became_binary},
    {"rename", BY_FORMER_MODEL, renamed_with_another},
    {"stated_fields", BY_HARDWARE, on_one_device},
    {"device_alias", BY_HARDWARE, on_like_devices},
    {"stated_fields", BY_MODEL, on_an_unstated_device},
    {"layers", BY_STEM, counts_on},
    {"path", BY_FILE, replaces_only_job},
};

// A later day counts within one revision too, but rows of a catalogue never follow each other
// there.
static bool can_follow(const Stretch *earlier, const Stretch *later) {
    int gap = later->first_added - earlier->last_added;
    bool is_later =
        gap > 0 || (gap == 0 && earlier->last_day && later->first_day > earlier->last_day);
    if (earlier->next || !is_later)
        return false;
    return !are_beside(earlier, later) || (!FORMATS[first_of(later)->format].is_catalogue &&
                                           later->first_overwrite >= earlier->removed);
}

// An index is only a way to find candidates, so it does no harm if two keys collide.
static Key index_key(const Stretch *stretch, const Report *report, Index index) {
    if (index == BY_FILE)
        return key_add_text(KEY_START, report->inner_path);
    const char *model = text_or(stretch->config.model, "");
    if (index == BY_STEM)
        return key_add_bytes(KEY_START + index, model, name_split_number(model).stem_length);
    const Stretch *named =
        index == BY_FORMER_MODEL && stretch->before_rename ? stretch->before_rename : stretch;
    const char *parts[] = {named->config.base_model,
                           index == BY_MODEL ? NULL : stretch->config.hardware};
    return key_add_bytes(KEY_START + (index == BY_MODEL ? BY_MODEL : BY_HARDWARE), parts,
                         sizeof parts);
}

static void add_to_index(GHashTable *index, Key key, Stretch *stretch) {
    GPtrArray *list = key_map_get(index, key);
    if (!list)
        key_map_set(index, key, list = g_ptr_array_new());
    g_ptr_array_add(list, stretch);
}

static void add_to_indexes(GHashTable *indexes, Stretch *stretch) {
    for (Index index = 0; index < INDEX_COUNT; index++) {
        if ((index == BY_FILE && !last_of(stretch)->alone &&
             !last_of(stretch)->config.heading_depth) ||
            (index == BY_STEM && FORMATS[stretch->last->format].is_catalogue))
            continue;
        add_to_index(indexes, index_key(stretch, last_of(stretch), index), stretch);
    }
}

static int compare_recency(const Stretch *a, const Stretch *b) {
    int order = compare_doubles(a->last_added, b->last_added);
    order = order ? order : compare_doubles(a->removed, b->removed);
    return order ? order : compare_doubles((double)a->last_day, (double)b->last_day);
}

// The stretches that a newcomer may follow. Those of its own revision have indexes of their own, or
// they could crowd the older ones out.
typedef struct {
    GHashTable *older, *as_new;
} Indexes;

// Of those that fit, the one that was there last. NULL if none fits, or if two tie.
static Stretch *find_previous(Indexes indexes, Stretch *later, size_t tie) {
    Key key = index_key(later, first_of(later), TIES[tie].index);
    const GPtrArray *lists[] = {key_map_get(indexes.as_new, key), key_map_get(indexes.older, key)};
    Stretch *best = NULL;
    bool tied = false;
    for (size_t which = 0; which < G_N_ELEMENTS(lists); which++) {
        const GPtrArray *list = lists[which];
        for (guint i = list ? list->len : 0, end = i - MIN(i, MOST_TRIED); i-- > end;) {
            Stretch *earlier = list->pdata[i];
            if (!can_follow(earlier, later) || !TIES[tie].fits(earlier, later) ||
                (TIES[tie].index == BY_FILE && !same_file(earlier, later)))
                continue;
            int order = best ? compare_recency(earlier, best) : 1;
            tied = order == 0 || (tied && order < 0);
            best = order > 0 ? earlier : best;
        }
    }
    later->ambiguous |= tied;
    return tied ? NULL : best;
}

static void chain(Stretch *earlier, Stretch *later, const char *matched_by) {
    earlier->next = later;
    later->previous = earlier;
    later->matched_by = matched_by;
    later->ambiguous = false;
}

static bool any_older(GHashTable *indexes, const Stretch *later, Index index,
                      bool (*fits)(const Stretch *earlier, const Stretch *later)) {
    const GPtrArray *list = key_map_get(indexes, index_key(later, first_of(later), index));
    for (guint i = 0; list && i < MIN(list->len, MOST_TRIED); i++)
        if (fits(list->pdata[i], later))
            return true;
    return false;
}

static bool may_continue_another(GHashTable *indexes, const Stretch *later) {
    return any_older(indexes, later, BY_STEM, differ_in_doubt) ||
           (first_of(later)->config.heading_depth &&
            any_older(indexes, later, BY_FILE, is_in_subsection));
}

// All that came in one revision try a strict tie before any tries a lenient one.
static void tie_newcomers(Indexes indexes, Stretch **newcomers, guint count) {
    g_autofree Stretch **choices = g_new(Stretch *, count);
    for (size_t tie = 0; tie < G_N_ELEMENTS(TIES); tie++) {
        g_autoptr(GHashTable) claims = key_map_new(NULL);
        for (guint i = 0; i < count; i++) {
            Stretch *later = newcomers[i];
            choices[i] = later->previous ? NULL : find_previous(indexes, later, tie);
            if (choices[i])
                key_map_count(claims, GPOINTER_TO_SIZE(choices[i]));
        }
        for (guint i = 0; i < count; i++)
            if (choices[i] && key_map_number(claims, GPOINTER_TO_SIZE(choices[i])) == 1)
                chain(choices[i], newcomers[i], TIES[tie].name);
            else if (choices[i])
                newcomers[i]->ambiguous = true;
    }
    for (guint i = 0; i < count; i++)
        newcomers[i]->ambiguous |=
            !newcomers[i]->previous && may_continue_another(indexes.older, newcomers[i]);
}

static bool leads_to(const Stretch *from, const Stretch *to) {
    while (from && from != to)
        from = from->next;
    return from != NULL;
}

// A job that is there under two configurations in turn shows that one was renamed to the other.
static void tie_renamed(const GPtrArray *stretches) {
    g_autoptr(GHashTable) stretch_of = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) renamed = g_ptr_array_new();
    FOR_EACH_PTR (Stretch, stretch, stretches)
        if (stretch->has_renamed_job)
            g_ptr_array_add(renamed, stretch);
    FOR_EACH_PTR (const Stretch, stretch, renamed)
        FOR_EACH_PTR (const Job, job, stretch->jobs)
            if (job->renamed_from)
                g_hash_table_insert(stretch_of, (gpointer)job->renamed_from, NULL);
    if (!renamed->len)
        return;
    FOR_EACH_PTR (Stretch, stretch, stretches)
        FOR_EACH_PTR (Job, job, stretch->jobs)
            if (g_hash_table_contains(stretch_of, job))
                g_hash_table_insert(stretch_of, job, stretch);
    FOR_EACH_PTR (Stretch, later, renamed)
        FOR_EACH_PTR (const Job, job, later->jobs) {
            Stretch *earlier = g_hash_table_lookup(stretch_of, job->renamed_from);
            if (earlier && !earlier->next && !later->previous && !leads_to(later, earlier))
                chain(earlier, later, "job_id");
        }
}

static Key model_in_file(const Stretch *stretch) {
    return key_add_text(GPOINTER_TO_SIZE(stretch->config.model), first_of(stretch)->inner_path);
}

// A model was renamed if one of its jobs was, and its old name left the file then. Call this right
// after tie_renamed.
static void find_renamed_models(const GPtrArray *stretches) {
    g_autoptr(GHashTable) former = key_map_new(NULL);
    FOR_EACH_PTR (const Stretch, stretch, stretches)
        if (stretch->previous && stretch->previous->config.model != stretch->config.model)
            key_map_set(former, model_in_file(stretch), stretch->previous);
    if (!g_hash_table_size(former))
        return;
    g_autoptr(GHashTable) last_to_go = key_map_new(NULL);
    FOR_EACH_PTR (Stretch, stretch, stretches) {
        const Stretch *other = key_map_get(last_to_go, model_in_file(stretch));
        if (!other || other->removed < stretch->removed)
            key_map_set(last_to_go, model_in_file(stretch), stretch);
    }
    FOR_EACH_PTR (Stretch, stretch, stretches) {
        const Stretch *old = key_map_get(former, model_in_file(stretch));
        const Stretch *last = old ? key_map_get(last_to_go, model_in_file(old)) : NULL;
        stretch->before_rename = last && last->removed <= old->removed ? old : NULL;
    }
}

static GHashTable *indexes_new(void) {
    return key_map_new((GDestroyNotify)g_ptr_array_unref);
}

static void tie_stretches(const GPtrArray *stretches) {
    g_autoptr(GHashTable) older = indexes_new();
    Stretch **all = (Stretch **)stretches->pdata;
    tie_renamed(stretches);
    find_renamed_models(stretches);
    for (guint start = 0, end = 0; start < stretches->len; start = end) {
        bool days_differ = false;
        for (; end < stretches->len && all[end]->first_added == all[start]->first_added; end++)
            days_differ |= all[end]->first_day != all[start]->first_day;
        // Only a later day lets one newcomer follow another.
        g_autoptr(GHashTable) as_new = indexes_new();
        for (guint i = start; days_differ && i < end; i++)
            add_to_indexes(as_new, all[i]);
        if (start || days_differ)
            tie_newcomers((Indexes){older, as_new}, all + start, end - start);
        for (guint i = start; end < stretches->len && i < end; i++)
            add_to_indexes(older, all[i]);
    }
}

static char *name_without_remark(const Report *report) {
    g_autofree char *model = configuration_model(&report->config);
    model[strcspn(model, "(")] = '\0';
    return text_squash(model);
}

// How many letters one name has beyond the other, as "otter_final" has beyond "otter (old)".
// NO_INDEX if they are unlike. But unlike names may still be of one job, and count as FARTHEST, if
// one is only guessed from a heading or both are of components of one model.
static guint rewording(const Report *before, const Report *after) {
    static const guint FARTHEST = NO_INDEX - 1;
    g_autofree char *a = name_without_remark(before);
    g_autofree char *b = name_without_remark(after);
    if (strstr(a, b) || strstr(b, a))
        return (guint)(MAX(strlen(a), strlen(b)) - MIN(strlen(a), strlen(b)));
    bool is_one_model =
        before->config.name && text_same_plain(before->config.name, after->config.name);
    return is_one_model || before->config.heading_depth || after->config.heading_depth ? FARTHEST
                                                                                       : NO_INDEX;
}

static Key file_at_revision(const Report *report, int revision) {
    return key_add_number(key_add_text(KEY_START, report->inner_path), revision);
}

static void find_successor(const Stretch *ended, const GPtrArray *newcomers) {
    Stretch *best = NULL;
    guint least = NO_INDEX;
    for (guint i = 0; newcomers && i < MIN(newcomers->len, MOST_TRIED); i++) {
        Stretch *later = newcomers->pdata[i];
        guint letters = same_file(ended, later) && targets_agree(&ended->config, &later->config)
                            ? rewording(last_of(ended), first_of(later))
                            : NO_INDEX;
        // A newcomer keeps the nearest of the names that went.
        if (letters >= least ||
            (later->may_replace && rewording(later->may_replace, first_of(later)) <= letters))
            continue;
        best = later;
        least = letters;
    }
    if (best)
        best->may_replace = last_of(ended);
}

// People reword the names in their own tables. So a job that appears where one of a like name went
// may be its rerun.
static void note_replacements(const GPtrArray *stretches) {
    g_autoptr(GHashTable) newcomers = key_map_new((GDestroyNotify)g_ptr_array_unref);
    FOR_EACH_PTR (Stretch, stretch, stretches)
        if (!stretch->previous && FORMATS[stretch->first->format].is_handmade)
            add_to_index(newcomers, file_at_revision(first_of(stretch), stretch->first_added),
                         stretch);
    FOR_EACH_PTR (const Stretch, stretch, stretches)
        if (!stretch->next && stretch->removed != STILL_THERE &&
            FORMATS[stretch->last->format].is_handmade)
            find_successor(stretch, key_map_get(newcomers, file_at_revision(last_of(stretch),
                                                                            stretch->removed)));
}

static void series_clear(gpointer series) {
    g_ptr_array_unref(((SeriesJobs *)series)->jobs);
}

GArray *series_find(const GPtrArray *jobs) {
    g_autoptr(GPtrArray) stretches = stretches_find(jobs);
    tie_stretches(stretches);
    note_replacements(stretches);
    GArray *all = ARRAY_OF(SeriesJobs);
    g_array_set_clear_func(all, series_clear);
    FOR_EACH_PTR (const Stretch, first, stretches) {
        if (first->previous)
            continue;
        SeriesJobs series = {g_ptr_array_ref(first->jobs), TIES[0].name, first->ambiguous,
                             first->may_replace};
        for (const Stretch *stretch = first->next; stretch; stretch = stretch->next) {
            g_ptr_array_extend(series.jobs, stretch->jobs, NULL, NULL);
            if (!g_str_equal(stretch->matched_by, TIES[0].name))
                series.matched_by = stretch->matched_by;
        }
        g_array_append_val(all, series);
    }
    return all;
}
