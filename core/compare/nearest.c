#include "core/compare/nearest.h"

#include "core/compare/difference.h"

static char *full_name(const Identity *id) {
    g_autofree char *joined =
        g_strconcat(text_or(id->name, ""), text_or(id->component, ""), id->precision, NULL);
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
    g_autofree char *other_name = full_name(&other->id);
    return MAX(share_of_name(seeker_name, other->id.name),
               share_of_name(other_name, seeker->id.name));
}

static bool is_same_job(const Report *seeker, const Report *other) {
    return seeker->job_id && report_job_key(seeker) == report_job_key(other);
}

// One point for each field in common; fractions settle only what would otherwise tie.
static double likeness(const Report *seeker, const char *seeker_name, const Report *other,
                       bool name_needed) {
    double name = name_in_common(seeker, seeker_name, other);
    bool same_job = is_same_job(seeker, other);
    if (name_needed && name == 0 && !same_job && seeker->id.name && !seeker->id.name_from_path)
        return 0;
    double score = same_job * 10 + (name > 0) + text_same(seeker->id.name, other->id.name) * 0.1 +
                   share_of_name(seeker_name, other->id.name) * 0.1;
    score += other->id.only_component ? 0 : point_for_part(seeker_name, other->id.component);
    score += point_for_part(seeker_name, other->id.precision);
    score += seeker->id.device && text_same(seeker->id.device, other->id.device);
    score += seeker->id.runtime && runtimes_agree(seeker, other);
    return score;
}

void nearest_find(const Report *seeker, const GPtrArray *others, bool name_needed,
                  GPtrArray *nearest) {
    g_autofree char *seeker_name = full_name(&seeker->id);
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

bool nearest_is_guess(const Report *seeker, const Report *found) {
    g_autofree char *seeker_name = full_name(&seeker->id);
    return seeker->id.name && found->id.name && !is_same_job(seeker, found) &&
           name_in_common(seeker, seeker_name, found) == 0;
}
