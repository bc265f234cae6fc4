#include "core/history/archive.h"

#include "core/base/numbers.h"
#include "core/history/flat.h"
#include "core/history/islands.h"
#include "core/job/job.h"
#include "core/report/collection.h"
#include "core/report/property.h"

// Keeps the versions of some of the paths. A summary is only shared within one path, so with
// many shelves the tables are small enough for the processor's cache, and threads seldom wait.
typedef struct {
    GMutex lock;
    GStringChunk *strings;
    GPtrArray *owned;      // revisions, versions, details and blocks of summaries
    GPtrArray *doubts;     // those of the versions
    GPtrArray *restored;   // Restored
    Report *block;         // takes the next summaries
    GHashTable *setups;    // a Circumstances → its setup, which is costly to work out
    GHashTable *summaries; // a set of Reports, so that an unchanged job is kept once
    GHashTable *lists;     // a set of GArrays whose items are made of strings alone
    GHashTable *scores;    // a set of GArrays of Accuracy, compared as bytes
    Report *blank;         // what the first summary is compared with
    const Report *latest;  // the last summary that was asked for
} Shelf;

enum { SHELF_COUNT = 64, SUMMARIES_IN_BLOCK = 25 };

struct Archive {
    Shelf shelves[SHELF_COUNT];
    GPtrArray *versions;
    Islands *islands; // found as versions come, while their summaries are at hand
};

// All that a setup depends on. Its texts and its list are shared, so it is compared as bytes.
typedef struct {
    Configuration config;
    const char *options, *inner_path;
    const GArray *inputs;
    Key build, fields;
} Circumstances;

static guint hash_circumstances(gconstpointer data) {
    return (guint)key_add_bytes(KEY_START, data, sizeof(Circumstances));
}

static gboolean circumstances_equal(gconstpointer a, gconstpointer b) {
    return memcmp(a, b, sizeof(Circumstances)) == 0;
}

static const char **strings_of(const GArray *list, size_t *count) {
    *count = (size_t)list->len * g_array_get_element_size((GArray *)list) / sizeof(char *);
    return (const char **)(void *)list->data;
}

static guint hash_list(gconstpointer list) {
    size_t count = 0;
    const char **strings = strings_of(list, &count);
    Key key = KEY_START;
    while (count--)
        key = key_add_text(key, strings[count]);
    return (guint)key;
}

static gboolean lists_equal(gconstpointer left, gconstpointer right) {
    size_t count = 0, other_count = 0;
    const char **a = strings_of(left, &count), **b = strings_of(right, &other_count);
    bool equal =
        count == other_count && ((const GArray *)left)->len == ((const GArray *)right)->len;
    while (equal && count--)
        equal = g_strcmp0(a[count], b[count]) == 0;
    return equal;
}

static guint hash_scores(gconstpointer data) {
    const GArray *scores = data;
    return (guint)key_add_bytes(KEY_START, scores->data, scores->len * sizeof(Accuracy));
}

static gboolean scores_equal(gconstpointer left, gconstpointer right) {
    const GArray *a = left, *b = right;
    return a->len == b->len && memcmp(a->data, b->data, a->len * sizeof(Accuracy)) == 0;
}

static bool details_equal(const Report *a, const Report *b) {
    // Unequal padding only costs a copy.
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
    return memcmp(a->details, b->details, sizeof(Details)) == 0;
}

// But for its id, a summary's strings and lists are shared, so equal summaries are equal byte for
// byte. Padding can only make two of them differ, which costs memory and no more.
static gboolean summaries_equal(gconstpointer left, gconstpointer right) {
    G_STATIC_ASSERT(IN_REPORT(setup) == sizeof(Details *) + sizeof(char *));
    const Report *a = left, *b = right;
    return memcmp(&a->setup, &b->setup, sizeof *a - IN_REPORT(setup)) == 0 &&
           g_strcmp0(a->job_id, b->job_id) == 0 && details_equal(a, b);
}

static guint hash_summary(gconstpointer data) {
    const Report *summary = data;
    return summary->job_hash ^ g_direct_hash(summary->setup) ^ summary->position;
}

static void shelf_init(Shelf *shelf) {
    *shelf = (Shelf){
        .strings = g_string_chunk_new(1 << 12),
        .owned = g_ptr_array_new_with_free_func(g_free),
        .doubts = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
        .restored = g_ptr_array_new_with_free_func((GDestroyNotify)restored_free),
        .setups = g_hash_table_new_full(hash_circumstances, circumstances_equal, g_free, NULL),
        .summaries = g_hash_table_new(hash_summary, summaries_equal),
        .lists = g_hash_table_new_full(hash_list, lists_equal, (GDestroyNotify)g_array_unref, NULL),
        .scores =
            g_hash_table_new_full(hash_scores, scores_equal, (GDestroyNotify)g_array_unref, NULL),
        .blank = report_new(FORMAT_PAGE),
    };
    shelf->latest = shelf->blank;
    g_mutex_init(&shelf->lock);
}

