#include "core/query/catalog.h"
#include "core/job/configuration.h"

static void number_groups(Catalog *catalog, StandardField field) {
    g_autoptr(GHashTable) numbers = key_map_new(NULL);
    for (guint i = 0; i < catalog->collection->reports->len; i++) {
        Listing *listing = &catalog->listings[i];
        const char *value = field_value(listing->report, field);
        Key key = field_group_key(KEY_START, field, value);
        guint number = key_map_number(numbers, key);
        if (!number) {
            number = ++catalog->group_count[field];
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
        has_fields |= report->fields->len || report->options || report->settings->len;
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

// Jobs of one configuration stand side by side in the order by name.
static void note_reruns(Catalog *catalog) {
    Listing *const *all = (Listing *const *)catalog->orders[SORT_NAME]->pdata;
    for (guint start = 0, end = 0, count = catalog->orders[SORT_NAME]->len; start < count;
         start = end) {
        while (end < count &&
               memcmp(all[start]->group, all[end]->group, sizeof all[end]->group) == 0 &&
               text_same(all[start]->report->config.keys, all[end]->report->config.keys))
            end++;
        if (end - start > 1)
            note_alike(catalog, all + start, end - start);
    }
}

static void prepare_orders(Catalog *catalog) {
    g_autoptr(GArray) by_name = ARRAY_OF(Sortable);
    for (guint i = 0; i < catalog->collection->reports->len; i++) {
        Sortable sortable =
            sortable_report(&catalog->listings[i], catalog->listings[i].report, NAN);
        g_array_append_val(by_name, sortable);
    }
    sortables_sort(by_name, (SortOrder){SORT_NAME, false});
    for (SortKey key = 0; key < SORT_CHANGE; key++) {
        g_autoptr(GArray) sorted = g_array_copy(by_name);
        if (key != SORT_NAME)
            sortables_sort(sorted, (SortOrder){key, false});
        catalog->orders[key] = g_ptr_array_sized_new(sorted->len);
        FOR_EACH (const Sortable, sortable, sorted) {
            g_ptr_array_add(catalog->orders[key], (gpointer)sortable->item);
            catalog->with_value[key] += sortable_has(sortable, key);
        }
    }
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
    FOR_EACH_PTR (const Listing, listing, catalog->orders[SORT_NAME]) {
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
    g_ptr_array_unref(catalog->orders[SORT_DATE]);
    catalog->orders[SORT_DATE] = sortables_items(sortables, (SortOrder){SORT_DATE});
    catalog->with_value[SORT_DATE] = 0;
    FOR_EACH (const Sortable, sortable, sortables)
        catalog->with_value[SORT_DATE] += sortable_has(sortable, SORT_DATE);
}

Catalog *catalog_new(Collection *collection) {
    Catalog *catalog = g_new0(Catalog, 1);
    catalog->collection = collection;
    catalog->tellings = g_ptr_array_new_with_free_func(g_free);
    catalog->listings = g_new0(Listing, collection->reports->len + 1);
    Listing *listing = catalog->listings;
    FOR_EACH_PTR (const Report, report, collection->reports) {
        *listing++ = (Listing){report, listing_key_of(report), search_text(report)};
        catalog->has_details |=
            report->inputs->len > 1 || report->settings->len || report->layers->len;
    }
    for (StandardField field = 0; field < FIELD_CONFIGURATION_END; field++)
        number_groups(catalog, field);
    prepare_orders(catalog);
    catalog->has_variants = has_variants(catalog);
    note_reruns(catalog);
    return catalog;
}

void catalog_free(Catalog *catalog) {
    for (guint i = 0; i < catalog->collection->reports->len; i++)
        g_free(catalog->listings[i].search);
    for (SortKey key = 0; key < SORT_CHANGE; key++)
        g_ptr_array_unref(catalog->orders[key]);
    g_ptr_array_unref(catalog->tellings);
    g_free(catalog->listings);
    collection_free(catalog->collection);
    g_free(catalog);
}

static GPtrArray *select_by_field(const Catalog *catalog, const Query *query, SortOrder order) {
    g_autoptr(GPtrArray) by_name = catalog_select(catalog, query, (SortOrder){SORT_NAME});
    g_autoptr(GArray) sortables = ARRAY_OF(Sortable);
    FOR_EACH_PTR (const Listing, listing, by_name)
        ARRAY_ADD(sortables, Sortable, listing, listing->report);
    return sortables_items(sortables, order);
}

GPtrArray *catalog_select(const Catalog *catalog, const Query *query, SortOrder order) {
    if (order.key == SORT_FIELD)
        return select_by_field(catalog, query, order);
    const GPtrArray *sorted = catalog->orders[order.key];
    guint with_value = catalog->with_value[order.key];
    GPtrArray *selection = g_ptr_array_sized_new(sorted->len);
    bool all = query_is_empty(query);
    for (guint i = 0; !all && i < sorted->len; i++)
        query_meet(query, catalog->listings[i].search);
    for (guint i = 0; i < sorted->len; i++) {
        Listing *listing = sorted->pdata[order.reversed && i < with_value ? with_value - 1 - i : i];
        if (all || query_matches(query, listing->search))
            g_ptr_array_add(selection, listing);
    }
    return selection;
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
