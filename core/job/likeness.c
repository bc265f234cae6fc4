#include "core/job/likeness.h"

#include "core/read/naming.h"
#include "core/read/words.h"

// These say how far the work on a model has come.
static const char PROGRESS_WORDS[] = "final new old fixed latest updated copy run try test";

static bool is_number(const Word *word) {
    return !word->text[strspn(word->text, G_CSET_DIGITS)];
}

NumberedName name_split_number(const char *name) {
    size_t stem = strlen(name);
    while (stem && g_ascii_isdigit(name[stem - 1]))
        stem--;
    if (stem < 2 || !name[stem] || !strchr("_- ", name[stem - 1]))
        return (NumberedName){strlen(name), 0};
    return (NumberedName){stem - 1, g_ascii_strtoull(name + stem, NULL, 10)};
}

// "otter_2" may count runs, and in a path so may "otter_50". "llama_part_2" is a part.
static bool is_counter(const Word *word, bool is_inferred) {
    enum { MOST_RUNS = 12 };
    return is_number(word) &&
           (is_inferred || g_ascii_strtoull(word->text, NULL, 10) <= MOST_RUNS) &&
           !text_is_among(word[-1].text, NUMBERED_WORDS);
}

char *name_essence(const char *name, bool is_inferred) {
    Words words;
    words_split(&words, name);
    while (words.count > 1 && (is_counter(words.at + words.count - 1, is_inferred) ||
                               text_is_among(words.at[words.count - 1].text, PROGRESS_WORDS)))
        words.count--;
    g_autofree char *lead =
        g_strndup(name, words.count ? (size_t)(words.at[words.count - 1].end - name) : 0);
    return g_str_is_ascii(lead) ? text_squash(lead) : g_steal_pointer(&lead);
}

bool essences_may_be_one(const char *a, const char *b) {
    return g_str_equal(a, b) || text_is_slip_of(a, b);
}

static char *without_remark(const char *name) {
    g_autofree char *lead = g_strndup(name, strcspn(name, "("));
    return name_essence(lead, true);
}

bool names_alike(const char *a, const char *b) {
    if (!a || !b)
        return true;
    g_autofree char *first = without_remark(a);
    g_autofree char *second = without_remark(b);
    size_t stem = strcspn(first, G_CSET_DIGITS);
    bool is_next_version = stem > 1 && first[stem - 1] == 'v' && strncmp(first, second, stem) == 0;
    return essences_may_be_one(first, second) ||
           (*first && *second &&
            (strstr(first, second) || strstr(second, first) || is_next_version));
}

static bool has_word_of(const char *name, const char *other) {
    enum { SHORTEST_WORD = 3 };
    g_autofree char *squashed = text_squash(name);
    Words words;
    words_split(&words, other);
    for (const Word *word = words.at; word < words.at + words.count; word++)
        if (strlen(word->text) >= SHORTEST_WORD && !is_number(word) && strstr(squashed, word->text))
            return true;
    return false;
}

bool names_share_word(const char *a, const char *b) {
    return a && b && (text_same_plain(a, b) || has_word_of(a, b) || has_word_of(b, a));
}
