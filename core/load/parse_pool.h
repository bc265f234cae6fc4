// Parses files on a few threads, and hands the results back in order on the caller's thread.
#pragma once

#include "core/read/read.h"

typedef struct {
    char *label, *path; // as in Origin
    bool named;
    GBytes *bytes; // NULL when there is nothing to parse
    GError *error;
    GPtrArray *reports;
    char *remark;
    gpointer extra; // the caller's, freed with g_free
} Parcel;

typedef void (*ParcelSink)(void *data, Parcel *parcel);

typedef struct ParsePool ParsePool;

// `digest`, if given, gets each parcel on the thread that parsed it, in no order.
ParsePool *parse_pool_new(ParcelSink digest, ParcelSink sink, void *data);

// Takes what the parcel holds. May wait, and may call the sink for earlier parcels.
void parse_pool_add(ParsePool *pool, Parcel parcel);

// Calls the sink for all that remain. A load that never filled a batch starts no thread.
void parse_pool_drain(ParsePool *pool);

// Drops whatever has not reached the sink.
void parse_pool_free(ParsePool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ParsePool, parse_pool_free)
