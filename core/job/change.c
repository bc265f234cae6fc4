#include "core/job/change.h"

#include "core/base/key_table.h"
#include "core/job/configuration.h"
#include "core/report/path_name.h"
#include "core/report/property.h"

enum { BEFORE, AFTER, SIDE_COUNT };

// A job on one side of a change.
typedef struct Sighting Sighting;
struct Sighting {
    Job *job;
    Sighting *same;    // the same job on the other side
    Sighting *waiting; // the next that is equal to it, while they are matched
    Sighting *below;   // the next of its Rows
};

// The jobs of one setup in one file.
typedef struct {
    Sighting *first, *last;
    guint count, kept;
} Column;

typedef struct {
    Column sides[SIDE_COUNT];
} Rows;

typedef struct {
    Sighting *sides[SIDE_COUNT]; // each ends with one that has no job
    guint counts[SIDE_COUNT];
    Rows *rows;
    guint row_count;
} Change;

static void change_clear(Change *change) {
    g_free(change->sides[BEFORE]);
    g_free(change->sides[AFTER]);
    g_free(change->rows);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Change, change_clear)

static const Report *report_of(gconstpointer job) {
    return ((const Job *)job)->report;
}

static gboolean same_job(gconstpointer a, gconstpointer b) {
    return job_hash(a) == job_hash(b) && reports_same_job(report_of(a), report_of(b));
}

static guint hash_unchanged(gconstpointer job) {
    return job_hash(job) ^ (guint)job_place(job);
}

static gboolean is_unchanged(gconstpointer a, gconstpointer b) {
    return job_place(a) == job_place(b) && same_job(a, b);
}

bool report_may_move(const Report *report) {
    return report->job_id || known(report_timing(report).time.value);
}

static guint hash_moved(gconstpointer job) {
    return job_hash(job) ^ g_direct_hash(((const Job *)job)->setup);
}

static gboolean is_moved(gconstpointer a, gconstpointer b) {
    return ((const Job *)a)->setup == ((const Job *)b)->setup && same_job(a, b);
}

static bool have_one_configuration(const Job *a, const Job *b) {
    return configurations_same(&a->report->config, &b->report->config);
}

// Its row got other fields, as when a column is added.
static gboolean is_relabelled(gconstpointer a, gconstpointer b) {
    return same_job(a, b) &&
           g_str_equal(path_base(report_of(a)->inner_path), path_base(report_of(b)->inner_path)) &&
           have_one_configuration(a, b);
}

static bool has_id(const Report *report) {
    return report->job_id != NULL;
}

static bool is_row(const Report *report) {
    return report->table && report_may_move(report);
}

static bool is_exact(const Report *report) {
    Quantity time = report_timing(report).time;
    return known(time.value) && time.rounding == 0;
}

static guint hash_namesake(gconstpointer job) {
    g_autoptr(GString) name = g_string_new(NULL);
    text_append_plain(name, text_or(report_of(job)->config.name, ""));
    return job_hash(job) ^ g_string_hash(name);
}

static gboolean is_namesake(gconstpointer a, gconstpointer b) {
    return same_job(a, b) && text_same_plain(report_of(a)->config.name, report_of(b)->config.name);
}

// Equal figures do not make one model another, unless the names were only those of the files.
static bool is_named_by_path(const Report *report) {
    return report_infers(report, PROPERTY_NAME) && is_exact(report);
}

// The ways to find a job again, from sure to likely. Each hash covers what its test compares, or
// thousands of jobs with one time would be tried against each other.
typedef struct {
    bool (*applies)(const Report *report); // NULL if it does to all
    GHashFunc hash;
    GEqualFunc equal;
} Way;

static const Way WAYS[] = {
    {NULL, hash_unchanged, is_unchanged},   {report_may_move, hash_moved, is_moved},
    {has_id, job_hash, same_job},           {is_row, hash_namesake, is_relabelled},
    {is_exact, hash_namesake, is_namesake}, {is_named_by_path, job_hash, same_job},
};

static void link_sightings(Sighting *before, Sighting *after) {
    before->same = after;
    after->same = before;
}

static bool is_open(const Sighting *sighting, const Way *way) {
    return !sighting->same && (!way->applies || way->applies(sighting->job->report));
}

