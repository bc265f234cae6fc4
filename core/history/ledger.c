#include "core/history/ledger.h"

struct Ledger {
    GMutex lock; // of all but `by_path` and `files`
    GStringChunk *strings;
    GPtrArray *owned;   // revisions, versions, identities and setups
    GHashTable *shared; // Key → Identity or Setup
    GHashTable *lists;  // Key → GArray of Input or Fact
    GHashTable *by_path;
    GPtrArray *files;
};

Ledger *ledger_new(void) {
    Ledger *ledger = g_atomic_rc_box_new(Ledger);
    *ledger = (Ledger){
        .strings = g_string_chunk_new(1 << 16),
        g_ptr_array_new_with_free_func(g_free),
        key_map_new(NULL),
        key_map_new((GDestroyNotify)g_array_unref),
        g_hash_table_new(g_str_hash, g_str_equal),
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
    };
    g_mutex_init(&ledger->lock);
    return ledger;
}

Ledger *ledger_ref(Ledger *ledger) {
    return g_atomic_rc_box_acquire(ledger);
}

static void ledger_clear(gpointer data) {
    Ledger *ledger = data;
    g_ptr_array_unref(ledger->files);
    g_hash_table_unref(ledger->by_path);
    g_hash_table_unref(ledger->lists);
    g_hash_table_unref(ledger->shared);
    g_ptr_array_unref(ledger->owned);
    g_string_chunk_free(ledger->strings);
    g_mutex_clear(&ledger->lock);
}

void ledger_unref(Ledger *ledger) {
    g_atomic_rc_box_release_full(ledger, ledger_clear);
}

static const char *keep(Ledger *ledger, const char *text) {
    return text ? g_string_chunk_insert(ledger->strings, text) : NULL;
}

static const char *share(Ledger *ledger, const char *text) {
    return text ? g_string_chunk_insert_const(ledger->strings, text) : NULL;
}

static void *own(Ledger *ledger, const void *value, size_t size) {
    void *copy = g_memdup2(value, size);
    g_ptr_array_add(ledger->owned, copy);
    return copy;
}

const Revision *ledger_add_revision(Ledger *ledger, Revision revision) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&ledger->lock);
    revision.id = keep(ledger, revision.id);
    revision.date = keep(ledger, revision.date);
    revision.author = share(ledger, revision.author);
    revision.subject = keep(ledger, revision.subject);
    revision.tag = keep(ledger, revision.tag);
    return own(ledger, &revision, sizeof revision);
}

// An Input and a Fact are each three strings, so one function shares lists of either.
typedef const char *Triple[3];
G_STATIC_ASSERT(sizeof(Input) == sizeof(Triple) && sizeof(Fact) == sizeof(Triple));

static GArray *share_list(Ledger *ledger, GArray *list) {
    Key key = KEY_START;
    FOR_EACH (Triple, triple, list)
        for (size_t i = 0; i < G_N_ELEMENTS(*triple); i++)
            key = key_add_text(key, (*triple)[i]);
    GArray *shared = key_map_get(ledger->lists, key);
    if (shared)
        return shared;
    shared = g_array_append_vals(ARRAY_OF(Triple), list->data, list->len);
    FOR_EACH (Triple, triple, shared)
        for (size_t i = 0; i < G_N_ELEMENTS(*triple); i++)
            (*triple)[i] = share(ledger, (*triple)[i]);
    key_map_set(ledger->lists, key, shared);
    return shared;
}

static const Setup *share_setup(Ledger *ledger, const Report *report) {
    Setup setup = {report->format,
                   share(ledger, report->os),
                   share(ledger, report->options),
                   share_list(ledger, report->inputs),
                   share_list(ledger, report->versions),
                   share_list(ledger, report->settings),
                   report_warning(report, WARNING_INCOMPLETE) != NULL};
    const void *parts[] = {setup.os, setup.options, setup.inputs, setup.versions, setup.settings};
    Key key =
        key_add_bytes(KEY_START + (Key)setup.format * 2 + setup.incomplete, parts, sizeof parts);
    if (!key_map_get(ledger->shared, key))
        key_map_set(ledger->shared, key, own(ledger, &setup, sizeof setup));
    return key_map_get(ledger->shared, key);
}

