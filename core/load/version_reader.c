#include "core/load/version_reader.h"
#include "core/load/cache.h"
#include "core/load/growth.h"
#include "core/load/parse_pool.h"
#include "core/load/source.h"
#include "core/settings/settings.h"

// What goes with a file through the pool.
typedef struct {
    GArray *steps; // Growth: its own version, and the earlier ones that it only adds lines to
    Key key;       // in the cache, or 0
    const Cached *cached; // what that holds for it, or NULL
} Errand;

struct VersionReader {
    Repo *repo;
    const Scope *scope;
    Archive *archive;
    Cache *cache; // or NULL
    ParsePool *pool;
    ParsedFile held; // the last file, which waits to see whether the next is an earlier step of it
};

// What turns a file's reports into a version.
typedef struct {
    const VersionReader *reader;
    const Source *source;
} Maker;

static void errand_free(gpointer errand) {
    g_array_unref(((Errand *)errand)->steps);
    g_free(errand);
}

static FileState state_of(const FileReports *file, const Source *source) {
    if (!file->error)
        return file->reports ? FILE_READ : FILE_DELETED;
    if (error_is(file->error, ERROR_NO_OBJECT))
        return FILE_NOT_DOWNLOADED;
    return error_is_no_report(file->error) && !source->named ? FILE_NO_REPORT : FILE_BROKEN;
}

static const char *damage_of(const FileReports *file) {
    for (guint i = 0; !file->error && file->problems && i < file->problems->len; i++)
        if (g_array_index(file->problems, Problem, i).severity >= PROBLEM_BROKEN)
            return g_array_index(file->problems, Problem, i).message;
    return file->error ? file->error->message : NULL;
}

static FileVersion describe(const Maker *maker, const Growth *step, const FileReports *file) {
    return (FileVersion){
        .revision = step->revision,
        .path = maker->source->label,
        .blob = *step->blob.hex ? step->blob.hex : NULL,
        .state = state_of(file, maker->source),
        .problem = damage_of(file),
        .doubts = file->problems && file->problems->len ? file->problems : NULL,
        .asked_for = scope_asked_for(maker->reader->scope, maker->source->inner_path),
    };
}

static const FileVersion *read_step(void *data, const Growth *step, GBytes *bytes) {
    const Maker *maker = data;
    g_auto(FileReports) file = read_reports(maker->source, bytes);
    FileVersion version = describe(maker, step, &file);
    return archive_make_version(maker->reader->archive, &version, file.reports);
}

// A small file of one job is read about as fast as its entry would be, and is no larger.
static bool is_worth_keeping(const FileVersion *version, size_t size) {
    enum { SMALL_BYTES = 16 << 10 };
    return version->report_count != 1 || size > SMALL_BYTES;
}

static const FileVersion *restore(const VersionReader *reader, const Cached *cached,
                                  const FileVersion *place) {
    FileVersion version = *cache_restore(reader->cache, cached);
    version.revision = place->revision;
    version.path = place->path;
    version.blob = place->blob;
    version.asked_for = place->asked_for;
    return archive_copy_version(reader->archive, &version);
}

// The reports are dropped at once, so that the next file is parsed in memory that is still warm.
static void digest(void *data, ParsedFile *file) {
    const VersionReader *reader = data;
    const Errand *errand = file->extra;
    Maker maker = {reader, &file->source};
    Growth *own = &g_array_index(errand->steps, Growth, 0);
    FileVersion version = describe(&maker, own, &file->result);
    own->version = errand->cached
                       ? restore(reader, errand->cached, &version)
                       : archive_make_version(reader->archive, &version, file->result.reports);
    g_clear_pointer(&file->result.reports, g_ptr_array_unref);
    growth_fill(reader->archive, errand->steps, file->bytes, read_step, &maker);
}

static void record(void *data, ParsedFile *file) {
    const VersionReader *reader = data;
    const Errand *errand = file->extra;
    FOR_EACH (const Growth, step, errand->steps)
        archive_append(reader->archive, step->version);
    const Growth *own = &g_array_index(errand->steps, Growth, 0);
    // The earlier steps are found from its bytes, so a version that has any is read each time.
    if (errand->key && file->bytes && !file->numerics.error && errand->steps->len == 1 &&
        is_worth_keeping(own->version, own->size))
        cache_add(reader->cache, errand->key, own->version, own->size);
}

