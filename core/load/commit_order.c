#include "core/load/commit_order.h"

#include "core/base/text.h"
#include "core/job/change.h"
#include "core/job/join.h"
#include "core/job/missing.h"
#include "core/load/source.h"
#include "core/report/path_name.h"
#include "core/source/file.h"
#include "core/source/walk.h"

// The search for an old job that is listed again reads so many versions of files in each of its two
// steps: finding the job before it, and going through what that job overwrote.
enum { MOST_VERSIONS = 30 };

// Jobs of which the newest is sought.
typedef struct {
    guint followed;      // how many have not been traced to their commit yet
    GPtrArray *doubtful; // Sought; see is_doubtful
    guint commits_tried; // since the first doubt, that changed a file of the group
    int last_tried;
    bool is_settled;
} Group;

// A job whose commit is sought.
typedef struct {
    Job *job;
    Group *group;
    guint files_left;         // in which it is still followed
    const char *overwrote_in; // a file in which it took another job's place; interned, or NULL
    bool joined_a_log;        // it came to a data file that had several jobs like it
} Trace;

// Such a job as one of its files has it.
typedef struct {
    Job sighting; // first, so that a list of these is a list of Jobs
    Trace *trace; // counted, since each of the job's files has it
    const char *overwrote_in;
    guint versions_tried;
} Sought;

typedef struct {
    Repo *repo;
    const char *revision; // NULL for the work tree
    GPtrArray *all;       // Sought
    GHashTable *by_path;  // the file that held them in the commit in hand → a list of Sought
    GHashTable *by_guess; // a file that may once have held them → a list of Sought
    guint unsettled;
    int commit;            // 0 for uncommitted work, and one less for each commit back
    bool is_cut, is_merge; // that commit
} Search;

static GHashTable *lists_by_path_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                 (GDestroyNotify)g_ptr_array_unref);
}

static void file_under(GHashTable *lists, const char *path, Sought *sought) {
    GPtrArray *list = g_hash_table_lookup(lists, path);
    if (!list)
        g_hash_table_insert(lists, g_strdup(path), list = g_ptr_array_new());
    g_ptr_array_add(list, sought);
}

static GPtrArray *jobs_before(const Search *search, const FileChange *change) {
    GPtrArray *jobs = job_list_new();
    g_autoptr(GBytes) bytes =
        *change->before.hex ? repo_read(search->repo, &change->before, NULL) : NULL;
    if (!bytes)
        return jobs;
    g_auto(Source) source = source_in_repo(search->repo, change->path, change->path);
    g_auto(FileReports) file = read_reports(&source, bytes);
    FOR_EACH_PTR (const Report, report, file.reports)
        g_ptr_array_add(jobs, job_new(report, 0, true));
    return jobs;
}

// Notes how those of `lost` that are not `found` came to the file that held the jobs `before`.
static void note_manner(const char *path, const GPtrArray *before, const GPtrArray *lost,
                        const GPtrArray *found) {
    g_autoptr(GHashTable) had = key_map_new(NULL);
    g_autoptr(GHashTable) kept = key_map_new(NULL);
    FOR_EACH_PTR (const Job, job, before)
        key_map_count(had, GPOINTER_TO_SIZE(job->setup));
    FOR_EACH_PTR (const Job, job, found)
        if (job)
            key_map_count(kept, GPOINTER_TO_SIZE(job->setup));
    for (guint i = 0; i < lost->len; i++) {
        Sought *sought = lost->pdata[i];
        Key setup = GPOINTER_TO_SIZE(sought->sighting.setup);
        if (found->pdata[i])
            continue;
        sought->trace->joined_a_log |= key_map_number(had, setup) > 1 && !path_is_prose(path);
        sought->overwrote_in =
            key_map_number(had, setup) > key_map_number(kept, setup) ? g_intern_string(path) : NULL;
    }
}

// A row of a log that is put right keeps its place among the others. It has its old id, or none.
static void find_corrected(const GPtrArray *before, const GPtrArray *sought, GPtrArray *found) {
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL); // the Jobs found, and their setups
    FOR_EACH_PTR (Job, job, found)
        if (job) {
            g_hash_table_add(kept, job);
            g_hash_table_add(kept, (char *)job->setup);
        }
    for (guint i = 0; i < sought->len; i++) {
        const Job *job = sought->pdata[i];
        Job *old = job->report->log && job->report->position < before->len
                       ? before->pdata[job->report->position]
                       : NULL;
        if (!found->pdata[i] && old && old->setup == job->setup &&
            g_hash_table_contains(kept, old->setup) && !g_hash_table_contains(kept, old) &&
            text_same(old->report->job_id, job->report->job_id))
            found->pdata[i] = old;
    }
}