static const Identity *share_identity(Ledger *ledger, Identity id, Key key) {
    // What the key leaves out still has to be shown as each version had it.
    key = key_add_text(key_add_text(key + id.only_component, id.name), id.precision);
    const Identity *shared = key_map_get(ledger->shared, key);
    if (shared)
        return shared;
    const char **texts[] = {&id.name, &id.component, &id.precision, &id.device, &id.runtime};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = share(ledger, *texts[i]);
    shared = own(ledger, &id, sizeof id);
    key_map_set(ledger->shared, key, shared);
    return shared;
}

static Point make_point(Ledger *ledger, const Version *version, const Report *report) {
    Key key = identity_key(&report->id, MATCH_EXACT);
    return (Point){
        .version = version,
        .id = share_identity(ledger, report->id, key),
        .setup = share_setup(ledger, report),
        .job_id = keep(ledger, report->job_id),
        .completed = keep(ledger, report->completed),
        .identity_key = key,
        .job_key = report_job_key(report),
        .pace = report_pace(report),
        .load = report->stages[STAGE_FIRST_LOAD].time,
        .memory = report->stages[STAGE_INFERENCE].memory,
        .placement = report->placement,
        .status = report->status,
        .suspect = report->suspect,
    };
}

const Version *ledger_make_version(Ledger *ledger, const Version *version,
                                   const GPtrArray *reports) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&ledger->lock);
    guint count = reports ? reports->len : 0;
    Version *kept = g_malloc(sizeof *kept + count * sizeof(Point));
    *kept = *version;
    kept->path = share(ledger, version->path);
    kept->blob = keep(ledger, version->blob);
    kept->problem = share(ledger, version->problem);
    kept->point_count = count;
    for (guint i = 0; i < count; i++)
        kept->points[i] = make_point(ledger, kept, reports->pdata[i]);
    g_ptr_array_add(ledger->owned, kept);
    return kept;
}

void ledger_append(Ledger *ledger, const Version *version) {
    GPtrArray *versions = g_hash_table_lookup(ledger->by_path, version->path);
    if (!versions || version->is_part) {
        versions = g_ptr_array_new();
        g_hash_table_insert(ledger->by_path, (char *)version->path, versions);
        g_ptr_array_add(ledger->files, versions);
    }
    g_ptr_array_add(versions, (gpointer)version);
}

const GPtrArray *ledger_files(const Ledger *ledger) {
    return ledger->files;
}

Report *point_report(const Point *point) {
    const Setup *setup = point->setup;
    Report *report = report_new(setup->format);
    report->path = point->version->path;
    report->id = *point->id;
    report->job_id = point->job_id;
    report->completed = point->completed;
    report->os = setup->os;
    report->options = setup->options;
    report->status = point->status;
    report->suspect = point->suspect;
    report->placement = point->placement;
    report->stages[STAGE_FIRST_LOAD].time = point->load;
    report->stages[STAGE_INFERENCE].memory = point->memory;
    if (point->pace.per_token)
        report->tokens_per_second = 1e6 / point->pace.time.value;
    else
        report->stages[STAGE_INFERENCE].time = point->pace.time;
    report->inputs = g_array_ref(setup->inputs);
    report->versions = g_array_ref(setup->versions);
    report->settings = g_array_ref(setup->settings);
    if (setup->incomplete)
        report_warn(report, WARNING_INCOMPLETE, "the report is cut short");
    return report;
}

bool point_is_timed(const Point *point) {
    return point->status == STATUS_PASSED && !point->suspect && known(point->pace.time.value);
}

bool points_same_job(const Point *a, const Point *b) {
    return a->job_key == b->job_key && a->status == b->status &&
           known(a->pace.time.value) == known(b->pace.time.value) &&
           !quantities_differ(a->pace.time, b->pace.time);
}
