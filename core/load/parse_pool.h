// Parses files on a few threads, and hands the results back in order on the caller's thread.
#pragma once

#include "core/read/read.h"

typedef struct {
    Source source;
    GBytes *bytes; // NULL when there is nothing to parse
    Numerics numerics;
    FileReports result; // without bytes, it has the caller's error, if any, and no list
    gpointer extra;     // the caller's
    GDestroyNotify free_extra;
} ParsedFile;

// Takes the bytes of a file on disk, and its numerics.
void parsed_file_read(ParsedFile *file, const char *path);
void parsed_file_clear(ParsedFile *file);

typedef void (*FileSink)(void *data, ParsedFile *file);
typedef struct ParsePool ParsePool;

// `digest`, if given, gets each file on the thread that parsed it, in no order.
ParsePool *parse_pool_new(FileSink digest, FileSink sink, void *data);
// Takes what the file holds. May wait, and may call the sink for earlier files.
void parse_pool_add(ParsePool *pool, ParsedFile file);
// Calls the sink for all that remain. A load that never filled a batch starts no thread.
void parse_pool_drain(ParsePool *pool);
// Drops whatever has not reached the sink.
void parse_pool_free(ParsePool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ParsePool, parse_pool_free)