// Jobs that are equal match in order.
static void match(const GPtrArray *before, const GPtrArray *after, const Way *way) {
    g_autoptr(GHashTable) first = g_hash_table_new(way->hash, way->equal);
    for (guint i = before->len; i-- > 0;) {
        Sighting *old = before->pdata[i];
        if (!is_open(old, way))
            continue;
        old->waiting = g_hash_table_lookup(first, old->job);
        g_hash_table_insert(first, old->job, old);
    }
    FOR_EACH_PTR (Sighting, now, after) {
        Sighting *old = is_open(now, way) ? g_hash_table_lookup(first, now->job) : NULL;
        if (!old)
            continue;
        link_sightings(old, now);
        g_hash_table_insert(first, old->job, old->waiting);
    }
}

// Those of `side` that are not matched yet, and whose hash is that of such a one of `other`.
static GPtrArray *find_unmatched(const Change *change, guint side, guint other) {
    g_auto(KeyTable) hashes = key_table_new(change->counts[other]);
    for (Sighting *sighting = change->sides[other]; sighting->job; sighting++)
        if (!sighting->same)
            *key_table_at(&hashes, sighting->job->job_hash) = sighting;
    GPtrArray *unmatched = g_ptr_array_new();
    for (Sighting *sighting = change->sides[side]; sighting->job; sighting++)
        if (!sighting->same && key_table_get(&hashes, sighting->job->job_hash))
            g_ptr_array_add(unmatched, sighting);
    return unmatched;
}

// Most jobs are plainly new or gone, since no job on the other side has their hash.
static void match_the_rest(const Change *change) {
    g_autoptr(GPtrArray) after = find_unmatched(change, AFTER, BEFORE);
    if (!after->len)
        return;
    g_autoptr(GPtrArray) before = find_unmatched(change, BEFORE, AFTER);
    for (size_t i = 0; i < G_N_ELEMENTS(WAYS); i++)
        match(before, after, WAYS + i);
}

static void add_side(Change *change, KeyTable *places, const GPtrArray *jobs, guint side) {
    Sighting *sighting = change->sides[side] = g_new0(Sighting, jobs->len + 1);
    FOR_EACH_PTR (Job, job, jobs) {
        gpointer *rows = key_table_at(places, job_place(job));
        *rows = *rows ? *rows : change->rows + change->row_count++;
        Column *column = &((Rows *)*rows)->sides[side];
        *(column->last ? &column->last->below : &column->first) = sighting;
        column->last = sighting;
        column->count++;
        sighting++->job = job;
    }
}

static guint count_kept(const Column *column) {
    guint kept = 0;
    for (const Sighting *row = column->first; row; row = row->below)
        kept += row->same != NULL;
    return kept;
}

// Repeats that were run afresh are all new, even one that took as long as an old one.
static void part_repeats(const Rows *rows) {
    const Column *before = &rows->sides[BEFORE], *after = &rows->sides[AFTER];
    if (before->count < 2 || count_kept(before) == before->count ||
        count_kept(after) == after->count)
        return;
    for (Sighting *now = after->first; now; now = now->below)
        if (now->same && now->job->report->is_repeat && !now->job->report->job_id) {
            now->same->same = NULL;
            now->same = NULL;
        }
}

static Change find_again(const GPtrArray *before, const GPtrArray *after) {
    Change change = {.counts = {before->len, after->len},
                     .rows = g_new0(Rows, before->len + after->len + 1)};
    g_auto(KeyTable) places = key_table_new(MAX(before->len, after->len));
    add_side(&change, &places, before, BEFORE);
    add_side(&change, &places, after, AFTER);
    // Jobs that stayed in their rows need no search.
    for (const Rows *rows = change.rows; rows < change.rows + change.row_count; rows++)
        for (Sighting *old = rows->sides[BEFORE].first, *now = rows->sides[AFTER].first;
             old && now && same_job(old->job, now->job); old = old->below, now = now->below)
            link_sightings(old, now);
    match_the_rest(&change);
    for (guint i = 0; i < change.row_count; i++)
        part_repeats(change.rows + i);
    return change;
}

