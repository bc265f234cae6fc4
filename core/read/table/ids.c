#include "core/read/table/ids.h"

#include "core/read/words.h"

enum { MOST_IDS = 64 };

typedef struct {
    Mention at[MOST_IDS];
    guint count;
} Mentions;

// The steps that some words name, in order.
typedef struct {
    Step at[MOST_WORDS];
    guint count;
    bool has_prose; // words that are about something else
} Steps;

static const char *text_of(const Cell *cell) {
    return cell->link && job_id_in_url(cell->link) ? cell->link : cell->text;
}

// A word such as "javabuild" has the shape of an id, and counts only if `sure`.
static Mention mention_at(const char *text, const char *at, bool sure) {
    Mention mention = {text, at, at, at + JOB_ID_LENGTH};
    size_t before = (size_t)(at - text), lead = strlen("/jobs/");
    if (before < lead || !text_after(at - lead, "/jobs/")) {
        bool is_apart = !before || !(g_ascii_isalnum(at[-1]) || at[-1] == '_' || at[-1] == '/');
        return is_apart && (job_id_is_plain_at(at) || (sure && !before)) ? mention : (Mention){0};
    }
    while (mention.start > text && !strchr(" (", mention.start[-1]) &&
           at - mention.start < (ptrdiff_t)sizeof(Label))
        mention.start--;
    mention.end += strcspn(mention.end, " ,;)]");
    mention.is_linked = true;
    return sure || g_strstr_len(mention.start, at - mention.start, "aihub.") ? mention
                                                                             : (Mention){0};
}

// A bare "job" may head any word, but "job id" and "profile job" head ids.
static void find_mentions(const char *text, const Heading *heading, Mentions *found) {
    bool sure = heading && heading->holds == HOLDS_JOB && strchr(heading->field, '_');
    found->count = 0;
    for (const char *at = text; found->count < MOST_IDS && (at = strchr(at, 'j'));) {
        Mention mention = job_id_at(at)
                              ? mention_at(text, at, sure || (heading && heading->setting))
                              : (Mention){0};
        Mention *last = found->count ? &found->at[found->count - 1] : NULL;
        at = mention.id ? mention.end : at + 1;
        if (mention.id && last && ids_same(last->id, mention.id)) {
            last->end = mention.end;
            last->is_linked |= mention.is_linked;
        } else if (mention.id) {
            found->at[found->count++] = mention;
        }
    }
}

bool cell_has_id(const Cell *cell, const Heading *heading) {
    Mentions found;
    find_mentions(text_of(cell), heading, &found);
    return found.count > 0;
}

const char *cell_after_ids(const Cell *cell) {
    Mentions found;
    find_mentions(cell->text, NULL, &found);
    const char *rest = found.count ? found.at[found.count - 1].end : cell->text;
    rest += strspn(rest, " ,;:(|");
    return text_skip_spaces(
        text_or(text_after(rest, "latency:"), text_or(text_after(rest, "·"), rest)));
}

// "Link" names a kind of job only among several, and not right after another, as in "profile link".
static Steps steps_between(const char *start, const char *end, bool among_several) {
    g_autofree char *text = g_strndup(start, (size_t)MAX(end - start, 0));
    g_autofree char *english = key_in_english(text);
    Words words;
    words_split(&words, english);
    Steps steps = {0};
    for (const Word *word = words.at; word < words.at + words.count; word++) {
        bool is_link_job = among_several && g_str_equal(word->text, "link") &&
                           (!steps.count || strpbrk(text, "/,+&"));
        Step step = is_link_job || g_str_equal(word->text, "compiled") ? STEP_OTHER
                                                                       : step_of_word(word->text);
        if (step)
            steps.at[steps.count++] = step;
        steps.has_prose |= !step && !text_is_among(word->text, "job jobs id and link ai hub");
    }
    return steps;
}

// A label comes before its id and lasts until the next, unless the cell ends with one, as in
// "a (compile), b (profile)". Returns whether the cell says more than that.
static bool label_by_words(const char *text, Mentions *found) {
    guint count = found->count;
    Steps first = steps_between(text, found->at[0].start, count > 1), gap = first;
    Steps last = steps_between(found->at[count - 1].end, text + strlen(text), count > 1);
    bool labels_follow = !first.count && last.count && !last.has_prose, has_prose = first.has_prose;
    Step step = STEP_UNSAID;
    for (guint i = 0; i < count; i++) {
        Steps next =
            i + 1 < count ? steps_between(found->at[i].end, found->at[i + 1].start, true) : last;
        if (labels_follow)
            step = next.at[0];
        else if (count > 1 && first.count == count &&
                 (!i || !gap.count)) // "compile / profile: a / b"
            step = first.at[i];
        else if (gap.count)
            step = gap.at[gap.count - 1];
        found->at[i].step = step;
        has_prose |= next.has_prose;
        gap = next;
    }
    return has_prose;
}

GArray *ids_of_profile_jobs(const char *line, guint number) {
    GArray *mentions = ARRAY_OF(Mention);
    Mentions found;
    find_mentions(line, NULL, &found);
    if (found.count)
        label_by_words(line, &found);
    for (Mention *mention = found.at; mention < found.at + found.count; mention++) {
        mention->line = number;
        if (mention->step == STEP_PROFILE)
            g_array_append_val(mentions, *mention);
    }
    return mentions;
}

static Step step_by_heading(const Cell *cell, const Heading *heading, guint index, guint count) {
    // A time links to the job that measured it, but a bare link under "inference" is no time.
    if ((heading->setting && heading->holds == HOLDS_JOB) ||
        (HOLDS[heading->holds].is_time && !text_after(cell->text, "http")))
        return STEP_PROFILE;
    // "Compile / profile" heads two ids in that order.
    Steps steps = count > 1 ? steps_between(heading->text, heading->text + strlen(heading->text),
                                            heading->holds != HOLDS_JOB)
                            : (Steps){0};
    return steps.count == count ? steps.at[index] : heading->step;
}

void ids_add(Ids *ids, const Cell *cell, const Heading *heading) {
    Mentions found;
    const char *text = text_of(cell);
    find_mentions(text, heading, &found);
    int rank = heading && heading->holds == HOLDS_JOB ? 1 + (heading->setting != NULL) : 0;
    // An id amid a remark may be that of any job, such as the one before.
    bool is_amid_prose = found.count && text[JOB_ID_LENGTH] && label_by_words(text, &found) &&
                         heading && !rank && !HOLDS[heading->holds].is_time &&
                         !text_has_word(heading->text, "job jobs");
    for (guint i = 0; i < found.count; i++) {
        const Mention *mention = &found.at[i];
        Step step = mention->step || !heading ? mention->step
                                              : step_by_heading(cell, heading, i, found.count);
        int order = !ids->count ? 1 : step != ids->step ? step - ids->step : rank - ids->rank;
        if (step == STEP_OTHER || (is_amid_prose && !mention->is_linked) || order < 0)
            continue;
        if (order > 0) {
            *ids = (Ids){1,    mention->id, NULL,       step,
                         rank, heading,     cell->line, .is_inferred = cell->is_inferred};
        } else if (!ids_same(ids->first, mention->id) &&
                   !(ids->second && ids_same(ids->second, mention->id))) {
            ids->second = text_or(ids->second, mention->id);
            ids->share_column |= heading == ids->heading;
            ids->count++;
        }
    }
}
