// A collection made ready for filtering, sorting and grouping at the speed of typing.
#pragma once

#include "core/query/query.h"
#include "core/query/sort.h"
#include "core/query/telling.h"
#include "core/report/collection.h"

typedef struct {
    const Report *report;
    Key key;                              // the same after a reload
    char *search;                         // once a filter has needed it
    guint group[FIELD_CONFIGURATION_END]; // numbers its value among those of the field
    const TellingFields *telling;         // if others have its configuration; else NULL
} Listing;

typedef struct {
    GPtrArray *listings;
    guint with_value; // how many at the start have a value to be sorted by
} Order;

typedef struct {
    Collection *collection;
    Listing *listings;
    Order orders[SORT_CHANGE]; // by each key that a report has by itself
    guint group_count[FIELD_CONFIGURATION_END];
    guint devices;              // that some job names
    GPtrArray *tellings;        // owns those of the listings
    bool has_details;           // some job has inputs, settings or layers
    bool has_variants;          // some model comes in several precisions
    guint reruns, dated_reruns; // jobs of the same configuration as another; with another date
} Catalog;

Key listing_key_of(const Report *report);

// Takes the collection.
Catalog *catalog_new(Collection *collection);
void catalog_free(Catalog *catalog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalog, catalog_free)

// Does now what a first sort or filter would otherwise have to wait for.
void catalog_prepare(const Catalog *catalog);

// The Listings that pass `query`. The order's key is not SORT_CHANGE.
GPtrArray *catalog_select(const Catalog *catalog, const Query *query, SortOrder order);

// Those of the query's selection from which a variant may be chosen. `time<5ms` asks what a variant
// takes now, so a job that passes it does not count once a slower one has replaced it. That one is
// sought `among` these Listings or, if that is NULL, among all.
GPtrArray *catalog_choices(const Catalog *catalog, const Query *query, GPtrArray *selection,
                           const GPtrArray *among);

// The Reports of some Listings.
GPtrArray *listings_reports(const GPtrArray *listings);
void listings_sort_as_loaded(GPtrArray *listings);

// Reorders a selection so that equal values of `field` are together, in order of first sight.
void catalog_group(const Catalog *catalog, GPtrArray *selection, StandardField field);

// Lets the order by date use the commits that added undated jobs. It may walk a whole history.
void catalog_order_by_commits(Catalog *catalog);