// Moves those of `sought` that the file had before the change to its list, and the rest to `lost`.
static void look_in_own_file(Search *search, const FileChange *change, const GPtrArray *sought,
                             GPtrArray *lost) {
    g_autoptr(GPtrArray) before = jobs_before(search, change);
    g_autoptr(GPtrArray) found = jobs_find_again(before, sought);
    find_corrected(before, sought, found);
    note_manner(change->path, before, sought, found);
    for (guint i = 0; i < sought->len; i++) {
        if (!found->pdata[i]) {
            g_ptr_array_add(lost, sought->pdata[i]);
            continue;
        }
        job_set_report(sought->pdata[i], report_ref(((Job *)found->pdata[i])->report));
        file_under(search->by_path, change->path, sought->pdata[i]);
    }
}

// Moves those of `lost` that another changed file had to its list. A scorecard has one model, so
// its jobs move only when it goes.
static void look_elsewhere(Search *search, const GArray *changes, GPtrArray *lost) {
    g_autoptr(Missing) missing = missing_new(lost);
    FOR_EACH (const FileChange, change, changes) {
        if (!missing_count(missing) || g_hash_table_contains(search->by_path, change->path) ||
            (path_is_scorecard(change->path) && *change->after.hex))
            continue;
        g_autoptr(GPtrArray) before = jobs_before(search, change);
        g_autoptr(GPtrArray) found = missing_take_found(missing, before);
        FOR_EACH_PTR (Sought, sought, found)
            file_under(search->by_path, change->path, sought);
    }
    g_ptr_array_set_size(lost, 0);
    missing_list(missing, lost);
}

// A job with an id that turns up in a new place may be an old one that a README or an archive lists
// again.
static bool is_doubtful(const Trace *trace) {
    return trace->job->report->job_id && !trace->overwrote_in && !trace->joined_a_log;
}

static void settle(Search *search, Group *group) {
    search->unsettled -= !group->is_settled;
    group->is_settled = true;
}

// Whether a change to one of its files is worth reading.
static bool is_still_open(Search *search, Group *group) {
    if (group->doubtful->len && group->last_tried != search->commit &&
        ++group->commits_tried > MOST_VERSIONS)
        settle(search, group);
    group->last_tried = search->commit;
    return !group->is_settled;
}

// The newest job beyond doubt settles its group. If it overwrote another, the doubtful ones are
// looked for in the earlier versions of that file.
static void note_arrivals(Search *search, const GPtrArray *lost) {
    g_autoptr(GPtrArray) sure = g_ptr_array_new();
    FOR_EACH_PTR (Sought, sought, lost) {
        Trace *trace = sought->trace;
        trace->overwrote_in = text_or(trace->overwrote_in, sought->overwrote_in);
        if (--trace->files_left)
            continue;
        trace->job->commit = search->commit;
        trace->job->commit_is_cut = search->is_cut;
        trace->job->came_by_merge = search->is_merge;
        g_ptr_array_add(is_doubtful(trace) ? trace->group->doubtful : sure, sought);
        if (!--trace->group->followed)
            settle(search, trace->group);
    }
    FOR_EACH_PTR (const Sought, sought, sure) {
        const Trace *trace = sought->trace;
        GPtrArray *doubtful = trace->group->doubtful;
        settle(search, trace->group);
        while (trace->overwrote_in && doubtful->len)
            file_under(search->by_guess, trace->overwrote_in,
                       g_ptr_array_steal_index(doubtful, doubtful->len - 1));
    }
}

static void look_for_old_jobs(Search *search, const FileChange *change) {
    GPtrArray *guessed = g_hash_table_lookup(search->by_guess, change->path);
    if (!guessed)
        return;
    g_autoptr(GPtrArray) before = jobs_before(search, change);
    g_autoptr(GPtrArray) found = jobs_find_again(before, guessed);
    for (guint i = guessed->len; i-- > 0;) {
        Sought *sought = guessed->pdata[i];
        if (found->pdata[i])
            sought->trace->job->commit = NO_COMMIT;
        if (found->pdata[i] || !*change->before.hex || ++sought->versions_tried == MOST_VERSIONS)
            g_ptr_array_remove_index_fast(guessed, i);
    }
    if (!guessed->len)
        g_hash_table_remove(search->by_guess, change->path);
}

static void take_changes(Search *search, const GArray *changes) {
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    FOR_EACH (const FileChange, change, changes) {
        GPtrArray *held = g_hash_table_lookup(search->by_path, change->path);
        g_autoptr(GPtrArray) open = g_ptr_array_new();
        for (guint i = 0; held && i < held->len; i++)
            if (is_still_open(search, ((Sought *)held->pdata[i])->trace->group))
                g_ptr_array_add(open, held->pdata[i]);
        g_hash_table_remove(search->by_path, change->path);
        if (open->len)
            look_in_own_file(search, change, open, lost);
    }
    look_elsewhere(search, changes, lost);
    note_arrivals(search, lost);
    FOR_EACH (const FileChange, change, changes)
        look_for_old_jobs(search, change);
    search->commit--;
}

static bool wants_file(void *data, const char *path) {
    return path_may_hold_reports(path) || g_hash_table_contains(((Search *)data)->by_path, path);
}