static void shelf_clear(Shelf *shelf) {
    g_hash_table_unref(shelf->summaries);
    g_hash_table_unref(shelf->setups);
    g_hash_table_unref(shelf->lists);
    g_hash_table_unref(shelf->scores);
    report_unref(shelf->blank);
    g_ptr_array_unref(shelf->owned);
    g_ptr_array_unref(shelf->doubts);
    g_ptr_array_unref(shelf->restored);
    g_string_chunk_free(shelf->strings);
    g_mutex_clear(&shelf->lock);
}

static Shelf *shelf_for(Archive *archive, const char *path) {
    return &archive->shelves[key_add_text(KEY_START, path) % SHELF_COUNT];
}

Archive *archive_new(void) {
    Archive *archive = g_atomic_rc_box_new(Archive);
    for (guint i = 0; i < SHELF_COUNT; i++)
        shelf_init(&archive->shelves[i]);
    archive->versions = g_ptr_array_new();
    archive->islands = islands_new();
    return archive;
}

Archive *archive_ref(Archive *archive) {
    return g_atomic_rc_box_acquire(archive);
}

static void archive_clear(gpointer data) {
    Archive *archive = data;
    g_ptr_array_unref(archive->versions);
    islands_free(archive->islands);
    for (guint i = 0; i < SHELF_COUNT; i++)
        shelf_clear(&archive->shelves[i]);
}

void archive_unref(Archive *archive) {
    g_atomic_rc_box_release_full(archive, archive_clear);
}

static const char *keep(Shelf *shelf, const char *text) {
    return text ? g_string_chunk_insert(shelf->strings, text) : NULL;
}

static gpointer keep_bytes(Shelf *shelf, gconstpointer bytes, size_t size) {
    gpointer kept = g_memdup2(bytes, size);
    g_ptr_array_add(shelf->owned, kept);
    return kept;
}

static const char *share(Shelf *shelf, const char *text) {
    return text ? g_string_chunk_insert_const(shelf->strings, text) : NULL;
}

const Revision *archive_add_revision(Archive *archive, Revision revision) {
    Shelf *shelf = shelf_for(archive, "");
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shelf->lock);
    revision.id = keep(shelf, revision.id);
    revision.date = keep(shelf, revision.date);
    revision.author = share(shelf, revision.author);
    revision.subject = keep(shelf, revision.subject);
    revision.tag = keep(shelf, revision.tag);
    return keep_bytes(shelf, &revision, sizeof revision);
}

static GArray *share_list(Shelf *shelf, GArray *list, GArray *previous) {
    if (!list->len)
        return report_empty_list();
    GArray *shared =
        lists_equal(list, previous) ? previous : g_hash_table_lookup(shelf->lists, list);
    if (shared)
        return shared;
    shared = g_array_copy(list);
    size_t count = 0;
    for (const char **strings = strings_of(shared, &count); count--;)
        strings[count] = share(shelf, strings[count]);
    g_hash_table_add(shelf->lists, shared);
    return shared;
}

static GArray *share_accuracy(Shelf *shelf, const GArray *accuracy) {
    if (!accuracy->len)
        return report_empty_list();
    g_autoptr(GArray) scores = g_array_sized_new(FALSE, TRUE, sizeof(Accuracy), accuracy->len);
    g_array_set_size(scores, accuracy->len);
    // Member by member, so that the padding stays zero.
    Accuracy *copy = &g_array_index(scores, Accuracy, 0);
    FOR_EACH (const Accuracy, score, accuracy) {
        copy->metric = share(shelf, score->metric);
        copy->unit = share(shelf, score->unit);
        copy->device = share(shelf, score->device);
        copy->value = score->value;
        copy->reference = score->reference;
        copy->direction = score->direction;
        copy++->usual_direction = score->usual_direction;
    }
    if (!g_hash_table_contains(shelf->scores, scores))
        g_hash_table_add(shelf->scores, g_array_ref(scores));
    return g_hash_table_lookup(shelf->scores, scores);
}

// Rows in a row share most of their texts, so the previous summary saves most lookups.
static void share_text(Shelf *shelf, Report *summary, const Report *previous, size_t offset) {
    const char **text = report_member(summary, offset);
    const char *before = *(const char **)report_member(previous, offset);
    if (*text && *text != before)
        *text = before && g_str_equal(*text, before) ? before : share(shelf, *text);
}

static const char *find_setup(Shelf *shelf, const Report *summary) {
    Circumstances key = {summary->config,       summary->details->options,
                         summary->inner_path,   summary->details->inputs,
                         report_build(summary), report_unexplained_fields(summary)};
    const char *setup = g_hash_table_lookup(shelf->setups, &key);
    if (!setup) {
        setup = report_setup(summary, true);
        g_hash_table_insert(shelf->setups, g_memdup2(&key, sizeof key), (char *)setup);
    }
    return setup;
}

