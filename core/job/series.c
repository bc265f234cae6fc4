// A series is a chain of stretches. A new stretch follows an earlier one by the first tie that
// fits.
#include "core/job/series.h"

#include "core/base/numbers.h"
#include "core/job/likeness.h"
#include "core/job/order.h"
#include "core/job/tie.h"

// A stretch is tried against so many of the latest that could come before it.
enum { MOST_TRIED = 256 };

// An index is only a way to find candidates, so it does no harm if two keys collide.
static Key index_key(const Stretch *stretch, bool is_earlier, Index index) {
    const Report *report = is_earlier ? last_of(stretch) : first_of(stretch);
    if (index == BY_PARTING)
        return key_add_number(KEY_START,
                              is_earlier ? stretch->last->removed : stretch->first_added);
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

static bool is_indexed(const Stretch *stretch, const Report *report, Index index) {
    return index == BY_FILE ? report->alone
                            : index < BY_STEM || index == BY_FORMER_MODEL ||
                                  !FORMATS[stretch->last->format].is_catalogue;
}

static void add_to_indexes(GHashTable *indexes, Stretch *stretch) {
    for (Index index = 0; index < INDEX_COUNT; index++)
        if (is_indexed(stretch, last_of(stretch), index) &&
            (index != BY_PARTING || stretch->last->removed != STILL_THERE))
            key_lists_add(indexes, index_key(stretch, true, index), stretch);
}

// One that left as the newcomer came goes before those that stay.
static int compare_recency(const Stretch *a, const Stretch *b, const Stretch *later) {
    int order = (a->last->removed == later->first_added) - (b->last->removed == later->first_added);
    order = order ? order : compare_doubles(a->last_added, b->last_added);
    order = order ? order : compare_doubles(a->removed, b->removed);
    bool are_variants = a->config.device == b->config.device &&
                        a->config.precision == b->config.precision &&
                        a->config.runtime == b->config.runtime;
    return order || !are_variants ? order : jobs_order(a->last, b->last);
}

// The stretches that a newcomer may follow. Those of its own revision have indexes of their own, or
// they could crowd the older ones out.
typedef struct {
    GHashTable *older, *as_new;
} Indexes;

typedef struct {
    Stretch *earlier;
    int nearness;
} Choice;

// A stretch that has a next one is given up only to a nearer variant of itself.
static bool is_free_for(const Stretch *earlier, const Stretch *later, const Tie *tie) {
    return !earlier->next ||
           (later->fields && earlier->next->matched_by == TIES[0].name && tie == TIES);
}

// It is another variant than the chosen one, no older, and its time would give another verdict.
static bool is_rival(const Stretch *other, const Stretch *chosen, const Stretch *later) {
    static const double SAME_TIME = 1.1;
    bool is_current = other->next ? other->next->first_added == later->first_added
                                  : other->last_added >= chosen->last_added;
    double ratio =
        report_timing(last_of(other)).time.value / report_timing(last_of(chosen)).time.value;
    return is_current && other->fields != chosen->fields && are_beside(other, later) &&
           MAX(ratio, 1 / ratio) > SAME_TIME;
}

// Among variants that are kept side by side, a choice is a guess if a rival is at least as near.
static bool is_a_guess(Choice choice, const GPtrArray *older, const Stretch *later,
                       const Tie *tie) {
    if (!later->fields || !are_beside(choice.earlier, later))
        return false;
    for (guint i = older ? older->len : 0, end = i - MIN(i, MOST_TRIED); i-- > end;) {
        const Stretch *other = older->pdata[i];
        if (is_rival(other, choice.earlier, later) && tie->fits(other, later) &&
            stretch_nearness(other, later, tie) >= choice.nearness)
            return true;
    }
    return false;
}

// The nearest of those that fit and, of equals, the latest. None if two tie.
static Choice find_previous(Indexes indexes, const Stretch *later, const Tie *tie) {
    if (!is_indexed(later, first_of(later), tie->index))
        return (Choice){0};
    Key key = index_key(later, false, tie->index);
    const GPtrArray *lists[] = {key_map_get(indexes.as_new, key), key_map_get(indexes.older, key)};
    Choice best = {0};
    bool tied = false;
    for (size_t which = 0; which < G_N_ELEMENTS(lists); which++) {
        const GPtrArray *list = lists[which];
        for (guint i = list ? list->len : 0, end = i - MIN(i, MOST_TRIED); i-- > end;) {
            Stretch *earlier = list->pdata[i];
            if (!is_free_for(earlier, later, tie) || !can_follow(earlier, later) ||
                !tie->fits(earlier, later))
                continue;
            Choice choice = {earlier, stretch_nearness(earlier, later, tie)};
            if (earlier->next && choice.nearness <= earlier->next->nearness)
                continue;
            int order = best.earlier ? choice.nearness - best.nearness : 1;
            order = order ? order : compare_recency(earlier, best.earlier, later);
            tied = order == 0 || (tied && order < 0);
            best = order > 0 ? choice : best;
        }
    }
    return !best.earlier || tied || is_a_guess(best, lists[1], later, tie) ? (Choice){0} : best;
}

static void chain(Choice choice, Stretch *later, const char *matched_by) {
    if (choice.earlier->next)
        choice.earlier->next->previous = NULL;
    choice.earlier->next = later;
    later->previous = choice.earlier;
    later->matched_by = matched_by;
    later->nearness = choice.nearness;
}

// The newcomers that chose one stretch: how near the nearest is, and how many are that near.
typedef struct {
    int nearness;
    guint count;
} Claim;

// The nearest newcomer gets a stretch. If several are equally near, they are all new variants.
static void tie_newcomers(Indexes indexes, Stretch **newcomers, guint count, const Tie *tie) {
    g_autofree Choice *choices = g_new0(Choice, count);
    g_autoptr(GHashTable) places = key_map_new(NULL);
    g_autoptr(GArray) claims = ARRAY_OF(Claim);
    for (guint i = 0; i < count; i++) {
        if (newcomers[i]->previous ||
            !(choices[i] = find_previous(indexes, newcomers[i], tie)).earlier)
            continue;
        Claim *claim = key_map_element(places, claims, GPOINTER_TO_SIZE(choices[i].earlier));
        if (!claim->count || choices[i].nearness > claim->nearness)
            *claim = (Claim){choices[i].nearness, 0};
        claim->count += choices[i].nearness == claim->nearness;
    }
    for (guint i = 0; i < count; i++) {
        const Claim *claim =
            choices[i].earlier
                ? key_map_element(places, claims, GPOINTER_TO_SIZE(choices[i].earlier))
                : NULL;
        if (claim && claim->count == 1 && claim->nearness == choices[i].nearness)
            chain(choices[i], newcomers[i], tie->name);
    }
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
                chain((Choice){earlier}, later, "job_id");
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

static void tie_stretches(const GPtrArray *stretches) {
    g_autoptr(GHashTable) older = key_lists_new();
    Stretch **all = (Stretch **)stretches->pdata;
    tie_renamed(stretches);
    find_renamed_models(stretches);
    for (guint start = 0, end = 0; start < stretches->len; start = end) {
        bool days_differ = false;
        for (; end < stretches->len && all[end]->first_added == all[start]->first_added; end++)
            days_differ |= all[end]->first_day != all[start]->first_day;
        // Only a later day lets one newcomer follow another.
        g_autoptr(GHashTable) as_new = key_lists_new();
        for (guint i = start; days_differ && i < end; i++)
            add_to_indexes(as_new, all[i]);
        // All try a strict tie before any tries a lenient one.
        for (const Tie *tie = TIES; (start || days_differ) && tie < TIES + TIE_COUNT; tie++)
            tie_newcomers((Indexes){older, as_new}, all + start, end - start, tie);
        for (guint i = start; end < stretches->len && i < end; i++)
            add_to_indexes(older, all[i]);
    }
}

static void series_clear(gpointer series) {
    g_ptr_array_unref(((SeriesJobs *)series)->jobs);
}

GArray *series_find(const GPtrArray *jobs) {
    g_autoptr(GPtrArray) stretches = stretches_find(jobs);
    tie_stretches(stretches);

    GArray *all = ARRAY_OF(SeriesJobs);
    g_array_set_clear_func(all, series_clear);
    FOR_EACH_PTR (const Stretch, first, stretches) {
        if (first->previous)
            continue;
        SeriesJobs series = {g_ptr_array_ref(first->jobs), TIES[0].name};
        for (const Stretch *stretch = first->next; stretch; stretch = stretch->next) {
            g_ptr_array_extend(series.jobs, stretch->jobs, NULL, NULL);
            if (!g_str_equal(stretch->matched_by, TIES[0].name))
                series.matched_by = stretch->matched_by;
        }
        g_array_append_val(all, series);
    }
    return all;
}