static void take_uncommitted(Search *search, const ObjectId *head) {
    ObjectId tree = {""};
    repo_find(search->repo, head, "", &tree);
    g_autoptr(GArray) committed =
        repo_list_tree(search->repo, &tree, (PathFilter){wants_file, .data = search}, NULL);
    g_autoptr(GArray) changes = ARRAY_OF(FileChange);
    g_autoptr(GHashTable) known_to_git = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; committed && i < committed->len; i++) {
        FileChange *file = &g_array_index(committed, FileChange, i);
        g_autofree char *path = g_build_filename(repo_work_folder(search->repo), file->path, NULL);
        bool is_sought = g_hash_table_contains(search->by_path, file->path);
        g_autoptr(GBytes) bytes = is_sought ? file_read(path, NULL) : NULL;
        g_hash_table_add(known_to_git, file->path);
        if (bytes ? !g_str_equal(repo_hash(bytes).hex, file->after.hex)
                  : !g_file_test(path, G_FILE_TEST_EXISTS))
            ARRAY_ADD(changes, FileChange, file->path, file->after);
    }
    g_autofree gpointer *keys = g_hash_table_get_keys_as_array(search->by_path, NULL);
    g_auto(GStrv) paths = g_strdupv((char **)keys);
    for (char **path = paths; *path; path++)
        if (!g_hash_table_contains(known_to_git, *path))
            ARRAY_ADD(changes, FileChange, *path);
    take_changes(search, changes);
}

static void sought_free(gpointer data) {
    report_unref(((Sought *)data)->sighting.report);
    g_rc_box_release(((Sought *)data)->trace);
    g_free(data);
}

// NULL unless the report lies in the repository and the revision.
static char *path_in_repo(const Search *search, const Report *report) {
    return report->file && g_strcmp0(report->revision, search->revision) == 0
               ? repo_inner_path(search->repo, report->file)
               : NULL;
}

// A job is as old as the first file that had it. Only an id shows that beyond doubt.
static void add_job(Search *search, Job *job, Group *group) {
    g_autoptr(GPtrArray) sources = report_sources(job->report);
    Trace *trace = g_rc_box_new(Trace);
    *trace = (Trace){job, group};
    FOR_EACH_PTR (const Report, source, sources) {
        g_autofree char *path = path_in_repo(search, source);
        if (!path || (trace->files_left && !source->job_id))
            continue;
        Sought *sought = g_new(Sought, 1);
        *sought = (Sought){{.with_name = true}, g_rc_box_acquire(trace)};
        trace->files_left++;
        job_set_report(&sought->sighting, report_ref(source));
        g_ptr_array_add(search->all, sought);
        file_under(search->by_path, path, sought);
    }
    g_rc_box_release(trace);
}

// Only a group that lies wholly in the repository and the revision can be ordered by them.
static void add_group(Search *search, const GPtrArray *jobs, Group *group) {
    FOR_EACH_PTR (const Job, job, jobs) {
        g_autofree char *path = path_in_repo(search, job->report);
        if (!path)
            return;
    }
    FOR_EACH_PTR (Job, job, jobs)
        add_job(search, job, group);
    group->followed = jobs->len;
    search->unsettled++;
}

static void group_clear(gpointer group) {
    g_ptr_array_unref(((Group *)group)->doubtful);
}

static Repo *open_repo_of(const Report *report) {
    g_autofree char *top = report->file && !report->revision ? folder_repo_top(report->file) : NULL;
    return report->revision || top ? repo_open(text_or(top, "."), NULL) : NULL;
}

void find_commits(const GPtrArray *groups) {
    const Report *first = ((Job *)((GPtrArray *)groups->pdata[0])->pdata[0])->report;
    g_autoptr(Repo) repo = open_repo_of(first);
    ObjectId start;
    if (!repo || !repo_resolve(repo, text_or(first->revision, "HEAD"), &start, NULL))
        return;
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(sought_free);
    g_autoptr(GHashTable) by_path = lists_by_path_new();
    g_autoptr(GHashTable) by_guess = lists_by_path_new();
    g_autoptr(GArray) states = g_array_set_size(ARRAY_OF(Group), groups->len);
    g_array_set_clear_func(states, group_clear);
    Search search = {repo, first->revision, all, by_path, by_guess};
    for (guint i = 0; i < groups->len; i++) {
        Group *group = &g_array_index(states, Group, i);
        group->doubtful = g_ptr_array_new();
        add_group(&search, groups->pdata[i], group);
    }
    if (!first->revision && repo_work_folder(repo))
        take_uncommitted(&search, &start);

    g_autoptr(Walk) walk = walk_new(repo, &start, NULL, (PathFilter){wants_file, .data = &search});
    for (const Commit *commit = NULL;
         (search.unsettled || g_hash_table_size(by_guess)) && (commit = walk_next(walk, NULL));) {
        search.is_cut = walk_was_cut(walk);
        search.is_merge = commit->is_merge;
        take_changes(&search, commit->changes);
    }
    FOR_EACH_PTR (const Sought, sought, all)
        if (sought->trace->job->commit == NO_COMMIT)
            sought->trace->job->commit = search.commit;
}