static const Report *share_summary(Shelf *shelf, const Report *summary) {
    Report *shared = g_hash_table_lookup(shelf->summaries, summary);
    if (shared)
        return shared;
    guint index = g_hash_table_size(shelf->summaries) % SUMMARIES_IN_BLOCK;
    if (!index)
        g_ptr_array_add(shelf->owned, shelf->block = g_new(Report, SUMMARIES_IN_BLOCK));
    shared = memcpy(shelf->block + index, summary, sizeof *summary);
    shared->job_id = keep(shelf, summary->job_id);
    shared->details = details_equal(summary, shelf->latest)
                          ? shelf->latest->details
                          : keep_bytes(shelf, summary->details, sizeof(Details));
    g_hash_table_add(shelf->summaries, shared);
    return shared;
}

static const Report *summarise(Shelf *shelf, const Report *report) {
    const Report *previous = shelf->latest;
    WholeReport whole;
    Report *summary = report_copy_into(&whole, report);
    summary->details->strings = NULL;
    summary->details->parts = summary->details->quotes = NULL;
    // A catalogue's rows move at every change, and would then not be shared.
    bool has_lines = !FORMATS[report->format].is_catalogue;
    summary->line = has_lines ? report->line : 0;
    summary->time_line =
        has_lines ? MAX(report->time_line, report_origin(report, PROPERTY_TIME).line) : 0;
    summary->file = summary->revision = NULL;
    for (const size_t *offset = OTHER_SUMMARY_TEXTS; *offset; offset++)
        share_text(shelf, summary, previous, *offset);
    FOR_EACH_PROPERTY (property)
        if (PROPERTIES[property].kind == VALUE_TEXT && property != PROPERTY_JOB)
            share_text(shelf, summary, previous, PROPERTIES[property].offset);
    summary->details->layers = summary->details->samples = summary->details->stray =
        summary->details->messages = summary->details->origins = report_empty_list();
    summary->accuracy = share_accuracy(shelf, report->accuracy);
    summary->details->inputs =
        share_list(shelf, report->details->inputs, previous->details->inputs);
    summary->versions = share_list(shelf, report->versions, previous->versions);
    summary->details->settings =
        share_list(shelf, report->details->settings, previous->details->settings);
    summary->fields = share_list(shelf, report->fields, previous->fields);
    summary->details->refused =
        share_list(shelf, report->details->refused, previous->details->refused);
    summary->warnings = share_list(shelf, report->warnings, previous->warnings);
    summary->setup = find_setup(shelf, summary);
    summary->job_hash = report_job_hash(summary);
    summary->is_archived = true;
    return shelf->latest = share_summary(shelf, summary);
}

static FileVersion *keep_version(Shelf *shelf, FileVersion version) {
    version.path = share(shelf, version.path);
    version.blob = keep(shelf, version.blob);
    return keep_bytes(shelf, &version, sizeof version);
}

const FileVersion *archive_make_version(Archive *archive, const FileVersion *version,
                                        const GPtrArray *reports) {
    guint count = reports ? reports->len : 0;
    Shelf *shelf = shelf_for(archive, version->path);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shelf->lock);
    FileVersion *kept = keep_version(shelf, *version);
    const Report **summaries = g_new(const Report *, count);
    kept->problem = share(shelf, version->problem);
    if (version->doubts) {
        GArray *doubts = problems_new();
        problems_extend(doubts, version->doubts);
        g_ptr_array_add(shelf->doubts, doubts);
        kept->doubts = doubts;
    }
    for (guint i = 0; i < count; i++)
        summaries[i] = summarise(shelf, reports->pdata[i]);
    kept->reports = summaries;
    kept->report_count = count;
    g_ptr_array_add(shelf->owned, summaries);
    return kept;
}

const FileVersion *archive_copy_version(Archive *archive, const FileVersion *version) {
    Shelf *shelf = shelf_for(archive, version->path);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shelf->lock);
    return keep_version(shelf, *version);
}

const FileVersion *archive_restore(Archive *archive, const char *bytes) {
    Restored *restored = versions_restore(bytes);
    Shelf *shelf = shelf_for(archive, "");
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shelf->lock);
    g_ptr_array_add(shelf->restored, restored);
    return restored->versions;
}

void archive_append(Archive *archive, const FileVersion *version) {
    g_ptr_array_add(archive->versions, (gpointer)version);
    islands_add(archive->islands, version);
}

const GPtrArray *archive_versions(const Archive *archive) {
    return archive->versions;
}

static gint oldest_first(gconstpointer a, gconstpointer b) {
    return compare_doubles((*(FileVersion *const *)a)->revision->order,
                           (*(FileVersion *const *)b)->revision->order);
}

GPtrArray *archive_oldest_first(const Archive *archive) {
    GPtrArray *sorted = g_ptr_array_copy(archive->versions, NULL, NULL);
    g_ptr_array_sort(sorted, oldest_first);
    return sorted;
}

GPtrArray *archive_islands(Archive *archive, const GPtrArray *versions) {
    return islands_split(archive->islands, versions);
}