VersionReader *version_reader_new(Repo *repo, const Scope *scope, Archive *archive) {
    VersionReader *reader = g_new(VersionReader, 1);
    *reader = (VersionReader){repo, scope, archive,
                              cache_open(key_add_text(settings_key(), repo_top(repo)), archive),
                              parse_pool_new(digest, record, reader)};
    return reader;
}

static void submit_held(VersionReader *reader) {
    if (reader->held.extra)
        parse_pool_add(reader->pool, reader->held);
    reader->held = (ParsedFile){0};
}

void version_reader_drain(VersionReader *reader) {
    submit_held(reader);
    parse_pool_drain(reader->pool);
}

void version_reader_free(VersionReader *reader) {
    parsed_file_clear(&reader->held);
    parse_pool_free(reader->pool);
    g_clear_pointer(&reader->cache, cache_close);
    g_free(reader);
}

// Takes what `file` holds.
static void hold(VersionReader *reader, const char *path, Growth step, ParsedFile file,
                 Errand errand) {
    submit_held(reader);
    file.source = source_in_repo(reader->repo, path, path);
    file.source.named = scope_names(reader->scope, path);
    file.source.revision = g_strdup(step.revision->id);
    errand.steps = g_array_append_vals(ARRAY_OF(Growth), &step, 1);
    file.extra = g_memdup2(&errand, sizeof errand);
    file.free_extra = errand_free;
    reader->held = file;
}

static bool is_earlier_step(const ParsedFile *held, const char *path, const ParsedFile *file) {
    if (!held->bytes || !file->bytes || held->numerics.bytes || file->numerics.bytes ||
        !g_str_equal(held->source.inner_path, path))
        return false;
    return g_bytes_get_size(file->bytes) <
               ARRAY_LAST(((const Errand *)held->extra)->steps, Growth)->size &&
           has_only_grown(file->bytes, held->bytes);
}

// A blob that the repository has lost is reported as it would be without the cache.
static Errand look_in_cache(const VersionReader *reader, const Pending *pending) {
    if (!reader->cache || !*pending->blob.hex)
        return (Errand){0};
    Key place = key_add_text(KEY_START + scope_names(reader->scope, pending->path), pending->path);
    Key key = key_add_text(key_add_text(place, pending->blob.hex), pending->numerics.hex);
    const Cached *cached = cache_find(reader->cache, key);
    bool is_there = cached && repo_has_object(reader->repo, &pending->blob) &&
                    (!*pending->numerics.hex || repo_has_object(reader->repo, &pending->numerics));
    return (Errand){NULL, key, is_there ? cached : NULL};
}

void version_reader_add(VersionReader *reader, const Pending *pending) {
    Errand errand = look_in_cache(reader, pending);
    ParsedFile file = {0};
    if (*pending->blob.hex && !errand.cached)
        file.bytes = repo_read(reader->repo, &pending->blob, &file.result.error);
    if (file.bytes && *pending->numerics.hex)
        file.numerics.bytes = repo_read(reader->repo, &pending->numerics, &file.numerics.error);
    Growth step = {pending->revision, pending->blob, file.bytes ? g_bytes_get_size(file.bytes) : 0};
    if (is_earlier_step(&reader->held, pending->path, &file)) {
        g_array_append_val(((Errand *)reader->held.extra)->steps, step);
        parsed_file_clear(&file);
    } else {
        hold(reader, pending->path, step, file, errand);
    }
}

void version_reader_add_uncommitted(VersionReader *reader, const Revision *revision,
                                    const char *path) {
    g_autofree char *whole = g_build_filename(repo_work_folder(reader->repo), path, NULL);
    ParsedFile file = {0};
    parsed_file_read(&file, whole);
    hold(reader, path, (Growth){revision, .size = file.bytes ? g_bytes_get_size(file.bytes) : 0},
         file, (Errand){0});
}
