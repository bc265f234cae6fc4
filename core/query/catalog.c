#include "core/query/catalog.h"

#include "core/base/key_table.h"
#include "core/job/configuration.h"
#include "core/job/newest.h"
#include "core/report/device.h"

static void number_groups(Catalog *catalog, StandardField field) {
    g_autoptr(GHashTable) numbers = key_map_new(NULL);
    for (guint i = 0; i < catalog->collection->reports->len; i++) {
        Listing *listing = &catalog->listings[i];
        const char *value = field_value(listing->report, field);
        Key key = key_add_folded(KEY_START, field == FIELD_DEVICE ? device_name(value) : value);
        guint number = key_map_number(numbers, key);
        if (!number) {
            number = ++catalog->group_count[field];
            catalog->devices += field == FIELD_DEVICE && value;
            key_map_set(numbers, key, GUINT_TO_POINTER(number));
        }
        listing->group[field] = number - 1;
    }
}

static bool has_variants(const Catalog *catalog) {
    g_autofree guint *first = g_new0(guint, catalog->group_count[FIELD_NAME] + 1);
    for (guint i = 0; i < catalog->collection->reports->len; i++) {
        const guint *group = catalog->listings[i].group;
        if (first[group[FIELD_NAME]] && first[group[FIELD_NAME]] != group[FIELD_PRECISION] + 1)
            return true;
        first[group[FIELD_NAME]] = group[FIELD_PRECISION] + 1;
    }
    return false;
}

static void note_alike(Catalog *catalog, Listing *const *listings, guint count) {
    g_autoptr(GPtrArray) reports = g_ptr_array_new();
    bool has_fields = false;
    for (guint i = 0; i < count; i++) {
        const Report *report = listings[i]->report;
        g_ptr_array_add(reports, (Report *)report);
        has_fields |=
            report->fields->len || report->details->options || report->details->settings->len;
        catalog->dated_reruns +=
            i && g_strcmp0(listings[i - 1]->report->completed, report->completed) != 0;
    }
    catalog->reruns += count - 1;
    if (!has_fields)
        return;
    TellingFields telling = telling_fields(reports);
    g_ptr_array_add(catalog->tellings, g_memdup2(&telling, sizeof telling));
    for (guint i = 0; i < count; i++)
        listings[i]->telling = catalog->tellings->pdata[catalog->tellings->len - 1];
}

// Lists the Listings of each configuration.
static GPtrArray *group_alike(const Catalog *catalog) {
    GPtrArray *lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_auto(KeyTable) by_key = key_table_new(0);
    for (guint i = 0; i < catalog->collection->reports->len; i++) {
        Listing *listing = &catalog->listings[i];
        Key key = key_add_folded(key_add_bytes(KEY_START, listing->group, sizeof listing->group),
                                 listing->report->config.keys);
        key_table_group(&by_key, lists, key, listing);
    }
    return lists;
}

static GArray *sortables_of(const GPtrArray *listings) {
    GArray *sortables = g_array_sized_new(FALSE, FALSE, sizeof(Sortable), listings->len);
    FOR_EACH_PTR (const Listing, listing, listings) {
        Sortable sortable = sortable_report(listing, listing->report, NAN);
        g_array_append_val(sortables, sortable);
    }
    return sortables;
}

static Order order_new(GArray *sortables, SortKey key) {
    Order order = {sortables_items(sortables, (SortOrder){key})};
    FOR_EACH (const Sortable, sortable, sortables)
        order.with_value += sortable_has(sortable, key);
    return order;
}

// The order by name is there from the start. Each other is made when it is first asked for.
static const Order *order_by(const Catalog *catalog, SortKey key) {
    Order *order = (Order *)&catalog->orders[key];
    if (key != SORT_NAME && !order->listings) {
        g_autoptr(GArray) sortables = sortables_of(catalog->orders[SORT_NAME].listings);
        *order = order_new(sortables, key);
    }
    return order;
}

// It is made when a filter first needs it.
static const char *search_of(Listing *listing) {
    if (!listing->search)
        listing->search = search_text(listing->report);
    return listing->search;
}

void catalog_prepare(const Catalog *catalog) {
    for (SortKey key = 0; key < SORT_CHANGE; key++)
        order_by(catalog, key);
    for (guint i = 0; i < catalog->collection->reports->len; i++)
        search_of(&catalog->listings[i]);
}

// Many jobs have one configuration, so the configurations are sorted, and not the jobs.
static Order order_by_name(const GPtrArray *configurations) {
    g_autoptr(GArray) sortables = ARRAY_OF(Sortable);
    FOR_EACH_PTR (const GPtrArray, alike, configurations)
        ARRAY_ADD(sortables, Sortable, alike, ((const Listing *)alike->pdata[0])->report);
    sortables_sort(sortables, (SortOrder){SORT_NAME});
    GPtrArray *listings = g_ptr_array_new();
    FOR_EACH (const Sortable, sortable, sortables)
        g_ptr_array_extend(listings, (GPtrArray *)sortable->item, NULL, NULL);
    return (Order){listings, listings->len};
}

Key listing_key_of(const Report *report) {
    g_autofree char *configuration = configuration_key(&report->config);
    return key_add_text(key_add_text(report_job_hash(report), configuration), report->path);
}

