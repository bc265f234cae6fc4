// A series is a chain of stretches. A new stretch follows an earlier one by the first tie that
// fits.
#include "core/job/series.h"

#include "core/base/numbers.h"
#include "core/job/naming.h"
#include "core/job/tie.h"

// A stretch is tried against so many of the latest that could come before it.
enum { MOST_TRIED = 256 };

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
    for (size_t tie = 0; tie < TIE_COUNT; tie++) {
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
