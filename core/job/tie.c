#include "core/job/tie.h"

#include "core/job/likeness.h"
#include "core/job/nearest.h"
#include "core/report/device.h"
#include "core/report/path_name.h"
#include "core/report/property.h"

static bool same_but_for_model(PlainConfiguration a, const PlainConfiguration *b) {
    a.model = b->model;
    return a.device == b->device && plain_same_but_for_device(&a, b);
}

static bool same_folder(const Stretch *earlier, const Stretch *later) {
    return paths_share_folder_pattern(last_of(earlier)->inner_path, first_of(later)->inner_path);
}

// Beside a job that stays, a new one may be for another device or model, unless it says which.
static bool may_be_rerun(const Stretch *earlier, const Stretch *later) {
    return !are_beside(earlier, later) ||
           ((!report_needs_folder(first_of(later)) || same_folder(earlier, later)) &&
            (later->config.model ||
             last_of(earlier)->details->graph == first_of(later)->details->graph));
}

static bool same_configuration(const Stretch *earlier, const Stretch *later) {
    return earlier->config.device == later->config.device &&
           plain_same_but_for_device(&earlier->config, &later->config) &&
           may_be_rerun(earlier, later);
}

static bool same_file(const Stretch *earlier, const Stretch *later) {
    return g_str_equal(last_of(earlier)->inner_path, first_of(later)->inner_path);
}

// Its folder may have been renamed.
static bool same_file_name(const Stretch *earlier, const Stretch *later) {
    return same_file(earlier, later) ||
           (!first_of(later)->alone && g_str_equal(path_base(last_of(earlier)->inner_path),
                                                   path_base(first_of(later)->inner_path)));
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
    if (a->device != b->device || a->precision != b->precision || a->keys != b->keys ||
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
        !agree(a->keys, b->keys) ||
        (a->context_length && b->context_length && a->context_length != b->context_length))
        return false;
    bool fits = are_beside(earlier, later)
                    ? a->precision == b->precision && a->compute_unit == b->compute_unit &&
                          a->keys == b->keys && components_agree(earlier, later)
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
    return last_of(earlier)->alone && first_of(later)->alone && same_file(earlier, later) &&
           !are_beside(earlier, later) &&
           (agree(a->model, b->model) || agree(a->hardware, b->hardware));
}

// With the same layers and the next number, "otter_2" is a rerun of "otter_1".
static bool counts_on(const Stretch *earlier, const Stretch *later) {
    const char *a = earlier->config.model, *b = later->config.model;
    return last_of(earlier)->details->graph &&
           last_of(earlier)->details->graph == first_of(later)->details->graph && a && b &&
           report_infers(first_of(later), PROPERTY_NAME) &&
           same_but_for_model(earlier->config, &later->config) &&
           name_split_number(b).number == name_split_number(a).number + 1 &&
           may_be_rerun(earlier, later);
}

// A successor came as a job left its table or folder. People reword names and move to new devices,
// but the rows of a catalogue come and go by themselves.
static bool succeeds(const Stretch *earlier, const Stretch *later) {
    const PlainConfiguration *a = &earlier->config, *b = &later->config;
    return earlier->last->removed == later->first_added &&
           !FORMATS[later->first->format].is_catalogue && a->keys == b->keys &&
           a->compute_unit == b->compute_unit && a->context_length == b->context_length &&
           (same_file_name(earlier, later) ||
            (first_of(later)->alone && same_folder(earlier, later))) &&
           a->model && b->model && names_alike(a->model, b->model) &&
           names_alike(a->component, b->component);
}

static int count_differences(const PlainConfiguration *a, const PlainConfiguration *b) {
    return ((a->model != b->model) + (a->component != b->component) + (a->hardware != b->hardware) +
            (a->precision != b->precision) + (a->runtime != b->runtime));
}

// The configuration counts most, then the fields, and then the place.
int stretch_nearness(const Stretch *earlier, const Stretch *later, const Tie *tie) {
    enum { PLACES = 3 };
    int differences =
        tie->index == BY_PARTING ? count_differences(&earlier->config, &later->config) : 0;
    int fields = agreement_weight(reports_agreement(last_of(earlier), first_of(later))) -
                 differences * agreement_weight(~(Agreement)0);
    return fields * PLACES + (same_file(earlier, later) ? 2 : same_folder(earlier, later));
}

const Tie TIES[] = {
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
    {"successor", BY_PARTING, succeeds},
};
const size_t TIE_COUNT = G_N_ELEMENTS(TIES);

// Within one revision a later day counts too. But there, rows that differ in their own fields are
// variants, as the rows of a catalogue are.
bool can_follow(const Stretch *earlier, const Stretch *later) {
    int gap = later->first_added - earlier->last_added;
    bool is_later =
        gap > 0 || (gap == 0 && earlier->last_day && later->first_day > earlier->last_day &&
                    earlier->fields == later->fields);
    // In a diff, a variant that only A has was removed, and came after no other.
    bool is_removed =
        !later->first->is_after && !later->first->first_seen && earlier->fields != later->fields;
    if (!is_later || is_removed)
        return false;
    return !are_beside(earlier, later) || (!FORMATS[first_of(later)->format].is_catalogue &&
                                           later->first_overwrite >= earlier->removed);
}