// Each job is a group of its own, so that the search goes on until all have their commits.
void catalog_order_by_commits(Catalog *catalog) {
    g_autoptr(GPtrArray) jobs = job_list_new();
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GArray) sortables = ARRAY_OF(Sortable);
    bool all_dated = true;
    FOR_EACH_PTR (const Listing, listing, catalog->orders[SORT_NAME].listings) {
        Job *job = job_new(listing->report, 0, true);
        g_ptr_array_add(jobs, job);
        g_ptr_array_add(groups, g_ptr_array_new());
        g_ptr_array_add(groups->pdata[groups->len - 1], job);
        ARRAY_ADD(sortables, Sortable, listing, listing->report, job);
        all_dated &= listing->report->completed_at.has_time;
    }
    if (all_dated || !catalog->collection->find_commits)
        return;
    catalog->collection->find_commits(groups);
    g_clear_pointer(&catalog->orders[SORT_DATE].listings, g_ptr_array_unref);
    catalog->orders[SORT_DATE] = order_new(sortables, SORT_DATE);
}

Catalog *catalog_new(Collection *collection) {
    Catalog *catalog = g_new0(Catalog, 1);
    catalog->collection = collection;
    catalog->tellings = g_ptr_array_new_with_free_func(g_free);
    catalog->listings = g_new0(Listing, collection->reports->len + 1);
    Listing *listing = catalog->listings;
    FOR_EACH_PTR (const Report, report, collection->reports) {
        *listing++ = (Listing){report, listing_key_of(report)};
        catalog->has_details |= report->details->inputs->len > 1 ||
                                report->details->settings->len || report->details->layers->len;
    }
    for (StandardField field = 0; field < FIELD_CONFIGURATION_END; field++)
        number_groups(catalog, field);
    g_autoptr(GPtrArray) configurations = group_alike(catalog);
    catalog->orders[SORT_NAME] = order_by_name(configurations);
    catalog->has_variants = has_variants(catalog);
    FOR_EACH_PTR (const GPtrArray, alike, configurations)
        if (alike->len > 1)
            note_alike(catalog, (Listing *const *)alike->pdata, alike->len);
    return catalog;
}

void catalog_free(Catalog *catalog) {
    for (guint i = 0; i < catalog->collection->reports->len; i++)
        g_free(catalog->listings[i].search);
    for (SortKey key = 0; key < SORT_CHANGE; key++)
        g_clear_pointer(&catalog->orders[key].listings, g_ptr_array_unref);
    g_ptr_array_unref(catalog->tellings);
    g_free(catalog->listings);
    collection_free(catalog->collection);
    g_free(catalog);
}

static GPtrArray *select_by_field(const Catalog *catalog, const Query *query, SortOrder order) {
    g_autoptr(GPtrArray) by_name = catalog_select(catalog, query, (SortOrder){SORT_NAME});
    g_autoptr(GArray) sortables = sortables_of(by_name);
    return sortables_items(sortables, order);
}

GPtrArray *catalog_select(const Catalog *catalog, const Query *query, SortOrder order) {
    if (order.key == SORT_FIELD)
        return select_by_field(catalog, query, order);
    const Order *sorted = order_by(catalog, order.key);
    guint count = sorted->listings->len, with_value = sorted->with_value;
    g_autofree bool *is_left_out = g_new0(bool, count);
    for (guint i = 0; !query_is_empty(query) && i < count; i++)
        query_meet(query, search_of(&catalog->listings[i]));
    for (guint i = 0; !query_is_empty(query) && i < count; i++)
        is_left_out[i] = !query_matches(query, catalog->listings[i].search);
    GPtrArray *selection = g_ptr_array_sized_new(count);
    for (guint i = 0; i < count; i++) {
        Listing *listing =
            sorted->listings->pdata[order.reversed && i < with_value ? with_value - 1 - i : i];
        if (!is_left_out[listing - catalog->listings])
            g_ptr_array_add(selection, listing);
    }
    return selection;
}

GPtrArray *listings_reports(const GPtrArray *listings) {
    GPtrArray *reports = g_ptr_array_sized_new(listings->len);
    FOR_EACH_PTR (const Listing, listing, listings)
        g_ptr_array_add(reports, (Report *)listing->report);
    return reports;
}

static gint first_loaded_first(gconstpointer left, gconstpointer right) {
    const Listing *a = *(Listing *const *)left, *b = *(Listing *const *)right;
    return (a > b) - (a < b);
}

void listings_sort_as_loaded(GPtrArray *listings) {
    g_ptr_array_sort(listings, first_loaded_first);
}

GPtrArray *catalog_choices(const Catalog *catalog, const Query *query, GPtrArray *selection,
                           const GPtrArray *among) {
    g_autoptr(Query) words = query_without_figures(query);
    if (!words)
        return g_ptr_array_ref(selection);
    g_autoptr(GPtrArray) reports = g_ptr_array_new();
    FOR_EACH_PTR (Listing, listing, among ? among : catalog->orders[SORT_NAME].listings)
        if (query_matches(words, search_of(listing)))
            g_ptr_array_add(reports, (Report *)listing->report);
    g_autoptr(GHashTable) newest = newest_reports(catalog->collection, reports);
    GPtrArray *choices = g_ptr_array_new();
    FOR_EACH_PTR (Listing, listing, selection)
        if (g_hash_table_contains(newest, listing->report))
            g_ptr_array_add(choices, listing);
    return choices;
}

void catalog_group(const Catalog *catalog, GPtrArray *selection, StandardField field) {
    g_autofree guint *sizes = g_new0(guint, catalog->group_count[field] + 1);
    g_autofree guint *ends = g_new0(guint, catalog->group_count[field] + 1);
    g_autoptr(GPtrArray) ungrouped = g_ptr_array_copy(selection, NULL, NULL);
    FOR_EACH_PTR (const Listing, listing, ungrouped)
        sizes[listing->group[field]]++;
    guint claimed = 0;
    FOR_EACH_PTR (Listing, listing, ungrouped) {
        guint group = listing->group[field];
        if (sizes[group]) {
            ends[group] = claimed;
            claimed += sizes[group];
            sizes[group] = 0;
        }
        selection->pdata[ends[group]++] = listing;
    }
}
