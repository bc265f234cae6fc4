#include "core/compare/seek.h"

#include "core/compare/difference.h"
#include "core/job/job.h"
#include "core/report/device.h"
#include "core/report/property.h"

static char *full_name(const Configuration *config) {
    g_autofree char *joined = g_strconcat(text_or(config->name, ""), text_or(config->component, ""),
                                          config->precision, NULL);
    return text_squash(joined);
}

// A job named "trocr_decoder" holds both the model "trocr" and its component "TrOCRDecoder".
// Returns how much of `whole` the part accounts for.
static double share_of_name(const char *whole, const char *part) {
    g_autofree char *squashed = text_squash(text_or(part, ""));
    return *squashed && strstr(whole, squashed) ? (double)strlen(squashed) / (double)strlen(whole)
                                                : 0;
}

// A longer part wins a tie: "w8a16_mixed" over "w8a16".
static double point_for_part(const char *whole, const char *part) {
    double share = share_of_name(whole, part);
    return (share > 0) + share * 0.01;
}

static double name_in_common(const Report *seeker, const char *seeker_name, const Report *other) {
    g_autofree char *other_name = full_name(&other->config);
    return MAX(share_of_name(seeker_name, other->config.name),
               share_of_name(other_name, seeker->config.name));
}

static bool is_same_job(const Report *seeker, const Report *other) {
    return seeker->job_id && reports_same_job(seeker, other);
}

// One point for each field in common; fractions settle only what would otherwise tie.
static double likeness(const Report *seeker, const char *seeker_name, const Report *other,
                       bool name_needed) {
    double name = name_in_common(seeker, seeker_name, other);
    bool same_job = is_same_job(seeker, other);
    if (name_needed && name == 0 && !same_job && seeker->config.name &&
        !report_infers(seeker, PROPERTY_NAME))
        return 0;
    double score = same_job * 10 + (name > 0) +
                   text_same(seeker->config.name, other->config.name) * 0.1 +
                   share_of_name(seeker_name, other->config.name) * 0.1;
    score +=
        other->config.only_component ? 0 : point_for_part(seeker_name, other->config.component);
    score += point_for_part(seeker_name, other->config.precision);
    score += seeker->config.device && text_same_plain(device_hardware(seeker->config.device),
                                                      device_hardware(other->config.device));
    score += devices_same(seeker->config.device, other->config.device) * 0.2;
    score += seeker->config.runtime && runtimes_agree(seeker, other);
    return score;
}

void seek_likest(const Report *seeker, const GPtrArray *others, bool name_needed,
                 GPtrArray *nearest) {
    g_autofree char *seeker_name = full_name(&seeker->config);
    double best = 0;
    FOR_EACH_PTR (Report, other, others) {
        double score = likeness(seeker, seeker_name, other, name_needed);
        if (score > best)
            g_ptr_array_set_size(nearest, 0);
        best = MAX(best, score);
        if (score == best && (score > 0 || !name_needed))
            g_ptr_array_add(nearest, other);
    }
}

// "trocr_decoder" is fully explained by the model "trocr" and its component "decoder".
// "wide_resnet50" is not explained by "resnet50".
static bool explains_name(const Configuration *config, const char *name) {
    const char *parts[] = {config->component, config->name,
                           config->precision, precision_name(config->precision),
                           config->runtime,   "quantized"};
    g_autofree char *squashed = text_squash(name);
    g_autoptr(GString) rest = g_string_new(squashed);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *part = text_squash(text_or(parts[i], ""));
        if (*part)
            g_string_replace(rest, part, "", 1);
    }
    return !rest->len;
}

bool seek_is_guess(const Report *seeker, const Report *found) {
    const Configuration *a = &seeker->config, *b = &found->config;
    return !a->nameless && !b->nameless && !is_same_job(seeker, found) &&
           !explains_name(a, b->name) && !explains_name(b, a->name);
}

bool seek_assume_float(const Report *seeker, GPtrArray *nearest) {
    if (nearest->len < 2 || seeker->config.precision || !FORMATS[seeker->format].defaults_to_float)
        return false;
    Report *found = NULL;
    guint floats = 0;
    FOR_EACH_PTR (Report, report, nearest)
        if (text_same(precision_name(report->config.precision), "float") && !floats++)
            found = report;
    if (floats == 1) {
        g_ptr_array_set_size(nearest, 0);
        g_ptr_array_add(nearest, found);
    }
    return floats == 1;
}
