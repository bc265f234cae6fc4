// Versions share most of their summaries, texts and lists. Each of these is written once, where it
// is first met, and after that only its number is. A summary is written as the words in which it
// differs from the one before. Only a word that is an address needs a rule, and the archive has
// cleared all addresses but those that find_kinds names.
#include "core/history/flat.h"

#include "core/base/memory.h"
#include "core/report/collection.h"
#include "core/report/property.h"

const size_t OTHER_SUMMARY_TEXTS[] = {IN_REPORT(path),          IN_REPORT(inner_path),
                                      IN_REPORT(log),           IN_REPORT(config.keys),
                                      IN_DETAILS(profile_path), 0};

typedef union {
    guint64 bits;
    gconstpointer address;
} Word;

enum { REPORT_WORDS = sizeof(WholeReport) / sizeof(Word), END_OF_REPORT = G_MAXUINT8 };
G_STATIC_ASSERT(REPORT_WORDS < END_OF_REPORT);

#define WORD_OF(Type, member) (offsetof(Type, member) / sizeof(Word))
#define BIT_OF(Type, member) (1U << WORD_OF(Type, member))

// The words of a summary start after its pointer to the details, and go on into the details.
enum { FIRST_WORD = 1, FIRST_DETAIL = WORD_OF(WholeReport, details) };

typedef enum { WORD_PLAIN, WORD_TEXT, WORD_INTERNED, WORD_LIST } WordKind;

static void find_kinds(WordKind kinds[REPORT_WORDS]) {
    kinds[WORD_OF(Report, setup)] = WORD_INTERNED;
    kinds[WORD_OF(Report, warnings)] = kinds[WORD_OF(WholeReport, details.origins)] = WORD_LIST;
    for (const size_t *offset = OTHER_SUMMARY_TEXTS; *offset; offset++)
        kinds[*offset / sizeof(Word)] = WORD_TEXT;
    FOR_EACH_PROPERTY (property) {
        ValueKind kind = PROPERTIES[property].kind;
        if (kind == VALUE_TEXT || kind == VALUE_LIST)
            kinds[PROPERTIES[property].offset / sizeof(Word)] =
                kind == VALUE_TEXT ? WORD_TEXT : WORD_LIST;
    }
}

// These have a bit for each word of a list's item that is a text.
static const guint PROBLEM_TEXTS = BIT_OF(Problem, path) | BIT_OF(Problem, message) |
                                   BIT_OF(Problem, inner_path) | BIT_OF(Problem, file);

static guint texts_of_list(size_t word) {
    return word == WORD_OF(Report, accuracy)
               ? BIT_OF(Accuracy, metric) | BIT_OF(Accuracy, unit) | BIT_OF(Accuracy, device)
               : G_MAXUINT;
}

static bool is_text_at(guint texts, guint width, size_t word) {
    return texts & 1U << (word % width);
}

static Word word_at(const void *record, size_t index) {
    Word word;
    memcpy(&word, (const char *)record + index * sizeof word, sizeof word);
    return word;
}

static Word summary_word(const Report *summary, size_t index) {
    return word_at(report_member(summary, index * sizeof(Word)), 0);
}

typedef struct {
    GString *out;
    GHashTable *numbers; // an address → its number; NULL has 0
    const Report *previous;
    guint summaries;
    WordKind kinds[REPORT_WORDS];
} Writer;

static void put_count(Writer *writer, guint count) {
    g_string_append_len(writer->out, (const char *)&count, sizeof count);
}

static void put_bits(Writer *writer, Word word) {
    g_string_append_len(writer->out, (const char *)&word, sizeof word);
}

// Returns whether it is new, so that what it points to must follow.
static bool put_number(Writer *writer, gconstpointer address) {
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(writer->numbers, address));
    bool is_new = address && !number;
    if (is_new) {
        number = g_hash_table_size(writer->numbers) + 1;
        g_hash_table_insert(writer->numbers, (gpointer)address, GUINT_TO_POINTER(number));
    }
    put_count(writer, number);
    return is_new;
}

static void put_text(Writer *writer, const char *text) {
    if (put_number(writer, text))
        g_string_append_len(writer->out, text, (gssize)strlen(text) + 1);
}

static void put_list(Writer *writer, const GArray *list, guint texts) {
    if (!put_number(writer, list))
        return;
    guint width = g_array_get_element_size((GArray *)list) / sizeof(Word);
    put_count(writer, list->len);
    put_count(writer, width);
    for (size_t i = 0; i < (size_t)list->len * width; i++)
        if (is_text_at(texts, width, i))
            put_text(writer, word_at(list->data, i).address);
        else
            put_bits(writer, word_at(list->data, i));
}

static void put_summary(Writer *writer, const Report *summary) {
    if (!put_number(writer, summary))
        return;
    size_t words = summary->details == writer->previous->details ? FIRST_DETAIL : REPORT_WORDS;
    for (size_t i = FIRST_WORD; i < words; i++) {
        Word word = summary_word(summary, i);
        if (word.bits == summary_word(writer->previous, i).bits)
            continue;
        g_string_append_c(writer->out, (char)i);
        if (writer->kinds[i] == WORD_PLAIN)
            put_bits(writer, word);
        else if (writer->kinds[i] == WORD_LIST)
            put_list(writer, word.address, texts_of_list(i));
        else
            put_text(writer, word.address);
    }
    g_string_append_c(writer->out, (char)END_OF_REPORT);
    writer->previous = summary;
    writer->summaries++;
}

