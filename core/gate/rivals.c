#include "core/gate/rivals.h"

#include "core/job/configuration.h"
#include "core/job/likeness.h"
#include "core/job/nearest.h"
#include "core/job/order.h"
#include "core/read/naming.h"
#include "core/report/device.h"
#include "core/report/field.h"
#include "core/report/path_name.h"
#include "core/report/property.h"
#include "core/settings/settings.h"

// An arrival is held against so many of a model's latest jobs.
enum { MOST_TRIED = 2000 };

typedef struct {
    PlainConfiguration plain;
    const char *essence, *device; // interned; a device is by its right name, whatever slip it has
    bool is_inferred;             // its name is
} Described;

Earlier earlier_new(void) {
    return (Earlier){groups_new(), groups_new(), g_hash_table_new_full(NULL, NULL, NULL, g_free)};
}

void earlier_clear(Earlier *earlier) {
    groups_free(earlier->by_essence);
    groups_free(earlier->ended);
    g_hash_table_unref(earlier->configurations);
}

static const Described *describe(Earlier *earlier, const Job *job) {
    Described *described = g_hash_table_lookup(earlier->configurations, job->setup);
    if (described)
        return described;
    const char *device = job->report->config.device;
    Described fresh = {configuration_plain(&job->report->config, job->with_name),
                       .is_inferred = report_infers(job->report, PROPERTY_NAME)};
    g_autofree char *essence = name_essence(text_or(fresh.plain.model, ""), fresh.is_inferred);
    fresh.essence = g_intern_string(essence);
    const char *component = fresh.plain.component;
    g_autofree char *part =
        component ? g_strndup(component, name_length_without_retry(component)) : NULL;
    fresh.plain.component = g_intern_string(part);
    if (device)
        fresh.device = g_intern_string(device_find(device_name(device))
                                           ? device_name(device)
                                           : text_or(device_meant(device), fresh.plain.device));
    g_hash_table_insert(earlier->configurations, (char *)job->setup,
                        described = g_memdup2(&fresh, sizeof fresh));
    return described;
}

void earlier_add(Earlier *earlier, const Job *job) {
    if (!FORMATS[job->format].is_catalogue && !job->is_leftover)
        groups_add(earlier->by_essence, describe(earlier, job)->essence, job);
}

void earlier_add_ended(Earlier *earlier, const Job *job) {
    if (FORMATS[job->format].is_handmade)
        groups_add(earlier->ended, job->report->inner_path, job);
}

static bool have_one_configuration(const Described *a, const Described *b) {
    return devices_same(a->plain.device, b->plain.device) &&
           plain_same_but_for_device(&a->plain, &b->plain);
}

// The arrival may have left out what the earlier job states. To state more makes a new variant.
static bool may_restate(const char *earlier, const char *arrival) {
    return earlier == arrival || !arrival;
}

static bool may_have_one_configuration(const Described *earlier, const Described *arrival) {
    const PlainConfiguration *a = &earlier->plain, *b = &arrival->plain;
    return may_restate(a->component, b->component) && may_restate(a->precision, b->precision) &&
           (may_restate(a->runtime, b->runtime) || !a->runtime) &&
           (may_restate(earlier->device, arrival->device) || !earlier->device) &&
           a->keys == b->keys && a->compute_unit == b->compute_unit &&
           a->context_length == b->context_length;
}

// Where no device is named, people keep a folder for each.
static bool may_be_elsewhere(const Job *earlier, const Job *arrival) {
    return !earlier->report->config.device && !arrival->report->config.device &&
           !paths_share_folder_pattern(earlier->report->inner_path, arrival->report->inner_path);
}

static bool was_there_before(const Job *job, const Job *arrival) {
    return job->added < arrival->added && job->removed >= arrival->added && !job->is_after &&
           !may_be_elsewhere(job, arrival);
}

typedef struct {
    const Job *job;
    const Described *described;
    Agreement agreement;
} Candidate;

static void add_candidates(GArray *candidates, Earlier *earlier, const GPtrArray *jobs,
                           const Job *arrival,
                           bool (*fits)(const Described *earlier, const Described *arrival),
                           const Described *wanted) {
    for (guint i = jobs ? jobs->len : 0, tried = 0; i-- > 0 && tried < MOST_TRIED;) {
        const Job *job = jobs->pdata[i];
        tried += job->added < arrival->added;
        if (was_there_before(job, arrival) && fits(describe(earlier, job), wanted))
            ARRAY_ADD(candidates, Candidate, job, describe(earlier, job),
                      reports_agreement(job->report, arrival->report));
    }
}

