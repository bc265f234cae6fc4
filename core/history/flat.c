// A summary is written as the words in which it differs from the one before. Only a word that is
// an address needs a rule, and those follow from PROPERTIES and OTHER_SUMMARY_TEXTS. The archive
// has cleared all other pointers, and emptied each list that holds more than texts, but for the
// accuracy. Nothing here checks what it reads back: the cache has, by a checksum.
#include "core/history/flat.h"

#include "core/report/collection.h"
#include "core/report/property.h"

typedef union {
    guint64 bits;
    const char *text;
    GArray *list;
} Word;

enum { REPORT_WORDS = sizeof(Report) / sizeof(Word), END_OF_REPORT = G_MAXUINT8 };
G_STATIC_ASSERT(REPORT_WORDS < END_OF_REPORT);

#define WORD_OF(Type, member) (offsetof(Type, member) / sizeof(Word))
#define BIT_OF(Type, member) (1U << WORD_OF(Type, member))

typedef enum { WORD_PLAIN, WORD_TEXT, WORD_LIST, WORD_SKIPPED } WordKind;

typedef struct {
    WordKind of[REPORT_WORDS];
} WordKinds;

static WordKinds find_kinds(void) {
    // The archive works an identity out again.
    WordKinds kinds = {{[WORD_OF(Report, identity.setup)] = WORD_SKIPPED,
                        [WORD_OF(Report, identity.place_hash)] = WORD_SKIPPED,
                        [WORD_OF(Report, warnings)] = WORD_LIST,
                        [WORD_OF(Report, origins)] = WORD_LIST}};
    for (const size_t *offset = OTHER_SUMMARY_TEXTS; *offset; offset++)
        kinds.of[*offset / sizeof(Word)] = WORD_TEXT;
    FOR_EACH_PROPERTY (property) {
        ValueKind kind = PROPERTIES[property].kind;
        if (kind == VALUE_TEXT || kind == VALUE_LIST)
            kinds.of[PROPERTIES[property].offset / sizeof(Word)] =
                kind == VALUE_TEXT ? WORD_TEXT : WORD_LIST;
    }
    return kinds;
}

// These have a bit for each word of a list's item that is a text.
static const guint PROBLEM_TEXTS = BIT_OF(Problem, path) | BIT_OF(Problem, message) |
                                   BIT_OF(Problem, inner_path) | BIT_OF(Problem, file);

static guint texts_of_list(size_t word) {
    return word == WORD_OF(Report, accuracy)
               ? BIT_OF(Accuracy, metric) | BIT_OF(Accuracy, unit) | BIT_OF(Accuracy, device)
               : G_MAXUINT;
}

static Word word_at(const void *record, size_t index) {
    Word word;
    memcpy(&word, (const char *)record + index * sizeof word, sizeof word);
    return word;
}

static void put_bits(GString *out, guint64 bits) {
    g_string_append_len(out, (const char *)&bits, sizeof bits);
}

static guint64 take_bits(const char **at) {
    *at += sizeof(Word);
    return word_at(*at - sizeof(Word), 0).bits;
}

static guchar take_byte(const char **at) {
    *at += 1;
    return (guchar)(*at)[-1];
}

static void put_text(GString *out, const char *text) {
    g_string_append_c(out, text ? 1 : 0);
    if (text)
        g_string_append_len(out, text, (gssize)strlen(text) + 1);
}

static const char *take_text(const char **at) {
    const char *text = take_byte(at) ? *at : NULL;
    *at += text ? strlen(text) + 1 : 0;
    return text;
}

// Whether a word of a list is a text, where each item is `width` words.
static bool is_text_at(guint texts, size_t word, size_t width) {
    return texts & 1U << (word % width);
}