static GPtrArray *list_found(const Change *change) {
    GPtrArray *found = g_ptr_array_new();
    for (const Sighting *now = change->sides[AFTER]; now->job; now++)
        g_ptr_array_add(found, now->same ? now->same->job : NULL);
    return found;
}

GPtrArray *jobs_find_again(const GPtrArray *before, const GPtrArray *after) {
    g_auto(Change) change = find_again(before, after);
    return list_found(&change);
}

static void share_slot(Job *old, Job *now) {
    now->slot = old->slot = old->slot ? old->slot : old;
}

// A row that kept its id or its date was not rerun: its figures were only put right.
static bool is_amended(const Report *old, const Report *now) {
    return (old->job_id && text_same(old->job_id, now->job_id)) ||
           (old->completed && text_same(old->completed, now->completed));
}

// A file whose every row is overwritten has a series in each. So has a table in which a row other
// than the newest is rerun, as a baseline may be: it is no log.
static void note_replaced(const Rows *rows, const Sighting *old, const Sighting *now) {
    const Column *before = &rows->sides[BEFORE], *after = &rows->sides[AFTER];
    const Sighting *newest = before->last->job->position < 0 ? before->first : before->last;
    now->job->replaced = old->job;
    bool all_overwritten = FORMATS[now->job->format].is_catalogue || !after->kept;
    bool rerun_in_place = !all_overwritten && before->count == after->count &&
                          FORMATS[now->job->format].is_handmade &&
                          !is_amended(old->job->report, now->job->report);
    // A row that is put right keeps its place among the others.
    if (!all_overwritten && is_amended(old->job->report, now->job->report))
        now->job->commit = old->job->commit;
    if (rerun_in_place && old == newest)
        old->job->is_replaced = true;
    else if (rerun_in_place || all_overwritten)
        share_slot(old->job, now->job);
}

// A job replaced the one that stood between the same rows. But a file with another number of jobs,
// all new, is a log that was started afresh, and repeats have no places.
static void find_replaced(const Rows *rows) {
    const Column *before = &rows->sides[BEFORE], *after = &rows->sides[AFTER];
    if (!before->count || !after->count ||
        (after->count > 1 && after->first->job->report->is_repeat) ||
        (!after->kept && before->count != after->count &&
         !FORMATS[after->first->job->format].is_catalogue))
        return;
    for (const Sighting *old = before->first, *now = after->first; old && now;) {
        bool is_gone = !old->same, is_new = !now->same;
        if (is_gone && is_new)
            note_replaced(rows, old, now);
        old = is_gone || !is_new ? old->below : old;
        now = is_new || !is_gone ? now->below : now;
    }
}

// A log that starts with a new job and ends with an old one is written newest first.
static bool grew_at_the_top(const Column *column) {
    return column->last && !column->first->same && column->last->same;
}

static void note_newest_first(const Rows *rows) {
    const Column *before = &rows->sides[BEFORE], *after = &rows->sides[AFTER];
    // A log that lost its first job and gained none may be a reverted one of this kind.
    bool lost_the_top =
        grew_at_the_top(before) && after->last && after->count < before->count && after->last->same;
    if (!grew_at_the_top(after) && !lost_the_top)
        return;
    for (guint side = 0; side < SIDE_COUNT; side++)
        for (const Sighting *row = rows->sides[side].first; row; row = row->below)
            row->job->position = -ABS(row->job->position);
}

// A job that only has other fields now is taken to have had them all along.
static void note_renamed(const Sighting *now) {
    if (!now->same || now->same->job->setup == now->job->setup)
        return;
    if (now->job->report->table && have_one_configuration(now->same->job, now->job))
        now->same->job->setup = now->job->setup;
    else
        now->job->renamed_from = now->same->job;
}

GPtrArray *jobs_follow(const GPtrArray *before, const GPtrArray *after) {
    g_auto(Change) change = find_again(before, after);
    for (const Sighting *now = change.sides[AFTER]; now->job; now++)
        note_renamed(now);
    for (Rows *rows = change.rows; rows < change.rows + change.row_count; rows++) {
        rows->sides[AFTER].kept = count_kept(&rows->sides[AFTER]);
        find_replaced(rows);
        note_newest_first(rows);
    }
    return list_found(&change);
}