// People describe a component anew, add a column of precisions, and reword the heading that a name
// was taken from.
static bool may_be_reworded(const Described *earlier, const Described *arrival) {
    return earlier->device == arrival->device &&
           (earlier->plain.precision == arrival->plain.precision || !earlier->plain.precision) &&
           earlier->plain.keys == arrival->plain.keys &&
           (earlier->plain.model == arrival->plain.model || earlier->is_inferred ||
            arrival->is_inferred);
}

// Of the series that ended in its file as it came, the one on its line or else all.
static void add_ended(GArray *candidates, Earlier *earlier, const Job *arrival) {
    add_candidates(candidates, earlier, groups_get(earlier->ended, arrival->report->inner_path),
                   arrival, may_be_reworded, describe(earlier, arrival));
    for (guint i = candidates->len; i-- > 0;)
        if (g_array_index(candidates, Candidate, i).job->removed != arrival->added)
            g_array_remove_index(candidates, i);
    for (guint i = 0; i < candidates->len; i++)
        if (g_array_index(candidates, Candidate, i).job->report->line == arrival->report->line)
            g_array_set_size(g_array_remove_range(candidates, 0, i), 1);
}

// A name that is guessed from a heading may be that of a section of the earlier job's model: a
// heading of a run, such as "Rerun with QAIRT 2.40", or a plain word beside its other sections.
static bool may_be_section_beside(const Job *earlier, const Job *arrival) {
    const Report *report = arrival->report;
    const Field *section = report_field(report, SECTION_FIELD);
    if (!report_infers(report, PROPERTY_NAME) ||
        !g_str_equal(earlier->report->inner_path, arrival->report->inner_path))
        return false;
    return section ? field_has_use(section, USE_LABEL)
                   : report_field(earlier->report, SECTION_FIELD) &&
                         !name_is_spelled_like_a_model(report->config.name);
}

// Where only a file's name tells, "otter_v2" may be a second try at "otter".
static bool may_be_second_try(const Described *earlier, const Described *arrival) {
    const char *rest = text_after(text_or(text_after(arrival->essence, earlier->essence), ""), "v");
    return arrival->is_inferred && *earlier->essence && rest && *rest &&
           !rest[strspn(rest, G_CSET_DIGITS)];
}

// A new job without a name may be the rerun of any model. A diff fails on it outright, and a
// history only if it is slower.
static bool may_be_any_model(const Job *arrival, const Job *partner) {
    return !partner && arrival->report->config.nameless && arrival->first_seen;
}

// Those of its own configuration or, failing that, of its partner's and any that it may be a slip
// for.
static GArray *find_candidates(Earlier *earlier, const Job *arrival, const Job *partner) {
    GArray *candidates = ARRAY_OF(Candidate);
    const Described *own = describe(earlier, arrival),
                    *paired = partner ? describe(earlier, partner) : NULL;
    add_candidates(candidates, earlier, groups_get(earlier->by_essence, own->essence), arrival,
                   have_one_configuration, own);
    if (candidates->len)
        return candidates;
    if (paired && (partner->removed == arrival->added || have_one_configuration(paired, own))) {
        add_candidates(candidates, earlier, groups_get(earlier->by_essence, paired->essence),
                       arrival, have_one_configuration, paired);
        return candidates;
    }
    add_ended(candidates, earlier, arrival);

    FOR_EACH_PTR (const GPtrArray, jobs, earlier->by_essence->lists) {
        const Job *first = jobs->pdata[0];
        if (may_be_any_model(arrival, partner) || may_be_section_beside(first, arrival) ||
            may_be_second_try(describe(earlier, first), own) ||
            (*own->essence && essences_may_be_one(describe(earlier, first)->essence, own->essence)))
            add_candidates(candidates, earlier, jobs, arrival, may_have_one_configuration, own);
    }
    return candidates;
}

// The candidates of one configuration that agree with the arrival in the same things.
typedef struct {
    Candidate first;
    GPtrArray *jobs;
} Equals;

static void equals_clear(gpointer equals) {
    g_ptr_array_unref(((Equals *)equals)->jobs);
}

static GArray *group_equals(const GArray *candidates) {
    GArray *groups = ARRAY_OF(Equals);
    g_array_set_clear_func(groups, equals_clear);
    FOR_EACH (const Candidate, candidate, candidates) {
        Equals *found = NULL;
        FOR_EACH (Equals, group, groups)
            if (group->first.agreement == candidate->agreement &&
                have_one_configuration(group->first.described, candidate->described))
                found = group;
        if (!found) {
            ARRAY_ADD(groups, Equals, *candidate, g_ptr_array_new());
            found = ARRAY_LAST(groups, Equals);
        }
        g_ptr_array_add(found->jobs, (Job *)candidate->job);
    }
    return groups;
}

static bool is_nearest(const Equals *group, const GArray *groups) {
    FOR_EACH (const Equals, other, groups)
        if (agreement_exceeds(other->first.agreement, group->first.agreement) &&
            have_one_configuration(other->first.described, group->first.described))
            return false;
    return true;
}