static void put_list(GString *out, const GArray *list, guint texts) {
    guint count = list ? list->len : 0;
    size_t width = count ? g_array_get_element_size((GArray *)list) / sizeof(Word) : 0;
    put_bits(out, (guint64)width << 32 | count);
    for (size_t i = 0; i < count * width; i++)
        if (is_text_at(texts, i, width))
            put_text(out, word_at(list->data, i).text);
        else
            put_bits(out, word_at(list->data, i).bits);
}

// The first of `lists` is empty. A new one is added to them.
static GArray *take_list(const char **at, guint texts, GPtrArray *lists) {
    guint64 shape = take_bits(at);
    guint count = (guint)shape, width = (guint)(shape >> 32);
    if (!count)
        return lists->pdata[0];
    GArray *list = g_array_sized_new(FALSE, FALSE, width * (guint)sizeof(Word), count);
    g_ptr_array_add(lists, g_array_set_size(list, count));
    for (size_t i = 0; i < (size_t)count * width; i++)
        g_array_index(list, Word, i) =
            is_text_at(texts, i, width) ? (Word){.text = take_text(at)} : (Word){take_bits(at)};
    return list;
}

// In an archive, texts and lists that are equal mostly have one address.
static void put_summary(GString *out, const Report *summary, const Report *previous,
                        const WordKinds *kinds) {
    for (size_t i = 0; i < REPORT_WORDS; i++) {
        Word word = word_at(summary, i);
        if (word.bits == word_at(previous, i).bits || kinds->of[i] == WORD_SKIPPED)
            continue;
        g_string_append_c(out, (char)i);
        if (kinds->of[i] == WORD_TEXT)
            put_text(out, word.text);
        else if (kinds->of[i] == WORD_LIST)
            put_list(out, word.list, texts_of_list(i));
        else
            put_bits(out, word.bits);
    }
    g_string_append_c(out, (char)END_OF_REPORT);
}

static void take_changes(const char **at, Report *report, const WordKinds *kinds,
                         GPtrArray *lists) {
    for (size_t i = 0; (i = take_byte(at)) != END_OF_REPORT;) {
        Word word;
        if (kinds->of[i] == WORD_TEXT)
            word.text = take_text(at);
        else if (kinds->of[i] == WORD_LIST)
            word.list = take_list(at, texts_of_list(i), lists);
        else
            word.bits = take_bits(at);
        memcpy((char *)report + i * sizeof word, &word, sizeof word);
    }
    report->is_archived = false;
}

void version_flatten(const FileVersion *version, GString *out) {
    WordKinds kinds = find_kinds();
    g_autoptr(Report) blank = report_new(FORMAT_PAGE);
    put_bits(out, version->state);
    put_bits(out, version->report_count);
    put_text(out, version->problem);
    put_list(out, version->doubts, PROBLEM_TEXTS);
    for (guint i = 0; i < version->report_count; i++)
        put_summary(out, version->reports[i], i ? version->reports[i - 1] : blank, &kinds);
}

const FileVersion *version_restore(Archive *archive, const FileVersion *place, const char *bytes) {
    WordKinds kinds = find_kinds();
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_ptr_array_add(lists, ARRAY_OF(Word));
    FileVersion version = *place;
    version.state = (FileState)take_bits(&bytes);
    version.report_count = (guint)take_bits(&bytes);
    version.problem = take_text(&bytes);
    const GArray *doubts = take_list(&bytes, PROBLEM_TEXTS, lists);
    version.doubts = doubts->len ? doubts : NULL;
    guint count = version.report_count;
    g_autoptr(Report) blank = report_new(FORMAT_PAGE);
    g_autofree Report *block = g_new(Report, count);
    g_autoptr(GPtrArray) reports = g_ptr_array_sized_new(count);
    for (guint i = 0; i < count; i++) {
        memcpy(block + i, i ? block + i - 1 : blank, sizeof *block);
        take_changes(&bytes, block + i, &kinds, lists);
        g_ptr_array_add(reports, block + i);
    }
    return archive_make_version(archive, &version, reports);
}
