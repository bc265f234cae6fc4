#include "core/load/parse_pool.h"
#include "core/read/signs.h"
#include "core/report/path_name.h"
#include "core/source/file.h"

enum { BATCH_BYTES = 64 << 10, BATCH_FILES = 64, MOST_THREADS = 8 };
enum { BATCHES_PER_THREAD = 4, LIGHT_BATCHES_PER_THREAD = 64 };

typedef struct {
    GArray *files;
    size_t bytes;
    bool parsed;
} Batch;

struct ParsePool {
    FileSink digest, sink;
    void *data;
    Batch *filling;
    GQueue in_flight; // Batch, oldest first
    GThreadPool *threads;
    GMutex lock;
    GCond batch_parsed;
};

void parsed_file_read(ParsedFile *file, const char *path) {
    file->bytes = file_read(path, &file->result.error);
    g_autofree char *numerics = path_is_scorecard(path) ? path_beside(path, NUMERICS_FILE) : NULL;
    if (numerics && g_file_test(numerics, G_FILE_TEST_IS_REGULAR))
        file->numerics.bytes = file_read(numerics, &file->numerics.error);
}

void parsed_file_clear(ParsedFile *file) {
    source_clear(&file->source);
    g_clear_pointer(&file->bytes, g_bytes_unref);
    g_clear_pointer(&file->numerics.bytes, g_bytes_unref);
    g_clear_error(&file->numerics.error);
    file_reports_clear(&file->result);
    if (file->extra)
        file->free_extra(file->extra);
}

static Batch *batch_new(void) {
    Batch *batch = g_new0(Batch, 1);
    batch->files = ARRAY_OF(ParsedFile);
    g_array_set_clear_func(batch->files, (GDestroyNotify)parsed_file_clear);
    return batch;
}

static void batch_free(gpointer batch) {
    g_array_unref(((Batch *)batch)->files);
    g_free(batch);
}

// A file that is too large is judged by its start or, in git, by its name.
static void judge_large_file(ParsedFile *file) {
    enum { START_BYTES = 4 << 20 };
    const Source *source = &file->source;
    g_autoptr(GBytes) start =
        source->path && !source->revision ? file_read_start(source->path, START_BYTES) : NULL;
    size_t size = start ? g_bytes_get_size(start) : 0;
    bool may_be_report = size ? bytes_show_sign_of_hub(g_bytes_get_data(start, NULL), size)
                              : path_shows_sign_of_hub(source->inner_path);
    file->result.error->code = may_be_report ? ERROR_BROKEN : ERROR_FOREIGN;
}

static void parse_batch(gpointer data, gpointer pool_data) {
    Batch *batch = data;
    ParsePool *pool = pool_data;
    FOR_EACH (ParsedFile, file, batch->files) {
        if (file->bytes)
            file->result = read_reports(&file->source, file->bytes);
        else if (error_is(file->result.error, ERROR_TOO_LARGE))
            judge_large_file(file);
        read_numerics(&file->result, file->numerics);
        if (pool->digest)
            pool->digest(pool->data, file);
    }
    g_mutex_lock(&pool->lock);
    batch->parsed = true;
    g_cond_signal(&pool->batch_parsed);
    g_mutex_unlock(&pool->lock);
}

// Delivers the batches that are ready, and waits until at most `most_in_flight` are left.
static void deliver(ParsePool *pool, guint most_in_flight) {
    for (Batch *batch = NULL; (batch = g_queue_peek_head(&pool->in_flight));) {
        g_mutex_lock(&pool->lock);
        while (!batch->parsed && pool->in_flight.length > most_in_flight)
            g_cond_wait(&pool->batch_parsed, &pool->lock);
        bool ready = batch->parsed;
        g_mutex_unlock(&pool->lock);
        if (!ready)
            return;
        FOR_EACH (ParsedFile, file, batch->files)
            pool->sink(pool->data, file);
        batch_free(g_queue_pop_head(&pool->in_flight));
    }
}

static Batch *send_filling(ParsePool *pool) {
    Batch *batch = pool->filling;
    pool->filling = batch_new();
    g_queue_push_tail(&pool->in_flight, batch);
    return batch;
}

ParsePool *parse_pool_new(FileSink digest, FileSink sink, void *data) {
    ParsePool *pool = g_new(ParsePool, 1);
    *pool = (ParsePool){digest, sink, data, .filling = batch_new()};
    g_mutex_init(&pool->lock);
    g_cond_init(&pool->batch_parsed);
    return pool;
}

// The caller counts as one of the threads: it parses a batch itself when the others have enough.
static void dispatch(ParsePool *pool) {
    if (!pool->threads)
        pool->threads = g_thread_pool_new(parse_batch, pool,
                                          (gint)CLAMP(g_get_num_processors() - 1, 1, MOST_THREADS),
                                          FALSE, NULL);
    // Files without bytes, as from the cache, take little memory while they wait.
    guint enough = (guint)g_thread_pool_get_max_threads(pool->threads) *
                   (pool->filling->bytes ? BATCHES_PER_THREAD : LIGHT_BATCHES_PER_THREAD);
    if (g_thread_pool_unprocessed(pool->threads) < enough)
        g_thread_pool_push(pool->threads, send_filling(pool), NULL);
    else
        parse_batch(send_filling(pool), pool);
    deliver(pool, enough * 4);
}

void parse_pool_add(ParsePool *pool, ParsedFile file) {
    // A full batch waits for one more file, so that a single large file starts no thread.
    if (pool->filling->bytes >= BATCH_BYTES || pool->filling->files->len >= BATCH_FILES)
        dispatch(pool);
    g_array_append_val(pool->filling->files, file);
    pool->filling->bytes += file.bytes ? g_bytes_get_size(file.bytes) : 0;
}

void parse_pool_drain(ParsePool *pool) {
    parse_batch(send_filling(pool), pool);
    deliver(pool, 0);
}

void parse_pool_free(ParsePool *pool) {
    if (pool->threads)
        g_thread_pool_free(pool->threads, TRUE, TRUE);
    g_queue_clear_full(&pool->in_flight, batch_free);
    batch_free(pool->filling);
    g_mutex_clear(&pool->lock);
    g_cond_clear(&pool->batch_parsed);
    g_free(pool);
}