// Of equals, the newest. If nothing says which that is, each.
static void add_newest(GArray *rivals, const GPtrArray *jobs) {
    Measurement newest = jobs_measure_newest(jobs);
    if (!newest.unordered) {
        if (!newest.has_obstacle)
            g_array_append_val(rivals, newest);
        return;
    }
    measurement_clear(&newest);
    g_autoptr(GPtrArray) unordered = jobs_newest(jobs);
    FOR_EACH_PTR (const Job, job, unordered) {
        Measurement single = measurement_of(job->report);
        g_array_append_val(rivals, single);
    }
}

GArray *rivals_find(Earlier *earlier, const Job *arrival, const Job *partner) {
    GArray *rivals = measurement_list_new(0);
    if (FORMATS[arrival->format].is_catalogue ||
        (partner && reports_agreement(partner->report, arrival->report) == ~(Agreement)0 &&
         (partner->setup == arrival->setup || partner->removed == arrival->added)))
        return rivals;
    g_autoptr(GArray) candidates = find_candidates(earlier, arrival, partner);
    g_autoptr(GArray) groups = group_equals(candidates);
    FOR_EACH (const Equals, group, groups) {
        if (!is_nearest(group, groups))
            continue;
        if (!partner || !g_ptr_array_find(group->jobs, partner, NULL))
            add_newest(rivals, group->jobs);
        else if (partner->removed == arrival->added)
            return g_array_set_size(rivals, 0); // it took the place of a nearest job
    }
    return rivals;
}

// The keys of the fields that have this use in either job, and differ between them.
static GPtrArray *differing_fields(const Report *a, const Report *b, const char *use) {
    GPtrArray *keys = g_ptr_array_new();
    g_autoptr(GArray) first = report_all_fields(a);
    g_autoptr(GArray) second = report_all_fields(b);
    const GArray *sides[] = {first, second};
    for (guint side = 0; side < G_N_ELEMENTS(sides); side++)
        FOR_EACH (const Field, field, sides[side]) {
            const Field *other = fields_find(sides[!side], field->key);
            if (field_has_use(field, use) &&
                (other ? !side && !text_same(other->value, field->value) : true))
                g_ptr_array_add(keys, (char *)field->key);
        }
    return keys;
}

// NULL without keys. Takes them.
static char *read_advice(const Report *report, const char *condition, const char *use,
                         GPtrArray *keys) {
    enum { MOST_KEYS = 6 };
    G_GNUC_UNUSED g_autoptr(GPtrArray) owned = keys;
    if (!keys->len)
        return NULL;
    g_ptr_array_set_size(keys, (gint)MIN(keys->len, MOST_KEYS));
    g_ptr_array_add(keys, NULL);
    g_autofree char *list = g_strjoinv(";", (char **)keys->pdata);
    g_autofree char *pattern = settings_pattern_for(report->file);
    // A key that changes with every run would make every rerun new.
    bool may_be_too_many = g_str_equal(use, USE_KEY) && strchr(list, ';');
    return g_strdup_printf("if %s, add to " SETTINGS_FILE "%s: [read %s] %s=%s", condition,
                           may_be_too_many ? ", without any field that only labels a run" : "",
                           pattern, use, list);
}

char *variant_advice(const Report *arrival, const Report *earlier) {
    if (text_same(arrival->details->options, earlier->details->options) &&
        report_unexplained_fields(arrival) == report_unexplained_fields(earlier))
        return NULL;
    GPtrArray *keys = differing_fields(arrival, earlier, NULL);
    // The setting is for the arrival's file, so it does nothing to a field of another file.
    g_autoptr(GArray) own = report_all_fields(arrival);
    bool share_file =
        !earlier->details->parts && g_str_equal(arrival->inner_path, earlier->inner_path);
    for (guint i = keys->len; !share_file && i-- > 0;)
        if (!fields_find(own, keys->pdata[i]))
            g_ptr_array_remove_index(keys, i);
    return read_advice(arrival, "it is another variant", USE_KEY, keys);
}

char *rival_advice(const Report *arrival, const Report *rival, const Report *partner) {
    char *advice = configurations_same(&arrival->config, &rival->config)
                       ? variant_advice(arrival, rival)
                       : NULL;
    if (!advice && partner)
        advice = read_advice(arrival, "it is not", USE_NOTE,
                             differing_fields(partner, rival, USE_LABEL));
    if (advice)
        return advice;
    g_autofree char *address = report_address(arrival);
    return g_strdup_printf(
        "if it is, name both alike, or say so under [rename]; if not, add to " SETTINGS_FILE
        ": [accept] %s=new",
        text_or(arrival->job_id, address));
}