GBytes *versions_flatten(const GPtrArray *versions) {
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(Report) blank = report_new(FORMAT_PAGE);
    Writer writer = {g_string_new(NULL), numbers, blank};
    find_kinds(writer.kinds);
    put_count(&writer, versions->len);
    FOR_EACH_PTR (const FileVersion, version, versions) {
        put_count(&writer, version->state);
        put_text(&writer, version->problem);
        put_list(&writer, version->doubts, PROBLEM_TEXTS);
        put_count(&writer, version->report_count);
        for (guint i = 0; i < version->report_count; i++)
            put_summary(&writer, version->reports[i]);
    }
    g_string_prepend_len(writer.out, (const char *)&writer.summaries, sizeof writer.summaries);
    return g_string_free_to_bytes(writer.out);
}

typedef struct {
    const char *at;
    Restored *restored;
    GPtrArray *addresses; // by their numbers
    guint summaries;
    WordKind kinds[REPORT_WORDS];
} Reader;

static guint take_count(Reader *reader) {
    guint count = 0;
    memcpy(&count, reader->at, sizeof count);
    reader->at += sizeof count;
    return count;
}

static Word take_bits(Reader *reader) {
    reader->at += sizeof(Word);
    return word_at(reader->at - sizeof(Word), 0);
}

// Returns whether the next thing was met before, and if so gives its address.
static bool take_known(Reader *reader, gconstpointer *address) {
    guint number = take_count(reader);
    *address = number < reader->addresses->len ? reader->addresses->pdata[number] : NULL;
    return number < reader->addresses->len;
}

static gpointer give_number(Reader *reader, gconstpointer address) {
    g_ptr_array_add(reader->addresses, (gpointer)address);
    return (gpointer)address;
}

static const char *take_text(Reader *reader, WordKind kind) {
    gconstpointer met = NULL;
    if (take_known(reader, &met))
        return met;
    const char *text = reader->at;
    reader->at += strlen(text) + 1;
    return give_number(reader, kind == WORD_INTERNED
                                   ? g_intern_string(text)
                                   : g_string_chunk_insert(reader->restored->texts, text));
}

static GArray *add_list(Reader *reader, guint count, guint width) {
    GArray *list = g_array_sized_new(FALSE, FALSE, width * (guint)sizeof(Word), count);
    g_ptr_array_add(reader->restored->lists, g_array_set_size(list, count));
    return list;
}

static const GArray *take_list(Reader *reader, guint texts) {
    gconstpointer met = NULL;
    if (take_known(reader, &met))
        return met;
    guint count = take_count(reader), width = take_count(reader);
    GArray *list =
        give_number(reader, count ? add_list(reader, count, width) : report_empty_list());
    for (size_t i = 0; i < (size_t)count * width; i++)
        g_array_index(list, Word, i) = is_text_at(texts, width, i)
                                           ? (Word){.address = take_text(reader, WORD_TEXT)}
                                           : take_bits(reader);
    return list;
}

static const Report *take_summary(Reader *reader) {
    gconstpointer met = NULL;
    if (take_known(reader, &met))
        return met;
    Report *summary = give_number(reader, reader->restored->summaries + reader->summaries);
    const Report *previous = reader->summaries++ ? summary - 1 : reader->restored->blank;
    memcpy(summary, previous, sizeof *summary);
    for (size_t i = 0; (i = (guchar)*reader->at++) != END_OF_REPORT;) {
        // It shares the details of the one before, until a word of them differs.
        if (i >= FIRST_DETAIL && summary->details == previous->details)
            g_ptr_array_add(reader->restored->details,
                            summary->details = g_memdup2(previous->details, sizeof(Details)));
        Word word;
        if (reader->kinds[i] == WORD_PLAIN)
            word = take_bits(reader);
        else if (reader->kinds[i] == WORD_LIST)
            word.address = take_list(reader, texts_of_list(i));
        else
            word.address = take_text(reader, reader->kinds[i]);
        memcpy(report_member(summary, i * sizeof word), &word, sizeof word);
    }
    return summary;
}

static void take_version(Reader *reader, FileVersion *version) {
    version->state = take_count(reader);
    version->problem = take_text(reader, WORD_TEXT);
    version->doubts = take_list(reader, PROBLEM_TEXTS);
    version->report_count = take_count(reader);
    const Report **reports = (void *)add_list(reader, version->report_count, 1)->data;
    for (guint i = 0; i < version->report_count; i++)
        reports[i] = take_summary(reader);
    version->reports = reports;
}

Restored *versions_restore(const char *bytes) {
    g_autoptr(GPtrArray) addresses = g_ptr_array_new();
    Reader reader = {bytes, g_new(Restored, 1), addresses};
    find_kinds(reader.kinds);
    give_number(&reader, NULL);
    guint summaries = take_count(&reader), versions = take_count(&reader);
    *reader.restored = (Restored){g_new0(FileVersion, versions),
                                  g_new(Report, summaries),
                                  report_new(FORMAT_PAGE),
                                  g_ptr_array_new_with_free_func(g_free),
                                  g_string_chunk_new(1 << 10),
                                  g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    memory_will_fill(reader.restored->summaries, summaries * sizeof(Report));
    for (guint i = 0; i < versions; i++)
        take_version(&reader, reader.restored->versions + i);
    return reader.restored;
}

void restored_free(Restored *restored) {
    g_ptr_array_unref(restored->lists);
    g_string_chunk_free(restored->texts);
    g_ptr_array_unref(restored->details);
    report_unref(restored->blank);
    g_free(restored->summaries);
    g_free(restored->versions);
    g_free(restored);
}
